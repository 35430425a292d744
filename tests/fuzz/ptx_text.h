/* PTX that is being mutated, as plain text: finds its parts, and picks some at random. */
#ifndef LOCKSTEP_TESTS_FUZZ_PTX_TEXT_H
#define LOCKSTEP_TESTS_FUZZ_PTX_TEXT_H

#include "base/arena.h"
#include "base/random.h"

#include <stdbool.h>

typedef struct Text {
    char *bytes; /* not terminated */
    size_t size, capacity;
    Random random;
    Arena arena; /* for the strings that these functions give */
} Text;

/* Empty when there is no such part. */
typedef struct Span {
    size_t start, end;
} Span;

typedef enum Width { WIDTH_PREDICATE, WIDTH_NARROW, WIDTH_WIDE } Width;

#define TEXT_PICK(text, items) ((items)[text_below(text, COUNT_OF(items))])

size_t text_below(Text *text, size_t count);
const char *text_copy(Text *text, Span span);
/* Does nothing if there is no room. */
void text_replace(Text *text, Span span, const char *with);

/* An instruction with its guard and its semicolon: any one, or the first from a place on. */
Span text_any_instruction(Text *text);
Span text_instruction_from(const Text *text, size_t from);
/* The next name or number after `mark` within a span, with the mark. */
Span text_marked_word(const Text *text, Span within, char mark);
/* Judged by its name, as nvcc gives them. */
Width text_width_of(const char *name);

/* These favour what is in use just before a place, so that values flow into what is put there. */
const char *text_register(Text *text, size_t near, Width width);
const char *text_address(Text *text, size_t near);
const char *text_number(Text *text);

#endif
