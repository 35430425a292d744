/* The judge's side of wire/harness.h. Every message is untrusted: its size is known before it is
 * read, and one out of turn ends the run. */
#include "judge/run.h"

#include "checks/disturb.h"
#include "execution/blame.h"
#include "judge/buffers.h"
#include "judge/cycle.h"
#include "sim/hook.h"
#include "sim/limit.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

_Static_assert((int)TASK_MAX_PARAMETERS <= (int)HARNESS_MAX_ARGUMENTS, "any task fits the plan");

enum { WALL_SECONDS = 600, HARDWARE_SECONDS = 120 };
#define MEMORY_BYTES (UINT64_C(256) << 20)
#define OUTPUT_BYTES (UINT64_C(16) << 20)

/* How far the conversation came. */
typedef enum Stage { STAGE_STARTING, STAGE_SENDING, STAGE_CALLED, STAGE_RETURNED } Stage;

typedef struct Talk {
    Run *run;
    Execution *execution;
    Session *session; /* NULL on hardware */
    Stage stage;
    bool out_of_turn;
    bool inputs_too_large; /* for any runner */
    HarnessPlan plan;
    Allocation *buffers[TASK_MAX_PARAMETERS];
    bool marks_copies;
    uint64_t highest_poisoned, activity_when_marked;
} Talk;

static void end_run(Run *run, RunEnd end, const char *reason) {
    if (run->reason)
        return;
    run->end = end;
    run->reason = reason;
}

static const char *harness_text(Run *run, const HarnessText *text) {
    return arena_copy(run->attempt.problem.arena, text->text,
                      strnlen(text->text, sizeof text->text));
}

static bool receive(Talk *talk, uint64_t kind, void *payload, size_t size) {
    WireHeader header;
    if (!execution_next(talk->execution, &header))
        return false;
    int socket = execution_socket(talk->execution);
    if (header.kind == kind && header.size == size)
        return wire_read(socket, payload, size);
    HarnessText reason;
    if (!talk->session && header.kind == HARNESS_NO_GPU && header.size == sizeof reason &&
        wire_read(socket, &reason, sizeof reason))
        end_run(talk->run, RUN_FAILED, harness_text(talk->run, &reason));
    else
        talk->out_of_turn = true;
    return false;
}

static bool make_plan(Talk *talk) {
    Attempt *attempt = &talk->run->attempt;
    talk->plan.count = attempt->problem.task->parameter_count;
    for (int i = 0; i < (int)talk->plan.count; i++) {
        Passing pass = attempt->problem.task->parameters[i].pass;
        HarnessArgument *argument = &talk->plan.arguments[i];
        *argument = (HarnessArgument){HARNESS_VALUE, buffer_size(&attempt->problem, i)};
        bool pinned = attempt->problem.task->parameters[i].pinned;
        if ((passing_is_device(pass) || pinned) && talk->session) {
            talk->buffers[i] = buffer_allocate(&attempt->problem, i, session_sim(talk->session));
            if (pinned)
                argument->place = HARNESS_MAPPED_BUFFER;
            else
                argument->size = sizeof talk->buffers[i]->address;
            if (!talk->buffers[i])
                return false;
            attempt->addresses[i] = talk->buffers[i]->address;
        } else if (pinned) {
            argument->place = HARNESS_PINNED_BUFFER;
        } else if (pass != BY_VALUE) {
            argument->place = passing_is_device(pass) ? HARNESS_DEVICE_BUFFER : HARNESS_HOST_BUFFER;
        }
    }
    return true;
}

static bool send_arguments(Talk *talk) {
    int socket = execution_socket(talk->execution);
    bool sent = wire_send(socket, HARNESS_PLAN, &talk->plan, sizeof talk->plan);
    for (int i = 0; sent && i < (int)talk->plan.count; i++) {
        if (talk->plan.arguments[i].place == HARNESS_MAPPED_BUFFER) {
            sent = buffer_send_mapping(talk->buffers[i], socket);
            continue;
        }
        size_t size = talk->plan.arguments[i].size;
        void *bytes = heap_resize(NULL, size + 1, 1);
        if (talk->buffers[i])
            memcpy(bytes, &talk->buffers[i]->address, size);
        else
            buffer_pack(&talk->run->attempt.problem, i, bytes);
        sent = wire_send(socket, HARNESS_BYTES, bytes, size);
        free(bytes);
    }
    return sent;
}

static bool receive_buffers(Talk *talk) {
    Attempt *attempt = &talk->run->attempt;
    bool received = true;
    for (int i = 0; received && i < (int)talk->plan.count; i++) {
        if (talk->buffers[i])
            buffer_collect(attempt, i, talk->buffers[i]);
        if (talk->buffers[i] || talk->plan.arguments[i].place == HARNESS_VALUE)
            continue;
        size_t size = talk->plan.arguments[i].size;
        void *bytes = heap_resize(NULL, size + 1, 1);
        received = receive(talk, HARNESS_BYTES, bytes, size);
        if (received)
            buffer_unpack(attempt, i, bytes);
        free(bytes);
    }
    return received;
}

static void note_usage(Talk *talk) {
    Attempt *attempt = &talk->run->attempt;
    session_close_ledger(talk->session);
    attempt->usage = *session_usage(talk->session);
    profile_set_usage(&talk->run->profile, &attempt->usage);
    unsigned failing = attempt->problem.test_case->failing_allocation;
    if (failing != 0 && attempt->usage.allocation_attempts >= failing)
        attempt->problem.status = STATUS_MEMORY_ALLOCATION;
    for (uint64_t handle = 1; handle <= EVIDENCE_MAX_TEXTURES; handle++) {
        const Texture *texture = sim_texture(session_sim(talk->session), handle);
        if (!texture)
            break;
        *ARENA_PUSH(attempt->problem.arena, attempt->textures, attempt->texture_count) = *texture;
    }
}

static void receive_timing(Talk *talk) {
    HarnessTiming timing;
    if (receive(talk, HARNESS_TIMING, &timing, sizeof timing) &&
        isfinite(timing.kernel_milliseconds + timing.copy_milliseconds +
                 timing.copy_gigabytes_per_second))
        talk->run->timing = timing;
}

/* Lets the runner end by itself, since its destructors may still free memory. */
static void see_out(Talk *talk) {
    size_t printed = 0;
    if (talk->session)
        session_printed(talk->session, &printed);
    const Attempt *attempt = &talk->run->attempt;
    HarnessFinish finish = {.kernels_printed = printed > 0,
                            .whole = attempt->problem.task->timed_whole,
                            .timed =
                                attempt->problem.test_case == &attempt->problem.task->hardware};
    wire_send(execution_socket(talk->execution), HARNESS_FINISH, &finish, sizeof finish);
    if (finish.timed)
        receive_timing(talk);
    WireHeader header;
    execution_next(talk->execution, &header);
    if (talk->session)
        session_report_leaks(talk->session, SEVERITY_ERROR);
}

static bool call(Talk *talk, bool call_follows, HarnessReturn *returned) {
    Run *run = talk->run;
    talk->stage = STAGE_SENDING;
    talk->plan.call_follows = call_follows;
    bool planned = make_plan(talk);
    uint64_t bytes = 0;
    for (int i = 0; i < (int)talk->plan.count; i++)
        bytes += buffer_size(&run->attempt.problem, i);
    talk->inputs_too_large = talk->session && bytes > MEMORY_BYTES / 2;
    if (!planned || !send_arguments(talk))
        return false;
    talk->stage = STAGE_CALLED;
    return receive(talk, HARNESS_RETURNED, returned, sizeof *returned);
}

static void converse(Talk *talk, bool calls_twice) {
    Run *run = talk->run;
    HarnessText device;
    if (!receive(talk, HARNESS_READY, &device, sizeof device))
        return;
    run->device = harness_text(run, &device);
    HarnessReturn returned;
    if ((calls_twice && !call(talk, true, &returned)) || !call(talk, false, &returned))
        return;
    run->attempt.evidence.returned = returned.status;
    if (talk->session)
        note_usage(talk);
    else if (returned.fault.text[0] != '\0')
        end_run(run, RUN_CUT_SHORT, harness_text(run, &returned.fault));
    if (run->reason || !receive_buffers(talk))
        return;
    talk->stage = STAGE_RETURNED;
    see_out(talk);
}

/* Looks for copies of the inputs only when the host has given the device something new. */
static void before_launch(void *state, Sim *sim, const Launch *launch) {
    Talk *talk = state;
    const SessionUsage *usage = session_usage(talk->session);
    poison_new_memory(sim, &talk->highest_poisoned);
    size_t row_bytes = talk->run->attempt.problem.padded_row_bytes;
    if (row_bytes > 0)
        padding_set(sim, row_bytes, launch->place);
    uint64_t activity = usage->bytes_to_device + usage->bytes_within_device +
                        usage->managed_allocations + usage->pinned_allocations;
    if (talk->marks_copies && activity != talk->activity_when_marked)
        buffer_mark_copies(&talk->run->attempt.problem, sim);
    talk->activity_when_marked = activity;
    talk->run->attempt.launches_before_uploads += activity == 0;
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
    limits.memory_bytes = MEMORY_BYTES;
    return (ExecutionOptions){
        .limits = limits,
        .recording = request->recording,
        .session = {.machine = &run->attempt.problem.machine,
                    .instruction_limit = request->instruction_limit,
                    .memory_limit = MEMORY_BYTES,
                    .call_limit = RUN_RUNTIME_CALLS,
                    .disturb = request->disturb,
                    .order_seed = request->order_seed,
                    .unchecked = request->unchecked,
                    .profile = &run->profile,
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
        end_run(run, RUN_UNSUPPORTED, findings_cause(&run->findings, FINDING_UNSUPPORTED));
    else if (ours)
        end_run(run, RUN_FAILED, ours);
    if (run->reason || talk->stage == STAGE_RETURNED)
        return;
    const char *error = findings_cause(&run->findings, FINDING_LIMIT);
    if (result->aborted && error) {
        end_run(run, RUN_CUT_SHORT, error);
    } else if (talk->out_of_turn || result->process.end != PROCESS_EXITED) {
        end_run(run, RUN_CUT_SHORT, "the program broke its connection to the grader");
        run->help = "do not write to file descriptor 3, or close it";
    } else {
        end_run(run, RUN_CUT_SHORT,
                arena_printf(arena, "the program called exit(%d) before %s() had returned",
                             result->process.code, run->attempt.problem.task->name));
        run->help = "return a cudaError_t instead of ending the program";
    }
}

static void attach(const RunRequest *request, Talk *talk) {
    Run *run = talk->run;
    Sim *sim = session_sim(talk->session);
    run->attempt.profile = &run->profile;
    sim_hook(sim, (Hook){talk, .before_launch = before_launch});
    if (talk->marks_copies)
        buffer_follow_pinned(sim);
    attempt_watch(&run->attempt, sim);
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
        end_run(run, RUN_FAILED, fault);
        return false;
    }
    Talk talk = {.run = run, .marks_copies = request->disturb & DISTURB_MARKED};
    ExecutionOptions options = execution_options(request, run);
    talk.execution = execution_start(request->program, &options, &run->findings);
    if (!talk.execution) {
        end_run(
            run, RUN_FAILED,
            arena_printf(attempt->problem.arena, "cannot start the runner: %s", strerror(errno)));
        return false;
    }
    talk.session = execution_session(talk.execution);
    if (talk.session)
        attach(request, &talk);
    converse(&talk, request->second_call);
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
