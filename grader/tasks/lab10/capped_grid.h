/* A grid that is sized to fill a GPU has little for each thread to do in a case that a simulator
 * can afford. What it spends once a block looks dear there, though at full size it is nothing. */
#ifndef LOCKSTEP_TASKS_LAB10_CAPPED_GRID_H
#define LOCKSTEP_TASKS_LAB10_CAPPED_GRID_H

#include "lockstep/evidence.h"

/* Whether the grid has grown clearly less than size[0] has, since the case of that index. A cap may
 * also lie beyond every case. It takes another run to see that, so this looks there only for an
 * answer that `overspends` without it. */
static inline bool grid_is_capped(const Evidence *evidence, size_t smaller_case, bool overspends) {
    const Evidence *smaller = evidence_of_case(evidence, smaller_case);
    if (!smaller)
        return false;
    uint64_t blocks = evidence_most_blocks(evidence);
    if (10 * blocks * (uint64_t)smaller->problem->size[0] <
        9 * evidence_most_blocks(smaller) * (uint64_t)evidence->problem->size[0])
        return true;
    uint64_t more = overspends ? evidence_blocks_with_more_data(evidence) : 0;
    return more > 0 && more <= EVIDENCE_MORE_DATA / 2 * blocks;
}

#endif
