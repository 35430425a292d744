/* Runs the steps that nvcc lists for a source, with its host and device halves side by side. Only a
 * success counts: after anything else nvcc itself runs, and says what is wrong. */
#include "toolchain/steps.h"

#include "base/file.h"

#include <ctype.h>
#include <string.h>

#define STEP_MARK "#$ "
#define MAKES_ID " --gen_module_id_file "

typedef struct Half {
    const char *preprocessor; /* its first command, without the files */
    const char *source, *preprocessed;
    const char *rest;   /* commands, each after && */
    const char *inputs; /* the files that it read */
} Half;

typedef struct Plan {
    Arena *arena;
    Words settings;
    Half host, device;
    const char *last; /* compiles `host_source`, which includes what the device half made */
    const char *host_source, *id_file;
    unsigned preprocessors, host_front_ends, device_front_ends, id_makers;
} Plan;

static bool is_setting(const char *line) {
    while (isupper((unsigned char)*line) || *line == '_')
        line++;
    return *line == '=';
}

static const char *value_after(const char *const *words, const char *option) {
    while (*words != NULL && strcmp(*words, option) != 0)
        words++;
    return *words != NULL ? words[1] : NULL;
}

/* One front end would make the module's id and the other read it. Both read ours instead. */
static const char *without_making_id(Plan *plan, const char *step) {
    const char *at = strstr(step, MAKES_ID);
    if (at == NULL)
        return step;
    plan->id_makers += strstr(at + 1, MAKES_ID) == NULL ? 1 : 2;
    return arena_printf(plan->arena, "%.*s %s", (int)(at - step), step, at + strlen(MAKES_ID));
}

/* NULL unless the step ends with these files. */
static const char *without_files(Arena *arena, const char *step, const char *source,
                                 const char *made) {
    const char *files = arena_printf(arena, " \"%s\" -o \"%s\" ", source, made);
    return word_ends_with(step, files) ? arena_copy(arena, step, strlen(step) - strlen(files))
                                       : NULL;
}

static void add_preprocessor(Plan *plan, const char *step, const Words *words) {
    plan->preprocessors++;
    const char *const *files = words->items + words->count - 3; /* source -o made */
    Half *half = word_ends_with(files[2], ".cpp4.ii") ? &plan->host : &plan->device;
    half->source = files[0];
    half->preprocessed = files[2];
    half->preprocessor = without_files(plan->arena, step, files[0], files[2]);
}

static void add_step(Plan *plan, const char *step) {
    Words split = {.arena = plan->arena};
    if (!words_split(&split, step) || split.count == 0 || strcmp(split.items[0], "rm") == 0)
        return;
    const char *const *words = words_list(&split);
    bool of_host = strcmp(path_name(words[0]), "cudafe++") == 0;
    if (of_host) {
        plan->host_front_ends++;
        plan->host_source = value_after(words, "--gen_c_file_name");
        plan->id_file = value_after(words, "--module_id_file_name");
    } else if (words_contain(words, "-E") && split.count > 3) {
        add_preprocessor(plan, step, &split);
        return;
    }
    plan->device_front_ends += strcmp(path_name(words[0]), "cicc") == 0;
    const char **half = of_host ? &plan->host.rest : &plan->device.rest;
    *half = arena_printf(plan->arena, "%s && %s", *half, without_making_id(plan, step));
}

/* False unless the steps are the usual ones, for one architecture. */
static bool read_plan(Plan *plan, const char *listing) {
    char *rest = arena_string(plan->arena, listing);
    for (const char *line; (line = strsep(&rest, "\n")) != NULL && rest != NULL;) {
        if (!word_starts_with(line, STEP_MARK))
            return false; /* a warning, which only nvcc's own run would show */
        line += strlen(STEP_MARK);
        if (is_setting(line))
            words_add(&plan->settings, line);
        else if (*rest != '\0')
            add_step(plan, line);
        else
            plan->last = line;
    }
    return plan->preprocessors == 2 && plan->host.preprocessor != NULL &&
           plan->device.preprocessor != NULL && plan->host_front_ends == 1 &&
           plan->device_front_ends == 1 && plan->id_makers == 1 && plan->last != NULL &&
           plan->host_source != NULL && plan->id_file != NULL;
}

ProcessResult halves_run_script(const HostStep *step, const char *script,
                                const char *const *arguments, const char *readable) {
    const NvccJob *job = step->job;
    Words argv = {.arena = job->compilation->arena};
    words_add(&argv, "env");
    words_add_all(&argv, step->settings);
    words_add_all(&argv, WORD_LIST("/bin/sh", "-c", script, "sh"));
    words_add_all(&argv, arguments);
    return tool_run(job->compilation, &(Tool){.argv = words_list(&argv),
                                              .folder = job->folder,
                                              .readable = WORD_LIST(job->folder, readable),
                                              .dispensable = true});
}

Digest halves_key(const HostStep *step, const char *bytes, size_t size) {
    const Toolchain *toolchain = step->job->compilation->toolchain;
    bool confined = toolchain->confinement != NULL;
    Hash hash = hash_start();
    hash_add_string(&hash, toolchain->identity.hex);
    hash_add(&hash, &confined, sizeof confined);
    hash_add_string(&hash, step->compiler);
    hash_add_field(&hash, bytes, size);
    return hash_finish(&hash);
}

/* It is part of the names of what has no name or linkage, and has nvcc's form. */
static bool write_id(const NvccJob *job, const Plan *plan) {
    const Digest name = hash_of(job->name, strlen(job->name));
    const char *id = arena_printf(plan->arena, "_%.8s_9_source_cu_%.8s", name.hex, name.hex + 8);
    return file_write_unsynced(plan->id_file, id, strlen(id), 0644);
}

/* The commands that are left once the half is preprocessed, if that can be done quickly; else all,
 * with its rule written to the script's argument of this number. NULL after a failure. */
static const char *start_half(Half *half, const HostStep *last, int rule) {
    Arena *arena = last->job->compilation->arena;
    const HostStep first = {last->job, last->settings, half->preprocessor, half->source};
    const Preprocessed quick = preprocess_quickly(&first, half->preprocessed);
    half->inputs = quick.inputs;
    if (quick.failed)
        return NULL;
    if (quick.inputs != NULL)
        return arena_printf(arena, ":%s", half->rest);
    return arena_printf(arena, "%s \"%s\" -o \"%s\" -MD -MF \"$%d\"%s", half->preprocessor,
                        half->source, half->preprocessed, rule, half->rest);
}

static bool find_inputs(Half *half, Compilation *compilation, const char *path) {
    const char *rule = half->inputs == NULL ? tool_read(compilation, path) : NULL;
    if (rule != NULL)
        half->inputs = rule_inputs(compilation->arena, rule, true);
    return half->inputs != NULL;
}

/* Sets the job's inputs. NULL if either failed; else what both printed. */
static const char *run_front_ends(NvccJob *job, Plan *plan, const HostStep *step) {
    Compilation *compilation = job->compilation;
    const char *host = start_half(&plan->host, step, 1);
    const char *device = host != NULL ? start_half(&plan->device, step, 2) : NULL;
    if (device == NULL)
        return NULL;
    const char *const *files =
        WORD_LIST(tool_path(compilation, "host.d"), tool_path(compilation, "device.d"),
                  tool_path(compilation, "device.log"));
    const char *script = arena_printf(plan->arena,
                                      "{ %s; } >\"$3\" 2>&1 &\n"
                                      "%s && wait $! && exec cat \"$3\"",
                                      device, host);
    const ProcessResult result = halves_run_script(step, script, files, NULL);
    if (!process_succeeded(&result) || !find_inputs(&plan->host, compilation, files[0]) ||
        !find_inputs(&plan->device, compilation, files[1]))
        return NULL;
    job->inputs = arena_printf(plan->arena, "%s%s", plan->host.inputs, plan->device.inputs);
    return result.output;
}

bool halves_compile(NvccJob *job, const char *const *command, ProcessResult *result) {
    Compilation *compilation = job->compilation;
    Arena *arena = compilation->arena;
    Words argv = {.arena = arena};
    words_add_all(&argv, command);
    words_add(&argv, "--dryrun");
    const ProcessResult listed =
        tool_run(compilation, &(Tool){words_list(&argv), job->folder, WORD_LIST(job->folder),
                                      .dispensable = true});
    Plan plan = {arena, .settings = {.arena = arena}, .host.rest = "", .device.rest = ""};
    if (!process_succeeded(&listed) || !read_plan(&plan, listed.output))
        return false;
    const HostStep step = {job, words_list(&plan.settings),
                           without_files(arena, plan.last, plan.host_source, job->made),
                           plan.host_source};
    if (step.compiler == NULL || !write_id(job, &plan))
        return false;
    const char *printed = run_front_ends(job, &plan, &step);
    if (printed == NULL)
        return false;
    *result = prelude_compile(&step);
    result->output = arena_printf(arena, "%s%s", printed, result->output);
    result->output_size = strlen(result->output);
    return process_succeeded(result);
}
