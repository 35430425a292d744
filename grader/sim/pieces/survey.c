/* Watches the first blocks of a launch, and decides whether and how the rest go in pieces. Nothing
 * that is decided here changes a result. */
#include "base/pages.h"
#include "sim/pieces/piece.h"
#include "sim/pieces/pieces.h"

#include <stdlib.h>

/* With less work than this left, or more allocations, the pieces would cost more than they gain. */
enum { LEAST_INSTRUCTIONS = 200000, MOST_ALLOCATIONS = 1024, MOST_SLOTS = 1 << 14 };
enum {
    LONGEST_SURVEY = 4 /* th part of a grid */,
    SPARE_LOG_BYTES = 32 << 20,
    MOST_DOUBLINGS = 20
};

struct Survey {
    Grid *grid;
    Arena arena;
    const Attached *const *listeners; /* to accesses, before it began */
    Claims *claims;
    size_t claim_count;
    uint64_t grave_before;
};

/* How often findings have been made that pieces may not make. */
static uint64_t count_grave(const Findings *findings) {
    uint64_t count = 0;
    for (size_t i = 0; i < findings->count; i++)
        if (!piece_allows(&(Findings){.items = &findings->items[i], .count = 1}))
            count += findings->items[i]->count;
    return count;
}

static bool may_divide(const Sim *sim) {
    for (size_t i = 0; i < sim->hook_count; i++)
        if (sim->hooks[i].after_access != NULL || sim->hooks[i].choose_block != NULL ||
            sim->hooks[i].blanks_product != NULL || sim->hooks[i].moves_fragments)
            return false;
    for (size_t i = 0; i < sim->observer_count; i++)
        if (!piece_suits(&sim->attached[i]->observer))
            return false;
    return sim->launch->order_seed == 0 && sim->options.fold_bytes == 0 &&
           sim->slot_count <= MOST_SLOTS;
}

static bool is_too_little(const Sim *sim, double instructions) {
    return instructions < LEAST_INSTRUCTIONS && !sim->options.eager;
}

/* A kernel is much the same from one launch to the next. */
static bool is_promising(const Sim *sim) {
    const Launch *launch = sim->launch;
    KernelHistory *history = &launch->kernel->history;
    double threads = (double)dim3_volume(launch->grid) * (double)dim3_volume(launch->block);
    if (history->instructions_a_thread > 0 &&
        is_too_little(sim, history->instructions_a_thread * threads))
        return false;
    if (history->launches_to_rest == 0)
        return true;
    history->launches_to_rest--;
    return false;
}

Survey *survey_begin(Grid *grid) {
    Sim *sim = grid->sim;
    if (sim->options.threads < 2 || grid->stretch >= dim3_volume(sim->launch->grid) ||
        !may_divide(sim) || !is_promising(sim))
        return NULL;
    Survey *survey = heap_zeroed(1, sizeof *survey);
    *survey = (Survey){grid, .listeners = sim->listening.before_access,
                       .grave_before = count_grave(sim->findings)};
    size_t cursor = 0;
    for (Allocation *live; (live = sim_next_allocation(sim, &cursor)) != NULL;)
        ARENA_PUSH(&survey->arena, survey->claims, survey->claim_count)->memory = live;
    for (size_t i = 0; i < survey->claim_count; i++) {
        survey->claims[i].memory->claims = &survey->claims[i];
        survey->claims[i].memory->attention = ATTEND_LOADS | ATTEND_STORES;
    }
    piece_listen_for_claims(sim, &survey->arena);
    if (survey->claim_count > MOST_ALLOCATIONS)
        survey_end(&survey);
    return survey;
}

void survey_end(Survey **survey) {
    if (*survey == NULL)
        return;
    (*survey)->grid->sim->listening.before_access = (*survey)->listeners;
    for (size_t i = 0; i < (*survey)->claim_count; i++) {
        Claims *claims = &(*survey)->claims[i];
        claims->memory->claims = NULL;
        claims->memory->attention = 0;
        claims_close(claims);
    }
    arena_free(&(*survey)->arena);
    free(*survey);
    *survey = NULL;
}

/* Kept from launch to launch, as fresh pages cost more than the copying. */
static uint8_t *room_for_backups(Sim *sim, size_t bytes) {
    if (bytes > sim->backup_bytes) {
        pages_unmap(sim->backups, sim->backup_bytes);
        sim->backups = pages_map(bytes);
        sim->backup_bytes = sim->backups != NULL ? bytes : 0;
    }
    return sim->backups;
}

/* What a piece may do to an allocation. After a failure, one that seems only read is doubted. */
static Claims allowance(const Sim *sim, const Claims *surveyed) {
    Claims allowed = {surveyed->memory, .role = claims_role(surveyed)};
    if (allowed.role == ROLE_READ && sim->launch->kernel->history.failures % 2 == 1)
        allowed.role = ROLE_DIVIDED;
    allowed.log_limit =
        (SPARE_LOG_BYTES + sim->bytes_in_use) / sizeof(LoggedAtomic) / sim->options.threads;
    return allowed;
}

/* `growth` is the size of the rest of the grid, against what has run. */
static bool run_pieces(Survey *survey, uint64_t next, double growth) {
    Sim *sim = survey->grid->sim;
    uint64_t stretch = next / survey->grid->stretch;
    Claims *allowed = arena_alloc(&survey->arena, survey->claim_count, sizeof *allowed);
    Backup *backups = arena_alloc(&survey->arena, survey->claim_count, sizeof *backups);
    BackupRoom room = {0};
    size_t room_bytes = 1;
    bool fits = true;
    for (size_t i = 0; i < survey->claim_count; i++) {
        const Claims *surveyed = &survey->claims[i];
        allowed[i] = allowance(sim, surveyed);
        if (allowed[i].role == ROLE_DIVIDED)
            room_bytes += backup_open(allowed[i].backup = &backups[i], surveyed->memory, &room);
        fits &= allowed[i].role != ROLE_LOGGED ||
                (double)(surveyed->sums + surveyed->other_blind) * growth <
                    (double)allowed[i].log_limit * sim->options.threads;
    }
    Terms terms = {survey->grid, survey->claims, allowed, survey->claim_count,
                   (sim->instructions - sim->meter.launched_at) / stretch};
    room.bytes = fits ? room_for_backups(sim, room_bytes) : NULL;
    bool ran = room.bytes != NULL && crew_run(&terms, stretch);
    for (size_t i = 0; i < survey->claim_count; i++)
        backup_close(&backups[i]);
    return ran;
}

static bool observers_are_ready(const Sim *sim) {
    for (size_t i = 0; i < sim->observer_count; i++) {
        const Observer *observer = &sim->attached[i]->observer;
        if (observer->ready != NULL && !observer->ready(observer->state))
            return false;
    }
    return true;
}

bool survey_try_pieces(Survey **survey, uint64_t next) {
    Sim *sim = (*survey)->grid->sim;
    KernelHistory *history = &sim->launch->kernel->history;
    uint64_t blocks = dim3_volume(sim->launch->grid);
    double growth = (double)(blocks - next) / (double)next;
    double expected = (double)(sim->instructions - sim->meter.launched_at) * growth;
    bool hopeless = next > blocks / LONGEST_SURVEY || sim->bound_to_order ||
                    expected > (double)(sim->options.instruction_limit - sim->instructions) ||
                    count_grave(sim->findings) != (*survey)->grave_before;
    if (!hopeless && (is_too_little(sim, expected) || !observers_are_ready(sim)))
        return false;
    bool ran = !hopeless && run_pieces(*survey, next, growth);
    if (!ran && !hopeless) {
        history->launches_to_rest = (1U << history->failures) - 1;
        history->failures += history->failures < MOST_DOUBLINGS;
    }
    survey_end(survey);
    return ran;
}
