/* Takes the block's state once, when it has had time to settle, and compares it with the state
 * whenever the same lanes later come to the same op. */
#include "judge/cycle.h"

#include "base/hash.h"
#include "base/heap.h"
#include "sim/view.h"

#include <stdlib.h>
#include <string.h>

/* So long a gap outlasts a tick of any clock. A digest is dear, so only a few are made. */
enum { SETTLING = CYCLE_INSTRUCTIONS / 4, GAP = CYCLE_INSTRUCTIONS / 4, MOST_DIGESTS = 64 };

typedef struct Seeker {
    Sim *sim;
    bool *found;
    uint64_t since;

    /* Where the state was taken. `rows` is NULL until then. */
    const Warp *warp;
    const Op *op;
    Lanes lanes;
    Row *rows;
    Digest state;
    uint64_t taken_at;

    unsigned digests_left; /* 0 once nothing can be proved */
    uint64_t overwritten;  /* a digest of the bytes under the store in progress */
} Seeker;

static size_t row_bytes(const Frame *frame) {
    return frame->code->row_count * sizeof(Row);
}

static void add_frames(Hash *hash, const Frame *frame) {
    for (; frame != NULL; frame = frame->caller) {
        uintptr_t call = (uintptr_t)frame->call;
        hash_add(hash, &call, sizeof call);
        hash_add(hash, frame->rows, row_bytes(frame));
        if (frame->local.size > 0)
            hash_add(hash, frame->local.bytes, frame->local.size);
    }
}

/* The strand that is running has no op of its own to go by. */
static Digest state_of(const Warp *running, Lanes lanes) {
    const Block *block = running->block;
    Hash hash = hash_start();
    for (const Warp *warp = block->warps; warp < block->warps + block->warp_count; warp++)
        for (uint32_t i = 0; warp->live != 0 && i < warp->strand_count; i++) {
            const Strand *strand = &warp->strands[i];
            bool runs = warp == running && strand->lanes == lanes;
            uintptr_t place[] = {warp->index, strand->lanes, strand->state,
                                 runs ? 0 : (uintptr_t)strand->op};
            hash_add(&hash, place, sizeof place);
            add_frames(&hash, strand->frame);
        }
    if (block->shared.size > 0)
        hash_add(&hash, block->shared.bytes, block->shared.size);
    return hash_finish(&hash);
}

static void take_state(Seeker *seeker, const Warp *warp, const Op *op, Lanes lanes) {
    seeker->warp = warp;
    seeker->op = op;
    seeker->lanes = lanes;
    seeker->rows = memcpy(heap_aligned(warp->frame->code->row_count, sizeof(Row)),
                          warp->frame->rows, row_bytes(warp->frame));
    seeker->state = state_of(warp, lanes);
    seeker->taken_at = sim_instructions(seeker->sim);
    seeker->digests_left = MOST_DIGESTS;
}

static void on_path(void *state, const Warp *warp, const Op *first, const Op *last, Lanes lanes) {
    (void)last;
    Seeker *seeker = state;
    uint64_t now = sim_instructions(seeker->sim);
    if (seeker->rows == NULL) {
        if (now >= seeker->since + SETTLING)
            take_state(seeker, warp, first, lanes);
        return;
    }
    if (seeker->digests_left == 0 || warp != seeker->warp || first != seeker->op ||
        lanes != seeker->lanes || now < seeker->taken_at + GAP || warp->block->copies != NULL ||
        memcmp(seeker->rows, warp->frame->rows, row_bytes(warp->frame)) != 0)
        return;
    *seeker->found = memcmp(state_of(warp, lanes).bytes, seeker->state.bytes, HASH_BYTES) == 0;
    seeker->digests_left = *seeker->found ? 0 : seeker->digests_left - 1;
}

static uint64_t digest_under(const Access *access) {
    uint64_t digest = 0;
    FOR_EACH_LANE(lane, access->lanes)
        for (uint32_t at = 0; at < access->bytes; at++)
            digest = digest * UINT64_C(0x100000001B3) +
                     access->memory->bytes[access->offsets.lane[lane] + at];
    return digest;
}

/* Global memory is too large to be part of the state, so it must not change at all. */
static bool is_watched_store(const Seeker *seeker, const Access *access) {
    return seeker->digests_left > 0 && access->kind == ACCESS_STORE &&
           allocation_space(access->memory) == PTX_GLOBAL;
}

static void before_access(void *state, const Access *access) {
    Seeker *seeker = state;
    if (access->kind == ACCESS_ATOMIC || op_may_poll(access->op))
        seeker->digests_left = 0;
    if (is_watched_store(seeker, access))
        seeker->overwritten = digest_under(access);
}

static void after_access(void *state, const Access *access) {
    Seeker *seeker = state;
    if (is_watched_store(seeker, access) && digest_under(access) != seeker->overwritten)
        seeker->digests_left = 0;
}

static void on_block_run(void *state, const Block *block, bool resumed) {
    (void)block, (void)resumed;
    ((Seeker *)state)->digests_left = 0;
}

static void destroy(void *state) {
    free(((Seeker *)state)->rows);
    free(state);
}

void cycle_seek(Sim *sim, uint64_t since, bool *found) {
    Seeker *seeker = heap_zeroed(1, sizeof *seeker);
    *seeker = (Seeker){sim, .since = since};
    seeker->found = found;
    sim_observe(sim, (Observer){seeker, .block_run = on_block_run, .path = on_path,
                                .before_access = before_access, .after_access = after_access,
                                .destroy = destroy});
}
