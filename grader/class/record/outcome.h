/* What the judge found on one task, as a record keeps it. Unlike a TaskResult it stands without its
 * Task, which may since have been edited or dropped. Its text is valid UTF-8, and "" for none. */
#ifndef LOCKSTEP_CLASS_RECORD_OUTCOME_H
#define LOCKSTEP_CLASS_RECORD_OUTCOME_H

#include "class/record/codec.h"
#include "judge/result.h"

typedef struct SourceLine {
    const char *file;
    int line;
} SourceLine;

/* A case, or a proof that failed. */
typedef struct OutcomeCheck {
    const char *title;
    bool passed;
    const char *message, *pattern, *help;
} OutcomeCheck;

typedef struct OutcomeRule {
    const char *title;
    RuleState state;
    Score score;
    const char *message, *help;
    SourceLine at; /* the line that cost most */
    const char *at_line;
    const char *request;    /* that line's worst, drawn in text */
    SampleKind sample_kind; /* and as data, which a record of the first release lacks */
    RequestSample sample;
} OutcomeRule;

typedef struct OutcomeNote {
    const char *message;
    SourceLine at;
} OutcomeNote;

typedef struct OutcomeFinding {
    Severity severity;
    const char *kind, *message, *help;
    uint64_t count;
    SourceLine at;
    OutcomeNote *notes;
    size_t note_count;
    RacePair race;
} OutcomeFinding;

typedef struct OutcomeLine {
    SourceLine at;
    Tallies counts;
} OutcomeLine;

typedef struct OutcomeCounters {
    Tallies total;
    OutcomeLine *lines;
    size_t line_count;
} OutcomeCounters;

typedef struct OutcomePicture {
    const char *name, *caption, *sha256;
} OutcomePicture;

typedef struct OutcomeHardware {
    HardwareState state;
    const char *device, *message, *report;
    double kernel_milliseconds;
} OutcomeHardware;

/* The predicted time of a right answer. Its text is NULL or "" if there is none. */
typedef struct OutcomeEstimate {
    const char *text;                  /* as the student reads it */
    const char *device, *size, *limit; /* with the rest, set only if there is a time */
    double milliseconds, naive_milliseconds, solution_milliseconds;
    bool rough;
} OutcomeEstimate;

/* All that a result depends on. The first three are digests, or "" where they are not known. */
typedef struct Basis {
    const char *files, *task, *engine;
    const char *kit_version, *nvcc_version;
    uint64_t seed;
    bool confined, on_gpu;
} Basis;

/* Of a verdict that needed no judge. */
#define BASIS_NONE \
    ((Basis){.files = "", .task = "", .engine = "", .kit_version = "", .nvcc_version = ""})

typedef struct Outcome {
    const char *task;
    Verdict verdict;
    const char *summary;
    Score score; /* by the task's own rubric, if the verdict is a mark */
    Basis basis;
    const char *cause;   /* of the last change of its verdict or score */
    int revision;        /* of its lab, at that change */
    const char *setback; /* how we failed when it was to be judged again */

    bool judged; /* the rest is set only if so */
    Score answer, clean, technique;
    const char *report; /* as `make lab3` prints it */
    const char *compiler_output, *shown_case, *output, *remark;
    OutcomeCheck *cases, *failed_proofs;
    OutcomeRule *rules;
    OutcomeFinding *findings;
    OutcomePicture *pictures;
    size_t case_count, failed_proof_count, rule_count, finding_count, picture_count;
    OutcomeCounters counters;
    OutcomeHardware hardware;
    OutcomeEstimate estimate;
} Outcome;

/* Leaves the basis and the pictures empty. `folder` holds the files that the result's places name.
 */
Outcome outcome_of_result(Arena *arena, const TaskResult *result, const char *folder);
/* For a task that the judge never saw, or gave no answer on. */
Outcome outcome_of_verdict(Arena *arena, const Task *task, Verdict verdict, const char *summary);

/* The Describe of an Outcome. */
void outcome_describe(Codec *codec, void *item);

/* How the summary ends where a hosted grader's deadline has struck. */
#define OUT_OF_TIME "The grader's time ran out. The instructor can allow more with --deadline."

/* These three take NULL. The score is zeroed where there is no mark. */
bool outcome_ran_out_of_time(const Outcome *outcome);
bool outcome_has_mark(const Outcome *outcome);
Score outcome_score(const Outcome *outcome);
/* 0 for a name that is not there, and for NULL. */
uint64_t tally_of(const Tallies *tallies, const char *name);

#endif
