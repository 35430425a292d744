/* attention: a running softmax between two products, so that no score is ever stored. */
#include "scores.h"

#include <string.h>

enum { HEAD_SIZE = 32 };

static const SharedConstant constants[] = {AS_IN_HEADER(HEAD_SIZE)};

enum { QUERIES, KEYS, VALUES, OUT, HEADS, TOKENS };

/* Added up in floats in the worst order, a score of 900 has a standard error of 1.4e-4, and its
 * weight as much. Values are below 3, so an output's is at most 3e-4. Ten times that is allowed. */
static const Parameter parameters[] = {
    [QUERIES] = {"queries", &type_float, .pass = DEVICE_IN},
    [KEYS] = {"keys", &type_float, .pass = DEVICE_IN},
    [VALUES] = {"values", &type_float, .pass = DEVICE_IN},
    [OUT] = {"out", &type_float, DEVICE_OUT, .tolerance = {.absolute = 3e-3, .relative = 1e-3}},
    [HEADS] = {"heads", &type_int, .pass = BY_VALUE},
    [TOKENS] = {"tokens", &type_int, .pass = BY_VALUE},
};

static const Case cases[] = {
    {.size = {1, 1}},
    /* Small enough to check by hand. */
    {"tiny: {0 head} of {1 token}", .size = {1, 2}, .tiny = true},
    {.size = {5, 7}},
    {.size = {3, 65}},
    {.size = {2, 131}},
    {.size = {1, 320}, .measured = true},
};

/* The work goes as the square of the tokens, so they are not stretched. These have more of them
 * than a block has threads, and offsets too large for a short. */
static const Case further[] = {{.size = {1, 1031}}, {.size = {131, 33}}};

typedef float Vector[HEAD_SIZE];

typedef struct Head {
    Vector *queries, *keys, *values, *out;
} Head;

static ScoreKind kind_of(const Problem *problem, size_t row) {
    size_t token = row % (size_t)problem->size[1];
    return problem->test_case->tiny ? SCORES_SMALL : (ScoreKind)(token % SCORES_MASKED);
}

enum { NOT_SCALED = 1, NO_ROOT, NOT_CAUSAL, NOT_DIVIDED };

static double score_of(const float *query, const float *key, int mistake) {
    double sum = 0;
    for (int d = 0; d < HEAD_SIZE; d++)
        sum += (double)query[d] * key[d];
    return sum / (mistake == NOT_SCALED ? 1 : mistake == NO_ROOT ? HEAD_SIZE : sqrt(HEAD_SIZE));
}

/* Scales a query until its furthest score is beyond what the exp of a double can take. */
static void sharpen_query(Head head, int token) {
    enum { FURTHEST_SCORE = 900 };
    double furthest = 0;
    for (int j = 0; j <= token; j++)
        furthest = fmax(furthest, fabs(score_of(head.queries[token], head.keys[j], 0)));
    for (int d = 0; d < HEAD_SIZE; d++)
        head.queries[token][d] *= (float)(FURTHEST_SCORE / furthest);
}

/* As in a trained network, one feature is large in every key. A query with much of it has all its
 * scores some 850 from zero, and one that is a multiple of an earlier key picks out that token. */
static void draw_head(Problem *problem, Head head) {
    int large = problem_draw_int(problem, 0, HEAD_SIZE - 1);
    for (int token = 0; token < problem->size[1]; token++) {
        ScoreKind kind = kind_of(problem, (size_t)token);
        const float *sought = head.keys[problem_draw_int(problem, 0, token)];
        for (int d = 0; d < HEAD_SIZE; d++) {
            head.keys[token][d] = draw_bell(problem);
            head.values[token][d] = draw_bell(problem);
            head.queries[token][d] =
                kind == SCORES_PEAKED ? 30 * sought[d] : 2 * draw_bell(problem);
        }
        head.keys[token][large] = 24 + draw_bell(problem) / 40;
        float share = kind == SCORES_HIGH ? 1 : kind == SCORES_LOW ? -1 : draw_sign(problem) / 500;
        head.queries[token][large] = share * problem_draw_float(problem, 185, 215);
        if (kind == SCORES_PEAKED)
            sharpen_query(head, token);
    }
}

static void draw_tiny_head(Problem *problem, Head head) {
    enum { FEATURES_USED = 3 };
    for (int token = 0; token < problem->size[1]; token++)
        for (int d = 0; d < FEATURES_USED; d++) {
            head.queries[token][d] = problem_draw_float(problem, 1, 4);
            head.keys[token][d] = (float)(token + problem_draw_int(problem, 0, 1));
            head.values[token][d] = (float)(5 * token + problem_draw_int(problem, 1, 4));
        }
}

static const char *const mistakes[] = {
    [NOT_SCALED] = "these scores are the bare dot products: divide them by sqrtf(HEAD_SIZE)",
    [NO_ROOT] = "these scores are divided by HEAD_SIZE: divide them by its square root",
    [NOT_CAUSAL] = "here every token attends to all the tokens: token i may see only 0 to i",
    [NOT_DIVIDED] = "these weights do not add up to 1: divide by their sum at the end",
};

enum { LARGEST_TILE = 256 };

/* Takes the keys in tiles, as a running softmax does. With `forgets`, it rescales the sum of the
 * weights when the maximum grows, but not the sum of the values. */
static void attend(Head head, int token, int seen, int mistake, int tile, bool forgets,
                   float out[HEAD_SIZE]) {
    double scores[LARGEST_TILE];
    double sums[HEAD_SIZE] = {0};
    double top = -INFINITY;
    double weights = 0;
    for (int start = 0; start < seen; start += tile) {
        int count = seen - start < tile ? seen - start : tile;
        double before = top;
        for (int j = 0; j < count; j++) {
            scores[j] = score_of(head.queries[token], head.keys[start + j], mistake);
            top = fmax(top, scores[j]);
        }
        double shrink = exp(before - top);
        weights *= shrink;
        for (int d = 0; !forgets && d < HEAD_SIZE; d++)
            sums[d] *= shrink;
        for (int j = 0; j < count; j++) {
            double weight = exp(scores[j] - top);
            weights += weight;
            for (int d = 0; d < HEAD_SIZE; d++)
                sums[d] += weight * head.values[start + j][d];
        }
    }
    for (int d = 0; d < HEAD_SIZE; d++)
        out[d] = (float)(mistake == NOT_DIVIDED ? sums[d] : sums[d] / weights);
}

static Head head_at(const Problem *problem, int index) {
    const ProblemArgument *arguments = problem->arguments;
    int first = index * problem->size[1];
    return (Head){
        (Vector *)arguments[QUERIES].given + first, (Vector *)arguments[KEYS].given + first,
        (Vector *)arguments[VALUES].given + first, (Vector *)arguments[OUT].expected + first};
}

static uint64_t count_scores(const Problem *problem) {
    uint64_t tokens = (uint64_t)problem->size[1];
    return (uint64_t)problem->size[0] * tokens * (tokens + 1) / 2;
}

static void copy_head(Head to, Head from, int tokens) {
    size_t size = (size_t)tokens * sizeof(Vector);
    memcpy(to.queries, from.queries, size);
    memcpy(to.keys, from.keys, size);
    memcpy(to.values, from.values, size);
    memcpy(to.out, from.out, size);
}

/* At full size the heads repeat, which keeps the reference quick. */
static void prepare(Problem *problem) {
    enum { DISTINCT_HEADS = 7 };
    int heads = problem->size[0];
    int tokens = problem->size[1];
    problem_set_int(problem, HEADS, heads);
    problem_set_int(problem, TOKENS, tokens);
    Shape shape = shape_3d(heads, tokens, HEAD_SIZE);
    for (int parameter = QUERIES; parameter <= VALUES; parameter++)
        problem_input(problem, parameter, shape);
    problem_output(problem, OUT, shape);
    for (int index = 0; index < heads; index++) {
        Head head = head_at(problem, index);
        if (problem->on_hardware && index >= DISTINCT_HEADS) {
            copy_head(head, head_at(problem, index - DISTINCT_HEADS), tokens);
            continue;
        }
        (problem->test_case->tiny ? draw_tiny_head : draw_head)(problem, head);
        for (int token = 0; token < tokens; token++)
            attend(head, token, problem->mistake == NOT_CAUSAL ? tokens : token + 1,
                   problem->mistake, LARGEST_TILE, false, head.out[token]);
    }
    problem->steps = count_scores(problem) * 2 * HEAD_SIZE;
    problem->operations = 2 * problem->steps;
}

static bool forgot_to_rescale(const Evidence *evidence, int tile) {
    const Problem *problem = evidence->problem;
    Tolerance tolerance = problem->arguments[OUT].tolerance;
    Head head = head_at(problem, 0);
    const float *got = evidence->outcomes[OUT].got;
    bool shows = false;
    for (int token = 0; token < problem->size[1]; token++) {
        Vector mistaken;
        attend(head, token, token + 1, 0, tile, true, mistaken);
        for (int d = 0; d < HEAD_SIZE; d++, got++) {
            if (!is_close(*got, mistaken[d], tolerance))
                return false;
            shows |= !is_close(*got, head.out[token][d], tolerance);
        }
    }
    return shows;
}

static const char *explain(const Evidence *evidence) {
    for (int tile = 1; tile <= LARGEST_TILE; tile *= 2)
        if (forgot_to_rescale(evidence, tile))
            return "when the maximum grows, the sum of the weights is rescaled here, but the sum "
                   "of the weighted values is not: multiply both by the same factor";
    return explain_scores(evidence, OUT, kind_of);
}

enum { SCRATCH_FOR_EACH_BYTE = 3 };

static uint64_t stored_in_out(const Evidence *evidence) {
    return evidence->outcomes[OUT].counts.of[COUNTER_GLOBAL_STORE_BYTES];
}

/* An atomic is no store, but it can fill a matrix as well. */
static const char *test_atomics(const Evidence *evidence) {
    uint64_t atomics = evidence->elsewhere.of[COUNTER_GLOBAL_ATOMICS];
    if (atomics * sizeof(float) <= SCRATCH_FOR_EACH_BYTE * problem_bytes(evidence->problem, OUT))
        return NULL;
    return problem_text(evidence->problem, "%s atomic operations on global memory other than `out`",
                        problem_digits(evidence->problem, atomics));
}

static const char *advise_loads(const Evidence *evidence) {
    if (2 * evidence->outcomes[OUT].counts.of[COUNTER_GLOBAL_LOAD_SECTORS] >
        evidence->total.of[COUNTER_GLOBAL_LOAD_SECTORS])
        return "most of these read `out` back: keep a half-made output in registers or shared "
               "memory, and store it once at the end";
    if (evidence->total.of[COUNTER_SHARED_LOAD_REQUESTS] == 0)
        return NULL;
    return "too little is reused: let each tile of keys and values serve 16 queries or more, load "
           "it with neighbouring lanes on neighbouring floats, and load each query once";
}

static const Rule rules[] = {
    /* The scores of the measured case are 5 times `out`. Copies of the inputs in another layout, or
     * a maximum and a sum for each row, fit the budget. */
    {"No matrix of scores", .points = 8, .counters = COUNTED(GLOBAL_STORE_BYTES),
     .at_most = {MULTIPLE(SCRATCH_FOR_EACH_BYTE, BYTES_OF(OUT))}, .leeway = stored_in_out,
     .test = test_atomics, .test_is_apart = true,
     .wording = "Stores to `out` itself are added to the limit, and an atomic counts as a store.",
     .help = "use each score as soon as it is made: keep a running maximum, a sum of weights and a "
             "sum of weighted values for each query"},
    /* A key and its value are 8 sectors. A warp that fetches them a float at a time for 32 queries
     * takes 2 for each score, and a tile that serves 8 queries a little over 1. */
    {"Keys and values are reused", .points = 6, .counters = COUNTED(GLOBAL_LOAD_SECTORS),
     .at_most = {MULTIPLE(1.6, QUANTITY("number of scores", count_scores))}, .advise = advise_loads,
     .wording = "A head of n tokens has n(n + 1) / 2 scores.",
     .help = "let a block take many queries, and bring the keys and values through shared memory a "
             "tile at a time"},
    RULE_NOTHING_LOCAL(4),
};

DEFINE_TASK(.name = "attention",
            .summary = "Give each token a weighted sum of the values so far, and store no score.",
            PARAMETERS(parameters), CONSTANTS(constants), CASES(cases), FURTHER(further),
            .case_name = "{0 head} of {1 token}", .hardware = {.size = {96, 1024}},
            .stretched = SIZES(0), .prepare = prepare, .explain = explain, MISTAKES(mistakes),
            .called_twice = true, .answer_points = 12, .clean_points = 5, .proofs = PROOF_ON_GPU,
            RULES(rules),
            .hints = {
                "The running softmax keeps a sum of weights up to date as the maximum grows. A sum "
                "of weighted values can be kept up to date in just the same way.",
                "One design gives a thread a query, with the query and 32 sums in registers. Every "
                "thread of a block then wants the same keys and values, as in lab 3's product.",
                "For each tile up to the block's last token: load keys and values, wait, use, wait "
                "again. For each key j <= i: next = fmaxf(top, score); multiply all the sums by "
                "expf(top - next); add the weight expf(score - next), and that times the value. "
                "Divide at the end. A thread with no query must still help load.",
            });
