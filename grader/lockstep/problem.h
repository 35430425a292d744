/* A problem: the arguments of one call, and what it should give. A task's `prepare` fills it in.
 * A parameter is named by its index. Buffers are dense, row by row, whatever their pitch on the
 * device. All that these functions give lives as long as the problem.
 *
 * A misuse, such as a float for an int parameter or a data file that is not there, ends `prepare`
 * at once. Marking then says "grader failed", with the reason, and gives no mark. */
#ifndef LOCKSTEP_LOCKSTEP_PROBLEM_H
#define LOCKSTEP_LOCKSTEP_PROBLEM_H

#include "lockstep/case.h"
#include "lockstep/machine.h"
#include "lockstep/parameter.h"

typedef struct ProblemArgument {
    Shape shape;
    Tolerance tolerance; /* the parameter's, unless `prepare` changes it */
    void *given;         /* the value, or an input's elements */
    void *expected;      /* an output's elements */
    /* `prepare` may ask for more evidence on an output: see BufferOutcome. */
    bool watch_idle_lanes, watch_handing_over;
} ProblemArgument;

typedef struct Problem {
    const struct Task *task;
    const Case *test_case;
    const int *size; /* the case's */
    bool on_hardware;
    int mistake; /* 0, or the one of Task.mistakes whose outputs are wanted: see there */
    ProblemArgument *arguments; /* one a parameter */

    /* `prepare` may set these. */
    int status;      /* to be returned: the case's, unless changed */
    Machine machine; /* that the simulator poses as: the case's, unless changed */
    /* How many steps one thread would need for the whole job; by default, the elements of the
     * largest buffer. PROOF_PARALLEL allows the busiest warps steps / 8 + 500 instructions. */
    uint64_t steps;
    uint64_t bytes_moved; /* for GB/s on hardware; by default, each input and output once */
    uint64_t operations;  /* if set, the speed is also given in GFLOP/s */
    /* Where the student allocates pitched rows of this many bytes, their padding counts as set. */
    size_t padded_row_bytes;
    bool watch_shared_gaps, watch_spare_warps; /* ask for more: see Evidence */
    bool watch_memory_waits, watch_order;      /* likewise */
    bool watch_queues;                         /* likewise */
    bool predicts_time; /* kernels take their predicted time, for a function that reads a clock */
    /* What one launch computes decides where the next loads and stores, as in a sort. A time at
     * full size then comes from the work of the first measured case. */
    bool launches_steer;
    void *notes; /* the task's own, for its other functions */

    /* The grader's. */
    struct Arena *arena;
    struct Random *random;
    struct Preparation *preparation;
} Problem;

/* ---- Giving each parameter its value ---- */

void problem_set_int(Problem *problem, int parameter, int value);
void problem_set_size(Problem *problem, int parameter, size_t value);
void problem_set_float(Problem *problem, int parameter, float value);
/* A zeroed value of any type, to be filled in. */
void *problem_value(Problem *problem, int parameter);

/* A zeroed input, to be filled in. */
void *problem_input(Problem *problem, int parameter, Shape shape);
/* Inputs drawn evenly from [low, high) and [low, high]. The first also fills float structs. In a
 * tiny case the floats are whole, from 1 to 9 whatever the range, and also from -9 to -1 if `low`
 * is negative; and the ints are the few of their range that are nearest to 0. */
float *problem_random_floats(Problem *problem, int parameter, Shape shape, float low, float high);
int *problem_random_ints(Problem *problem, int parameter, Shape shape, int low, int high);
/* The expected output, to be filled in: zeroed, or a copy of the input if the parameter is both. */
void *problem_output(Problem *problem, int parameter, Shape shape);
/* The size of a DEVICE_WORKSPACE, which has no value. */
void problem_workspace(Problem *problem, int parameter, Shape shape);

/* ---- Chance and data. The same seed, task and case always give the same numbers. ---- */

int problem_draw_int(Problem *problem, int low, int high); /* [low, high] */
/* In [low, high). In a tiny case it is small and whole, or in a narrow range a multiple of 1/4. */
float problem_draw_float(Problem *problem, float low, float high);

enum { PROBLEM_MAX_FILE_BYTES = 256 << 20 };

/* A file in the task's data folder, with a NUL after its bytes. `size` may be NULL. */
const void *problem_file(Problem *problem, const char *name, size_t *size);
/* The numbers in such a file, which is text with white space or commas between them. */
const double *problem_numbers(Problem *problem, const char *name, size_t *count);
/* Ends `prepare`, for a fault that the task itself finds, such as a data file of the wrong size. */
_Noreturn void problem_fail(Problem *problem, const char *format, ...) PRINTF_LIKE(2, 3);

/* ---- For any of a task's functions ---- */

/* These three are for a buffer that has its shape. */
size_t problem_count(const Problem *problem, int parameter);
size_t problem_bytes(const Problem *problem, int parameter);
size_t problem_pitch(const Problem *problem, int parameter); /* from one row to the next */

/* Problem.steps, for a budget. */
uint64_t problem_steps(const Problem *problem);

/* Zeroed memory and text that need no freeing. */
void *problem_scratch(const Problem *problem, size_t count, size_t size);
const char *problem_text(const Problem *problem, const char *format, ...) PRINTF_LIKE(2, 3);
/* A count as people read it: 4,096. */
const char *problem_digits(const Problem *problem, uint64_t count);

#endif
