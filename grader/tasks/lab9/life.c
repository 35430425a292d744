/* life: the stub updates the board in place. Its barrier makes that right for one block, and no
 * barrier can for two. */
#include "still_parallel.h"

#include <string.h>

enum { CELLS, WIDTH, HEIGHT, GENERATIONS };

static const Parameter parameters[] = {
    [CELLS] = {"cells", &type_byte, DEVICE_IN_OUT, .picture = true},
    [WIDTH] = {"width", &type_int, .pass = BY_VALUE},
    [HEIGHT] = {"height", &type_int, .pass = BY_VALUE},
    [GENERATIONS] = {"generations", &type_int, .pass = BY_VALUE},
};

static const Case cases[] = {
    {.size = {3, 3, 1}},
    {"tiny: {0} x {1}, {2 generation}", .size = {6, 4, 1}, .tiny = true},
    {.size = {16, 16, 4}},
    {.size = {33, 7, 1}},
    {.size = {19, 67, 7}},
    {.size = {161, 127, 4}, .measured = true},
    {"the first cudaMalloc fails", .size = {9, 9, 3}, .failing_allocation = 1},
    {"the second cudaMalloc fails", .size = {9, 9, 3}, .failing_allocation = 2},
};

enum { LAST_LEFT_BEHIND = 1, ALWAYS_THE_FIRST };

static const char *const mistakes[] = {
    [LAST_LEFT_BEHIND] = "`cells` is one generation behind. If two boards take turns, an odd "
                         "number of turns ends on the other one",
    [ALWAYS_THE_FIRST] = "`cells` is only one generation on. Each launch must read the board that "
                         "the one before it wrote",
};

static uint8_t fate_of(const uint8_t *board, int width, int height, int x, int y) {
    int alive = 0;
    for (int row = y > 0 ? y - 1 : 0; row <= y + 1 && row < height; row++)
        for (int column = x > 0 ? x - 1 : 0; column <= x + 1 && column < width; column++)
            alive += board[row * width + column];
    return alive == 3 || (alive == 4 && board[y * width + x]);
}

static uint64_t count_generations(const Problem *problem) {
    return (uint64_t)problem->size[2];
}

static void prepare(Problem *problem) {
    int width = problem->size[0];
    int height = problem->size[1];
    int generations = problem->size[2];
    problem_set_int(problem, WIDTH, width);
    problem_set_int(problem, HEIGHT, height);
    problem_set_int(problem, GENERATIONS, generations);
    uint8_t *given = problem_input(problem, CELLS, shape_2d(height, width));
    size_t count = problem_count(problem, CELLS);
    for (size_t i = 0; i < count; i++)
        given[i] = problem_draw_int(problem, 0, 2) == 0;

    uint8_t *cells = problem_output(problem, CELLS, shape_2d(height, width));
    uint8_t *before = problem_scratch(problem, count, 1);
    int played = problem->mistake == LAST_LEFT_BEHIND   ? generations / 2 * 2
                 : problem->mistake == ALWAYS_THE_FIRST ? 1
                                                        : generations;
    for (int generation = 0; generation < played; generation++) {
        memcpy(before, cells, count);
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++)
                cells[y * width + x] = fate_of(before, width, height, x, y);
    }
    problem->steps = count * count_generations(problem);
    problem->bytes_moved = 2 * problem->steps;
}

static const Rule rules[] = {
    STILL_PARALLEL("let one launch make a whole generation, with a thread for each cell",
                   MULTIPLE(2000, QUANTITY("generations", count_generations))),
};

DEFINE_TASK(
        .name = "life", .summary = "Mend a program that plays the Game of Life.",
        PARAMETERS(parameters), CASES(cases), .case_name = "{#0} x {#1}, {2 generation}",
        .hardware = {.size = {4096, 4096, 4}}, .stretched = SIZES(0, 1), .prepare = prepare,
        MISTAKES(mistakes), .proofs = PROOF_ON_GPU,
        /* Most cells end dead whatever they began as, so false inputs spoil only a quarter. */
        .proof_percent = 12, RULES(rules), .faulty_stub = "e80460c9ead439a6",
        .hints = {
            "The error names two threads. Are they in the same block? What do the boards that "
            "pass have in common?",
            "A block's halo is its neighbours' cells, which they may already have moved on by a "
            "generation. No barrier reaches across blocks: only the end of a launch does.",
            "Allocate a second board. Let the kernel read one and write the other, and swap the "
            "two pointers after each launch. If the last generation is not in `cells`, copy it "
            "there. Free the board that you allocated, whichever pointer it is in by then.",
        });
