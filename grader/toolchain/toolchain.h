/* The compilers, our own objects and the cache, found once. */
#ifndef LOCKSTEP_TOOLCHAIN_TOOLCHAIN_H
#define LOCKSTEP_TOOLCHAIN_TOOLCHAIN_H

#include "base/hash.h"
#include "base/process.h"

/* Read-only once found, so threads may share it. Paths are absolute, and lists end in NULL. */
typedef struct Toolchain {
    const char *nvcc;
    const char *toolkit; /* the folder above nvcc's own */
    const char *files;   /* the folder with the toolkit's include/ and lib/ */
    const char *version; /* "13.0.88" */
    const char *library; /* our objects: ../lib/lockstep from the running program */

    const char *host_compiler;     /* $NVCC_CCBIN, else g++ on PATH */
    const char *const *host_files; /* what it and its programs read, beyond the system's own */
    bool host_is_systems;          /* all of its programs lie in /usr/bin */
    bool host_may_pass_cpp17;      /* in the dialect that it takes when none is named */
    const char *const *settings;   /* "NAME=value" of the variables that steer the compilers */
    Digest identity;               /* of the compilers and those settings */

    const char *cache; /* a folder of this user's alone: see cache.h */
    uint64_t cache_bytes;
    bool cache_is_new; /* this run made it, so no crash has left an entry half written */

    bool for_marks;                 /* a failure may become a recorded mark */
    const Confinement *confinement; /* for every child; NULL until the caller sets it */
} Toolchain;

/* Takes the nvcc that the stand-in runtime was built for, which the build links from the library.
 * `cache` may be NULL for $LOCKSTEP_CACHE, else make's build folder, else the user's cache folder.
 * Returns NULL, or a message that says what is missing. */
const char *toolchain_find(Arena *arena, const char *cache, Toolchain *toolchain);

/* Only the default cache, for a caller that needs no nvcc. */
const char *toolchain_find_cache(Arena *arena, Toolchain *toolchain);

/* As toolchain_find, for marking other people's files. Their compiled code is kept in `scratch`,
 * and so goes with the run, unless $LOCKSTEP_CACHE names a cache. It refuses inherited limits that
 * a right answer could reach. `needs_passage` says that children become another user, with no right
 * to pass through private folders. */
const char *toolchain_find_for_marks(Arena *arena, const char *scratch, bool needs_passage,
                                     Toolchain *toolchain);

/* Where work folders go: $TMPDIR if it is absolute, else /tmp. */
const char *toolchain_temporary_folder(void);
/* NULL if that has room for any sensible file's intermediates and outputs; else why not. */
const char *toolchain_check_room(const Toolchain *toolchain, Arena *arena);

#endif
