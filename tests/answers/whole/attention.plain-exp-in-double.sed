# attention.first-score-in-double.cu
1c\
/* Subtracts no maximum, and takes exp in doubles. */
/double o\[32\], sum = 0, first = 0;/c\
    double o[32], sum = 0;
/if (start + j == 0)/,+2c\
            double p = exp((double)s);
