/* Loads any bytes as PTX and, if they parse, runs their kernels as ptx_setting.h chooses. Whatever
 * does not load or run must leave a finding that says why. PTX that calls the runtime gets a
 * Session. */
#include "checks/checks.h"
#include "checks/counters.h"
#include "checks/disturb.h"
#include "device/calls/handlers.h"
#include "device/calls/modules.h"
#include "device/order/scheduler.h"
#include "device/session.h"
#include "ptx_stage.h"
#include "sim/names.h"
#include "sim/state.h"
#include "timing/gauge.h"

#include <stdlib.h>
#include <string.h>

enum { INSTRUCTIONS = 3000, MEMORY_BYTES = 1 << 20, LAUNCHES = 2, CALLS = 200 };
enum { FOLD_BYTES = 4096, SMALL_L2_BYTES = 8192 };

typedef enum Watch {
    WATCH_CHECKED,
    WATCH_UNCHECKED,
    WATCH_BARE,
    WATCH_DISTURBED,
    WATCH_TIMED, /* these three need a Session */
    WATCH_FORECAST,
    WATCH_ESTIMATE,
    WATCHES
} Watch;

typedef enum Handlers {
    HANDLERS_FASTEST,
    HANDLERS_PORTABLE,
    HANDLERS_PLAIN,
    HANDLER_KINDS
} Handlers;

typedef struct Run {
    const char *text;
    size_t size;
    Stage stage;
    Watch watch;
    Findings findings;
    Profile profile;
} Run;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Observers count on this. A load may end past its allocation, in elements that nothing uses. */
static void check_access(void *state, const Access *access) {
    (void)state;
    if (access->lanes == 0 && access->kind != ACCESS_FETCH)
        abort();
    FOR_EACH_LANE(lane, access->lanes)
        if (access->offsets.lane[lane] >= access->memory->size ||
            access->offsets.lane[lane] % access->bytes != 0)
            abort();
}

static const char *name_parameter(void *context, const KernelInfo *kernel, Place place,
                                  size_t index, uint32_t bytes) {
    (void)context, (void)kernel, (void)place;
    return index == 0 && bytes == 4 ? "in" : NULL;
}

static InnerExtents name_extents(void *context, const char *variable, uint64_t size, Place place,
                                 uint32_t bytes) {
    (void)context, (void)variable, (void)place;
    return size % (8 * (uint64_t)bytes) != 0 ? (InnerExtents){0}
                                             : (InnerExtents){bytes == 4 ? 0 : 2, 4};
}

static Sim *open_sim(Run *run) {
    static const SourceNames names = {NULL, name_parameter, name_extents};
    const Handlers handlers = stage_choice(&run->stage, CHOICE_HANDLERS, HANDLER_KINDS);
    const unsigned threads = stage_threads(&run->stage);
    Sim *sim = sim_create(&(SimOptions){.instruction_limit = INSTRUCTIONS * (1 + (uint64_t)threads),
                                        .memory_limit = MEMORY_BYTES,
                                        .portable = handlers == HANDLERS_PORTABLE,
                                        .plain = handlers == HANDLERS_PLAIN,
                                        .threads = threads,
                                        .eager = true},
                          &run->findings);
    if (handlers != HANDLERS_FASTEST)
        sim_set_names(sim, &names);
    if (run->watch != WATCH_BARE)
        checks_attach(sim, run->watch != WATCH_UNCHECKED);
    if (run->watch == WATCH_DISTURBED)
        disturb_attach(sim, ~0U);
    if (run->watch == WATCH_CHECKED || run->watch == WATCH_DISTURBED)
        counters_attach(sim, &run->profile);
    if (run->watch == WATCH_CHECKED && threads == 0)
        sim_observe(sim, (Observer){.before_access = check_access});
    return sim;
}

static void run_alone(Run *run) {
    Sim *sim = open_sim(run);
    SimModule *module = sim_load(sim, run->text, run->size);
    if (module == NULL && run->findings.count == 0)
        abort();
    if (module != NULL && stage_set(&run->stage, sim, &module->ptx)) {
        const size_t functions = module->ptx.function_count;
        const size_t turns = functions * (stage_repeats(&run->stage) ? LAUNCHES : 1);
        for (size_t i = 0, launched = 0; i < turns && launched < LAUNCHES; i++) {
            SimKernel *kernel = sim_kernel(module, module->ptx.functions[i % functions].name);
            if (kernel == NULL)
                continue;
            const Launch launch = stage_launch(&run->stage, kernel);
            if (sim_launch(sim, &launch) != SIM_OK && run->findings.count == 0)
                abort();
            launched++;
        }
        stage_read_results(&run->stage);
    }
    sim_destroy(sim);
}

static void launch_first(Run *run, RuntimeCall *call, const PtxModule *ptx) {
    Session *session = call->session;
    const bool ready = stage_set(&run->stage, session->sim, ptx);
    const LoadedKernel *first = NULL;
    for (size_t i = ptx->function_count; i > 0 && !session->over; i--) {
        call->text = ptx->functions[i - 1].name;
        call->wire.registration = (WireRegistration){.host = i};
        serve_register_kernel(call);
    }
    for (size_t i = 0; first == NULL && i < ptx->function_count; i++)
        first = modules_kernel_of(session,
                                  sim_kernel(session->sim->modules[0], ptx->functions[i].name));
    if (first == NULL || !ready || session->over)
        return;
    const Launch launch = stage_launch(&run->stage, first->loaded);
    call->arguments = launch.arguments;
    call->argument_bytes = first->info->parameter_bytes;
    call->stream = scheduler_find_stream(call, 0);
    call->wire.launch = (WireLaunch){
        first->host, .grid = {launch.grid.x, launch.grid.y, launch.grid.z},
        .block = {launch.block.x, launch.block.y, launch.block.z},
        .shared_bytes = launch.dynamic_shared_bytes, .cooperative = launch.grid_workspace != 0};
    const bool failed = serve_launch(call) != ERROR_NONE || session->sticky != ERROR_NONE;
    /* Guarding managed memory takes a runner, and there is none. */
    const bool lost = session->over && session->ending != SESSION_HALTED;
    if (failed && !lost && run->findings.count == 0)
        abort();
}

/* A small L2 lets small buffers miss it. */
static Session *open_session(Run *run, Forecast *forecast) {
    const unsigned threads = stage_threads(&run->stage);
    const bool only_time = run->watch >= WATCH_FORECAST;
    Session *session = session_create(
        &(SessionOptions){.instruction_limit = INSTRUCTIONS * (1 + (uint64_t)threads),
                          .memory_limit = 2 * MEMORY_BYTES,
                          .call_limit = CALLS,
                          .order_seed = stage_order(&run->stage),
                          .unchecked = run->watch == WATCH_UNCHECKED || only_time,
                          .threads = threads,
                          .timed = run->watch == WATCH_TIMED,
                          .forecast = only_time ? forecast : NULL,
                          .profile = only_time ? NULL : &run->profile,
                          .fold_bytes = run->watch == WATCH_ESTIMATE ? FOLD_BYTES : 0},
        &run->findings);
    session->sim->options.eager = true;
    if (stage_choice(&run->stage, CHOICE_HANDLERS, HANDLER_KINDS) != HANDLERS_FASTEST)
        session->machine.devices[0].l2_bytes = SMALL_L2_BYTES;
    if (run->watch == WATCH_ESTIMATE)
        gauge_expect_samples(gauge_attach(session->sim));
    return session;
}

/* The handlers are called as the dispatcher would, with no runner. */
static void run_in_session(Run *run) {
    Forecast forecast = {0};
    Session *session = open_session(run, &forecast);
    RuntimeCall call = {.session = session,
                        .function = "call",
                        .text = run->text,
                        .text_size = run->size,
                        .model = &session->machine.devices[0]};
    session->socket = -1;
    if (serve_load_module(&call) == ERROR_NONE)
        launch_first(run, &call, &session->sim->modules[0]->ptx);
    arena_free(&call.scratch);
    session_destroy(session);
    forecast_free(&forecast);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Run run = {(const char *)data, size, .stage = stage_open((const char *)data, size)};
    run.watch = stage_choice(&run.stage, CHOICE_WATCH, WATCHES);
    const bool calls_runtime =
        memmem(data, size, DEVICE_RUNTIME_PREFIX, strlen(DEVICE_RUNTIME_PREFIX)) != NULL;
    (calls_runtime || run.watch >= WATCH_TIMED ? run_in_session : run_alone)(&run);
    stage_close(&run.stage);
    profile_free(&run.profile);
    findings_free(&run.findings);
    return 0;
}
