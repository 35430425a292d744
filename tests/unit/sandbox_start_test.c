/* Another thread may hold the allocator's lock at a fork, and the child would then wait on it for
 * ever. So a confined child must reach its program without the heap. */
#include "class_files.h"

#include "base/file.h"
#include "sandbox/sandbox.h"

#include <dlfcn.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { USED_THE_HEAP = 77 };

typedef int HookInstaller(void (*on_malloc)(const volatile void *, size_t),
                          void (*on_free)(const volatile void *));

static const ProcessSpec KINDS[] = {{0}, {.starts_programs = true}, {.uses_gpu = true}};

static pid_t tester;

static void end_child_on_free(const volatile void *block) {
    (void)block;
    if (getpid() != tester)
        syscall(SYS_exit_group, USED_THE_HEAP);
}

static void end_child_on_malloc(const volatile void *block, size_t size) {
    (void)size;
    end_child_on_free(block);
}

static HookInstaller *find_hook_installer(void) {
    return (HookInstaller *)dlsym(RTLD_DEFAULT, "__sanitizer_install_malloc_and_free_hooks");
}

START_TEST(a_confined_child_leaves_the_heap_alone) {
    Sandbox sandbox = sandbox_probe();
    sandbox.runner_folders = test_path("runs");
    ck_assert(folder_make(sandbox.runner_folders));
    const Confinement confinement = sandbox_confinement(&sandbox);
    ProcessSpec spec = KINDS[_i];
    spec.argv = WORD_LIST("/bin/true");
    spec.confinement = &confinement;
    tester = getpid();
    ck_assert(find_hook_installer()(end_child_on_malloc, end_child_on_free));

    const ProcessResult result = process_run(&spec, test_arena());
    ck_assert_int_eq(result.end, PROCESS_EXITED);
    ck_assert_int_eq(result.code, 0);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("sandbox_start");
    TCase *tests = class_files_case(suite, "sandbox_start");
    if (find_hook_installer())
        tcase_add_loop_test(tests, a_confined_child_leaves_the_heap_alone, 0, COUNT_OF(KINDS));
    else
        puts("ok - a confined child leaves the heap alone # SKIP it needs SANITIZE=1");
    fflush(stdout);
    return suite;
}
