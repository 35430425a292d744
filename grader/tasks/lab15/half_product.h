/* For tasks whose function is f(a, b, c, rows, inner, columns), with factors of halves and a result
 * of floats: the inputs, the CPU reference, and the help for a wrong answer. */
#ifndef LOCKSTEP_TASKS_LAB15_HALF_PRODUCT_H
#define LOCKSTEP_TASKS_LAB15_HALF_PRODUCT_H

#include "tensor_rules.h"

#include <math.h>

static const Parameter parameters[] = {
    [PRODUCT_A] = {"a", &type_half, .pass = DEVICE_IN},
    [PRODUCT_B] = {"b", &type_half, .pass = DEVICE_IN},
    [PRODUCT_C] = {"c", &type_float, DEVICE_OUT, .picture = true},
    [PRODUCT_ROWS] = {"rows", &type_int, .pass = BY_VALUE},
    [PRODUCT_INNER] = {"inner", &type_int, .pass = BY_VALUE},
    [PRODUCT_COLUMNS] = {"columns", &type_int, .pass = BY_VALUE},
};

enum { A_TRANSPOSED = 1, B_TRANSPOSED, C_TRANSPOSED };

static const char *const mistakes[] = {
    [A_TRANSPOSED] =
        "this is what comes of transposing each 16 x 16 tile of a. It is stored row by "
        "row, so a wmma fragment of it is row_major",
    [B_TRANSPOSED] =
        "this is what comes of transposing each 16 x 16 tile of b. It is stored row by "
        "row, so a wmma fragment of it is row_major",
    [C_TRANSPOSED] = "each 16 x 16 tile of c is transposed. It is stored row by row, which wmma "
                     "calls mem_row_major",
};

/* The rows of a repeat with this period, which keeps the reference quick at full size. */
static size_t distinct_rows(const Problem *problem) {
    enum { PERIOD = 37 };
    return problem->test_case->tiny ? (size_t)problem->size[0] : PERIOD;
}

/* Within -1 and 1, and mostly small, as a network's weights are. */
static uint16_t draw(Problem *problem, int parameter, size_t row, size_t column) {
    if (problem->test_case->tiny)
        return product_is_blank(problem, parameter, row, column)
                   ? 0
                   : half_from_double(problem_draw_int(problem, 1, 6));
    double even = problem_draw_float(problem, -1, 1);
    return half_from_double(even * fabs(even));
}

static const uint16_t *drawn_matrix(Problem *problem, int parameter, Shape shape, size_t period) {
    uint16_t *values = problem_input(problem, parameter, shape);
    for (size_t row = 0, at = 0; row < shape.rows; row++)
        for (size_t column = 0; column < shape.columns; column++, at++)
            values[at] = row < period ? draw(problem, parameter, row, column)
                                      : values[at - period * shape.columns];
    return values;
}

static size_t place_of(size_t row, size_t column, size_t columns, bool tile_is_transposed) {
    if (!tile_is_transposed)
        return row * columns + column;
    return (row - row % FRAGMENT + column % FRAGMENT) * columns + column - column % FRAGMENT +
           row % FRAGMENT;
}

static void multiply(Problem *problem, const uint16_t *a, const uint16_t *b, float *c) {
    size_t rows = (size_t)problem->size[0];
    size_t inner = (size_t)problem->size[1];
    size_t columns = (size_t)problem->size[2];
    int mistake = problem->mistake;
    size_t period = mistake == A_TRANSPOSED ? rows : distinct_rows(problem);
    size_t distinct = rows < period ? rows : period;
    double *sums = problem_scratch(problem, distinct * columns, sizeof *sums);
    double *line = problem_scratch(problem, columns, sizeof *line);
    for (size_t k = 0; k < inner; k++) {
        for (size_t column = 0; column < columns; column++)
            line[column] = half_to_double(b[place_of(k, column, columns, mistake == B_TRANSPOSED)]);
        for (size_t row = 0; row < distinct; row++) {
            double factor = half_to_double(a[place_of(row, k, inner, mistake == A_TRANSPOSED)]);
            for (size_t column = 0; column < columns; column++)
                sums[row * columns + column] += factor * line[column];
        }
    }
    for (size_t row = 0; row < rows; row++)
        for (size_t column = 0; column < columns; column++)
            c[place_of(row, column, columns, mistake == C_TRANSPOSED)] =
                (float)sums[row % period * columns + column];
}

/* A tensor core cuts its terms short where a float addition would round them, so its errors can all
 * lean one way. This allows four units in the last place of sqrt(inner), which is as far as these
 * sums stray, for every term. Sums that are kept in halves are further out. */
static double tolerance_for(int inner) {
    return 0x1p-21 * inner * sqrt(inner);
}

static void prepare(Problem *problem) {
    int rows = problem->size[0];
    int inner = problem->size[1];
    int columns = problem->size[2];
    problem_set_int(problem, PRODUCT_ROWS, rows);
    problem_set_int(problem, PRODUCT_INNER, inner);
    problem_set_int(problem, PRODUCT_COLUMNS, columns);
    const uint16_t *a =
        drawn_matrix(problem, PRODUCT_A, shape_2d(rows, inner), distinct_rows(problem));
    const uint16_t *b = drawn_matrix(problem, PRODUCT_B, shape_2d(inner, columns), (size_t)inner);
    multiply(problem, a, b, problem_output(problem, PRODUCT_C, shape_2d(rows, columns)));
    problem->arguments[PRODUCT_C].tolerance.absolute = tolerance_for(inner);
    problem->steps = problem_count(problem, PRODUCT_C) * (uint64_t)inner;
    problem->operations = 2 * problem->steps;
}

/* Whether each output is the sum of just these of its products, going by a diagonal of c. */
static bool sums_only(const Evidence *evidence, size_t first, size_t end) {
    const Problem *problem = evidence->problem;
    const uint16_t *a = problem->arguments[PRODUCT_A].given;
    const uint16_t *b = problem->arguments[PRODUCT_B].given;
    const float *got = evidence->outcomes[PRODUCT_C].got;
    size_t rows = (size_t)problem->size[0];
    size_t inner = (size_t)problem->size[1];
    size_t columns = (size_t)problem->size[2];
    for (size_t i = 0; i < rows || i < columns; i++) {
        size_t row = i % rows;
        size_t column = i % columns;
        double sum = 0;
        for (size_t k = first; k < end; k++)
            sum += half_to_double(a[row * inner + k]) * half_to_double(b[k * columns + column]);
        if (!(fabs(got[row * columns + column] - sum) <= tolerance_for(problem->size[1])))
            return false;
    }
    return true;
}

static bool was_summed_in_halves(const Evidence *evidence) {
    const Problem *problem = evidence->problem;
    const float *expected = problem->arguments[PRODUCT_C].expected;
    const float *got = evidence->outcomes[PRODUCT_C].got;
    for (size_t i = 0; i < problem_count(problem, PRODUCT_C); i++)
        if (half_to_double(half_from_double(got[i])) != got[i] ||
            !(fabsf(got[i] - expected[i]) <= 0x1p-11 * problem->size[1]))
            return false;
    return true;
}

static const char *explain(const Evidence *evidence) {
    const Problem *problem = evidence->problem;
    size_t inner = (size_t)problem->size[1];
    /* Most of the tiny case's products are 0, so leaving any of them out would seem to fit. */
    if (evidence->returned != problem->status || problem->test_case->tiny)
        return NULL;
    for (size_t split = FRAGMENT; split < inner; split += FRAGMENT) {
        if (sums_only(evidence, 0, split))
            return problem_text(
                problem,
                "each sum has only the first %zu of its %zu products: the loop must "
                "go on until the last slice has been multiplied",
                split, inner);
        if (sums_only(evidence, split, inner))
            return problem_text(
                problem,
                "each sum has only the last %zu of its %zu products: clear the sums "
                "once, before the loop, and add every slice to them",
                inner - split, inner);
    }
    if (was_summed_in_halves(evidence))
        return "every output is close, but has only the 11 bits of a half: keep the sums in floats";
    return NULL;
}

#define TINY_PRODUCT(rows, inner, columns) \
    { "tiny: a corner of {0} x {1} by {1} x {2}", .size = {rows, inner, columns}, .tiny = true }

#define HALF_PRODUCT                                                                       \
    PARAMETERS(parameters), MISTAKES(mistakes), .prepare = prepare, .explain = explain,    \
                                                .case_name = "{#0} x {#1} by {#1} x {#2}", \
                                                .hardware = {.size = {4096, 4096, 4096}}

#endif
