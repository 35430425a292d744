/* Lab 10, task 3: add up an array in one launch. Whichever block finishes last adds the partial
 * sums, and does so by their index, so the order in which blocks run changes nothing. */
#include "lab10.h"

enum { BLOCK = 256 };

__global__ void sum_kernel(const float *in, float *sum, int count, volatile float *partials,
                           unsigned *tickets) {
    __shared__ bool is_last;

    // With an int for its stride, nvcc unrolls the loop, and several loads are in flight at once.
    int stride = gridDim.x * blockDim.x;
    float total = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += stride)
        total += in[i];
    total = block_sum(total);

    if (threadIdx.x == 0) {
        partials[blockIdx.x] = total;
        __threadfence(); // whoever sees this block's ticket will see its partial sum
        is_last = atomicAdd(tickets, 1) == gridDim.x - 1;
        __threadfence(); // and the partial sums are read only after the ticket
    }
    __syncthreads();
    if (!is_last)
        return;

    total = 0;
    for (int i = threadIdx.x; i < gridDim.x; i += blockDim.x)
        total += partials[i];
    total = block_sum(total);
    if (threadIdx.x == 0)
        *sum = total;
}

cudaError_t last_block(const float *in, float *sum, int count, float *partials, unsigned *tickets) {
    CHECK(cudaMemset(tickets, 0, sizeof(unsigned)));
    unsigned blocks = min(blocks_for(count, BLOCK), MAX_PARTIALS);
    sum_kernel<<<blocks, BLOCK>>>(in, sum, count, partials, tickets);
    return cudaGetLastError();
}
