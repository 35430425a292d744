/* Structs to and from the JSON files in a results folder. One function describes a struct, field by
 * field, and serves both ways, so what is written is what is read. Reading is strict: a field that
 * is absent or of the wrong kind is a message, never a 0. Text that is read is never NULL. */
#ifndef LOCKSTEP_CLASS_RECORD_CODEC_H
#define LOCKSTEP_CLASS_RECORD_CODEC_H

#include "base/words.h"

#include <stdint.h>

/* Of every such file. Earlier ones are read too. */
enum { STORED_FORMAT = 2 };

typedef struct Codec {
    Arena *arena;
    bool reading;
    int format; /* of the file */
    struct json_t *object;
    const struct Codec *outer;
    const char *key;      /* of this object in the outer one */
    const char **mistake; /* the file's first */
} Codec;

/* It changes `item` only when reading. */
typedef void Describe(Codec *codec, void *item);

/* These two return NULL, or a message. */
const char *codec_load(Arena *arena, const char *path, Describe *describe, void *item);
const char *codec_save(Arena *arena, const char *path, Describe *describe, const void *item);

void codec_text(Codec *codec, const char *key, const char **text);
/* A SHA-256 in hex, which is thus safe as the name of a file. */
void codec_hash(Codec *codec, const char *key, const char **hash);
void codec_flag(Codec *codec, const char *key, bool *flag);
/* Neither of these two may be negative. */
void codec_int(Codec *codec, const char *key, int *number);
void codec_count(Codec *codec, const char *key, uint64_t *number);
void codec_real(Codec *codec, const char *key, double *number);
/* Gives the value, which is stored as its name. */
size_t codec_choice(Codec *codec, const char *key, size_t value, const char *const *names,
                    size_t count);
void codec_words(Codec *codec, const char *key, Words *words);
void codec_object(Codec *codec, const char *key, Describe *describe, void *item);

/* For a field that may be left out: whether it is in the file, or else `is_set`. */
bool codec_has(const Codec *codec, const char *key, bool is_set);
/* Unless `holds`, the file that is being read is damaged: its `key` "is ...". */
void codec_expect(Codec *codec, bool holds, const char *key, const char *complaint);

/* Arrays, which may afterwards grow by ARENA_PUSH. A map's items start with their name, which is
 * their key in the file. */
#define CODEC_LIST(codec, key, describe, items, count) \
    ((items) = codec_list((codec), (key), (describe), (items), &(count), sizeof *(items)))
#define CODEC_MAP(codec, key, describe, items, count) \
    ((items) = codec_map((codec), (key), (describe), (items), &(count), sizeof *(items)))
void *codec_list(Codec *codec, const char *key, Describe *describe, void *items, size_t *count,
                 size_t size);
void *codec_map(Codec *codec, const char *key, Describe *describe, void *items, size_t *count,
                size_t size);

typedef struct Tally {
    const char *name;
    uint64_t count;
} Tally;

typedef struct Tallies {
    Tally *items;
    size_t count;
} Tallies;

void codec_tallies(Codec *codec, const char *key, Tallies *tallies);

#endif
