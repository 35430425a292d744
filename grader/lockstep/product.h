/* For tasks whose function is f(a, b, c, rows, inner, columns) on device floats: c = a times b. */
#ifndef LOCKSTEP_LOCKSTEP_PRODUCT_H
#define LOCKSTEP_LOCKSTEP_PRODUCT_H

#include "lockstep/rule.h"

enum { PRODUCT_A, PRODUCT_B, PRODUCT_C, PRODUCT_ROWS, PRODUCT_INNER, PRODUCT_COLUMNS };

#define PRODUCT_PARAMETERS(relative_tolerance)                                                    \
    {                                                                                             \
        [PRODUCT_A] = {"a", &type_float, .pass = DEVICE_IN},                                      \
        [PRODUCT_B] = {"b", &type_float, .pass = DEVICE_IN},                                      \
        [PRODUCT_C] = {"c", &type_float, DEVICE_OUT, .tolerance.relative = (relative_tolerance)}, \
        [PRODUCT_ROWS] = {"rows", &type_int, .pass = BY_VALUE},                                   \
        [PRODUCT_INNER] = {"inner", &type_int, .pass = BY_VALUE},                                 \
        [PRODUCT_COLUMNS] = {"columns", &type_int, .pass = BY_VALUE},                             \
    }

#define MULTIPLICATIONS QUANTITY("multiplications", problem_steps)

/* Whether this element of a factor is 0. A tiny case whose sides must be 16 or more has numbers
 * only in a corner of each: 2 x 3 of `a`, and 3 x 3 of `b`. */
bool product_is_blank(const Problem *problem, int parameter, size_t row, size_t column);

/* Prepares a case whose sizes are rows, inner and columns, with each element from `draw`. The rows
 * of `a` repeat after `distinct_rows`, which can keep the reference quick at full size. */
void product_prepare(Problem *problem, float (*draw)(Problem *problem), int distinct_rows);

#endif
