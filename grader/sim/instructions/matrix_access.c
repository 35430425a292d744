/* The start of a load or store of a matrix: the warp meets, the whole tile is checked, and each
 * lane learns its address. decode/lower.c adds the ordinary loads and stores that follow. */
#include "sim/describe.h"
#include "sim/fragments.h"
#include "sim/instructions.h"
#include "sim/region.h"
#include "sim/state.h"

#include <string.h>

enum { LINE_ALIGNMENT = 16, TILE_ALIGNMENT = 32, ROW_BYTES = 16 };

bool meet_as_whole_warp(Meeting *meeting) {
    const Op *op = meeting->parties[0].op;
    Warp *warp = meeting->warp;
    if (meeting->parties[0].lanes == ALL_LANES) {
        meet_only(meeting);
        return true;
    }
    Finding *finding = warp_error(warp, op, FINDING_SYNC,
                                  "%s makes a matrix operation with only %u of its warp's 32 lanes",
                                  describe_lane(warp, lanes_first(meeting->parties[0].lanes)).text,
                                  lanes_count(meeting->parties[0].lanes));
    note_launch(warp->sim, finding);
    findings_help(
        warp->sim->findings, finding, "%s",
        warp->sim->block_threads % SIM_LANES != 0 && warp->index + 1 == warp->block->warp_count
            ? "a fragment is spread over 32 lanes, so give the block a multiple of 32 threads"
            : "a fragment is spread over 32 lanes, so all must make the same call; branch "
              "and return by the warp's number, not by the thread's");
    sim_stop(warp->sim, SIM_DEADLOCK);
    return false;
}

void meet_to_transpose(Meeting *meeting) {
    if (!meet_as_whole_warp(meeting))
        return;
    const Party *party = meeting->parties;
    uint16_t tile[TILE_LINES][TILE_LINES];
    memcpy(tile, &party->frame->rows[party->op->in[0]], sizeof tile);
    Row *result = &party->frame->rows[party->op->out[0]];
    for (unsigned lane = 0; lane < SIM_LANES; lane++) {
        unsigned line = lane % LINE_LANES * 2;
        result->lane[lane] =
            (uint32_t)tile[line + 1][lane / LINE_LANES] << 16 | tile[line][lane / LINE_LANES];
    }
}

static uint64_t generic_address(const Party *party, unsigned lane) {
    const Op *op = party->op;
    uint64_t address = op_input(op, party->frame->rows, 0, lane) + (uint64_t)op->offset;
    return op->space == PTX_SHARED ? (uint64_t)SHARED_TAG << 32 | (uint32_t)address : address;
}

/* A tile as it lies in memory. */
typedef struct Tile {
    Warp *warp;
    const Op *op;
    Fragment fragment;
    unsigned lines, width; /* rows and columns, or the reverse */
    uint32_t leading;      /* elements from one line to the next */
    Extent extent;
    int64_t offset;
} Tile;

static Phrase describe_tile(const Tile *tile) {
    unsigned bytes = (tile->fragment.type.bits + 7U) / 8;
    return phrase("%s %s the %u x %u tile at %s", describe_lane(tile->warp, 0).text,
                  tile->op->role == ROLE_D ? "stores" : "loads", tile->fragment.rows,
                  tile->fragment.columns,
                  describe_element(tile->warp->sim, tile->extent.name, tile->extent.memory,
                                   tile->extent.size, tile->offset, bytes)
                      .text);
}

static uint64_t bytes_of(const Tile *tile, uint64_t elements) {
    return elements * tile->fragment.type.bits / 8;
}

static bool is_even(const Op *op, const Row *rows, unsigned input) {
    const Row *halves = &rows[op->in[input]];
    uint32_t differences = 0;
    for (unsigned half = 0; half <= (op->wide_inputs >> input & 1U); half++)
        for (unsigned lane = 0; lane < SIM_LANES; lane++)
            differences |= halves[half].lane[lane] ^ halves[half].lane[0];
    return differences == 0;
}

static bool check_agreement(const Meeting *meeting) {
    const Party *party = meeting->parties;
    const Row *rows = party->frame->rows;
    if (is_even(party->op, rows, 0) && is_even(party->op, rows, 1))
        return true;
    Lanes same_address = op_lanes_alike(party->op, rows, 0, ALL_LANES);
    Lanes same = same_address & op_lanes_alike(party->op, rows, 1, ALL_LANES);
    Warp *warp = meeting->warp;
    unsigned lane = lanes_first(~same);
    Finding *finding =
        warp_error(warp, party->op, FINDING_API_MISUSE,
                   "%s gives a different %s for the tile than %s, in the same warp",
                   describe_lane(warp, lane).text,
                   same_address & lane_bit(lane) ? "leading dimension" : "address",
                   describe_thread_in_block(warp->sim, warp->index * SIM_LANES).text);
    findings_help(
        warp->sim->findings, finding,
        "a warp moves one tile together, so every lane passes the same arguments; find the "
        "tile from the warp's number, such as threadIdx.x / 32");
    return false;
}

/* A load may repeat a line, as one of a bias does with a leading dimension of 0. */
static bool check_leading(const Tile *tile) {
    Findings *findings = tile->warp->sim->findings;
    unsigned multiple = LINE_ALIGNMENT * 8 / tile->fragment.type.bits;
    if (tile->leading % multiple != 0) {
        Finding *finding =
            warp_error(tile->warp, tile->op, FINDING_MISALIGNED,
                       "%s with a leading dimension of %u, which must be a multiple of %u",
                       describe_tile(tile).text, tile->leading, multiple);
        findings_help(
            findings, finding, "each %s must start at a multiple of 16 bytes; %s",
            tile->op->layout == LAYOUT_ROWS ? "row" : "column",
            tile->extent.memory->kind == ALLOCATION_SHARED
                ? phrase("make the array's last dimension, with any padding, a multiple of %u",
                         multiple)
                      .text
                : "pad the matrix, or copy the tile to shared memory first");
        return false;
    }
    if (tile->leading >= tile->width || (tile->leading == 0 && tile->op->role != ROLE_D))
        return true;
    Finding *finding = findings_add(
        findings, tile->op->role == ROLE_D ? SEVERITY_ERROR : SEVERITY_WARNING, FINDING_API_MISUSE,
        op_place(tile->warp->sim, tile->warp->frame, tile->op),
        "%s with a leading dimension of %u, so that its %s of %u overlap", describe_tile(tile).text,
        tile->leading, tile->op->layout == LAYOUT_ROWS ? "rows" : "columns", tile->width);
    findings_help(findings, finding,
                  "the leading dimension counts the elements from the start of one %s of the whole "
                  "matrix to the start of the next",
                  tile->op->layout == LAYOUT_ROWS ? "row" : "column");
    return tile->op->role != ROLE_D;
}

/* CUDA asks for 32 bytes, or a line of the tile if that is less; hardware needs 16. */
static bool check_alignment(const Tile *tile) {
    uint64_t wanted =
        bytes_of(tile, tile->width) < TILE_ALIGNMENT ? LINE_ALIGNMENT : TILE_ALIGNMENT;
    if ((uint64_t)tile->offset % wanted == 0)
        return true;
    Sim *sim = tile->warp->sim;
    bool works = tile->offset % LINE_ALIGNMENT == 0;
    Finding *finding = findings_add(sim->findings, works ? SEVERITY_WARNING : SEVERITY_ERROR,
                                    FINDING_MISALIGNED, op_place(sim, tile->warp->frame, tile->op),
                                    "%s, but a tile must start at a multiple of %u bytes",
                                    describe_tile(tile).text, (unsigned)wanted);
    findings_help(
        sim->findings, finding,
        "start tiles at multiples of their size, in a matrix whose leading dimension is a "
        "multiple of %u",
        (unsigned)wanted * 8 / tile->fragment.type.bits);
    return works;
}

/* The accesses that follow find the same mistake on the same line, so theirs is not repeated. */
static void check_bounds(const Tile *tile) {
    uint64_t span = bytes_of(tile, (uint64_t)(tile->lines - 1) * tile->leading + tile->width);
    if (tile->offset >= 0 && (uint64_t)tile->offset + span <= tile->extent.size)
        return;
    Sim *sim = tile->warp->sim;
    unsigned bytes = (tile->fragment.type.bits + 7U) / 8;
    Finding *finding = warp_error(
        tile->warp, tile->op, FINDING_OUT_OF_BOUNDS,
        "%s, which with a leading dimension of %u ends at element %lld, but "
        "there are %u",
        describe_tile(tile).text, tile->leading,
        (long long)(tile->offset + (int64_t)span) / bytes - 1, tile->extent.size / bytes);
    findings_note(sim->findings, finding, tile->extent.memory->allocated_at,
                  "allocated here, %u bytes", tile->extent.size);
    note_launch(sim, finding);
    findings_help(
        sim->findings, finding,
        "a tile is moved whole: check its corner, layout and leading dimension, and pad a "
        "matrix whose sides are not multiples of the tile's");
}

static void refuse_space(Warp *warp, const Op *op, unsigned lane, const char *allowed) {
    warp_error(warp, op, FINDING_BAD_POINTER,
               "%s gives the address of a matrix that is not in %s memory",
               describe_lane(warp, lane).text, allowed);
    sim_stop(warp->sim, SIM_ILLEGAL_ADDRESS);
}

/* A pointer to nothing is left for the accesses to explain. */
static void check_tile(Tile *tile, uint64_t address) {
    if (!region_find(tile->warp, address, &tile->extent) || tile->extent.memory->freed)
        return;
    tile->offset = (int64_t)(uint32_t)address - tile->extent.origin;
    if (tile->extent.memory->kind == ALLOCATION_LOCAL)
        refuse_space(tile->warp, tile->op, 0, "global or shared");
    else if (!check_leading(tile) || !check_alignment(tile))
        sim_stop(tile->warp->sim, SIM_MISALIGNED_ADDRESS);
    else
        check_bounds(tile);
}

/* For Hook.moves_fragments: the bits in which a lane differs from the one whose place it takes.
 * Rows r and r ^ 2 of a and of the sums change places, as do columns c and c ^ 2 of b and of the
 * sums, so products come out the same. Transposed halves are moved before they are turned. */
static unsigned displacement(const Tile *tile) {
    enum { TWO_LINES = 2 * LINE_LANES, ONE_RUN_OF_TWO = 1 };
    const Sim *sim = tile->warp->sim;
    bool moves = false;
    for (size_t i = 0; i < sim->hook_count; i++)
        moves |= sim->hooks[i].moves_fragments;
    if (!moves)
        return 0;
    if (tile->op->role != ROLE_A && tile->op->role != ROLE_B)
        return TWO_LINES | ONE_RUN_OF_TWO;
    return fragment_is_transposed(&tile->fragment, tile->op) && tile->fragment.type.bits == 16
               ? ONE_RUN_OF_TWO
               : TWO_LINES;
}

/* Gives each lane the address of its first element, and the bytes from one line to the next. */
void meet_to_place_tile(Meeting *meeting) {
    if (!meet_as_whole_warp(meeting))
        return;
    const Party *party = meeting->parties;
    const Op *op = party->op;
    Row *rows = party->frame->rows;
    Tile tile = {.warp = meeting->warp, .op = op, .fragment = fragment_of(op, op->role)};
    tile.lines = op->layout == LAYOUT_ROWS ? tile.fragment.rows : tile.fragment.columns;
    tile.width = op->layout == LAYOUT_ROWS ? tile.fragment.columns : tile.fragment.rows;
    tile.leading = rows[op->in[1]].lane[0];
    uint64_t address = generic_address(party, 0);
    if (!check_agreement(meeting))
        sim_stop(tile.warp->sim, SIM_ILLEGAL_ADDRESS);
    else
        check_tile(&tile, address);
    /* Halves are moved in words, whichever way they lie, and are transposed in registers. */
    bool across = fragment_is_transposed(&tile.fragment, op) && tile.fragment.type.bits != 16;
    uint64_t line_bits = (across ? 1 : (uint64_t)tile.leading) * tile.fragment.type.bits;
    uint64_t run_bits =
        (across ? (uint64_t)tile.leading : 1) * tile.fragment.run * tile.fragment.type.bits;
    uint32_t line_bytes = (uint32_t)bytes_of(&tile, tile.leading);
    Row *starts = &rows[op->out[0]];
    Row *steps = &rows[op->out[1]];
    unsigned moved = displacement(&tile);
#pragma GCC unroll 32
    for (unsigned lane = 0; lane < SIM_LANES; lane++) {
        uint64_t start =
            address + (lane / LINE_LANES * line_bits + lane % LINE_LANES * run_bits) / 8;
        starts[0].lane[lane ^ moved] = (uint32_t)start;
        starts[1].lane[lane ^ moved] = (uint32_t)(start >> 32);
        steps->lane[lane] = line_bytes;
    }
}

static void check_row(Warp *warp, const Op *op, unsigned lane, uint64_t address) {
    Extent extent;
    if (!region_find(warp, address, &extent))
        return;
    int64_t offset = (int64_t)(uint32_t)address - extent.origin;
    bool aligned = offset % ROW_BYTES == 0;
    if (extent.memory->kind != ALLOCATION_SHARED)
        refuse_space(warp, op, lane, "shared");
    if (aligned && offset >= 0 && offset + ROW_BYTES <= extent.size)
        return;
    Phrase problem = aligned ? phrase("its elements are 0 to %d", (int)extent.size / 2 - 1)
                             : phrase("a row must start at a multiple of 16 bytes");
    Finding *finding = warp_error(
        warp, op, aligned ? FINDING_OUT_OF_BOUNDS : FINDING_MISALIGNED,
        "%s names the row of eight at %s, but %s", describe_lane(warp, lane).text,
        describe_element(warp->sim, extent.name, extent.memory, extent.size, offset, 2).text,
        problem.text);
    findings_help(
        warp->sim->findings, finding, "%s",
        aligned ? "lanes 0 to 7 name the rows of the first matrix, 8 to 15 those of the second, "
                  "and so on"
                : "pad the tile's rows by a multiple of 8 elements");
    if (!aligned)
        sim_stop(warp->sim, SIM_MISALIGNED_ADDRESS);
}

/* For ldmatrix and stmatrix: gives each lane the address of its word in each matrix. */
void meet_to_place_rows(Meeting *meeting) {
    if (!meet_as_whole_warp(meeting))
        return;
    const Party *party = meeting->parties;
    const Op *op = party->op;
    for (unsigned row = 0; row < op->elements * (unsigned)TILE_LINES; row++) {
        uint64_t address = generic_address(party, row);
        check_row(meeting->warp, op, row, address);
        for (unsigned i = 0; i < LINE_LANES; i++)
            op_output(op, party->frame->rows, row / TILE_LINES, row % TILE_LINES * LINE_LANES + i,
                      address + i * sizeof(uint32_t));
    }
}
