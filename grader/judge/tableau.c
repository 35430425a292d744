/* Lays buffers out as rows or grids. Expected and got share their columns, so that the eye can run
 * down them, and a star follows each value that is wrong. */
#include "judge/tableau.h"

#include "judge/buffers.h"
#include "judge/compare.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A matrix may be larger than other buffers, since only a corner of it need be shown. */
enum { MOST_ELEMENTS = 256, LARGEST_MATRIX = 128 * 128, CORNER_SIDE = 8, LABEL_WIDTH = 11 };

typedef struct Tableau {
    const Attempt *attempt;
    Arena *arena;
    FILE *stream;
    bool any_wrong, any_unwritten;
} Tableau;

/* A scalar or a string within an element. */
typedef struct Member {
    const char *name;
    const Type *type;
    size_t offset, size;
} Member;

/* A struct's members are the columns, unless its buffer has columns of its own. */
typedef struct Grid {
    int parameter;
    Shape shape;
    Member *members;
    size_t member_count;
    bool is_struct, by_member;
    size_t rows, columns;
} Grid;

/* The top left part of a grid. */
typedef struct Corner {
    size_t rows, columns;
    bool rest_repeats; /* its last row and its last column */
} Corner;

/* One version of a buffer, as text. */
typedef struct Sheet {
    const char *label;
    const char **cells;
    bool *wrong;
} Sheet;

static Grid grid_of(const Tableau *tableau, int parameter) {
    const Problem *problem = &tableau->attempt->problem;
    const Type *type = problem->task->parameters[parameter].type;
    Grid grid = {parameter, .shape = problem->arguments[parameter].shape};
    if (type->kind != TYPE_STRUCT)
        *ARENA_PUSH(tableau->arena, grid.members, grid.member_count) =
            (Member){"", type, 0, type->size};
    for (size_t i = 0; i < type->field_count; i++) {
        const Field *field = &type->fields[i];
        size_t step = field->type->kind == TYPE_TEXT ? field->size : field->type->size;
        for (size_t at = 0; at < field->size; at += step)
            *ARENA_PUSH(tableau->arena, grid.members, grid.member_count) = (Member){
                step == field->size ? field->name
                                    : problem_text(problem, "%s[%zu]", field->name, at / step),
                field->type, field->offset + at, step};
    }
    grid.is_struct = type->kind == TYPE_STRUCT;
    grid.by_member = grid.is_struct && grid.shape.dimensions < 2;
    grid.rows = grid.by_member ? grid.shape.columns : grid.shape.layers * grid.shape.rows;
    grid.columns = grid.by_member ? grid.member_count : grid.shape.columns;
    return grid;
}

/* ---- Cells ---- */

static const char *member_text(Arena *arena, const Member *member, const char *element) {
    const char *bytes = element + member->offset;
    if (member->type->kind == TYPE_TEXT && member->size > 1)
        return arena_printf(arena, "\"%.*s\"", (int)member->size, bytes);
    double value = type_read(member->type, bytes);
    if (isnan(value))
        return "NaN";
    return arena_printf(arena, member->type->kind == TYPE_REAL ? "%.6g" : "%.0f", value + 0.0);
}

static const char *element_text(Arena *arena, const Grid *grid, const char *element, bool named) {
    named &= grid->is_struct;
    const char *text = "";
    for (const Member *member = grid->members; member < grid->members + grid->member_count;
         member++)
        text = arena_printf(arena, "%s%s%s%s%s", text,
                            !*text  ? ""
                            : named ? ", "
                                    : " ",
                            named ? member->name : "", named ? " " : "",
                            member_text(arena, member, element));
    return grid->is_struct ? arena_printf(arena, "(%s)", text) : text;
}

/* `member` is NULL for the whole element. */
static void check_cell(Tableau *tableau, const Grid *grid, size_t index, const Member *member,
                       const char **text, bool *wrong) {
    const Attempt *attempt = tableau->attempt;
    const Parameter *described = &attempt->problem.task->parameters[grid->parameter];
    size_t offset = index * described->type->size + (member ? member->offset : 0);
    size_t size = member ? member->size : described->type->size;
    const char *got = (const char *)attempt->outcomes[grid->parameter].got + offset;
    if (!passing_is_output(described->pass)) {
        const char *given = attempt->problem.arguments[grid->parameter].given;
        *wrong = memcmp(got, given + offset, size) != 0;
    } else {
        *wrong =
            !described->custom && (member ? !compare_bytes(attempt, grid->parameter, offset, size)
                                          : !compare_element(attempt, grid->parameter, index));
        if ((*wrong || described->custom) &&
            (element_unwritten(attempt, grid->parameter, index) ||
             (member && size >= sizeof(int) && poison_intact(got, offset, size)))) {
            *text = ".";
            *wrong = false;
            tableau->any_unwritten = true;
        }
    }
    tableau->any_wrong |= *wrong;
}

static Sheet make_sheet(Tableau *tableau, const Grid *grid, const char *label, const char *bytes) {
    const Attempt *attempt = tableau->attempt;
    size_t count = grid->rows * grid->columns;
    size_t size = attempt->problem.task->parameters[grid->parameter].type->size;
    Sheet sheet = {label, arena_alloc(tableau->arena, count + 1, sizeof(char *)),
                   arena_alloc(tableau->arena, count + 1, sizeof(bool))};
    for (size_t i = 0; i < count; i++) {
        size_t index = grid->by_member ? i / grid->columns : i;
        const Member *member = grid->by_member ? &grid->members[i % grid->columns] : NULL;
        sheet.cells[i] = member ? member_text(tableau->arena, member, bytes + index * size)
                                : element_text(tableau->arena, grid, bytes + index * size, false);
        if (bytes == attempt->outcomes[grid->parameter].got)
            check_cell(tableau, grid, index, member, &sheet.cells[i], &sheet.wrong[i]);
    }
    return sheet;
}

/* ---- Layout ---- */

/* As wide as a cell and its star, so a bracket stands over the star. */
static const char *column_heading(Arena *arena, const Grid *grid, size_t column) {
    return grid->by_member ? arena_printf(arena, "%s ", grid->members[column].name)
                           : arena_printf(arena, "[%zu]", column);
}

/* Members have their own widths. Numbered columns all have the widest's, as a matrix should. */
static int *column_widths(Arena *arena, const Grid *grid, const Sheet *sheets, size_t count,
                          Corner shown) {
    int *widths = arena_alloc(arena, grid->columns + 1, sizeof *widths), widest = 0;
    for (size_t column = 0; column < shown.columns; column++) {
        size_t width = strlen(column_heading(arena, grid, column)) - 1;
        for (size_t i = 0; i < count * shown.rows; i++) {
            size_t length =
                strlen(sheets[i / shown.rows].cells[i % shown.rows * grid->columns + column]);
            width = length > width ? length : width;
        }
        widths[column] = (int)width;
        widest = widths[column] > widest ? widths[column] : widest;
    }
    for (size_t column = 0; !grid->by_member && column < grid->columns; column++)
        widths[column] = widest;
    return widths;
}

/* NULL if a sheet is one row, which then bears the sheet's label. */
static const char *row_label(Arena *arena, const Grid *grid, size_t row) {
    Shape shape = grid->shape;
    return shape.dimensions == 3
               ? arena_printf(arena, "  [%zu][%zu]", row / shape.rows, row % shape.rows)
           : shape.dimensions == 2                    ? arena_printf(arena, "  row %zu", row)
           : shape.dimensions == 1 && grid->by_member ? arena_printf(arena, "  [%zu]", row)
                                                      : NULL;
}

static void print_trimmed(const Tableau *tableau, const char *line) {
    size_t length = strlen(line);
    while (length > 0 && line[length - 1] == ' ')
        length--;
    fprintf(tableau->stream, "%.*s\n", (int)length, line);
}

static void print_columns(const Tableau *tableau, const Grid *grid, const Sheet *sheet,
                          const int *widths, size_t rows, size_t first, size_t end) {
    Arena *arena = tableau->arena;
    if (row_label(arena, grid, 0) != NULL && *sheet->label)
        fprintf(tableau->stream, "  %s\n", sheet->label);
    for (size_t row = 0; row < rows; row++) {
        const char *label = row_label(arena, grid, row);
        const char *line =
            arena_printf(arena, "  %-*s", LABEL_WIDTH - 2, label ? label : sheet->label);
        for (size_t column = first, i = row * grid->columns + first; column < end; column++, i++)
            line = arena_printf(arena, "%s %*s%c", line, widths[column], sheet->cells[i],
                                sheet->wrong[i] ? '*' : ' ');
        print_trimmed(tableau, line);
    }
}

/* A row or a column, by the places of its cells. */
typedef struct Line {
    size_t first, step, length;
    size_t before; /* how far back the line before it lies */
} Line;

static bool repeats_the_one_before(const Sheet *sheets, size_t count, Line line) {
    for (const Sheet *sheet = sheets; sheet < sheets + count; sheet++)
        for (size_t i = line.first; i < line.first + line.length * line.step; i += line.step)
            if (strcmp(sheet->cells[i], sheet->cells[i - line.before]) != 0 ||
                sheet->wrong[i] != sheet->wrong[i - line.before])
                return false;
    return true;
}

/* A long run of equal lines at the end of a matrix is shown by its first. */
static size_t lines_to_show(const Sheet *sheets, size_t count, size_t lines, Line line) {
    enum { FEWEST_LEFT_OUT = 12 };
    size_t shown = lines;
    for (; shown > 1; shown--) {
        line.first = (shown - 1) * line.before;
        if (!repeats_the_one_before(sheets, count, line))
            break;
    }
    return lines - shown >= FEWEST_LEFT_OUT ? shown : lines;
}

static Corner corner_to_show(const Grid *grid, const Sheet *sheets, size_t count) {
    Corner corner = {grid->rows, grid->columns, .rest_repeats = true};
    if (grid->shape.dimensions >= 2)
        corner.columns = lines_to_show(sheets, count, grid->columns,
                                       (Line){.step = grid->columns, grid->rows, .before = 1});
    if (grid->shape.dimensions != 2)
        return corner;
    corner.rows = lines_to_show(sheets, count, grid->rows,
                                (Line){.step = 1, grid->columns, .before = grid->columns});
    if (corner.rows * corner.columns <= MOST_ELEMENTS)
        return corner;
    return (Corner){grid->rows < CORNER_SIDE ? grid->rows : CORNER_SIDE,
                    grid->columns < CORNER_SIDE ? grid->columns : CORNER_SIDE,
                    .rest_repeats = false};
}

static void print_what_is_left_out(const Tableau *tableau, const Grid *grid, Corner shown) {
    if (!shown.rest_repeats) {
        fputs("  Only this corner is shown.\n", tableau->stream);
        return;
    }
    if (shown.rows < grid->rows)
        fprintf(tableau->stream, "  Rows %zu to %zu are the same as row %zu.\n", shown.rows,
                grid->rows - 1, shown.rows - 1);
    if (shown.columns < grid->columns)
        fprintf(tableau->stream, "  Columns %zu to %zu are the same as column %zu.\n",
                shown.columns, grid->columns - 1, shown.columns - 1);
}

/* Columns that do not fit go on below. */
static void print_sheets(const Tableau *tableau, const Grid *grid, const Sheet *sheets,
                         size_t count) {
    Arena *arena = tableau->arena;
    Corner shown = corner_to_show(grid, sheets, count);
    const int *widths = column_widths(arena, grid, sheets, count, shown);
    for (size_t first = 0, end = 0; first < shown.columns; first = end) {
        const char *heading = arena_printf(arena, "%*s", LABEL_WIDTH, "");
        for (; end < shown.columns &&
               (end == first || strlen(heading) + (size_t)widths[end] + 2 <= TABLEAU_COLUMNS);
             end++)
            heading = arena_printf(arena, "%s%*s", heading, widths[end] + 2,
                                   column_heading(arena, grid, end));
        if (grid->shape.dimensions > 0 || grid->by_member)
            print_trimmed(tableau, heading);
        for (size_t i = 0; i < count; i++)
            print_columns(tableau, grid, &sheets[i], widths, shown.rows, first, end);
    }
    print_what_is_left_out(tableau, grid, shown);
}

static void print_heading(const Tableau *tableau, const Grid *grid) {
    const Problem *problem = &tableau->attempt->problem;
    const Parameter *described = &problem->task->parameters[grid->parameter];
    Shape shape = grid->shape;
    FILE *stream = tableau->stream;
    fprintf(stream, "%s%s", shape.dimensions == 0 ? "*" : "", described->name);
    /* In words, since a case's name gives a picture's width first, and a matrix's rows. */
    if (shape.dimensions == 3)
        fprintf(stream, ", %zu layer%s of", shape.layers, shape.layers == 1 ? "" : "s");
    if (shape.dimensions >= 2)
        fprintf(stream, "%s %zu row%s of %zu", shape.dimensions == 2 ? "," : "", shape.rows,
                shape.rows == 1 ? "" : "s", shape.columns);
    if (described->pitched)
        fprintf(stream, ", with rows %zu bytes apart", problem_pitch(problem, grid->parameter));
    for (size_t i = 0; grid->is_struct && !grid->by_member && i < grid->member_count; i++)
        fprintf(stream, "%s%s%s", i == 0 ? ", each (" : " ", grid->members[i].name,
                i + 1 == grid->member_count ? ")" : "");
    fputs(":\n", stream);
}

/* An output that the task judges itself has an example only if `prepare` has filled one in. */
static bool has_example(const Problem *problem, int parameter) {
    const char *expected = problem->arguments[parameter].expected;
    for (size_t i = 0; i < problem_bytes(problem, parameter); i++)
        if (expected[i] != 0)
            return true;
    return false;
}

static void print_buffer(Tableau *tableau, int parameter) {
    const Problem *problem = &tableau->attempt->problem;
    const Parameter *described = &problem->task->parameters[parameter];
    const ProblemArgument *argument = &problem->arguments[parameter];
    const char *got = tableau->attempt->outcomes[parameter].got;
    const Grid grid = grid_of(tableau, parameter);
    print_heading(tableau, &grid);
    size_t most = grid.shape.dimensions == 2 ? LARGEST_MATRIX : MOST_ELEMENTS;
    if (problem_count(problem, parameter) > most || grid.member_count == 0) {
        fprintf(tableau->stream, "  %s elements, which are not shown\n",
                problem_digits(problem, problem_count(problem, parameter)));
        return;
    }
    bool is_output = passing_is_output(described->pass);
    bool changed =
        got && !is_output && memcmp(got, argument->given, problem_bytes(problem, parameter)) != 0;
    Sheet sheets[3];
    size_t count = 0;
    if (passing_is_input(described->pass))
        sheets[count++] =
            make_sheet(tableau, &grid, is_output || changed ? "given" : "", argument->given);
    if (is_output && (!described->custom || has_example(problem, parameter)))
        sheets[count++] = make_sheet(tableau, &grid, described->custom ? "such as" : "expected",
                                     argument->expected);
    if (got && (is_output || changed))
        sheets[count++] = make_sheet(tableau, &grid, "got", got);
    print_sheets(tableau, &grid, sheets, count);
}

static void print_values(const Tableau *tableau) {
    const Problem *problem = &tableau->attempt->problem;
    const char *text = "";
    for (int i = 0; i < (int)problem->task->parameter_count; i++) {
        const Parameter *described = &problem->task->parameters[i];
        const Grid grid = grid_of(tableau, i);
        if (described->pass == BY_VALUE && grid.member_count > 0)
            text = problem_text(
                problem, "%s%s%s = %s", text, *text ? ", " : "", described->name,
                element_text(tableau->arena, &grid, problem->arguments[i].given, true));
    }
    while (*text != '\0') {
        const char *comma =
            strlen(text) > TABLEAU_COLUMNS ? memrchr(text, ',', TABLEAU_COLUMNS) : NULL;
        size_t length = comma != NULL ? (size_t)(comma - text) + 1 : strlen(text);
        fprintf(tableau->stream, "%.*s\n", (int)length, text);
        text += length + (text[length] == ' ');
    }
}

const char *tableau_text(const Attempt *attempt) {
    char *text = NULL;
    size_t size = 0;
    Tableau tableau = {attempt, attempt->problem.arena, .stream = open_memstream(&text, &size)};
    if (tableau.stream == NULL)
        return "";
    const Task *task = attempt->problem.task;
    print_values(&tableau);
    for (int outputs = 0; outputs <= 1; outputs++)
        for (int i = 0; i < (int)task->parameter_count; i++) {
            Passing pass = task->parameters[i].pass;
            if (pass != BY_VALUE && pass != DEVICE_WORKSPACE && passing_is_output(pass) == outputs)
                print_buffer(&tableau, i);
        }
    if (tableau.any_wrong || tableau.any_unwritten)
        fprintf(tableau.stream, "%s%s%s.\n",
                tableau.any_wrong ? "A * follows each wrong value" : "",
                tableau.any_wrong && tableau.any_unwritten ? ". " : "",
                tableau.any_unwritten ? "A . stands where nothing was written" : "");
    fclose(tableau.stream);
    const char *kept = arena_copy(attempt->problem.arena, text, size);
    free(text);
    return kept;
}
