/* Knows the usual ways in which a toolkit, a host compiler and a C library fail to fit. */
#include "toolchain/remedy.h"

#include "base/words.h"

#include <gnu/libc-version.h>
#include <stdlib.h>
#include <string.h>

#define ANOTHER_TOOLKIT "run make (or make install) again, which fetches a toolkit that fits"

static bool mentions(const char *output, const char *const *phrases) {
    for (; *phrases != NULL; phrases++)
        if (strstr(output, *phrases) != NULL)
            return true;
    return false;
}

static const char *find_remedy(Arena *arena, const Toolchain *toolchain, const char *output) {
    static const char GCC_LIMIT[] = "gcc versions later than ";
    const char *limit = strstr(output, GCC_LIMIT);
    if (limit != NULL) {
        long newest = strtol(limit + strlen(GCC_LIMIT), NULL, 10);
        return arena_printf(
            arena, "CUDA %s takes gcc up to %ld: export NVCC_CCBIN=g++-%ld, or " ANOTHER_TOOLKIT,
            toolchain->version, newest, newest);
    }
    if (strstr(output, "exception specification is incompatible") != NULL)
        return arena_printf(arena, "CUDA %s is older than this system's glibc %s: " ANOTHER_TOOLKIT,
                            toolchain->version, gnu_get_libc_version());
    if (mentions(output, WORD_LIST("Permission denied", "Operation not permitted")))
        return toolchain->confinement != NULL
                   ? "the sandbox cannot reach a file that the compilers need: see docs/security.md"
                   : "let programs be read and run in the toolkit's folder, the cache and TMPDIR";
    if (mentions(output, WORD_LIST("'cc1plus'", "host compiler", "-lstdc++")))
        return arena_printf(arena,
                            "%s cannot build C++: install the g++ of the same version as gcc, or "
                            "export NVCC_CCBIN=/path/to/g++",
                            toolchain->host_compiler);
    if (mentions(output, WORD_LIST("cudadevrt", "'__cudaCDP")))
        return arena_printf(arena, "the toolkit in %s lacks libcudadevrt.a: reinstall",
                            toolchain->toolkit);
    if (mentions(output, WORD_LIST("No such file", "not found")))
        return arena_printf(arena, "a file of the toolkit in %s, or of g++, is missing: reinstall",
                            toolchain->toolkit);
    if (strstr(output, "): error") != NULL)
        return arena_printf(arena,
                            "CUDA %s cannot read the headers of %s: name an older g++ in "
                            "NVCC_CCBIN, or " ANOTHER_TOOLKIT,
                            toolchain->version, toolchain->host_compiler);
    return "look at the free memory, ulimit -a, and any flags that you gave nvcc";
}

const char *remedy_before(Arena *arena, const Toolchain *toolchain, const char *output) {
    return arena_printf(arena, "help: %s\n%s", find_remedy(arena, toolchain, output), output);
}
