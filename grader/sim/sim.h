/* The simulator: loads PTX and runs kernels warp by warp. It knows nothing of the CUDA runtime API.
 * A Sim is used by one thread at a time and shares nothing with another. It owns its modules,
 * allocations and textures. PTX and arguments are untrusted: any bytes give a status and a finding.
 * See also memory.h, texture.h, observer.h and hook.h. */
#ifndef LOCKSTEP_SIM_SIM_H
#define LOCKSTEP_SIM_SIM_H

#include "base/dim3.h"
#include "base/findings.h"

typedef struct Sim Sim;
typedef struct SimModule SimModule;
typedef struct SimKernel SimKernel;
typedef struct Allocation Allocation;

enum { SIM_LANES = 32, SIM_MAX_BLOCK_THREADS = 1024, SIM_MAX_CALL_DEPTH = 200 };
enum { SIM_MAX_PIECES = 32, SIM_MAX_RESIDENT_BLOCKS = 8192, SIM_ORDER_REVERSED = 1 };
#define SIM_MAX_PTX_BYTES ((size_t)32 << 20)
#define SIM_DEFAULT_HEAP_BYTES ((uint64_t)8 << 20)
#define SIM_MAX_SHARED_BYTES ((size_t)256 << 10)

typedef struct SimOptions {
    uint64_t instruction_limit; /* warp instructions over the Sim's life */
    uint64_t memory_limit;      /* bytes of live allocations */
    /* If not 0, a larger allocation is this many bytes over and over, which makes any size cheap
     * and its contents only typical. Whole pages. */
    uint64_t fold_bytes;
    bool portable; /* do not use the processor's optional vector instructions */
    bool plain;    /* compute lane by lane: the slow definition that tests hold the rest to */
    /* How many may share a large launch. Every number from 1 gives the same results. With 0,
     * memory that a kernel reads before it sets it may hold other leftovers. */
    unsigned threads;
    bool eager; /* they share it even if it is too short to gain: for tests */
    /* Source under this folder is the toolkit's: findings name the line that called it. */
    const char *toolkit;
    /* Receives what kernels print. Returning false stops the launch with SIM_LIMIT, and the
     * callback then records the finding. NULL discards the text. */
    bool (*print)(void *context, const char *text, size_t length);
    void *print_context;
} SimOptions;

/* How a launch ended. An access that hardware would let pass, such as one just past an allocation,
 * is a finding and the launch goes on: it loads zero or stores nothing. */
typedef enum SimStatus {
    SIM_OK,
    SIM_ILLEGAL_ADDRESS,
    SIM_MISALIGNED_ADDRESS,
    SIM_ASSERT,
    SIM_TRAP,
    SIM_DEADLOCK,
    SIM_LIMIT,
    SIM_UNSUPPORTED,
} SimStatus;

typedef struct KernelParameter {
    uint32_t offset, size;
} KernelParameter;

typedef struct KernelInfo {
    const char *symbol; /* as in the PTX */
    const char *name;   /* for people: without mangling or arguments */
    const KernelParameter *parameters;
    size_t parameter_count, parameter_bytes;
    size_t static_shared_bytes, local_bytes;
    uint32_t max_threads;  /* from __launch_bounds__, else 0 */
    uint32_t architecture; /* that it was compiled for: 80 for sm_80 */
} KernelInfo;

typedef struct Launch {
    SimKernel *kernel;
    Dim3 grid, block; /* the caller has checked these against the device's limits */
    size_t dynamic_shared_bytes;
    const void *arguments; /* parameter_bytes, laid out as KernelInfo says */
    /* For grid.sync(): the address of at least 8 zeroed bytes. 0 unless the launch is cooperative.
     */
    uint64_t grid_workspace;
    uint32_t multiprocessors; /* of the device, for %nsmid */
    uint32_t resident_blocks; /* that the whole device holds at once; 0 for as many as we can */
    /* 0 runs blocks and warps in the order of their numbers, SIM_ORDER_REVERSED backwards, and any
     * other seed shuffled. Blocks change places only within each wave of resident ones, as on a
     * GPU, so one that waits for a block with a lower number still ends. Out of order, a warp also
     * lets the others of its block run before each of its first few compare-and-swaps. */
    uint64_t order_seed;
    Place place; /* where the host launched it */
} Launch;

/* `findings` must outlive the Sim. */
Sim *sim_create(const SimOptions *options, Findings *findings);
void sim_destroy(Sim *sim);
/* Warp instructions so far: a clock that repeats on any machine. */
uint64_t sim_instructions(const Sim *sim);

/* How many pieces of launches have run apart from the rest, and been kept. */
uint64_t sim_pieces(const Sim *sim);

/* How much kernels may malloc before they get NULL. */
void sim_set_heap_limit(Sim *sim, uint64_t bytes);

/* Parses PTX and allocates its variables. On failure records a finding and returns NULL. */
SimModule *sim_load(Sim *sim, const char *text, size_t length);
/* By PTX name; NULL when there is none. A __managed__ variable is an ALLOCATION_MANAGED. */
SimKernel *sim_kernel(SimModule *module, const char *symbol);
Allocation *sim_variable(SimModule *module, const char *symbol);
const KernelInfo *sim_kernel_info(const SimKernel *kernel);

/* Runs the kernel to its end. */
SimStatus sim_launch(Sim *sim, const Launch *launch);

#endif
