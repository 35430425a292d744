/* Compiles a request's sources one by one, and links them. */
#include "toolchain/steps.h"

#include "base/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool compilation_refuse(Compilation *compilation, const char *reason) {
    compilation->program->status = COMPILE_FAILED;
    compilation->program->diagnostics = reason;
    return false;
}

bool compilation_fail(Compilation *compilation, const char *action, const char *path) {
    return compilation_refuse(compilation, arena_printf(compilation->arena, "cannot %s %s: %s\n",
                                                        action, path, strerror(errno)));
}

void compilation_close(Compilation *compilation) {
    if (compilation->work != NULL)
        folder_remove(compilation->work);
}

static const char *include_setting(const Compilation *compilation, Words folders) {
    const char *inherited = compilation->toolchain->confinement == NULL ? getenv("CPATH") : NULL;
    const char *list = inherited != NULL ? inherited : "";
    for (size_t i = folders.count; i > 0; i--)
        list = arena_printf(compilation->arena, "%s%s%s", folders.items[i - 1],
                            *list != '\0' ? ":" : "", list);
    return arena_printf(compilation->arena, "CPATH=%s", list);
}

bool compilation_find_includes(Compilation *compilation) {
    Words folders = {.arena = compilation->arena};
    for (const char *const *given = compilation->request->include_folders;
         given != NULL && *given != NULL; given++) {
        const char *folder = path_absolute(compilation->arena, *given);
        if (folder == NULL)
            return compilation_fail(compilation, "find", *given);
        if (strchr(folder, ':') != NULL)
            return compilation_refuse(
                compilation,
                arena_printf(compilation->arena,
                             "cannot use headers from %s, whose path has a colon\n", folder));
        words_add(&folders, folder);
    }
    compilation->include_setting = include_setting(compilation, folders);
    compilation->program->include_folders = words_list(&folders);
    return true;
}

static const char *shown_folder(Arena *arena, const CompileRequest *request, const char *source) {
    bool named = request->root != NULL || source == request->source;
    if (named && request->shown_folder != NULL)
        return arena_string(arena, request->shown_folder);
    if (request->root != NULL)
        return arena_string(arena, request->root);
    return strchr(source, '/') == NULL ? "" : path_folder(arena, source);
}

static void build(Compilation *compilation) {
    Program *program = compilation->program;
    const char *root = compilation->request->root;
    const Words *others = &compilation->flags.sources;
    size_t count = 1 + others->count;
    Object *objects = arena_alloc(compilation->arena, count, sizeof *objects);
    Words sources = {.arena = compilation->arena};
    for (size_t i = 0; i < count; i++) {
        const char *source = i == 0 ? compilation->request->source : others->items[i - 1];
        if (!object_compile(compilation, source, &objects[i]))
            return;
        *ARENA_PUSH(compilation->arena, program->folders, program->folder_count) =
            (SourceFolder){objects[i].built_folder,
                           shown_folder(compilation->arena, compilation->request, source)};
        program->key = objects[i].key;
        words_add(&sources, path_join(compilation->arena, root != NULL ? root : "", source));
        diagnostics_add(compilation, &objects[i], sources.items[i]);
        if (program->status != COMPILE_OK)
            return;
        imports_note(compilation, objects[i].path);
    }
    program->sources = words_list(&sources);
    link_objects(compilation, objects, count);
}

Program compile_program(const Toolchain *toolchain, const CompileRequest *request, Arena *arena) {
    Program program = {.diagnostics = "", .toolchain = toolchain, .target = request->target};
    Compilation compilation = {.arena = arena,
                               .toolchain = toolchain,
                               .request = request,
                               .program = &program,
                               .flags = flags_sort(arena, request)};
    program.architecture = compilation.flags.chosen_architecture;
    if (compilation_find_includes(&compilation) &&
        (request->target == TARGET_SIMULATOR || nvcc_find_gpus(&compilation)))
        build(&compilation);
    compilation_close(&compilation);
    return program;
}
