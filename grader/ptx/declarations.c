/* Parses the declarations of variables and registers, and looks names up in their scopes. */
#include "ptx/parser.h"

#include <ctype.h>
#include <string.h>

enum { MAX_ALIGNMENT = 1 << 16 };
#define MAX_VARIABLE_BYTES ((uint64_t)1 << 40)

Name *parser_declare(Parser *parser, const char *name, PtxOperandKind kind, size_t index) {
    Name *entry = names_enter(&parser->names, &parser->scratch, parser->scope, name, strlen(name));
    entry->meaning = (PtxOperand){.kind = kind, .index = (uint32_t)index};
    return entry;
}

static size_t add_register(Parser *parser, PtxType type) {
    PtxFunction *function = &parser->module->functions[parser->function];
    *ARENA_PUSH(&parser->module->arena, function->registers, function->register_count) = type;
    return function->register_count - 1;
}

/* A member of a range such as %r<12> comes to be when it is first named. */
static const Name *range_member(Parser *parser, uint32_t scope, const char *text, size_t length) {
    uint64_t number = 0;
    uint64_t unit = 1;
    for (size_t stem = length - 1; stem > 0 && isdigit((unsigned char)text[stem]); stem--) {
        number += unit * (uint64_t)(text[stem] - '0');
        unit *= 10;
        const Name *range = names_find(&parser->register_ranges, scope, text, stem);
        if (range != NULL && number < range->meaning.count) {
            Name *member = names_enter(&parser->names, &parser->scratch, scope, text, length);
            member->meaning.kind = PTX_REGISTER;
            member->meaning.index = (uint32_t)add_register(parser, range->type);
            return member;
        }
    }
    return NULL;
}

void parser_resolve(Parser *parser, uint32_t scope, PtxOperand *operand) {
    size_t length = strlen(operand->name);
    for (; length > 0; scope = parser->enclosing[scope]) {
        const Name *name = names_find(&parser->names, scope, operand->name, length);
        if (name == NULL)
            name = range_member(parser, scope, operand->name, length);
        if (name != NULL) {
            operand->kind = name->meaning.kind;
            operand->index = name->meaning.index;
            operand->items = name->meaning.items;
            operand->count = name->meaning.count;
        }
        if (name != NULL || scope == MODULE_SCOPE)
            return;
    }
}

static bool accept_type(Parser *parser, PtxType *type) {
    bool found = parser->token.kind == TOKEN_DIRECTIVE &&
                 ptx_type_named(parser->token.text + 1, parser->token.length - 1, type);
    if (found)
        parser_advance(parser);
    return found;
}

static bool at_space(const Parser *parser, PtxSpace *space) {
    return parser->token.kind == TOKEN_DIRECTIVE &&
           ptx_space_named(parser->token.text + 1, parser->token.length - 1, space);
}

bool parser_at_variable(const Parser *parser) {
    PtxSpace space = PTX_GENERIC;
    return at_space(parser, &space);
}

/* registers = type name ["<" count ">"] {"," name ["<" count ">"]} ";" */
void parse_registers(Parser *parser) {
    PtxType type = {0};
    if (!accept_type(parser, &type))
        parser_fail(parser, "a scalar type");
    do {
        const char *name = parser_take(parser, TOKEN_WORD, "a register's name");
        if (parser_accept(parser, "<")) {
            Name *range = names_enter(&parser->register_ranges, &parser->scratch, parser->scope,
                                      name, strlen(name));
            range->type = type;
            range->meaning.count = parser_count(parser);
            parser_expect(parser, ">");
        } else {
            parser_declare(parser, name, PTX_REGISTER, add_register(parser, type));
        }
    } while (parser_accept(parser, ","));
    parser_expect(parser, ";");
}

/* address = (name | "generic" "(" name ")") ["+" number] */
static PtxOperand parse_address_value(Parser *parser) {
    bool generic = parser_accept(parser, "generic");
    if (generic)
        parser_expect(parser, "(");
    PtxOperand target = {.name = parser_take(parser, TOKEN_WORD, "a name")};
    parser_resolve(parser, parser->scope, &target);
    if (target.kind != PTX_VARIABLE && target.kind != PTX_FUNCTION)
        parser_fail(parser, "a declared name before this");
    if (generic)
        parser_expect(parser, ")");
    if (parser_accept(parser, "+"))
        target.value = parser_number(parser).value;
    return target;
}

/* value = "{" value {"," value} "}" | number | address | byte-mask "(" address ")" */
static void parse_value(Parser *parser, PtxVariable *variable, PtxType type) {
    Arena *arena = &parser->module->arena;
    if (parser_accept(parser, "{")) {
        parser_nest(parser);
        do
            parse_value(parser, variable, type);
        while (parser_accept(parser, ","));
        parser_expect(parser, "}");
        parser->nesting--;
        return;
    }
    uint32_t bytes = type.bits / 8U;
    bool named = parser->token.kind == TOKEN_WORD;
    uint64_t value = named ? 0 : parser_number(parser).value;
    bool masked = !named && parser_accept(parser, "(");
    if (named || masked) {
        uint32_t first_byte = value ? (uint32_t)__builtin_ctzll(value) / 8 : 0;
        PtxRelocation relocation = {variable->initial_size, bytes, first_byte,
                                    parse_address_value(parser)};
        *ARENA_PUSH(arena, variable->relocations, variable->relocation_count) = relocation;
    }
    if (masked)
        parser_expect(parser, ")");
    for (uint32_t i = 0; i < bytes; i++, value >>= 8)
        *ARENA_PUSH(arena, variable->initial, variable->initial_size) = (uint8_t)value;
}

/* qualifiers = {".align" count | ".attribute" "(" ".managed" ")" | ".v2" | ".v4" | type
 *               | ".ptr" [space] [".align" count]} */
static PtxType parse_qualifiers(Parser *parser, PtxVariable *variable) {
    PtxType type = {0};
    uint32_t elements = 1;
    bool pointee = false;
    while (parser->token.kind == TOKEN_DIRECTIVE) {
        if (parser_accept(parser, ".align")) {
            uint32_t alignment = parser_count(parser);
            if (__builtin_popcount(alignment) != 1)
                parser_fail(parser, "an alignment that is a power of two before this");
            variable->alignment = pointee ? variable->alignment : alignment;
        } else if (parser_accept(parser, ".attribute")) {
            parser_expect(parser, "(");
            parser_expect(parser, ".managed");
            parser_expect(parser, ")");
            variable->managed = true;
        } else if (parser_at(parser, ".v2") || parser_at(parser, ".v4")) {
            elements = (uint32_t)(parser->token.text[2] - '0');
            parser_advance(parser);
        } else if (parser_at(parser, ".ptr") || (pointee && parser_at_variable(parser))) {
            pointee = true;
            parser_advance(parser);
        } else if (!accept_type(parser, &type)) {
            parser_fail(parser, "a type");
        }
    }
    variable->size = (uint64_t)elements * type.bits / 8;
    if (variable->alignment == 0)
        variable->alignment = (uint32_t)variable->size;
    if (variable->size == 0 || variable->alignment > MAX_ALIGNMENT) {
        parser_fail(parser, "a type and a sensible alignment");
        variable->alignment = 1;
    }
    return type;
}

/* dimensions = {"[" [number] "]"} */
static void parse_dimensions(Parser *parser, PtxVariable *variable) {
    while (parser_accept(parser, "[")) {
        uint64_t length = parser_at(parser, "]") ? 0 : parser_number(parser).value;
        if (__builtin_mul_overflow(variable->size, length, &variable->size) ||
            variable->size > MAX_VARIABLE_BYTES)
            parser_fail(parser, "a smaller array");
        parser_expect(parser, "]");
    }
}

static void place_in_frame(Parser *parser, PtxVariable *variable) {
    if (parser->function == PTX_NO_FUNCTION) {
        parser_fail(parser, "this variable to be inside a function");
        return;
    }
    PtxFunction *function = &parser->module->functions[parser->function];
    uint32_t *cursor = variable->space == PTX_LOCAL ? &function->local_bytes
                       : variable->kernel_argument  ? &function->argument_bytes
                                                    : &parser->parameter_cursor;
    uint32_t alignment = variable->alignment;
    variable->offset = (*cursor + alignment - 1) / alignment * alignment;
    if (variable->size > PTX_MAX_FRAME_BYTES ||
        variable->offset + variable->size > PTX_MAX_FRAME_BYTES) {
        parser_fail(parser, "at most 1 MiB of local variables");
        return;
    }
    *cursor = variable->offset + (uint32_t)variable->size;
    if (parser->parameter_cursor > function->parameter_bytes)
        function->parameter_bytes = parser->parameter_cursor;
}

/* variable = space qualifiers name dimensions ["=" value] */
uint32_t parse_variable(Parser *parser, bool external, bool kernel_argument) {
    PtxModule *module = parser->module;
    PtxVariable variable = {
        .external = external, .function = parser->function, .kernel_argument = kernel_argument};
    if (!at_space(parser, &variable.space))
        parser_fail(parser, "a state space");
    parser_advance(parser);
    PtxType type = parse_qualifiers(parser, &variable);
    variable.name = parser_take(parser, TOKEN_WORD, "a variable's name");
    parse_dimensions(parser, &variable);
    parser_declare(parser, variable.name, PTX_VARIABLE, module->variable_count);
    if (parser_accept(parser, "="))
        parse_value(parser, &variable, type);
    if (variable.initial_size > variable.size)
        variable.size = variable.initial_size;
    if (variable.space == PTX_LOCAL || variable.space == PTX_PARAMETER)
        place_in_frame(parser, &variable);
    *ARENA_PUSH(&module->arena, module->variables, module->variable_count) = variable;
    return (uint32_t)module->variable_count - 1;
}
