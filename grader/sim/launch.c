/* Runs a launch: checks it, lays out its shared memory, and goes through its blocks. */
#include "sim/describe.h"
#include "sim/pieces/pieces.h"
#include "sim/warp.h"

#include <string.h>

enum { MAX_MULTIPROCESSORS = 256 };

static bool hooks_choose(const Sim *sim, uint64_t *number) {
    for (size_t i = 0; i < sim->hook_count; i++)
        if (sim->hooks[i].choose_block != NULL &&
            !sim->hooks[i].choose_block(sim->hooks[i].state, number))
            return false;
    return true;
}

static void run_grid(Grid *grid) {
    Sim *sim = grid->sim;
    uint64_t count = dim3_volume(sim->launch->grid);
    Survey *survey = sim->status == SIM_OK ? survey_begin(grid) : NULL;
    for (uint64_t started = 0; sim->status == SIM_OK && (started < count || grid->resident > 0);) {
        if (grid->resident > 0) {
            survey_end(&survey);
        } else if (started > 0 && started % grid->stretch == 0) {
            if (survey != NULL && survey_try_pieces(&survey, started))
                break;
            grid_begin_stretch(grid);
        }
        if (started < count && grid->resident < grid->wave_blocks) {
            uint64_t number = grid_next_number(grid, started++);
            if (!hooks_choose(sim, &number)) {
                started = count;
                continue;
            }
            /* Out of order, many may be waiting, and waking them after each block would cost the
             * square of their number. */
            if (!grid_start_block(grid, number) ||
                (grid->wave != NULL && started % grid->wave_blocks != 0))
                continue;
        }
        grid_resume_residents(grid);
    }
    survey_end(&survey);
}

static bool fits(const Launch *launch) {
    const KernelInfo *info = &launch->kernel->info;
    uint64_t threads = dim3_volume(launch->block);
    return threads > 0 && threads <= SIM_MAX_BLOCK_THREADS &&
           info->parameter_bytes <= MAX_ARGUMENT_BYTES &&
           info->static_shared_bytes <= SIM_MAX_SHARED_BYTES &&
           launch->dynamic_shared_bytes <= SIM_MAX_SHARED_BYTES;
}

/* Gives the size of a block's shared memory. */
static uint64_t prepare(Sim *sim, const Launch *launch) {
    const SimKernel *kernel = launch->kernel;
    sim->block_threads = (uint32_t)dim3_volume(launch->block);
    sim->multiprocessors = launch->multiprocessors == 0                    ? 1
                           : launch->multiprocessors < MAX_MULTIPROCESSORS ? launch->multiprocessors
                                                                           : MAX_MULTIPROCESSORS;
    for (uint32_t thread = 0; thread < sim->block_threads; thread++) {
        Dim3 at = dim3_at(launch->block, thread);
        Row *axes = sim->thread_indexes[thread / SIM_LANES];
        axes[0].lane[thread % SIM_LANES] = at.x;
        axes[1].lane[thread % SIM_LANES] = at.y;
        axes[2].lane[thread % SIM_LANES] = at.z;
    }
    sim->arguments->size = kernel->info.parameter_bytes;
    if (kernel->info.parameter_bytes > 0)
        memcpy(sim->arguments->bytes, launch->arguments, kernel->info.parameter_bytes);
    memset(sim->windows, 0, sizeof sim->windows);
    for (uint32_t i = 0; i < kernel->window_count; i++)
        sim->windows[i] = kernel->windows[i];
    sim->windows[DYNAMIC_WINDOW].offset = (uint32_t)kernel->dynamic_offset;
    sim->windows[DYNAMIC_WINDOW].size = (uint32_t)launch->dynamic_shared_bytes;
    uint64_t end = kernel->dynamic_offset + launch->dynamic_shared_bytes;
    SharedWindow *reserved = &sim->windows[RESERVED_WINDOW];
    reserved->offset = (uint32_t)shared_aligned(end);
    return reserved->size > 0 ? reserved->offset + reserved->size : end;
}

SimStatus sim_launch(Sim *sim, const Launch *launch) {
    if (!fits(launch)) {
        findings_add(sim->findings, SEVERITY_ERROR, FINDING_LIMIT, launch->place,
                     "the block, shared memory or arguments of %s are larger than any GPU allows",
                     launch->kernel->info.name);
        return SIM_LIMIT;
    }
    for (size_t i = 0; i < sim->hook_count; i++)
        if (sim->hooks[i].before_launch != NULL)
            sim->hooks[i].before_launch(sim->hooks[i].state, sim, launch);
    sim->launch = launch;
    sim->status = SIM_OK;
    sim->short_barrier = NULL;
    sim->bound_to_order = false;
    sim->epoch++;
    Grid grid = grid_open(sim, prepare(sim, launch));
    sim->entry = module_code(launch->kernel->module, launch->kernel->function);
    sim->warps_pause =
        launch->order_seed != 0 && ops_include_swap(sim->entry->ops, sim->entry->op_count);
    limit_launch_begins(sim);
    NOTIFY(sim, launch_begin, launch);
    run_grid(&grid);
    grid_close(&grid);
    launch->kernel->history.instructions_a_thread =
        (double)(sim->instructions - sim->meter.launched_at) / (double)dim3_volume(launch->grid) /
        sim->block_threads;
    NOTIFY(sim, launch_end, launch);
    sim->launch = NULL;
    return sim->status;
}
