/* A block's asynchronous copies to shared memory. One lands when its thread waits for its group, or
 * when any thread sees the end of the phase of an mbarrier that it is tied to. Until then a load
 * gets the old bytes, and any access is a finding. */
#ifndef LOCKSTEP_SIM_COPIES_H
#define LOCKSTEP_SIM_COPIES_H

#include "sim/view.h"

/* Before the store of a copy writes its bytes. */
void copies_start(const Access *store);
void copies_commit(Warp *warp, Lanes lanes);
/* Lands all of each lane's groups but the newest `left`. */
void copies_wait(Warp *warp, Lanes lanes, uint32_t left);

/* An mbarrier is named by its offset in shared memory, and a phase by its parity. */
void copies_tie(Warp *warp, unsigned lane, uint32_t barrier, bool phase);
void copies_see_phase(Block *block, uint32_t barrier, bool phase);

/* These two are for a block that has `copies`. The first reports an access that is too early, and
 * is true if it meets one that has not landed. The second exchanges the old bytes of those with the
 * new, and so undoes itself. */
bool copies_check(const Access *access);
void copies_exchange(const Access *load);

/* A copy is overlapped if its warp multiplies matrices while
 * it is in flight. It also is if it is in flight between two barriers for the whole block, between
 * which another warp multiplies and its own does not. The first is true if the warp has one in
 * flight. */
bool copies_see_product(Warp *warp);
void copies_see_barrier(Block *block);
uint64_t copies_overlapped_bytes(const Block *block); /* so far, of a block that has `copies` */

/* When the block has ended. */
void copies_free(Block *block);

#endif
