/* matmul: tiles that let a block reuse what it has loaded. */
#include "lockstep/product.h"
#include "lockstep/task.h"

#include <math.h>

static const Parameter parameters[] = PRODUCT_PARAMETERS(1e-4);

static const Case cases[] = {
    {.size = {1, 1, 1}},
    /* Small enough to check by hand. */
    {"tiny: {0} x {1} by {1} x {2}", .size = {2, 3, 4}, .tiny = true},
    {.size = {32, 32, 32}},
    {.size = {33, 17, 65}},
    {.size = {67, 131, 3}},
    {.size = {64, 96, 128}, .measured = true},
};

/* The full size is smaller than a bound that an answer may have built in. */
static const Case further[] = {
    {.size = {4099, 2, 3}}, {.size = {3, 4099, 2}}, {.size = {2, 3, 4099}}};

static float draw(Problem *problem) {
    return problem->test_case->tiny ? problem_draw_float(problem, 1, 6)
                                    : problem_draw_float(problem, 0.25F, 2);
}

static void prepare(Problem *problem) {
    product_prepare(problem, draw, problem->size[0]);
}

static const char *advise_loads(const Evidence *evidence) {
    const uint64_t *total = evidence->total.of;
    if (total[COUNTER_SHARED_LOAD_REQUESTS] == 0)
        return NULL;
    if (total[COUNTER_GLOBAL_LOAD_SECTORS] * SECTOR_BYTES >
        3 * total[COUNTER_GLOBAL_LOAD_BYTES] / 2)
        return "the loads use only a part of each sector: fill the tiles with threadIdx.x running "
               "along a row, 8 floats long or more";
    return "too little is reused: keep tiles of both a and b, of at least 8 x 8, and multiply only "
           "from them";
}

static const Rule rules[] = {
    /* In multiplications a sector: 8 with no tiles, 14 with one matrix tiled, 32 with tiles of 8 x
     * 8 and 64 with 16 x 16. */
    {"Loads reused through tiles", .points = 10, .counters = COUNTED(GLOBAL_LOAD_SECTORS),
     .at_most = {FOR_EVERY(1, 20, MULTIPLICATIONS)}, .unit = "sectors loaded",
     .advise = advise_loads,
     .help = "copy a tile of a and a tile of b to shared memory, with threadIdx.x running along a "
             "row, and multiply from there"},
};

static bool sums_only(const Evidence *evidence, int first, int end) {
    const Problem *problem = evidence->problem;
    const float *a = problem->arguments[PRODUCT_A].given;
    const float *b = problem->arguments[PRODUCT_B].given;
    const float *got = evidence->outcomes[PRODUCT_C].got;
    int inner = problem->size[1];
    int columns = problem->size[2];
    for (int i = 0; i < problem->size[0] * columns; i++) {
        float sum = 0;
        for (int k = first; k < end; k++)
            sum += a[i / columns * inner + k] * b[k * columns + i % columns];
        if (!(fabsf(got[i] - sum) <= 1e-4F * sum))
            return false;
    }
    return true;
}

static const char *explain(const Evidence *evidence) {
    const Problem *problem = evidence->problem;
    int inner = problem->size[1];
    for (int split = 1; !problem->test_case->tiny && split < inner; split++) {
        if (sums_only(evidence, 0, split))
            return problem_text(problem,
                                "each sum has only the first %d of its %d products: the tiles must "
                                "go on to the end, and the last may be short",
                                split, inner);
        if (sums_only(evidence, split, inner))
            return problem_text(problem,
                                "each sum has only the last %d of its %d products: start it at 0 "
                                "once, before the loop over the tiles",
                                inner - split, inner);
    }
    return NULL;
}

DEFINE_TASK(
        .name = "matmul", .summary = "Multiply two matrices of any size, a tile at a time.",
        PARAMETERS(parameters), CASES(cases), FURTHER(further),
        .case_name = "{#0} x {#1} by {#1} x {#2}", .hardware = {.size = {1024, 1024, 1024}},
        .stretched = SIZES(0, 1, 2), .prepare = prepare, .explain = explain, .outdone = true,
        .answer_points = 10, .clean_points = 5, .proofs = PROOF_ON_GPU | PROOF_SHARED, RULES(rules),
        .hints = {
            "All the threads in one row of a block read the same row of a. Let the block load "
            "each value once, into shared memory, and share it.",
            "Walk along the inner dimension a tile at a time: load, wait, multiply, wait again. "
            "Store 0 where a tile hangs over the edge. A thread outside c must still help load.",
            "For each start = 0, TILE, ...: a_tile[y][x] = a[row][start + x] and b_tile[y][x] = "
            "b[start + y][column], or 0 out of bounds; __syncthreads(); add a_tile[y][k] * "
            "b_tile[k][x] over k; __syncthreads(). At the end, store the sum if it is inside c.",
        });
