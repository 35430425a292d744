/* hash_insert: compare-and-swap claims a slot. Which key gets which depends on the order of the
 * threads, so the table is judged by searching it. */
#include "lockstep/task.h"

#include <limits.h>
#include <math.h>

enum { EMPTY = -1 };

static const SharedConstant constants[] = {AS_IN_HEADER(EMPTY)};

enum { KEYS, COUNT, TABLE, COUNTS, SLOTS };

static const Parameter parameters[] = {
    [KEYS] = {"keys", &type_int, .pass = DEVICE_IN},
    [COUNT] = {"count", &type_int, .pass = BY_VALUE},
    [TABLE] = {"table", &type_int, .pass = DEVICE_OUT, .custom = true},
    [COUNTS] = {"counts", &type_int, .pass = DEVICE_OUT, .custom = true},
    [SLOTS] = {"slots", &type_int, .pass = BY_VALUE},
};

/* The sizes are the keys, the slots, how many different keys there may be, and how they are drawn.
 */
enum { SKEWED, IN_TURN, COLLIDING, ALL_THE_WAY };

static const Case cases[] = {
    {.size = {1, 61, 40, SKEWED}},
    {"tiny: {0 key} in {1 slot}", .size = {10, 7, 5, SKEWED}, .tiny = true},
    {"{0 key} in {1 slot}", .size = {33, 1, 1, SKEWED}},
    {.size = {200, 64, 45, COLLIDING}},
    {"{0 key} that fill {1 slot}", .size = {1025, 101, 101, IN_TURN}},
    {.size = {5003, 70001, 4001, IN_TURN}},
    {.size = {65539, 4099, 2000, SKEWED}, .measured = true},
};

static const Case further[] = {{.size = {20011, 20011, 20011, ALL_THE_WAY}}};

/* As in lab10.h. */
static int first_slot(int key, int slots) {
    uint32_t bits = (uint32_t)key * 0x9e3779b1U;
    bits = (bits ^ (bits >> 15)) * 0x5bd1e995U;
    return (int)((uint64_t)bits * (uint32_t)slots >> 32);
}

/* The slot where a search ends, at the key or at EMPTY; or -1 if it goes all the way round. */
static int search(const int *table, int slots, int key) {
    int slot = first_slot(key, slots);
    for (int tried = 0; tried < slots; tried++, slot = (slot + 1) % slots)
        if (table[slot] == key || table[slot] == EMPTY)
            return slot;
    return -1;
}

/* Each word has a range of keys to itself, so all differ. The second is 0, which a cleared table
 * would seem to hold. Colliding keys all start at the last slot but one, and must wrap round. */
static int *draw_vocabulary(Problem *problem) {
    int slots = problem->size[1];
    int words = problem->size[2];
    int range = problem->test_case->tiny ? 10 : INT_MAX / (words + 1);
    int *vocabulary = problem_scratch(problem, (size_t)words, sizeof *vocabulary);
    for (int word = 0; word < words; word++)
        do
            vocabulary[word] = (word + 1) * range + problem_draw_int(problem, 0, range - 1);
        while (problem->size[3] == COLLIDING && first_slot(vocabulary[word], slots) != slots - 2);
    if (words > 1 && problem->size[3] != COLLIDING)
        vocabulary[1] = 0;
    return vocabulary;
}

/* A word for every slot. Each starts at a slot of its own, but for the last, which starts just past
 * the only one that is left. So one search is as long as can be, and the case is still cheap. */
static int *draw_full_table(Problem *problem) {
    int slots = problem->size[1];
    int *vocabulary = problem_scratch(problem, (size_t)slots, sizeof *vocabulary);
    int start = slots / 2;
    int key = problem_draw_int(problem, 1, INT_MAX / 2);
    for (int missing = slots; missing > 0; key++) {
        int word = (first_slot(key, slots) - start + slots) % slots;
        if (word == slots - 1)
            continue;
        if (word == 0 && vocabulary[0] != 0)
            word = slots - 1;
        missing -= vocabulary[word] == 0;
        vocabulary[word] = key;
    }
    return vocabulary;
}

/* A power law, as of the pages that a web site serves: the first word has over a fifth of all. */
static int draw_word(Problem *problem, int words) {
    const double exponent = -1.0 / 3;
    enum { STEPS = 1 << 24 };
    double chance = (double)problem_draw_int(problem, 0, STEPS - 1) / STEPS;
    double rank = pow(1 - chance * (1 - pow(words + 1, exponent)), 1 / exponent);
    return (int)fmin(rank, words) - 1;
}

static void prepare(Problem *problem) {
    int count = problem->size[0];
    int slots = problem->size[1];
    int words = problem->size[2];
    problem_set_int(problem, COUNT, count);
    problem_set_int(problem, SLOTS, slots);
    int *keys = problem_input(problem, KEYS, shape_1d(count));
    int *table = problem_output(problem, TABLE, shape_1d(slots));
    int *counts = problem_output(problem, COUNTS, shape_1d(slots));
    const int *vocabulary =
        problem->size[3] == ALL_THE_WAY ? draw_full_table(problem) : draw_vocabulary(problem);
    for (int slot = 0; slot < slots; slot++)
        table[slot] = EMPTY;
    for (int i = 0; i < count; i++) {
        keys[i] = vocabulary[problem->size[3] == SKEWED ? draw_word(problem, words) : i % words];
        int slot = search(table, slots, keys[i]);
        table[slot] = keys[i];
        counts[slot]++;
    }
    /* A search through a full table is long, and one lane's work. */
    problem->steps = 4 * (uint64_t)count;
}

/* What is wrong with a table, and what that suggests. */
typedef struct Fault {
    const char *what, *help;
} Fault;

static Fault judge_slot(const Evidence *evidence, int slot, int *holders) {
    const Problem *problem = evidence->problem;
    const BufferOutcome *table = &evidence->outcomes[TABLE];
    const BufferOutcome *counts = &evidence->outcomes[COUNTS];
    const int *expected = problem->arguments[TABLE].expected;
    int slots = problem->size[1];
    int key = ((const int *)table->got)[slot];
    int count = ((const int *)counts->got)[slot];
    if (table->unset && table->unset[slot])
        return (Fault){problem_text(problem, "table[%d] was never written", slot),
                       "every slot must hold EMPTY before the first key goes in"};
    if (counts->unset && counts->unset[slot])
        return (Fault){problem_text(problem, "counts[%d] has no value", slot),
                       "every count must be 0 before the first key goes in"};
    if (key == EMPTY)
        return (Fault){.what = count == 0 ? NULL
                                          : problem_text(problem,
                                                         "counts[%d] is %d, but that slot is empty",
                                                         slot, count)};
    int theirs = search(expected, slots, key);
    if (theirs < 0 || expected[theirs] != key)
        return (Fault){
            .what = problem_text(problem, "table[%d] is %d, which is none of the keys", slot, key)};
    if (holders[theirs] != 0)
        return (Fault){
            problem_text(problem, "key %d is in both table[%d] and table[%d]", key,
                         holders[theirs] - 1, slot),
            key == 0 && count == 0
                ? "0 is a key like any other: a slot that no key takes must hold EMPTY"
                : "a search must also stop at a slot that already holds its key, even if "
                  "another thread put it there just before your atomicCAS"};
    holders[theirs] = slot + 1;
    return (Fault){0};
}

/* `theirs` is the key's slot in the expected table, and `slot` that in the student's, or -1. */
static Fault judge_key(const Evidence *evidence, int theirs, int slot) {
    const Problem *problem = evidence->problem;
    const int *table = evidence->outcomes[TABLE].got;
    int slots = problem->size[1];
    int key = ((const int *)problem->arguments[TABLE].expected)[theirs];
    int times = ((const int *)problem->arguments[COUNTS].expected)[theirs];
    if (slot < 0)
        return (Fault){problem_text(problem, "key %d is not in the table", key),
                       problem->size[3] == ALL_THE_WAY
                           ? "in a table that is nearly full, a search may have to try every "
                             "slot: do not give up before that"
                           : NULL};
    if (search(table, slots, key) != slot)
        return (Fault){
            problem_text(problem,
                         "key %d is in table[%d], but a search from slot %d stops at the empty "
                         "table[%d]",
                         key, slot, first_slot(key, slots), search(table, slots, key)),
            "start at first_slot(key, slots), and go on by one slot at a time"};
    int count = ((const int *)evidence->outcomes[COUNTS].got)[slot];
    if (count == times)
        return (Fault){0};
    return (Fault){.what = problem_text(problem, "key %d occurs %d time%s, but counts[%d] is %d",
                                        key, times, times == 1 ? "" : "s", slot, count)};
}

static Fault judge_table(const Evidence *evidence) {
    const Problem *problem = evidence->problem;
    const int *expected = problem->arguments[TABLE].expected;
    int slots = problem->size[1];
    /* By a key's expected slot: the slot that holds it, plus one. */
    int *holders = problem_scratch(problem, (size_t)slots, sizeof *holders);
    Fault fault = {0};
    for (int slot = 0; slot < slots && !fault.what; slot++)
        fault = judge_slot(evidence, slot, holders);
    for (int theirs = 0; theirs < slots && !fault.what; theirs++)
        if (expected[theirs] != EMPTY)
            fault = judge_key(evidence, theirs, holders[theirs] - 1);
    return fault;
}

static const char *compare(Problem *problem, const Evidence *evidence) {
    (void)problem;
    return judge_table(evidence).what;
}

static const char *explain(const Evidence *evidence) {
    bool has_outputs = evidence->outcomes[TABLE].got && evidence->outcomes[COUNTS].got;
    return has_outputs ? judge_table(evidence).help : NULL;
}

static uint64_t different_keys(const Problem *problem) {
    const int *table = problem->arguments[TABLE].expected;
    uint64_t different = 0;
    for (int slot = 0; slot < problem->size[1]; slot++)
        different += table[slot] != EMPTY;
    return different;
}

static uint64_t atomics_on_table(const Evidence *evidence) {
    return evidence->outcomes[TABLE].counts.of[COUNTER_GLOBAL_ATOMICS];
}

static const Rule rules[] = {
    {"Atomics only to claim a slot", .points = 4, .counters = COUNTED(GLOBAL_ATOMICS),
     .unit = "atomics that claim slots", .only_in = BUFFERS(TABLE),
     .at_most = {MULTIPLE(4, QUANTITY("different keys", different_keys))},
     .help = "most keys are in the table already, and a slot that has a key never changes: load "
             "it first, and use atomicCAS only if it looks empty"},
    /* A warp's 32 keys have about 20 different values. */
    {"Equal keys share an atomic", .points = 5, .counters = COUNTED(GLOBAL_ATOMICS),
     .at_most = {FOR_EVERY(4, 5, ELEMENTS_OF(KEYS))}, .leeway = atomics_on_table,
     .wording = "Those on `table` are allowed on top.",
     .help = "find the lanes that have the same key with __match_any_sync, and let one of them add "
             "their number; or count in shared memory first"},
    /* An atomic for each key waits about 6 turns in 32. */
    {"No queue at a common key", .points = 3, .counters = COUNTED(GLOBAL_ATOMIC_CONTENTION),
     .at_most = {FOR_EVERY(2, WARP_LANES, ELEMENTS_OF(KEYS))},
     .help = "lanes with the same key wait for each other at its slot: send only one of them"},
};

/* A square a slot. The brighter, the more often its key occurs; orange if it was pushed on. */
static void present(const Evidence *evidence, Display *display) {
    enum { ACROSS = 100, CELL = 6 };
    const int *table = evidence->outcomes[TABLE].got;
    const int *counts = evidence->outcomes[COUNTS].got;
    int slots = evidence->problem->size[1];
    int most = 1;
    for (int slot = 0; slot < slots; slot++)
        most = counts[slot] > most ? counts[slot] : most;
    display_remark(display, "The commonest key is %.0f%% of them all",
                   100.0 * most / evidence->problem->size[0]);
    Colour *pixels = display_picture(
        display, "table",
        "Your table. The brighter a slot, the commoner its key; orange keys were pushed on.",
        ACROSS * CELL, (size_t)(slots + ACROSS - 1) / ACROSS * CELL);
    for (int slot = 0; slot < slots; slot++) {
        if (table[slot] == EMPTY)
            continue;
        double light = 0.4 + 0.6 * log(counts[slot]) / log(most + 1);
        uint8_t strong = (uint8_t)(255 * light);
        uint8_t middle = (uint8_t)(255 * light * (0.4 + 0.6 * light));
        uint8_t weak = (uint8_t)(255 * light * light * light);
        Colour colour = first_slot(table[slot], slots) == slot ? (Colour){weak, middle, strong}
                                                               : (Colour){strong, middle, weak};
        for (int y = 0; y < CELL - 1; y++)
            for (int x = 0; x < CELL - 1; x++)
                pixels[((slot / ACROSS * CELL + y) * ACROSS + slot % ACROSS) * CELL + x] = colour;
    }
}

DEFINE_TASK(
        .name = "hash_insert",
        .summary = "Count how often each key occurs, in a hash table that all threads share.",
        PARAMETERS(parameters), CONSTANTS(constants), CASES(cases), FURTHER(further),
        .case_name = "{~0 key} ({?3 skewed|evenly spread|colliding|one for every slot})",
        .hardware = {.size = {1 << 24, 100003, 50000, SKEWED}}, .stretched = SIZES(0),
        .called_twice = true, .fills_device = true, .prepare = prepare, .compare = compare,
        .explain = explain, .present = present, .outdone = true, .answer_points = 9,
        .clean_points = 4, .proofs = PROOF_ON_GPU, RULES(rules),
        .instruction_limit = 8000000, /* so that an endless search is soon stopped */
        .hints = {
            "Make it right first. atomicCAS(&table[slot], EMPTY, key) returns one of three "
            "things: EMPTY, your key, or another key. What does each mean for the search?",
            "Then save atomics in two ways. Which slots can never change again, so that a "
            "plain load will do? And which lanes of a warp are about to do the very same thing?",
            "peers = __match_any_sync(ALL_LANES, key), with EMPTY for a thread past the end. "
            "Only lane __ffs(peers) - 1 searches. It loads each slot, calls atomicCAS if that "
            "is EMPTY, and at last adds __popc(peers) to the slot's count.",
        });
