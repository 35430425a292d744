/* arg_max: a value and its index change together, by one wide atomic or by compare-and-swap. */
#include "capped_grid.h"
#include "lockstep/task.h"

#include <math.h>

enum { SCRATCH_WORDS = 4096 };

static const SharedConstant constants[] = {AS_IN_HEADER(SCRATCH_WORDS)};

static const Type type_word = {"unsigned long long", sizeof(uint64_t), .kind = TYPE_UNSIGNED};

enum { IN, INDEX, COUNT, SCRATCH };

static const Parameter parameters[] = {
    [IN] = {"in", &type_float, .pass = DEVICE_IN},
    [INDEX] = {"index", &type_int, .pass = DEVICE_OUT},
    [COUNT] = {"count", &type_int, .pass = BY_VALUE},
    [SCRATCH] = {"scratch", &type_word, .pass = DEVICE_WORKSPACE},
};

/* The sizes are the count, and what the values are like. */
enum { MIXED, NEGATIVE, TIED, RISING, CLOSE, FALLING };
enum { SMALLER_CASE = 6 };

/* Where the values rise, every thread has a new record, so a peek at the best saves no atomic. */
static const Case cases[] = {
    {.size = {1, RISING}},
    {"tiny: {0 value}", .size = {9, TIED}, .tiny = true},
    {.size = {33, FALLING}},
    {.size = {1025, NEGATIVE}},
    {.size = {4099, CLOSE}},
    {.size = {8192, MIXED}},
    [SMALLER_CASE] = {.size = {20011, TIED}},
    {.size = {300007, MIXED}, .measured = true},
    {.size = {300007, RISING}, .measured = true},
};

/* Ties that one thread of a large grid meets in different rounds. */
static const Case further[] = {{.size = {1100009, TIED}}};

static float value_at(Problem *problem, int i) {
    int count = problem->size[0];
    switch (problem->size[1]) {
    case NEGATIVE: /* below any modest starting value */
        return problem_draw_float(problem, -3.4e38F, -3e38F);
    case TIED: /* a sensor that saturates, though not at first */
        if (problem->test_case->tiny)
            return i % 4 == 2 ? 9 : (float)problem_draw_int(problem, -8, 8);
        return fminf(problem_draw_float(problem, -50, i < count / 7 ? 40 : 90), 42.5F);
    case RISING:
        return (float)(2 * i - count) / 8 + problem_draw_float(problem, 0.01F, 0.1F);
    case FALLING:
        return problem_draw_float(problem, 0.25F, 0.75F) - (float)i;
    case CLOSE: /* they differ only in their last bits */
        return 1 + (float)problem_draw_int(problem, 0, 100) * 0x1p-23F;
    default:
        return problem_draw_float(problem, -2000, 1000);
    }
}

static int first_largest(const float *in, int count) {
    int best = 0;
    for (int i = 1; i < count; i++)
        best = in[i] > in[best] ? i : best;
    return best;
}

static void prepare(Problem *problem) {
    int count = problem->size[0];
    problem_set_int(problem, COUNT, count);
    problem_workspace(problem, SCRATCH, shape_1d(SCRATCH_WORDS));
    float *in = problem_input(problem, IN, shape_1d(count));
    int *index = problem_output(problem, INDEX, shape_single());
    for (int i = 0; i < count; i++)
        in[i] = value_at(problem, i);
    /* The winner is the last lane of its warp, and leads by one bit. */
    if (problem->size[1] == CLOSE)
        in[problem_draw_int(problem, count / 2, count - WARP_LANES - 1) | (WARP_LANES - 1)] =
            nextafterf(in[first_largest(in, count)], INFINITY);
    *index = first_largest(in, count);
}

static const char *explain(const Evidence *evidence) {
    enum { FEWEST_VALUES = 1000 }; /* among fewer, a wrong index may fit by chance */
    const Problem *problem = evidence->problem;
    const BufferOutcome *outcome = &evidence->outcomes[INDEX];
    const float *in = problem->arguments[IN].given;
    int count = problem->size[0];
    if (!outcome->got || (outcome->unset && outcome->unset[0]))
        return NULL;
    int got = *(const int *)outcome->got;
    int expected = *(const int *)problem->arguments[INDEX].expected;
    if (got < 0 || got >= count || got == expected)
        return NULL;
    if (in[got] == in[expected])
        return problem_text(problem,
                            "in[%d] and in[%d] are both %g: of equal values the lower index must "
                            "win, in every comparison",
                            expected, got, in[got]);
    bool smallest = count >= FEWEST_VALUES && problem->size[1] != CLOSE;
    for (int i = 0; smallest && i < count; i++)
        smallest = in[i] >= in[got];
    if (smallest && in[got] < 0)
        return "that is the place of the smallest value. If you compare the bits of floats as "
               "integers: those of a negative float grow as it falls, and its top bit is set";
    return NULL;
}

enum { VALUES_AN_ATOMIC = 50, VALUES_A_TURN = 3 };

static uint64_t leeway_of_atomics(const Evidence *evidence) {
    uint64_t warps = evidence->total.of[COUNTER_THREADS] / WARP_LANES;
    bool overspends = evidence->total.of[COUNTER_GLOBAL_ATOMICS] >
                      problem_count(evidence->problem, IN) / VALUES_AN_ATOMIC;
    return grid_is_capped(evidence, SMALLER_CASE, overspends) ? 2 * warps : 0;
}

/* Only a thread that has first compared several values has anything to show for its turn. */
static uint64_t leeway_of_turns(const Evidence *evidence) {
    const uint64_t *total = evidence->total.of;
    bool once_each = total[COUNTER_GLOBAL_ATOMIC_CONTENTION] == 0 &&
                     total[COUNTER_SHARED_ATOMIC_CONTENTION] <= total[COUNTER_THREADS];
    bool overspends = total[COUNTER_SHARED_ATOMIC_CONTENTION] >
                      problem_count(evidence->problem, IN) / VALUES_A_TURN;
    return once_each && grid_is_capped(evidence, SMALLER_CASE, overspends) ? total[COUNTER_THREADS]
                                                                           : 0;
}

#define MOST_PASSES 1.75

/* One lane of a warp may look at the best index so far, at its value, and at its own again. */
static uint64_t leeway_of_loads(const Evidence *evidence) {
    const uint64_t *total = evidence->total.of;
    uint64_t bytes = problem_bytes(evidence->problem, IN);
    bool one_pass = total[COUNTER_GLOBAL_LOAD_BYTES] <= bytes + bytes / 4;
    bool overspends =
        (double)(total[COUNTER_GLOBAL_LOAD_SECTORS] * SECTOR_BYTES) > MOST_PASSES * (double)bytes;
    return one_pass && grid_is_capped(evidence, SMALLER_CASE, overspends)
               ? 3 * total[COUNTER_THREADS] / WARP_LANES
               : 0;
}

static const char *advise_atomics(const Evidence *evidence) {
    if (evidence->total.of[COUNTER_GLOBAL_ATOMIC_CONTENTION] > 0)
        return NULL;
    return "one lane at a time is a good start, but too many still come to one address: let each "
           "thread first compare many values in a grid-stride loop, or send one for a whole block";
}

static const Rule rules[] = {
    /* One for each warp of 32 values is over. A lock for each block of 128 is within. */
    {"Few atomics on one address", .points = 6, .counters = COUNTED(GLOBAL_ATOMICS),
     .at_most = {FOR_EVERY(1, VALUES_AN_ATOMIC, ELEMENTS_OF(IN))}, .leeway = leeway_of_atomics,
     .wording = "A grid that has stopped growing with the input may have two more for each warp.",
     .advise = advise_atomics,
     .help = "find the best of each thread, warp and block first, and offer only that"},
    {"Lanes do not queue", .points = 3,
     .counters = COUNTED(GLOBAL_ATOMIC_CONTENTION) | COUNTED(SHARED_ATOMIC_CONTENTION),
     .unit = "turns waited by atomics", .at_most = {FOR_EVERY(1, VALUES_A_TURN, ELEMENTS_OF(IN))},
     .leeway = leeway_of_turns,
     .wording = "Such a grid may have one more for each thread, in shared memory.",
     .help = "the lanes of a warp take turns at one address: let them find their best with "
             "__shfl_down_sync, and send one lane"},
    {"One pass over the input", .points = 3, .counters = COUNTED(GLOBAL_LOAD_SECTORS),
     .at_most = {MULTIPLE(MOST_PASSES, SECTORS_OF(IN))}, .leeway = leeway_of_loads,
     .wording = "Such a grid may have three more for each warp, if it loads each value once.",
     .help = "load each value once, with neighbouring lanes loading neighbouring values, and carry "
             "its index along with it"},
};

static void present(const Evidence *evidence, Display *display) {
    if (evidence->elsewhere.of[COUNTER_GLOBAL_ATOMICS] > 0 &&
        evidence->total.of[COUNTER_ALLOCATIONS] == 0)
        display_remark(display, "Your atomics go to a variable of your own. It keeps its value "
                                "from call to call, so make sure that each call resets it.");
}

DEFINE_TASK(.name = "arg_max", .summary = "Find where an array has its largest value.",
            PARAMETERS(parameters), CONSTANTS(constants), CASES(cases), FURTHER(further),
            .case_name = "{~0 value} {?1 of either sign|below zero|with ties|on the rise|close "
                         "together|on the fall}",
            .hardware = {.size = {1 << 26, MIXED}}, .stretched = SIZES(0), .called_twice = true,
            .fills_device = true, .prepare = prepare, .explain = explain, .present = present,
            .answer_points = 9, .clean_points = 4, .proofs = PROOF_ON_GPU, RULES(rules),
            .hints = {
                "Two atomics, one for the value and one for the index, can be won by different "
                "threads. Can one number stand for both?",
                "atomicMax takes an unsigned long long. Put the value's rank in its upper half. In "
                "the lower half put something that is larger for a smaller index.",
                "bits = __float_as_uint(value); rank = bits >> 31 ? ~bits : bits | 0x80000000; the "
                "bid is (unsigned long long)rank << 32 | ~(unsigned)i. Reduce bids with max, as "
                "lab 8 reduced sums. A second kernel of one thread takes the index out.",
            });
