# last_block.only-the-writer-fences.cu
1c\
/* Partial sums are stored in the order of arrival. */
/__global__ void k(const float \*in, float \*sum, int n, float \*p, unsigned \*t) {/c\
__global__ void k(const float *in, float *sum, int n, volatile float *p, unsigned *t) {
/p\[blockIdx\.x\] = v;/c\
        p[atomicAdd(t, 1u << 16) >> 16] = v;
/last = atomicAdd(t, 1) == gridDim\.x - 1;/c\
        last = (atomicAdd(t, 1) & 0xffff) == gridDim.x - 1;\
        __threadfence();
