/* run_lengths: finding the right algorithm in Thrust or CUB. */
#include "keys.h"
#include "traffic.h"

enum { IN, COUNT, KEYS, LENGTHS, RUNS, WORKSPACE, WORKSPACE_BYTES };

static const Parameter parameters[] = {
    [IN] = {"in", &type_unsigned, .pass = DEVICE_IN},
    [COUNT] = {"count", &type_int, .pass = BY_VALUE},
    [KEYS] = {"keys", &type_unsigned, .pass = DEVICE_OUT, .custom = true},
    [LENGTHS] = {"lengths", &type_int, .pass = DEVICE_OUT, .custom = true},
    [RUNS] = {"runs", &type_int, .pass = DEVICE_OUT},
    [WORKSPACE] = {"workspace", &type_byte, .pass = DEVICE_WORKSPACE},
    [WORKSPACE_BYTES] = {"workspace_bytes", &type_size, .pass = BY_VALUE},
};

/* The second size. */
enum { SKEWED, ALL_APART, ALL_EQUAL };

static const Case cases[] = {
    {.size = {1}},
    {"tiny: {0 key}", .size = {12}, .tiny = true},
    {"{0 key}, each a run", .size = {1025, ALL_APART}},
    {"{0 key} in one run", .size = {3001, ALL_EQUAL}},
    {.size = {20011}, .measured = true},
};

static int draw_length(Problem *problem) {
    enum { LENGTH_BITS = 8 };
    if (problem->size[1] != SKEWED)
        return problem->size[1] == ALL_APART ? 1 : problem->size[0];
    return draw_skewed(problem, problem->test_case->tiny ? 2 : LENGTH_BITS);
}

/* There are few different keys, so one comes back in later runs. */
static void prepare(Problem *problem) {
    enum { KINDS = 5, SPARE_BYTES = 1 << 16 };
    int count = problem->size[0];
    problem_set_int(problem, COUNT, count);
    problem_workspace(problem, WORKSPACE, shape_1d(count / 4 + SPARE_BYTES));
    problem_set_size(problem, WORKSPACE_BYTES, problem_bytes(problem, WORKSPACE));
    unsigned *in = problem_input(problem, IN, shape_1d(count));
    unsigned *keys = problem_output(problem, KEYS, shape_1d(count));
    int *lengths = problem_output(problem, LENGTHS, shape_1d(count));
    int *runs = problem_output(problem, RUNS, shape_single());
    unsigned factor = problem->test_case->tiny ? 1 : draw_key(problem) | 1;
    for (int i = 0, kind = 0; i < count; ++*runs) {
        kind = (kind + problem_draw_int(problem, 1, KINDS - 1)) % KINDS;
        keys[*runs] = (unsigned)kind * factor;
        for (int left = draw_length(problem); left > 0 && i < count; left--, lengths[*runs]++)
            in[i++] = keys[*runs];
    }
    problem->steps = 4 * (uint64_t)count;
    problem->bytes_moved = ((uint64_t)count + 2 * (uint64_t)*runs) * sizeof *in;
}

static const char *compare(Problem *problem, const Evidence *evidence) {
    int runs = *(const int *)problem->arguments[RUNS].expected;
    if (*(const int *)evidence->outcomes[RUNS].got != runs)
        return NULL;
    for (int run = 0; run < runs; run++)
        for (int output = KEYS; output <= LENGTHS; output++) {
            const BufferOutcome *outcome = &evidence->outcomes[output];
            const char *name = parameters[output].name;
            unsigned got = ((const unsigned *)outcome->got)[run];
            unsigned expected = ((const unsigned *)problem->arguments[output].expected)[run];
            if (outcome->unset && outcome->unset[run])
                return problem_text(problem, "%s[%d] was never written, although *runs is %d", name,
                                    run, runs);
            if (got != expected)
                return problem_text(problem, "%s[%d]: expected %u, got %u", name, run, expected,
                                    got);
        }
    return NULL;
}

static const char *explain(const Evidence *evidence) {
    const BufferOutcome *outcomes = evidence->outcomes;
    if (evidence->launch_count == 0)
        return "no kernel ran. If you gave CUB a null pointer for its memory, it only said how "
               "much "
               "it needs: call it with `workspace` and `workspace_bytes`";
    if (outcomes[RUNS].unset && outcomes[RUNS].unset[0] && !outcomes[KEYS].unset[0])
        return "the keys are there, but not their number. Thrust returns the end of its output to "
               "the host: subtract the start, and copy the result to `runs`";
    return NULL;
}

/* A kernel of the student's own may still finish off, as by storing the number of runs. */
static const char *test_library(const Evidence *evidence) {
    uint64_t own = 0;
    for (size_t i = 0; i < evidence->launch_count; i++)
        if (!evidence->launches[i].of_library)
            own += evidence->launches[i].counts.of[COUNTER_GLOBAL_LOAD_BYTES];
    if (own < problem_bytes(evidence->problem, IN) / 2)
        return NULL;
    return problem_text(evidence->problem, "kernels of your own load %s bytes, and `in` has %s",
                        problem_digits(evidence->problem, own),
                        problem_digits(evidence->problem, problem_bytes(evidence->problem, IN)));
}

static void present(const Evidence *evidence, Display *display) {
    const Problem *problem = evidence->problem;
    int runs = *(const int *)evidence->outcomes[RUNS].got;
    display_remark(display, "%s keys became %s runs, which take %.0f%% of the room.",
                   problem_digits(problem, problem_count(problem, IN)),
                   problem_digits(problem, (uint64_t)runs), 200.0 * runs / problem->size[0]);
}

static const Rule rules[] = {
    {"The library does the work", .points = 2, .test = test_library,
     .wording = "Kernels of your own load less than half as many bytes as `in` has.",
     .help = "this task is for Thrust or CUB: look for run-length encoding, or a reduction by key"},
    /* One call takes 1.1. Filling an array with ones for it to add up takes 3.1. */
    {"One pass", .points = 2, PASSES_BUDGET(2.6, IN), .wording = SHARED_WORDS,
     .help = "one call can do it all, with no array in between. Where an algorithm wants an array "
             "of ones, thrust::constant_iterator gives them without any memory"},
};

DEFINE_TASK(
        .name = "run_lengths",
        .summary = "Find the runs of equal keys and their lengths, with Thrust or CUB.",
        PARAMETERS(parameters), CASES(cases), .case_name = "{~0 key}",
        .hardware = {.size = {1 << 26}}, .stretched = SIZES(0), .prepare = prepare,
        .compare = compare, .explain = explain, .present = present, .called_twice = true,
        .answer_points = 4, .clean_points = 2, .proofs = PROOF_ON_GPU, .library_allowed = true,
        RULES(rules),
        .hints = {
            "CUB's algorithms for a whole array are in cub/device/, among the toolkit's headers. "
            "Each header explains its functions, with an example.",
            "CUB calls this run-length encoding. In Thrust, it is a sum of ones for each stretch "
            "of equal keys: reduce_by_key.",
            "Include <cub/device/device_run_length_encode.cuh>, and return what "
            "cub::DeviceRunLengthEncode::Encode does when given the workspace, its size, in, "
            "keys, lengths, runs and count.",
        });
