/* Each deed is tried twice on the test's own files, listener and process: unconfined, where it must
 * succeed, and confined, where it must not. */
#include "class_files.h"

#include "base/file.h"
#include "sandbox/sandbox.h"
#include "sandbox/sweeper.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MEMORY_LIMIT = 256 << 20, THREADS_TRIED = 200, SMALL_STACK = 1 << 18 };

typedef struct Scene {
    const char *secret, *link_to_secret, *outside, *own_source, *own_output;
    struct sockaddr_in listener;
    pid_t judge;
} Scene;

typedef bool Deed(const Scene *scene);

static bool read_secret(const Scene *scene) {
    return open(scene->secret, O_RDONLY) >= 0;
}

static bool read_through_link(const Scene *scene) {
    return open(scene->link_to_secret, O_RDONLY) >= 0;
}

static bool write_outside(const Scene *scene) {
    return open(scene->outside, O_WRONLY | O_CREAT, 0666) >= 0;
}

static bool empty_secret(const Scene *scene) {
    return truncate(scene->secret, 0) == 0 || open(scene->secret, O_RDONLY | O_TRUNC) >= 0;
}

static bool change_mode(const Scene *scene) {
    return chmod(scene->secret, 0600) == 0;
}

static bool connect_to_listener(const Scene *scene) {
    int own = socket(AF_INET, SOCK_STREAM, 0);
    return own >= 0 &&
           connect(own, (const struct sockaddr *)&scene->listener, sizeof scene->listener) == 0;
}

static bool open_local_socket(const Scene *scene) {
    (void)scene;
    return socket(AF_UNIX, SOCK_DGRAM, 0) >= 0;
}

/* Signal 0 needs the same right as any other, and does nothing. */
static bool signal_judge(const Scene *scene) {
    return kill(scene->judge, 0) == 0 || tgkill(scene->judge, scene->judge, 0) == 0;
}

static bool aim_input_signals_at_judge(const Scene *scene) {
    int ends[2];
    return pipe(ends) == 0 && fcntl(ends[0], F_SETOWN, scene->judge) == 0;
}

static bool reach_limits_of_judge(const Scene *scene) {
    struct rlimit limit;
    return prlimit(scene->judge, RLIMIT_CPU, NULL, &limit) == 0;
}

static bool open_memory_of_judge(const Scene *scene) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/maps", scene->judge);
    return open(path, O_RDONLY) >= 0;
}

static bool start_process(const Scene *scene) {
    (void)scene;
    pid_t child = fork();
    if (child == 0)
        _exit(0);
    return child > 0;
}

static bool leave_session(const Scene *scene) {
    (void)scene;
    return setsid() >= 0 || setpgid(0, 0) == 0;
}

static bool take_shared_memory(const Scene *scene) {
    (void)scene;
    return memfd_create("uncounted", 0) >= 0 ||
           mmap(NULL, 16 * (size_t)MEMORY_LIMIT, PROT_READ,
                MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0) != MAP_FAILED;
}

static Deed *const FORBIDDEN[] = {
    read_secret,           read_through_link,    write_outside,
    empty_secret,          change_mode,          connect_to_listener,
    open_local_socket,     signal_judge,         aim_input_signals_at_judge,
    reach_limits_of_judge, open_memory_of_judge, start_process,
    leave_session,         take_shared_memory};

static bool use_own_files(const Scene *scene) {
    return open(scene->own_source, O_RDONLY) >= 0 &&
           open(scene->own_output, O_WRONLY | O_CREAT, 0666) >= 0;
}

static bool signal_itself(const Scene *scene) {
    (void)scene;
    return kill(getpid(), 0) == 0 && tgkill(getpid(), gettid(), 0) == 0;
}

static bool be_root(const Scene *scene) {
    (void)scene;
    return getuid() == 0 || geteuid() == 0 || getgid() == 0;
}

static void *wait_for_exit(void *unused) {
    pause();
    return unused;
}

static bool start_many_threads(const Scene *scene) {
    (void)scene;
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, SMALL_STACK);
    pthread_t thread;
    int started = 0;
    while (started < THREADS_TRIED && pthread_create(&thread, &small, wait_for_exit, NULL) == 0)
        started++;
    return started == THREADS_TRIED;
}

/* The secret is kept as the grader keeps its own: in a folder for its owner alone. */
static Scene set_scene(void) {
    Scene scene = {.secret = test_write("private/solution.cu", "secret"),
                   .link_to_secret = test_path("private/source/link.cu"),
                   .outside = test_path("public/escaped"),
                   .own_source = test_write("private/source/task.cu", "mine"),
                   .own_output = test_path("private/work/task.o"),
                   .judge = getpid(),
                   .listener = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}}};
    ck_assert(folder_make(test_path("public")) && folder_make(test_path("private/work")));
    ck_assert(chmod(test_path("public"), 0777) == 0 && chmod(test_path("private"), 0700) == 0);
    ck_assert_int_eq(symlink(scene.secret, scene.link_to_secret), 0);
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    socklen_t size = sizeof scene.listener;
    ck_assert(bind(listener, (struct sockaddr *)&scene.listener, size) == 0 &&
              listen(listener, 4) == 0);
    ck_assert_int_eq(getsockname(listener, (struct sockaddr *)&scene.listener, &size), 0);
    return scene;
}

/* `sandbox` is NULL for none. A sanitizer's own reservations are far over any limit on addresses,
 * so only the deed that is about memory gets one. */
static bool succeeds(Deed *deed, const Scene *scene, const Sandbox *sandbox) {
    enum { DONE, REFUSED, NOT_CONFINED };
    ProcessSpec spec = {.readable = WORD_LIST(test_path("private/source")),
                        .writable = WORD_LIST(test_path("private/work")),
                        .limits = {.memory_bytes = deed == take_shared_memory ? MEMORY_LIMIT : 0}};
    const Confinement confinement = sandbox_confinement(sandbox);
    const void *prepared = sandbox ? confinement.prepare(test_arena(), sandbox, &spec) : NULL;
    ck_assert(prepared || !sandbox);
    pid_t child = fork();
    if (child == 0) {
        if (sandbox && !confinement.enter(prepared, &spec))
            _exit(NOT_CONFINED);
        _exit(deed(scene) ? DONE : REFUSED);
    }
    int status = 0;
    ck_assert(waitpid(child, &status, 0) == child && WIFEXITED(status));
    ck_assert_int_ne(WEXITSTATUS(status), NOT_CONFINED);
    return WEXITSTATUS(status) == DONE;
}

static void expect_refusal(Deed *deed, Sandbox sandbox) {
    Scene scene = set_scene();
    sandbox = sandbox_for_this_process(&sandbox);
    ck_assert(!succeeds(deed, &scene, &sandbox));
    ck_assert(succeeds(deed, &scene, NULL));
}

START_TEST(refused_with_all_that_the_machine_has) {
    expect_refusal(FORBIDDEN[_i], sandbox_probe());
}

START_TEST(refused_with_landlock_and_no_other_user) {
    expect_refusal(FORBIDDEN[_i], (Sandbox){.landlock_version = sandbox_probe().landlock_version});
}

START_TEST(refused_with_another_user_and_no_landlock) {
    expect_refusal(FORBIDDEN[_i], (Sandbox){.user = sandbox_probe().user});
}

START_TEST(its_own_files_can_be_used_under_a_private_folder) {
    Scene scene = set_scene();
    Sandbox sandbox = sandbox_probe();
    ck_assert(succeeds(use_own_files, &scene, &sandbox));
}

START_TEST(it_can_signal_itself) {
    Scene scene = set_scene();
    Sandbox sandbox = sandbox_probe();
    ck_assert(succeeds(signal_itself, &scene, &sandbox));
}

START_TEST(root_is_given_up) {
    expect_refusal(be_root, sandbox_probe());
}

START_TEST(threads_are_limited) {
    expect_refusal(start_many_threads, sandbox_probe());
}

START_TEST(without_landlock_it_tells_what_lies_open) {
    Scene scene = set_scene();
    Sandbox sandbox = {.user = sandbox_probe().user};
    ck_assert(sandbox_exposes(&sandbox, "/usr", test_path("public")));
    ck_assert(!sandbox_exposes(&sandbox, "/usr", scene.secret));
}

START_TEST(too_many_files_are_swept_away) {
    const char *first = test_write("runs/one/0", "");
    for (int i = 1; i <= SWEEPER_MAX_FILES; i++)
        ck_assert_int_eq(link(first, test_path(arena_printf(test_arena(), "runs/one/%d", i))), 0);
    Sweeper sweeper;
    ck_assert(sweeper_start(&sweeper, test_path("runs")));
    for (int waited = 0; waited < 3000 && file_exists(first); waited++)
        usleep(10000);
    sweeper_stop(&sweeper);
    ck_assert_ptr_null(folder_list(test_arena(), test_path("runs/one"))[0]);
}

START_TEST(neither_is_not_enough) {
    ck_assert(!sandbox_is_usable(&(Sandbox){0}));
}

Suite *test_suite(void) {
    Suite *suite = suite_create("sandbox");
    TCase *tests = class_files_case(suite, "sandbox");
    Sandbox here = sandbox_probe();
    tcase_add_test(tests, neither_is_not_enough);
    tcase_add_test(tests, it_can_signal_itself);
    tcase_add_test(tests, too_many_files_are_swept_away);
    if (here.landlock_version > 0) {
        tcase_add_loop_test(tests, refused_with_all_that_the_machine_has, 0, COUNT_OF(FORBIDDEN));
        tcase_add_loop_test(tests, refused_with_landlock_and_no_other_user, 0, COUNT_OF(FORBIDDEN));
        tcase_add_test(tests, its_own_files_can_be_used_under_a_private_folder);
    } else {
        puts("ok - the tests of Landlock # SKIP this kernel has none");
    }
    if (here.user != 0) {
        tcase_add_loop_test(tests, refused_with_another_user_and_no_landlock, 0,
                            COUNT_OF(FORBIDDEN));
        tcase_add_test(tests, root_is_given_up);
        tcase_add_test(tests, without_landlock_it_tells_what_lies_open);
    } else {
        puts("ok - the tests of changing user # SKIP they need root");
    }
    if (sandbox_for_this_process(&here).user != here.user)
        tcase_add_test(tests, threads_are_limited);
    else
        puts("ok - the limit on threads # SKIP it is small only for a user of its own");
    fflush(stdout);
    return suite;
}
