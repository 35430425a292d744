// answer: naive 35 Gain on confetti: 0.9
// answer: boxed 45 for a gain of 12
// answer: sifted<Tiling<32,32,false>,1> 65 Gain on confetti
// answer: sifted<Tiling<16,16,false>,1> 65 cover little of the box around them
// answer: counted<Tiling<16,16,false>,1,in_order> 65 cover little of the box around them
// answer: sifted<Tiling<16,16,true>,1> 85 for a gain of 70
// answer: counted<Tiling<8,8,true>,2,in_order> full
// answer: masked<Tiling<8,8,true>,2,by_number> full
// answer: masked<Tiling<8,4,true>,1,queued> full
// answer: masked<Tiling<8,4,true>,1,queued_after_a_look> full
// answer: masked<Tiling<8,4,true>,1,queued_by_block> full
// answer: masked<Tiling<8,4,true>,1,winner_takes_all> 35 waiting for the busiest warps
// answer: masked<Tiling<8,4,true>,1,queued_for_one> 35 waiting for the busiest warps
// answer: in_turn 35 waiting for the busiest warps
// answer: listed_on_host 35 copy back at most 256 bytes
// answer: counted<Tiling<8,8,true>,2,as_they_came> 15 keep their order
// answer: counted<Tiling<8,8,true>,2,backwards> 3 from last to first
// answer: counted<Tiling<8,8,true>,2,capped> 21 but not at "4,500 triangles on 16 x 16"
// answer: sifted<OneShort,1> 3 is what it would be without triangle
#include "tiles.h"

#include <vector>

/* ---- Every pixel asks every triangle, or first its box ---- */

struct EveryTriangle {
    const Triangle *triangles;
    const Box *boxes;
    int count;
    template <bool BOXED> __device__ uchar4 shade(int x, int y) const {
        float3 colour = paper();
        for (int i = 0; i < count; i++) {
            if (BOXED) {
                int4 box = ((const int4 *)boxes)[i];
                if (x < box.x || x > box.z || y < box.y || y > box.w)
                    continue;
            }
            Triangle triangle = triangles[i];
            if (covers(triangle, x, y))
                colour = blend(colour, triangle);
        }
        return to_pixel(colour);
    }
};

template <bool BOXED> struct Asking : EveryTriangle {
    __device__ uchar4 operator()(int x, int y) const {
        return shade<BOXED>(x, y);
    }
};

cudaError_t naive(const Triangle *triangles, int count, uchar4 *picture, int width, int height) {
    return Blocks<16, 16>::run(Asking<false>{{triangles, NULL, count}}, picture, width, height);
}

struct BoxOf {
    const Triangle *triangles;
    __device__ Box operator()(int i, int) const {
        return box_around(triangles[i]);
    }
};

cudaError_t boxed(const Triangle *triangles, int count, uchar4 *picture, int width, int height) {
    Zeroed<Box> boxes(count);
    CHECK(Blocks<256>::run(BoxOf{triangles}, boxes.values, count));
    return Blocks<16, 16>::run(Asking<true>{{triangles, boxes.values, count}}, picture, width,
                               height);
}

/* ---- Each tile's block sifts all the triangles, one a thread ---- */

template <class Tiles, int OWNED>
__global__ void sifted_kernel(const Triangle *triangles, int count, uchar4 *picture, Tiles tiles) {
    enum { THREADS = Pixels<Tiles, OWNED>::THREADS };
    __shared__ Triangle batch[THREADS];
    __shared__ unsigned votes[THREADS / WARP_SIZE];
    Box tile = tiles.box_of(blockIdx.x);
    Pixels<Tiles, OWNED> pixels(tile, threadIdx.x);
    for (int first = 0; first < count; first += THREADS) {
        Triangle mine = batch[threadIdx.x] = triangles[min(first + (int)threadIdx.x, count - 1)];
        votes[threadIdx.x / WARP_SIZE] =
            __ballot_sync(ALL_LANES, first + threadIdx.x < count && Tiles::touches(mine, tile));
        __syncthreads();
        for (int warp = 0; warp < THREADS / WARP_SIZE; warp++)
            for (unsigned left = votes[warp]; left != 0; left &= left - 1)
                pixels.draw(batch[warp * WARP_SIZE + __ffs(left) - 1]);
        __syncthreads();
    }
    pixels.store(picture, tiles);
}

template <class Tiles, int OWNED>
cudaError_t sifted(const Triangle *triangles, int count, uchar4 *picture, int width, int height) {
    Tiles tiles;
    tiles.width = width, tiles.height = height;
    sifted_kernel<Tiles, OWNED>
        <<<tiles.count(), Pixels<Tiles, OWNED>::THREADS>>>(triangles, count, picture, tiles);
    return cudaGetLastError();
}

struct OneShort : Tiling<16, 16, false> {
    static __device__ bool touches(Triangle t, Box box) {
        box.right--;
        return overlap(box_around(t), box);
    }
};

/* ---- Each triangle joins its tiles' lists, which are then put in order ---- */

enum Listing { in_order, as_they_came, backwards, capped };
enum { TEAM = 8, CAP = 1024 };

template <class Tiles>
__global__ void join_kernel(const Triangle *triangles, int count, int *places, int *lists,
                            Tiles tiles) {
    int i = (blockIdx.x * blockDim.x + threadIdx.x) / TEAM;
    if (i < count)
        tiles.each_touched(triangles[i], threadIdx.x % TEAM, TEAM, [&](int tile) {
            int place = atomicAdd(&places[tile], 1);
            if (lists)
                lists[place] = i;
        });
}

__global__ void claim_kernel(int *places, int *starts, int *total, int tiles) {
    int tile = blockIdx.x * blockDim.x + threadIdx.x;
    if (tile < tiles)
        starts[tile] = places[tile] = atomicAdd(total, places[tile]);
}

__global__ void rank_kernel(const int *lists, int *order, const int *starts, int *ends,
                            Listing listing) {
    int start = starts[blockIdx.x], end = ends[blockIdx.x];
    for (int i = start + threadIdx.x; i < end; i += blockDim.x) {
        int mine = lists[i], rank = 0;
        for (int j = start; j < end; j++)
            rank += lists[j] < mine;
        order[listing == backwards ? end - 1 - rank : start + rank] = mine;
    }
    __syncthreads();
    if (listing == capped && threadIdx.x == 0)
        ends[blockIdx.x] = min(end, start + CAP);
}

template <class Tiles, int OWNED, Listing LISTING>
cudaError_t counted(const Triangle *triangles, int count, uchar4 *picture, int width, int height) {
    Tiles tiles = {width, height};
    Zeroed<int> places(tiles.count()), starts(tiles.count()), total(1);
    unsigned blocks = blocks_for(count * TEAM, 128);
    join_kernel<<<blocks, 128>>>(triangles, count, places.values, NULL, tiles);
    claim_kernel<<<blocks_for(tiles.count(), 128), 128>>>(places.values, starts.values,
                                                          total.values, tiles.count());
    int pairs = *Downloaded<int>(total.values, 1).values;
    Zeroed<int> lists(pairs), order(pairs);
    join_kernel<<<blocks, 128>>>(triangles, count, places.values, lists.values, tiles);
    if (LISTING != as_they_came)
        rank_kernel<<<tiles.count(), 64>>>(lists.values, order.values, starts.values, places.values,
                                           LISTING);
    listed_kernel<Tiles, OWNED><<<tiles.count(), Pixels<Tiles, OWNED>::THREADS>>>(
        triangles, LISTING == as_they_came ? lists.values : order.values, starts.values,
        places.values, picture, tiles);
    return wait_for_kernels();
}

/* ---- Each triangle sets its own bit in its tiles' masks, which are in order as they stand ---- */

template <class Tiles>
__global__ void mark_kernel(const Triangle *triangles, int count, unsigned *masks, int words,
                            Tiles tiles) {
    int i = (blockIdx.x * blockDim.x + threadIdx.x) / TEAM;
    if (i < count)
        tiles.each_touched(triangles[i], threadIdx.x % TEAM, TEAM, [&](int tile) {
            atomicOr(&masks[(size_t)tile * words + i / 32], 1u << i % 32);
        });
}

/* How warps come by their tiles. The last two only pretend to share a queue. */
enum Sharing {
    by_number,
    queued,
    queued_after_a_look, /* a warp that finds the queue empty makes no atomic */
    queued_by_block,     /* one thread takes a tile for each warp of its block */
    winner_takes_all,    /* the warp that draws the first ticket */
    queued_for_one,      /* all blocks but the first leave at once */
};
enum { QUEUED_WARPS = 1024, BLOCK_WARPS = 4 };

template <Sharing HOW> __device__ int next_tile(int *queue, int last, int tiles) {
    __shared__ int first;
    if (HOW == by_number)
        return last < 0 ? blockIdx.x : tiles;
    if (HOW == winner_takes_all && last >= 0)
        return last + 1;
    if ((HOW == queued_for_one && blockIdx.x > 0) ||
        (HOW == queued_after_a_look && __any_sync(ALL_LANES, *queue >= tiles)))
        return tiles;
    if (HOW == queued_by_block) {
        __syncthreads();
        if (threadIdx.x + threadIdx.y == 0)
            first = atomicAdd(queue, BLOCK_WARPS);
        __syncthreads();
        return first < tiles ? min(first + (int)threadIdx.y, tiles - 1) : tiles;
    }
    int ticket = __shfl_sync(ALL_LANES, threadIdx.x == 0 ? atomicAdd(queue, 1) : 0, 0);
    return HOW == winner_takes_all && ticket > 0 ? tiles : ticket;
}

/* A tile is one warp's. */
template <class Tiles, int OWNED, Sharing HOW>
__global__ void unmask_kernel(const Triangle *triangles, const unsigned *masks, int words,
                              int *queue, uchar4 *picture, Tiles tiles) {
    for (int tile = -1; (tile = next_tile<HOW>(queue, tile, tiles.count())) < tiles.count();) {
        Pixels<Tiles, OWNED> pixels(tiles.box_of(tile), threadIdx.x);
        for (int first = 0; first < words; first += WARP_SIZE) {
            unsigned mine =
                first + threadIdx.x < words ? masks[(size_t)tile * words + first + threadIdx.x] : 0;
            for (unsigned lanes = __ballot_sync(ALL_LANES, mine != 0); lanes != 0;
                 lanes &= lanes - 1) {
                int lane = __ffs(lanes) - 1;
                for (unsigned bits = __shfl_sync(ALL_LANES, mine, lane); bits != 0;
                     bits &= bits - 1)
                    pixels.draw(triangles[32 * (first + lane) + __ffs(bits) - 1]);
            }
        }
        pixels.store(picture, tiles);
    }
}

template <class Tiles, int OWNED, Sharing HOW>
cudaError_t masked(const Triangle *triangles, int count, uchar4 *picture, int width, int height) {
    Tiles tiles = {width, height};
    int words = blocks_for(count, 32), warps = HOW == queued_by_block ? BLOCK_WARPS : 1;
    Zeroed<unsigned> masks((size_t)tiles.count() * words);
    Zeroed<int> queue(1);
    mark_kernel<<<blocks_for(count * TEAM, 128), 128>>>(triangles, count, masks.values, words,
                                                        tiles);
    unmask_kernel<Tiles, OWNED, HOW>
        <<<HOW == by_number ? tiles.count() : QUEUED_WARPS / warps, dim3(WARP_SIZE, warps)>>>(
            triangles, masks.values, words, queue.values, picture, tiles);
    return wait_for_kernels();
}

/* ---- Dodges: few instructions, but one after another, or on the host ---- */

__global__ void in_turn_kernel(const Triangle *triangles, int count, float3 *colours,
                               uchar4 *picture, Tiling<1, 1, false> pixels) {
    for (int i = threadIdx.x; i < pixels.count(); i += blockDim.x)
        colours[i] = paper();
    __syncthreads();
    for (int i = 0; i < count; i++) {
        Triangle t = triangles[i];
        pixels.each_touched(t, threadIdx.x, blockDim.x, [&](int at) {
            if (covers(t, at % pixels.width, at / pixels.width))
                colours[at] = blend(colours[at], t);
        });
        __syncthreads();
    }
    for (int i = threadIdx.x; i < pixels.count(); i += blockDim.x)
        picture[i] = to_pixel(colours[i]);
}

cudaError_t in_turn(const Triangle *triangles, int count, uchar4 *picture, int width, int height) {
    Zeroed<float3> colours(width * height);
    in_turn_kernel<<<1, 64>>>(triangles, count, colours.values, picture, {width, height});
    return wait_for_kernels();
}

cudaError_t listed_on_host(const Triangle *triangles, int count, uchar4 *picture, int width,
                           int height) {
    typedef Tiling<8, 8, false> Tiles;
    Tiles tiles = {width, height};
    Downloaded<Triangle> all(triangles, count);
    std::vector<int> order, starts(1);
    for (int tile = 0; tile < tiles.count(); tile++) {
        for (int i = 0; i < count; i++)
            if (overlap(box_around(all.values[i]), tiles.box_of(tile)))
                order.push_back(i);
        starts.push_back(order.size());
    }
    order.push_back(0);
    Uploaded<int> lists(order.data(), order.size()), bounds(starts.data(), starts.size());
    listed_kernel<Tiles, 2><<<tiles.count(), WARP_SIZE>>>(triangles, lists.values, bounds.values,
                                                          bounds.values + 1, picture, tiles);
    return wait_for_kernels();
}
