/* Finds the parts of PTX by their look. A wrong guess only costs a run that does not parse. */
#include "ptx_text.h"

#include "sim/special.h"

#include <ctype.h>
#include <string.h>

enum { NEAR_BYTES = 300, TRIES = 12 };

size_t text_below(Text *text, size_t count) {
    return count != 0 ? random_next(&text->random) % count : 0;
}

const char *text_copy(Text *text, Span span) {
    return arena_printf(&text->arena, "%.*s", (int)(span.end - span.start),
                        text->bytes + span.start);
}

void text_replace(Text *text, Span span, const char *with) {
    size_t length = strlen(with);
    size_t size = text->size - (span.end - span.start) + length;
    if (size > text->capacity)
        return;
    memmove(text->bytes + span.start + length, text->bytes + span.end, text->size - span.end);
    memmove(text->bytes + span.start, with, length);
    text->size = size;
}

static bool is_among(char letter, const char *letters) {
    return letter != '\0' && strchr(letters, letter) != NULL;
}

static size_t find(const Text *text, size_t from, const char *letters) {
    while (from < text->size && !is_among(text->bytes[from], letters))
        from++;
    return from;
}

Span text_instruction_from(const Text *text, size_t from) {
    while ((from = find(text, from, ";\n")) < text->size) {
        while (from < text->size && is_among(text->bytes[from], "; \t\n{}"))
            from++;
        size_t end = find(text, from, ";\n");
        if (end < text->size && text->bytes[end] == ';' &&
            (islower((unsigned char)text->bytes[from]) || text->bytes[from] == '@'))
            return (Span){from, end + 1};
    }
    return (Span){0};
}

Span text_any_instruction(Text *text) {
    Span span = {0};
    for (int i = 0; i < TRIES && span.end == 0; i++)
        span = text_instruction_from(text, text_below(text, text->size));
    return span;
}

Span text_marked_word(const Text *text, Span within, char mark) {
    const char *found = memchr(text->bytes + within.start, mark, within.end - within.start);
    if (found == NULL)
        return (Span){0};
    Span word = {(size_t)(found - text->bytes), (size_t)(found - text->bytes) + 1};
    while (word.end < text->size &&
           (isalnum((unsigned char)text->bytes[word.end]) || text->bytes[word.end] == '_'))
        word.end++;
    return word;
}

Width text_width_of(const char *name) {
    return name[1] == 'p' ? WIDTH_PREDICATE : strchr(name, 'd') ? WIDTH_WIDE : WIDTH_NARROW;
}

/* Each try looks further back. */
static Span from_before(Text *text, size_t near, int try) {
    size_t reach = (size_t)NEAR_BYTES << try / 2;
    return (Span){near - text_below(text, reach < near ? reach : near), text->size};
}

const char *text_register(Text *text, size_t near, Width width) {
    const char *name = "_";
    for (int try = 0; try < 2 * TRIES; try++) {
        Span word = text_marked_word(text, from_before(text, near, try), '%');
        const char *found = text_copy(text, word);
        uint8_t special = 0;
        if (word.end == 0 || word.end == text->size || is_among(text->bytes[word.end], "<.") ||
            special_named(found, &special))
            continue;
        name = found;
        if (text_width_of(name) == width)
            break;
    }
    return name;
}

const char *text_address(Text *text, size_t near) {
    for (int try = 0; try < TRIES; try++) {
        Span base = text_marked_word(text, from_before(text, near, try), '[');
        size_t end = find(text, base.start, "]+,");
        if (base.end == 0 || end == text->size ||
            isdigit((unsigned char)text->bytes[base.start + 1]))
            continue;
        const char *start = text_copy(text, (Span){base.start, end});
        size_t offset = text_below(text, 2) * text_below(text, 40) << text_below(text, 5);
        if (strstr(start, "param") == NULL || try == TRIES - 1)
            return arena_printf(&text->arena, "%s+%zu]", start, offset);
    }
    return arena_printf(&text->arena, "[%s]", text_register(text, near, WIDTH_WIDE));
}

const char *text_number(Text *text) {
    static const char *const edges[] = {
        "-1",         "0x7FFFFFFF", "0x80000000", "0f3F800000",         "0fBF000000",
        "0f7F800000", "0fFF800000", "0f7FC00000", "0f00000001",         "0f7F7FFFFF",
        "0x7C00FC00", "0x7E000001", "1.5",        "0d7FF0000000000000", "0d8000000000000001"};
    long long power = 1LL << text_below(text, text_below(text, 4) == 0 ? 63 : 12);
    const long long numbers[] = {0,         (long long)text_below(text, 5),
                                 power,     (long long)text_below(text, 70),
                                 power - 1, -power};
    return text_below(text, 5) == 0 ? TEXT_PICK(text, edges)
                                    : arena_printf(&text->arena, "%lld", TEXT_PICK(text, numbers));
}
