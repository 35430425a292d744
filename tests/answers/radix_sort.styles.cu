// answer: presorted full
#include "lab11.h"
#include "styles.h"
#include "textbook_scan.h"

enum { BITS = 4, DIGITS = 1 << BITS, TILE = 256 };

__device__ int digit_of(unsigned key, int shift) {
    return key >> shift & (DIGITS - 1);
}

/* Sorts each tile by a split for each bit of the digit, and stores it where it lay. */
__global__ void split_kernel(const unsigned *in, unsigned *sorted, int count, int shift,
                             unsigned *table) {
    __shared__ unsigned keys[TILE], bins[DIGITS];
    int t = threadIdx.x;
    if (t < DIGITS)
        bins[t] = 0;
    unsigned key = THREAD_X < count ? in[THREAD_X] : ~0u;
    for (int bit = shift; bit < shift + BITS; bit++) {
        unsigned one = key >> bit & 1, ones, before = sum_before<TILE>(one, &ones);
        keys[one ? TILE - ones + before : t - before] = key;
        __syncthreads();
        key = keys[t];
    }
    if (THREAD_X < count) {
        sorted[THREAD_X] = key;
        atomicAdd(&bins[digit_of(key, shift)], 1);
    }
    __syncthreads();
    if (t < DIGITS)
        table[t * gridDim.x + blockIdx.x] = bins[t];
}

/* A block scans each row of the table. */
__global__ void rows_kernel(unsigned *table, int length, unsigned *totals) {
    unsigned *row = table + blockIdx.x * length, sum = 0, total;
    for (int i = threadIdx.x; i - (int)threadIdx.x < length; i += TILE, sum += total) {
        unsigned before = sum_before<TILE>(i < length ? row[i] : 0, &total);
        if (i < length)
            row[i] = sum + before;
    }
    if (totals && threadIdx.x == 0)
        totals[blockIdx.x] = sum;
}

__global__ void move_kernel(const unsigned *sorted, unsigned *out, int count, int shift,
                            const unsigned *table, const unsigned *starts) {
    __shared__ int digits[TILE], firsts[DIGITS];
    int t = threadIdx.x;
    unsigned key = THREAD_X < count ? sorted[THREAD_X] : ~0u;
    int digit = digits[t] = digit_of(key, shift);
    __syncthreads();
    if (t == 0 || digits[t - 1] != digit)
        firsts[digit] = t;
    __syncthreads();
    if (THREAD_X < count)
        out[starts[digit] + table[digit * gridDim.x + blockIdx.x] + t - firsts[digit]] = key;
}

cudaError_t presorted(const unsigned *in, unsigned *out, int count, unsigned *spare,
                      unsigned *table) {
    int tiles = blocks_for(count, TILE);
    unsigned *starts = table + DIGITS * tiles;
    for (int shift = 0; shift < 32; shift += BITS) {
        split_kernel<<<tiles, TILE>>>(shift == 0 ? in : out, spare, count, shift, table);
        rows_kernel<<<DIGITS, TILE>>>(table, tiles, starts);
        rows_kernel<<<1, TILE>>>(starts, DIGITS, NULL);
        move_kernel<<<tiles, TILE>>>(spare, out, count, shift, table, starts);
    }
    return cudaGetLastError();
}
