/* Keeps the latest record of work for each kernel and size of block. */
#include "judge/estimate/repeats.h"

#include "judge/estimate/sampler.h"

#include <math.h>
#include <string.h>

/* Of the limit: where launches begin to be left out, and where the rest is kept for new kernels. */
enum { THINNED_PERCENT = 75, LAST_PERCENT = 90 };
/* After so many samples in a row that differ by so little, the limit need not be near. */
enum { STEADY_SAMPLES = 40, STEADY_PERCENT = 2 };

typedef struct Precedent {
    const SimKernel *kernel;
    uint64_t threads;
    uint64_t launches, sampled_at; /* the second is 0 until one has run */
    uint64_t cost;                 /* in instructions */
    uint64_t alike;                /* the latest samples that were like the one before */
    LaunchWork work;
    size_t line_room;
} Precedent;

static Precedent *precedent_of(Repeats *repeats, const Launch *launch) {
    const uint64_t threads = dim3_volume(launch->block);
    for (size_t i = 0; i < repeats->count; i++)
        if (repeats->precedents[i].kernel == launch->kernel &&
            repeats->precedents[i].threads == threads)
            return &repeats->precedents[i];
    Precedent *added = ARENA_PUSH(repeats->arena, repeats->precedents, repeats->count);
    *added = (Precedent){.kernel = launch->kernel, .threads = threads};
    return added;
}

const LaunchWork *repeats_begin(Repeats *repeats, const Launch *launch, uint64_t spent) {
    Precedent *it = repeats->current = precedent_of(repeats, launch);
    repeats->spent_before = spent;
    it->launches++;
    const uint64_t percent = (spent + it->cost) * 100 / SAMPLER_INSTRUCTIONS;
    const bool is_due = it->launches > it->sampled_at + it->sampled_at / 4;
    if (!is_due && it->alike >= STEADY_SAMPLES &&
        it->work.blocks == (double)dim3_volume(launch->grid))
        return &it->work;
    return it->sampled_at != 0 && percent >= (is_due ? LAST_PERCENT : THINNED_PERCENT) ? &it->work
                                                                                       : NULL;
}

static bool are_alike(const LaunchWork *a, const LaunchWork *b) {
    for (WorkKind kind = 0; kind < WORK_KINDS; kind++)
        if (fabs(a->of[kind] - b->of[kind]) > a->of[kind] * STEADY_PERCENT / 100)
            return false;
    return a->blocks == b->blocks;
}

void repeats_keep(Repeats *repeats, const LaunchWork *work, uint64_t spent) {
    Precedent *it = repeats->current;
    if (work->line_count == 0)
        return;
    LineWork *lines = it->work.lines;
    if (it->line_room < work->line_count) {
        it->line_room = work->line_count;
        lines = arena_alloc(repeats->arena, it->line_room, sizeof *lines);
    }
    it->alike = are_alike(&it->work, work) ? it->alike + 1 : 0;
    it->work = *work;
    it->work.lines = memcpy(lines, work->lines, work->line_count * sizeof *lines);
    it->sampled_at = it->launches;
    it->cost = spent - repeats->spent_before;
}

LaunchWork repeats_work(const LaunchWork *stand_in, const Launch *launch, Arena *arena) {
    LaunchWork work = *stand_in;
    const double blocks = (double)dim3_volume(launch->grid);
    work.lines = arena_copy(arena, work.lines, work.line_count * sizeof *work.lines);
    for (WorkKind kind = 0; kind < WORK_KINDS; kind++) {
        work.of[kind] *= blocks / work.blocks;
        for (size_t i = 0; i < work.line_count; i++)
            work.lines[i].of[kind] *= blocks / work.blocks;
    }
    work.blocks = blocks;
    return work;
}
