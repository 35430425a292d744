/* The judge's side of wire/harness.h: it hands a runner the arguments, and takes back the results.
 */
#ifndef LOCKSTEP_JUDGE_TALK_H
#define LOCKSTEP_JUDGE_TALK_H

#include "execution/execution.h"
#include "judge/run.h"

/* How far the conversation came. */
typedef enum Stage { STAGE_STARTING, STAGE_SENDING, STAGE_CALLED, STAGE_RETURNED } Stage;

typedef struct Talk {
    Run *run;
    Execution *execution;
    Session *session; /* NULL on hardware */
    Stage stage;
    bool out_of_turn;
    bool inputs_too_large; /* for any runner */
    HarnessPlan plan;
    Allocation *buffers[TASK_MAX_PARAMETERS];
} Talk;

/* The caller sets the first three members. It goes as far as it can, and leaves what it
 * heard in the run's attempt. */
void talk_through(Talk *talk, bool calls_twice);

#endif
