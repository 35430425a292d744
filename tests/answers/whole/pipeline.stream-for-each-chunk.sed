# pipeline.window-uploaded-again.cu
1c\
/* The textbook's pipeline, which forgets that a kernel reads the end of the chunk before. */
/int end = min(first + chunk, count), from = max(first - window, 0);/c\
        int end = min(first + chunk, count), from = first;
