/* What the sandbox lets a program do on x86-64, it must let it do on arm64, which lacks the older
 * form of many calls. The filter itself is asked, and no call is carried out. */
#include "test.h"

#include "sandbox/steps.h"

#include <errno.h>
#include <seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ONLY_ASKING = 0x5ca1ab1e, OLD_CALLS = 335 };

/* What the C library calls on arm64 instead. Thread storage there needs no call. */
static const char *const HEIRS[][2] = {
    {"access", "faccessat"}, {"alarm", "setitimer"},    {"arch_prctl", NULL},
    {"chmod", "fchmodat"},   {"dup2", "dup3"},          {"epoll_wait", "epoll_pwait"},
    {"fork", "clone"},       {"getpgrp", "getpgid"},    {"lstat", "newfstatat"},
    {"mkdir", "mkdirat"},    {"open", "openat"},        {"pause", "ppoll"},
    {"pipe", "pipe2"},       {"poll", "ppoll"},         {"readlink", "readlinkat"},
    {"rename", "renameat"},  {"rmdir", "unlinkat"},     {"select", "pselect6"},
    {"stat", "newfstatat"},  {"time", "clock_gettime"}, {"unlink", "unlinkat"},
    {"vfork", "clone"}};

static const ProcessSpec KINDS[] = {{0}, {.starts_programs = true}, {.uses_gpu = true}};

/* Of two filters that refuse a call, the later one gives the error. So this one, which comes first,
 * answers only for the calls that the sandbox lets through. */
static void catch_questions(void) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    const struct scmp_arg_cmp asking = {5, SCMP_CMP_EQ, ONLY_ASKING, 0};
    for (int number = 0; number < OLD_CALLS; number++)
        ck_assert(seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(EXDEV), number, 1, &asking) == 0);
    ck_assert_int_eq(seccomp_load(filter), 0);
    seccomp_release(filter);
}

static bool is_allowed(int number) {
    bool allowed = syscall(number, 0L, 0L, 0L, 0L, 0L, (long)ONLY_ASKING) < 0 && errno == EXDEV;
    syscall(SYS_getpid, 0L, 0L, 0L, 0L, 0L, 0L); /* clears the register for later calls */
    return allowed;
}

static bool has_allowed_heir(const char *name) {
    for (size_t i = 0; i < COUNT_OF(HEIRS); i++)
        if (strcmp(HEIRS[i][0], name) == 0)
            return !HEIRS[i][1] || is_allowed(seccomp_syscall_resolve_name(HEIRS[i][1]));
    return false;
}

/* The answer is a status, since a confined process cannot report in Check's way. */
static int look_for_orphans(const ProcessSpec *kind, char *const *names) {
    Arena arena = {0};
    struct sock_fprog *filter = syscalls_filter(&arena, &(Sandbox){0}, kind);
    if (!filter || !syscalls_restrict(filter) || !is_allowed(SYS_getpid) || is_allowed(SYS_ptrace))
        return 2;
    for (int number = 0; number < OLD_CALLS; number++)
        if (names[number] && is_allowed(number) && !has_allowed_heir(names[number])) {
            dprintf(STDOUT_FILENO, "# %s has no heir\n", names[number]);
            return 1;
        }
    return 0;
}

START_TEST(each_call_that_arm64_lacks_has_its_heir_allowed) {
    char *lacking[OLD_CALLS] = {0};
    for (int number = 0; number < OLD_CALLS; number++) {
        char *name = seccomp_syscall_resolve_num_arch(SCMP_ARCH_X86_64, number);
        if (name && seccomp_syscall_resolve_name_arch(SCMP_ARCH_AARCH64, name) < 0)
            lacking[number] = name;
        else
            free(name);
    }
    pid_t child = fork();
    if (child == 0) {
        catch_questions();
        _exit(look_for_orphans(&KINDS[_i], lacking));
    }
    int status = 0;
    ck_assert(waitpid(child, &status, 0) == child && WIFEXITED(status));
    ck_assert_int_eq(WEXITSTATUS(status), 0);
    for (int number = 0; number < OLD_CALLS; number++)
        free(lacking[number]);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("syscalls");
    TCase *tests = tcase_create("syscalls");
    if (seccomp_arch_native() == SCMP_ARCH_X86_64)
        tcase_add_loop_test(tests, each_call_that_arm64_lacks_has_its_heir_allowed, 0,
                            COUNT_OF(KINDS));
    else
        puts("ok - the heirs of old calls # SKIP only x86-64 has both");
    fflush(stdout);
    suite_add_tcase(suite, tests);
    return suite;
}
