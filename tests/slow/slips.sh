#!/usr/bin/env bash
# Beginners' slips that no handout warns of get help that fits, and `mutants` finds a weak task.
source "$(dirname "$0")/../lib.sh"
source "$ROOT/tests/answers/checks.sh"

test_the_mutants_of_a_task_are_killed_or_listed() {
    run "$LOCKSTEP" mutants scalar_sum
    expect_status 0
    expect_text "7 killed, 0 do not compile, 3 equivalent, 0 survived"
}

test_a_survivor_is_named_until_it_is_listed() {
    "$LOCKSTEP" new-course course
    cd course || return
    mkdir -p solutions/lab1-device-query
    sed 's/^    cudaError_t status/    (void)(1 * 1u);\n&/; s/^cudaError_t/extern "C" &/' \
        "$ROOT"/solutions/*/count_devices.cu >solutions/lab1-device-query/count_devices.cu
    run make mutants TASK=count_devices
    expect_explained 1 "the mutants above are not accounted for"
    expect_text "as: (void)(2 * 1u);"
    mkdir -p answers
    printf 'count_devices\t(void)(1 * 1u);\t%s\tIt is unused.\n' '(void)(2 * 1u);' '(void)(1 + 1u);' >answers/equivalent.tsv
    run "$LOCKSTEP" mutants count_devices
    expect_status 0
    printf 'count_devices\t*count = 0;\t;\tIt is not.\n' >>answers/equivalent.tsv
    run "$LOCKSTEP" mutants count_devices
    expect_status 1
    expect_text "listed, but no survivor: *count = 0;"
}

while IFS=$'\t' read -r task edit says; do
    run_case "slip in $task" check_edit "$task" "$edit" "$says"
done < <(tail -n +2 "$ANSWERS/slips.tsv")
run_tests
