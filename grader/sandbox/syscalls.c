/* The system calls that a child may make. Any other fails with ENOSYS, on which the C library falls
 * back to an older call where there is one. Left out on purpose: sockets, signals to and tracing of
 * other processes, leaving the session, links, memory that no limit counts, and io_uring.
 *
 * A name that this processor lacks is passed over. arm64 has only the general form of many calls,
 * such as getpgid for getpgrp and setitimer for alarm, so each old form is listed with its heir. */
#include "sandbox/steps.h"

#include "base/words.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

static const char *const FOR_ALL[] = {"access",
                                      "alarm",
                                      "arch_prctl",
                                      "brk",
                                      "chdir",
                                      "clock_getres",
                                      "clock_gettime",
                                      "clock_nanosleep",
                                      "close",
                                      "dup",
                                      "dup2",
                                      "dup3",
                                      "execve",
                                      "exit",
                                      "exit_group",
                                      "faccessat",
                                      "faccessat2",
                                      "fadvise64",
                                      "fdatasync",
                                      "fstat",
                                      "fstatfs",
                                      "fsync",
                                      "ftruncate",
                                      "futex",
                                      "getcpu",
                                      "getcwd",
                                      "getdents64",
                                      "getegid",
                                      "geteuid",
                                      "getgid",
                                      "getgroups",
                                      "getpgrp",
                                      "getpid",
                                      "getppid",
                                      "getrandom",
                                      "getrlimit",
                                      "getrusage",
                                      "gettid",
                                      "gettimeofday",
                                      "getuid",
                                      "lseek",
                                      "lstat",
                                      "madvise",
                                      "membarrier",
                                      "mmap",
                                      "mprotect",
                                      "mremap",
                                      "munmap",
                                      "nanosleep",
                                      "newfstatat",
                                      "pause",
                                      "pipe",
                                      "pipe2",
                                      "poll",
                                      "ppoll",
                                      "pread64",
                                      "pselect6",
                                      "pwrite64",
                                      "read",
                                      "readlink",
                                      "readlinkat",
                                      "readv",
                                      "recvfrom",
                                      "recvmsg",
                                      "restart_syscall",
                                      "rseq",
                                      "rt_sigaction",
                                      "rt_sigprocmask",
                                      "rt_sigreturn",
                                      "rt_sigsuspend",
                                      "sched_getaffinity",
                                      "sched_yield",
                                      "select",
                                      "sendmsg",
                                      "sendto",
                                      "set_robust_list",
                                      "set_tid_address",
                                      "setitimer",
                                      "shutdown",
                                      "sigaltstack",
                                      "stat",
                                      "statfs",
                                      "statx",
                                      "sysinfo",
                                      "time",
                                      "times",
                                      "umask",
                                      "uname",
                                      "write",
                                      "writev",
                                      NULL};

static const char *const FOR_COMPILERS[] = {
    "chmod",     "fchmod", "fchmodat", "fork",     "mkdir", "mkdirat", "rename", "renameat",
    "renameat2", "rmdir",  "unlink",   "unlinkat", "vfork", "wait4",   "waitid", NULL};

static const char *const FOR_GPUS[] = {"bind",
                                       "epoll_create1",
                                       "epoll_ctl",
                                       "epoll_pwait",
                                       "epoll_wait",
                                       "eventfd2",
                                       "get_mempolicy",
                                       "getsockopt",
                                       "ioctl",
                                       "listen",
                                       "mbind",
                                       "mlock",
                                       "munlock",
                                       "sched_get_priority_max",
                                       "sched_get_priority_min",
                                       "set_mempolicy",
                                       "setsockopt",
                                       NULL};

/* A call that is allowed when `argument & mask` equals `value`. */
typedef struct Condition {
    const char *call;
    unsigned argument;
    uint64_t mask, value;
} Condition;

/* Stands for the child's id, which is not known before the fork. It is above every real id, and is
 * no other number in the filter. */
enum { OWN_ID = 0x3fedcba9 };

#define WHOLE UINT32_MAX
#define NEW_NAMESPACES                                                                         \
    (CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWPID | CLONE_NEWIPC | CLONE_NEWUTS | \
     CLONE_NEWCGROUP)

static bool answer_all(scmp_filter_ctx filter, uint32_t action, const char *const *calls) {
    for (; *calls; calls++) {
        int number = seccomp_syscall_resolve_name(*calls);
        if (number >= 0 && seccomp_rule_add(filter, action, number, 0) != 0)
            return false;
    }
    return true;
}

static bool allow_all(scmp_filter_ctx filter, const char *const *calls) {
    return answer_all(filter, SCMP_ACT_ALLOW, calls);
}

static bool allow_each(scmp_filter_ctx filter, const Condition *conditions, size_t count) {
    for (const Condition *each = conditions; each < conditions + count; each++) {
        int number = seccomp_syscall_resolve_name(each->call);
        struct scmp_arg_cmp test = {each->argument, SCMP_CMP_MASKED_EQ, each->mask, each->value};
        if (number >= 0 && seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, number, 1, &test) != 0)
            return false;
    }
    return true;
}

/* These calls can reach another process through some of their arguments, as fcntl's F_SETOWN does.
 */
static bool allow_on_itself(scmp_filter_ctx filter, const ProcessSpec *spec) {
    uint64_t thread_only = spec->starts_programs ? 0 : CLONE_THREAD;
    const Condition conditions[] = {
        {"clone", 0, NEW_NAMESPACES | thread_only, thread_only},
        {"kill", 0, WHOLE, OWN_ID},
        {"tgkill", 0, WHOLE, OWN_ID},
        {"getpgid", 0, WHOLE, 0},
        {"prlimit64", 0, WHOLE, 0},
        {"prctl", 0, WHOLE, PR_SET_PDEATHSIG},
        {"prctl", 0, WHOLE, PR_SET_NAME},
        {"fcntl", 1, WHOLE, F_DUPFD},
        {"fcntl", 1, WHOLE, F_DUPFD_CLOEXEC},
        {"fcntl", 1, WHOLE, F_GETFD},
        {"fcntl", 1, WHOLE, F_SETFD},
        {"fcntl", 1, WHOLE, F_GETFL},
        {"fcntl", 1, WHOLE, F_SETFL},
    };
    return allow_each(filter, conditions, COUNT_OF(conditions));
}

/* Without Landlock a runner could write to /tmp, so it writes nowhere, unless it was given a folder
 * for its outputs. Before its version 3, Landlock lets a file that is opened for reading be
 * truncated. */
static bool allow_opening(scmp_filter_ctx filter, const Sandbox *sandbox, const ProcessSpec *spec) {
    static const Condition READING[] = {
        {"open", 1, O_ACCMODE | O_TRUNC | O_CREAT, O_RDONLY},
        {"openat", 2, O_ACCMODE | O_TRUNC | O_CREAT, O_RDONLY},
    };
    static const Condition WRITING[] = {
        {"open", 1, O_ACCMODE, O_WRONLY},
        {"open", 1, O_ACCMODE, O_RDWR},
        {"openat", 2, O_ACCMODE, O_WRONLY},
        {"openat", 2, O_ACCMODE, O_RDWR},
    };
    bool writes =
        sandbox->landlock_version > 0 || spec->starts_programs || spec->uses_gpu || spec->folder;
    return allow_each(filter, READING, COUNT_OF(READING)) &&
           (!writes || allow_each(filter, WRITING, COUNT_OF(WRITING)));
}

/* NVIDIA's driver listens on a local socket of its own. It cannot connect or accept, and one of
 * this type cannot send without. It looks for a server that shares the GPU and removes any old
 * socket, and gives up unless it is told that neither is there. */
static bool allow_gpu(scmp_filter_ctx filter) {
    enum { TYPE_BITS = 0xf };
    const struct scmp_arg_cmp local[] = {{0, SCMP_CMP_MASKED_EQ, WHOLE, AF_UNIX},
                                         {1, SCMP_CMP_MASKED_EQ, TYPE_BITS, SOCK_SEQPACKET}};
    return allow_all(filter, FOR_GPUS) &&
           answer_all(filter, SCMP_ACT_ERRNO(ENOENT), WORD_LIST("connect", "unlink", "unlinkat")) &&
           seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, SCMP_SYS(socket), 2, local) == 0;
}

/* Before its version 2.6, libseccomp gives a filter's instructions only to a file. */
static struct sock_fprog *take_instructions(Arena *arena, scmp_filter_ctx rules) {
    int file = memfd_create("filter", MFD_CLOEXEC);
    if (file < 0)
        return NULL;
    struct sock_fprog *filter = arena_alloc(arena, 1, sizeof *filter);
    off_t size = seccomp_export_bpf(rules, file) == 0 ? lseek(file, 0, SEEK_END) : 0;
    bool taken = size > 0;
    if (taken) {
        filter->len = (unsigned short)((size_t)size / sizeof *filter->filter);
        filter->filter = arena_alloc(arena, (size_t)size, 1);
        taken = pread(file, filter->filter, (size_t)size, 0) == size;
    }
    close(file);
    return taken ? filter : NULL;
}

struct sock_fprog *syscalls_filter(Arena *arena, const Sandbox *sandbox, const ProcessSpec *spec) {
    scmp_filter_ctx rules = seccomp_init(SCMP_ACT_ERRNO(ENOSYS));
    bool complete = rules && allow_all(rules, FOR_ALL) && allow_on_itself(rules, spec) &&
                    allow_opening(rules, sandbox, spec) &&
                    (!spec->starts_programs || allow_all(rules, FOR_COMPILERS)) &&
                    (!spec->uses_gpu || allow_gpu(rules));
    struct sock_fprog *filter = complete ? take_instructions(arena, rules) : NULL;
    seccomp_release(rules);
    if (!complete)
        errno = ENOSYS;
    return filter;
}

bool syscalls_restrict(struct sock_fprog *filter) {
    for (struct sock_filter *step = filter->filter; step < filter->filter + filter->len; step++)
        if (step->code == (BPF_JMP | BPF_JEQ | BPF_K) && step->k == OWN_ID)
            step->k = (uint32_t)getpid();
    if (prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, filter, 0, 0) == 0)
        return true;
    errno = ENOSYS;
    return false;
}
