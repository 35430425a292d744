/* `lockstep check-task`: tests a task as Lockstep's own are tested. The stub must get nothing, the
 * solution everything on several seeds, and each listed answer its score. */
#include "cli/commands.h"

#include "base/file.h"
#include "base/output.h"
#include "course/known_scores.h"
#include "course/stubs.h"
#include "judge/glue.h"
#include "report/task.h"
#include "tasks/load.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const uint64_t other_seeds[] = {2, 3, 77, UINT64_MAX};

typedef struct Checker {
    Student *student;
    const Task *task;
    size_t passed, failed;
} Checker;

static const char *report_of(Arena *arena, const TaskResult *result) {
    Output output;
    FILE *stream = output_start(&output);
    task_print_heading(stream, result, &(FindingStyle){0});
    task_print_details(stream, stream, result, &(FindingStyle){0});
    return output_finish(&output, arena);
}

/* Each run of white space becomes one space, since a report folds its lines. */
static const char *unfolded(Arena *arena, const char *text) {
    char *copy = arena_string(arena, text);
    char *end = copy;
    for (; *text; text++)
        if (!isspace((unsigned char)*text))
            *end++ = *text;
        else if (end > copy && end[-1] != ' ')
            *end++ = ' ';
    *end = '\0';
    return copy;
}

/* `problem` is NULL if all is well. */
static void conclude(Checker *checker, const char *subject, const char *problem,
                     const TaskResult *result) {
    Arena *arena = &checker->student->arena;
    *(problem ? &checker->failed : &checker->passed) += 1;
    print_folded(stdout, problem ? "  FAIL " : "  ok   ", "%s%s%s", subject, problem ? ": " : "",
                 problem ? problem : "");
    if (problem && result)
        print_lines(stdout, "     ", report_of(arena, result), SIZE_MAX);
    fflush(stdout);
}

static const char *judge_score(Arena *arena, const TaskResult *result, int points) {
    int wanted = points == ANSWER_FULL ? result->total.possible : points;
    if (!verdict_is_mark(result->verdict) || result->verdict == VERDICT_COMPILE_ERROR ||
        result->verdict == VERDICT_MISSING)
        return result->summary;
    if (result->total.earned != wanted)
        return arena_printf(arena, "it gets %d of %d", result->total.earned,
                            result->total.possible);
    return NULL;
}

static const char *judge_model(Arena *arena, const TaskResult *result, int points) {
    const char *problem = judge_score(arena, result, points);
    if (problem)
        return problem;
    if (points == 0 && result->task->faulty_stub)
        return *result->compiler_output ? "it draws a warning from the compiler"
                                        : stubs_check_fingerprint(arena, result->task);
    if (points == 0 && result->verdict != VERDICT_NOT_STARTED)
        return "it does not return NOT_STARTED, so students would see it as a wrong answer";
    if (*result->compiler_output || result->findings.count > 0)
        return "it draws a warning";
    return NULL;
}

static void check_model(Checker *checker, const char *subject, const char *source, int points,
                        uint64_t seed) {
    Student *student = checker->student;
    JudgeOptions options = student->judge;
    options.seed = seed;
    options.runs_faulty_stub = true;
    TaskResult result;
    judge_task(&options, checker->task, source, &result);
    conclude(checker, subject, judge_model(&student->arena, &result, points), &result);
    result_free(&result);
}

static void check_solution(Checker *checker) {
    Arena *arena = &checker->student->arena;
    const char *solution = checker->task->entry->solution;
    if (access(solution, F_OK) != 0) {
        conclude(checker, "the solution", arena_printf(arena, "there is no %s", solution), NULL);
        return;
    }
    size_t failed = checker->failed;
    for (size_t i = 0; i <= COUNT_OF(other_seeds) && checker->failed == failed; i++) {
        uint64_t seed = i ? other_seeds[i - 1] : checker->student->judge.seed;
        check_model(checker,
                    arena_printf(arena, "the solution gets everything with SEED=%llu",
                                 (unsigned long long)seed),
                    solution, ANSWER_FULL, seed);
    }
}

static void check_answer(Checker *checker, const Answers *answers, const Answer *answer) {
    Student *student = checker->student;
    Arena *arena = &student->arena;
    const char *subject = arena_printf(
        arena, "%s%s%s gets %s", path_name(answer->path), answer->function ? " " : "",
        answer->function ? answer->function : "",
        answer->points == ANSWER_FULL ? "everything" : arena_printf(arena, "%d", answer->points));
    const char *work =
        answer->function ? folder_make_unique(arena, student->toolchain.cache) : NULL;
    const char *source = !answer->function ? answer->path
                         : work ? glue_write_answer(arena, checker->task, answers, answer, work)
                                : NULL;
    if (source) {
        setenv("ANSWER", answer->function ? answer->function : "", 1);
        JudgeOptions options = student->judge;
        options.shown_folder = "";
        TaskResult result;
        judge_task(&options, checker->task, source, &result);
        const char *problem = judge_score(arena, &result, answer->points);
        if (!problem &&
            !strstr(unfolded(arena, report_of(arena, &result)), unfolded(arena, answer->says)))
            problem = arena_printf(arena, "its report does not say \"%s\"", answer->says);
        conclude(checker, subject, problem, &result);
        result_free(&result);
    } else {
        conclude(checker, subject, failure_message(arena, "copy", answer->path), NULL);
    }
    if (work)
        folder_remove(work);
}

static void check_answers(Checker *checker) {
    Student *student = checker->student;
    Answers answers;
    const char *error =
        known_scores_find(&student->arena, &student->course, checker->task, &answers);
    if (error) {
        conclude(checker, "the listed answers", error, NULL);
        return;
    }
    bool any_short = false;
    for (size_t i = 0; i < answers.count; i++) {
        check_answer(checker, &answers, &answers.items[i]);
        any_short |= answers.items[i].points != ANSWER_FULL;
    }
    if (!any_short && checker->task->entry->held_case_count == 0)
        print_folded(stdout, "  note ",
                     "no answer that loses points is listed, so nothing shows that this task tells "
                     "a poor answer from a good one. Add one to answers/.");
}

/* Times are advice, so a task without them is still sound. */
static void renew_times(Checker *checker) {
    bool written = false;
    const char *problem = times_write(checker->student, checker->task, &written);
    if (problem)
        print_folded(stdout, "  note ", "students get no times to compare with: %s", problem);
    else if (written)
        print_folded(stdout, "  note ", "its predicted times are in %s.times", checker->task->name);
}

ExitStatus command_check_task(Student *student) {
    TaskList tasks;
    if (!student_find_course(student) || !student_find_toolchain(student) ||
        !student_select(student, &tasks))
        return EXIT_CANNOT_RUN;
    bool named = student->task || student->operands[0];
    Checker checker = {.student = student};
    for (size_t i = 0; i < tasks.count; i++) {
        const CourseEntry *entry = tasks.items[i]->entry;
        if (!named && !entry->is_own && entry->held_case_count == 0)
            continue;
        checker.task = tasks.items[i];
        printf("%s, in %s\n", checker.task->name, entry->lab->name);
        const char *fault =
            checker.task->program
                ? NULL
                : task_check_cases(checker.task, student->judge.seed, &student->arena);
        if (fault) {
            conclude(&checker, "its cases", fault, NULL);
            continue;
        }
        check_model(&checker, "the stub gets nothing", entry->stub, 0, student->judge.seed);
        check_solution(&checker);
        check_answers(&checker);
        if (entry->is_own)
            renew_times(&checker);
    }
    if (checker.passed + checker.failed == 0)
        return student_refuse("this course has no task of its own: name one with TASK=");
    printf("%zu of %zu checks hold.\n", checker.passed, checker.passed + checker.failed);
    return checker.failed > 0 ? student_fall_short(student, "a check does not hold") : EXIT_DONE;
}
