/* The first step of each half of a compile. nvcc has the preprocessor read cuda_runtime.h before
 * the source, so what comes of that header cannot depend on the source, and is most of the step.
 * It is expanded once, with no source at all, and kept in the cache with its #define lines in
 * place. A source is then preprocessed after those lines alone, and the rest is put back. */
#include "toolchain/steps.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define READS_HEADER " -include \"cuda_runtime.h\" "
#define MACROS "lockstep-macros.h"
/* The ends of the line markers that enter a file, and that return from an -include. */
#define ENTERS "\" 1\n"
#define RETURNS " \"<command-line>\" 2\n"

typedef struct Expansion {
    const char *inputs; /* one path a line */
    const char *text;   /* from the marker that enters the header; empty if it cannot be used */
} Expansion;

static const char *start_of_line(const char *text, const char *at) {
    while (at > text && at[-1] != '\n')
        at--;
    return at;
}

/* What the preprocessor made of an -include, given how the marker that enters it ends. */
static Stretch find_included(const char *text, const char *marker) {
    const char *enters = strstr(text, marker);
    const char *returns = enters != NULL ? strstr(enters, RETURNS) : NULL;
    return returns != NULL ? (Stretch){start_of_line(text, enters), start_of_line(text, returns)}
                           : (Stretch){0};
}

/* These leave something in the preprocessor besides macros, or depend on the source's name. */
static bool leaves_only_macros(Arena *arena, const char *inputs) {
    static const char *const signs[] = {"pragma once", "push_macro", "__COUNTER__",
                                        "__BASE_FILE__"};
    char *rest = arena_string(arena, inputs);
    bool only = true;
    for (const char *path; only && (path = strsep(&rest, "\n")) != NULL;) {
        Arena scratch = {0};
        const char *text = *path != '\0' ? file_read(&scratch, path, LARGEST_SOURCE, NULL) : "";
        for (size_t i = 0; only && i < COUNT_OF(signs); i++)
            only = text != NULL && strstr(text, signs[i]) == NULL;
        arena_free(&scratch);
    }
    return only;
}

/* Changes when one of the headers is replaced. */
static Digest stamp_of(Arena *arena, const char *inputs) {
    Hash hash = hash_start();
    char *rest = arena_string(arena, inputs);
    for (const char *path; (path = strsep(&rest, "\n")) != NULL;) {
        struct stat status = {0};
        stat(path, &status);
        const int64_t facts[] = {status.st_size, status.st_mtime};
        hash_add(&hash, facts, sizeof facts);
    }
    return hash_finish(&hash);
}

/* An entry is a line with the stamp, the inputs, a form feed and the text. */
static bool load_entry(Arena *arena, const char *entry, Expansion *expansion) {
    char *rest = cache_load(arena, entry, NULL);
    const char *stamp = strsep(&rest, "\n");
    expansion->inputs = strsep(&rest, "\f");
    expansion->text = rest;
    return rest != NULL && strcmp(stamp, stamp_of(arena, expansion->inputs).hex) == 0;
}

/* `alone` has a folder of its own and no include folders, so no student's file has a part in it. */
static bool make_entry(Compilation *alone, const HostStep *step, const char *entry) {
    Arena *arena = alone->arena;
    if (!compilation_find_includes(alone) || tool_path(alone, "") == NULL)
        return false;
    const HostStep empty = {&(NvccJob){alone, .folder = alone->work}, .settings = step->settings};
    const ProcessResult result = halves_run_script(
        &empty, arena_printf(arena, "%s -dD -MD -MF rule /dev/null -o text", step->compiler), NULL,
        NULL);
    const char *rule = tool_read(alone, tool_path(alone, "rule"));
    const char *text = tool_read(alone, tool_path(alone, "text"));
    if (!process_succeeded(&result) || rule == NULL || text == NULL)
        return false;
    const char *inputs = strchr(rule_inputs(arena, rule, true), '\n') + 1; /* after the source */
    const Stretch header = find_included(text, "/cuda_runtime.h" ENTERS);
    bool usable =
        header.end != NULL && result.output_size == 0 && leaves_only_macros(arena, inputs);
    const char *whole =
        arena_printf(arena, "%s\n%s\f%.*s", stamp_of(arena, inputs).hex, inputs,
                     usable ? (int)(header.end - header.begin) : 0, usable ? header.begin : "");
    return cache_store(alone->toolchain, entry, whole, strlen(whole));
}

static bool find_expansion(const HostStep *step, Arena *arena, Expansion *expansion) {
    const Digest key = halves_key(step, "", 0);
    const Toolchain *toolchain = step->job->compilation->toolchain;
    const char *entry = cache_path(arena, toolchain, &key, "expansion");
    if (load_entry(arena, entry, expansion))
        return true;
    Compilation alone = {arena, toolchain, &(CompileRequest){0}, .program = &(Program){0}};
    int lock = cache_lock(toolchain, &key);
    bool found = load_entry(arena, entry, expansion) ||
                 (make_entry(&alone, step, entry) && load_entry(arena, entry, expansion));
    cache_unlock(lock);
    compilation_close(&alone);
    return found;
}

/* Anyone's flags and variables may name folders to search, or change how the text is written. */
static bool has_only_our_settings(const Compilation *compilation) {
    const Toolchain *toolchain = compilation->toolchain;
    for (const char *const *setting = toolchain->settings; *setting != NULL; setting++)
        if (strstr(*setting, "PEND_FLAGS=") != NULL)
            return false;
    return compilation->flags.compiler.count == 0 && compilation->flags.includes.count == 0 &&
           (toolchain->confinement != NULL ||
            (getenv("CPATH") == NULL && getenv("CPLUS_INCLUDE_PATH") == NULL));
}

static bool may_hide_an_input(Arena *arena, const char *folder, const char *inputs) {
    char **name = folder_list(arena, folder);
    while (name != NULL && *name != NULL &&
           strstr(inputs, arena_printf(arena, "/%s\n", *name)) == NULL &&
           strstr(inputs, arena_printf(arena, "/%s/", *name)) == NULL)
        name++;
    return name == NULL || *name != NULL;
}

static bool suits(const NvccJob *job, Arena *arena, const Expansion *expansion) {
    for (const char *const *folder = job->compilation->program->include_folders; *folder != NULL;
         folder++)
        if (may_hide_an_input(arena, *folder, expansion->inputs))
            return false;
    return *expansion->text != '\0' && !may_hide_an_input(arena, job->folder, expansion->inputs);
}

/* Copies either its macros or all else, and returns the copy's end. Both keep the line markers and
 * the count of lines, so a macro is still known to come from a system header, whose warnings the
 * compilers do not show. */
static char *copy_part(char *out, const char *text, bool macros) {
    for (const char *end; (end = strchr(text, '\n')) != NULL; text = end + 1) {
        bool is_macro = word_starts_with(text, "#define ") || word_starts_with(text, "#undef ");
        if (is_macro == macros || word_starts_with(text, "# "))
            out = mempcpy(out, text, (size_t)(end - text));
        *out++ = '\n';
    }
    return out;
}

/* The -include enters the file, so its first marker only renames it. */
static const char *write_macros(Compilation *compilation, Arena *arena,
                                const Expansion *expansion) {
    char *macros = arena_alloc(arena, strlen(expansion->text) + 1, 1);
    size_t size = (size_t)(copy_part(macros, expansion->text, true) - macros);
    strchr(macros, '\n')[-1] = ' ';
    const char *path = tool_path(compilation, MACROS);
    return file_write_unsynced(path, macros, size, 0644) ? path : NULL;
}

static const char *with_text(Arena *arena, const char *whole, const char *old, const char *text) {
    const char *at = strstr(whole, old);
    return at != NULL
               ? arena_printf(arena, "%.*s%s%s", (int)(at - whole), whole, text, at + strlen(old))
               : NULL;
}

static bool put_header_back(Arena *arena, const Expansion *expansion, const char *made) {
    size_t size = 0;
    const char *text = cache_read_made(arena, made, LARGEST_SOURCE, &size);
    if (text == NULL || strlen(text) != size)
        return false;
    const Stretch macros = find_included(text, "/" MACROS ENTERS);
    if (macros.end == NULL)
        return false;
    char *whole = arena_alloc(arena, size + strlen(expansion->text) + 1, 1);
    char *out = mempcpy(whole, text, (size_t)(macros.begin - text));
    out = stpcpy(copy_part(out, expansion->text, false), macros.end);
    return file_write_unsynced(made, whole, (size_t)(out - whole), 0644);
}

static Preprocessed preprocess(const HostStep *step, const char *made, Arena *arena) {
    Compilation *compilation = step->job->compilation;
    const char *compiler = with_text(arena, step->compiler, READS_HEADER, " -include \"$1\" ");
    Expansion expansion;
    if (compiler == NULL || !has_only_our_settings(compilation) ||
        !find_expansion(step, arena, &expansion) || !suits(step->job, arena, &expansion))
        return (Preprocessed){0};
    const char *macros = write_macros(compilation, arena, &expansion);
    if (macros == NULL)
        return (Preprocessed){0};
    const char *rule = tool_path(compilation, "source.d");
    const ProcessResult result =
        halves_run_script(step, arena_printf(arena, "%s \"$2\" -o \"$3\" -MD -MF \"$4\"", compiler),
                          WORD_LIST(macros, step->source, made, rule), NULL);
    if (!process_succeeded(&result))
        return (Preprocessed){.failed = true};
    /* A warning may quote a macro, or say which file included its header. */
    rule = result.output_size == 0 ? tool_read(compilation, rule) : NULL;
    if (rule == NULL || !put_header_back(arena, &expansion, made))
        return (Preprocessed){0};
    return (Preprocessed){.inputs =
                              with_text(compilation->arena, rule_inputs(arena, rule, true),
                                        arena_printf(arena, "%s\n", macros), expansion.inputs)};
}

Preprocessed preprocess_quickly(const HostStep *step, const char *made) {
    Arena scratch = {0};
    const Preprocessed result = preprocess(step, made, &scratch);
    arena_free(&scratch);
    return result;
}
