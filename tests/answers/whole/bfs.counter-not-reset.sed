# bfs.grid-for-the-whole-graph.cu
1c\
// The queue's counter is cleared only once.
/CHECK(cudaMemset(cnt, 0, 4));/,+2c\
        if (level == 1)\
            CHECK(cudaMemset(cnt, 0, 4));\
        ex<<<blocks_for(n, 8), 256>>>(st, nb, lv, f, n, nx, cnt, level);
