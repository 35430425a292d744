# render.first-2048.cu
1c\
// Lanes with no pixel return before the votes.
/int l = threadIdx\.x, X = blockIdx\.x \* 8, Y = blockIdx\.y \* 4, x = X + l % 8, y = Y + l \/ 8;/a\
    if (x >= width || y >= height)\
        return;
/count = min(count, 2048);/d
