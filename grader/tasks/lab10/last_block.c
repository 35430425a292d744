/* last_block: blocks hand their sums to the last of them, with a fence and a ticket. The race check
 * judges the handover. The rules ask that there is one. */
#include "capped_grid.h"
#include "lockstep/task.h"

#include <math.h>

enum { MAX_PARTIALS = 1024 };

static const SharedConstant constants[] = {AS_IN_HEADER(MAX_PARTIALS)};

enum { IN, SUM, COUNT, PARTIALS, TICKETS };

static const Parameter parameters[] = {
    [IN] = {"in", &type_float, .pass = DEVICE_IN},
    [SUM] = {"sum", &type_float, .pass = DEVICE_OUT},
    [COUNT] = {"count", &type_int, .pass = BY_VALUE},
    [PARTIALS] = {"partials", &type_float, .pass = DEVICE_WORKSPACE},
    [TICKETS] = {"tickets", &type_unsigned, .pass = DEVICE_WORKSPACE},
};

/* The measured case has more blocks of 256 values than there is room for in `partials`. */
static const Case cases[] = {
    {.size = {1}},     {"tiny: {0 value}", .size = {6}, .tiny = true},
    {.size = {257}},   {.size = {8192}},
    {.size = {70001}}, {.size = {300007}, .measured = true},
};

static const Case rounding_case = {"values that cancel", .size = {270000}};

/* Each value has its negative somewhere, so the sum that is computed is all rounding. */
static void draw_cancelling(Problem *problem, float *in, int count) {
    for (int i = 0; i < count; i++)
        in[i] = i % 2 ? -in[i - 1]
                      : ldexpf(problem_draw_float(problem, 1, 2), problem_draw_int(problem, 0, 7));
    for (int i = count - 1; i > 0; i--) {
        int other = problem_draw_int(problem, 0, i);
        float value = in[i];
        in[i] = in[other];
        in[other] = value;
    }
}

/* Odd sixteenths of either sign add up exactly in any order, so a lost one always shows. */
static void prepare(Problem *problem) {
    int count = problem->size[0];
    problem_set_int(problem, COUNT, count);
    problem_workspace(problem, PARTIALS, shape_1d(MAX_PARTIALS));
    problem_workspace(problem, TICKETS, shape_single());
    float *in = problem_input(problem, IN, shape_1d(count));
    float *sum = problem_output(problem, SUM, shape_single());
    if (problem->test_case == &rounding_case) {
        draw_cancelling(problem, in, count);
        return;
    }
    while (*sum == 0)
        for (int i = 0; i < count; i++) {
            in[i] = problem->test_case->tiny
                        ? problem_draw_float(problem, -4, 10)
                        : (float)(2 * problem_draw_int(problem, -50, 49) + 1) / 16;
            *sum += in[i];
        }
}

static uint64_t outside_parameters(const Evidence *evidence, Counter counter) {
    return evidence->outcomes[PARTIALS].counts.of[counter] + evidence->elsewhere.of[counter];
}

/* One that only clears memory reads nothing. */
static uint64_t working_launches(const Evidence *evidence) {
    const CounterSet reads =
        COUNTED(GLOBAL_LOAD_REQUESTS) | COUNTED(TEXTURE_REQUESTS) | COUNTED(GLOBAL_ATOMICS);
    uint64_t working = 0;
    for (size_t i = 0; i < evidence->launch_count; i++)
        working += counts_sum(&evidence->launches[i].counts, reads) > 0;
    return working;
}

static const char *test_launches(const Evidence *evidence) {
    if (working_launches(evidence) > 1)
        return problem_text(evidence->problem, "the sum takes %s launches",
                            problem_digits(evidence->problem, working_launches(evidence)));
    /* A kernel that finishes the sum loads more than the input, or has atomics do it. */
    const uint64_t *total = evidence->total.of;
    bool loads_only_input =
        total[COUNTER_GLOBAL_ATOMICS] == 0 &&
        total[COUNTER_GLOBAL_LOAD_BYTES] == problem_bytes(evidence->problem, IN);
    if (evidence_most_blocks(evidence) > 1 && loads_only_input)
        return "your kernel leaves the blocks' sums for the host or a library to add";
    return NULL;
}

/* Where atomics do the adding, next to nothing is stored or loaded beside the input. */
static const char *test_order(const Evidence *evidence) {
    enum { ATOMICS_A_WORD = 4 };
    const Problem *problem = evidence->problem;
    uint64_t on_sum = evidence->outcomes[SUM].counts.of[COUNTER_GLOBAL_ATOMICS];
    if (on_sum > 2)
        return problem_text(problem, "%s atomics change *sum, in whatever order they arrive",
                            problem_digits(problem, on_sum));
    uint64_t atomics = outside_parameters(evidence, COUNTER_GLOBAL_ATOMICS);
    uint64_t words = (outside_parameters(evidence, COUNTER_GLOBAL_LOAD_BYTES) +
                      outside_parameters(evidence, COUNTER_GLOBAL_STORE_BYTES)) /
                     sizeof(float);
    if (atomics <= ATOMICS_A_WORD * words)
        return NULL;
    return problem_text(problem,
                        "the blocks do not each store a partial sum: scratch memory has %s "
                        "atomics, and only %s words loaded or stored",
                        problem_digits(problem, atomics), problem_digits(problem, words));
}

static const char *test_design(const Evidence *evidence) {
    const char *amiss = test_launches(evidence);
    return amiss ? amiss : test_order(evidence);
}

static const char *test_handover(const Evidence *evidence) {
    const char *amiss = test_design(evidence);
    if (amiss || !evidence->varies_with_order)
        return amiss;
    return "with values that round, the sum changes when blocks and warps run in another order";
}

static const char *advise_handover(const Evidence *evidence) {
    if (test_design(evidence))
        return NULL;
    return "let nothing about the adding depend on who comes first: store each block's sum in "
           "partials[blockIdx.x], and let the last block add all of them by their index, its own "
           "among them";
}

#define ALL_ATOMICS (COUNTED(GLOBAL_ATOMICS) | COUNTED(SHARED_ATOMICS))

static const char *test_tickets(const Evidence *evidence) {
    const Problem *problem = evidence->problem;
    uint64_t atomics = counts_sum(&evidence->total, ALL_ATOMICS);
    uint64_t limit = 2 * evidence_most_blocks(evidence) + 2;
    if (atomics <= limit)
        return NULL;
    return problem_text(problem, "%s atomic operations; the limit is %s",
                        problem_digits(problem, atomics), problem_digits(problem, limit));
}

static const char *advise_tickets(const Evidence *evidence) {
    if (evidence->total.of[COUNTER_SHARED_ATOMICS] == 0)
        return NULL;
    return "atomics in shared memory come in any order too: add up the block with block_sum, and "
           "let its thread 0 take one ticket";
}

static const Rule rules[] = {
    {"The last block finishes the sum", .points = 8, .test = test_handover,
     .advise = advise_handover,
     .wording = "Blocks store their partial sums, and the same launch adds those up without "
                "atomics, to the same bits in whatever order blocks run. Another launch may "
                "clear memory first.",
     .help = "store each block's sum in partials[blockIdx.x], and then take a ticket with "
             "atomicAdd; the block that gets the last ticket adds up the sums"},
    {"A ticket for each block", .points = 2, .counters = ALL_ATOMICS, .test = test_tickets,
     .wording = "Atomic operations: at most two for each block, plus two.",
     .advise = advise_tickets,
     .help = "add up the block with block_sum, and let its thread 0 take one ticket"},
    {"One pass over the input", .points = 2, .counters = COUNTED(GLOBAL_LOAD_SECTORS),
     .at_most = {MULTIPLE(1.5, SECTORS_OF(IN))},
     .help = "load each value once, with neighbouring lanes loading neighbouring values, and let "
             "only the last block read the partial sums"},
};

static const char *explain(const Evidence *evidence) {
    const BufferOutcome *sum = &evidence->outcomes[SUM];
    const Counts *partials = &evidence->outcomes[PARTIALS].counts;
    const Counts *tickets = &evidence->outcomes[TICKETS].counts;
    uint64_t blocks = evidence_most_blocks(evidence);
    if (blocks > MAX_PARTIALS && partials->of[COUNTER_GLOBAL_STORE_REQUESTS] > 0)
        return "there are more blocks than `partials` has room for: launch at most MAX_PARTIALS, "
               "with a grid-stride loop";
    if (blocks > 0 && sum->unset && sum->unset[0] &&
        tickets->of[COUNTER_GLOBAL_ATOMICS] == blocks &&
        tickets->of[COUNTER_GLOBAL_LOAD_BYTES] == 0 &&
        partials->of[COUNTER_GLOBAL_LOAD_REQUESTS] == 0 &&
        evidence->total.of[COUNTER_BYTES_FILLED] >= sizeof(unsigned))
        return "every block takes a ticket, but none seems to find that it is the last: an atomic "
               "returns the count from before, so the last ticket is gridDim.x - 1";
    return NULL;
}

static void present(const Evidence *evidence, Display *display) {
    const uint64_t *partials = evidence->outcomes[PARTIALS].counts.of;
    uint64_t loads = partials[COUNTER_GLOBAL_LOAD_REQUESTS];
    if (loads > 4 * WARP_LANES && partials[COUNTER_GLOBAL_LOAD_BYTES] == loads * sizeof(float))
        display_remark(display,
                       "One thread loads %s partial sums while the rest of the GPU waits. The "
                       "whole of the last block could share that.",
                       problem_digits(evidence->problem, loads));
}

DEFINE_TASK(.name = "last_block",
            .summary = "Add up an array in one launch, with the same rounding on every run.",
            PARAMETERS(parameters), CONSTANTS(constants), CASES(cases), .case_name = "{~0 value}",
            .hardware = {.size = {1 << 26}}, .stretched = SIZES(0), .called_twice = true,
            .fills_device = true, .rounding_case = &rounding_case, .prepare = prepare,
            .explain = explain, .present = present, .answer_points = 6, .clean_points = 7,
            .proofs = PROOF_ON_GPU, RULES(rules),
            .hints = {
                "No block can wait for the others. But each can find out whether it is the last to "
                "finish, from what an atomic counter returns.",
                "Thread 0 stores the block's sum in partials[blockIdx.x], and then takes a ticket. "
                "What makes sure that the store can be seen before the ticket can? And how do the "
                "block's other threads learn of the ticket?",
                "In thread 0: store, __threadfence(), is_last = atomicAdd(tickets, 1) == gridDim.x "
                "- 1 in a __shared__ bool, and __threadfence() again. After a barrier, the last "
                "block adds partials[0] to partials[gridDim.x - 1] in a loop, and calls block_sum.",
            });
