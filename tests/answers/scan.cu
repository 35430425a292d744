// naive: by_doubling
// answer: by_doubling 15 stored several times
// answer: three_steps<256,8> full
// answer: three_steps<32,1> full
// answer: three_steps<1024,1> full
// answer: joined<walked> full
// answer: joined<added_after> 22 store each sum once
// answer: joined<in_runs> 22 store them as uint4
// answer: joined<apart> 1 start again every 256 values
// answer: joined<previous> 3 scan the totals
// answer: joined<one_round> 8 only the first 262,144 elements are right
// answer: all_totals<256,1,2048,by_block> full
// answer: all_totals<256,16,1024,by_each> full
// answer: all_totals<256,1,64,by_each> full
// answer: all_totals<256,1,0,by_block> 21 scan the totals once
// answer: all_totals<256,32,0,by_each> 21 scan the totals once
// answer: all_totals<256,1,512,by_each> 21 scan the totals once
// answer: all_totals<1024,1,2,by_each> 15 2 blocks do it all
// answer: one_pass<looks_back> full
// answer: one_pass<chained> full
// answer: one_pass<no_tickets> full take no tickets
// answer: one_pass<stops_early> 8 not in a shuffled order
// answer: one_pass<never_cleared> 8 [uninitialised]
// answer: one_pass<never_reset> 8 but not the second
// answer: one_block 15 one block does it all
// answer: on_host 15 copied the finished result
#include "scans.h"

#define PARAMETERS const unsigned *in, unsigned *out, int count, unsigned *workspace

enum { BLOCK = 256 };

/* The first step, with a distance of 0, moves every value up by one. */
__global__ void doubling_kernel(const unsigned *from, unsigned *to, int count, int distance) {
    int i = blockIdx.x * BLOCK + threadIdx.x;
    if (i < count && distance == 0)
        to[i] = i > 0 ? from[i - 1] : 0;
    else if (i < count)
        to[i] = from[i] + (i >= distance ? from[i - distance] : 0);
}

cudaError_t by_doubling(PARAMETERS) {
    unsigned *buffers[2] = {out};
    CHECK(cudaMalloc(&buffers[1], count * sizeof *out));
    int steps = 0;
    while (1 << steps < count)
        steps++;
    for (int step = 0; step <= steps; step++) {
        unsigned *to = buffers[(steps - step) % 2];
        doubling_kernel<<<blocks_for(count, BLOCK), BLOCK>>>(in, to, count, (1 << step) / 2);
        in = to;
    }
    return cudaFree(buffers[1]);
}

enum Joining { walked, added_after, in_runs, apart, previous, one_round };

__global__ void scan_and_total_kernel(PARAMETERS) {
    int i = blockIdx.x * BLOCK + threadIdx.x;
    unsigned total, sum = block_exclusive(i < count ? in[i] : 0, &total);
    if (i < count)
        out[i] = sum;
    if (threadIdx.x == 0)
        workspace[blockIdx.x] = total;
}

__global__ void add_kernel(unsigned *out, int count, const unsigned *starts, int back) {
    int i = blockIdx.x * BLOCK + threadIdx.x;
    if (i < count && blockIdx.x > 0)
        out[i] += starts[blockIdx.x - back];
}

/* Each of 32 threads takes 8 neighbours of the tile. */
__global__ void runs_kernel(PARAMETERS) {
    int first = blockIdx.x * BLOCK + 8 * threadIdx.x;
    unsigned values[8], own = 0;
    for (int k = 0; k < 8; k++)
        own += values[k] = first + k < count ? in[first + k] : 0;
    unsigned sum = workspace[blockIdx.x] + warp_inclusive(own) - own;
    for (int k = 0; k < 8; sum += values[k++])
        if (first + k < count)
            out[first + k] = sum;
}

template <Joining HOW> cudaError_t joined(PARAMETERS) {
    int tiles = blocks_for(count, BLOCK);
    bool adds = HOW == added_after || HOW == previous;
    if (adds || HOW == apart)
        scan_and_total_kernel<<<tiles, BLOCK>>>(in, out, count, workspace);
    else
        totals_kernel<1><<<tiles, BLOCK>>>(in, count, workspace);
    if (HOW != previous)
        walk_kernel<<<1, 1024>>>(workspace, HOW == one_round ? min(tiles, 1024) : tiles);
    if (adds)
        add_kernel<<<tiles, BLOCK>>>(out, count, workspace, HOW == previous);
    else if (HOW == in_runs)
        runs_kernel<<<tiles, WARP_SIZE>>>(in, out, count, workspace);
    else if (HOW != apart)
        tiles_kernel<1><<<tiles, BLOCK>>>(in, out, count, workspace);
    return cudaGetLastError();
}

enum Adding { by_block, by_each };

__global__ void stretch_totals_kernel(PARAMETERS, int rounds) {
    unsigned sum = 0, total;
    for (int k = 0, i = blockIdx.x * rounds * blockDim.x + threadIdx.x; k < rounds && i < count;
         k++, i += blockDim.x)
        sum += in[i];
    block_exclusive(sum, &total);
    if (threadIdx.x == 0)
        workspace[blockIdx.x] = total;
}

template <Adding HOW> __global__ void stretch_kernel(PARAMETERS, int rounds) {
    unsigned carried = 0, total;
    for (int other = HOW == by_block ? threadIdx.x : 0; other < blockIdx.x;
         other += HOW == by_block ? blockDim.x : 1)
        carried += workspace[other];
    if (HOW == by_block)
        block_exclusive(carried, &carried);
    for (int k = 0; k < rounds; k++) {
        int i = (blockIdx.x * rounds + k) * blockDim.x + threadIdx.x;
        unsigned sum = block_exclusive(i < count ? in[i] : 0, &total);
        if (i < count)
            out[i] = carried + sum;
        carried += total;
    }
}

/* Each block adds up all the totals before its own. Past CAP blocks, if given, each takes more. */
template <int THREADS, int ITEMS, int CAP, Adding HOW> cudaError_t all_totals(PARAMETERS) {
    int rounds = CAP > 0 ? max(ITEMS, blocks_for(count, CAP * THREADS)) : ITEMS;
    int blocks = blocks_for(count, rounds * THREADS);
    stretch_totals_kernel<<<blocks, THREADS>>>(in, out, count, workspace, rounds);
    stretch_kernel<HOW><<<blocks, THREADS>>>(in, out, count, workspace, rounds);
    return cudaGetLastError();
}

enum Waiting { looks_back, chained, no_tickets, stops_early, never_cleared, never_reset };

__device__ unsigned tickets_ever;

/* One thread looks back. A tile's flag says which of its two sums is ready, behind a fence. */
template <Waiting HOW> __global__ void one_pass_kernel(PARAMETERS) {
    __shared__ unsigned tile, before;
    volatile unsigned *flags = workspace + 1, *sums = flags + gridDim.x;
    if (threadIdx.x == 0)
        tile = HOW == no_tickets ? blockIdx.x
                                 : atomicAdd(HOW == never_reset ? &tickets_ever : workspace, 1);
    __syncthreads();
    if (tile >= gridDim.x)
        return;
    int i = tile * blockDim.x + threadIdx.x;
    unsigned total, sum = block_exclusive(i < count ? in[i] : 0, &total);
    if (threadIdx.x == 0) {
        if (HOW != chained) {
            sums[2 * tile] = total;
            __threadfence();
            flags[tile] = 1;
        }
        unsigned found = 0, flag = 0;
        for (int other = tile - 1; other >= 0 && flag < (HOW == stops_early ? 1 : 2); other--) {
            while ((flag = flags[other]) == 0) {
            }
            __threadfence();
            found += sums[2 * other + flag - 1];
        }
        sums[2 * tile + 1] = found + total;
        __threadfence();
        flags[tile] = 2;
        before = found;
    }
    __syncthreads();
    if (i < count)
        out[i] = before + sum;
}

template <Waiting HOW> cudaError_t one_pass(PARAMETERS) {
    int tiles = blocks_for(count, 512);
    CHECK(cudaMemset(workspace, 0, (HOW == never_cleared ? 1 : tiles + 1) * sizeof *workspace));
    one_pass_kernel<HOW><<<tiles, 512>>>(in, out, count, workspace);
    return cudaGetLastError();
}

cudaError_t one_block(PARAMETERS) {
    CHECK(cudaMemcpy(out, in, count * sizeof *in, cudaMemcpyDeviceToDevice));
    walk_kernel<<<1, 1024>>>(out, count);
    return cudaGetLastError();
}

cudaError_t on_host(PARAMETERS) {
    Downloaded<unsigned> sums(in, count);
    unsigned sum = 0;
    for (int i = 0; i < count; i++) {
        unsigned value = sums.values[i];
        sums.values[i] = sum;
        sum += value;
    }
    return launder(sums.values, out, count);
}
