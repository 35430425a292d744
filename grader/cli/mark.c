/* `lockstep mark`: marks on the simulator, reports, and then confirms on a GPU if there is one. */
#include "cli/commands.h"

#include "base/file.h"
#include "base/parallel.h"
#include "cli/obstacles.h"
#include "cli/one_case.h"
#include "report/png.h"
#include "report/problems.h"
#include "report/task.h"

#include <errno.h>
#include <string.h>

static void save_pictures(const Student *student, const TaskResult *result) {
    Arena arena = {0};
    const char *folder = path_join(&arena, student->build, "pictures");
    for (size_t i = 0; i < result->picture_count; i++) {
        const Picture *picture = &result->pictures[i];
        const char *path =
            arena_printf(&arena, "%s/%s-%s.png", folder, result->task->name, picture->name);
        size_t size = 0;
        const void *bytes = picture_encode(&arena, picture, &size);
        if (!bytes || !folder_make(folder) || !file_write(path, bytes, size))
            print_folded(stdout, "    ", "Cannot write %s: %s", path, strerror(errno));
        else if (result->verdict == VERDICT_PASSED)
            print_folded(stdout, "    Picture: ", "%s", path);
        else
            print_folded(stdout, "    Picture: ", "%s\n%s", path, picture->caption);
    }
    arena_free(&arena);
}

void print_next_step(const Student *student, const TaskResult *result) {
    const Task *task = result->task;
    printf("%sNext:%s %s ", tint(&student->style, TINT_BOLD), tint(&student->style, TINT_NONE),
           result->verdict == VERDICT_MISSING ? "restore" : "open");
    print_lines(stdout, "", result->source, 1);
    if (result->verdict == VERDICT_NOT_STARTED)
        print_folded(stdout, "      ", "%s", task->summary);
    if (result->verdict == VERDICT_NOT_STARTED && task->faulty_stub)
        printf("      To see what goes wrong: make %s TASK=%s\n", task->entry->lab->name,
               task->name);
    if (result->verdict != VERDICT_MISSING && verdict_is_mark(result->verdict))
        printf("      If you are stuck: make hint TASK=%s\n", task->name);
}

static void list_problems(const Student *student, const TaskResult *result, Place writer) {
    const char *file = result->task->program ? student->open_file : result->source;
    problems_print(stdout, result, file, writer);
}

static void report_lab(Student *student, Marks marks) {
    const Lab *lab = marks.results[0].task->entry->lab;
    const char *bold = tint(&student->style, TINT_BOLD);
    const char *plain = tint(&student->style, TINT_NONE);
    printf("%sLab %d: %s%s\n", bold, lab->number, lab->title, plain);
    for (const TaskResult *result = marks.results; result < marks.results + marks.count; result++) {
        task_print_heading(stdout, result, &student->style);
        task_print_counts(stdout, result);
        task_print_details(stdout, stderr, result, &student->style);
        Place writer = one_case_name_writer(student, result);
        save_pictures(student, result);
        bool profiled = student->profile && one_case_profile(student, result);
        if (profiled ||
            (result->verdict != VERDICT_PASSED && result->verdict != VERDICT_NOT_STARTED))
            putchar('\n');
        if (student->open_file)
            list_problems(student, result, writer);
    }
    if (marks.count == lab->tasks.count)
        printf("%sTotal for %s: %s%s\n", bold, lab->name, marks_lab_score(&student->arena, marks),
               plain);
}

typedef struct Batch {
    const JudgeOptions *options;
    Marks marks;
} Batch;

static void compile_for_hardware(void *context, size_t index) {
    const Batch *batch = context;
    judge_compile_for_hardware(batch->options, &batch->marks.results[index]);
}

static ExitStatus confirm_on_hardware(Student *student, Marks marks) {
    ExitStatus status = EXIT_DONE;
    fflush(stdout);
    parallel_for(marks.count, student->judge.threads, compile_for_hardware,
                 &(Batch){&student->judge, marks});
    bool announced = false;
    for (TaskResult *result = marks.results; result < marks.results + marks.count; result++) {
        judge_on_hardware(&student->judge, result);
        HardwareState state = result->hardware.state;
        if (state == HARDWARE_NOT_RUN)
            continue;
        if (!announced)
            print_folded(stdout, "", "\nOn %s, at full size:",
                         result->hardware.device ? result->hardware.device : "the GPU");
        announced = true;
        task_print_hardware(stdout, result, &student->style);
        fflush(stdout);
        if (state == HARDWARE_WRONG)
            status = student_fall_short(student, "the GPU's answer is wrong");
        if (state == HARDWARE_UNAVAILABLE)
            return student->gpu == GPU_ON ? EXIT_CANNOT_RUN : status;
    }
    return status;
}

/* A challenge counts only when nothing else was asked for. */
static ExitStatus status_of(Student *student, Marks marks) {
    ExitStatus status = EXIT_DONE;
    for (size_t i = 0; i < marks.count; i++) {
        const TaskResult *result = &marks.results[i];
        if (result->verdict == VERDICT_PASSED ||
            (course_is_challenge(result->task) && marks.count > 1))
            continue;
        if (!verdict_is_mark(result->verdict))
            return EXIT_NO_MARK;
        status = student_fall_short(student, "points were lost");
    }
    return status;
}

ExitStatus mark_and_report(Student *student, const TaskList *tasks, const Task **unfinished) {
    if (student->case_name)
        return one_case_run(student, tasks);
    JudgeOptions options = student->judge;
    options.timed = student->timed;
    options.runs_faulty_stub = tasks->count == 1 || student->profile;
    options.reuse = student->profile ? REUSE_NOTHING : REUSE_PASS;
    Marks marks = student_mark(student, &options, tasks);
    obstacles_print(marks);
    for (size_t first = 0; first < marks.count; first += marks_of_lab(marks, first).count) {
        if (first > 0)
            putchar('\n');
        report_lab(student, marks_of_lab(marks, first));
    }
    ExitStatus status = status_of(student, marks);
    if (student->gpu == GPU_ON || (student->gpu == GPU_AUTO && judge_sees_gpu())) {
        ExitStatus confirmed = confirm_on_hardware(student, marks);
        status = status == EXIT_DONE ? confirmed : status;
    }
    const TaskResult *next = marks_first_unfinished(marks);
    if (next)
        print_next_step(student, next);
    if (next && unfinished)
        *unfinished = next->task;
    marks_free(&marks);
    return status;
}

ExitStatus command_mark(Student *student) {
    TaskList tasks;
    if (!student_find_tools(student) || !student_select(student, &tasks))
        return EXIT_CANNOT_RUN;
    if (student->gpu == GPU_ON && !judge_sees_gpu())
        return student_refuse("GPU=on, but this machine has no NVIDIA GPU with a driver. Leave it "
                              "out: the mark comes from the simulator");
    return mark_and_report(student, &tasks, NULL);
}
