# render.first-2048.cu
1c\
// Rounds the colour after every blend.
/if (covers(t, x, y))/c\
                if (covers(t, x, y)) {
/colour = blend(colour, t);/a\
                    colour = make_float3(rintf(colour.x), rintf(colour.y), rintf(colour.z));\
                }
/count = min(count, 2048);/d
