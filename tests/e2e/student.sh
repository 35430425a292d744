#!/usr/bin/env bash
# The student's loop, in a folder made by `lockstep new`.
source "$(dirname "$0")/../lib.sh"
source "$ROOT/tests/lab3_kit.sh"

test_new_never_replaces_a_students_work() {
    start
    echo "// mine" >"$LAB"/reverse.cu
    echo "# mine" >Makefile
    echo "stale" >"$LAB"/lab3.h
    rm "$LAB"/matmul.cu
    run "$LOCKSTEP" new .
    expect_text "Added 2 files"
    expect_equal "// mine # mine" "$(cat "$LAB"/reverse.cu Makefile | xargs)"
    expect_same_file "$ROOT/$LAB/lab3.h" "$LAB"/lab3.h
    expect_same_file "$ROOT/$LAB/matmul.cu" "$LAB"/matmul.cu
}

test_the_first_line_reads_well() {
    run "$LOCKSTEP" new .
    expect_equal "Added 9 files here. Begin with: make progress" "$(<"$OUTPUT")"
    run "$LOCKSTEP" new there
    expect_equal "Added 9 files to there. In that folder, begin with: make progress" "$(<"$OUTPUT")"
}

# explained CAUSE ARGUMENT...: make fails, and our last line says why.
explained() {
    run make "${@:2}"
    expect_explained 1 "$1"
}

test_the_last_line_explains_makes_error() {
    start
    explained "points were lost" lab3 TASK=reverse
    explained "this case does not pass" lab3 TASK=reverse CASE=1
    explained "the task is not ready for a quiz" quiz TASK=reverse
    echo 'oops' >"$LAB"/reverse.cu
    explained "the file does not compile" inspect TASK=reverse
    echo '#include "lab3.h"
extern "C" int cufftCreate(int *plan);
cudaError_t reverse(const float *, float *, int) { return (cudaError_t)cufftCreate(0); }' >"$LAB"/reverse.cu
    run make lab3 TASK=reverse
    expect_explained 3 "a task got no mark"
    rm "$LAB"/matmul.cu
    explained "of what is reported above" doctor
    explained "the program has a fault, or failed" -s -C "$ROOT" run BUILD="${BUILT#"$ROOT"/}" \
        FILE=tests/mistakes/use_after_free.cu
}

test_no_error_is_explained_that_make_will_not_report() {
    start
    run "$LOCKSTEP" mark reverse
    expect_status 1
    expect_no_text "make reports"
    run make lab99
    expect_no_text "make reports"
    solve reverse
    run make lab3 TASK=reverse
    expect_status 0
    expect_no_text "make reports"
}

test_progress_shows_what_is_next() {
    start
    solve reverse
    run make progress
    expect_status 0
    expect_match '^lab3 +Shared memory +#\.\.\. +20/100$'
    expect_text "1 of 4 tasks passed"
    expect_text "Next: open $LAB/stencil.cu"
}

test_hints_come_one_at_a_time() {
    start
    run make hint TASK=matmul
    expect_text "Hint 1 of 3"
    expect_no_text "Hint 2"
    run make hint TASK=matmul
    expect_text "Hint 2 of 3"
    expect_no_text "Hint 3"
    run make hint TASK=transpose LEVEL=3
    expect_text "Hint 3 of 3"
    solve reverse
    run make hint
    expect_match "^stencil: "
}

test_submit_packs_the_work_and_its_headers() {
    start
    solve reverse
    touch "$LAB"/{mine.cuh,reverse.cu~,reverse.o}
    run make submit
    expect_status 0
    expect_match '^  lab3 +Shared memory +20/100$'
    tar -xzf submission.tar.gz
    expect_same_file "$LAB"/reverse.cu lab3-shared-memory/reverse.cu
    expect_equal "lab3.h matmul.cu mine.cuh reverse.cu stencil.cu transpose.cu" \
        "$(cd lab3-shared-memory && echo *)"
}

test_doctor_names_what_is_missing() {
    start
    run make doctor
    expect_status 0
    expect_text "This machine is ready."
    rm "$LAB"/matmul.cu
    run "$LOCKSTEP" doctor
    expect_status 1
    expect_match '^FAIL +your work .*matmul.cu'
    cp -a "$BUILT"/{bin,lib} .
    ln -sfn "$BUILT/lib/lockstep/libraries" lib/lockstep/libraries
    ln -sf uninstalled lib/lockstep/nvcc
    run bin/lockstep doctor
    expect_status 1
    expect_match '^FAIL +nvcc '
}

test_help_and_version() {
    run "$LOCKSTEP" --help
    expect_status 0
    expect_text "Usage: lockstep" "$STDOUT"
    run "$LOCKSTEP" --version
    expect_match '^lockstep [0-9]+\.[0-9]+\.[0-9]+$' "$STDOUT"
}

test_a_variable_from_the_environment_is_noted() {
    start
    run env LEVEL=2 JOBS=1 make hint TASK=matmul
    expect_text "Hint 2 of 3"
    expect_equal "note: LEVEL is taken from the environment; add LEVEL= to make to ignore it" "$(<"$STDERR")"
    run env LEVEL=2 COURSE=nowhere make hint TASK=reverse LEVEL=
    expect_no_text "Hint 2 of 3"
    expect_equal "" "$(<"$STDERR")"
}

test_a_value_stays_text() {
    start
    local folder=$'it\'s "$(shell touch made)" `touch made`; $(\n#%*'
    run make hint TASK=reverse FROM="$folder"
    expect_status 0
    mkdir "$folder"
    cp -r "$LAB" "$folder"
    run make submit FROM="$folder" ARCHIVE="$folder.tar.gz" LABS=lab3,lab3
    expect_status 0
    expect_file "$folder.tar.gz"
    expect_no_file made
}

test_make_leaves_the_names_of_labs_to_the_program() {
    start
    run make lab99
    expect_failure
    expect_text 'lockstep: there is no lab or task "lab99"'
}

# refuses TEXT ARGUMENT...
refuses() {
    start
    run "$LOCKSTEP" "${@:2}"
    expect_status 2
    expect_text "$1" "$STDERR"
}

run_case "an unknown command" refuses 'unknown command "grade"' grade
run_case "an unknown option" refuses "unknown option --fast" mark --fast
run_case "an option without its value" refuses "--seed needs a value" mark --seed
run_case "a misspelt task" refuses "reverse, stencil" mark lab3 --task transpos
run_case "a lab that is not out yet" refuses "lab5 has not been handed out" mark lab5
run_case "a negative seed" refuses "whole number" mark --seed -1
run_case "a bad GPU mode" refuses "auto, on or off" mark --gpu maybe
run_case "a missing folder" refuses "there is no folder nowhere" mark --from nowhere
run_case "a fourth hint" refuses "from 1 to 3" hint reverse --level 4
run_tests
