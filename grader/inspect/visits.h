/* One thread's way through the source, taken from the steps of its warp, with long loops folded. */
#ifndef LOCKSTEP_INSPECT_VISITS_H
#define LOCKSTEP_INSPECT_VISITS_H

#include "recorder/recording.h"

/* A stay on one line. Steps that lack the thread may lie between its own. */
typedef struct Visit {
    const RecordedStep *first, *last;
    bool repeats; /* it starts another turn of a loop */
    bool matters; /* set by the caller: the turn that holds it is never folded */
    /* From here, this many visits are folded away, which are this many turns of a loop. */
    size_t folded_visits, folded_turns;
} Visit;

typedef struct Visits {
    Visit *items;
    size_t count;
} Visits;

/* The events of a visit that any of those lanes takes part in. */
#define FOR_EACH_EVENT_OF(recording, own_lanes, visit, step, event)                      \
    for (const RecordedStep *(step) = (visit)->first; (step) <= (visit)->last; (step)++) \
        for (const RecordedEvent *(event) = (recording)->events + (step)->first_event,   \
                                 *event##_end = (event) + (step)->event_count;           \
             (event) < event##_end; (event)++)                                           \
            if ((event)->lanes & (own_lanes))

/* The recording is of one warp of one launch. */
Visits visits_of_lane(Arena *arena, const Recording *recording, unsigned lane);
/* Keeps the first turns and the last of each long loop. */
void visits_fold(Visits *visits);

#endif
