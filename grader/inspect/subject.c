/* Runs a task's case, or a program, with a recorder. */
#include "inspect/subject.h"

#include "base/file.h"
#include "judge/case_choice.h"
#include "judge/further.h"
#include "judge/glue.h"
#include "judge/program/build.h"
#include "judge/program/run.h"
#include "judge/recorded.h"
#include "recorder/recorder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool refuse(Subject *subject, const char *problem) {
    subject->problem = problem;
    return false;
}

static bool is_readable(Subject *subject) {
    if (subject->task && subject->task->program ? folder_exists(subject->source)
                                                : file_exists(subject->source))
        return true;
    return refuse(subject, arena_printf(&subject->arena, "cannot find %s", subject->source));
}

static bool is_built(Subject *subject) {
    return subject->program.status == COMPILE_OK ||
           refuse(subject, arena_printf(&subject->arena, "%s does not compile\n%s", subject->source,
                                        subject->program.diagnostics));
}

bool subject_open_task(Subject *subject, const JudgeOptions *options, const Task *task,
                       const char *source) {
    *subject = (Subject){.task = task, .options = *options};
    subject->source = arena_string(&subject->arena, source);
    if (!is_readable(subject))
        return false;
    subject->test_case = task->cases;
    subject->include_folders = task->entry->include_folders;
    subject->program = task->program
                           ? program_build(options, task, source, TARGET_SIMULATOR, &subject->arena)
                           : glue_build(options, task, source, BUILD_SIMULATOR, &subject->arena);
    return is_built(subject);
}

/* What a case that is held back reads and prints is never shown. */
static bool is_held(const Task *task, const Case *test_case) {
    return task->program != NULL && task->program->cases[test_case - task->cases].held;
}

static void choose_program_case(Subject *subject) {
    const Task *task = subject->task;
    bool failed = false;
    for (size_t i = 0; i < task->case_count && !failed; i++) {
        if (is_held(task, &task->cases[i]))
            continue;
        ProgramRun run;
        program_run(&(ProgramRequest){&subject->program, task, .index = i}, &run);
        failed = run.message != NULL || findings_count_errors(&run.findings) > 0;
        subject->test_case = &task->cases[failed ? i : 0];
        program_run_free(&run);
    }
}

/* Which further cases there are depends on how the usual ones run, so they have no numbers. */
static const Case *further_case_named(Subject *subject, const char *name) {
    Task wider = *subject->task;
    if (wider.program != NULL || (wider.stretched == 0 && wider.further_count == 0))
        return NULL;
    Cases cases = {&subject->options, subject->task, .program = &subject->program};
    cases_run(&cases);
    wider.cases = further_after_cases(&cases, &subject->arena, &wider.case_count);
    cases_free(&cases);
    char *end;
    if (strtoul(name, &end, 10) <= wider.case_count && *end == '\0')
        return NULL;
    const char *problem;
    const Case *found = case_named(&subject->arena, &wider, name, &problem);
    if (found != NULL)
        subject->problem = NULL;
    return found;
}

bool subject_is_further(const Subject *subject) {
    for (size_t i = 0; i < subject->task->case_count; i++)
        if (subject->test_case == &subject->task->cases[i])
            return false;
    return true;
}

bool subject_choose_case(Subject *subject, const char *name) {
    const Task *task = subject->task;
    if (name != NULL) {
        subject->test_case = case_named(&subject->arena, task, name, &subject->problem);
        if (subject->test_case == NULL)
            subject->test_case = further_case_named(subject, name);
        if (subject->test_case != NULL && is_held(task, subject->test_case))
            return refuse(subject, "that case is held back, so it cannot be shown");
        return subject->test_case != NULL;
    }
    if (task->program != NULL) {
        choose_program_case(subject);
        return true;
    }
    Cases cases = {&subject->options, task, .program = &subject->program};
    cases_run(&cases);
    subject->test_case = case_to_look_at(&cases);
    cases_free(&cases);
    return true;
}

bool subject_open_program(Subject *subject, const Toolchain *toolchain,
                          const CompileRequest *request, const ExecutionOptions *how) {
    *subject = (Subject){.options.toolchain = toolchain, .request = *request, .how = *how};
    subject->source = arena_string(&subject->arena, request->source);
    if (!is_readable(subject))
        return false;
    subject->program = compile_program(toolchain, request, &subject->arena);
    subject->include_folders = subject->program.include_folders;
    return is_built(subject);
}

static Words with_debugging(Arena *arena, const char *const *flags) {
    Words all = {.arena = arena};
    words_add_all(&all, flags);
    words_add(&all, "-G");
    words_list(&all);
    return all;
}

Program subject_build_unoptimised(Subject *subject) {
    Arena *arena = &subject->arena;
    if (subject->task == NULL) {
        CompileRequest request = subject->request;
        request.flags = with_debugging(arena, request.flags).items;
        return compile_program(subject->options.toolchain, &request, arena);
    }
    if (subject->task->program == NULL)
        return glue_build(&subject->options, subject->task, subject->source, BUILD_UNOPTIMISED,
                          arena);
    Task task = *subject->task;
    ProgramTask program = *task.program;
    program.flags = with_debugging(arena, program.flags.items);
    task.program = &program;
    return program_build(&subject->options, &task, subject->source, TARGET_SIMULATOR, arena);
}

bool subject_unoptimise(Subject *subject, const Run *run) {
    enum { SLOWER = 30 };
    Program program = subject_build_unoptimised(subject);
    if (program.status != COMPILE_OK)
        return false;
    subject->program = program;
    /* What never ends would only take longer to say so. */
    subject->instruction_factor = findings_has(&run->findings, FINDING_LIMIT) ? 1 : SLOWER;
    return true;
}

static uint64_t raised(const Subject *subject, uint64_t limit) {
    uint64_t more = 0;
    return subject->instruction_factor == 0 ||
                   __builtin_mul_overflow(limit, subject->instruction_factor, &more)
               ? limit
               : more;
}

void subject_close(Subject *subject) {
    arena_free(&subject->arena);
}

static void record_case(const Subject *subject, Recording *recording, Replay *replay) {
    const Cases cases = {&subject->options, subject->task, .program = &subject->program};
    RunRequest request = cases_request(&cases, subject->test_case);
    request.forecast = subject->timed ? &replay->forecast : NULL;
    request.instruction_limit = raised(subject, request.instruction_limit);
    Run *run = &replay->run;
    if (recording != NULL)
        run_recorded(&request, recording, run);
    else
        run_case(&request, run);
    replay->comparison = case_compare(run);
    replay->printed = run->attempt.evidence.printed;
}

static void record_assignment(const Subject *subject, Recording *recording, Replay *replay) {
    ProgramRun run;
    program_run(
        &(ProgramRequest){
            &subject->program, subject->task, (size_t)(subject->test_case - subject->task->cases),
            .instruction_limit = raised(subject, subject->task->instruction_limit),
            .record = recording, .forecast = subject->timed ? &replay->forecast : NULL},
        &run);
    replay->arena = run.arena;
    replay->run = (Run){.findings = run.findings,
                        .profile = run.profile,
                        .end = run.end,
                        .reason = run.end == RUN_RETURNED ? NULL : run.message};
    replay->comparison = (Comparison){.right = run.message == NULL, .message = run.message};
    replay->printed = run.printed;
}

static void record_program(const Subject *subject, Recording *recording, Replay *replay) {
    Run *run = &replay->run;
    Arena *arena = &replay->arena;
    ExecutionOptions how = subject->how;
    how.recording = recording;
    how.session.instruction_limit = raised(subject, how.session.instruction_limit);
    how.session.forecast =
        subject->timed || subject->program.reads_clock ? &replay->forecast : NULL;
    how.session.profile = &run->profile;
    Execution *execution = execution_start(&subject->program, &how, &run->findings);
    if (execution == NULL) {
        run->end = RUN_FAILED;
        run->reason = arena_printf(arena, "cannot start the program: %s", strerror(errno));
        return;
    }
    execution_serve_alone(execution);
    const ExecutionResult result = execution_finish(execution, arena);
    replay->printed = result.process.output;
    replay->exit_status = result.process.end == PROCESS_EXITED ? result.process.code : 0;
    if (findings_has(&run->findings, FINDING_UNSUPPORTED)) {
        run->end = RUN_UNSUPPORTED;
        run->reason = findings_cause(&run->findings, FINDING_UNSUPPORTED);
    } else if (result.aborted) {
        run->end = RUN_CUT_SHORT;
        run->reason = findings_cause(&run->findings, FINDING_LIMIT);
    }
}

static void label(const Subject *subject, Recording *recording) {
    Words sources = {.arena = &recording->arena};
    Words files = program_list(sources.arena, subject->source);
    for (size_t i = 0; i < files.count; i++)
        if (program_is_source(files.items[i]))
            words_add(&sources, path_join(sources.arena, subject->source, files.items[i]));
    words_add(&sources, subject->source);
    recording_label(recording, words_list(&sources), subject->include_folders);
}

void subject_record(const Subject *subject, const RecordRequest *request, Replay *replay) {
    *replay = (Replay){0};
    Recording *recording = request != NULL ? &replay->recording : NULL;
    if (request != NULL)
        recording->request = *request;
    if (subject->task == NULL)
        record_program(subject, recording, replay);
    else if (subject->task->program != NULL)
        record_assignment(subject, recording, replay);
    else
        record_case(subject, recording, replay);
    if (replay->printed == NULL)
        replay->printed = "";
    if (recording != NULL)
        label(subject, recording);
}

void replay_free(Replay *replay) {
    run_free(&replay->run);
    recording_free(&replay->recording);
    forecast_free(&replay->forecast);
    arena_free(&replay->arena);
}
