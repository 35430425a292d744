/* A growing list of strings, such as a command line. Start with `Words words = {.arena = arena}`.
 * The strings are not copied. */
#ifndef LOCKSTEP_BASE_WORDS_H
#define LOCKSTEP_BASE_WORDS_H

#include "base/arena.h"

#include <stdbool.h>

typedef struct Words {
    Arena *arena;
    const char **items;
    size_t count;
} Words;

/* A list that ends in NULL, as a value. */
#define WORD_LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

void words_add(Words *words, const char *word);
/* `list` ends in NULL, or is NULL. */
void words_add_all(Words *words, const char *const *list);
/* Adds the paths that match a shell's pattern, copied into the arena. */
void words_add_matches(Words *words, const char *pattern);
/* Adds the words of `text`, split as a shell would at spaces, quotes and backslashes, but with
 * nothing expanded. False if a quote is left open. */
bool words_split(Words *words, const char *text);
/* The list, ending in NULL. Valid until the next word is added. */
const char *const *words_list(Words *words);
/* Whether `word` is in a list that ends in NULL, or is NULL. */
bool words_contain(const char *const *list, const char *word);
/* Byte for byte. */
bool word_starts_with(const char *word, const char *start);
bool word_ends_with(const char *word, const char *end);
/* How many bytes of a byte-order mark it starts with. */
size_t word_mark_length(const char *text);
/* Whether two texts differ at most in white space and a byte-order mark. */
bool words_same_text(const char *a, const char *b);

#endif
