/* block_scan: shuffles within each warp, and one exchange among the warps. */
#include "sums.h"

enum { SEGMENT = 256 };

static const SharedConstant constants[] = {AS_IN_HEADER(SEGMENT)};

enum { IN, OUT, COUNT };

static const Parameter parameters[] = {
    [IN] = {"in", &type_unsigned, .pass = DEVICE_IN},
    [OUT] = {"out", &type_unsigned, .pass = DEVICE_OUT},
    [COUNT] = {"count", &type_int, .pass = BY_VALUE},
};

static const Case cases[] = {
    {.size = {1}},
    {"tiny: {0 value}", .size = {9}, .tiny = true},
    {.size = {37}},
    {.size = {SEGMENT}},
    {.size = {4 * SEGMENT + 2}},
    {.size = {16411}, .measured = true},
};

enum { INCLUSIVE = 1, WARPS_APART, PREVIOUS_WARP, OWN_WARP_TOO };

static const char *const mistakes[] = {
    [INCLUSIVE] = INCLUSIVE_HELP,
    [WARPS_APART] = "the sums start again at every warp: add the totals of the warps before it, "
                    "which must come through shared memory",
    [PREVIOUS_WARP] = "each warp adds the total of the warp just before it, but needs those of all "
                      "the warps before it",
    [OWN_WARP_TOO] =
        "each warp adds its own total too, but needs only those of the warps before it",
};

static void prepare(Problem *problem) {
    static const Joining joinings[COUNT_OF(mistakes)] = {
        [WARPS_APART] = JOIN_NONE, [PREVIOUS_WARP] = JOIN_PREVIOUS, [OWN_WARP_TOO] = JOIN_OWN_TOO};
    int count = problem->size[0];
    problem_set_int(problem, COUNT, count);
    const unsigned *in = draw_sizes(problem, IN, count);
    unsigned *out = problem_output(problem, OUT, shape_1d(count));
    for (int start = 0; start < count; start += SEGMENT)
        scan_in_parts(in + start, out + start, count - start < SEGMENT ? count - start : SEGMENT,
                      WARP_LANES, joinings[problem->mistake]);
    /* With one value, that would be any copy of the input. */
    for (int i = 0; problem->mistake == INCLUSIVE && count > 1 && i < count; i++)
        out[i] += in[i];
    problem->steps = 2 * (uint64_t)count;
}

#define MOST_SHUFFLES 28

/* Doubling takes 5 shuffles, or 11 if every warp also scans the totals. Lane by lane takes 31. */
static const char *test_shuffles(const Evidence *evidence) {
    const Problem *problem = evidence->problem;
    uint64_t threads = evidence->total.of[COUNTER_THREADS];
    uint64_t values = (problem_count(problem, IN) + SEGMENT - 1) / SEGMENT * SEGMENT;
    uint64_t most = MOST_SHUFFLES * ((threads > values ? threads : values) / WARP_LANES);
    uint64_t shuffles = evidence->total.of[COUNTER_SHUFFLES];
    return shuffles <= most
               ? NULL
               : problem_text(problem, "%s shuffles; the limit is %s",
                              problem_digits(problem, shuffles), problem_digits(problem, most));
}

static const char *advise_steps(const Evidence *evidence) {
    return test_shuffles(evidence) ? "five shuffles scan a warp: add the sum from 1 lane below, "
                                     "then from 2, 4, 8 and 16"
                                   : NULL;
}

static const Rule rules[] = {
    /* Doubling takes 16, or 8 with two buffers, as does the tree. Shuffles take 1 to 3. */
    {"Few steps", .points = 3, .counters = COUNTED(BARRIERS),
     .at_most = {FOR_EVERY(5, WARP_LANES, ELEMENTS_OF(IN))}, .test = test_shuffles,
     .advise = advise_steps, .wording = "Shuffles: at most " SPELT(MOST_SHUFFLES) " for as many.",
     .help = "scan each warp with __shfl_up_sync, which needs no barrier, and let the block meet "
             "only to exchange the warps' totals"},
    /* Doubling takes 15 or more. A thread that reads all eight totals takes 9. */
    {"Sums stay in registers", .points = 2,
     .counters = COUNTED(SHARED_LOAD_REQUESTS) | COUNTED(SHARED_STORE_REQUESTS),
     .unit = "requests to shared memory", .at_most = {FOR_EVERY(12, WARP_LANES, ELEMENTS_OF(IN))},
     .help = "pass sums from lane to lane by shuffles, and put only each warp's total in shared "
             "memory"},
    {"One coalesced pass", .points = 1,
     .counters = COUNTED(GLOBAL_LOAD_SECTORS) | COUNTED(GLOBAL_STORE_SECTORS),
     .unit = "sectors loaded and stored", .at_most = {MULTIPLE(2.25, SECTORS_OF(IN, OUT))},
     .help = "load each value once and store each sum once, with neighbouring lanes on "
             "neighbouring values, or on neighbouring uint4"},
};

DEFINE_TASK(
        .name = "block_scan",
        .summary = "Find the running sums within each segment of 256 values, with few barriers.",
        PARAMETERS(parameters), CONSTANTS(constants), CASES(cases), .case_name = "{~0 value}",
        .hardware = {.size = {1 << 26}}, .stretched = SIZES(0), .prepare = prepare,
        MISTAKES(mistakes), .outdone = true, .called_twice = true, .fills_device = true,
        .answer_points = 6, .clean_points = 3, .proofs = PROOF_ON_GPU, RULES(rules),
        .hints = {
            "The given loop works within a warp too, with __shfl_up_sync in place of shared "
            "memory. It then takes five steps and no barrier.",
            "Every lane shuffles, but only a lane whose number is at least the distance adds "
            "what it got. After the five steps, lane 31 holds the total of the warp.",
            "Let lane 31 store that in totals[warp], and call __syncthreads(). Each thread then "
            "adds totals[0] to totals[warp - 1] to its sum, and subtracts its own value.",
        });
