// answer: capped<512,1024> full
// answer: capped<256,2112> full
#include "lab10.h"
#include "styles.h"

/* Each warp swaps in its best index, and the value is looked up from that. */
__global__ void swap_kernel(const float *in, int *index, int count) {
    auto beats = [=](int i, int other) {
        return in[i] > in[other] || (in[i] == in[other] && i < other);
    };
    int best = 0;
    float top = -INFINITY;
    GRID_STRIDE(i, count)
    if (in[i] > top)
        top = in[best = i];
    for (int distance = WARP_SIZE / 2; distance > 0; distance /= 2) {
        float value = __shfl_down_sync(ALL_LANES, top, distance);
        int place = __shfl_down_sync(ALL_LANES, best, distance);
        if (value > top || (value == top && place < best)) {
            top = value;
            best = place;
        }
    }
    if (threadIdx.x % WARP_SIZE != 0)
        return;
    for (int held = *(volatile int *)index, seen; beats(best, held); held = seen)
        if ((seen = atomicCAS(index, held, best)) == held)
            break;
}

/* No case reaches the cap. */
template <int THREADS, unsigned MOST_BLOCKS>
cudaError_t capped(const float *in, int *index, int count, unsigned long long *) {
    CHECK(cudaMemset(index, 0, sizeof *index));
    swap_kernel<<<min(blocks_for(count, THREADS), MOST_BLOCKS), THREADS>>>(in, index, count);
    return cudaGetLastError();
}
