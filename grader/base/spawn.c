/* Forks and prepares a child. Other threads may hold locks at the fork, so all that the child needs
 * is made beforehand. It reports a failed step as an errno on a pipe that exec closes. */
#include "base/spawn.h"

#include "base/file.h"
#include "base/words.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OURS, THEIRS };
enum { OUTPUT, ERRORS, SOCKET, LIFELINE, REPORT, CHANNEL_COUNT };
enum { LIFELINE_DESCRIPTOR = PROCESS_SOCKET + 1, REPORT_DESCRIPTOR, LIKELY_DESCRIPTORS = 4096 };

typedef struct Channels {
    int ends[CHANNEL_COUNT][2];
} Channels;

/* What is made for the child before the fork. */
typedef struct Provisions {
    const char *const *environment;
    const void *for_confinement;
    pid_t parent;
} Provisions;

static bool sets_same_name(const char *a, const char *b) {
    return strncmp(a, b, strcspn(a, "=") + 1) == 0;
}

static bool is_inherited(const ProcessSpec *spec, const char *setting) {
    for (const char *const *own = spec->environment; own != NULL && *own != NULL; own++)
        if (sets_same_name(*own, setting))
            return false;
    return spec->confinement == NULL || sets_same_name("PATH=", setting) ||
           sets_same_name("LD_LIBRARY_PATH=", setting) ||
           (spec->uses_gpu && sets_same_name("CUDA_VISIBLE_DEVICES=", setting));
}

static const char *const *make_environment(Arena *arena, const ProcessSpec *spec) {
    Words settings = {.arena = arena};
    for (char **setting = environ; *setting != NULL; setting++)
        if (is_inherited(spec, *setting))
            words_add(&settings, *setting);
    words_add_all(&settings, spec->environment);
    return words_list(&settings);
}

static bool provide(Arena *arena, const ProcessSpec *spec, Provisions *provisions) {
    const Confinement *confinement = spec->confinement;
    *provisions = (Provisions){make_environment(arena, spec),
                               confinement == NULL ? NULL : confinement->context, getpid()};
    if (confinement == NULL || confinement->prepare == NULL)
        return true;
    provisions->for_confinement = confinement->prepare(arena, confinement->context, spec);
    return provisions->for_confinement != NULL;
}

/* The child has the end that reads. */
static bool open_lifeline(int ends[2]) {
    int made[2];
    if (pipe2(made, O_CLOEXEC) != 0)
        return false;
    ends[THEIRS] = made[0];
    ends[OURS] = made[1];
    return true;
}

static bool open_channels(const ProcessSpec *spec, Channels *channels) {
    return pipe2(channels->ends[OUTPUT], O_CLOEXEC) == 0 &&
           pipe2(channels->ends[REPORT], O_CLOEXEC) == 0 &&
           open_lifeline(channels->ends[LIFELINE]) &&
           (!(spec->passthrough || spec->errors_apart) ||
            pipe2(channels->ends[ERRORS], O_CLOEXEC) == 0) &&
           (!spec->with_socket ||
            socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channels->ends[SOCKET]) == 0);
}

static void close_if_open(int descriptor) {
    if (descriptor >= 0)
        close(descriptor);
}

static void close_from(int first) {
#ifdef SYS_close_range
    if (syscall(SYS_close_range, first, ~0U, 0) == 0)
        return;
#endif
    for (int descriptor = first; descriptor < LIKELY_DESCRIPTORS; descriptor++)
        close(descriptor);
}

/* Leaves it descriptors 0 to REPORT_DESCRIPTOR alone. */
static bool place_descriptors(const ProcessSpec *spec, const Channels *channels) {
    const char *named = spec->input != NULL ? spec->input : "/dev/null";
    bool shares_input = spec->passthrough && spec->input == NULL;
    int input = shares_input ? STDIN_FILENO : open(named, O_RDONLY);
    if (input < 0)
        return false;
    int errors = channels->ends[ERRORS][THEIRS];
    int output = channels->ends[OUTPUT][THEIRS];
    int wanted[REPORT_DESCRIPTOR + 1] = {input,
                                         output,
                                         errors >= 0 ? errors : output,
                                         channels->ends[SOCKET][THEIRS],
                                         channels->ends[LIFELINE][THEIRS],
                                         channels->ends[REPORT][THEIRS]};
    /* Out of the way first, so that placing one cannot close another. */
    for (int i = 0; i <= REPORT_DESCRIPTOR; i++)
        wanted[i] = fcntl(wanted[i], F_DUPFD, REPORT_DESCRIPTOR + 1);
    for (int i = 0; i <= REPORT_DESCRIPTOR; i++) {
        if (wanted[i] < 0)
            close(i);
        else if (dup3(wanted[i], i, i == REPORT_DESCRIPTOR ? O_CLOEXEC : 0) < 0)
            return false;
    }
    close_from(REPORT_DESCRIPTOR + 1);
    return true;
}

/* A limit that is already lower stays. */
bool process_lower_limit(unsigned resource, uint64_t soft, uint64_t grace) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        return false;
    if (soft < limit.rlim_cur)
        limit.rlim_cur = soft;
    if (soft + grace < limit.rlim_max)
        limit.rlim_max = soft + grace;
    return setrlimit(resource, &limit) == 0;
}

static bool set_limits(const ProcessLimits *limits) {
    /* The second of grace lets a runner say where it was when its time ran out. */
    return process_lower_limit(RLIMIT_CORE, 0, 0) &&
           (limits->cpu_seconds == 0 || process_lower_limit(RLIMIT_CPU, limits->cpu_seconds, 1)) &&
           (limits->memory_bytes == 0 ||
            process_lower_limit(RLIMIT_DATA, limits->memory_bytes, 0)) &&
           (limits->file_bytes == 0 || process_lower_limit(RLIMIT_FSIZE, limits->file_bytes, 0));
}

static void reset_signals(void) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
}

/* The death signal reaches the child alone, and nvcc's own children would live on. So the group
 * owns a pipe whose signal for input is SIGKILL. Nothing is ever written: the signal comes when our
 * end closes, however we end. */
static void arm_lifeline(void) {
    if (fcntl(LIFELINE_DESCRIPTOR, F_SETOWN, -getpid()) == 0 &&
        fcntl(LIFELINE_DESCRIPTOR, F_SETSIG, SIGKILL) == 0)
        fcntl(LIFELINE_DESCRIPTOR, F_SETFL, O_ASYNC | O_NONBLOCK);
}

static bool settle(const ProcessSpec *spec, const Provisions *provisions) {
    const Confinement *confinement = spec->confinement;
    reset_signals();
    if (setsid() < 0)
        return false;
    arm_lifeline();
    /* The hook's change of user clears the death signal, so that is set after it. */
    return (spec->folder == NULL || chdir(spec->folder) == 0) &&
           (confinement == NULL || confinement->enter(provisions->for_confinement, spec)) &&
           set_limits(&spec->limits) && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 &&
           getppid() == provisions->parent;
}

/* A program just written is busy while another thread's new child still holds our descriptor. */
static void execute(const ProcessSpec *spec, const char *const *environment) {
    enum { TRIES = 1000, PAUSE_MICROSECONDS = 5000 };
    for (int tries = 0; tries < TRIES; tries++) {
        execvpe(spec->path != NULL ? spec->path : spec->argv[0], (char *const *)spec->argv,
                (char *const *)environment);
        if (errno != ETXTBSY)
            return;
        usleep(PAUSE_MICROSECONDS);
    }
}

static _Noreturn void become_child(const ProcessSpec *spec, const Channels *channels,
                                   const Provisions *provisions) {
    int report = channels->ends[REPORT][THEIRS];
    if (place_descriptors(spec, channels)) {
        report = REPORT_DESCRIPTOR;
        if (settle(spec, provisions))
            execute(spec, provisions->environment);
    }
    int error = errno == 0 ? EPERM : errno;
    descriptor_write(report, &error, sizeof error);
    _exit(1);
}

bool spawn_child(const ProcessSpec *spec, Child *child) {
    Arena arena = {0};
    Provisions provisions;
    Channels channels;
    memset(&channels, -1, sizeof channels);
    pid_t id = provide(&arena, spec, &provisions) && open_channels(spec, &channels) ? fork() : -1;
    if (id == 0)
        become_child(spec, &channels, &provisions);
    int error = id < 0 ? errno : 0;
    arena_free(&arena);
    for (size_t i = 0; i < CHANNEL_COUNT; i++)
        close_if_open(channels.ends[i][THEIRS]);
    *child = (Child){id, channels.ends[OUTPUT][OURS], channels.ends[ERRORS][OURS],
                     channels.ends[SOCKET][OURS], channels.ends[LIFELINE][OURS]};
    if (id > 0 && TEMP_FAILURE_RETRY(read(channels.ends[REPORT][OURS], &error, sizeof error)) > 0)
        TEMP_FAILURE_RETRY(waitpid(id, NULL, 0));
    close_if_open(channels.ends[REPORT][OURS]);
    if (error != 0)
        spawn_close(child);
    errno = error;
    return error == 0;
}

void spawn_close(const Child *child) {
    close_if_open(child->output);
    close_if_open(child->errors);
    close_if_open(child->socket);
    close_if_open(child->lifeline);
}
