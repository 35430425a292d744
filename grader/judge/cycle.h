/* Proves that a block will never end: all its registers and memory are as they were a million
 * instructions before, and it has listened to no other thread. A loop that counts its turns, or one
 * that waits, is never in the same state twice or may yet be released, so it proves nothing. */
#ifndef LOCKSTEP_JUDGE_CYCLE_H
#define LOCKSTEP_JUDGE_CYCLE_H

#include "sim/sim.h"

/* How long the block must be watched. */
enum { CYCLE_INSTRUCTIONS = 4000000 };

/* Watches the block that is running after `since` instructions. `found` must outlive the Sim. */
void cycle_seek(Sim *sim, uint64_t since, bool *found);

#endif
