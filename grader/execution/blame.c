/* Runs the control: a program that takes as much memory and time as the one that failed. */
#include "execution/blame.h"

#include "base/words.h"
#include "toolchain/cache.h"
#include "toolchain/own.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_RERUNS = 2, LOADER_FAILED = 127 };
enum { SHORTEST_STAY_MILLISECONDS = 300, LONGEST_STAY_MILLISECONDS = 3000 };

/* Its arguments are the bytes to reserve, the bytes to use and the milliseconds to stay. */
static const char CONTROL[] =
    "#include <stdlib.h>\n"
    "#include <unistd.h>\n"
    "int main(int count, char **words) {\n"
    "    size_t reserved = strtoull(words[1], 0, 10), used = strtoull(words[2], 0, 10);\n"
    "    volatile char *bytes = malloc(reserved + 1);\n"
    "    for (size_t i = 0; bytes && i < used; i += 4096) bytes[i] = 1;\n"
    "    for (long left = atol(words[3]); left > 0; left -= 100) usleep(100000);\n"
    "    return count != 4 || !bytes;\n"
    "}\n";

static uint64_t at_most(uint64_t value, uint64_t most) {
    return value < most ? value : most;
}

/* A program can do each of these to itself too. */
static bool may_come_from_outside(const ExecutionResult *result) {
    const ProcessResult *process = &result->process;
    return !result->halted &&
           (process->end == PROCESS_SIGNALLED || process->end == PROCESS_HELD_LIMIT ||
            (process->end == PROCESS_EXITED && process->code == LOADER_FAILED));
}

static const char *run_control(const Program *program, const ExecutionOptions *options,
                               const ExecutionResult *result, Arena *arena) {
    Program control = {.toolchain = program->toolchain, .target = program->target};
    const char *problem = own_compile(
        program->toolchain, &(OwnText){.text = CONTROL, .kind = OWN_PROGRAM}, arena, &control.path);
    if (problem != NULL)
        return arena_printf(arena, "this machine cannot build a good program: %s", problem);
    /* Whatever kills or stops processes gets at least the chance that it had. */
    bool lingers = may_come_from_outside(result);
    uint64_t stay = at_most(SHORTEST_STAY_MILLISECONDS + 2 * result->process.milliseconds,
                            LONGEST_STAY_MILLISECONDS);
    uint64_t reserved = options->limits.memory_bytes / 4 * 3;
    uint64_t used = at_most(result->process.peak_bytes, reserved);
    ExecutionOptions same = {.limits = options->limits};
    same.arguments = WORD_LIST(arena_printf(arena, "%" PRIu64, reserved),
                               arena_printf(arena, "%" PRIu64, lingers ? used : 0),
                               arena_printf(arena, "%" PRIu64, lingers ? stay : 0));
    if (same.limits.idle_seconds != 0)
        same.limits.idle_seconds += LONGEST_STAY_MILLISECONDS / 1000 + 1;
    const ProcessResult outcome = execution_run_plain(&control, &same, arena);
    if (process_succeeded(&outcome))
        return NULL;
    return arena_printf(arena, "this machine cannot run a program that is known to be good: %s%.*s",
                        outcome.end == PROCESS_NOT_STARTED ? strerror(outcome.code)
                        : outcome.end == PROCESS_EXITED    ? "it lacks memory or a library. "
                                                           : "it was killed or stopped. ",
                        (int)strcspn(outcome.output, "\n"), outcome.output);
}

bool blame_wants_rerun(Blame *blame, const Program *program, const ExecutionOptions *options,
                       const ExecutionResult *result, Arena *arena) {
    const ProcessResult *process = &result->process;
    blame->ours = NULL;
    if (process_succeeded(process) && !result->aborted)
        return false;
    /* Its own time, sleep and instructions all have limits that come far sooner. */
    if (process->end == PROCESS_WALL_LIMIT && program->target == TARGET_SIMULATOR)
        blame->ours = "the machine is too busy: a case that kept to its limits did not end in time";
    else if (!cache_holds(program->path))
        blame->ours = "the compiled program was damaged or removed while it ran";
    else
        blame->ours = run_control(program, options, result, arena);
    return blame->ours == NULL && may_come_from_outside(result) && blame->reruns++ < MOST_RERUNS;
}
