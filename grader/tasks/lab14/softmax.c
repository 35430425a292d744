/* softmax: a reduction along each row, scores that overflow, and two passes in place of three. */
#include "scores.h"

enum { IN, OUT, ROWS, COLUMNS };

static const Parameter parameters[] = {
    [IN] = {"in", &type_float, .pass = DEVICE_IN},
    [OUT] = {"out", &type_float, .pass = DEVICE_OUT},
    [ROWS] = {"rows", &type_int, .pass = BY_VALUE},
    [COLUMNS] = {"columns", &type_int, .pass = BY_VALUE},
};

/* The longest rows do not fit in a block's 48 KB of shared memory. The measured ones are whole
 * sectors long, so that a sound kernel wastes none. */
static const Case cases[] = {
    {.size = {1, 1}},
    /* Small enough to check by hand. */
    {"tiny: {0} x {1}", .size = {2, 4}, .tiny = true},
    {.size = {33, 65}},
    {.size = {131, 7}},
    {.size = {5, 12289}},
    {.size = {64, 1000}, .measured = true},
};

static const Case further[] = {{.size = {2, 65536}}};

static ScoreKind kind_of(const Problem *problem, size_t row) {
    return problem->test_case->tiny ? SCORES_SMALL : (ScoreKind)(row % SCORE_KINDS);
}

static void draw_row(Problem *problem, int row, float *scores, int columns) {
    ScoreKind kind = kind_of(problem, (size_t)row);
    float centre = kind == SCORES_HIGH     ? problem_draw_float(problem, 100, 990)
                   : kind == SCORES_PEAKED ? problem_draw_float(problem, -990, -800)
                   : kind == SCORES_LOW    ? problem_draw_float(problem, -990, -120)
                                           : problem_draw_float(problem, -3, 3);
    for (int column = 0; column < columns; column++)
        scores[column] = problem->test_case->tiny ? problem_draw_float(problem, -2, 4)
                                                  : centre + 2 * draw_bell(problem);
    int round = row / SCORE_KINDS;
    /* The first peak is at one end, where a loop is most likely to miss it. A peak is further above
     * the rest than the exp of a double can span. */
    if (kind == SCORES_PEAKED) {
        int peak = round == 0   ? columns - 1
                   : round == 1 ? 0
                                : problem_draw_int(problem, 0, columns - 1);
        scores[peak] = problem_draw_float(problem, 800, 990);
    }
    /* Padding masks the start of a row, and causality its end. */
    if (kind == SCORES_MASKED) {
        int masked = problem_draw_int(problem, columns / 2, columns - 1);
        for (int i = 0; i < masked; i++)
            scores[round % 2 == 0 ? i : columns - 1 - i] = -INFINITY;
    }
}

static void softmax_of(const float *scores, float *out, int columns) {
    double top = -INFINITY;
    for (int column = 0; column < columns; column++)
        top = fmax(top, scores[column]);
    double sum = 0;
    for (int column = 0; column < columns; column++)
        sum += exp(scores[column] - top);
    for (int column = 0; column < columns; column++)
        out[column] = (float)(exp(scores[column] - top) / sum);
}

static void prepare(Problem *problem) {
    int rows = problem->size[0];
    int columns = problem->size[1];
    problem_set_int(problem, ROWS, rows);
    problem_set_int(problem, COLUMNS, columns);
    float *in = problem_input(problem, IN, shape_2d(rows, columns));
    float *out = problem_output(problem, OUT, shape_2d(rows, columns));
    for (int row = 0; row < rows; row++, in += columns, out += columns) {
        draw_row(problem, row, in, columns);
        softmax_of(in, out, columns);
    }
    /* A sum in any order is within 2^-24 for each term. __expf is within 2e-5, and exp2f of a score
     * that was scaled before the maximum was taken from it within 2e-4. */
    problem->arguments[OUT].tolerance = (Tolerance){1e-12, 5e-4 + columns * 0x1p-24};
    /* The rows are few, so a thread that takes a whole one has long work. */
    problem->steps = 8 * problem_count(problem, IN);
}

/* What the first row adds up to, if it is the right row times some factor; otherwise 1. */
static double factor_of_first_row(const Evidence *evidence) {
    const ProblemArgument *out = &evidence->problem->arguments[OUT];
    const float *expected = out->expected;
    const float *got = evidence->outcomes[OUT].got;
    double total = 0;
    for (size_t i = 0; i < out->shape.columns; i++)
        total += got[i];
    for (size_t i = 0; i < out->shape.columns; i++)
        if (!is_close(got[i], total * expected[i], out->tolerance))
            return 1;
    return out->shape.columns > 1 && total > 0 && isfinite(total) ? total : 1;
}

static const char *explain(const Evidence *evidence) {
    double total = factor_of_first_row(evidence);
    if (fabs(total - 1) < 0.01)
        return explain_scores(evidence, OUT, kind_of);
    return problem_text(evidence->problem,
                        "row 0 has the right proportions, but adds up to %.3g, so look at the sum "
                        "that it is divided by: %s",
                        total,
                        total > 1 ? "it is too small, as when some columns or threads are left out"
                                  : "it is too large, as when a part is not rescaled to the row's "
                                    "maximum, or a thread with no column adds something");
}

static const Rule rules[] = {
    /* In matrices moved: a thread for each row takes 24 or more, and four kernels up to 6.5. */
    {"Lanes share a row", .points = 4, .counters = SECTORS_MOVED,
     .unit = "sectors loaded and stored", .at_most = {MULTIPLE(3.5, SECTORS_OF(IN, OUT))},
     .advise = advise_sectors,
     .help = "keep the maximum and the sum in variables, and store only the result"},
    /* Two reads take 3, or 3.5 if a second kernel loads each row's maximum and sum. Three take 4.
     */
    {"At most two reads and one write", .points = 6, .counters = SECTORS_MOVED,
     .unit = "sectors loaded and stored", .at_most = {MULTIPLE(1.9, SECTORS_OF(IN, OUT))},
     .advise = advise_sectors,
     .help = "find the maximum and the sum in one pass, by rescaling the sum when the maximum "
             "grows; and store each element once"},
    RULE_FEW_LAUNCHES(1),
};

DEFINE_TASK(.name = "softmax",
            .summary = "Turn each row of scores into probabilities, reading it at most twice.",
            PARAMETERS(parameters), CASES(cases), FURTHER(further), .case_name = "{#0} x {#1}",
            .hardware = {.size = {8192, 4096}}, .stretched = SIZES(0, 1), .prepare = prepare,
            .explain = explain, .called_twice = true, .fills_device = true, .answer_points = 10,
            .clean_points = 4, .proofs = PROOF_ON_GPU, RULES(rules),
            .hints = {
                "Get it right first: give each row a warp, and make three passes, for the maximum, "
                "the sum of expf(x - maximum) and the results. Then join the first two.",
                "Let each lane keep a pair (top, sum) for its own columns. Two pairs merge into "
                "one: the greater top, and each sum times expf(its top - the greater top). One "
                "value x is the pair (x, 1).",
                "Start at (-FLT_MAX, 0), and merge columns lane, lane + 32 and so on. Merge with "
                "the pair from __shfl_xor_sync at distances 16, 8, 4, 2 and 1, after which every "
                "lane has the row's. Then store expf(x - top) / sum.",
            });
