/* mma_matmul: ldmatrix, mma.sync and a layout of shared memory with no conflicts. */
#include "half_product.h"

static const SharedConstant constants[] = {AS_IN_HEADER(FRAGMENT), AS_IN_HEADER(SIDE_MULTIPLE),
                                           AS_IN_HEADER(INNER_MULTIPLE)};

/* The first has fewer slices than a deep pipeline has stages. */
static const Case cases[] = {
    {.size = {128, 64, 128}},
    TINY_PRODUCT(128, 64, 128),
    {.size = {384, 192, 128}},
    {.size = {128, 512, 256}, .measured = true},
};

static const Case further[] = {{.size = {128, 1088, 128}}, {.size = {256, 128, 384}}};

static const Rule rules[] = {
    PRODUCTS_RULE(1),
    /* In multiplications a byte: 8 when a warp has 32 x 32 of c, 10.7 with 64 x 32 and 16 with
     * 64 x 64. */
    {"Large parts for each warp", .points = 3, .counters = COUNTED(SHARED_LOAD_BYTES),
     .at_most = {FOR_EVERY(1, 10, MULTIPLICATIONS), MULTIPLE(1, BYTES_OF(PRODUCT_C))},
     .help =
         "let each warp compute at least 64 x 32 of c, and load each fragment only once for all "
         "of that"},
    {"Fragments in registers", .points = 1, .counters = COUNTED(LOCAL_LOAD_REQUESTS),
     .at_most = {FOR_EVERY(1, 16384, MULTIPLICATIONS)},
     .help = "an array is in local memory if any index of it is unknown when compiling: give the "
             "loops over it fixed bounds and #pragma unroll"},
    /* Padded rows of 32 halves cost the copies one in 8,192. */
    {"No conflicts, in or out", .points = 3,
     .counters = COUNTED(SHARED_LOAD_CONFLICTS) | COUNTED(SHARED_STORE_CONFLICTS),
     .unit = "bank conflicts", .at_most = {FOR_EVERY(1, 12288, MULTIPLICATIONS)},
     .help = "eight pieces of 16 bytes must fill all the banks, both when they are one column of 8 "
             "rows and when 8 neighbouring threads copy them: in rows of 64 halves or more, keep "
             "piece p of row r at p ^ (r % 8)"},
    OVERLAP_RULE(2),
};

DEFINE_TASK(.name = "mma_matmul",
            .summary =
                "Multiply with ldmatrix and mma.sync, from stages that have no bank conflicts.",
            HALF_PRODUCT, CONSTANTS(constants), CASES(cases), FURTHER(further), .architecture = 80,
            .called_twice = true, .answer_points = 6, .clean_points = 4,
            .proofs = PROOF_ON_GPU | PROOF_SHARED | PROOF_TENSOR, RULES(rules),
            .hints = {
                "Start from staged_matmul, and change only the fragments. A 16 x 16 square is four "
                "8 x 8 matrices. Let lane l give the address of row l % 16, at column l / 16 * 8.",
                "With those addresses, load_matrices gives the a of multiply_add. "
                "load_matrices_transposed gives two of its b: the first two words for the left 8 "
                "columns, and the others for the right.",
                "Make slices 64 deep, and keep column x of row y at x ^ (y % 8 * 8), both when you "
                "copy and when you load. Three stages of 128 x 128 take 96 KB, so they must be "
                "extern __shared__, and the kernel needs cudaFuncSetAttribute.",
            });
