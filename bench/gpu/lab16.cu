/* The contest of lab 16, on the task's own scene at full size. */
#include "contest.h"
#include "lab16.h"

#include "grader/tasks/lab16/scenes.h"

static cudaError_t project(const Bench &bench) {
    enum { WIDTH = 2048, HEIGHT = 1536, TRIANGLES = 40000 };
    std::vector<Triangle> scene(TRIANGLES);
    paint_scene(VALLEY, 1, WIDTH, HEIGHT, scene.data(), TRIANGLES);
    CHECK(cudaMemcpy(bench.in, scene.data(), TRIANGLES * sizeof(Triangle), cudaMemcpyHostToDevice));
    CONTEST(render, "40,000 triangles, 2048 x 1536", KERNELS_ONLY, (const Triangle *)bench.in,
            TRIANGLES, (uchar4 *)bench.out, WIDTH, HEIGHT);
    return cudaSuccess;
}

LAB(lab16, project);
