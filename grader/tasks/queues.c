/* To ask for a job is to use the result of an atomic, or to make a load that may poll. Three things
 * cannot be shared out, and the longest is the launch's shortest chain:
 *
 * - what one warp does between two askings by its block;
 * - what a block does between two askings in global memory, for each of its warps;
 * - what all the blocks that ever look at each other's words do, for each of their warps.
 *
 * One thread may ask for its whole block, so a job also ends at the next barrier. */
#include "tasks/queues.h"

#include "checks/profile.h"
#include "sim/view.h"

typedef enum Asking { ASKED_NOBODY, ASKED_BLOCK, ASKED_GRID } Asking;

typedef struct Jobs {
    uint64_t warp_began[MAX_BLOCK_WARPS], block_began; /* their latest ones, in instructions */
    Asking since_barrier;
    bool listens; /* to other blocks */
} Jobs;

typedef struct Queues {
    Arena *arena;
    QueueChains chains;
    Jobs *jobs; /* by Block.slot */
    size_t slot_count;

    /* Of the launch in progress. */
    uint64_t longest_job;
    uint64_t listening_warps, their_instructions;
    uint64_t *written; /* the addresses of allocations */
    size_t written_count, written_room;
} Queues;

static void note_job(Queues *queues, uint64_t instructions) {
    if (instructions > queues->longest_job)
        queues->longest_job = instructions;
}

/* Returns what the block has run so far. */
static uint64_t end_jobs(Queues *queues, const Block *block, Asking asking) {
    Jobs *jobs = &queues->jobs[block->slot];
    uint64_t all = 0;
    for (uint32_t i = 0; i < block->warp_count; i++) {
        uint64_t now = block->warps[i].instructions;
        note_job(queues, now - jobs->warp_began[i]);
        jobs->warp_began[i] = now;
        all += now;
    }
    if (asking == ASKED_GRID && all > jobs->block_began) {
        note_job(queues, (all - jobs->block_began) / block->warp_count);
        jobs->block_began = all;
    }
    return all;
}

static bool is_written(const Queues *queues, const Allocation *memory) {
    for (size_t i = 0; i < queues->written_count; i++)
        if (queues->written[i] == memory->address)
            return true;
    return false;
}

static void note_written(Queues *queues, const Allocation *memory) {
    if (is_written(queues, memory))
        return;
    if (queues->written_count == queues->written_room)
        ARENA_PUSH(queues->arena, queues->written, queues->written_room);
    queues->written[queues->written_count++] = memory->address;
}

static bool asks(const Access *access) {
    const Op *op = access->op;
    return access->kind == ACCESS_ATOMIC ? op->out_count > 0 && !(op->unused_outputs & 1)
                                         : access->kind == ACCESS_LOAD && op_may_poll(op);
}

static void on_access(void *state, const Access *access) {
    Queues *queues = state;
    const Block *block = access->warp->block;
    Jobs *jobs = &queues->jobs[block->slot];
    bool global = allocation_space(access->memory) == PTX_GLOBAL;
    if (asks(access)) {
        Asking asking = global ? ASKED_GRID : ASKED_BLOCK;
        end_jobs(queues, block, asking);
        jobs->since_barrier = asking > jobs->since_barrier ? asking : jobs->since_barrier;
        jobs->listens |= global;
    }
    if (global && (access->kind == ACCESS_STORE || access->kind == ACCESS_ATOMIC))
        note_written(queues, access->memory);
    else if (global && !jobs->listens) /* A plain load may find that the queue is empty. */
        jobs->listens = is_written(queues, access->memory);
}

static void on_barrier(void *state, const Block *block) {
    Queues *queues = state;
    Jobs *jobs = &queues->jobs[block->slot];
    if (jobs->since_barrier != ASKED_NOBODY)
        end_jobs(queues, block, jobs->since_barrier);
    jobs->since_barrier = ASKED_NOBODY;
}

static void on_block_run(void *state, const Block *block, bool resumed) {
    Queues *queues = state;
    while (queues->slot_count <= block->slot)
        ARENA_PUSH(queues->arena, queues->jobs, queues->slot_count);
    if (!resumed)
        queues->jobs[block->slot] = (Jobs){0};
}

static void on_warp_end(void *state, const Warp *warp) {
    Queues *queues = state;
    const Block *block = warp->block;
    if (block->live_threads > 0)
        return;
    uint64_t instructions = end_jobs(queues, block, ASKED_GRID);
    if (queues->jobs[block->slot].listens) {
        queues->listening_warps += block->warp_count;
        queues->their_instructions += instructions;
    }
}

static void on_launch_end(void *state, const Launch *launch) {
    (void)launch;
    Queues *queues = state;
    QueueChains *chains = &queues->chains;
    if (queues->listening_warps > 0)
        note_job(queues, queues->their_instructions / queues->listening_warps);
    if (chains->launch_count < PROFILE_MAX_LAUNCHES)
        *ARENA_PUSH(queues->arena, chains->of_launch, chains->launch_count) = queues->longest_job;
    queues->longest_job = queues->listening_warps = queues->their_instructions = 0;
    queues->written_count = 0;
}

const QueueChains *queues_watch(Arena *arena, Sim *sim) {
    Queues *queues = arena_alloc(arena, 1, sizeof *queues);
    queues->arena = arena;
    sim_observe(sim, (Observer){queues, .launch_end = on_launch_end, .block_run = on_block_run,
                                .warp_end = on_warp_end, .after_access = on_access,
                                .barrier = on_barrier});
    return &queues->chains;
}
