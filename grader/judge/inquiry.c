/* A rule's test and its advice may ask the same thing, so each answer is kept. */
#include "judge/inquiry.h"

#include "checks/disturb.h"

static Launches launches_with_more_data(void *state, int factor) {
    Inquiry *inquiry = state;
    Trial *trial = &inquiry->trial;
    unsigned stretched = trial->request.task->stretched;
    int axis = stretched ? __builtin_ctz(stretched) : 0;
    if (trial_room_to_grow(trial, axis) < factor)
        return (Launches){0};
    if (inquiry->factor == factor)
        return inquiry->launches;
    Run run;
    trial_grow(trial, (Growth){axis, factor, .effort = (uint64_t)factor}, &run);
    /* The profile lacks a launch that was stopped before it had stored anything. */
    size_t count = run.profile.launch_count;
    LaunchCounts *kept = arena_alloc(&trial->arena, count, sizeof *kept);
    for (size_t i = 0; i < count; i++) {
        kept[i] = run.profile.launches[i];
        kept[i].kernel = arena_string(&trial->arena, kept[i].kernel);
    }
    run_free(&run);
    inquiry->factor = factor;
    return inquiry->launches = (Launches){kept, count};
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
    *inquiry = (Inquiry){{inquiry, launches_with_more_data, covering_products_are_idle},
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
