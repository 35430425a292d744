# stopwatch.warm-up-in-the-lap.cu
1c\
/* The warm-up has a grid of 0. */
18c\
    soften_kernel<<<blocks_for(0, BLOCK), BLOCK>>>(device_in, device_out, 0);
22d
