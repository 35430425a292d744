/* The inputs and the CPU reference of a matrix product. */
#include "lockstep/product.h"

#include <string.h>

bool product_is_blank(const Problem *problem, int parameter, size_t row, size_t column) {
    enum { LARGE_SIDE = 16, CORNER = 3 };
    size_t rows = parameter == PRODUCT_A ? CORNER - 1 : CORNER;
    return problem->test_case->tiny && problem->size[0] >= LARGE_SIDE &&
           (row >= rows || column >= CORNER);
}

static float *drawn_matrix(Problem *problem, int parameter, Shape shape, float (*draw)(Problem *)) {
    float *values = problem_input(problem, parameter, shape);
    for (size_t i = 0; i < shape.rows * shape.columns; i++)
        if (!product_is_blank(problem, parameter, i / shape.columns, i % shape.columns))
            values[i] = draw(problem);
    return values;
}

static void repeat_rows(float *matrix, int rows, int columns, int period) {
    size_t length = (size_t)columns;
    for (int row = period; row < rows; row++)
        memcpy(&matrix[(size_t)row * length], &matrix[(size_t)(row - period) * length],
               length * sizeof(float));
}

void product_prepare(Problem *problem, float (*draw)(Problem *problem), int distinct_rows) {
    int rows = problem->size[0];
    int inner = problem->size[1];
    int columns = problem->size[2];
    problem_set_int(problem, PRODUCT_ROWS, rows);
    problem_set_int(problem, PRODUCT_INNER, inner);
    problem_set_int(problem, PRODUCT_COLUMNS, columns);
    float *a = drawn_matrix(problem, PRODUCT_A, shape_2d(rows, inner), draw);
    const float *b = drawn_matrix(problem, PRODUCT_B, shape_2d(inner, columns), draw);
    float *c = problem_output(problem, PRODUCT_C, shape_2d(rows, columns));
    for (int row = 0; row < rows && row < distinct_rows; row++)
        for (int k = 0; k < inner; k++)
            for (int column = 0; column < columns; column++)
                c[row * columns + column] += a[row * inner + k] * b[k * columns + column];
    repeat_rows(a, rows, inner, distinct_rows);
    repeat_rows(c, rows, columns, distinct_rows);
    problem->steps = problem_count(problem, PRODUCT_C) * (uint64_t)inner;
    problem->operations = 2 * problem->steps;
}
