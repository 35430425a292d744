/* staged_matmul: asynchronous copies that keep tensor cores fed. */
#include "half_product.h"

static const SharedConstant constants[] = {AS_IN_HEADER(FRAGMENT), AS_IN_HEADER(SIDE_MULTIPLE),
                                           AS_IN_HEADER(INNER_MULTIPLE)};

/* The first has fewer slices than a deep pipeline has stages. The measured case has over 2^22
 * multiplications, so the judge makes up no sizes by growing one, which would not be multiples. */
static const Case cases[] = {
    {.size = {128, 64, 128}},
    TINY_PRODUCT(128, 64, 128),
    {.size = {384, 192, 128}},
    {.size = {128, 128, 384}},
    {.size = {128, 512, 256}, .measured = true},
};

static const char *advise_loads(const Evidence *evidence) {
    const uint64_t *total = evidence->total.of;
    if (total[COUNTER_GLOBAL_LOAD_SECTORS] * SECTOR_BYTES >
        3 * total[COUNTER_GLOBAL_LOAD_BYTES] / 2)
        return "the loads use only a part of each sector: let neighbouring threads copy "
               "neighbouring pieces of a row";
    return NULL;
}

static const Rule rules[] = {
    PRODUCTS_RULE(3),
    /* In multiplications a sector: 256 with tiles of 32 x 32, 341 with 64 x 32, 512 with 64 x 64
     * and 1,024 with 128 x 128. */
    {"Slices shared by a block", .points = 5, .counters = COUNTED(GLOBAL_LOAD_SECTORS),
     .at_most = {FOR_EVERY(1, 400, MULTIPLICATIONS)}, .advise = advise_loads,
     .help =
         "let each block compute at least 64 x 64 of c, and copy each slice of a and b once for "
         "all of its warps"},
    /* The least that a slice without padding costs is one in 4,096. The second term is for sums
     * that leave through shared memory. */
    {"Fragments without conflicts", .points = 6, .counters = COUNTED(SHARED_LOAD_CONFLICTS),
     .at_most = {FOR_EVERY(1, 16384, MULTIPLICATIONS), FOR_EVERY(1, 32, ELEMENTS_OF(PRODUCT_C))},
     .help =
         "a fragment is loaded 16 bytes from each of 8 rows at a time: in both slices, make the "
         "length of a row an odd multiple of 16 bytes, such as 32 + 8 halves"},
    OVERLAP_RULE(10),
};

DEFINE_TASK(
        .name = "staged_matmul",
        .summary = "Multiply from shared memory while the next slices are copied into it.",
        HALF_PRODUCT, CONSTANTS(constants), CASES(cases), .stretched = SIZES(0, 1, 2),
        .architecture = 80, .called_twice = true, .fills_device = true, .answer_points = 10,
        .clean_points = 6, .proofs = PROOF_ON_GPU | PROOF_SHARED | PROOF_TENSOR, RULES(rules),
        .hints = {
            "Get it right with one stage first: copy, commit, wait, barrier, multiply, barrier. "
            "A block of 128 x 128 with eight warps, and slices 32 deep, are good sizes.",
            "A slice of 128 x 32 halves is 512 pieces of 16 bytes, so each of 256 threads copies "
            "two. Add 8 halves to each row in shared memory, and give the padded length to "
            "load_matrix_sync. Then declare two of everything.",
            "Start the copies into stage 0 and commit. In each turn: __pipeline_wait_prior(0); "
            "__syncthreads(); if there is a next slice, start its copies into the other stage "
            "and commit; multiply from this stage. That one barrier is enough.",
        });
