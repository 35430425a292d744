/* Once a rehearsal nears its limit, or a kernel's launches have long been alike, it is sampled ever
 * less often. A launch that is left out is taken to do, block for block, what the latest sample of
 * its kernel did. */
#ifndef LOCKSTEP_JUDGE_ESTIMATE_REPEATS_H
#define LOCKSTEP_JUDGE_ESTIMATE_REPEATS_H

#include "sim/sim.h"
#include "timing/work.h"

/* A zeroed one is ready once it has an arena. */
typedef struct Repeats {
    Arena *arena;
    struct Precedent *precedents, *current;
    size_t count;
    uint64_t spent_before;
} Repeats;

/* At the start of every launch, with the run's instructions so far. Gives the record that stands
 * for it if it is to be left out, or NULL. */
const LaunchWork *repeats_begin(Repeats *repeats, const Launch *launch, uint64_t spent);
/* At the end of one that ran. */
void repeats_keep(Repeats *repeats, const LaunchWork *work, uint64_t spent);
/* For one that was left out: that record, for its own grid. Its lines are in the arena. */
LaunchWork repeats_work(const LaunchWork *stand_in, const Launch *launch, Arena *arena);

#endif
