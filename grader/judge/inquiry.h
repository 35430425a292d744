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
    bool knows_blocks, knows_products;
    uint64_t blocks;
    bool products_are_idle;
} Inquiry;

/* Until it ends, the evidence of this run of `cases` can be asked. */
void inquiry_begin(Inquiry *inquiry, const Cases *cases, Run *run);
/* Returns our own failure, in `arena`, or NULL. */
const char *inquiry_end(Inquiry *inquiry, Arena *arena);

#endif
