/* Links objects into a program, through the cache. A function of NVIDIA's that the stand-in lacks
 * gets a definition that reports it when called, so that it is never the student's link error. */
#include "toolchain/steps.h"

#include "base/file.h"
#include "toolchain/own.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

#define UNDEFINED "undefined reference to `"
#define REGISTERS_LINKED "__cudaRegisterLinkedBinary_"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

typedef struct Link {
    Compilation *compilation;
    Words inputs, flags;
    size_t object_count; /* how many of the inputs were compiled from the sources */
    size_t own_flags;    /* how many of the flags are the request's, and need its inputs */
    const char *made;
    Words lacking;         /* NVIDIA's functions that were not found */
    const char *errors;    /* about any others */
    bool stands_in;        /* the inputs define those that are lacking */
    bool failed_on_device; /* in NVIDIA's linker, at the last attempt */
} Link;

static bool is_nvidias(const char *symbol) {
    static const char *const prefixes[] = {
        "cuda",  "__cuda", "cu",   "cublas", "curand", "cufft", "cusparse", "cusolver", "cudnn",
        "cupti", "nvrtc",  "nvml", "nvtx",   "nvjpeg", "nccl",  "npp",      "nppi",     "npps"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        size_t length = strlen(prefixes[i]);
        if (strncmp(symbol, prefixes[i], length) == 0 && isupper((unsigned char)symbol[length]))
            return symbol[strspn(symbol, NAME_CHARACTERS)] == '\0';
    }
    return false;
}

/* `line` starts "/usr/bin/ld: /folder/file.cu:12" where the linker knows the place. */
static void add_error(Link *link, char *line, const char *symbol) {
    Arena *arena = link->compilation->arena;
    const Program *program = link->compilation->program;
    const char *file = NULL;
    const char *number = NULL;
    for (size_t i = 0; file == NULL && i < program->folder_count; i++) {
        file = strstr(line, program->folders[i].built);
        number = file == NULL ? NULL : strchr(file + strlen(program->folders[i].built), ':');
    }
    const char *error = NULL;
    if (strcmp(symbol, "main") == 0 && link->compilation->request->root != NULL) {
        error = "error: the program has no main function\n";
    } else if (strcmp(symbol, "main") == 0) {
        error = "error: the program has no main function\nhelp: a lab's task has none; mark it "
                "with make lab3 TASK=name, or the like\n";
    } else if (number != NULL && isdigit((unsigned char)number[1])) {
        const char *shown =
            program_shown_file(arena, program, arena_copy(arena, file, (size_t)(number - file)));
        error = arena_printf(arena,
                             "%s:%.*s: error: %s is declared, but never defined\nhelp: give it a "
                             "body, with the same parameters as its declaration\n",
                             shown, (int)strspn(number + 1, "0123456789"), number + 1, symbol);
    } else {
        error = arena_printf(arena,
                             "error: %s is not defined\nhelp: define %s exactly as its header "
                             "declares it, and include that header\n",
                             symbol, symbol);
    }
    if (strstr(link->errors, error) == NULL)
        link->errors = arena_printf(arena, "%s%s", link->errors, error);
}

static void read_undefined(Link *link, const char *output) {
    enum { MOST_ERROR_BYTES = 4000 };
    Compilation *compilation = link->compilation;
    char *rest = arena_string(compilation->arena, output);
    for (char *line; (line = strsep(&rest, "\n")) != NULL;) {
        char *symbol = strstr(line, UNDEFINED);
        char *end = strrchr(line, '\'');
        if (symbol == NULL || end == NULL || end < symbol)
            continue;
        *symbol = *end = '\0';
        symbol += strlen(UNDEFINED);
        bool stands_in = compilation->request->target == TARGET_SIMULATOR && is_nvidias(symbol);
        if (stands_in && !words_contain(words_list(&link->lacking), symbol))
            words_add(&link->lacking, symbol);
        else if (!stands_in && strlen(link->errors) < MOST_ERROR_BYTES)
            add_error(link, line, symbol);
    }
}

static bool add_stand_ins(Link *link) {
    Compilation *compilation = link->compilation;
    const char *const *names = words_list(&link->lacking);
    size_t linked = 0;
    for (const char *const *name = names; *name != NULL; name++)
        linked += word_starts_with(*name, REGISTERS_LINKED);
    const char *text = "void lockstep_unsupported(const char *function);\n"
                       "void lockstep_add_linked(void *, void *, unsigned long);\n";
    for (const char *const *name = names; *name != NULL; name++)
        text =
            word_starts_with(*name, REGISTERS_LINKED)
                ? arena_printf(compilation->arena,
                               "%svoid %s(void *a, void *b) { lockstep_add_linked(a, b, %zu); }\n",
                               text, *name, linked)
                : arena_printf(compilation->arena,
                               "%svoid %s(void) { lockstep_unsupported(__func__); }\n", text,
                               *name);
    const char *path = tool_write(compilation, "lacking.c", text);
    words_add(&link->inputs, path);
    return path != NULL;
}

static void add_runtime(const Compilation *compilation, Words *inputs) {
    Arena *arena = compilation->arena;
    words_add(inputs, path_join(arena, compilation->toolchain->library, "wire.o"));
    if (compilation->request->target == TARGET_SIMULATOR)
        words_add(inputs, path_join(arena, compilation->toolchain->library, "runtime.o"));
}

static Tool linker_for(Link *link, const char *const *inputs, const char *const *flags,
                       const char *made) {
    Compilation *compilation = link->compilation;
    const Toolchain *toolchain = compilation->toolchain;
    Words argv = {.arena = compilation->arena};
    bool by_nvcc =
        compilation->flags.relocatable && compilation->request->target == TARGET_HARDWARE;
    if (by_nvcc)
        words_add_all(&argv, WORD_LIST(toolchain->nvcc, "-forward-unknown-to-host-compiler",
                                       "-rdc=true", compilation->flags.architecture));
    else
        words_add_all(&argv, WORD_LIST(toolchain->host_compiler, "-fPIE", "-pie", "-pipe", "-I",
                                       path_join(compilation->arena, toolchain->files, "include")));
    for (const char *const *input = inputs; *input != NULL; input++)
        words_add_all(&argv, word_ends_with(*input, ".c") && !by_nvcc
                                 ? WORD_LIST("-x", "c", *input, "-x", "none")
                                 : WORD_LIST(*input));
    words_add_all(&argv, flags);
    words_add_all(&argv, WORD_LIST("-o", made));
    return (Tool){.argv = words_list(&argv), .readable = inputs};
}

static ProcessResult run_linker(Link *link) {
    const Tool tool =
        linker_for(link, words_list(&link->inputs), words_list(&link->flags), link->made);
    return tool_run(link->compilation, &tool);
}

/* Two thirds of a link go on reading the C++ library's symbols, and a file in plain C style needs
 * only those that nvcc's launches use. So the linker first finds a library with just these, and the
 * program loads the real one, which the system's compiler is sure to have. Only a success counts.
 */
static bool links_quickly(Link *link) {
    static const OwnText few = {
        "void __cxa_guard_acquire(void) {}\nvoid __cxa_guard_release(void) {}\n"
        "void __cxa_guard_abort(void) {}\nvoid __gxx_personality_v0(void) {}\n",
        .kind = OWN_CPP_LIBRARY};
    Compilation *compilation = link->compilation;
    const SortedFlags *given = &compilation->flags;
    const char *library = NULL;
    if (compilation->request->target != TARGET_SIMULATOR || compilation->imports_cpp ||
        !compilation->toolchain->host_is_systems || given->relocatable ||
        given->linker.count + given->objects.count > 0 ||
        own_compile(compilation->toolchain, &few, compilation->arena, &library) != NULL)
        return false;
    const char *alias = tool_path(compilation, "libstdc++.so");
    if (symlink(library, alias) != 0)
        return false;
    Words flags = {.arena = compilation->arena}, readable = flags;
    words_add_all(&flags, WORD_LIST("-L", compilation->work));
    words_add_all(&flags, words_list(&link->flags));
    words_add_all(&readable, words_list(&link->inputs));
    words_add(&readable, library);
    Tool tool = linker_for(link, words_list(&link->inputs), words_list(&flags), link->made);
    tool.readable = words_list(&readable);
    tool.dispensable = true;
    const ProcessResult result = tool_run(compilation, &tool);
    return process_succeeded(&result);
}

static Words device_linker(const Compilation *compilation) {
    Words argv = {.arena = compilation->arena};
    words_add_all(&argv, WORD_LIST(compilation->toolchain->nvcc, "-dlink",
                                   compilation->flags.architecture, "-o", "device.o"));
    return argv;
}

/* The simulator links the PTX itself. NVIDIA's linker is run only for its errors. */
static ProcessResult check_device_link(Link *link) {
    Compilation *compilation = link->compilation;
    Words argv = device_linker(compilation);
    for (size_t i = 0; i < link->object_count; i++)
        words_add(&argv, link->inputs.items[i]);
    return tool_run(compilation,
                    &(Tool){.argv = words_list(&argv), .readable = words_list(&link->inputs)});
}

static ProcessResult attempt(void *context) {
    Link *link = context;
    link->errors = "";
    link->failed_on_device = false;
    ProcessResult result = run_linker(link);
    read_undefined(link, result.output);
    const Compilation *compilation = link->compilation;
    if (compilation->flags.relocatable && compilation->request->target == TARGET_SIMULATOR &&
        *link->errors == '\0') {
        const ProcessResult checked = check_device_link(link);
        link->failed_on_device = !process_succeeded(&checked);
        if (link->failed_on_device)
            return checked;
    }
    if (link->stands_in || link->lacking.count == 0 || *link->errors != '\0')
        return result;
    link->stands_in = true;
    return add_stand_ins(link) ? run_linker(link) : result;
}

/* A kernel that launches another, which takes the toolkit's libcudadevrt.a. */
static bool prepare_device_control(Compilation *compilation, Tool *tool, Digest *key) {
    Words argv = device_linker(compilation);
    words_add_all(&argv, WORD_LIST("-rdc=true", "control.cu"));
    *tool = (Tool){.argv = words_list(&argv)};
    Hash hash = hash_start();
    hash_add_strings(&hash, tool->argv);
    *key = hash_finish(&hash);
    return tool_write(compilation, "control.cu",
                      "__global__ void lockstep_child(void) {}\n"
                      "__global__ void lockstep_parent(void) { lockstep_child<<<1, 1>>>(); }\n"
                      "void lockstep_launch(void) { lockstep_parent<<<1, 1>>>(); }\n") != NULL;
}

/* For the host's linker, an empty program with our runtime and the same libraries. */
static bool prepare_control(void *context, Tool *tool, Digest *key) {
    Link *link = context;
    Compilation *compilation = link->compilation;
    if (compilation->program->status == COMPILE_FAILED)
        return false;
    for (const char *const *input = words_list(&link->inputs); *input != NULL; input++)
        if (path_within(compilation->toolchain->cache, *input) != NULL && !cache_holds(*input))
            return compilation_refuse(compilation, "an object was damaged or removed from the "
                                                   "cache while it was in use\n");
    if (link->failed_on_device)
        return prepare_device_control(compilation, tool, key);
    Words inputs = {.arena = compilation->arena};
    words_add(&inputs, tool_write(compilation, "control.c", "int main(void) { return 0; }\n"));
    if (inputs.items[0] == NULL)
        return false;
    add_runtime(compilation, &inputs);
    const char *const *flags = words_list(&link->flags) + link->own_flags;
    *tool = linker_for(link, words_list(&inputs), flags, "control");
    Hash hash = hash_start();
    hash_add_strings(&hash, flags);
    *key = hash_finish(&hash);
    return true;
}

static bool link_program(Link *link, const char *path) {
    Compilation *compilation = link->compilation;
    link->made = tool_path(compilation, "program");
    if (link->made == NULL)
        return false;
    if (links_quickly(link))
        return tool_keep(compilation, link->made, path);
    ProcessResult result;
    Outcome outcome = trial_run(compilation, &(Trial){attempt, prepare_control, link}, &result);
    Program *program = compilation->program;
    if (program->status == COMPILE_FAILED)
        return false;
    if (outcome == OUTCOME_MADE)
        return tool_keep(compilation, link->made, path);
    program->status = COMPILE_REJECTED;
    program->diagnostics = arena_printf(compilation->arena, "%s%s", program->diagnostics,
                                        *link->errors != '\0' ? link->errors : result.output);
    return false;
}

static bool add_input(Link *link, Hash *hash, const char *given) {
    Arena scratch = {0};
    size_t size = 0;
    const char *path = path_absolute(link->compilation->arena, given);
    const char *bytes = path == NULL ? NULL : file_read(&scratch, path, CACHE_LARGEST_ENTRY, &size);
    if (bytes == NULL)
        compilation_fail(link->compilation, "read", given);
    hash_add_field(hash, bytes, size);
    words_add(&link->inputs, path);
    arena_free(&scratch);
    return bytes != NULL;
}

static bool add_inputs(Link *link, Hash *hash) {
    Compilation *compilation = link->compilation;
    Arena *arena = compilation->arena;
    Words inputs = {.arena = arena};
    words_add_all(&inputs, compilation->request->link_inputs);
    words_add_all(&inputs, words_list(&compilation->flags.objects));
    add_runtime(compilation, &inputs);
    for (size_t i = 0; i < inputs.count; i++)
        if (!add_input(link, hash, inputs.items[i]))
            return false;
    return true;
}

static void add_flags(Link *link, Hash *hash) {
    Compilation *compilation = link->compilation;
    words_add_all(&link->flags, compilation->request->link_flags);
    link->own_flags = link->flags.count;
    words_add_all(&link->flags, words_list(&compilation->flags.linker));
    if (compilation->request->target == TARGET_HARDWARE) {
        const char *libraries = path_join(compilation->arena, compilation->toolchain->files, "lib");
        if (!folder_exists(libraries))
            libraries = path_join(compilation->arena, compilation->toolchain->files, "lib64");
        words_add_all(&link->flags,
                      WORD_LIST("-L", libraries, "-L",
                                path_join(compilation->arena, libraries, "stubs"), "-Xlinker",
                                "-rpath", "-Xlinker", libraries, "-lcudart_static"));
    }
    words_add_all(&link->flags, WORD_LIST("-lstdc++", "-lm", "-ldl", "-lrt", "-lpthread"));
    hash_add_strings(hash, words_list(&link->flags));
}

bool link_objects(Compilation *compilation, const Object *objects, size_t count) {
    Arena *arena = compilation->arena;
    Program *program = compilation->program;
    const Words none = {.arena = arena};
    Link link = {.compilation = compilation,
                 .object_count = count,
                 .inputs = none,
                 .flags = none,
                 .lacking = none};
    Hash hash = hash_start();
    for (size_t i = 0; i < count; i++) {
        words_add(&link.inputs, objects[i].path);
        hash_add_string(&hash, objects[i].key.hex);
        /* The program holds these paths, and an object that is made again may have others. */
        hash_add_string(&hash, objects[i].built_folder);
    }
    if (!add_inputs(&link, &hash))
        return false;
    add_flags(&link, &hash);
    program->key = hash_finish(&hash);
    const char *path = cache_path(arena, compilation->toolchain, &program->key, "program");
    int lock = cache_lock(compilation->toolchain, &program->key);
    bool linked = (access(path, X_OK) == 0 && cache_holds(path)) || link_program(&link, path);
    cache_unlock(lock);
    program->path = linked ? path : NULL;
    return linked;
}
