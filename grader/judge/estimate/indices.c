/* No value is made to pass the most that the full size has. Negative ones are no positions. */
#include "judge/estimate/indices.h"

#include "base/random.h"

#include <limits.h>
#include <stdlib.h>

enum { PAIRS = 1023 };

static int ascending(const void *left, const void *right) {
    return (*(const int *)left > *(const int *)right) - (*(const int *)left < *(const int *)right);
}

static int at_most(long long value, int most) {
    return value < most ? (int)value : most;
}

Reach indices_reach(const int *values, size_t count) {
    int most = 0;
    for (size_t i = 0; i < count; i++)
        most = values[i] > most ? values[i] : most;
    int steps[PAIRS] = {0};
    Random random = {0};
    for (size_t i = 0; count > 1 && i < PAIRS; i++) {
        size_t at = random_next(&random) % (count - 1);
        steps[i] = at_most(llabs((long long)values[at + 1] - values[at]), INT_MAX);
    }
    qsort(steps, PAIRS, sizeof *steps, ascending);
    return (Reach){most, steps[PAIRS / 2]};
}

bool indices_rise(const int *values, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (values[i] < values[i - 1])
            return false;
    return true;
}

void indices_extend(int *values, size_t count, size_t period, Reach full) {
    if (period < 2 || count <= period)
        return;
    const Reach sample = indices_reach(values, period);
    if (full.most / 2 <= sample.most)
        return;
    if (indices_rise(values, period)) {
        long long rise = (long long)values[period - 1] - values[0];
        for (size_t i = period; i < count; i++)
            values[i] = at_most(values[i - period + 1] + rise, full.most);
        return;
    }
    int factor =
        at_most(full.step / (sample.step ? sample.step : 1), full.most / (sample.most + 1));
    Random random = {0};
    for (size_t i = 0; factor > 1 && i < count; i++)
        if (values[i] >= 0)
            values[i] = values[i] * factor + random_int(&random, 0, factor - 1);
}
