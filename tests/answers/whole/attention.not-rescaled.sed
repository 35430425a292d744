# attention.first-score-in-double.cu
1c\
/* The weighted values are not rescaled when the maximum grows. */
/float q\[32\];/,+1c\
    float q[32], o[32], top = -FLT_MAX, sum = 0;
/if (start + j == 0)/,+3c\
            float next = fmaxf(top, s), f = expf(top - next), p = expf(s - next);\
            sum = sum * f + p;\
            top = next;
