/* A record's file, with its labs and hand-ins, in today's format and in format 1. The names here
 * are stored, so none may change. */
#include "class/record/record.h"

#include <string.h>

static bool stays_inside(const char *name) {
    return *name && *name != '/' && strncmp(name, "../", 3) != 0 && !strstr(name, "/../");
}

static void describe_file(Codec *codec, void *item) {
    StoredFile *file = item;
    codec_text(codec, "name", &file->name);
    codec_expect(codec, stays_inside(file->name), "name", "leads out of the task's folder");
    codec_text(codec, "path", &file->path);
    codec_hash(codec, "sha256", &file->sha256);
    if (codec_has(codec, "from_kit", file->from_kit))
        codec_flag(codec, "from_kit", &file->from_kit);
}

static void describe_task(Codec *codec, void *item) {
    TaskHandIn *task = item;
    if (codec->reading)
        task->doubt = task->if_unbuilt = "";
    if (codec->format > 1) {
        codec_flag(codec, "chosen", &task->chosen);
        codec_text(codec, "if_unbuilt", &task->if_unbuilt);
    }
    if (codec_has(codec, "doubt", *task->doubt != '\0')) {
        codec_text(codec, "doubt", &task->doubt);
        return;
    }
    codec_flag(codec, "untouched", &task->untouched);
    CODEC_LIST(codec, "files", describe_file, task->files, task->file_count);
}

static void describe_unused(Codec *codec, void *item) {
    UnusedFile *file = item;
    codec_text(codec, "path", &file->path);
    codec_text(codec, "reason", &file->reason);
}

static void describe_hand_in(Codec *codec, void *item) {
    HandIn *hand_in = item;
    if (codec->format == 1) {
        hand_in->digest = "";
        hand_in->is_whole = true;
    } else {
        codec_text(codec, "digest", &hand_in->digest);
        codec_count(codec, "order", &hand_in->order);
        codec_flag(codec, "whole", &hand_in->is_whole);
    }
    codec_text(codec, "download", &hand_in->download);
    codec_flag(codec, "late", &hand_in->late);
    codec_text(codec, "submitted", &hand_in->submitted);
    CODEC_MAP(codec, "tasks", describe_task, hand_in->tasks, hand_in->task_count);
    CODEC_LIST(codec, "unused", describe_unused, hand_in->unused, hand_in->unused_count);
}

static void describe_lab_score(Codec *codec, LabScore *score) {
    score->is_set = codec_has(codec, "score", score->is_set);
    if (score->is_set)
        codec_int(codec, "score", &score->mark);
}

static void describe_earlier(Codec *codec, void *item) {
    EarlierScore *earlier = item;
    describe_lab_score(codec, &earlier->score);
    codec_count(codec, "seed", &earlier->seed);
    codec_count(codec, "replaced_at", &earlier->replaced_at);
}

static void describe_holder_of_hand_in(Codec *codec, void *item) {
    codec_object(codec, "handed_in", describe_hand_in, item);
}

/* Format 1 has a hand-in in each earlier score and one in the lab, which each replaced the last
 * whole. It tells what a lab was marked with, but not in a form that can be compared. */
static void read_format_1_lab(Codec *codec, LabEntry *entry) {
    CODEC_LIST(codec, "earlier", describe_holder_of_hand_in, entry->hand_ins, entry->hand_in_count);
    HandIn *latest = ARENA_PUSH(codec->arena, entry->hand_ins, entry->hand_in_count);
    describe_holder_of_hand_in(codec, latest);
    Basis basis = {.task = "", .engine = "", .seed = entry->seed, .confined = true};
    codec_text(codec, "kit_version", &basis.kit_version);
    codec_text(codec, "nvcc_version", &basis.nvcc_version);
    for (size_t i = 0; i < entry->outcome_count; i++) {
        Digest files = task_hand_in_digest(hand_in_task(latest, entry->outcomes[i].task));
        basis.files = arena_string(codec->arena, files.hex);
        entry->outcomes[i].basis = basis;
    }
}

static void describe_lab(Codec *codec, void *item) {
    LabEntry *entry = item;
    describe_lab_score(codec, &entry->score);
    codec_count(codec, "seed", &entry->seed);
    CODEC_MAP(codec, "results", outcome_describe, entry->outcomes, entry->outcome_count);
    CODEC_LIST(codec, "earlier", describe_earlier, entry->earlier, entry->earlier_count);
    if (codec->format == 1) {
        read_format_1_lab(codec, entry);
        return;
    }
    codec_int(codec, "revision", &entry->revision);
    CODEC_LIST(codec, "hand_ins", describe_hand_in, entry->hand_ins, entry->hand_in_count);
    codec_expect(codec, entry->hand_in_count > 0 || entry->outcome_count == 0, "hand_ins",
                 "is empty");
}

static void describe_record(Codec *codec, void *item) {
    Record *record = item;
    codec_text(codec, "student", &record->student);
    codec_expect(codec, *record->student != '\0', "student", "is empty");
    codec_text(codec, "name", &record->name);
    CODEC_MAP(codec, "labs", describe_lab, record->labs, record->lab_count);
}

const char *record_load(Arena *arena, const char *path, Record *record) {
    *record = (Record){0};
    return codec_load(arena, path, describe_record, record);
}

const char *record_save(Arena *arena, const char *path, const Record *record) {
    return codec_save(arena, path, describe_record, record);
}
