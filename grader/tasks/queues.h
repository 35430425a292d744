/* Warps that take their jobs from a queue share them on a GPU, but here the first takes them all.
 * This finds how far such sharing could shorten the work of a launch's busiest warp. It errs low:
 * whatever may have heard from another warp is taken to have found a job there. */
#ifndef LOCKSTEP_TASKS_QUEUES_H
#define LOCKSTEP_TASKS_QUEUES_H

#include "sim/sim.h"

typedef struct QueueChains {
    uint64_t *of_launch; /* in instructions, for as many as a Profile lists */
    size_t launch_count;
} QueueChains;

/* It is filled in as launches end. It lives in the arena, which must outlast the Sim. */
const QueueChains *queues_watch(Arena *arena, Sim *sim);

#endif
