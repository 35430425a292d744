/* The contests of lab 10. The inputs are skewed as the tasks' own are. */
#include "contest.h"
#include "lab10.h"

#include <cub/device/device_histogram.cuh>

enum { PIXELS = 1 << 28, KEYS = 1 << 24, WORDS = 50000, SLOTS = 100003 };

/* In each frame the sky is white, and two bands of hills have a grain. */
static __global__ void photograph_kernel(unsigned char *pixels) {
    enum { FRAME = 1280 * 820 };
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    float down = (float)(i % FRAME) / FRAME;
    float shade = down < 0.76f ? 130 + 220 * (down - 0.48f) : 85 - 260 * (down - 0.76f);
    int grain = (int)(random_bits(i) % 25 + random_bits(~i) % 25) - 24;
    pixels[i] = down < 0.48f ? 255 : min(max((int)shade + grain, 0), 255);
}

static __global__ void keys_kernel(int *keys) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    float chance = (float)(random_bits(i) >> 8) / (1 << 24);
    float rank = powf(1 - chance * (1 - rcbrtf(WORDS + 1)), -3);
    keys[i] = (int)(random_bits(min((int)rank, WORDS)) >> 1);
}

static cudaError_t atomics(const Bench &bench) {
    CONTEST(arg_max, "67 million values", WHOLE_CALL, bench.other, (int *)bench.out, COUNT,
            (unsigned long long *)bench.in);
    CONTEST(last_block, "67 million values", WHOLE_CALL, bench.other, bench.out, COUNT, bench.in,
            (unsigned *)bench.out + 1024);

    const char photograph[] = "268 million pixels, half white";
    unsigned char *pixels = (unsigned char *)bench.in;
    photograph_kernel<<<PIXELS / 256, 256>>>(pixels);
    CONTEST(histogram, photograph, WHOLE_CALL, pixels, (int *)bench.out, PIXELS);
    CHECK(report(bench, "histogram", "cub", photograph, WHOLE_CALL, [&] {
        size_t scratch_bytes = BYTES;
        return cub::DeviceHistogram::HistogramEven(bench.other, scratch_bytes, pixels,
                                                   (int *)bench.out, BINS + 1, 0, (int)BINS,
                                                   (int)PIXELS);
    }));

    keys_kernel<<<KEYS / 256, 256>>>((int *)bench.in);
    CONTEST(hash_insert, "16 million skewed keys", WHOLE_CALL, (const int *)bench.in, KEYS,
            (int *)bench.out, (int *)bench.other, SLOTS);
    return cudaSuccess;
}

LAB(lab10, atomics);
