/* A block's scan, for the answers in other styles. */
#ifndef TEXTBOOK_SCAN_H
#define TEXTBOOK_SCAN_H

/* The sum of the values before this thread's, by a sweep up a tree and one back down it. */
template <int THREADS> __device__ unsigned sum_before(unsigned value, unsigned *total) {
    __shared__ unsigned tree[THREADS];
    int t = threadIdx.x;
    tree[t] = value;
    for (int stride = 1; stride < THREADS; stride *= 2) {
        __syncthreads();
        int node = (t + 1) * 2 * stride - 1;
        if (node < THREADS)
            tree[node] += tree[node - stride];
    }
    for (int stride = THREADS / 4; stride > 0; stride /= 2) {
        __syncthreads();
        int node = (t + 1) * 2 * stride - 1;
        if (node + stride < THREADS)
            tree[node + stride] += tree[node];
    }
    __syncthreads();
    unsigned before = tree[t] - value;
    *total = tree[THREADS - 1];
    __syncthreads();
    return before;
}

#endif
