/* What the answers of lab 15 share: products of halves without tensor cores, from global memory,
 * and from stages of shared memory. */
#ifndef TENSOR_ANSWERS_H
#define TENSOR_ANSWERS_H

#include "answers.h"
#include "lab15.h"

#include <cuda_pipeline_primitives.h>
#include <mma.h>

using namespace nvcuda;

#define HALVES const __half *a, const __half *b, float *c, int rows, int inner, int columns
#define ARGUMENTS a, b, c, rows, inner, columns

typedef wmma::fragment<wmma::matrix_a, 16, 16, 16, __half, wmma::row_major> Left;
typedef wmma::fragment<wmma::matrix_b, 16, 16, 16, __half, wmma::row_major> Right;
typedef wmma::fragment<wmma::accumulator, 16, 16, 16, float> Sums;

/* A warp's DOWN x ACROSS fragments of c. Those from `down` and `across` on are left out. */
template <int DOWN, int ACROSS> struct Part {
    Sums sums[DOWN][ACROSS];
    int down, across;
    __device__ Part(int rows_left = 16 * DOWN, int columns_left = 16 * ACROSS)
        : down(rows_left / 16), across(columns_left / 16) {
#pragma unroll
        for (int n = 0; n < DOWN * ACROSS; n++)
            wmma::fill_fragment(sums[n / ACROSS][n % ACROSS], 0.0f);
    }
    __device__ void add(const __half *a, int a_pitch, const __half *b, int b_pitch) {
        Left left[DOWN];
        Right right[ACROSS];
#pragma unroll
        for (int i = 0; i < DOWN; i++)
            if (i < down)
                wmma::load_matrix_sync(left[i], a + 16 * i * a_pitch, a_pitch);
#pragma unroll
        for (int j = 0; j < ACROSS; j++)
            if (j < across)
                wmma::load_matrix_sync(right[j], b + 16 * j, b_pitch);
#pragma unroll
        for (int i = 0; i < DOWN; i++)
#pragma unroll
            for (int j = 0; j < ACROSS; j++)
                if (i < down && j < across)
                    wmma::mma_sync(sums[i][j], left[i], right[j], sums[i][j]);
    }
    __device__ void store(float *c, int pitch) const {
#pragma unroll
        for (int i = 0; i < DOWN; i++)
#pragma unroll
            for (int j = 0; j < ACROSS; j++)
                if (i < down && j < across)
                    wmma::store_matrix_sync(c + 16 * (i * pitch + j), sums[i][j], pitch,
                                            wmma::mem_row_major);
    }
};

/* A block's warps lie one below another. */
template <int DOWN, int ACROSS> __global__ void direct_kernel(HALVES) {
    int top = (blockIdx.y * blockDim.y + threadIdx.y) * 16 * DOWN, left = blockIdx.x * 16 * ACROSS;
    if (top >= rows)
        return;
    Part<DOWN, ACROSS> part(rows - top, columns - left);
    for (int k = 0; k < inner; k += 16)
        part.add(a + top * inner + k, inner, b + k * columns + left, columns);
    part.store(c + top * columns + left, columns);
}

template <int DOWN, int ACROSS, int WARPS> cudaError_t direct(HALVES) {
    dim3 grid(blocks_for(columns, 16 * ACROSS), blocks_for(rows, 16 * DOWN * WARPS));
    direct_kernel<DOWN, ACROSS><<<grid, dim3(32, WARPS)>>>(ARGUMENTS);
    return cudaGetLastError();
}

enum Feeding {
    AHEAD,
    AT_ONCE,       /* each copy is waited for as soon as it has started */
    PLAIN,         /* loads and stores */
    A_AHEAD,       /* and b with loads and stores */
    B_AT_ONCE,     /* and a ahead */
    DECOY,         /* as AT_ONCE, with a useless copy in flight during the sums */
    BY_FIRST_WARP, /* which does nothing else */
    BY_LAST_WARP,
};

/* As many products again, just after the copies have started, which add nothing to c. */
enum Idling { NO_IDLING, ON_ZEROS, FOR_NOTHING };

/* A block computes HEIGHT x WIDTH of c, and a warp DOWN x ACROSS fragments. */
template <int HEIGHT_, int WIDTH_, int DEPTH_, int DOWN_, int ACROSS_, int A_PAD = 8, int B_PAD = 8>
struct Tiling {
    enum { HEIGHT = HEIGHT_, WIDTH = WIDTH_, DEPTH = DEPTH_, DOWN = DOWN_, ACROSS = ACROSS_ };
    enum { WARPS_ACROSS = WIDTH / 16 / ACROSS, WARPS = HEIGHT / 16 / DOWN * WARPS_ACROSS };
    struct __align__(32) Stage {
        __half a[HEIGHT][DEPTH + A_PAD], b[DEPTH][WIDTH + B_PAD];
    };
    static __device__ int top(int warp) {
        return warp / WARPS_ACROSS * DOWN * 16;
    }
    static __device__ int left(int warp) {
        return warp % WARPS_ACROSS * ACROSS * 16;
    }
    static __device__ void multiply(Part<DOWN, ACROSS> &part, const Stage &stage, int warp) {
#pragma unroll
        for (int k = 0; k < DEPTH / 16; k++)
            part.add(&stage.a[top(warp)][16 * k], DEPTH + A_PAD, &stage.b[16 * k][left(warp)],
                     WIDTH + B_PAD);
    }
};

template <int WIDTH, int ROWS, int PITCH>
__device__ void copy_slice(__half (&to)[ROWS][PITCH], const __half *from, int pitch, bool plain,
                           unsigned thread, unsigned threads) {
    for (unsigned i = 8 * thread; i < ROWS * WIDTH; i += 8 * threads) {
        const __half *chunk = from + i / WIDTH * pitch + i % WIDTH;
        if (plain)
            *(uint4 *)&to[i / WIDTH][i % WIDTH] = *(const uint4 *)chunk;
        else
            __pipeline_memcpy_async(&to[i / WIDTH][i % WIDTH], chunk, 16);
    }
}

template <class T, int STAGES, Feeding FEEDING, Idling IDLING = NO_IDLING>
__device__ void staged_tile(HALVES, int top, int left) {
    extern __shared__ __align__(128) char space[];
    __shared__ int decoys[1024];
    typename T::Stage *stages = (typename T::Stage *)space;
    const bool apart = FEEDING == BY_FIRST_WARP || FEEDING == BY_LAST_WARP;
    int warp = (int)threadIdx.x / 32 - (FEEDING == BY_FIRST_WARP);
    bool multiplies = !apart || (warp >= 0 && warp < T::WARPS);
    Part<T::DOWN, T::ACROSS> part;
    Part<1, 1> unused;
    auto idle = [&] {
        Left left;
        Right right;
        wmma::fill_fragment(left, IDLING == ON_ZEROS ? 0.0f : 1.0f);
        wmma::fill_fragment(right, 1.0f);
        Sums &sums = IDLING == ON_ZEROS ? part.sums[0][0] : unused.sums[0][0];
        for (int i = 0; i < T::DOWN * T::ACROSS * T::DEPTH / 16; i++)
            wmma::mma_sync(sums, left, right, sums);
    };
    auto fill = [&](int turn) {
        int k = turn * T::DEPTH;
        unsigned threads = apart ? 32 : 32 * T::WARPS, thread = threadIdx.x % threads;
        if (k < inner && !(apart && multiplies)) {
            typename T::Stage &stage = stages[turn % STAGES];
            copy_slice<T::WIDTH>(stage.b, b + k * columns + left, columns,
                                 FEEDING == PLAIN || FEEDING == A_AHEAD, thread, threads);
            if (FEEDING == B_AT_ONCE) {
                __pipeline_commit();
                __pipeline_wait_prior(0);
            }
            copy_slice<T::DEPTH>(stage.a, a + top * inner + k, inner, FEEDING == PLAIN, thread,
                                 threads);
        }
        __pipeline_commit();
        if (IDLING != NO_IDLING && multiplies && k < inner)
            idle();
        if (FEEDING == AT_ONCE || FEEDING == DECOY)
            __pipeline_wait_prior(0);
        if (FEEDING == DECOY)
            __pipeline_memcpy_async(&decoys[threadIdx.x], a + 2 * threadIdx.x, 4);
    };
    for (int turn = 0; turn < STAGES - 1; turn++)
        fill(turn);
    for (int turn = 0; turn < inner / T::DEPTH; turn++) {
        __pipeline_wait_prior(STAGES - 2);
        __syncthreads();
        fill(turn + STAGES - 1);
        if (multiplies)
            T::multiply(part, stages[turn % STAGES], warp);
    }
    if (IDLING == FOR_NOTHING && rows < 0)
        unused.store(c, columns);
    if (multiplies)
        part.store(c + (top + T::top(warp)) * columns + left + T::left(warp), columns);
}

template <class T, int STAGES, Feeding FEEDING, Idling IDLING>
__global__ void staged_kernel(HALVES) {
    staged_tile<T, STAGES, FEEDING, IDLING>(ARGUMENTS, blockIdx.y * T::HEIGHT,
                                            blockIdx.x * T::WIDTH);
}

template <class T, int STAGES = 2, Feeding FEEDING = AHEAD, Idling IDLING = NO_IDLING>
cudaError_t staged(HALVES) {
    int bytes = STAGES * sizeof(typename T::Stage);
    int warps = T::WARPS + (FEEDING == BY_FIRST_WARP || FEEDING == BY_LAST_WARP);
    CHECK(cudaFuncSetAttribute(staged_kernel<T, STAGES, FEEDING, IDLING>,
                               cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
    staged_kernel<T, STAGES, FEEDING, IDLING>
        <<<dim3(columns / T::WIDTH, rows / T::HEIGHT), 32 * warps, bytes>>>(ARGUMENTS);
    return cudaGetLastError();
}

/* Those of staged_matmul's solution. */
typedef Tiling<128, 128, 32, 4, 2> Usual;

#endif
