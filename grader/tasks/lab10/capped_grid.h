/* A grid that is sized to fill a GPU has little for each thread to do in a case that a simulator
 * can afford. What it spends once a block looks dear there, though at full size it is nothing. */
#ifndef LOCKSTEP_TASKS_LAB10_CAPPED_GRID_H
#define LOCKSTEP_TASKS_LAB10_CAPPED_GRID_H

#include "lockstep/evidence.h"

/* Whether the grid has grown clearly less than size[0] has, since the case of that index. */
static inline bool grid_is_capped(const Evidence *evidence, size_t smaller_case) {
    const Evidence *smaller = evidence_of_case(evidence, smaller_case);
    return smaller && 10 * evidence_most_blocks(evidence) * (uint64_t)smaller->problem->size[0] <
                          9 * evidence_most_blocks(smaller) * (uint64_t)evidence->problem->size[0];
}

#endif
