/* The letters of opcodes.def.
 *
 * Results  d  of the op's type      w  twice as wide      n  of 32 bits      p  a predicate
 *          e  d, or d|p             P  p, or p|p          D  a vector        G  two or four parts
 * Inputs   a  of the op's type      W  twice as wide      u  of 32 bits      A  of 64 bits
 *          s  of the source type    q  p, or !p           V  a vector        g  two or four parts
 *          m  [an address]          t  [a texture, {coordinates}]            o  {texel offsets}
 *          x  %tid                  y  %ntid, %ctaid or %nctaid              z  another special
 *          r  any special register  f  a variable of the frame
 *          h  only tunes speed, and is dropped; so is the last operand under .L2::cache_hint
 * Matrices F  a fragment, as a result                     S  the same, to store
 *          X, Y and Z  the fragments a, b and c
 * Copies   M  [the source]          c  the size           b  how much of it to read
 * Video    i, j and k  d, a and b, which may name parts   -  c; in vmad, any input may be negated
 *          K  the k of a scalar instruction, which refuses what video_is_certain does
 * Control  l  a label               L  a table of them    C  all the operands of a call
 * Implied  <  the carry flag        >  the carry flag as a result, under .cc
 *          @  the mask of a whole warp
 *
 * `?` before a letter makes it optional, and `*` after it says that the input's bits are moved. */
#include "sim/decode/operands.h"

#include "sim/decode/values.h"
#include "sim/fragments.h"
#include "sim/instructions.h"
#include "sim/special.h"
#include "sim/state.h"

#include <string.h>

enum { MAX_VECTOR_BITS = 128 };

static const PtxType address_type = {PTX_UNSIGNED, 64, false};
static const PtxType word_type = {PTX_UNSIGNED, 32, false};

PtxType operand_type(const Op *op, char letter) {
    switch (letter) {
    case 'w':
    case 'W':
        return (PtxType){op->type.class, op->type.bits < 32 ? 32 : 64, false};
    case 'n':
    case 'u':
        return word_type;
    case 'A':
        return address_type;
    case 'p':
    case 'P':
    case 'q':
        return (PtxType){PTX_PREDICATE, 32, false};
    case 's':
        return op->source_type;
    default:
        return op->type;
    }
}

static bool count_parts(Op *op, const PtxOperand *operand) {
    op->elements = (uint8_t)operand->count;
    return operand->kind == PTX_VECTOR && (operand->count == 2 || operand->count == 4);
}

static bool add_coordinates(Decoder *decoder, Op *op, const PtxOperand *operand) {
    unsigned count = geometry_axes(op->geometry) + geometry_is_layered(op->geometry);
    return operand->kind == PTX_ADDRESS && operand->count == 2 &&
           value_add(decoder, op, &operand->items[0], address_type) &&
           value_add_vector(decoder, op, &operand->items[1], count, op->source_type);
}

static bool add_special(Op *op, const PtxOperand *operand, char letter) {
    if (operand->kind != PTX_NAME || !value_is_plain(operand) || operand->value != 0 ||
        !special_named(operand->name, &op->special))
        return false;
    char kind = special_is_thread_index(op->special) ? 'x'
                : special_is_dimension(op->special)  ? 'y'
                                                     : 'z';
    return letter == 'r' || letter == kind;
}

static bool add_fragment(Decoder *decoder, Op *op, const PtxOperand *operand, MatrixRole role) {
    Fragment fragment = fragment_of(op, role);
    PtxType type = {fragment.type.bits < 32 ? PTX_BITS : fragment.type.class,
                    (uint8_t)fragment_register_bits(&fragment), false};
    return fragments_agree(op) && value_add_vector(decoder, op, operand, fragment.operands, type);
}

/* A copy goes only from global to shared memory, and copies.c counts on that. */
static bool add_source(Decoder *decoder, Op *op, const PtxOperand *operand) {
    Op source = {.space = PTX_GLOBAL};
    if (op->space != PTX_SHARED || !value_add_address(decoder, &source, operand) ||
        source.frame_window != 0)
        return false;
    op->source_offset = (int32_t)source.offset;
    return slot_add_input(op, slot_of_input(&source, 0));
}

/* A count of bytes, or a predicate that says to read none. All of them needs no input. */
static bool add_source_size(Decoder *decoder, Op *op, const PtxOperand *operand) {
    if (operand->kind == PTX_INTEGER && operand->value == op->elements * sizeof(uint32_t))
        return true;
    bool is_predicate = operand->kind == PTX_REGISTER &&
                        decoder->code->function->registers[operand->index].class == PTX_PREDICATE;
    op->source_type = operand_type(op, is_predicate ? 'q' : 'u');
    return is_predicate ? value_add_predicate(decoder, op, operand)
                        : value_add(decoder, op, operand, word_type);
}

static bool read_selector(Selector *selector, const char *text) {
    *selector = (Selector){.bits = *text == 'b' ? 8 : 16};
    for (text++; *text >= '0' && *text < '0' + 64 / selector->bits && selector->count < 4; text++) {
        selector->digits = (uint16_t)(selector->digits << 4 | (*text - '0'));
        selector->count++;
    }
    return *text == '\0' && selector->count > 0;
}

static bool add_part(Decoder *decoder, Op *op, PtxOperand operand, char letter) {
    if (letter != '-' && operand.selector != NULL) {
        if (!read_selector(&op->selectors[letter - 'i'], operand.selector))
            return false;
        operand.selector = NULL;
    }
    if (letter == 'i')
        return value_add_result(decoder, op, &operand);
    if (op->opcode == OPCODE_VIDEO_MULTIPLY_ADD) {
        *(letter == '-' ? &op->minus_addend : &op->minus_product) ^= operand.minus;
        operand.minus = false;
    }
    return value_add(decoder, op, &operand, word_type);
}

static bool add_targets(Decoder *decoder, Op *op, PtxOperand labels) {
    for (const PtxOperand *label = labels.items; label < labels.items + labels.count; label++) {
        if (label->kind != PTX_LABEL || label->index > decoder->code->function->instruction_count)
            return false;
        *ARENA_PUSH(decoder->arena, op->targets, op->target_count) = label->index;
    }
    return true;
}

static bool add_operand(Decoder *decoder, Op *op, const PtxOperand *operand, char letter) {
    bool fits = op->elements * op->type.bits <= MAX_VECTOR_BITS;
    PtxOperand vector = value_items(operand, PTX_VECTOR);
    switch (letter) {
    case 'd':
    case 'w':
    case 'n':
    case 'p':
        return vector.count == 1 && value_add_results(decoder, op, vector);
    case 'e':
    case 'P':
        return value_add_results(decoder, op, value_items(operand, PTX_PAIR));
    case 'D':
        return fits && vector.count == op->elements && value_add_results(decoder, op, vector);
    case 'G':
        return count_parts(op, operand) && value_add_results(decoder, op, vector);
    case 'V':
        return fits && value_add_vector(decoder, op, operand, op->elements, op->type);
    case 'g':
        return count_parts(op, operand) &&
               value_add_vector(decoder, op, operand, op->elements, op->type);
    case 'F':
        return fragments_agree(op) &&
               vector.count == fragment_of(op, op->role ? op->role : ROLE_D).operands &&
               value_add_results(decoder, op, vector);
    case 'S':
    case 'X':
    case 'Y':
    case 'Z':
        return add_fragment(decoder, op, operand,
                            letter == 'X'   ? ROLE_A
                            : letter == 'Y' ? ROLE_B
                            : letter == 'Z' ? ROLE_C
                                            : ROLE_D);
    case 'M':
        return add_source(decoder, op, operand);
    case 'c':
        op->elements = (uint8_t)(operand->value / 4);
        return operand->kind == PTX_INTEGER &&
               (operand->value == 4 || operand->value == 8 || operand->value == 16);
    case 'b':
        return add_source_size(decoder, op, operand);
    case 'K':
        return add_part(decoder, op, *operand, 'k') && video_is_certain(op);
    case 'i':
    case 'j':
    case 'k':
    case '-':
        return add_part(decoder, op, *operand, letter);
    case 'q':
        return value_add_predicate(decoder, op, operand);
    case 'm':
        return value_add_address(decoder, op, operand);
    case 't':
        return add_coordinates(decoder, op, operand);
    case 'o':
        return value_add_vector(decoder, op, operand, geometry_axes(op->geometry), word_type);
    case 'x':
    case 'y':
    case 'z':
    case 'r':
        return add_special(op, operand, letter);
    case 'f':
        return value_is_in_frame(value_variable(decoder, operand)) &&
               value_add_frame_variable(op, value_variable(decoder, operand),
                                        (uint32_t)operand->value);
    case 'h':
        return true;
    case 'l':
        return add_targets(decoder, op, value_items(operand, PTX_ABSENT));
    case 'L':
        return operand->kind == PTX_LIST && operand->count > 0 &&
               add_targets(decoder, op, *operand);
    default:
        return value_add_vector(decoder, op, operand, 1, operand_type(op, letter));
    }
}

static bool are_own_parameters(const Decoder *decoder, const PtxOperand *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        const PtxVariable *variable = value_variable(decoder, &list->items[i]);
        if (!value_is_in_frame(variable) || variable->space != PTX_PARAMETER ||
            &decoder->module->ptx.functions[variable->function] != decoder->code->function)
            return false;
    }
    return true;
}

/* call [(results),] function [, (arguments)] [, prototype] */
static bool read_call(Decoder *decoder, Op *op, const PtxInstruction *instruction) {
    CallSite *site = arena_alloc(decoder->arena, 1, sizeof *site);
    op->call = site;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        const PtxOperand *operand = &instruction->operands[i];
        if (operand->kind != PTX_LIST) {
            if (op->in_count == 0 && !value_add(decoder, op, operand, address_type))
                return false;
        } else if (!are_own_parameters(decoder, operand)) {
            return false;
        } else if (op->in_count == 0) {
            *site = (CallSite){.results = operand->items, .result_count = operand->count};
        } else {
            site->arguments = operand->items;
            site->argument_count = operand->count;
        }
    }
    return op->in_count == 1;
}

/* False if the letter stands for an operand that is written. */
static bool add_implied(Decoder *decoder, Op *op, char letter) {
    if (letter == '<')
        slot_add_input(op, (Slot){ROW_CARRY, false});
    else if (letter == '>')
        op->out[op->out_count++] = op->mode.carries_out ? ROW_CARRY : ROW_SINK;
    else if (letter == '@')
        slot_add_input(op, decoder_constant(decoder, ALL_LANES, false));
    return letter == '<' || letter == '>' || letter == '@';
}

static size_t count_needed(const char *letters) {
    size_t needed = 0;
    for (const char *at = letters; *at != '\0'; at++) {
        at += *at == '?';
        needed += strchr(" *<>@", *at) == NULL && (at == letters || at[-1] != '?');
    }
    return needed;
}

bool operands_read(Decoder *decoder, Op *op, const PtxInstruction *instruction,
                   const char *letters) {
    if (*letters == 'C')
        return read_call(decoder, op, instruction);
    size_t needed = count_needed(letters) + op->has_policy;
    if (instruction->operand_count < needed)
        return false;
    size_t spare = instruction->operand_count - needed;
    const PtxOperand *operand = instruction->operands;
    for (const char *at = letters; *at != '\0'; at += strcspn(at, " "), at += *at == ' ') {
        bool optional = *at == '?';
        if (add_implied(decoder, op, *at) || (optional && spare == 0))
            continue;
        spare -= optional;
        unsigned first_input = op->in_count;
        if (!add_operand(decoder, op, operand++, at[optional]))
            return false;
        if (at[optional + 1] == '*')
            op->moved |= (uint8_t)(low_bits(op->in_count) & ~low_bits(first_input));
    }
    return spare == 0;
}
