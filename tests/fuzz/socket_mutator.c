/* Adds, drops, repeats and changes whole steps, and leaves most calls valid. */
#include "base/random.h"
#include "socket_step.h"

#include <stddef.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t capacity, unsigned seed);

typedef struct Script {
    Start start;
    Step steps[MOST_STEPS];
    size_t count;
} Script;

static size_t below(Random *random, size_t bound) {
    return bound > 0 ? random_next(random) % bound : 0;
}

static Script script_of(const uint8_t *data, size_t size) {
    Script script = {0};
    const size_t room = sizeof script.start + sizeof script.steps;
    size = size < room ? size : room;
    memcpy(&script, data, size);
    script.count = size > sizeof(Start) ? (size - sizeof(Start)) / sizeof(Step) : 0;
    return script;
}

static size_t write_script(const Script *script, uint8_t *out, size_t capacity) {
    size_t size = sizeof(Start) + script->count * sizeof(Step);
    size = size < capacity ? size : capacity;
    memcpy(out, script, size);
    return size;
}

static void scramble(void *bytes, size_t size, Random *random) {
    for (uint8_t *at = bytes; size > 0; size--)
        *at++ = (uint8_t)random_next(random);
}

static void vary(Step *step, Random *random) {
    step->varied = 1;
    scramble(&step->form, 1, random);
    for (size_t i = 0; i < CHOICE_COUNT; i++)
        if (below(random, 3) == 0)
            scramble(&step->choices[i], 1, random);
}

static void spoil(Step *step, Random *random) {
    step->change_count = (uint8_t)(step->change_count % MOST_CHANGES + 1);
    scramble(&step->changes[step->change_count - 1], sizeof(Change), random);
}

static Step new_step(Random *random) {
    Step step = {.manner = (uint8_t)below(random, 128)};
    scramble(&step.kind, 1, random);
    scramble(&step.form, 1, random);
    scramble(&step.node, 1, random);
    scramble(&step.queue, 1, random);
    if (below(random, 2) == 0)
        vary(&step, random);
    if (below(random, 4) == 0)
        spoil(&step, random);
    return step;
}

static void insert(Script *script, Step step, Random *random) {
    if (script->count == MOST_STEPS)
        return;
    const size_t at = below(random, 2) ? script->count : below(random, script->count + 1);
    memmove(&script->steps[at + 1], &script->steps[at], (script->count++ - at) * sizeof step);
    script->steps[at] = step;
}

static void mutate(Script *script, Random *random) {
    const size_t at = below(random, script->count);
    Step *step = &script->steps[at];
    const size_t how = script->count > 0 ? below(random, 16) : 0;
    if (how < 4)
        insert(script, new_step(random), random);
    else if (how < 5)
        insert(script, *step, random);
    else if (how < 7)
        memmove(step, step + 1, (--script->count - at) * sizeof *step);
    else if (how < 9)
        vary(step, random);
    else if (how < 11)
        spoil(step, random);
    else if (how < 12)
        scramble(step->replies, sizeof step->replies, random);
    else if (how < 13)
        scramble((uint8_t *)&script->start + below(random, sizeof(Start)), 1, random);
    else
        scramble((uint8_t *)step + below(random, offsetof(Step, varied)), 1, random);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    Random random = {seed};
    if (below(&random, 8) == 0)
        return LLVMFuzzerMutate(data, size, capacity);
    Script script = script_of(data, size);
    mutate(&script, &random);
    return write_script(&script, data, capacity);
}

/* Takes over the last steps of the other, which are mostly why it was kept. */
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t capacity, unsigned seed) {
    Random random = {seed};
    const Script donor = script_of(other, other_size);
    if (donor.count == 0 || below(&random, 4) != 0)
        return 0;
    Script script = script_of(data, size);
    script.count -= below(&random, script.count + 1);
    for (size_t i = below(&random, donor.count); i < donor.count && script.count < MOST_STEPS; i++)
        script.steps[script.count++] = donor.steps[i];
    return write_script(&script, out, capacity);
}
