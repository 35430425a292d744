/* Finds what confinement the machine offers, and takes its steps in order. */
#include "sandbox/steps.h"

#include "base/words.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    NOBODY = 65534,
    SPARE_USERS = 0x70000000, /* from here up, no account manager hands out numbers */
    MAX_PROCESSES = 64,
    MAX_OPEN_FILES = 32,
    MAX_OPEN_FILES_OF_TOOLS = 1024,
};

/* All that one child's steps need. */
typedef struct Prepared {
    const Sandbox *sandbox;
    const char *const *gpu_devices;
    struct sock_fprog *filter;
} Prepared;

static bool child_succeeds(pid_t child) {
    int status = 1;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

/* A container may lack the right, or may map no such user. */
static bool can_become(uid_t user) {
    pid_t child = fork();
    if (child == 0)
        _exit(user_become(user) ? 0 : 1);
    return child_succeeds(child);
}

Sandbox sandbox_probe(void) {
    Sandbox sandbox = {.landlock_version = landlock_version()};
    if (geteuid() == 0 && can_become(SPARE_USERS))
        sandbox.user = SPARE_USERS;
    else if (geteuid() == 0 && can_become(NOBODY))
        sandbox.user = NOBODY;
    return sandbox;
}

bool sandbox_is_usable(const Sandbox *sandbox) {
    return sandbox->landlock_version > 0 || sandbox->user != 0;
}

Sandbox sandbox_for_this_process(const Sandbox *sandbox) {
    Sandbox own = *sandbox;
    if (own.user >= SPARE_USERS)
        own.user = SPARE_USERS + (uid_t)getpid();
    return own;
}

/* The kernel counts all of a user's threads, so one who has others needs room for those too. */
static bool limit_resources(const Sandbox *sandbox, const ProcessSpec *spec) {
    struct sysinfo machine = {0};
    if (sandbox->user < SPARE_USERS && sysinfo(&machine) != 0)
        return false;
    return process_lower_limit(RLIMIT_NPROC, MAX_PROCESSES + 2 * (rlim_t)machine.procs, 0) &&
           process_lower_limit(RLIMIT_NOFILE,
                               spec->uses_gpu || spec->starts_programs ? MAX_OPEN_FILES_OF_TOOLS
                                                                       : MAX_OPEN_FILES,
                               0);
}

/* The limit on data leaves out stacks, shared mappings and pages made read-only after use. A GPU's
 * driver reserves terabytes of addresses, so there it has to do. */
static bool limit_addresses(const ProcessSpec *spec) {
    return spec->uses_gpu || spec->limits.memory_bytes == 0 ||
           process_lower_limit(RLIMIT_AS, 2 * spec->limits.memory_bytes, 0);
}

static bool change_user(const Sandbox *sandbox, const ProcessSpec *spec) {
    if (sandbox->user == 0)
        return true;
    for (const char *const *folder = spec->writable; folder && *folder; folder++)
        if (chown(*folder, sandbox->user, sandbox->user) != 0)
            return false;
    return sandbox->landlock_version > 0 ? user_become_with_passage(sandbox->user, spec)
                                         : user_become(sandbox->user);
}

static const void *prepare(Arena *arena, const void *sandbox, const ProcessSpec *spec) {
    Prepared *prepared = arena_alloc(arena, 1, sizeof *prepared);
    prepared->sandbox = sandbox;
    prepared->gpu_devices = spec->uses_gpu ? landlock_gpu_devices(arena) : NULL;
    prepared->filter = syscalls_filter(arena, sandbox, spec);
    return prepared->filter ? prepared : NULL;
}

static bool take_steps(const Prepared *prepared, const ProcessSpec *spec) {
    const Sandbox *sandbox = prepared->sandbox;
    return limit_resources(sandbox, spec) && change_user(sandbox, spec) &&
           prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           (sandbox->landlock_version == 0 ||
            landlock_enter(sandbox, spec, prepared->gpu_devices)) &&
           syscalls_restrict(prepared->filter) && limit_addresses(spec);
}

static bool enter(const void *context, const ProcessSpec *spec) {
    const Prepared *prepared = context;
    const Sandbox *sandbox = prepared->sandbox;
    if (spec->starts_programs || spec->writable || !sandbox->runner_folders)
        return take_steps(prepared, spec);
    char folder[] = "XXXXXX";
    ProcessSpec runner = *spec;
    runner.writable = WORD_LIST(".");
    return chdir(sandbox->runner_folders) == 0 && mkdtemp(folder) && chdir(folder) == 0 &&
           take_steps(prepared, &runner);
}

bool sandbox_exposes(const Sandbox *sandbox, const char *granted, const char *path) {
    ProcessSpec spec = {.readable = WORD_LIST(granted), .starts_programs = true};
    Arena arena = {0};
    const Prepared *prepared = prepare(&arena, sandbox, &spec);
    pid_t child = prepared ? fork() : -1;
    if (child == 0)
        _exit(take_steps(prepared, &spec) && open(path, O_RDONLY) >= 0 ? 0 : 1);
    arena_free(&arena);
    return child_succeeds(child);
}

Confinement sandbox_confinement(const Sandbox *sandbox) {
    return (Confinement){.prepare = prepare, .enter = enter, .context = sandbox};
}
