/* stencil: a tile with a halo, in shared memory whose size is known only at the launch. */
#include "lockstep/task.h"

enum { IN, OUT, COUNT, RADIUS };

static const Parameter parameters[] = {
    [IN] = {"in", &type_float, .pass = DEVICE_IN},
    [OUT] = {"out", &type_float, DEVICE_OUT, .tolerance = {.relative = 1e-6}},
    [COUNT] = {"count", &type_int, .pass = BY_VALUE},
    [RADIUS] = {"radius", &type_int, .pass = BY_VALUE},
};

enum { WIDEST = 300 };

static const Case cases[] = {
    {.size = {1, 2}},
    /* Small enough to check by hand. */
    {"tiny: {0 element}, radius {1}", .size = {7, 1}, .tiny = true},
    {.size = {97, 0}},
    {.size = {33025, 3}},
    {.size = {1031, WIDEST}},
    {.size = {20011, 8}, .measured = true},
};

enum { ENDS_REPEATED = 1, LAST_LEFT_OUT };

static const char *const mistakes[] = {
    [ENDS_REPEATED] =
        "these are the sums if the end elements repeat, but a place beyond either end counts as 0",
    [LAST_LEFT_OUT] =
        "these are the sums without in[i + radius]: a window has 2 * radius + 1 elements",
};

/* The inputs are eighths of either sign, so that any order of adding gives the same float. */
static void prepare(Problem *problem) {
    int count = problem->size[0];
    int radius = problem->size[1];
    problem_set_int(problem, COUNT, count);
    problem_set_int(problem, RADIUS, radius);
    float *in = problem_input(problem, IN, shape_1d(count));
    for (int i = 0; i < count; i++)
        in[i] = problem->test_case->tiny
                    ? problem_draw_float(problem, -4, 10)
                    : (float)(2 * problem_draw_int(problem, -200, 199) + 1) / 8;
    float *out = problem_output(problem, OUT, shape_1d(count));
    float window = 0;
    for (int i = -radius; i < count; i++) {
        window += i + radius < count ? in[i + radius] : 0;
        window -= i > radius ? in[i - radius - 1] : 0;
        if (i >= 0)
            out[i] = window;
    }
    for (int i = 0; problem->mistake == ENDS_REPEATED && i < count; i++)
        out[i] += (float)(i < radius ? radius - i : 0) * in[0] +
                  (float)(i + radius >= count ? i + radius - count + 1 : 0) * in[count - 1];
    for (int i = 0; problem->mistake == LAST_LEFT_OUT && i + radius < count; i++)
        out[i] -= in[i + radius];
    problem->steps = (uint64_t)count * (uint64_t)(2 * radius + 1);
}

static LaunchCounts with_largest_tile(const Evidence *evidence) {
    LaunchCounts largest = {0};
    for (size_t i = 0; i < evidence->launch_count; i++)
        if (evidence->launches[i].dynamic_shared_bytes > largest.dynamic_shared_bytes)
            largest = evidence->launches[i];
    return largest;
}

/* A tile of one size is sound if blocks take fewer elements as the halo grows. */
static bool is_sized_for_widest(const Evidence *evidence) {
    LaunchCounts launch = with_largest_tile(evidence);
    for (size_t i = 0; i < evidence->problem->task->case_count; i++) {
        const Evidence *other = evidence_of_case(evidence, i);
        uint64_t bytes = other ? with_largest_tile(other).dynamic_shared_bytes : 0;
        if (bytes != launch.dynamic_shared_bytes && (!other || other->problem->size[1] == WIDEST))
            return false;
    }
    uint64_t blocks = (uint64_t)launch.grid.x * launch.grid.y * launch.grid.z;
    uint64_t each = problem_count(evidence->problem, IN) / blocks;
    return launch.dynamic_shared_bytes >= (each + 2 * (uint64_t)WIDEST) * sizeof(float);
}

static const char *sized_at_launch(const Evidence *evidence) {
    const Problem *problem = evidence->problem;
    uint64_t bytes = with_largest_tile(evidence).dynamic_shared_bytes;
    if (bytes <= 2 * (size_t)problem->size[1] * sizeof(float))
        return "no launch asks for enough dynamic shared memory to hold a tile and its halo";
    if (!is_sized_for_widest(evidence))
        return NULL;
    return problem_text(problem, "the tile is %s bytes at a radius of %d, as it is at one of %d",
                        problem_digits(problem, bytes), problem->size[1], WIDEST);
}

static const char *advise_size(const Evidence *evidence) {
    if (with_largest_tile(evidence).dynamic_shared_bytes == 0)
        return NULL;
    return "work the size out from `radius`: the block's elements and 2 * radius more, times "
           "sizeof(float)";
}

static const char *advise_loads(const Evidence *evidence) {
    if (evidence->total.of[COUNTER_SHARED_LOAD_REQUESTS] == 0)
        return NULL;
    return "you have a tile: fill each of its slots once, and take every term of the sum from it";
}

static const Rule rules[] = {
    /* At radius 8, blocks of 32 load 1.5 times the input. With no tile it is 17 times. */
    {"Each input loaded about once", .points = 7, .counters = COUNTED(GLOBAL_LOAD_BYTES),
     .at_most = {MULTIPLE(2, BYTES_OF(IN))}, .unit = "bytes loaded from global memory",
     .advise = advise_loads,
     .help =
         "load the block's elements and its halo into shared memory once, and add up from there"},
    {"Dynamic shared memory", .points = 3, .test = sized_at_launch, .advise = advise_size,
     .wording = "The launch gives the size of the tile, which depends on the radius.",
     .help =
         "declare extern __shared__ float tile[], and pass its size in bytes as the third value "
         "between <<< and >>>"},
};

DEFINE_TASK(
        .name = "stencil",
        .summary = "Add up each element's neighbours, loading every input only about once.",
        PARAMETERS(parameters), CASES(cases), .case_name = "{0 element}, radius {1}",
        .hardware = {.size = {1 << 26, 8}}, .stretched = SIZES(0), .prepare = prepare,
        MISTAKES(mistakes), .outdone = true, .answer_points = 10, .clean_points = 5,
        .proofs = PROOF_ON_GPU | PROOF_SHARED, RULES(rules),
        .hints = {
            "A block of n threads needs n + 2 * radius inputs: its own, and a halo on each side. "
            "Load them all into shared memory before anyone adds.",
            "The halo may be wider than the block, so fill the tile with a loop that steps by "
            "blockDim.x. Store 0 for a place beyond either end of the array. A thread with no "
            "output still has slots to load.",
            "For j from threadIdx.x up to blockDim.x + 2 * radius, tile[j] is in[start - radius + "
            "j] or 0, where start is an int. After __syncthreads(), thread t adds tile[t] to "
            "tile[t + 2 * radius]. Launch with (block size + 2 * radius) * sizeof(float) bytes.",
        });
