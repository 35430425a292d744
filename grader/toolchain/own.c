/* Compiles C that the grader itself wrote. */
#include "toolchain/own.h"

#include "toolchain/remedy.h"
#include "toolchain/steps.h"

#include "base/file.h"

#include <string.h>

static bool make_entry(Compilation *compilation, const OwnText *own, const char *path) {
    const Toolchain *toolchain = compilation->toolchain;
    if (!compilation_find_includes(compilation) ||
        tool_write(compilation, "own.c", own->text) == NULL)
        return false;
    Words argv = {.arena = compilation->arena};
    if (own->kind == OWN_OBJECT)
        words_add_all(&argv, WORD_LIST(toolchain->nvcc, "-Xcompiler", "-fPIE", "-c", "own.c"));
    else
        words_add_all(&argv, WORD_LIST(toolchain->host_compiler, "-x", "c", "own.c"));
    /* A program needs the C++ library, as students' do, so that it fails to load when they would.
     */
    if (own->kind == OWN_PROGRAM)
        words_add_all(&argv, WORD_LIST("-Wl,--no-as-needed", "-lstdc++"));
    if (own->kind == OWN_CPP_LIBRARY)
        words_add_all(&argv, WORD_LIST("-shared", "-nostdlib", "-Wl,-soname,libstdc++.so.6"));
    words_add_all(&argv, WORD_LIST("-o", "made"));
    const ProcessResult result = tool_run(compilation, &(Tool){.argv = words_list(&argv)});
    if (!process_succeeded(&result))
        return compilation_refuse(compilation,
                                  remedy_before(compilation->arena, toolchain, result.output));
    return tool_keep(compilation, path_join(compilation->arena, compilation->work, "made"), path);
}

const char *own_compile(const Toolchain *toolchain, const OwnText *own, Arena *arena,
                        const char **path) {
    Hash hash = hash_start();
    hash_add_string(&hash, toolchain->identity.hex);
    hash_add_string(&hash, own->text);
    hash_add_string(&hash, own->key != NULL ? own->key : "");
    const Digest key = hash_finish(&hash);
    *path = cache_path(arena, toolchain, &key, own->kind == OWN_PROGRAM ? "program" : "own");

    Toolchain open = *toolchain;
    open.confinement = NULL;
    Program program = {0};
    Compilation compilation = {.arena = arena,
                               .toolchain = &open,
                               .request =
                                   &(CompileRequest){.include_folders = own->include_folders},
                               .program = &program};
    int lock = cache_lock(toolchain, &key);
    bool made = cache_holds(*path) || make_entry(&compilation, own, *path);
    cache_unlock(lock);
    compilation_close(&compilation);
    return made ? NULL : program.diagnostics;
}
