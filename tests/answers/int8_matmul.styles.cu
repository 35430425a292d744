// answer: layer<by_places> full
// answer: layer<by_scale_fragment> full
// answer: layer<in_runs> 31 neighbouring lanes take neighbouring sums
#include "lab15.h"
#include "styles.h"

#include <mma.h>

using namespace nvcuda::wmma;

enum { TILE = 64, DEPTH = 64, THREADS = 128, SUMS = FRAGMENT * FRAGMENT };
enum Epilogue { by_places, by_scale_fragment, in_runs };
template <class T> using Sums = fragment<accumulator, FRAGMENT, FRAGMENT, FRAGMENT, T>;

/* In place of padding, each 16 bytes of depth have a plane of their own. */
typedef int4 Slice[DEPTH / FRAGMENT][TILE];

/* The rows past an edge stay unset, since their sums are never stored. */
__device__ void fill(Slice slice, const signed char *from, int rows, int inner) {
    for (int at = threadIdx.x; at < min(TILE, rows) * 4; at += THREADS)
        slice[at % 4][at / 4] = ((const int4 *)(from + at / 4 * inner))[at % 4];
}

/* `scales`, `c`, `rows` and `left` count from the fragment's corner. */
template <Epilogue EPILOGUE>
__device__ void finish(const Sums<int> &sums, int *room, const float *scales, float *c, int rows,
                       int left, int columns) {
    int lane = threadIdx.x % WARP_SIZE;
    auto store = [&](int at, int sum) {
        if (at / FRAGMENT < rows && at % FRAGMENT < left)
            c[at / FRAGMENT * columns + at % FRAGMENT] = sum * scales[at % FRAGMENT];
    };
    __syncwarp();
    if (EPILOGUE == by_places) {
        for (int at = lane; at < SUMS; at += WARP_SIZE)
            room[at] = at;
        __syncwarp();
        Sums<int> places;
        load_matrix_sync(places, room, FRAGMENT, mem_row_major);
        for (int i = 0; i < sums.num_elements; i++)
            store(places.x[i], sums.x[i]);
    } else if (EPILOGUE == by_scale_fragment && columns % 8 == 0 && min(rows, left) >= FRAGMENT) {
        Sums<float> scaled;
        load_matrix_sync(scaled, scales, 0, mem_row_major);
        for (int i = 0; i < sums.num_elements; i++)
            scaled.x[i] *= sums.x[i];
        store_matrix_sync(c, scaled, columns, mem_row_major);
    } else {
        store_matrix_sync(room, sums, FRAGMENT, mem_row_major);
        __syncwarp();
        for (int i = 0; i < SUMS / WARP_SIZE; i++) {
            int at = EPILOGUE == in_runs ? lane * (SUMS / WARP_SIZE) + i : i * WARP_SIZE + lane;
            store(at, room[at]);
        }
    }
}

template <Epilogue EPILOGUE>
__global__ void layer_kernel(const signed char *a, const signed char *weights, const float *scales,
                             float *c, int rows, int inner, int columns) {
    __shared__ __align__(32) Slice of_a, of_weights;
    __shared__ __align__(32) int room[THREADS / WARP_SIZE][SUMS];
    int warp = threadIdx.x / WARP_SIZE, top = blockIdx.y * TILE, left = blockIdx.x * TILE;
    Sums<int> sums[TILE / FRAGMENT];
    for (auto &each : sums)
        fill_fragment(each, 0);
    for (int k = 0; k < inner; k += DEPTH) {
        fill(of_a, a + top * inner + k, rows - top, inner);
        fill(of_weights, weights + left * inner + k, columns - left, inner);
        __syncthreads();
        for (int plane = 0; plane < DEPTH / FRAGMENT; plane++) {
            fragment<matrix_a, FRAGMENT, FRAGMENT, FRAGMENT, signed char, row_major> x;
            fragment<matrix_b, FRAGMENT, FRAGMENT, FRAGMENT, signed char, col_major> w;
            load_matrix_sync(x, (signed char *)&of_a[plane][warp * FRAGMENT], FRAGMENT);
            for (int j = 0; j < TILE / FRAGMENT; j++) {
                load_matrix_sync(w, (signed char *)&of_weights[plane][j * FRAGMENT], FRAGMENT);
                mma_sync(sums[j], x, w, sums[j]);
            }
        }
        __syncthreads();
    }
    top += warp * FRAGMENT;
    for (int j = 0; j < TILE / FRAGMENT; j++, left += FRAGMENT)
        finish<EPILOGUE>(sums[j], room[warp], scales + left, c + top * columns + left, rows - top,
                         columns - left, columns);
}

template <Epilogue EPILOGUE>
cudaError_t layer(const signed char *a, const signed char *weights, const float *scales, float *c,
                  int rows, int inner, int columns) {
    layer_kernel<EPILOGUE><<<grid_for(columns, rows, dim3(TILE, TILE)), THREADS>>>(
        a, weights, scales, c, rows, inner, columns);
    return cudaGetLastError();
}
