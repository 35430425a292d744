/* Finds the visit that each finding belongs under, and how it concerns the traced thread. */
#include "inspect/placing.h"

static bool is_racer(const Actor *actor, const Racer *racer) {
    return racer->block == actor->block && racer->thread == actor->thread;
}

static uint32_t sighting_of(const Recording *recording, Finding *finding) {
    const Findings alone = {.items = &finding, .count = 1};
    for (uint32_t i = 0; i < recording->sighting_count; i++)
        if (sighting_finding(&recording->sightings[i], &alone) != NULL)
            return i;
    return RECORDED_NONE;
}

/* A finding is raised while a warp runs. But a race is seen only by the second to come, and an
 * unset value may be seen only by the host, so failing that it goes under the first visit to its
 * line. */
static void place_finding(const Trace *trace, const Visits *visits, PlacedFinding *placed) {
    const Recording *traced = &trace->replay->recording;
    const Recording *source = placed->is_unmarked ? traced : &trace->marked->recording;
    uint32_t index = sighting_of(traced, placed->finding);
    uint32_t own = sighting_of(source, placed->finding);
    const Sighting *sighting = own != RECORDED_NONE ? &source->sightings[own] : NULL;
    const Actor *actor = &trace->actor;
    const Finding *finding = placed->finding;
    const RacePair *race = &finding->race;
    bool here = sighting == NULL || sighting->launch == actor->launch;
    bool is_second = here && race->element != NULL && is_racer(actor, &race->second);
    bool is_named = is_second || (here && race->element != NULL && is_racer(actor, &race->first)) ||
                    (here && sighting != NULL && sighting->block == actor->block &&
                     sighting->thread == actor->thread);
    Place place = is_second && race->second_is_noted ? finding->notes[0].place : finding->place;
    Visit *first = NULL, *raised = NULL, *refused = NULL;
    for (size_t i = visits->count; i-- > 0;) {
        Visit *visit = &visits->items[i];
        if (!place_equal(visit->first->place, place))
            continue;
        first = visit;
        FOR_EACH_EVENT_OF(traced, lane_bit(actor->thread % SIM_LANES), visit, step, event) {
            if (event->kind == EVENT_FINDING && event->sighting == index)
                raised = visit;
            if (event->kind == EVENT_ACCESS && event->access->refused &&
                finding->kind != FINDING_RACE && finding->severity == SEVERITY_ERROR)
                refused = visit;
        }
    }
    placed->visit = refused                                  ? refused
                    : raised                                 ? raised
                    : here && finding->kind != FINDING_LIMIT ? first
                                                             : NULL;
    placed->whose = is_named  ? "this thread is named here:"
                    : refused ? "this thread does the same as the one named here:"
                              : "on this line, for another thread or for several:";
    if (placed->visit != NULL)
        placed->visit->matters = true;
}

/* How grave a race is depends on the code around it, which is plainer once it is optimised. */
static bool is_overruled(const Finding *finding, const Findings *marked) {
    for (size_t i = 0; i < marked->count; i++)
        if (marked->items[i]->kind == finding->kind &&
            (marked->items[i]->severity >= finding->severity || finding->kind == FINDING_RACE))
            return true;
    return false;
}

/* The marked build's findings are given in its own words. The traced build may only add to them. */
const PlacedFinding *placing_of_findings(Arena *arena, const Trace *trace, const Visits *visits) {
    const Findings *marked = &trace->marked->run.findings;
    const Findings *traced = &trace->replay->run.findings;
    PlacedFinding *all = arena_alloc(arena, marked->count + traced->count + 1, sizeof *all);
    PlacedFinding *end = all;
    for (size_t i = 0; i < marked->count; i++)
        *end++ = (PlacedFinding){.finding = marked->items[i]};
    for (size_t i = 0; i < traced->count && !trace->actor.optimised; i++)
        if (!is_overruled(traced->items[i], marked))
            *end++ = (PlacedFinding){traced->items[i], .is_unmarked = true};
    for (PlacedFinding *placed = all; placed < end; placed++)
        place_finding(trace, visits, placed);
    return all;
}
