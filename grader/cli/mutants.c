/* `lockstep mutants`: marks spoilt copies of the solutions, and lists those that keep full marks
 * without a row in a table of equivalent mutants. A row that no survivor needs is listed too. */
#include "cli/commands.h"

#include "base/file.h"
#include "base/output.h"
#include "judge/mutants.h"

#include <string.h>

typedef struct Equivalent {
    const char *before, *spoilt;
    bool needed;
} Equivalent;

typedef struct Equivalents {
    Equivalent *items;
    size_t count;
} Equivalents;

/* A row is the task, the line, the line as spoilt, and a reason, without which it does not count.
 */
static void read_table(Arena *arena, const char *path, const Task *task, Equivalents *table) {
    char *rest = file_read(arena, path, LARGEST_SOURCE, NULL);
    for (char *row; (row = strsep(&rest, "\n"));) {
        const char *name = strsep(&row, "\t");
        Equivalent equivalent = {.before = strsep(&row, "\t")};
        equivalent.spoilt = strsep(&row, "\t");
        if (row && !words_same_text(row, "") && strcmp(name, task->name) == 0)
            *ARENA_PUSH(arena, table->items, table->count) = equivalent;
    }
}

static bool is_listed(Equivalents *table, const Mutation *mutation) {
    for (Equivalent *row = table->items; row < table->items + table->count; row++)
        if (strcmp(row->before, mutation->before) == 0 &&
            strcmp(row->spoilt, mutation->spoilt) == 0)
            return row->needed = true;
    return false;
}

/* Whether all is well. */
static bool report(const Task *task, const Mutations *mutations, const Fate *fates,
                   Equivalents *table) {
    size_t counts[FATE_COUNT] = {0};
    size_t equivalent = 0;
    for (size_t i = 0; i < mutations->count; i++) {
        const Mutation *mutation = &mutations->items[i];
        if (fates[i] == FATE_SURVIVED && is_listed(table, mutation)) {
            equivalent++;
            continue;
        }
        counts[fates[i]]++;
        if (fates[i] == FATE_SURVIVED || fates[i] == FATE_UNMARKED)
            printf("  %s, line %zu: %s\n    as: %s\n",
                   fates[i] == FATE_SURVIVED ? "survived" : "no mark", mutation->line + 1,
                   mutation->before, mutation->spoilt);
    }
    size_t stale = 0;
    for (const Equivalent *row = table->items; row < table->items + table->count; row++)
        if (!row->needed) {
            printf("  listed, but no survivor: %s\n    as: %s\n", row->before, row->spoilt);
            stale++;
        }
    printf("%s: %zu killed, %zu do not compile, %zu equivalent, %zu survived, %zu got no mark\n",
           task->name, counts[FATE_KILLED], counts[FATE_UNCOMPILED], equivalent,
           counts[FATE_SURVIVED], counts[FATE_UNMARKED]);
    fflush(stdout);
    return counts[FATE_SURVIVED] + counts[FATE_UNMARKED] + stale == 0;
}

static ExitStatus try_task(Student *student, const Task *task, Arena *arena) {
    const char *text = file_read(arena, task->entry->solution, LARGEST_SOURCE, NULL);
    if (!text)
        return student_refuse("%s", failure_message(arena, "read", task->entry->solution));
    Mutations mutations = mutations_of(arena, text);
    Fate *fates = arena_alloc(arena, mutations.count + 1, sizeof *fates);
    const char *problem = mutants_mark(&student->judge, task, &mutations, fates, arena);
    if (problem)
        return student_refuse("cannot mark the mutants of %s: %s", task->name, problem);
    const Course *course = &student->course;
    Equivalents table = {0};
    read_table(arena, path_join(arena, course->folder, "answers/equivalent.tsv"), task, &table);
    if (path_within(course->kit.root, task->entry->solution))
        read_table(arena, path_join(arena, course->kit.root, "tests/answers/equivalent.tsv"), task,
                   &table);
    return report(task, &mutations, fates, &table)
               ? EXIT_DONE
               : student_fall_short(student, "the mutants above are not accounted for");
}

ExitStatus command_mutants(Student *student) {
    TaskList tasks;
    if (!student_find_course(student) || !student_find_toolchain(student) ||
        !student_select(student, &tasks))
        return EXIT_CANNOT_RUN;
    bool only_own = !student->task && !student->operands[0] && course_is_apart(&student->course);
    ExitStatus worst = EXIT_DONE;
    size_t tried = 0;
    for (size_t i = 0; i < tasks.count && worst != EXIT_CANNOT_RUN; i++) {
        const Task *task = tasks.items[i];
        if (task->program || (only_own && !task->entry->is_own))
            continue;
        Arena arena = {0};
        ExitStatus status = try_task(student, task, &arena);
        arena_free(&arena);
        worst = status > worst ? status : worst;
        tried++;
    }
    return tried > 0 ? worst
                     : student_refuse("there is no task of one function here to spoil: name one "
                                      "with TASK=");
}
