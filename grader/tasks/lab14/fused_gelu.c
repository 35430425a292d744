/* fused_gelu: steps that work element by element belong in one kernel. */
#include "rows.h"

enum { IN, BIAS, GATE, OUT, ROWS, COLUMNS };

static const Parameter parameters[] = {
    [IN] = {"in", &type_float, .pass = DEVICE_IN},
    [BIAS] = {"bias", &type_float, .pass = DEVICE_IN},
    [GATE] = {"gate", &type_float, .pass = DEVICE_IN},
    [OUT] = {"out", &type_float, DEVICE_OUT, .tolerance = {.absolute = 1e-5, .relative = 1e-5}},
    [ROWS] = {"rows", &type_int, .pass = BY_VALUE},
    [COLUMNS] = {"columns", &type_int, .pass = BY_VALUE},
};

/* The measured rows are whole sectors long, so that a sound kernel wastes none. */
static const Case cases[] = {
    {.size = {1, 1}},
    /* Small enough to check by hand. */
    {"tiny: {0} x {1}", .size = {2, 3}, .tiny = true},
    {.size = {33, 65}},
    {.size = {3, 1025}},
    {.size = {131, 7}},
    {.size = {48, 1000}, .measured = true},
};

static const Case further[] = {{.size = {3, 16384}}};

enum { NO_BIAS = 1, BIAS_AFTER, BIAS_BY_ROW, NO_GATE, GATE_INSIDE };

static const char *const mistakes[] = {
    [NO_BIAS] = "this is gelu(in) * gate: add the column's bias first",
    [BIAS_AFTER] = "this is (gelu(in) + bias) * gate: the bias goes inside gelu",
    [BIAS_BY_ROW] = "each row has one bias here, but the bias belongs to the column",
    [NO_GATE] = "this is gelu(in + bias): multiply it by the gate",
    [GATE_INSIDE] = "this is gelu((in + bias) * gate): the gate goes outside gelu",
};

static double gelu(double x) {
    return 0.5 * x * (1 + tanh(0.7978845608 * (x + 0.044715 * x * x * x)));
}

static double result_of(double in, double bias, double gate, int mistake) {
    if (mistake == BIAS_AFTER)
        return (gelu(in) + bias) * gate;
    double x = mistake == NO_BIAS ? in : in + bias;
    return mistake == GATE_INSIDE ? gelu(x * gate) : gelu(x) * (mistake == NO_GATE ? 1 : gate);
}

/* A trained network has a few activations that are far larger than the rest. */
static void prepare(Problem *problem) {
    enum { OUTLIER_EVERY = 50 };
    int rows = problem->size[0];
    int columns = problem->size[1];
    problem_set_int(problem, ROWS, rows);
    problem_set_int(problem, COLUMNS, columns);
    float *in = problem_random_floats(problem, IN, shape_2d(rows, columns), -3, 3);
    const float *bias = problem_random_floats(problem, BIAS, shape_1d(columns), -1, 1);
    const float *gate = problem_random_floats(problem, GATE, shape_2d(rows, columns), -2, 2);
    float *out = problem_output(problem, OUT, shape_2d(rows, columns));
    if (!problem->test_case->tiny)
        in[0] = problem_draw_float(problem, 1.5F, 3); /* so that a lone result is not nearly 0 */
    for (int i = 0; i < rows * columns; i++) {
        if (i % OUTLIER_EVERY == OUTLIER_EVERY - 1)
            in[i] *= 100;
        int place = problem->mistake == BIAS_BY_ROW ? i / columns : i;
        out[i] = (float)result_of(in[i], bias[place % columns], gate[i], problem->mistake);
    }
}

/* A GPU's tanh instruction may be out by 2^-11, and the result by half of that times x * gate. This
 * allows twice as much, which also takes in the GELU that is made with erf. */
static const char *compare(Problem *problem, const Evidence *evidence) {
    const float *in = problem->arguments[IN].given;
    const float *bias = problem->arguments[BIAS].given;
    const float *gate = problem->arguments[GATE].given;
    const float *got = evidence->outcomes[OUT].got;
    float *expected = problem->arguments[OUT].expected;
    for (int i = 0; i < problem->size[0] * problem->size[1]; i++) {
        float x = in[i] + bias[i % problem->size[1]];
        if (fabsf(got[i] - expected[i]) <= 0x1p-11F * fabsf(x * gate[i]))
            expected[i] = got[i];
    }
    return NULL;
}

static const char *explain(const Evidence *evidence) {
    enum { LARGE = 9 };
    const ProblemArgument *out = &evidence->problem->arguments[OUT];
    const float *in = evidence->problem->arguments[IN].given;
    const float *got = evidence->outcomes[OUT].got;
    const float *expected = out->expected;
    bool overflowed = false;
    for (size_t i = 0; i < shape_count(out->shape); i++) {
        if (is_close(got[i], expected[i], out->tolerance))
            continue;
        if (isfinite(got[i]) || fabsf(in[i]) < LARGE)
            return NULL;
        overflowed = true;
    }
    return overflowed ? "only large inputs go wrong. A tanh made from expf divides infinity by "
                        "infinity there: call the given gelu, or tanhf"
                      : NULL;
}

/* Steps that go through `out` within one kernel need not load it again, so they fit the budget. */
static const char *test_stores(const Evidence *evidence) {
    const Problem *problem = evidence->problem;
    uint64_t stored = evidence->total.of[COUNTER_GLOBAL_STORE_BYTES];
    if (stored < 2 * problem_bytes(problem, OUT))
        return NULL;
    return problem_text(problem, "%s bytes stored, though `out` has only %s",
                        problem_digits(problem, stored),
                        problem_digits(problem, problem_bytes(problem, OUT)));
}

static const Rule rules[] = {
    /* One kernel moves three matrices, two kernels five, and three kernels seven. */
    {"One pass over memory", .points = 5, .counters = SECTORS_MOVED,
     .unit = "sectors loaded and stored", .at_most = {MULTIPLE(1.4, SECTORS_OF(IN, GATE, OUT))},
     .leeway = sectors_of_vectors, .test = test_stores, .test_is_apart = true,
     .wording = "Loads of `bias` are added to the limit. The matrix is stored only once.",
     .advise = advise_sectors,
     .help = "keep the value in a variable from one step to the next, and store it once"},
    RULE_FEW_LAUNCHES(2),
};

DEFINE_TASK(.name = "fused_gelu",
            .summary = "Add a bias, apply GELU and multiply by a gate, in one pass over memory.",
            PARAMETERS(parameters), CASES(cases), FURTHER(further), .case_name = "{#0} x {#1}",
            .hardware = {.size = {8192, 4096}}, .stretched = SIZES(0, 1), .prepare = prepare,
            .compare = compare, .explain = explain, MISTAKES(mistakes), .called_twice = true,
            .fills_device = true, .answer_points = 5, .clean_points = 3, .proofs = PROOF_ON_GPU,
            RULES(rules),
            .hints = {
                "In each given kernel, thread i needs only what thread i of the kernel before it "
                "stored. So that value need never leave the thread.",
                "Launch a block for each row. Its threads take columns threadIdx.x, threadIdx.x + "
                "blockDim.x and so on, which also tells each which bias is its own.",
                "With i = blockIdx.x * columns + column, the loop's whole body is out[i] = "
                "gelu(in[i] + bias[column]) * gate[i].",
            });
