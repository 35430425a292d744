#!/usr/bin/env bash
# On a real GPU every solution is right, at full size and in its awkward cases, and is clean under
# NVIDIA's compute-sanitizer. Every listed answer with full marks is right too.
# Without a GPU all of this is skipped.
source "$(dirname "$0")/../lib.sh"

CASES=$BUILT/tests/gpu-cases

need_gpu() {
    nvidia-smi -L 2>/dev/null | grep -q '^GPU' || skip "needs a GPU"
}

# each_task COMMAND...: runs it on all cores, with each task's name as its last argument.
each_task() {
    basename -s .cu "$ROOT"/solutions/*/*.cu >tasks
    run xargs -a tasks -n 1 -P "$(nproc)" "$@"
    expect_status 0
}

check_full_size() {
    need_gpu
    run "$LOCKSTEP" mark "$1" --from "$ROOT/solutions" --gpu on
    expect_status 0
    expect_text "at full size"
}

# check_sanitizer TOOL WHICH_CASES
check_sanitizer() {
    need_gpu
    command -v compute-sanitizer >/dev/null || skip "needs compute-sanitizer"
    kit_make "${BUILD:-build}/tests/gpu-cases"
    each_task "$CASES" none 0
    # The tasks that only query the device launch nothing, which is no error.
    each_task compute-sanitizer --tool "$1" --target-processes all --error-exitcode 1 \
        --require-cuda-init no "$CASES" "$2" 1
    expect_text ": right"
}

# check_answers WHICH_CASES
check_answers() {
    need_gpu
    kit_make "${BUILD:-build}/tests/gpu-cases"
    each_task "$CASES" --answers "$1" 1
    expect_text ": right"
}

# check_whole_answer NAME
check_whole_answer() {
    need_gpu
    local stub
    stub=$(cd "$ROOT" && echo labs/*/"${1%%.*}.cu")
    install -D "$ROOT/tests/answers/whole/$1.cu" "$stub"
    run "$LOCKSTEP" mark "${1%%.*}" --gpu on
    expect_status 0
    expect_text "at full size"
}

test_the_sandbox_lets_a_class_reach_the_gpu() {
    need_gpu
    mkdir -p class/student-01
    cp "$ROOT"/solutions/lab3*/reverse.cu class/student-01
    run "$LOCKSTEP_GRADE" class --results results --labs lab3 --gpu on
    expect_status 0
    expect_text "right, 67,108,864 elements" results/records/student-01.json
}

test_a_search_at_full_size_is_not_said_to_be_of_the_map() {
    need_gpu
    run "$LOCKSTEP" mark bfs --from "$ROOT/solutions" --gpu on
    expect_status 0
    expect_text "5,030 of the map's vertices"
    expect_text "of the graph's vertices"
}

for folder in "$ROOT"/solutions/lab*/; do
    lab=$(basename "$folder")
    run_case "${lab%%-*} at full size" check_full_size "${lab%%-*}"
done
run_case "answers with full marks, at full size" check_answers full
run_case "answers with full marks, in every case" check_answers every
while read -r answer; do
    run_case "answers with full marks: $answer" check_whole_answer "$answer"
done < <(awk '$2 == "full" { print $1 }' "$ROOT/tests/answers/whole/expected.tsv")
run_case "memcheck" check_sanitizer memcheck every
for tool in racecheck initcheck synccheck; do
    run_case "$tool" check_sanitizer "$tool" shown
done
run_tests
