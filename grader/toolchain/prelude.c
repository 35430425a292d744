/* The last step of a compile. The C++ that nvcc makes for the host starts with all of
 * cuda_runtime.h, which is the same for nearly every file and costs most of the step. That part is
 * precompiled once, and kept in the cache under its own text. */
#include "toolchain/steps.h"

#include "base/file.h"

#include <string.h>
#include <unistd.h>

#define HEADER "prelude.h"
#define IN_RUNTIME_HEADER "/cuda_runtime.h\""
/* A prelude takes some 20 MB, and should not crowd the rest out. */
#define SMALLEST_CACHE_BYTES (UINT64_C(128) << 20)

/* From the first line marker that names the header, to the first of another file after its last. */
static Stretch find_prelude(const char *text) {
    Stretch prelude = {0};
    bool inside = false;
    const char *end = text + strlen(text);
    for (const char *line = text, *next; (next = memchr(line, '\n', (size_t)(end - line))) != NULL;
         line = next + 1) {
        size_t length = (size_t)(next - line);
        if (line[0] != '#' || line[1] != ' ' || memchr(line, '"', length) == NULL)
            continue;
        prelude.end = inside ? line : prelude.end;
        inside = memmem(line, length, IN_RUNTIME_HEADER, strlen(IN_RUNTIME_HEADER)) != NULL;
        prelude.begin = inside && prelude.begin == NULL ? line : prelude.begin;
    }
    return prelude;
}

static ProcessResult run_compiler(const HostStep *step, const char *language, const char *source,
                                  const char *made, const char *readable) {
    const char *script = arena_printf(step->job->compilation->arena, "%s -x %s \"$1\" -o \"$2\"",
                                      step->compiler, language);
    return halves_run_script(step, script, WORD_LIST(source, made), readable);
}

static bool make_entry(const HostStep *step, Stretch prelude, const char *entry) {
    Compilation *compilation = step->job->compilation;
    const char *header = tool_path(compilation, "to-precompile.h");
    const char *made = tool_path(compilation, "precompiled");
    if (!file_write_unsynced(header, prelude.begin, (size_t)(prelude.end - prelude.begin), 0644))
        return false;
    const ProcessResult result = run_compiler(step, "c++-header", header, made, NULL);
    return process_succeeded(&result) && cache_store_file(compilation->toolchain, entry, made);
}

/* NULL if it cannot be had. */
static const char *precompiled(const HostStep *step, Stretch prelude) {
    const Compilation *compilation = step->job->compilation;
    const Toolchain *toolchain = compilation->toolchain;
    const Digest key = halves_key(step, prelude.begin, (size_t)(prelude.end - prelude.begin));
    const char *entry = cache_path(compilation->arena, toolchain, &key, "prelude");
    /* Its seal takes a fiftieth of a file's whole marking to check. */
    cache_touch(entry);
    if (toolchain->cache_is_new ? file_exists(entry) : cache_holds(entry))
        return entry;
    int lock = cache_lock(toolchain, &key);
    bool held = cache_holds(entry) || make_entry(step, prelude, entry);
    cache_unlock(lock);
    return held ? entry : NULL;
}

/* The source less its prelude, beside a link to the precompiled one. NULL if there is none. */
static const char *write_rest(const HostStep *step, const char **entry) {
    Compilation *compilation = step->job->compilation;
    const char *text = tool_read(compilation, step->source);
    const Stretch prelude = find_prelude(text != NULL ? text : "");
    if (prelude.end == NULL || (*entry = precompiled(step, prelude)) == NULL)
        return NULL;
    const char *rest = arena_printf(compilation->arena, "#include \"" HEADER "\"\n%.*s%s",
                                    (int)(prelude.begin - text), text, prelude.end);
    const char *path = tool_path(compilation, "host.cpp");
    const char *link = tool_path(compilation, HEADER ".gch");
    unlink(link);
    return symlink(*entry, link) == 0 && file_write_unsynced(path, rest, strlen(rest), 0644) ? path
                                                                                             : NULL;
}

ProcessResult prelude_compile(const HostStep *step) {
    const NvccJob *job = step->job;
    const char *entry = NULL;
    const char *rest = job->compilation->toolchain->cache_bytes >= SMALLEST_CACHE_BYTES
                           ? write_rest(step, &entry)
                           : NULL;
    if (rest != NULL) {
        const ProcessResult result = run_compiler(step, "c++", rest, job->made, entry);
        if (process_succeeded(&result))
            return result;
    }
    return run_compiler(step, "c++", step->source, job->made, NULL);
}
