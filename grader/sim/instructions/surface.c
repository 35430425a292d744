/* Surface loads and stores: unfiltered, and with x counted in bytes. */
#include "sim/describe.h"
#include "sim/instructions.h"
#include "sim/region.h"
#include "sim/texture_object.h"

#include <string.h>

static void refuse(const Access *access, unsigned lane, const int64_t *at, bool misaligned) {
    Sim *sim = access->warp->sim;
    Finding *finding = warp_error(access->warp, access->op,
                                  misaligned ? FINDING_MISALIGNED : FINDING_OUT_OF_BOUNDS,
                                  "%s uses byte %d of row %d of a surface, which is %s",
                                  describe_lane(access->warp, lane).text, (int)at[0], (int)at[1],
                                  misaligned ? "not the start of an element" : "outside it");
    findings_note(sim->findings, finding, access->texture->created_at,
                  "the surface is created here");
    findings_help(sim->findings, finding, "%s",
                  misaligned ? "a surface's x counts bytes: pass x * sizeof(element)"
                             : "keep x and y within the surface; x counts bytes, and y rows");
    sim_stop(sim, misaligned ? SIM_MISALIGNED_ADDRESS : SIM_ILLEGAL_ADDRESS);
}

static bool locate(Access *access, const Row *rows, unsigned lane) {
    const Op *op = access->op;
    const Texture *surface = access->texture;
    bool layered = geometry_is_layered(op->geometry);
    const uint32_t *in = &op->in[1 + layered];
    int64_t at[] = {(int32_t)rows[in[0]].lane[lane],
                    geometry_axes(op->geometry) == 1 ? 0 : (int32_t)rows[in[1]].lane[lane],
                    layered                       ? (int32_t)rows[op->in[1]].lane[lane]
                    : op->geometry == GEOMETRY_3D ? (int32_t)rows[in[2]].lane[lane]
                                                  : 0};
    int64_t last[] = {(int64_t)surface->width * surface->channels * surface->channel_bytes -
                          access->bytes,
                      at_least_one(surface->height) - 1, at_least_one(surface->depth) - 1};
    bool inside = true;
    for (size_t axis = 0; axis < COUNT_OF(at); axis++) {
        if (op->edge == EDGE_CLAMP)
            at[axis] = at[axis] < 0 ? 0 : at[axis] > last[axis] ? last[axis] : at[axis];
        inside &= at[axis] >= 0 && at[axis] <= last[axis];
    }
    bool misaligned = at[0] % access->bytes != 0;
    if (misaligned || (!inside && op->edge != EDGE_ZERO))
        refuse(access, lane, at, misaligned);
    return inside && !misaligned &&
           texture_locate(access, lane, (uint64_t)at[0], (uint32_t)at[1], (uint32_t)at[2]);
}

static void move_elements(const Access *access, Row *rows, Lanes lanes) {
    const Op *op = access->op;
    size_t size = op->type.bits / 8U;
    FOR_EACH_LANE(lane, lanes) {
        for (unsigned i = 0; i < op->elements; i++) {
            uint64_t value =
                access->kind == ACCESS_STORE ? op_input(op, rows, op_stored_input(op, i), lane) : 0;
            if (access->lanes & lane_bit(lane)) {
                uint8_t *at = access->memory->bytes + access->offsets.lane[lane] + i * size;
                memcpy(access->kind == ACCESS_STORE ? (void *)at : &value,
                       access->kind == ACCESS_STORE ? (void *)&value : at, size);
            }
            op_output(op, rows, i, lane, value);
        }
    }
}

static void run_surface(const Op *op, Row *rows, Lanes lanes, Warp *warp, AccessKind kind) {
    Sim *sim = warp->sim;
    Access access;
    access_begin(&access, warp, op, kind, lanes);
    for (Lanes remaining = lanes; texture_next_part(&access, rows, &remaining, true);
         access.requested = 0) {
        Lanes asked = access.lanes;
        FOR_EACH_LANE(lane, asked)
            if (!locate(&access, rows, lane))
                access.lanes &= ~lane_bit(lane);
        if (access.lanes == 0) {
            move_elements(&access, rows, asked);
            continue;
        }
        NOTIFY(sim, before_access, &access);
        move_elements(&access, rows, asked);
        access_tamper(&access, rows);
        NOTIFY(sim, after_access, &access);
    }
}

void run_surface_load(const Op *op, Row *rows, Lanes lanes, Warp *warp) {
    run_surface(op, rows, lanes, warp, ACCESS_LOAD);
}

void run_surface_store(const Op *op, Row *rows, Lanes lanes, Warp *warp) {
    run_surface(op, rows, lanes, warp, ACCESS_STORE);
}
