# replay.counter-never-reset.cu
1c\
/* The step is captured as an argument. */
/__device__ int counter;/d
/float \*trace, int \*at) {/,+1c\
                            float *trace, int step) {
/int \*at = 0;/c\
    int *at;\
    CHECK(cudaMalloc(&at, 4));
/cudaStreamCreate(&s);/a\
    cudaMemsetAsync(at, 0, 4, s);\
    int step = 0;
/push_kernel<<<1, 1, 0, s>>>(heights, columns, rows, pushes, trace, at);/c\
        push_kernel<<<1, 1, 0, s>>>(heights, columns, rows, pushes, trace, step++);
/int G = 1;/c\
    int G = 10;
