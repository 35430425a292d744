#!/usr/bin/env bash
# Marking a lab: what goes wrong in one task costs that task alone, and is told apart from what is
# not the student's doing.
source "$(dirname "$0")/../lib.sh"

LAB=work/lab3-shared-memory

copy_solutions() {
    mkdir work
    cp -r "$ROOT/solutions/lab3-shared-memory" work
}

mark() {
    run "$LOCKSTEP" mark --from work --gpu off "$@"
}

# One file serves every way of going wrong, so that it is compiled once.
write_unruly_reverse() {
    cat >"$LAB"/reverse.cu <<'SOURCE'
#include "lab3.h"
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
__global__ void spin(volatile int *flag) {
    while (*flag != 7) {}
}
__global__ void unset_sum(const float *in, float *out, int count) {
    float sum;
    for (int i = 0; i < 4; i++)
        sum += in[i % count];
    *out = sum;
}
cudaError_t reverse(const float *in, float *out, int count) {
    FILE *ids = fopen(getenv("PROCESS_IDS"), "a");
    fprintf(ids, "%d\n", getpid());
    char way = *getenv("WAY");
    int child = way == 'f' ? fork() : -1;
    if (child == 0)
        close(3), _exit(sleep(60));
    if (child > 0)
        fprintf(ids, "%d\n", child);
    fclose(ids);
    if (way == 'c')
        *out = 1;
    while (way == 'h' && count == 1) {}
    if (way == 'k' && count < 1000)
        spin<<<1, 1>>>((int *)in);
    if (way == 'e' || way == 'f')
        exit(0);
    if (way == 'u')
        cudaFreeMipmappedArray(NULL);
    if (way == 's')
        unset_sum<<<1, 1>>>(in, out, count);
    return cudaSuccess;
}
SOURCE
}

mark_unruly() {
    copy_solutions
    write_unruly_reverse
    WAY=$1 PROCESS_IDS=$PWD/ids mark lab3
}

# costs_one_task WAY TEXT
costs_one_task() {
    mark_unruly "$1"
    expect_status 1
    expect_text "$2"
    expect_match '^  reverse +wrong answer +0/20$'
    expect_text "Total for lab3: 80/100"
    local id
    while read -r id; do
        ! grep -qs '^State:.[^Z]' "/proc/$id/status" || fail "process $id is still there"
    done <ids
}

run_case "a crash" costs_one_task crash "reverse.cu:25: error: host code"
run_case "an endless host loop" costs_one_task host "reverse.cu:26: error: host code was still running"
run_case "an endless kernel" costs_one_task kernel "reverse.cu:6: error: the kernel spin is still running"
run_case "an early exit" costs_one_task exit "called exit(0)"
run_case "a child left behind" costs_one_task fork "called exit(0)"
run_case "an unset sum that the optimiser hides" costs_one_task sum "[uninitialised]"

test_a_feature_that_the_simulator_lacks_gives_no_mark() {
    mark_unruly unsupported
    expect_status 3
    expect_text "This is not your mistake"
    expect_text "Total for lab3: no mark"
}

test_our_own_failure_gives_no_mark() {
    copy_solutions
    mkdir -p kit/labs/lab3-shared-memory
    cp -r "$ROOT/common" kit
    LOCKSTEP_KIT=$PWD/kit mark reverse
    expect_status 3
    expect_match '^  reverse +grader failed +no mark$'
    expect_text "lab3.h"
}

test_a_compile_error_and_a_missing_file_cost_their_tasks() {
    copy_solutions
    printf '#include "lab3.h"\nint broken = ;\n' >"$LAB"/stencil.cu
    rm "$LAB"/matmul.cu
    mark lab3
    expect_status 1
    expect_text "$LAB/stencil.cu:2: error:" "$STDERR"
    expect_match '^  matmul +missing +0/25$'
    expect_text "Total for lab3: 50/100"
    expect_text "Next: open $LAB/stencil.cu"
}

test_a_file_as_windows_saves_it_gets_the_same_mark() {
    local folder="my work, été/lab3-shared-memory"
    mkdir -p "$folder"
    printf '\xef\xbb\xbf// 块的大小\r\n#define BLOCK_SIZE 128\r\n' >"$folder/my sizes.cuh"
    {
        printf '\xef\xbb\xbf// Размер блока, gr\xf6\xdfe\n'
        sed 's/^#define BLOCK_SIZE.*/#include "my sizes.cuh"/' "$ROOT"/solutions/lab3-*/reverse.cu
    } | sed 's/$/\r/' >"$folder/reverse.cu"
    run kit_make lab3 TASK=reverse FROM="$PWD/my work, été" GPU=off
    expect_status 0
    expect_match '^  reverse +passed +20/20$'
}

test_the_report_is_the_same_on_any_number_of_threads() {
    run "$LOCKSTEP" mark transpose --from "$ROOT/demo/faulty" --jobs 1
    cp "$OUTPUT" one
    run "$LOCKSTEP" mark transpose --from "$ROOT/demo/faulty" --jobs 8
    expect_same_file one "$OUTPUT"
    run "$LOCKSTEP" mark transpose --from "$ROOT/demo/faulty" --seed 2
    ! cmp -s one "$OUTPUT" || fail "another seed drew the same inputs"
}

test_the_tour_shows_a_race_then_counts_then_a_pass() {
    run kit_make demo
    expect_status 0
    expect_match '^demo/faulty/.*/transpose.cu:14: error: .*\[race\]$'
    expect_text "110,592 sectors loaded and stored; the limit is 30,720"
    expect_match '^demo/slow/.*/transpose.cu:8: note:'
    expect_match '^  file:///.*/inspect/transpose.html$'
    expect_match '^  transpose +passed +30/30$'
}

test_the_report_fits_80_columns() {
    run "$LOCKSTEP" mark transpose --from "$ROOT/demo/slow"
    expect_equal "" "$(grep -v '^Next: ' "$STDOUT" | awk 'length > 80')"
}

test_colour_is_for_terminals_that_want_it() {
    command -v script >/dev/null || skip "needs script(1)"
    local command
    command=$(printf '%q ' "$LOCKSTEP" mark reverse --from "$ROOT/solutions" --gpu off)
    run env -u NO_COLOR TERM=xterm script -qec "$command" /dev/null
    expect_text $'\e[1;32mpassed'
    run env NO_COLOR=1 TERM=xterm script -qec "$command" /dev/null
    expect_no_text $'\e'
    run env -u NO_COLOR TERM=xterm bash -c "$command"
    expect_no_text $'\e'
}

test_a_picture_task_writes_its_comparison() {
    run "$LOCKSTEP" mark convolve --from "$ROOT/solutions" --gpu off
    expect_text "build/pictures/convolve-comparison.png"
    expect_equal PNG "$(head -c 4 build/pictures/convolve-comparison.png | tail -c 3)"
}

test_gpu_on_needs_a_gpu() {
    CUDA_VISIBLE_DEVICES='' run "$LOCKSTEP" mark reverse --from "$ROOT/solutions" --gpu on
    expect_status 2
    expect_text "no NVIDIA GPU"
}

test_a_real_gpu_confirms_the_answer() {
    nvidia-smi -L &>/dev/null || skip "needs a GPU"
    run "$LOCKSTEP" mark vector_sum --from "$ROOT/solutions" --gpu on
    expect_status 0
    expect_match '^    kernels [0-9.]+ ms, [0-9,]+ GB/s \(a device-to-device copy: [0-9,]+ GB/s\)$'
    expect_match '^    copies +[0-9.]+ ms$'
}

test_a_real_gpu_that_disagrees_says_so() {
    nvidia-smi -L &>/dev/null || skip "needs a GPU"
    copy_solutions
    sed -i 's/<<<blocks_for(count, BLOCK_SIZE)/<<<min(blocks_for(count, BLOCK_SIZE), 65535u)/' "$LAB"/reverse.cu
    run "$LOCKSTEP" mark reverse --from work
    expect_status 1
    expect_match '^  reverse +passed +20/20$'
    expect_text "THE GPU AND THE SIMULATOR DISAGREE"
}

test_a_real_gpu_that_cannot_be_used_is_only_a_note() {
    nvidia-smi -L &>/dev/null || skip "needs a GPU"
    CUDA_VISIBLE_DEVICES=99 run "$LOCKSTEP" mark reverse --from "$ROOT/solutions"
    expect_status 0
    expect_text "the GPU cannot be used"
}

test_retries_that_passed_speak_for_no_other_answer() {
    local answer
    mkdir -p work/lab2-sum-kernel
    for answer in solutions/lab2-sum-kernel/vector_sum.cu{,} tests/answers/whole/vector_sum.fixed-grid.cu{,}; do
        cp "$ROOT/$answer" work/lab2-sum-kernel/vector_sum.cu
        mark vector_sum
        if [[ $answer == solutions/* ]]; then expect_status 0; else expect_text "right in the usual cases, but not"; fi
    done
}

test_a_further_case_that_fails_can_be_run_alone() {
    local name
    mkdir -p work/lab2-sum-kernel
    cp "$ROOT/tests/answers/whole/vector_sum.fixed-grid.cu" work/lab2-sum-kernel/vector_sum.cu
    mark vector_sum
    name=$(sed -n 's/^ *Case "\(.*\)":$/\1/p' "$STDOUT")
    expect_text "--case '$name'"
    mark vector_sum --case "$name"
    expect_status 1
    expect_text "case \"$name\": wrong"
}

run_tests
