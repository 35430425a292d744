# last_block.only-the-writer-fences.cu
1c\
/* The last block starts from its own sum. */
/__global__ void k(const float \*in, float \*sum, int n, float \*p, unsigned \*t) {/c\
__global__ void k(const float *in, float *sum, int n, volatile float *p, unsigned *t) {
/last = atomicAdd(t, 1) == gridDim\.x - 1;/a\
        __threadfence();
17c\
    if (threadIdx.x)\
        v = 0;
/v += p\[i\];/c\
        if (i != blockIdx.x)\
            v += p[i];
