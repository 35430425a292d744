/* The measure of work that `render`'s tiers are set in. It reads no clock. */
#ifndef LOCKSTEP_TASKS_LAB16_WORK_H
#define LOCKSTEP_TASKS_LAB16_WORK_H

#include "reference.h"

#include <string.h>

/* The scenes are small, so they are held against a small GPU: while a launch's busiest warp runs
 * one instruction, this many others could have run. */
#define WARPS_AT_ONCE 32
/* About what the given kernel takes for a triangle and a warp. */
#define NAIVE_INSTRUCTIONS 35

typedef struct Work {
    uint64_t instructions;
    uint64_t chain; /* those of each launch's busiest warp, added up */
} Work;

/* CUB's sort begins with a grid that fills the whole card, however few the keys are. */
static inline bool is_fixed_cost(const LaunchCounts *launch) {
    return launch->of_library && strstr(launch->kernel, "RadixSortHistogram") != NULL;
}

#define FEWEST_JOBS 16

/* A job is taken from a queue by an atomic whose result says which. Nobody can add an atomic to a
 * library's kernel, so there any will do. */
static inline bool may_share_a_queue(const LaunchCounts *launch) {
    const uint64_t *counts = launch->counts.of;
    return launch->of_library ? counts[COUNTER_GLOBAL_ATOMICS] + counts[COUNTER_SHARED_ATOMICS] > 0
                              : counts[COUNTER_ANSWERED_ATOMICS] >= FEWEST_JOBS;
}

/* Warps that take their jobs from a queue share them on a GPU, but here the first takes them all.
 * So such a launch is taken to be shared as evenly as its jobs allow. */
static inline uint64_t chain_of(const Evidence *evidence, size_t index) {
    const LaunchCounts *launch = &evidence->launches[index];
    const uint64_t *counts = launch->counts.of;
    if (!may_share_a_queue(launch))
        return counts[COUNTER_LONGEST_WARP];
    uint64_t threads = (uint64_t)launch->block.x * launch->block.y * launch->block.z;
    uint64_t blocks = (uint64_t)launch->grid.x * launch->grid.y * launch->grid.z;
    uint64_t mean =
        counts[COUNTER_INSTRUCTIONS] / (blocks * ((threads + WARP_LANES - 1) / WARP_LANES));
    uint64_t shortest =
        launch->of_library || !evidence->shortest_chains ? 0 : evidence->shortest_chains[index];
    return mean > shortest ? mean : shortest;
}

/* It starts from the totals, which also hold any launches that were too many to list. */
static inline Work work_of(const Evidence *evidence) {
    Work work = {evidence->total.of[COUNTER_INSTRUCTIONS],
                 evidence->total.of[COUNTER_LONGEST_WARP]};
    for (size_t i = 0; i < evidence->launch_count; i++) {
        const LaunchCounts *launch = &evidence->launches[i];
        work.chain -= launch->counts.of[COUNTER_LONGEST_WARP];
        if (is_fixed_cost(launch))
            work.instructions -= launch->counts.of[COUNTER_INSTRUCTIONS];
        else
            work.chain += chain_of(evidence, i);
    }
    return work;
}

static inline uint64_t work_in_all(Work work) {
    return work.instructions + WARPS_AT_ONCE * work.chain;
}

static inline uint64_t naive_work(const Problem *problem) {
    return (problem_count(problem, PICTURE) / WARP_LANES + WARPS_AT_ONCE) *
           problem_count(problem, TRIANGLES) * NAIVE_INSTRUCTIONS;
}

static inline double gain_of(const Evidence *evidence) {
    return (double)naive_work(evidence->problem) / fmax((double)work_in_all(work_of(evidence)), 1);
}

#define HOST_BYTES 256

/* What the host does is not counted, so it may see no more than a few totals. */
static inline bool host_may_help(const Evidence *evidence) {
    const uint64_t *total = evidence->total.of;
    return total[COUNTER_BYTES_TO_HOST] > HOST_BYTES || total[COUNTER_MANAGED_ALLOCATIONS] > 0 ||
           total[COUNTER_PINNED_ALLOCATIONS] > 0;
}

#endif
