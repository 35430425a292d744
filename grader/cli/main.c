/* lockstep, the student's program: reads the command line and hands over to one command. */
#include "base/parallel.h"
#include "cli/commands.h"
#include "cli/make_error.h"
#include "cli/options.h"
#include "cli/run.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

#define SETTINGS Student

static const char *read_seed(Arena *arena, const OptionValue *value, const char *text,
                             void *field) {
    ((Student *)((char *)field - value->offset))->seed_is_given = true;
    return option_read_number(arena, &(OptionValue){.most = UINT64_MAX}, text, field);
}

static const OptionRow options[] = {
#define STUDENT_OPTION OPTION_ROW
#include "cli/options.def"
};

static const CommandUsage usages[] = {
#define STUDENT_COMMAND(name, function, operands, help) {name, operands, help},
#include "cli/options.def"
    {"run", "FILE.cu", "run any CUDA program: see lockstep run --help"},
};

static StudentCommand *const commands[] = {
#define STUDENT_COMMAND(name, function, operands, help) function,
#include "cli/options.def"
};

static bool reads_variable(Arena *arena, const void *student, const char *name) {
    return run_reads_variable(arena, &((const Student *)student)->run, name);
}

static const Syntax syntax = {
    .program = "lockstep",
    .preface = "Usage: lockstep COMMAND [OPTION]...\n"
               "Marks the labs of a CUDA course, and runs CUDA programs without a GPU.",
    .ending = "The exit status of mark is 0 for full marks, 1 for fewer, 2 if it cannot run, and 3 "
              "if a task got no mark through no fault of yours.",
    .commands = usages,
    .command_count = COUNT_OF(usages),
    .options = options,
    .option_count = COUNT_OF(options),
    .reads_variable = reads_variable,
};

static ExitStatus dispatch(Student *student, int argc, char **argv) {
    CommandLine line;
    const char *problem = options_parse(&student->arena, &syntax, argc, argv, student, &line);
    if (problem)
        return student_refuse("%s", problem);
    if (line.answered)
        return EXIT_DONE;
    if (!line.command) {
        options_print_help(stderr, &syntax);
        return EXIT_CANNOT_RUN;
    }
    size_t index = (size_t)(line.command - usages);
    if (index == COUNT_OF(commands))
        return student_refuse("run has options of its own, which go after it: lockstep run --help");
    student->under_make = line.make_target != NULL;
    student->named.arena = &student->arena;
    words_add_all(&student->named, line.operands);
    student->operands = words_list(&student->named);
    return commands[index](student);
}

int main(int argc, char **argv) {
    /* A file that passes ulimit -f is then an error that can be reported. */
    signal(SIGXFSZ, SIG_IGN);
    if (argc > 1 && strcmp(argv[1], "run") == 0)
        return command_run(argc - 1, argv + 1);
    Student student = {.style.colour = stream_wants_colour(stdout) && stream_wants_colour(stderr),
                       .from = "labs",
                       .shortfall = "of what is reported above",
                       .build = "build",
                       .timed = true,
                       .block = UINT64_MAX,
                       .output = "submission.tar.gz",
                       .judge = {.seed = JUDGE_DEFAULT_SEED, .threads = parallel_cores()}};
    ExitStatus status = dispatch(&student, argc, argv);
    arena_free(&student.arena);
    if (fflush(stdout) != 0)
        status = student_refuse("cannot write the report: %s", strerror(errno));
    if (student.under_make && (status == EXIT_SHORT || status == EXIT_NO_MARK))
        make_error_explain((int)status,
                           status == EXIT_SHORT ? student.shortfall : "a task got no mark");
    return (int)status;
}
