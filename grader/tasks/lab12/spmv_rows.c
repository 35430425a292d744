/* spmv_rows: lanes share a row. Row lengths are log-normal, as those of documents are, with a few
 * rows empty and a few very long. */
#include "lockstep/task.h"

#include <math.h>

enum { STARTS, COLUMNS, VALUES, ROWS, X, Y };

static const Parameter parameters[] = {
    [STARTS] = {"starts", &type_int, .pass = DEVICE_IN},
    [COLUMNS] = {"columns", &type_int, .pass = DEVICE_IN},
    [VALUES] = {"values", &type_float, .pass = DEVICE_IN},
    [ROWS] = {"rows", &type_int, .pass = BY_VALUE},
    [X] = {"x", &type_float, .pass = DEVICE_IN},
    [Y] = {"y", &type_float, .pass = DEVICE_OUT},
};

/* The sizes are the rows, the columns, and the length of the median row. */
static const Case cases[] = {
    {.size = {1, 9, 2}},
    {"tiny: {#0} x {#1}", .size = {5, 9, 1}, .tiny = true},
    {.size = {33, 70001, 300}},
    {.size = {1025, 257, 5}},
    {.size = {2003, 20011, 50}, .measured = true},
};

/* More rows than stretching reaches. */
static const Case further[] = {{.size = {70001, 257, 1}}};

enum { EMPTY_EVERY = 29, EMPTY_ROW = 3, HUB_EVERY = 701, HUB_ROW = 17, HUB_TIMES = 40 };

/* A function of the row alone, so that no size depends on the seed. The sum of three uniform
 * numbers is near enough to normal. */
static int row_length(const Problem *problem, int row) {
    double normal = -3;
    uint64_t bits = (uint64_t)row + 1;
    for (int term = 0; term < 3; term++) {
        bits = (bits ^ bits >> 29) * UINT64_C(0x9e3779b97f4a7c15);
        bits = (bits ^ bits >> 32) * UINT64_C(0xd6e8feb86659fd93);
        normal += 2 * (double)(bits >> 11) * 0x1p-53;
    }
    if (row % EMPTY_EVERY == EMPTY_ROW)
        return 0;
    double times = row % HUB_EVERY == HUB_ROW ? HUB_TIMES : exp(normal);
    return (int)fmin(ceil(times * problem->size[2]), problem->size[1]);
}

/* Odd multiples of 1/8 and of 1/4, whose products add up exactly in any order. */
static float draw_value(Problem *problem, int parts) {
    if (problem->test_case->tiny)
        return problem_draw_float(problem, -4, 5);
    return (float)(2 * problem_draw_int(problem, -16, 15) + 1) / (float)parts;
}

enum { FIRST_ROUND_ONLY = 1, FIRST_LANE_ONLY, LANES_ALIKE, X_BY_ROW };

static const char *const mistakes[] = {
    [FIRST_ROUND_ONLY] = "these are the sums of each row's first 32 entries: a row may be longer "
                         "than a warp, so each lane needs a loop",
    [FIRST_LANE_ONLY] = "these are the sums of entries 0, 32, 64 and so on of each row, which is "
                        "lane 0's share: add up the lanes' sums before one of them stores",
    [LANES_ALIKE] =
        "these are 32 times the sums of entries 0, 32, 64 and so on of each row, so all "
        "lanes take the same entries: start each at starts[row] + lane",
    [X_BY_ROW] = "each entry was multiplied by x[row]; it needs the element of x that its column "
                 "names",
};

static void prepare(Problem *problem) {
    int rows = problem->size[0];
    int width = problem->size[1];
    problem_set_int(problem, ROWS, rows);
    int *starts = problem_input(problem, STARTS, shape_1d(rows + 1));
    for (int row = 0; row < rows; row++)
        starts[row + 1] = starts[row] + row_length(problem, row);
    int *columns = problem_input(problem, COLUMNS, shape_1d(starts[rows]));
    float *values = problem_input(problem, VALUES, shape_1d(starts[rows]));
    float *x = problem_input(problem, X, shape_1d(width));
    float *y = problem_output(problem, Y, shape_1d(rows));
    for (int column = 0; column < width; column++)
        x[column] = draw_value(problem, 4);
    for (int row = 0; row < rows; row++)
        for (int k = 0, length = starts[row + 1] - starts[row]; k < length; k++) {
            /* One column from each of `length` stretches, so they rise. */
            int entry = starts[row] + k;
            columns[entry] = problem_draw_int(problem, (int)((int64_t)k * width / length),
                                              (int)((int64_t)(k + 1) * width / length) - 1);
            values[entry] = draw_value(problem, 8);
            if ((problem->mistake == FIRST_ROUND_ONLY && k >= WARP_LANES) ||
                ((problem->mistake == FIRST_LANE_ONLY || problem->mistake == LANES_ALIKE) &&
                 k % WARP_LANES != 0))
                continue;
            y[row] += (problem->mistake == LANES_ALIKE ? WARP_LANES : 1) * values[entry] *
                      x[problem->mistake == X_BY_ROW ? row % width : columns[entry]];
        }
    problem->steps = 2 * (uint64_t)starts[rows];
    problem->operations = 2 * (uint64_t)starts[rows];
}

static const char *explain(const Evidence *evidence) {
    const BufferOutcome *y = &evidence->outcomes[Y];
    const int *starts = evidence->problem->arguments[STARTS].given;
    int rows = evidence->problem->size[0];
    bool only_empty_rows = y->unset && rows > EMPTY_ROW;
    for (int row = 0; only_empty_rows && row < rows; row++)
        only_empty_rows = y->unset[row] == (starts[row] == starts[row + 1]);
    return only_empty_rows ? "the rows that were never written are the empty ones, whose sum is 0"
                           : NULL;
}

/* In the measured case, for a thread, 8 lanes and a warp to a row: sectors are about 8, 1.8 and 1.2
 * times the least, and requests about 5.6, 2.1 and 1.2 times. */
static const Rule rules[] = {
    {"Coalesced loads of the matrix", .points = 6, .counters = COUNTED(GLOBAL_LOAD_SECTORS),
     .only_in = BUFFERS(COLUMNS, VALUES), .at_most = {MULTIPLE(3.5, SECTORS_OF(COLUMNS, VALUES))},
     .help = "a row's entries lie side by side, so let neighbouring lanes take neighbouring "
             "entries of one row"},
    {"Few idle lanes", .points = 5, .counters = COUNTED(GLOBAL_LOAD_REQUESTS),
     .only_in = BUFFERS(VALUES), .unit = "requests for entries",
     .at_most = {FOR_EVERY(3.5, WARP_LANES, ELEMENTS_OF(VALUES))},
     .help = "a warp goes round until its longest row is done, while the other lanes idle: let all "
             "of its lanes share one row"},
    {"Few atomics", .points = 2, .counters = COUNTED(GLOBAL_ATOMICS) | COUNTED(SHARED_ATOMICS),
     .unit = "atomic operations", .at_most = {FOR_EVERY(1, 8, ELEMENTS_OF(VALUES))},
     .help = "let each lane keep a sum of its own, and add those up with __shfl_down_sync"},
};

static void present(const Evidence *evidence, Display *display) {
    const uint64_t *values = evidence->outcomes[VALUES].counts.of;
    uint64_t loaded = values[COUNTER_GLOBAL_LOAD_BYTES] / sizeof(float);
    uint64_t requests = values[COUNTER_GLOBAL_LOAD_REQUESTS];
    if (requests > 0 && loaded <= WARP_LANES * requests)
        display_remark(display, "A request to `values` brings %.1f entries, on average",
                       (double)loaded / (double)requests);
}

DEFINE_TASK(.name = "spmv_rows",
            .summary = "Multiply a vector by a sparse matrix whose rows are of uneven length.",
            PARAMETERS(parameters), CASES(cases), FURTHER(further), .case_name = "{0} x {1}",
            .hardware = {.size = {240000, 20011, 50}}, .stretched = SIZES(0), .prepare = prepare,
            MISTAKES(mistakes), .explain = explain, .present = present, .called_twice = true,
            .fills_device = true, .answer_points = 12, .clean_points = 5, .proofs = PROOF_ON_GPU,
            RULES(rules),
            .hints = {
                "In the given kernel, where are the 32 entries that a warp loads at once? And what "
                "do 31 lanes do while the last finishes a row of 2,000?",
                "Launch 32 threads for each row. A thread's row is its number in the grid / 32, "
                "and its lane takes every 32nd entry of that row.",
                "for (entry = starts[row] + lane; entry < starts[row + 1]; entry += 32) adds to "
                "the lane's sum. After the loop, five rounds of sum += __shfl_down_sync(ALL_LANES, "
                "sum, distance) bring the total to lane 0, which stores it.",
            });
