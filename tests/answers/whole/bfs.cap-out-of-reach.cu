// The grid has a thread for each vertex, up to a cap that only a larger graph than the map reaches.
#include "lab12.h"

__global__ void start(int source, int *levels, int *queue, int *queued) {
    levels[source] = 0;
    queue[0] = source;
    *queued = 1;
}

__global__ void expand(const int *starts, const int *neighbours, int *levels, int level, int *queue,
                       int *queued, int first, int end) {
    int warp = (blockIdx.x * blockDim.x + threadIdx.x) / 32, warps = gridDim.x * blockDim.x / 32;
    for (int place = first + warp; place < end; place += warps) {
        int vertex = queue[place], last = starts[vertex + 1];
        for (int edge = starts[vertex] + threadIdx.x % 32; edge < last; edge += 32) {
            int next = neighbours[edge];
            if (levels[next] == UNREACHED &&
                atomicCAS(&levels[next], UNREACHED, level) == UNREACHED)
                queue[atomicAdd(queued, 1)] = next;
        }
    }
}

cudaError_t bfs(const int *starts, const int *neighbours, int vertices, int source, int *levels,
                int *scratch) {
    int *queue = scratch + SPARE_INTS, blocks = min(blocks_for(vertices, 256), 1024);
    CHECK(cudaMemset(levels, 0xff, vertices * sizeof(int)));
    start<<<1, 1>>>(source, levels, queue, scratch);
    for (int level = 1, first = 0, end = 1; first < end; level++) {
        expand<<<blocks, 256>>>(starts, neighbours, levels, level, queue, scratch, first, end);
        first = end;
        CHECK(cudaMemcpy(&end, scratch, sizeof end, cudaMemcpyDeviceToHost));
    }
    return cudaGetLastError();
}
