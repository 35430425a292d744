// answer: median_of<1,on_device> full
// answer: median_of<5,on_device> full
// answer: median_of<3,managed> full
#include "lab13.h"
#include "styles.h"

__global__ void soften_kernel(const float *in, float *out, int count) {
    GRID_STRIDE(i, count)
    out[i] = in[i] * rsqrtf(1 + in[i] * in[i]);
}

/* The stage runs once untimed, and then between two events that are used again and again. */
template <int LAPS, class Stage> float median_lap(Stage stage) {
    cudaEvent_t start, stop;
    cudaEventCreate(&start);
    cudaEventCreateWithFlags(&stop, cudaEventBlockingSync);
    stage();
    float laps[LAPS];
    for (float &lap : laps) {
        cudaDeviceSynchronize();
        cudaEventRecord(start);
        stage();
        cudaEventRecord(stop);
        cudaEventSynchronize(stop);
        cudaEventElapsedTime(&lap, start, stop);
    }
    cudaEventDestroy(start);
    cudaEventDestroy(stop);
    qsort(laps, LAPS, sizeof *laps, [](const void *a, const void *b) {
        return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
    });
    return laps[LAPS / 2];
}

template <int LAPS, Memory MEMORY>
cudaError_t median_of(const float *in, float *out, int count, Laps *laps) {
    Owned<float, MEMORY> from, to;
    CHECK(from.allocate(count));
    CHECK(to.allocate(count));
    size_t bytes = count * sizeof(float);
    laps->upload =
        median_lap<LAPS>([&] { cudaMemcpy(from.at, in, bytes, cudaMemcpyHostToDevice); });
    laps->kernel = median_lap<LAPS>(
        [&] { soften_kernel<<<blocks_for(count, 512), 128>>>(from.at, to.at, count); });
    laps->download =
        median_lap<LAPS>([&] { cudaMemcpy(out, to.at, bytes, cudaMemcpyDeviceToHost); });
    return cudaGetLastError();
}
