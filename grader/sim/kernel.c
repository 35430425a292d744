/* Describes a kernel: its arguments, and the shared variables of every function that it can reach.
 */
#include "sim/special.h"
#include "sim/state.h"

#include <stdlib.h>
#include <string.h>

typedef struct Reach {
    const PtxModule *ptx;
    bool *variables, *functions;
    uint32_t *pending;
    size_t pending_count;
    bool reserved_shared;
} Reach;

static void reach_function(Reach *reach, uint32_t function) {
    if (!reach->functions[function])
        reach->pending[reach->pending_count++] = function;
    reach->functions[function] = true;
}

/* A kernel that it launches has shared memory of its own. */
static void reach_operand(Reach *reach, const PtxOperand *operand) {
    uint8_t special = 0;
    if (operand->kind == PTX_VARIABLE)
        reach->variables[operand->index] = true;
    else if (operand->kind == PTX_FUNCTION && !reach->ptx->functions[operand->index].kernel)
        reach_function(reach, operand->index);
    else if (operand->kind == PTX_ADDRESS && operand->count > 0)
        reach_operand(reach, &operand->items[0]);
    else if (operand->kind == PTX_NAME && special_named(operand->name, &special))
        reach->reserved_shared |= special == SPECIAL_RESERVED_SHARED;
}

/* A call through a pointer could reach any function whose address is stored in a variable. */
static void reach_stored_functions(Reach *reach) {
    for (size_t i = 0; i < reach->ptx->variable_count; i++) {
        const PtxVariable *variable = &reach->ptx->variables[i];
        for (size_t k = 0; k < variable->relocation_count; k++)
            if (variable->relocations[k].target.kind == PTX_FUNCTION)
                reach_operand(reach, &variable->relocations[k].target);
    }
}

static void reach_all(Reach *reach) {
    while (reach->pending_count > 0) {
        const PtxFunction *function =
            &reach->ptx->functions[reach->pending[--reach->pending_count]];
        for (size_t i = 0; i < function->instruction_count; i++)
            for (uint32_t k = 0; k < function->instructions[i].operand_count; k++)
                reach_operand(reach, &function->instructions[i].operands[k]);
    }
}

static SharedWindow *window_of(SimKernel *kernel, uint32_t window) {
    while (kernel->window_count <= window)
        *ARENA_PUSH(&kernel->module->ptx.arena, kernel->windows, kernel->window_count) =
            (SharedWindow){0};
    return &kernel->windows[window];
}

static uint64_t round_up(uint64_t bytes, uint32_t alignment) {
    return (bytes + alignment - 1) / alignment * alignment;
}

/* The kernel's size is that of its variables packed, as limits apply to it. Our storage has gaps.
 */
static void lay_out_shared(SimKernel *kernel, const bool *reached) {
    PtxModule *ptx = &kernel->module->ptx;
    uint64_t packed = 0;
    uint64_t end = 0;
    for (size_t i = 0; i < ptx->variable_count; i++) {
        const PtxVariable *variable = &ptx->variables[i];
        uint32_t window = kernel->module->windows[i];
        if (!reached[i] || window == 0)
            continue;
        window_of(kernel, window)->name = ptx_plain_name(&ptx->arena, variable->name);
        if (window == DYNAMIC_WINDOW || packed > SIM_MAX_SHARED_BYTES)
            continue;
        packed = round_up(packed, variable->alignment) + variable->size;
        end = shared_aligned(round_up(end, variable->alignment));
        kernel->windows[window].offset = (uint32_t)end;
        kernel->windows[window].size = (uint32_t)variable->size;
        end += variable->size;
    }
    kernel->info.static_shared_bytes = packed;
    kernel->dynamic_offset = shared_aligned(end);
}

static SimKernel *describe_kernel(SimModule *module, uint32_t index) {
    PtxModule *ptx = &module->ptx;
    const PtxFunction *function = &ptx->functions[index];
    KernelParameter *parameters =
        arena_alloc(&ptx->arena, function->parameter_count, sizeof *parameters);
    for (size_t i = 0; i < function->parameter_count; i++) {
        const PtxVariable *variable = &ptx->variables[function->parameters[i]];
        parameters[i] = (KernelParameter){variable->offset, (uint32_t)variable->size};
    }
    SimKernel *kernel = arena_alloc(&ptx->arena, 1, sizeof *kernel);
    *kernel = (SimKernel){.module = module,
                          .function = index,
                          .info = {.symbol = function->name,
                                   .name = ptx_plain_name(&ptx->arena, function->name),
                                   .parameters = parameters,
                                   .parameter_count = function->parameter_count,
                                   .parameter_bytes = function->argument_bytes,
                                   .local_bytes = function->local_bytes,
                                   .max_threads = function->max_threads,
                                   .architecture = ptx->architecture}};
    Arena scratch = {0};
    Reach reach = {ptx,
                   arena_alloc(&scratch, ptx->variable_count, sizeof(bool)),
                   arena_alloc(&scratch, ptx->function_count, sizeof(bool)),
                   arena_alloc(&scratch, ptx->function_count, sizeof(uint32_t)),
                   0,
                   false};
    reach_function(&reach, index);
    reach_stored_functions(&reach);
    reach_all(&reach);
    lay_out_shared(kernel, reach.variables);
    if (reach.reserved_shared)
        *window_of(kernel, RESERVED_WINDOW) =
            (SharedWindow){0, RESERVED_SHARED_BYTES, "reserved_shared_memory"};
    arena_free(&scratch);
    return kernel;
}

static SimKernel *kernel_of(SimModule *module, uint32_t index) {
    const PtxFunction *function = &module->ptx.functions[index];
    if (module->kernels[index] == NULL && function->kernel && function->defined)
        module->kernels[index] = describe_kernel(module, index);
    return module->kernels[index];
}

SimKernel *sim_kernel(SimModule *module, const char *symbol) {
    for (uint32_t i = 0; i < module->ptx.function_count; i++)
        if (strcmp(module->ptx.functions[i].name, symbol) == 0 && kernel_of(module, i) != NULL)
            return module->kernels[i];
    return NULL;
}

SimKernel *sim_kernel_at(const Sim *sim, uint64_t address) {
    uint32_t index = 0;
    SimModule *module = module_of_function(sim, address, &index);
    return module != NULL ? kernel_of(module, index) : NULL;
}

const KernelInfo *sim_kernel_info(const SimKernel *kernel) {
    return &kernel->info;
}
