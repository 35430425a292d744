/* One call of the student's function, as the judge holds it: the problem, and the evidence in the
 * making. It points into itself, so it must not be moved. All of it lives in the problem's arena.
 */
#ifndef LOCKSTEP_TASKS_ATTEMPT_H
#define LOCKSTEP_TASKS_ATTEMPT_H

#include "checks/profile.h"
#include "device/ledger.h"
#include "sim/texture.h"
#include "tasks/description.h"
#include "tasks/display.h"
#include "tasks/memory_waits.h"
#include "tasks/prepare.h"
#include "tasks/queues.h"

/* What the judge will find out for a rule, by running the case again: see lockstep/evidence.h. */
typedef struct Inquirer {
    void *state;
    Launches (*launches_with_more_data)(void *state, int factor);
    bool (*covering_products_are_idle)(void *state);
} Inquirer;

typedef struct Attempt {
    Problem problem;
    Evidence evidence;
    const char *rejection; /* by the task's own comparison */
    Display display;
    BufferOutcome *outcomes;                 /* the evidence's, for the judge to fill in */
    uint64_t addresses[TASK_MAX_PARAMETERS]; /* of device buffers on the simulator */

    /* What the evidence is drawn from. On hardware there is none. */
    const Profile *profile;
    const uint64_t *fingerprints;   /* of what each of its launches wrote, or NULL */
    Counts repeated;                /* of the launches that only did an earlier one again */
    size_t launches_before_uploads; /* when the host had given the device no data */
    SessionUsage usage;
    Ledger ledger;
    const MemoryWaits *memory_waits; /* or NULL */
    const QueueChains *queue_chains; /* or NULL */
    Texture *textures;
    size_t texture_count;

    const struct Attempt *const *all; /* once all have run: that of every case, in order */
    const Inquirer *inquirer;         /* while rules are applied to it */
} Attempt;

/* Returns as problem_prepare does. Release it with problem_free. */
const char *attempt_prepare(Attempt *attempt, const Task *task, const Case *test_case,
                            uint64_t seed);
/* Before the run: attaches the observers that the task has asked for. */
void attempt_watch(Attempt *attempt, Sim *sim);
/* After it: fills in the evidence's counts and textures. */
void attempt_gather(Attempt *attempt);

#endif
