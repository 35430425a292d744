/* Tallies an op's requests, and remembers the shape and cost of the last. */
#include "checks/requests.h"

_Static_assert((int)SAMPLE_LANES == SIM_LANES, "a sample holds a warp");

static void add_repeats(Requests *requests) {
    Tally *tally = &requests->tally;
    tally->requests += requests->repeats;
    tally->lanes += requests->repeats * SIM_LANES;
    tally->units += requests->repeats * requests->cost.units;
    tally->conflicts += requests->repeats * requests->cost.conflicts;
    requests->repeats = 0;
}

void requests_begin(Requests *requests, Profile *profile, const Access *access) {
    PtxSpace space = requests->tally.space;
    requests->tally = tally_begin(profile, access);
    requests->sample = tally_sample(&requests->tally);
    requests->has_cost = access->kind == ACCESS_ATOMIC || requests->sample != SAMPLE_NONE;
    requests->shape = 0;
    if (requests->tally.space != space)
        requests->lanes = 0;
}

Tally requests_end(Requests *requests) {
    add_repeats(requests);
    Tally ended = requests->tally;
    requests->tally.memory = NULL;
    return ended;
}

/* False if the last one's cost holds for this one too. */
static bool find_cost(Requests *last, const Access *access) {
    uint32_t base = access->offsets.lane[lanes_first(access->lanes)] / SECTOR_BYTES * SECTOR_BYTES;
    uint32_t difference = last->lanes ^ access->lanes;
    last->shape = access->shape;
    if (access->shape != 0)
        last->firsts = requests_firsts(access);
    for (unsigned lane = 0; lane < SIM_LANES; lane++)
        difference |= last->offsets[lane] ^ (access->offsets.lane[lane] - base);
    if (difference == 0)
        return false;
    for (unsigned lane = 0; lane < SIM_LANES; lane++)
        last->offsets[lane] = access->offsets.lane[lane] - base;
    last->lanes = access->lanes;
    last->cost = request_cost(access);
    return true;
}

bool requests_add(Requests *requests, const Access *access) {
    add_repeats(requests);
    Tally *tally = &requests->tally;
    tally->requests += access->requested != 0;
    if (requests->has_cost) {
        bool is_new = find_cost(requests, access);
        tally->lanes += lanes_count(access->lanes);
        tally->units += requests->cost.units;
        tally->conflicts += requests->cost.conflicts;
        return is_new && requests->sample != SAMPLE_NONE;
    }
    if (access->texture != NULL) {
        tally->lanes += lanes_count(access->requested);
        tally->filtered += access->texture->linear_filter ? lanes_count(access->requested) : 0;
    }
    return false;
}

void requests_keep_if_worst(const Requests *requests, const Access *access, LineCounts *line) {
    RequestSample *worst = &line->worst[requests->sample];
    uint32_t cost = requests->cost.units;
    if (cost <= worst->cost)
        return;
    *worst = (RequestSample){.cost = cost, .lanes = access->lanes, .bytes = access->bytes};
    FOR_EACH_LANE(lane, access->lanes)
        worst->offsets[lane] = access->offsets.lane[lane];
}
