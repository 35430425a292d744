/* Child processes, started by argv and never through a shell. Each leads its own session, which is
 * killed when the leader ends, passes a limit or loses its parent, even to SIGKILL. Any thread may
 * start one, and that same thread must finish it. */
#ifndef LOCKSTEP_BASE_PROCESS_H
#define LOCKSTEP_BASE_PROCESS_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct Process Process;
typedef struct ProcessSpec ProcessSpec;

/* Confines a child. `prepare` runs before the fork, and makes in the arena what `enter` is given.
 * Without it, that is the context. `enter` runs in the child, after its descriptors and folder are
 * set, and before its limits and exec. It must not use the heap, whose lock another thread may have
 * held at the fork. Either makes the start fail by returning NULL or false, with errno set. */
typedef struct Confinement {
    const void *(*prepare)(Arena *arena, const void *context, const ProcessSpec *spec);
    bool (*enter)(const void *prepared, const ProcessSpec *spec);
    const void *context;
} Confinement;

/* Zero is no limit. */
typedef struct ProcessLimits {
    unsigned cpu_seconds;  /* of each process */
    unsigned wall_seconds; /* a backstop, which a starved child can pass too */
    uint64_t memory_bytes; /* the private, writable memory of each process */
    uint64_t file_bytes;   /* of any file that it writes */
    uint64_t output_bytes; /* standard output and error together */
    uint64_t folder_bytes; /* of all that lies in the folder that it starts in */
    /* In all, of sleeping while the thread that started it sleeps too; and, apart from that, of
     * being held. Waiting for a core or for us to answer counts as neither. It looks at the child
     * alone, and so is not for one that starts programs. */
    unsigned idle_seconds;
} ProcessLimits;

enum { PROCESS_SOCKET = 3 };

struct ProcessSpec {
    const char *const *argv; /* ends in NULL; argv[0] is looked up on PATH */
    const char *path;        /* to run in its place, so that argv[0] is only a name; or NULL */
    const char *const *environment; /* "NAME=value" settings that end in NULL, or NULL */
    const char *folder;             /* to start in, or NULL */
    const char *input;              /* a file for its standard input, or NULL */
    ProcessLimits limits;
    bool passthrough;  /* it shares our input, and its output is passed on and not kept */
    bool errors_apart; /* its standard error is kept in `errors`, not in `output` */
    bool with_socket;  /* it gets one end of a stream socket as descriptor PROCESS_SOCKET */

    /* A confined child inherits no environment but PATH and LD_LIBRARY_PATH. The rest is for the
     * hook: what the child needs beyond the system's own programs and libraries. */
    const Confinement *confinement; /* or NULL */
    const char *const *readable;    /* files and folders to read and run; ends in NULL, or NULL */
    const char *const *writable;    /* folders, likewise */
    bool starts_programs;           /* a compiler does; a runner does not */
    bool uses_gpu;
};

typedef enum ProcessEnd {
    PROCESS_EXITED,    /* `code` is its exit status */
    PROCESS_SIGNALLED, /* `code` is the signal */
    PROCESS_CPU_LIMIT,
    PROCESS_WALL_LIMIT,
    PROCESS_IDLE_LIMIT, /* it slept */
    PROCESS_HELD_LIMIT, /* it was stopped, or a disk kept it waiting */
    PROCESS_OUTPUT_LIMIT,
    PROCESS_FILE_LIMIT,  /* file_bytes or folder_bytes */
    PROCESS_STOPPED,     /* by process_stop */
    PROCESS_NOT_STARTED, /* `code` is an errno: our failure, never the child's */
} ProcessEnd;

typedef struct ProcessResult {
    ProcessEnd end;
    int code;
    const char *output; /* both streams, with a NUL after them; never NULL */
    size_t output_size;
    const char *errors;                /* see errors_apart; never NULL */
    uint64_t milliseconds, peak_bytes; /* roughly, how long it lived and its most memory */
} ProcessResult;

/* NULL, with errno set, if it could not be started. */
Process *process_start(const ProcessSpec *spec);
/* It stays this child's until process_finish. */
int process_id(const Process *process);
/* Our end of the socket. process_finish closes it. */
int process_socket(const Process *process);
/* Kills it now, unless it has ended. */
void process_stop(Process *process);
/* Waits for its end and releases `process`. */
ProcessResult process_finish(Process *process, Arena *arena);

ProcessResult process_run(const ProcessSpec *spec, Arena *arena);
bool process_succeeded(const ProcessResult *result);

/* Lowers one of the calling process's RLIMIT_ limits, and its ceiling to `grace` above that. */
bool process_lower_limit(unsigned resource, uint64_t soft, uint64_t grace);

#endif
