/* What the student's commands share: their options, the tools, and marking a list of tasks. */
#ifndef LOCKSTEP_CLI_STUDENT_H
#define LOCKSTEP_CLI_STUDENT_H

#include "cli/option_values.h"
#include "cli/run_options.h"
#include "judge/judge.h"
#include "report/terminal.h"

typedef enum ExitStatus {
    EXIT_DONE,       /* for `mark`, full marks */
    EXIT_SHORT,      /* points were lost, or `doctor` found a fault */
    EXIT_CANNOT_RUN, /* a bad option, or a missing tool */
    EXIT_NO_MARK,    /* the simulator lacks something, or the grader failed */
} ExitStatus;

/* It points into itself once its tools are found, so it must not be moved. */
typedef struct Student {
    Arena arena;
    FindingStyle style;

    /* From the command line. */
    Words named;                 /* the words of LABS, and then the operands */
    const char *const *operands; /* the same, ending in NULL */
    Words set_labs;              /* of a new course */
    const char *task;
    const char *course_path; /* or NULL */
    const char *from;        /* laid out like labs/ */
    const char *build;       /* for pictures, and for which hints have been seen */
    const char *output;      /* the archive */
    unsigned level;          /* of a hint; 0 for the next */
    GpuMode gpu;
    bool seed_is_given;
    bool timed;                              /* by `mark` and `watch` */
    const char *device;                      /* in place of the course's, or NULL */
    const char *case_name, *thread, *launch; /* each as typed, or NULL */
    uint64_t block;                          /* to inspect, or UINT64_MAX */
    bool profile, all;
    RunOptions run;        /* for a FILE to look inside */
    bool under_make;       /* one whose Makefile has today's targets */
    const char *open_file; /* in an editor, which wants a list of problems; or NULL */

    const char *shortfall; /* see student_fall_short */

    Course course;
    Toolchain toolchain;
    JudgeOptions judge;
} Student;

/* Prints "lockstep: ..." on standard error, and returns EXIT_CANNOT_RUN. */
ExitStatus student_refuse(const char *format, ...) PRINTF_LIKE(1, 2);

/* Returns EXIT_SHORT, and keeps its cause for make_error_explain. */
ExitStatus student_fall_short(Student *student, const char *cause);

/* These say what is wrong before they return false. */
bool student_find_course(Student *student);
bool student_find_toolchain(Student *student);
/* The course, the toolchain and the folder to mark. */
bool student_find_tools(Student *student);
/* Whether a word is a task's name, or its file in the folder that is being marked. */
bool student_names_task(Student *student, const char *word);
/* The tasks that the operands and --task name, in teaching order; with none, all of them. */
bool student_select(Student *student, TaskList *tasks);

/* Whether a Makefile can hold the path, which may be NULL, as it is. */
bool student_path_suits_make(const char *path);

/* Whether a file's name is a header's, and not that of an editor's hidden copy of one. */
bool student_is_header(const char *name);
/* The task's file in the folder that is being marked. */
const char *student_source(const Student *student, Arena *arena, const Task *task);

typedef struct Marks {
    TaskResult *results;
    size_t count;
} Marks;

/* Marks on the simulator, on all cores. A file that is still its stub is not compiled. */
Marks student_mark(const Student *student, const JudgeOptions *options, const TaskList *tasks);
/* The same with the usual options, where only the verdicts and scores are wanted. */
Marks student_survey(const Student *student, const TaskList *tasks);
/* The first required task that is short of full marks, or NULL. It stops marking there. */
const Task *student_first_unfinished(const Student *student, const TaskList *tasks);
void marks_free(Marks *marks);
/* The run of results from `first` on that belong to one lab. It borrows from `marks`. */
Marks marks_of_lab(Marks marks, size_t first);
/* The length of the longest name among their labs. */
int marks_name_width(Marks marks);
/* The first required task that is short of full marks, or NULL. */
const TaskResult *marks_first_unfinished(Marks marks);
/* "36/100", or "no mark"; "" for a part of a lab. */
const char *marks_lab_score(Arena *arena, Marks marks);

#endif
