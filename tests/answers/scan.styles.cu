// answer: recursive full
// answer: chained<domino> full
// answer: chained<two_words> full
#include "lab11.h"
#include "styles.h"
#include "textbook_scan.h"

enum { TILE = 256 };

__global__ void totals_kernel(const unsigned *in, unsigned *totals, int count) {
    unsigned total = warp_total(THREAD_X < count ? in[THREAD_X] : 0);
    if (threadIdx.x % WARP_SIZE == 0)
        atomicAdd(&totals[blockIdx.x], total);
}

__global__ void tiles_kernel(const unsigned *in, unsigned *out, const unsigned *starts, int count) {
    unsigned total, before = sum_before<TILE>(THREAD_X < count ? in[THREAD_X] : 0, &total);
    if (THREAD_X < count)
        out[THREAD_X] = before + (starts ? starts[blockIdx.x] : 0);
}

cudaError_t recursive(const unsigned *in, unsigned *out, int count, unsigned *workspace) {
    int tiles = blocks_for(count, TILE);
    if (tiles > 1) {
        CHECK(cudaMemset(workspace, 0, tiles * sizeof(unsigned)));
        totals_kernel<<<tiles, TILE>>>(in, workspace, count);
        CHECK(recursive(workspace, workspace, tiles, workspace + tiles));
    }
    tiles_kernel<<<tiles, TILE>>>(in, out, tiles > 1 ? workspace : NULL, count);
    return cudaGetLastError();
}

/* Each of these gives the sum before a tile, and posts the sum up to its end. */
typedef unsigned Handover(int tile, unsigned total, unsigned *flags, unsigned *sums);

/* A tile polls for the one before it with an atomic, and only the writer fences. */
__device__ unsigned domino(int tile, unsigned total, unsigned *flags, unsigned *sums) {
    while (tile > 0 && atomicAdd(&flags[tile - 1], 0) == 0) {
    }
    unsigned before = tile > 0 ? sums[tile - 1] : 0;
    sums[tile] = before + total;
    __threadfence();
    atomicAdd(&flags[tile], 1);
    return before;
}

/* A look back, in which a notice's kind and its two sums are volatile words of their own. */
__device__ unsigned two_words(int tile, unsigned total, unsigned *flags, unsigned *sums) {
    enum { BLANK, OWN, FROM_THE_START };
    volatile unsigned *kinds = flags, *own = sums, *all = sums + gridDim.x;
    own[tile] = total;
    __threadfence();
    kinds[tile] = OWN;
    unsigned before = 0, kind = OWN;
    for (int earlier = tile - 1; earlier >= 0 && kind == OWN; earlier--) {
        while ((kind = kinds[earlier]) == BLANK) {
        }
        __threadfence();
        before += kind == OWN ? own[earlier] : all[earlier];
    }
    all[tile] = before + total;
    __threadfence();
    kinds[tile] = FROM_THE_START;
    return before;
}

template <Handover HAND_OVER>
__global__ void chained_kernel(const unsigned *in, unsigned *out, int count, unsigned *workspace) {
    __shared__ unsigned tile, start;
    if (threadIdx.x == 0)
        tile = atomicAdd(workspace, 1);
    __syncthreads();
    int i = tile * TILE + threadIdx.x;
    unsigned total, before = sum_before<TILE>(i < count ? in[i] : 0, &total);
    if (threadIdx.x == 0)
        start = HAND_OVER(tile, total, workspace + 1, workspace + 1 + gridDim.x);
    __syncthreads();
    if (i < count)
        out[i] = start + before;
}

template <Handover HAND_OVER>
cudaError_t chained(const unsigned *in, unsigned *out, int count, unsigned *workspace) {
    int tiles = blocks_for(count, TILE);
    CHECK(cudaMemset(workspace, 0, (tiles + 1) * sizeof(unsigned)));
    chained_kernel<HAND_OVER><<<tiles, TILE>>>(in, out, count, workspace);
    return cudaGetLastError();
}
