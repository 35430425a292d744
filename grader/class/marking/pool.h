/* Runs numbered pieces of work, each in a process of its own, so that a crash or a leak costs one
 * piece and memory does not grow with their number. Workers end with us. */
#ifndef LOCKSTEP_CLASS_MARKING_POOL_H
#define LOCKSTEP_CLASS_MARKING_POOL_H

#include "base/arena.h"

#include <stdbool.h>

/* The first two calls return NULL, or a message that stops all the work. */
typedef struct Pool {
    size_t count;
    unsigned workers;
    const void *context;
    const char *(*work)(Arena *arena, const void *context, size_t index); /* in the worker */
    const char *(*after_crash)(Arena *arena, const void *context, size_t index, const char *how);
    void (*tick)(const void *context, size_t done); /* several times a second; optional */
    double
        seconds; /* if above 0, a piece that takes longer is ended as a crash whose `how` is NULL */
} Pool;

/* Returns NULL, or the message that stopped it. So does Ctrl-C, or a request to terminate. The
 * workers are forked and use the heap, so the caller must have no other thread. */
const char *pool_run(Arena *arena, const Pool *pool);
bool pool_was_interrupted(const char *message);

#endif
