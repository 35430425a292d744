/* Adds what kernels do to a Profile. Each op keeps a tally of its requests, and instructions are
 * counted by the path; both reach their lines and buffers when the launch ends. */
#include "checks/counters.h"

#include "checks/debts.h"
#include "checks/requests.h"
#include "sim/copies.h"
#include "sim/fragments.h"

#include <stdlib.h>

typedef struct Site {
    uint64_t warps, lanes; /* how many more run this op than the one before it */
    uint64_t whole_paths;  /* that all of a warp ran from here to an op that is not straight */
    uint32_t line;         /* plus one, once known */
    bool in_debt;          /* `line` is the index of a debt */
    Requests *requests;
} Site;

/* Kept apart from the sites, which every path touches. */
typedef struct Calls {
    Call call;
    uint64_t times;
} Calls;

typedef struct Counting {
    Sim *sim;
    Profile *profile;
    Arena arena;
    Site *sites; /* one more than the Sim's */
    size_t site_count;
    Calls *calls; /* by site too */
    Debts debts;
    Counts launch; /* of the one in progress */
} Counting;

static LineCounts *line_of(Counting *counting, const Op *op) {
    Site *site = &counting->sites[op->site];
    if (site->line == 0) {
        const Code *code = op_has_own_line(op) ? NULL : sim_code_of(counting->sim, op);
        const Op *payer = code != NULL ? paying_op(code, op) : op;
        site->in_debt = payer == NULL;
        site->line = 1 + (site->in_debt ? debts_find(&counting->debts, code)
                                        : tally_find_line(counting->profile, payer->place));
    }
    return site->in_debt ? &counting->debts.items[site->line - 1].owed
                         : &counting->profile->lines[site->line - 1];
}

static void count(Counting *counting, const Op *op, Counter counter, uint64_t amount) {
    line_of(counting, op)->counts.of[counter] += amount;
    counting->launch.of[counter] += amount;
}

static __attribute__((noinline)) void make_room(Counting *counting) {
    size_t call_count = counting->site_count;
    for (size_t sites = sim_site_count(counting->sim); counting->site_count <= sites;) {
        *HEAP_PUSH(counting->sites, counting->site_count) = (Site){0};
        *HEAP_PUSH(counting->calls, call_count) = (Calls){0};
    }
}

static void on_frame(void *state, const Frame *frame) {
    Counting *counting = state;
    if (frame->code->ops->site + frame->code->op_count >= counting->site_count)
        make_room(counting);
    if (frame->caller == NULL)
        return;
    Calls *calls = &counting->calls[frame->call->site];
    *calls = (Calls){{frame->caller->code, frame->code}, calls->times + 1};
}

static __attribute__((noinline)) void add_paths(Site *sites, const Op *first, const Op *last,
                                                uint64_t warps, Lanes lanes) {
    uint64_t active = warps * lanes_count(lanes);
    sites[first->site].warps += warps;
    sites[first->site].lanes += active;
    sites[last->site + 1].warps -= warps;
    sites[last->site + 1].lanes -= active;
}

static void on_path(void *state, const Warp *warp, const Op *first, const Op *last, Lanes lanes) {
    (void)warp;
    Site *sites = ((Counting *)state)->sites;
    if (lanes == ALL_LANES && last->straight == 0)
        sites[first->site].whole_paths++;
    else
        add_paths(sites, first, last, 1, lanes);
}

static void settle(Counting *counting, const Op *op, Requests *requests) {
    const Tally tally = requests_end(requests);
    if (tally.memory == NULL)
        return;
    tally_add(&tally, &line_of(counting, op)->counts);
    tally_add(&tally, &counting->launch);
    if (tally.buffer != 0)
        tally_add(&tally, &counting->profile->buffers[tally.buffer - 1].counts);
}

static Requests *turn_to_buffer(Counting *counting, const Access *access) {
    Site *site = &counting->sites[access->op->site];
    if (site->requests == NULL)
        site->requests = arena_alloc(&counting->arena, 1, sizeof *site->requests);
    settle(counting, access->op, site->requests);
    requests_begin(site->requests, counting->profile, access);
    return site->requests;
}

static __attribute__((noinline)) void count_request(Counting *counting, const Access *access,
                                                    Requests *requests) {
    if (requests == NULL || !requests_have_buffer(requests, access))
        requests = turn_to_buffer(counting, access);
    if (requests_add(requests, access))
        requests_keep_if_worst(requests, access, line_of(counting, access->op));
}

static void on_access(void *state, const Access *access) {
    Counting *counting = state;
    Requests *requests = counting->sites[access->op->site].requests;
    if (requests != NULL && requests_are_repeated(requests, access))
        requests->repeats++;
    else
        count_request(counting, access, requests);
}

static void on_divergence(void *state, const Op *branch) {
    count(state, branch, COUNTER_DIVERGENT_BRANCHES, 1);
}

static void on_warp_end(void *state, const Warp *warp) {
    uint64_t *of = ((Counting *)state)->launch.of;
    if (warp->instructions > of[COUNTER_LONGEST_WARP])
        of[COUNTER_LONGEST_WARP] = warp->instructions;
    if (warp->block->copies != NULL && warp->block->live_threads == 0)
        of[COUNTER_OVERLAPPED_COPY_BYTES] += copies_overlapped_bytes(warp->block);
}

static void settle_sites(Counting *counting) {
    uint64_t warps = 0;
    uint64_t lanes = 0;
    for (size_t i = 0; i < counting->site_count; i++) {
        Site *site = &counting->sites[i];
        if (site->whole_paths != 0) {
            const Op *first = sim_site(counting->sim, (uint32_t)i);
            add_paths(counting->sites, first, first + first->straight, site->whole_paths,
                      ALL_LANES);
        }
        warps += site->warps;
        lanes += site->lanes;
        site->warps = site->lanes = site->whole_paths = 0;
        const Op *op = warps != 0 ? sim_site(counting->sim, (uint32_t)i) : NULL;
        if (op != NULL && site->requests != NULL)
            settle(counting, op, site->requests);
        if (op == NULL || op->synthetic)
            continue;
        count(counting, op, COUNTER_INSTRUCTIONS, warps);
        count(counting, op, COUNTER_LANE_INSTRUCTIONS, lanes);
        if (op->flow == FLOW_BARRIER)
            count(counting, op, COUNTER_BARRIERS, warps);
        else if (op->effect == EFFECT_SHUFFLE)
            count(counting, op, COUNTER_SHUFFLES, warps);
        else if (op->effect == EFFECT_VOTE)
            count(counting, op, COUNTER_VOTES, warps);
        else if (op->effect == EFFECT_REDUCTION)
            count(counting, op, COUNTER_WARP_REDUCTIONS, warps);
        else if (op->effect == EFFECT_PRODUCT)
            count(counting, op, COUNTER_MATRIX_MULTIPLY_ADDS, warps * fragments_multiply_adds(op));
        else if (op->opcode == OPCODE_COPY)
            count(counting, op, COUNTER_ASYNCHRONOUS_COPIES, warps);
        else if (op->effect == EFFECT_ATOMIC && op->out_count > 0 && !(op->unused_outputs & 1))
            counting->launch.of[COUNTER_ANSWERED_ATOMICS] += warps;
    }
}

static void pay_debts(Counting *counting, const Launch *launch) {
    Arena arena = {0};
    CallGraph graph = {.arena = &arena, .launch = launch->place};
    for (uint32_t site = 0; site < counting->site_count; site++) {
        Calls *calls = &counting->calls[site];
        if (calls->times != 0)
            call_graph_add(&graph, sim_site(counting->sim, site), calls->call,
                           (double)calls->times);
        calls->times = 0;
    }
    debts_pay(&counting->debts, &graph, counting->profile);
    arena_free(&arena);
}

static void on_launch_end(void *state, const Launch *launch) {
    Counting *counting = state;
    Profile *profile = counting->profile;
    Counts *counts = &counting->launch;
    settle_sites(counting);
    pay_debts(counting, launch);
    counts->of[COUNTER_LAUNCHES] = 1;
    counts->of[COUNTER_THREADS] = dim3_volume(launch->grid) * dim3_volume(launch->block);
    counts_add(&profile->total, counts);
    if (profile->launch_count < PROFILE_MAX_LAUNCHES)
        *ARENA_PUSH(&profile->arena, profile->launches, profile->launch_count) =
            (LaunchCounts){arena_string(&profile->arena, sim_kernel_info(launch->kernel)->name),
                           launch->grid,
                           launch->block,
                           launch->dynamic_shared_bytes,
                           *counts,
                           kernel_is_of_library(sim_kernel_info(launch->kernel)->symbol)};
    *counts = (Counts){0};
}

static void destroy(void *state) {
    Counting *counting = state;
    arena_free(&counting->arena);
    free(counting->sites);
    free(counting->calls);
    free(counting->debts.items);
    free(counting);
}

static void *fork_counting(const void *state, Sim *piece) {
    (void)state;
    Counting *counting = heap_zeroed(1, sizeof *counting);
    *counting = (Counting){.sim = piece, .profile = heap_zeroed(1, sizeof(Profile))};
    return counting;
}

static void join(void *state, void *fork, bool kept) {
    Counting *real = state;
    Counting *counting = fork;
    if (kept) {
        uint64_t *longest = &real->launch.of[COUNTER_LONGEST_WARP];
        uint64_t theirs = counting->launch.of[COUNTER_LONGEST_WARP];
        uint64_t most = theirs > *longest ? theirs : *longest;
        settle_sites(counting);
        counts_add(&real->launch, &counting->launch);
        *longest = most;
        tally_merge(real->profile, counting->profile);
        debts_merge(&real->debts, &counting->debts);
        make_room(real);
        for (size_t site = 0; site < counting->site_count; site++) {
            const Calls *calls = &counting->calls[site];
            if (calls->times != 0)
                real->calls[site] = (Calls){calls->call, real->calls[site].times + calls->times};
        }
    }
    profile_free(counting->profile);
    free(counting->profile);
    destroy(counting);
}

void counters_attach(Sim *sim, Profile *profile) {
    Counting *counting = heap_zeroed(1, sizeof *counting);
    *counting = (Counting){.sim = sim, .profile = profile};
    sim_observe(sim, (Observer){.state = counting,
                                .launch_end = on_launch_end,
                                .warp_end = on_warp_end,
                                .frame_begin = on_frame,
                                .path = on_path,
                                .before_access = on_access,
                                .divergence = on_divergence,
                                .destroy = destroy,
                                .fork = fork_counting,
                                .join = join});
}
