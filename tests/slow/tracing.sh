#!/usr/bin/env bash
# Mistakes are planted in solutions, and the commands that each report gives must lead to them.
source "$(dirname "$0")/../lib.sh"
source "$ROOT/tests/own_course.sh"

# plant TASK EDIT: marks the edited solution, and runs the command that the report ends with.
plant() {
    local solution folder
    solution=$(echo "$ROOT"/solutions/*/"$1.cu")
    folder=work/$(basename "${solution%/*}")
    mkdir -p "$folder"
    sed "$2" "$solution" >"$folder/$1.cu"
    ! cmp -s "$solution" "$folder/$1.cu" || fail "the edit no longer changes the solution"
    run "$LOCKSTEP" mark "$1" --from work --gpu off
    expect_status 1
    command=$(grep ' trace --task' "$STDOUT") || fail "the report gives no command"
    run bash -c "$command"
    expect_status 0
}

test_a_fetch_from_the_wrong_place() {
    plant heat 's/x, y - 1) +/x, y) +/'
    expect_match 'stores after\.cells\[1\]\[1\]'
    expect_equal 2 "$(grep -c 'fetches before.cells at (1.5, 1.5)' "$OUTPUT")"
    expect_no_text "at (1.5, 0.5)"
}

test_constants_that_were_copied_only_in_part() {
    plant convolve 's/side \* side \* sizeof(float)/side * sizeof(float)/'
    expect_match 'loads weights\[3\] = 0 +\(nothing has been copied to it\)'
}

test_a_wrong_value_is_followed_back_through_launches_and_structs() {
    plant particles 's/i < count - 1 ?/i < count - 2 ?/'
    expect_match 'stores beads\[1\]\.height = .*wrong: expected'
    expect_match 'from thread 0,1 of launch 2, line 27'
    run bash -c "$command --launch 2"
    expect_text "tests 1 < 1: false"
    expect_no_text "loads fields.height[2]"
}

test_a_result_is_followed_through_its_copy_to_the_host() {
    plant saxpy 's/a, x\[i\], y\[i\]);$/a, x[i], y[i == 5 ? 0 : i]);/'
    expect_match 'Thread 0,1: .*which last wrote on_gpu\[5\]'
    expect_text "loads y[0]"
    expect_text "stores out[5]"
}

test_a_race_is_as_grave_as_it_was_marked() {
    plant compact '/__shfl_sync/{n;d}'
    expect_text "between the atomics and the read"
    expect_no_text "peek"
}

# Without the optimiser this read is in a function that returns, and so passes for a peek. The
# second race is an error in both builds, so that the unoptimised one is traced.
test_the_marked_finding_stands_where_the_builds_differ() {
    cat >early.cu <<'CU'
__device__ int count, seen, last;
__device__ int look(void) { return count; }
__global__ void k(void) {
    atomicAdd(&count, 1);
    if (threadIdx.x == 0) seen = look();
    last = threadIdx.x;
}
int main(void) { k<<<1, 64>>>(); return cudaDeviceSynchronize(); }
CU
    run "$LOCKSTEP" trace early.cu --thread 0,0
    expect_match 'early.cu:2: error: .*race'
    expect_no_text "peek"
    expect_no_text "traced with it"
}

test_inlined_code_of_the_toolkit_is_not_pinned_on_the_line_before() {
    cat >inlined.cu <<'CU'
#include <cooperative_groups.h>
__global__ void k(int *out) {
    out[threadIdx.x] = 1;
    cooperative_groups::this_thread_block().sync();
    out[threadIdx.x] = 2;
}
int main(void) { int *out; cudaMalloc(&out, 128); k<<<1, 32>>>(out); return cudaFree(out); }
CU
    run "$LOCKSTEP" trace inlined.cu --thread 0,0
    expect_equal 1 "$(grep -c 'this line or a later one' "$STDOUT")"
    expect_text "barrier" <(grep -A 1 'this line or a later one' "$STDOUT")
}

test_a_fault_of_the_optimised_code_alone_is_traced_in_that() {
    plant reverse 's/^    if (t < length)$/#ifndef __CUDACC_DEBUG__\n    length -= length == 7;\n#endif\n&/'
    expect_text "Without the optimiser this code behaves differently"
    expect_text "loads in["
}

test_a_variable_that_was_never_set_is_shown_on_its_line() {
    plant matmul 's/float sum = 0.0f;/float sum;/'
    expect_text "[uninitialised]"
    expect_no_text Elsewhere
}

test_a_trace_shows_halves_and_fragments_as_the_source_has_them() {
    plant wmma_matmul '/matrix_b/s/row_major/col_major/'
    expect_text 'case "tiny: a corner of 16 x 16 by 16 x 16"'
    expect_match 'loads a\[0\.\.1\] = \{[1-6], [1-6]\}'
    expect_match 'sets sums\[0\]\[0\]\.x\[0\] = [1-9]'
}

test_a_tiny_case_that_is_nearly_all_zeros_gets_no_guess_from_its_shape() {
    mkdir -p work/lab15-tensor-cores
    sed 's/k < inner;/k < 0;/' "$ROOT"/solutions/*/wmma_matmul.cu \
        >work/lab15-tensor-cores/wmma_matmul.cu
    run "$LOCKSTEP" mark wmma_matmul --from work --gpu off
    expect_text "6 of 256 are wrong"
    expect_no_text "only the edges"
}

test_a_whole_program_of_a_course() {
    write_files_of program-assignments.md
    "$LOCKSTEP" expected scale
    run "$LOCKSTEP" trace scale --from solutions --thread 0,0
    expect_status 0
    expect_match 'loads \w+\[0\] = '
    run "$LOCKSTEP" mark scale --from solutions --case 1 --profile
    expect_status 0
    expect_text "Profile of scale"
    run "$LOCKSTEP" trace scale --from solutions --case negative
    expect_text "held back"
}

test_a_students_own_folder_gets_a_command_that_works_there() {
    "$LOCKSTEP" new own >/dev/null
    sed 's/tile\[length - 1 - t\]/tile[t]/' "$ROOT"/solutions/*/reverse.cu >own/labs/lab3-shared-memory/reverse.cu
    cd own
    run make lab3 TASK=reverse SEED=7 GPU=off
    expect_match '^ +make trace TASK=reverse THREAD=0,0 CASE=[0-9] SEED=7$'
    run bash -c "$(grep 'make trace' "$STDOUT")"
    expect_match 'loads tile\[0\] = .*its own'
}

test_the_manuals_trace_is_what_make_prints() {
    local words
    awk '/^```/ { inside = /console/ && !done++; next } inside' "$ROOT/docs/inspecting.md" >transcript
    read -ra words < <(sed -n 's/^\$ make //p' transcript)
    kit_make "${words[@]}" >printed
    expect_same_file <(tail -n +2 transcript) printed
}

run_tests
