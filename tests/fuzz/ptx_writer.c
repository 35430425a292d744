/* Picks a row's words until the decoder takes them, then an operand for each of its letters. */
#include "ptx_writer.h"

#include "sim/decode/forms.h"
#include "sim/decode/operands.h"
#include "sim/fragments.h"

#include <stdio.h>
#include <string.h>

enum { TRIES = 300, SPELLING_BYTES = 256, TEXTURES = 7 };

/* The usual ones are here more than once. */
static const char *const spaces[] = {"global", "shared", "global", "shared",
                                     "const",  "local",  "param"};
static const char *const types[] = {
    "b32",  "u32",  "s32",    "f32",    "b32",   "u32",   "s32", "f32",  "b8",    "u8",   "s8",
    "b16",  "u16",  "s16",    "b64",    "u64",   "s64",   "f16", "f64",  "f16x2", "bf16", "bf16x2",
    "e4m3", "e5m2", "e4m3x2", "e5m2x2", "s16x2", "u16x2", "s4",  "tf32", "pred",  "u4",   "b1"};

static size_t count_words(Group group) {
    size_t count = 0;
    while (modifiers_word(group, count) != NULL)
        count++;
    return count;
}

/* Types that stand together are often the same, or come in the order d, a, b, d. */
static const char *pick_word(Text *text, Group group, const char **earlier, size_t *type_count) {
    if (group == SPACE)
        return TEXT_PICK(text, spaces);
    if (count_words(group) > 0)
        return modifiers_word(group, text_below(text, count_words(group)));
    size_t before = (*type_count)++;
    return earlier[before] = before >= 2 && text_below(text, 4) != 0 ? earlier[3 - before]
                                                                     : TEXT_PICK(text, types);
}

/* NULL if no try was a spelling of the row. */
static const char *spell(Text *text, Opcode opcode, Op *op) {
    const Form *form = form_of(opcode);
    for (int try = 0; try < TRIES && *form->words != '\0'; try++) {
        char words[SPELLING_BYTES];
        const char *earlier[MAX_GROUPS];
        size_t type_count = 0;
        int length = snprintf(words, sizeof words, "%s", form->words);
        for (const uint8_t *entry = form->groups; *entry != NO_GROUP; entry++) {
            Group group = *entry & ~OPTIONAL_GROUP;
            if (*entry == group || text_below(text, group == SPACE ? 2 : 4) == 0)
                length += snprintf(words + length, sizeof words - (size_t)length, ".%s",
                                   pick_word(text, group, earlier, &type_count));
        }
        Spelling spelling;
        if (modifiers_split(words, &spelling) && form_read(op, opcode, &spelling) &&
            (strpbrk(form->operands, "FS") == NULL || fragments_agree(op)))
            return arena_string(&text->arena, words);
    }
    return NULL;
}

const char *writer_special(Text *text) {
    static const char *const names[] = {
        "%tid.x",          "%tid.y",       "%tid.z",       "%ntid.x",
        "%ctaid.x",        "%ctaid.y",     "%nctaid.x",    "%laneid",
        "%warpid",         "%nwarpid",     "%lanemask_eq", "%lanemask_lt",
        "%lanemask_le",    "%lanemask_gt", "%lanemask_ge", "%smid",
        "%nsmid",          "%clock",       "%clock64",     "%globaltimer",
        "%envreg1",        "%envreg2",     "WARP_SZ",      "%dynamic_smem_size",
        "%total_smem_size"};
    return TEXT_PICK(text, names);
}

typedef struct Writer {
    Text *text;
    size_t near;
    const Op *op;
} Writer;

static const char *value(const Writer *writer, char letter, bool is_result) {
    PtxType type = operand_type(writer->op, letter);
    Width width = type.class == PTX_PREDICATE ? WIDTH_PREDICATE
                  : type.bits > 32            ? WIDTH_WIDE
                                              : WIDTH_NARROW;
    return !is_result && text_below(writer->text, 3) == 0
               ? text_number(writer->text)
               : text_register(writer->text, writer->near, width);
}

static const char *vector(const Writer *writer, unsigned count, char letter, bool is_result) {
    Arena *arena = &writer->text->arena;
    const char *items = value(writer, letter, is_result);
    for (unsigned i = 1; i < count + (count == 3); i++)
        items = arena_printf(arena, "%s, %s", items, value(writer, letter, is_result));
    return arena_printf(arena, "{%s}", items);
}

static const char *fragment(const Writer *writer, char letter) {
    const Op *op = writer->op;
    MatrixRole role = letter == 'X'   ? ROLE_A
                      : letter == 'Y' ? ROLE_B
                      : letter == 'Z' ? ROLE_C
                      : op->role      ? op->role
                                      : ROLE_D;
    return vector(writer, fragment_of(op, role).operands, 'a', letter == 'F');
}

static const char *operand(const Writer *writer, char letter) {
    static const char *const parts[] = {"", "", "", ".b0", ".b2", ".h0", ".h1", ".h10", ".b3210"};
    Text *text = writer->text;
    const Op *op = writer->op;
    Arena *arena = &text->arena;
    bool is_result = strchr("dwnpePDGi", letter) != NULL;
    if (strchr("eP", letter) && text_below(text, 2) == 0)
        return arena_printf(arena, "%s|%s", value(writer, letter, true), value(writer, 'p', true));
    if (strchr("DV", letter))
        return vector(writer, op->elements, 'a', is_result);
    if (strchr("Gg", letter))
        return vector(writer, 2U << text_below(text, 2), 'n', is_result);
    if (strchr("FSXYZ", letter))
        return fragment(writer, letter);
    if (strchr("mM", letter))
        return text_address(text, writer->near);
    if (strchr("xyzr", letter))
        return writer_special(text);
    if (strchr("ijkK", letter))
        return arena_printf(arena, "%s%s", value(writer, 'n', true), TEXT_PICK(text, parts));
    if (letter == 'q')
        return arena_printf(arena, "%s%s", text_below(text, 3) ? "" : "!",
                            value(writer, 'p', true));
    if (letter == 'c')
        return arena_printf(arena, "%u", 4U << text_below(text, 3));
    if (letter == 'o')
        return vector(writer, geometry_axes(op->geometry), 'u', false);
    if (letter == 't')
        return arena_printf(arena, "[%zu, %s]", text_below(text, TEXTURES + 1),
                            vector(writer,
                                   geometry_axes(op->geometry) + geometry_is_layered(op->geometry),
                                   's', false));
    return value(writer, letter, is_result);
}

/* Rows that touch memory or other threads come up more often, as they have most of the code. */
static Opcode pick_row(Text *text) {
    static const Opcode usual[] = {OPCODE_LOAD, OPCODE_LOAD, OPCODE_STORE, OPCODE_STORE,
                                   OPCODE_ATOMIC};
    if (text_below(text, 4) == 0)
        return TEXT_PICK(text, usual);
    Opcode opcode = (Opcode)text_below(text, OPCODE_COUNT);
    return form_of(opcode)->evaluate == NULL ? opcode : (Opcode)text_below(text, OPCODE_COUNT);
}

static Opcode pick_computation(Text *text) {
    for (;;) {
        Opcode opcode = (Opcode)text_below(text, OPCODE_COUNT);
        const Form *form = form_of(opcode);
        if (form->effect == EFFECT_NONE && form->flow == FLOW_NEXT && !strchr(form->operands, 'K'))
            return opcode;
    }
}

const char *writer_instruction(Text *text, size_t near, bool only_computes) {
    Op op;
    const Opcode opcode = only_computes ? pick_computation(text) : pick_row(text);
    const char *letters = form_of(opcode)->operands;
    const char *written = strpbrk(letters, "flLC") == NULL ? spell(text, opcode, &op) : NULL;
    if (written == NULL)
        return "";
    const Writer writer = {text, near, &op};
    const char *comma = "";
    for (const char *at = letters; *at != '\0'; at++) {
        if (strchr(" ?*<>@", *at) || (at > letters && at[-1] == '?' && text_below(text, 2) == 0))
            continue;
        bool is_mask = op.flow == FLOW_MEETING && strcmp(at, "u") == 0 && op.role == ROLE_NONE;
        written = arena_printf(&text->arena, "%s%s %s", written, comma,
                               is_mask && text_below(text, 4) != 0 ? "-1" : operand(&writer, *at));
        comma = ",";
    }
    return arena_printf(&text->arena, "%s%s;", written, op.has_policy ? ", 0" : "");
}

const char *writer_respell(Text *text, const char *spelling) {
    Spelling words;
    Op op;
    if (!modifiers_split(spelling, &words))
        return spelling;
    for (size_t i = 0, first = text_below(text, OPCODE_COUNT); i < OPCODE_COUNT; i++) {
        Opcode opcode = (Opcode)((first + i) % OPCODE_COUNT);
        const char *other = form_read(&op, opcode, &words) ? spell(text, opcode, &op) : NULL;
        if (other != NULL)
            return other;
    }
    return spelling;
}

const char *writer_other_word(Text *text, const char *word) {
    PtxType type;
    PtxSpace space = PTX_GENERIC;
    if (ptx_format_named(word, strlen(word), &type))
        return TEXT_PICK(text, types);
    if (ptx_space_named(word, strlen(word), &space))
        return TEXT_PICK(text, spaces);
    for (size_t i = 0, first = text_below(text, GROUP_COUNT); i < GROUP_COUNT; i++) {
        Group group = (Group)((first + i) % GROUP_COUNT);
        for (size_t k = 0, count = count_words(group); k < count; k++)
            if (strcmp(modifiers_word(group, k), word) == 0)
                return modifiers_word(group, text_below(text, count));
    }
    return word;
}
