/* Integers in an input may be positions in another, as in a sparse matrix. A small sample's reach
 * only a little way, which caches would hide, so they are made to reach as far as the full size's.
 */
#ifndef LOCKSTEP_JUDGE_ESTIMATE_INDICES_H
#define LOCKSTEP_JUDGE_ESTIMATE_INDICES_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Reach {
    int most;
    int step; /* the median distance between neighbours */
} Reach;

Reach indices_reach(const int *values, size_t count);
bool indices_rise(const int *values, size_t count);

/* `values` holds the sample's `period` over and over. If those rise, like the starts of rows, they
 * go on rising. Otherwise they are spread until neighbours lie as far apart as at the full size. */
void indices_extend(int *values, size_t count, size_t period, Reach full);

#endif
