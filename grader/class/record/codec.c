/* The one place where stored JSON is read and written. */
#include "class/record/codec.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/output.h"

#include <jansson.h>
#include <limits.h>
#include <string.h>

enum { MAX_STORED_BYTES = 1 << 30 };

static const char *place_of(const Codec *codec, const char *key) {
    return codec->outer
               ? arena_printf(codec->arena, "%s.%s", place_of(codec->outer, codec->key), key)
               : key;
}

void codec_expect(Codec *codec, bool holds, const char *key, const char *complaint) {
    if (codec->reading && !holds && !*codec->mistake)
        *codec->mistake = arena_printf(codec->arena, "%s %s", place_of(codec, key), complaint);
}

bool codec_has(const Codec *codec, const char *key, bool is_set) {
    const json_t *value = json_object_get(codec->object, key);
    return codec->reading ? value && !json_is_null(value) : is_set;
}

static json_t *field(Codec *codec, const char *key) {
    json_t *value = json_object_get(codec->object, key);
    codec_expect(codec, value != NULL, key, "is absent");
    return value;
}

static json_t *string_of(Arena *arena, const char *text) {
    json_t *string = json_string(text ? text : "");
    return string || !text ? string : json_string(harmless_text(arena, text, strlen(text)));
}

static const char *text_of(Codec *codec, const char *key, const json_t *value) {
    codec_expect(codec, json_is_string(value) || json_is_null(value), key, "is not text");
    return json_is_string(value) ? arena_string(codec->arena, json_string_value(value)) : "";
}

void codec_text(Codec *codec, const char *key, const char **text) {
    if (codec->reading)
        *text = text_of(codec, key, field(codec, key));
    else
        json_object_set_new(codec->object, key, string_of(codec->arena, *text));
}

void codec_hash(Codec *codec, const char *key, const char **hash) {
    codec_text(codec, key, hash);
    if (!codec->reading)
        return;
    size_t length = strspn(*hash, "0123456789abcdef");
    codec_expect(codec, length == 2 * HASH_BYTES && !(*hash)[length], key, "is no hash");
}

void codec_flag(Codec *codec, const char *key, bool *flag) {
    if (!codec->reading) {
        json_object_set_new(codec->object, key, json_boolean(*flag));
        return;
    }
    const json_t *value = field(codec, key);
    codec_expect(codec, json_is_boolean(value), key, "is neither true nor false");
    *flag = json_is_true(value);
}

void codec_count(Codec *codec, const char *key, uint64_t *number) {
    if (!codec->reading) {
        json_object_set_new(codec->object, key,
                            json_integer(*number < LLONG_MAX ? (json_int_t)*number : LLONG_MAX));
        return;
    }
    const json_t *value = field(codec, key);
    codec_expect(codec, json_is_integer(value) && json_integer_value(value) >= 0, key,
                 "is not a count");
    *number = (uint64_t)json_integer_value(value);
}

void codec_int(Codec *codec, const char *key, int *number) {
    uint64_t wide = *number > 0 ? (uint64_t)*number : 0;
    codec_count(codec, key, &wide);
    codec_expect(codec, wide <= INT_MAX, key, "is too large");
    if (codec->reading)
        *number = (int)(wide & INT_MAX);
}

void codec_real(Codec *codec, const char *key, double *number) {
    if (!codec->reading) {
        json_t *real = json_real(*number);
        json_object_set_new(codec->object, key, real ? real : json_real(0));
        return;
    }
    const json_t *value = field(codec, key);
    codec_expect(codec, json_is_number(value), key, "is not a number");
    *number = json_number_value(value);
}

size_t codec_choice(Codec *codec, const char *key, size_t value, const char *const *names,
                    size_t count) {
    const char *name = names[value];
    codec_text(codec, key, &name);
    for (size_t i = 0; codec->reading && i < count; i++)
        if (names[i] && strcmp(names[i], name) == 0)
            return i;
    codec_expect(codec, false, key, "has a value that is not known");
    return value;
}

/* The array or object under the key: a new one, when writing. */
static json_t *container(Codec *codec, const char *key, json_type type) {
    if (!codec->reading)
        json_object_set_new(codec->object, key, type == JSON_ARRAY ? json_array() : json_object());
    json_t *value = field(codec, key);
    codec_expect(codec, value && json_typeof(value) == type, key,
                 type == JSON_ARRAY ? "is not a list" : "is not an object");
    return value;
}

static Codec inside(const Codec *codec, const char *key, json_t *object) {
    Codec inner = *codec;
    inner.object = object;
    inner.outer = codec;
    inner.key = key;
    return inner;
}

void codec_words(Codec *codec, const char *key, Words *words) {
    json_t *array = container(codec, key, JSON_ARRAY);
    if (codec->reading)
        *words = (Words){.arena = codec->arena};
    for (size_t i = 0; codec->reading && i < json_array_size(array); i++)
        words_add(words, text_of(codec, key, json_array_get(array, i)));
    for (size_t i = 0; !codec->reading && i < words->count; i++)
        json_array_append_new(array, string_of(codec->arena, words->items[i]));
}

void codec_object(Codec *codec, const char *key, Describe *describe, void *item) {
    Codec inner = inside(codec, key, container(codec, key, JSON_OBJECT));
    describe(&inner, item);
}

void *codec_list(Codec *codec, const char *key, Describe *describe, void *items, size_t *count,
                 size_t size) {
    json_t *array = container(codec, key, JSON_ARRAY);
    if (codec->reading)
        *count = json_array_size(array);
    for (size_t i = 0; i < *count; i++) {
        if (codec->reading)
            items = arena_grow(codec->arena, items, i, size);
        else
            json_array_append_new(array, json_object());
        Codec inner = inside(codec, key, json_array_get(array, i));
        describe(&inner, (char *)items + i * size);
    }
    return items;
}

/* Makes an item with its name for each key of the object that is being read. */
static void *name_items(const Codec *map, void *items, size_t *count, size_t size) {
    for (void *each = map->reading ? json_object_iter(map->object) : NULL; each;
         each = json_object_iter_next(map->object, each)) {
        items = arena_grow(map->arena, items, *count, size);
        const char *name = arena_string(map->arena, json_object_iter_key(each));
        memcpy((char *)items + (*count)++ * size, &name, sizeof name);
    }
    return items;
}

void *codec_map(Codec *codec, const char *key, Describe *describe, void *items, size_t *count,
                size_t size) {
    Codec map = inside(codec, key, container(codec, key, JSON_OBJECT));
    items = name_items(&map, items, count, size);
    for (size_t i = 0; i < *count; i++) {
        void *item = (char *)items + i * size;
        codec_object(&map, *(const char **)item, describe, item);
    }
    return items;
}

void codec_tallies(Codec *codec, const char *key, Tallies *tallies) {
    Codec map = inside(codec, key, container(codec, key, JSON_OBJECT));
    tallies->items = name_items(&map, tallies->items, &tallies->count, sizeof *tallies->items);
    for (size_t i = 0; i < tallies->count; i++)
        codec_count(&map, tallies->items[i].name, &tallies->items[i].count);
}

static const char *damaged(Arena *arena, const char *path, const char *how) {
    return arena_printf(arena,
                        "%s is damaged, or is not Lockstep's: %s. Restore it from a copy, or move "
                        "it away and mark again",
                        path, how);
}

static const char *decode(Arena *arena, const char *path, json_t *root, Describe *describe,
                          void *item) {
    const char *mistake = NULL;
    Codec codec = {.arena = arena, .reading = true, .object = root, .mistake = &mistake};
    codec_int(&codec, "format", &codec.format);
    codec_expect(&codec, codec.format > 0, "format", "is 0");
    if (!mistake && codec.format > STORED_FORMAT)
        return arena_printf(arena,
                            "%s has format %d, and this release reads up to format %d; use the "
                            "later release that wrote it",
                            path, codec.format, STORED_FORMAT);
    if (!mistake)
        describe(&codec, item);
    return mistake ? damaged(arena, path, mistake) : NULL;
}

const char *codec_load(Arena *arena, const char *path, Describe *describe, void *item) {
    Arena scratch = {0};
    size_t size = 0;
    const char *bytes = file_read(&scratch, path, MAX_STORED_BYTES, &size);
    if (!bytes) {
        const char *message = failure_message(arena, "read", path);
        arena_free(&scratch);
        return message;
    }
    json_error_t error;
    json_t *root = json_loadb(bytes, size, JSON_REJECT_DUPLICATES, &error);
    arena_free(&scratch);
    if (!root)
        return damaged(arena, path, arena_printf(arena, "line %d: %s", error.line, error.text));
    const char *message = decode(arena, path, root, describe, item);
    json_decref(root);
    return message;
}

const char *codec_save(Arena *arena, const char *path, Describe *describe, const void *item) {
    const char *mistake = NULL;
    Codec codec = {
        .arena = arena, .format = STORED_FORMAT, .object = json_object(), .mistake = &mistake};
    codec_int(&codec, "format", &codec.format);
    describe(&codec, (void *)item);
    Output output;
    FILE *stream = output_start(&output);
    json_dumpf(codec.object, stream, JSON_INDENT(1));
    fputc('\n', stream);
    json_decref(codec.object);
    return output_save(&output, arena, path);
}
