/* Compiles C that the grader itself wrote, through the cache. Such text needs no sandbox. */
#ifndef LOCKSTEP_TOOLCHAIN_OWN_H
#define LOCKSTEP_TOOLCHAIN_OWN_H

#include "toolchain/toolchain.h"

typedef enum OwnKind {
    OWN_OBJECT, /* which may include the toolkit's headers */
    OWN_PROGRAM,
    OWN_CPP_LIBRARY, /* a shared one under the C++ library's name, to link against and never load */
} OwnKind;

typedef struct OwnText {
    const char *text;
    const char *const *include_folders; /* ends in NULL; or NULL */
    const char *key; /* what else it depends on, such as the text of a header; or NULL */
    OwnKind kind;
} OwnText;

/* Sets *path to an entry of the cache. Returns NULL, or what went wrong. */
const char *own_compile(const Toolchain *toolchain, const OwnText *own, Arena *arena,
                        const char **path);

#endif
