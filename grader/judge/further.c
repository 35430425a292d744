/* Chooses the sizes from what the task declares, and from how the launches grew in its cases. */
#include "judge/further.h"

#include "judge/buffers.h"
#include "tasks/case_name.h"

#include <math.h>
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

static FurtherCase *add(FurtherCases *further, size_t index, Case larger, const char *pattern) {
    larger.name = case_name(pattern, larger.size, further->arena);
    FurtherCase *added = ARENA_PUSH(further->arena, further->items, further->count);
    *added = (FurtherCase){larger, .answers_for = index};
    return added;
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

static void add_stretches(FurtherCases *further, const Cases *cases, size_t shown) {
    const Task *task = cases->task;
    for (int axis = 0; axis < CASE_MAX_SIZES; axis++) {
        Case larger = narrow_case(task);
        larger.size[axis] = task->stretched >> axis & 1 ? stretched_size(cases, shown, axis) : 0;
        if (larger.size[axis] > task->cases[shown].size[axis] && larger.size[axis] > 0)
            add(further, shown, larger, task->case_name);
    }
    for (size_t i = 0; i < task->further_count; i++) {
        const Case *own = &task->further[i];
        add(further, shown, *own, own->name ? own->name : task->case_name)->is_the_tasks_own = true;
    }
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
static void add_outgrowth(FurtherCases *further, const Cases *cases, size_t shown) {
    const Task *task = cases->task;
    size_t largest = shown;
    for (size_t i = 0; i < task->case_count; i++)
        if (volume_of(task, &task->cases[i]) > volume_of(task, &task->cases[largest]))
            largest = i;
    double load = task->stretched ? greatest_growing_load(cases, largest) : 0;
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
        add(further, largest, larger, task->case_name);
}

FurtherCases further_cases(const Cases *cases, Arena *arena) {
    FurtherCases further = {.arena = arena};
    size_t shown = (size_t)(task_shown_case(cases->task) - cases->task->cases);
    add_stretches(&further, cases, shown);
    add_outgrowth(&further, cases, shown);
    return further;
}

Case *further_after_cases(const Cases *cases, Arena *arena, size_t *count) {
    const Task *task = cases->task;
    FurtherCases further =
        cases_find_end(cases, RUN_FAILED) ? (FurtherCases){0} : further_cases(cases, arena);
    *count = task->case_count + further.count;
    Case *all = arena_alloc(arena, *count, sizeof *all);
    memcpy(all, task->cases, task->case_count * sizeof *all);
    for (size_t i = 0; i < further.count; i++)
        all[task->case_count + i] = further.items[i].test_case;
    return all;
}
