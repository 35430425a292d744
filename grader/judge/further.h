/* The other sizes at which an answer that is right in its task's cases could still go wrong. */
#ifndef LOCKSTEP_JUDGE_FURTHER_H
#define LOCKSTEP_JUDGE_FURTHER_H

#include "judge/cases.h"

typedef struct FurtherCase {
    Case test_case;
    size_t answers_for;    /* the case whose points it costs */
    bool is_the_tasks_own; /* one of Task.further */
} FurtherCase;

typedef struct FurtherCases {
    Arena *arena;
    FurtherCase *items;
    size_t count;
} FurtherCases;

/* Both are for cases that have run. The second gives the task's own cases first. */
FurtherCases further_cases(const Cases *cases, Arena *arena);
Case *further_after_cases(const Cases *cases, Arena *arena, size_t *count);

#endif
