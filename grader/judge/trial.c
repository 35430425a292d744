/* What the trials of all proofs share: running a case again with something falsified. */
#include "judge/trial.h"

#include "judge/compare.h"

enum { DEFAULT_PERCENT = 50, SMALL_CASE_LENIENCY = 4, SPARE_INSTRUCTIONS = 100000 };

void trial_fail(Trial *trial, Proof proof, const char *detail, const char *help) {
    if (trial->failed)
        return;
    trial->failed = proof;
    trial->detail = detail;
    trial->help = help;
}

int trial_percent(const Trial *trial) {
    int percent = trial->request.task->proof_percent;
    percent = percent ? percent : DEFAULT_PERCENT;
    return trial->shown ? percent : percent / SMALL_CASE_LENIENCY + 1;
}

void trial_rerun(Trial *trial, RunRequest request, Run *run) {
    request.unchecked = true;
    run_case(&request, run);
    if (run->end == RUN_FAILED)
        trial->our_failure = arena_string(&trial->arena, run->reason);
}

int trial_room_to_grow(const Trial *trial, int axis) {
    int size = trial->request.test_case->size[axis];
    return size > 0 ? trial->request.task->hardware.size[axis] / size : 0;
}

void trial_grow(Trial *trial, Growth growth, Run *run) {
    RunRequest request = trial->request;
    Case *larger = arena_copy(&trial->arena, request.test_case, sizeof *larger);
    larger->size[growth.axis] *= growth.factor;
    request.test_case = larger;
    request.brief = true;
    uint64_t limit = growth.effort * trial->run->profile.total.of[COUNTER_INSTRUCTIONS];
    if (limit < request.instruction_limit)
        request.instruction_limit = limit;
    trial_rerun(trial, request, run);
}

static uint64_t traffic(const Run *run) {
    return counts_sum(&run->profile.total,
                      COUNTED(GLOBAL_LOAD_SECTORS) | COUNTED(GLOBAL_STORE_SECTORS));
}

/* Only kernels were misled, so what the host computes must still be right. */
static void try_host_outputs(Trial *trial, const Attempt *attempt) {
    const Task *task = trial->request.task;
    for (int i = 0; task->proofs & PROOF_HOST && i < (int)task->parameter_count; i++) {
        size_t count = task->parameters[i].by_host ? problem_count(&attempt->problem, i) : 0;
        size_t wrong = 0;
        for (size_t index = 0; index < count; index++)
            wrong += !compare_element(attempt, i, index);
        if (wrong > count / 2)
            trial_fail(trial, PROOF_HOST, task->parameters[i].name, NULL);
    }
}

DisturbedOutputs trial_disturb(Trial *trial, unsigned disturbances) {
    RunRequest request = trial->request;
    request.disturb = disturbances;
    /* False values can make a loop endless. */
    request.instruction_limit =
        4 * trial->run->profile.total.of[COUNTER_INSTRUCTIONS] + SPARE_INSTRUCTIONS;
    Run run;
    trial_rerun(trial, request, &run);
    DisturbedOutputs outputs = OUTPUTS_SPOILT;
    if (run.end != RUN_RETURNED || run.attempt.evidence.returned != run.attempt.problem.status)
        outputs = OUTPUTS_LOST;
    else if (compare_attempt(&run.attempt).percent_wrong < trial_percent(trial))
        outputs = OUTPUTS_UNMOVED;
    else if (traffic(&run) != traffic(trial->run) ||
             findings_has(&run.findings, FINDING_OUT_OF_BOUNDS))
        outputs = OUTPUTS_STEERED;
    if (outputs != OUTPUTS_LOST)
        try_host_outputs(trial, &run.attempt);
    run_free(&run);
    return outputs;
}
