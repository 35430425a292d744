/* Chooses the retries that could show something, and runs them side by side. */
#include "judge/retries.h"

#include "base/parallel.h"
#include "checks/disturb.h"
#include "judge/buffers.h"
#include "judge/cycle.h"
#include "judge/diagnosis.h"
#include "judge/kept.h"
#include "tasks/case_name.h"
#include "toolchain/cache.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A fixed grid may take a float4 a thread. Past the most, a run would keep the student waiting. */
enum {
    LONGEST_SIDE = 1 << 14,
    NARROW_SIDE = 3, /* with one row, a wrong pitch would not show */
    STRETCHED_LENGTH = 1 << 20,
    STRETCHED_BYTES = 20 << 20,
    ODD_END = 7,
    ELEMENTS_A_THREAD = 4,
    MOST_STRETCHED = (1 << 22) + 1
};

#define OUTGROWTH 1.25 /* of a limit, with room for rounding to whole blocks */

typedef struct Retry {
    size_t index; /* of the case that answers for it */
    RunRequest request;
    Case stretched;
    bool is_the_tasks_own; /* one of Task.further */
    const char *circumstance, *help;
    Run run;
    Comparison comparison;
} Retry;

typedef struct Retries {
    Cases *cases;
    Arena arena;
    Retry **items;
    size_t count;
} Retries;

static Retry *add_retry(Retries *retries, size_t index) {
    Retry *retry = arena_alloc(&retries->arena, 1, sizeof *retry);
    retry->index = index;
    retry->request = cases_request(retries->cases, &retries->cases->task->cases[index]);
    retry->request.unchecked = true;
    return *ARENA_PUSH(&retries->arena, retries->items, retries->count) = retry;
}

static void add_order(Retries *retries, size_t index, uint64_t seed) {
    Retry *retry = add_retry(retries, index);
    retry->request.order_seed = seed;
    retry->circumstance =
        seed == SIM_ORDER_REVERSED
            ? "right when blocks and warps run in order, but not in reverse order"
            : "right when blocks and warps run in order, but not in a shuffled order";
    retry->help = "a GPU runs them in any order, and one that starts later may overtake, so none "
                  "can tell from its number that others have finished. Use what other blocks "
                  "stored in a later launch, and what other warps stored after __syncthreads()";
}

/* Where all accesses are plain, the order can matter only through a race, which is reported. */
static void add_orders(Retries *retries, size_t shown) {
    const Cases *cases = retries->cases;
    for (size_t i = 0; i < cases->task->case_count; i++) {
        const Run *run = &cases->runs[i];
        bool may_matter =
            run->witness.threads_interact || findings_has(&run->findings, FINDING_RACE);
        if (!may_matter || (i != shown && run->attempt.problem.steps <= 2 * WARP_LANES))
            continue;
        add_order(retries, i, SIM_ORDER_REVERSED);
        if (i == shown)
            add_order(retries, i, cases->options->seed / 2 + SIM_ORDER_REVERSED + 1);
    }
}

static void add_second_call(Retries *retries, size_t shown) {
    if (!retries->cases->task->called_twice)
        return;
    Retry *retry = add_retry(retries, shown);
    retry->request.second_call = true;
    retry->circumstance = "right the first time that it is called, but not the second";
    retry->help = "a __device__ or static variable keeps its value from call to call, and the "
                  "next call has other buffers: set it at the start of each call, as with "
                  "cudaMemcpyToSymbol";
}

static void add_layout(Retries *retries, size_t shown) {
    if (retries->cases->runs[shown].attempt.evidence.total.of[COUNTER_MATRIX_MULTIPLY_ADDS] == 0 ||
        !(retries->cases->task->proofs & PROOF_TENSOR))
        return;
    Retry *retry = add_retry(retries, shown);
    retry->request.disturb = DISTURB_LAYOUT;
    retry->circumstance = "right with this card's layout of wmma fragments, but not with another";
    retry->help = "CUDA does not say which lane holds which element of a wmma fragment. For "
                  "anything that depends on the row or the column, store the tile with "
                  "store_matrix_sync, and read it from there";
}

static uint64_t most_threads(const Run *run) {
    const Evidence *evidence = &run->attempt.evidence;
    uint64_t most = 0;
    for (size_t i = 0; i < evidence->launch_count; i++)
        if (evidence->launches[i].counts.of[COUNTER_THREADS] > most)
            most = evidence->launches[i].counts.of[COUNTER_THREADS];
    return most;
}

/* Just past a power of two, as a cap on a grid is likely to be. */
static int affordable_length(const Problem *problem, int axis) {
    double bytes_each = (double)(buffers_input_bytes(problem) + buffers_output_bytes(problem)) /
                        fmax(problem->size[axis], 1);
    int length = STRETCHED_LENGTH;
    while (length * bytes_each > STRETCHED_BYTES)
        length /= 2;
    return length + ODD_END;
}

/* A side of a matrix goes to its full size. The length of a vector costs more, so it goes past a
 * million only for a grid that is the same at two sizes far apart. */
static int stretched_size(const Cases *cases, size_t shown, int axis) {
    const Task *task = cases->task;
    int full = task->hardware.size[axis];
    if (full <= LONGEST_SIDE)
        return full;
    uint64_t threads = most_threads(&cases->runs[shown]);
    bool fixed = false;
    for (size_t i = 0; i < task->case_count; i++)
        fixed |= task->cases[i].size[axis] <= task->cases[shown].size[axis] / 2 &&
                 most_threads(&cases->runs[i]) == threads;
    int size = affordable_length(&cases->runs[shown].attempt.problem, axis);
    if (fixed && threads < MOST_STRETCHED)
        size = (int)fmin(fmax(size, (double)threads * ELEMENTS_A_THREAD + 1), MOST_STRETCHED);
    return size < full ? size : full;
}

static Retry *add_named(Retries *retries, size_t shown, Case larger, const char *pattern) {
    Retry *retry = add_retry(retries, shown);
    retry->stretched = larger;
    retry->stretched.name = case_name(pattern, larger.size, &retries->arena);
    retry->request.test_case = &retry->stretched;
    retry->circumstance = arena_printf(
        &retries->arena, "right in the usual cases, but not at \"%s\"", retry->stretched.name);
    return retry;
}

static void add_larger(Retries *retries, size_t shown, Case larger) {
    add_named(retries, shown, larger, retries->cases->task->case_name);
}

static void add_further(Retries *retries, size_t shown, const Case *further) {
    const char *pattern = further->name ? further->name : retries->cases->task->case_name;
    add_named(retries, shown, *further, pattern)->is_the_tasks_own = true;
}

/* The first case, with a few rows and columns where its sizes are a matrix's sides. */
static Case narrow_case(const Task *task) {
    Case narrow = task->cases[0];
    for (int axis = 0; axis < CASE_MAX_SIZES; axis++) {
        int full = task->hardware.size[axis];
        if (task->stretched >> axis & 1 && narrow.size[axis] < NARROW_SIDE && full >= NARROW_SIDE &&
            full <= LONGEST_SIDE)
            narrow.size[axis] = NARROW_SIDE;
    }
    return narrow;
}

static void add_stretches(Retries *retries, size_t shown) {
    const Task *task = retries->cases->task;
    for (int axis = 0; axis < CASE_MAX_SIZES; axis++) {
        Case larger = narrow_case(task);
        larger.size[axis] =
            task->stretched >> axis & 1 ? stretched_size(retries->cases, shown, axis) : 0;
        if (larger.size[axis] > task->cases[shown].size[axis] && larger.size[axis] > 0)
            add_larger(retries, shown, larger);
    }
    for (size_t i = 0; i < task->further_count; i++)
        add_further(retries, shown, &task->further[i]);
}

/* Of the sizes that a grid must cover. */
static double volume_of(const Task *task, const Case *test_case) {
    double volume = 1;
    for (int axis = 0; axis < CASE_MAX_SIZES; axis++)
        volume *= task->stretched >> axis & 1 ? test_case->size[axis] : 1;
    return volume;
}

/* What must stop growing with the data, each as a share of its limit. */
enum { BLOCK_THREADS, SHARED_BYTES, RESULTS_FOR_ONE_BLOCK, LOADS };

static double load_of(const Run *run, int kind) {
    const Evidence *evidence = &run->attempt.evidence;
    const DeviceModel *device = &run->attempt.problem.machine.devices[0];
    double most = 0;
    uint64_t blocks_before = 0;
    for (size_t i = 0; i < evidence->launch_count; i++) {
        const LaunchCounts *launch = &evidence->launches[i];
        uint64_t blocks = dim3_volume(launch->grid);
        /* A last block that has no loop may still take two results a thread. */
        const double loads[LOADS] = {
            [BLOCK_THREADS] = (double)dim3_volume(launch->block) / device->threads_per_block,
            [SHARED_BYTES] = (double)launch->dynamic_shared_bytes / device->shared_per_block,
            [RESULTS_FOR_ONE_BLOCK] =
                blocks == 1 ? (double)blocks_before / (2 * device->threads_per_block) : 0};
        most = fmax(most, loads[kind]);
        blocks_before = blocks;
    }
    return most;
}

/* Of the loads that are greater in this case than in any other. */
static double greatest_growing_load(const Cases *cases, size_t largest) {
    double greatest = 0;
    for (int kind = 0; kind < LOADS; kind++) {
        double load = load_of(&cases->runs[largest], kind);
        for (size_t i = 0; i < cases->task->case_count; i++)
            load = i == largest || load_of(&cases->runs[i], kind) < load ? load : 0;
        greatest = load <= 1 ? fmax(greatest, load) : greatest;
    }
    return greatest;
}

/* A block that is still growing in the largest case, as when the grid and the block have changed
 * places or one block is to add up all the others' results, is given data enough to pass its limit.
 */
static void add_outgrowth(Retries *retries, size_t shown) {
    const Task *task = retries->cases->task;
    size_t largest = shown;
    for (size_t i = 0; i < task->case_count; i++)
        if (volume_of(task, &task->cases[i]) > volume_of(task, &task->cases[largest]))
            largest = i;
    double load = task->stretched ? greatest_growing_load(retries->cases, largest) : 0;
    Case larger = task->cases[largest];
    double affordable = MOST_STRETCHED / volume_of(task, &larger);
    if (load * affordable < 0.5 || affordable <= 1)
        return;
    double growth =
        pow(fmin(OUTGROWTH / load, affordable), 1.0 / __builtin_popcount(task->stretched));
    for (int axis = 0; axis < CASE_MAX_SIZES; axis++)
        if (task->stretched >> axis & 1)
            larger.size[axis] =
                (int)fmin(ceil(growth * larger.size[axis]), task->hardware.size[axis]);
    larger.measured = false;
    if (volume_of(task, &larger) > volume_of(task, &task->cases[largest]))
        add_larger(retries, largest, larger);
}

static void run_and_compare(Retry *retry) {
    Run *run = &retry->run;
    run_case(&retry->request, run);
    bool shows_nothing =
        (run->end != RUN_RETURNED && run->end != RUN_CUT_SHORT) || run->out_of_instructions ||
        findings_has(&run->findings, FINDING_LIMIT) ||
        (run->attempt.evidence.returned == STATUS_MEMORY_ALLOCATION && retry->stretched.name);
    if (shows_nothing)
        retry->comparison.right = true;
    else if (run->end == RUN_RETURNED)
        retry->comparison = compare_attempt(&run->attempt);
    else
        retry->comparison = (Comparison){.message = run->reason, .help = run->help};
}

/* A large job meets the limit too. So a block that has used half of it is run again, and watched.
 */
static bool never_ends(const Retry *retry) {
    RunRequest request = retry->request;
    uint64_t stalled_for = retry->run.stalled_for;
    if (!retry->stretched.name || !retry->run.out_of_instructions ||
        stalled_for < request.instruction_limit / 2 || stalled_for < CYCLE_INSTRUCTIONS)
        return false;
    uint64_t before =
        request.instruction_limit > stalled_for ? request.instruction_limit - stalled_for : 0;
    request.instruction_limit = before + CYCLE_INSTRUCTIONS;
    request.seeks_cycle = true;
    Run run;
    run_case(&request, &run);
    bool cycles = run.cycles;
    run_free(&run);
    return cycles;
}

/* Without the checks only effects are seen: a wrong value, or an index that is out of bounds. So
 * one that goes wrong is run again with them, unless it is stretched and would take too long. */
static void run_retry(void *context, size_t index) {
    Retry *retry = ((Retries *)context)->items[index];
    run_and_compare(retry);
    if (never_ends(retry)) {
        retry->comparison = (Comparison){
            .message = "a kernel never ends: one of its blocks goes round a loop, and comes back "
                       "with every variable as it was"};
        return;
    }
    if ((retry->request.order_seed == 0 && (!retry->is_the_tasks_own || retry->comparison.right)) ||
        (retry->comparison.right && !findings_has(&retry->run.findings, FINDING_OUT_OF_BOUNDS)))
        return;
    run_free(&retry->run);
    retry->comparison = (Comparison){0};
    retry->request.unchecked = false;
    run_and_compare(retry);
}

/* The shape of the wrong elements says something about a size, and nothing about an order. A task
 * that found the fault itself may know its cause. */
static const char *help_of(const Retry *retry) {
    const Attempt *attempt = &retry->run.attempt;
    const Task *task = retry->request.task;
    const char *own =
        attempt->rejection && task->explain ? task->explain(&attempt->evidence) : NULL;
    if (!own && retry->is_the_tasks_own && retry->run.end == RUN_RETURNED &&
        diagnosis_is_due(task, findings_count_errors(&retry->run.findings) > 0))
        own = diagnosis_of(attempt);
    return own ? own : retry->help ? retry->help : retry->comparison.help;
}

static void fail_case(Cases *cases, Retry *retry) {
    Run *run = &cases->runs[retry->index];
    Arena *arena = run->attempt.problem.arena;
    const Comparison *found = &retry->comparison;
    const char *help = help_of(retry);
    cases->comparisons[retry->index] = (Comparison){
        .message = arena_printf(arena, "%s: %s", retry->circumstance, found->message),
        .pattern = found->pattern && !retry->help ? arena_string(arena, found->pattern) : NULL,
        .of_retry = true,
        .retry = &retry->run,
        .element = retry->stretched.name ? found->element : (WrongElement){0},
        .help = help ? arena_string(arena, help) : NULL};
    findings_merge(&run->findings, &retry->run.findings);
}

void retries_run(Cases *cases) {
    const Task *task = cases->task;
    for (size_t i = 0; i < task->case_count; i++)
        if (!cases->comparisons[i].right || findings_count_errors(&cases->runs[i].findings) > 0)
            return;
    Retries retries = {.cases = cases};
    size_t shown = (size_t)(task_shown_case(task) - task->cases);
    /* They are most of a verdict's cost. */
    const char *memo = kept_path(cases, &retries.arena, "retried");
    if (memo != NULL && cache_holds(memo)) {
        arena_free(&retries.arena);
        return;
    }
    add_stretches(&retries, shown);
    add_outgrowth(&retries, shown);
    add_orders(&retries, shown);
    add_second_call(&retries, shown);
    add_layout(&retries, shown);
    parallel_for(retries.count, cases->options->threads, run_retry, &retries);
    for (size_t i = 0; i < retries.count; i++) {
        Retry *retry = retries.items[i];
        Run *run = &cases->runs[retry->index];
        if (retry->run.end == RUN_FAILED) {
            run->end = RUN_FAILED;
            run->reason = arena_string(run->attempt.problem.arena, retry->run.reason);
        }
        if (!retry->comparison.right && cases->comparisons[retry->index].right)
            fail_case(cases, retry);
        if (retry->run.end != RUN_RETURNED || !retry->comparison.right)
            memo = NULL;
        if (cases->comparisons[retry->index].retry != &retry->run)
            run_free(&retry->run);
    }
    if (memo != NULL && retries.count > 0)
        cache_store(cases->program->toolchain, memo, "passed", strlen("passed"));
    cases->retried = retries.arena;
}

Case *retries_with_further_cases(Cases *cases, Arena *arena, size_t *count) {
    const Task *task = cases->task;
    Retries retries = {.cases = cases};
    size_t shown = (size_t)(task_shown_case(task) - task->cases);
    if (!cases_find_end(cases, RUN_FAILED)) {
        add_stretches(&retries, shown);
        add_outgrowth(&retries, shown);
    }
    *count = task->case_count + retries.count;
    Case *all = arena_alloc(arena, *count, sizeof *all);
    memcpy(all, task->cases, task->case_count * sizeof *all);
    for (size_t i = 0; i < retries.count; i++) {
        Case *further = &all[task->case_count + i];
        *further = retries.items[i]->stretched;
        further->name = arena_string(arena, further->name);
    }
    arena_free(&retries.arena);
    return all;
}
