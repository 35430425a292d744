/* Marks one task on the simulator: from the runs of its cases to a verdict and a score. */
#include "judge/judge.h"

#include "base/file.h"
#include "course/stubs.h"
#include "judge/buffers.h"
#include "judge/cases.h"
#include "judge/diagnosis.h"
#include "judge/drawing.h"
#include "judge/estimate/estimate.h"
#include "judge/glue.h"
#include "judge/inquiry.h"
#include "judge/kept.h"
#include "judge/program/judge.h"
#include "judge/proofs.h"
#include "judge/retries.h"
#include "judge/rounding.h"
#include "judge/rules.h"
#include "judge/tableau.h"

#include <string.h>

enum { KEPT_OUTPUT_BYTES = 64 << 10, DRAWN_BYTES = 1 << 20 };

typedef struct Marking {
    const JudgeOptions *options;
    const Task *task;
    TaskResult *result;
    Program program;
    Cases cases;
    size_t passed;
} Marking;

static const char *keep(TaskResult *result, const char *text) {
    return text ? arena_string(&result->arena, text) : NULL;
}

static bool not_started(const Marking *marking) {
    for (size_t i = 0; i < marking->task->case_count; i++)
        if (marking->cases.runs[i].end != RUN_RETURNED ||
            marking->cases.runs[i].attempt.evidence.returned != STATUS_NOT_STARTED)
            return false;
    return true;
}

static bool races_across_blocks(const Finding *finding) {
    return finding->race.element && finding->race.apart == APART_BLOCKS;
}

static bool has_race_across_blocks_at(const Cases *cases, Place place) {
    for (const Run *run = cases->runs; run < cases->runs + cases->task->case_count; run++)
        for (size_t i = 0; i < run->findings.count; i++)
            if (races_across_blocks(run->findings.items[i]) &&
                place_equal(run->findings.items[i]->place, place))
                return true;
    return false;
}

/* A case that fits one block advises a barrier, which cannot mend a line that races across blocks.
 */
static void record_findings(Marking *marking, const Findings *findings) {
    for (size_t i = 0; i < findings->count; i++) {
        const Finding *finding = findings->items[i];
        if (!finding->race.element || races_across_blocks(finding) ||
            !has_race_across_blocks_at(&marking->cases, finding->place))
            findings_merge(&marking->result->findings,
                           &(Findings){.items = &findings->items[i], .count = 1});
    }
}

/* A case of another size costs the points of the one that answers for it, under its own name. */
static void record_further(TaskResult *result, size_t index, const Case *failed) {
    if (failed == &result->task->cases[index])
        return;
    Case *further = arena_copy(&result->arena, failed, sizeof *failed);
    result->cases[index].name = further->name = keep(result, failed->name);
    result->cases[index].further = further;
}

static void record_cases(Marking *marking) {
    TaskResult *result = marking->result;
    const Attempt **all = arena_alloc(&result->arena, marking->task->case_count, sizeof *all);
    for (size_t i = 0; i < marking->task->case_count; i++) {
        all[i] = &marking->cases.runs[i].attempt;
        marking->cases.runs[i].attempt.all = all;
        const Comparison *comparison = &marking->cases.comparisons[i];
        result->cases[i].passed = comparison->right;
        result->cases[i].message = keep(result, comparison->message);
        result->cases[i].has_wrong_element = comparison->element.name != NULL;
        if (comparison->retry)
            record_further(result, i, comparison->retry->attempt.problem.test_case);
        if (marking->task->cases[i].tiny && !comparison->right && !comparison->of_retry &&
            marking->cases.runs[i].end == RUN_RETURNED)
            result->cases[i].tableau = keep(result, tableau_text(all[i]));
        record_findings(marking, &marking->cases.runs[i].findings);
        marking->passed += comparison->right;
    }
}

/* A leak spoils no output, while a call that is misused does even where it draws only a warning. */
static bool cause_is_known(const Findings *findings) {
    for (size_t i = 0; i < findings->count; i++)
        if (findings->items[i]->severity == SEVERITY_ERROR
                ? findings->items[i]->kind != FINDING_LEAK
                : findings->items[i]->kind == FINDING_API_MISUSE)
            return true;
    return false;
}

/* Once an error or a classic mistake explains one case, guesses at the others would only mislead.
 */
static void record_help(Marking *marking) {
    TaskResult *result = marking->result;
    const Comparison *comparisons = marking->cases.comparisons;
    bool explained = cause_is_known(&result->findings);
    bool diagnosed = diagnosis_is_due(marking->task, explained);
    for (size_t i = 0; diagnosed && i < marking->task->case_count; i++) {
        const Run *run = &marking->cases.runs[i];
        if (!comparisons[i].right && !comparisons[i].of_retry && run->end == RUN_RETURNED)
            result->cases[i].help = keep(result, diagnosis_of(&run->attempt));
        explained |= result->cases[i].help != NULL;
        result->cases[i].shows_cause = result->cases[i].help && !cause_is_known(&run->findings);
    }
    for (size_t i = 0; i < marking->task->case_count; i++) {
        if (result->cases[i].help || (explained && comparisons[i].pattern))
            continue;
        result->cases[i].pattern = keep(result, comparisons[i].pattern);
        result->cases[i].help = keep(result, comparisons[i].help);
    }
}

/* The optimiser folds a read of an unset variable away, and the evidence with it. Without the
 * optimiser the checks can see it. The answer is wrong already, so this changes no mark. */
static void explain_mystery(Marking *marking) {
    TaskResult *result = marking->result;
    size_t index = 0;
    while (index < marking->task->case_count && !marking->cases.comparisons[index].mysterious)
        index++;
    if (index == marking->task->case_count || findings_count_errors(&result->findings) > 0)
        return;
    Program unoptimised = glue_build(marking->options, marking->task, result->source,
                                     BUILD_UNOPTIMISED, &result->arena);
    if (unoptimised.status != COMPILE_OK)
        return;
    RunRequest request = cases_request(&marking->cases, &marking->task->cases[index]);
    request.program = &unoptimised;
    Run run;
    run_case(&request, &run);
    if (run.end == RUN_RETURNED)
        findings_merge(&result->findings, &run.findings);
    run_free(&run);
}

static Run *shown_run(const Marking *marking) {
    return &marking->cases.runs[task_shown_case(marking->task) - marking->task->cases];
}

/* Returns our own failure, or NULL. */
static const char *apply_rules(Marking *marking) {
    const Task *task = marking->task;
    TaskResult *result = marking->result;
    const char *failure = NULL;
    for (size_t index = 0; index < task->case_count && !failure; index++) {
        Run *run = &marking->cases.runs[index];
        if (run != shown_run(marking) && !task->cases[index].measured)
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

static void score(Marking *marking) {
    TaskResult *result = marking->result;
    size_t cases = marking->task->case_count;
    result->answer.earned = answer_points(marking);
    if (marking->passed < cases) {
        explain_mystery(marking);
        record_help(marking);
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

static void keep_pictures(TaskResult *result, const Attempt *attempt) {
    for (size_t i = 0; i < attempt->display.picture_count; i++) {
        Picture picture = attempt->display.pictures[i];
        picture.name = keep(result, picture.name);
        picture.caption = keep(result, picture.caption);
        picture.pixels = arena_copy(&result->arena, picture.pixels,
                                    picture.width * picture.height * sizeof(Colour));
        *ARENA_PUSH(&result->arena, result->pictures, result->picture_count) = picture;
    }
}

/* Of the cases that failed, the last shows most, being the largest. One in which a cudaMalloc
 * fails is drawn only if no other failed. */
static void draw(Marking *marking) {
    const Task *task = marking->task;
    Run *drawn = shown_run(marking);
    bool ordinary_failed = false;
    for (size_t i = 0; i < task->case_count; i++) {
        bool ordinary = task->cases[i].failing_allocation == 0;
        if (!marking->cases.comparisons[i].right && marking->cases.runs[i].end == RUN_RETURNED &&
            (ordinary || !ordinary_failed)) {
            drawn = &marking->cases.runs[i];
            ordinary_failed |= ordinary;
        }
    }
    if (drawn->end != RUN_RETURNED)
        return;
    Run *retry = marking->cases.comparisons[drawn - marking->cases.runs].retry;
    if (retry &&
        (retry->end != RUN_RETURNED || buffers_output_bytes(&retry->attempt.problem) > DRAWN_BYTES))
        return;
    drawn = retry ? retry : drawn;
    drawing_add_comparisons(&drawn->attempt);
    if (marking->passed == task->case_count && task->present)
        task->present(&drawn->attempt.evidence, &drawn->attempt.display);
    marking->result->remark = keep(marking->result, drawn->attempt.display.remark);
    keep_pictures(marking->result, &drawn->attempt);
}

static void keep_one_case(Marking *marking) {
    TaskResult *result = marking->result;
    Run *run = shown_run(marking);
    for (size_t i = marking->task->case_count; i-- > 0;)
        if (!marking->cases.comparisons[i].right)
            run = &marking->cases.runs[i];
    result->shown_case = run->attempt.problem.test_case->name;
    result->output = arena_copy(&result->arena, run->attempt.evidence.printed,
                                strnlen(run->attempt.evidence.printed, KEPT_OUTPUT_BYTES));
    result->profile = run->profile;
    run->profile = (Profile){0};
}

static void mark_cases(Marking *marking) {
    TaskResult *result = marking->result;
    const Run *failed = cases_find_end(&marking->cases, RUN_FAILED);
    const Run *unsupported = cases_find_end(&marking->cases, RUN_UNSUPPORTED);
    if (failed) {
        result_conclude(result, VERDICT_OUR_FAILURE, failed->reason);
    } else if (unsupported) {
        findings_merge(&result->findings, &unsupported->findings);
        result_conclude(result, VERDICT_UNSUPPORTED, unsupported->reason);
    } else if (not_started(marking)) {
        result_conclude(
            result, VERDICT_NOT_STARTED,
            arena_printf(&result->arena, "%s() returns NOT_STARTED", marking->task->name));
    } else {
        record_cases(marking);
        score(marking);
        draw(marking);
        keep_one_case(marking);
    }
}

static void start_result(const Task *task, const char *source, uint64_t seed, TaskResult *result) {
    *result = (TaskResult){.task = task,
                           .seed = seed,
                           .total.possible = task_points(task),
                           .answer.possible = task->answer_points,
                           .clean.possible = task->clean_points,
                           .technique.possible = task_technique_points(task),
                           .compiler_output = "",
                           .shown_case = task_shown_case(task)->name,
                           .output = ""};
    result->source = keep(result, source);
    result->cases = arena_alloc(&result->arena, task->case_count, sizeof *result->cases);
    result->rules = arena_alloc(&result->arena, task->rule_count, sizeof *result->rules);
    for (size_t i = 0; i < task->case_count; i++)
        result->cases[i].name = task->cases[i].name;
    for (size_t i = 0; i < task->rule_count; i++)
        result->rules[i] =
            (RuleResult){.title = task->rules[i].title, .score.possible = task->rules[i].points};
}

static bool compile(Marking *marking) {
    TaskResult *result = marking->result;
    Program *program = &marking->program;
    *program = glue_build(marking->options, marking->task, result->source, BUILD_SIMULATOR,
                          &result->arena);
    return result_take_build(result, program);
}

void judge_stub(const JudgeOptions *options, const Task *task, const char *source,
                TaskResult *result) {
    start_result(task, source, options->seed, result);
    result_conclude(result, VERDICT_NOT_STARTED, "its file is as it was handed out");
}

void judge_task(const JudgeOptions *options, const Task *task, const char *source,
                TaskResult *result) {
    start_result(task, source, options->seed, result);
    if (task->program) {
        program_judge(options, result);
        return;
    }
    if (!file_exists(source)) {
        result_conclude(result, VERDICT_MISSING,
                        arena_printf(&result->arena, "there is no file %s.cu", task->name));
        return;
    }
    if (task->faulty_stub && !options->runs_faulty_stub && stubs_is_untouched(NULL, task, source)) {
        result_conclude(result, VERDICT_NOT_STARTED, "its code is as it was handed out");
        return;
    }
    Marking marking = {options, task, .result = result};
    if (!compile(&marking))
        return;
    marking.cases = (Cases){options, task, .program = &marking.program};
    if (!kept_load(&marking.cases, result)) {
        cases_run(&marking.cases);
        retries_run(&marking.cases);
        mark_cases(&marking);
        cases_free(&marking.cases);
        result->total.earned =
            result->answer.earned + result->clean.earned + result->technique.earned;
        kept_store(&marking.cases, result);
    }
    if (options->timed)
        estimate_result(options, &marking.program, result);
}
