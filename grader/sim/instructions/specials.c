/* Reads special registers. No clock is this machine's, so that a run repeats exactly. */
#include "sim/special.h"

#include "sim/instructions.h"

#include <string.h>

enum { WARP_SLOTS = 64, CYCLES_AN_INSTRUCTION = 4 };

bool special_named(const char *name, uint8_t *selector) {
    static const char *const names[] = {"%tid.x",
                                        "%tid.y",
                                        "%tid.z",
                                        "%ntid.x",
                                        "%ntid.y",
                                        "%ntid.z",
                                        "%ctaid.x",
                                        "%ctaid.y",
                                        "%ctaid.z",
                                        "%nctaid.x",
                                        "%nctaid.y",
                                        "%nctaid.z",
                                        [SPECIAL_LANE] = "%laneid",
                                        [SPECIAL_LANE_ITSELF] = "%lanemask_eq",
                                        [SPECIAL_LANES_BELOW] = "%lanemask_lt",
                                        [SPECIAL_LANES_UP_TO] = "%lanemask_le",
                                        [SPECIAL_LANES_ABOVE] = "%lanemask_gt",
                                        [SPECIAL_LANES_FROM] = "%lanemask_ge",
                                        [SPECIAL_WARP] = "%warpid",
                                        [SPECIAL_WARP_SLOTS] = "%nwarpid",
                                        [SPECIAL_MULTIPROCESSOR] = "%smid",
                                        [SPECIAL_MULTIPROCESSORS] = "%nsmid",
                                        [SPECIAL_CLOCK] = "%clock",
                                        [SPECIAL_TIMER] = "%globaltimer",
                                        [SPECIAL_WORKSPACE_HIGH] = "%envreg1",
                                        [SPECIAL_WORKSPACE_LOW] = "%envreg2",
                                        [SPECIAL_DYNAMIC_SHARED] = "%dynamic_smem_size",
                                        [SPECIAL_TOTAL_SHARED] = "%total_smem_size",
                                        [SPECIAL_RESERVED_SHARED] = "%reserved_smem_offset_1"};
    if (strcmp(name, "%clock64") == 0)
        name = names[SPECIAL_CLOCK];
    for (*selector = 0; *selector < COUNT_OF(names); ++*selector)
        if (strcmp(name, names[*selector]) == 0)
            return true;
    return false;
}

static uint64_t special_value(const Warp *warp, unsigned selector, unsigned lane) {
    const Sim *sim = warp->sim;
    switch (selector) {
    case SPECIAL_LANE:
        return lane;
    case SPECIAL_LANE_ITSELF:
        return lane_bit(lane);
    case SPECIAL_LANES_BELOW:
        return low_bits(lane);
    case SPECIAL_LANES_UP_TO:
        return low_bits(lane + 1);
    case SPECIAL_LANES_ABOVE:
        return (Lanes)~low_bits(lane + 1);
    case SPECIAL_LANES_FROM:
        return (Lanes)~low_bits(lane);
    case SPECIAL_WARP:
        return warp->index;
    case SPECIAL_WARP_SLOTS:
        return WARP_SLOTS;
    case SPECIAL_MULTIPROCESSOR:
        return warp->block->number % sim->multiprocessors;
    case SPECIAL_MULTIPROCESSORS:
        return sim->multiprocessors;
    case SPECIAL_WORKSPACE_HIGH:
        return sim->launch->grid_workspace >> 32;
    case SPECIAL_WORKSPACE_LOW:
        return (uint32_t)sim->launch->grid_workspace;
    case SPECIAL_DYNAMIC_SHARED:
        return sim->launch->dynamic_shared_bytes;
    case SPECIAL_TOTAL_SHARED:
        return shared_aligned(sim->launch->kernel->info.static_shared_bytes) +
               sim->launch->dynamic_shared_bytes;
    case SPECIAL_RESERVED_SHARED:
        return window_origin(RESERVED_WINDOW);
    default:
        return special_is_thread_index(selector)
                   ? sim->thread_indexes[warp->index][selector].lane[lane]
                   : special_dimension(warp, selector);
    }
}

static uint64_t read_clock(const Warp *warp, const Op *op) {
    const Sim *sim = warp->sim;
    for (size_t i = 0; i < sim->hook_count; i++)
        if (sim->hooks[i].read_clock != NULL)
            return sim->hooks[i].read_clock(sim->hooks[i].state, warp, op,
                                            op->special == SPECIAL_TIMER);
    return sim->instructions * CYCLES_AN_INSTRUCTION;
}

void run_special(const Op *op, Row *rows, Lanes lanes, Warp *warp) {
    const bool is_clock = op->special == SPECIAL_CLOCK || op->special == SPECIAL_TIMER;
    const uint64_t now = is_clock ? read_clock(warp, op) : 0;
    FOR_EACH_LANE(lane, lanes)
        op_output(op, rows, 0, lane, is_clock ? now : special_value(warp, op->special, lane));
}

void run_sleep(const Op *op, Row *rows, Lanes lanes, Warp *warp) {
    Sim *sim = warp->sim;
    for (size_t i = 0; i < sim->hook_count; i++)
        if (sim->hooks[i].sleep != NULL)
            sim->hooks[i].sleep(sim->hooks[i].state, warp, op,
                                (uint32_t)op_input(op, rows, 0, lanes_first(lanes)));
}

void meet_to_elect(Meeting *meeting) {
    meet_only(meeting);
    const unsigned leader = lanes_first(meeting->lanes);
    FOR_EACH_PARTY(meeting, party) {
        FOR_EACH_LANE(lane, party->lanes) {
            op_output(party->op, party->frame->rows, 0, lane, leader);
            op_output(party->op, party->frame->rows, 1, lane, lane == leader ? UINT32_MAX : 0);
        }
    }
}
