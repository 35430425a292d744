# render.first-2048.cu
1c\
// Decides coverage in floats.
19i\
}\
__device__ bool fc(Triangle t, int x, int y) {\
    bool k = true;\
    for (int c = 0; c < 3; c++) {\
        int n = (c + 1) % 3;\
        k &= __fmul_rn(t.x[n] - t.x[c], y - t.y[c]) >= __fmul_rn(t.y[n] - t.y[c], x - t.x[c]);\
    }\
    return k;
/if (covers(t, x, y))/c\
                if (fc(t, x, y))
/count = min(count, 2048);/d
