// naive: sort<1,256,1,direct>
// answer: sort<1,256,1,direct> 18 stored too often
// answer: sort<2,256,1,staged> 24 take 4 bits or more
// answer: sort<4,256,1,staged> full
// answer: sort<4,1024,1,staged> full
// answer: sort<8,1024,1,staged> full
// answer: sort<6,256,4,staged> full
// answer: sort<4,256,1,direct> 24 a tile that is sorted by the digit
// answer: sort<8,1024,1,direct> 24 sectors stored
// answer: sort<4,32,1,staged> 18 the passes are few enough
// answer: sort<8,1024,1,by_atomics> 3 not stable
// answer: sort<8,1024,1,ends_in_spare> 3 sorted keys are in `spare`
// answer: sort<8,1024,1,with_sign> 3 as if they had a sign
// answer: sort<8,1024,1,stops_short> 3 their lowest 24 bits
// answer: on_host 18 copied the finished result
#include "scans.h"

#define PARAMETERS \
    const unsigned *in, unsigned *out, int count, unsigned *spare, unsigned *workspace

enum Style { staged, direct, by_atomics, ends_in_spare, with_sign, stops_short };

struct Digit {
    int shift;
    unsigned values, flipped;
    __device__ unsigned operator()(unsigned key) const {
        return (key ^ flipped) >> shift & (values - 1);
    }
};

__global__ void count_kernel(const unsigned *from, int count, int tile, Digit digit,
                             unsigned *table) {
    __shared__ unsigned counts[256];
    for (int d = threadIdx.x; d < digit.values; d += blockDim.x)
        counts[d] = 0;
    __syncthreads();
    for (int i = blockIdx.x * tile + threadIdx.x; i < min(count, (blockIdx.x + 1) * tile);
         i += blockDim.x)
        atomicAdd(&counts[digit(from[i])], 1);
    __syncthreads();
    for (int d = threadIdx.x; d < digit.values; d += blockDim.x)
        table[d * gridDim.x + blockIdx.x] = counts[d];
}

/* Sorts the tile a bit at a time. `origins` follows each key, so that the thread that loaded it can
 * also be the one to store it. */
template <int BITS, int BLOCK, int ITEMS, bool DIRECT>
__global__ void move_kernel(const unsigned *from, unsigned *to, int count, Digit digit,
                            const unsigned *table) {
    __shared__ unsigned keys[BLOCK * ITEMS], origins[DIRECT ? BLOCK * ITEMS : 1], firsts[1 << BITS];
    int start = blockIdx.x * BLOCK * ITEMS, length = min(BLOCK * ITEMS, count - start);
    for (int t = threadIdx.x; t < BLOCK * ITEMS; t += BLOCK) {
        keys[t] = t < length ? from[start + t] : ~digit.flipped;
        if (DIRECT)
            origins[t] = t;
    }
    __syncthreads();
    for (int bit = 0; bit < BITS; bit++) {
        unsigned own[ITEMS], origin[ITEMS], ones = 0, all_ones;
        for (int k = 0; k < ITEMS; k++) {
            own[k] = keys[threadIdx.x * ITEMS + k];
            origin[k] = DIRECT ? origins[threadIdx.x * ITEMS + k] : 0;
            ones += digit(own[k]) >> bit & 1;
        }
        ones = block_exclusive(ones, &all_ones);
        for (int k = 0; k < ITEMS; k++) {
            int place = digit(own[k]) >> bit & 1 ? BLOCK * ITEMS - all_ones + ones++
                                                 : threadIdx.x * ITEMS + k - ones;
            keys[place] = own[k];
            if (DIRECT)
                origins[place] = origin[k];
        }
        __syncthreads();
    }
    for (int t = threadIdx.x; t < length; t += BLOCK)
        if (t == 0 || digit(keys[t]) != digit(keys[t - 1]))
            firsts[digit(keys[t])] = t;
    __syncthreads();
    unsigned place = 0;
    for (int t = threadIdx.x; t < length; t += BLOCK) {
        place = table[digit(keys[t]) * gridDim.x + blockIdx.x] + t - firsts[digit(keys[t])];
        if (!DIRECT)
            to[place] = keys[t];
    }
    if (!DIRECT)
        return;
    static_assert(!DIRECT || ITEMS == 1, "a thread keeps one place");
    unsigned key = keys[threadIdx.x], origin = origins[threadIdx.x];
    __syncthreads();
    keys[origin] = key;
    origins[origin] = place;
    __syncthreads();
    if (threadIdx.x < length)
        to[origins[threadIdx.x]] = keys[threadIdx.x];
}

/* The later thread takes the earlier key, as may happen on a GPU. */
__global__ void claim_kernel(const unsigned *from, unsigned *to, int count, Digit digit,
                             unsigned *table) {
    int i = (blockIdx.x + 1) * blockDim.x - 1 - threadIdx.x;
    if (i < count)
        to[atomicAdd(&table[digit(from[i]) * gridDim.x + blockIdx.x], 1)] = from[i];
}

template <int BITS, int BLOCK, int ITEMS, Style STYLE> cudaError_t sort(PARAMETERS) {
    int passes = blocks_for(STYLE == stops_short ? 24 : 32, BITS);
    int tiles = blocks_for(count, BLOCK * ITEMS), entries = tiles << BITS;
    for (int pass = 0; pass < passes; pass++) {
        unsigned *to = (passes - pass + (STYLE == ends_in_spare)) % 2 ? out : spare;
        Digit digit = {pass * BITS, 1 << BITS, STYLE == with_sign ? 1u << 31 : 0};
        count_kernel<<<tiles, BLOCK>>>(in, count, BLOCK * ITEMS, digit, workspace);
        CHECK((three_steps<256, 8>(workspace, workspace, entries, workspace + entries)));
        if (STYLE == by_atomics)
            claim_kernel<<<tiles, BLOCK>>>(in, to, count, digit, workspace);
        else
            move_kernel<BITS, BLOCK, ITEMS, STYLE == direct>
                <<<tiles, BLOCK>>>(in, to, count, digit, workspace);
        in = to;
    }
    return cudaGetLastError();
}

static int ascending(const void *left, const void *right) {
    unsigned a = *(const unsigned *)left, b = *(const unsigned *)right;
    return (a > b) - (a < b);
}

cudaError_t on_host(PARAMETERS) {
    Downloaded<unsigned> keys(in, count);
    qsort(keys.values, count, sizeof *in, ascending);
    return launder(keys.values, out, count);
}
