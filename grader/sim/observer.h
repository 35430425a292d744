/* Observers watch a simulation and change nothing that a kernel can see; hook.h is for those who
 * do. Every callback is optional. Warps, blocks and frames are described in view.h. */
#ifndef LOCKSTEP_SIM_OBSERVER_H
#define LOCKSTEP_SIM_OBSERVER_H

#include "sim/memory.h"
#include "sim/op.h"

typedef struct Block Block;
typedef struct Frame Frame;

typedef enum AccessKind { ACCESS_LOAD, ACCESS_STORE, ACCESS_ATOMIC, ACCESS_FETCH } AccessKind;

enum { SHAPE_DENSE = UINT8_MAX };
typedef uint32_t Firsts __attribute__((vector_size(4 * OCTETS)));

/* The part of one warp's request that falls in one allocation. It is in bounds and aligned. Only in
 * a watched frame is its address sure to be in the op's register. */
typedef struct Access {
    Row offsets; /* into memory->bytes; meaningless outside `lanes` */
    Warp *warp;
    const Op *op;
    Allocation *memory;
    const struct Texture *texture; /* of a fetch or a surface access, else NULL */
    AccessKind kind;
    Lanes lanes;     /* none only in a fetch: for the border, or a corner with no weight */
    Lanes requested; /* the lanes of the whole request, in its first part; else 0 */
    uint32_t bytes;  /* a lane */
    /* One bit for each octet in which all lanes are active and touch adjacent words, or one place.
     */
    uint8_t consecutive, uniform;
    bool dense; /* if set, all 32 lanes are active and each one's bytes follow the last one's */
    /* If not 0, this is a plain load or store by a whole warp, and the offset of each octet's first
     * lane gives the others'. Accesses of one shape and size differ only in those four. */
    uint8_t shape;
    Firsts firsts;
} Access;

typedef struct Party {
    const Op *op;
    Frame *frame;
    Lanes lanes;
} Party;

/* Lanes that have met at a shuffle, vote, match or __syncwarp, with a party from each branch. */
typedef struct Meeting {
    Warp *warp;
    Lanes lanes;
    uint32_t party_count;
    Party parties[SIM_LANES];
    uint8_t sources[SIM_LANES]; /* the lane that each one's shuffle reads */
    Lanes stranded;             /* those whose source is not at the meeting */
} Meeting;

#define FOR_EACH_PARTY(meeting, party)              \
    for (const Party *(party) = (meeting)->parties; \
         (party) < (meeting)->parties + (meeting)->party_count; (party)++)

/* Bytes that went from one allocation to another: for the host, which is lane 0 alone, or as a
 * parameter of a call. */
typedef struct MemoryCopy {
    const Allocation *to, *from;
    uint64_t to_offset, from_offset, size; /* for lane 0 */
    uint32_t to_stride, from_stride;       /* from one lane to the next */
    Lanes lanes;
    Place place;
} MemoryCopy;

/* A callback's parameter that is `const Type *`. Task files of the first release leave out the
 * const, and this lets them compile as they are. */
#define READ_ONLY(Type)                        \
    union __attribute__((transparent_union)) { \
        const struct Type *view;               \
        struct Type *released;                 \
    }
typedef READ_ONLY(Block) ConstBlockPointer;
typedef READ_ONLY(Frame) ConstFramePointer;
typedef READ_ONLY(Warp) ConstWarpPointer;
#undef READ_ONLY

typedef struct Observer {
    void *state;
    void (*launch_begin)(void *state, const Launch *launch);
    void (*launch_end)(void *state, const Launch *launch);
    /* Blocks run one at a time. One that waits for another is resumed. */
    void (*block_run)(void *state, ConstBlockPointer block, bool resumed);
    void (*warp_end)(void *state, const Warp *warp);
    void (*frame_begin)(void *state, ConstFramePointer frame);
    /* These lanes run the ops from `first` to `last`, both included. */
    void (*path)(void *state, const Warp *warp, const Op *first, const Op *last, Lanes lanes);
    /* Before each op of a frame that this observer watches; `lanes` are those that reach its guard.
     */
    void (*instruction)(void *state, ConstWarpPointer warp, const Op *op, Lanes lanes);
    void (*before_access)(void *state, const Access *access);
    void (*after_access)(void *state, const Access *access);
    void (*divergence)(void *state, const Op *branch);
    void (*barrier)(void *state, const Block *block);
    void (*meeting)(void *state, const Meeting *meeting); /* before its results are written */
    void (*fence)(void *state, const Warp *warp);
    void (*fence_by)(void *state, const Warp *warp, const Op *op, Lanes lanes); /* in more detail */
    /* Of every kind of memory. A new observer is told of the allocations that are already live, and
     * all are freed before `destroy`. */
    void (*allocated)(void *state, const Allocation *memory);
    void (*freed)(void *state, const Allocation *memory);
    /* After a write that is no kernel's store: the host's, or the result of a built-in function. */
    void (*written)(void *state, const Allocation *memory, uint64_t offset, uint64_t size,
                    Place place);
    /* The host, or the judge, takes these bytes as a result. */
    void (*read)(void *state, const Allocation *memory, uint64_t offset, uint64_t size,
                 Place place);
    void (*copied)(void *state, const MemoryCopy *copy);
    void (*destroy)(void *state);

    ObserverId *id;   /* if given, receives its number before any callback */
    const void *kind; /* if given, any address by which sim_observer_state finds it */

    /* It need not be told of accesses to shared memory, nor of loads, though it may be. */
    bool only_global_writes;

    /* After its first blocks, the rest of a large launch may be cut into pieces, at places that
     * vary from run to run. Each is a run of blocks, on a thread and a Sim of its own. An observer
     * that follows blocks, warps or accesses and has no `fork` keeps every launch whole. */
    bool (*ready)(const void *state); /* false asks for more blocks first */
    /* The state for a piece, which gets all events but those of the launch itself and `destroy`.
     * Called on any thread; nothing changes `state` until all the pieces have ended. */
    void *(*fork)(const void *state, Sim *piece);
    /* Frees a fork, having added it to `state` if it is `kept`. Called in the order of the blocks.
     * If one is not kept none is, and their blocks run again. */
    void (*join)(void *state, void *fork, bool kept);
} Observer;

/* Not during a launch. There may be any number, and they are told in the order of their adding. */
ObserverId sim_observe(Sim *sim, Observer observer);
/* NULL if there is no observer of this kind. */
void *sim_observer_state(const Sim *sim, const void *kind);

#endif
