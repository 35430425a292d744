/* Copies into the result what its report will show: each case's outcome, the findings, help and
 * pictures. */
#include "judge/buffers.h"
#include "judge/diagnosis.h"
#include "judge/drawing.h"
#include "judge/glue.h"
#include "judge/marking.h"
#include "judge/tableau.h"

#include <string.h>

enum { KEPT_OUTPUT_BYTES = 64 << 10, DRAWN_BYTES = 1 << 20 };

static const char *keep(TaskResult *result, const char *text) {
    return text ? arena_string(&result->arena, text) : NULL;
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

void marking_record_cases(Marking *marking) {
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

void marking_explain(Marking *marking) {
    explain_mystery(marking);
    record_help(marking);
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
    Run *drawn = marking_shown_run(marking);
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
    Run *run = marking_shown_run(marking);
    for (size_t i = marking->task->case_count; i-- > 0;)
        if (!marking->cases.comparisons[i].right)
            run = &marking->cases.runs[i];
    result->shown_case = run->attempt.problem.test_case->name;
    result->output = arena_copy(&result->arena, run->attempt.evidence.printed,
                                strnlen(run->attempt.evidence.printed, KEPT_OUTPUT_BYTES));
    result->profile = run->profile;
    run->profile = (Profile){0};
}

void marking_illustrate(Marking *marking) {
    draw(marking);
    keep_one_case(marking);
}
