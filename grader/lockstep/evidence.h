/* Evidence: what one call of the student's function did, as the judge saw it. It is read-only. */
#ifndef LOCKSTEP_LOCKSTEP_EVIDENCE_H
#define LOCKSTEP_LOCKSTEP_EVIDENCE_H

#include "lockstep/counters.h"
#include "lockstep/order.h"
#include "lockstep/problem.h"

/* What became of one parameter. */
typedef struct BufferOutcome {
    const void *got;   /* what its buffer held afterwards */
    const bool *unset; /* which elements of a device output were never set; NULL if unknown */
    Counts counts;     /* the accesses of kernels to a device buffer */

    /* With watch_idle_lanes, for each element of a device output: the instructions that its lane
     * sat out, shared among all the elements that the lane stored. NULL on hardware. */
    const uint64_t *idle_instructions;
    /* With watch_handing_over: whether what is expected was already among the first kernel's
     * arguments, or in device memory. */
    bool handed_over;
} BufferOutcome;

typedef enum TextureSource { SOURCE_LINEAR, SOURCE_PITCHED, SOURCE_ARRAY } TextureSource;
/* What lies beyond an edge, in the order of cudaTextureAddressMode. */
typedef enum TextureBeyond {
    BEYOND_WRAP,
    BEYOND_CLAMP,
    BEYOND_MIRROR,
    BEYOND_BORDER
} TextureBeyond;

/* A texture or surface object that was created. */
typedef struct TextureUse {
    TextureSource source;
    uint32_t width, height, depth; /* 0 for a dimension that it lacks */
    uint32_t channels, channel_bytes;
    bool layered, surface;
    bool linear_filter, normalised_coordinates, normalised_read;
    TextureBeyond beyond[3];
} TextureUse;

enum { EVIDENCE_MAX_TEXTURES = 1024, EVIDENCE_SMALL_TABLE_BYTES = 1024 };

typedef struct Evidence {
    const Problem *problem;
    int returned;
    const char *printed;           /* by the host code and the kernels */
    const BufferOutcome *outcomes; /* one a parameter */

    /* On hardware the rest is zero, as are the outcomes' counts. `total` and `launches` leave out
     * a library's kernels, launches that store nothing or only repeat an earlier one, and printf's
     * use of local memory. */
    Counts total;     /* of the kernels and of the runtime calls */
    Counts elsewhere; /* the accesses to all memory that is no parameter */
    const LaunchCounts *launches;
    size_t launch_count;
    const TextureUse *textures; /* the first EVIDENCE_MAX_TEXTURES */
    size_t texture_count;
    /* With watch_shared_gaps, over all launches: the stores to shared memory by a part of a warp
     * whose lanes leave at least every other element out. */
    uint64_t gapped_shared_stores;
    /* With watch_spare_warps, over all launches: the instructions of warps that neither store nor
     * use an atomic, as in a grid that is larger than the case. */
    uint64_t spare_warp_instructions;
    /* The part of `elsewhere` that is in allocations of at most EVIDENCE_SMALL_TABLE_BYTES. */
    Counts small_tables;
    /* With watch_memory_waits, summed over `launches`: how often the warp that waits most has to
     * stop for global memory. Loads that are in flight together cost one wait. */
    uint64_t memory_waits;
    /* With watch_queues, for each of `launches`: the fewest instructions that its busiest warp
     * could run, however the warps shared out what they take from queues. */
    const uint64_t *shortest_chains;
    Order order; /* with watch_order */
    /* For a rule, and only of a clean answer: the outputs of Task.rounding_case were not the same
     * in every order. */
    bool varies_with_order;

    const struct Attempt *attempt; /* the grader's */
} Evidence;

/* For a rule, a remark or help that compares cases: the evidence of Task.cases[index]. NULL
 * elsewhere, as in `compare` or on hardware. */
const Evidence *evidence_of_case(const Evidence *evidence, size_t index);

/* The blocks of the launch that has the most. */
uint64_t evidence_most_blocks(const Evidence *evidence);

typedef struct Launches {
    const LaunchCounts *each;
    size_t count;
} Launches;

/* For a rule. Each of the next three runs the case again, so ask only to confirm a suspicion. */

/* With `factor` times the first stretched size, or size[0] if none is stretched. There are none if
 * that is more than the hardware's case has. */
Launches evidence_launches_with_more_data(const Evidence *evidence, int factor);

/* evidence_most_blocks of those at this factor, or 0 if that cannot be told. */
enum { EVIDENCE_MORE_DATA = 16 };
uint64_t evidence_blocks_with_more_data(const Evidence *evidence);

/* True only if some products are made while their warp has an asynchronous copy in flight, and the
 * outputs are right without any of those. */
bool evidence_covering_products_are_idle(const Evidence *evidence);

/* Evidence.spare_warp_instructions, for Rule.leeway. */
uint64_t evidence_spare_instructions(const Evidence *evidence);

/* Whether a texture object, not a surface, passes `test`. */
bool evidence_any_texture(const Evidence *evidence, bool (*test)(const TextureUse *texture));

#endif
