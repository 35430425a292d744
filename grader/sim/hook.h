/* Hooks interfere with a simulation, where observers only watch: whatever changes device memory or
 * a loaded value behind the program's back is a hook. Every callback is optional. */
#ifndef LOCKSTEP_SIM_HOOK_H
#define LOCKSTEP_SIM_HOOK_H

#include "sim/observer.h"

typedef struct Hook {
    void *state;
    /* Before any observer hears of the launch. */
    void (*before_launch)(void *state, Sim *sim, const Launch *launch);
    /* May change the registers that a request has just loaded, or the bytes that it has stored.
     * Loads and stores lose their fast path. */
    void (*after_access)(void *state, const Access *access, Row *rows);
    /* Whether tensor cores are to take this product's left factor to be all zeros. It is `covering`
     * if an asynchronous copy by its warp is in flight. */
    bool (*blanks_product)(void *state, bool covering);
    bool moves_fragments; /* wmma keeps the elements of a tile in other lanes than an H100 does */
    /* Before a block starts: may put another's number in its place, or return false to leave out
     * the rest of the grid. One that skips work may also move a loop on, by changing the frame's
     * rows when it hears of a `path`. */
    bool (*choose_block)(void *state, uint64_t *number);
    /* What the clock reads, in cycles or nanoseconds, and a nanosleep. Without these, the clock
     * counts instructions and a sleep does nothing. */
    uint64_t (*read_clock)(void *state, const Warp *warp, const Op *op, bool in_nanoseconds);
    void (*sleep)(void *state, const Warp *warp, const Op *op, uint32_t nanoseconds);
} Hook;

/* Not during a launch. Hooks run in the order of their adding. */
void sim_hook(Sim *sim, Hook hook);

#endif
