/* The models of the caches, and the records of work that the gauge makes of small kernels. */
#include "device/machine.h"
#include "rig.h"
#include "test.h"
#include "timing/caches/l1.h"
#include "timing/caches/l2.h"
#include "timing/caches/queues.h"
#include "timing/gauge.h"
#include "timing/predict.h"

#include <string.h>

#define MB (UINT64_C(1) << 20)
#define BUFFER (UINT64_C(7) << 32)

/* In sectors, for each sector of the range. */
static DramTraffic sweep(L2 *l2, uint64_t bytes, uint32_t words, AccessKind kind) {
    DramTraffic traffic = {0};
    for (uint64_t at = 0; at < bytes; at += LINE_BYTES)
        if (sieve_keeps(sieve_piece(BUFFER + at)))
            l2_touch(l2, (Line){(BUFFER + at) / LINE_BYTES, words}, kind, &traffic);
    const double sectors = (double)bytes / SECTOR_BYTES;
    return (DramTraffic){traffic.reads / sectors, traffic.writes / sectors, 0,
                         traffic.fills / sectors};
}

START_TEST(l2_keeps_what_fits_and_loses_the_rest_by_degrees) {
    static const double megabytes[] = {8, 30, 40, 64};
    static const double misses[] = {0, 0, 0.5, 1};
    const uint64_t bytes = (uint64_t)megabytes[_i] * MB;
    L2 l2 = {0};
    l2_resize(&l2, 32.0 * MB, 48.0 * MB);
    ck_assert_double_eq_tol(sweep(&l2, bytes, UINT32_MAX, ACCESS_LOAD).reads, 1, 0.02);
    ck_assert_double_eq_tol(sweep(&l2, bytes, UINT32_MAX, ACCESS_LOAD).reads, misses[_i], 0.1);
    l2_free(&l2);
}
END_TEST

START_TEST(dram_is_read_in_pairs_of_sectors_and_for_stores_of_part_of_one) {
    L2 l2 = {0};
    l2_resize(&l2, 32.0 * MB, 48.0 * MB);
    ck_assert_double_eq_tol(sweep(&l2, 8 * MB, 1, ACCESS_LOAD).reads, 0.5, 0.02);
    l2_resize(&l2, 32.0 * MB, 40.0 * MB);
    const DramTraffic evens = sweep(&l2, 8 * MB, 0x55555555, ACCESS_STORE);
    const DramTraffic odds = sweep(&l2, 8 * MB, 0xAAAAAAAA, ACCESS_STORE);
    ck_assert_double_eq_tol(evens.fills, 1, 0.02);
    ck_assert_double_eq_tol(evens.reads + odds.reads, 0, 0.001);
    ck_assert_double_eq_tol(evens.writes + odds.writes, 1, 0.02);
    l2_free(&l2);
}
END_TEST

START_TEST(a_copy_warms_l2) {
    L2 l2 = {0};
    l2_resize(&l2, 32.0 * MB, 48.0 * MB);
    l2_stream(&l2, BUFFER, 0, 4 * MB, ACCESS_STORE);
    ck_assert_double_eq_tol(sweep(&l2, 8 * MB, UINT32_MAX, ACCESS_LOAD).reads, 0.5, 0.02);
    l2_free(&l2);
}
END_TEST

/* Each warp reads its own 32 lines again and again. They come here one warp after another. */
START_TEST(warps_that_run_side_by_side_share_l1) {
    enum { TURNS = 50, CAPACITY = 512 };
    const unsigned warps = _i ? 64 : 8;
    L1 l1 = {0};
    Reuse reuse = {0};
    l1_begin(&l1);
    for (unsigned warp = 0; warp < warps; warp++) {
        Footprint footprint = {.count = SIM_LANES};
        for (unsigned lane = 0; lane < SIM_LANES; lane++)
            footprint.lines[lane] = (Line){1000 + warp * SIM_LANES + lane, 1};
        for (uint32_t turn = 0; turn < TURNS; turn++)
            l1_touch(&l1, 0, 10 * turn, &footprint, &reuse);
    }
    l1.pressure.moments = 10 * TURNS;
    double shares[L1_GAPS];
    l1_miss_shares(&l1.pressure, CAPACITY, shares);
    double misses = 0;
    for (unsigned gap = 0; gap < L1_GAPS; gap++)
        misses += shares[gap] * reuse.sectors[gap];
    ck_assert_double_eq_tol(misses / warps / SIM_LANES, _i ? TURNS : 1, 0.5);
    l1_free(&l1);
}
END_TEST

START_TEST(a_queue_grows_with_the_grid_only_if_blocks_share_it) {
    Queues queues = {0};
    for (uint64_t block = 0; block < 4; block++)
        queues_add(&queues, 99, block, 10);
    ck_assert_double_eq_tol(queues_take_longest_share(&queues, 0.01), 1, 0.001);
    for (uint64_t block = 0; block < 4; block++)
        queues_add(&queues, 99 + block, block, 10);
    ck_assert_double_eq_tol(queues_take_longest_share(&queues, 0.01), 0.0025, 0.001);
}
END_TEST

/* For one warp of a block of 64 threads, on an H200. */
static double work_of(const char *body, WorkKind kind) {
    enum { BLOCKS = 200, WARPS = 2 };
    Machine machine;
    machine_parse("h200", &machine);
    const Figures figures = figures_of(machine.devices);
    Rig rig;
    rig_open(&rig, (SimOptions){0});
    Gauge *gauge = gauge_attach(rig.sim);
    gauge_expect(gauge, &figures, 32);
    ck_assert_int_eq(rig_run(&rig, "", body, BLOCKS, WARPS * SIM_LANES), SIM_OK);
    double amount = gauge_work(gauge)->of[kind] / BLOCKS / (kind < WORK_PATH_CYCLES ? WARPS : 1);
    rig_close(&rig);
    return amount;
}

#define KEEP "st.global.u32 [%mine], %r1;"
#define SHARED_AT(shift) \
    "and.b32 %r0, %t, 31; shl.b32 %r0, %r0, " shift "; mov.u32 %r7, tile; add.u32 %r0, %r0, %r7;"
#define FOUR_SHARED_LOADS                                                                      \
    "ld.shared.u32 %r1, [%r0]; ld.shared.u32 %r2, [%r0+4]; ld.shared.u32 %r3, [%r0+8];"        \
    "ld.shared.u32 %r4, [%r0+12]; add.u32 %r1, %r1, %r2; add.u32 %r3, %r3, %r4; add.u32 %r1, " \
    "%r1, %r3;" KEEP

START_TEST(neighbouring_shared_loads_merge_if_they_are_known_to_be_aligned) {
    ck_assert_double_eq_tol(work_of(SHARED_AT("4") FOUR_SHARED_LOADS, WORK_SHARED_CYCLES), 4, 0.1);
    ck_assert_double_eq_tol(work_of(SHARED_AT("4") FOUR_SHARED_LOADS, WORK_BANK_CONFLICT_CYCLES), 0,
                            0.1);
    ck_assert_double_eq_tol(work_of(SHARED_AT("2") FOUR_SHARED_LOADS, WORK_LOAD_STORE_CYCLES), 5,
                            0.1);
    ck_assert_double_eq_tol(
        work_of(SHARED_AT("7") "ld.shared.u32 %r1, [%r0];" KEEP, WORK_BANK_CONFLICT_CYCLES), 31,
        0.5);
}
END_TEST

START_TEST(moves_and_scaling_cost_nothing_and_a_division_much) {
    const double plain = work_of("add.u32 %r1, %t, %b;" KEEP, WORK_INSTRUCTIONS);
    ck_assert_double_eq(work_of("mov.u32 %r2, %t; shl.b32 %r3, %r2, 2; add.u32 %r1, %r3, %b;" KEEP,
                                WORK_INSTRUCTIONS),
                        plain);
    ck_assert_double_eq_tol(
        work_of("add.u32 %r2, %t, 1; rem.u32 %r1, %b, %r2;" KEEP, WORK_INSTRUCTIONS), plain + 17,
        2);
}
END_TEST

START_TEST(a_short_branch_is_issued_whether_or_not_it_is_taken) {
#define BRANCH(limit, side) \
    "mov.u32 %r1, %t; setp.ge.u32 %p0, %t, " limit "; @%p0 bra past;" side "past:" KEEP
#define SQUARE "mul.lo.u32 %r1, %r1, %r1;"
#define SQUARES SQUARE SQUARE SQUARE SQUARE SQUARE SQUARE SQUARE SQUARE
    ck_assert_double_eq(work_of(BRANCH("0", SQUARE), WORK_INSTRUCTIONS),
                        work_of(BRANCH("64", SQUARE), WORK_INSTRUCTIONS));
    ck_assert_double_eq(work_of(BRANCH("0", SQUARES), WORK_INSTRUCTIONS) + 8,
                        work_of(BRANCH("64", SQUARES), WORK_INSTRUCTIONS));
}
END_TEST

START_TEST(loads_wait_together_unless_one_needs_another) {
#define TWO_LOADS(base)                                    \
    "ld.global.cg.u32 %r2, [%in]; mad.wide.u32 %d0, " base \
    ", 4, %in; ld.global.cg.u32 %r3, [%d0+4096];"          \
    "add.u32 %r1, %r2, %r3;" KEEP
    const double together = work_of(TWO_LOADS("%t"), WORK_PATH_CYCLES);
    ck_assert_double_gt(together, 250);
    ck_assert_double_gt(work_of(TWO_LOADS("%r2"), WORK_PATH_CYCLES), 1.6 * together);
}
END_TEST

START_TEST(a_warp_combines_integers_for_one_address_but_not_floats) {
    ck_assert_double_eq(work_of("red.global.add.u32 [%in], %t;", WORK_ATOMIC_TURNS), 1);
    ck_assert_double_eq(work_of("red.global.add.f32 [%in], 0f3F800000;", WORK_ATOMIC_TURNS), 32);
}
END_TEST

#define WIDE "cvt.u64.u32 %d0, %t;"

START_TEST(a_warp_combines_64_bits_only_to_add_equal_values) {
    ck_assert_double_eq(work_of("red.global.add.u64 [%in], 1;", WORK_ATOMIC_TURNS), 1);
    ck_assert_double_eq(work_of(WIDE "red.global.add.u64 [%in], %d0;", WORK_ATOMIC_TURNS), 32);
    ck_assert_double_eq(work_of(WIDE "red.global.max.u64 [%in], %d0;", WORK_ATOMIC_TURNS), 32);
}
END_TEST

#define LOAD_AT(offset) "ld.global.u32 %r2, [%d0+" offset "]; add.u32 %r1, %r1, %r2;"
#define WORD(index) index "mad.wide.u32 %d0, %r0, 4, %in;"
#define IN_TURN WORD("mov.u32 %r0, %r7;")
#define SCATTERED WORD("mul.lo.u32 %r0, %r7, 40503; and.b32 %r0, %r0, 0x3FFFF;")
#define NEAR LOAD_AT("260") LOAD_AT("4") LOAD_AT("380")
#define FAR LOAD_AT("4") LOAD_AT("900") LOAD_AT("40000")
#define SOME(body) "{ setp.lt.u32 %p0, %t, 45; @!%p0 bra past;" body "past: }"

/* One for each fast path of a load. %r7 numbers the threads of the grid. */
static const char *const loads[] = {
    IN_TURN LOAD_AT("20"),
    IN_TURN NEAR,
    IN_TURN FAR,
    SOME(IN_TURN NEAR),
    SOME(SCATTERED LOAD_AT("0")),
    SCATTERED NEAR,
    SCATTERED FAR,
    WORD("shr.u32 %r0, %r7, 3; mul.lo.u32 %r0, %r0, 24;") NEAR,
    "mad.wide.u32 %d0, %r7, 16, %in; ld.global.v4.u32 {%r1, %r2, %r3, %r4}, [%d0];",
    "mad.wide.u32 %d0, %r7, 5, %in; ld.global.u8 %r1, [%d0];",
};

typedef struct Timed {
    double of[WORK_KINDS], microseconds;
    uint64_t pieces;
} Timed;

/* The second of two launches, on an H200 with an L2 that the loads overflow. */
static Timed time_loads(const char *body, SimOptions options) {
    enum { BLOCKS = 1024, THREADS = 64 };
    Machine machine;
    machine_parse("h200", &machine);
    Figures figures = figures_of(machine.devices);
    figures.l2_kept_bytes = MB / 32.0;
    figures.l2_lost_bytes = MB / 16.0;
    options.memory_limit = 8 * MB;
    options.instruction_limit = 100 * MB;
    Rig rig;
    rig_open_watched(&rig, options, RIG_BARE);
    rig.in = sim_allocate(rig.sim, ALLOCATION_DEVICE, 2 * MB, (Place){0});
    rig.out = sim_allocate(rig.sim, ALLOCATION_DEVICE, MB, (Place){0});
    Gauge *gauge = gauge_attach(rig.sim);
    Arena arena = {0};
    const char *kernel =
        arena_printf(&arena,
                     "mad.lo.u32 %%r7, %%b, %d, %%t; mov.u32 %%r1, 0; %s mov.u32 %%r5, 60;"
                     "busy: sub.s32 %%r5, %%r5, 1; setp.gt.s32 %%p1, %%r5, 0; @%%p1 bra busy; %s",
                     THREADS, body, KEEP);
    for (int launch = 0; launch < 2; launch++) {
        gauge_expect(gauge, &figures, 32);
        ck_assert_int_eq(rig_run(&rig, "", kernel, BLOCKS, THREADS), SIM_OK);
    }
    Timed timed = {.microseconds = predict_launch(&arena, gauge_work(gauge), &figures).microseconds,
                   sim_pieces(rig.sim)};
    memcpy(timed.of, gauge_work(gauge)->of, sizeof timed.of);
    arena_free(&arena);
    rig_close(&rig);
    return timed;
}

static void expect_same_time(const Timed *expected, Timed got) {
    for (int kind = 0; kind < WORK_KINDS; kind++)
        ck_assert_msg(got.of[kind] == expected->of[kind], "work of kind %d is %g, not %g", kind,
                      got.of[kind], expected->of[kind]);
    ck_assert_double_eq(got.microseconds, expected->microseconds);
}

START_TEST(two_threads_predict_what_one_does) {
    const Timed one = time_loads(loads[_i], (SimOptions){.threads = 1});
    const Timed two = time_loads(loads[_i], (SimOptions){.threads = 2});
    ck_assert_uint_eq(one.pieces, 0);
    ck_assert_uint_gt(two.pieces, 0);
    expect_same_time(&one, two);
}
END_TEST

/* The plain paths tell of every load. */
START_TEST(the_fast_paths_tell_of_every_load_that_l2_follows) {
    const Timed plain = time_loads(loads[_i], (SimOptions){.plain = true});
    ck_assert_double_gt(plain.of[WORK_DRAM_READS], 0);
    expect_same_time(&plain, time_loads(loads[_i], (SimOptions){0}));
    expect_same_time(&plain, time_loads(loads[_i], (SimOptions){.portable = true}));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("gauge");
    TCase *tests = tcase_create("gauge");
    tcase_add_loop_test(tests, l2_keeps_what_fits_and_loses_the_rest_by_degrees, 0, 4);
    tcase_add_test(tests, dram_is_read_in_pairs_of_sectors_and_for_stores_of_part_of_one);
    tcase_add_test(tests, a_copy_warms_l2);
    tcase_add_loop_test(tests, warps_that_run_side_by_side_share_l1, 0, 2);
    tcase_add_test(tests, a_queue_grows_with_the_grid_only_if_blocks_share_it);
    tcase_add_test(tests, neighbouring_shared_loads_merge_if_they_are_known_to_be_aligned);
    tcase_add_test(tests, moves_and_scaling_cost_nothing_and_a_division_much);
    tcase_add_test(tests, a_short_branch_is_issued_whether_or_not_it_is_taken);
    tcase_add_test(tests, loads_wait_together_unless_one_needs_another);
    tcase_add_test(tests, a_warp_combines_integers_for_one_address_but_not_floats);
    tcase_add_test(tests, a_warp_combines_64_bits_only_to_add_equal_values);
    tcase_add_loop_test(tests, two_threads_predict_what_one_does, 0, COUNT_OF(loads));
    tcase_add_loop_test(tests, the_fast_paths_tell_of_every_load_that_l2_follows, 0,
                        COUNT_OF(loads));
    tcase_set_timeout(tests, 60);
    suite_add_tcase(suite, tests);
    return suite;
}
