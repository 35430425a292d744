/* What a student's own marking remembers of a program, by its content, its task and the seed.
 * Nothing is kept of a class's programs, nor of one that reads a variable, a file or a clock. */
#ifndef LOCKSTEP_JUDGE_KEPT_H
#define LOCKSTEP_JUDGE_KEPT_H

#include "judge/cases.h"

/* The cache's entry with this ending, or NULL if nothing may be kept. */
const char *kept_path(const Cases *cases, Arena *arena, const char *ending);

/* Fills in a result that has only been started, if the options' `reuse` allows what is kept. */
bool kept_load(const Cases *cases, TaskResult *result);
void kept_store(const Cases *cases, const TaskResult *result);

#endif
