# spmv_rows.whole-by-chance.cu
1c\
// All lanes start at the row's first entry.
/for (int e = starts\[row\] + lane; e < starts\[row + 1\]; e += 32)/c\
    for (int e = starts[row]; e < starts[row + 1]; e += 32)
/y\[row\] = 32 \* sum;/c\
        y[row] = sum;
