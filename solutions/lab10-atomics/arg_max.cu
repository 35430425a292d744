/* Lab 10, task 2: find where the largest value is. A value and its index make one 64-bit bid, so a
 * single atomicMax compares and replaces both. */
#include "lab10.h"

enum { BLOCK = 256, MAX_BLOCKS = 1024 };
#define SIGN_BIT 0x80000000u

typedef unsigned long long Bid; /* 0 is lower than any real one */

/* The larger value makes the higher bid, and of two equal values, the lower index. */
static __device__ Bid make_bid(float value, int index) {
    unsigned bits = __float_as_uint(value);
    unsigned rank = bits & SIGN_BIT ? ~bits : bits | SIGN_BIT;
    return (Bid)rank << 32 | ~(unsigned)index;
}

__global__ void bid_kernel(const float *in, int count, Bid *best) {
    __shared__ Bid block_best;
    if (threadIdx.x == 0)
        block_best = 0;
    __syncthreads();

    // With an int for its stride, nvcc unrolls the loop, and several loads are in flight at once.
    int stride = gridDim.x * blockDim.x;
    Bid bid = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += stride)
        bid = max(bid, make_bid(in[i], i));
    for (int distance = WARP_SIZE / 2; distance > 0; distance /= 2)
        bid = max(bid, __shfl_down_sync(ALL_LANES, bid, distance));
    if (threadIdx.x % WARP_SIZE == 0)
        atomicMax(&block_best, bid);
    __syncthreads();

    if (threadIdx.x == 0)
        atomicMax(best, block_best);
}

__global__ void winner_kernel(const Bid *best, int *index) {
    *index = ~(unsigned)*best;
}

cudaError_t arg_max(const float *in, int *index, int count, unsigned long long *scratch) {
    CHECK(cudaMemset(scratch, 0, sizeof(Bid)));
    unsigned blocks = min(blocks_for(count, BLOCK), MAX_BLOCKS);
    bid_kernel<<<blocks, BLOCK>>>(in, count, scratch);
    winner_kernel<<<1, 1>>>(scratch, index);
    return cudaGetLastError();
}
