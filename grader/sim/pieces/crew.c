/* The threads that run pieces. The first takes all the stretches, and one that has nothing to do
 * takes the later half of the longest piece's, so that there are few pieces and all end together.
 */
#include "base/parallel.h"
#include "sim/pieces/piece.h"

#include <pthread.h>
#include <stdlib.h>

/* In instructions. A stretch that takes far longer than those of the survey may be looping on a
 * value that an earlier block has yet to write. */
enum { SMALLEST_PIECE = 40000, LONG_STRETCH = 1 << 26, LONG_STRETCH_FACTOR = 256 };

typedef struct Crew {
    const Terms *terms;
    const Sim *sim;
    uint64_t first, stretches, blocks;
    atomic_bool failed;

    pthread_mutex_t lock; /* for all below, and each piece's `next` and `end` */
    Piece *pieces[SIM_MAX_PIECES];
    size_t piece_count;
    uint64_t instructions, blocks_ended; /* with the survey's */
    const Piece *interrupted;
} Crew;

static uint64_t left_in(const Piece *piece) {
    return piece->end - piece->next;
}

static Piece *cut_piece(Crew *crew) {
    Piece *longest = NULL;
    for (size_t i = 0; i < crew->piece_count; i++)
        if (longest == NULL || left_in(crew->pieces[i]) > left_in(longest))
            longest = crew->pieces[i];
    uint64_t end = longest != NULL ? longest->end : crew->stretches;
    uint64_t count = longest != NULL ? (left_in(longest) + 1) / 2 : end - crew->first;
    uint64_t each = (crew->instructions - crew->sim->meter.launched_at) / crew->blocks_ended *
                    crew->terms->grid->stretch;
    bool too_small = crew->sim->options.eager ? count == 0 : count * each < SMALLEST_PIECE;
    if (crew->failed || crew->piece_count == SIM_MAX_PIECES || (longest != NULL && too_small))
        return NULL;
    Piece *piece = crew->pieces[crew->piece_count++] = heap_zeroed(1, sizeof *piece);
    piece->crew = crew;
    piece->first = piece->next = end - count;
    piece->end = end;
    if (longest != NULL)
        longest->end = piece->first;
    return piece;
}

static void count_instructions(Crew *crew, Piece *piece) {
    crew->instructions += piece->sim.instructions - piece->counted;
    piece->counted = piece->sim.instructions;
    piece->sim.meter.blocks_ended = crew->blocks_ended;
}

/* Only one piece at a time calls the real Sim's pulse. */
static bool beat(void *context, const SimProgress *progress) {
    Piece *piece = context;
    Crew *crew = piece->crew;
    SimPulse pulse = crew->sim->meter.pulse;
    pthread_mutex_lock(&crew->lock);
    count_instructions(crew, piece);
    SimProgress all = *progress;
    all.blocks_ended = crew->blocks_ended;
    all.instructions = crew->instructions;
    bool goes_on = !crew->failed && all.instructions <= crew->sim->options.instruction_limit &&
                   piece->counted - piece->stretch_began <
                       LONG_STRETCH + LONG_STRETCH_FACTOR * crew->terms->stretch_instructions;
    if (goes_on && pulse.beat != NULL && !pulse.beat(pulse.context, &all)) {
        crew->interrupted = piece;
        goes_on = false;
    }
    if (!goes_on)
        crew->failed = true;
    pthread_mutex_unlock(&crew->lock);
    return goes_on;
}

static bool take_stretch(Crew *crew, Piece *piece, uint64_t blocks_ended, uint64_t *stretch) {
    pthread_mutex_lock(&crew->lock);
    crew->blocks_ended += blocks_ended;
    count_instructions(crew, piece);
    piece->stretch_began = piece->counted;
    bool taken = piece->next < piece->end;
    *stretch = piece->next;
    piece->next += taken;
    pthread_mutex_unlock(&crew->lock);
    return taken;
}

static bool clash(const Claims *a, const Claims *b, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (claims_clash(&a[i], &b[i]))
            return true;
    return false;
}

/* Blocks that share words mostly do so from the start, which is worth an early look. */
static void run_stretches(Crew *crew, Piece *piece) {
    const Terms *terms = crew->terms;
    Sim *sim = &piece->sim;
    for (uint64_t stretch = 0, ran = 0; take_stretch(crew, piece, ran, &stretch);) {
        uint64_t first = stretch * piece->grid.stretch;
        grid_begin_stretch(&piece->grid);
        for (ran = 0; ran < piece->grid.stretch && first + ran < crew->blocks; ran++)
            if (crew->failed || !grid_start_block(&piece->grid, first + ran) ||
                sim->status != SIM_OK || !piece_allows(sim->findings))
                sim_refuse_piece(sim);
        if (stretch == piece->first && clash(piece->claims, terms->surveyed, terms->claim_count))
            sim_refuse_piece(sim);
    }
}

/* False if it was refused. */
static bool try_stretches(Crew *crew, Piece *piece) {
    if (setjmp(piece->refusal) != 0)
        return false;
    piece->sim.meter.pulse = (SimPulse){beat, piece, NULL};
    run_stretches(crew, piece);
    return true;
}

static void work(void *context, size_t worker) {
    (void)worker;
    Crew *crew = context;
    for (;;) {
        pthread_mutex_lock(&crew->lock);
        Piece *piece = cut_piece(crew);
        pthread_mutex_unlock(&crew->lock);
        if (piece == NULL)
            return;
        if (!piece_open(piece, crew->terms) || !try_stretches(crew, piece))
            crew->failed = true;
        piece_close(piece);
    }
}

static int by_first(const void *a, const void *b) {
    uint64_t first = (*(Piece *const *)a)->first;
    uint64_t second = (*(Piece *const *)b)->first;
    return (first > second) - (first < second);
}

/* Only the first barrier that some threads do not reach is reported, so all must agree on it. */
static bool are_independent(const Crew *crew, const Op **short_barrier) {
    size_t claims = crew->terms->claim_count;
    for (size_t i = 0; i < crew->piece_count; i++) {
        const Piece *piece = crew->pieces[i];
        const Op *own = piece->sim.short_barrier;
        *short_barrier = *short_barrier != NULL ? *short_barrier : own;
        if ((own != NULL && own != *short_barrier) ||
            clash(piece->claims, crew->terms->surveyed, claims))
            return false;
        for (size_t k = 0; k < i; k++)
            if (clash(piece->claims, crew->pieces[k]->claims, claims))
                return false;
    }
    return true;
}

bool crew_run(const Terms *terms, uint64_t first) {
    Sim *sim = terms->grid->sim;
    uint64_t blocks = dim3_volume(sim->launch->grid);
    Crew crew = {.terms = terms,
                 .sim = sim,
                 .first = first,
                 .stretches = (blocks - 1) / terms->grid->stretch + 1,
                 .blocks = blocks,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .instructions = sim->instructions,
                 .blocks_ended = sim->meter.blocks_ended};
    parallel_for(sim->options.threads, sim->options.threads, work, &crew);
    qsort((void *)crew.pieces, crew.piece_count, sizeof(Piece *), by_first);
    const Op *short_barrier = sim->short_barrier;
    bool kept = !crew.failed && crew.instructions <= sim->options.instruction_limit &&
                are_independent(&crew, &short_barrier);
    if (crew.interrupted != NULL) {
        findings_merge(sim->findings, &crew.interrupted->findings);
        sim_stop(sim, SIM_LIMIT);
    }
    for (size_t i = 0; i < crew.piece_count; i++) {
        piece_join(crew.pieces[i], sim, kept);
        free(crew.pieces[i]);
    }
    if (kept) {
        sim->short_barrier = short_barrier;
        sim->meter.blocks_ended = blocks;
        sim->meter.block_ended_at = sim->instructions;
        sim->pieces_joined += crew.piece_count;
    }
    return kept || sim->status != SIM_OK;
}
