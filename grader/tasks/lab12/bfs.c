/* bfs: work in proportion to the frontier, on a map that is deep, and hubs shared among lanes, in a
 * network that is shallow. */
#include "graphs.h"

#include <math.h>

enum { UNREACHED = -1, SPARE_INTS = 64 };

static const SharedConstant constants[] = {AS_IN_HEADER(UNREACHED), AS_IN_HEADER(SPARE_INTS)};

enum { STARTS, NEIGHBOURS, VERTICES, SOURCE, LEVELS, SCRATCH };

static const Parameter parameters[] = {
    [STARTS] = {"starts", &type_int, .pass = DEVICE_IN},
    [NEIGHBOURS] = {"neighbours", &type_int, .pass = DEVICE_IN},
    [VERTICES] = {"vertices", &type_int, .pass = BY_VALUE},
    [SOURCE] = {"source", &type_int, .pass = BY_VALUE},
    [LEVELS] = {"levels", &type_int, .pass = DEVICE_OUT},
    [SCRATCH] = {"scratch", &type_int, .pass = DEVICE_WORKSPACE},
};

/* The sizes are the vertices, and the kind of graph. */
enum { MAP, NETWORK, ROAD, LAYERS };
enum { SMALL_NETWORK = 4 };

static const Case cases[] = {
    {.size = {1, ROAD}},
    {"tiny: {0 vertex|vertices}", .size = {8, NETWORK}, .tiny = true},
    {.size = {300, ROAD}},
    {.size = {257, LAYERS}},
    [SMALL_NETWORK] = {.size = {1025, NETWORK}},
    {.size = {100003, MAP}, .measured = true},
    {.size = {8009, NETWORK}, .measured = true},
};

/* A frontier of over 2^16 vertices, and over 2^10 levels. */
static const Case further[] = {{.size = {150001, NETWORK}}, {.size = {1100, ROAD}}};

/* What the search comes to. */
typedef struct Reach {
    uint64_t vertices, edges, levels, largest_degree;
} Reach;

static void search(Problem *problem, int source, int *levels) {
    const int *starts = problem->arguments[STARTS].given;
    const int *neighbours = problem->arguments[NEIGHBOURS].given;
    int *queue = problem_scratch(problem, (size_t)problem->size[0], sizeof *queue);
    Reach *reach = problem->notes = problem_scratch(problem, 1, sizeof *reach);
    for (int vertex = 0; vertex < problem->size[0]; vertex++)
        levels[vertex] = UNREACHED;
    levels[source] = 0;
    queue[reach->vertices++] = source;
    for (uint64_t place = 0; place < reach->vertices; place++) {
        int vertex = queue[place];
        uint64_t degree = (uint64_t)(starts[vertex + 1] - starts[vertex]);
        reach->edges += degree;
        reach->largest_degree = degree > reach->largest_degree ? degree : reach->largest_degree;
        reach->levels = (uint64_t)levels[vertex] + 1;
        for (int edge = starts[vertex]; edge < starts[vertex + 1]; edge++)
            if (levels[neighbours[edge]] == UNREACHED) {
                levels[neighbours[edge]] = levels[vertex] + 1;
                queue[reach->vertices++] = neighbours[edge];
            }
    }
}

static void prepare(Problem *problem) {
    static void (*const builders[])(Graph *) = {
        [MAP] = graph_map, [NETWORK] = graph_network, [ROAD] = graph_road, [LAYERS] = graph_layers};
    int vertices = problem->size[0];
    Graph graph = graph_build(problem, vertices, builders[problem->size[1]]);
    graph_list(&graph, problem_input(problem, STARTS, shape_1d(vertices + 1)),
               problem_input(problem, NEIGHBOURS, shape_1d(graph.edge_count)));
    problem_set_int(problem, VERTICES, vertices);
    problem_set_int(problem, SOURCE, graph.source);
    problem_workspace(problem, SCRATCH, shape_1d(2 * vertices + SPARE_INTS));
    search(problem, graph.source, problem_output(problem, LEVELS, shape_1d(vertices)));
    /* Levels come one after another, however many threads there are. One thread alone would take
     * well over 4 instructions an edge. */
    const Reach *reach = problem->notes;
    problem->steps = problem->size[1] == ROAD ? 1 : 32 * reach->edges;
}

static uint64_t reached(const Problem *problem) {
    return ((const Reach *)problem->notes)->vertices;
}

/* Of the launches that load something, which leaves out those that only clear. */
typedef struct Grids {
    uint64_t launches, blocks, threads; /* in all */
    uint64_t widest, block_of_widest;   /* in threads */
    uint64_t widest_launches;
} Grids;

static Grids grids_of_launches(Launches launches) {
    Grids grids = {0};
    for (size_t i = 0; i < launches.count; i++) {
        const LaunchCounts *launch = &launches.each[i];
        if (launch->counts.of[COUNTER_GLOBAL_LOAD_REQUESTS] == 0)
            continue;
        uint64_t blocks = (uint64_t)launch->grid.x * launch->grid.y * launch->grid.z;
        uint64_t threads = launch->counts.of[COUNTER_THREADS];
        grids.launches++;
        grids.blocks += blocks;
        grids.threads += threads;
        if (threads > grids.widest) {
            grids.widest = threads;
            grids.block_of_widest = threads / blocks;
            grids.widest_launches = 0;
        }
        grids.widest_launches += threads == grids.widest;
    }
    return grids;
}

static Grids grids_of(const Evidence *evidence) {
    return grids_of_launches((Launches){evidence->launches, evidence->launch_count});
}

static bool ignores_the_frontier(Grids grids) {
    return 2 * grids.widest_launches >= grids.launches;
}

/* Whether the grid is the same for a graph `growth` times as large, or has grown clearly less. */
static bool falls_behind(Grids small, Grids large, double growth) {
    return large.widest == small.widest ||
           (ignores_the_frontier(small) && ignores_the_frontier(large) &&
            large.widest > small.widest &&
            (double)large.widest < 0.9 * growth * (double)(small.widest - small.block_of_widest));
}

/* A cap may lie beyond every case. It takes another run to see that, so this looks there only for a
 * grid that follows the map's size. */
static bool grid_is_capped(const Evidence *evidence) {
    enum { FROM_MAP_TO_FULL_SIZE = 10 };
    const Evidence *other = evidence_of_case(evidence, SMALL_NETWORK);
    if (!other)
        return false;
    Grids here = grids_of(evidence);
    Grids there = grids_of(other);
    double growth = (double)evidence->problem->size[0] / other->problem->size[0];
    if (falls_behind(there, here, growth))
        return true;
    if (evidence->problem->size[1] != MAP || !ignores_the_frontier(here) ||
        here.widest < there.widest)
        return false;
    Grids beyond =
        grids_of_launches(evidence_launches_with_more_data(evidence, FROM_MAP_TO_FULL_SIZE));
    return falls_behind(here, beyond, FROM_MAP_TO_FULL_SIZE);
}

/* Such a grid cannot know how small a frontier is until its warps have looked. That costs the same
 * however large the graph. */
static uint64_t looks_of_fixed_grid(const Evidence *evidence) {
    uint64_t levels = ((const Reach *)evidence->problem->notes)->levels;
    return grid_is_capped(evidence) ? grids_of(evidence).widest / WARP_LANES * (levels + 1) : 0;
}

/* Every warp of a block that has one vertex to itself must find out where that vertex's edges are.
 */
static uint64_t looks(const Evidence *evidence) {
    const Reach *reach = evidence->problem->notes;
    Grids grids = grids_of(evidence);
    uint64_t of_fixed_grid = looks_of_fixed_grid(evidence);
    bool block_each =
        2 * grids.blocks > reach->vertices && grids.blocks <= reach->vertices + reach->levels;
    return of_fixed_grid == 0 && block_each ? grids.threads / WARP_LANES : of_fixed_grid;
}

static uint64_t leeway_of_requests(const Evidence *evidence) {
    return 3 * looks(evidence);
}

/* A sound search loads about one level for each edge. This holds whatever the grid. */
static const char *test_levels(const Evidence *evidence) {
    enum { MOST_PASSES = 16 };
    const Problem *problem = evidence->problem;
    const Reach *reach = problem->notes;
    uint64_t sectors = evidence->outcomes[LEVELS].counts.of[COUNTER_GLOBAL_LOAD_SECTORS];
    uint64_t a_pass = problem_bytes(problem, LEVELS) / SECTOR_BYTES + 1;
    if (sectors <= MOST_PASSES * a_pass + 4 * reach->edges)
        return NULL;
    return problem_text(problem, "your kernels load as much as %s passes over `levels` would",
                        problem_digits(problem, sectors / a_pass));
}

/* Threads that only find themselves past the frontier's end load nothing, but still cost time. */
static bool launches_too_many(const Evidence *evidence) {
    enum { FOR_A_VERTEX = 256, FOR_A_LEVEL = 4096, PASSES = 4 };
    const Reach *reach = evidence->problem->notes;
    return evidence->total.of[COUNTER_THREADS] >
           FOR_A_VERTEX * reach->vertices + FOR_A_LEVEL * reach->levels +
               PASSES * (problem_count(evidence->problem, LEVELS) + WARP_LANES * looks(evidence));
}

static const char *test_frontier(const Evidence *evidence) {
    const Problem *problem = evidence->problem;
    const char *amiss = test_levels(evidence);
    if (amiss || !launches_too_many(evidence))
        return amiss;
    return problem_text(problem, "%s threads are launched, to reach %s vertices",
                        problem_digits(problem, evidence->total.of[COUNTER_THREADS]),
                        problem_digits(problem, reached(problem)));
}

static const char *advise_frontier(const Evidence *evidence) {
    const Problem *problem = evidence->problem;
    const Reach *reach = problem->notes;
    uint64_t threads = evidence->total.of[COUNTER_THREADS];
    if (test_levels(evidence) || evidence->outcomes[SCRATCH].counts.of[COUNTER_GLOBAL_ATOMICS] +
                                         evidence->elsewhere.of[COUNTER_GLOBAL_ATOMICS] ==
                                     0)
        return NULL;
    if (evidence->outcomes[NEIGHBOURS].counts.of[COUNTER_GLOBAL_LOAD_BYTES] >
        3 * reach->edges * sizeof(int))
        return "edges are loaded many times over: let each level expand only the vertices that the "
               "level before it claimed, and load each edge in one lane";
    if (launches_too_many(evidence) || threads > 128 * reach->vertices)
        return "far more threads are launched than the frontier has work for: copy its size to the "
               "host, and launch at most a warp or so for each of its vertices";
    return NULL;
}

static bool one_block_works(const Evidence *evidence) {
    uint64_t in_lone_blocks = 0;
    for (size_t i = 0; i < evidence->launch_count; i++) {
        const LaunchCounts *launch = &evidence->launches[i];
        if (launch->grid.x * launch->grid.y * launch->grid.z == 1)
            in_lone_blocks += launch->counts.of[COUNTER_GLOBAL_LOAD_BYTES];
    }
    return in_lone_blocks > evidence->total.of[COUNTER_GLOBAL_LOAD_BYTES] / 4 * 3;
}

#define INSTRUCTIONS_AN_EDGE 6

/* Only the network is shallow enough for a kernel that runs all levels to be judged by this. */
static const char *test_hubs(const Evidence *evidence) {
    const Problem *problem = evidence->problem;
    uint64_t degree = ((const Reach *)problem->notes)->largest_degree;
    if (problem->size[1] != NETWORK)
        return NULL;
    if (one_block_works(evidence))
        return "one block does nearly all of it, though a frontier has thousands of vertices";
    for (size_t i = 0; i < evidence->launch_count; i++) {
        const LaunchCounts *launch = &evidence->launches[i];
        uint64_t longest = launch->counts.of[COUNTER_LONGEST_WARP];
        if (longest > INSTRUCTIONS_AN_EDGE * degree)
            return problem_text(problem,
                                "one warp of %s runs %s instructions; the largest hub has %s "
                                "edges, so the limit is %s",
                                launch->kernel, problem_digits(problem, longest),
                                problem_digits(problem, degree),
                                problem_digits(problem, INSTRUCTIONS_AN_EDGE * degree));
    }
    return NULL;
}

static const char *advise_hubs(const Evidence *evidence) {
    return one_block_works(evidence) ? "let the grid grow with the frontier" : NULL;
}

static const Rule rules[] = {
    /* On the map, a warp for each vertex of the frontier takes 5 for each vertex reached, and a
     * thread for each vertex of the graph about 100. */
    {"Work follows the frontier", .points = 8, .counters = COUNTED(GLOBAL_LOAD_REQUESTS),
     .at_most = {MULTIPLE(18, QUANTITY("vertices reached", reached)),
                 FOR_EVERY(4, WARP_LANES, ELEMENTS_OF(LEVELS))},
     .leeway = leeway_of_requests, .test = test_frontier, .advise = advise_frontier,
     .wording = "A grid that has stopped growing with the graph, or has a block for each vertex of "
                "the frontier, may have 3 more for each warp and level. "
                "Any other is sized by the frontier, and none reads all of `levels` at each level.",
     .help = "most vertices have nothing to do at any one level: keep those of the frontier in a "
             "queue, and launch threads only for them"},
    {"Lanes share a hub", .points = 5, .test = test_hubs, .advise = advise_hubs,
     .wording = "In the network, many blocks work, and no warp runs more than " SPELT(
         INSTRUCTIONS_AN_EDGE) " instructions for each edge of the largest hub.",
     .help = "a level lasts as long as its busiest warp: let the lanes of a warp share a vertex's "
             "edges, as they shared a row in spmv_rows"},
    /* Two are needed. An atomic for each edge takes 5 on the map, and 8 in the network. */
    {"Atomics only for new vertices", .points = 3, .counters = COUNTED(GLOBAL_ATOMICS),
     .at_most = {MULTIPLE(4, QUANTITY("vertices reached", reached))}, .leeway = looks_of_fixed_grid,
     .wording = "A grid that has stopped growing may have one more for each warp and level.",
     .help = "most edges lead to a vertex that has its level already: load that first, and use an "
             "atomic only if it is UNREACHED"},
};

static const char *explain(const Evidence *evidence) {
    const Problem *problem = evidence->problem;
    const BufferOutcome *outcome = &evidence->outcomes[LEVELS];
    const int *expected = problem->arguments[LEVELS].expected;
    const int *got = outcome->got;
    /* A search that a failed call has cut short did not choose to stop. */
    if (evidence->returned != problem->status)
        return NULL;
    int deepest = 0;
    for (int vertex = 0; got && vertex < problem->size[0]; vertex++) {
        if (outcome->unset && outcome->unset[vertex])
            return NULL;
        deepest = got[vertex] > deepest ? got[vertex] : deepest;
    }
    bool stops_early = got != NULL;
    bool differs = false;
    for (int vertex = 0; stops_early && vertex < problem->size[0]; vertex++) {
        stops_early = got[vertex] == (expected[vertex] <= deepest ? expected[vertex] : UNREACHED);
        differs |= got[vertex] != expected[vertex];
    }
    if (!stops_early || !differs)
        return NULL;
    return problem_text(problem,
                        "all is right up to level %d, and nothing further is reached: the search "
                        "must go on from each new frontier until one is empty",
                        deepest);
}

/* Levels go from yellow to blue, with every fourth darker, like the contours of a map. */
static void present(const Evidence *evidence, Display *display) {
    enum { ZOOM = 4, CONTOUR = 4 };
    const Reach *reach = evidence->problem->notes;
    const int *levels = evidence->outcomes[LEVELS].got;
    bool is_map = evidence->problem->size[1] == MAP;
    display_remark(display, "%s of the %s's vertices are reached, in %s levels",
                   problem_digits(evidence->problem, reach->vertices), is_map ? "map" : "graph",
                   problem_digits(evidence->problem, reach->levels));
    if (!is_map)
        return;
    Colour *pixel =
        display_picture(display, "levels", "Your levels on the map's island, from yellow to blue.",
                        ZOOM * MAP_WIDTH, ZOOM * MAP_HEIGHT);
    for (int y = 0; y < ZOOM * MAP_HEIGHT; y++)
        for (int x = 0; x < ZOOM * MAP_WIDTH; x++) {
            int level = levels[y / ZOOM * MAP_WIDTH + x / ZOOM];
            double far = (double)level / (double)reach->levels;
            double light = level % CONTOUR == 0 ? 0.75 : 1;
            *pixel++ = level == UNREACHED ? (Colour){238, 240, 243}
                                          : (Colour){(uint8_t)(light * (255 - 225 * far)),
                                                     (uint8_t)(light * (220 - 140 * sqrt(far))),
                                                     (uint8_t)(light * (60 + 150 * far))};
        }
}

DEFINE_TASK(.name = "bfs", .summary = "Find how far each vertex of a graph is from one of them.",
            PARAMETERS(parameters), CONSTANTS(constants), CASES(cases), FURTHER(further),
            .case_name = "{?1 a map|a network|a road|layers} of {~0 vertex|vertices}",
            .hardware = {.size = {1 << 20, NETWORK}}, .never_predicted = true, .prepare = prepare,
            .explain = explain, .present = present, .called_twice = true, .answer_points = 13,
            .clean_points = 6, .proofs = PROOF_ON_GPU,
            /* The search reaches 5% of the map, and false inputs spoil no more than that. */
            .proof_percent = 2, RULES(rules),
            .hints = {
                "Keep the frontier as a list. A launch reads one list and appends to the next, and "
                "the host copies back its length to size the next launch.",
                "Several threads may find the same vertex at once, and just one must append it. "
                "Which atomic of lab 10 picks a winner? A vertex's edges are a row, so share them "
                "as in spmv_rows.",
                "Give each vertex of the frontier a warp. For each edge: if levels[neighbour] is "
                "UNREACHED, and atomicCAS(&levels[neighbour], UNREACHED, level) returns UNREACHED, "
                "then queue[atomicAdd(queued, 1)] = neighbour. Stop when a level adds nothing.",
            });
