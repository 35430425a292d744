/* Small kernels with the finding that each must get, most beside a twin that must get none. */
#include "checks/disturb.h"
#include "rig.h"
#include "test.h"

#include <stdio.h>
#include <string.h>

typedef struct Kernel {
    const char *name;
    uint32_t blocks, threads;
    const char *body;
    const char *finding; /* "error race: part of the message", or NULL for none at all */
    SimStatus status;
} Kernel;

/* %r0 is the address of tile[t], and %r1 that of tile[t ^ distance]. */
#define TILE(distance)                                                           \
    "mov.u32 %r7, tile; mad.lo.s32 %r0, %t, 4, %r7; xor.b32 %r1, %t, " #distance \
    "; mad.lo.s32 %r1, %r1, 4, %r7;"
/* %r0 is the address of word t & mask in an array that, if packed, would start at an odd place. */
#define BYTES(mask)                                                           \
    ".shared .align 1 .b8 a[2]; .shared .align 1 .b8 b[256]; mov.u32 %r2, a;" \
    "mov.u32 %r7, b; and.b32 %r1, %t, " #mask "; mad.lo.s32 %r0, %r1, 4, %r7;"
#define WRITE "st.shared.u32 [%r0], %t;"
#define READ ".loc 1 2 0\nld.shared.u32 %r2, [%r1]; st.global.u32 [%mine], %r2;"
#define ODD "and.b32 %r6, %t, 1; setp.eq.s32 %p0, %r6, 1;"
#define FIRST_BLOCK "setp.eq.s32 %p0, %b, 0;"
#define UNSET "ld.shared.u32 %r0, [tile];"
#define PUBLISH(fence)                                                                        \
    FIRST_BLOCK "@%p0 bra WAIT; st.global.u32 [%in+4], 7;" fence                              \
                "atom.global.add.u32 %r0, [%in], 1; ret;"                                     \
                "WAIT: ld.volatile.global.u32 %r0, [%in]; setp.eq.s32 %p1, %r0, 0; @%p1 bra " \
                "WAIT; ld.global.u32 %r1, [%in+4]; st.global.u32 [%out], %r1;"
#define LOCKED(fence)                                                                           \
    "SPIN: atom.global.cas.b32 %r0, [%in], 0, 1; setp.ne.s32 %p0, %r0, 0; @%p0 bra SPIN;" fence \
    "ld.global.u32 %r1, [%in+4]; add.s32 %r1, %r1, 1; st.global.u32 [%in+4], %r1;" fence        \
    "atom.global.exch.b32 %r0, [%in], 0;"

static const Kernel kernels[] = {
    {"warps race", 1, 64, TILE(32) WRITE READ,
     "error race: thread 0 reads tile[32] while thread 32", SIM_OK},
    {"a barrier orders them", 2, 64, TILE(32) WRITE "bar.sync 0;" READ, NULL, SIM_OK},
    {"a write overtakes a read", 1, 64,
     TILE(32) WRITE "bar.sync 0;" READ "st.shared.u32 [%r0], 99;", "error race", SIM_OK},
    {"words race in an array of bytes", 1, 64, BYTES(31) WRITE,
     "error race: thread 32 writes b[0] while thread 0", SIM_OK},
    {"they do not race with the bytes before it", 1, 64,
     BYTES(63) WRITE "setp.eq.s32 %p0, %t, 40; @%p0 st.shared.u8 [a+1], 1;", NULL, SIM_OK},
    {"nor with each other's bytes", 1, 64,
     BYTES(63) WRITE "st.shared.u8 [%r0+3], %t; ld.shared.u16 %h0, [%r0+2];", NULL, SIM_OK},
    {"a word between two of those is misaligned", 1, 1, BYTES(0) "st.shared.u32 [b+2], 1;",
     "error misaligned", SIM_MISALIGNED_ADDRESS},
    {"lanes race", 1, 32, TILE(1) WRITE READ, "error race", SIM_OK},
    {"syncwarp orders them", 1, 32, TILE(1) WRITE "bar.warp.sync -1;" READ, NULL, SIM_OK},
    {"syncwarp does not order warps", 1, 64, TILE(32) WRITE "bar.warp.sync -1;" READ, "error race",
     SIM_OK},
    {"half a warp meets", 1, 32,
     TILE(8) WRITE
     "setp.lt.u32 %p0, %t, 16; selp.b32 %r3, 0xffff, 0xffff0000, %p0; bar.warp.sync %r3;" READ,
     NULL, SIM_OK},
    {"the halves do not meet", 1, 32,
     TILE(16) WRITE
     "setp.lt.u32 %p0, %t, 16; selp.b32 %r3, 0xffff, 0xffff0000, %p0; bar.warp.sync %r3;" READ,
     "error race", SIM_OK},
    {"the last reader writes", 1, 32,
     "ld.global.u32 %r0, [%in]; setp.eq.s32 %p0, %t, 31; @%p0 st.global.u32 [%in], 5;",
     "error race", SIM_OK},
    {"blocks race", 2, 1, "st.global.u32 [%out], %b;", "error race: thread 0 of block 1 writes",
     SIM_OK},
    {"one value from all", 3, 64, "st.global.u32 [%out], 1;", NULL, SIM_OK},
    {"bytes of a word", 1, 4,
     "cvt.u64.u32 %d0, %t; add.s64 %d0, %d0, %out; st.global.u8 [%d0], %t;", NULL, SIM_OK},
    {"one byte", 1, 2, "st.global.u8 [%out+1], %t;", "error race", SIM_OK},
    {"an ignored part of a wide load", 1, 2,
     "setp.eq.s32 %p0, %t, 0; @%p0 st.global.u32 [%in+4], 1; ld.global.v2.u32 {%r0, %r1}, [%in]; "
     "st.global.u32 [%mine], %r0;",
     NULL, SIM_OK},
    {"a block waits for a later one", 2, 1, PUBLISH("membar.gl;"), NULL, SIM_OK},
    {"without the fence", 2, 1, PUBLISH(""), "error race", SIM_OK},
    {"one thread zeroes a sum", 2, 1,
     FIRST_BLOCK "@%p0 st.global.u32 [%in], 0; bar.sync 0; red.global.add.u32 [%in], 1;",
     "error race", SIM_OK},
    {"a lock", 2, 64, LOCKED("membar.gl;"), NULL, SIM_OK},
    {"a lock without fences", 1, 2, LOCKED(""), "warning race", SIM_OK},
    {"a fence for the block alone", 2, 1, PUBLISH("membar.cta;"), "error race", SIM_OK},
    {"another flag is read", 2, 1,
     FIRST_BLOCK "@%p0 st.global.u32 [%in+4], 7; @%p0 membar.gl; @%p0 red.global.add.u32 [%in], 1;"
                 "@%p0 ret; atom.global.add.u32 %r0, [%in+8], 1; ld.global.u32 %r1, [%in+4];"
                 "add.s32 %r0, %r0, %r1; st.global.u32 [%out], %r0;",
     "error race", SIM_OK},
    {"a shuffle hides no reader", 1, 64,
     "ld.shared.u32 %r0, [tile]; shfl.sync.down.b32 %r0, %r0, 1, 31, -1; setp.eq.s32 %p0, %t, 0;"
     "@%p0 st.shared.u32 [tile], 1;",
     "error race", SIM_OK},
    {"a sum past the cache", 8, 1,
     "ld.global.cg.u32 %r0, [%in]; add.s32 %r0, %r0, 1; st.global.cg.u32 [%in], %r0;", "error race",
     SIM_OK},
    {"a warp's volatile sum", 1, 32,
     "ld.volatile.global.u32 %r0, [%in]; add.s32 %r0, %r0, 1; st.volatile.global.u32 [%in], %r0;",
     "error race", SIM_OK},
    {"a volatile flag is raised once", 2, 64,
     "ld.volatile.global.u32 %r0, [%in]; setp.eq.s32 %p0, %r0, 0; @%p0 st.volatile.global.u32 "
     "[%in], 1;",
     NULL, SIM_OK},
    {"blocks take turns at a volatile count", 4, 1,
     "WAIT: ld.volatile.global.u32 %r0, [%in]; setp.ne.s32 %p0, %r0, %b; @%p0 bra WAIT;"
     "add.s32 %r0, %r0, 1; st.volatile.global.u32 [%in], %r0;",
     NULL, SIM_OK},
    {"a block's atomic across blocks", 2, 32, "red.cta.global.add.u32 [%in], 1;", "error race",
     SIM_OK},
    {"a block's atomic in one block", 1, 64, "red.cta.global.add.u32 [%in], 1;", NULL, SIM_OK},
    {"a count is read too soon", 1, 64,
     "red.global.add.u32 [%in], 1; bar.warp.sync -1; setp.eq.s32 %p0, %t, 63;"
     "@%p0 ld.global.u32 %r0, [%in];",
     "error race: updating", SIM_OK},
    {"a peek", 2, 64,
     "ld.global.u32 %r0, [%in]; setp.gt.s32 %p0, %t, %r0; @%p0 red.global.max.s32 [%in], %t;",
     "warning race", SIM_OK},
    {"a peek at a count", 2, 64,
     "ld.global.u32 %r0, [%in]; setp.lt.s32 %p0, %r0, 9; @%p0 red.global.add.u32 [%in], 1;",
     "warning race", SIM_OK},
    {"a block peeks at a bound", 2, 64,
     "ld.global.u32 %r0, [%in]; bar.sync 0; add.s32 %r0, %r0, %t; red.global.max.s32 [%in], %r0;",
     "warning race", SIM_OK},
    {"a count is taken as a place", 2, 1,
     "ld.global.u32 %r0, [%in]; red.global.add.u32 [%in], 1; st.global.u32 [%mine], %r0;",
     "error race", SIM_OK},
    {"the last block resets the count", 8, 1,
     "membar.gl; atom.global.add.u32 %r0, [%in], 1; setp.eq.s32 %p0, %r0, 7; @%p0 st.global.u32 "
     "[%in], 0;",
     NULL, SIM_OK},
    {"all fence, and one signals", 3, 64,
     "st.global.u32 [%mine], %t; membar.gl; bar.sync 0; setp.ne.s32 %p0, %t, 0; @%p0 ret;"
     "atom.global.add.u32 %r0, [%in], 1; setp.eq.s32 %p0, %r0, 2; @%p0 ld.global.u32 %r1, "
     "[%out+200];",
     NULL, SIM_OK},
    {"a long queue for a lock", 10000, 1, LOCKED("membar.gl;"), NULL, SIM_OK},

    {"unset is copied", 1, 1, UNSET "st.global.u32 [%out], %r0;", NULL, SIM_OK},
    {"unset is added", 1, 1, UNSET "add.s32 %r0, %r0, 1; st.global.u32 [%out], %r0;",
     "error uninitialised: tile[0], which was never set", SIM_OK},
    {"unset is discarded", 1, 1,
     UNSET "add.s32 %r0, %r0, 1; setp.eq.s32 %p0, %t, 0; selp.b32 %r0, 1, %r0, %p0; st.global.u32 "
           "[%out], %r0;",
     NULL, SIM_OK},
    {"unset goes through shared memory", 1, 1,
     UNSET "add.s32 %r0, %r0, 1; st.shared.u32 [tile+4], %r0; ld.shared.u32 %r1, [tile+4]; "
           "st.global.u32 [%out], %r1;",
     "error uninitialised", SIM_OK},
    {"padding is masked off", 1, 1,
     "st.shared.u8 [tile], 3;" UNSET
     "and.b32 %r0, %r0, 255; add.s32 %r0, %r0, 1; st.global.u32 [%out], %r0;",
     NULL, SIM_OK},
    {"padding is used", 1, 1,
     "st.shared.u8 [tile], 3;" UNSET
     "shr.u32 %r0, %r0, 8; add.s32 %r0, %r0, 1; st.global.u32 [%out], %r0;",
     "error uninitialised", SIM_OK},
    {"unset branch", 1, 1, "setp.eq.s32 %p0, %r5, 0; @%p0 bra END; END:",
     "error uninitialised: branch that depends on a variable", SIM_OK},
    {"unset address", 1, 1, UNSET "mad.wide.u32 %d0, %r0, 4, %in; ld.global.u32 %r1, [%d0];",
     "error uninitialised: address", SIM_OK},
    {"set on the path that is taken", 1, 32,
     ODD "@%p0 mov.u32 %r0, 1; add.s32 %r0, %r0, 1; @%p0 st.global.u32 [%mine], %r0;", NULL,
     SIM_OK},

    {"before a shared array", 1, 1, "ld.shared.u32 %r0, [tile+-4];",
     "error out-of-bounds: tile[-1]", SIM_OK},
    {"just past an allocation", 1, 1, "st.global.u32 [%out+65536], 1;",
     "error out-of-bounds: element 16384", SIM_OK},
    {"far past it", 1, 1, "st.global.u32 [%out+100000000], 1;", "error out-of-bounds",
     SIM_ILLEGAL_ADDRESS},
    {"past local memory", 1, 1, ".local .align 4 .b8 depot[8]; st.local.u32 [depot+8], 1;",
     "error out-of-bounds", SIM_OK},
    {"misaligned", 1, 1, "ld.global.u64 %d0, [%in+4];", "error misaligned", SIM_MISALIGNED_ADDRESS},
    {"null", 1, 1, "mov.u64 %d0, 0; ld.u32 %r0, [%d0];", "error bad-pointer: null",
     SIM_ILLEGAL_ADDRESS},

    {"a warp at two barriers", 1, 32,
     ODD "@%p0 bra ODD; bar.sync 0; ret; ODD:\n.loc 1 2 0\nbar.sync 0;", "error sync", SIM_OK},
    {"some have returned", 1, 32, ODD "@%p0 ret; bar.sync 0;", "warning sync: only 16", SIM_OK},
    {"a mask names lanes that never come", 1, 32, ODD "@%p0 bar.warp.sync -1; bar.sync 0;",
     "error sync: for ever", SIM_DEADLOCK},
    {"a shuffle from a lane that has left", 1, 16,
     "shfl.sync.down.b32 %r0, %t, 8, 31, -1; add.s32 %r0, %r0, 1; st.global.u32 [%mine], %r0;",
     "error sync: did not take part", SIM_OK},

    {"an endless loop", 1, 1, "AGAIN: bra AGAIN;", "error limit", SIM_LIMIT},
    {"an endless wait", 2, 1, "AGAIN: ld.volatile.global.u32 %r0, [%in]; bra AGAIN;", "error limit",
     SIM_LIMIT},
    {"an unknown opcode", 1, 1, "mma.sync.aligned %r0;", "error unsupported: mma.sync.aligned",
     SIM_UNSUPPORTED},
    {"an unknown modifier", 1, 1, "fma.rn.oob.f16 %h0, %h1, %h1, %h1;",
     "error unsupported: fma.rn.oob.f16", SIM_UNSUPPORTED},
    {"an unknown register", 1, 1, "mov.u32 %r0, %clusterid.x;", "error unsupported: %clusterid.x",
     SIM_UNSUPPORTED},
    {"one that is not reached", 1, 1, "ret; mma.sync.aligned %r0;", NULL, SIM_OK},
};

static void expect_finding(const Kernel *kernel, const Findings *findings) {
    ck_assert_msg(findings->count == (kernel->finding != NULL), "%s: %zu findings, the last: %s",
                  kernel->name, findings->count,
                  findings->count ? findings->items[findings->count - 1]->message : "");
    if (kernel->finding == NULL)
        return;
    const Finding *finding = findings->items[0];
    char heading[64];
    int length = snprintf(heading, sizeof heading, "%s %s",
                          finding->severity == SEVERITY_ERROR ? "error" : "warning",
                          finding_kind_name(finding->kind));
    const char *words = strstr(kernel->finding, ": ");
    ck_assert_msg(strncmp(kernel->finding, heading, (size_t)length) == 0 &&
                      (words == NULL || strstr(finding->message, words + 2)),
                  "%s: %s: %s", kernel->name, heading, finding->message);
}

START_TEST(each_kernel_gets_its_finding) {
    const Kernel *kernel = &kernels[_i];
    for (int portable = 0; portable <= 1; portable++) {
        Rig rig;
        rig_open(&rig, (SimOptions){.portable = portable});
        SimStatus status = rig_run(&rig, "", kernel->body, kernel->blocks, kernel->threads);
        allocation_note_read(rig.out, 0, RIG_BYTES, (Place){0});
        expect_finding(kernel, &rig.findings);
        ck_assert_msg(status == kernel->status, "%s: status %d", kernel->name, status);
        rig_close(&rig);
    }
}
END_TEST

/* Every word of every block's tile holds a release, which is more than the check will follow. */
START_TEST(too_many_handovers_accuse_no_one_and_hide_no_plain_race) {
    Rig rig;
    rig_open(&rig, (SimOptions){.instruction_limit = 10 * (uint64_t)RIG_INSTRUCTIONS});
    const char *body =
        TILE(0) "membar.gl; st.volatile.shared.u32 [%r0], 1; bar.sync 0; setp.ne.s32 %p0, %t, 0;"
                "@%p0 ret; mad.wide.u32 %d0, %b, 4, %out; st.global.u32 [%d0], 1; membar.gl;"
                "atom.global.add.u32 %r0, [%in], 1; setp.eq.s32 %p0, %r0, 599; @%p0 ld.global.u32 "
                "%r1, [%out];"
                "setp.gt.u32 %p0, %r0, 1197; @%p0 st.global.u32 [%in+4], %b;";
    ck_assert_int_eq(rig_run(&rig, "", body, 600, 1024), SIM_OK);
    ck_assert_uint_eq(rig.findings.count, 0);
    /* The tickets go on from 600, so that the last two blocks now store to one word. */
    rig_run(&rig, "", body, 600, 1024);
    ck_assert(findings_has(&rig.findings, FINDING_RACE));
    rig_close(&rig);
}
END_TEST

/* The loop's body is placed after its exit, and one path goes back early, as optimisers do it. */
START_TEST(lanes_reconverge_wherever_the_blocks_lie) {
    Rig rig;
    rig_open(&rig, (SimOptions){0});
    rig_run(&rig, "",
            "mov.u32 %r0, 0; mov.u32 %r1, -1;" ODD "bra HEAD;"
            "DONE: activemask.b32 %r2; and.b32 %r1, %r1, %r2; st.global.u32 [%mine], %r1; ret;"
            "HEAD: activemask.b32 %r2; and.b32 %r1, %r1, %r2; add.s32 %r0, %r0, 1; setp.gt.s32 "
            "%p1, %r0, 5;"
            "@%p1 bra DONE; @%p0 bra HEAD; add.s32 %r3, %r0, 1; bra HEAD;",
            1, 32);
    for (size_t thread = 0; thread < SIM_LANES; thread++)
        ck_assert_uint_eq(rig_word(&rig, thread), UINT32_MAX);
    ck_assert_uint_eq(rig.profile.total.of[COUNTER_DIVERGENT_BRANCHES], 5);
    rig_close(&rig);
}
END_TEST

START_TEST(gaps_between_shared_variables_count_against_no_limit) {
    Rig rig;
    rig_open(&rig, (SimOptions){0});
    const char ptx[] = ".version 8.0\n.target sm_75\n.address_size 64\n"
                       ".visible .entry k() { .reg .b32 %r<8>, %t;" BYTES(0) "}";
    SimKernel *kernel = sim_kernel(sim_load(rig.sim, ptx, strlen(ptx)), "k");
    ck_assert_uint_eq(sim_kernel_info(kernel)->static_shared_bytes, 258);
    rig_close(&rig);
}
END_TEST

START_TEST(endless_recursion_is_refused) {
    Rig rig;
    rig_open(&rig, (SimOptions){0});
    ck_assert_int_eq(rig_run(&rig, ".func again() { call again; ret; }", "call again;", 1, 32),
                     SIM_LIMIT);
    ck_assert_str_eq(rig.findings.items[0]->message, "calls are nested more than 200 deep");
    rig_close(&rig);
}
END_TEST

START_TEST(a_disturbance_changes_only_its_own_kind_of_memory) {
    static const unsigned disturbances[] = {DISTURB_SHARED, DISTURB_GLOBAL, DISTURB_STORES,
                                            DISTURB_CONSTANT, DISTURB_MARKED};
    Rig rig;
    rig_open(&rig, (SimOptions){0});
    disturb_attach(rig.sim, disturbances[_i]);
    rig_run(&rig, "",
            "ld.global.u32 %r0, [%in]; st.shared.u32 [tile], %r0; ld.shared.u32 %r1, [tile]; "
            "st.global.u32 [%out], %r1;",
            1, 1);
    ck_assert_int_eq(rig_word(&rig, 0) != 0, _i < 3);
    rig_close(&rig);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("kernels");
    TCase *tests = tcase_create("kernels");
    tcase_add_loop_test(tests, each_kernel_gets_its_finding, 0, COUNT_OF(kernels));
    tcase_add_test(tests, too_many_handovers_accuse_no_one_and_hide_no_plain_race);
    tcase_add_test(tests, lanes_reconverge_wherever_the_blocks_lie);
    tcase_add_test(tests, gaps_between_shared_variables_count_against_no_limit);
    tcase_add_test(tests, endless_recursion_is_refused);
    tcase_add_loop_test(tests, a_disturbance_changes_only_its_own_kind_of_memory, 0, 5);
    suite_add_tcase(suite, tests);
    return suite;
}
