/* The simulator's private state. Nothing outside sim/ may include it: see view.h. */
#ifndef LOCKSTEP_SIM_STATE_H
#define LOCKSTEP_SIM_STATE_H

#include "sim/hook.h"
#include "sim/limit.h"
#include "sim/plan.h"
#include "sim/supplied.h"
#include "sim/vector/handlers.h"
#include "sim/view.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* The high halves of generic addresses. From FIRST_SLOT on, each names one allocation, which starts
 * at SLOT_ORIGIN so that an index of either sign stays in its slot. */
enum { SHARED_TAG = 0x1FF0, LOCAL_TAG = 0x1FF1, FUNCTION_TAG = 0x1FF2, FIRST_SLOT = 0x2000 };
#define SLOT_ORIGIN 0x80000000U

/* Shared and local addresses are split into windows in the same way: one for each shared variable,
 * and two for each depth of call (its locals, then its parameters). */
enum { WINDOW_SHIFT = 22, WINDOWS = 1 << (32 - WINDOW_SHIFT), DYNAMIC_WINDOW = 1 };
/* From sm_80 on, the driver gives a block this much more, zeroed, which cooperative groups use. */
enum { RESERVED_WINDOW = 2, RESERVED_SHARED_BYTES = 288 };

static inline uint32_t window_origin(uint32_t window) {
    return window << WINDOW_SHIFT | 1U << (WINDOW_SHIFT - 1);
}

/* Alignment is judged by the address, and a window's origin suits any access. So that an aligned
 * address is an aligned offset for the observers too, storage starts at a multiple of the widest.
 */
static inline uint64_t shared_aligned(uint64_t offset) {
    enum { WIDEST_ACCESS = 16 };
    return (offset + WIDEST_ACCESS - 1) / WIDEST_ACCESS * WIDEST_ACCESS;
}

static inline uint32_t frame_window(uint32_t depth, bool parameters) {
    return 2 * depth + 1 + parameters;
}

enum { MAX_ARGUMENT_BYTES = 1 << 15 };

/* What its earlier launches say of whether pieces are worth a try. */
typedef struct KernelHistory {
    double instructions_a_thread; /* in the last; 0 before the first */
    uint32_t failures, launches_to_rest;
} KernelHistory;

struct SimKernel {
    SimModule *module;
    uint32_t function;
    KernelInfo info;
    SharedWindow *windows;
    uint32_t window_count;
    uint64_t dynamic_offset; /* in Block.shared, past the static variables */
    KernelHistory history;
};

typedef struct SourceFile {
    const char *path;
    bool in_toolkit;
} SourceFile;

struct SimModule {
    Sim *sim;
    PtxModule ptx;
    Allocation **allocations; /* by variable, for those in global and constant memory */
    uint32_t *windows;        /* by variable, for those in shared memory */
    Code **code;              /* by function; decoded when first called */
    SimKernel **kernels;      /* by function */
    SourceFile *files;        /* by number */
    uint32_t first_function;  /* numbers functions across modules, for their addresses */
};

typedef struct Attached {
    Observer observer;
    ObserverId id;
} Attached;

// clang-format off
#define OBSERVER_EVENTS                                                                          \
    EVENT(launch_begin) EVENT(launch_end) EVENT(block_run) EVENT(warp_end) EVENT(frame_begin)    \
    EVENT(path) EVENT(instruction) EVENT(before_access) EVENT(after_access) EVENT(divergence)    \
    EVENT(barrier) EVENT(meeting) EVENT(fence) EVENT(fence_by) EVENT(allocated) EVENT(freed)     \
    EVENT(written) EVENT(read) EVENT(copied)
// clang-format on

/* For each event, those who have a callback for it, and then NULL. */
typedef struct Listening {
#define EVENT(name) const Attached *const *(name);
    OBSERVER_EVENTS
#undef EVENT
} Listening;
_Static_assert(sizeof(Listening) == offsetof(Observer, destroy) - offsetof(Observer, launch_begin),
               "every event is listed");

typedef enum LocatedShape {
    LOCATED_CONSECUTIVE, /* these four when nobody observes; each octet is so, */
    LOCATED_UNIFORM,     /* or so */
    LOCATED_RUN,         /* neighbouring lanes have neighbouring words, from octets[0] on */
    LOCATED_OTHERWISE,
    LOCATED_OBSERVED,
    LOCATED_REFUSED, /* not all of the group is in bounds and aligned */
} LocatedShape;

/* Whoever attends to loads of global memory attends to stores too. The sifted loads are those of
 * sieve.h's pieces. */
enum { ATTEND_LOADS = 1, ATTEND_STORES = 2, ATTEND_SHARED = 4, ATTEND_ALL = 7, ATTEND_SIFTED = 8 };

/* The last access of a group (see Op.group), for the next to start from. */
typedef struct Located {
    Access access;
    int64_t offset; /* of the op that the access's offsets are for */
    LocatedShape shape;
    uint8_t *octets[OCTETS]; /* where each starts, for that op */
} Located;

struct Sim {
    SimOptions options;
    Findings *findings;
    Arena arena;
    VectorHandlers vector;
    bool avx2;
    SimModule **modules;
    size_t module_count, ptx_bytes;
    uint32_t function_count;
    const Op **sites;
    size_t site_count;
    Frame **shelves; /* lists of spare frames: one for each Code, or for each of its warps */
    size_t shelf_count;
    uint64_t instructions;
    SimMeter meter;

    Allocation **slots;
    size_t slot_count, low_slots_used, slot_cursor;
    uint64_t bytes_in_use, frame_bytes, heap_bytes, heap_limit;
    Allocation *arguments;
    Texture *textures;
    size_t texture_count;

    const Attached **attached;
    size_t observer_count;
    Listening listening;
    Supplier supplier;
    uint8_t attention; /* the accesses that some observer or hook follows: ATTEND bits */
    const struct SourceNames *names; /* or NULL */
    Hook *hooks;
    size_t hook_count;
    bool tampered; /* some hook follows accesses */

    struct Piece *piece; /* NULL in a real Sim: see pieces/pieces.h */
    uint64_t pieces_joined;
    uint8_t *backups;
    size_t backup_bytes;

    /* The launch in progress. */
    const Launch *launch;
    Code *entry;
    SimStatus status;
    bool warps_pause;        /* it is out of order, and its kernel has a compare-and-swap */
    bool bound_to_order;     /* it has done what pieces may not */
    uint64_t epoch;          /* a frame from an earlier one must be made ready again */
    Located *located;        /* by group */
    uint64_t path_length;    /* of the one that is running, which is not yet counted */
    uint64_t chain_limit;    /* past this many instructions, a chain of steps takes no branch */
    const Op *until;         /* where the running strand would catch another up, or NULL */
    bool chain_has_met;      /* so its warp has done more than spin */
    const Op *short_barrier; /* the first that some threads did not reach */
    uint32_t block_threads, multiprocessors;
    Row (*thread_indexes)[3];      /* by warp and axis */
    SharedWindow windows[WINDOWS]; /* the kernel's, with the size of the dynamic one */
};

/* Calls one callback of each observer that has it. */
#define NOTIFY(sim, event, ...)                                                          \
    for (const Attached *const *each_ = (sim)->listening.event; *each_ != NULL; each_++) \
    (*each_)->observer.event((*each_)->observer.state, __VA_ARGS__)

/* Lets the hooks change what an access has just loaded or stored. */
static inline void access_tamper(const Access *access, Row *rows) {
    const Sim *sim = access->warp->sim;
    for (size_t i = 0; sim->tampered && i < sim->hook_count; i++)
        if (sim->hooks[i].after_access != NULL)
            sim->hooks[i].after_access(sim->hooks[i].state, access, rows);
}

/* observe.c */
void observers_open(Sim *sim);
void observers_listen(Sim *sim, const Attached *added);
void observers_close(Sim *sim);

/* memory.c: storage for allocations that have no address of their own. */
bool allocation_open(Sim *sim, Allocation *allocation, AllocationKind kind, uint64_t size);
void allocation_close(Allocation *allocation);
void memory_destroy(Sim *sim);
Shadow *shadows_make(const Sim *sim);
void shadows_free(const Sim *sim, Shadow *shadows);

static inline Allocation *slot_allocation(const Sim *sim, uint32_t high_half) {
    uint32_t slot = high_half - FIRST_SLOT;
    return slot < sim->slot_count ? sim->slots[slot] : NULL;
}

/* Where the window that an op names starts, in this frame. */
static inline uint64_t frame_address(const Frame *frame, const Op *op) {
    return (uint64_t)LOCAL_TAG << 32 | window_origin(2 * frame->depth + op->frame_window);
}

static inline Lanes true_lanes(const Row *predicate) {
    Lanes lanes = 0;
#ifdef __SSE2__
#pragma GCC unroll 2
    for (unsigned first = 0; first < SIM_LANES; first += SIM_LANES / 2) {
        const __m128i *fours = (const __m128i *)&predicate->lane[first];
        __m128i bytes = _mm_packs_epi16(_mm_packs_epi32(fours[0], fours[1]),
                                        _mm_packs_epi32(fours[2], fours[3]));
        lanes |= (Lanes)_mm_movemask_epi8(bytes) << first;
    }
#else
    for (unsigned lane = 0; lane < SIM_LANES; lane++)
        lanes |= predicate->lane[lane] & lane_bit(lane);
#endif
    return lanes;
}

static inline Lanes op_enabled_lanes(const Op *op, const Row *rows, Lanes lanes) {
    if (op->guard == ROW_ZERO)
        return lanes;
    return lanes & (true_lanes(&rows[op->guard]) ^ -(Lanes)op->guard_negated);
}

static inline void access_begin(Access *access, Warp *warp, const Op *op, AccessKind kind,
                                Lanes lanes) {
    access->warp = warp;
    access->op = op;
    access->texture = NULL;
    access->kind = kind;
    access->requested = lanes;
    access->bytes = op->elements * (op->type.bits / 8U);
    access->consecutive = access->uniform = 0;
    access->dense = false;
    access->shape = 0;
}

/* module.c */
void module_destroy(SimModule *module);
/* NULL, with the launch stopped, past MAX_SITES. */
Code *module_code(SimModule *module, uint32_t function);
/* The address of a variable or function that does not live in a frame; 0 if it has none. */
uint64_t module_address(const SimModule *module, const PtxOperand *operand);

/* NULL if the address is not a function's. */
SimModule *module_of_function(const Sim *sim, uint64_t address, uint32_t *function);

/* Before something whose outcome depends on the order of blocks. */
static inline void sim_bind_to_order(Sim *sim) {
    sim_refuse_piece(sim);
    sim->bound_to_order = true;
}

/* Ends the launch, unless something else already has. */
static inline void sim_stop(Sim *sim, SimStatus status) {
    if (sim->status == SIM_OK)
        sim->status = status;
    sim->chain_limit = 0;
}

#endif
