# staged_matmul.copies-half-way.cu
1c\
// Waits for the next slices after the first of 16 products.
/__syncthreads();/a\
        if (k + 32 < inner)\
            cp(s ^ 1, k + 32);
/if (m == 16 && k + 32 < inner)/,+1d
33c\
            U for (int i = 0; i < 4; i++) U for (int j = 0; j < 2; j++) {
/wmma::mma_sync(S\[i\]\[j\], A\[i\], B\[j\], S\[i\]\[j\]);/a\
                if (m + i + j == 0)\
                    __pipeline_wait_prior(0);\
            }
