/* Child processes: how each kind of end is told, and that nothing outlives one. */
#include "test.h"

#include "base/process.h"
#include "base/words.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

static Arena arena;

static void free_arena(void) {
    arena_free(&arena);
}

typedef struct Ending {
    const char *script;
    ProcessLimits limits;
    ProcessEnd end;
    int code; /* or 0 for any */
    const char *output;
} Ending;

static const Ending endings[] = {
    {"echo a; echo b >&2; cat; exit 3", {0}, PROCESS_EXITED, 3, "a\nb\n"},
    {"kill -TERM $$", {0}, PROCESS_SIGNALLED, SIGTERM, ""},
    {"while :; do :; done", {.cpu_seconds = 1}, PROCESS_CPU_LIMIT, 0, ""},
    {"sleep 200", {.wall_seconds = 1}, PROCESS_WALL_LIMIT, 0, ""},
    {"exec sleep 200", {.idle_seconds = 1}, PROCESS_IDLE_LIMIT, 0, ""},
    {"kill -STOP $$", {.idle_seconds = 1}, PROCESS_HELD_LIMIT, 0, ""},
    {"while :; do :; done", {.wall_seconds = 2, .idle_seconds = 1}, PROCESS_WALL_LIMIT, 0, ""},
    {"yes", {.output_bytes = 5}, PROCESS_OUTPUT_LIMIT, 0, "y\ny\ny"},
    {"printf 12345", {.output_bytes = 5}, PROCESS_EXITED, 0, "12345"},
};

START_TEST(each_end_is_told_apart) {
    const Ending *ending = &endings[_i];
    const ProcessSpec spec = {.argv = WORD_LIST("sh", "-c", ending->script),
                              .limits = ending->limits};
    const ProcessResult result = process_run(&spec, &arena);
    ck_assert_int_eq(result.end, ending->end);
    ck_assert(ending->code == 0 || result.code == ending->code);
    ck_assert_str_eq(result.output, ending->output);
}

START_TEST(a_child_that_it_leaves_running_is_killed) {
    Process *process = process_start(&(ProcessSpec){
        .argv = WORD_LIST("sh", "-c", "sleep 1000 & echo started >&3"), .with_socket = true});
    char text[16] = "";
    ck_assert_int_eq(read(process_socket(process), text, sizeof text), 8);
    /* The sleeper holds the socket too, so this returns only once it is gone. */
    ck_assert_int_eq(read(process_socket(process), text, sizeof text), 0);
    const ProcessResult result = process_finish(process, &arena);
    ck_assert(process_succeeded(&result));
}

START_TEST(waiting_for_our_answer_is_not_sleep) {
    Process *process = process_start(&(ProcessSpec){.argv = WORD_LIST("sh", "-c", "read line <&3"),
                                                    .limits.idle_seconds = 1,
                                                    .with_socket = true});
    for (time_t start = time(NULL); time(NULL) < start + 3;)
        sched_yield();
    ck_assert_int_eq(send(process_socket(process), "\n", 1, MSG_NOSIGNAL), 1);
    const ProcessResult result = process_finish(process, &arena);
    ck_assert(process_succeeded(&result));
}

START_TEST(input_comes_from_a_file_and_errors_stay_apart) {
    const ProcessSpec spec = {.argv = WORD_LIST("sh", "-c", "head -c 3 | wc -c; echo b >&2"),
                              .input = "/dev/zero",
                              .errors_apart = true};
    const ProcessResult result = process_run(&spec, &arena);
    ck_assert_str_eq(result.output, "3\n");
    ck_assert_str_eq(result.errors, "b\n");
}

static bool enter(const void *context, const ProcessSpec *spec) {
    (void)spec;
    errno = EACCES;
    return *(const bool *)context;
}

static const void *fail_to_prepare(Arena *memory, const void *context, const ProcessSpec *spec) {
    (void)memory;
    (void)context;
    (void)spec;
    errno = ENOSYS;
    return NULL;
}

START_TEST(a_failure_to_start_is_ours) {
    ProcessResult result =
        process_run(&(ProcessSpec){.argv = WORD_LIST("./no such program")}, &arena);
    ck_assert(result.end == PROCESS_NOT_STARTED && result.code == ENOENT);
    const Confinement refusing = {.enter = enter, .context = &(bool){false}};
    result =
        process_run(&(ProcessSpec){.argv = WORD_LIST("true"), .confinement = &refusing}, &arena);
    ck_assert(result.end == PROCESS_NOT_STARTED && result.code == EACCES);
    const Confinement unprepared = {fail_to_prepare, enter, &(bool){true}};
    result =
        process_run(&(ProcessSpec){.argv = WORD_LIST("true"), .confinement = &unprepared}, &arena);
    ck_assert(result.end == PROCESS_NOT_STARTED && result.code == ENOSYS);
}

START_TEST(a_confined_child_inherits_no_settings_or_files) {
    setenv("PRIVATE", "1", 1);
    ck_assert_int_eq(dup2(STDOUT_FILENO, 9), 9);
    const Confinement accepting = {.enter = enter, .context = &(bool){true}};
    const ProcessSpec spec = {
        .argv = WORD_LIST("sh", "-c", "echo $PRIVATE,$GIVEN; test ! -e /dev/fd/9"),
        .environment = WORD_LIST("GIVEN=2"),
        .confinement = &accepting};
    const ProcessResult result = process_run(&spec, &arena);
    ck_assert_str_eq(result.output, ",2\n");
    ck_assert(process_succeeded(&result));
}

Suite *test_suite(void) {
    Suite *suite = suite_create("process");
    TCase *all = tcase_create("process");
    tcase_add_checked_fixture(all, NULL, free_arena);
    tcase_add_loop_test(all, each_end_is_told_apart, 0, COUNT_OF(endings));
    tcase_add_test(all, a_child_that_it_leaves_running_is_killed);
    tcase_add_test(all, waiting_for_our_answer_is_not_sleep);
    tcase_add_test(all, input_comes_from_a_file_and_errors_stay_apart);
    tcase_add_test(all, a_failure_to_start_is_ours);
    tcase_add_test(all, a_confined_child_inherits_no_settings_or_files);
    suite_add_tcase(suite, all);
    return suite;
}
