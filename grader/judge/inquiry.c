/* A rule's test and its advice may ask the same thing, so each answer is kept. */
#include "judge/inquiry.h"

#include "checks/disturb.h"

static uint64_t blocks_with_more_data(void *state) {
    Inquiry *inquiry = state;
    Trial *trial = &inquiry->trial;
    const Task *task = trial->request.task;
    if (inquiry->knows_blocks || !task->stretched)
        return inquiry->blocks;
    inquiry->knows_blocks = true;
    int axis = __builtin_ctz(task->stretched);
    if (trial_room_to_grow(trial, axis) < EVIDENCE_MORE_DATA)
        return 0;
    Run run;
    trial_grow(trial, (Growth){axis, EVIDENCE_MORE_DATA, .effort = EVIDENCE_MORE_DATA}, &run);
    /* The evidence lacks a launch that was stopped before it had stored anything. */
    inquiry->blocks = evidence_most_blocks(
        &(Evidence){.launches = run.profile.launches, .launch_count = run.profile.launch_count});
    run_free(&run);
    return inquiry->blocks;
}

static bool covering_products_are_idle(void *state) {
    Inquiry *inquiry = state;
    if (inquiry->knows_products)
        return inquiry->products_are_idle;
    inquiry->knows_products = true;
    RunRequest request = inquiry->trial.request;
    request.disturb = DISTURB_COVERING;
    Run run;
    trial_rerun(&inquiry->trial, request, &run);
    inquiry->products_are_idle =
        run.end == RUN_RETURNED && run.blanked_products > 0 && compare_attempt(&run.attempt).right;
    run_free(&run);
    return inquiry->products_are_idle;
}

void inquiry_begin(Inquiry *inquiry, const Cases *cases, Run *run) {
    *inquiry = (Inquiry){{inquiry, blocks_with_more_data, covering_products_are_idle},
                         {cases_request(cases, run->attempt.problem.test_case), .run = run},
                         .attempt = &run->attempt};
    run->attempt.inquirer = &inquiry->inquirer;
}

const char *inquiry_end(Inquiry *inquiry, Arena *arena) {
    const char *failure = inquiry->trial.our_failure;
    failure = failure ? arena_string(arena, failure) : NULL;
    inquiry->attempt->inquirer = NULL;
    arena_free(&inquiry->trial.arena);
    return failure;
}
