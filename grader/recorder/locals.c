/* DWARF says where a variable lies from each label on. An instruction sets it if it writes that
 * register just before that label, unless it only copies it from the variable's last register. */
#include "recorder/locals.h"

#include "base/lookup.h"
#include "base/words.h"
#include "recorder/dwarf.h"
#include "recorder/naming.h"

#include <stdlib.h>
#include <string.h>

// clang-format off
enum {
    TAG_ARRAY = 0x01, TAG_CLASS = 0x02, TAG_ENUMERATION = 0x04, TAG_PARAMETER = 0x05,
    TAG_MEMBER = 0x0D, TAG_POINTER = 0x0F, TAG_REFERENCE = 0x10, TAG_STRUCT = 0x13,
    TAG_SUBRANGE = 0x21, TAG_BASE = 0x24, TAG_FUNCTION = 0x2E, TAG_VARIABLE = 0x34,
};
// clang-format on
enum { OP_ADDRESS = 0x03, OP_PLUS_CONSTANT = 0x23, OP_REGISTER = 0x90 };
enum { ENCODING_FLOAT = 4, ENCODING_SIGNED = 5, ENCODING_SIGNED_CHAR = 6 };
enum { MAX_LOOKS = 500, MAX_WORK = 1 << 26, MAX_UNITS = 256 };

typedef struct Reader {
    Arena *arena, scratch;
    Locals *locals;
    Dwarf dwarf;
    Lookup labels;
    const PtxFunction *function;
    unsigned looks; /* for one variable's type, since entries may refer to each other in a circle */
    size_t work;
} Reader;

/* ---- Types ---- */

static const Type *type_at(Reader *reader, uint64_t offset);

static const Type *base_type(const DwarfEntry *entry) {
    uint8_t bits = (uint8_t)(8 * entry->size);
    bool is_signed = entry->encoding == ENCODING_SIGNED ||
                     entry->encoding == ENCODING_SIGNED_CHAR || entry->tag == TAG_ENUMERATION;
    if (entry->size != 1 && entry->size != 2 && entry->size != 4 && entry->size != 8)
        return NULL;
    if (entry->encoding != ENCODING_FLOAT && !is_signed && bits >= 32)
        return bits == 32 ? &type_unsigned : &type_size;
    const Type *type = type_of_instruction((PtxType){entry->encoding == ENCODING_FLOAT ? PTX_FLOAT
                                                     : is_signed                       ? PTX_SIGNED
                                                                 : PTX_UNSIGNED,
                                                     bits, false});
    return type->size == entry->size ? type : NULL;
}

static const DwarfEntry *past_children(const Reader *reader, const DwarfEntry *entry) {
    const DwarfEntry *child = entry + 1;
    while (child < reader->dwarf.entries + reader->dwarf.count && child->depth > entry->depth)
        child++;
    return child;
}

static const Type *array_type(Reader *reader, const DwarfEntry *entry) {
    const Type *type = type_at(reader, entry->type);
    for (const DwarfEntry *range = past_children(reader, entry); type && --range > entry;)
        type = range->tag == TAG_SUBRANGE && range->count > 0 &&
                       range->count <= PTX_MAX_FRAME_BYTES / type->size
                   ? type_of_array(reader->arena, type, range->count)
                   : NULL;
    return type;
}

static const Type *struct_type(Reader *reader, const DwarfEntry *entry) {
    if (entry->name != NULL && strcmp(entry->name, "__half") == 0)
        return &type_half;
    Field *fields = NULL;
    size_t count = 0;
    const DwarfEntry *end = past_children(reader, entry);
    for (const DwarfEntry *member = entry + 1; member < end; member++) {
        DwarfCursor location = member->location;
        if (member->tag != TAG_MEMBER || member->depth != entry->depth + 1 ||
            member->name == NULL || member->moves || dwarf_fixed(&location, 1) != OP_PLUS_CONSTANT)
            continue;
        const Type *type = type_at(reader, member->type);
        uint64_t offset = dwarf_varying(&location);
        if (type == NULL || offset > entry->size || type->size > entry->size - offset)
            continue;
        /* nvcc lists a base class as a member, whose own members the source names directly. */
        bool is_base = word_starts_with(member->name, "__b_") && type->kind == TYPE_STRUCT;
        for (size_t i = 0; is_base && i < type->field_count; i++) {
            Field inherited = type->fields[i];
            inherited.offset += offset;
            *ARENA_PUSH(reader->arena, fields, count) = inherited;
        }
        if (!is_base)
            *ARENA_PUSH(reader->arena, fields, count) =
                (Field){arena_string(reader->arena, member->name), type, offset, type->size};
    }
    if (count == 0 || entry->size > PTX_MAX_FRAME_BYTES)
        return NULL;
    const Type type = {"struct", entry->size, TYPE_STRUCT, fields, count};
    return arena_copy(reader->arena, &type, sizeof type);
}

/* Past its typedefs and qualifiers. */
static const DwarfEntry *plain_entry(Reader *reader, uint64_t offset) {
    static const uint64_t tags[] = {TAG_ARRAY,     TAG_CLASS,  TAG_ENUMERATION, TAG_POINTER,
                                    TAG_REFERENCE, TAG_STRUCT, TAG_BASE};
    for (const DwarfEntry *entry;
         ++reader->looks < MAX_LOOKS && (entry = dwarf_entry(&reader->dwarf, offset)) != NULL;
         offset = entry->type)
        for (size_t i = 0; i < COUNT_OF(tags); i++)
            if (entry->tag == tags[i])
                return entry;
    return NULL;
}

static const Type *type_at(Reader *reader, uint64_t offset) {
    const DwarfEntry *entry = plain_entry(reader, offset);
    return entry == NULL || entry->tag == TAG_REFERENCE          ? NULL
           : entry->tag == TAG_POINTER                           ? &type_size
           : entry->tag == TAG_ARRAY                             ? array_type(reader, entry)
           : entry->tag == TAG_STRUCT || entry->tag == TAG_CLASS ? struct_type(reader, entry)
                                                                 : base_type(entry);
}

/* ---- Places ---- */

/* A register's number spells its name. 0 for any other place. */
static uint64_t register_in(DwarfCursor location) {
    uint64_t number = dwarf_fixed(&location, 1) == OP_REGISTER ? dwarf_varying(&location) : 0;
    return location.at == location.size ? number : 0;
}

static uint64_t register_of(const PtxInstruction *instruction, uint32_t index) {
    const PtxOperand *operand =
        index < instruction->operand_count ? &instruction->operands[index] : NULL;
    uint64_t number = 0;
    if (operand == NULL || operand->kind != PTX_REGISTER || operand->name == NULL)
        return 0;
    for (const char *letter = operand->name; *letter != '\0'; letter++)
        number = number << 8 | (uint8_t)*letter;
    return number;
}

static const PtxLabel *label_at(const Reader *reader, uint64_t address) {
    size_t index = 0;
    return lookup_find(&reader->labels, dwarf_symbol(&reader->dwarf, address), &index)
               ? &reader->locals->module->labels[index]
               : NULL;
}

/* From a list: the register of the next range, and where that starts. False at its end. */
static bool next_range(Reader *reader, DwarfCursor *list, uint64_t *start, uint64_t *number) {
    *start = dwarf_fixed(list, sizeof *start);
    dwarf_fixed(list, sizeof *start);
    *number = register_in(dwarf_part(list, dwarf_fixed(list, 2)));
    return *start != 0 && reader->work++ < MAX_WORK;
}

static bool is_own_copy(Reader *reader, const PtxInstruction *instruction, DwarfCursor list) {
    uint64_t source =
        word_starts_with(instruction->opcode, "mov.") ? register_of(instruction, 1) : 0;
    for (uint64_t start, number; source != 0 && next_range(reader, &list, &start, &number);)
        if (number == source)
            return true;
    return false;
}

static void add(Reader *reader, Local local, const PtxInstruction *setter) {
    local.opcode = setter != NULL ? setter->opcode : NULL;
    if (setter == NULL || local.type->kind != TYPE_STRUCT)
        *ARENA_PUSH(reader->arena, reader->locals->items, reader->locals->count) = local;
}

static void add_moving(Reader *reader, Local local, DwarfCursor ranges) {
    DwarfCursor list = ranges;
    for (uint64_t start, number; next_range(reader, &list, &start, &number);) {
        const PtxLabel *label = label_at(reader, start);
        if (label == NULL || label->instruction == 0 || number == 0)
            continue;
        const PtxInstruction *before = &reader->locals->module->functions[label->function]
                                            .instructions[label->instruction - 1];
        if (register_of(before, 0) == number && !is_own_copy(reader, before, ranges))
            add(reader, local, before);
    }
}

static void add_fixed(Reader *reader, Local local, DwarfCursor location) {
    const PtxModule *module = reader->locals->module;
    const PtxFunction *function = reader->function;
    uint64_t number = register_in(location);
    for (size_t i = 0; number != 0 && i < function->instruction_count; i++, reader->work++)
        if (register_of(&function->instructions[i], 0) == number)
            add(reader, local, &function->instructions[i]);
    if (dwarf_fixed(&location, 1) != OP_ADDRESS)
        return;
    const char *depot = dwarf_symbol(&reader->dwarf, dwarf_fixed(&location, sizeof(uint64_t)));
    local.offset = dwarf_fixed(&location, 1) == OP_PLUS_CONSTANT ? dwarf_varying(&location) : 0;
    for (size_t i = 0; word_starts_with(depot, "__local_depot") && i < module->variable_count;
         i++) {
        const PtxVariable *variable = &module->variables[i];
        reader->work++;
        if (variable->space == PTX_LOCAL &&
            variable->function == (size_t)(function - module->functions) &&
            strcmp(variable->name, depot) == 0) {
            local.offset += variable->offset;
            add(reader, local, NULL);
        }
    }
}

static void read_variable(Reader *reader, const DwarfEntry *entry) {
    const DwarfEntry *declared =
        entry->origin != 0 ? dwarf_entry(&reader->dwarf, entry->origin) : entry;
    if (declared == NULL || declared->name == NULL)
        return;
    reader->looks = 0;
    const DwarfEntry *plain = plain_entry(reader, declared->type);
    Local local = {arena_string(reader->arena, declared->name), type_at(reader, declared->type),
                   plain != NULL && plain->tag == TAG_POINTER, entry->tag == TAG_PARAMETER,
                   .function = reader->function};
    reader->work += reader->looks;
    if (local.type != NULL)
        (entry->moves ? add_moving : add_fixed)(reader, local, entry->location);
}

static void read_unit(Reader *reader, uint32_t unit) {
    const PtxModule *module = reader->locals->module;
    reader->labels = (Lookup){0};
    reader->function = NULL;
    for (size_t i = 0; i < module->label_count; i++)
        if (module->labels[i].unit == unit)
            lookup_add(&reader->scratch, &reader->labels, module->labels[i].name, i);
    reader->dwarf = dwarf_read(&reader->scratch, module, unit);
    for (size_t i = 0; i < reader->dwarf.count && reader->work < MAX_WORK; i++) {
        const DwarfEntry *entry = &reader->dwarf.entries[i];
        const PtxLabel *start = entry->tag == TAG_FUNCTION ? label_at(reader, entry->start) : NULL;
        if (start != NULL || entry->depth <= 1)
            reader->function = start != NULL ? &module->functions[start->function] : NULL;
        if (reader->function != NULL && (entry->tag == TAG_VARIABLE || entry->tag == TAG_PARAMETER))
            read_variable(reader, entry);
    }
}

static int compare_opcodes(const void *left, const void *right) {
    uintptr_t a = (uintptr_t)((const Local *)left)->opcode;
    uintptr_t b = (uintptr_t)((const Local *)right)->opcode;
    return (a > b) - (a < b);
}

Locals locals_read(Arena *arena, const PtxModule *module) {
    Locals locals = {.module = module};
    Reader reader = {arena, .locals = &locals};
    uint32_t units =
        module->section_count > 0 ? module->sections[module->section_count - 1].unit : 0;
    for (uint32_t unit = 1; unit <= units && unit <= MAX_UNITS; unit++)
        read_unit(&reader, unit);
    arena_free(&reader.scratch);
    if (locals.count > 0)
        qsort(locals.items, locals.count, sizeof(Local), compare_opcodes);
    return locals;
}

const Local *locals_set_by(const Locals *locals, const char *opcode) {
    const Local *found = locals->count == 0 || opcode == NULL
                             ? NULL
                             : bsearch(&(Local){.opcode = opcode}, locals->items, locals->count,
                                       sizeof(Local), compare_opcodes);
    while (found != NULL && found > locals->items && found[-1].opcode == opcode)
        found--;
    return found;
}

Local *locals_at(const Locals *locals, const PtxFunction *function, uint64_t offset) {
    for (size_t i = 0; i < locals->count && locals->items[i].opcode == NULL; i++)
        if (locals->items[i].function == function &&
            offset - locals->items[i].offset < locals->items[i].type->size)
            return &locals->items[i];
    return NULL;
}
