/* Where in a trace a run's findings stand. */
#ifndef LOCKSTEP_INSPECT_PLACING_H
#define LOCKSTEP_INSPECT_PLACING_H

#include "inspect/trace.h"
#include "inspect/visits.h"

typedef struct PlacedFinding {
    Finding *finding;
    Visit *visit; /* that it goes under, or NULL */
    const char *whose;
    bool is_unmarked; /* only the build without the optimiser has it */
} PlacedFinding;

/* The list ends in one with no finding. Each visit that gets a finding is set to matter. */
const PlacedFinding *placing_of_findings(Arena *arena, const Trace *trace, const Visits *visits);

#endif
