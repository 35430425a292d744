#!/usr/bin/env bash
# Predicted times at full size, as students and instructors meet them. bench/ holds them to figures.
source "$(dirname "$0")/../lib.sh"
source "$ROOT/tests/class/lib.sh"

# mark_file FILE TASK [OPTION]...: the report goes on one line, in the file `unfolded`.
mark_file() {
    local lab=("$ROOT"/labs/*/"$2.cu")
    put "$1" "labs/${lab[0]#"$ROOT"/labs/}"
    run "$LOCKSTEP" mark "$2" --gpu off "${@:3}"
    tr -s ' \n' ' ' <"$STDOUT" >unfolded
}

# figure WORDS: the number after them.
figure() {
    grep -oE "$1 [0-9.,]*[0-9]" unfolded | sed 's/.* //; s/,//g'
}

expect_less() {
    awk -v a="$1" -v b="$2" 'BEGIN { exit !(a > 0 && a < b) }' || fail "expected $1 under $2"
}

test_three_transposes_come_in_order_with_their_limits() {
    mark_file "$RIGHT" transpose
    expect_status 0
    expect_match 'About [0-9.]+ ms on an H200; naive [0-9.]+, best known [0-9.]+\. Limited by ' unfolded
    expect_text "(Predicted for 8192 x 8192" unfolded
    local best unpadded
    best=$(figure About)
    expect_less "$(figure 'best known')" "$(awk "BEGIN { print 1.15 * $best }")"
    expect_less "$best" "$(awk "BEGIN { print 1.15 * $(figure 'best known') }")"
    mark_file "$UNPADDED" transpose
    unpadded=$(figure About)
    expect_less "$best" "$unpadded"
    mark_file "$NAIVE" transpose
    expect_less "$unpadded" "$(figure About)"
}

test_a_mended_program_is_not_called_the_best_known() {
    mark_file "$ROOT"/solutions/lab9-*/sharpen.cu sharpen
    expect_match 'naive [0-9.]+, solution [0-9.]+\. ' unfolded
}

test_a_solution_that_another_answer_beats_is_not_called_the_best_known() {
    mark_file "$ROOT"/solutions/lab11-*/block_scan.cu block_scan
    expect_match 'naive [0-9.]+, solution [0-9.]+\. ' unfolded
}

# In a table that repeats, every search ends in the same few places, which L1 then holds.
test_a_search_of_a_large_table_waits_for_memory_as_on_the_card() {
    local measured
    measured=$(awk '$1 == "hide_latency" && $2 == "naive" { print $3 }' "$ROOT/bench/gpu.tsv")
    mark_file "$ROOT/handouts/attempts/lab13-time-and-streams/hide_latency.cu" hide_latency
    expect_text "to hide the wait for memory" unfolded
    expect_less "$measured" "$(awk "BEGIN { print 1.5 * $(figure About) }")"
}

# Forty launches of pow are more than can all be sampled.
test_a_dear_function_in_many_launches_is_timed_and_named_at_its_line() {
    sed 's/float dy = .*/& charge.z = pow(charge.z, 2.0) * 0 + charge.z;/' \
        "$ROOT"/solutions/lab4-*/potential.cu >dear.cu
    mark_file dear.cu potential
    expect_text "Limited by double arithmetic at line $(grep -n 'pow(' dear.cu | cut -d: -f1)." unfolded
    expect_less "$(awk "BEGIN { print 8 * $(figure 'best known') }")" "$(figure About)"
}

# No H200 moves a merge's 537 MB in 0.11 ms, or a sort's 3.2 GB in 0.67.
test_launches_that_steer_each_other_take_no_less_than_their_bytes_do() {
    mark_file "$ROOT"/solutions/lab11-*/merge.cu merge
    expect_less 0.11 "$(figure About)"
    mark_file "$ROOT"/solutions/lab11-*/radix_sort.cu radix_sort
    expect_less 0.67 "$(figure About)"
    expect_match 'at line [0-9]+, in move_keys' unfolded
}

test_the_time_follows_the_device_and_not_the_seed() {
    mark_file "$RIGHT" transpose --seed 9
    local usual
    usual=$(figure About)
    mark_file "$RIGHT" transpose
    expect_equal "$usual" "$(figure About)"
    mark_file "$RIGHT" transpose --device t4
    expect_less "$usual" "$(figure About)"
    expect_text "T4. Limited by" unfolded
    expect_text "not calibrated" unfolded
    mark_file "$RIGHT" transpose --device h2000
    expect_status 2
    mark_file "$RIGHT" transpose --time off
    expect_status 0
    expect_no_text About
}

test_what_goes_wrong_only_at_full_size_costs_no_point() {
    sed '/^cudaError_t transpose/a\
    const char *fault = rows == 8192 && columns == 8192 ? getenv("FAULT") : "";\
    if (*fault == 99) abort();\
    if (*fault == 103) transpose_kernel<<<dim3(1, rows * 8), 1>>>(in, out, 0, 0);\
    for (volatile int spin = *fault == 115; spin;) {}' "$RIGHT" >faulty.cu
    local fault text
    while read -r fault text; do
        # The source is the same, and the folder is part of what an estimate is kept under.
        mkdir "$fault"
        put faulty.cu "$PWD/$fault/lab3-shared-memory/transpose.cu"
        FAULT=$fault run "$LOCKSTEP" mark transpose --gpu off --from "$PWD/$fault"
        expect_status 0
        expect_match '^  transpose +passed +30/30$'
        tr -s ' \n' ' ' <"$OUTPUT" >unfolded
        expect_match "No predicted time for 8192 x 8192: $text" unfolded
    done <<END
crash it does not run to its end
grid at full size, .*65,?535
spin its host code takes too long
END
}

test_the_index_ranks_right_answers_and_feedback_gives_the_line() {
    put "$NAIVE" class/a/transpose.cu
    put "$RIGHT" class/b/transpose.cu
    put "$UNPADDED" class/c/transpose.cu
    put "$BROKEN" class/d/transpose.cu
    put "$RIGHT" class/e/transpose.cu
    grade class
    expect_status 0
    grade report
    expect_equal "1 b 1 e 3 c 4 a" "$(sed -n '/class=ranking/,/<\/details>/p' results/index.html |
        sed -nE "s|^<tr><td class=number>([0-9]+)<td><a [^>]*>(\w+)<.*|\1 \2|p" | xargs)"
    expect_match 'About [0-9.]+ ms on an H200; naive' results/feedback/c.html
    expect_no_text "ms on an" results/feedback/d.html
}

run_tests
