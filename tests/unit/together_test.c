/* What lanes do together: the fast paths against their definitions, and when a copy lands. */
#include "checks/disturb.h"
#include "rig.h"
#include "test.h"

#include "base/random.h"

#include <string.h>

enum { THREADS = 96, WORDS = 4 * THREADS };

/* Products have a fast path only where the exponents are moderate, so these make them so. */
#define MASKED(keep, set)                                                                        \
    "{ .reg .b32 a<4>, c<2>, d<8>; lop3.b32 a0, %r0, " keep ", " set ", 0xEA;"                   \
    "lop3.b32 a1, %r1, " keep ", " set ", 0xEA; and.b32 a2, %r2, " keep "; shr.u32 c0, %r3, 31;" \
    "or.b32 a2, a2, " set                                                                        \
    "; mul.lo.s32 a3, a1, c0; lop3.b32 c0, %r3, 0x8FFFFFFF, 0x38000000, 0xEA;"                   \
    "lop3.b32 c1, %r2, 0xB7FFB7FF, 0x30000000, 0xEA;"
#define HALVES MASKED("0xBFFFBFFF", "0")
#define LARGE_HALVES MASKED("0x83FF83FF", "0x78007800")
#define BRAIN_HALVES MASKED("0x8FFF8FFF", "0x30003000")
#define SINGLES MASKED("0x8FFFFFFF", "0x30000000")
#define EIGHT_A "{a0, a1, a2, a3, a1, a3, a0, a2}"
#define EIGHT_C "{c0, c1, c1, 0, c0, c0, c1, 0}"
#define EIGHT_D "{d0, d1, d2, d3, d4, d5, d6, d7}"
#define FOLD_2 "mad.lo.s32 %r4, d0, 77, d1; }"
#define FOLD_4 "mad.lo.s32 d0, d0, 5, d2; mad.lo.s32 d1, d1, 9, d3;" FOLD_2
#define FOLD_8                                                                       \
    "mad.lo.s32 d0, d0, 3, d4; mad.lo.s32 d1, d1, 7, d5; mad.lo.s32 d2, d2, 11, d6;" \
    "mad.lo.s32 d3, d3, 13, d7;" FOLD_4
#define MMA(types)            \
    "mma.sync.aligned." types \
    " {d0, d1, d2, d3}, {a0, a1, a2, a3}, {a2, a0}, {c0, c1, 0, c0};" FOLD_4
#define WMMA(shape)                                                                      \
    "wmma.mma.sync.aligned.row.col." shape ".f32.f32 " EIGHT_D ", " EIGHT_A ", " EIGHT_A \
    ", " EIGHT_C ";" FOLD_8

/* Each thread has four words in %r0 to %r3, and leaves a result in %r4. */
static const char *const bodies[] = {
    "shfl.sync.up.b32 %r4|%p0, %r0, %r1, %r2, -1; @%p0 not.b32 %r4, %r4;",
    "shfl.sync.down.b32 %r4|%p0, %r0, %r1, %r2, -1; @%p0 not.b32 %r4, %r4;",
    "shfl.sync.bfly.b32 %r4|%p0, %r0, %r1, %r2, -1; @%p0 not.b32 %r4, %r4;",
    "shfl.sync.idx.b32 %r4|%p0, %r0, %r1, %r2, -1; @%p0 not.b32 %r4, %r4;",
    "mov.b32 %r4, %r0; shfl.sync.bfly.b32 %r4, %r4, %r4, 31, -1;",
    "and.b32 %r1, %r1, 7; mad.wide.u32 %d1, %r1, 4, %in; atom.global.add.u32 %r4, [%d1+8192], %r0;",
    "atom.global.add.f32 %r4, [%d0], %r1; atom.global.add.f32 %r4, [%d0], %r2; ld.u32 %r4, [%d0];",
    "st.shared.b32 [%r7], %r0; red.shared.add.f32 [%r7], %r1; ld.shared.b32 %r4, [%r7];",
    HALVES MMA("m16n8k16.row.col.f32.f16.f16.f32"),
    LARGE_HALVES MMA("m16n8k16.row.col.f32.f16.f16.f32"),
    MASKED("0x03FF03FF", "0x7BF07BF0") MMA("m16n8k16.row.col.f32.f16.f16.f32"),
    MASKED("-1", "0") MMA("m16n8k16.row.col.f32.f16.f16.f32"),
    BRAIN_HALVES MMA("m16n8k16.row.col.f32.bf16.bf16.f32"),
    SINGLES MMA("m16n8k8.row.col.f32.tf32.tf32.f32"),
    MASKED("-1", "0") MMA("m16n8k32.row.col.s32.s8.u8.s32"),
    HALVES "mma.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16 {d0, d1}, {a0, a1, a2, a3}, {a2, "
           "a0}, {c1, a0};" FOLD_2,
    HALVES WMMA("m16n16k16"),
    HALVES WMMA("m8n32k16"),
    HALVES WMMA("m32n8k16"),
    SINGLES "wmma.mma.sync.aligned.row.col.m16n16k8.f32.tf32.tf32.f32 " EIGHT_D
            ", {a0, a1, a2, a3}, {a3, a2, a0, a1}, " EIGHT_C ";" FOLD_8,
};

/* Often a float that is tiny or not finite. */
static uint32_t draw(Random *random) {
    static const uint32_t masks[] = {0x807FFFFF, 0x81FFFFFF, 0x8D000003,
                                     0x80000000, UINT32_MAX, UINT32_MAX};
    uint64_t bits = random_next(random);
    return ((uint32_t)bits & masks[(bits >> 32) % COUNT_OF(masks)]) | (bits >> 60 ? 0 : 0x7F800000);
}

static void run(const char *body, bool plain, uint64_t seed, uint32_t *results) {
    Rig rig;
    rig_open(&rig, (SimOptions){.plain = plain});
    Random random = {seed};
    for (size_t i = 0; i < WORDS; i++)
        memcpy(rig.in->bytes + 4 * i, &(uint32_t){draw(&random)}, 4);
    const char *whole = arena_printf(
        &rig.findings.arena,
        "mad.wide.u32 %%d0, %%t, 16, %%in; ld.global.v4.u32 {%%r0, %%r1, %%r2, %%r3}, [%%d0];"
        "mov.u32 %%r7, tile; mad.lo.s32 %%r7, %%t, 4, %%r7; %s st.global.u32 [%%mine], %%r4;",
        body);
    ck_assert_int_eq(rig_run(&rig, "", whole, 1, THREADS), SIM_OK);
    ck_assert_uint_eq(rig.findings.count, 0);
    memcpy(results, rig.out->bytes, THREADS * sizeof *results);
    rig_close(&rig);
}

START_TEST(shuffles_atomics_and_products_agree_with_their_definitions) {
    for (uint64_t seed = 1; seed <= 20; seed++) {
        uint32_t expected[THREADS];
        uint32_t got[THREADS];
        run(bodies[_i], true, seed, expected);
        run(bodies[_i], false, seed, got);
        ck_assert_mem_eq(expected, got, sizeof got);
    }
}
END_TEST

#define COPY(to) "cp.async.ca.shared.global [tile+" #to "], [%in], 4;"
#define COMMIT "cp.async.commit_group;"
#define BARRIER "mbarrier.init.shared.b64 [tile+8], 1;"
#define TIE "cp.async.mbarrier.arrive.noinc.shared.b64 [tile+8];"
#define TEST_PHASE(parity) "mbarrier.test_wait.parity.shared.b64 %p0, [tile+8], " #parity ";"

/* tile[0] holds 1 before a copy of 2 to it, and is then read. */
static const struct {
    const char *body;
    bool lands;
} copies[] = {
    {COPY(0), false},
    {COPY(0) COMMIT, false},
    {COPY(0) "cp.async.wait_group 0;", false},
    {COPY(0) "cp.async.wait_all;", true},
    {COPY(0) COMMIT "cp.async.wait_group 0;", true},
    {COPY(0) COMMIT "cp.async.wait_group 1;", false},
    {COPY(0) COMMIT COMMIT "cp.async.wait_group 1;", true},
    {COPY(4) COMMIT COPY(0) COMMIT "cp.async.wait_group 1;", false},
    {COPY(0) COMMIT COPY(4) COMMIT "cp.async.wait_group 1;", true},
    {COPY(0) COPY(0) "bar.sync 0;", false},
    {BARRIER COPY(0) TIE, false},
    {BARRIER COPY(0) TIE TEST_PHASE(0), true},
    {BARRIER TIE COPY(0) TEST_PHASE(0), false},
};

START_TEST(a_copy_lands_at_its_wait) {
    Rig rig;
    rig_open(&rig, (SimOptions){0});
    const char *body = arena_printf(
        &rig.findings.arena,
        "st.global.u32 [%%in], 2; st.shared.u32 [tile], 1; %s ld.shared.u32 %%r0, [tile]; "
        "st.global.u32 [%%out], %%r0;"
        "cp.async.wait_all; ld.shared.u32 %%r0, [tile]; st.global.u32 [%%out+4], %%r0;",
        copies[_i].body);
    ck_assert_int_eq(rig_run(&rig, "", body, 1, 1), SIM_OK);
    ck_assert_uint_eq(rig_word(&rig, 0), copies[_i].lands ? 2 : 1);
    ck_assert_uint_eq(rig_word(&rig, 1), 2);
    ck_assert_uint_eq(rig.findings.count, !copies[_i].lands);
    rig_close(&rig);
}
END_TEST

START_TEST(an_instruction_of_several_ops_counts_once) {
    uint64_t instructions[2];
    for (int lowered = 0; lowered <= 1; lowered++) {
        Rig rig;
        rig_open(&rig, (SimOptions){0});
        const char *body =
            !lowered
                ? ""
                : "wmma.load.a.sync.aligned.col.m16n16k16.global.bf16 {%r0, %r1, %r2, %r3}, [%in];"
                  "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 {%r4, %r5, %r6, %r7}, {%r0, "
                  "%r1, %r2, %r3}, {%r0, %r1}, {0, 0, 0, 0};"
                  "redux.sync.add.u32 %r0, %t, -1; cp.async.ca.shared.global [tile], [%in], 16, "
                  "%t;";
        ck_assert_int_eq(rig_run(&rig, "", body, 1, SIM_LANES), SIM_OK);
        const uint64_t *counts = rig.profile.total.of;
        instructions[lowered] = counts[COUNTER_INSTRUCTIONS];
        ck_assert_uint_eq(counts[COUNTER_MATRIX_MULTIPLY_ADDS], lowered ? 16 * 8 * 16 : 0);
        ck_assert_uint_eq(counts[COUNTER_WARP_REDUCTIONS], (uint64_t)lowered);
        ck_assert_uint_eq(counts[COUNTER_ASYNCHRONOUS_COPIES], (uint64_t)lowered);
        rig_close(&rig);
    }
    ck_assert_uint_eq(instructions[1] - instructions[0], 4);
}
END_TEST

#define WAIT(left) "cp.async.wait_group " #left ";"
#define SYNC "bar.sync 0;"
#define PRODUCT                                                                                  \
    "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%r4, %r5, %r6, %r7}, {%r1, %r1}, {%r1}, " \
    "{%r2, %r2, %r2, %r2};"
/* The factors are all 1, and the addends 2. Thread t has the 16 bytes at %r3. */
#define SET_UP                                                             \
    "mov.b32 %r1, 0x3C003C00; mov.f32 %r2, 0f40000000; mov.u32 %r3, tile;" \
    "mad.lo.u32 %r3, %t, 16, %r3; shr.u32 %r0, %t, 5;"
#define FOUR "cp.async.ca.shared.global [%r3], [%in], 4;" COMMIT
#define EIGHT "cp.async.ca.shared.global [%r3+8], [%in], 8;" COMMIT
#define IN_WARP(warp, body) \
    "setp.ne.u32 %p0, %r0, " #warp "; @%p0 bra past" #warp ";" body "past" #warp ":"

/* In a block of two warps. */
static const struct {
    const char *body;
    unsigned bytes;
} overlaps[] = {
    {FOUR WAIT(0) PRODUCT, 0},
    {PRODUCT FOUR WAIT(0), 0},
    {FOUR WAIT(0) SYNC PRODUCT SYNC EIGHT WAIT(0) SYNC PRODUCT, 0},
    {FOUR PRODUCT WAIT(0), 64 * 4},
    {FOUR PRODUCT PRODUCT SYNC PRODUCT WAIT(0), 64 * 4},
    {FOUR PRODUCT WAIT(0) PRODUCT PRODUCT, 64 * 4},
    {FOUR PRODUCT WAIT(0) SYNC PRODUCT PRODUCT PRODUCT PRODUCT PRODUCT, 64 * 4 / 2},
    {IN_WARP(0, EIGHT) PRODUCT SYNC WAIT(0) IN_WARP(1, FOUR) PRODUCT WAIT(0), 32 * (8 + 4)},
    {FOUR EIGHT WAIT(1) SYNC PRODUCT WAIT(0), 64 * 8},
    {EIGHT FOUR WAIT(1) SYNC PRODUCT WAIT(0), 64 * 4},
    {FOUR WAIT(0) SYNC IN_WARP(0, EIGHT WAIT(0)) IN_WARP(1, PRODUCT) SYNC, 32 * 8},
    {FOUR WAIT(0) SYNC IN_WARP(1, EIGHT WAIT(0)) IN_WARP(0, PRODUCT), 32 * 8},
    {IN_WARP(0, EIGHT WAIT(0)) SYNC IN_WARP(1, PRODUCT), 0},
    {IN_WARP(0, EIGHT) SYNC IN_WARP(1, PRODUCT) SYNC WAIT(0), 32 * 8},
};

START_TEST(a_copy_is_overlapped_by_a_product_before_its_wait) {
    for (int reversed = 0; reversed <= 1; reversed++) {
        Rig rig;
        rig_open(&rig, (SimOptions){0});
        rig.order_seed = reversed ? SIM_ORDER_REVERSED : 0;
        const char *body = arena_printf(&rig.findings.arena, "%s%s", SET_UP, overlaps[_i].body);
        ck_assert_int_eq(rig_run(&rig, "", body, 3, 2 * SIM_LANES), SIM_OK);
        ck_assert_uint_eq(rig.findings.count, 0);
        ck_assert_uint_eq(rig.profile.total.of[COUNTER_OVERLAPPED_COPY_BYTES],
                          3 * overlaps[_i].bytes);
        rig_close(&rig);
    }
}
END_TEST

static const char *const products_of_ones[] = {
    SET_UP PRODUCT "st.global.u32 [%mine], %r4;",
    SET_UP
    "mma.sync.aligned.m8n8k4.row.col.f32.f16.f16.f32 {%r4, _, _, _, _, _, _, _}, {%r1, %r1}, "
    "{%r1, %r1}, {%r2, %r2, %r2, %r2, %r2, %r2, %r2, %r2}; st.global.u32 [%mine], %r4;",
};

START_TEST(a_disturbed_product_gives_its_addend) {
    enum { TWO = 0x40000000 };
    for (int disturbed = 0; disturbed <= 1; disturbed++) {
        Rig rig;
        rig_open(&rig, (SimOptions){0});
        disturb_attach(rig.sim, disturbed ? DISTURB_PRODUCTS : 0);
        ck_assert_int_eq(rig_run(&rig, "", products_of_ones[_i], 1, SIM_LANES), SIM_OK);
        ck_assert_int_eq(rig_word(&rig, 0) == TWO, disturbed);
        rig_close(&rig);
    }
}
END_TEST

/* The types of wmma's factors and sums, the types that its product names, and their registers. */
static const struct {
    const char *shape, *factors, *sums, *product;
    unsigned a, b, c;
    uint32_t keep, set; /* make a drawn word a moderate factor or sum */
} tiles[] = {
#define IN_THREE_SHAPES(factors, sums, product, narrow, square, wide, c, keep, set) \
    {"m16n16k16", factors, sums, product, square, square, c, keep, set},            \
        {"m32n8k16", factors, sums, product, wide, narrow, c, keep, set}, {         \
        "m8n32k16", factors, sums, product, narrow, wide, c, keep, set              \
    }
    IN_THREE_SHAPES("f16", "f32", "f32.f32", 8, 8, 8, 8, 0x83FF83FF, 0x3C003C00),
    IN_THREE_SHAPES("f16", "f16", "f16.f16", 8, 8, 8, 4, 0x83FF83FF, 0x3C003C00),
    IN_THREE_SHAPES("bf16", "f32", "f32.bf16.bf16.f32", 2, 4, 8, 8, 0x807F807F, 0x3F803F80),
    IN_THREE_SHAPES("s8", "s32", "s32.s8.s8.s32", 1, 2, 4, 8, UINT32_MAX, 0),
    {"m16n16k8", "tf32", "f32", "f32.tf32.tf32.f32", 4, 4, 8, 0x807FFFFF, 0x3F800000},
};

enum { TILE_WORDS = 32 * 32 };

static const char *registers(Arena *arena, char name, unsigned count) {
    const char *list = arena_printf(arena, "{%c0", name);
    for (unsigned i = 1; i < count; i++)
        list = arena_printf(arena, "%s, %c%u", list, name, i);
    return arena_printf(arena, "%s}", list);
}

/* Each bit of `layouts` turns one of the four matrices. Returns what lane 0 held of the sums. */
static uint32_t multiply_tiles(size_t which, unsigned layouts, unsigned disturb, uint32_t *words) {
    Rig rig;
    rig_open(&rig, (SimOptions){0});
    disturb_attach(rig.sim, disturb);
    Random random = {1};
    for (size_t i = 0; i < 3 * TILE_WORDS; i++) {
        uint32_t word = ((uint32_t)random_next(&random) & tiles[which].keep) | tiles[which].set;
        memcpy(rig.in->bytes + 4 * i, &word, sizeof word);
    }
    memset(rig.out->bytes, 0, TILE_WORDS * sizeof *words);
    Arena *arena = &rig.findings.arena;
    const unsigned counts[] = {tiles[which].a, tiles[which].b, tiles[which].c};
    const char *lies[4];
    const char *held[3];
    const char *body = "{ .reg .b32 a<8>, b<8>, c<8>;";
    for (int i = 0; i < 4; i++)
        lies[i] = layouts >> i & 1 ? "col" : "row";
    for (int i = 0; i < 3; i++) {
        held[i] = registers(arena, "abc"[i], counts[i]);
        body = arena_printf(arena, "%s wmma.load.%c.sync.aligned.%s.%s.%s %s, [%%in+%d], 32;", body,
                            "abc"[i], lies[i], tiles[which].shape,
                            i < 2 ? tiles[which].factors : tiles[which].sums, held[i],
                            4 * TILE_WORDS * i);
    }
    body = arena_printf(arena,
                        "%s wmma.mma.sync.aligned.%s.%s.%s.%s %s, %s, %s, %s;"
                        "wmma.store.d.sync.aligned.%s.%s.%s [%%out], %s, 32;"
                        "st.global.u32 [%%mine+%d], c0; }",
                        body, lies[0], lies[1], tiles[which].shape, tiles[which].product, held[2],
                        held[0], held[1], held[2], lies[3], tiles[which].shape, tiles[which].sums,
                        held[2], 4 * TILE_WORDS);
    ck_assert_int_eq(rig_run(&rig, "", body, 1, SIM_LANES), SIM_OK);
    ck_assert_uint_eq(rig.findings.count, 0);
    memcpy(words, rig.out->bytes, TILE_WORDS * sizeof *words);
    uint32_t first = rig_word(&rig, TILE_WORDS);
    rig_close(&rig);
    return first;
}

START_TEST(another_layout_moves_the_elements_but_keeps_the_product) {
    for (unsigned layouts = 0; layouts < 16; layouts++) {
        uint32_t usual[TILE_WORDS];
        uint32_t moved[TILE_WORDS];
        ck_assert_uint_ne(multiply_tiles((size_t)_i, layouts, 0, usual),
                          multiply_tiles((size_t)_i, layouts, DISTURB_LAYOUT, moved));
        ck_assert_mem_eq(usual, moved, sizeof usual);
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("together");
    TCase *tests = tcase_create("together");
    tcase_set_timeout(tests, 300);
    tcase_add_loop_test(tests, shuffles_atomics_and_products_agree_with_their_definitions, 0,
                        COUNT_OF(bodies));
    tcase_add_loop_test(tests, a_copy_lands_at_its_wait, 0, COUNT_OF(copies));
    tcase_add_test(tests, an_instruction_of_several_ops_counts_once);
    tcase_add_loop_test(tests, a_copy_is_overlapped_by_a_product_before_its_wait, 0,
                        COUNT_OF(overlaps));
    tcase_add_loop_test(tests, a_disturbed_product_gives_its_addend, 0, COUNT_OF(products_of_ones));
    tcase_add_loop_test(tests, another_layout_moves_the_elements_but_keeps_the_product, 0,
                        COUNT_OF(tiles));
    suite_add_tcase(suite, tests);
    return suite;
}
