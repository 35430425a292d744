/* An input of the socket's fuzzer is a Start and then Steps. Each choice has a byte of its own, so
 * a change to one leaves the meaning of the others alone. Zero is always the usual choice. */
#ifndef LOCKSTEP_TESTS_FUZZ_SOCKET_STEP_H
#define LOCKSTEP_TESTS_FUZZ_SOCKET_STEP_H

#include <stdint.h>

enum { MOST_STEPS = 24, MOST_CHANGES = 4, CHOICE_COUNT = 24 };

typedef struct Start {
    uint8_t machine, options, furniture;
} Start;

/* A number that is likely to matter: a small one, a power of 2, or one near an earlier result. */
typedef struct OddValue {
    uint8_t form, small;
} OddValue;

typedef struct Change {
    uint8_t field;
    OddValue value;
} Change;

/* A raw step sends the rest of the input as it is. A crashing one dies when asked for memory. */
enum { MANNER_RAW = 1, MANNER_CRASHING };

typedef struct Step {
    uint8_t kind, manner, form, node, queue, site;
    uint8_t varied, choices[CHOICE_COUNT];
    uint8_t change_count;
    Change changes[MOST_CHANGES];
    OddValue replies[2]; /* to what the judge asks */
} Step;

#endif
