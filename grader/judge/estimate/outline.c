/* The lines are "sample" with its sizes, "basis", which is a digest of what the task makes of
 * those, and then an "argument" for each parameter: a buffer's shape, or a value's bytes. A list of
 * integers also has its "reach". */
#include "judge/estimate/outline.h"

#include "base/hash.h"
#include "base/output.h"
#include "course/lines.h"
#include "judge/buffers.h"
#include "judge/judge.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_SAMPLE_BYTES = 8 << 20, FEWEST_TIMED_BYTES = 1 << 20, BASIS_DIGITS = 16 };

static bool lists_integers(const Problem *problem, size_t parameter) {
    const Parameter *described = &problem->task->parameters[parameter];
    const ProblemArgument *argument = &problem->arguments[parameter];
    return passing_is_input(described->pass) && argument->given &&
           argument->shape.dimensions == 1 &&
           (described->type->kind == TYPE_SIGNED || described->type->kind == TYPE_UNSIGNED) &&
           described->type->size == sizeof(int);
}

static void print_reaches(FILE *stream, const Problem *problem) {
    for (size_t i = 0; i < problem->task->parameter_count; i++) {
        if (!lists_integers(problem, i))
            continue;
        Reach reach = indices_reach(problem->arguments[i].given, problem_count(problem, (int)i));
        fprintf(stream, "reach %s %d %d\n", problem->task->parameters[i].name, reach.most,
                reach.step);
    }
}

static void print_arguments(FILE *stream, const Problem *problem) {
    for (size_t i = 0; i < problem->task->parameter_count; i++) {
        const Parameter *parameter = &problem->task->parameters[i];
        const ProblemArgument *argument = &problem->arguments[i];
        fprintf(stream, "argument %s ", parameter->name);
        if (parameter->pass != BY_VALUE)
            fprintf(stream, "%zu %zu %zu", argument->shape.layers, argument->shape.rows,
                    argument->shape.columns);
        for (size_t at = 0; parameter->pass == BY_VALUE && at < parameter->type->size; at++)
            fprintf(stream, "%02x", ((const uint8_t *)argument->given)[at]);
        fputc('\n', stream);
    }
    print_reaches(stream, problem);
}

static const char *basis_of(const Problem *sample) {
    Output output;
    print_arguments(output_start(&output), sample);
    Hash hash = hash_start();
    hash_add_string(&hash, output_finish(&output, sample->arena));
    hash_add(&hash, sample->task->hardware.size, sizeof sample->task->hardware.size);
    return arena_copy(sample->arena, hash_finish(&hash).hex, BASIS_DIGITS);
}

/* The sizes that only make the job longer are as in the shown case. The others, such as that of a
 * table, stay full if they can, so that what points into it reaches as far. */
static Case choose_sample(const Task *task) {
    Case sample = task->hardware;
    const Case *shown = task_shown_case(task);
    for (int axis = 0; axis < CASE_MAX_SIZES; axis++)
        if (task->stretched == 0 || task->stretched >> axis & 1)
            sample.size[axis] = shown->size[axis];
    Problem trial;
    if (problem_prepare_outline(&trial, task, &sample, JUDGE_DEFAULT_SEED) ||
        buffers_input_bytes(&trial) > LARGEST_SAMPLE_BYTES)
        memcpy(sample.size, shown->size, sizeof sample.size);
    problem_free(&trial);
    return sample;
}

const char *outline_describe(Arena *arena, const Task *task) {
    Case sample_case = choose_sample(task);
    Problem sample = {0};
    Problem outlined = {0};
    Problem full = {0};
    const char *text = NULL;
    if (!problem_prepare(&sample, task, &sample_case, JUDGE_DEFAULT_SEED) &&
        !problem_prepare_outline(&outlined, task, &sample_case, JUDGE_DEFAULT_SEED)) {
        bool outline_will_do = strcmp(basis_of(&sample), basis_of(&outlined)) == 0;
        if (!(outline_will_do ? problem_prepare_outline : problem_prepare)(
                &full, task, &task->hardware, JUDGE_DEFAULT_SEED)) {
            Output output;
            FILE *stream = output_start(&output);
            fputs("sample", stream);
            for (int axis = 0; axis < CASE_MAX_SIZES; axis++)
                fprintf(stream, " %d", sample_case.size[axis]);
            fprintf(stream, "\nbasis %s\n", basis_of(&sample));
            print_arguments(stream, &full);
            text = output_finish(&output, arena);
        }
    }
    problem_free(&sample);
    problem_free(&outlined);
    problem_free(&full);
    return text;
}

/* What follows the words that start a line, or "" if none does. */
static const char *line_after(Arena *arena, const char *text, const char *words) {
    const char *start = arena_printf(arena, "\n%s ", words);
    const char *found = strstr(arena_printf(arena, "\n%s", text), start);
    found = found ? found + strlen(start) : "";
    return arena_copy(arena, found, strcspn(found, "\r\n"));
}

static bool read_shape(Arena *arena, const char *line, Shape *shape) {
    size_t *extents[] = {&shape->layers, &shape->rows, &shape->columns};
    double elements = 1;
    for (size_t i = 0; i < COUNT_OF(extents); i++) {
        int extent = 0;
        if (!line_read_count(line_next_word(arena, &line), INT_MAX, &extent))
            return false;
        *extents[i] = (size_t)extent;
        elements *= extent + 1.0;
    }
    return elements < 0x1p40;
}

static bool read_value(Arena *arena, const char *line, size_t size, void **value) {
    uint8_t *bytes = *value = arena_alloc(arena, size, 1);
    if (strlen(line) != 2 * size || strspn(line, "0123456789abcdef") != 2 * size)
        return false;
    for (size_t at = 0; at < size; at++)
        bytes[at] = (uint8_t)strtoul((char[]){line[2 * at], line[2 * at + 1], '\0'}, NULL, 16);
    return true;
}

static bool read_reach(Arena *arena, const char *line, Reach *reach) {
    return line_read_count(line_next_word(arena, &line), INT_MAX, &reach->most) &&
           line_read_count(line_next_word(arena, &line), INT_MAX, &reach->step);
}

static bool read_arguments(Outline *outline, const char *text) {
    const Task *task = outline->sample.task;
    Arena *arena = outline->sample.arena;
    outline->full = outline->sample;
    outline->full.arguments = arena_alloc(arena, task->parameter_count, sizeof(ProblemArgument));
    for (size_t i = 0; i < task->parameter_count; i++) {
        const Parameter *parameter = &task->parameters[i];
        ProblemArgument *argument = &outline->full.arguments[i];
        const char *line =
            line_after(arena, text, arena_printf(arena, "argument %s", parameter->name));
        argument->shape = outline->sample.arguments[i].shape;
        if (parameter->pass == BY_VALUE
                ? !read_value(arena, line, parameter->type->size, &argument->given)
                : !read_shape(arena, line, &argument->shape))
            return false;
        if (lists_integers(&outline->sample, i) &&
            !read_reach(arena,
                        line_after(arena, text, arena_printf(arena, "reach %s", parameter->name)),
                        &outline->reaches[i]))
            return false;
    }
    return true;
}

bool outline_read(Outline *outline, const Task *task, const char *text) {
    Arena arena = {0};
    *outline = (Outline){.sample_case = task->hardware};
    const char *sizes = line_after(&arena, text, "sample");
    bool current = *sizes != '\0';
    /* Any other size might be one that `prepare` was never meant for. */
    for (int axis = 0; current && axis < CASE_MAX_SIZES; axis++) {
        long size = strtol(line_next_word(&arena, &sizes), NULL, 10);
        current = size == task->hardware.size[axis] || size == task_shown_case(task)->size[axis];
        outline->sample_case.size[axis] = (int)size;
    }
    current = current &&
              !problem_prepare(&outline->sample, task, &outline->sample_case, JUDGE_DEFAULT_SEED) &&
              strcmp(line_after(&arena, text, "basis"), basis_of(&outline->sample)) == 0 &&
              read_arguments(outline, text);
    if (!current)
        outline_free(outline);
    arena_free(&arena);
    return current;
}

void outline_free(Outline *outline) {
    problem_free(&outline->sample);
}

bool outline_is_worth_timing(const Outline *outline) {
    const Problem *full = &outline->full;
    if (full->task->never_predicted)
        return false;
    return full->task->stretched != 0 ||
           buffers_input_bytes(full) + buffers_output_bytes(full) >= FEWEST_TIMED_BYTES;
}

size_t outline_sorted_bytes(const Outline *outline, size_t most) {
    size_t longest = 0;
    for (int i = 0; i < (int)outline->full.task->parameter_count; i++) {
        const ProblemArgument *sample = &outline->sample.arguments[i];
        if (outline->reaches[i].most == 0 || !indices_rise(sample->given, sample->shape.columns))
            continue;
        size_t size = buffer_size(&outline->full, i);
        longest = size > longest && size <= most ? size : longest;
    }
    return longest;
}

void outline_fill(const Outline *outline, int parameter, uint8_t *bytes, size_t size) {
    const ProblemArgument *sample = &outline->sample.arguments[parameter];
    size_t element = outline->full.task->parameters[parameter].type->size;
    size_t piece = sample->shape.columns * element;
    size_t rows = sample->shape.layers * sample->shape.rows;
    size_t pitch = problem_pitch(&outline->full, parameter);
    for (size_t at = 0; sample->given && piece * rows > 0 && at < size;) {
        size_t length = pitch - at % pitch < piece ? pitch - at % pitch : piece;
        length = size - at < length ? size - at : length;
        memcpy(bytes + at, (const uint8_t *)sample->given + at / pitch % rows * piece, length);
        at += length;
    }
    if (outline->reaches[parameter].most > 0)
        indices_extend((int *)bytes, size / sizeof(int), sample->shape.columns,
                       outline->reaches[parameter]);
}
