/* From a .cu file to a program, through nvcc and a cache. The cache is keyed by content: the file,
 * the headers that it includes, the flags, the compilers and what is linked. The same file in
 * another folder is the same entry. Threads and processes may share a cache. */
#ifndef LOCKSTEP_TOOLCHAIN_COMPILE_H
#define LOCKSTEP_TOOLCHAIN_COMPILE_H

#include "toolchain/toolchain.h"

#define LARGEST_SOURCE ((size_t)64 << 20)
enum { OLDEST_ARCHITECTURE = 75 }; /* that nvcc 13 compiles for */

typedef enum Target { TARGET_SIMULATOR, TARGET_HARDWARE } Target;

/* Lists end in NULL, and may be NULL. */
typedef struct CompileRequest {
    const char *source;
    const char *const *more_sources; /* .cu, .c and .cpp files, linked with it */
    /* If given, a folder of code alone. Sources and the flags' include folders start from it, and
     * the first source's language too is by its ending; otherwise that one is CUDA. */
    const char *root;
    /* What findings and diagnostics call the source's folder, or the root. NULL is as in `source`;
     * "" is none.
     */
    const char *shown_folder;
    Target target;
    /* As in sm_80; 0 is none. The first is what the code needs, if the flags name none. The second
     * is the simulated GPU's, which chooses among those that they name. */
    int architecture, device_architecture;
    const char *const *include_folders;
    const char *const *flags;       /* more for nvcc, such as "-G" */
    const char *const *link_inputs; /* objects, archives and C files; wire/ is added */
    const char *const *link_flags;  /* more for g++, such as "-Wl,--defsym=a=b" */
} CompileRequest;

typedef enum CompileStatus {
    COMPILE_OK,
    COMPILE_REJECTED,    /* the student's mistake, which trial.c has made sure of */
    COMPILE_UNSUPPORTED, /* it asks for something that the simulator lacks */
    COMPILE_FAILED,      /* our failure: no compiler, a full disk, no GPU */
} CompileStatus;

/* What ptxas reported, which PTX alone does not tell. */
typedef struct CompiledKernel {
    const char *symbol;
    uint32_t registers;
} CompiledKernel;

typedef struct SourceFolder {
    const char *built; /* where the source lay when it was compiled, which the program holds */
    const char *shown;
} SourceFolder;

/* Its text lives in the arena that compile_program was given. */
typedef struct Program {
    CompileStatus status;
    /* The compiler's errors or warnings, then any "help:" lines; or the reason for a failure.
     * Never NULL. It is the student's text, so render it as such. */
    const char *diagnostics;
    /* Changes whenever the program or its rejection could. Fit to key a cache of results. */
    Digest key;
    int architecture;        /* that it is compiled for, on the simulator */
    bool reads_clock;        /* on the host or the device, or times events */
    bool reads_surroundings; /* such as a file or the date, so its key does not settle its run */
    bool lacks_gpu;          /* why TARGET_HARDWARE failed */
    const char *path;
    const CompiledKernel *kernels;
    size_t kernel_count;

    /* For execution.h. */
    const Toolchain *toolchain;
    Target target;
    SourceFolder *folders; /* one a source */
    size_t folder_count;
    const char *const *sources;
    const char *const *include_folders; /* absolute */
} Program;

/* A runtime function or NVIDIA library that the stand-in lacks still links: calling it gives an
 * `unsupported` finding. */
Program compile_program(const Toolchain *toolchain, const CompileRequest *request, Arena *arena);

/* `path` is absolute, or starts from the last source's folder. Reports quote the file that this
 * names, and a #line can name any. So for a confined program, one outside its own folders gets a
 * name that opens nothing. */
const char *program_shown_file(Arena *arena, const Program *program, const char *path);
/* The folder of its sources that an absolute path lies in, or NULL. */
const SourceFolder *program_folder_of(const Program *program, const char *path);
/* Whether an absolute path lies in one of its include folders. */
bool program_includes_from(const Program *program, const char *path);

#endif
