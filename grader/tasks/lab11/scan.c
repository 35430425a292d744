/* scan: joining the tiles with few passes over memory. */
#include "sums.h"
#include "traffic.h"

#include <string.h>

enum { IN, OUT, COUNT, WORKSPACE };

static const Parameter parameters[] = {
    [IN] = {"in", &type_unsigned, .pass = DEVICE_IN},
    [OUT] = {"out", &type_unsigned, .pass = DEVICE_OUT},
    [COUNT] = {"count", &type_int, .pass = BY_VALUE},
    [WORKSPACE] = {"workspace", &type_unsigned, .pass = DEVICE_WORKSPACE},
};

enum { SHORTER = 5 };

/* The counts leave every remainder by 4. */
static const Case cases[] = {
    {.size = {1}},
    {"tiny: {0 value}", .size = {10}, .tiny = true},
    {.size = {260}},
    {.size = {1027}},
    {.size = {8192}},
    [SHORTER] = {.size = {16386}},
    {.size = {320001}, .measured = true},
};

enum { INCLUSIVE = 1 };

static const char *const mistakes[] = {[INCLUSIVE] = INCLUSIVE_HELP};

static void prepare(Problem *problem) {
    int count = problem->size[0];
    problem_set_int(problem, COUNT, count);
    problem_workspace(problem, WORKSPACE, shape_1d(count / 8 + 1024));
    const unsigned *in = draw_sizes(problem, IN, count);
    unsigned *out = problem_output(problem, OUT, shape_1d(count));
    scan_in_parts(in, out, count, count, JOIN_ALL);
    for (int i = 0; problem->mistake == INCLUSIVE && count > 1 && i < count; i++)
        out[i] += in[i];
    problem->steps = 2 * (uint64_t)count;
}

static bool is_joined(const Evidence *evidence, int tile, Joining joining) {
    const Problem *problem = evidence->problem;
    unsigned *sums = problem_scratch(problem, problem_count(problem, OUT), sizeof *sums);
    scan_in_parts(problem->arguments[IN].given, sums, problem->size[0], tile, joining);
    return memcmp(sums, evidence->outcomes[OUT].got, problem_bytes(problem, OUT)) == 0;
}

/* The student chooses the tile, so its length is taken from where the sums first go wrong. */
static const char *explain(const Evidence *evidence) {
    const Problem *problem = evidence->problem;
    const unsigned *got = evidence->outcomes[OUT].got;
    const unsigned *expected = problem->arguments[OUT].expected;
    int count = problem->size[0];
    int right = 0;
    while (got && right < count && got[right] == expected[right])
        right++;
    if (right == 0 || right == count || right % WARP_LANES != 0)
        return NULL;
    if (is_joined(evidence, right, JOIN_NONE))
        return problem_text(problem,
                            "the sums start again every %s values: add to each part the total of "
                            "all the parts before it",
                            problem_digits(problem, (uint64_t)right));
    if (is_joined(evidence, right / 2, JOIN_PREVIOUS))
        return problem_text(problem,
                            "each part of %s values adds the total of the one just before it, but "
                            "needs those of all before it: scan the totals",
                            problem_digits(problem, (uint64_t)right / 2));
    return NULL;
}

static const char *advise_stores(const Evidence *evidence) {
    return stores_are_dense(&evidence->outcomes[OUT].counts)
               ? "the lanes store side by side, but each sum is stored several times: store it "
                 "only when it is final"
               : NULL;
}

/* A launch of several blocks that makes the whole scan has blocks that wait for others. */
static void present(const Evidence *evidence, Display *display) {
    const Counts *total = &evidence->total;
    const LaunchCounts *launch = evidence->launches;
    uint64_t loaded = evidence->outcomes[IN].counts.of[COUNTER_GLOBAL_LOAD_BYTES] +
                      evidence->outcomes[OUT].counts.of[COUNTER_GLOBAL_LOAD_BYTES];
    if (evidence->launch_count == 1 && launch->grid.x > 1 &&
        total->of[COUNTER_GLOBAL_ATOMICS] == 0 &&
        loaded < problem_bytes(evidence->problem, IN) * 3 / 2)
        display_remark(display,
                       "Warning: the blocks seem to wait for each other, and take no tickets. CUDA "
                       "does not promise to start them in the order of blockIdx, so one could wait "
                       "for a block that has no room to start. Take each tile's number from an "
                       "atomicAdd.");
}

/* Of the workspace and of the student's own allocations. */
static uint64_t aside(const Evidence *evidence, Counter counter) {
    return evidence->outcomes[WORKSPACE].counts.of[counter] + evidence->elsewhere.of[counter];
}

static uint64_t in_arrays(const Evidence *evidence, Counter counter) {
    return evidence->outcomes[IN].counts.of[counter] + evidence->outcomes[OUT].counts.of[counter];
}

static double passes_of(const Evidence *evidence, uint64_t bytes) {
    return (double)bytes / (double)problem_bytes(evidence->problem, IN);
}

static uint64_t leeway_in_arrays(const Evidence *evidence) {
    return bytes_beyond_sectors(&evidence->outcomes[IN].counts) +
           bytes_beyond_sectors(&evidence->outcomes[OUT].counts);
}

#define MOST_PASSES 3.6

/* A pass may also go through a copy, or through other memory. What is stored there counts as loaded
 * at most once, since to read a few totals again and again is no pass over the array. */
static const char *test_passes(const Evidence *evidence) {
    uint64_t stored = aside(evidence, COUNTER_GLOBAL_STORE_BYTES);
    uint64_t loaded = aside(evidence, COUNTER_GLOBAL_LOAD_BYTES);
    uint64_t copied = evidence->total.of[COUNTER_BYTES_WITHIN_DEVICE];
    uint64_t bytes = in_arrays(evidence, COUNTER_GLOBAL_LOAD_BYTES) - leeway_in_arrays(evidence) +
                     in_arrays(evidence, COUNTER_GLOBAL_STORE_BYTES) + copied + stored +
                     (loaded < stored + copied ? loaded : stored + copied);
    if (passes_of(evidence, bytes) <= MOST_PASSES)
        return NULL;
    return problem_text(evidence->problem,
                        "with copies and other memory, that makes %.2f passes; the limit is %g",
                        passes_of(evidence, bytes), MOST_PASSES);
}

static const char *advise_passes(const Evidence *evidence) {
    uint64_t stored = in_arrays(evidence, COUNTER_GLOBAL_STORE_BYTES) +
                      aside(evidence, COUNTER_GLOBAL_STORE_BYTES) +
                      evidence->total.of[COUNTER_BYTES_WITHIN_DEVICE];
    return passes_of(evidence, stored) < 1.5
               ? "each sum is stored once, but the values are loaded too often: load them once to "
                 "add up a tile, and once to scan it"
               : NULL;
}

/* Whether a grid has grown nearly as much as the data, given that its last block was short. */
static bool keeps_pace(uint64_t blocks, uint64_t blocks_before, double growth) {
    return (double)blocks >= 0.9 * growth * ((double)blocks_before - 1);
}

/* The measured case is 20 times as long as the shorter one. If each tile adds up all the totals
 * before it, the loads of totals for each value grow nearly as much. That is harmless while they
 * are few, or where the grid stops growing, if only beyond the measured case. One that has not
 * stopped at 16 times that length still loads over half as many totals as values at full size. A
 * scan in one pass loads notices for as long as it waits. */
static const char *test_growth(const Evidence *evidence) {
    enum { MOST_GROWTH = 6 };
    const Evidence *shorter = evidence_of_case(evidence, SHORTER);
    if (!shorter || passes_of(evidence, in_arrays(evidence, COUNTER_GLOBAL_LOAD_BYTES)) < 1.5)
        return NULL;
    double here = passes_of(evidence, aside(evidence, COUNTER_GLOBAL_LOAD_BYTES));
    double there = passes_of(shorter, aside(shorter, COUNTER_GLOBAL_LOAD_BYTES));
    double longer = (double)evidence->problem->size[0] / shorter->problem->size[0];
    uint64_t blocks = evidence_most_blocks(evidence);
    if (here < 0.5 || there == 0 || here < MOST_GROWTH * there ||
        !keeps_pace(blocks, evidence_most_blocks(shorter), longer) ||
        !keeps_pace(evidence_blocks_with_more_data(evidence), blocks, EVIDENCE_MORE_DATA))
        return NULL;
    return problem_text(evidence->problem,
                        "for %.0f times as many values, your threads load %.0f times as much from "
                        "the workspace or from memory of their own",
                        longer, longer * here / there);
}

static const char *advise_work(const Evidence *evidence) {
    uint64_t loaded = aside(evidence, COUNTER_GLOBAL_LOAD_BYTES);
    bool rereads =
        loaded > 4 * aside(evidence, COUNTER_GLOBAL_STORE_BYTES) && passes_of(evidence, loaded) > 3;
    return rereads || test_growth(evidence)
               ? "the same totals are loaded again and again, as when each tile adds up all those "
                 "before it: scan the totals once, so that a tile loads only its own starting sum"
               : NULL;
}

static const Rule rules[] = {
    /* Doubling in global memory takes 50. Scanning the tiles and then adding to them takes 4,
     * adding them up and then scanning them 3, and looking back 2. */
    {"Work in proportion to the length", .points = 4, PASSES_BUDGET(6.5, IN), .test = test_growth,
     .advise = advise_work,
     .wording = SHARED_WORDS " Loads of totals, once they pass half the number of values, must "
                             "not grow much faster than the length.",
     .help = "let each block scan a tile by itself, and pass only the tiles' totals from one "
             "launch to the next"},
    {"Three passes at most", .points = 3,
     .counters = COUNTED(GLOBAL_LOAD_BYTES) | COUNTED(GLOBAL_STORE_BYTES),
     .only_in = BUFFERS(IN, OUT), .unit = "bytes loaded and stored",
     .at_most = {MULTIPLE(MOST_PASSES, BYTES_OF(IN))}, .leeway = leeway_in_arrays,
     .test = test_passes, .advise = advise_passes,
     .wording = "Copies count too, and so does what you store elsewhere, with one load of it.",
     .help = "store each sum once: first only add up each tile, then scan those totals, and last "
             "scan each tile from its own starting sum"},
    {"Coalesced stores", .points = 3, .counters = COUNTED(GLOBAL_STORE_SECTORS),
     .only_in = BUFFERS(OUT), .at_most = {MULTIPLE(2.5, SECTORS_OF(OUT))}, .advise = advise_stores,
     .help = "let neighbouring lanes store neighbouring sums. A thread that holds several in a row "
             "can store them as uint4, or hand them over in shared memory"},
};

DEFINE_TASK(
        .name = "scan",
        .summary = "Find the running sums of an array of any length, in few passes over it.",
        PARAMETERS(parameters), CASES(cases), .case_name = "{~0 value}",
        .hardware = {.size = {1 << 26}}, .stretched = SIZES(0), .prepare = prepare,
        MISTAKES(mistakes), .explain = explain, .present = present, .called_twice = true,
        .fills_device = true, .answer_points = 10, .clean_points = 5, .proofs = PROOF_ON_GPU,
        RULES(rules),
        .hints = {
            "The sum before a tile is a scan of the tiles' totals. That array is hundreds of "
            "times shorter, but it may still be too long for one block to take at once.",
            "Three launches will do. The first only adds up each tile, into the workspace. The "
            "second scans those totals in place. The third scans each tile, and adds its entry.",
            "For the second launch, let one block walk along the totals 256 at a time, and carry "
            "their sum from round to round. Or call your own function again on the totals, with "
            "the rest of the workspace, until one tile is left.",
        });
