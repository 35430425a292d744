/* Decides which files a child can open. Landlock binds root too, and judges a link by its target.
 * Its numbers stand here because the build machine's headers may be older than the kernel. */
#include "sandbox/steps.h"

#include "base/words.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { CALL_CREATE_RULESET = 444, CALL_ADD_RULE = 445, CALL_RESTRICT_SELF = 446 };
enum { ASK_VERSION = 1, RULE_PATH_BENEATH = 1 };

enum {
    EXECUTE = 1 << 0,
    WRITE_FILE = 1 << 1,
    READ_FILE = 1 << 2,
    READ_FOLDER = 1 << 3,
    REMOVE_FOLDER = 1 << 4,
    REMOVE_FILE = 1 << 5,
    MAKE_FOLDER = 1 << 7,
    MAKE_FILE = 1 << 8,
    RIGHTS_OF_VERSION_1 = (1 << 13) - 1,
    REFER = 1 << 13,    /* since version 2 */
    TRUNCATE = 1 << 14, /* since version 3 */

    RIGHTS_OF_A_FILE = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE,
    READ = EXECUTE | READ_FILE | READ_FOLDER,
    USE_DEVICE = READ_FILE | READ_FOLDER | WRITE_FILE | TRUNCATE,
    WRITE = USE_DEVICE | REMOVE_FOLDER | REMOVE_FILE | MAKE_FOLDER | MAKE_FILE | REFER,
};

typedef struct __attribute__((packed)) PathRule {
    uint64_t rights;
    int32_t descriptor;
} PathRule;

typedef struct Ruleset {
    int descriptor;
    uint64_t known_rights;
} Ruleset;

/* Not all of /usr: a kit installed under /usr/local or /usr/share holds the solutions. */
static const char *const SYSTEM[] = {"/bin",
                                     "/lib",
                                     "/lib64",
                                     "/usr/bin",
                                     "/usr/lib",
                                     "/usr/lib64",
                                     "/usr/libexec",
                                     "/usr/include",
                                     "/usr/local/include",
                                     "/usr/local/lib",
                                     "/usr/local/libexec",
                                     "/usr/local/lib64",
                                     "/usr/local/bin",
                                     "/etc/ld.so.cache",
                                     "/etc/localtime",
                                     "/dev/urandom",
                                     "/dev/zero",
                                     NULL};
static const char *const SINKS[] = {"/dev/null", NULL};
/* NVIDIA's driver names its threads through /proc, and reads the machine's layout. */
static const char *const GPU_READS[] = {"/proc/cpuinfo", "/proc/devices", "/proc/driver",
                                        "/proc/meminfo", "/proc/modules", "/proc/self",
                                        "/proc/sys",     "/sys",          NULL};
/* Where container runtimes and notebook services mount the driver's libraries. */
static const char *const GPU_DRIVERS[] = {"/usr/local/nvidia", "/usr/lib64-nvidia",
                                          "/.singularity.d/libs", NULL};
static const char *const GPU_WRITES[] = {"/proc/self/task", "/dev/dxg", NULL};

int landlock_version(void) {
    long version = syscall(CALL_CREATE_RULESET, NULL, 0, ASK_VERSION);
    return version > 0 ? (int)version : 0;
}

/* A path that is not there needs no rule. */
static bool allow(const Ruleset *rules, const char *path, uint64_t rights) {
    PathRule rule = {rights & rules->known_rights, open(path, O_PATH | O_CLOEXEC)};
    if (rule.descriptor < 0)
        return errno == ENOENT;
    struct stat status;
    if (fstat(rule.descriptor, &status) == 0 && !S_ISDIR(status.st_mode))
        rule.rights &= RIGHTS_OF_A_FILE;
    bool added = syscall(CALL_ADD_RULE, rules->descriptor, RULE_PATH_BENEATH, &rule, 0) == 0;
    close(rule.descriptor);
    return added;
}

static bool allow_all(const Ruleset *rules, const char *const *paths, uint64_t rights) {
    for (; paths && *paths; paths++)
        if (!allow(rules, *paths, rights))
            return false;
    return true;
}

const char *const *landlock_gpu_devices(Arena *arena) {
    Words devices = {.arena = arena};
    words_add_matches(&devices, "/dev/nvidia*");
    return words_list(&devices);
}

static bool allow_gpu(const Ruleset *rules, const char *const *devices) {
    return allow_all(rules, devices, USE_DEVICE) && allow_all(rules, GPU_READS, READ) &&
           allow_all(rules, GPU_DRIVERS, READ) && allow_all(rules, GPU_WRITES, USE_DEVICE);
}

bool landlock_enter(const Sandbox *sandbox, const ProcessSpec *spec,
                    const char *const *gpu_devices) {
    int version = sandbox->landlock_version;
    Ruleset rules = {.known_rights = RIGHTS_OF_VERSION_1 | (version >= 2 ? REFER : 0) |
                                     (version >= 3 ? TRUNCATE : 0)};
    rules.descriptor =
        (int)syscall(CALL_CREATE_RULESET, &rules.known_rights, sizeof rules.known_rights, 0);
    if (rules.descriptor < 0)
        return false;
    bool entered = allow_all(&rules, SYSTEM, READ) && allow_all(&rules, SINKS, USE_DEVICE) &&
                   allow_all(&rules, spec->readable, READ) &&
                   (!sandbox->own_files || allow(&rules, sandbox->own_files, READ)) &&
                   allow_all(&rules, spec->writable, WRITE) &&
                   (!spec->uses_gpu || allow_gpu(&rules, gpu_devices)) &&
                   syscall(CALL_RESTRICT_SELF, rules.descriptor, 0) == 0;
    close(rules.descriptor);
    return entered;
}
