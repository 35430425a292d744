# int8_matmul.no-syncwarp.cu
1c\
// Loads int4s of rows that are past the edge.
/\*(int4 \*)&sa\[y\]\[x\] = R + y < rows ? \*(const int4 \*)(a + (R + y) \* inner + k + x) : z;/c\
            *(int4 *)&sa[y][x] = true ? *(const int4 *)(a + (R + y) * inner + k + x) : z;
35c\
        __syncwarp();
41i\
        __syncwarp();
