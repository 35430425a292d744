/* Mutates PTX by its instructions, operands and words. Most changes of single bytes do not parse,
 * and so reach nothing behind the parser; libFuzzer still makes some of those. */
#include "ptx_setting.h"
#include "ptx_writer.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_RUN = 6 };

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t capacity, unsigned seed);

/* Each is given one of the text's instructions. */
typedef void Mutation(Text *text, Span instruction);

static void insert(Text *text, size_t at, const char *what) {
    text_replace(text, (Span){at, at}, what);
}

static const char *guard(Text *text, size_t near) {
    return arena_printf(&text->arena, "@%s%s ", text_below(text, 2) ? "!" : "",
                        text_register(text, near, WIDTH_PREDICATE));
}

/* A few instructions from this one on, with whatever lies between them. */
static Span run_from(Text *text, Span run) {
    for (size_t more = text_below(text, 2) * text_below(text, LONGEST_RUN); more > 0; more--) {
        Span next = text_instruction_from(text, run.end - 1);
        run.end = next.end != 0 ? next.end : run.end;
    }
    return run;
}

static Span some_word(Text *text, Span within, char mark) {
    size_t from = within.start + text_below(text, within.end - within.start);
    Span word = text_marked_word(text, (Span){from, within.end}, mark);
    return word.end != 0 ? word : text_marked_word(text, within, mark);
}

static void change_bytes(Text *text, Span instruction) {
    (void)instruction;
    text->size = LLVMFuzzerMutate((uint8_t *)text->bytes, text->size, text->capacity);
}

static void change_setting(Text *text, Span instruction) {
    (void)instruction;
    if (!setting_is_given(text->bytes, text->size))
        insert(text, 0, arena_printf(&text->arena, "//%0*d\n", CHOICES, 0));
    /* The first few choose among whole files of code. */
    size_t choice = text_below(text, text_below(text, 2) ? CHOICES : CHOICE_ORDER);
    if (setting_is_given(text->bytes, text->size))
        text->bytes[SETTING_START + choice] = (char)('0' + text_below(text, SETTING_VALUES));
}

static void add_instruction(Text *text, Span instruction) {
    insert(text, instruction.start, writer_instruction(text, instruction.start, false));
}

static void add_computations(Text *text, Span instruction) {
    for (int i = 0; i < LONGEST_RUN; i++)
        insert(text, instruction.start, writer_instruction(text, instruction.start, true));
}

static void respell(Text *text, Span instruction) {
    Span words = {instruction.start,
                  instruction.start + strcspn(text_copy(text, instruction), " \t;")};
    text_replace(text, words, writer_respell(text, text_copy(text, words)));
}

static void change_word(Text *text, Span instruction) {
    Span word = some_word(text, text_below(text, 8) ? instruction : (Span){0, text->size}, '.');
    if (word.start++ < word.end)
        text_replace(text, word, writer_other_word(text, text_copy(text, word)));
}

static void change_register(Text *text, Span instruction) {
    Span name = some_word(text, instruction, '%');
    if (name.end == 0)
        return;
    bool special = text->bytes[name.end] == '.' && name.end + 2 < instruction.end;
    Width width =
        text_below(text, 8) ? text_width_of(text_copy(text, name)) : (Width)text_below(text, 3);
    name.end += special ? 2 : 0;
    text_replace(text, name,
                 special               ? writer_special(text)
                 : text_below(text, 4) ? text_register(text, instruction.start, width)
                                       : text_number(text));
}

static void change_number(Text *text, Span instruction) {
    size_t at = text_below(text, 6) ? instruction.start : text_below(text, text->size);
    for (; at + 1 < text->size; at++) {
        if (strchr(" [+{", text->bytes[at]) && isdigit((unsigned char)text->bytes[at + 1])) {
            Span number = text_marked_word(text, (Span){at, text->size}, text->bytes[at]);
            text_replace(text, (Span){at + 1, number.end}, text_number(text));
            return;
        }
    }
}

static void change_address(Text *text, Span instruction) {
    Span base = text_marked_word(text, (Span){instruction.start, text->size}, '[');
    Span close = text_marked_word(text, (Span){base.end, text->size}, ']');
    if (base.end != 0 && close.end != 0)
        text_replace(text, (Span){base.start, close.end}, text_address(text, base.start));
}

static void remove_run(Text *text, Span instruction) {
    text_replace(text, run_from(text, instruction), "");
}

static void copy_run(Text *text, Span instruction) {
    Span run = run_from(text, instruction);
    size_t to = text_below(text, 2) ? run.end : text_any_instruction(text).start;
    insert(text, to, text_copy(text, run));
}

static void add_guard(Text *text, Span instruction) {
    insert(text, instruction.start, guard(text, instruction.start));
}

/* Either past a run of instructions, or back to its start a few times. */
static void add_branch(Text *text, Span instruction) {
    Arena *arena = &text->arena;
    Span run = run_from(text, instruction);
    const char *body = text_copy(text, run);
    const char *turns = text_below(text, 2) ? text_register(text, run.start, WIDTH_NARROW) : "3";
    text_replace(text, run,
                 text_below(text, 2)
                     ? arena_printf(arena, "{%sbra P;%s P:}", guard(text, run.start), body)
                     : arena_printf(arena,
                                    "{.reg .b32 %%i;.reg .pred %%pi;and.b32 %%i, %s, 7; A:\n%s"
                                    "sub.s32 %%i, %%i, 1;setp.gt.s32 %%pi, %%i, 0;@%%pi bra A;}",
                                    turns, body));
}

/* The second file counts as the toolkit's. */
static void add_line(Text *text, Span instruction) {
    if (memmem(text->bytes, text->size, ".file", strlen(".file")) == NULL)
        insert(text, text->size, "\n.file 1 \"a.cu\"\n.file 2 \"/usr/include/stdio.h\"\n");
    insert(text, instruction.start,
           arena_printf(&text->arena, "\n.loc %zu %zu 1\n", 1 + text_below(text, 2),
                        text_below(text, 9)));
}

static void mutate(Text *text) {
    static Mutation *const mutations[] = {
        change_bytes,     change_bytes,    change_setting,  change_setting,  change_setting,
        add_instruction,  add_instruction, add_instruction, add_instruction, add_instruction,
        respell,          respell,         change_word,     change_word,     change_register,
        change_register,  change_number,   change_number,   change_address,  remove_run,
        remove_run,       copy_run,        add_guard,       add_branch,      add_line,
        add_computations, add_computations};
    Span instruction = text_any_instruction(text);
    (instruction.end != 0 ? TEXT_PICK(text, mutations) : change_bytes)(text, instruction);
}

/* Brings in a run of another input's instructions. Registers that this one lacks are renamed. */
static void graft(Text *text, Text *other) {
    Span run = run_from(other, text_any_instruction(other));
    size_t to = text_any_instruction(text).start;
    const char *grafted = "";
    for (Span name; (name = text_marked_word(other, run, '%')).end != 0; run.start = name.end) {
        const char *word = text_copy(other, name);
        if (memmem(text->bytes, text->size, word, strlen(word)) == NULL &&
            other->bytes[name.end] != '.')
            word = text_register(text, to, text_width_of(word));
        grafted = arena_printf(&text->arena, "%s%s%s", grafted,
                               text_copy(other, (Span){run.start, name.start}), word);
    }
    insert(text, to, arena_printf(&text->arena, "%s%s", grafted, text_copy(other, run)));
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    char *bytes = (char *)data;
    Text text = {bytes, size, capacity, .random = {seed}};
    do
        mutate(&text);
    while (text.size > 0 && text_below(&text, 4) == 0);
    arena_free(&text.arena);
    return text.size;
}

/* libFuzzer calls this for every other mutation, which is more often than a graft pays. */
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t capacity, unsigned seed) {
    if (size > capacity || seed % 4 != 0)
        return 0;
    Text text = {memcpy(out, data, size), size, capacity, .random = {seed}};
    Text donor = {(char *)other, other_size, .random = {~seed}};
    graft(&text, &donor);
    arena_free(&text.arena);
    arena_free(&donor.arena);
    return text.size;
}
