/* int8_matmul: a quantised layer, with ragged edges and a scale for each column. */
#include "tensor_rules.h"

#include <math.h>
#include <string.h>

static const SharedConstant constants[] = {AS_IN_HEADER(FRAGMENT), AS_IN_HEADER(INNER_MULTIPLE)};

enum { A, WEIGHTS, SCALES, C, ROWS, INNER, COLUMNS };

/* The sum is exact. Making it a float rounds once, and so does scaling it. */
static const Parameter parameters[] = {
    [A] = {"a", &type_signed_byte, .pass = DEVICE_IN},
    [WEIGHTS] = {"weights", &type_signed_byte, .pass = DEVICE_IN},
    [SCALES] = {"scales", &type_float, .pass = DEVICE_IN},
    [C] = {"c", &type_float, DEVICE_OUT, .tolerance = {.relative = 1e-6}, .picture = true},
    [ROWS] = {"rows", &type_int, .pass = BY_VALUE},
    [INNER] = {"inner", &type_int, .pass = BY_VALUE},
    [COLUMNS] = {"columns", &type_int, .pass = BY_VALUE},
};

enum { TYPICAL, CANCELLING }; /* the fourth size */

/* The measured case has over 2^22 multiplications, so the judge makes up no sizes by growing one,
 * which would not keep `inner` a multiple of 64. */
static const Case cases[] = {
    {.size = {17, 64, 19}},
    {"tiny: {0} x {1} by {1} x {2}", .size = {2, 64, 3}, .tiny = true},
    {.size = {129, 192, 67}},
    {.size = {33, 128, 257}},
    {"sums that pass 2^24 and come back", .size = {19, 3072, 21, CANCELLING}},
    {.size = {250, 256, 253}, .measured = true},
};

/* One token at a time is how a model writes. An answer may do without tensor cores there. */
static const Case further[] = {{.size = {1, 128, 131}}, {.size = {131, 64, 1}}};

enum { UNSCALED = 1, SCALED_BY_ROW, UNSIGNED_BYTES };

static const char *const mistakes[] = {
    [UNSCALED] = "these are the right sums, but they have not been multiplied by their scales",
    [SCALED_BY_ROW] = "each sum has the scale of its row, and it needs that of its column",
    [UNSIGNED_BYTES] = "this is what comes of reading the bytes as 0 to 255: they are signed char",
};

/* The rows of a repeat with this period, which keeps the reference quick at full size. */
enum { DISTINCT_ROWS = 37 };

/* Bell-shaped, with a few that were clipped to the ends of the range. */
static int draw_typical(Problem *problem) {
    int value = problem_draw_int(problem, -80, 80) + problem_draw_int(problem, -80, 80);
    return value < INT8_MIN ? INT8_MIN : value > INT8_MAX ? INT8_MAX : value;
}

static int8_t draw(Problem *problem, int parameter, size_t row, size_t k) {
    size_t inner = (size_t)problem->size[1];
    if (problem->test_case->tiny) {
        int value = problem_draw_int(problem, 1, 9);
        return (int8_t)(parameter == WEIGHTS ? value : k == 1 + row ? 2 : k == 40 + row ? -1 : 0);
    }
    if (problem->size[3] != CANCELLING)
        return (int8_t)draw_typical(problem);
    int large = problem_draw_int(problem, 120, INT8_MAX);
    return (int8_t)(parameter == WEIGHTS && k >= inner / 2 ? -large : large);
}

static const int8_t *drawn_matrix(Problem *problem, int parameter, Shape shape, size_t period) {
    int8_t *values = problem_input(problem, parameter, shape);
    for (size_t row = 0, at = 0; row < shape.rows; row++)
        for (size_t k = 0; k < shape.columns; k++, at++)
            values[at] = row < period ? draw(problem, parameter, row, k)
                                      : values[at - period * shape.columns];
    return values;
}

static int32_t sum_of(const Problem *problem, const int8_t *row, size_t column) {
    size_t inner = (size_t)problem->size[1];
    const int8_t *weights = (const int8_t *)problem->arguments[WEIGHTS].given + column * inner;
    bool mistaken = problem->mistake == UNSIGNED_BYTES;
    int32_t sum = 0;
    for (size_t k = 0; mistaken && k < inner; k++)
        sum += (uint8_t)row[k] * (uint8_t)weights[k];
    for (size_t k = 0; !mistaken && k < inner; k++)
        sum += row[k] * weights[k];
    return sum;
}

static float scale_of(const Problem *problem, size_t row, size_t column) {
    const float *scales = problem->arguments[SCALES].given;
    if (problem->mistake == SCALED_BY_ROW)
        return row < problem_count(problem, SCALES) ? scales[row] : NAN;
    return problem->mistake == UNSCALED ? 1 : scales[column];
}

static void prepare(Problem *problem) {
    int rows = problem->size[0];
    int inner = problem->size[1];
    int columns = problem->size[2];
    problem_set_int(problem, ROWS, rows);
    problem_set_int(problem, INNER, inner);
    problem_set_int(problem, COLUMNS, columns);
    const int8_t *a = drawn_matrix(problem, A, shape_2d(rows, inner), DISTINCT_ROWS);
    drawn_matrix(problem, WEIGHTS, shape_2d(columns, inner), (size_t)columns);
    float *scales = problem_input(problem, SCALES, shape_1d(columns));
    for (int column = 0; column < columns; column++)
        scales[column] = problem->test_case->tiny ? powf(10, (float)column)
                                                  : exp2f(problem_draw_float(problem, -14, -11));

    float *c = problem_output(problem, C, shape_2d(rows, columns));
    for (size_t first = 0; first < DISTINCT_ROWS && first < (size_t)rows; first++) {
        for (size_t column = 0; column < (size_t)columns; column++) {
            float sum = (float)sum_of(problem, &a[first * (size_t)inner], column);
            for (size_t row = first; row < (size_t)rows; row += DISTINCT_ROWS)
                c[row * (size_t)columns + column] = scale_of(problem, row, column) * sum;
        }
    }
    problem->steps = problem_count(problem, C) * (uint64_t)inner;
    problem->operations = 2 * problem->steps;
}

/* It goes by the first 16 outputs, as those at an edge depend on how the answer fills its tiles. */
static bool has_tiles_transposed(const Evidence *evidence) {
    const Problem *problem = evidence->problem;
    const int8_t *a = problem->arguments[A].given;
    const int8_t *weights = problem->arguments[WEIGHTS].given;
    const float *got = evidence->outcomes[C].got;
    size_t inner = (size_t)problem->size[1];
    if (problem->size[2] < FRAGMENT)
        return false;
    for (size_t column = 0; column < FRAGMENT; column++) {
        int32_t sum = 0;
        for (size_t k = 0; k < inner; k++)
            sum += a[k] * weights[k % FRAGMENT * inner + k - k % FRAGMENT + column];
        float would_be = scale_of(problem, 0, column) * (float)sum;
        if (!(fabsf(got[column] - would_be) <= 1e-6F * fabsf(would_be)))
            return false;
    }
    return true;
}

static bool was_summed_in_floats(const Evidence *evidence) {
    enum { MOST_LOST = 4096 }; /* by floats, in a sum that cancels */
    const Problem *problem = evidence->problem;
    const float *expected = problem->arguments[C].expected;
    const float *got = evidence->outcomes[C].got;
    for (size_t i = 0; i < problem_count(problem, C); i++)
        if (!(fabsf(got[i] - expected[i]) <=
              MOST_LOST * scale_of(problem, 0, i % (size_t)problem->size[2])))
            return false;
    return problem->size[3] == CANCELLING;
}

static const char *explain(const Evidence *evidence) {
    if (evidence->returned != evidence->problem->status)
        return NULL;
    if (has_tiles_transposed(evidence))
        return "this is what comes of transposing each 16 x 16 tile of the weights. A row of them "
               "is a column of the right factor, so its fragment is col_major";
    if (was_summed_in_floats(evidence))
        return "every output is close, as if it had been summed in floats, which skip whole "
               "numbers past 2^24: keep the sums in ints, and scale them at the end";
    return NULL;
}

static uint64_t sectors_of_the_rest(const Evidence *evidence) {
    return evidence->outcomes[SCALES].counts.of[COUNTER_GLOBAL_LOAD_SECTORS] +
           evidence->outcomes[C].counts.of[COUNTER_GLOBAL_LOAD_SECTORS] +
           evidence->elsewhere.of[COUNTER_GLOBAL_STORE_SECTORS];
}

static const char *advise_loads(const Evidence *evidence) {
    const uint64_t *total = evidence->outcomes[WEIGHTS].counts.of;
    if (total[COUNTER_GLOBAL_LOAD_SECTORS] * SECTOR_BYTES >
        3 * total[COUNTER_GLOBAL_LOAD_BYTES] / 2)
        return "the loads use only a part of each sector, as those of a fragment of bytes do: "
               "bring "
               "slices 32 bytes deep or more into shared memory, with neighbouring threads along a "
               "row";
    return NULL;
}

/* Lanes that store far apart in c have most likely taken their sums from far apart too. */
static const char *advise_conflicts(const Evidence *evidence) {
    const uint64_t *of = evidence->outcomes[C].counts.of;
    if (of[COUNTER_GLOBAL_STORE_SECTORS] * SECTOR_BYTES <= 3 * of[COUNTER_GLOBAL_STORE_BYTES])
        return NULL;
    return "if the conflicts are where sums are read back, let neighbouring lanes take "
           "neighbouring sums, which also coalesces the stores to c. If they are in a fragment, "
           "make a slice's rows an odd multiple of 16 bytes long, such as 64 + 16";
}

static const Rule rules[] = {
    PRODUCTS_RULE(5),
    /* In multiplications a sector: 256 for 2 x 2 fragments loaded from global memory, 512 with
     * tiles of 32 x 32 in shared memory, and 1,024 with 64 x 64. */
    {"Loads reused", .points = 5, .counters = COUNTED(GLOBAL_LOAD_SECTORS),
     .at_most = {FOR_EVERY(1, 800, MULTIPLICATIONS)}, .leeway = sectors_of_the_rest,
     .wording = "Loads of `scales` and `c` are free, as is reading back once what you stored.",
     .advise = advise_loads,
     .help = "let each block compute at least 64 x 64 of c, from slices that it loads once for all "
             "of its warps"},
    {"Fragments without conflicts", .points = 4, .counters = COUNTED(SHARED_LOAD_CONFLICTS),
     .at_most = {FOR_EVERY(1, 16384, MULTIPLICATIONS), FOR_EVERY(1, 32, ELEMENTS_OF(C))},
     .advise = advise_conflicts,
     .help =
         "a fragment is loaded 16 bytes from each of 8 rows at a time: in both slices, make the "
         "length of a row an odd multiple of 16 bytes, such as 64 + 16"},
    /* The second term is for copies of the factors that are padded to whole tiles. */
    {"One pass over the result", .points = 5, .counters = COUNTED(GLOBAL_STORE_BYTES),
     .at_most = {MULTIPLE(1, BYTES_OF(C)), MULTIPLE(1.5, BYTES_OF(A, WEIGHTS))},
     .help =
         "store each element of c once, already scaled. In shared memory a fragment's sums have "
         "known rows and columns, so let them leave that way"},
};

DEFINE_TASK(.name = "int8_matmul",
            .summary = "Multiply matrices of bytes exactly, and scale each column of the result.",
            PARAMETERS(parameters), CONSTANTS(constants), CASES(cases), FURTHER(further),
            MISTAKES(mistakes), .case_name = "{#0} x {#1} by {#1} x {#2}",
            .hardware = {.size = {4096, 4096, 4096}}, .stretched = SIZES(0, 1, 2),
            .prepare = prepare, .explain = explain, .architecture = 80, .called_twice = true,
            .fills_device = true, .answer_points = 11, .clean_points = 5,
            .proofs = PROOF_ON_GPU | PROOF_TENSOR, RULES(rules),
            .hints = {
                "Fragments are moved whole, and c has ragged edges. Shared memory can be of any "
                "shape that you like, so let everything pass through it, on the way out as well.",
                "a and the weights have rows of the same length, so one function can copy a slice "
                "of either. For a row past the edge, store zeros or copy the last row again. The "
                "weights' fragment is matrix_b with col_major, and the accumulator holds int.",
                "Give each warp 16 x 16 ints of shared memory. For each fragment of sums: "
                "store_matrix_sync there; __syncwarp(); let each lane take 8 of the elements, and "
                "store scales[column] * sum if it is inside c; __syncwarp() again. Only __syncwarp "
                "promises that order, though the grader takes a matrix call to give it too.",
            });
