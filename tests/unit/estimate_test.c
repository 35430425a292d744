/* Estimates at full size: abridged launches against whole ones, folded memory, outlines, words. */
#include "judge/estimate/outline.h"
#include "judge/estimate/repeats.h"
#include "judge/estimate/sampler.h"
#include "judge/estimate/times_file.h"
#include "report/estimate.h"
#include "rig.h"
#include "sim/view.h"
#include "test.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SITES = 256 };

typedef struct Census {
    Sampler *sampler;
    double runs[MOST_SITES], blocks;
    double ran, whole; /* instructions: those of the abridged launch, and what they stand for */
    double longest;
    uint64_t of_warp[MAX_BLOCK_WARPS];
} Census;

static void count_path(void *state, const Warp *warp, const Op *first, const Op *last,
                       Lanes lanes) {
    (void)lanes;
    ((Census *)state)->of_warp[warp->index] += last->site - first->site + 1;
    for (uint32_t site = first->site; site <= last->site; site++)
        ((Census *)state)->runs[site]++;
}

static void count_block(void *state, const Block *block, bool resumed) {
    (void)block;
    ((Census *)state)->blocks += !resumed;
}

static void add_up(void *state, const Launch *launch) {
    Census *census = state;
    double *weights = sampler_weights(census->sampler);
    for (size_t site = 0; site < MOST_SITES; site++)
        if (census->runs[site] > 0)
            census->whole += census->runs[site] * weights[site] * launch->grid.x / census->blocks;
    free(weights);
    census->longest = sampler_longest_block(census->sampler);
}

static Census abridged(const char *body, uint32_t blocks, uint32_t threads) {
    Rig rig;
    rig_open(&rig, (SimOptions){.instruction_limit = 5000000});
    Census census = {.sampler = sampler_attach(rig.sim)};
    sim_observe(rig.sim, (Observer){&census, .path = count_path, .block_run = count_block,
                                    .launch_end = add_up});
    ck_assert_int_eq(rig_run(&rig, "", body, blocks, threads), SIM_OK);
    ck_assert(!findings_has(&rig.findings, FINDING_SYNC));
    ck_assert(!findings_has(&rig.findings, FINDING_OUT_OF_BOUNDS));
    census.ran = (double)sim_instructions(rig.sim);
    rig_close(&rig);
    return census;
}

#define COUNTING(label, counter, limit, body)                                        \
    "mov.u32 " counter ", 0;" label ": " body "add.s32 " counter ", " counter ", 1;" \
    "setp.lt.s32 %p0, " counter ", " limit "; @%p0 bra " label ";"

/* `least` is worked out by hand from the loops alone, so the true count is just above it. */
static const struct {
    const char *body;
    uint32_t blocks, threads;
    double least, tolerance;
} jobs[] = {
    {COUNTING("A", "%r0", "1000000000", ""), 1, 1, 3e9, 1e-6},
    {COUNTING("A", "%r0", "50000", COUNTING("B", "%r1", "70001", "")), 1000, 64,
     2000 * 50000 * (3 * 70001.0 + 4), 1e-4},
    /* The warps do unequal work, but must meet at every barrier. */
    {"shr.u32 %r2, %t, 5; mad.lo.s32 %r2, %r2, 7, 1;" COUNTING(
         "A", "%r0", "3000000", COUNTING("B", "%r1", "%r2", "") "bar.sync 0;"),
     70, 96, 70 * 3e6 * (3 * (1 + 8 + 15) + 3 * 5), 1e-4},
    /* A 64-bit counter that runs up to 0, and a pointer that must stay within its buffer. */
    {"mov.u64 %d0, -8000; mov.u64 %d1, %in; A: ld.global.u32 %r0, [%d1]; add.s64 %d1, %d1, "
     "8;" COUNTING("B", "%r1", "900",
                   "") "add.s64 %d0, %d0, 1; setp.ne.s64 %p1, %d0, 0; @%p1 bra A;",
     9, 32, 9 * 8000 * (6 + 3 * 900), 1e-4},
    /* The second loop goes on from where the first stopped. */
    {COUNTING("A", "%r0", "40000000", "") "B: add.s32 %r0, %r0, 1; setp.lt.s32 %p0, %r0, 50000000;"
                                          "@%p0 bra B;",
     1, 32, 3 * 5e7, 1e-6},
    /* Only the first block works. */
    {"setp.ne.s32 %p1, %b, 0; @%p1 ret;" COUNTING("A", "%r0", "1000000000", ""), 5000, 32, 3e9,
     1e-4},
    /* Each block does more than the one before. */
    {"add.s32 %r2, %b, 1;" COUNTING("A", "%r0", "%r2", ""), 6000, 32, 3 * 6000 * 6001 / 2.0, 0.03},
    /* Each waits for the one before. */
    {"W: ld.volatile.global.u32 %r0, [%in]; setp.ne.s32 %p1, %r0, %b; @%p1 bra W;"
     "red.global.add.u32 [%in], 1;" COUNTING("A", "%r0", "2000", ""),
     1000000, 1, 3 * 2000 * 1e6, 0.01},
};

START_TEST(an_abridged_launch_stands_for_the_whole) {
    Census census = abridged(jobs[_i].body, jobs[_i].blocks, jobs[_i].threads);
    ck_assert_double_eq_tol(census.whole / jobs[_i].least, 1, jobs[_i].tolerance);
    ck_assert_double_lt(census.ran, 1500000);
}
END_TEST

START_TEST(the_longest_block_is_not_the_one_that_was_abridged_least) {
    const char *loop = COUNTING("A", "%r0", "1000000", "");
    ck_assert_double_eq_tol(abridged(loop, 5000, 256).longest, 1, 1e-6);
    const char *alone = "setp.ne.s32 %p1, %b, 0; @%p1 ret;" COUNTING("A", "%r0", "1000000000", "");
    ck_assert_double_eq_tol(abridged(alone, 5000, 32).longest, 5000, 1);
}
END_TEST

START_TEST(warps_that_do_the_same_are_abridged_alike) {
    Census census =
        abridged(COUNTING("A", "%r0", "9000", COUNTING("B", "%r1", "100", "")), 2, 1024);
    ck_assert_uint_eq(census.of_warp[0], census.of_warp[MAX_BLOCK_WARPS - 1]);
}
END_TEST

START_TEST(a_block_that_takes_most_of_the_limit_stands_for_all) {
    Census census = abridged("mov.u32 %r0, 1; A: mul.lo.s32 %r0, %r0, 5; and.b32 %r0, %r0, 0x7FFFF;"
                             "setp.ne.s32 %p0, %r0, 1; @%p0 bra A;",
                             10, 5 * SIM_LANES);
    ck_assert_double_eq(census.blocks, 1);
    ck_assert_double_eq_tol(census.whole / census.ran, 10, 1e-9);
}
END_TEST

/* Sampling each launch would take twenty times the limit. The grids shrink. */
START_TEST(launches_past_the_limit_are_taken_to_be_like_the_last) {
    enum { LAUNCHES = 1000, COST = SAMPLER_INSTRUCTIONS / 50 };
    Arena arena = {0};
    Repeats repeats = {.arena = &arena};
    uint64_t spent = 0;
    for (uint32_t blocks = LAUNCHES; blocks > 0; blocks--) {
        const Launch launch = {.grid = {blocks, 1, 1}, .block = {32, 1, 1}};
        LineWork line = {.of[WORK_INSTRUCTIONS] = 7.0 * blocks};
        LaunchWork work = {.blocks = blocks, .lines = &line, .line_count = 1};
        work.of[WORK_INSTRUCTIONS] = line.of[WORK_INSTRUCTIONS];
        const LaunchWork *stand_in = repeats_begin(&repeats, &launch, spent);
        if (stand_in)
            work = repeats_work(stand_in, &launch, &arena);
        else
            repeats_keep(&repeats, &work, spent += COST);
        ck_assert_double_eq_tol(work.of[WORK_INSTRUCTIONS], 7.0 * blocks, 1e-6);
        ck_assert_double_eq_tol(work.lines->of[WORK_INSTRUCTIONS], 7.0 * blocks, 1e-6);
    }
    ck_assert_uint_lt(spent, SAMPLER_INSTRUCTIONS);
    ck_assert(!repeats_begin(&repeats, &(Launch){.grid = {1, 1, 1}, .block = {64, 1, 1}}, spent));
    arena_free(&arena);
}
END_TEST

START_TEST(launches_are_thinned_early_only_while_they_are_alike) {
    enum { LAUNCHES = 1000 };
    const bool varies = _i == 1;
    Arena arena = {0};
    Repeats repeats = {.arena = &arena};
    unsigned sampled = 0;
    for (unsigned i = 0; i < LAUNCHES; i++) {
        LaunchWork work = {.blocks = 8, .lines = &(LineWork){.of = {0}}, .line_count = 1};
        work.of[WORK_INSTRUCTIONS] = varies && i % 30 == 0 ? 200 : 100;
        if (!repeats_begin(&repeats, &(Launch){.grid = {8, 1, 1}, .block = {32, 1, 1}}, sampled))
            repeats_keep(&repeats, &work, ++sampled);
    }
    ck_assert(varies ? sampled == LAUNCHES : sampled < LAUNCHES / 10);
    ck_assert(!repeats_begin(&repeats, &(Launch){.grid = {9, 1, 1}, .block = {32, 1, 1}}, sampled));
    arena_free(&arena);
}
END_TEST

START_TEST(a_loop_that_counts_nothing_is_left_to_run) {
    Census census = abridged("mov.u32 %r0, 1; A: mul.lo.s32 %r0, %r0, 5; and.b32 %r0, %r0, 0x7FFFF;"
                             "setp.ne.s32 %p0, %r0, 1; @%p0 bra A;",
                             1, 1);
    ck_assert_double_gt(census.ran, 4 << 17);
    ck_assert_double_eq(census.whole, census.ran);
}
END_TEST

START_TEST(folded_memory_repeats_and_takes_no_room) {
    enum { FOLD = 3 << 16, SIZE = 1 << 30 };
    Findings findings = {0};
    Sim *sim =
        sim_create(&(SimOptions){.memory_limit = UINT64_MAX / 2, .fold_bytes = FOLD}, &findings);
    Allocation *large = sim_allocate(sim, ALLOCATION_DEVICE, SIZE, (Place){0});
    large->bytes[SIZE - 1] = 7;
    ck_assert_int_eq(large->bytes[(SIZE - 1) % FOLD], 7);
    ck_assert_int_eq(large->bytes[(SIZE - 1) % FOLD + 1], 0);
    sim_destroy(sim);
}
END_TEST

static Course our_course(Arena *arena) {
    Course course;
    ck_assert_pstr_eq(course_open_kit(arena, &course), NULL);
    return course;
}

START_TEST(each_task_with_a_grid_has_a_current_outline_and_times) {
    Arena arena = {0};
    Course course = our_course(&arena);
    for (size_t i = 0; i < course.tasks.count; i++) {
        const Task *task = course.tasks.items[i];
        const char *text = times_file_read(&arena, task);
        ck_assert_msg(!task->never_predicted || !*text, "remove %s.times", task->name);
        if (task->never_predicted || (!task->stretched && !*text))
            continue;
        Outline outline;
        ck_assert_msg(outline_read(&outline, task, text), "run make times TASK=%s", task->name);
        outline_free(&outline);
        Estimate estimate = {0};
        times_file_compare(task, "NVIDIA H200", &estimate);
        ck_assert_msg(estimate.solution_milliseconds > 0, "run make times TASK=%s", task->name);
    }
    arena_free(&arena);
}
END_TEST

START_TEST(an_outline_is_of_one_size_and_survives_damage) {
    Arena arena = {0};
    Course course = our_course(&arena);
    Task task = *course_task_named(&course, "transpose");
    task.hardware.size[0] = 700;
    task.hardware.size[1] = 1000;
    Outline outline;
    Estimate estimate = {0};
    task.hardware.name = "700 x 1000";
    ck_assert(!outline_read(&outline, &task, times_file_read(&arena, &task)));
    times_file_compare(&task, "NVIDIA H200", &estimate);
    ck_assert_double_eq(estimate.solution_milliseconds, 0);

    const char *text = outline_describe(&arena, &task);
    ck_assert(outline_read(&outline, &task, text));
    ck_assert_uint_eq(outline.full.arguments[1].shape.rows, 1000);
    ck_assert_int_eq(*(int *)outline.full.arguments[2].given, 700);
    float rows[2][1000];
    outline_fill(&outline, 0, (uint8_t *)rows, sizeof rows);
    const ProblemArgument *sample = &outline.sample.arguments[0];
    size_t columns = sample->shape.columns;
    ck_assert_float_eq(rows[1][999], ((float *)sample->given)[columns + 999 % columns]);
    outline_free(&outline);
    for (size_t length = 0; length < strlen(text) - 1; length += 7)
        ck_assert(!outline_read(&outline, &task, arena_copy(&arena, text, length)));
    arena_free(&arena);
}
END_TEST

START_TEST(positions_reach_as_far_as_at_the_full_size) {
    int starts[] = {0, 2, 5, 0, 2, 5, 0, 2};
    indices_extend(starts, COUNT_OF(starts), 3, (Reach){16, 3});
    ck_assert_mem_eq(starts, ((int[]){0, 2, 5, 7, 10, 12, 15, 16}), sizeof starts);

    int band[] = {3, 1, -1, 9, 3, 1, -1, 9};
    indices_extend(band, COUNT_OF(band), 4, (Reach){100000, 2});
    ck_assert_mem_eq(band, ((int[]){3, 1, -1, 9, 3, 1, -1, 9}), sizeof band);
    indices_extend(band, COUNT_OF(band), 4, (Reach){1000, 900});
    ck_assert_int_eq(band[2], -1);
    ck_assert_int_eq(band[3] / 100, 9);
    ck_assert_int_eq(band[5] / 100, 1);
}
END_TEST

START_TEST(times_are_given_to_two_figures) {
    static const struct {
        double milliseconds;
        const char *text;
    } rows[] = {{0.3427, "0.34"}, {0.0635, "0.064"}, {0.0999, "0.10"}, {0.9951, "1.0"},
                {3.13, "3.1"},    {9.96, "10"},      {16.9, "17"},     {1234, "1,200"}};
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        ck_assert_str_eq(estimate_milliseconds(&arena, rows[i].milliseconds), rows[i].text);
    arena_free(&arena);
}
END_TEST

START_TEST(a_slower_solution_is_not_called_the_best) {
    KernelForecast kernel = {
        "step", .longest = {.sentence = "DRAM at line 9", .place = {"a/lab.h", .line = 9}}};
    Estimate estimate = {"T4",
                         .milliseconds = 0.5,
                         .forecast = {.calibrated = true, .kernel_count = 2},
                         .slowest = &kernel,
                         .naive_milliseconds = 0.28,
                         .solution_milliseconds = 0.63};
    const TaskResult result = {
        .task = &(Task){.hardware.name = "4 x 4"}, .source = "a/edges.cu", .estimate = &estimate};
    Arena arena = {0};
    ck_assert_str_eq(estimate_text(&arena, &result),
                     "About 0.50 ms on a T4; naive 0.28, solution 0.63. Limited by DRAM at line 9 "
                     "of lab.h, in step. (Predicted for 4 x 4.)");
    arena_free(&arena);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("estimate");
    TCase *tests = tcase_create("estimate");
    tcase_set_timeout(tests, 120);
    tcase_add_loop_test(tests, an_abridged_launch_stands_for_the_whole, 0, COUNT_OF(jobs));
    tcase_add_test(tests, the_longest_block_is_not_the_one_that_was_abridged_least);
    tcase_add_test(tests, warps_that_do_the_same_are_abridged_alike);
    tcase_add_test(tests, a_loop_that_counts_nothing_is_left_to_run);
    tcase_add_test(tests, a_block_that_takes_most_of_the_limit_stands_for_all);
    tcase_add_test(tests, launches_past_the_limit_are_taken_to_be_like_the_last);
    tcase_add_loop_test(tests, launches_are_thinned_early_only_while_they_are_alike, 0, 2);
    tcase_add_test(tests, folded_memory_repeats_and_takes_no_room);
    tcase_add_test(tests, each_task_with_a_grid_has_a_current_outline_and_times);
    tcase_add_test(tests, an_outline_is_of_one_size_and_survives_damage);
    tcase_add_test(tests, positions_reach_as_far_as_at_the_full_size);
    tcase_add_test(tests, times_are_given_to_two_figures);
    tcase_add_test(tests, a_slower_solution_is_not_called_the_best);
    suite_add_tcase(suite, tests);
    return suite;
}
