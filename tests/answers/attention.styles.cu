// answer: through_global<32> full
// answer: through_global<16> 29 most of these read `out` back
// answer: lanes_on_keys full
#include "lab14.h"
#include "styles.h"

/* As in the first FlashAttention, the output, the maximum and the sum of each query are in global
 * memory between tiles. */
template <int TILE>
__global__ void global_kernel(const float *queries, const float *keys, const float *values,
                              float *out, int tokens, float2 *running) {
    __shared__ float query[TILE][HEAD_SIZE], key[TILE][HEAD_SIZE], value[TILE][HEAD_SIZE],
        score[TILE][TILE];
    int t = threadIdx.x, head = blockIdx.y * tokens, i = THREAD_X;
    for (int x = 0; x < HEAD_SIZE && i < tokens; x++)
        query[t][x] = queries[(head + i) * HEAD_SIZE + x] * rsqrtf(HEAD_SIZE);
    for (int first = 0; first <= blockIdx.x * TILE; first += TILE) {
        __syncthreads();
        for (int at = t; at < min(TILE, tokens - first) * HEAD_SIZE; at += TILE) {
            key[at / HEAD_SIZE][at % HEAD_SIZE] = keys[(head + first) * HEAD_SIZE + at];
            value[at / HEAD_SIZE][at % HEAD_SIZE] = values[(head + first) * HEAD_SIZE + at];
        }
        __syncthreads();
        if (i >= tokens)
            continue;
        int seen = min(TILE, i - first + 1);
        float2 old = first > 0 ? running[head + i] : make_float2(-INFINITY, 0);
        float top = old.x;
        for (int j = 0; j < seen; j++) {
            float dot = 0;
            for (int x = 0; x < HEAD_SIZE; x++)
                dot += query[t][x] * key[j][x];
            top = fmaxf(top, score[t][j] = dot);
        }
        float kept = old.y * __expf(old.x - top), sum = kept;
        for (int j = 0; j < seen; j++)
            sum += score[t][j] = __expf(score[t][j] - top);
        for (int x = 0; x < HEAD_SIZE; x++) {
            float *mine = &out[(head + i) * HEAD_SIZE + x], weighted = first > 0 ? kept * *mine : 0;
            for (int j = 0; j < seen; j++)
                weighted += score[t][j] * value[j][x];
            *mine = weighted / sum;
        }
        running[head + i] = make_float2(top, sum);
    }
}

template <int TILE>
cudaError_t through_global(const float *queries, const float *keys, const float *values, float *out,
                           int heads, int tokens) {
    Owned<float2> running;
    CHECK(running.allocate(heads * tokens));
    global_kernel<TILE><<<dim3(blocks_for(tokens, TILE), heads), TILE>>>(queries, keys, values, out,
                                                                         tokens, running.at);
    return cudaGetLastError();
}

enum { WARPS = 8 };

/* A warp has a query. Its lanes take a key each for the scores, and a feature each for the sum. */
__global__ void lanes_kernel(const float *queries, const float *keys, const float *values,
                             float *out, int tokens) {
    __shared__ float key[WARP_SIZE][HEAD_SIZE + 1], value[WARP_SIZE][HEAD_SIZE];
    int lane = threadIdx.x, head = blockIdx.y * tokens, i = blockIdx.x * WARPS + threadIdx.y;
    float query = i < tokens ? queries[(head + i) * HEAD_SIZE + lane] : 0;
    float top = -INFINITY, sum = 0, weighted = 0;
    for (int first = 0; first < min(tokens, (int)(blockIdx.x + 1) * WARPS); first += WARP_SIZE) {
        for (int j = threadIdx.y; j < WARP_SIZE; j += WARPS) {
            int at = (head + min(first + j, tokens - 1)) * HEAD_SIZE + lane;
            key[j][lane] = keys[at];
            value[j][lane] = values[at];
        }
        __syncthreads();
        float score = 0;
        for (int x = 0; x < HEAD_SIZE; x++)
            score += __shfl_sync(ALL_LANES, query, x) * key[lane][x];
        score = first + lane <= i ? score / sqrtf(HEAD_SIZE) : -INFINITY;
        float next = fmaxf(score, top);
        for (int distance = WARP_SIZE / 2; distance > 0; distance /= 2)
            next = fmaxf(next, __shfl_xor_sync(ALL_LANES, next, distance));
        sum *= expf(top - next);
        weighted *= expf(top - next);
        top = next;
        float mine = expf(score - top);
        for (int j = 0; j < WARP_SIZE; j++) {
            float weight = __shfl_sync(ALL_LANES, mine, j);
            sum += weight;
            weighted += weight * value[j][lane];
        }
        __syncthreads();
    }
    if (i < tokens)
        out[(head + i) * HEAD_SIZE + lane] = weighted / sum;
}

cudaError_t lanes_on_keys(const float *queries, const float *keys, const float *values, float *out,
                          int heads, int tokens) {
    lanes_kernel<<<dim3(blocks_for(tokens, WARPS), heads), dim3(WARP_SIZE, WARPS)>>>(
        queries, keys, values, out, tokens);
    return cudaGetLastError();
}
