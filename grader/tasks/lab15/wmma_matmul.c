/* wmma_matmul: a product on tensor cores, with each fragment used more than once. */
#include "half_product.h"

static const SharedConstant constants[] = {AS_IN_HEADER(FRAGMENT)};

/* The measured case has over 2^22
 * multiplications, so the judge makes up no sizes by growing one, which would not be multiples
 * of 16. */
static const Case cases[] = {
    {.size = {16, 16, 16}},   TINY_PRODUCT(16, 16, 16), {.size = {48, 32, 80}},
    {.size = {144, 112, 48}}, {.size = {32, 80, 272}},  {.size = {256, 96, 256}, .measured = true},
};

static const Rule rules[] = {
    PRODUCTS_RULE(6),
    /* In multiplications a byte: 4 with one fragment of c for each warp, 5.3 with 1 x 2, 6.4 with
     * 1 x 4 and 8 with 2 x 2. */
    {"Fragments used again", .points = 6, .counters = COUNTED(GLOBAL_LOAD_BYTES),
     .at_most = {FOR_EVERY(1, 6, MULTIPLICATIONS)},
     .help = "let each warp compute at least 2 x 2 fragments of c, and load each fragment of a and "
             "b only once for all of them"},
};

DEFINE_TASK(
        .name = "wmma_matmul", .summary = "Multiply matrices of halves on tensor cores.",
        HALF_PRODUCT, CONSTANTS(constants), CASES(cases), .stretched = SIZES(0, 1, 2),
        .outdone = true, .called_twice = true, .fills_device = true, .answer_points = 10,
        .clean_points = 3, .proofs = PROOF_ON_GPU | PROOF_TENSOR, RULES(rules),
        .hints = {
            "Think in warps. The warp's number is threadIdx.x / 32, and with blockIdx it picks "
            "a part of c. No address in the kernel should depend on the lane.",
            "A load takes the address of the tile's corner, and the length of a row of the "
            "whole matrix: &a[row * inner + k] with inner, and &b[k * columns + column] with "
            "columns.",
            "Keep sums[2][2]. For each k = 0, 16, ...: load from_a[0], from_a[1], from_b[0] and "
            "from_b[1], then mma_sync(sums[i][j], from_a[i], from_b[j], sums[i][j]). Skip the "
            "loads and stores of a fragment that starts outside its matrix.",
        });
