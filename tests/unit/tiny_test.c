/* A tiny case: its numbers, how it is printed, and how a case is named. */
#include "test.h"

#include "judge/buffers.h"
#include "judge/case_choice.h"
#include "judge/tableau.h"
#include "tasks/tiny.h"

#include <limits.h>
#include <math.h>
#include <string.h>

static const int ranges[][4] = {{-1000, 1000, -9, 9}, {0, 255, 1, 9},           {1, 100, 1, 9},
                                {50, 500, 50, 59},    {-90, -20, -29, -20},     {0, 1, 0, 1},
                                {7, 7, 7, 7},         {INT_MIN, INT_MAX, -9, 9}};

START_TEST(integers_are_the_few_nearest_to_zero) {
    Random random = {1};
    int least = INT_MAX, most = INT_MIN;
    for (int i = 0; i < 1000; i++) {
        int value = tiny_element_within(&random, ranges[_i][0], ranges[_i][1], 0);
        least = value < least ? value : least;
        most = value > most ? value : most;
    }
    ck_assert_int_eq(least, ranges[_i][2]);
    ck_assert_int_eq(most, ranges[_i][3]);
}
END_TEST

START_TEST(no_element_is_zero_or_like_the_last) {
    Random random = {2};
    for (int i = 0, before = 0; i < 1000; i++) {
        int value = tiny_element(&random, true, before);
        ck_assert(value != 0 && value != before);
        before = value;
    }
}
END_TEST

START_TEST(a_float_stays_in_its_range) {
    Random random = {3};
    for (int i = 0; i < 1000; i++) {
        float wide = tiny_float(&random, -100, 100), narrow = tiny_float(&random, 0, 1);
        float slight = tiny_float(&random, 0.01F, 0.02F);
        ck_assert(wide == floorf(wide) && fabsf(wide) <= 9);
        ck_assert(narrow >= 0 && narrow < 1 && 4 * narrow == floorf(4 * narrow));
        ck_assert(slight >= 0.01F && slight < 0.02F);
    }
}
END_TEST

typedef struct Bead {
    float mass;
    int tag;
} Bead;

static const Field bead_fields[] = {FIELD(Bead, mass, type_float), FIELD(Bead, tag, type_int)};
static const Type type_bead = STRUCT_TYPE(Bead, bead_fields);

enum { COUNT, GRID, BEADS, CUBE, TOTAL };
static const Parameter parameters[] = {{"count", &type_int, .pass = BY_VALUE},
                                       {"grid", &type_int, DEVICE_OUT, .pitched = true},
                                       {"beads", &type_bead, .pass = DEVICE_IN_OUT},
                                       {"cube", &type_byte, .pass = HOST_IN},
                                       {"total", &type_float, .pass = HOST_OUT}};

static void prepare(Problem *problem) {
    problem_set_int(problem, COUNT, 2);
    memcpy(problem_output(problem, GRID, shape_2d(2, 3)), (int[]){1, 2, 3, 4, 5, -60},
           6 * sizeof(int));
    memcpy(problem_input(problem, BEADS, shape_1d(2)), (Bead[]){{1.5F, 7}, {2, 8}},
           2 * sizeof(Bead));
    ((Bead *)problem_output(problem, BEADS, shape_1d(2)))[1].mass = 4;
    memcpy(problem_input(problem, CUBE, shape_3d(2, 1, 2)), "\1\2\3\4", 4);
    *(float *)problem_output(problem, TOTAL, shape_single()) = 9;
}

static const Case cases[] = {
    {.name = "1,025 beads"}, {.name = "25 beads"}, {.name = "3 x 5"}, {"few", .tiny = true}};
static const Task task = {
    .name = "example", PARAMETERS(parameters), CASES(cases), .prepare = prepare};

START_TEST(every_kind_of_argument_is_laid_out) {
    Attempt attempt;
    ck_assert_pstr_eq(attempt_prepare(&attempt, &task, &cases[3], 1), NULL);
    for (int i = GRID; i <= TOTAL; i++) {
        char bytes[1024];
        buffer_pack(&attempt.problem, i, bytes);
        buffer_unpack(&attempt, i, bytes);
    }
    memcpy((void *)attempt.outcomes[GRID].got, (int[]){1, 2, 3, 5, 5}, 5 * sizeof(int));
    *(float *)attempt.outcomes[TOTAL].got = 9;
    ck_assert_str_eq(tableau_text(&attempt),
                     "count = 2\n"
                     "cube, 2 layers of 1 row of 2:\n"
                     "            [0] [1]\n"
                     "    [0][0]   1   2\n"
                     "    [1][0]   3   4\n"
                     "grid, 2 rows of 3, with rows 512 bytes apart:\n"
                     "             [0]  [1]  [2]\n"
                     "  expected\n"
                     "    row 0     1    2    3\n"
                     "    row 1     4    5  -60\n"
                     "  got\n"
                     "    row 0     1    2    3\n"
                     "    row 1     5*   5    .\n"
                     "beads:\n"
                     "            mass  tag\n"
                     "  given\n"
                     "    [0]      1.5    7\n"
                     "    [1]        2    8\n"
                     "  expected\n"
                     "    [0]      1.5    7\n"
                     "    [1]        4    8\n"
                     "  got\n"
                     "    [0]      1.5    7\n"
                     "    [1]        2*   8\n"
                     "*total:\n"
                     "  expected   9\n"
                     "  got        9\n"
                     "A * follows each wrong value. A . stands where nothing was written.\n");
    problem_free(&attempt.problem);
}
END_TEST

enum { SIDE = 20 };

static void prepare_corner(Problem *problem) {
    int *matrix = problem_output(problem, 0, shape_2d(SIDE, SIDE));
    matrix[0] = 7;
    matrix[1] = 8;
}

static const Parameter matrix_parameters[] = {{"c", &type_int, .pass = DEVICE_OUT}};
static const Task corner_task = {
    .name = "corner", PARAMETERS(matrix_parameters), CASES(cases), .prepare = prepare_corner};

START_TEST(a_large_matrix_is_shown_by_its_corner) {
    Attempt attempt;
    ck_assert_pstr_eq(attempt_prepare(&attempt, &corner_task, &cases[3], 1), NULL);
    int got[SIDE][SIDE] = {{7, 9}};
    buffer_unpack(&attempt, 0, (char *)got);
    ck_assert_str_eq(tableau_text(&attempt), "c, 20 rows of 20:\n"
                                             "            [0] [1] [2]\n"
                                             "  expected\n"
                                             "    row 0    7   8   0\n"
                                             "    row 1    0   0   0\n"
                                             "  got\n"
                                             "    row 0    7   9*  0\n"
                                             "    row 1    0   0   0\n"
                                             "  Rows 2 to 19 are the same as row 1.\n"
                                             "  Columns 3 to 19 are the same as column 2.\n"
                                             "A * follows each wrong value.\n");
    got[SIDE - 1][SIDE - 1] = 1;
    buffer_unpack(&attempt, 0, (char *)got);
    ck_assert_ptr_nonnull(
        strstr(tableau_text(&attempt),
               "    row 7    0   0   0   0   0   0   0   0\n  Only this corner is shown.\n"));
    problem_free(&attempt.problem);
}
END_TEST

static const struct {
    const char *typed;
    int found;
    const char *problem;
} names[] = {
    {"2", 1, NULL},
    {"25 beads", 1, NULL},
    {"1025", 0, NULL},
    {"3X5", 2, NULL},
    {"tiny", 3, NULL},
    {"beads", -1,
     "\"beads\" fits 2 cases of example; give a number, or more of a name:\n"
     "   1  1,025 beads\n   2  25 beads"},
    {"9", -1,
     "example has no case \"9\"; give a number, or part of a name:\n"
     "   1  1,025 beads\n   2  25 beads\n   3  3 x 5\n   4  few"},
};

START_TEST(a_case_is_found_or_the_choices_are_listed) {
    Arena arena = {0};
    const char *problem = NULL;
    const Case *found = case_named(&arena, &task, names[_i].typed, &problem);
    ck_assert_int_eq(found != NULL ? found - cases : -1, names[_i].found);
    ck_assert_pstr_eq(problem, names[_i].problem);
    arena_free(&arena);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("tiny");
    tcase_add_loop_test(tests, integers_are_the_few_nearest_to_zero, 0, COUNT_OF(ranges));
    tcase_add_test(tests, no_element_is_zero_or_like_the_last);
    tcase_add_test(tests, a_float_stays_in_its_range);
    tcase_add_test(tests, every_kind_of_argument_is_laid_out);
    tcase_add_test(tests, a_large_matrix_is_shown_by_its_corner);
    tcase_add_loop_test(tests, a_case_is_found_or_the_choices_are_listed, 0, COUNT_OF(names));
    Suite *suite = suite_create("tiny");
    suite_add_tcase(suite, tests);
    return suite;
}
