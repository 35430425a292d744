/* A task's problem at full size, without the seconds that preparing it takes. The shapes and values
 * of its arguments are written down once, as text. Its inputs are those of a small sample, over and
 * over. */
#ifndef LOCKSTEP_JUDGE_ESTIMATE_OUTLINE_H
#define LOCKSTEP_JUDGE_ESTIMATE_OUTLINE_H

#include "judge/estimate/indices.h"
#include "tasks/prepare.h"

/* It points into itself, so it must not be moved. */
typedef struct Outline {
    Case sample_case;
    Problem sample;
    Problem full; /* has no buffer's elements, and lives in the sample's arena */
    Reach reaches[TASK_MAX_PARAMETERS]; /* of the full size's lists of integers; else zero */
} Outline;

/* Prepares the full size, to give the lines. NULL if the task is faulty. */
const char *outline_describe(Arena *arena, const Task *task);
/* Takes those lines from among others. False if they are not of the task as it is now. Otherwise
 * release it with outline_free. */
bool outline_read(Outline *outline, const Task *task, const char *text);
void outline_free(Outline *outline);

/* Whether the task wants a time, and is large enough for that to be more than the launch's. */
bool outline_is_worth_timing(const Outline *outline);
/* The full size's longest list of integers in order that has at most `most` bytes, or 0. */
size_t outline_sorted_bytes(const Outline *outline, size_t most);
/* Writes the first `size` bytes of an input, with its pitch. */
void outline_fill(const Outline *outline, int parameter, uint8_t *bytes, size_t size);

#endif
