/* Chooses the retries that could show something, and runs them side by side. */
#include "judge/retries.h"

#include "base/parallel.h"
#include "checks/disturb.h"
#include "judge/cycle.h"
#include "judge/diagnosis.h"
#include "judge/further.h"
#include "judge/kept.h"
#include "toolchain/cache.h"

#include <string.h>

typedef struct Retry {
    size_t index; /* of the case that answers for it */
    RunRequest request;
    const FurtherCase *further; /* if it is of another size */
    const char *circumstance, *help;
    Run run;
    Comparison comparison;
} Retry;

typedef struct Retries {
    Cases *cases;
    Arena arena;
    Retry **items;
    size_t count;
} Retries;

static Retry *add_retry(Retries *retries, size_t index) {
    Retry *retry = arena_alloc(&retries->arena, 1, sizeof *retry);
    retry->index = index;
    retry->request = cases_request(retries->cases, &retries->cases->task->cases[index]);
    retry->request.unchecked = true;
    /* Counting is nearly half of the time, and only a task's own comparison can need it. */
    retry->request.uncounted = retries->cases->task->compare == NULL;
    return *ARENA_PUSH(&retries->arena, retries->items, retries->count) = retry;
}

static void add_order(Retries *retries, size_t index, uint64_t seed) {
    Retry *retry = add_retry(retries, index);
    retry->request.order_seed = seed;
    retry->circumstance =
        seed == SIM_ORDER_REVERSED
            ? "right when blocks and warps run in order, but not in reverse order"
            : "right when blocks and warps run in order, but not in a shuffled order";
    retry->help = "a GPU runs them in any order, and one that starts later may overtake, so none "
                  "can tell from its number that others have finished. Use what other blocks "
                  "stored in a later launch, and what other warps stored after __syncthreads()";
}

/* Where all accesses are plain, the order can matter only through a race, which is reported. */
static void add_orders(Retries *retries, size_t shown) {
    const Cases *cases = retries->cases;
    for (size_t i = 0; i < cases->task->case_count; i++) {
        const Run *run = &cases->runs[i];
        bool may_matter =
            run->witness.threads_interact || findings_has(&run->findings, FINDING_RACE);
        if (!may_matter || (i != shown && run->attempt.problem.steps <= 2 * WARP_LANES))
            continue;
        add_order(retries, i, SIM_ORDER_REVERSED);
        if (i == shown)
            add_order(retries, i, cases->options->seed / 2 + SIM_ORDER_REVERSED + 1);
    }
}

static void add_second_call(Retries *retries, size_t shown) {
    if (!retries->cases->task->called_twice)
        return;
    Retry *retry = add_retry(retries, shown);
    retry->request.second_call = true;
    retry->circumstance = "right the first time that it is called, but not the second";
    retry->help = "a __device__ or static variable keeps its value from call to call, and the "
                  "next call has other buffers: set it at the start of each call, as with "
                  "cudaMemcpyToSymbol";
}

static void add_layout(Retries *retries, size_t shown) {
    if (retries->cases->runs[shown].attempt.evidence.total.of[COUNTER_MATRIX_MULTIPLY_ADDS] == 0 ||
        !(retries->cases->task->proofs & PROOF_TENSOR))
        return;
    Retry *retry = add_retry(retries, shown);
    retry->request.disturb = DISTURB_LAYOUT;
    retry->circumstance = "right with this card's layout of wmma fragments, but not with another";
    retry->help = "CUDA does not say which lane holds which element of a wmma fragment. For "
                  "anything that depends on the row or the column, store the tile with "
                  "store_matrix_sync, and read it from there";
}

static void add_sizes(Retries *retries) {
    FurtherCases further = further_cases(retries->cases, &retries->arena);
    for (const FurtherCase *each = further.items; each < further.items + further.count; each++) {
        Retry *retry = add_retry(retries, each->answers_for);
        retry->further = each;
        retry->request.test_case = &each->test_case;
        retry->circumstance = arena_printf(
            &retries->arena, "right in the usual cases, but not at \"%s\"", each->test_case.name);
    }
}

static bool is_the_tasks_own(const Retry *retry) {
    return retry->further && retry->further->is_the_tasks_own;
}

static void run_and_compare(Retry *retry) {
    Run *run = &retry->run;
    run_case(&retry->request, run);
    bool shows_nothing =
        (run->end != RUN_RETURNED && run->end != RUN_CUT_SHORT) || run->out_of_instructions ||
        findings_has(&run->findings, FINDING_LIMIT) ||
        (run->attempt.evidence.returned == STATUS_MEMORY_ALLOCATION && retry->further);
    if (shows_nothing)
        retry->comparison.right = true;
    else if (run->end == RUN_RETURNED)
        retry->comparison = compare_attempt(&run->attempt);
    else
        retry->comparison = (Comparison){.message = run->reason, .help = run->help};
}

/* A large job meets the limit too. So a block that has used half of it is run again, and watched.
 */
static bool never_ends(const Retry *retry) {
    RunRequest request = retry->request;
    uint64_t stalled_for = retry->run.stalled_for;
    if (!retry->further || !retry->run.out_of_instructions ||
        stalled_for < request.instruction_limit / 2 || stalled_for < CYCLE_INSTRUCTIONS)
        return false;
    uint64_t before =
        request.instruction_limit > stalled_for ? request.instruction_limit - stalled_for : 0;
    request.instruction_limit = before + CYCLE_INSTRUCTIONS;
    request.seeks_cycle = true;
    Run run;
    run_case(&request, &run);
    bool cycles = run.cycles;
    run_free(&run);
    return cycles;
}

/* Without the checks only effects are seen: a wrong value, or an index that is out of bounds. So
 * one that goes wrong is run again with them, unless it is stretched and would take too long. */
static bool wants_checks(const Retry *retry) {
    if (retry->comparison.right)
        return retry->request.order_seed != 0 &&
               findings_has(&retry->run.findings, FINDING_OUT_OF_BOUNDS);
    return retry->request.order_seed != 0 || is_the_tasks_own(retry);
}

static void run_retry(void *context, size_t index) {
    Retry *retry = ((Retries *)context)->items[index];
    run_and_compare(retry);
    bool endless = never_ends(retry);
    bool checked = !endless && wants_checks(retry);
    /* Help for a wrong answer goes by the counts. */
    if (checked || (!retry->comparison.right && retry->request.uncounted)) {
        run_free(&retry->run);
        retry->comparison = (Comparison){0};
        retry->request.unchecked = !checked;
        retry->request.uncounted = false;
        run_and_compare(retry);
    }
    if (endless)
        retry->comparison = (Comparison){
            .message = "a kernel never ends: one of its blocks goes round a loop, and comes back "
                       "with every variable as it was"};
}

/* The shape of the wrong elements says something about a size, and nothing about an order. A task
 * that found the fault itself may know its cause. */
static const char *help_of(const Retry *retry) {
    const Attempt *attempt = &retry->run.attempt;
    const Task *task = retry->request.task;
    const char *own =
        attempt->rejection && task->explain ? task->explain(&attempt->evidence) : NULL;
    if (!own && is_the_tasks_own(retry) && retry->run.end == RUN_RETURNED &&
        diagnosis_is_due(task, findings_count_errors(&retry->run.findings) > 0))
        own = diagnosis_of(attempt);
    return own ? own : retry->help ? retry->help : retry->comparison.help;
}

static void fail_case(Cases *cases, Retry *retry) {
    Run *run = &cases->runs[retry->index];
    Arena *arena = run->attempt.problem.arena;
    const Comparison *found = &retry->comparison;
    const char *help = help_of(retry);
    cases->comparisons[retry->index] = (Comparison){
        .message = arena_printf(arena, "%s: %s", retry->circumstance, found->message),
        .pattern = found->pattern && !retry->help ? arena_string(arena, found->pattern) : NULL,
        .of_retry = true,
        .retry = &retry->run,
        .element = retry->further ? found->element : (WrongElement){0},
        .help = help ? arena_string(arena, help) : NULL};
    findings_merge(&run->findings, &retry->run.findings);
}

void retries_run(Cases *cases) {
    const Task *task = cases->task;
    for (size_t i = 0; i < task->case_count; i++)
        if (!cases->comparisons[i].right || findings_count_errors(&cases->runs[i].findings) > 0)
            return;
    Retries retries = {.cases = cases};
    size_t shown = (size_t)(task_shown_case(task) - task->cases);
    /* They are most of a verdict's cost. */
    const char *memo = kept_path(cases, &retries.arena, "retried");
    if (memo != NULL && cache_holds(memo)) {
        arena_free(&retries.arena);
        return;
    }
    add_sizes(&retries);
    add_orders(&retries, shown);
    add_second_call(&retries, shown);
    add_layout(&retries, shown);
    parallel_for(retries.count, cases->options->threads, run_retry, &retries);
    for (size_t i = 0; i < retries.count; i++) {
        Retry *retry = retries.items[i];
        Run *run = &cases->runs[retry->index];
        if (retry->run.end == RUN_FAILED) {
            run->end = RUN_FAILED;
            run->reason = arena_string(run->attempt.problem.arena, retry->run.reason);
        }
        if (!retry->comparison.right && cases->comparisons[retry->index].right)
            fail_case(cases, retry);
        if (retry->run.end != RUN_RETURNED || !retry->comparison.right)
            memo = NULL;
        if (cases->comparisons[retry->index].retry != &retry->run)
            run_free(&retry->run);
    }
    if (memo != NULL && retries.count > 0)
        cache_store(cases->program->toolchain, memo, "passed", strlen("passed"));
    cases->retried = retries.arena;
}
