/* What the commands that look inside a run share: from TASK or FILE to a Subject. */
#ifndef LOCKSTEP_CLI_LOOKING_H
#define LOCKSTEP_CLI_LOOKING_H

#include "cli/student.h"
#include "inspect/subject.h"

/* Opens the one task, with its case, or the file that the command line names. It says what is
 * wrong before it returns false. Close the subject either way. */
bool looking_open(Student *student, const char *command, Subject *subject);
/* The same for this task, once the tools are found. */
bool looking_open_task(Student *student, const Task *task, Subject *subject);

/* The launch that LAUNCH names, by its number from 1 or its kernel. RECORDED_NONE, after saying
 * why, if there is no such launch. */
uint32_t looking_find_launch(Student *student, const Recording *recording);
/* As in "transpose_kernel<<<(2, 1), (32, 8)>>>". */
const char *looking_launch_text(Arena *arena, const RecordedLaunch *launch);

/* As one word of a shell. */
const char *looking_quoted(Arena *arena, const char *word);
/* A setting as this user would type it: "ALL=1" under make, and otherwise "--all". `value` is NULL
 * for a flag. */
const char *looking_setting(Student *student, const char *variable, const char *value);
/* The command that traces this thread of this case, for a shell. */
const char *looking_trace_command(Student *student, const Subject *subject,
                                  const Recording *recording, const RecordedWrite *thread);

#endif
