/* render: the project. Any design that draws the picture is marked by how little work it does. */
#include "work.h"

#include "scenes.h"
#include "slips.h"

static const SharedConstant constants[] = {AS_IN_HEADER(MAX_SIDE), AS_IN_HEADER(MAX_TRIANGLES),
                                           AS_IN_HEADER(MIN_COORDINATE),
                                           AS_IN_HEADER(MAX_COORDINATE)};

static const Field triangle_fields[] = {
    FIELD(Triangle, x, type_short),   FIELD(Triangle, y, type_short),
    FIELD(Triangle, red, type_byte),  FIELD(Triangle, green, type_byte),
    FIELD(Triangle, blue, type_byte), FIELD(Triangle, opacity, type_byte),
};
static const Type type_triangle = STRUCT_TYPE(Triangle, triangle_fields);

static const Parameter parameters[] = {
    [TRIANGLES] = {"triangles", &type_triangle, .pass = DEVICE_IN},
    [COUNT] = {"count", &type_int, .pass = BY_VALUE},
    [PICTURE] = {"picture", &type_uchar4, DEVICE_OUT, .tolerance = {.absolute = 1},
                 .picture = true},
    [WIDTH] = {"width", &type_int, .pass = BY_VALUE},
    [HEIGHT] = {"height", &type_int, .pass = BY_VALUE},
};

enum { SCENES = VALLEY + 1, FIRST_MEASURED = 4, ACROSS = 256, DOWN = 192 };

/* The measured cases are in the order of Scene. */
static const Case cases[] = {
    {.size = {PANES, 1, 1, 1}},
    /* Small enough to check by hand. */
    {"tiny: {1} x {2}, {3 triangle}", .size = {PANES, 4, 3, 2}, .tiny = true},
    {.size = {CONFETTI, 67, 35, 131}},
    {.size = {STRAYS, 33, 70, 1025}},
    [FIRST_MEASURED] = {"panes", .size = {PANES, ACROSS, DOWN, 24}, .measured = true},
    {"confetti", .size = {CONFETTI, ACROSS, DOWN, 1500}, .measured = true},
    {"galaxy", .size = {GALAXY, ACROSS, DOWN, 1500}, .measured = true},
    {"straws", .size = {STRAWS, ACROSS, DOWN, 200}, .measured = true},
    {"valley", .size = {VALLEY, ACROSS, DOWN, 600}, .measured = true},
};

/* The longest sides, more in one tile than a list of fixed length will hold, indices that do
 * not fit in a short, and triangles that show only together. */
static const Case further[] = {
    {.size = {CONFETTI, MAX_SIDE, 9, 300}},
    {.size = {CONFETTI, 9, MAX_SIDE, 300}},
    {.size = {GALAXY, 16, 16, 4500}},
    {.size = {STRAYS, 16, 8, 70001}},
    {"{3 faint triangle} on {#1} x {#2}", .size = {HAZE, 40, 24, 160}},
};

static const char *const mistakes[] = {
    [BACKWARDS] = "this is the picture with the triangles blended from last to first",
    [ON_BLACK] = "this is the picture on black: each pixel starts as paper(), which is white",
    [OPEN_EDGES] = "this is the picture without the pixels on edges: a side of 0 is covered",
    [LAST_ALONE] = "each pixel shows only its last triangle: blend over the colour so far",
    [ROUNDED] = ("this is the picture with the colour rounded after each triangle, which loses the "
                 "faint ones: keep it in floats until the end"),
};

static void prepare(Problem *problem) {
    static const Triangle by_hand[] = {{{0, 2, 0}, {0, 0, 2}, 255, 0, 0, 102},
                                       {{1, 4, 1}, {0, 3, 3}, 0, 0, 255, 153}};
    int width = problem->size[CASE_WIDTH];
    int height = problem->size[CASE_HEIGHT];
    int count = problem->size[CASE_COUNT];
    problem->watch_queues = problem->test_case->measured;
    problem_set_int(problem, COUNT, count);
    problem_set_int(problem, WIDTH, width);
    problem_set_int(problem, HEIGHT, height);
    Triangle *triangles = problem_input(problem, TRIANGLES, shape_1d(count));
    Pixel *picture = problem_output(problem, PICTURE, shape_2d(height, width));
    paint_scene((Scene)problem->size[CASE_SCENE], (uint32_t)problem_draw_int(problem, 0, 1 << 30),
                width, height, triangles, count);
    for (int i = 0; problem->test_case->tiny && i < count; i++)
        triangles[i] = by_hand[i];
    draw_reference(problem, picture);
}

/* Whether one of the mistakes accounts for the whole picture, which says more than a pixel can. */
static bool is_a_known_mistake(const Evidence *evidence) {
    Problem mistaken = *evidence->problem;
    const Pixel *got = evidence->outcomes[PICTURE].got;
    size_t pixels = problem_count(&mistaken, PICTURE);
    Pixel *picture = problem_scratch(&mistaken, pixels, sizeof *picture);
    for (mistaken.mistake = 1; mistaken.mistake < (int)COUNT_OF(mistakes); mistaken.mistake++) {
        draw_reference(&mistaken, picture);
        size_t i = 0;
        while (i < pixels && pixels_match(picture[i], got[i]))
            i++;
        if (i == pixels)
            return true;
    }
    return false;
}

/* Whether the wrong pixels, too many for chance, are all where a tile as wide or as high as a warp
 * would hang over the picture's edge, though the picture has whole tiles too. */
static bool is_wrong_only_at_edges(const Problem *problem, const Pixel *got) {
    enum { FEWEST = 16 };
    const Pixel *expected = problem->arguments[PICTURE].expected;
    int width = problem->size[CASE_WIDTH];
    int height = problem->size[CASE_HEIGHT];
    int wrong = 0;
    for (int i = 0; i < width * height; i++) {
        if (pixels_match(expected[i], got[i]))
            continue;
        if (i % width < width - width % WARP_LANES && i / width < height - height % WARP_LANES)
            return false;
        wrong++;
    }
    return wrong >= FEWEST && width > WARP_LANES && height > WARP_LANES;
}

static const char *explain(const Evidence *evidence) {
    const Problem *problem = evidence->problem;
    const BufferOutcome *outcome = &evidence->outcomes[PICTURE];
    const Pixel *expected = problem->arguments[PICTURE].expected;
    const Pixel *got = outcome->got;
    size_t pixels = problem_count(problem, PICTURE);
    size_t i = 0;
    while (i < pixels && pixels_match(expected[i], got[i]))
        i++;
    if (i == pixels || (outcome->unset && outcome->unset[i]) || is_a_known_mistake(evidence))
        return NULL;
    if (evidence->total.of[COUNTER_VOTES] > 0 && is_wrong_only_at_edges(problem, got))
        return "every wrong pixel is by the right or bottom edge, where tiles hang over. If lanes "
               "with no pixel return early, "
               "they are missing from the warp's votes, and so are the triangles that they were to "
               "test: guard only the store";
    return explain_by_slip(problem, got);
}

/* A tier's number, its points, and the gain that it asks for in each scene. The designs that they
 * lie between are in tests/answers/render.cu. */
/* clang-format off */
#define TIERS(TIER)                  \
    TIER(1, 10, 0.5,  2,  2, 1.2,  2) \
    TIER(2, 20, 0.6, 12, 10, 1.5,  8) \
    TIER(3, 20,   1, 22, 18,   4, 14) \
    TIER(4, 15, 1.3, 70, 36,   7, 20)
#define TIER_GAINS(number, worth, ...) [number] = {__VA_ARGS__},
/* clang-format on */
static const double gains[][SCENES] = {TIERS(TIER_GAINS)};

static const char *test_tier(const Evidence *evidence, int tier) {
    const Problem *problem = evidence->problem;
    if (host_may_help(evidence))
        return "the host can see more than a few totals, and its work cannot be counted";
    double needed = gains[tier][problem->size[CASE_SCENE]];
    uint64_t limit = (uint64_t)((double)naive_work(problem) / needed);
    uint64_t work = work_in_all(work_of(evidence));
    if (work <= limit)
        return NULL;
    return problem_text(problem, "the work is %s; for a gain of %g the limit is %s",
                        problem_digits(problem, work), needed, problem_digits(problem, limit));
}

/* Only the lowest tier that a scene misses has help, which is a question and not a recipe. */
static const char *advise_tier(const Evidence *evidence, int tier) {
    static const char *const questions[SCENES] = {
        [PANES] = "these triangles are few and large, so little can be skipped. What do you spend "
                  "for each pixel and triangle, and what on getting ready?",
        [CONFETTI] =
            "each of these triangles covers a few dozen pixels. How many warps look at it?",
        [GALAXY] = "most of these triangles are in a few places. How does your work there grow "
                   "with their number, and how many warps look at each?",
        [STRAWS] = "these triangles cover little of the box around them. How many warps try one "
                   "on pixels, and find that it covers none?",
        [VALLEY] =
            "a few of these triangles are huge and most are tiny. Does one kind pay for what "
            "suits the other?",
    };
    if (tier > 1 && test_tier(evidence, tier - 1))
        return NULL;
    if (host_may_help(evidence))
        return "use cudaMalloc, and no managed or pinned memory, and copy back at "
               "most " SPELT(HOST_BYTES) " bytes";
    Work work = work_of(evidence);
    if (WARPS_AT_ONCE * work.chain > work.instructions)
        return problem_text(evidence->problem,
                            "over half of that is waiting for the busiest warps, which run %s "
                            "instructions in a row: share their work among more warps",
                            problem_digits(evidence->problem, work.chain));
    return questions[evidence->problem->size[CASE_SCENE]];
}

#define TIER_FUNCTIONS(number, ...)                                \
    static const char *test_##number(const Evidence *evidence) {   \
        return test_tier(evidence, number);                        \
    }                                                              \
    static const char *advise_##number(const Evidence *evidence) { \
        return advise_tier(evidence, number);                      \
    }
TIERS(TIER_FUNCTIONS)

#define TIER_RULE(number, worth, panes, confetti, galaxy, straws, valley)                  \
    {"Tier " #number, .points = (worth), .test = test_##number, .advise = advise_##number, \
     .wording = "Gains of " #panes " on panes, " #confetti " on confetti, " #galaxy        \
                " on galaxy, " #straws " on straws and " #valley " on valley."},
static const Rule rules[] = {TIERS(TIER_RULE)};

static void paste(Colour *sheet, int sheet_width, const Pixel *picture, int zoom) {
    for (int y = 0; y < zoom * DOWN; y++)
        for (int x = 0; x < zoom * ACROSS; x++) {
            Pixel pixel = picture[y / zoom * ACROSS + x / zoom];
            sheet[y * sheet_width + x] = (Colour){pixel.red, pixel.green, pixel.blue};
        }
}

/* The valley is twice the size of the other four, which stand beside it. */
static void present(const Evidence *evidence, Display *display) {
    enum { LINE = 2, SHEET_WIDTH = 4 * ACROSS + 4 * LINE, SHEET_HEIGHT = 2 * DOWN + 3 * LINE };
    if (!evidence_of_case(evidence, FIRST_MEASURED))
        return;
    Colour *sheet = display_picture(display, "scenes",
                                    "Your pictures: panes, confetti, galaxy, straws and valley.",
                                    SHEET_WIDTH, SHEET_HEIGHT);
    for (int scene = 0; scene < SCENES; scene++) {
        const Evidence *drawn = evidence_of_case(evidence, FIRST_MEASURED + (size_t)scene);
        int left = LINE + (scene == VALLEY ? 2 : scene % 2) * (ACROSS + LINE);
        int top = LINE + (scene == VALLEY ? 0 : scene / 2) * (DOWN + LINE);
        paste(&sheet[top * SHEET_WIDTH + left], SHEET_WIDTH, drawn->outcomes[PICTURE].got,
              scene == VALLEY ? 2 : 1);
        Work work = work_of(drawn);
        display_remark(display, "Gain on %s: %.2f (%s instructions, chain %s)",
                       drawn->problem->test_case->name, floor(100 * gain_of(drawn)) / 100,
                       problem_digits(drawn->problem, work.instructions),
                       problem_digits(drawn->problem, work.chain));
    }
}

DEFINE_TASK(.name = "render",
            .summary = "Draw many translucent triangles in order, with as little work as you can.",
            PARAMETERS(parameters), CONSTANTS(constants), CASES(cases), FURTHER(further),
            .case_name = "{3 triangle} on {#1} x {#2}",
            .hardware = {.size = {VALLEY, 2048, 1536, 40000}}, .never_predicted = true,
            .prepare = prepare, .explain = explain, MISTAKES(mistakes), .present = present,
            .answer_points = 25, .clean_points = 10, .proofs = PROOF_KERNEL, .called_twice = true,
            .library_allowed = true, RULES(rules), .instruction_limit = 300000000,
            .hints = {
                "Nearly every answer that a pixel gets is no, and its neighbours get the same one. "
                "What could be asked once, for a whole group of pixels?",
                "When a group of pixels asks about many triangles, its threads need not all ask "
                "about the same one. Lab 8's compact packs the survivors and keeps their order.",
                "Groups can hold groups; or each triangle can tell the groups that it touches, if "
                "you can then restore the order. A triangle misses a box if all four of the box's "
                "corners are outside one of its edges.",
            });
