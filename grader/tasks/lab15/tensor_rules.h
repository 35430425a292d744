/* The rules that lab 15's tasks share. Problem.steps must be the multiplications of the product. */
#ifndef LOCKSTEP_TASKS_LAB15_TENSOR_RULES_H
#define LOCKSTEP_TASKS_LAB15_TENSOR_RULES_H

#include "lockstep/product.h"
#include "lockstep/task.h"

enum { FRAGMENT = 16, SIDE_MULTIPLE = 128, INNER_MULTIPLE = 64 };

static inline const char *advise_products(const Evidence *evidence) {
    if (evidence->total.of[COUNTER_MATRIX_MULTIPLY_ADDS] < evidence->problem->steps)
        return NULL;
    return "some products are made more than once, or not used: give each warp its own part of c, "
           "by threadIdx.x / 32 as well as by blockIdx";
}

/* Tiles that hang over an edge of a measured case at most double the products. */
#define PRODUCTS_RULE(worth)                                                                      \
    {                                                                                             \
        "Products on tensor cores", .points = (worth), .counters = COUNTED(MATRIX_MULTIPLY_ADDS), \
                                    .at_least = {MULTIPLE(0.9, MULTIPLICATIONS)},                 \
                                    .at_most = {MULTIPLE(2.5, MULTIPLICATIONS)},                  \
                                    .advise = advise_products,                                    \
                                    .help = "make all of the products with matrix instructions, " \
                                            "over the whole inner dimension"                      \
    }

/* Only the first stage has nothing to hide behind, and that is at most a quarter of a measured
 * case. Hiding the copies of one matrix alone comes to a half. */
enum { OVERLAPPED_PERCENT = 60 };

/* Only an answer that makes more products than it needs can have such. */
static inline bool overlap_is_idle(const Evidence *evidence) {
    return evidence->total.of[COUNTER_MATRIX_MULTIPLY_ADDS] > evidence->problem->steps &&
           evidence_covering_products_are_idle(evidence);
}

static inline const char *copies_are_overlapped(const Evidence *evidence) {
    const Problem *problem = evidence->problem;
    uint64_t overlapped = evidence->total.of[COUNTER_OVERLAPPED_COPY_BYTES];
    uint64_t loaded = evidence->total.of[COUNTER_GLOBAL_LOAD_BYTES];
    if (100 * overlapped >= OVERLAPPED_PERCENT * loaded)
        return overlap_is_idle(evidence)
                   ? "the products that are made with a copy in flight add nothing to c"
                   : NULL;
    return problem_text(
        problem,
        "%s of the %s bytes loaded count as on their way during a product; at least "
        "%d%% must be",
        problem_digits(problem, overlapped), problem_digits(problem, loaded), OVERLAPPED_PERCENT);
}

static inline const char *advise_overlap(const Evidence *evidence) {
    const uint64_t *total = evidence->total.of;
    if (total[COUNTER_ASYNCHRONOUS_COPIES] == 0)
        return "nothing is copied asynchronously: use __pipeline_memcpy_async, 16 bytes at a time. "
               "cuda::memcpy_async makes plain loads of halves unless its size is a "
               "cuda::aligned_size_t<16>";
    if (4 * total[COUNTER_ASYNCHRONOUS_COPIES] < 3 * total[COUNTER_GLOBAL_LOAD_REQUESTS])
        return "many loads are plain ones, which the warp waits for: copy the slices of both a and "
               "b asynchronously";
    if (total[COUNTER_OVERLAPPED_COPY_BYTES] > 0 && !overlap_is_idle(evidence))
        return "only some copies are in flight during the products, or only during a few of them: "
               "start all of the next slices' copies, make this turn's products, and only then "
               "wait. Bytes count for less if under a third of the products have a copy in flight";
    return NULL;
}

#define OVERLAP_RULE(worth)                                                                        \
    {                                                                                              \
        "Copies under way during the sums",                                                        \
            .points = (worth), .test = copies_are_overlapped, .advise = advise_overlap,            \
            .wording =                                                                             \
                "At least 60% of the bytes loaded come by asynchronous copies that are still "     \
                "in flight when a product is made. They count for less if under a third of a "     \
                "block's products have a copy in flight, and not at all if none of those adds to " \
                "c.",                                                                              \
            .help =                                                                                \
                "copies are waited for before anything is multiplied: start those of the next "    \
                "slices, multiply the present ones, and only then wait. A wait for 0 groups "      \
                "includes the newest"                                                              \
    }

#endif
