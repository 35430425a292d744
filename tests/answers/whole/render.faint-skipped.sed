# render.first-2048.cu
1c\
// Skips triangles with an opacity under 4.
/if (covers(t, x, y))/c\
                if (t.opacity > 3 && covers(t, x, y))
/count = min(count, 2048);/d
