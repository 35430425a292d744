/* Tallies the requests that one op makes of one buffer. Its next request nearly always has the
 * shape of the last, and so the same cost, which is then not worked out again. */
#ifndef LOCKSTEP_CHECKS_REQUESTS_H
#define LOCKSTEP_CHECKS_REQUESTS_H

#include "checks/costs.h"
#include "checks/tally.h"

#include <string.h>

/* A zeroed one has no buffer. */
typedef struct Requests {
    uint32_t offsets[SIM_LANES]; /* from the first lane's sector */
    Lanes lanes;
    uint8_t shape;
    Firsts firsts;
    Cost cost;
    bool has_cost;
    SampleKind sample;
    uint64_t repeats; /* of the last, by whole warps, that are not in the tally yet */
    Tally tally;
} Requests;

/* Turns to the buffer that an access touches. Any earlier one must have been ended. */
void requests_begin(Requests *requests, Profile *profile, const Access *access);
/* The tally since then, whose `memory` is NULL if there was no buffer. */
Tally requests_end(Requests *requests);

/* True if the request has a new shape, and is of a kind of which lines keep their worst. */
bool requests_add(Requests *requests, const Access *access);
void requests_keep_if_worst(const Requests *requests, const Access *access, LineCounts *line);

/* A corner of a filtered fetch has no lanes when it has no weight. */
static inline bool requests_have_buffer(const Requests *requests, const Access *access) {
    const Tally *tally = &requests->tally;
    return tally->memory == access->memory &&
           (access->lanes == 0 ||
            access->offsets.lane[lanes_first(access->lanes)] - tally->begin < tally->size);
}

static inline Firsts requests_firsts(const Access *access) {
    return access->firsts - access->firsts[0] / SECTOR_BYTES * SECTOR_BYTES;
}

/* If so, adding one to `repeats` counts it. */
static inline bool requests_are_repeated(const Requests *requests, const Access *access) {
    if (access->shape == 0 || requests->shape != access->shape ||
        requests->tally.memory != access->memory ||
        access->firsts[0] - requests->tally.begin >= requests->tally.size)
        return false;
    Firsts firsts = requests_firsts(access);
    return memcmp(&firsts, &requests->firsts, sizeof firsts) == 0;
}

#endif
