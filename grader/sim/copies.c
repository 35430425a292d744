/* A copy's bytes go to memory at once, so that observers see a plain store, and the old ones are
 * kept beside. Each thread numbers its copies by the bytes that it has copied up to their ends,
 * and they land in that order. */
#include "sim/copies.h"

#include "base/heap.h"
#include "sim/describe.h"

#include <stdlib.h>
#include <string.h>

/* Hardware counts no more groups either. Past the other limit, a copy lands when it is tied. */
enum { MAX_GROUPS = 64, MAX_TIES = 8192 };
/* Overlapped bytes count in full if one product in so many has a copy in flight. */
enum { PRODUCTS_A_COVERING = 3, MAX_WARPS = 32 };
/* The unused end of a wide load may lie past the end of memory. */
enum { OVERREAD_WORDS = 4 };

/* The latest copy to a word. */
typedef struct CopiedWord {
    const Op *op;
    uint64_t started; /* the block's `handovers` then */
    uint64_t number;
    uint32_t old;
    uint16_t thread;
    bool due; /* to be exchanged */
} CopiedWord;

typedef struct Copier {
    uint64_t started, landed;
    uint64_t settled;                /* up to here, it is decided which were overlapped */
    uint64_t group_ends[MAX_GROUPS]; /* a ring */
    uint32_t group_count;
    /* What had landed before the block's latest handover, if that is still `landed_during`. */
    uint64_t landed_before, landed_during;
    bool has_waited;
} Copier;

typedef struct Tie {
    uint32_t barrier, thread;
    uint64_t number;
    bool phase;
} Tie;

typedef struct Products {
    uint64_t all, covering; /* the second were made with a copy in flight */
} Products;

typedef struct Copies {
    CopiedWord *words;
    Tie *ties;
    size_t tie_count;
    uint64_t overlapped_bytes;
    Products by_warp[MAX_WARPS]; /* since the block's last barrier */
    Products earlier;            /* the most of any warp, added up over the stretches before it */
    Copier copiers[];
} Copies;

static Copier *copier_of(Warp *warp, unsigned lane) {
    Block *block = warp->block;
    if (block->copies == NULL) {
        block->copies =
            heap_zeroed(1, sizeof(Copies) + block->warp_count * SIM_LANES * sizeof(Copier));
        block->copies->words =
            heap_zeroed(block->shared.size / 4 + OVERREAD_WORDS, sizeof(CopiedWord));
    }
    return &block->copies->copiers[warp->index * SIM_LANES + lane];
}

static bool is_in_flight(const Copies *copies, const CopiedWord *word) {
    return word->number > copies->copiers[word->thread].landed;
}

void copies_start(const Access *store) {
    Warp *warp = store->warp;
    FOR_EACH_LANE(lane, store->lanes) {
        uint64_t number = copier_of(warp, lane)->started += store->bytes;
        Copies *copies = warp->block->copies;
        for (uint32_t at = store->offsets.lane[lane], end = at + store->bytes; at < end; at += 4) {
            CopiedWord *word = &copies->words[at / 4];
            uint32_t old = word->old;
            if (!is_in_flight(copies, word))
                memcpy(&old, store->memory->bytes + at / 4 * 4, sizeof old);
            *word = (CopiedWord){store->op, warp->block->handovers, number, old,
                                 .thread = (uint16_t)(warp->index * SIM_LANES + lane)};
        }
    }
}

void copies_commit(Warp *warp, Lanes lanes) {
    FOR_EACH_LANE(lane, lanes) {
        Copier *copier = copier_of(warp, lane);
        copier->group_ends[copier->group_count++ % MAX_GROUPS] = copier->started;
    }
}

static void land(const Block *block, Copier *copier, uint64_t number) {
    if (copier->landed_during != block->handovers)
        copier->landed_before = copier->landed;
    copier->landed_during = block->handovers;
    copier->landed = number > copier->landed ? number : copier->landed;
}

void copies_wait(Warp *warp, Lanes lanes, uint32_t left) {
    left = left < MAX_GROUPS ? left : MAX_GROUPS - 1;
    FOR_EACH_LANE(lane, lanes) {
        Copier *copier = copier_of(warp, lane);
        copier->has_waited = true;
        if (copier->group_count > left)
            land(warp->block, copier,
                 copier->group_ends[(copier->group_count - 1 - left) % MAX_GROUPS]);
    }
}

void copies_tie(Warp *warp, unsigned lane, uint32_t barrier, bool phase) {
    Copier *copier = copier_of(warp, lane);
    Copies *copies = warp->block->copies;
    if (copies->tie_count == MAX_TIES)
        land(warp->block, copier, copier->started);
    else if (copier->started > copier->landed)
        *HEAP_PUSH(copies->ties, copies->tie_count) =
            (Tie){barrier, warp->index * SIM_LANES + lane, copier->started, phase};
}

void copies_see_phase(Block *block, uint32_t barrier, bool phase) {
    Copies *copies = block->copies;
    for (size_t i = copies != NULL ? copies->tie_count : 0; i-- > 0;) {
        Tie *tie = &copies->ties[i];
        if (tie->barrier == barrier && tie->phase == phase) {
            land(block, &copies->copiers[tie->thread], tie->number);
            *tie = copies->ties[--copies->tie_count];
        }
    }
}

static void settle_landed(Copier *copier) {
    copier->settled = copier->landed > copier->settled ? copier->landed : copier->settled;
}

bool copies_see_product(Warp *warp) {
    Copies *copies = warp->block->copies;
    warp->block->multipliers |= 1U << warp->index;
    if (copies == NULL)
        return false;
    bool covering = false;
    for (unsigned lane = 0; lane < SIM_LANES; lane++) {
        Copier *copier = &copies->copiers[warp->index * SIM_LANES + lane];
        covering |= copier->started > copier->landed;
        settle_landed(copier);
        copies->overlapped_bytes += copier->started - copier->settled;
        copier->settled = copier->started;
    }
    copies->by_warp[warp->index].all++;
    copies->by_warp[warp->index].covering += covering;
    return covering;
}

/* Such a warp runs beside those that multiply, whichever the simulator happened to run first. */
static bool only_copies(const Block *block, uint32_t warp) {
    return block->multipliers != 0 && !(block->multipliers >> warp & 1);
}

static uint64_t bytes_so_far(const Block *block) {
    const Copies *copies = block->copies;
    uint64_t bytes = copies->overlapped_bytes;
    for (uint32_t thread = 0; thread < block->warp_count * SIM_LANES; thread++)
        if (only_copies(block, thread / SIM_LANES))
            bytes += copies->copiers[thread].started - copies->copiers[thread].settled;
    return bytes;
}

static Products products_so_far(const Block *block) {
    const Copies *copies = block->copies;
    Products most = {0};
    for (const Products *own = copies->by_warp; own < copies->by_warp + block->warp_count; own++) {
        most.all = own->all > most.all ? own->all : most.all;
        most.covering = own->covering > most.covering ? own->covering : most.covering;
    }
    for (uint32_t thread = 0; thread < block->warp_count * SIM_LANES; thread++) {
        const Copier *copier = &copies->copiers[thread];
        if (only_copies(block, thread / SIM_LANES) &&
            (copier->started > copier->settled || copier->started > copier->landed))
            most.covering = most.all;
    }
    return (Products){copies->earlier.all + most.all, copies->earlier.covering + most.covering};
}

uint64_t copies_overlapped_bytes(const Block *block) {
    Products products = products_so_far(block);
    uint64_t bytes = bytes_so_far(block);
    uint64_t share = PRODUCTS_A_COVERING * products.covering;
    return share >= products.all ? bytes : bytes * share / products.all;
}

void copies_see_barrier(Block *block) {
    Copies *copies = block->copies;
    if (copies != NULL) {
        copies->overlapped_bytes = bytes_so_far(block);
        copies->earlier = products_so_far(block);
        memset(copies->by_warp, 0, sizeof copies->by_warp);
    }
    for (uint32_t thread = 0; copies != NULL && thread < block->warp_count * SIM_LANES; thread++) {
        Copier *copier = &copies->copiers[thread];
        if (only_copies(block, thread / SIM_LANES))
            copier->settled = copier->started;
        settle_landed(copier);
    }
    block->multipliers = 0;
}

static bool is_tied(const Copies *copies, const CopiedWord *word) {
    for (size_t i = 0; i < copies->tie_count; i++)
        if (copies->ties[i].thread == word->thread && copies->ties[i].number >= word->number)
            return true;
    return false;
}

static const char *help_for(const Block *block, const CopiedWord *word, bool own) {
    const Copier *copier = &block->copies->copiers[word->thread];
    bool committed = copier->group_count > 0 &&
                     copier->group_ends[(copier->group_count - 1) % MAX_GROUPS] >= word->number;
    if (!own && word->started == block->handovers)
        return "to use the new value, wait for the copy and then call __syncthreads(); to use the "
               "old "
               "one, put __syncthreads() before the copy starts";
    if (!is_in_flight(block->copies, word))
        return "a wait covers only the thread's own copies, so put __syncthreads() after the wait";
    if (is_tied(block->copies, word))
        return "wait on the barrier or pipeline stage that the copy was given";
    if (!committed && copier->has_waited)
        return "a wait covers only the copies that have been committed, so commit this one first";
    return own ? "wait for the copy's group first; a wait that allows n groups leaves the newest n "
                 "in flight"
               : "each thread must wait for this copy's group before the __syncthreads(); a wait "
                 "that "
                 "allows n groups leaves the newest n in flight";
}

static void report(const Access *access, unsigned lane, uint32_t offset, const CopiedWord *word) {
    const Warp *warp = access->warp;
    Sim *sim = warp->sim;
    if (findings_repeat(sim_findings(sim), SEVERITY_ERROR, FINDING_RACE,
                        op_place(sim, warp->frame, access->op)))
        return;
    bool own = word->thread == warp->index * SIM_LANES + lane;
    Finding *finding = warp_error(
        warp, access->op, FINDING_RACE,
        "%s %s %s while %s asynchronous copy to it may still be in flight",
        describe_lane(warp, lane).text, access->kind == ACCESS_LOAD ? "reads" : "writes",
        describe_stored(sim, access->memory, offset, op_element_bytes(access->op, access->bytes))
            .text,
        own ? "its own" : phrase("%s's", describe_thread_in_block(sim, word->thread).text).text);
    findings_note(sim_findings(sim), finding, op_place(sim, NULL, word->op),
                  "the copy starts here");
    findings_help(sim_findings(sim), finding, "%s", help_for(warp->block, word, own));
}

/* Whether it has landed only at a wait of another warp, which nothing has told this warp of. */
static bool is_unannounced(const Warp *warp, const CopiedWord *word) {
    const Copier *copier = &warp->block->copies->copiers[word->thread];
    return copier->landed_during == warp->block->handovers &&
           word->number > copier->landed_before && word->thread / SIM_LANES != warp->index;
}

bool copies_check(const Access *access) {
    const Warp *warp = access->warp;
    const Copies *copies = warp->block->copies;
    bool in_flight = false;
    bool reported = false;
    FOR_EACH_LANE(lane, access->memory == &warp->block->shared ? access->lanes : 0) {
        uint32_t offset = access->offsets.lane[lane];
        for (uint32_t at = offset; at < offset + access->bytes; at += 4) {
            const CopiedWord *word = &copies->words[at / 4];
            in_flight |= is_in_flight(copies, word);
            if (!reported && (is_in_flight(copies, word) || is_unannounced(warp, word))) {
                report(access, lane, offset, word);
                reported = true;
            }
        }
    }
    return in_flight;
}

void copies_exchange(const Access *load) {
    Copies *copies = load->warp->block->copies;
    /* A word that several lanes read is exchanged once. */
    for (int exchanges = 0; exchanges <= 1; exchanges++) {
        FOR_EACH_LANE(lane, load->lanes) {
            for (uint32_t at = load->offsets.lane[lane], end = at + load->bytes; at < end;
                 at += 4) {
                CopiedWord *word = &copies->words[at / 4];
                uint32_t other = word->old;
                if (exchanges && word->due) {
                    memcpy(&word->old, load->memory->bytes + at / 4 * 4, sizeof other);
                    memcpy(load->memory->bytes + at / 4 * 4, &other, sizeof other);
                }
                word->due = !exchanges && is_in_flight(copies, word);
            }
        }
    }
}

void copies_free(Block *block) {
    if (block->copies != NULL) {
        free(block->copies->words);
        free(block->copies->ties);
    }
    free(block->copies);
    block->copies = NULL;
}
