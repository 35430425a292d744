/* Falsifies loaded and stored values, so that the judge can see whether an output depends on them.
 */
#include "checks/disturb.h"

#include "sim/hook.h"
#include "sim/view.h"

#include <stdlib.h>
#include <string.h>

typedef struct Disturber {
    unsigned disturbances;
    ObserverId id; /* of its marks */
    uint64_t blanked_products;
} Disturber;

static const char disturber_kind;

void disturb_mark(const Allocation *allocation) {
    const Disturber *disturber = sim_observer_state(allocation->sim, &disturber_kind);
    if (disturber != NULL)
        allocation->shadows[disturber->id].marked = true;
}

bool disturb_is_marked(const Allocation *allocation) {
    const Disturber *disturber = sim_observer_state(allocation->sim, &disturber_kind);
    return disturber != NULL && allocation->shadows[disturber->id].marked;
}

static bool is_disturbed(const Disturber *disturber, const Access *access) {
    unsigned disturb = disturber->disturbances;
    PtxSpace space = allocation_space(access->memory);
    if (access->kind == ACCESS_STORE || access->kind == ACCESS_ATOMIC)
        return disturb & DISTURB_STORES && space == PTX_GLOBAL;
    if (disturb & DISTURB_MARKED && access->memory->shadows[disturber->id].marked)
        return true;
    return disturb & (access->texture != NULL ? DISTURB_TEXTURE
                      : space == PTX_SHARED   ? DISTURB_SHARED
                      : space == PTX_CONSTANT ? DISTURB_CONSTANT
                      : space == PTX_GLOBAL   ? DISTURB_GLOBAL
                                              : 0);
}

/* The type is not known, since a float may be copied as bits. A small whole number may be an index,
 * so it becomes a smaller one and stays in range. Read as a float, any other word grows 2 to 16
 * times and stays finite. The amount depends on the place, so that differences and comparisons
 * change too. */
static uint32_t falsified(uint32_t word, uint32_t place) {
    enum { EXPONENT_SHIFT = 23, EXPONENT_MASK = 0xFF, ONE = 127, FAR = 100 };
    uint32_t noise = (place + 1) * 0x9E3779B1U;
    noise ^= noise >> 15;
    if (word >> EXPONENT_SHIFT == 0)
        return word > 1 ? noise % word : word ^ 1;
    uint32_t exponent = word >> EXPONENT_SHIFT & EXPONENT_MASK;
    bool ordinary = exponent > ONE - FAR && exponent < ONE + FAR;
    uint32_t grown = (ordinary ? exponent : ONE) + 2 + noise % 2;
    uint32_t fraction = (word + ((noise & 0x3F7F7F) | 0x102020)) & ((1U << EXPONENT_SHIFT) - 1);
    return (word & 0x80000000U) | grown << EXPONENT_SHIFT | fraction;
}

static void disturb_access(void *state, const Access *access, Row *rows) {
    const Op *op = access->op;
    bool stores = access->kind == ACCESS_STORE || access->kind == ACCESS_ATOMIC;
    FOR_EACH_LANE(lane, is_disturbed(state, access) ? access->lanes : 0) {
        uint32_t offset = access->offsets.lane[lane];
        for (uint32_t at = 0; stores && at < access->bytes; at += 4) {
            uint32_t word = 0;
            uint32_t size = access->bytes < 4 ? access->bytes : 4;
            memcpy(&word, access->memory->bytes + offset + at, size);
            word = falsified(word, offset + at);
            memcpy(access->memory->bytes + offset + at, &word, size);
        }
        for (unsigned i = 0; !stores && i < op->out_count; i++) {
            uint64_t value = op_result(op, rows, i, lane);
            uint32_t high = (uint32_t)(value >> 32);
            value = (uint64_t)(high ? falsified(high, offset) : 0) << 32 |
                    falsified((uint32_t)(value & low_bits(op->type.bits)), offset + i);
            op_output(op, rows, i, lane, type_extend(op->type, value));
        }
    }
}

static bool blanks_product(void *state, bool covering) {
    Disturber *disturber = state;
    bool blanks = covering || disturber->disturbances & DISTURB_PRODUCTS;
    disturber->blanked_products += blanks;
    return blanks;
}

uint64_t disturb_blanked_products(const Sim *sim) {
    const Disturber *disturber = sim_observer_state(sim, &disturber_kind);
    return disturber != NULL ? disturber->blanked_products : 0;
}

void disturb_attach(Sim *sim, unsigned disturbances) {
    enum { OF_PRODUCTS = DISTURB_PRODUCTS | DISTURB_COVERING };
    bool of_accesses = disturbances & ~(unsigned)(OF_PRODUCTS | DISTURB_LAYOUT);
    Disturber *disturber = heap_zeroed(1, sizeof *disturber);
    disturber->disturbances = disturbances;
    disturber->id =
        sim_observe(sim, (Observer){disturber, .destroy = free, .kind = &disturber_kind});
    sim_hook(sim, (Hook){disturber, .after_access = of_accesses ? disturb_access : NULL,
                         .blanks_product = disturbances & OF_PRODUCTS ? blanks_product : NULL,
                         .moves_fragments = disturbances & DISTURB_LAYOUT});
}
