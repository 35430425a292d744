/* Decides whether two accesses are ordered and, if not, how grave that is. What programs rely on
 * and GPUs allow is a warning at most. */
#include "checks/paths.h"
#include "checks/races/races.h"
#include "checks/set_bytes.h"

static const Turn *turn_at(const Races *races, uint32_t when) {
    size_t low = when >= races->turn_tick ? races->turn_count - 1 : 0;
    for (size_t high = races->turn_count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(races->turns[middle].tick <= when ? &low : &high) = middle;
    }
    return &races->turns[low];
}

static bool is_ordered(const Races *races, const Side *earlier, const Side *later) {
    const WarpOrder *order = &races->block->warps[later->thread / SIM_LANES];
    uint32_t when = earlier->tick;
    bool met = earlier->thread / SIM_LANES == later->thread / SIM_LANES &&
               (earlier->thread == later->thread || when < order->all_met ||
                (order->met != NULL &&
                 when < order->met[later->thread % SIM_LANES][earlier->thread % SIM_LANES]));
    return (earlier->ordinal == later->ordinal && (met || when < races->block->barrier)) ||
           races->now == UINT32_MAX || handover_orders(races, earlier, later);
}

/* The byte that a lane's store puts at `offset`. */
static uint8_t stored_byte(const Access *access, unsigned lane, uint32_t offset) {
    const Op *op = access->op;
    uint32_t at = offset - access->offsets.lane[lane];
    uint32_t size = op->type.bits / 8U;
    return (
        uint8_t)(op_input(op, access->warp->frame->rows, op_stored_input(op, at / size), lane) >>
                 8 * (at % size));
}

/* Whether a lane stores to a cell what is there already, or what `rival`, another lane, stores. */
static bool stores_the_same(const Stamps *stamps, const Access *access, unsigned lane,
                            uint32_t cell, unsigned rival) {
    const Allocation *memory = access->memory;
    uint32_t offset = cell << stamps->shift;
    uint32_t size = 1U << stamps->shift;
    size = size < access->bytes ? size : access->bytes;
    bool with_rival = rival != lane;
    if (access->kind != ACCESS_STORE || (!with_rival && !allocation_is_set(memory, offset, size)))
        return false;
    for (uint32_t at = offset; at < offset + size; at++)
        if (stored_byte(access, lane, at) !=
            (with_rival ? stored_byte(access, rival, at) : memory->bytes[at]))
            return false;
    return true;
}

/* The other side's lane if it is in this very request, which memory does not show yet. */
static unsigned rival_lane(const Access *access, unsigned lane, Side other) {
    unsigned rival = other.thread % SIM_LANES;
    bool same_request = other.op == access->op && other.block == access->warp->block->number &&
                        other.thread / SIM_LANES == access->warp->index &&
                        access->lanes & lane_bit(rival) &&
                        access->offsets.lane[rival] == access->offsets.lane[lane];
    return same_request ? rival : lane;
}

/* What the two sides did besides, which shows that they meant to take turns. */
typedef enum Intent {
    INTENT_NONE,
    INTENT_WAITED, /* for this very word to change */
    INTENT_SIGNAL, /* one set a flag or took a ticket afterwards, and the other looked at it */
    INTENT_LOCK,
} Intent;

static bool passes(Signal from, Signal to, uint32_t when) {
    return from.address == to.address && from.tick > when && to.tick > when;
}

static Intent intent_of(Races *races, const Conflict *conflict, uint64_t address) {
    const Attempts *theirs = handover_attempts(races, &conflict->earlier, &conflict->later);
    const Attempts *mine = handover_attempts(races, &conflict->later, &conflict->earlier);
    uint32_t when = conflict->earlier.tick;
    Signal polled = mine->polled;
    if (polled.tick <= when)
        return INTENT_NONE;
    if (polled.address == address)
        return polled.op->effect == EFFECT_ATOMIC || races_site_waits(races, polled.op)
                   ? INTENT_WAITED
                   : INTENT_NONE;
    if (mine->swapped.address != address && passes(theirs->sent, mine->swapped, when))
        return INTENT_LOCK;
    /* After a fence, a signal that overtook the access was probably meant to cover it too. */
    bool signals = passes(theirs->sent, polled, theirs->fenced != 0 ? 0 : when);
    return theirs != mine && signals ? INTENT_SIGNAL : INTENT_NONE;
}

/* The load by which the storing warp has read this cell since the last barrier, or NULL. */
static const Op *own_read(const Races *races, const Stamps *stamps, uint32_t cell, Side store) {
    uint32_t who = stamps->who[STAMP_READ][cell];
    uint32_t tick = stamps->tick[STAMP_READ][cell];
    bool own = tick >= races->turn_tick && tick >= races->block->barrier &&
               (who & WHO_THREAD_MASK) / SIM_LANES == store.thread / SIM_LANES;
    return own ? races_op(races, who) : NULL;
}

static bool as(Conflict *conflict, Severity severity, Cause cause) {
    conflict->severity = severity;
    conflict->cause = cause;
    return true;
}

static bool is_same_warp(const Conflict *conflict) {
    return conflict->earlier.ordinal == conflict->later.ordinal &&
           conflict->earlier.thread / SIM_LANES == conflict->later.thread / SIM_LANES;
}

/* A volatile store meets another thread's write. That is how flags work, but not sums. */
static bool weigh_strong_writes(Races *races, Conflict *conflict, Intent intent, bool same_value) {
    const Op *earlier = conflict->earlier.op;
    const Op *store = conflict->later.op;
    bool one_line = place_equal(earlier->place, store->place);
    if (intent == INTENT_WAITED || conflict->update == NULL ||
        (is_same_warp(conflict) && !one_line))
        return false;
    Influence influence = paths_influence(races->sim, conflict->update, store);
    if ((same_value && !influence.summed) || (!influence.stored && !one_line))
        return false;
    if (intent != INTENT_NONE)
        return as(conflict, SEVERITY_WARNING, intent == INTENT_LOCK ? CAUSE_LOCK : CAUSE_HANDOVER);
    return as(conflict, influence.stored ? SEVERITY_ERROR : SEVERITY_WARNING, CAUSE_LOST_UPDATE);
}

/* A volatile read meets a volatile store. If it decides a branch it is a flag, and else it is data.
 */
static bool weigh_strong_read(Races *races, Conflict *conflict, const Op *read, Intent intent) {
    if (races_site_steers(races, read))
        return false;
    if (intent == INTENT_SIGNAL)
        return as(conflict, SEVERITY_ERROR, CAUSE_HANDOVER);
    /* A load from a cuda::atomic says that any value will do. */
    return (read->order == ORDER_VOLATILE || read->order == ORDER_WEAK) &&
           as(conflict, SEVERITY_WARNING, intent == INTENT_LOCK ? CAUSE_LOCK : CAUSE_VOLATILE);
}

static bool weigh_read_of_atomic(Races *races, Conflict *conflict, const Op *read,
                                 const Op *atomic) {
    if (atomic->operation == OPERATION_EXCHANGE && op_same_address(read, atomic) &&
        paths_influence(races->sim, read, atomic).summed)
        return as(conflict, SEVERITY_ERROR, CAUSE_LOST_UPDATE);
    bool peeks = races_site_peeks(races, read, atomic);
    if (peeks && atomic->operation == OPERATION_COMPARE_SWAP)
        return false;
    bool counts =
        atomic->operation != OPERATION_COMPARE_SWAP && atomic->operation != OPERATION_EXCHANGE;
    return peeks ? as(conflict, SEVERITY_WARNING, CAUSE_PEEK)
                 : as(conflict, counts ? SEVERITY_ERROR : SEVERITY_WARNING, CAUSE_UNORDERED);
}

/* Whether a fence could be what is missing. Threads that claim places from a counter and then write
 * them also share an atomic, but it comes before the access and announces nothing. */
static bool is_handover(const Races *races, const Conflict *conflict, bool reads) {
    const Attempts *theirs = handover_attempts(races, &conflict->earlier, &conflict->later);
    const Op *access = conflict->earlier.op;
    const Op *signal = theirs->sent.op;
    bool follows = signal->site > access->site ||
                   sim_code_of(races->sim, signal) != sim_code_of(races->sim, access);
    return reads ? follows || theirs->fenced != 0
                 : follows && !place_equal(access->place, conflict->later.op->place);
}

/* Gives the conflict its cause and severity. False if it needs no word at all. */
static bool weigh(Races *races, Conflict *conflict, Intent intent, bool same_value,
                  bool one_of_many) {
    const Op *earlier = conflict->earlier.op;
    const Op *later = conflict->later.op;
    bool earlier_reads = !op_writes(earlier);
    bool later_reads = !op_writes(later);
    const Op *read = earlier_reads ? earlier : later_reads ? later : NULL;
    const Op *write = earlier_reads ? later : earlier;
    if (op_may_poll(earlier) && op_may_poll(later)) {
        if (conflict->earlier.ordinal != conflict->later.ordinal &&
            (earlier->scope == SCOPE_BLOCK || later->scope == SCOPE_BLOCK))
            return as(conflict, SEVERITY_ERROR, CAUSE_BLOCK_SCOPE);
        if (read == NULL)
            return later->effect == EFFECT_STORE &&
                   weigh_strong_writes(races, conflict, intent, same_value);
        return write->effect == EFFECT_STORE && !same_value && !one_of_many &&
               weigh_strong_read(races, conflict, read, intent);
    }
    if (same_value ||
        (intent == INTENT_WAITED && op_may_poll(earlier) && earlier->effect == EFFECT_STORE))
        return false;
    if (intent == INTENT_LOCK)
        return as(conflict, SEVERITY_WARNING, CAUSE_LOCK);
    bool handover = intent == INTENT_SIGNAL && is_handover(races, conflict, read != NULL);
    if (read != NULL && write->effect == EFFECT_ATOMIC) {
        bool matters = weigh_read_of_atomic(races, conflict, read, write);
        if (conflict->cause == CAUSE_UNORDERED && handover)
            conflict->cause = CAUSE_HANDOVER;
        return matters;
    }
    if (one_of_many && later_reads)
        return as(conflict, SEVERITY_WARNING, CAUSE_SAME_VALUE);
    return as(conflict, SEVERITY_ERROR, handover ? CAUSE_HANDOVER : CAUSE_UNORDERED);
}

uint32_t races_examine(Races *races, const Access *access, unsigned lane, uint32_t cell,
                       StampKind kind) {
    const Allocation *memory = access->memory;
    const Stamps *stamps = memory->shadows[races->id].data;
    const Warp *warp = access->warp;
    uint32_t who = stamps->who[kind][cell];
    Side later = {access->op, warp->block->number, races->block->ordinal,
                  warp->index * SIM_LANES + lane, races->now};
    Side earlier = {races_op(races, who), later.block, later.ordinal, who & WHO_THREAD_MASK,
                    stamps->tick[kind][cell]};
    if (memory->kind != ALLOCATION_SHARED) {
        const Turn *turn = turn_at(races, earlier.tick);
        earlier.block = turn->block;
        earlier.ordinal = turn->ordinal;
        /* CUB's scans order their blocks through relaxed flags alone, which we cannot follow. */
        if (earlier.op->in_toolkit && later.op->in_toolkit)
            return 0;
    }
    if (is_ordered(races, &earlier, &later))
        return 0;
    Conflict conflict = {earlier, later, .update = NULL};
    if (access->kind == ACCESS_STORE)
        conflict.update = own_read(races, stamps, cell, later);
    unsigned rival = kind == STAMP_STORE ? rival_lane(access, lane, earlier) : lane;
    bool same_value = kind < STAMP_ATOMIC && stores_the_same(stamps, access, lane, cell, rival);
    Intent intent =
        intent_of(races, &conflict, handover_address(races, memory, access->offsets.lane[lane]));
    if (weigh(races, &conflict, intent, same_value, (who & WHO_ONE_OF_MANY) != 0))
        races_report(races, access, lane, &conflict);
    else if (same_value && kind == STAMP_STORE && conflict.update != NULL)
        races_note_update(races, &conflict);
    return same_value ? WHO_ONE_OF_MANY : 0;
}
