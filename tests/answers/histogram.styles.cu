// answer: capped<512,1024> full
// answer: capped<1024,1024> full
// answer: byte_counters full
#include "lab10.h"
#include "styles.h"

/* A thread adds a run of equal pixels all at once. */
__global__ void aggregated_kernel(const unsigned char *pixels, int *bins, int count) {
    extern __shared__ int own[];
    if (threadIdx.x < BINS)
        own[threadIdx.x] = 0;
    __syncthreads();
    int run = 0, previous = 0;
    GRID_STRIDE(i, count) {
        if (pixels[i] != previous && run > 0) {
            atomicAdd(&own[previous], run);
            run = 0;
        }
        previous = pixels[i];
        run++;
    }
    if (run > 0)
        atomicAdd(&own[previous], run);
    __syncthreads();
    if (threadIdx.x < BINS)
        atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

/* The smaller of the measured cases hardly reaches the cap, or not at all. */
template <int THREADS, unsigned MOST_BLOCKS>
cudaError_t capped(const unsigned char *pixels, int *bins, int count) {
    const int zeros[BINS] = {0};
    CHECK(cudaMemcpy(bins, zeros, sizeof zeros, cudaMemcpyHostToDevice));
    aggregated_kernel<<<min(blocks_for(count, THREADS), MOST_BLOCKS), THREADS, sizeof zeros>>>(
        pixels, bins, count);
    return cudaGetLastError();
}

enum { COUNTERS = 64, MOST_IN_A_BYTE = 255 };

/* Every thread has bins of its own, so counting takes no atomic. */
__global__ void bytes_kernel(const unsigned char *pixels, int *bins, int count) {
    __shared__ unsigned char own[BINS][COUNTERS];
    for (int bin = 0; bin < BINS; bin++)
        own[bin][threadIdx.x] = 0;
    int first = blockIdx.x * COUNTERS * MOST_IN_A_BYTE;
    for (int i = first + threadIdx.x; i < min(count, first + COUNTERS * MOST_IN_A_BYTE);
         i += COUNTERS)
        own[pixels[i]][threadIdx.x]++;
    __syncthreads();
    for (int bin = threadIdx.x; bin < BINS; bin += COUNTERS) {
        int sum = 0;
        for (int thread = 0; thread < COUNTERS; thread++)
            sum += own[bin][thread];
        atomicAdd(&bins[bin], sum);
    }
}

cudaError_t byte_counters(const unsigned char *pixels, int *bins, int count) {
    CHECK(cudaMemsetAsync(bins, 0, BINS * sizeof(int)));
    bytes_kernel<<<blocks_for(count, COUNTERS * MOST_IN_A_BYTE), COUNTERS>>>(pixels, bins, count);
    return cudaGetLastError();
}
