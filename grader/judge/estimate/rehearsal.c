/* The judge's side of wire/harness.h again, up to the function's return. */
#include "judge/estimate/rehearsal.h"

#include "execution/execution.h"
#include "judge/buffers.h"
#include "judge/estimate/miniature.h"
#include "judge/estimate/repeats.h"
#include "judge/estimate/sampler.h"
#include "judge/run.h"
#include "sim/observer.h"
#include "timing/gauge.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Whole pages, and whole elements of nearly any size. */
#define FOLD_BYTES (UINT64_C(65536) * 3 * 5)
#define DEVICE_BYTES (UINT64_C(16) << 30)
#define HOST_BYTES (UINT64_C(1) << 30)
enum { WHOLE_TABLE_BYTES = 16 << 20, OUTPUT_BYTES = 16 << 20, WALL_SECONDS = 60 };
/* A copy of no more than this is of a count or a flag, which may steer the host. */
enum { STEERING_BYTES = 64 };

typedef struct Rehearsal {
    Estimate *estimate;
    Miniature *miniature;
    double magnification; /* of a run that fills the miniature; else 0 */
    Session *session;
    Sampler *sampler;
    uint64_t bytes_to_host;
    Repeats repeats;
    Arena launch_arena;
    bool has_children;
    const LaunchWork *stand_in; /* for this launch, if it is left out */
} Rehearsal;

static void on_launch(void *state, const Launch *launch) {
    Rehearsal *rehearsal = state;
    /* The host's launches have a stack for a place. */
    rehearsal->has_children |= launch->place.file != NULL;
    if (launch->place.file && sampler_has_skipped(rehearsal->sampler))
        rehearsal->estimate->obstacle = "its kernels launch others, which cannot be sampled";
    uint64_t read = session_usage(rehearsal->session)->bytes_to_host - rehearsal->bytes_to_host;
    rehearsal->bytes_to_host += read;
    rehearsal->estimate->rough |=
        read > 0 && read <= STEERING_BYTES && sampler_has_skipped(rehearsal->sampler);
    const uint64_t spent = sim_instructions(session_sim(rehearsal->session));
    const LaunchWork *precedent = repeats_begin(&rehearsal->repeats, launch, spent);
    const LaunchWork *model = miniature_next(rehearsal->miniature, launch);
    rehearsal->stand_in = rehearsal->has_children ? NULL : model ? model : precedent;
    if (rehearsal->stand_in)
        sampler_leave_out(rehearsal->sampler);
}

/* The gauge has just made its record, and the session has yet to read it. */
static void on_launch_end(void *state, const Launch *launch) {
    Rehearsal *rehearsal = state;
    Sim *sim = session_sim(rehearsal->session);
    Gauge *gauge = gauge_attach(sim);
    if (rehearsal->stand_in) {
        arena_free(&rehearsal->launch_arena);
        const LaunchWork work = repeats_work(rehearsal->stand_in, launch, &rehearsal->launch_arena);
        gauge_replace(gauge, &work);
        return;
    }
    double *weights = sampler_weights(rehearsal->sampler);
    gauge_reweigh(gauge, weights, sampler_longest_block(rehearsal->sampler));
    free(weights);
    repeats_keep(&rehearsal->repeats, gauge_work(gauge), sim_instructions(sim));
}

static void on_small_launch_end(void *state, const Launch *launch) {
    Rehearsal *rehearsal = state;
    Gauge *gauge = gauge_attach(session_sim(rehearsal->session));
    gauge_magnify(gauge, rehearsal->magnification);
    miniature_keep(rehearsal->miniature, launch, gauge_work(gauge));
}

static void attach(Rehearsal *rehearsal) {
    Sim *sim = session_sim(rehearsal->session);
    Observer observer = {.state = rehearsal, .launch_end = on_small_launch_end};
    if (rehearsal->magnification == 0) {
        rehearsal->sampler = sampler_attach(sim);
        observer.launch_begin = on_launch;
        observer.launch_end = on_launch_end;
    }
    gauge_expect_samples(gauge_attach(sim));
    sim_observe(sim, observer);
}

/* Of more operations than it keeps, the later ones are taken to be like the rest. */
static double call_milliseconds(const Forecast *forecast) {
    if (forecast->span_count == 0)
        return 0;
    double end = 0;
    for (size_t i = 0; i < forecast->span_count; i++)
        end = fmax(end, forecast->spans[i].end);
    return (end - forecast->spans[0].start) / 1e3 * (double)forecast->operations /
           (double)forecast->span_count;
}

/* A table in order is kept whole if it can be, since a search of a repeated one goes astray. */
static size_t fold_bytes_of(const Outline *outline) {
    const size_t table = outline_sorted_bytes(outline, WHOLE_TABLE_BYTES);
    return table > FOLD_BYTES ? (table + FOLD_BYTES - 1) / FOLD_BYTES * FOLD_BYTES : FOLD_BYTES;
}

/* The simulator's pinned memory is a file that the runner can map. */
static bool make_buffers(const Outline *outline, Sim *sim, Allocation **buffers) {
    const Task *task = outline->full.task;
    const size_t fold = fold_bytes_of(outline);
    for (int i = 0; i < (int)task->parameter_count; i++) {
        Passing pass = task->parameters[i].pass;
        if (pass == BY_VALUE)
            continue;
        size_t size = buffer_size(&outline->full, i);
        buffers[i] = sim_allocate(
            sim, passing_is_device(pass) ? ALLOCATION_DEVICE : ALLOCATION_PINNED, size, (Place){0});
        if (!buffers[i])
            return false;
        buffers[i]->name = task->parameters[i].name;
        buffers[i]->pitch = task->parameters[i].pitched ? problem_pitch(&outline->full, i) : 0;
        outline_fill(outline, i, buffers[i]->bytes, size < fold ? size : fold);
    }
    return true;
}

static bool send_arguments(const Problem *full, Allocation *const *buffers, int socket) {
    HarnessPlan plan = {.count = full->task->parameter_count};
    for (int i = 0; i < (int)plan.count; i++)
        plan.arguments[i] = !buffers[i] ? (HarnessArgument){HARNESS_VALUE, buffer_size(full, i)}
                            : full->task->parameters[i].pinned
                                ? (HarnessArgument){HARNESS_MAPPED_BUFFER, buffers[i]->size}
                            : allocation_is_on_host(buffers[i])
                                ? (HarnessArgument){HARNESS_FOLDED_BUFFER, buffers[i]->size + 1}
                                : (HarnessArgument){HARNESS_VALUE, sizeof buffers[i]->address};
    bool sent = wire_send(socket, HARNESS_PLAN, &plan, sizeof plan);
    for (size_t i = 0; sent && i < plan.count; i++)
        sent = plan.arguments[i].place == HARNESS_MAPPED_BUFFER
                   ? buffer_send_mapping(buffers[i], socket)
               : plan.arguments[i].place == HARNESS_FOLDED_BUFFER
                   ? wire_send_descriptor(socket, buffers[i]->memfd)
                   : wire_send(socket, HARNESS_BYTES,
                               buffers[i] ? &buffers[i]->address : full->arguments[i].given,
                               plan.arguments[i].size);
    return sent;
}

static bool receive(Execution *execution, uint64_t kind, void *payload, size_t size) {
    WireHeader header;
    return execution_next(execution, &header) && header.kind == kind && header.size == size &&
           wire_read(execution_socket(execution), payload, size);
}

/* A launch that is too large is the one fault that the full size shows for certain. Any other may
 * come of the results being wrong. */
static const char *obstacle_of(const Findings *findings, ProcessEnd end, Arena *arena) {
    for (size_t i = 0; i < findings->count; i++)
        if (findings->items[i]->kind == FINDING_BAD_LAUNCH)
            return arena_printf(arena, "at full size, %s", findings->items[i]->message);
    const char *limit =
        findings_has(findings, FINDING_LIMIT) ? findings_cause(findings, FINDING_LIMIT) : NULL;
    if (end == PROCESS_IDLE_LIMIT || (limit && strstr(limit, "CPU time")))
        return "its host code takes too long at full size";
    if (limit)
        return "it does too much at full size that cannot be sampled";
    return "it does not run to its end when only a sample of its work is done";
}

static bool perform(const Program *program, const Outline *outline, const DeviceModel *device,
                    Rehearsal rehearsal, Arena *arena) {
    Estimate *estimate = rehearsal.estimate;
    const uint64_t instructions =
        rehearsal.magnification == 0 ? SAMPLER_INSTRUCTIONS : TASK_INSTRUCTION_LIMIT;
    const Machine machine = {.devices = {*device}, .device_count = 1};
    const ExecutionOptions options = {.limits = {.cpu_seconds = 1,
                                                 .idle_seconds = 1,
                                                 .wall_seconds = WALL_SECONDS,
                                                 .memory_bytes = HOST_BYTES,
                                                 .file_bytes = OUTPUT_BYTES,
                                                 .output_bytes = OUTPUT_BYTES},
                                      .session = {.machine = &machine,
                                                  .instruction_limit = instructions,
                                                  .memory_limit = DEVICE_BYTES,
                                                  .call_limit = RUN_RUNTIME_CALLS,
                                                  .unchecked = true,
                                                  .forecast = &estimate->forecast,
                                                  .fold_bytes = fold_bytes_of(outline)}};
    Findings findings = {0};
    Execution *execution = execution_start(program, &options, &findings);
    if (!execution)
        return false;
    rehearsal.session = execution_session(execution);
    rehearsal.repeats.arena = arena;
    attach(&rehearsal);
    Allocation *buffers[TASK_MAX_PARAMETERS] = {0};
    bool fits = make_buffers(outline, session_sim(rehearsal.session), buffers);
    HarnessReturn returned = {0};
    bool ready = receive(execution, HARNESS_READY, &(HarnessText){{0}}, sizeof(HarnessText));
    bool ended = fits && ready &&
                 send_arguments(&outline->full, buffers, execution_socket(execution)) &&
                 receive(execution, HARNESS_RETURNED, &returned, sizeof returned);
    /* An error of the function's own, once it has read results, comes of checking them. */
    const SessionUsage *usage = session_usage(rehearsal.session);
    bool objects = returned.status != STATUS_SUCCESS;
    bool sound = ended && usage->failed_calls == 0 &&
                 (!objects || (usage->launches > 0 && usage->bytes_to_host > 0));
    estimate->rough |= objects;
    if (sound) {
        findings_free(&findings);
        findings = (Findings){0};
    }
    ProcessEnd end = execution_finish(execution, arena).process.end;
    arena_free(&rehearsal.launch_arena);
    estimate->call_milliseconds = call_milliseconds(&estimate->forecast);
    if (!sound)
        estimate->obstacle = fits ? obstacle_of(&findings, end, arena)
                                  : "the full size is too large for the simulator";
    findings_free(&findings);
    return ready && end != PROCESS_WALL_LIMIT && end != PROCESS_HELD_LIMIT;
}

/* Runs the sample whole, as if it were the full size. */
static bool fill_miniature(const Program *program, const Outline *outline,
                           const DeviceModel *device, Miniature *miniature, const char **obstacle) {
    const Outline small = {.sample = outline->sample, .full = outline->sample};
    for (int i = 0; i < (int)small.full.task->parameter_count; i++)
        if (buffer_size(&small.full, i) > FOLD_BYTES) {
            *obstacle = "the task's measured case is too large to stand for it";
            return true;
        }
    Estimate discarded = {0};
    const double magnification = fmax(1, (double)buffers_input_bytes(&outline->full) /
                                             fmax(1, (double)buffers_input_bytes(&small.full)));
    bool tried = perform(program, &small, device,
                         (Rehearsal){&discarded, miniature, .magnification = magnification},
                         miniature->arena);
    *obstacle = discarded.obstacle;
    forecast_free(&discarded.forecast);
    return tried;
}

bool rehearse(const Program *program, const Outline *outline, const DeviceModel *device,
              Estimate *estimate, Arena *arena) {
    Miniature miniature = {.arena = arena};
    if (outline->sample.launches_steer &&
        !fill_miniature(program, outline, device, &miniature, &estimate->obstacle))
        return false;
    return estimate->obstacle ||
           perform(program, outline, device, (Rehearsal){estimate, .miniature = &miniature}, arena);
}
