/* One task's outcome in a record's file, in today's format and in format 1. The names here are
 * stored, so none may change; what is shown to people is worded elsewhere. */
#include "class/record/outcome.h"

#include <stdlib.h>

#define CHOICE(codec, key, field, names) \
    ((field) = (__typeof__(field))codec_choice((codec), (key), (field), (names), COUNT_OF(names)))

static const char *const VERDICTS[] = {
    [VERDICT_PASSED] = "passed",
    [VERDICT_TECHNIQUE] = "technique",
    [VERDICT_UNCLEAN] = "unclean",
    [VERDICT_WRONG] = "wrong",
    [VERDICT_COMPILE_ERROR] = "compile_error",
    [VERDICT_NOT_STARTED] = "not_started",
    [VERDICT_MISSING] = "missing",
    [VERDICT_UNSUPPORTED] = "unsupported",
    [VERDICT_OUR_FAILURE] = "grader_failed",
    [VERDICT_UNCLEAR] = "unclear",
};

static const char *const FORMAT_1_VERDICTS[] = {
    [VERDICT_PASSED] = "passed",
    [VERDICT_TECHNIQUE] = "technique missed",
    [VERDICT_UNCLEAN] = "errors found",
    [VERDICT_WRONG] = "wrong answer",
    [VERDICT_COMPILE_ERROR] = "does not compile",
    [VERDICT_NOT_STARTED] = "not started",
    [VERDICT_MISSING] = "missing",
    [VERDICT_UNSUPPORTED] = "unsupported",
    [VERDICT_OUR_FAILURE] = "grader failed",
    [VERDICT_UNCLEAR] = "unclear",
};

_Static_assert(COUNT_OF(VERDICTS) == VERDICT_COUNT, "a verdict needs a name to be stored under");

static void describe_score(Codec *codec, void *item) {
    Score *score = item;
    codec_int(codec, "earned", &score->earned);
    codec_int(codec, "possible", &score->possible);
    codec_expect(codec, score->earned <= score->possible, "earned", "is more than is possible");
}

static void describe_place(Codec *codec, SourceLine *at) {
    codec_text(codec, "file", &at->file);
    codec_int(codec, "line", &at->line);
}

static void describe_case(Codec *codec, void *item) {
    OutcomeCheck *check = item;
    codec_text(codec, "name", &check->title);
    codec_flag(codec, "passed", &check->passed);
    codec_text(codec, "message", &check->message);
    codec_text(codec, "pattern", &check->pattern);
    codec_text(codec, "help", &check->help);
}

static void describe_proof(Codec *codec, void *item) {
    OutcomeCheck *check = item;
    codec_text(codec, "title", &check->title);
    codec_text(codec, "message", &check->message);
    codec_text(codec, "help", &check->help);
    check->pattern = "";
}

static void describe_word(Codec *codec, const char *key, uint32_t *word) {
    uint64_t count = *word;
    codec_count(codec, key, &count);
    codec_expect(codec, count <= UINT32_MAX, key, "is too large");
    if (codec->reading)
        *word = (uint32_t)count;
}

/* The offsets are one text, as a file with a line for each would be long. */
static void describe_sample(Codec *codec, void *item) {
    static const char *const KINDS[] = {[SAMPLE_GLOBAL_LOAD] = "global load",
                                        [SAMPLE_GLOBAL_STORE] = "global store",
                                        [SAMPLE_SHARED_LOAD] = "shared load",
                                        [SAMPLE_SHARED_STORE] = "shared store",
                                        [SAMPLE_CONSTANT] = "constant"};
    OutcomeRule *rule = item;
    RequestSample *sample = &rule->sample;
    CHOICE(codec, "kind", rule->sample_kind, KINDS);
    describe_word(codec, "cost", &sample->cost);
    describe_word(codec, "lanes", &sample->lanes);
    describe_word(codec, "bytes", &sample->bytes);
    const char *offsets = "";
    for (int lane = 0; !codec->reading && lane < SAMPLE_LANES; lane++)
        offsets =
            arena_printf(codec->arena, "%s%s%u", offsets, lane ? " " : "", sample->offsets[lane]);
    codec_text(codec, "offsets", &offsets);
    for (int lane = 0; codec->reading && lane < SAMPLE_LANES; lane++) {
        char *end = NULL;
        sample->offsets[lane] = (uint32_t)strtoul(offsets, &end, 10);
        codec_expect(codec, end != offsets, "offsets", "is not a number for each lane");
        offsets = end;
    }
}

static void describe_rule(Codec *codec, void *item) {
    static const char *const STATES[] = {
        [RULE_NOT_JUDGED] = "not judged", [RULE_KEPT] = "kept", [RULE_BROKEN] = "broken"};
    OutcomeRule *rule = item;
    codec_text(codec, "title", &rule->title);
    CHOICE(codec, "state", rule->state, STATES);
    codec_object(codec, "score", describe_score, &rule->score);
    codec_text(codec, "message", &rule->message);
    codec_text(codec, "help", &rule->help);
    codec_text(codec, "at_line", &rule->at_line);
    codec_text(codec, "request", &rule->request);
    if (codec_has(codec, "sample", rule->sample.cost != 0))
        codec_object(codec, "sample", describe_sample, rule);
    describe_place(codec, &rule->at);
}

static void describe_note(Codec *codec, void *item) {
    OutcomeNote *note = item;
    codec_text(codec, "message", &note->message);
    describe_place(codec, &note->at);
}

static void describe_racer(Codec *codec, void *item) {
    Racer *racer = item;
    codec_text(codec, "name", &racer->name);
    codec_text(codec, "verb", &racer->verb);
    codec_count(codec, "block", &racer->block);
    describe_word(codec, "thread", &racer->thread);
}

static void describe_race(Codec *codec, void *item) {
    static const char *const APART[] = {
        [APART_LANES] = "lanes", [APART_WARPS] = "warps", [APART_BLOCKS] = "blocks"};
    RacePair *race = item;
    codec_text(codec, "element", &race->element);
    codec_object(codec, "first", describe_racer, &race->first);
    codec_object(codec, "second", describe_racer, &race->second);
    codec_flag(codec, "second_is_noted", &race->second_is_noted);
    CHOICE(codec, "apart", race->apart, APART);
}

static void describe_finding(Codec *codec, void *item) {
    static const char *const SEVERITIES[] = {
        [SEVERITY_WARNING] = "warning", [SEVERITY_ERROR] = "error"};
    OutcomeFinding *finding = item;
    CHOICE(codec, "severity", finding->severity, SEVERITIES);
    codec_text(codec, "kind", &finding->kind);
    codec_text(codec, "message", &finding->message);
    codec_text(codec, "help", &finding->help);
    codec_count(codec, "count", &finding->count);
    CODEC_LIST(codec, "notes", describe_note, finding->notes, finding->note_count);
    if (codec_has(codec, "race", finding->race.element != NULL))
        codec_object(codec, "race", describe_race, &finding->race);
    describe_place(codec, &finding->at);
}

static void describe_line(Codec *codec, void *item) {
    OutcomeLine *line = item;
    codec_tallies(codec, "counts", &line->counts);
    describe_place(codec, &line->at);
}

static void describe_counters(Codec *codec, void *item) {
    OutcomeCounters *counters = item;
    codec_tallies(codec, "total", &counters->total);
    CODEC_LIST(codec, "lines", describe_line, counters->lines, counters->line_count);
}

static void describe_picture(Codec *codec, void *item) {
    OutcomePicture *picture = item;
    codec_text(codec, "name", &picture->name);
    codec_text(codec, "caption", &picture->caption);
    codec_hash(codec, "sha256", &picture->sha256);
}

static void describe_hardware(Codec *codec, void *item) {
    static const char *const STATES[] = {[HARDWARE_NOT_RUN] = "not run",
                                         [HARDWARE_UNAVAILABLE] = "unavailable",
                                         [HARDWARE_RIGHT] = "right",
                                         [HARDWARE_WRONG] = "wrong"};
    OutcomeHardware *hardware = item;
    CHOICE(codec, "state", hardware->state, STATES);
    codec_text(codec, "device", &hardware->device);
    codec_text(codec, "message", &hardware->message);
    codec_real(codec, "kernel_milliseconds", &hardware->kernel_milliseconds);
    codec_text(codec, "report", &hardware->report);
}

static void describe_estimate(Codec *codec, void *item) {
    OutcomeEstimate *estimate = item;
    codec_text(codec, "text", &estimate->text);
    if (!codec_has(codec, "milliseconds", estimate->milliseconds > 0))
        return;
    codec_real(codec, "milliseconds", &estimate->milliseconds);
    codec_real(codec, "naive_milliseconds", &estimate->naive_milliseconds);
    codec_real(codec, "solution_milliseconds", &estimate->solution_milliseconds);
    codec_text(codec, "device", &estimate->device);
    codec_text(codec, "size", &estimate->size);
    codec_text(codec, "limit", &estimate->limit);
    codec_flag(codec, "rough", &estimate->rough);
}

static void describe_details(Codec *codec, Outcome *outcome) {
    if (codec_has(codec, "answer", outcome->answer.possible > 0)) {
        codec_object(codec, "answer", describe_score, &outcome->answer);
        codec_object(codec, "clean", describe_score, &outcome->clean);
        codec_object(codec, "technique", describe_score, &outcome->technique);
    }
    codec_text(codec, "report", &outcome->report);
    codec_text(codec, "compiler_output", &outcome->compiler_output);
    CODEC_LIST(codec, "cases", describe_case, outcome->cases, outcome->case_count);
    CODEC_LIST(codec, "rules", describe_rule, outcome->rules, outcome->rule_count);
    CODEC_LIST(codec, "failed_proofs", describe_proof, outcome->failed_proofs,
               outcome->failed_proof_count);
    CODEC_LIST(codec, "findings", describe_finding, outcome->findings, outcome->finding_count);
    codec_text(codec, "shown_case", &outcome->shown_case);
    codec_text(codec, "output", &outcome->output);
    codec_text(codec, "remark", &outcome->remark);
    codec_object(codec, "counters", describe_counters, &outcome->counters);
    CODEC_LIST(codec, "pictures", describe_picture, outcome->pictures, outcome->picture_count);
    codec_object(codec, "hardware", describe_hardware, &outcome->hardware);
    if (codec_has(codec, "estimate", outcome->estimate.text && *outcome->estimate.text))
        codec_object(codec, "estimate", describe_estimate, &outcome->estimate);
}

static void describe_basis(Codec *codec, void *item) {
    Basis *basis = item;
    codec_text(codec, "files", &basis->files);
    codec_text(codec, "task", &basis->task);
    codec_text(codec, "engine", &basis->engine);
    codec_text(codec, "kit_version", &basis->kit_version);
    codec_text(codec, "nvcc_version", &basis->nvcc_version);
    codec_count(codec, "seed", &basis->seed);
    codec_flag(codec, "sandbox", &basis->confined);
    codec_flag(codec, "gpu", &basis->on_gpu);
}

void outcome_describe(Codec *codec, void *item) {
    Outcome *outcome = item;
    if (codec->format == 1) {
        CHOICE(codec, "verdict", outcome->verdict, FORMAT_1_VERDICTS);
        outcome->cause = outcome->setback = "";
    } else {
        CHOICE(codec, "verdict", outcome->verdict, VERDICTS);
        if (codec->reading)
            outcome->basis = BASIS_NONE;
        if (codec_has(codec, "basis", *outcome->basis.files != '\0'))
            codec_object(codec, "basis", describe_basis, &outcome->basis);
        codec_text(codec, "cause", &outcome->cause);
        codec_int(codec, "revision", &outcome->revision);
        codec_text(codec, "setback", &outcome->setback);
    }
    codec_text(codec, "summary", &outcome->summary);
    if (verdict_is_mark(outcome->verdict)) {
        codec_object(codec, "score", describe_score, &outcome->score);
        codec_expect(codec, outcome->score.possible > 0, "score", "is out of 0");
    }
    outcome->judged = codec_has(codec, "cases", outcome->judged);
    if (outcome->judged)
        describe_details(codec, outcome);
}
