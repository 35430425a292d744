/* Of a pass with no findings, all that its report shows is kept. Of any other mark only the scores
 * are, so its reasons always come from a new run, which replaces them. */
#include "judge/kept.h"

#include "base/output.h"
#include "base/walk.h"
#include "toolchain/cache.h"

typedef struct Kept {
    Verdict verdict;
    const char *summary;
    Score total, answer, clean, technique;

    bool is_whole; /* the rest is there too */
    RuleResult *rules;
    const char *output, *remark;
    Counts counts;
    Picture *pictures;
    size_t picture_count;
} Kept;

const char *kept_path(const Cases *cases, Arena *arena, const char *ending) {
    const Toolchain *toolchain = cases->program->toolchain;
    if (toolchain->for_marks || toolchain->confinement != NULL ||
        cases->program->reads_surroundings)
        return NULL;
    Hash hash = cases_hash(cases->task);
    hash_add_string(&hash, cases->program->key.hex);
    hash_add(&hash, &cases->options->seed, sizeof cases->options->seed);
    const Digest key = hash_finish(&hash);
    return cache_path(arena, toolchain, &key, ending);
}

static const Kept *walk_kept(Walk *walk, const Kept *from, const Task *task) {
    Kept *kept = walk_items(walk, from, 1, sizeof *from);
    walk_text(walk, &kept->summary);
    if (!kept->is_whole)
        return kept;
    walk_text(walk, &kept->output);
    walk_text(walk, &kept->remark);
    WALK_ARRAY(walk, kept->rules, task->rule_count);
    for (size_t i = 0; i < task->rule_count; i++) {
        RuleResult *rule = &kept->rules[i];
        walk_text(walk, &rule->message);
        *rule =
            (RuleResult){task->rules[i].title, rule->state, rule->score, .message = rule->message};
    }
    WALK_ARRAY(walk, kept->pictures, kept->picture_count);
    for (size_t i = 0; i < kept->picture_count; i++) {
        Picture *picture = &kept->pictures[i];
        walk_text(walk, &picture->name);
        walk_text(walk, &picture->caption);
        WALK_ARRAY(walk, picture->pixels, picture->width * picture->height);
    }
    return kept;
}

bool kept_load(const Cases *cases, TaskResult *result) {
    Reuse reuse = cases->options->reuse;
    const char *path = reuse == REUSE_NOTHING ? NULL : kept_path(cases, &result->arena, "result");
    const char *bytes = path != NULL ? cache_load(&result->arena, path, NULL) : NULL;
    if (bytes == NULL)
        return false;
    const Kept *kept = walk_kept(&(Walk){&result->arena, .next = bytes}, NULL, cases->task);
    if (!kept->is_whole && reuse != REUSE_SCORES)
        return false;
    result_conclude(result, kept->verdict, kept->summary);
    result->total = kept->total;
    result->answer = kept->answer;
    result->clean = kept->clean;
    result->technique = kept->technique;
    if (!kept->is_whole)
        return true;
    for (size_t i = 0; i < cases->task->case_count; i++)
        result->cases[i].passed = true;
    result->rules = kept->rules;
    result->output = kept->output;
    result->remark = kept->remark;
    result->profile.total = kept->counts;
    result->pictures = kept->pictures;
    result->picture_count = kept->picture_count;
    return true;
}

void kept_store(const Cases *cases, const TaskResult *result) {
    Arena arena = {0};
    const char *path = kept_path(cases, &arena, "result");
    if (path != NULL && cases->options->reuse != REUSE_NOTHING &&
        verdict_is_mark(result->verdict)) {
        const Kept kept = {.verdict = result->verdict,
                           .summary = result->summary,
                           .total = result->total,
                           .answer = result->answer,
                           .clean = result->clean,
                           .technique = result->technique,
                           .is_whole =
                               result->verdict == VERDICT_PASSED && result->findings.count == 0,
                           .rules = result->rules,
                           .output = result->output,
                           .remark = result->remark,
                           .counts = result->profile.total,
                           .pictures = result->pictures,
                           .picture_count = result->picture_count};
        Output output;
        walk_kept(&(Walk){&arena, .stream = output_start(&output)}, &kept, cases->task);
        size_t size = (size_t)ftell(output.stream);
        cache_store(cases->options->toolchain, path, output_finish(&output, &arena), size);
    }
    arena_free(&arena);
}
