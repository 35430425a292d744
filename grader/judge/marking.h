/* One task on its way from the runs of its cases to a TaskResult. It is private to judge.c and the
 * two files named below. */
#ifndef LOCKSTEP_JUDGE_MARKING_H
#define LOCKSTEP_JUDGE_MARKING_H

#include "judge/cases.h"

typedef struct Marking {
    const JudgeOptions *options;
    const Task *task;
    TaskResult *result;
    Program program;
    Cases cases;
    size_t passed; /* once the cases are recorded */
} Marking;

static inline Run *marking_shown_run(const Marking *marking) {
    return &marking->cases.runs[task_shown_case(marking->task) - marking->task->cases];
}

/* account.c, in this order, with the score after the first. The second is for a wrong answer. */
void marking_record_cases(Marking *marking);
void marking_explain(Marking *marking);
void marking_illustrate(Marking *marking);

/* score.c: the points and the verdict. */
void marking_score(Marking *marking);

#endif
