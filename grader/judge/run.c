/* Starts a runner, and a simulator with its observers, and settles how the run ended. */
#include "judge/run.h"

#include "checks/disturb.h"
#include "execution/blame.h"
#include "judge/buffers.h"
#include "judge/cycle.h"
#include "judge/talk.h"
#include "sim/hook.h"
#include "sim/limit.h"

#include <errno.h>
#include <string.h>

enum { WALL_SECONDS = 600, HARDWARE_SECONDS = 120 };
#define OUTPUT_BYTES (UINT64_C(16) << 20)

/* Stands by while the function runs. */
typedef struct Steward {
    Run *run;
    Session *session;
    bool marks_copies;
    uint64_t highest_poisoned, activity_when_marked;
} Steward;

/* Looks for copies of the inputs only when the host has given the device something new. */
static void before_launch(void *state, Sim *sim, const Launch *launch) {
    Steward *steward = state;
    const SessionUsage *usage = session_usage(steward->session);
    poison_new_memory(sim, &steward->highest_poisoned);
    size_t row_bytes = steward->run->attempt.problem.padded_row_bytes;
    if (row_bytes > 0)
        padding_set(sim, row_bytes, launch->place);
    uint64_t activity = usage->bytes_to_device + usage->bytes_within_device +
                        usage->managed_allocations + usage->pinned_allocations;
    if (steward->marks_copies && activity != steward->activity_when_marked)
        buffer_mark_copies(&steward->run->attempt.problem, sim);
    steward->activity_when_marked = activity;
    steward->run->attempt.launches_before_uploads += activity == 0;
}

static ExecutionOptions execution_options(const RunRequest *request, Run *run) {
    ProcessLimits limits = {
        .wall_seconds = WALL_SECONDS, .file_bytes = OUTPUT_BYTES, .output_bytes = OUTPUT_BYTES};
    if (request->program->target == TARGET_HARDWARE) {
        limits.wall_seconds = HARDWARE_SECONDS;
        return (ExecutionOptions){.limits = limits};
    }
    limits.idle_seconds = request->brief ? 1 : RUN_IDLE_SECONDS;
    limits.cpu_seconds = RUN_CPU_SECONDS;
    limits.memory_bytes = RUN_MEMORY_BYTES;
    return (ExecutionOptions){
        .limits = limits,
        .recording = request->recording,
        .session = {.machine = &run->attempt.problem.machine,
                    .instruction_limit = request->instruction_limit,
                    .memory_limit = RUN_MEMORY_BYTES,
                    .call_limit = RUN_RUNTIME_CALLS,
                    .disturb = request->disturb,
                    .order_seed = request->order_seed,
                    .unchecked = request->unchecked,
                    .profile = request->uncounted ? NULL : &run->profile,
                    .forecast = request->forecast,
                    .ledger = run->attempt.problem.watch_order ? &run->attempt.ledger : NULL,
                    .timed = run->attempt.problem.predicts_time,
                    .failing_allocation = request->test_case->failing_allocation}};
}

static void settle(const Talk *talk, const ExecutionResult *result, const char *ours) {
    Run *run = talk->run;
    Arena *arena = run->attempt.problem.arena;
    if (!ours && talk->stage == STAGE_SENDING && talk->inputs_too_large)
        ours = "the case's inputs are too large for the runner";
    if (findings_has(&run->findings, FINDING_UNSUPPORTED))
        run_end(run, RUN_UNSUPPORTED, findings_cause(&run->findings, FINDING_UNSUPPORTED));
    else if (ours)
        run_end(run, RUN_FAILED, ours);
    if (run->reason || talk->stage == STAGE_RETURNED)
        return;
    const char *error = findings_cause(&run->findings, FINDING_LIMIT);
    if (result->aborted && error) {
        run_end(run, RUN_CUT_SHORT, error);
    } else if (talk->out_of_turn || result->process.end != PROCESS_EXITED) {
        run_end(run, RUN_CUT_SHORT, "the program broke its connection to the grader");
        run->help = "do not write to file descriptor 3, or close it";
    } else {
        run_end(run, RUN_CUT_SHORT,
                arena_printf(arena, "the program called exit(%d) before %s() had returned",
                             result->process.code, run->attempt.problem.task->name));
        run->help = "return a cudaError_t instead of ending the program";
    }
}

static void attach(const RunRequest *request, Steward *steward) {
    Run *run = steward->run;
    Sim *sim = session_sim(steward->session);
    run->attempt.profile = &run->profile;
    sim_hook(sim, (Hook){steward, .before_launch = before_launch});
    if (steward->marks_copies)
        buffer_follow_pinned(sim);
    attempt_watch(&run->attempt, sim);
    if (!request->uncounted)
        witness_attach(&run->witness, &run->attempt.problem, request->thorough, sim);
    if (request->seeks_cycle)
        cycle_seek(sim, request->instruction_limit - CYCLE_INSTRUCTIONS, &run->cycles);
}

static void note_progress(const RunRequest *request, const Sim *sim, Run *run) {
    run->out_of_instructions = sim_instructions(sim) >= request->instruction_limit;
    run->stalled_for = sim_instructions(sim) - sim_last_progress(sim);
    run->blanked_products = disturb_blanked_products(sim);
}

/* Whether it must be run again. */
static bool run_once(const RunRequest *request, Blame *blame, Run *run) {
    *run = (Run){0};
    if (request->forecast)
        forecast_free(request->forecast);
    Attempt *attempt = &run->attempt;
    const char *fault = attempt_prepare(attempt, request->task, request->test_case, request->seed);
    if (fault) {
        run_end(run, RUN_FAILED, fault);
        return false;
    }
    Talk talk = {.run = run};
    ExecutionOptions options = execution_options(request, run);
    talk.execution = execution_start(request->program, &options, &run->findings);
    if (!talk.execution) {
        run_end(
            run, RUN_FAILED,
            arena_printf(attempt->problem.arena, "cannot start the runner: %s", strerror(errno)));
        return false;
    }
    talk.session = execution_session(talk.execution);
    Steward steward = {run, talk.session, .marks_copies = request->disturb & DISTURB_MARKED};
    if (talk.session)
        attach(request, &steward);
    talk_through(&talk, request->second_call);
    if (talk.session)
        note_progress(request, session_sim(talk.session), run);
    size_t size = 0;
    const char *printed = talk.session ? session_printed(talk.session, &size) : "";
    printed = arena_copy(attempt->problem.arena, printed, size);
    ExecutionResult result = execution_finish(talk.execution, attempt->problem.arena);
    /* A kernel that was stopped never came to the synchronisation that shows its text. */
    attempt->evidence.printed = result.process.output_size > 0 ? result.process.output : printed;
    run->out_of_instructions |=
        result.process.end == PROCESS_IDLE_LIMIT || result.process.end == PROCESS_HELD_LIMIT;
    /* One that was brief and ran out will be given the whole limit, and is judged then. */
    bool again =
        !(request->brief && run->out_of_instructions) &&
        blame_wants_rerun(blame, request->program, &options, &result, attempt->problem.arena);
    if (run->witness.launch_count == run->profile.launch_count)
        attempt->fingerprints = run->witness.fingerprints;
    attempt_gather(attempt);
    settle(&talk, &result, blame->ours);
    return again;
}

void run_case(const RunRequest *request, Run *run) {
    Blame blame = {0};
    while (run_once(request, &blame, run))
        run_free(run);
}

void run_free(Run *run) {
    findings_free(&run->findings);
    profile_free(&run->profile);
    problem_free(&run->attempt.problem);
}
