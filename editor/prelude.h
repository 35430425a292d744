/* What clangd reads before a CUDA file, where nvcc reads cuda_runtime.h. Clang finds only a toolkit
 * that is laid out as NVIDIA's installer does it, so compile_flags.txt turns that search off, and
 * names the headers that make has linked. stand-ins/ is searched last. */
#pragma clang system_header

#if __has_include(<crt/host_defines.h>)
#include <__clang_cuda_runtime_wrapper.h>
/* CUDA 12 makes this a whole attribute, but GCC's library writes it inside one. */
#ifdef __noinline__
#undef __noinline__
#define __noinline__
#endif
/* nvcc gives host code these too. */
template <class T, class U> auto min(T a, U b) -> decltype(a + b) {
    return a < b ? a : b;
}
template <class T, class U> auto max(T a, U b) -> decltype(a + b) {
    return a > b ? a : b;
}
#else
#include "without_toolkit.h"
#endif

/* Clang makes one of these of a launch's <<<...>>>, according to its own age. */
extern "C" int cudaConfigureCall(dim3 grid, dim3 block, size_t shared = 0, void *stream = 0);
