/* layer_norm: a row that is read once and kept on the chip, and a variance that keeps its digits.
 */
#include "rows.h"

enum { MAX_FEATURES = 4096 };
#define NORM_EPSILON 1e-5F

static const SharedConstant constants[] = {AS_IN_HEADER(MAX_FEATURES), AS_IN_HEADER(NORM_EPSILON)};

enum { IN, SCALE, SHIFT, OUT, ROWS, COLUMNS };

static const Parameter parameters[] = {
    [IN] = {"in", &type_float, .pass = DEVICE_IN},
    [SCALE] = {"scale", &type_float, .pass = DEVICE_IN},
    [SHIFT] = {"shift", &type_float, .pass = DEVICE_IN},
    [OUT] = {"out", &type_float, DEVICE_OUT, .tolerance = {.absolute = 2e-4, .relative = 2e-4}},
    [ROWS] = {"rows", &type_int, .pass = BY_VALUE},
    [COLUMNS] = {"columns", &type_int, .pass = BY_VALUE},
};

/* The measured rows are whole sectors long, so that a sound kernel wastes none. */
static const Case cases[] = {
    {.size = {1, 1}},
    /* Small enough to check by hand. */
    {"tiny: {0} x {1}", .size = {2, 4}, .tiny = true},
    {.size = {33, 65}},
    {.size = {131, 7}},
    {.size = {5, MAX_FEATURES - 3}},
    {.size = {64, 1000}, .measured = true},
};

typedef enum RowKind {
    ROW_ORDINARY,
    ROW_FAR,     /* its mean is over a thousand times its spread */
    ROW_OUTLIER, /* one feature is far larger than the rest */
    ROW_QUIET,   /* its variance is about NORM_EPSILON */
    ROW_PADDING, /* all zeros */
    ROW_KINDS
} RowKind;

static RowKind kind_of(const Problem *problem, int row) {
    return problem->test_case->tiny ? ROW_ORDINARY : (RowKind)(row % ROW_KINDS);
}

static void draw_row(Problem *problem, RowKind kind, float *row, int columns) {
    float spread = kind == ROW_PADDING ? 0
                   : kind == ROW_QUIET ? 0.003F
                                       : problem_draw_float(problem, 0.5F, 4);
    float distance = (kind == ROW_FAR ? 1500 : 1) * problem_draw_float(problem, 1, 1.5F);
    float centre = draw_sign(problem) * distance * spread;
    for (int column = 0; column < columns; column++)
        row[column] = problem->test_case->tiny ? problem_draw_float(problem, -4, 10)
                                               : centre + spread * draw_bell(problem);
    if (kind == ROW_OUTLIER)
        row[problem_draw_int(problem, 0, columns - 1)] += 30 * spread;
}

typedef struct Moments {
    double mean, variance;
} Moments;

static Moments moments_of(const float *row, int columns) {
    double sum = 0;
    for (int column = 0; column < columns; column++)
        sum += row[column];
    double mean = sum / columns;
    double squares = 0;
    for (int column = 0; column < columns; column++)
        squares += (row[column] - mean) * (row[column] - mean);
    return (Moments){mean, squares / columns};
}

enum { ONE_FEWER = 1, NO_EPSILON, EPSILON_OUTSIDE, NO_ROOT };

static const char *const mistakes[] = {
    [ONE_FEWER] = "this variance is divided by columns - 1, as for a sample: divide by columns",
    [NO_EPSILON] = "this is the result without NORM_EPSILON: add it to the variance",
    [EPSILON_OUTSIDE] = "this is the result with NORM_EPSILON added to the root: add it under it",
    [NO_ROOT] = "this is divided by the variance: divide by its square root",
};

static double divisor_of(double variance, int columns, int mistake) {
    if (mistake == ONE_FEWER)
        variance *= columns / (columns - 1.0);
    if (mistake == NO_EPSILON || mistake == EPSILON_OUTSIDE)
        return sqrt(variance) + (mistake == NO_EPSILON ? 0 : NORM_EPSILON);
    return mistake == NO_ROOT ? variance + NORM_EPSILON : sqrt(variance + NORM_EPSILON);
}

static void prepare(Problem *problem) {
    int rows = problem->size[0];
    int columns = problem->size[1];
    problem_set_int(problem, ROWS, rows);
    problem_set_int(problem, COLUMNS, columns);
    float *in = problem_input(problem, IN, shape_2d(rows, columns));
    const float *scale = problem_random_floats(problem, SCALE, shape_1d(columns), -2, 2);
    const float *shift = problem_random_floats(problem, SHIFT, shape_1d(columns), -1, 1);
    float *out = problem_output(problem, OUT, shape_2d(rows, columns));
    for (int row = 0; row < rows; row++, in += columns, out += columns) {
        draw_row(problem, kind_of(problem, row), in, columns);
        Moments moments = moments_of(in, columns);
        double divisor = divisor_of(moments.variance, columns, problem->mistake);
        for (int c = 0; c < columns; c++)
            out[c] = (float)((in[c] - moments.mean) / divisor * scale[c] + shift[c]);
    }
    /* The rows are few, so a thread that takes a whole one has long work. */
    problem->steps = 8 * problem_count(problem, IN);
}

/* Whether an element is what a row with these moments gives. Its mean may be rounded: adding from
 * left to right, the least exact of the sound orders, moves it by about sqrt(columns) / 3 parts in
 * 2^24. Six times that is allowed, and it may move the spread as far. */
static bool fits(const Evidence *evidence, int i, Moments moments, double divisor) {
    const ProblemArgument *arguments = evidence->problem->arguments;
    int columns = evidence->problem->size[1];
    double scale = ((const float *)arguments[SCALE].given)[i % columns];
    double shift = ((const float *)arguments[SHIFT].given)[i % columns];
    double normal = (((const float *)arguments[IN].given)[i] - moments.mean) / divisor;
    double drift = (8 + 2 * sqrt(columns)) * 0x1p-24 * fabs(moments.mean) / divisor;
    Tolerance tolerance = arguments[OUT].tolerance;
    tolerance.absolute += drift * (1 + fabs(normal)) * fabs(scale);
    return is_close(((const float *)evidence->outcomes[OUT].got)[i], normal * scale + shift,
                    tolerance);
}

static Moments moments_at(const Problem *problem, int row) {
    const float *in = problem->arguments[IN].given;
    return moments_of(in + (ptrdiff_t)row * problem->size[1], problem->size[1]);
}

static const char *compare(Problem *problem, const Evidence *evidence) {
    const float *got = evidence->outcomes[OUT].got;
    float *expected = problem->arguments[OUT].expected;
    int columns = problem->size[1];
    for (int row = 0; row < problem->size[0]; row++) {
        Moments moments = moments_at(problem, row);
        double divisor = divisor_of(moments.variance, columns, 0);
        for (int i = row * columns; i < (row + 1) * columns; i++)
            if (fits(evidence, i, moments, divisor))
                expected[i] = got[i];
    }
    return NULL;
}

/* Whether the output is that of a mistake, with `zeros` more terms of (0 - mean)^2 in each
 * variance. Where that divides 0 by 0, any result will do. */
static bool made(const Evidence *evidence, int mistake, int zeros) {
    const Problem *problem = evidence->problem;
    int columns = problem->size[1];
    for (int row = 0; row < problem->size[0]; row++) {
        Moments moments = moments_at(problem, row);
        double variance = moments.variance + zeros * moments.mean * moments.mean / columns;
        double divisor = divisor_of(variance, columns, mistake);
        for (int i = row * columns; divisor != 0 && i < (row + 1) * columns; i++)
            if (!fits(evidence, i, moments, divisor))
                return false;
    }
    return true;
}

/* A block's places are a whole number of warps. Returns 0 if no number of spare ones fits. */
static int spare_places_counted(const Evidence *evidence) {
    int columns = evidence->problem->size[1];
    for (int places = WARP_LANES; places <= MAX_FEATURES; places += WARP_LANES)
        if (places > columns && made(evidence, 0, places - columns))
            return places - columns;
    return 0;
}

/* The mistakes are tried here and not through Task.mistakes, since each row has its own tolerance.
 */
static const char *explain(const Evidence *evidence) {
    const Problem *problem = evidence->problem;
    RowFaults far = {0};
    RowFaults others = {0};
    for (int row = 0; row < problem->size[0]; row++)
        add_row_faults(kind_of(problem, row) == ROW_FAR ? &far : &others, evidence, OUT,
                       (size_t)row);
    if (problem->size[1] == 1 || far.unset || others.unset || !(far.wrong || others.wrong))
        return NULL;
    for (int mistake = 1; mistake < (int)COUNT_OF(mistakes); mistake++)
        if (made(evidence, mistake, 0))
            return mistakes[mistake];
    int spare = spare_places_counted(evidence);
    if (spare > 0)
        return problem_text(problem,
                            "each variance has %d more terms of (0 - mean)^2: the places past the "
                            "end of the row must add nothing to it",
                            spare);
    return others.wrong
               ? NULL
               : "only rows whose mean is far from zero are wrong. If the variance is the "
                 "mean square less the squared mean, those two agree in nearly every digit "
                 "of a float: find the mean first, and add up (x - mean)^2";
}

/* Whether the threads of a launch each take as much from shared memory as all their block's rows.
 * Those that share the sums take a few times their own columns, and some partial sums. */
static const char *test_sharing(const Evidence *evidence) {
    const Problem *problem = evidence->problem;
    uint64_t rows = (uint64_t)problem->size[0];
    for (size_t i = 0; i < evidence->launch_count; i++) {
        const LaunchCounts *launch = &evidence->launches[i];
        uint64_t blocks = (uint64_t)launch->grid.x * launch->grid.y * launch->grid.z;
        uint64_t threads = blocks * launch->block.x * launch->block.y * launch->block.z;
        uint64_t floats = launch->counts.of[COUNTER_SHARED_LOAD_BYTES] / sizeof(float) / threads;
        if (floats >= (rows + blocks - 1) / blocks * (uint64_t)problem->size[1])
            return problem_text(problem,
                                "a thread loads %s floats from shared memory on average, though a "
                                "row has only %s",
                                problem_digits(problem, floats),
                                problem_digits(problem, (uint64_t)problem->size[1]));
    }
    return NULL;
}

static const char *advise_sharing(const Evidence *evidence) {
    if (!test_sharing(evidence))
        return advise_sectors(evidence);
    return "let each thread add up only its own columns, and combine those sums with shuffles";
}

#define VECTORS_ARE_FREE "Loads of `scale` and `shift` are added to the limit."

static const Rule rules[] = {
    /* In matrices moved: a thread for each row takes 24 or more, and three kernels under 5. */
    {"Lanes share a row", .points = 3, .counters = SECTORS_MOVED,
     .unit = "sectors loaded and stored", .at_most = {MULTIPLE(3.5, SECTORS_OF(IN, OUT))},
     .leeway = sectors_of_vectors, .test = test_sharing, .test_is_apart = true,
     .wording = VECTORS_ARE_FREE " Threads do not each go over the whole row in shared memory.",
     .advise = advise_sharing,
     .help = "keep the mean and the variance in variables, and store only the result"},
    {"One read and one write", .points = 5, .counters = SECTORS_MOVED,
     .unit = "sectors loaded and stored", .at_most = {MULTIPLE(1.3, SECTORS_OF(IN, OUT))},
     .leeway = sectors_of_vectors, .wording = VECTORS_ARE_FREE, .advise = advise_sectors,
     .help = "load the row once, into registers or shared memory, and make every pass over that "
             "copy"},
    RULE_NOTHING_LOCAL(2),
    RULE_FEW_LAUNCHES(1),
};

DEFINE_TASK(.name = "layer_norm",
            .summary = "Normalise each row by its own mean and variance, reading it once.",
            PARAMETERS(parameters), CONSTANTS(constants), CASES(cases), .case_name = "{#0} x {#1}",
            .hardware = {.size = {8192, MAX_FEATURES}}, .stretched = SIZES(0, 1),
            .prepare = prepare, .compare = compare, .explain = explain, .called_twice = true,
            .fills_device = true, .answer_points = 10, .clean_points = 4, .proofs = PROOF_ON_GPU,
            RULES(rules),
            .hints = {
                "The longest row is 16 KB. Where could a block keep that much, so that going over "
                "it again costs no trip to global memory?",
                "Give each row a block of 256 threads. Each holds 16 columns, 256 apart, in an "
                "array whose loops have a fixed length; or the block holds the row in shared "
                "memory. You need two sums over the block, and every thread needs both.",
                "Load, and add up for the mean. Add up (x - mean)^2 over the real columns only. "
                "Store (x - mean) * rsqrtf(variance + NORM_EPSILON) * scale[c] + shift[c]. If both "
                "sums use one shared array, put a barrier between them.",
            });
