/* The parser reads nothing past the end of its text. */
#include "test.h"

#include "ptx/ptx.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const char text[] =
    ".version 8.0\n.target sm_75\n.address_size 64\n.file 1 \"a.cu\"\n"
    ".global .align 4 .b8 table[4] = {1, 0x2}; /* a comment */\n"
    ".visible .entry k(.param .u64 in) { .reg .f32 %f<2>; .loc 1 2 3\n"
    "again: ld.param.f32 %f0, [in+4]; add.f32 %f1, %f0, 1.5e+1; bra again; }";

/* Each part lies just before a page that cannot be read. */
START_TEST(text_that_is_cut_short_parses_or_says_why) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ck_assert(pages != MAP_FAILED && mprotect(pages + page, page, PROT_NONE) == 0);
    for (size_t length = 0; length < sizeof text; length++) {
        PtxModule module = {0};
        const bool parsed = ptx_parse(&module, memcpy(pages + page - length, text, length), length);
        ck_assert(parsed || (module.error != NULL && length < sizeof text - 1));
        arena_free(&module.arena);
    }
}
END_TEST

START_TEST(an_alignment_is_a_power_of_two) {
    for (unsigned alignment = 0; alignment <= 16; alignment++) {
        PtxModule module = {0};
        const char *declaration =
            arena_printf(&module.arena,
                         _i == 0 ? ".version 8.0 .shared .align %u .b8 bytes[64];"
                                 : ".version 8.0 .entry k(.param .u64 .ptr .align %u in) { ret; }",
                         alignment);
        ck_assert_int_eq(ptx_parse(&module, declaration, strlen(declaration)),
                         alignment != 0 && 16 % alignment == 0);
        arena_free(&module.arena);
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("ptx");
    TCase *tests = tcase_create("ptx");
    tcase_add_test(tests, text_that_is_cut_short_parses_or_says_why);
    tcase_add_loop_test(tests, an_alignment_is_a_power_of_two, 0, 2);
    suite_add_tcase(suite, tests);
    return suite;
}
