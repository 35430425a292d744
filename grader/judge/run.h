/* One case, run once: a fresh runner and, unless it is on hardware, a fresh simulator. */
#ifndef LOCKSTEP_JUDGE_RUN_H
#define LOCKSTEP_JUDGE_RUN_H

#include "judge/witness.h"
#include "recorder/recording.h"
#include "timing/forecast.h"
#include "toolchain/compile.h"
#include "wire/harness.h"

/* Of the student's host code, in one case. */
enum { RUN_CPU_SECONDS = 2, RUN_IDLE_SECONDS = 15, RUN_RUNTIME_CALLS = 20000 };
#define RUN_MEMORY_BYTES (UINT64_C(256) << 20)

typedef enum RunEnd {
    RUN_RETURNED,    /* the function returned, and the call holds its buffers */
    RUN_CUT_SHORT,   /* by the student's doing: a crash, a limit, exit() */
    RUN_UNSUPPORTED, /* by something that the simulator lacks, which a finding names */
    RUN_FAILED,      /* by our failure, or on hardware by a GPU that cannot be used */
} RunEnd;

typedef struct RunRequest {
    const Program *program;
    const Task *task;
    const Case *test_case;
    uint64_t seed;
    unsigned disturb;           /* Disturbance bits */
    uint64_t order_seed;        /* see Launch */
    bool unchecked;             /* leaves out the checks for races and unset values */
    bool uncounted;             /* leaves out the counters and the witness, so only outputs tell */
    bool second_call;           /* on the simulator: a call with other buffers comes first */
    bool thorough;              /* see Witness */
    uint64_t instruction_limit; /* unused on hardware */
    bool brief;                 /* it may sleep for only a second */
    bool seeks_cycle;           /* in its last CYCLE_INSTRUCTIONS: see cycle.h */
    Recording *recording;       /* see ExecutionOptions */
    Forecast *forecast;         /* if given, is emptied and then filled */
} RunRequest;

/* It points into itself, so it must not be moved. Its text lives in the problem's arena. */
typedef struct Run {
    Attempt attempt;
    Findings findings;
    Profile profile;
    Witness witness; /* zero on hardware */
    RunEnd end;
    bool out_of_instructions;  /* or of time to wait */
    uint64_t stalled_for;      /* the instructions that were run after a block last ended */
    bool cycles;               /* with seeks_cycle: that block will never end */
    uint64_t blanked_products; /* by a disturbance */
    const char *reason;        /* for any end but RUN_RETURNED */
    const char *help;          /* or NULL */
    const char *device;        /* these two are from hardware */
    HarnessTiming timing;
} Run;

/* The first reason is kept. */
static inline void run_end(Run *run, RunEnd end, const char *reason) {
    if (run->reason)
        return;
    run->end = end;
    run->reason = reason;
}

void run_case(const RunRequest *request, Run *run);
void run_free(Run *run);

#endif
