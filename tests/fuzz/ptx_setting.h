/* How the PTX fuzzer runs an input. Its first line may be a comment with a character for each
 * choice, counted from '0', such as "//0102000000". Without that line every choice is 0. */
#ifndef LOCKSTEP_TESTS_FUZZ_PTX_SETTING_H
#define LOCKSTEP_TESTS_FUZZ_PTX_SETTING_H

#include <stdbool.h>
#include <stddef.h>

typedef enum Choice {
    CHOICE_WATCH,
    CHOICE_HANDLERS,
    CHOICE_BLOCK,
    CHOICE_GRID,
    CHOICE_ORDER,
    CHOICE_RESIDENCE,
    CHOICE_CONTENTS,
    CHOICE_POINTERS,
    CHOICE_NUMBER,
    CHOICE_TEXTURE,
    CHOICES
} Choice;

enum { SETTING_START = 2, SETTING_BYTES = SETTING_START + CHOICES + 1, SETTING_VALUES = 64 };

static inline bool setting_is_given(const char *text, size_t size) {
    return size >= SETTING_BYTES && text[0] == '/' && text[1] == '/' &&
           text[SETTING_BYTES - 1] == '\n';
}

#endif
