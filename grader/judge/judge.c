/* Marks one task on the simulator: from the runs of its cases to a verdict and a score. */
#include "judge/judge.h"

#include "base/file.h"
#include "course/stubs.h"
#include "judge/estimate/estimate.h"
#include "judge/glue.h"
#include "judge/kept.h"
#include "judge/marking.h"
#include "judge/program/judge.h"
#include "judge/retries.h"

static bool not_started(const Marking *marking) {
    for (size_t i = 0; i < marking->task->case_count; i++)
        if (marking->cases.runs[i].end != RUN_RETURNED ||
            marking->cases.runs[i].attempt.evidence.returned != STATUS_NOT_STARTED)
            return false;
    return true;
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
        marking_record_cases(marking);
        marking_score(marking);
        if (result->verdict == VERDICT_WRONG)
            marking_explain(marking);
        marking_illustrate(marking);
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
    result->source = arena_string(&result->arena, source);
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
