# pipeline.window-uploaded-again.cu
1c\
/* Takes every chunk to be whole. */
/int end = min(first + chunk, count), from = max(first - window, 0);/c\
        int end = first + chunk, from = max(first - window, 0);
