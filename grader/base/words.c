/* Lists of strings. */
#include "base/words.h"

#include <ctype.h>
#include <glob.h>
#include <string.h>

void words_add(Words *words, const char *word) {
    *ARENA_PUSH(words->arena, words->items, words->count) = word;
}

void words_add_all(Words *words, const char *const *list) {
    for (; list != NULL && *list != NULL; list++)
        words_add(words, *list);
}

void words_add_matches(Words *words, const char *pattern) {
    glob_t matches = {0};
    if (glob(pattern, 0, NULL, &matches) == 0)
        for (size_t i = 0; i < matches.gl_pathc; i++)
            words_add(words, arena_string(words->arena, matches.gl_pathv[i]));
    globfree(&matches);
}

/* Copies one word to `out`. Gives the text after it, or NULL if a quote is left open. */
static const char *copy_word(const char *text, char *out) {
    char quote = '\0';
    for (; *text != '\0' && (quote != '\0' || !isspace((unsigned char)*text)); text++) {
        bool escapes = text[0] == '\\' && text[1] != '\0' &&
                       (quote == '\0' || (quote == '"' && strchr("\"\\", text[1]) != NULL));
        if (escapes)
            *out++ = *++text;
        else if (*text == quote)
            quote = '\0';
        else if (quote == '\0' && (*text == '"' || *text == '\''))
            quote = *text;
        else
            *out++ = *text;
    }
    return quote == '\0' ? text : NULL;
}

bool words_split(Words *words, const char *text) {
    char *out = arena_alloc(words->arena, strlen(text) + 1, 1);
    while (*text != '\0') {
        if (isspace((unsigned char)*text)) {
            text++;
            continue;
        }
        text = copy_word(text, out);
        if (text == NULL)
            return false;
        words_add(words, out);
        out += strlen(out) + 1;
    }
    return true;
}

const char *const *words_list(Words *words) {
    words->items = arena_grow(words->arena, words->items, words->count, sizeof *words->items);
    words->items[words->count] = NULL;
    return words->items;
}

bool words_contain(const char *const *list, const char *word) {
    for (; list != NULL && *list != NULL; list++)
        if (strcmp(*list, word) == 0)
            return true;
    return false;
}

bool word_starts_with(const char *word, const char *start) {
    return strncmp(word, start, strlen(start)) == 0;
}

bool word_ends_with(const char *word, const char *end) {
    size_t length = strlen(word);
    return length >= strlen(end) && strcmp(word + length - strlen(end), end) == 0;
}

size_t word_mark_length(const char *text) {
    static const char mark[] = "\xef\xbb\xbf";
    return word_starts_with(text, mark) ? strlen(mark) : 0;
}

bool words_same_text(const char *a, const char *b) {
    a += word_mark_length(a);
    b += word_mark_length(b);
    for (;; a++, b++) {
        a += strspn(a, " \t\r\n\f\v");
        b += strspn(b, " \t\r\n\f\v");
        if (*a != *b || *a == '\0')
            return *a == *b;
    }
}
