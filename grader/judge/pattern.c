/* The patterns of wrong answers, tried from the most telling to the least. Each is claimed only
 * when it holds for every element, and when there are enough elements for it to mean something. */
#include "judge/pattern.h"

#include "base/digits.h"
#include "judge/compare.h"

#include <math.h>

enum { FEWEST_FOR_A_PATTERN = 8 };

typedef struct Study {
    const bool *wrong;
    const Attempt *attempt;
    const ProblemArgument *argument;
    const void *got;
    const Parameter *parameter;
    Arena *arena;
    size_t rows, columns, total; /* layers count as more rows */
    size_t first, count;
    size_t unwritten;           /* among the wrong ones */
    const LaunchCounts *launch; /* the last, or NULL */
} Study;

static Pattern found(const char *text, const char *help) {
    return (Pattern){text, help, false};
}

static Pattern never_written(const Study *study) {
    if (study->unwritten < study->total)
        return (Pattern){0};
    const Attempt *attempt = study->attempt;
    const char *text = arena_printf(study->arena, "%s was never written", study->parameter->name);
    if (study->parameter->by_host)
        return found(text, "this one is for the CPU to compute: fill it in a loop on the host");
    if (!attempt->profile || !(attempt->problem.task->proofs & PROOF_KERNEL))
        return found(text, NULL);
    if (counts_sum(&attempt->profile->total,
                   COUNTED(GLOBAL_STORE_REQUESTS) | COUNTED(GLOBAL_ATOMICS)) == 0)
        return (Pattern){arena_printf(study->arena, "%s: the kernel stored nothing", text),
                         "perhaps the condition around the store is never true", true};
    const BufferOutcome *outcome =
        &attempt->outcomes[study->parameter - attempt->problem.task->parameters];
    if (outcome->counts.of[COUNTER_GLOBAL_STORE_BYTES] >=
        study->total * study->parameter->type->size)
        return found(arena_printf(study->arena, "a kernel stores to %s, but only unset values",
                                  study->parameter->name),
                     "it copies them from memory that nothing has written yet: fill that first");
    if (!passing_is_device(study->parameter->pass) && attempt->usage.bytes_to_host == 0)
        return found(text, "copy the result back with cudaMemcpyDeviceToHost");
    return found(text, passing_is_device(study->parameter->pass)
                           ? "the kernel stores, but to other memory: give it this pointer, or "
                             "copy the result here"
                           : "something is copied to the host, but not to this pointer: the "
                             "destination comes first");
}

static Pattern no_kernel(const Study *study) {
    if (!study->attempt->profile || !(study->attempt->problem.task->proofs & PROOF_KERNEL) ||
        study->launch)
        return (Pattern){0};
    return found(study->unwritten < study->total ? "no kernel ran"
                                                 : "it was never written, and no kernel ran",
                 "either there is no kernel<<<blocks, threads>>>(...) yet, or the function returns "
                 "before it");
}

static const char *right_or_written(const Study *study) {
    return study->unwritten == study->count ? "written" : "right";
}

static Pattern only_first_block(const Study *study) {
    const char *text =
        arena_printf(study->arena, "only the first block's part is %s", right_or_written(study));
    Dim3 grid = study->launch->grid;
    if (grid.x == 1 && grid.y == 1 && grid.z == 1)
        return found(text, "one block was launched: launch enough of them to cover the data");
    return found(text, "several blocks ran, so perhaps the index leaves out the block: blockIdx.x "
                       "* blockDim.x + threadIdx.x");
}

static Pattern only_a_prefix(const Study *study) {
    size_t right = study->first;
    if (right == 0 || right + study->count != study->total)
        return (Pattern){0};
    const char *text =
        arena_printf(study->arena, "only the first %s %s",
                     right == 1 ? "element is"
                                : arena_printf(study->arena, "%s elements are", digits(right).text),
                     right_or_written(study));
    Dim3 block = study->launch ? study->launch->block : (Dim3){0};
    if (right == (size_t)block.x * block.y * block.z)
        return only_first_block(study);
    if (study->launch && right == study->launch->counts.of[COUNTER_THREADS])
        return found(arena_printf(study->arena, "%s, one for each thread launched", text),
                     study->total - right < dim3_volume(block)
                         ? "one more block would cover the rest: round the number of blocks up, as "
                           "blocks_for does"
                         : "the grid does not grow far enough: work it out from the size, or "
                           "let each thread loop over several elements");
    if (right == study->total / study->parameter->type->size &&
        (right >= FEWEST_FOR_A_PATTERN || study->unwritten == study->count))
        return found(text, "that is as many bytes as there are elements, and cudaMalloc and "
                           "cudaMemcpy count bytes: perhaps a size lacks its sizeof");
    return study->rows > 1 ? (Pattern){0} : found(text, NULL);
}

/* NULL unless the grid ends just where the right elements do. */
static const char *short_grid_help(const Study *study, size_t height, size_t width) {
    if (!study->launch)
        return NULL;
    Dim3 grid = study->launch->grid;
    Dim3 block = study->launch->block;
    size_t across = (size_t)grid.x * block.x;
    size_t down = (size_t)grid.y * block.y;
    if (width != (across < study->columns ? across : study->columns) ||
        height != (down < study->rows ? down : study->rows))
        return NULL;
    const char *remedy = "work out both of its sizes from those of the data, rounding up";
    if ((size_t)grid.y * block.x >= study->columns && (size_t)grid.x * block.y >= study->rows)
        remedy = "its two sizes look swapped, since in a dim3 the columns come first";
    else if (across >= study->rows && down >= study->columns)
        remedy = "x and y look swapped, since in a dim3 the columns come first";
    return arena_printf(study->arena,
                        "the grid is %s threads wide and %s high, for %s columns and %s rows: %s",
                        digits(across).text, digits(down).text, digits(study->columns).text,
                        digits(study->rows).text, remedy);
}

static Pattern only_a_corner(const Study *study) {
    size_t height = 0;
    size_t width = 0;
    while (height < study->rows && !study->wrong[height * study->columns])
        height++;
    while (width < study->columns && !study->wrong[width])
        width++;
    if (study->rows == 1 || height == 0)
        return (Pattern){0};
    for (size_t i = 0; i < study->total; i++)
        if (study->wrong[i] == (i / study->columns < height && i % study->columns < width))
            return (Pattern){0};
    Dim3 block = study->launch ? study->launch->block : (Dim3){0};
    if ((width == block.x && height == block.y) || (width == block.y && height == block.x))
        return only_first_block(study);
    return found(arena_printf(study->arena, "only the top left %zu x %zu elements are %s", height,
                              width, right_or_written(study)),
                 short_grid_help(study, height, width));
}

static size_t distance_to_end(size_t index, size_t extent) {
    size_t after = extent - 1 - index;
    return index < after ? index : after;
}

static Pattern only_the_edges(const Study *study) {
    size_t depth = 0;
    for (size_t i = 0; i < study->total; i++) {
        size_t distance = distance_to_end(i % study->columns, study->columns);
        if (study->rows > 1 && distance_to_end(i / study->columns, study->rows) < distance)
            distance = distance_to_end(i / study->columns, study->rows);
        if (study->wrong[i] && distance >= depth)
            depth = distance + 1;
    }
    size_t narrowest =
        study->rows > 1 && study->rows < study->columns ? study->rows : study->columns;
    if (depth > narrowest / 4)
        return (Pattern){0};
    return found(arena_printf(study->arena, "only the edges are wrong, to a depth of %zu", depth),
                 study->unwritten == study->count
                     ? "they were never written, so perhaps a bounds test shuts out too many "
                       "threads, or the grid is too small"
                     : NULL);
}

static Pattern only_the_seams(const Study *study) {
    size_t block = study->launch ? study->launch->block.x : 0;
    if (study->rows > 1 || block < SIM_LANES || study->total < 3 * block ||
        study->count < study->total / block)
        return (Pattern){0};
    for (size_t i = 0; i < study->total; i++)
        if (study->wrong[i] && distance_to_end(i % block, block) >= block / 4 &&
            study->total - i > block / 4)
            return (Pattern){0};
    return found(
        "only the elements where two blocks meet are wrong",
        "perhaps a block does not load the elements that it needs from beyond its own: the halo");
}

static double value_at(const Study *study, const void *buffer, size_t index) {
    const Type *type = study->parameter->type;
    return type_read(type, (const char *)buffer + index * type->size);
}

/* Guesses at what element `index` was computed as. NaN is no guess, and is passed over. */
typedef double Guess(const Study *study, size_t index);

static double guess_zero(const Study *study, size_t index) {
    (void)study;
    (void)index;
    return 0;
}

static double guess_unchanged(const Study *study, size_t index) {
    return study->argument->given ? value_at(study, study->argument->given, index) : INFINITY;
}

static double guess_transposed(const Study *study, size_t index) {
    size_t from = index % study->rows * study->columns + index / study->rows;
    return value_at(study, study->argument->expected, from);
}

static double guess_next(const Study *study, size_t index) {
    return index + 1 < study->total ? value_at(study, study->argument->expected, index + 1) : NAN;
}

static double guess_previous(const Study *study, size_t index) {
    return index > 0 ? value_at(study, study->argument->expected, index - 1) : NAN;
}

static double first_ratio(const Study *study) {
    return value_at(study, study->got, study->first) /
           value_at(study, study->argument->expected, study->first);
}

static double guess_scaled(const Study *study, size_t index) {
    double ratio = first_ratio(study);
    return isfinite(ratio) ? ratio * value_at(study, study->argument->expected, index) : INFINITY;
}

static double guess_whole(const Study *study, size_t index) {
    double got = value_at(study, study->got, index);
    return got == trunc(got) ? got : INFINITY;
}

static double guess_right_is_whole(const Study *study, size_t index) {
    double expected = value_at(study, study->argument->expected, index);
    return expected == trunc(expected) ? NAN : INFINITY;
}

static bool explains(const Study *study, Guess *guess) {
    const Tolerance close = {.relative = 1e-3};
    for (size_t i = 0; i < study->total; i++) {
        double guessed = guess(study, i);
        double got = value_at(study, study->got, i);
        if (study->wrong[i] && !isnan(guessed) &&
            (isinf(guessed) || !within_tolerance(guessed, got, close)))
            return false;
    }
    return true;
}

/* Dropped fractions leave values near the right ones. A wrong multiple can be whole too. */
static bool are_near(const Study *study) {
    double error = 0;
    double size = 0;
    for (size_t i = 0; i < study->total; i++) {
        double expected = value_at(study, study->argument->expected, i);
        error += study->wrong[i] ? fabs(value_at(study, study->got, i) - expected) : 0;
        size += study->wrong[i] ? fabs(expected) : 0;
    }
    return error <= size;
}

static Pattern odd_values(const Study *study) {
    if (study->parameter->type->kind == TYPE_STRUCT || study->count < FEWEST_FOR_A_PATTERN)
        return (Pattern){0};
    if (explains(study, guess_zero))
        return found("every wrong element is 0", NULL);
    if (explains(study, guess_unchanged))
        return found("every wrong element still has the value that it started with", NULL);
    if (study->count < study->total / 2)
        return (Pattern){0};
    if (explains(study, guess_whole) && !explains(study, guess_right_is_whole) && are_near(study))
        return found("every wrong element is a whole number",
                     "perhaps a value passes through an int, which drops its fraction");
    if (explains(study, guess_transposed))
        return found("the values are right, but rows and columns are swapped",
                     "perhaps an index has them the wrong way round: [row][column] is at row * "
                     "columns + column");
    if (explains(study, guess_next) || explains(study, guess_previous))
        return found("the values are right, but one place off", "perhaps an index is off by one");
    if (fabs(first_ratio(study) - 1) > 1e-2 && explains(study, guess_scaled))
        return found(arena_printf(study->arena, "every wrong element is %.4g times the right one",
                                  first_ratio(study)),
                     NULL);
    return (Pattern){0};
}

static Pattern not_numbers(const Study *study) {
    if (study->parameter->type->kind != TYPE_REAL || study->unwritten == study->count)
        return (Pattern){0};
    for (size_t i = 0; i < study->total; i++)
        if (study->wrong[i] && !isnan(value_at(study, study->got, i)))
            return (Pattern){0};
    return (Pattern){"every wrong element is NaN",
                     "outputs start as NaN, so perhaps one is added to before it is set; 0 / 0 and "
                     "the root of a negative number give NaN too",
                     true};
}

static Pattern some_unwritten(const Study *study) {
    if (study->unwritten < study->count)
        return (Pattern){0};
    return found(
        "the wrong elements were never written",
        "perhaps the grid or a loop stops short of them, or two threads work out the same index");
}

Pattern pattern_find(const Mismatch *mismatch) {
    static Pattern (*const tests[])(const Study *) = {
        no_kernel,      never_written, only_a_prefix, only_a_corner,  only_the_edges,
        only_the_seams, not_numbers,   odd_values,    some_unwritten,
    };
    Attempt *attempt = mismatch->attempt;
    const ProblemArgument *argument = &attempt->problem.arguments[mismatch->parameter];
    Study study = {.wrong = mismatch->wrong,
                   .attempt = attempt,
                   .argument = argument,
                   .got = attempt->outcomes[mismatch->parameter].got,
                   .parameter = &attempt->problem.task->parameters[mismatch->parameter],
                   .arena = attempt->problem.arena,
                   .rows = argument->shape.layers * argument->shape.rows,
                   .columns = argument->shape.columns,
                   .total = shape_count(argument->shape),
                   .first = mismatch->first,
                   .count = mismatch->count};
    if (attempt->profile && attempt->profile->launch_count > 0)
        study.launch = &attempt->profile->launches[attempt->profile->launch_count - 1];
    const bool *unset = attempt->outcomes[mismatch->parameter].unset;
    for (size_t i = 0; i < study.total; i++)
        study.unwritten += study.wrong[i] && (!unset || unset[i]) &&
                           element_unwritten(attempt, mismatch->parameter, i);
    /* So large an output of a tiny case is nearly all 0, which many a wrong answer gets right. */
    enum { PADDED = 256 };
    if (attempt->problem.test_case->tiny && study.total >= PADDED && study.unwritten == 0)
        return (Pattern){0};
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        Pattern pattern = tests[i](&study);
        if (pattern.text)
            return pattern;
    }
    return (Pattern){0};
}
