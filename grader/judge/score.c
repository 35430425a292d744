/* Gives the points for a right answer, a clean run and technique, and the verdict. */
#include "judge/inquiry.h"
#include "judge/marking.h"
#include "judge/proofs.h"
#include "judge/rounding.h"
#include "judge/rules.h"

/* Returns our own failure, or NULL. */
static const char *apply_rules(Marking *marking) {
    const Task *task = marking->task;
    TaskResult *result = marking->result;
    const char *failure = NULL;
    for (size_t index = 0; index < task->case_count && !failure; index++) {
        Run *run = &marking->cases.runs[index];
        if (run != marking_shown_run(marking) && !task->cases[index].measured)
            continue;
        Inquiry inquiry;
        inquiry_begin(&inquiry, &marking->cases, run);
        for (size_t i = 0; i < task->rule_count; i++)
            rule_apply(&task->rules[i], &run->attempt, &result->arena, &result->rules[i]);
        failure = inquiry_end(&inquiry, &result->arena);
    }
    return failure;
}

static void judge_technique(Marking *marking) {
    const Task *task = marking->task;
    TaskResult *result = marking->result;
    const char *failure = proofs_try(&marking->cases, result);
    /* A race makes outputs vary too, and has its own price. */
    if (!failure && findings_count_errors(&result->findings) == 0)
        failure = rounding_try(&marking->cases, &result->arena);
    if (!failure)
        failure = apply_rules(marking);
    if (failure) {
        result_conclude(result, VERDICT_OUR_FAILURE, failure);
        return;
    }
    for (size_t i = 0; i < task->rule_count; i++) {
        RuleResult *rule = &result->rules[i];
        /* How kernels ought to do the work is beside the point while they do not do it. */
        if (result->proof_failure_count > 0 &&
            result->proof_failures[0].proof & (PROOF_KERNEL | PROOF_INPUTS))
            rule->help = NULL;
        if (rule->state == RULE_KEPT && result->proof_failure_count > 0)
            rule->state = RULE_NOT_JUDGED;
        rule->score.earned = rule->state == RULE_KEPT ? rule->score.possible : 0;
        result->technique.earned += rule->score.earned;
    }
}

/* The tiny case is there to be read, and is easy to pass by luck, so it earns nothing. But where it
 * alone fails, the answer is wrong all the same, and loses what one case is worth. */
static int answer_points(const Marking *marking) {
    const Task *task = marking->task;
    const Case *tiny = task_tiny_case(task);
    size_t cases = task->case_count - (tiny != NULL);
    size_t passed = marking->passed - (tiny && marking->result->cases[tiny - task->cases].passed);
    passed -= passed == cases && marking->passed < task->case_count;
    return (int)((size_t)task->answer_points * passed / cases);
}

void marking_score(Marking *marking) {
    TaskResult *result = marking->result;
    size_t cases = marking->task->case_count;
    result->answer.earned = answer_points(marking);
    if (marking->passed < cases) {
        result_conclude(
            result, VERDICT_WRONG,
            arena_printf(&result->arena, "right in %zu of %zu cases", marking->passed, cases));
        return;
    }
    result_conclude(result, VERDICT_PASSED, "right, clean and with the technique asked for");
    bool clean = findings_count_errors(&result->findings) == 0;
    if (clean || !marking->task->faulty_stub)
        judge_technique(marking);
    result->clean.earned = clean ? result->clean.possible : 0;
    if (result->verdict == VERDICT_OUR_FAILURE)
        result->answer.earned = result->clean.earned = 0;
    else if (!clean)
        result_conclude(result, VERDICT_UNCLEAN, "the answer is right, but the run has errors");
    else if (result->technique.earned < result->technique.possible)
        result_conclude(result, VERDICT_TECHNIQUE, "the answer is right, but not the technique");
}
