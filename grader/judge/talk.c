/* Every message is untrusted: its size is known before it is read, and one out of turn ends the
 * run. */
#include "judge/talk.h"

#include "judge/buffers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

_Static_assert((int)TASK_MAX_PARAMETERS <= (int)HARNESS_MAX_ARGUMENTS, "any task fits the plan");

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
        run_end(talk->run, RUN_FAILED, harness_text(talk->run, &reason));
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
    talk->inputs_too_large = talk->session && bytes > RUN_MEMORY_BYTES / 2;
    if (!planned || !send_arguments(talk))
        return false;
    talk->stage = STAGE_CALLED;
    return receive(talk, HARNESS_RETURNED, returned, sizeof *returned);
}

void talk_through(Talk *talk, bool calls_twice) {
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
        run_end(run, RUN_CUT_SHORT, harness_text(run, &returned.fault));
    if (run->reason || !receive_buffers(talk))
        return;
    talk->stage = STAGE_RETURNED;
    see_out(talk);
}
