/* Full marks mean that a GPU gives the right answer, at any size and in any order of blocks and
 * warps. So an answer that is right and clean in every case is tried in other orders, and
 * stretched. */
#ifndef LOCKSTEP_JUDGE_RETRIES_H
#define LOCKSTEP_JUDGE_RETRIES_H

#include "judge/cases.h"

/* A retry that goes wrong fails the case that it varies; one that is stretched, the shown case,
 * which then takes its name. One that meets a limit of the simulator's shows nothing, and is passed
 * over. */
void retries_run(Cases *cases);

#endif
