/* Finds the tools, picks the tasks and marks them. */
#include "cli/student.h"

#include "base/file.h"
#include "base/parallel.h"
#include "base/words.h"
#include "course/manifest.h"
#include "course/stubs.h"
#include "device/machine.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

ExitStatus student_refuse(const char *format, ...) {
    Arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    /* Lines after the first are another program's, such as a compiler's, and keep their shape. */
    char *rest = arena_vprintf(&arena, format, arguments);
    print_folded(stderr, "lockstep: ", "%s", strsep(&rest, "\n"));
    print_lines(stderr, "", rest ? rest : "", SIZE_MAX);
    va_end(arguments);
    arena_free(&arena);
    return EXIT_CANNOT_RUN;
}

ExitStatus student_fall_short(Student *student, const char *cause) {
    student->shortfall = cause;
    return EXIT_SHORT;
}

static bool no_problem(const char *problem) {
    if (problem)
        student_refuse("%s", problem);
    return !problem;
}

static const char *choose_device(Student *student) {
    student->judge.timed_on = student->course.timed_on;
    if (!student->device)
        return NULL;
    Machine *machine = arena_alloc(&student->arena, 1, sizeof *machine);
    const char *fault = NULL;
    if (!machine_read(&student->arena, student->device, machine, &fault))
        return arena_printf(&student->arena,
                            "DEVICE=%s is neither a device, such as h100, nor a profile that make "
                            "calibrate wrote%s%s",
                            student->device, fault ? ": " : "", fault ? fault : "");
    student->judge.timed_on = machine;
    return NULL;
}

bool student_find_course(Student *student) {
    return student->course.labs ||
           (no_problem(course_open(&student->arena, student->course_path, &student->course)) &&
            no_problem(choose_device(student)));
}

bool student_find_toolchain(Student *student) {
    student->judge.toolchain = &student->toolchain;
    return no_problem(toolchain_find(&student->arena, NULL, &student->toolchain));
}

/* "labs" or "solutions", if that folder of an instructor's course is being marked. These hold the
 * course's own tasks alone, and Lockstep's files stand in for the rest. */
static const char *course_part(const Student *student, Arena *arena) {
    const char *above = path_absolute(arena, path_folder(arena, student->from));
    const char *name = path_name(student->from);
    bool within =
        course_is_apart(&student->course) && above && strcmp(above, student->course.folder) == 0;
    return within && words_contain(WORD_LIST("labs", "solutions"), name) ? name : NULL;
}

bool student_find_tools(Student *student) {
    if (!student_find_course(student) || !student_find_toolchain(student))
        return false;
    if (folder_exists(student->from) || course_part(student, &student->arena))
        return true;
    student_refuse("there is no folder %s. Name one with FROM= or --from, or start one with "
                   "`lockstep new DIR`",
                   student->from);
    return false;
}

bool student_path_suits_make(const char *path) {
    return path && !strpbrk(path, "\"`$#\\\n");
}

bool student_is_header(const char *name) {
    const char *ending = strrchr(name, '.');
    return name[0] != '.' && ending && words_contain(WORD_LIST(".h", ".cuh", ".hpp"), ending);
}

const char *student_source(const Student *student, Arena *arena, const Task *task) {
    const char *path = course_task_path(arena, student->from, task);
    const char *part = course_part(student, arena);
    if (!part || access(path, F_OK) == 0)
        return path;
    return strcmp(part, "labs") == 0 ? task->entry->stub : task->entry->solution;
}

/* Takes the task's file too, as a shell completes it. */
static const Task *find_task(Student *student, const char *word) {
    const char *name = path_name(word);
    return course_task_named(&student->course,
                             arena_copy(&student->arena, name, strcspn(name, ".")));
}

bool student_names_task(Student *student, const char *word) {
    Arena *arena = &student->arena;
    const Task *task = student_find_course(student) ? find_task(student, word) : NULL;
    const char *own = task ? path_absolute(arena, student_source(student, arena, task)) : NULL;
    const char *named = path_absolute(arena, word);
    return task && (strcmp(word, task->name) == 0 || (own && named && strcmp(own, named) == 0));
}

static bool is_named(Student *student, const Task *task) {
    if (student->task && find_task(student, student->task) != task)
        return false;
    for (const char *const *word = student->operands; *word; word++)
        if (find_task(student, *word) == task ||
            course_lab_named(&student->course, *word) == task->entry->lab)
            return true;
    return !student->operands[0];
}

static void refuse_name(Student *student, const char *word) {
    const Course *course = &student->course;
    const char *first = student->operands[0];
    const Lab *lab = first ? course_lab_named(course, first) : NULL;
    const TaskList *known = lab ? &lab->tasks : &course->tasks;
    bool means_lab = manifest_lab_number(word) >= 0;
    const char *names = "";
    for (size_t i = 0; i < (means_lab ? course->lab_count : known->count); i++)
        names = arena_printf(&student->arena, "%s%s%s", names, i ? ", " : "",
                             means_lab ? course->labs[i].name : known->items[i]->name);
    student_refuse("there is no lab or task \"%s\". The %s are %s", word,
                   means_lab ? "labs" : "tasks", names);
}

static bool check_name(Student *student, const char *word) {
    if (find_task(student, word) || course_lab_named(&student->course, word))
        return true;
    if (words_contain(student->course.later_labs, word))
        student_refuse("%s has not been handed out yet", word);
    else
        refuse_name(student, word);
    return false;
}

bool student_select(Student *student, TaskList *tasks) {
    for (const char *const *word = student->operands; *word; word++)
        if (!check_name(student, *word))
            return false;
    if (student->task && !check_name(student, student->task))
        return false;
    const TaskList *all = &student->course.tasks;
    *tasks = (TaskList){0};
    for (size_t i = 0; i < all->count; i++)
        if (is_named(student, all->items[i]))
            *ARENA_PUSH(&student->arena, tasks->items, tasks->count) = all->items[i];
    const Task *task = student->task ? find_task(student, student->task) : NULL;
    if (tasks->count == 0 && task)
        student_refuse("%s is a task of %s", task->name, task->entry->lab->name);
    else if (tasks->count == 0)
        student_refuse("there is no such task");
    return tasks->count > 0;
}

typedef struct Batch {
    const Student *student;
    const TaskList *tasks;
    TaskResult *results;
    JudgeOptions options;
} Batch;

static void mark_one(void *context, size_t index) {
    const Batch *batch = context;
    const Task *task = batch->tasks->items[index];
    Arena arena = {0};
    const char *source = student_source(batch->student, &arena, task);
    bool shows_fault = task->faulty_stub && batch->options.runs_faulty_stub;
    if (!shows_fault && stubs_is_untouched(&batch->student->course, task, source))
        judge_stub(&batch->options, task, source, &batch->results[index]);
    else
        judge_task(&batch->options, task, source, &batch->results[index]);
    arena_free(&arena);
}

Marks student_mark(const Student *student, const JudgeOptions *options, const TaskList *tasks) {
    Batch batch = {student, tasks, heap_zeroed(tasks->count, sizeof(TaskResult)), *options};
    parallel_for(tasks->count, options->threads, mark_one, &batch);
    return (Marks){batch.results, tasks->count};
}

Marks student_survey(const Student *student, const TaskList *tasks) {
    JudgeOptions options = student->judge;
    options.reuse = REUSE_SCORES;
    return student_mark(student, &options, tasks);
}

const Task *student_first_unfinished(const Student *student, const TaskList *tasks) {
    for (size_t i = 0; i < tasks->count; i++) {
        Marks marks = student_survey(student, &(TaskList){&tasks->items[i], 1});
        bool unfinished = marks_first_unfinished(marks);
        marks_free(&marks);
        if (unfinished)
            return tasks->items[i];
    }
    return NULL;
}

void marks_free(Marks *marks) {
    for (size_t i = 0; i < marks->count; i++)
        result_free(&marks->results[i]);
    free(marks->results);
    *marks = (Marks){0};
}

Marks marks_of_lab(Marks marks, size_t first) {
    Marks lab = {&marks.results[first], 0};
    while (first + lab.count < marks.count &&
           lab.results[lab.count].task->entry->lab == lab.results[0].task->entry->lab)
        lab.count++;
    return lab;
}

int marks_name_width(Marks marks) {
    size_t width = 0;
    for (size_t i = 0; i < marks.count; i++) {
        size_t length = strlen(marks.results[i].task->entry->lab->name);
        width = length > width ? length : width;
    }
    return (int)width;
}

const TaskResult *marks_first_unfinished(Marks marks) {
    for (size_t i = 0; i < marks.count; i++)
        if (marks.results[i].verdict != VERDICT_PASSED &&
            !course_is_challenge(marks.results[i].task))
            return &marks.results[i];
    return NULL;
}

const char *marks_lab_score(Arena *arena, Marks marks) {
    const Lab *lab = marks.results[0].task->entry->lab;
    if (marks.count < lab->tasks.count)
        return "";
    Score *scores = arena_alloc(arena, marks.count, sizeof *scores);
    for (size_t i = 0; i < marks.count; i++) {
        const TaskResult *result = &marks.results[i];
        if (!verdict_is_mark(result->verdict) && !course_is_challenge(result->task))
            return "no mark";
        scores[i] = result->total;
    }
    return arena_printf(arena, "%d/%d", course_lab_mark(lab, scores), LAB_FULL_MARK);
}
