/* Where the assembler makes one instruction do the work of several ops, or knows enough of an op's
 * operands to choose a cheaper one. */
#include "timing/assembler/passes.h"

/* How many ops are searched for another with the same divisor, or with a neighbouring address. */
enum { REACH = 768, WIDEST_ACCESS = 16, WIDEST_ZEROS = 4 };

static bool is_free(const Step *step) {
    return recipe_instructions(&step->recipe) == 0;
}

static bool is_sum(const Op *op) {
    return op->opcode == OPCODE_ADD || op->opcode == OPCODE_SUBTRACT;
}

static bool is_logic(const Op *op) {
    return op->opcode == OPCODE_AND || op->opcode == OPCODE_OR || op->opcode == OPCODE_XOR ||
           op->opcode == OPCODE_NOT;
}

static bool scales(const Listing *listing, const Op *op) {
    uint32_t amount = 0;
    return op->opcode == OPCODE_MULTIPLY_WIDE ||
           (op->opcode == OPCODE_SHIFT_LEFT && values_literal(listing, op, 1, &amount));
}

/* Whether an instruction for `op` has room for the work of the op that makes its operand. */
static bool can_absorb(const Listing *listing, const Op *op, const Op *part) {
    uint32_t mask = 0;
    bool compares = op->opcode == OPCODE_COMPARE && type_is_integer(op->type);
    bool chooses = op->opcode == OPCODE_MINIMUM || op->opcode == OPCODE_MAXIMUM;
    if (is_sum(op) || chooses)
        return is_sum(part) && part->type.bits == op->type.bits;
    return (is_logic(op) && is_logic(part)) || (compares && part->opcode == OPCODE_AND &&
                                                values_literal(listing, op, 1, &mask) && mask == 0);
}

/* Says whether the instruction is now `full`: it has no room for another. */
static bool absorb_operand(const Listing *listing, uint32_t at, unsigned input, const bool *full) {
    const Op *op = &listing->code->ops[at];
    Step *step = &listing->steps[at];
    Source source = step->sources[input];
    if (source.op == NO_OP || source.carrier != NO_OP)
        return false;
    const Op *part = &listing->code->ops[source.op];
    Step *made = &listing->steps[source.op];
    bool near = made->loop == step->loop;
    bool widens = part->opcode == OPCODE_MULTIPLY_WIDE;
    if ((near || widens) && op->opcode == OPCODE_ADD && scales(listing, part)) {
        if (widens && !step->narrow)
            step->recipe = (Recipe){{[PIPE_WIDE_MULTIPLY] = 1}, .plain = 1};
        made->recipe = (Recipe){0};
        return true;
    }
    if (near && made->uses == 1 && is_logic(op) && part->opcode == OPCODE_COMPARE) {
        step->recipe = (Recipe){0};
        return false;
    }
    bool extends =
        part->opcode == OPCODE_RESIZE && (scales(listing, op) || is_sum(op)) && op->type.bits > 32;
    if (!extends && (!near || made->uses != 1 || full[source.op] || is_free(step) ||
                     !can_absorb(listing, op, part)))
        return false;
    made->recipe = (Recipe){0};
    return !extends;
}

static bool same_operand(const Listing *listing, uint32_t a, uint32_t b, unsigned input) {
    Source first = listing->steps[a].sources[input];
    Source second = listing->steps[b].sources[input];
    return first.op == second.op && first.carrier == second.carrier &&
           listing->code->ops[a].in[input] == listing->code->ops[b].in[input];
}

static bool divides(const Op *op) {
    return (op->opcode == OPCODE_DIVIDE || op->opcode == OPCODE_REMAINDER) && op->type.bits <= 32;
}

/* A divisor's reciprocal is found once, and outside a loop that does not change it. */
static void fold_division(const Listing *listing, uint32_t at) {
    const Op *ops = listing->code->ops;
    Step *step = &listing->steps[at];
    uint32_t divisor = 0;
    if (values_literal(listing, &ops[at], 1, &divisor)) {
        step->recipe = (Recipe){{[PIPE_MULTIPLY] = 2, [PIPE_LOGIC] = 2}, .plain = 4};
        return;
    }
    if (step->loop != NO_OP && source_is_invariant(step->sources[1], step->loop))
        return;
    for (uint32_t other = at > REACH ? at - REACH : 0; other < at; other++)
        if (divides(&ops[other]) && same_operand(listing, at, other, 1))
            return;
    step->recipe.issues[PIPE_CONVERT] += 2;
    step->recipe.issues[PIPE_SPECIAL] += 1;
    step->recipe.issues[PIPE_MULTIPLY] += 2;
    step->recipe.issues[PIPE_WIDE_MULTIPLY] += 1;
    step->recipe.issues[PIPE_ADD] += 2;
    step->recipe.issues[PIPE_LOGIC] += 1;
    step->recipe.special += 3;
    step->recipe.plain += 5;
}

/* A warp can reduce only 32 bits. Wider values must be alike, so that their sum is a product. */
static bool warp_can_combine(const Listing *listing, uint32_t at) {
    const Op *op = &listing->code->ops[at];
    return type_is_integer(op->type) && values_uniform(listing, at, 0) &&
           (op->type.bits <= 32 ||
            (op->operation == OPERATION_ADD && values_uniform(listing, at, 1)));
}

static void fold_atomic(const Listing *listing, uint32_t at) {
    const Op *op = &listing->code->ops[at];
    Step *step = &listing->steps[at];
    uint32_t value = 0;
    bool combines = op->operation >= OPERATION_ADD && op->operation <= OPERATION_XOR;
    bool shared = op->space == PTX_SHARED;
    if (shared && combines && (!type_is_integer(op->type) || op->type.bits > 32)) {
        step->atomic = ATOMIC_SWAPPING;
        step->recipe.branches = true;
    } else if (shared && step->uses == 0 && op->operation == OPERATION_ADD &&
               values_literal(listing, op, 1, &value) && value == 1) {
        step->atomic = ATOMIC_COUNTING;
    } else if (combines && warp_can_combine(listing, at)) {
        step->atomic = ATOMIC_BY_WARP;
        step->recipe.issues[PIPE_OTHER] += step->uses > 0 ? 9 : 5;
    }
}

static bool may_merge(const Op *op) {
    return (op->opcode == OPCODE_LOAD || op->opcode == OPCODE_STORE) && op->space == PTX_SHARED &&
           !op_is_strong(op) && !op->synthetic && op->type.bits >= 32 && op->guard == ROW_ZERO;
}

/* The bytes of the aligned piece around an access that it and later ones cover. */
static unsigned gather_neighbours(const Listing *listing, uint32_t at, int64_t width, bool merge) {
    const Op *ops = listing->code->ops;
    unsigned bytes = 0;
    for (uint32_t other = at; other < listing->code->op_count && other < at + REACH; other++) {
        const Op *op = &ops[other];
        bool comes_between = op->space == PTX_SHARED && op->effect != ops[at].effect;
        if (op->flow != FLOW_NEXT || comes_between)
            break;
        if (!may_merge(op) || !same_operand(listing, at, other, 0) ||
            (op->offset & -width) != (ops[at].offset & -width) ||
            listing->steps[other].merged_into != NO_OP)
            continue;
        bytes += op->elements * op->type.bits / 8U;
        if (merge && other != at) {
            listing->steps[other].merged_into = at;
            listing->steps[other].recipe = (Recipe){0};
        }
    }
    return bytes;
}

static void merge_accesses(const Listing *listing, uint32_t at) {
    const Op *op = &listing->code->ops[at];
    unsigned zeros = values_zeros(listing, at, 0);
    unsigned own = op->elements * op->type.bits / 8U;
    for (unsigned width = zeros < WIDEST_ZEROS ? 1U << zeros : WIDEST_ACCESS; width > own;
         width /= 2) {
        unsigned needed = op->effect == EFFECT_STORE ? width : width / 2 + 1;
        if (gather_neighbours(listing, at, width, false) >= needed) {
            gather_neighbours(listing, at, width, true);
            listing->steps[at].merged_bytes = (uint8_t)width;
            return;
        }
    }
}

static bool follows_store(const Listing *listing, uint32_t at) {
    const Op *ops = listing->code->ops;
    for (uint32_t other = at; other-- > 0 && other + REACH > at && ops[other].flow == FLOW_NEXT;) {
        if (!op_has_address(&ops[other]) || ops[other].space != PTX_GLOBAL)
            continue;
        if (!same_operand(listing, at, other, 0))
            return false;
        uint64_t distance = (uint64_t)ops[at].offset - (uint64_t)ops[other].offset;
        if (ops[other].effect == EFFECT_STORE)
            return distance != 0 && distance + SECTOR_BYTES / 2 < SECTOR_BYTES;
    }
    return false;
}

static void fold(const Listing *listing, uint32_t at, bool *full) {
    const Op *op = &listing->code->ops[at];
    Step *step = &listing->steps[at];
    for (unsigned i = 0; i < op->in_count && !full[at]; i++)
        full[at] = absorb_operand(listing, at, i, full);
    Source source = step->sources[0];
    bool widens_load = op->opcode == OPCODE_RESIZE && op->type.bits <= 32 && source.op != NO_OP &&
                       listing->code->ops[source.op].effect == EFFECT_LOAD;
    if (widens_load || (op->opcode == OPCODE_NOT && op->type.bits == 1))
        step->recipe = (Recipe){0};
    else if (divides(op))
        fold_division(listing, at);
    else if (op->opcode == OPCODE_STORE && op->space == PTX_GLOBAL)
        step->follows_store = follows_store(listing, at);
    else if (op->cost == COST_ATOMIC)
        fold_atomic(listing, at);
    else if (may_merge(op) && step->merged_into == NO_OP)
        merge_accesses(listing, at);
    else if (op->opcode == OPCODE_LOAD && op->space == PTX_CONSTANT && step->uniform)
        step->recipe =
            (Recipe){.issues = {[PIPE_OTHER] = (float)(op->elements * op->type.bits) / 64}};
}

/* Whole numbers that all lanes share are computed once, apart from the lanes' own pipes. */
static void compute_once(Step *step, const Op *op) {
    if (!step->uniform || op->opcode == OPCODE_COMPARE || op->cost == COST_DIVIDE)
        return;
    for (Pipe pipe = PIPE_LOGIC; pipe <= PIPE_ADD; pipe++) {
        step->recipe.issues[PIPE_OTHER] += step->recipe.issues[pipe];
        step->recipe.issues[pipe] = 0;
    }
}

static Recipe narrowed_recipe(const Op *op, const Step *step) {
    if (!step->narrow)
        return recipe_of(op);
    Op low_half = *op;
    low_half.type.bits = 32;
    return recipe_of(&low_half);
}

/* An access adds a literal to its address for nothing. */
static void fold_offset(const Listing *listing, uint32_t at) {
    const uint32_t sum = listing->steps[at].sources->op;
    uint32_t offset = 0;
    if (op_has_address(&listing->code->ops[at]) && sum != NO_OP && listing->steps[sum].uses <= 2 &&
        listing->code->ops[sum].opcode == OPCODE_ADD &&
        listing->steps[sum].sources->carrier != sum && listing->code->ops[at].space == PTX_SHARED &&
        values_literal(listing, &listing->code->ops[sum], 1, &offset))
        listing->steps[sum].recipe = (Recipe){0};
}

void folds_apply(const Listing *listing) {
    const Code *code = listing->code;
    Arena scratch = {0};
    bool *full = arena_alloc(&scratch, code->op_count, sizeof *full);
    for (uint32_t at = 0; at < code->op_count; at++)
        listing->steps[at].recipe = narrowed_recipe(&code->ops[at], &listing->steps[at]);
    for (uint32_t at = 0; at < code->op_count; at++)
        fold(listing, at, full);
    for (uint32_t at = 0; at < code->op_count; at++) {
        fold_offset(listing, at);
        compute_once(&listing->steps[at], &code->ops[at]);
    }
    arena_free(&scratch);
}
