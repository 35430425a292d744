/* Runs a case again when a rule asks what only another run can tell: see lockstep/evidence.h. */
#ifndef LOCKSTEP_JUDGE_INQUIRY_H
#define LOCKSTEP_JUDGE_INQUIRY_H

#include "judge/cases.h"
#include "judge/trial.h"

/* It points into itself, so it must not be moved. */
typedef struct Inquiry {
    Inquirer inquirer;
    Trial trial;
    Attempt *attempt;
    int factor; /* of the data that `launches` were seen with, or 0 */
    Launches launches;
    bool knows_products, products_are_idle;
} Inquiry;

/* Until it ends, the evidence of this run of `cases` can be asked. */
void inquiry_begin(Inquiry *inquiry, const Cases *cases, Run *run);
/* Returns our own failure, in `arena`, or NULL. */
const char *inquiry_end(Inquiry *inquiry, Arena *arena);

#endif
