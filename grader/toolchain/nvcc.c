/* Runs nvcc on one source, and finds out what a failure means. */
#include "toolchain/steps.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Leaving out libstdc++'s special functions saves two fifths of a small file's compile. */
#define WITHOUT_SPECIAL_FUNCTIONS "-D_GLIBCXX_BITS_SPECFUN_H"
#define NEWEST_ARCHITECTURE "-arch=sm_90"

static bool names_dialect(const char *const *flags) {
    for (; *flags != NULL; flags++)
        if (strstr(*flags, "-std=") != NULL || strstr(*flags, "-std c++") != NULL ||
            words_contain(WORD_LIST("-std", "--std"), *flags))
            return true;
    return false;
}

/* C++20 rejects some C++17, such as a variable named `requires`, and accepts what other machines
 * would not. An older compiler keeps its own dialect, so that nothing stops compiling there. */
static bool needs_dialect(const NvccJob *job, const SortedFlags *flags) {
    const Toolchain *toolchain = job->compilation->toolchain;
    Words given = flags->compiler;
    return toolchain->host_may_pass_cpp17 && (job->is_cuda || !word_ends_with(job->name, ".c")) &&
           !names_dialect(words_list(&given)) && !names_dialect(toolchain->settings);
}

static Words command_for(const NvccJob *job, const SortedFlags *flags) {
    const Compilation *compilation = job->compilation;
    Words command = {.arena = compilation->arena};
    /* From DWARF 5, addr2line gives the wrong file for an inline function of the main source. */
    words_add_all(&command,
                  WORD_LIST(compilation->toolchain->nvcc, "-c", flags->architecture, "-Xcompiler",
                            "-gdwarf-4,-g1,-fPIE,-fno-optimize-sibling-calls"));
    if (job->is_cuda)
        words_add_all(&command, WORD_LIST("-x", "cu"));
    if (compilation->request->target == TARGET_SIMULATOR)
        words_add_all(&command, WORD_LIST("-Xfatbin", "-compress=false", "-Xptxas", "-v",
                                          flags->debug ? NULL : "-lineinfo"));
    /* An overrun of a local array is then caught before its function returns, and so has a line. */
    if (compilation->request->target == TARGET_SIMULATOR)
        words_add_all(&command, WORD_LIST("-Xcompiler", "-fstack-protector-strong"));
    /* nvcc's own flag would also switch off GNU's extensions, such as typeof. */
    if (needs_dialect(job, flags))
        words_add_all(&command, WORD_LIST("-std=c++17", "-Xcompiler", "-std=gnu++17"));
    if (flags->relocatable)
        words_add(&command, "-rdc=true");
    for (size_t i = 0; i < flags->includes.count; i++)
        words_add(&command, flags->includes.items[i]);
    for (size_t i = 0; i < flags->compiler.count; i++)
        words_add(&command, flags->compiler.items[i]);
    return command;
}

Words nvcc_command(const NvccJob *job) {
    return command_for(job, &job->compilation->flags);
}

static bool needs_special_functions(const char *output) {
    static const char *const names[] = {"laguerre", "legendre", "\"beta",  "ellint_",     "_bessel",
                                        "_neumann", "expint",   "hermite", "riemann_zeta"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strstr(output, names[i]) != NULL)
            return true;
    return false;
}

static Words whole_command(const NvccJob *job, const SortedFlags *flags, bool complete) {
    const char *name =
        job->name[0] == '-' ? path_join(job->compilation->arena, ".", job->name) : job->name;
    Words argv = command_for(job, flags);
    words_add_all(&argv,
                  WORD_LIST("-o", job->made, name, complete ? NULL : WITHOUT_SPECIAL_FUNCTIONS));
    return argv;
}

static ProcessResult run_with(NvccJob *job, const SortedFlags *flags) {
    Compilation *compilation = job->compilation;
    const char *path = tool_path(compilation, "object.d");
    for (int complete = 0;; complete++) {
        Words argv = whole_command(job, flags, complete);
        words_add_all(&argv, WORD_LIST("-MD", "-MF", path));
        unlink(path);
        const ProcessResult result =
            tool_run(compilation,
                     &(Tool){words_list(&argv), job->folder, .readable = WORD_LIST(job->folder)});
        const char *rule = tool_read(compilation, path);
        job->inputs = rule != NULL ? rule_inputs(compilation->arena, rule, false) : NULL;
        if (complete || process_succeeded(&result) || !needs_special_functions(result.output))
            return result;
    }
}

static ProcessResult attempt(void *context) {
    NvccJob *job = context;
    return run_with(job, &job->compilation->flags);
}

static bool prepare_control(void *context, Tool *tool, Digest *key) {
    NvccJob control = *(const NvccJob *)context;
    Compilation *compilation = control.compilation;
    Arena *arena = compilation->arena;
    const char *source =
        file_read(arena, path_join(arena, control.folder, control.name), LARGEST_SOURCE, NULL);
    const char *text = trial_control_like(arena, source != NULL ? source : "");
    if (tool_write(compilation, "control.cu", text) == NULL)
        return false;
    /* A header of the student's must not be able to spoil it. */
    SortedFlags flags = compilation->flags;
    flags.includes.count = 0;
    control.is_cuda = true;
    Words argv = command_for(&control, &flags);
    words_add_all(&argv, WORD_LIST("-o", "control.o", "control.cu", WITHOUT_SPECIAL_FUNCTIONS));
    *tool = (Tool){.argv = words_list(&argv)};
    Hash hash = hash_start();
    hash_add_string(&hash, text);
    hash_add_strings(&hash, tool->argv);
    *key = hash_finish(&hash);
    return true;
}

/* Whether the source is right for a newer GPU, with kernels that may launch others. */
static bool compiles_for_more(NvccJob job) {
    SortedFlags flags = job.compilation->flags;
    flags.architecture = NEWEST_ARCHITECTURE;
    flags.relocatable = true;
    const ProcessResult result = run_with(&job, &flags);
    return process_succeeded(&result);
}

/* Relocatable code shares its module's id with the linker, and a GPU's is nvcc's own work. */
static bool compiles_in_halves(NvccJob *job, ProcessResult *result) {
    const Compilation *compilation = job->compilation;
    Words command = whole_command(job, &compilation->flags, false);
    return compilation->request->target == TARGET_SIMULATOR && !compilation->flags.relocatable &&
           halves_compile(job, words_list(&command), result);
}

Outcome nvcc_compile(NvccJob *job, Object *object) {
    Compilation *compilation = job->compilation;
    job->made = tool_path(compilation, "object.o");
    if (job->made == NULL)
        return OUTCOME_FAILED;
    ProcessResult result;
    Outcome outcome =
        compiles_in_halves(job, &result)
            ? OUTCOME_MADE
            : trial_run(compilation, &(Trial){attempt, prepare_control, job}, &result);
    object->output = result.output;
    if (outcome == OUTCOME_REJECTED || outcome == OUTCOME_LIKELY_REJECTED)
        object->unsupported =
            (job->inputs == NULL && libraries_lacking_header(compilation, result.output) != NULL) ||
            (compilation->request->target == TARGET_SIMULATOR &&
             diagnostics_hint_unsupported(result.output) && compiles_for_more(*job));
    return outcome;
}

/* The GPUs are listed as in "75,90". */
static bool has_new_enough_gpu(Compilation *compilation) {
    long needed = compilation->request->architecture;
    long newest = 0;
    for (const char *at = strpbrk(compilation->gpus, "0123456789"); at != NULL;
         at = strpbrk(at, "0123456789")) {
        char *end = NULL;
        long one = strtol(at, &end, 10);
        at = end;
        newest = one > newest ? one : newest;
    }
    return newest >= needed ||
           compilation_refuse(
               compilation,
               arena_printf(compilation->arena,
                            "this task needs compute capability %ld.%ld, and the GPU has %ld.%ld\n",
                            needed / 10, needed % 10, newest / 10, newest % 10));
}

/* nvcc asks this program what -arch=native means, and only warns if it has no answer. */
bool nvcc_find_gpus(Compilation *compilation) {
    Arena *arena = compilation->arena;
    const char *query =
        path_join(arena, path_folder(arena, compilation->toolchain->nvcc), "__nvcc_device_query");
    if (tool_path(compilation, "") == NULL)
        return false;
    if (!file_exists(query)) {
        char host[256] = "";
        gethostname(host, sizeof host - 1);
        compilation->gpus = arena_string(arena, host);
        return true;
    }
    const ProcessResult result = tool_run(compilation, &(Tool){.argv = WORD_LIST(query)});
    compilation->gpus = result.output;
    if (process_succeeded(&result) && strpbrk(result.output, "0123456789") != NULL)
        return has_new_enough_gpu(compilation);
    compilation->program->lacks_gpu = true;
    return compilation_refuse(compilation, "this machine has no GPU that works\n");
}
