/* What the simulator promises to observers and hooks, and the orders that a launch may ask for. */
#include "checks/set_bytes.h"
#include "rig.h"
#include "sim/hook.h"
#include "sim/view.h"
#include "test.h"

#include <string.h>

typedef struct Watcher {
    ObserverId id;
    bool watches;
    unsigned instructions, allocated, freed;
    uint64_t written, copied;
} Watcher;

/* Without const, as the first release had it. */
static void watch_frame(void *state, Frame *frame) {
    const Watcher *watcher = state;
    if (frame->shadows[watcher->id].data == NULL)
        frame->shadows[watcher->id].data = heap_zeroed(1, sizeof(ObserverId));
    *(ObserverId *)frame->shadows[watcher->id].data = watcher->id;
    if (watcher->watches)
        frame_watch(frame, watcher->id);
}

static void count_instruction(void *state, const Warp *warp, const Op *op, Lanes lanes) {
    (void)op, (void)lanes;
    Watcher *watcher = state;
    watcher->instructions += *(ObserverId *)warp->frame->shadows[watcher->id].data == watcher->id;
}

START_TEST(many_observers_take_instructions_beside_the_unset_check) {
    enum { WATCHERS = 70 };
    Watcher watchers[WATCHERS];
    Rig rig;
    rig_open(&rig, (SimOptions){0});
    rig_run(&rig, "", "", 1, 1);
    uint64_t before = sim_instructions(rig.sim);
    for (size_t i = 0; i < WATCHERS; i++) {
        watchers[i] = (Watcher){.watches = i % 2 == 0};
        sim_observe(rig.sim, (Observer){&watchers[i], .frame_begin = watch_frame,
                                        .instruction = count_instruction, .id = &watchers[i].id});
    }
    rig_run(&rig, "",
            "ld.shared.u32 %r0, [tile]; mad.wide.u32 %d0, %r0, 4, %in; ld.u32 %r1, [%d0];", 2, 64);
    for (size_t i = 0; i < WATCHERS; i++)
        ck_assert_uint_eq(watchers[i].instructions,
                          watchers[i].watches ? sim_instructions(rig.sim) - before : 0);
    ck_assert(findings_has(&rig.findings, FINDING_UNINITIALISED));
    rig_close(&rig);
}
END_TEST

static void count_allocated(void *state, const Allocation *memory) {
    Watcher *watcher = state;
    ck_assert_ptr_null(memory->shadows[watcher->id].data);
    memory->shadows[watcher->id].data = heap_zeroed(1, 1);
    watcher->allocated++;
}

static void count_freed(void *state, const Allocation *memory) {
    Watcher *watcher = state;
    watcher->freed += memory->shadows[watcher->id].data != NULL;
}

static void count_written(void *state, const Allocation *memory, uint64_t offset, uint64_t size,
                          Place place) {
    (void)memory, (void)offset, (void)place;
    ((Watcher *)state)->written += size;
}

static void count_copied(void *state, const MemoryCopy *copy) {
    ((Watcher *)state)->copied += copy->size * lanes_count(copy->lanes);
}

START_TEST(an_observer_hears_the_whole_life_of_memory) {
    Watcher watcher = {0};
    Rig rig;
    rig_open(&rig, (SimOptions){0});
    sim_observe(rig.sim,
                (Observer){&watcher, .allocated = count_allocated, .freed = count_freed,
                           .written = count_written, .copied = count_copied, .id = &watcher.id});
    unsigned earlier = watcher.allocated;
    ck_assert_uint_ge(earlier, 2);
    Allocation *memory = sim_allocate(rig.sim, ALLOCATION_DEVICE, 16, (Place){0});
    allocation_write(memory, 1, "abcde", 5, (Place){0});
    allocation_copy(rig.out, 8, memory, 0, 7, (Place){0});
    sim_free(rig.sim, memory, (Place){0});
    ck_assert(watcher.allocated == earlier + 1 && watcher.freed == 1);
    ck_assert(watcher.written == 5 && watcher.copied == 7);
    ck_assert(allocation_is_set(rig.out, 9, 5));
    ck_assert(!allocation_is_set(rig.out, 8, 1) && !allocation_is_set(rig.out, 14, 1));
    rig_run(&rig, ".func take(.param .b32 x) { ret; }",
            "{ .param .b32 x; st.param.b32 [x], %t; call take, (x); }", 1, 3);
    ck_assert_uint_eq(watcher.copied, 7 + 3 * 4);
    rig_close(&rig);
    ck_assert_uint_eq(watcher.freed, watcher.allocated);
}
END_TEST

static void fill_input(void *state, Sim *sim, const Launch *launch) {
    (void)sim;
    allocation_fill(state, 0, 1, 4, launch->place);
}

static void double_loads(void *state, const Access *access, Row *rows) {
    if (access->kind == ACCESS_LOAD && access->memory == state)
        rows[access->op->out[0]].lane[0] *= 2;
}

START_TEST(a_hook_changes_memory_and_loads) {
    Rig rig;
    rig_open(&rig, (SimOptions){0});
    sim_hook(rig.sim, (Hook){rig.in, .before_launch = fill_input, .after_access = double_loads});
    rig_run(&rig, "", "ld.global.u32 %r0, [%in]; st.global.u32 [%out], %r0;", 1, 1);
    ck_assert_uint_eq(rig_word(&rig, 0), 0x02020202);
    rig_close(&rig);
}
END_TEST

enum { BLOCKS = 10, WARPS = 4, WAVE = 4 };

/* Each warp takes a ticket, which says when it ran. */
static void take_tickets(uint64_t seed, uint32_t tickets[BLOCKS * WARPS]) {
    Rig rig;
    rig_open(&rig, (SimOptions){0});
    rig.order_seed = seed;
    rig.resident_blocks = WAVE;
    rig_run(&rig, "", "atom.global.add.u32 %r0, [%in], 1; st.global.u32 [%mine], %r0;", BLOCKS,
            WARPS * SIM_LANES);
    uint64_t seen = 0;
    for (uint32_t warp = 0; warp < BLOCKS * WARPS; warp++) {
        tickets[warp] = rig_word(&rig, (size_t)warp * SIM_LANES) / SIM_LANES;
        ck_assert_uint_eq(tickets[warp] / (WAVE * WARPS), warp / (WAVE * WARPS));
        seen |= UINT64_C(1) << tickets[warp];
    }
    ck_assert_uint_eq(seen, low_bits(BLOCKS * WARPS));
    ck_assert_uint_eq(rig.findings.count, 0);
    rig_close(&rig);
}

START_TEST(a_seed_gives_one_order_within_each_wave) {
    uint32_t first[BLOCKS * WARPS];
    uint32_t second[BLOCKS * WARPS];
    take_tickets(0, first);
    take_tickets(SIM_ORDER_REVERSED, second);
    for (uint32_t warp = 0; warp < WAVE * WARPS; warp++)
        ck_assert(first[warp] == warp && second[warp] == WAVE * WARPS - 1 - warp);
    take_tickets(7, first);
    take_tickets(7, second);
    ck_assert_mem_eq(first, second, sizeof first);
    take_tickets(8, second);
    ck_assert_mem_ne(first, second, sizeof first);
}
END_TEST

/* Each block waits for the one before it. The rig's limit would not allow a cost that is square. */
START_TEST(a_chain_of_blocks_ends_in_any_order) {
    enum { LENGTH = 1500 };
    Rig rig;
    rig_open(&rig, (SimOptions){0});
    rig.order_seed = (uint64_t)_i;
    rig.resident_blocks = 1000;
    ck_assert_int_eq(
        rig_run(&rig, "",
                "WAIT: ld.volatile.global.u32 %r0, [%in]; setp.ne.s32 %p0, %r0, %b;"
                "@%p0 bra WAIT; red.global.add.u32 [%in], 1; st.global.u32 [%mine], 1;",
                LENGTH, 1),
        SIM_OK);
    ck_assert(allocation_is_set(rig.out, 0, LENGTH * sizeof(uint32_t)));
    rig_close(&rig);
}
END_TEST

/* Each block takes one ticket before a barrier and one after it, and stores how far apart they are.
 */
START_TEST(only_in_a_shuffled_order_is_a_block_overtaken) {
    enum { LENGTH = 200, THREADS = 2 * SIM_LANES, OVERTAKERS = 100 };
    Rig rig;
    rig_open(&rig, (SimOptions){0});
    rig.order_seed = (uint64_t)_i;
    rig_run(&rig, "",
            "atom.global.add.u32 %r0, [%in], 1; bar.sync 0; bar.sync 0;"
            "atom.global.add.u32 %r1, [%in], 1; sub.u32 %r0, %r1, %r0; st.global.u32 [%mine], %r0;",
            LENGTH, THREADS);
    uint32_t overtaken = 0;
    for (size_t block = 0; block < LENGTH; block++)
        overtaken += rig_word(&rig, block * THREADS) / (2 * THREADS);
    ck_assert_uint_eq(overtaken, rig.order_seed > SIM_ORDER_REVERSED ? OVERTAKERS : 0);
    rig_close(&rig);
}
END_TEST

/* Lane 0 of each warp looks at a word, and swaps if it is 0. One that then loses counts itself. */
START_TEST(out_of_order_a_swap_can_lose_after_a_look) {
    Rig rig;
    rig_open(&rig, (SimOptions){0});
    rig.order_seed = (uint64_t)_i;
    rig_run(&rig, "",
            "and.b32 %r1, %t, 31; setp.ne.s32 %p0, %r1, 0; @%p0 bra END;"
            "ld.volatile.global.u32 %r0, [%in]; setp.ne.s32 %p0, %r0, 0; @%p0 bra END;"
            "atom.global.cas.b32 %r0, [%in], 0, 1; red.global.add.u32 [%in+4], %r0; END:",
            1, WARPS * SIM_LANES);
    uint32_t losers = 0;
    memcpy(&losers, rig.in->bytes + sizeof losers, sizeof losers);
    ck_assert_uint_eq(losers, _i == 0 ? 0 : WARPS - 1);
    rig_close(&rig);
}
END_TEST

/* Every lane takes a lock, and gives it back with another compare-and-swap. */
START_TEST(pauses_do_not_hold_up_a_lock) {
    Rig rig;
    rig_open(&rig, (SimOptions){0});
    rig.order_seed = (uint64_t)_i;
    ck_assert_int_eq(rig_run(&rig, "",
                             "TAKE: atom.global.cas.b32 %r0, [%in], 0, 1; setp.ne.s32 %p0, %r0, 0;"
                             "@%p0 bra TAKE; red.global.add.u32 [%in+4], 1;"
                             "atom.global.cas.b32 %r0, [%in], 1, 0;",
                             2, WARPS * SIM_LANES),
                     SIM_OK);
    uint32_t holders = 0;
    memcpy(&holders, rig.in->bytes + sizeof holders, sizeof holders);
    ck_assert_uint_eq(holders, 2 * WARPS * SIM_LANES);
    rig_close(&rig);
}
END_TEST

static void count_and_expect_lanes(void *state, const Access *access) {
    ck_assert_uint_ne(access->lanes, 0);
    ++*(unsigned *)state;
}

START_TEST(a_request_that_misses_a_surface_is_told_to_nobody) {
    Rig rig;
    unsigned told = 0;
    rig_open(&rig, (SimOptions){0});
    sim_observe(rig.sim, (Observer){&told, .before_access = count_and_expect_lanes,
                                    .after_access = count_and_expect_lanes});
    sim_texture_create(rig.sim, &(Texture){TEXTURE_ARRAY, rig.in->address, .pitch = 16, .width = 4,
                                           .channels = 1, .channel_bytes = 4, .surface = true});
    rig_run(&rig, "",
            "sust.b.1d.cg.b32.zero [1, {16}], %t; mov.u32 %r0, 7;"
            "suld.b.1d.b32.zero %r0, [1, {16}]; st.global.u32 [%mine], %r0;",
            1, 32);
    ck_assert_uint_eq(told, 2);
    ck_assert_uint_eq(rig_word(&rig, 5), 0);
    ck_assert_uint_eq(rig.findings.count, 0);
    rig_close(&rig);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("observers");
    TCase *tests = tcase_create("observers");
    tcase_add_test(tests, many_observers_take_instructions_beside_the_unset_check);
    tcase_add_test(tests, an_observer_hears_the_whole_life_of_memory);
    tcase_add_test(tests, a_hook_changes_memory_and_loads);
    tcase_add_test(tests, a_seed_gives_one_order_within_each_wave);
    tcase_add_loop_test(tests, a_chain_of_blocks_ends_in_any_order, 0, 3);
    tcase_add_loop_test(tests, only_in_a_shuffled_order_is_a_block_overtaken, 0, 3);
    tcase_add_loop_test(tests, out_of_order_a_swap_can_lose_after_a_look, 0, 3);
    tcase_add_loop_test(tests, pauses_do_not_hold_up_a_lock, 0, 3);
    tcase_add_test(tests, a_request_that_misses_a_surface_is_told_to_nobody);
    suite_add_tcase(suite, tests);
    return suite;
}
