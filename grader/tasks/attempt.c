/* Turns what the simulator recorded into the evidence that a task sees. */
#include "tasks/attempt.h"

#include "tasks/released/adapter.h"
#include "tasks/watches.h"

#include <string.h>

_Static_assert(SOURCE_PITCHED == (int)TEXTURE_PITCHED && SOURCE_ARRAY == (int)TEXTURE_ARRAY &&
                   BEYOND_CLAMP == (int)ADDRESS_CLAMP && BEYOND_BORDER == (int)ADDRESS_BORDER &&
                   WARP_LANES == (int)SIM_LANES,
               "the task header agrees with the simulator");

const char *attempt_prepare(Attempt *attempt, const Task *task, const Case *test_case,
                            uint64_t seed) {
    *attempt = (Attempt){0};
    Problem *problem = &attempt->problem;
    const char *fault = problem_prepare(problem, task, test_case, seed);
    attempt->outcomes = problem_scratch(problem, task->parameter_count, sizeof(BufferOutcome));
    attempt->evidence =
        (Evidence){problem, .printed = "", .outcomes = attempt->outcomes, .attempt = attempt};
    attempt->display.arena = attempt->ledger.arena = problem->arena;
    return fault;
}

void attempt_watch(Attempt *attempt, Sim *sim) {
    const Problem *problem = &attempt->problem;
    for (int i = 0; i < (int)problem->task->parameter_count; i++) {
        if (problem->arguments[i].watch_idle_lanes)
            attempt->outcomes[i].idle_instructions = watch_idle_lanes(problem, i, sim);
        if (problem->arguments[i].watch_handing_over && problem->arguments[i].expected)
            watch_handing_over(problem, i, sim, &attempt->outcomes[i].handed_over);
    }
    if (problem->watch_shared_gaps)
        watch_shared_gaps(sim, &attempt->evidence.gapped_shared_stores);
    if (problem->watch_spare_warps)
        watch_spare_warps(problem, sim, &attempt->evidence.spare_warp_instructions);
    if (problem->watch_memory_waits)
        attempt->memory_waits = memory_waits_watch(problem->arena, sim);
    if (problem->watch_queues)
        attempt->queue_chains = queues_watch(problem->arena, sim);
    if (problem->task->released)
        released_observe(attempt, sim);
}

static Counts *counts_at(Attempt *attempt, uint64_t address) {
    for (size_t i = 0; address != 0 && i < attempt->problem.task->parameter_count; i++)
        if (attempt->addresses[i] == address)
            return &attempt->outcomes[i].counts;
    return &attempt->evidence.elsewhere;
}

static TextureUse use_of(const Texture *texture) {
    TextureUse use = {.source = (TextureSource)texture->layout,
                      .width = texture->width,
                      .height = texture->height,
                      .depth = texture->depth,
                      .channels = texture->channels,
                      .channel_bytes = texture->channel_bytes,
                      .layered = texture->layered,
                      .surface = texture->surface,
                      .linear_filter = texture->linear_filter,
                      .normalised_coordinates = texture->normalised_coordinates,
                      .normalised_read = texture->normalised_read};
    for (size_t axis = 0; axis < COUNT_OF(use.beyond); axis++)
        use.beyond[axis] = (TextureBeyond)texture->modes[axis];
    return use;
}

/* A texture request may be a store to a surface. */
static bool leaves_a_trace(const LaunchCounts *launch) {
    return counts_sum(&launch->counts, COUNTED(GLOBAL_STORE_REQUESTS) | COUNTED(GLOBAL_ATOMICS) |
                                           COUNTED(TEXTURE_REQUESTS)) > 0;
}

/* Whether a recent launch of the same kernel did as much, and wrote the same values to the same
 * places. Each pass or step of a method writes something new, so it is no repeat. */
static bool is_repeat(const Attempt *attempt, size_t index, size_t first) {
    enum { RECENT_LAUNCHES = 256 };
    const LaunchCounts *launches = attempt->profile->launches;
    for (size_t back = 1; attempt->fingerprints && back <= index - first && back <= RECENT_LAUNCHES;
         back++)
        if (attempt->fingerprints[index - back] == attempt->fingerprints[index] &&
            memcmp(&launches[index - back].counts, &launches[index].counts, sizeof(Counts)) == 0)
            return true;
    return false;
}

/* Launches that came before the inputs could have reached the device, if others came after. */
static size_t count_warm_ups(const Attempt *attempt) {
    const Task *task = attempt->problem.task;
    bool has_input = false;
    for (const Parameter *each = task->parameters; each < task->parameters + task->parameter_count;
         each++) {
        if (passing_is_input(each->pass) && (passing_is_device(each->pass) || each->pinned))
            return 0;
        has_input |= passing_is_input(each->pass);
    }
    size_t early = attempt->launches_before_uploads;
    return has_input && early < attempt->profile->launch_count ? early : 0;
}

/* A launch that stores nothing, or nothing new, only warms up or prints. Stores to local memory
 * that nothing loads are printf's arguments. */
static void gather_launches(Attempt *attempt, bool *counted) {
    const Profile *profile = attempt->profile;
    const LaunchCounts *end = profile->launches + profile->launch_count;
    bool any_trace = false;
    for (const LaunchCounts *each = profile->launches; each < end; each++)
        any_trace |= leaves_a_trace(each);

    size_t warm_ups = count_warm_ups(attempt);
    Evidence *evidence = &attempt->evidence;
    LaunchCounts *kept = problem_scratch(&attempt->problem, profile->launch_count, sizeof *kept);
    evidence->launches = kept;
    evidence->total = profile->total;
    for (const LaunchCounts *each = profile->launches; each < end; each++) {
        for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
            evidence->total.of[counter] -= each->counts.of[counter];
        if ((any_trace && !leaves_a_trace(each)) ||
            (each->of_library && !attempt->problem.task->library_allowed))
            continue;
        size_t index = (size_t)(each - profile->launches);
        if (index < warm_ups || is_repeat(attempt, index, warm_ups)) {
            counts_add(&attempt->repeated, &each->counts);
            continue;
        }
        LaunchCounts *launch = &kept[evidence->launch_count++];
        *launch = *each;
        counted[index] = true;
        if (launch->counts.of[COUNTER_LOCAL_LOAD_REQUESTS] == 0)
            launch->counts.of[COUNTER_LOCAL_STORE_REQUESTS] = 0;
        counts_add(&evidence->total, &launch->counts);
    }
}

static void gather_chains(Attempt *attempt, const bool *counted) {
    const QueueChains *all = attempt->queue_chains;
    uint64_t *kept =
        problem_scratch(&attempt->problem, attempt->evidence.launch_count, sizeof *kept);
    attempt->evidence.shortest_chains = kept;
    for (size_t i = 0; i < all->launch_count && i < attempt->profile->launch_count; i++)
        if (counted[i])
            *kept++ = all->of_launch[i];
}

static void gather_by_launch(Attempt *attempt, const bool *counted) {
    const Profile *profile = attempt->profile;
    const MemoryWaits *waits = attempt->memory_waits;
    for (size_t i = 0; waits && i < waits->launch_count && i < profile->launch_count; i++)
        attempt->evidence.memory_waits += counted[i] ? waits->of_launch[i] : 0;
    attempt->evidence.order = attempt->ledger.order;
    for (size_t i = 0; i < attempt->ledger.order.count; i++) {
        OrderEntry *entry = &attempt->ledger.entries[i];
        if (entry->kind != ORDERED_KERNEL || entry->launch >= profile->launch_count)
            continue;
        entry->counts = &profile->launches[entry->launch].counts;
        entry->counted = counted[entry->launch];
    }
}

void attempt_gather(Attempt *attempt) {
    const Profile *profile = attempt->profile;
    if (!profile)
        return;
    Evidence *evidence = &attempt->evidence;
    bool *counted = problem_scratch(&attempt->problem, profile->launch_count, sizeof *counted);
    gather_launches(attempt, counted);
    gather_by_launch(attempt, counted);
    if (attempt->queue_chains)
        gather_chains(attempt, counted);
    for (size_t i = 0; i < profile->buffer_count; i++) {
        const BufferCounts *buffer = &profile->buffers[i];
        Counts *counts = counts_at(attempt, buffer->address);
        counts_add(counts, &buffer->counts);
        if (counts == &evidence->elsewhere && buffer->address != 0 &&
            buffer->size <= EVIDENCE_SMALL_TABLE_BYTES)
            counts_add(&evidence->small_tables, &buffer->counts);
    }
    TextureUse *uses = problem_scratch(&attempt->problem, attempt->texture_count, sizeof *uses);
    for (size_t i = 0; i < attempt->texture_count; i++)
        uses[i] = use_of(&attempt->textures[i]);
    evidence->textures = uses;
    evidence->texture_count = attempt->texture_count;
}

bool evidence_any_texture(const Evidence *evidence, bool (*test)(const TextureUse *texture)) {
    for (size_t i = 0; i < evidence->texture_count; i++)
        if (!evidence->textures[i].surface && test(&evidence->textures[i]))
            return true;
    return false;
}

const Evidence *evidence_of_case(const Evidence *evidence, size_t index) {
    const Attempt *const *all = evidence->attempt->all;
    return all && index < evidence->problem->task->case_count ? &all[index]->evidence : NULL;
}

uint64_t evidence_most_blocks(const Evidence *evidence) {
    uint64_t most = 0;
    for (size_t i = 0; i < evidence->launch_count; i++)
        if (dim3_volume(evidence->launches[i].grid) > most)
            most = dim3_volume(evidence->launches[i].grid);
    return most;
}

Launches evidence_launches_with_more_data(const Evidence *evidence, int factor) {
    const Inquirer *inquirer = evidence->attempt->inquirer;
    return inquirer ? inquirer->launches_with_more_data(inquirer->state, factor) : (Launches){0};
}

uint64_t evidence_blocks_with_more_data(const Evidence *evidence) {
    Launches more = evidence_launches_with_more_data(evidence, EVIDENCE_MORE_DATA);
    return evidence_most_blocks(&(Evidence){.launches = more.each, .launch_count = more.count});
}

bool evidence_covering_products_are_idle(const Evidence *evidence) {
    const Inquirer *inquirer = evidence->attempt->inquirer;
    return inquirer && inquirer->covering_products_are_idle(inquirer->state);
}

uint64_t evidence_spare_instructions(const Evidence *evidence) {
    return evidence->spare_warp_instructions;
}
