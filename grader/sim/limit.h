/* The limit on instructions, and the pulse that lets a caller follow a long run and stop it. */
#ifndef LOCKSTEP_SIM_LIMIT_H
#define LOCKSTEP_SIM_LIMIT_H

#include "sim/sim.h"

typedef struct SimProgress {
    const char *kernel;
    uint64_t launches; /* so far, with this one */
    uint64_t blocks_ended, blocks;
    uint64_t instructions;
} SimProgress;

typedef struct SimPulse {
    /* Called during a launch, every million instructions or so. Returning false stops it with
     * SIM_LIMIT, and a finding that says where it was. May be NULL. */
    bool (*beat)(void *context, const SimProgress *progress);
    void *context;
    const char *setting; /* by which the user can raise the limit, such as "LIMIT"; or NULL */
} SimPulse;

/* What the Sim keeps for this. */
typedef struct SimMeter {
    SimPulse pulse;
    uint64_t checkpoint; /* past this many instructions, limit_check is due */
    uint64_t launches;
    uint64_t launched_at, block_ended_at; /* in instructions */
    uint64_t blocks_ended;                /* of this launch */
} SimMeter;

void sim_set_pulse(Sim *sim, SimPulse pulse);
/* How many instructions had run when a block last ended, or a launch last began. */
uint64_t sim_last_progress(const Sim *sim);

/* For the simulator itself. */
struct Warp;
struct Op;
void limit_launch_begins(Sim *sim);
void limit_block_ends(Sim *sim);
void limit_check(struct Warp *warp, const struct Op *op);

#endif
