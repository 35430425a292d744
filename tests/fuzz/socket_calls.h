/* Calls that a runner could well make, on the things that its earlier calls have made. */
#ifndef LOCKSTEP_TESTS_FUZZ_SOCKET_CALLS_H
#define LOCKSTEP_TESTS_FUZZ_SOCKET_CALLS_H

#include "socket_step.h"
#include "wire/calls.h"

/* Addresses in the runner. */
enum { KERNEL = 0x400100, VARIABLE = 0x400200, CONSTANT = 0x400300, HOST = 0x500000 };

/* The latest of each. Memory is by its MemoryKind, and a library's handle by its Library. */
typedef struct Things {
    uint64_t memory[MEMORY_ARRAY + 1], libraries[LIBRARY_RANDOM + 1];
    uint64_t stream, event, texture, graph, executable, node;
    uint64_t any;
} Things;

/* Where the handle or pointer that this call gives belongs. */
uint64_t *things_place(Things *things, CallKind kind, const WireCall *call);

/* A valid call, of which `form` picks one of a few. */
WireCall calls_usual(CallKind kind, uint8_t form, const Things *things);
/* Changes a usual call in several fields at once, to values that go together. */
void calls_vary(CallKind kind, WireCall *call, const Things *things, const Step *step);

#endif
