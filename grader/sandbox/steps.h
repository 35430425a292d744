/* The steps of confinement, for sandbox.c. Each is irreversible for the calling process, uses no
 * heap, and returns false with errno set if it could not be taken. What a step needs from the heap
 * is made before the fork, by the calls here that take an arena. */
#ifndef LOCKSTEP_SANDBOX_STEPS_H
#define LOCKSTEP_SANDBOX_STEPS_H

#include "sandbox/sandbox.h"

#include <linux/filter.h>

/* Becomes `user`, in the group of the same number, with no capability. */
bool user_become(uid_t user);
/* The same, but able to pass through folders such as /root to what `spec` names. Call it only where
 * Landlock follows, which then decides what may be opened. */
bool user_become_with_passage(uid_t user, const ProcessSpec *spec);

/* 0 where the kernel has no Landlock. */
int landlock_version(void);
/* The files through which NVIDIA's driver is reached, ending in NULL. */
const char *const *landlock_gpu_devices(Arena *arena);
/* Hides every file but the system's programs, what `spec` names and, if it uses one, the GPU's. */
bool landlock_enter(const Sandbox *sandbox, const ProcessSpec *spec,
                    const char *const *gpu_devices);

/* A filter that refuses every system call that is not needed; or NULL, with errno set. */
struct sock_fprog *syscalls_filter(Arena *arena, const Sandbox *sandbox, const ProcessSpec *spec);
/* Writes the calling process's id into the filter, and applies it. */
bool syscalls_restrict(struct sock_fprog *filter);

#endif
