/* Opens a task or a file to look inside, and words the commands that do so. */
#include "cli/looking.h"

#include "base/file.h"
#include "base/source_token.h"
#include "cli/run.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LAUNCHES_LISTED = 12 };

static bool no_problem(const Subject *subject) {
    if (subject->problem != NULL)
        student_refuse("%s", subject->problem);
    return subject->problem == NULL;
}

bool looking_open_task(Student *student, const Task *task, Subject *subject) {
    const char *source = student_source(student, &student->arena, task);
    if (subject_open_task(subject, &student->judge, task, source))
        subject_choose_case(subject, student->case_name);
    return no_problem(subject);
}

static bool open_task(Student *student, const char *command, Subject *subject) {
    const RunOptions *run = &student->run;
    TaskList tasks;
    if (run->arguments.count > 0 || run->flags.count > 0 || run->instructions > 0) {
        student_refuse("ARGS, NVCCFLAGS and LIMIT go with FILE: a task is run as it is marked");
        return false;
    }
    if (!student_find_tools(student) || !student_select(student, &tasks))
        return false;
    if (tasks.count > 1) {
        student_refuse("name one task or a file, as in: make %s TASK=%s, or FILE=hello.cu", command,
                       tasks.items[0]->name);
        return false;
    }
    return looking_open_task(student, tasks.items[0], subject);
}

/* The program may be run more than once, so only a file can be its input. */
static const char *repeatable_input(Arena *arena) {
    struct stat status;
    return fstat(STDIN_FILENO, &status) == 0 && S_ISREG(status.st_mode)
               ? path_absolute(arena, "/proc/self/fd/0")
               : NULL;
}

static bool open_file(Student *student, Subject *subject) {
    RunOptions *run = &student->run;
    Arena *arena = &student->arena;
    if (student->task != NULL || student->case_name != NULL) {
        student_refuse("FILE names a program with its own main, so it cannot go with TASK or CASE");
        return false;
    }
    if (!student_find_toolchain(student))
        return false;
    if (student->device != NULL)
        run->machine = *student->judge.timed_on;
    else
        machine_parse(MACHINE_DEFAULT, &run->machine);
    run->checks = true;
    run->instructions = run->instructions != 0 ? run->instructions : SESSION_DEFAULT_INSTRUCTIONS;
    run->arguments.arena = run->flags.arena = run->includes.arena = arena;
    words_add(&run->includes, path_join(arena, student->course.kit.root, "common"));
    CompileRequest request = run_compile_request(run);
    ExecutionOptions how = run_execution_options(arena, run);
    how.passthrough = false;
    how.input = repeatable_input(arena);
    subject_open_program(subject, &student->toolchain, &request, &how);
    return no_problem(subject);
}

static bool has_main(Arena *arena, const char *file) {
    const char *text = file_read(arena, file, LARGEST_SOURCE, NULL);
    SourceToken token = token_first(text != NULL ? text : "");
    while (token.length > 0 && !(token_is(token, "main") && token_is(token_after(token), "(")))
        token = token_after(token);
    return token.length > 0;
}

/* A task's own file, as a shell completes it, names the task and the folder that it is in. */
static void take_file_as_task(Student *student) {
    Arena *arena = &student->arena;
    const char *file = student->run.file, *from = student->from;
    if (file == NULL || student->task != NULL || has_main(arena, file))
        return;
    if (!student_names_task(student, file))
        student->from = path_folder(arena, path_folder(arena, file));
    if (student_names_task(student, file)) {
        student->task = file;
        student->run.file = NULL;
    } else {
        student->from = from;
    }
}

bool looking_open(Student *student, const char *command, Subject *subject) {
    *subject = (Subject){0};
    if (!student_find_course(student))
        return false;
    const char *operand = student->operands[0];
    if (student->run.file == NULL && operand != NULL && student->operands[1] == NULL &&
        file_exists(operand) && course_task_named(&student->course, operand) == NULL)
        student->run.file = operand;
    take_file_as_task(student);
    return student->run.file != NULL ? open_file(student, subject)
                                     : open_task(student, command, subject);
}

/* ---- Launches ---- */

static const char *shape_text(Arena *arena, Dim3 shape) {
    return shape.z > 1   ? arena_printf(arena, "(%u, %u, %u)", shape.x, shape.y, shape.z)
           : shape.y > 1 ? arena_printf(arena, "(%u, %u)", shape.x, shape.y)
                         : arena_printf(arena, "%u", shape.x);
}

const char *looking_launch_text(Arena *arena, const RecordedLaunch *launch) {
    size_t shared = launch->dynamic_shared_bytes;
    return arena_printf(arena, "%s<<<%s, %s%s>>>", launch->kernel, shape_text(arena, launch->grid),
                        shape_text(arena, launch->block),
                        shared > 0 ? arena_printf(arena, ", %zu", shared) : "");
}

uint32_t looking_find_launch(Student *student, const Recording *recording) {
    const char *name = student->launch;
    size_t number = strspn(name, "0123456789") == strlen(name) ? strtoul(name, NULL, 10) : 0;
    if (number >= 1 && number <= recording->launch_count)
        return (uint32_t)number - 1;
    const char *list = "";
    for (uint32_t i = 0; i < recording->launch_count; i++) {
        if (strcmp(recording->launches[i].kernel, name) == 0)
            return i;
        if (i < MOST_LAUNCHES_LISTED || i + 1 == recording->launch_count)
            list = arena_printf(&student->arena, "%s\n  %2u  %s", list, i + 1,
                                looking_launch_text(&student->arena, &recording->launches[i]));
        else if (i == MOST_LAUNCHES_LISTED)
            list = arena_printf(&student->arena, "%s\n  ...", list);
    }
    student_refuse(
        "there is no launch \"%s\"%s; give a number, or a kernel's name:%s", name,
        recording->launches_made > recording->launch_count ? " among those recorded" : "", list);
    return RECORDED_NONE;
}

/* ---- Commands to print ---- */

const char *looking_quoted(Arena *arena, const char *word) {
    const char *quoted = "";
    bool is_plain = *word != '\0';
    for (const char *at = word; *at != '\0'; at++) {
        is_plain &= isalnum((unsigned char)*at) || strchr("_-+.,/:@", *at) != NULL;
        quoted = *at == '\'' ? arena_printf(arena, "%s'\\''", quoted)
                             : arena_printf(arena, "%s%c", quoted, *at);
    }
    return is_plain ? word : arena_printf(arena, "'%s'", quoted);
}

const char *looking_setting(Student *student, const char *variable, const char *value) {
    Arena *arena = &student->arena;
    if (student->under_make)
        return arena_printf(arena, "%s=%s", variable, value ? looking_quoted(arena, value) : "1");
    char *option = arena_printf(arena, "--%s", variable);
    for (char *at = option; *at != '\0'; at++)
        *at = (char)tolower((unsigned char)*at);
    return value ? arena_printf(arena, "%s %s", option, looking_quoted(arena, value)) : option;
}

const char *looking_trace_command(Student *student, const Subject *subject,
                                  const Recording *recording, const RecordedWrite *thread) {
    Arena *arena = &student->arena;
    const char *course = student->course_path;
    if (course == NULL && !student->under_make && course_is_apart(&student->course))
        course = student->course.folder;
    const char *settings[][2] = {
        {"TASK", subject->task->name},
        {"THREAD", arena_printf(arena, "%" PRIu64 ",%u", thread->block, thread->thread)},
        {"CASE", subject_is_further(subject)
                     ? subject->test_case->name
                     : arena_printf(arena, "%td", subject->test_case - subject->task->cases + 1)},
        {"LAUNCH",
         recording->launches_made > 1 ? arena_printf(arena, "%u", thread->launch + 1) : NULL},
        {"FROM", strcmp(student->from, "labs") != 0 ? student->from : NULL},
        {"SEED", student->judge.seed != JUDGE_DEFAULT_SEED
                     ? arena_printf(arena, "%" PRIu64, student->judge.seed)
                     : NULL},
        {"COURSE", course}};
    const char *text =
        arena_printf(arena, "%s trace",
                     student->under_make ? "make" : looking_quoted(arena, program_invocation_name));
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        if (settings[i][1] != NULL)
            text = arena_printf(arena, "%s %s", text,
                                looking_setting(student, settings[i][0], settings[i][1]));
    return text;
}
