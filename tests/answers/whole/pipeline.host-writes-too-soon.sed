# pipeline.window-uploaded-again.cu
1c\
/* The host sets the first rank while a copy may still be writing it. */
/for (int i = 0; i < STREAMS; i++) {/i\
    ranks[0] = 0;
