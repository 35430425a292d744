/* What a fuzzed kernel runs on: its memory, textures, arguments and grid, as its setting chooses.
 */
#ifndef LOCKSTEP_TESTS_FUZZ_PTX_STAGE_H
#define LOCKSTEP_TESTS_FUZZ_PTX_STAGE_H

#include "ptx/ptx.h"
#include "ptx_setting.h"
#include "sim/memory.h"

enum { STAGE_BUFFERS = 3 };

typedef struct Stage {
    uint8_t choices[CHOICES];
    Allocation *buffers[STAGE_BUFFERS], *workspace;
    Arena arena;
} Stage;

Stage stage_open(const char *text, size_t size);
void stage_close(Stage *stage);

/* A number below `count`. */
unsigned stage_choice(const Stage *stage, Choice choice, size_t count);
/* See SimOptions and Launch. */
unsigned stage_threads(const Stage *stage);
uint64_t stage_order(const Stage *stage);
/* Whether a module's only kernel is launched twice. */
bool stage_repeats(const Stage *stage);

/* False if the module's kernels are not to run. */
bool stage_set(Stage *stage, Sim *sim, const PtxModule *ptx);
Launch stage_launch(Stage *stage, SimKernel *kernel);
void stage_read_results(const Stage *stage);

#endif
