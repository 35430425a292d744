/* Finds nvcc, our own objects and the cache. */
#include "toolchain/toolchain.h"

#include "base/file.h"
#include "base/words.h"
#include "toolchain/cache.h"
#include "toolchain/host.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#if defined(__x86_64__)
#define TARGET_FOLDER "targets/x86_64-linux"
#else
#define TARGET_FOLDER "targets/sbsa-linux"
#endif

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value != NULL && *value != '\0' ? value : NULL;
}

static const char *default_cache(Arena *arena) {
    if (setting("LOCKSTEP_CACHE") != NULL)
        return setting("LOCKSTEP_CACHE");
    if (setting("LOCKSTEP_BUILD") != NULL)
        return path_join(arena, setting("LOCKSTEP_BUILD"), "cache");
    if (setting("XDG_CACHE_HOME") != NULL)
        return path_join(arena, setting("XDG_CACHE_HOME"), "lockstep");
    return setting("HOME") != NULL ? path_join(arena, setting("HOME"), ".cache/lockstep")
                                   : ".lockstep-cache";
}

static const char *find_library(Arena *arena) {
    const char *program = path_absolute(arena, "/proc/self/exe");
    if (program == NULL)
        return NULL;
    return path_absolute(arena, path_join(arena, path_folder(arena, program), "../lib/lockstep"));
}

/* From "Cuda compilation tools, release 13.0, V13.0.88". */
static const char *ask_version(Arena *arena, const char *nvcc) {
    const ProcessResult result =
        process_run(&(ProcessSpec){.argv = WORD_LIST(nvcc, "--version")}, arena);
    const char *version = strstr(result.output, ", V");
    if (!process_succeeded(&result) || version == NULL)
        return NULL;
    version += strlen(", V");
    return arena_copy(arena, version, strspn(version, "0123456789."));
}

static const char *find_tools(Arena *arena, Toolchain *toolchain) {
    *toolchain = (Toolchain){.library = find_library(arena)};
    if (toolchain->library == NULL ||
        !file_exists(path_join(arena, toolchain->library, "runtime.o")))
        return "the stand-in CUDA runtime is missing from ../lib/lockstep, beside this program; "
               "run make";
    toolchain->nvcc = path_absolute(arena, path_join(arena, toolchain->library, "nvcc"));
    toolchain->version = toolchain->nvcc == NULL ? NULL : ask_version(arena, toolchain->nvcc);
    if (toolchain->version == NULL)
        return "the nvcc that this program was built with is gone or does not run; run make again";
    toolchain->toolkit = path_folder(arena, path_folder(arena, toolchain->nvcc));
    const char *target = path_join(arena, toolchain->toolkit, TARGET_FOLDER);
    toolchain->files = folder_exists(target) ? target : toolchain->toolkit;
    host_find(arena, toolchain);
    return NULL;
}

const char *toolchain_find_cache(Arena *arena, Toolchain *toolchain) {
    *toolchain = (Toolchain){0};
    return cache_open(arena, default_cache(arena), false, toolchain);
}

const char *toolchain_find(Arena *arena, const char *cache, Toolchain *toolchain) {
    const char *problem = find_tools(arena, toolchain);
    if (problem != NULL)
        return problem;
    return cache_open(arena, cache != NULL ? cache : default_cache(arena), false, toolchain);
}

/* Children inherit our limits. Below these, a right answer could fail where a control does not. */
static const char *raise_limits(Arena *arena) {
    static const struct {
        unsigned resource;
        char option; /* of ulimit, which counts in `unit` */
        rlim_t unit, least;
    } needs[] = {
        {RLIMIT_AS, 'v', 1024, 2 << 20},    {RLIMIT_DATA, 'd', 1024, 2 << 20},
        {RLIMIT_FSIZE, 'f', 1024, 1 << 18}, {RLIMIT_STACK, 's', 1024, 8 << 10},
        {RLIMIT_CPU, 't', 1, 60},           {RLIMIT_NOFILE, 'n', 1, 256},
    };
    for (size_t i = 0; i < COUNT_OF(needs); i++) {
        rlim_t least = needs[i].least * needs[i].unit;
        struct rlimit limit;
        if (getrlimit(needs[i].resource, &limit) != 0 || limit.rlim_cur >= least)
            continue;
        limit.rlim_cur = least;
        if (setrlimit(needs[i].resource, &limit) != 0)
            return arena_printf(arena,
                                "nothing was marked, because a right answer could pass this "
                                "shell's limits: ulimit -%c is %llu, and marking needs %llu",
                                needs[i].option,
                                (unsigned long long)(limit.rlim_max / needs[i].unit),
                                (unsigned long long)needs[i].least);
    }
    return NULL;
}

const char *toolchain_find_for_marks(Arena *arena, const char *scratch, bool needs_passage,
                                     Toolchain *toolchain) {
    const char *problem = raise_limits(arena);
    if (problem == NULL)
        problem = find_tools(arena, toolchain);
    if (problem != NULL)
        return problem;
    toolchain->for_marks = true;
    host_find_parts(arena, toolchain);
    const char *named = setting("LOCKSTEP_CACHE");
    if (named != NULL)
        return cache_open(arena, named, needs_passage, toolchain);
    toolchain->cache_is_new = true;
    /* Root's children change user, and keep no capability where they need none. */
    return cache_open(arena, scratch, geteuid() == 0, toolchain);
}

const char *toolchain_temporary_folder(void) {
    const char *given = getenv("TMPDIR");
    return given != NULL && given[0] == '/' ? given : "/tmp";
}

const char *toolchain_check_room(const Toolchain *toolchain, Arena *arena) {
    enum { MEGABYTES = 16, MEGABYTES_FOR_MARKS = 64 };
    size_t megabytes = toolchain->for_marks ? MEGABYTES_FOR_MARKS : MEGABYTES;
    const char *folder = toolchain_temporary_folder();
    if (folder_has_room(folder, megabytes << 20))
        return NULL;
    return arena_printf(arena, "cannot write %zu MB in %s: %s; make room, or set TMPDIR", megabytes,
                        folder, strerror(errno));
}
