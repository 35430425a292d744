/* For Task.fills_device: proves that a small grid grows with the data. spread.c sees to a lone
 * block. */
#include "judge/trial.h"

#include <string.h>

enum { FEWEST_BLOCKS = 32, LEAST_GROWTH = 4, MOST_GROWTH = 16 };

static uint64_t multiprocessors_of(const Trial *trial) {
    return (uint64_t)trial->run->attempt.problem.machine.devices[0].multiprocessors;
}

/* Whether it has few blocks, and not twice as many as its kernel had in the case itself. */
static bool stays_small(const Trial *trial, const LaunchCounts *launch) {
    uint64_t blocks = dim3_volume(launch->grid);
    if (blocks >= FEWEST_BLOCKS || blocks >= multiprocessors_of(trial))
        return false;
    const Evidence *before = &trial->run->attempt.evidence;
    for (size_t i = 0; i < before->launch_count; i++)
        if (strcmp(before->launches[i].kernel, launch->kernel) == 0 &&
            blocks < 2 * dim3_volume(before->launches[i].grid))
            return true;
    return false;
}

/* If launches that stay small run most of the instructions, the blocks of the busiest; else 0. */
static uint64_t few_blocks_of(const Trial *trial, const LaunchCounts *launches, size_t count) {
    uint64_t all = 0;
    uint64_t in_small = 0;
    const LaunchCounts *busiest = NULL;
    for (size_t i = 0; i < count; i++) {
        uint64_t instructions = launches[i].counts.of[COUNTER_INSTRUCTIONS];
        all += instructions;
        if (!stays_small(trial, &launches[i]))
            continue;
        in_small += instructions;
        if (!busiest || instructions > busiest->counts.of[COUNTER_INSTRUCTIONS])
            busiest = &launches[i];
    }
    return busiest && in_small > all / 4 * 3 ? dim3_volume(busiest->grid) : 0;
}

/* The evidence lacks a launch that was stopped before it had stored, so the profile is asked. */
static uint64_t few_blocks_after(Trial *trial, Growth growth) {
    Run run;
    trial_grow(trial, growth, &run);
    uint64_t blocks = few_blocks_of(trial, run.profile.launches, run.profile.launch_count);
    run_free(&run);
    return blocks;
}

/* The same, if it holds whichever size grows. A glance takes a little more data, and only the start
 * of each run. */
static uint64_t few_blocks_with_more_data(Trial *trial, bool at_a_glance) {
    uint64_t blocks = 0;
    for (int axis = 0; axis < CASE_MAX_SIZES; axis++) {
        int room = trial->request.task->stretched >> axis & 1 ? trial_room_to_grow(trial, axis) : 0;
        if (room < LEAST_GROWTH)
            continue;
        int factor = room < MOST_GROWTH ? room : MOST_GROWTH;
        blocks = few_blocks_after(trial, at_a_glance ? (Growth){axis, LEAST_GROWTH, 1}
                                                     : (Growth){axis, factor, 2 * MOST_GROWTH});
        if (blocks == 0)
            return 0;
    }
    return blocks;
}

void trial_few_blocks(Trial *trial) {
    const Evidence *evidence = &trial->run->attempt.evidence;
    if (!trial->request.task->fills_device || !trial->shown ||
        few_blocks_of(trial, evidence->launches, evidence->launch_count) <= 1 ||
        few_blocks_with_more_data(trial, true) == 0)
        return;
    uint64_t blocks = few_blocks_with_more_data(trial, false);
    if (blocks > 1)
        trial_fail(trial, PROOF_PARALLEL,
                   arena_printf(&trial->arena,
                                "%d blocks do it all, even with far more data, so most of the %d "
                                "multiprocessors are idle",
                                (int)blocks, (int)multiprocessors_of(trial)),
                   "a block runs on only one multiprocessor: let the grid grow with the data, up "
                   "to several blocks for each");
}
