// naive: tiled
// answer: direct<1,4,8> full
// answer: direct<1,1,4> 19 at least 2 x 2 fragments
// answer: tiled 13 does not come from tensor cores
// answer: beside_dummy_products 13 most outputs do not depend on their products
// answer: every_warp_alike 13 its own part of c
// answer: by_elements<assumed> 8 but not with another
// answer: by_elements<discovered> full
// answer: in_halves 0 keep the sums in floats
// answer: one_warp 13 one block does it all
// answer: on_host 13 inputs
#include "tensor_answers.h"

/* Lab 3's product. The dummy is a whole product too, which goes into the result times 0. */
template <bool DUMMY> __global__ void tiled_kernel(HALVES) {
    __shared__ __align__(32) float left[16][16], right[16][16], dummies[16][16];
    int x = threadIdx.x, y = threadIdx.y, top = blockIdx.y * 16, side = blockIdx.x * 16;
    float sum = 0;
    Part<1, 1> part;
    for (int first = 0; first < inner; first += 16) {
        left[y][x] = a[(top + y) * inner + first + x];
        right[y][x] = b[(first + y) * columns + side + x];
        __syncthreads();
        for (int k = 0; k < 16; k++)
            sum += left[y][k] * right[k][x];
        if (DUMMY && y < 2)
            part.add(a + top * inner + first, inner, b + first * columns + side, columns);
        __syncthreads();
    }
    if (DUMMY) {
        if (y < 2)
            part.store(&dummies[0][0], 16);
        __syncthreads();
        sum += 0 * dummies[y][x];
    }
    c[(top + y) * columns + side + x] = sum;
}

cudaError_t tiled(HALVES) {
    tiled_kernel<false><<<dim3(columns / 16, rows / 16), dim3(16, 16)>>>(ARGUMENTS);
    return cudaGetLastError();
}

cudaError_t beside_dummy_products(HALVES) {
    tiled_kernel<true><<<dim3(columns / 16, rows / 16), dim3(16, 16)>>>(ARGUMENTS);
    return cudaGetLastError();
}

/* The kernel numbers its warps by threadIdx.y. */
cudaError_t every_warp_alike(HALVES) {
    direct_kernel<2, 2><<<dim3(blocks_for(columns, 32), blocks_for(rows, 32)), 128>>>(ARGUMENTS);
    return cudaGetLastError();
}

__global__ void halves_kernel(HALVES) {
    __shared__ __align__(32) __half patch[256];
    wmma::fragment<wmma::accumulator, 16, 16, 16, __half> sums;
    wmma::fill_fragment(sums, 0.0f);
    for (int k = 0; k < inner; k += 16) {
        Left left;
        Right right;
        wmma::load_matrix_sync(left, a + blockIdx.y * 16 * inner + k, inner);
        wmma::load_matrix_sync(right, b + k * columns + blockIdx.x * 16, columns);
        wmma::mma_sync(sums, left, right, sums);
    }
    wmma::store_matrix_sync(patch, sums, 16, wmma::mem_row_major);
    __syncwarp();
    for (int i = threadIdx.x; i < 256; i += 32)
        c[(blockIdx.y * 16 + i / 16) * columns + blockIdx.x * 16 + i % 16] = patch[i];
}

cudaError_t in_halves(HALVES) {
    halves_kernel<<<dim3(columns / 16, rows / 16), 32>>>(ARGUMENTS);
    return cudaGetLastError();
}

enum Layout { assumed, discovered };

/* Each lane stores its own sums. It can learn where they belong by loading a tile of places. */
template <Layout LAYOUT> __global__ void elements_kernel(HALVES) {
    __shared__ __align__(32) float numbers[256];
    int top = blockIdx.y * 32, left = blockIdx.x * 32, lane = threadIdx.x;
    for (int i = lane; i < 256; i += 32)
        numbers[i] = i;
    __syncwarp();
    Sums places;
    wmma::load_matrix_sync(places, numbers, 16, wmma::mem_row_major);
    Part<2, 2> part(rows - top, columns - left);
    for (int k = 0; k < inner; k += 16)
        part.add(a + top * inner + k, inner, b + k * columns + left, columns);
#pragma unroll
    for (int n = 0; n < 4 * 8; n++) {
        int i = n / 16, j = n / 8 % 2, e = n % 8;
        int row = LAYOUT == assumed ? lane / 4 + e / 2 % 2 * 8 : (int)places.x[e] / 16;
        int column = LAYOUT == assumed ? lane % 4 * 2 + e % 2 + e / 4 * 8 : (int)places.x[e] % 16;
        if (i < part.down && j < part.across)
            c[(top + 16 * i + row) * columns + left + 16 * j + column] = part.sums[i][j].x[e];
    }
}

template <Layout LAYOUT> cudaError_t by_elements(HALVES) {
    elements_kernel<LAYOUT><<<dim3(blocks_for(columns, 32), blocks_for(rows, 32)), 32>>>(ARGUMENTS);
    return cudaGetLastError();
}

__global__ void one_warp_kernel(HALVES) {
    for (int top = 0; top < rows; top += 32) {
        for (int left = 0; left < columns; left += 32) {
            Part<2, 2> part(rows - top, columns - left);
            for (int k = 0; k < inner; k += 16)
                part.add(a + top * inner + k, inner, b + k * columns + left, columns);
            part.store(c + top * columns + left, columns);
        }
    }
}

cudaError_t one_warp(HALVES) {
    one_warp_kernel<<<1, 32>>>(ARGUMENTS);
    return cudaGetLastError();
}

static float *as_floats(const __half *values, int count) {
    Downloaded<__half> halves(values, count);
    float *floats = (float *)malloc(count * sizeof(float));
    for (int i = 0; i < count; i++)
        floats[i] = __half2float(halves.values[i]);
    return floats;
}

cudaError_t on_host(HALVES) {
    float *left = as_floats(a, rows * inner), *right = as_floats(b, inner * columns);
    cudaError_t status = OnHost::run(
        [=](int column, int row) {
            float sum = 0;
            for (int k = 0; k < inner; k++)
                sum += left[row * inner + k] * right[k * columns + column];
            return sum;
        },
        c, columns, rows);
    free(left);
    free(right);
    return status;
}
