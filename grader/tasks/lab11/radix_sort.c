/* radix_sort: count, scan and move, with wide digits and stores that are sorted first. */
#include "keys.h"
#include "traffic.h"

#include <string.h>

enum { IN, OUT, COUNT, SPARE, WORKSPACE };

static const Parameter parameters[] = {
    [IN] = {"in", &type_unsigned, .pass = DEVICE_IN},
    [OUT] = {"out", &type_unsigned, .pass = DEVICE_OUT},
    [COUNT] = {"count", &type_int, .pass = BY_VALUE},
    [SPARE] = {"spare", &type_unsigned, .pass = DEVICE_WORKSPACE},
    [WORKSPACE] = {"workspace", &type_unsigned, .pass = DEVICE_WORKSPACE},
};

/* The second size. */
enum { SKEWED, EXTREMES };

static const Case cases[] = {
    {.size = {1}},
    {"tiny: {0 key}", .size = {9}, .tiny = true},
    {.size = {257}},
    {"{0 key}, nearly all 0 or the largest", .size = {4099, EXTREMES}},
    {.size = {20011}, .measured = true},
};

/* Most answers would run out of instructions at the stretched length. Here a table of counts is
 * already too long for one block to take at once. */
static const Case further[] = {{.size = {140009}}};

/* A fifth are popular keys, which come by Zipf's law. The rest are of many magnitudes, so their
 * high digits are crowded near 0. */
static unsigned skewed_key(Problem *problem, unsigned salt) {
    enum { POPULAR_ONE_IN = 5, POPULAR_BITS = 8, MOST_SHIFT = 7 };
    if (problem_draw_int(problem, 1, POPULAR_ONE_IN) == 1)
        return (unsigned)draw_skewed(problem, POPULAR_BITS) * (salt | 1);
    int shift = problem_draw_int(problem, 0, MOST_SHIFT);
    return draw_key(problem) >> shift;
}

/* Whole tiles have one digit, and real keys equal any filler. A few differ in a single bit. */
static unsigned extreme_key(Problem *problem, int index) {
    enum { STRETCH = 1500, ODD_ONE_IN = 20 };
    unsigned key = index / STRETCH % 2 == 0 ? UINT_MAX : 0;
    if (problem_draw_int(problem, 1, ODD_ONE_IN) == 1)
        key ^= 1U << problem_draw_int(problem, 0, KEY_BITS - 1);
    return key;
}

/* By their lowest `bits` bits, keeping the order of those that agree in them. */
static void sort_keys(const Problem *problem, unsigned *keys, size_t count, int bits) {
    enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };
    unsigned *moved = problem_scratch(problem, count, sizeof *moved);
    for (int shift = 0; shift < bits; shift += DIGIT_BITS) {
        unsigned mask = bits - shift < DIGIT_BITS ? (1U << (bits - shift)) - 1 : DIGITS - 1;
        size_t places[DIGITS + 1] = {0};
        for (size_t i = 0; i < count; i++)
            places[(keys[i] >> shift & mask) + 1]++;
        for (int digit = 0; digit < DIGITS; digit++)
            places[digit + 1] += places[digit];
        for (size_t i = 0; i < count; i++)
            moved[places[keys[i] >> shift & mask]++] = keys[i];
        memcpy(keys, moved, count * sizeof *keys);
    }
}

static void prepare(Problem *problem) {
    int count = problem->size[0];
    problem_set_int(problem, COUNT, count);
    problem_workspace(problem, SPARE, shape_1d(count));
    problem_workspace(problem, WORKSPACE, shape_1d(count / 2 + 8192));
    unsigned *in = problem_input(problem, IN, shape_1d(count));
    unsigned salt = draw_key(problem);
    for (int i = 0; i < count; i++)
        in[i] = problem->test_case->tiny       ? (unsigned)problem_draw_int(problem, 1, 999)
                : problem->size[1] == EXTREMES ? extreme_key(problem, i)
                                               : skewed_key(problem, salt);
    unsigned *out = problem_output(problem, OUT, shape_1d(count));
    memcpy(out, in, problem_bytes(problem, IN));
    sort_keys(problem, out, (size_t)count, KEY_BITS);
    problem->launches_steer = true;
    problem->steps = KEY_BITS * (uint64_t)count;
}

static bool rises(const unsigned *keys, size_t count, unsigned mask, unsigned flipped) {
    for (size_t i = 1; i < count; i++)
        if (((keys[i - 1] ^ flipped) & mask) > ((keys[i] ^ flipped) & mask))
            return false;
    return true;
}

static bool holds_the_same_keys(const Problem *problem, const unsigned *keys) {
    size_t count = problem_count(problem, OUT);
    unsigned *sorted = problem_scratch(problem, count, sizeof *sorted);
    memcpy(sorted, keys, count * sizeof *sorted);
    sort_keys(problem, sorted, count, KEY_BITS);
    return memcmp(sorted, problem->arguments[OUT].expected, count * sizeof *sorted) == 0;
}

/* Whether a short array has gained zeros, and all its other keys are given ones. */
static bool has_filler(const Problem *problem, const unsigned *got) {
    const unsigned *given = problem->arguments[IN].given;
    size_t count = problem_count(problem, OUT);
    bool gained = false;
    for (size_t i = 0; i < count; i++) {
        bool is_given = false;
        for (size_t j = 0; j < count; j++)
            is_given |= given[j] == got[i];
        if (!is_given && got[i] != 0)
            return false;
        gained |= !is_given;
    }
    return gained;
}

/* Tells what order the keys are in, where there are too many for that to be chance. */
static const char *explain(const Evidence *evidence) {
    enum { FEWEST_KEYS = 200, WIDEST_DIGIT = 11 };
    const Problem *problem = evidence->problem;
    size_t count = problem_count(problem, OUT);
    const unsigned *got = keys_if_all_set(evidence, OUT);
    if (got && problem->test_case->tiny && has_filler(problem, got))
        return "`out` has zeros that are not among the keys. If you fill the last tile with 0, "
               "that sorts ahead of the real keys and takes their places: fill it with 0xffffffff";
    if (!got || count < FEWEST_KEYS || problem->size[1] != SKEWED ||
        rises(got, count, UINT_MAX, 0) || !holds_the_same_keys(problem, got))
        return NULL;
    const unsigned *spare = evidence->outcomes[SPARE].got;
    if (spare && memcmp(spare, problem->arguments[OUT].expected, count * sizeof *spare) == 0)
        return "the sorted keys are in `spare`: choose the first pass's target so that the last "
               "pass stores to `out`";
    if (rises(got, count, UINT_MAX, 1U << (KEY_BITS - 1)))
        return "the keys are sorted as if they had a sign: keep them `unsigned` throughout";
    for (int bits = KEY_BITS - 1; bits > 0; bits--)
        if (rises(got, count, (1U << bits) - 1, 0))
            return problem_text(problem,
                                "the keys are in the order of their lowest %d bit%s: the passes "
                                "must go from the lowest digit to the highest, and cover all 32",
                                bits, bits == 1 ? "" : "s");
    if (rises(got, count, 1U << (KEY_BITS - 1), 0))
        return "the keys are in the order of their highest bits, but not of the lower ones. "
               "Perhaps "
               "a pass is not stable: keys with the same digit must keep their order, which places "
               "from atomicAdd do not. Or each pass reads `in` again";
    return NULL;
}

static uint64_t bytes_of_keys_stored(const Evidence *evidence) {
    return evidence->outcomes[OUT].counts.of[COUNTER_GLOBAL_STORE_BYTES] +
           evidence->outcomes[SPARE].counts.of[COUNTER_GLOBAL_STORE_BYTES];
}

static const char *advise_passes(const Evidence *evidence) {
    enum { MOST_PASSES = 9 };
    if (bytes_of_keys_stored(evidence) > MOST_PASSES * problem_bytes(evidence->problem, IN) ||
        evidence->elsewhere.of[COUNTER_GLOBAL_STORE_BYTES] > bytes_of_keys_stored(evidence))
        return NULL;
    return "the passes are few enough, but each moves too much. Load the keys at most twice, and "
           "make the tiles so large that the table of counts is much smaller than the keys";
}

/* Digits of 4 bits take 11 to 13 from sorted tiles, and 8 more if the tiles are first stored where
 * they lie and moved by a later launch. Keys that go straight to their places take 25.
 */
#define STORED_SECTORS 22

static const char *advise_stores(const Evidence *evidence) {
    const Counts *out = &evidence->outcomes[OUT].counts;
    const Counts *spare = &evidence->outcomes[SPARE].counts;
    uint64_t sectors =
        out->of[COUNTER_GLOBAL_STORE_SECTORS] + spare->of[COUNTER_GLOBAL_STORE_SECTORS];
    if (stores_are_dense(out) &&
        sectors * SECTOR_BYTES > STORED_SECTORS * problem_bytes(evidence->problem, IN))
        return "the lanes store side by side, but the keys are stored too often: take more bits "
               "in each pass";
    if (evidence->elsewhere.of[COUNTER_GLOBAL_STORE_SECTORS] > sectors)
        return "most of these are in memory that you allocated: keep the keys in `spare` and "
               "`out`, "
               "and the counts in `workspace`, where they are free";
    if (evidence->total.of[COUNTER_SHARED_STORE_BYTES] >= bytes_of_keys_stored(evidence))
        return "thread t should store key t of a tile that is sorted by the digit. If it does, the "
               "stretches of one digit are too short: give a tile 8 keys or more for each value "
               "that a digit can have";
    return NULL;
}

/* From dark blue through orange to white, by the logarithm of the key. */
static Colour colour_of(unsigned key) {
    enum { SHOWN_BITS = 12, STEPS = 64 };
    int bits = KEY_BITS - __builtin_clz(key | 1);
    if (bits <= KEY_BITS - SHOWN_BITS)
        return (Colour){0, 0, 96};
    int fraction = (int)(key >> (bits - 7)) % STEPS;
    int level = (bits - 1 - (KEY_BITS - SHOWN_BITS)) * STEPS + fraction;
    int most = SHOWN_BITS * STEPS - 1;
    int red = level * 400 / most;
    int blue =
        level < most * 3 / 4 ? 96 - level * 96 / most : (level * 4 - most * 3) * 230 / most + 24;
    return (Colour){(uint8_t)(red < 255 ? red : 255), (uint8_t)(level * level / most * 255 / most),
                    (uint8_t)blue};
}

static void present(const Evidence *evidence, Display *display) {
    enum { WIDTH = 128, GAP = 8, PANELS = 3, LOW_BITS = 24 };
    const Problem *problem = evidence->problem;
    if (problem->on_hardware)
        return;
    size_t count = problem_count(problem, IN);
    unsigned *partly = problem_scratch(problem, count, sizeof *partly);
    memcpy(partly, problem->arguments[IN].given, count * sizeof *partly);
    sort_keys(problem, partly, count, LOW_BITS);
    const unsigned *panels[PANELS] = {problem->arguments[IN].given, partly,
                                      evidence->outcomes[OUT].got};
    size_t width = PANELS * (WIDTH + GAP) - GAP;
    Colour *pixels = display_picture(
        display, "keys",
        "The keys row by row, brighter for larger: as given, sorted by their lowest 24 bits, and "
        "as you left them.",
        width, (count + WIDTH - 1) / WIDTH);
    for (size_t panel = 0; panel < PANELS; panel++)
        for (size_t i = 0; i < count; i++)
            pixels[i / WIDTH * width + panel * (WIDTH + GAP) + i % WIDTH] =
                colour_of(panels[panel][i]);
}

static const Rule rules[] = {
    /* A pass loads the keys twice and stores them once. With the counts, digits of 8 bits take 13
     * to 20, of 4 bits 25 to 35, and of 2 bits over 48. */
    {"Few passes", .points = 6, PASSES_BUDGET(44, IN), .wording = SHARED_WORDS,
     .advise = advise_passes,
     .help = "take 4 bits or more in each pass, and keep a count of each digit for each tile, "
             "not a flag or a place for each key"},
    {"Coalesced stores", .points = 6, .counters = COUNTED(GLOBAL_STORE_SECTORS),
     .only_in = BUFFERS(OUT, SPARE) | OTHER_BUFFERS,
     .at_most = {MULTIPLE(STORED_SECTORS, SECTORS_OF(IN))}, .advise = advise_stores,
     .help = "sort each tile by the digit in shared memory first, and let thread t store key t of "
             "the sorted tile"},
};

DEFINE_TASK(
        .name = "radix_sort",
        .summary = "Sort keys digit by digit, in few passes and with coalesced stores.",
        PARAMETERS(parameters), CASES(cases), FURTHER(further), .case_name = "{~0 key}",
        .hardware = {.size = {1 << 26}}, .stretched = SIZES(0), .prepare = prepare,
        .explain = explain, .present = present, .called_twice = true, .fills_device = true,
        .answer_points = 12, .clean_points = 6, .proofs = PROOF_ON_GPU, RULES(rules),
        .hints = {
            "A pass is three steps: count each tile's digits into table[digit * tiles + tile], "
            "scan the whole table, and move the keys. Digits of 4 bits and tiles of 256 keys "
            "are enough for full marks.",
            "To sort a tile by one bit, scan the bits. A key with a 1 goes after all the 0s "
            "and the 1s before it; a key with a 0 moves down by the number of 1s before it. Do "
            "that in shared memory for each bit of the digit, lowest first.",
            "Fill the last tile with 0xffffffff, which stays at its end. In the sorted tile, key "
            "t goes to table[digit * tiles + tile] + t - first[digit], where first[digit] is "
            "the t at which that digit starts: the key before it has another.",
        });
