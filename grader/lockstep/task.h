/* All that a task file needs. It describes the task as data: its function, cases, CPU reference,
 * rules, points and hints. docs/adding-a-task.md is the guide. Nothing in this folder includes the
 * rest of the grader.
 *
 * A task named "x" is the function x(), which returns cudaError_t and which the student writes in
 * x.cu. Cases run side by side, so a task's functions may change no global. */
#ifndef LOCKSTEP_LOCKSTEP_TASK_H
#define LOCKSTEP_LOCKSTEP_TASK_H

#include "lockstep/definition.h"
#include "lockstep/picture.h"
#include "lockstep/proof.h"
#include "lockstep/rule.h"

/* A constant that a task file repeats from the lab's header, under the same name. The compiler
 * checks that the two agree. */
typedef struct SharedConstant {
    const char *name;
    double value;
} SharedConstant;

#define AS_IN_HEADER(constant) \
    { #constant, (constant) }
#define CONSTANTS(array) .constants = (array), .constant_count = COUNT_OF(array)

#define SIZES(...) BUFFERS(__VA_ARGS__)

#define FURTHER(array) .further = (array), .further_count = COUNT_OF(array)

#define MISTAKES(array) .mistakes = (array), .mistake_count = COUNT_OF(array)

/* What is shown under a right answer. */
typedef struct Display Display;

/* Adds a line. */
void display_remark(Display *display, const char *format, ...) PRINTF_LIKE(2, 3);
/* Adds a black picture and gives its pixels to draw on. */
Colour *display_picture(Display *display, const char *name, const char *caption, size_t width,
                        size_t height);

typedef struct CourseEntry CourseEntry;

typedef struct Task {
    const char *name;
    const char *summary; /* the task in one sentence */

    const Parameter *parameters;
    size_t parameter_count;
    const SharedConstant *constants;
    size_t constant_count;

    const Case *cases;
    size_t case_count;
    const char *case_name; /* for each case that has none: see Case.name */
    Case hardware; /* at full size, for a real GPU; with no name and no size, none is run there */
    bool timed_whole; /* its predicted time at that size takes in copies, and not kernels alone */
    /* No time is predicted at that size, as when a sample of the blocks would be no guide. */
    bool never_predicted;
    bool
        outdone; /* a much faster answer than the solution is known, so it is not called the best */

    /* The sizes that a grid must cover, as in SIZES(0, 1). A right answer is also run with each of
     * them stretched towards the hardware's, and the others as in the first case. */
    unsigned stretched;
    /* Optional. Sizes that stretching does not reach, at which a right answer is also run. They
     * are named by case_name, have no share of the points, and run without the checks. */
    const Case *further;
    size_t further_count;
    /* A right answer must also be right when its process has called it before, with other buffers.
     * Not for a task whose `compare` reads counts or the order, which then take in both calls. */
    bool called_twice;
    /* PROOF_PARALLEL also fails a grid of a few blocks that does not grow with any of the
     * stretched sizes. */
    bool fills_device;
    /* Optional. A named case whose outputs are held only against each other, over several orders of
     * blocks and warps: see Evidence.varies_with_order. */
    const Case *rounding_case;

    /* Makes the inputs and the expected outputs: the CPU reference. It must give every parameter a
     * value or a shape, and take all chance from the problem. */
    void (*prepare)(Problem *problem);
    /* Optional. Judges what the plain comparison cannot, and returns what is wrong, or NULL. It
     * runs first, when the function has returned the right status, and may change what is expected.
     */
    const char *(*compare)(Problem *problem, const Evidence *evidence);
    /* Help for classic mistakes, by their numbers from 1. To explain wrong outputs, `prepare` is
     * run with each number in Problem.mistake, and must then expect what that mistake would give.
     */
    const char *const *mistakes;
    size_t mistake_count;
    /* Optional. Help for a wrong answer whose mistake the evidence shows; or NULL. */
    const char *(*explain)(const Evidence *evidence);
    /* Optional. Shows something of a right answer. */
    void (*present)(const Evidence *evidence, Display *display);

    int answer_points; /* shared among the cases */
    int clean_points;
    unsigned proofs;      /* Proof bits */
    int proof_percent;    /* of the output elements that kernels must make; 0 means 50 */
    bool library_allowed; /* Thrust's and CUB's kernels count as the student's own */
    const Rule *rules;
    size_t rule_count;
    int architecture; /* 80 compiles it for sm_80, and skips an older real GPU; 0 means 75 */
    uint64_t instruction_limit; /* 0 means TASK_INSTRUCTION_LIMIT */

    /* For a stub that is a whole program with a fault to mend: the fingerprint of its code, which
     * `make check-task` gives. Such a task has all its points in its rules, which are judged only
     * when the answer is right and clean. */
    const char *faulty_stub;

    const char *hints[TASK_HINTS]; /* from a nudge to nearly the answer */

    /* The grader fills in the rest when it loads the task. */
    CourseEntry *entry; /* its lab and points */
    const char *data_folder;
    const struct ProgramTask *program; /* of an assignment with its own main; else NULL */
    int lab, order;                    /* these four are from a file that includes tasks/task.h */
    bool challenge;
    const struct ReleasedTask *released;
} Task;

#define DEFINE_TASK(...)                         \
    static const Task this_task = {__VA_ARGS__}; \
    EXPORT_TASK(TASK_VERSION, this_task)

#endif
