/* fast_matmul: register tiles and float4. */
#include "lockstep/product.h"
#include "lockstep/task.h"

enum { FAST_MATMUL_MULTIPLE = 128, UNIT = FAST_MATMUL_MULTIPLE };

static const SharedConstant constants[] = {AS_IN_HEADER(FAST_MATMUL_MULTIPLE)};

static const Parameter parameters[] = PRODUCT_PARAMETERS(0);

static const Case cases[] = {
    {.size = {UNIT, 2 * UNIT, UNIT}},
    {"tiny: a corner of {0} x {1} times {1} x {2}", .size = {UNIT, UNIT, UNIT}, .tiny = true},
    {.size = {UNIT, UNIT, 2 * UNIT}},
    {.size = {2 * UNIT, UNIT, UNIT}, .measured = true},
};

/* A longer sum than any case has. */
static const Case further[] = {{.size = {UNIT, 9 * UNIT, UNIT}}};

/* The rows of a repeat with this period, which keeps the reference quick at full size. */
enum { DISTINCT_ROWS = 37 };

/* Quarters from -4 to 4, so that a sum is exact in any order. */
static float draw(Problem *problem) {
    if (problem->test_case->tiny)
        return (float)problem_draw_int(problem, 1, 6);
    return (float)problem_draw_int(problem, -16, 16) / 4;
}

static void prepare(Problem *problem) {
    product_prepare(problem, draw, problem->test_case->tiny ? UNIT : DISTINCT_ROWS);
}

static const Rule rules[] = {
    /* For each multiplication: 8 bytes with one output a thread, 2 with 4 x 4, and 1 with 8 x 8. */
    {"Register tiles", .points = 4, .counters = COUNTED(SHARED_LOAD_BYTES),
     .at_most = {MULTIPLE(2.5, MULTIPLICATIONS)}, .unit = "bytes loaded from shared memory",
     .help = "let each thread compute at least 4 x 4 of c, from values that it loads only once"},
    /* Sums in local memory take one for every 32 multiplications. */
    {"Sums in registers", .points = 2, .counters = COUNTED(LOCAL_LOAD_REQUESTS),
     .at_most = {FOR_EVERY(1, 1000, MULTIPLICATIONS)},
     .help = "an array is in local memory if any index of it is unknown when compiling: give the "
             "loops over it fixed bounds and #pragma unroll"},
    /* Tiles of 64 x 64 in float4 take one for 4,096 multiplications; 128 x 128 in floats, for
       2,048. */
    {"Wide loads", .points = 4, .counters = COUNTED(GLOBAL_LOAD_REQUESTS),
     .at_most = {FOR_EVERY(1, 3000, MULTIPLICATIONS)},
     .unit = "requests to load from global memory",
     .help = "let each block compute at least 64 x 64 of c, and load a and b as float4"},
};

DEFINE_TASK(.name = "fast_matmul",
            .summary =
                "Multiply matrices with register tiles and float4, nearly as fast as cuBLAS.",
            PARAMETERS(parameters), CONSTANTS(constants), CASES(cases), FURTHER(further),
            .case_name = "{#0} x {#1} times {#1} x {#2}", .hardware = {.size = {4096, 4096, 4096}},
            .prepare = prepare, .answer_points = 6, .clean_points = 4,
            .proofs = PROOF_ON_GPU | PROOF_SHARED, RULES(rules),
            .hints = {
                "A thread that computes 4 x 4 of c needs 4 values of a and 4 of b for 16 "
                "multiplications. Start from matmul's tiles, and give each thread such a square.",
                "With 256 threads, a block covers 64 x 64 of c. Strips of 64 x 16 of a and 16 x 64 "
                "of b are then one float4 for each thread to load. Unroll the loops over the "
                "square, so that its sums stay in registers.",
                "For speed, go on to 8 x 8 a thread and 128 x 128 a block. Store a's strip "
                "transposed, so that both strips are read as float4, and load the next strips into "
                "registers before you multiply the present ones.",
            });
