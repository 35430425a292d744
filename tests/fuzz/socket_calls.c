/* Fills in calls, so that the fuzzer need not guess several fields before any of them counts. */
#include "socket_calls.h"

#include <signal.h>

#define ONE_OF(choices, ...) \
    ((const uint64_t[]){__VA_ARGS__})[choose(choices, 0, sizeof((uint64_t[]){__VA_ARGS__}) / 8 - 1)]

typedef struct Choices {
    const uint8_t *bytes;
    size_t taken;
} Choices;

static int choose(Choices *choices, int low, int high) {
    return low + choices->bytes[choices->taken++ % CHOICE_COUNT] % (high - low + 1);
}

uint64_t *things_place(Things *things, CallKind kind, const WireCall *call) {
    if (call->node.action == NODE_ADD)
        return &things->node;
    switch (kind) {
    case CALL_ALLOCATE:
        return &things->memory[call->allocation.kind % MEMORY_ARRAY];
    case CALL_ALLOCATE_ARRAY:
        return &things->memory[MEMORY_ARRAY];
    case CALL_OPEN_LIBRARY:
        return &things->libraries[call->library.library % 2];
    case CALL_CREATE_STREAM:
        return &things->stream;
    case CALL_CREATE_EVENT:
        return &things->event;
    case CALL_CREATE_TEXTURE:
        return &things->texture;
    case CALL_CREATE_GRAPH:
    case CALL_END_CAPTURE:
        return &things->graph;
    case CALL_INSTANTIATE:
        return &things->executable;
    default:
        return &things->any;
    }
}

WireCall calls_usual(CallKind kind, uint8_t form, const Things *things) {
    const uint64_t latest = things->any, memory = things->memory[MEMORY_DEVICE];
    const WireMatrix matrix = {memory, .step = 2};
    const WireFormat floats = {{32, 0, 0, 0}, 2};
    WireCall call = {
        .function = "call", .results = {HOST, HOST, HOST}, .pointer = {latest, .size = 16}};
    if (kind == CALL_ALLOCATE)
        call.allocation = (WireAllocation){1024, 4, 1, MEMORY_DEVICE, 1};
    else if (kind == CALL_COPY || kind == CALL_FILL)
        call.copy = (WireCopy){{.address = form % 2 ? latest : memory, .pitch = 16, .rows = 2},
                               {.address = HOST, .pitch = 16, .rows = 2},
                               16,
                               1,
                               1,
                               COPY_LINEAR,
                               .direction = 4};
    else if (kind == CALL_ALLOCATE_ARRAY)
        call.array = form % 2 ? (WireArray){{4, 4, 6}, floats, form / 2 % 8}
                              : (WireArray){{8, 4, 0}, floats, 0};
    else if (kind == CALL_CREATE_TEXTURE)
        call.texture = (WireTexture){
            .address = latest, .width = 8, .height = 2, .pitch = 32, .format = floats};
    else if (kind == CALL_RANDOM)
        call.random = (WireRandom){things->libraries[LIBRARY_RANDOM], memory, .count = 16,
                                   .distribution = form % 4};
    else if (kind == CALL_BLAS)
        call.blas = (WireBlas){things->libraries[LIBRARY_BLAS],
                               .routine = form % 16,
                               .listed = form % 128 >= 96,
                               .m = 2,
                               .n = 2,
                               .k = 2,
                               .batches = 1,
                               .alpha = HOST,
                               .beta = HOST,
                               .a = matrix,
                               .b = matrix,
                               .c = matrix};
    else if (kind >= CALL_OPEN_LIBRARY)
        call.library = (WireLibrary){.handle = things->libraries[form % 2], .library = form % 2};
    else if (kind > CALL_BEGIN_CAPTURE)
        call.graph =
            (WireGraph){things->graph, things->executable,   things->node,         HOST, HOST,
                        .count = 1,    .relation = form % 8, .flag = form / 8 % 16};
    else if (kind == CALL_BEGIN_CAPTURE)
        call = (WireCall){.stream = WIRE_PER_THREAD_STREAM};
    else if (kind >= CALL_LAUNCH)
        call.launch = (WireLaunch){.kernel = KERNEL, .grid = {1, 1, 1}, .block = {4, 1, 1}};
    else if (kind >= CALL_CREATE_STREAM)
        call.queue = (WireQueue){.event = things->event, .later_event = latest, .flags = form % 2};
    else if (kind == CALL_CRASH)
        call.crash = (WireCrash){latest, SIGSEGV, .writes = true};
    else if (kind < CALL_ALLOCATE)
        call.setting = (WireSetting){0};
    return call;
}

static uint64_t some_pointer(const Things *things, Choices *choices) {
    const uint64_t *memory = things->memory;
    return ONE_OF(choices, memory[MEMORY_DEVICE], memory[MEMORY_PITCHED], memory[MEMORY_MANAGED],
                  memory[MEMORY_PINNED], HOST, things->any);
}

static WireRoom some_room(const Things *things, Choices *choices) {
    return (WireRoom){ONE_OF(choices, 0, 0, 4, 8, 1024), ONE_OF(choices, 0, things->memory[0]),
                      (uint32_t)choose(choices, ROOM_UNKNOWN, ROOM_FRAME)};
}

static WireSide some_side(const Things *things, Choices *choices) {
    WireSide side = {.pitch = ONE_OF(choices, 16, 32, 512), .rows = 4};
    side.form = (uint32_t)ONE_OF(choices, SIDE_POINTER, SIDE_POINTER, SIDE_SYMBOL, SIDE_ARRAY);
    side.address = side.form == SIDE_ARRAY    ? things->memory[MEMORY_ARRAY]
                   : side.form == SIDE_SYMBOL ? ONE_OF(choices, VARIABLE, CONSTANT)
                                              : some_pointer(things, choices);
    side.x = ONE_OF(choices, 0, 0, 0, 1, 4);
    side.room = some_room(things, choices);
    return side;
}

static WireFormat some_format(Choices *choices) {
    static const WireFormat formats[] = {
        {{32, 0, 0, 0}, 2}, {{8, 8, 8, 8}, 1}, {{16, 16, 0, 0}, 0}, {{32, 0, 0, 0}, 0}};
    return formats[choose(choices, 0, 3)];
}

static void vary_copy(WireCopy *copy, const Things *things, Choices *choices) {
    copy->to = some_side(things, choices);
    copy->from = some_side(things, choices);
    copy->shape = (uint32_t)choose(choices, COPY_LINEAR, COPY_3D);
    copy->width = ONE_OF(choices, 0, 4, 16, 16, 32, 1024);
    copy->height = copy->shape >= COPY_2D ? ONE_OF(choices, 0, 2, 4, 8) : 1;
    copy->depth = copy->shape == COPY_3D ? ONE_OF(choices, 1, 2) : 1;
    copy->direction = (uint32_t)ONE_OF(choices, 0, 1, 2, 3, 4, 4, 4);
    copy->value = (int32_t)ONE_OF(choices, 0, 1, 300);
}

static void vary_texture(WireTexture *texture, const Things *things, Choices *choices) {
    texture->resource = (uint32_t)ONE_OF(choices, 0, 2, 3);
    texture->address =
        texture->resource == 0 ? things->memory[MEMORY_ARRAY] : some_pointer(things, choices);
    texture->width = ONE_OF(choices, 8, 256, 4096);
    texture->pitch = ONE_OF(choices, 32, 512, 20);
    texture->format = some_format(choices);
    texture->filter = (uint32_t)ONE_OF(choices, 0, 0, 1);
    texture->read_mode = (uint32_t)ONE_OF(choices, 0, 0, 1);
    texture->surface = (uint32_t)ONE_OF(choices, 0, 0, 0, 1);
}

static void vary_blas(WireBlas *blas, const Things *things, Choices *choices) {
    const uint32_t type = (uint32_t)ONE_OF(choices, ELEMENT_FLOAT, ELEMENT_DOUBLE, ELEMENT_HALF,
                                           ELEMENT_INT8, ELEMENT_BFLOAT16);
    blas->a.type = blas->b.type = type;
    blas->c.type = (uint32_t)ONE_OF(choices, type, type, ELEMENT_FLOAT, ELEMENT_INT32);
    blas->scalar_type = blas->c.type;
    blas->a.operation = (uint32_t)choose(choices, 0, 1);
    blas->c.address = some_pointer(things, choices);
    blas->alpha = blas->beta = ONE_OF(choices, HOST, things->memory[MEMORY_DEVICE]);
    blas->batches = choose(choices, 1, 2);
}

/* The block's depth picks what the kernel does. */
static void vary_launch(WireLaunch *launch, Choices *choices) {
    launch->grid[0] = (uint32_t)ONE_OF(choices, 1, 1, 2, 16, 5000);
    launch->block[2] = (uint32_t)choose(choices, 1, 4);
    launch->cooperative = launch->grid[0] == 5000;
    launch->attribute = choose(choices, 8, 9);
    launch->value = (int32_t)ONE_OF(choices, 50, 65536, 1 << 20);
}

void calls_vary(CallKind kind, WireCall *call, const Things *things, const Step *step) {
    Choices *choices = &(Choices){.bytes = step->choices};
    call->stream = ONE_OF(choices, call->stream, things->stream);
    call->host_work = ONE_OF(choices, 0, 1000000);
    if (kind == CALL_ALLOCATE) {
        call->allocation.kind = (uint32_t)choose(choices, MEMORY_DEVICE, MEMORY_PINNED);
    } else if (kind == CALL_COPY || kind == CALL_FILL) {
        vary_copy(&call->copy, things, choices);
    } else if (kind == CALL_ALLOCATE_ARRAY) {
        call->array.format = some_format(choices);
    } else if (kind == CALL_CREATE_TEXTURE) {
        vary_texture(&call->texture, things, choices);
    } else if (kind == CALL_DESTROY_TEXTURE) {
        call->pointer.address = things->texture;
    } else if (kind == CALL_BLAS) {
        vary_blas(&call->blas, things, choices);
    } else if (kind == CALL_RANDOM) {
        call->random.address = some_pointer(things, choices);
        call->random.is_double = (uint32_t)choose(choices, 0, 1);
    } else if (kind >= CALL_OPEN_LIBRARY) {
        call->library.key = (uint32_t)choose(choices, 0, LIBRARY_KEY_COUNT - 1);
        call->library.value = ONE_OF(choices, 0, 1, 2, 3, things->stream);
    } else if (kind >= CALL_LAUNCH && kind < CALL_BEGIN_CAPTURE) {
        vary_launch(&call->launch, choices);
    } else if (kind == CALL_CRASH) {
        call->crash.address = some_pointer(things, choices);
        call->crash.signal = (int32_t)ONE_OF(choices, SIGSEGV, SIGSEGV, SIGABRT, SIGXCPU);
        call->crash.writes = (uint32_t)choose(choices, 0, 1);
    } else if (kind == CALL_SET_OPTION || kind == CALL_GET_OPTION) {
        call->setting.key = (int32_t)ONE_OF(choices, 0, OPTION_CACHE_CONFIG);
        call->setting.key += choose(choices, 0, 4);
    } else if (kind == CALL_ADVISE) {
        call->advice = (WireAdvice){some_pointer(things, choices), 1024, .prefetches = true};
        call->advice.device = choose(choices, -1, 0);
    } else if (kind == CALL_SYSTEM_ACCESS || (kind >= CALL_FREE && kind < CALL_COPY)) {
        call->pointer.address = some_pointer(things, choices);
        call->pointer.room = some_room(things, choices);
        call->pointer.kind = (uint32_t)ONE_OF(choices, MEMORY_DEVICE, MEMORY_PINNED);
    }
}
