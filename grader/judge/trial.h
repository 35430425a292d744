/* The trial of proofs on one case that was answered rightly. Trials run side by side, so each has
 * an arena of its own, and only reads the case's run. */
#ifndef LOCKSTEP_JUDGE_TRIAL_H
#define LOCKSTEP_JUDGE_TRIAL_H

#include "judge/run.h"

typedef struct Trial {
    RunRequest request; /* that gave the run */
    const Run *run;
    bool shown; /* it is the task's shown case, which is tried most closely */

    Arena arena;
    Proof failed;              /* or 0 */
    const char *detail, *help; /* beyond the proof's own failure; in place of its own help */
    const char *our_failure;
} Trial;

/* The first failure is kept. */
void trial_fail(Trial *trial, Proof proof, const char *detail, const char *help);

/* Runs the case again, with no checks and as `request` differs. The caller frees the run. */
void trial_rerun(Trial *trial, RunRequest request, Run *run);

/* How many times this size of the case goes into the hardware case's. */
int trial_room_to_grow(const Trial *trial, int axis);

typedef struct Growth {
    int axis, factor;
    uint64_t effort; /* the run is cut short at so many times the case's own instructions */
} Growth;

/* Runs the case again with one size multiplied, to see its launches. The caller frees the run. */
void trial_grow(Trial *trial, Growth growth, Run *run);

typedef enum DisturbedOutputs {
    OUTPUTS_UNMOVED, /* too few went wrong */
    OUTPUTS_SPOILT,
    OUTPUTS_STEERED, /* they went wrong, but kernels also took other paths through memory */
    OUTPUTS_LOST,    /* the run crashed or returned an error, which proves nothing */
} DisturbedOutputs;

/* What becomes of the outputs with these Disturbance bits. It tries PROOF_HOST on the way. */
DisturbedOutputs trial_disturb(Trial *trial, unsigned disturbances);
/* Task.proof_percent, with its default. */
int trial_percent(const Trial *trial);

/* provenance.c: PROOF_KERNEL and PROOF_INPUTS. */
void trial_provenance(Trial *trial);
/* passage.c: PROOF_SHARED, PROOF_CONSTANT, PROOF_TEXTURE and PROOF_TENSOR. */
void trial_passage(Trial *trial);
/* spread.c: PROOF_PARALLEL. */
void trial_spread(Trial *trial);
/* few_blocks.c: PROOF_PARALLEL, with Task.fills_device. */
void trial_few_blocks(Trial *trial);

#endif
