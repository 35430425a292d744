/* The table of opcodes: that its rows are apart, what modifiers mean, and what is refused. */
#include "rig.h"
#include "spellings.h"
#include "test.h"

#include "base/random.h"
#include "sim/decode/forms.h"

#include <string.h>

enum { DRAWS = 400 };

/* Rows that share their words differ in an operand that only one of them takes. */
static bool is_told_by_operands(Opcode opcode) {
    return strpbrk(form_of(opcode)->operands, "gGxyzrf") != NULL;
}

START_TEST(each_row_has_spellings_that_no_other_takes) {
    Opcode opcode = (Opcode)_i;
    uint64_t count = spellings_count(opcode);
    Random random = {1};
    bool spelled_once = count == 0;
    for (unsigned draw = 0; count > 0 && (draw < DRAWS || !spelled_once); draw++) {
        ck_assert_msg(draw < 1000 * DRAWS, "%s takes no spelling", form_of(opcode)->words);
        Op op;
        Spelled spelled = spellings_nth(opcode, random_next(&random) % count);
        if (!spellings_read(&op, opcode, spelled.text))
            continue;
        spelled_once = true;
        for (Opcode other = 0; other < opcode && !is_told_by_operands(opcode); other++)
            if (!is_told_by_operands(other) && spellings_read(&op, other, spelled.text))
                ck_abort_msg("%s matches two rows", spelled.text);
    }
}
END_TEST

static const struct {
    const char *text;
    Opcode opcode;
    MemoryOrder order;
    MemoryScope scope;
    CacheOperator cache;
} orderings[] = {
    {"ld.global.f32", OPCODE_LOAD, ORDER_WEAK, SCOPE_NONE, CACHE_UNSTATED},
    {"ld.global.cg.f32", OPCODE_LOAD, ORDER_WEAK, SCOPE_NONE, CACHE_SECOND_LEVEL},
    {"ldu.global.u32", OPCODE_LOAD, ORDER_WEAK, SCOPE_NONE, CACHE_UNSTATED},
    {"ld.volatile.shared.u32", OPCODE_LOAD, ORDER_VOLATILE, SCOPE_SYSTEM, CACHE_UNSTATED},
    {"ld.acquire.cta.u32", OPCODE_LOAD, ORDER_ACQUIRE, SCOPE_BLOCK, CACHE_UNSTATED},
    {"st.release.sys.global.b64", OPCODE_STORE, ORDER_RELEASE, SCOPE_SYSTEM, CACHE_UNSTATED},
    {"atom.global.add.u32", OPCODE_ATOMIC, ORDER_RELAXED, SCOPE_DEVICE, CACHE_UNSTATED},
    {"atom.global.cta.add.f32", OPCODE_ATOMIC_FLOAT, ORDER_RELAXED, SCOPE_BLOCK, CACHE_UNSTATED},
    {"atom.cas.acq_rel.gpu.b32", OPCODE_COMPARE_SWAP, ORDER_ACQUIRE_RELEASE, SCOPE_DEVICE,
     CACHE_UNSTATED},
    {"membar.gl", OPCODE_FENCE, ORDER_SEQUENTIAL, SCOPE_DEVICE, CACHE_UNSTATED},
    {"fence.cta", OPCODE_FENCE, ORDER_ACQUIRE_RELEASE, SCOPE_BLOCK, CACHE_UNSTATED},
};

START_TEST(order_scope_and_cache_are_kept_apart) {
    Op op;
    ck_assert(spellings_read(&op, orderings[_i].opcode, orderings[_i].text));
    ck_assert_int_eq(op.order, orderings[_i].order);
    ck_assert_int_eq(op.scope, orderings[_i].scope);
    ck_assert_int_eq(op.cache, orderings[_i].cache);
}
END_TEST

static const char *const refused[] = {
    "add.s32 %r0, %t, %t, %t;",
    "add.s32 %r0, %t;",
    "add.s32 %r0|%p0, %t, %t;",
    "add.s32 %r0, %t, {%t, %t};",
    "add.s32 %r0, %t, [%in];",
    "add.s32 %r0, %t+4, %t;",
    "add.s32.s32 %r0, %t, %t;",
    "add.rn.s32 %r0, %t, %t;",
    "add.rn.rz.f32 %r0, %t, %t;",
    "add.volatile.f32 %r0, %t, %t;",
    "mul.s32 %r0, %t, %t;",
    "min.f32 %r0, %t, %t, %t;",
    "and.pred %p0, !%p1, %p2;",
    "lop3.b32 %r0|%p0, %t, %t, %t, 0xF0;",
    "setp.lt.s32 %p0, %t, %t, %p1;",
    "mov.b64 {%r0, %r1, %r2}, %in;",
    "ld.global.v2.u32 %r0, [%in];",
    "ld.global.v4.u64 {%d0, %d1, %d2, %d3}, [%in];",
    "ld.global.u32 %r0, [%in, %in];",
    "ld.relaxed.cluster.u32 %r0, [%in];",
    "atom.global.u32 %r0, [%in], 1;",
    "atom.global.add.u32 %r0, [%in], 1, 2, 3;",
    "tex.2d.v4.f32.f32 {%r0, %r1, %r2, %r3}|%p0, [%in, {%t, %t}];",
    "tex.2d.v4.f32.f32 {%r0, %r1, %r2, %r3}, [%in, {%t, %t}], {%t, %t}, %t;",
    "tex.2d.v4.f32.f32 {%r0, %r1, %r2, %r3}, [%in, {%t}];",
    "shfl.up.b32 %r0, %t, 1, 0;",
    "ret %r0;",
    "add.s32 %r0, %t.b0, %t;",
    "add.s32 %r0, -%t, %t;",
    "vadd.u32.u32.u32.sat %r0, %t, %t;",
    "vadd.s32.s32.s32 %r0.h1, %t, %t, %t;",
    "cp.async.ca.shared.global [tile], [%in], 12;",
    "cp.async.ca.global.global [%out], [%in], 4;",
    "cp.async.ca.local.global [tile], [%in], 4;",
    "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [tile], [%in], 16, [tile];",
    "ldmatrix.sync.aligned.m8n8.x2.shared.b16 {%r0}, [tile];",
    "wmma.load.a.sync.aligned.col.m8n8k32.s4 {%r0}, [%in];",
    ("mma.sync.aligned.m16n8k8.row.col.f32.f16.s8.f32 {%r0, %r1, %r2, %r3}, {%t, %t}, {%t}, {0, 0, "
     "0, 0};"),
    ("mma.sync.aligned.m8n8k4.row.col.f16.f16.f16.f32 {%r0, %r1, %r2, %r3}, {%t, %t}, {%t, %t}, "
     "{0, 0, 0, 0, 0, 0, 0, 0};"),
    "tex.cube.v4.f32.f32 {%r0, %r1, %r2, %r3}, [%in, {%t, %t, %t, %t}], {%t, %t, %t, %t};",
    "wgmma.fence.sync.aligned;",
};

START_TEST(what_a_row_does_not_take_is_refused) {
    Rig rig;
    rig_open(&rig, (SimOptions){0});
    ck_assert_msg(rig_run(&rig, "", refused[_i], 1, 1) == SIM_UNSUPPORTED, "%s ran", refused[_i]);
    rig_close(&rig);
}
END_TEST

/* Each leaves its result in %r0. */
static const struct {
    const char *body;
    uint32_t result;
} results[] = {
    {"setp.ne.u32 %p1, %t, 0; lop3.or.b32 %r1|%p0, 5, 0, 0, 0xF0, %p1; selp.u32 %r0, %r1, 9, %p0;",
     5},
    {"setp.ne.u32 %p1, %t, 0; lop3.and.b32 %r1|%p0, 5, 0, 0, 0xF0, %p1; selp.u32 %r0, %r1, 9, %p0;",
     9},
    {"setp.ne.u32 %p1, %t, 0; lop3.and.b32 _|%p0, 5, 0, 0, 0xF0, !%p1; selp.u32 %r0, 1, 9, %p0;",
     1},
    {"st.global.L2::cache_hint.u32 [%in], 7, %d0; ld.global.L2::cache_hint.u32 %r0, [%in], %d0;",
     7},
    {"cvt.u16.u32 %h0, %ntid.x; cvt.u32.u16 %r0, %h0;", 1},
};

START_TEST(every_operand_counts) {
    Rig rig;
    rig_open(&rig, (SimOptions){0});
    const char *body =
        arena_printf(&rig.findings.arena, "%s st.global.u32 [%%mine], %%r0;", results[_i].body);
    ck_assert_int_eq(rig_run(&rig, "", body, 1, 1), SIM_OK);
    ck_assert_uint_eq(rig.findings.count, 0);
    ck_assert_uint_eq(rig_word(&rig, 0), results[_i].result);
    rig_close(&rig);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("opcodes");
    TCase *tests = tcase_create("opcodes");
    tcase_set_timeout(tests, 300);
    tcase_add_loop_test(tests, each_row_has_spellings_that_no_other_takes, 0, OPCODE_COUNT);
    tcase_add_loop_test(tests, order_scope_and_cache_are_kept_apart, 0, COUNT_OF(orderings));
    tcase_add_loop_test(tests, what_a_row_does_not_take_is_refused, 0, COUNT_OF(refused));
    tcase_add_loop_test(tests, every_operand_counts, 0, COUNT_OF(results));
    suite_add_tcase(suite, tests);
    return suite;
}
