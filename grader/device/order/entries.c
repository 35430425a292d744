/* Copies each operation's place on the timeline into the ledger. */
#include "device/order/entries.h"

#include <string.h>

_Static_assert((int)ORDER_TRACKS == (int)TIMELINE_TRACKS, "an entry holds a whole clock");

static Ledger *open_ledger(const Session *session) {
    Ledger *ledger = session->options.ledger;
    return ledger != NULL && !ledger->closed ? ledger : NULL;
}

static OrderEntry *add(Ledger *ledger, const RuntimeCall *call, OrderKind kind, const char *name) {
    static const Counts nothing;
    OrderEntry *entry = ARENA_PUSH(ledger->arena, ledger->entries, ledger->order.count);
    ledger->order.entries = ledger->entries;
    *entry = (OrderEntry){.kind = kind,
                          .name = arena_string(ledger->arena, name),
                          .thread = call->wire.thread,
                          .in_graph = call->graph_depth > 0,
                          .counts = &nothing,
                          .host_call = call->place.host_call};
    return entry;
}

static OrderKind kind_of(const DeviceOperation *operation) {
    if (operation->kind == QUEUED_LAUNCH)
        return ORDERED_KERNEL;
    if (operation->kind != QUEUED_COPY || operation->cost.within_host)
        return ORDERED_OTHER_WORK;
    return operation->cost.engine == ENGINE_UP     ? ORDERED_UPLOAD
           : operation->cost.engine == ENGINE_DOWN ? ORDERED_DOWNLOAD
                                                   : ORDERED_OTHER_WORK;
}

size_t entries_begin_work(RuntimeCall *call, const DeviceOperation *operation, Tick tick,
                          const VectorClock *clock) {
    Ledger *ledger = open_ledger(call->session);
    if (ledger == NULL)
        return 0;
    OrderEntry *entry = add(ledger, call, kind_of(operation),
                            operation->kernel != NULL ? operation->kernel : call->function);
    entry->stream = tick.track;
    entry->number = tick.number;
    entry->launch = (uint32_t)call->session->usage.launches;
    memcpy(entry->seen, clock->seen, sizeof entry->seen);
    return ledger->order.count - 1;
}

void entries_end_work(Session *session, size_t index, const DeviceOperation *operation) {
    Ledger *ledger = open_ledger(session);
    if (ledger == NULL)
        return;
    ledger->entries[index].bytes = operation->cost.bytes;
    ledger->entries[index].pageable = operation->cost.pageable;
    ledger->entries[index].holds_host = operation->holds_host;
}

void entries_add_event(RuntimeCall *call, Event *event) {
    Ledger *ledger = open_ledger(call->session);
    if (ledger == NULL)
        return;
    OrderEntry *entry = add(ledger, call, ORDERED_EVENT, call->function);
    entry->stream = event->track;
    entry->milliseconds = event->clock.microseconds / 1000;
    memcpy(entry->seen, event->clock.seen, sizeof entry->seen);
    event->entry = ledger->order.count;
}

void entries_time_event(Session *session, const Event *event, bool too_soon) {
    Ledger *ledger = open_ledger(session);
    if (ledger == NULL || event->entry == 0)
        return;
    ledger->entries[event->entry - 1].timed = true;
    ledger->entries[event->entry - 1].timed_too_soon |= too_soon;
}

void entries_add_host(RuntimeCall *call, OrderKind kind) {
    Ledger *ledger = open_ledger(call->session);
    if (ledger != NULL)
        add(ledger, call, kind, call->function)->holds_host = true;
}

Order *entries_totals(Session *session) {
    Ledger *ledger = open_ledger(session);
    return ledger != NULL ? &ledger->order : NULL;
}

void entries_close(Session *session, const VectorClock *host) {
    Ledger *ledger = open_ledger(session);
    if (ledger == NULL)
        return;
    for (size_t i = 0; i < ledger->order.count; i++) {
        OrderEntry *each = &ledger->entries[i];
        VectorClock clock = {0};
        memcpy(clock.seen, each->seen, sizeof clock.seen);
        each->finished = clock_covers(host, &clock);
    }
    ledger->closed = true;
}
