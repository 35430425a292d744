/* Falsifies what kernels load or store, to prove that an output depends on it. */
#ifndef LOCKSTEP_CHECKS_DISTURB_H
#define LOCKSTEP_CHECKS_DISTURB_H

#include "sim/sim.h"

/* What to falsify, to prove that a kernel's output depends on it. */
typedef enum Disturbance {
    DISTURB_SHARED = 1,    /* what it loads from shared memory */
    DISTURB_CONSTANT = 2,  /* ... from constant memory */
    DISTURB_TEXTURE = 4,   /* what it fetches through textures */
    DISTURB_GLOBAL = 8,    /* what it loads from global memory */
    DISTURB_MARKED = 16,   /* what it loads or fetches from allocations that are marked */
    DISTURB_STORES = 32,   /* what it stores to global memory */
    DISTURB_PRODUCTS = 64, /* what its tensor cores multiply: they then add nothing to their sums */
    DISTURB_COVERING = 128, /* the same, but only while their warp has a copy in flight */
    DISTURB_LAYOUT = 256,   /* which lane holds which element of a wmma fragment */
} Disturbance;

/* `disturbances` holds Disturbance bits. The Sim owns what this makes. */
void disturb_attach(Sim *sim, unsigned disturbances);

/* How many products have been falsified. */
uint64_t disturb_blanked_products(const Sim *sim);

/* For DISTURB_MARKED. In a Sim that is not disturbed, nothing is ever marked. */
void disturb_mark(const Allocation *allocation);
bool disturb_is_marked(const Allocation *allocation);

#endif
