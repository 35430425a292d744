// naive: with<doubling>
// answer: with<doubling> 10 needs no barrier
// answer: with<two_buffers> 10 arrivals of a warp at a barrier
// answer: with<tree> 10 arrivals of a warp at a barrier
// answer: with<padded_tree> 10 arrivals of a warp at a barrier
// answer: with<two_levels> full
// answer: with<thread_zero> 13 requests to shared memory
// answer: with<inclusive> 0 subtract in[i]
// answer: with<warps_apart> 1 start again at every warp
// answer: with<previous_warp> 2 the warp just before it
// answer: by_warps<32> full
// answer: by_warps<1024> full
// answer: by_vectors full
// answer: searching<int> 4 never ends
// answer: searching<size_t> full
// answer: by_threads 14 neighbouring lanes on neighbouring values
// answer: on_host 9 copied the finished result
#include "scans.h"

#define PARAMETERS const unsigned *in, unsigned *out, int count

enum Style {
    doubling,
    two_buffers,
    tree,
    padded_tree,
    two_levels,
    thread_zero,
    inclusive,
    warps_apart,
    previous_warp
};

template <int BUFFERS> __device__ unsigned by_doubling(unsigned value) {
    __shared__ unsigned sums[BUFFERS][SEGMENT];
    unsigned sum = value;
    for (int distance = 1, side = 0; distance < SEGMENT; distance *= 2, side ^= BUFFERS - 1) {
        sums[side][threadIdx.x] = sum;
        __syncthreads();
        if (threadIdx.x >= distance)
            sum += sums[side][threadIdx.x - distance];
        if (BUFFERS == 1)
            __syncthreads();
    }
    return sum - value;
}

static __device__ unsigned by_thread_zero(unsigned value) {
    __shared__ volatile unsigned sums[SEGMENT];
    sums[threadIdx.x] = value;
    __syncthreads();
    for (int t = 1; threadIdx.x == 0 && t < SEGMENT; t++)
        sums[t] += sums[t - 1];
    __syncthreads();
    return sums[threadIdx.x] - value;
}

static __device__ unsigned with_previous_warp(unsigned value) {
    __shared__ unsigned sums[SEGMENT];
    unsigned sum = sums[threadIdx.x] = warp_inclusive(value);
    __syncthreads();
    int start = threadIdx.x / WARP_SIZE * WARP_SIZE;
    return sum - value + (start > 0 ? sums[start - 1] : 0);
}

template <Style STYLE> __global__ void segment_kernel(PARAMETERS) {
    int i = blockIdx.x * SEGMENT + threadIdx.x;
    unsigned value = i < count ? in[i] : 0;
    unsigned sum = STYLE == doubling        ? by_doubling<1>(value)
                   : STYLE == two_buffers   ? by_doubling<2>(value)
                   : STYLE == thread_zero   ? by_thread_zero(value)
                   : STYLE == warps_apart   ? warp_inclusive(value) - value
                   : STYLE == previous_warp ? with_previous_warp(value)
                                            : block_exclusive(value);
    if (i < count)
        out[i] = STYLE == inclusive ? sum + value : sum;
}

/* The work-efficient scan: up a tree and down again, with two values a thread. */
template <bool PADDED> __global__ void tree_kernel(PARAMETERS) {
    __shared__ unsigned nodes[SEGMENT + SEGMENT / WARP_SIZE];
    auto node = [&](int at) -> unsigned & { return nodes[PADDED ? at + at / WARP_SIZE : at]; };
    int start = blockIdx.x * SEGMENT;
    for (int t = threadIdx.x; t < SEGMENT; t += SEGMENT / 2)
        node(t) = start + t < count && t < SEGMENT - 1 ? in[start + t] : 0;
    for (int step = 1; step < SEGMENT / 2; step *= 2) {
        __syncthreads();
        int right = 2 * step * (threadIdx.x + 1) - 1;
        if (right < SEGMENT)
            node(right) = right == SEGMENT - 1 ? 0 : node(right) + node(right - step);
    }
    for (int step = SEGMENT / 2; step > 0; step /= 2) {
        __syncthreads();
        int right = 2 * step * (threadIdx.x + 1) - 1;
        if (right < SEGMENT) {
            unsigned left = node(right - step);
            node(right - step) = node(right);
            node(right) += left;
        }
    }
    __syncthreads();
    for (int t = threadIdx.x; t < SEGMENT && start + t < count; t += SEGMENT / 2)
        out[start + t] = node(t);
}

template <Style STYLE> cudaError_t with(PARAMETERS) {
    unsigned segments = blocks_for(count, SEGMENT);
    if (STYLE == tree || STYLE == padded_tree)
        tree_kernel<STYLE == padded_tree><<<segments, SEGMENT / 2>>>(in, out, count);
    else
        segment_kernel<STYLE><<<segments, SEGMENT>>>(in, out, count);
    return cudaGetLastError();
}

/* A warp walks along a segment, with no shared memory. */
__global__ void warps_kernel(PARAMETERS) {
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    int first = thread / WARP_SIZE * SEGMENT + thread % WARP_SIZE;
    unsigned carried = 0;
    for (int i = first; i < first + SEGMENT; i += WARP_SIZE) {
        unsigned value = i < count ? in[i] : 0, sum = carried + warp_inclusive(value);
        if (i < count)
            out[i] = sum - value;
        carried = __shfl_sync(ALL_LANES, sum, WARP_SIZE - 1);
    }
}

template <int BLOCK> cudaError_t by_warps(PARAMETERS) {
    warps_kernel<<<blocks_for(count, BLOCK / WARP_SIZE * SEGMENT), BLOCK>>>(in, out, count);
    return cudaGetLastError();
}

__global__ void vectors_kernel(PARAMETERS) {
    int i = blockIdx.x * SEGMENT + 4 * threadIdx.x;
    __align__(16) unsigned values[4] = {};
    if (i + 4 <= count)
        *(uint4 *)values = *(const uint4 *)&in[i];
    for (int k = 0; k < 3 && i + 4 > count; k++)
        values[k] = i + k < count ? in[i + k] : 0;
    unsigned x = block_exclusive(values[0] + values[1] + values[2] + values[3]);
    __align__(16) unsigned sums[4] = {x, x + values[0], x + values[0] + values[1],
                                      x + values[0] + values[1] + values[2]};
    if (i + 4 <= count)
        *(uint4 *)&out[i] = *(uint4 *)sums;
    for (int k = 0; k < 3 && i + 4 > count; k++)
        if (i + k < count)
            out[i + k] = sums[k];
}

cudaError_t by_vectors(PARAMETERS) {
    vectors_kernel<<<blocks_for(count, SEGMENT), SEGMENT / 4>>>(in, out, count);
    return cudaGetLastError();
}

/* Bisects for the block's own start. In an Index that is too narrow, a product wraps round. */
template <class Index> __global__ void searching_kernel(PARAMETERS) {
    int low = 0, high = gridDim.x;
    while (high - low > 1) {
        int middle = low + (Index)((high - low) * (size_t)count) / count / 2;
        if (middle <= blockIdx.x)
            low = middle;
        else
            high = middle;
    }
    int i = low * SEGMENT + threadIdx.x;
    unsigned sum = block_exclusive(i < count ? in[i] : 0);
    if (i < count)
        out[i] = sum;
}

template <class Index> cudaError_t searching(PARAMETERS) {
    searching_kernel<Index><<<blocks_for(count, SEGMENT), SEGMENT>>>(in, out, count);
    return cudaGetLastError();
}

static ANYWHERE void scan_segment(PARAMETERS, int start) {
    unsigned sum = 0;
    for (int i = start; i < start + SEGMENT && i < count; i++) {
        out[i] = sum;
        sum += in[i];
    }
}

__global__ void threads_kernel(PARAMETERS) {
    scan_segment(in, out, count, (blockIdx.x * blockDim.x + threadIdx.x) * SEGMENT);
}

cudaError_t by_threads(PARAMETERS) {
    threads_kernel<<<blocks_for(count, 32 * SEGMENT), 32>>>(in, out, count);
    return cudaGetLastError();
}

cudaError_t on_host(PARAMETERS) {
    Downloaded<unsigned> values(in, count), sums(in, count);
    for (int start = 0; start < count; start += SEGMENT)
        scan_segment(values.values, sums.values, count, start);
    return launder(sums.values, out, count);
}
