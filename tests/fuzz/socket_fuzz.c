/* Fuzzes the judge's side of the socket. A thread plays the runner. Most steps of the input make a
 * call that is valid but for a few fields, and can reuse what earlier calls gave, so that the
 * fuzzer gets past the first checks. One kind of step sends the rest of the input as it is. */
#include "device/session.h"
#include "sim/state.h"
#include "socket_calls.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { KEPT_RESULTS = 8 };

static const char ptx[] =
    ".version 8.0\n.target sm_75\n.address_size 64\n"
    ".global .align 4 .b8 variable[64] = {1};\n.const .align 4 .b8 constant[64];\n"
    ".global .attribute(.managed) .align 4 .b8 managed[64];\n"
    ".extern .func vprintf(.param .b64 format, .param .b64 values);\n"
    ".visible .entry kernel(.param .u64 pointer, .param .u64 texture) {\n"
    ".reg .b64 %a, %t; .reg .b32 %r<4>; .reg .pred %p; .param .b64 f;\n"
    "ld.param.u64 %a, [pointer]; ld.param.u64 %t, [texture]; mov.u32 %r0, %tid.x;\n"
    "mov.u32 %r1, %ntid.z; setp.eq.u32 %p, %r1, 2; @%p ld.global.u32 %r2, [%a]; @%p ret;\n"
    "setp.eq.u32 %p, %r1, 3; @%p red.global.add.u32 [%a], 1; @%p ret;\n"
    "setp.eq.u32 %p, %r1, 4; st.param.b64 [f], variable; @%p call vprintf, (f, f); @%p ret;\n"
    "st.global.u32 [%a], %r0; tex.1d.v4.u32.s32 {%r0, %r1, %r2, %r3}, [%t, {%r0}]; ret; }\n";

typedef struct Runner {
    int socket;
    Start start;
    const uint8_t *next, *end;
    Step step;
    uint64_t results[KEPT_RESULTS]; /* the latest first */
    Things things;
    uint64_t *place; /* for the first result of the call that is being made; then NULL */
    uint8_t buffer[sizeof(WireRows) + WIRE_CHUNK_BYTES];
} Runner;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* What the input lacks stays zero. */
static void take(Runner *runner, void *into, size_t size) {
    const size_t left = (size_t)(runner->end - runner->next);
    memset(into, 0, size);
    size = size < left ? size : left;
    memcpy(into, runner->next, size);
    runner->next += size;
}

static uint64_t value_of(const Runner *runner, OddValue value) {
    const uint8_t form = value.form;
    const uint64_t small = value.small;
    uint64_t result = runner->results[form / 8 % KEPT_RESULTS];
    const uint64_t values[] = {
        small,  small * 16,         -small,         UINT64_C(1) << small % 64,
        result, result + small * 4, result - small, KERNEL + small % 4 * 0x100};
    return values[form % COUNT_OF(values)];
}

static bool answer(Runner *runner, const WireHeader *ask) {
    const OddValue *replies = runner->step.replies;
    WireRows rows;
    memcpy(&rows, runner->buffer, sizeof rows);
    if (ask->kind == ASK_WRITE && ask->size == sizeof rows + sizeof(uint64_t)) {
        memmove(runner->results + 1, runner->results, sizeof runner->results - sizeof(uint64_t));
        memcpy(runner->results, runner->buffer + sizeof rows, sizeof(uint64_t));
        if (runner->place != NULL)
            runner->things.any = *runner->place = runner->results[0];
        runner->place = NULL;
    }
    if (ask->kind == ASK_MAP)
        close(wire_receive_descriptor(runner->socket));
    if (runner->step.manner == MANNER_CRASHING) {
        const WireCall crash = {.crash = {value_of(runner, replies[0]), .signal = SIGSEGV}};
        wire_send(runner->socket, CALL_CRASH, &crash, sizeof crash);
        return false;
    }
    if (ask->kind == ASK_ARGUMENTS) {
        uint64_t pointer = value_of(runner, replies[0]), texture = value_of(runner, replies[1]);
        const uint64_t arguments[] = {pointer <= MEMORY_ARRAY ? runner->things.memory[pointer]
                                                              : pointer,
                                      texture == 0 ? runner->things.texture : texture};
        return wire_send(runner->socket, ANSWER, arguments, sizeof arguments);
    }
    if (ask->kind == ASK_READ && rows.width * rows.count > WIRE_CHUNK_BYTES)
        abort();
    /* One word may be a node's handle. */
    if (ask->kind == ASK_READ && rows.width * rows.count == sizeof(uint64_t))
        return wire_send(runner->socket, ANSWER, &runner->results[replies[0].small % KEPT_RESULTS],
                         sizeof(uint64_t));
    return wire_send(runner->socket, ANSWER, runner->buffer,
                     ask->kind == ASK_READ ? rows.width * rows.count : 0);
}

static bool make_call(Runner *runner, CallKind kind, const WireCall *call, const char *text) {
    WireHeader header = {kind, sizeof *call + strlen(text)};
    runner->place = things_place(&runner->things, kind, call);
    if (!wire_write(runner->socket, &header, sizeof header) ||
        !wire_write(runner->socket, call, sizeof *call) ||
        !wire_write(runner->socket, text, strlen(text)))
        return false;
    while (wire_read(runner->socket, &header, sizeof header)) {
        if (header.size > sizeof runner->buffer)
            abort();
        if (!wire_read(runner->socket, runner->buffer, header.size) || header.kind == ASK_RETURN)
            return header.kind == ASK_RETURN;
        bool wants_answer =
            (header.kind <= ASK_MAP && header.kind != ASK_PRINT) || header.kind == ASK_RUN;
        if (wants_answer && !answer(runner, &header))
            return false;
    }
    return false;
}

static void change_field(const Runner *runner, Change change, WireCall *call) {
    const size_t first = offsetof(WireCall, device);
    size_t offset = first + change.field / 2 * sizeof(uint32_t) % (sizeof *call - first);
    uint64_t value = value_of(runner, change.value);
    bool wide = change.field % 2 == 0 && offset % sizeof value == 0;
    memcpy((char *)call + offset, &value, wide ? sizeof value : sizeof(uint32_t));
}

/* One call in four is to add a node to the latest graph, or to change one. */
static void place_node(const Runner *runner, WireCall *call) {
    const uint8_t choice = runner->step.node;
    const uint32_t action = choice / 4 % 4;
    if (choice % 4 == 3)
        call->node = (WireNode){action != NODE_NONE ? action : NODE_ADD,
                                action == NODE_SET_IN_EXECUTABLE ? runner->things.executable
                                                                 : runner->things.graph,
                                runner->things.node, HOST, choice / 16 % 3};
}

static bool take_step(Runner *runner) {
    const Step *step = &runner->step;
    take(runner, &runner->step, sizeof *step);
    if (step->manner == MANNER_RAW) {
        send(runner->socket, runner->next, (size_t)(runner->end - runner->next),
             MSG_DONTWAIT | MSG_NOSIGNAL);
        return false;
    }
    CallKind kind = (CallKind)(step->kind % CALL_KIND_COUNT);
    WireCall call = calls_usual(kind, step->form, &runner->things);
    if (step->varied)
        calls_vary(kind, &call, &runner->things, step);
    place_node(runner, &call);
    /* Work goes to any of the default streams, or to what an earlier call made. */
    const uint8_t queue = step->queue;
    call.asynchronous = queue % 2;
    call.thread = queue / 2 % 2;
    if (queue / 4 % 4 != 0)
        call.stream = queue / 4 % 4 == 1 ? runner->results[queue / 16 % KEPT_RESULTS]
                                         : WIRE_PER_THREAD_STREAM;
    call.stack = (WireStack){1, {1U + step->site % 4}};
    for (size_t i = 0; i < step->change_count % (MOST_CHANGES + 1U); i++)
        change_field(runner, step->changes[i], &call);
    return make_call(runner, kind, &call,
                     kind == CALL_REGISTER_KERNEL     ? "kernel"
                     : kind == CALL_REGISTER_VARIABLE ? "managed"
                                                      : "");
}

/* Makes one of each thing, and a graph of three nodes, so that the first steps have them to use. */
static bool furnish(Runner *runner) {
    static const CallKind kinds[] = {CALL_ALLOCATE,     CALL_CREATE_STREAM,  CALL_CREATE_EVENT,
                                     CALL_OPEN_LIBRARY, CALL_ALLOCATE_ARRAY, CALL_CREATE_GRAPH,
                                     CALL_LAUNCH,       CALL_COPY,           CALL_FILL,
                                     CALL_INSTANTIATE};
    const Things *things = &runner->things;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        WireCall call = calls_usual(kinds[i], 0, things);
        if (kinds[i] == CALL_LAUNCH || kinds[i] == CALL_COPY || kinds[i] == CALL_FILL)
            call.node = (WireNode){NODE_ADD, things->graph, 0, HOST, things->node != 0};
        if (!make_call(runner, kinds[i], &call, ""))
            return false;
    }
    return true;
}

/* The other kinds of memory, a texture, and the generator that is quick to seed. */
static bool furnish_more(Runner *runner) {
    WireCall call = calls_usual(CALL_ALLOCATE, 0, &runner->things);
    for (uint32_t kind = MEMORY_PITCHED; kind <= MEMORY_PINNED; kind++) {
        call.allocation.kind = kind;
        if (!make_call(runner, CALL_ALLOCATE, &call, ""))
            return false;
    }
    call.library = (WireLibrary){0, GENERATOR_PHILOX, LIBRARY_RANDOM, LIBRARY_GENERATOR};
    if (!make_call(runner, CALL_OPEN_LIBRARY, &call, ""))
        return false;
    call = calls_usual(CALL_CREATE_TEXTURE, 0, &runner->things);
    call.texture.address = runner->things.memory[MEMORY_ARRAY];
    return make_call(runner, CALL_CREATE_TEXTURE, &call, "");
}

static void *play(void *context) {
    Runner *runner = context;
    if (!make_call(runner, CALL_LOAD_MODULE, &(WireCall){0}, ptx) ||
        !make_call(runner, CALL_REGISTER_KERNEL, &(WireCall){.registration = {0, KERNEL}},
                   "kernel") ||
        !make_call(runner, CALL_REGISTER_VARIABLE, &(WireCall){.registration = {0, VARIABLE}},
                   "variable") ||
        !make_call(runner, CALL_REGISTER_VARIABLE, &(WireCall){.registration = {0, CONSTANT}},
                   "constant"))
        abort();
    const unsigned furniture = runner->start.furniture % 4;
    const bool goes_on =
        (furniture < 1 || furnish(runner)) && (furniture < 2 || furnish_more(runner));
    for (int steps = 0;
         goes_on && steps < MOST_STEPS && runner->next < runner->end && take_step(runner); steps++)
        continue;
    shutdown(runner->socket, SHUT_WR);
    while (read(runner->socket, runner->buffer, sizeof runner->buffer) > 0)
        continue;
    return NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const machines[] = {"h200", "t4,t4,gtx770", "none", "old-driver"};
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        abort();
    Runner *runner = heap_zeroed(1, sizeof *runner);
    runner->socket = ends[1];
    runner->next = data;
    runner->end = data + size;
    Machine machine;
    take(runner, &runner->start, sizeof runner->start);
    const Start start = runner->start;
    machine_parse(machines[start.machine % COUNT_OF(machines)], &machine);
    pthread_t thread;
    if (pthread_create(&thread, NULL, play, runner) != 0)
        abort();

    Findings findings = {0};
    Arena arena = {0};
    Ledger ledger = {.arena = &arena};
    Forecast forecast = {0};
    const unsigned extra = start.options % 8;
    const SessionOptions options = {.machine = &machine,
                                    .timed = extra == 1,
                                    .forecast = extra == 2 ? &forecast : NULL,
                                    .follows_host = extra == 2,
                                    .ledger = extra == 3 || extra == 4 ? &ledger : NULL,
                                    .unchecked = extra == 4,
                                    .failing_allocation = extra == 5 ? 3 : 0,
                                    .threads = extra == 6 ? 2 : 0,
                                    .print_limit = 40,
                                    .instruction_limit = 5000,
                                    .memory_limit = 4 << 20,
                                    .call_limit = 200};
    Session *session = session_create(&options, &findings);
    session_sim(session)->options.eager = true;
    WireHeader header;
    if (session_serve(session, ends[0], &header) == SESSION_HALTED &&
        findings_count_errors(&findings) == 0)
        abort(); /* a run that is cut short must say why */
    session_close_ledger(session);
    session_report_unseen_output(session);
    session_report_leaks(session, SEVERITY_WARNING);
    session_offer_notes(session, findings.count > 0 && start.options / 8 % 2);
    session_settle_notes(session);
    session_destroy(session);
    forecast_free(&forecast);
    arena_free(&arena);
    findings_free(&findings);
    close(ends[0]);
    pthread_join(thread, NULL);
    close(ends[1]);
    free(runner);
    return 0;
}
