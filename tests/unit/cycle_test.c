/* A loop is called endless only if it is. Each of these outlasts the watch. */
#include "judge/cycle.h"
#include "rig.h"
#include "test.h"

#define FOR_EVER(body) "mov.u32 %r0, 0; AGAIN:" body "bra AGAIN;"
/* Only the word in memory shows that it is getting on. */
#define COUNT_AT(load, store)                                                    \
    store ", 0; AGAIN:" load "; add.u32 %r0, %r0, 1;" store ", %r0; bar.sync 0;" \
          "setp.lt.u32 %p0, %r0, 100000000; mov.u32 %r0, 0; @%p0 bra AGAIN;"

static const struct {
    const char *what, *body;
    uint32_t threads;
    bool cycles;
} loops[] = {
    {"a counter of 16 bits", FOR_EVER("add.u32 %r0, %r0, 1; and.b32 %r0, %r0, 65535;"), 32, true},
    {"the same stores, between barriers",
     FOR_EVER("xor.b32 %r0, %r0, 1; st.global.u32 [%mine], %t; bar.sync 0;"), 96, true},
    {"a counter of 32 bits", FOR_EVER("add.u32 %r0, %r0, 1; st.global.u32 [%mine], %t;"), 32,
     false},
    {"a counter in global memory", COUNT_AT("ld.global.u32 %r0, [%out]", "st.global.u32 [%out]"), 1,
     false},
    {"a counter in shared memory", COUNT_AT("ld.shared.u32 %r0, [tile]", "st.shared.u32 [tile]"), 1,
     false},
    {"a counter in the first warp alone",
     "shr.u32 %r1, %t, 5; xor.b32 %r1, %r1, 1;" FOR_EVER("add.u32 %r0, %r0, %r1; bar.sync 0;"), 64,
     false},
    {"a counter in the second warp alone",
     "shr.u32 %r1, %t, 5;" FOR_EVER("add.u32 %r0, %r0, %r1; bar.sync 0;"), 64, false},
    {"a wait for a flag",
     "AGAIN: ld.volatile.global.u32 %r0, [%in]; setp.eq.u32 %p0, %r0, 0; @%p0 bra AGAIN;", 32,
     false},
};

START_TEST(only_a_state_that_returns_is_a_cycle) {
    Rig rig;
    bool found = false;
    rig_open_watched(&rig, (SimOptions){.instruction_limit = CYCLE_INSTRUCTIONS}, RIG_BARE);
    cycle_seek(rig.sim, 0, &found);
    ck_assert_int_eq(rig_run(&rig, "", loops[_i].body, 1, loops[_i].threads), SIM_LIMIT);
    ck_assert_msg(found == loops[_i].cycles, "%s", loops[_i].what);
    rig_close(&rig);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("cycle");
    TCase *tests = tcase_create("cycle");
    tcase_add_loop_test(tests, only_a_state_that_returns_is_a_cycle, 0, COUNT_OF(loops));
    suite_add_tcase(suite, tests);
    return suite;
}
