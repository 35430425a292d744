/* histogram: private bins, on a photograph in which one value has half of the pixels. */
#include "capped_grid.h"
#include "lockstep/task.h"

#include <math.h>

enum { BINS = 256 };

static const SharedConstant constants[] = {AS_IN_HEADER(BINS)};

enum { PIXELS, COUNTS, COUNT };

static const Parameter parameters[] = {
    [PIXELS] = {"pixels", &type_byte, .pass = DEVICE_IN},
    [COUNTS] = {"bins", &type_int, .pass = DEVICE_OUT},
    [COUNT] = {"count", &type_int, .pass = BY_VALUE},
};

/* The sizes are the pixels, and what they show. */
enum { PHOTOGRAPH, NOISE, ONE_SHADE };
enum { SMALLER_CASE = 4 };

static const Case cases[] = {
    {.size = {1, NOISE}},
    {"tiny: {0 pixel}", .size = {11, NOISE}, .tiny = true},
    {.size = {255, NOISE}},
    {.size = {4096, PHOTOGRAPH}},
    /* Too many for a count of 16 bits. */
    [SMALLER_CASE] = {.size = {70001, ONE_SHADE}},
    {.size = {1048583, PHOTOGRAPH}, .measured = true},
    {.size = {524309, NOISE}, .measured = true},
};

/* Enough for a second round of a grid that fills a GPU and takes 16 pixels a thread. */
static const Case further[] = {{.size = {4500007, NOISE}}};

enum { WIDTH = 1280 };

/* Two ranges of hills under a sky that is burnt out to white. `down` runs from 0 to 1. */
static int photograph_at(Problem *problem, int x, double down) {
    double across = (double)x / WIDTH;
    double far = 0.48 + 0.10 * sin(7 * across) + 0.03 * sin(31 * across);
    double near = 0.76 + 0.08 * cos(5 * across) + 0.01 * sin(47 * across);
    if (down < far)
        return BINS - 1;
    double shade = down < near ? 130 + 220 * (down - far) : 85 - 260 * (down - near);
    int grain = problem_draw_int(problem, -12, 12) + problem_draw_int(problem, -12, 12);
    return (int)fmin(fmax(shade + grain, 0), BINS - 1);
}

/* A longer input is a film of such frames, so that any large part of it is as skewed as all. */
static void draw_photograph(Problem *problem, uint8_t *pixels, int count) {
    enum { LARGEST_FRAME = WIDTH * 820 };
    int frame = count < LARGEST_FRAME ? count : LARGEST_FRAME;
    for (int i = 0; i < count; i++)
        pixels[i] = i < frame ? (uint8_t)photograph_at(problem, i % WIDTH, (double)i / frame)
                              : pixels[i - frame];
}

static void prepare(Problem *problem) {
    int count = problem->size[0];
    problem_set_int(problem, COUNT, count);
    problem->steps = (uint64_t)count;
    uint8_t *pixels = problem_input(problem, PIXELS, shape_1d(count));
    int *bins = problem_output(problem, COUNTS, shape_1d(BINS));
    int low = problem->size[1] == ONE_SHADE ? problem_draw_int(problem, 1, BINS - 2) : 0;
    int high = problem->size[1] == ONE_SHADE ? low : problem->test_case->tiny ? 4 : BINS - 1;
    if (problem->size[1] == PHOTOGRAPH)
        draw_photograph(problem, pixels, count);
    else
        for (int i = 0; i < count; i++)
            pixels[i] = (uint8_t)problem_draw_int(problem, low, high);
    for (int i = 0; i < count; i++)
        bins[pixels[i]]++;
}

enum { PIXELS_AN_ATOMIC = 4 };

/* Lanes that add a block's bins each have a bin of their own, so they never wait for each other. */
static uint64_t leeway_of_atomics(const Evidence *evidence) {
    const uint64_t *total = evidence->total.of;
    bool merges =
        total[COUNTER_SHARED_LOAD_REQUESTS] > 0 && total[COUNTER_GLOBAL_ATOMIC_CONTENTION] == 0;
    bool overspends = total[COUNTER_GLOBAL_ATOMICS] >
                      problem_count(evidence->problem, PIXELS) / PIXELS_AN_ATOMIC + BINS;
    return merges && grid_is_capped(evidence, SMALLER_CASE, overspends)
               ? BINS * evidence_most_blocks(evidence)
               : 0;
}

static const char *advise_atomics(const Evidence *evidence) {
    enum { FEWEST_PIXELS = 4 * BINS };
    uint64_t blocks = evidence_most_blocks(evidence);
    if (evidence->total.of[COUNTER_SHARED_ATOMICS] == 0 || blocks == 0)
        return NULL;
    uint64_t each = (problem_count(evidence->problem, PIXELS) + blocks - 1) / blocks;
    if (each >= FEWEST_PIXELS)
        return "add each of a block's bins to `bins` just once, when the block has counted all of "
               "its pixels";
    return problem_text(evidence->problem,
                        "a block counts only %s pixels before it adds its bins to the total: "
                        "launch fewer blocks, and let each count thousands in a grid-stride loop",
                        problem_digits(evidence->problem, each));
}

static const Rule rules[] = {
    {"Few global atomics", .points = 6, .counters = COUNTED(GLOBAL_ATOMICS),
     .at_most = {FOR_EVERY(1, PIXELS_AN_ATOMIC, ELEMENTS_OF(PIXELS)), FIXED(BINS)},
     .leeway = leeway_of_atomics,
     .wording = "A grid that has stopped growing with the picture may add every block's bins.",
     .advise = advise_atomics,
     .help = "count in a __shared__ array of the block's own, and add that to `bins` at the end"},
    /* An atomic for each pixel waits 17 turns in 32 on the photograph, and 1 in 37 on noise. */
    {"No queue at a popular bin", .points = 3, .counters = COUNTED(GLOBAL_ATOMIC_CONTENTION),
     .at_most = {FOR_EVERY(1, 16, ELEMENTS_OF(PIXELS))},
     .help = "lanes with equal pixels wait for each other at one address: let that happen in "
             "shared memory, and give each lane a different bin to add to `bins`"},
    /* A thread that reads four neighbouring bytes one at a time takes 4 times the sectors. */
    {"Coalesced loads", .points = 3, .counters = COUNTED(GLOBAL_LOAD_SECTORS),
     .only_in = BUFFERS(PIXELS), .at_most = {MULTIPLE(2.5, SECTORS_OF(PIXELS))},
     .help = "give neighbouring lanes neighbouring pixels, and step by the whole grid; or load "
             "several pixels at once, as a uchar4 or a uint4"},
};

/* Every bin is some whole number of times too full, or the bins past the block's size are empty. */
static const char *explain(const Evidence *evidence) {
    const int *got = evidence->outcomes[COUNTS].got;
    const int *expected = evidence->problem->arguments[COUNTS].expected;
    if (!got || evidence->launch_count == 0)
        return NULL;
    Dim3 block = evidence->launches[evidence->launch_count - 1].block;
    int threads = (int)(block.x * block.y * block.z);
    bool stops_at_block = threads < BINS;
    int filled = 0;
    for (int bin = 0; bin < BINS; bin++) {
        stops_at_block &= got[bin] == (bin < threads ? expected[bin] : 0);
        filled += got[bin] > 0;
    }
    if (!stops_at_block || filled == 0)
        return NULL;
    return problem_text(evidence->problem,
                        "the first %d bins are right and the rest are 0, and a block has %d "
                        "threads: each must look after several bins, in a loop",
                        threads, threads);
}

/* The photograph, and beside it the student's counts. They span so much that the scale is a log. */
static void present(const Evidence *evidence, Display *display) {
    enum { SHRINK = 4, LEFT = WIDTH / SHRINK, GAP = 16, ACROSS = LEFT + 2 * GAP + BINS };
    const Problem *problem = evidence->problem;
    const uint8_t *pixels = problem->arguments[PIXELS].given;
    const int *bins = evidence->outcomes[COUNTS].got;
    size_t height = problem_count(problem, PIXELS) / WIDTH / SHRINK;
    int fullest = 0;
    for (int bin = 0; bin < BINS; bin++)
        fullest = bins[bin] > bins[fullest] ? bin : fullest;
    display_remark(display, "Bin %d has %.0f%% of the pixels", fullest,
                   100.0 * bins[fullest] / problem->size[0]);
    Colour *row = display_picture(
        display, "bins", "The photograph, and your bins on a logarithmic scale.", ACROSS, height);
    for (size_t y = 0; y < height; y++, row += ACROSS) {
        for (size_t x = 0; x < LEFT; x++) {
            uint8_t shade = pixels[(y * WIDTH + x) * SHRINK];
            row[x] = (Colour){shade, shade, shade};
        }
        for (int x = -GAP; x < BINS + GAP; x++) {
            bool in_bar =
                x >= 0 && x < BINS &&
                log1p(bins[x]) * (double)height >= log1p(bins[fullest]) * (double)(height - y);
            row[LEFT + GAP + x] = !in_bar        ? (Colour){238, 240, 243}
                                  : x == fullest ? (Colour){200, 90, 0}
                                                 : (Colour){23, 82, 140};
        }
    }
}

DEFINE_TASK(.name = "histogram",
            .summary = "Count the pixels of each brightness, in bins that are each block's own.",
            PARAMETERS(parameters), CONSTANTS(constants), CASES(cases), FURTHER(further),
            .case_name = "{~0 pixel} of {?1 a photograph|noise|one shade}",
            .hardware = {.size = {1 << 28, PHOTOGRAPH}}, .stretched = SIZES(0),
            .called_twice = true, .fills_device = true, .prepare = prepare, .explain = explain,
            .present = present, .answer_points = 9, .clean_points = 4, .proofs = PROOF_ON_GPU,
            RULES(rules),
            .hints = {
                "An atomic in shared memory is far cheaper than one in global memory, and only one "
                "block queues at it.",
                "The kernel has three steps with barriers between them: clear the block's bins, "
                "count in them, and add them to `bins`. The last step costs 256 atomics, so the "
                "middle one should count thousands of pixels.",
                "With 256 threads: block_bins[threadIdx.x] = 0; a barrier; a grid-stride loop of "
                "atomicAdd(&block_bins[pixels[i]], 1); a barrier; atomicAdd(&bins[threadIdx.x], "
                "block_bins[threadIdx.x]). Launch at most 1,024 blocks.",
            });
