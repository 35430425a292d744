/* Runs a task's solution, or each of its listed answers with full marks, on a real GPU: at full
 * size, or in the awkward cases, which marking runs only on the simulator.
 * Usage: gpu-cases [--answers] none|full|shown|every SEED TASK. With "none" it only compiles. */
#include "judge/compare.h"
#include "judge/glue.h"
#include "judge/run.h"

#include "base/file.h"
#include "base/output.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Request {
    Arena *arena;
    JudgeOptions options;
    const Task *task;
    const char *which;
    bool failed;
} Request;

/* The others need a machine, or a failure, that only the simulator can stage. */
static bool suits_hardware(const Task *task, const Case *test_case) {
    return task->proofs && !test_case->device && !test_case->failing_allocation &&
           test_case->status == STATUS_SUCCESS;
}

static void try_case(Request *request, const char *name, const Program *program,
                     const Case *test_case) {
    Run run;
    run_case(&(RunRequest){program, request->task, test_case, .seed = request->options.seed}, &run);
    /* No case has the simulator's evidence here, and only the full size expects that. */
    run.attempt.problem.on_hardware = true;
    Comparison comparison = run.end == RUN_RETURNED ? compare_attempt(&run.attempt)
                                                    : (Comparison){.message = run.reason};
    printf("%s, %s, %s: %s\n", request->task->name, name, test_case->name,
           comparison.right ? "right" : comparison.message);
    if (!comparison.right)
        printf("%.2000s\n", run.attempt.evidence.printed);
    fflush(stdout);
    request->failed |= !comparison.right;
    run_free(&run);
}

/* Returns what kept it from running, or NULL. */
static const char *try_source(Request *request, const char *name, const char *source) {
    const Task *task = request->task;
    Program program = glue_build(&request->options, task, source, BUILD_HARDWARE, request->arena);
    if (program.status != COMPILE_OK)
        return program.diagnostics;
    /* A copy of the case is not timed. A task that only queries the machine must know it is real.
     */
    Case untimed = task->hardware;
    if (strcmp(request->which, "full") == 0)
        try_case(request, name, &program, task->proofs ? &untimed : &task->hardware);
    for (const Case *each = task->cases; each < task->cases + task->case_count; each++) {
        bool chosen = strcmp(request->which, "every") == 0 ||
                      (strcmp(request->which, "shown") == 0 && each == task_shown_case(task));
        if (chosen && suits_hardware(task, each))
            try_case(request, name, &program, each);
    }
    return NULL;
}

static const char *try_answers(Request *request, const Course *course) {
    Arena *arena = request->arena;
    Answers answers;
    const char *problem = known_scores_find(arena, course, request->task, &answers);
    for (size_t i = 0; i < answers.count && !problem; i++) {
        const Answer *answer = &answers.items[i];
        if (answer->points != ANSWER_FULL)
            continue;
        if (!answer->function) {
            problem = try_source(request, path_name(answer->path), answer->path);
            continue;
        }
        const char *folder = folder_make_unique(arena, request->options.toolchain->cache);
        if (!folder)
            return failure_message(arena, "copy", answer->path);
        const char *source = glue_write_answer(arena, request->task, &answers, answer, folder);
        setenv("ANSWER", answer->function, 1);
        problem = source ? try_source(request, answer->function, source)
                         : failure_message(arena, "copy", answer->path);
        folder_remove(folder);
    }
    return problem;
}

static const char *try_task(Request *request, int count, char **arguments) {
    bool answers = count > 1 && strcmp(arguments[1], "--answers") == 0;
    arguments += answers;
    Course course;
    const char *problem = course_open(request->arena, NULL, &course);
    if (problem)
        return problem;
    request->task = count - answers == 4 ? course_task_named(&course, arguments[3]) : NULL;
    if (!request->task)
        return "usage: gpu-cases [--answers] none|full|shown|every SEED TASK";
    request->which = arguments[1];
    request->options.seed = strtoull(arguments[2], NULL, 10);
    return answers ? try_answers(request, &course)
                   : try_source(request, "the solution", request->task->entry->solution);
}

int main(int count, char **arguments) {
    Arena arena = {0};
    Toolchain toolchain;
    Request request = {&arena, .options.toolchain = &toolchain};
    const char *problem = toolchain_find(&arena, NULL, &toolchain);
    if (!problem)
        problem = try_task(&request, count, arguments);
    if (problem)
        fprintf(stderr, "gpu-cases: %s\n", problem);
    arena_free(&arena);
    return problem || request.failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
