/* Compares a call's status, inputs and outputs, and says what the first fault is. */
#include "judge/compare.h"

#include "base/digits.h"
#include "judge/buffers.h"
#include "judge/pattern.h"
#include "wire/cuda.h"

#include <math.h>
#include <string.h>

/* One scalar, or one string, inside an element. */
typedef struct Part {
    const Field *field; /* NULL when the element is itself a scalar */
    const Type *type;
    size_t offset, size;
} Part;

static const Type *type_of(const Attempt *attempt, int parameter) {
    return attempt->problem.task->parameters[parameter].type;
}

static const char *element(const Attempt *attempt, int parameter, const void *buffer,
                           size_t index) {
    return (const char *)buffer + index * type_of(attempt, parameter)->size;
}

bool within_tolerance(double expected, double got, Tolerance tolerance) {
    return got == expected ||
           fabs(got - expected) <= tolerance.absolute + tolerance.relative * fabs(expected);
}

static bool part_matches(Part part, const char *expected, const char *got, Tolerance tolerance) {
    expected += part.offset;
    got += part.offset;
    if (part.type->kind == TYPE_TEXT)
        return strncmp(expected, got, part.size) == 0;
    if (part.type->kind != TYPE_REAL && tolerance.absolute == 0 && tolerance.relative == 0)
        return memcmp(expected, got, part.size) == 0;
    return within_tolerance(type_read(part.type, expected), type_read(part.type, got), tolerance);
}

/* Whether the element differs between two offsets, and if so in which part first. */
static bool find_wrong_within(const Attempt *attempt, int parameter, size_t index, size_t from,
                              size_t to, Part *part) {
    const Type *type = type_of(attempt, parameter);
    const ProblemArgument *argument = &attempt->problem.arguments[parameter];
    const char *expected = element(attempt, parameter, argument->expected, index);
    const char *got = element(attempt, parameter, attempt->outcomes[parameter].got, index);
    *part = (Part){NULL, type, 0, type->size};
    if (type->kind != TYPE_STRUCT)
        return !part_matches(*part, expected, got, argument->tolerance);
    for (const Field *field = type->fields; field < type->fields + type->field_count; field++) {
        size_t step = field->type->kind == TYPE_TEXT ? field->size : field->type->size;
        for (size_t at = 0; at < field->size; at += step) {
            *part = (Part){field, field->type, field->offset + at, step};
            if (part->offset < to && part->offset + step > from &&
                !part_matches(*part, expected, got, argument->tolerance))
                return true;
        }
    }
    return false;
}

static bool find_wrong_part(const Attempt *attempt, int parameter, size_t index, Part *part) {
    return find_wrong_within(attempt, parameter, index, 0, SIZE_MAX, part);
}

bool compare_bytes(const Attempt *attempt, int parameter, size_t offset, size_t count) {
    size_t size = type_of(attempt, parameter)->size;
    Part part;
    for (size_t start = offset / size * size; start < offset + count; start += size)
        if (find_wrong_within(attempt, parameter, start / size, offset > start ? offset - start : 0,
                              offset + count - start, &part))
            return false;
    return true;
}

bool element_unwritten(const Attempt *attempt, int parameter, size_t index) {
    const ProblemArgument *argument = &attempt->problem.arguments[parameter];
    size_t size = type_of(attempt, parameter)->size;
    size_t columns = argument->shape.columns;
    size_t offset =
        index / columns * problem_pitch(&attempt->problem, parameter) + index % columns * size;
    return poison_intact(element(attempt, parameter, attempt->outcomes[parameter].got, index),
                         offset, size) &&
           (!attempt->outcomes[parameter].unset || attempt->outcomes[parameter].unset[index]);
}

/* Nearly every element that is compared is a float. */
static bool values_match(const Attempt *attempt, int parameter, size_t index) {
    const ProblemArgument *argument = &attempt->problem.arguments[parameter];
    if (type_of(attempt, parameter) == &type_float)
        return within_tolerance(((const float *)argument->expected)[index],
                                ((const float *)attempt->outcomes[parameter].got)[index],
                                argument->tolerance);
    Part part;
    return !find_wrong_part(attempt, parameter, index, &part);
}

bool compare_element(const Attempt *attempt, int parameter, size_t index) {
    const bool *unset = attempt->outcomes[parameter].unset;
    /* A poisoned byte may equal the right one by chance. */
    return values_match(attempt, parameter, index) &&
           !(unset && unset[index] && element_unwritten(attempt, parameter, index));
}

const char *element_name(Attempt *attempt, int parameter, size_t index) {
    const char *name = attempt->problem.task->parameters[parameter].name;
    Shape shape = attempt->problem.arguments[parameter].shape;
    size_t row = index / shape.columns;
    size_t column = index % shape.columns;
    if (shape.dimensions == 0)
        return arena_printf(attempt->problem.arena, "*%s", name);
    if (shape.dimensions == 1)
        return arena_printf(attempt->problem.arena, "%s[%zu]", name, index);
    if (shape.dimensions == 2)
        return arena_printf(attempt->problem.arena, "%s[%zu][%zu]", name, row, column);
    return arena_printf(attempt->problem.arena, "%s[%zu][%zu][%zu]", name, row / shape.rows,
                        row % shape.rows, column);
}

static const char *part_name(Attempt *attempt, int parameter, size_t index, Part part) {
    const char *name = element_name(attempt, parameter, index);
    if (!part.field)
        return name;
    name = name[0] == '*'
               ? arena_printf(attempt->problem.arena, "%s->%s", name + 1, part.field->name)
               : arena_printf(attempt->problem.arena, "%s.%s", name, part.field->name);
    if (part.size == 0 || part.size == part.field->size)
        return name;
    return arena_printf(attempt->problem.arena, "%s[%zu]", name,
                        (part.offset - part.field->offset) / part.size);
}

static const char *part_text(Arena *arena, Part part, const char *bytes, int precision) {
    bytes += part.offset;
    if (part.type->kind == TYPE_TEXT)
        return arena_printf(arena, "\"%.*s\"", (int)part.size, bytes);
    double value = type_read(part.type, bytes);
    if (part.type->kind != TYPE_REAL)
        return arena_printf(arena, "%.0f", value);
    return isnan(value) ? "NaN" : arena_printf(arena, "%.*g", precision, value);
}

static const char *describe_element(Attempt *attempt, int parameter, size_t index) {
    enum { SHORT = 6, EXACT = 9 };
    Arena *arena = attempt->problem.arena;
    const ProblemArgument *argument = &attempt->problem.arguments[parameter];
    const char *expected = element(attempt, parameter, argument->expected, index);
    const char *got = element(attempt, parameter, attempt->outcomes[parameter].got, index);
    Part part;
    find_wrong_part(attempt, parameter, index, &part);
    const char *name = part_name(attempt, parameter, index, part);
    const char *wanted = part_text(arena, part, expected, SHORT);
    if (element_unwritten(attempt, parameter, index) ||
        (part.field && !attempt->outcomes[parameter].unset &&
         poison_intact(got + part.offset, part.offset, part.size)))
        return arena_printf(arena, "%s: expected %s, got nothing", name, wanted);
    int precision = strcmp(wanted, part_text(arena, part, got, SHORT)) == 0 ? EXACT : SHORT;
    return arena_printf(arena, "%s: expected %s, got %s", name,
                        part_text(arena, part, expected, precision),
                        part_text(arena, part, got, precision));
}

static bool all_zero(const void *bytes, size_t size) {
    const char *text = bytes;
    return size == 0 || (text[0] == 0 && memcmp(text, text + 1, size - 1) == 0);
}

/* Most large outputs are whole numbers, and right. */
static bool is_plainly_right(const Attempt *attempt, int parameter) {
    const BufferOutcome *outcome = &attempt->outcomes[parameter];
    const Type *type = type_of(attempt, parameter);
    size_t count = problem_count(&attempt->problem, parameter);
    return (type == &type_int || type == &type_unsigned) && count > 0 &&
           (!outcome->unset || all_zero(outcome->unset, count * sizeof *outcome->unset)) &&
           !memcmp(outcome->got, attempt->problem.arguments[parameter].expected,
                   count * type->size);
}

/* Zeros are never close enough to an answer that is not all zeros, however loose the tolerance. */
static Mismatch find_mismatch(Attempt *attempt, int parameter) {
    const ProblemArgument *argument = &attempt->problem.arguments[parameter];
    size_t count = problem_count(&attempt->problem, parameter);
    size_t size = type_of(attempt, parameter)->size;
    if (is_plainly_right(attempt, parameter))
        return (Mismatch){attempt, parameter, .count = 0};
    bool zeros = all_zero(attempt->outcomes[parameter].got, count * size);
    Mismatch mismatch = {attempt, parameter,
                         .wrong = arena_alloc(attempt->problem.arena, count, sizeof(bool))};
    for (size_t i = count; i-- > 0;) {
        if (compare_element(attempt, parameter, i) &&
            (!zeros || all_zero(element(attempt, parameter, argument->expected, i), size)))
            continue;
        mismatch.wrong[i] = true;
        mismatch.first = i;
        mismatch.count++;
    }
    return mismatch;
}

static void describe_mismatch(const Mismatch *mismatch, Comparison *comparison) {
    Attempt *attempt = mismatch->attempt;
    size_t count = problem_count(&attempt->problem, mismatch->parameter);
    comparison->message = describe_element(attempt, mismatch->parameter, mismatch->first);
    if (count > 1)
        comparison->message = arena_printf(attempt->problem.arena, "%s; %s of %s %s wrong",
                                           comparison->message, digits(mismatch->count).text,
                                           digits(count).text, mismatch->count == 1 ? "is" : "are");
    Part part;
    find_wrong_part(attempt, mismatch->parameter, mismatch->first, &part);
    comparison->element =
        (WrongElement){part_name(attempt, mismatch->parameter, mismatch->first, part),
                       mismatch->parameter, mismatch->first, part.offset};
    Pattern pattern = pattern_find(mismatch);
    comparison->pattern = pattern.text;
    comparison->help = pattern.help;
    comparison->mysterious = pattern.mysterious;
}

static Comparison compare_outputs(Attempt *attempt) {
    Comparison comparison = {.right = true};
    size_t total = 0;
    size_t wrong = 0;
    for (int i = 0; i < (int)attempt->problem.task->parameter_count; i++) {
        if (!passing_is_output(attempt->problem.task->parameters[i].pass) ||
            attempt->problem.task->parameters[i].custom)
            continue;
        Mismatch mismatch = find_mismatch(attempt, i);
        if (mismatch.count > 0 && wrong == 0)
            describe_mismatch(&mismatch, &comparison);
        total += problem_count(&attempt->problem, i);
        wrong += mismatch.count;
    }
    comparison.right = wrong == 0;
    comparison.percent_wrong = wrong == 0 ? 0 : 100.0 * (double)wrong / (double)total;
    return comparison;
}

static Comparison fault(const char *message, const char *help) {
    return (Comparison){.message = message, .help = help, .percent_wrong = 100};
}

static Comparison compare_inputs(Attempt *attempt) {
    for (int i = 0; i < (int)attempt->problem.task->parameter_count; i++) {
        Passing pass = attempt->problem.task->parameters[i].pass;
        const char *given = attempt->problem.arguments[i].given;
        const char *got = attempt->outcomes[i].got;
        size_t size = type_of(attempt, i)->size;
        if ((pass != HOST_IN && pass != DEVICE_IN) ||
            !memcmp(given, got, problem_count(&attempt->problem, i) * size))
            continue;
        size_t at = 0;
        while (given[at] == got[at])
            at++;
        bool by_kernel = counts_sum(&attempt->outcomes[i].counts,
                                    COUNTED(GLOBAL_STORE_REQUESTS) | COUNTED(GLOBAL_ATOMICS)) > 0;
        const char *name = element_name(attempt, i, at / size);
        Comparison changed =
            fault(problem_text(&attempt->problem, "%s was changed, but it is an input", name),
                  by_kernel ? "a kernel stores to it: keep what it works on in the output, or "
                              "in a buffer of your own"
                  : attempt->profile ? "no kernel stores to it, so look at your host code: a "
                                       "copy or a fill takes its destination first"
                                     : NULL);
        changed.element = (WrongElement){name, i, at / size, at % size};
        return changed;
    }
    return (Comparison){.right = true};
}

#define SAME_NUMBER(name) _Static_assert((int)STATUS_##name == (int)ERROR_##name, #name)
SAME_NUMBER(INVALID_VALUE);
SAME_NUMBER(MEMORY_ALLOCATION);
SAME_NUMBER(INVALID_CONFIGURATION);
SAME_NUMBER(INSUFFICIENT_DRIVER);
SAME_NUMBER(NO_DEVICE);
SAME_NUMBER(INVALID_DEVICE);

static const char *status_name(Arena *arena, int status) {
    const char *name = status == STATUS_NOT_STARTED ? "NOT_STARTED" : lockstep_error_name(status);
    return name ? name : arena_printf(arena, "error %d", status);
}

static Comparison wrong_status(Attempt *attempt) {
    const char *help = NULL;
    if (attempt->evidence.returned == STATUS_NOT_STARTED)
        help = "return the status of your last CUDA call in place of NOT_STARTED";
    else if (attempt->problem.status == STATUS_MEMORY_ALLOCATION)
        help = "in this case a cudaMalloc is made to fail: when one does, free the others and "
               "return its status";
    else if (attempt->evidence.returned == STATUS_SUCCESS && attempt->usage.failed_calls > 0)
        help = "a CUDA call failed in this case: return its status";
    return fault(arena_printf(attempt->problem.arena, "returned %s, expected %s",
                              status_name(attempt->problem.arena, attempt->evidence.returned),
                              status_name(attempt->problem.arena, attempt->problem.status)),
                 help);
}

static void ask_task(Problem *problem, void *context) {
    Attempt *attempt = context;
    attempt->rejection = problem->task->compare(problem, &attempt->evidence);
}

Comparison compare_attempt(Attempt *attempt) {
    if (attempt->evidence.returned != attempt->problem.status)
        return wrong_status(attempt);
    Comparison inputs = compare_inputs(attempt);
    if (!inputs.right)
        return inputs;
    if (attempt->problem.status != STATUS_SUCCESS &&
        !attempt->problem.test_case->outputs_despite_error)
        return (Comparison){.right = true};
    const char *task_fault = attempt->problem.task->compare
                                 ? problem_attempt(&attempt->problem, ask_task, attempt)
                                 : NULL;
    if (task_fault)
        return (Comparison){.message = task_fault, .task_is_faulty = true};
    return attempt->rejection ? fault(attempt->rejection, NULL) : compare_outputs(attempt);
}
