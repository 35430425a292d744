// answer: by_engines<by_events> full
// answer: by_engines<by_the_host> full
// answer: as_a_graph full
#include "lab13.h"
#include "styles.h"

enum { BLOCK = 256, CHUNKS = 6 };
enum Pacing { by_events, by_the_host };

__global__ void rank_kernel(const int *readings, int *ranks, int first, int end, int window) {
    int i = first + THREAD_X, rank = 0;
    if (i >= end)
        return;
    for (int back = 1; back <= min(i, window); back++)
        rank += readings[i - back] < readings[i];
    ranks[i] = rank;
}

/* A stream for each engine, with the kernels in the default one, and one event for everything. */
template <Pacing PACING>
cudaError_t by_engines(const int *readings, int *ranks, int *device_readings, int *device_ranks,
                       int count, int window) {
    Stream up, down;
    cudaEvent_t event;
    CHECK(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
    for (int first = 0, size = blocks_for(count, CHUNKS); first < count; first += size) {
        int length = min(size, count - first);
        cudaMemcpyAsync(device_readings + first, readings + first, length * sizeof(int),
                        cudaMemcpyDefault, up);
        cudaEventRecord(event, up);
        if (PACING == by_the_host)
            cudaEventSynchronize(event);
        else
            cudaStreamWaitEvent(0, event);
        rank_kernel<<<blocks_for(length, BLOCK), BLOCK>>>(device_readings, device_ranks, first,
                                                          first + length, window);
        cudaEventRecord(event);
        cudaStreamWaitEvent(down, event);
        cudaMemcpyAsync(ranks + first, device_ranks + first, length * sizeof(int),
                        cudaMemcpyDefault, down);
    }
    cudaEventDestroy(event);
    return cudaGetLastError();
}

cudaError_t as_a_graph(const int *readings, int *ranks, int *device_readings, int *device_ranks,
                       int count, int window) {
    cudaGraph_t graph;
    CHECK(cudaGraphCreate(&graph, 0));
    cudaGraphNode_t up = NULL, kernel, down;
    for (int first = 0, size = blocks_for(count, CHUNKS); first < count; first += size) {
        int end = min(count, first + size);
        size_t bytes = (end - first) * sizeof(int);
        cudaGraphNode_t last = up;
        cudaGraphAddMemcpyNode1D(&up, graph, last ? &last : NULL, last != NULL,
                                 device_readings + first, readings + first, bytes,
                                 cudaMemcpyHostToDevice);
        void *arguments[] = {&device_readings, &device_ranks, &first, &end, &window};
        cudaKernelNodeParams launch = {(void *)rank_kernel, blocks_for(end - first, BLOCK), BLOCK,
                                       0, arguments};
        cudaGraphAddKernelNode(&kernel, graph, &up, 1, &launch);
        cudaGraphAddMemcpyNode1D(&down, graph, &kernel, 1, ranks + first, device_ranks + first,
                                 bytes, cudaMemcpyDeviceToHost);
    }
    cudaGraphExec_t ready;
    cudaGraphInstantiate(&ready, graph, 0);
    cudaGraphLaunch(ready, 0);
    cudaDeviceSynchronize();
    cudaGraphExecDestroy(ready);
    cudaGraphDestroy(graph);
    return cudaGetLastError();
}
