/* merge: dividing the output evenly, whatever the inputs are like. */
#include "keys.h"
#include "traffic.h"

enum { A, A_COUNT, B, B_COUNT, OUT, WORKSPACE };

static const Parameter parameters[] = {
    [A] = {"a", &type_unsigned, .pass = DEVICE_IN},
    [A_COUNT] = {"a_count", &type_int, .pass = BY_VALUE},
    [B] = {"b", &type_unsigned, .pass = DEVICE_IN},
    [B_COUNT] = {"b_count", &type_int, .pass = BY_VALUE},
    [OUT] = {"out", &type_unsigned, .pass = DEVICE_OUT},
    [WORKSPACE] = {"workspace", &type_int, .pass = DEVICE_WORKSPACE},
};

/* The third size. */
enum { CLUMPED, A_FIRST, B_FIRST, EXTREMES };
enum { LONGER_CASE = 5 };

static const Case cases[] = {
    {.size = {1, 1}},
    {"tiny: {0} and {1 key}", .size = {5, 7}, .tiny = true},
    {"{0} and {1 key}, all of a first", .size = {2500, 1084, A_FIRST}},
    {"{0} and {1 key}, all of b first", .size = {3, 2046, B_FIRST}},
    {"{0} and {1 key}, all 0 or the largest", .size = {1999, 2311, EXTREMES}},
    [LONGER_CASE] = {.size = {66000, 35001}},
    {.size = {21001, 19013}, .measured = true},
};

/* How many keys, from the `done`th of the merged array, come from one input, and from which. The
 * inputs mostly take turns, as two logs do, but each has one burst of half of its keys. */
static int draw_clump(Problem *problem, const int done[2], bool burst[2], int *side) {
    enum { CLUMP_BITS = 3 };
    const int *counts = problem->size;
    int order = problem->size[2];
    if (done[0] == counts[0] || done[1] == counts[1])
        *side = done[0] == counts[0];
    else if (order == A_FIRST || order == B_FIRST)
        *side = order == B_FIRST;
    else
        *side = problem_draw_int(problem, 0, 1);
    if (problem->test_case->tiny)
        return 1;
    if (burst[*side] || done[*side] < counts[*side] / (*side ? 3 : 8))
        return draw_skewed(problem, CLUMP_BITS);
    burst[*side] = true;
    return counts[*side] / 2 + 1;
}

/* The keys rise over nearly the whole range, and a third of them equal the one before. */
static unsigned next_key(Problem *problem, unsigned key, int index, int count) {
    if (problem->size[2] == EXTREMES)
        return index < count / 3 ? 0 : UINT_MAX;
    if (index > 0 && problem_draw_int(problem, 1, 3) == 1)
        return key;
    int most = problem->test_case->tiny ? 4 : (int)(UINT_MAX / (unsigned)count);
    unsigned step = (unsigned)problem_draw_int(problem, most / 2, most);
    step += problem->test_case->tiny ? 0 : step / 2;
    return key > UINT_MAX - step ? UINT_MAX : key + step;
}

/* The merged array is drawn first, and dealt out to the inputs. */
static void prepare(Problem *problem) {
    const int *counts = problem->size;
    int count = counts[0] + counts[1];
    problem_set_int(problem, A_COUNT, counts[0]);
    problem_set_int(problem, B_COUNT, counts[1]);
    problem_workspace(problem, WORKSPACE, shape_1d(count / 8 + 1024));
    unsigned *inputs[2] = {problem_input(problem, A, shape_1d(counts[0])),
                           problem_input(problem, B, shape_1d(counts[1]))};
    unsigned *out = problem_output(problem, OUT, shape_1d(count));
    int done[2] = {0};
    bool burst[2] = {false};
    unsigned key = 0;
    for (int k = 0; k < count;) {
        int side = 0;
        for (int left = draw_clump(problem, done, burst, &side);
             left > 0 && done[side] < counts[side]; left--, k++)
            out[k] = inputs[side][done[side]++] = key = next_key(problem, key, k, count);
    }
    problem->launches_steer = true;
    /* Where one input comes wholly first, two copies are a sound answer. */
    bool is_apart = counts[2] == A_FIRST || counts[2] == B_FIRST;
    problem->steps = is_apart ? 2 : 4 * (uint64_t)count;
}

static bool holds(const Problem *problem, int parameter, unsigned key) {
    const unsigned *keys = problem->arguments[parameter].given;
    size_t low = 0;
    size_t high = problem_count(problem, parameter);
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(keys[middle] <= key ? &low : &high) = middle;
    }
    return keys[low] == key;
}

/* Places stay empty, and only for keys that both inputs have. */
static const char *explain(const Evidence *evidence) {
    enum { FEWEST_HOLES = 20 };
    const Problem *problem = evidence->problem;
    const BufferOutcome *out = &evidence->outcomes[OUT];
    const unsigned *expected = problem->arguments[OUT].expected;
    size_t holes = 0;
    for (size_t k = 0; out->unset && k < problem_count(problem, OUT); k++) {
        if (out->unset[k] && !(holds(problem, A, expected[k]) && holds(problem, B, expected[k])))
            return NULL;
        holes += out->unset[k];
    }
    return holes < FEWEST_HOLES || problem->size[2] != CLUMPED
               ? NULL
               : "places stay empty only where `a` and `b` have the same key, so both claim the "
                 "same place: let the keys of `a` go first, by using < in one search and <= in the "
                 "other";
}

static void present(const Evidence *evidence, Display *display) {
    enum { KEYS_A_PIXEL = 64, CUT_EVERY = 4096, MARGIN = 3 };
    const Problem *problem = evidence->problem;
    if (problem->on_hardware)
        return;
    const unsigned *a = problem->arguments[A].given;
    const unsigned *out = evidence->outcomes[OUT].got;
    size_t a_count = problem_count(problem, A);
    size_t width = a_count / KEYS_A_PIXEL + 2 * MARGIN + 1;
    Colour *pixels = display_picture(
        display, "path",
        "The merge as a path: right for a key of a, down for one of b, and a dot every 4,096 keys.",
        width, problem_count(problem, B) / KEYS_A_PIXEL + 2 * MARGIN + 1);
    for (int dots = 0; dots <= 1; dots++)
        for (size_t k = 0, i = 0; k < problem_count(problem, OUT); k++) {
            size_t reach = dots && k % CUT_EVERY == 0 ? MARGIN : !dots;
            size_t x = i / KEYS_A_PIXEL + MARGIN - reach;
            size_t y = (k - i) / KEYS_A_PIXEL + MARGIN - reach;
            for (size_t side = 2 * reach + 1, at = 0; reach > 0 && at < side * side; at++)
                pixels[(y + at / side) * width + x + at % side] =
                    dots ? (Colour){255, 170, 60} : (Colour){120, 180, 255};
            i += i < a_count && a[i] == out[k];
        }
}

static const char *advise_stores(const Evidence *evidence) {
    return stores_are_dense(&evidence->outcomes[OUT].counts)
               ? "the lanes store side by side, but each key is stored several times: store it "
                 "once, in its final place"
               : NULL;
}

/* A warp is also slow when the shares are even, but long, or done by one lane, or done dearly. */
static const char *advise_shares(const Evidence *evidence) {
    enum { LONG_RUN = 8, LONG_STRETCH = 4096, FEW_LANES = 8 };
    const LaunchCounts *slowest = evidence->launches;
    if (evidence->launch_count == 0)
        return NULL;
    for (size_t i = 1; i < evidence->launch_count; i++)
        if (evidence->launches[i].counts.of[COUNTER_LONGEST_WARP] >
            slowest->counts.of[COUNTER_LONGEST_WARP])
            slowest = &evidence->launches[i];
    const uint64_t *of = slowest->counts.of;
    uint64_t longest = of[COUNTER_LONGEST_WARP];
    uint64_t keys = problem_count(evidence->problem, OUT);
    uint64_t blocks = (uint64_t)slowest->grid.x * slowest->grid.y * slowest->grid.z;
    uint64_t warps = blocks * ((of[COUNTER_THREADS] / blocks + WARP_LANES - 1) / WARP_LANES);
    bool even = longest * warps <= 2 * of[COUNTER_INSTRUCTIONS];
    if (keys > LONG_STRETCH * blocks && !even)
        return NULL;
    if (longest < evidence->total.of[COUNTER_LONGEST_WARP] / 2)
        return "this is the sum over many launches, each of which waits for the last: one can "
               "find all the cuts, and one more can merge all the tiles";
    if (of[COUNTER_LANE_INSTRUCTIONS] < FEW_LANES * of[COUNTER_INSTRUCTIONS] &&
        longest * blocks <= 2 * of[COUNTER_INSTRUCTIONS])
        return "the blocks have even shares, but few of their lanes work at a time: let every "
               "thread search the tile's two pieces for its own place, and merge a few keys from "
               "there";
    if (!even)
        return NULL;
    return keys > LONG_RUN * of[COUNTER_THREADS]
               ? "the shares are even, but each thread has many keys: launch more threads, with "
                 "at most 8 keys for each"
               : "the shares are even, but each key takes many instructions: find a thread's place "
                 "by one binary search, if it now goes through the tile or searches again and "
                 "again";
}

/* A grid that is sized to fill a GPU has short tiles in a case that a simulator can afford. The two
 * searches of each block look dear there, though at full size they are nothing. */
static uint64_t leeway_of_searches(const Evidence *evidence) {
    enum { SECTORS_A_BLOCK = 64 };
    const Evidence *longer = evidence_of_case(evidence, LONGER_CASE);
    bool stages =
        evidence->total.of[COUNTER_SHARED_STORE_BYTES] >= problem_bytes(evidence->problem, OUT);
    uint64_t blocks = evidence_most_blocks(evidence);
    return stages && longer && evidence_most_blocks(longer) == blocks ? SECTORS_A_BLOCK * blocks
                                                                      : 0;
}

static const Rule rules[] = {
    /* A search for each key takes 6.2. Tiles of 256 take 2.8, or 3.6 with the textbook's co-rank
     * function, which compares two pairs of keys in each step. */
    {"Few searches in global memory", .points = 3, .counters = COUNTED(GLOBAL_LOAD_SECTORS),
     .at_most = {MULTIPLE(4.5, SECTORS_OF(A, B))}, .leeway = leeway_of_searches,
     .wording = "A grid that is the same for any length may have 64 more for each block that "
                "merges in shared memory.",
     .help = "search global memory only for the two ends of a tile of 256 keys or more, with one "
             "thread for each. Then copy the tile's pieces to shared memory, and search there"},
    {"Short, even shares", .points = 3, .counters = COUNTED(LONGEST_WARP),
     .at_most = {FOR_EVERY(1, 16, ELEMENTS_OF(OUT))}, .advise = advise_shares,
     .help = "give every block a short stretch of the output, of the same length. A stretch of "
             "one input may have any number of the other's keys within it"},
    {"Coalesced stores", .points = 2, .counters = COUNTED(GLOBAL_STORE_SECTORS),
     .only_in = BUFFERS(OUT), .at_most = {MULTIPLE(2.5, SECTORS_OF(OUT))}, .advise = advise_stores,
     .help = "merge into shared memory, and then let neighbouring lanes store neighbouring keys"},
};

DEFINE_TASK(.name = "merge",
            .summary = "Merge two sorted arrays, with an even share of the work for every warp.",
            PARAMETERS(parameters), CASES(cases), .case_name = "{~0} and {~1 key}",
            .hardware = {.size = {1 << 25, 1 << 25}}, .stretched = SIZES(0, 1), .prepare = prepare,
            .explain = explain, .present = present, .called_twice = true, .fills_device = true,
            .answer_points = 8, .clean_points = 4, .proofs = PROOF_ON_GPU, RULES(rules),
            .hints = {
                "The first k keys of the output are the first i of a and the first k - i of b. If "
                "you can find i for any k, a block can make any stretch of the output by itself.",
                "Find i by a binary search from max(0, k - b_count) to min(k, a_count). It is too "
                "small as long as a[i] <= b[k - 1 - i].",
                "Search for both ends of the block's tile, and copy the two pieces between them to "
                "shared memory. Each thread then runs the same search on those pieces for its own "
                "k, and takes the smaller of the next two keys, unless one piece is used up.",
            });
