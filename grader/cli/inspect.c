/* `lockstep inspect`: marks a task or runs a program, and writes the page that replays it. */
#include "cli/commands.h"

#include "base/file.h"
#include "cli/looking.h"
#include "inspect/page/page.h"
#include "report/markup.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

static const char *joined(Arena *arena, const Words *words) {
    const char *text = "";
    for (size_t i = 0; i < words->count; i++)
        text = arena_printf(arena, "%s%s%s", text, i > 0 ? " " : "",
                            looking_quoted(arena, words->items[i]));
    return text;
}

/* Those that any command about this subject must repeat. */
static const char *settings_of(Student *student, const Subject *subject) {
    Arena *arena = &student->arena;
    const RunOptions *run = &student->run;
    bool is_task = subject->task != NULL;
    const char *settings[][2] = {
        {is_task ? "TASK" : "FILE", is_task ? subject->task->name : run->file},
        {"FROM", is_task && strcmp(student->from, "labs") != 0 ? student->from : NULL},
        {"SEED", student->judge.seed != JUDGE_DEFAULT_SEED
                     ? arena_printf(arena, "%" PRIu64, student->judge.seed)
                     : NULL},
        {"COURSE", student->course_path},
        {"DEVICE", student->device},
        {"ARGS", run->arguments.count > 0 ? joined(arena, &run->arguments) : NULL},
        {student->under_make ? "NVCCFLAGS" : "NVCC-FLAGS",
         run->flags.count > 0 ? joined(arena, &run->flags) : NULL},
        {"LIMIT", !is_task && run->instructions != SESSION_DEFAULT_INSTRUCTIONS
                      ? arena_printf(arena, "%" PRIu64, run->instructions)
                      : NULL}};
    const char *text = "";
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        if (settings[i][1] != NULL)
            text = arena_printf(arena, "%s%s%s", text, *text ? " " : "",
                                looking_setting(student, settings[i][0], settings[i][1]));
    return text;
}

static PageRequest request_for(Student *student, const Subject *subject) {
    Arena *arena = &student->arena;
    const char *title = subject->task ? subject->task->name : path_name(subject->source);
    const char *dot = strrchr(title, '.');
    int length = (int)(dot != NULL && dot != title ? (size_t)(dot - title) : strlen(title));
    return (PageRequest){
        .subject = subject,
        .title = title,
        .path = arena_printf(arena, "%s/inspect/%.*s.html", student->build, length, title),
        .input = subject->task ? subject->test_case->name : joined(arena, &student->run.arguments),
        .program = student->under_make ? "make" : looking_quoted(arena, program_invocation_name),
        .settings = settings_of(student, subject),
        .launch = PAGE_ANY,
        .block = student->block};
}

static ExitStatus write_page(Student *student, PageRequest *request, PageLook *look) {
    if (look->replay.run.end == RUN_FAILED)
        return student_refuse("%s", look->replay.run.reason);
    if (student->launch != NULL && request->subject->program.status == COMPILE_OK) {
        request->launch = looking_find_launch(student, &look->replay.recording);
        if (request->launch == RECORDED_NONE)
            return EXIT_CANNOT_RUN;
    }
    PageResult result = page_write(&student->arena, request, look);
    if (result.problem != NULL)
        return student_refuse("%s", result.problem);
    const char *whole = path_absolute(&student->arena, request->path);
    printf("Wrote %s. Open it in a browser:\n  file://",
           harmless_line(&student->arena, request->path));
    html_print_link_target(stdout, whole != NULL ? whole : request->path);
    putchar('\n');
    if (result.opening != NULL)
        print_folded(stdout, "", "It opens at the first finding. %s", result.opening);
    return request->subject->program.status == COMPILE_OK
               ? EXIT_DONE
               : student_fall_short(student, "the file does not compile");
}

/* A right answer is shown on the case that its rules are measured on. */
static ExitStatus inspect_subject(Student *student, Subject *subject) {
    const Task *task = subject->task;
    TaskResult mark = {0};
    if (task != NULL) {
        JudgeOptions options = student->judge;
        options.timed = options.runs_faulty_stub = true;
        judge_task(&options, task, subject->source, &mark);
        if (student->case_name == NULL && task->program == NULL &&
            (mark.verdict == VERDICT_PASSED || mark.verdict == VERDICT_TECHNIQUE))
            subject->test_case = task_shown_case(task);
    }
    subject->timed = true;
    PageRequest request = request_for(student, subject);
    request.mark = task != NULL ? &mark : NULL;
    PageLook look;
    page_look(subject, &look);
    ExitStatus status = write_page(student, &request, &look);
    page_look_free(&look);
    result_free(&mark);
    return status;
}

/* A file that does not compile gets a page too, or the last one would pass for its own. */
static ExitStatus inspect_and_close(Student *student, Subject *subject, bool opened) {
    ExitStatus status = opened || subject->program.status == COMPILE_REJECTED
                            ? inspect_subject(student, subject)
                            : EXIT_CANNOT_RUN;
    subject_close(subject);
    return status;
}

ExitStatus command_inspect(Student *student) {
    Subject subject;
    return inspect_and_close(student, &subject, looking_open(student, "inspect", &subject));
}

ExitStatus inspect_task(Student *student, const Task *task) {
    Subject subject;
    return inspect_and_close(student, &subject, looking_open_task(student, task, &subject));
}
