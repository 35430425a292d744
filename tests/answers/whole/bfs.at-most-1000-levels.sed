# bfs.grid-for-the-whole-graph.cu
1c\
// The search gives up after 1,000 levels.
/for (int level = 1; n; level++) {/c\
    for (int level = 1; n && level < 1000; level++) {
/int blocks = max(blocks_for(V, 256), blocks_for(n, 8));/,+1c\
        ex<<<blocks_for(n, 8), 256>>>(st, nb, lv, f, n, nx, cnt, level);
