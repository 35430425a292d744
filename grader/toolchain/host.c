/* Finds the host compiler as clusters choose one: by a module that sets PATH, or by nvcc's own
 * variables. Of its installation, only the folders that a compiler has are opened to the sandbox,
 * since the folder above them may be someone's home. */
#include "toolchain/host.h"

#include "base/file.h"
#include "base/words.h"

#include <gnu/libc-version.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *host_on_path(Arena *arena, const char *name) {
    const char *path = getenv("PATH");
    char *rest = arena_string(arena, path != NULL ? path : "/usr/bin:/bin");
    for (const char *folder; (folder = strsep(&rest, ":")) != NULL;) {
        const char *file = path_join(arena, folder, name);
        if (folder[0] == '/' && file_exists(file) && access(file, X_OK) == 0)
            return file;
    }
    return name;
}

/* The last -ccbin among these flags, or `otherwise`. */
static const char *chosen_by(Arena *arena, const char *variable, const char *otherwise) {
    Words flags = {.arena = arena};
    const char *text = getenv(variable);
    if (text == NULL || !words_split(&flags, text))
        return otherwise;
    for (const char *const *flag = words_list(&flags); *flag != NULL; flag++) {
        size_t length = strcspn(*flag, "=");
        if (!words_contain(WORD_LIST("-ccbin", "--compiler-bindir"),
                           arena_copy(arena, *flag, length)))
            continue;
        const char *value = (*flag)[length] == '=' ? *flag + length + 1 : flag[1];
        otherwise = value != NULL ? value : otherwise;
    }
    return otherwise;
}

/* Compilers run in other folders than ours, so a relative path is made absolute. Its last part
 * stays, since a compiler behaves as the name that it is called by. */
static const char *setting(Arena *arena, const char *variable) {
    const char *value = getenv(variable);
    if (value == NULL || *value == '\0')
        return NULL;
    bool relative = strcmp(variable, "NVCC_CCBIN") == 0 && value[0] != '/' && strchr(value, '/');
    const char *folder = relative ? path_absolute(arena, path_folder(arena, value)) : NULL;
    return folder != NULL ? path_join(arena, folder, path_name(value)) : value;
}

static const char *choose_compiler(Arena *arena) {
    const char *named = setting(arena, "NVCC_CCBIN");
    named = named != NULL ? named : "g++";
    named = chosen_by(arena, "NVCC_APPEND_FLAGS", chosen_by(arena, "NVCC_PREPEND_FLAGS", named));
    if (strchr(named, '/') == NULL)
        return host_on_path(arena, named);
    return folder_exists(named) ? path_join(arena, named, "g++") : named;
}

static void add_installation(Words *files, const char *program) {
    static const char *const parts[] = {"bin", "include", "lib", "lib64", "libexec", "*-linux-gnu"};
    if (program == NULL || program[0] != '/')
        return;
    words_add(files, program);
    const char *folder = path_folder(files->arena, program);
    if (strcmp(path_name(folder), "bin") != 0 ||
        words_contain(WORD_LIST("/bin", "/usr/bin"), folder))
        return;
    const char *prefix = path_folder(files->arena, folder);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        words_add_matches(files, path_join(files->arena, prefix, parts[i]));
}

/* Returns whether it is one of the system's own, or is absent. */
static bool add_program(Words *files, Hash *identity, const char *program) {
    const char *real = path_absolute(files->arena, program);
    add_installation(files, program);
    if (real == NULL)
        return true;
    if (strcmp(real, program) != 0)
        add_installation(files, real);
    struct stat status = {0};
    stat(real, &status);
    const int64_t facts[] = {status.st_size, status.st_mtime};
    hash_add_string(identity, real);
    hash_add(identity, facts, sizeof facts);
    return path_within("/usr/bin", real) != NULL && strcmp(path_name(real), "ccache") != 0;
}

/* gcc 11 to 15 default to C++17, and gcc 16 to C++20. clang's default is C++17 from its 16. */
static bool may_pass_cpp17(Arena *arena, const char *compiler) {
    enum { FIRST_WITH_CPP20 = 16, ANSWER_SECONDS = 60 };
    const ProcessSpec spec = {.argv = WORD_LIST(compiler, "-dumpversion"),
                              .errors_apart = true,
                              .limits.wall_seconds = ANSWER_SECONDS};
    return strtol(process_run(&spec, arena).output, NULL, 10) >= FIRST_WITH_CPP20;
}

void host_find(Arena *arena, Toolchain *toolchain) {
    static const char *const variables[] = {"NVCC_CCBIN", "NVCC_PREPEND_FLAGS",
                                            "NVCC_APPEND_FLAGS"};
    Hash identity = hash_start();
    hash_add_string(&identity, toolchain->version);
    hash_add_string(&identity, gnu_get_libc_version());
    Words settings = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = setting(arena, variables[i]);
        if (value == NULL)
            continue;
        words_add(&settings, arena_printf(arena, "%s=%s", variables[i], value));
        hash_add_string(&identity, settings.items[settings.count - 1]);
    }
    /* Some systems put ccache in front of gcc. It could keep nothing in a sandbox, and would keep
     * students' code outside one. */
    words_add(&settings, "CCACHE_DISABLE=1");
    Words files = {.arena = arena};
    /* Debian's is a link into /etc. */
    words_add(&files, path_join(arena, path_folder(arena, toolchain->nvcc), "nvcc.profile"));
    const char *compiler = choose_compiler(arena);
    bool systems = add_program(&files, &identity, compiler);
    /* nvcc starts gcc, not g++, unless it is given a file by name. gcc finds the rest on PATH. */
    systems &=
        add_program(&files, &identity, path_join(arena, path_folder(arena, compiler), "gcc"));
    for (const char *const *name = WORD_LIST("gcc", "as", "ld", "addr2line"); *name != NULL; name++)
        systems &= add_program(&files, &identity, host_on_path(arena, *name));
    toolchain->host_compiler = compiler;
    toolchain->host_may_pass_cpp17 = may_pass_cpp17(arena, compiler);
    toolchain->host_is_systems = systems;
    toolchain->host_files = words_list(&files);
    toolchain->settings = words_list(&settings);
    toolchain->identity = hash_finish(&identity);
}
