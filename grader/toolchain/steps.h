/* What the steps of compile_program share. A step that returns false or NULL has set the Program's
 * status and diagnostics. */
#ifndef LOCKSTEP_TOOLCHAIN_STEPS_H
#define LOCKSTEP_TOOLCHAIN_STEPS_H

#include "base/words.h"
#include "toolchain/cache.h"
#include "toolchain/compile.h"

/* A request's flags, by who takes them, with their paths made absolute. */
typedef struct SortedFlags {
    Words compiler, linker;
    Words includes;           /* the compiler's that bring in files */
    Words sources, objects;   /* further files, from among them or the request */
    const char *architecture; /* the flag */
    int chosen_architecture;
    bool debug, relocatable;
} SortedFlags;

typedef struct Compilation {
    Arena *arena;
    const Toolchain *toolchain;
    const CompileRequest *request;
    Program *program;
    SortedFlags flags;
    const char *include_setting; /* "CPATH=...": unlike -I, it takes commas and dollars */
    const char *gpus;            /* for TARGET_HARDWARE, what -arch=native means here */
    const char *work;            /* a private folder, made when a tool first needs it */
    bool imports_cpp;            /* an object uses a C++ name that it does not define */
} Compilation;

/* What nvcc made of one source. */
typedef struct Object {
    Digest key;
    const char *path; /* NULL if it was rejected */
    bool unsupported; /* it was, for want of a library's header or of a GPU with more than ours */
    const char *output;
    const char *built_folder;
} Object;

/* compile.c: these record a failure that is not the source's, the second with the text of errno. */
bool compilation_refuse(Compilation *compilation, const char *reason);
bool compilation_fail(Compilation *compilation, const char *action, const char *path);
/* Sets the Program's include_folders, and include_setting. */
bool compilation_find_includes(Compilation *compilation);
void compilation_close(Compilation *compilation);

/* flags.c */
SortedFlags flags_sort(Arena *arena, const CompileRequest *request);

/* tools.c */
/* A run of a compiler or linker. It writes only in the work folder, which must have been made. */
typedef struct Tool {
    const char *const *argv;
    const char *folder;          /* NULL for the work folder */
    const char *const *readable; /* besides the toolchain and the include folders; or NULL */
    bool hurried;                /* it gets a fraction of the usual wait */
    bool dispensable;            /* a short cut: if it fails, the work is done another way */
} Tool;
/* A path in the work folder; the second writes `text` there. */
const char *tool_path(Compilation *compilation, const char *name);
const char *tool_write(Compilation *compilation, const char *name, const char *text);
/* The text of a plain file that a tool made, or NULL. */
const char *tool_read(Compilation *compilation, const char *path);
/* If it did not exit, the output starts with a line that says why. */
ProcessResult tool_run(Compilation *compilation, const Tool *tool);
/* Copies what a tool made into the cache, where no tool can write. */
bool tool_keep(Compilation *compilation, const char *made, const char *path);

/* imports.c: adds to what the Program is known to read and need. */
void imports_note(Compilation *compilation, const char *object);

/* trial.c */
/* A step on a student's file, and the same step on a good file of ours. */
typedef struct Trial {
    ProcessResult (*attempt)(void *context);
    /* False, with nothing in `tool`, after a failure. */
    bool (*prepare_control)(void *context, Tool *tool, Digest *key);
    void *context;
} Trial;
typedef enum Outcome {
    OUTCOME_MADE,
    OUTCOME_REJECTED,        /* the file is at fault */
    OUTCOME_LIKELY_REJECTED, /* by a control of some minutes ago: fit to show, not to keep */
    OUTCOME_FAILED,          /* the machine is, and the Program says how */
} Outcome;
Outcome trial_run(Compilation *compilation, const Trial *trial, ProcessResult *result);
/* A good CUDA file that takes about as much to compile as `source`, which may be any text. */
const char *trial_control_like(Arena *arena, const char *source);

/* nvcc.c */
/* A source as nvcc is given it. nvcc runs in the source's folder, so nothing else names that. */
typedef struct NvccJob {
    Compilation *compilation;
    const char *folder, *name;
    bool is_cuda;
    /* nvcc_compile sets these: the object, and the files that were read, one a line, or NULL. */
    const char *made, *inputs;
} NvccJob;
/* The command without its files. */
Words nvcc_command(const NvccJob *job);
/* Sets the object's `output` and `unsupported`. */
Outcome nvcc_compile(NvccJob *job, Object *object);
/* Sets compilation->gpus. */
bool nvcc_find_gpus(Compilation *compilation);

/* libraries.c: the header of one of NVIDIA's libraries that the compiler did not find, or NULL. */
const char *libraries_lacking_header(const Compilation *compilation, const char *output);

/* rule.c: one path a line. gcc writes a dollar twice, and nvcc once. */
const char *rule_inputs(Arena *arena, const char *rule, bool doubles_dollars);

/* halves.c */
/* Does what nvcc's `command` would, sooner. False if nvcc must do it after all. */
bool halves_compile(NvccJob *job, const char *const *command, ProcessResult *result);
/* One of nvcc's steps that runs the host's compiler on `source`. */
typedef struct HostStep {
    const NvccJob *job;
    const char *const *settings; /* "NAME=value", for every step */
    const char *compiler;        /* its shell command, without the files */
    const char *source;
} HostStep;
/* `readable` is one more path, or NULL. */
ProcessResult halves_run_script(const HostStep *step, const char *script,
                                const char *const *arguments, const char *readable);
/* The key of what this step makes of these bytes, for every job alike. */
Digest halves_key(const HostStep *step, const char *bytes, size_t size);
typedef struct Stretch {
    const char *begin, *end;
} Stretch;

/* preprocess.c: the first step of a half. */
typedef struct Preprocessed {
    const char *inputs; /* the files that were read; NULL if nvcc's step must run after all */
    bool failed;        /* the preprocessor did, and would again */
} Preprocessed;
Preprocessed preprocess_quickly(const HostStep *step, const char *made);

/* prelude.c: the last step, which makes the job's object. */
ProcessResult prelude_compile(const HostStep *step);

/* object.c */
bool object_compile(Compilation *compilation, const char *source, Object *object);

/* link.c: sets the Program's path. */
bool link_objects(Compilation *compilation, const Object *objects, size_t count);

/* diagnostics.c */
/* Adds the object's messages and kernels to the Program, and rejects it if the object was. */
void diagnostics_add(Compilation *compilation, const Object *object, const char *source);
/* Whether nvcc's output speaks of something that the simulator lacks. A source can make it say
 * anything, so this is a reason to look and no more. */
bool diagnostics_hint_unsupported(const char *output);

#endif
