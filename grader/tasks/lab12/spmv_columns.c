/* spmv_columns: a layout that is the student's own. The matrix smooths a picture within its
 * regions: a row has weights for the nearest few pixels that are on the same side of an edge.
 */
#include "lockstep/task.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { STARTS, COLUMNS, VALUES, ROWS, WIDTH, X, Y, STEPS, OWN_COLUMNS, OWN_VALUES, SPARE };

static const Parameter parameters[] = {
    [STARTS] = {"starts", &type_int, .pass = DEVICE_IN},
    [COLUMNS] = {"columns", &type_int, .pass = DEVICE_IN},
    [VALUES] = {"values", &type_float, .pass = DEVICE_IN},
    [ROWS] = {"rows", &type_int, .pass = BY_VALUE},
    [WIDTH] = {"width", &type_int, .pass = BY_VALUE},
    [X] = {"x", &type_float, .pass = DEVICE_IN},
    [Y] = {"y", &type_float, DEVICE_OUT, .tolerance = {.absolute = 1e-5, .relative = 1e-4}},
    [STEPS] = {"steps", &type_int, .pass = BY_VALUE},
    [OWN_COLUMNS] = {"own_columns", &type_int, .pass = DEVICE_WORKSPACE},
    [OWN_VALUES] = {"own_values", &type_float, .pass = DEVICE_WORKSPACE},
    [SPARE] = {"spare", &type_float, .pass = DEVICE_WORKSPACE},
};

/* The sizes are the rows, the steps, the pixels across the picture, and the longest row. */
static const Case cases[] = {
    {.size = {1, 1, 7, 2}},
    {"tiny: {0 row}, {1 step}", .size = {5, 2, 5, 4}, .tiny = true},
    {.size = {257, 1, 19, 9}},
    {.size = {1025, 3, 41, 25}},
    {.size = {96 * 64 + 5, 8, 96, 16}, .measured = true},
};

/* Rows past 2^15 with more than one entry each. */
static const Case further[] = {{.size = {40009, 2, 200, 5}}};

/* Rings and a slanting stripe, on a tile that repeats down the picture. */
static int region_of(const Problem *problem, int pixel) {
    int across = problem->size[2];
    int tile = across * 2 / 3;
    double x = (double)(pixel % across) / across;
    double y = (double)(pixel / across % tile) / across;
    double radius = hypot(x - 0.34, y - 0.33);
    return radius < 0.12 ? 3 : radius < 0.26 ? 1 : fabs(x + 0.4 * y - 0.9) < 0.08 ? 2 : 0;
}

/* A dead pixel has an empty row. */
static bool is_dead(const Problem *problem, int pixel) {
    return pixel % 1009 == 100 || (problem->test_case->tiny && pixel == 3);
}

/* Gives the row's length, and lists its columns unless `columns` is NULL. */
static int list_row(const Problem *problem, const uint8_t *regions, int row, int *columns) {
    /* A patch of 5 x 5, from the middle outwards. */
    static const int8_t offsets[][2] = {
        {0, 0},  {-1, 0},  {1, 0},  {0, -1},  {0, 1},   {-1, -1}, {1, 1},  {1, -1}, {-1, 1},
        {-2, 0}, {2, 0},   {0, -2}, {0, 2},   {-2, -1}, {2, 1},   {1, -2}, {-1, 2}, {2, -1},
        {-2, 1}, {-1, -2}, {1, 2},  {-2, -2}, {2, 2},   {2, -2},  {-2, 2}};
    int across = problem->size[2];
    int most = is_dead(problem, row) ? 0 : problem->size[3];
    int length = 0;
    for (size_t i = 0; i < COUNT_OF(offsets) && length < most; i++) {
        int x = row % across + offsets[i][0];
        int pixel = row + offsets[i][1] * across + offsets[i][0];
        if (x < 0 || x >= across || pixel < 0 || pixel >= problem->size[0] ||
            regions[pixel] != regions[row])
            continue;
        if (columns)
            columns[length] = pixel;
        length++;
    }
    return length;
}

/* A few are negative. Their sizes add up to less than 1, so rounding errors never grow. */
static void draw_weights(Problem *problem, float *weights, int length) {
    float total = 0;
    for (int k = 0; k < length; k++) {
        weights[k] = problem_draw_float(problem, problem->test_case->tiny ? -3 : -0.2F, 4);
        total += fabsf(weights[k]);
    }
    for (int k = 0; k < length && !problem->test_case->tiny; k++)
        weights[k] /= total + 0.1F;
}

enum { ONE_STEP = 1, ONE_STEP_SHORT };

static const char *const mistakes[] = {
    [ONE_STEP] = "this is the result of one step: each must read what the one before it wrote, and "
                 "the last must write `y`",
    [ONE_STEP_SHORT] = "this is the result of all the steps but the last, which may have gone to "
                       "`spare`: choose where the first step writes so that the last writes `y`",
};

static void take_steps(Problem *problem, float *y) {
    const int *starts = problem->arguments[STARTS].given;
    const int *columns = problem->arguments[COLUMNS].given;
    const float *values = problem->arguments[VALUES].given;
    const float *x = problem->arguments[X].given;
    int rows = problem->size[0];
    int steps = problem->size[1];
    if (problem->mistake != 0 && steps > 1)
        steps = problem->mistake == ONE_STEP ? 1 : steps - 1;
    float *spare = problem_scratch(problem, (size_t)rows, sizeof *spare);
    for (const float *from = x; steps > 0; steps--) {
        float *to = steps % 2 ? y : spare;
        for (int row = 0; row < rows; row++) {
            double sum = 0;
            for (int entry = starts[row]; entry < starts[row + 1]; entry++)
                sum += (double)values[entry] * from[columns[entry]];
            to[row] = (float)sum;
        }
        from = to;
    }
}

static uint64_t products(const Problem *problem) {
    return problem_count(problem, VALUES) * (uint64_t)problem->size[1];
}

static void prepare(Problem *problem) {
    int rows = problem->size[0];
    uint8_t *regions = problem_scratch(problem, (size_t)rows, sizeof *regions);
    for (int row = 0; row < rows; row++)
        regions[row] = (uint8_t)region_of(problem, row);
    int *starts = problem_input(problem, STARTS, shape_1d(rows + 1));
    int width = 0;
    for (int row = 0; row < rows; row++) {
        int length = list_row(problem, regions, row, NULL);
        starts[row + 1] = starts[row] + length;
        width = length > width ? length : width;
    }
    problem_set_int(problem, ROWS, rows);
    problem_set_int(problem, WIDTH, width);
    problem_set_int(problem, STEPS, problem->size[1]);
    problem_workspace(problem, OWN_COLUMNS, shape_1d(rows * width));
    problem_workspace(problem, OWN_VALUES, shape_1d(rows * width));
    problem_workspace(problem, SPARE, shape_1d(rows));
    int *columns = problem_input(problem, COLUMNS, shape_1d(starts[rows]));
    float *values = problem_input(problem, VALUES, shape_1d(starts[rows]));
    float *x = problem_input(problem, X, shape_1d(rows));
    for (int row = 0; row < rows; row++) {
        draw_weights(problem, values + starts[row],
                     list_row(problem, regions, row, columns + starts[row]));
        x[row] = problem->test_case->tiny
                     ? problem_draw_float(problem, -4, 5)
                     : 0.5F * (float)regions[row] - 0.75F + problem_draw_float(problem, -1, 1);
    }
    take_steps(problem, problem_output(problem, Y, shape_1d(rows)));
    problem->steps = products(problem);
    problem->operations = 2 * products(problem);
    problem->bytes_moved = products(problem) * (sizeof *columns + sizeof *values);
}

static const char *advise_sectors(const Evidence *evidence) {
    uint64_t given = evidence->outcomes[VALUES].counts.of[COUNTER_GLOBAL_LOAD_BYTES];
    if (given <= 2 * problem_bytes(evidence->problem, VALUES))
        return NULL;
    return "in the given layout the entries of neighbouring rows are far apart: copy them once so "
           "that entry k of row r is next to entry k of row r + 1";
}

/* The proof of parallel work misses this, where the copy has a whole grid. */
static bool one_block_steps(const Evidence *evidence) {
    uint64_t in_lone_blocks = 0;
    for (size_t i = 0; i < evidence->launch_count; i++) {
        const LaunchCounts *launch = &evidence->launches[i];
        if (launch->grid.x * launch->grid.y * launch->grid.z == 1)
            in_lone_blocks += launch->counts.of[COUNTER_GLOBAL_LOAD_BYTES];
    }
    return in_lone_blocks > evidence->total.of[COUNTER_GLOBAL_LOAD_BYTES] / 2;
}

static const char *test_lanes(const Evidence *evidence) {
    return one_block_steps(evidence) ? "one block takes each step, and the rest of the GPU is idle"
                                     : NULL;
}

static const char *advise_lanes(const Evidence *evidence) {
    return one_block_steps(evidence)
               ? "launch a thread for each row, in as many blocks as that takes"
               : NULL;
}

/* A copy that keeps every entry in its place is still the given layout. Either the steps read one
 * in own_values, or the runtime made one elsewhere and no kernel stores enough to have changed it.
 */
static const char *test_layout(const Evidence *evidence) {
    const Problem *problem = evidence->problem;
    const BufferOutcome *own = &evidence->outcomes[OWN_VALUES];
    size_t bytes = problem_bytes(problem, VALUES);
    uint64_t stored = own->counts.of[COUNTER_GLOBAL_STORE_BYTES] +
                      evidence->outcomes[OWN_COLUMNS].counts.of[COUNTER_GLOBAL_STORE_BYTES] +
                      evidence->elsewhere.of[COUNTER_GLOBAL_STORE_BYTES];
    bool in_own = own->got && own->counts.of[COUNTER_GLOBAL_LOAD_BYTES] > 3 * bytes &&
                  memcmp(own->got, problem->arguments[VALUES].given, bytes) == 0;
    bool elsewhere = evidence->elsewhere.of[COUNTER_GLOBAL_LOAD_BYTES] > 3 * bytes &&
                     evidence->total.of[COUNTER_BYTES_WITHIN_DEVICE] >= bytes &&
                     stored + evidence->total.of[COUNTER_BYTES_TO_DEVICE] < bytes / 2;
    return in_own || elsewhere
               ? "the steps read a copy of `values` with every entry in its old place"
               : NULL;
}

static const char *advise_layout(const Evidence *evidence) {
    return test_layout(evidence) ? "let a kernel make the copy, and put entry k of row r next to "
                                   "entry k of row r + 1"
                                 : NULL;
}

static const Rule rules[] = {
    {"A layout of your own", .points = 4, .counters = COUNTED(GLOBAL_LOAD_BYTES),
     .only_in = BUFFERS(VALUES), .unit = "bytes of the given layout loaded",
     .at_most = {MULTIPLE(3, BYTES_OF(VALUES))}, .test = test_layout, .advise = advise_layout,
     .wording = "A copy that moves no entry is still the given layout.",
     .help = "read the given matrix once, to copy it to own_columns and own_values, and take every "
             "step from those"},
    /* A thread for each row takes 2.2 for a product by rows, and 0.8 by columns with the copy. */
    {"Coalesced steps", .points = 8, .counters = COUNTED(GLOBAL_LOAD_SECTORS),
     .at_most = {MULTIPLE(1.4, QUANTITY("products of an entry, over all steps", products))},
     .advise = advise_sectors,
     .help = "neighbouring lanes have neighbouring rows, so put entry k of row r next to entry k "
             "of row r + 1: at k * rows + r"},
    /* By columns it takes 3.7, and with a warp for each row 10. */
    {"Few idle lanes", .points = 3, .counters = COUNTED(GLOBAL_LOAD_REQUESTS),
     .at_most = {FOR_EVERY(5.5, WARP_LANES, QUANTITY("such products", products))},
     .test = test_lanes, .advise = advise_lanes, .wording = "A step has more than one block.",
     .help = "these rows are too short to keep a warp busy: give each row to one thread"},
};

static Colour shade_of(float value) {
    uint8_t level = (uint8_t)fminf(fmaxf(128 + 125 * value, 0), 255);
    return (Colour){level, level, level};
}

static void present(const Evidence *evidence, Display *display) {
    enum { ZOOM = 3, GAP = 4 };
    const float *x = evidence->problem->arguments[X].given;
    const float *y = evidence->outcomes[Y].got;
    int across = evidence->problem->size[2];
    int height = ZOOM * (evidence->problem->size[0] / across);
    int width = ZOOM * (2 * across + GAP);
    Colour *pixel = display_picture(display, "smoothed", "x as a picture, and your y beside it.",
                                    (size_t)width, (size_t)height);
    for (int down = 0; down < height; down++)
        for (int right = 0; right < width; right++) {
            int column = right / ZOOM;
            int first = down / ZOOM * across;
            *pixel++ = column < across         ? shade_of(x[first + column])
                       : column < across + GAP ? (Colour){255, 255, 255}
                                               : shade_of(y[first + column - across - GAP]);
        }
}

DEFINE_TASK(.name = "spmv_columns",
            .summary = "Multiply many times by a sparse matrix, in a layout of your own.",
            PARAMETERS(parameters), CASES(cases), FURTHER(further),
            .case_name = "{~0 row} for {1 step}", .hardware = {.size = {1 << 20, 32, 1024, 16}},
            .stretched = SIZES(0), .prepare = prepare, MISTAKES(mistakes), .present = present,
            .called_twice = true, .fills_device = true, .answer_points = 14, .clean_points = 6,
            .proofs = PROOF_ON_GPU, RULES(rules),
            .hints = {
                "With a thread for each row, a warp wants entry 0 of 32 rows at once, then entry 1 "
                "of the same rows. Where would you like those to be?",
                "Treat the matrix as a full table of rows x width entries, and store it column by "
                "column. A short row needs padding that adds nothing, and reads x within bounds.",
                "One kernel copies entry k of row r to [k * rows + r], with the value 0 and the "
                "column r past the row's end. Another takes a step. Launch it `steps` times, from "
                "x at first, and write y when the steps left are odd, and `spare` when even.",
            });
