// answer: tiled<128,1024,1024> full
// answer: tiled<64,256,256> full
// answer: tiled<256,1024,0> full
// answer: tiled<128,512,2048> 17 at most 8 keys for each
// answer: tiled<128,1024,8192> 17 at most 8 keys for each
// answer: bitonic full
#include "lab11.h"
#include "styles.h"

/* As textbooks have it: each step compares a pair of keys on either side of the cut. */
__device__ int co_rank(int k, const unsigned *a, int a_count, const unsigned *b, int b_count) {
    int i = min(k, a_count), j = k - i, i_low = max(0, k - b_count), j_low = max(0, k - a_count);
    for (;;) {
        int step;
        if (i > 0 && j < b_count && a[i - 1] > b[j]) {
            step = -((i - i_low + 1) / 2);
            j_low = j;
        } else if (j > 0 && i < a_count && b[j - 1] >= a[i]) {
            step = (j - j_low + 1) / 2;
            i_low = i;
        } else {
            return i;
        }
        i += step;
        j -= step;
    }
}

/* A block goes through its share of the output a tile at a time. */
template <int TILE>
__global__ void tiled_kernel(const unsigned *a, int a_count, const unsigned *b, int b_count,
                             unsigned *out) {
    __shared__ unsigned from_a[TILE], from_b[TILE], merged[TILE];
    __shared__ int cuts[2];
    int count = a_count + b_count, share = (count + gridDim.x - 1) / gridDim.x;
    int first = min(count, (int)blockIdx.x * share), end = min(count, first + share);
    if (threadIdx.x == 0) {
        cuts[0] = co_rank(first, a, a_count, b, b_count);
        cuts[1] = co_rank(end, a, a_count, b, b_count);
    }
    __syncthreads();
    for (int k = first, i = cuts[0]; k < end; k += TILE) {
        int j = k - i, length = min(TILE, end - k), each = TILE / blockDim.x;
        int of_a = min(TILE, cuts[1] - i), of_b = min(TILE, end - cuts[1] - j);
        for (int t = threadIdx.x; t < of_a; t += blockDim.x)
            from_a[t] = a[i + t];
        for (int t = threadIdx.x; t < of_b; t += blockDim.x)
            from_b[t] = b[j + t];
        __syncthreads();
        int mine = min(length, (int)threadIdx.x * each), next = min(length, mine + each);
        int at = co_rank(mine, from_a, of_a, from_b, of_b),
            a_end = co_rank(next, from_a, of_a, from_b, of_b);
        for (; mine < next; mine++)
            if (at < a_end && (mine - at == next - a_end || from_a[at] <= from_b[mine - at]))
                merged[mine] = from_a[at++];
            else
                merged[mine] = from_b[mine - at];
        i += co_rank(length, from_a, of_a, from_b, of_b);
        __syncthreads();
        for (int t = threadIdx.x; t < length; t += blockDim.x)
            out[k + t] = merged[t];
    }
}

/* With no SHARE, the grid is the same for any length. */
template <int THREADS, int TILE, int SHARE>
cudaError_t tiled(const unsigned *a, int a_count, const unsigned *b, int b_count, unsigned *out,
                  int *) {
    int blocks = SHARE ? blocks_for(a_count + b_count, SHARE) : 2 * multiprocessors();
    tiled_kernel<TILE><<<blocks, THREADS>>>(a, a_count, b, b_count, out);
    return cudaGetLastError();
}

enum { NETWORK = 512 };

__global__ void cuts_kernel(const unsigned *a, int a_count, const unsigned *b, int b_count,
                            int tiles, int *cuts) {
    if (THREAD_X <= tiles)
        cuts[THREAD_X] =
            co_rank(min(THREAD_X * NETWORK, a_count + b_count), a, a_count, b, b_count);
}

__global__ void bitonic_kernel(const unsigned *a, const unsigned *b, int count, unsigned *out,
                               const int *cuts) {
    __shared__ unsigned keys[NETWORK];
    int t = threadIdx.x, back = NETWORK - 1 - t, first = blockIdx.x * NETWORK;
    int length = min(NETWORK, count - first), i = cuts[blockIdx.x], of_a = cuts[blockIdx.x + 1] - i;
    keys[t] = t < of_a ? a[i + t] : back < length - of_a ? b[first - i + back] : ~0u;
    for (int distance = NETWORK / 2; distance > 0; distance /= 2) {
        __syncthreads();
        if (!(t & distance)) {
            unsigned low = keys[t], high = keys[t + distance];
            keys[t] = min(low, high);
            keys[t + distance] = max(low, high);
        }
    }
    __syncthreads();
    if (t < length)
        out[first + t] = keys[t];
}

cudaError_t bitonic(const unsigned *a, int a_count, const unsigned *b, int b_count, unsigned *out,
                    int *cuts) {
    int tiles = blocks_for(a_count + b_count, NETWORK);
    cuts_kernel<<<blocks_for(tiles + 1, 128), 128>>>(a, a_count, b, b_count, tiles, cuts);
    bitonic_kernel<<<tiles, NETWORK>>>(a, b, a_count + b_count, out, cuts);
    return cudaGetLastError();
}
