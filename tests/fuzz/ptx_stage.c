/* Turns a setting's choices into memory, textures and launches. All are small, for speed. */
#include "ptx_stage.h"

#include "base/random.h"
#include "checks/disturb.h"
#include "sim/texture.h"

#include <string.h>

enum { BUFFER_BYTES = 4096, WORKSPACE_BYTES = 8, MAX_FUZZED_FRAME = 4096, DIVIDED_BLOCKS = 16 };
enum { VOLUME = 1, SURFACE = 2, RANDOM_TEXTURE = 6 };

#define CHOSEN(stage, choice, items) ((items)[stage_choice(stage, choice, COUNT_OF(items))])

typedef enum Contents {
    CONTENTS_ONES,
    CONTENTS_ZEROS,
    CONTENTS_COUNTING,
    CONTENTS_RANDOM
} Contents;

/* What the arguments of 8 bytes point to. The first buffer is always device memory. */
typedef struct Pointers {
    bool apart;          /* each has the next buffer; else all have the first */
    bool textures;       /* the third is a texture, and the fourth a surface */
    AllocationKind kind; /* of the other buffers */
    uint32_t bytes, set_bytes;
    bool freed, pitched; /* the second buffer */
} Pointers;

static Pointers pointers_of(const Stage *stage) {
    static const Pointers pointers[] = {
        {.textures = true, .bytes = BUFFER_BYTES, .set_bytes = BUFFER_BYTES / 2},
        {.apart = true, .bytes = BUFFER_BYTES, .set_bytes = BUFFER_BYTES},
        {.apart = true, .bytes = BUFFER_BYTES},
        {.apart = true, .bytes = 4 * BUFFER_BYTES, .set_bytes = 4 * BUFFER_BYTES},
        {.apart = true, .bytes = 128, .set_bytes = 61},
        {.apart = true, .bytes = 37, .set_bytes = 37, .textures = true},
        {.apart = true, .bytes = BUFFER_BYTES, .kind = ALLOCATION_MANAGED},
        {.apart = true, .bytes = BUFFER_BYTES, .kind = ALLOCATION_ARRAY},
        {.apart = true, .bytes = BUFFER_BYTES, .freed = true},
        {.apart = true, .bytes = 512, .set_bytes = 256, .pitched = true}};
    return CHOSEN(stage, CHOICE_POINTERS, pointers);
}

static Dim3 grid_of(const Stage *stage) {
    static const Dim3 grids[] = {{2, 1, 1}, {1, 1, 1}, {5, 1, 1},
                                 {2, 2, 1}, {3, 1, 1}, {DIVIDED_BLOCKS, 1, 1}};
    return CHOSEN(stage, CHOICE_GRID, grids);
}

Stage stage_open(const char *text, size_t size) {
    Stage stage = {0};
    for (size_t i = 0; i < CHOICES && setting_is_given(text, size); i++)
        stage.choices[i] = (uint8_t)(text[SETTING_START + i] - '0');
    return stage;
}

void stage_close(Stage *stage) {
    arena_free(&stage->arena);
}

unsigned stage_choice(const Stage *stage, Choice choice, size_t count) {
    return stage->choices[choice] % (unsigned)count;
}

unsigned stage_threads(const Stage *stage) {
    return grid_of(stage).x == DIVIDED_BLOCKS ? 2 : 0;
}

uint64_t stage_order(const Stage *stage) {
    static const uint64_t seeds[] = {0, SIM_ORDER_REVERSED, 2, 0, 3};
    return CHOSEN(stage, CHOICE_ORDER, seeds);
}

bool stage_repeats(const Stage *stage) {
    return stage->choices[CHOICE_RESIDENCE] >= SETTING_VALUES / 2;
}

/* Not all of these could come from the runtime. */
static Texture random_texture(const Stage *stage) {
    Random random = {stage->choices[CHOICE_TEXTURE]};
    const uint64_t bits = random_next(&random);
    Texture texture = {.address = stage->buffers[bits & 1]->address,
                       .pitch = 128,
                       .layered = (bits >> 1 & 3) == 0,
                       .surface = (bits >> 3 & 7) == 0,
                       .linear_filter = bits >> 6 & 1,
                       .normalised_coordinates = bits >> 7 & 1,
                       .normalised_read = bits >> 8 & 1,
                       .border = {1, -1, 0.5F, 300}};
    texture.layout = (TextureLayout)random_int(&random, TEXTURE_LINEAR, TEXTURE_ARRAY);
    texture.kind = (ChannelKind)random_int(&random, CHANNEL_SIGNED, CHANNEL_FLOAT);
    texture.width = (uint32_t)random_int(&random, 1, 8);
    texture.height = (uint32_t)random_int(&random, 0, 3);
    texture.depth = texture.height != 0 ? (uint32_t)random_int(&random, 0, 2) : 0;
    texture.channels = 1U << random_int(&random, 0, 2);
    texture.channel_bytes = 1U << random_int(&random, texture.kind == CHANNEL_FLOAT, 2);
    for (size_t i = 0; i < COUNT_OF(texture.modes); i++)
        texture.modes[i] = (AddressMode)random_int(&random, ADDRESS_WRAP, ADDRESS_BORDER);
    return texture;
}

/* Handles 3 to 5 are a seamless cube map, floats with a border, and a cube map with seams. The
 * sixth is at random. */
static void make_textures(const Stage *stage, Sim *sim) {
    const Allocation *buffer = stage->buffers[0];
    const Texture volume = {.layout = TEXTURE_ARRAY,
                            .address = buffer->address,
                            .pitch = 64,
                            .width = 16,
                            .height = 8,
                            .depth = 4,
                            .channels = 2,
                            .channel_bytes = 2,
                            .linear_filter = true,
                            .normalised_coordinates = true,
                            .normalised_read = true};
    Texture textures[] = {volume, volume, volume, volume, volume, random_texture(stage)};
    textures[1].surface = true;
    textures[2].width = textures[2].height = 4;
    textures[2].depth = 12;
    textures[2].cube = true;
    textures[4] = textures[2];
    textures[2].seamless = true;
    textures[3].kind = CHANNEL_FLOAT;
    textures[3].normalised_coordinates = textures[3].normalised_read = textures[3].linear_filter =
        false;
    textures[3].modes[0] = ADDRESS_BORDER;
    for (size_t i = 0; i < COUNT_OF(textures); i++)
        sim_texture_create(sim, &textures[i]);
}

static void fill(const Stage *stage, Allocation *buffer, uint32_t bytes) {
    const Contents contents = stage_choice(stage, CHOICE_CONTENTS, CONTENTS_RANDOM + 1);
    allocation_fill(buffer, 0, contents == CONTENTS_ONES, bytes, (Place){0});
    Random random = {stage->choices[CHOICE_CONTENTS]};
    for (uint32_t i = 0; contents >= CONTENTS_COUNTING && i < bytes / 4 && i < 256; i++) {
        uint32_t word = contents == CONTENTS_COUNTING ? i : (uint32_t)random_next(&random);
        memcpy(buffer->bytes + i * sizeof word, &word, sizeof word);
    }
}

/* Deep recursion with large frames is within the simulator's limit, but not the fuzzer's. */
bool stage_set(Stage *stage, Sim *sim, const PtxModule *ptx) {
    for (size_t i = 0; i < ptx->function_count; i++)
        if (ptx->functions[i].local_bytes + ptx->functions[i].parameter_bytes > MAX_FUZZED_FRAME)
            return false;
    const Pointers pointers = pointers_of(stage);
    for (size_t i = 0; i < STAGE_BUFFERS; i++) {
        stage->buffers[i] = sim_allocate(sim, i > 0 ? pointers.kind : ALLOCATION_DEVICE,
                                         pointers.bytes, (Place){.line = (uint32_t)i});
        if (stage->buffers[i] == NULL)
            return false;
        fill(stage, stage->buffers[i],
             i == 0 && pointers.set_bytes == 0 ? pointers.bytes : pointers.set_bytes);
    }
    disturb_mark(stage->buffers[0]);
    make_textures(stage, sim);
    if (pointers.pitched) {
        stage->buffers[1]->pitch = 128;
        stage->buffers[1]->width = 100;
    }
    if (pointers.freed) {
        sim_free(sim, stage->buffers[1], (Place){0});
        sim_texture_destroy(sim, VOLUME, (Place){0});
    }
    stage->workspace = sim_allocate(sim, ALLOCATION_DEVICE, WORKSPACE_BYTES, (Place){0});
    if (stage->workspace != NULL)
        allocation_fill(stage->workspace, 0, 0, WORKSPACE_BYTES, (Place){0});
    return stage->workspace != NULL;
}

static const void *make_arguments(Stage *stage, const KernelInfo *info) {
    static const uint64_t numbers[] = {37, 1, 16, 32, 64, 1000, 0};
    const Pointers pointers = pointers_of(stage);
    uint8_t *arguments = arena_alloc(&stage->arena, info->parameter_bytes + 1, 1);
    for (size_t i = 0; i < info->parameter_count; i++) {
        const uint32_t size = info->parameters[i].size;
        uint64_t value = stage->buffers[pointers.apart ? i % STAGE_BUFFERS : 0]->address;
        if (size != sizeof value)
            value = CHOSEN(stage, CHOICE_NUMBER, numbers);
        else if (pointers.textures && (i == 2 || i == 3))
            value = stage->choices[CHOICE_TEXTURE] != 0 ? RANDOM_TEXTURE
                    : i == 2                            ? VOLUME
                                                        : SURFACE;
        memcpy(arguments + info->parameters[i].offset, &value,
               size < sizeof value ? size : sizeof value);
    }
    return arguments;
}

Launch stage_launch(Stage *stage, SimKernel *kernel) {
    static const Dim3 blocks[] = {{20, 2, 1}, {32, 1, 1}, {64, 1, 1}, {34, 1, 1},
                                  {1, 1, 1},  {8, 4, 3},  {16, 4, 1}, {128, 1, 1}};
    static const size_t dynamic_bytes[] = {64, 1024, 0};
    const unsigned residence = stage_choice(stage, CHOICE_RESIDENCE, 4);
    return (Launch){.kernel = kernel,
                    .grid = grid_of(stage),
                    .block = CHOSEN(stage, CHOICE_BLOCK, blocks),
                    .dynamic_shared_bytes = CHOSEN(stage, CHOICE_NUMBER, dynamic_bytes),
                    .arguments = make_arguments(stage, sim_kernel_info(kernel)),
                    .grid_workspace = residence == 3 ? stage->workspace->address : 0,
                    .multiprocessors = residence,
                    .resident_blocks = residence % 3,
                    .order_seed = stage_order(stage)};
}

void stage_read_results(const Stage *stage) {
    for (size_t i = 0; i < STAGE_BUFFERS; i++)
        if (!stage->buffers[i]->freed)
            allocation_note_read(stage->buffers[i], 0, stage->buffers[i]->size, (Place){0});
}
