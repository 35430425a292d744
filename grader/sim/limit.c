/* Stops a run at its limit, and tells a large job from an endless one by where the instructions
 * went: to blocks that never end, to a grid whose blocks do, or to one launch after another. */
#include "sim/limit.h"

#include "base/digits.h"
#include "sim/describe.h"
#include "sim/warp.h"

#include <inttypes.h>

enum { BEAT_INSTRUCTIONS = 1 << 20 };

void sim_set_pulse(Sim *sim, SimPulse pulse) {
    sim->meter.pulse = pulse;
    sim->meter.checkpoint = 0;
}

uint64_t sim_last_progress(const Sim *sim) {
    return sim->meter.block_ended_at;
}

void limit_launch_begins(Sim *sim) {
    sim->meter.launches++;
    sim->meter.launched_at = sim->meter.block_ended_at = sim->instructions;
    sim->meter.blocks_ended = 0;
}

void limit_block_ends(Sim *sim) {
    sim->meter.blocks_ended++;
    sim->meter.block_ended_at = sim->instructions;
}

/* A sentence that names a limit of more than `needed`, if the user can set one. */
static const char *how_to_raise(Sim *sim, double needed) {
    static const char *const multiples[] = {"", "k", "M", "G"};
    if (sim->meter.pulse.setting == NULL)
        return "";
    needed = needed < 1e18 ? needed : 1e18 - 1e9;
    size_t power = 0;
    for (; needed >= 1000 && power + 1 < COUNT_OF(multiples); power++)
        needed /= 1000;
    return arena_printf(&sim->arena, ". If it is only large, give %s=%" PRIu64 "%s",
                        sim->meter.pulse.setting, (uint64_t)needed + 1, multiples[power]);
}

static void advise(Sim *sim, Finding *finding) {
    const SimMeter *meter = &sim->meter;
    const uint64_t spent = sim->instructions;
    const uint64_t blocks = dim3_volume(sim->launch->grid);
    const uint64_t of_launch = spent - meter->launched_at;
    if (spent - meter->block_ended_at >= spent / 2) {
        findings_help(sim->findings, finding,
                      "no block has ended in the last %s of them: look for a loop here whose "
                      "condition never becomes false%s",
                      digits(spent - meter->block_ended_at).text,
                      how_to_raise(sim, 10.0 * (double)spent));
    } else if (of_launch >= spent / 2) {
        double needed = (double)meter->launched_at +
                        (double)of_launch * (double)blocks / (double)meter->blocks_ended;
        findings_help(sim->findings, finding,
                      "blocks are ending, and %s of %s have: check that the grid is no larger than "
                      "the data needs%s",
                      digits(meter->blocks_ended).text, digits(blocks).text,
                      how_to_raise(sim, 1.25 * needed));
    } else {
        findings_help(
            sim->findings, finding,
            "kernels are ending, and this is launch %s: check that any loop that launches "
            "them ends%s",
            digits(meter->launches).text, how_to_raise(sim, 10.0 * (double)spent));
    }
}

void limit_check(Warp *warp, const Op *op) {
    Sim *sim = warp->sim;
    SimMeter *meter = &sim->meter;
    const uint64_t limit = sim->options.instruction_limit;
    const SimProgress now = {sim->launch->kernel->info.name, meter->launches, meter->blocks_ended,
                             dim3_volume(sim->launch->grid), sim->instructions};
    Finding *finding = NULL;
    if (now.instructions > limit) {
        finding = warp_error(warp, op, FINDING_LIMIT,
                             "the kernel %s is still running after %" PRIu64
                             " warp instructions, which is the limit",
                             now.kernel, limit);
        advise(sim, finding);
    } else if (meter->pulse.beat != NULL && !meter->pulse.beat(meter->pulse.context, &now)) {
        finding =
            warp_error(warp, op, FINDING_LIMIT,
                       "interrupted here, in the kernel %s, when %s of its %s blocks had ended",
                       now.kernel, digits(now.blocks_ended).text, digits(now.blocks).text);
    } else {
        bool beats = meter->pulse.beat != NULL && limit - now.instructions > BEAT_INSTRUCTIONS;
        meter->checkpoint = beats ? now.instructions + BEAT_INSTRUCTIONS : limit;
        return;
    }
    note_launch(sim, finding);
    sim_stop(sim, SIM_LIMIT);
}
