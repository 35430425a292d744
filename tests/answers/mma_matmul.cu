// naive: staged<Usual>
// answer: wide full
// answer: staged<Tiling<128,128,64,4,4>,2> full
// answer: staged<Tiling<128,128,64,4,4>,2,AT_ONCE,FOR_NOTHING> 18 add nothing to c
// answer: staged<Usual> 17 p ^ (r % 8)
// answer: staged<Tiling<64,64,64,2,2>,2,AT_ONCE> 15 at least 64 x 32
#include "tensor_answers.h"

/* Eight warps of 64 x 64, from four stages 32 deep. Two rows of a's slice share a line of banks. */
struct __align__(128) Wide {
    __half a[64][64], b[32][256];
    __device__ __half *in_a(unsigned row, unsigned k) {
        return &a[row / 2][row % 2 * 32 + (k ^ row / 2 % 4 * 8)];
    }
    __device__ __half *in_b(unsigned k, unsigned column) {
        return &b[k][column ^ k % 8 * 8];
    }
};

#define LOAD(how, to, from)                                                             \
    asm volatile("ldmatrix.sync.aligned.m8n8.x4" how ".shared.b16 {%0,%1,%2,%3}, [%4];" \
                 : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])                   \
                 : "r"((unsigned)__cvta_generic_to_shared(from))                        \
                 : "memory")

__device__ void add(float4 &sums, const unsigned *a, const unsigned *b) {
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "
        "{%0,%1,%2,%3};"
        : "+f"(sums.x), "+f"(sums.y), "+f"(sums.z), "+f"(sums.w)
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}

/* The fragments of the next 16 are loaded before these are multiplied, across the barrier too. */
__global__ void __launch_bounds__(256) wide_kernel(HALVES) {
    extern __shared__ Wide wides[];
    unsigned lane = threadIdx.x % 32, top = threadIdx.x / 128 * 64,
             left = threadIdx.x / 32 % 4 * 64;
    a += blockIdx.y * 128 * inner;
    b += blockIdx.x * 256;
    auto fill = [&](int turn) {
        Wide &stage = wides[turn % 4];
        if (32 * turn < inner) {
#pragma unroll
            for (int n = 0; n < 2; n++) {
                unsigned row = 64 * n + threadIdx.x / 4, k = threadIdx.x % 4 * 8;
                __pipeline_memcpy_async(stage.in_a(row, k), a + 32 * turn + (row * inner + k), 16);
            }
#pragma unroll
            for (int n = 0; n < 4; n++) {
                unsigned k = 8 * n + threadIdx.x / 32;
                __pipeline_memcpy_async(stage.in_b(k, 8 * lane),
                                        b + 32 * turn * columns + (k * columns + 8 * lane), 16);
            }
        }
        __pipeline_commit();
    };
    unsigned from_a[2][4][4], from_b[2][4][4];
    float4 sums[4][8] = {};
    auto load = [&](int turn, int step) {
        Wide &stage = wides[turn % 4];
#pragma unroll
        for (int i = 0; i < 4; i++) {
            LOAD("", from_a[step][i],
                 stage.in_a(top + 16 * i + lane % 16, 16 * step + lane / 16 * 8));
            LOAD(".trans", from_b[step][i],
                 stage.in_b(16 * step + lane % 16, left + 16 * i + lane / 16 * 8));
        }
    };
    auto multiply = [&](int step) {
#pragma unroll
        for (int i = 0; i < 4; i++)
#pragma unroll
            for (int j = 0; j < 8; j++)
                add(sums[i][j], from_a[step][i], &from_b[step][j / 2][j % 2 * 2]);
    };
#pragma unroll
    for (int turn = 0; turn < 3; turn++)
        fill(turn);
    __pipeline_wait_prior(2);
    __syncthreads();
    load(0, 0);
    for (int turn = 0; turn < inner / 32; turn++) {
        load(turn, 1);
        fill(turn + 3);
        multiply(0);
        __pipeline_wait_prior(2);
        __syncthreads();
        if (turn + 1 < inner / 32)
            load(turn + 1, 0);
        multiply(1);
    }
    c += (blockIdx.y * 128 + top + lane / 4) * columns + blockIdx.x * 256 + left + lane % 4 * 2;
#pragma unroll
    for (int i = 0; i < 4; i++)
#pragma unroll
        for (int j = 0; j < 8; j++) {
            *(float2 *)&c[16 * i * columns + 8 * j] = make_float2(sums[i][j].x, sums[i][j].y);
            *(float2 *)&c[(16 * i + 8) * columns + 8 * j] = make_float2(sums[i][j].z, sums[i][j].w);
        }
}

cudaError_t wide(HALVES) {
    if (columns % 256 != 0)
        return staged<Usual>(ARGUMENTS);
    CHECK(cudaFuncSetAttribute(wide_kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                               4 * sizeof(Wide)));
    wide_kernel<<<dim3(columns / 256, rows / 128), 256, 4 * sizeof(Wide)>>>(ARGUMENTS);
    return cudaGetLastError();
}
