#!/usr/bin/env bash
# A handout builds, which compiles and runs all the code in it, and a chapter that has drifted from
# the kit does not. tests/slow/all_handouts.sh builds the rest.
source "$(dirname "$0")/../lib.sh"

test_a_handout_builds() {
    need pandoc typst
    run kit_make handouts ONLY=lab3
    expect_status 0
    expect_equal %PDF "$(head -c 4 "$BUILT/handouts/lab3.pdf")"
    expect_text '[race]' "$BUILT/handouts/lab3.html"
    expect_text "5’s" "$BUILT/handouts-work/lab3.typ"
}

test_the_measurements_compile() {
    nvcc -arch=sm_75 -ptx -D_GLIBCXX_BITS_SPECFUN_H "$ROOT"/handouts/measure/*.cu
}

# filled_in TEXT: a chapter of that text, as plain text in `page`. Each ~ stands for a backtick.
filled_in() {
    need pandoc typst
    printf '# Sample\n\n%b\n' "${1//\~/\`}" >sample.md
    rm -f "$SCRATCH/work/sample.json"
    kit_make "VPATH=$PWD" "HANDOUTS_WORK=$SCRATCH/work" "$SCRATCH/work/sample.json"
    pandoc --wrap=none --to=plain "$SCRATCH/work/sample.json" -o page
}

test_numbers_come_from_the_recorded_times() {
    local measured
    measured=$(awk '$1 == "histogram" && $2 == "naive" { printf "%.0f", $3 }' "$ROOT/bench/gpu.tsv")
    filled_in '~histogram.naive~{.measured} ms.'
    expect_equal "Sample $measured ms." "$(xargs <page)"
}

# The two stencils are slower through a texture, and the picture's colours must say so.
test_a_slower_bar_is_not_green() {
    need pandoc typst
    run kit_make handouts ONLY=lab6
    expect_status 0
    local chart
    chart=$BUILT/handouts-work/$(grep -oE 'lab6-speedups-\w+\.svg' "$BUILT/handouts-work/lab6.json")
    expect_equal 2 "$(grep -c '<text.*slower' "$chart")"
    expect_equal 2 "$(grep -c '<rect.*#f6c6c2' "$chart")"
    expect_no_text '#c8e8d2' "$chart"
}

test_answers_come_last() {
    filled_in '::: questions\n1. Is it?\n:::\n\n::: answers\n1. Yes.\n:::\n\n## Challenge'
    expect_equal 'Sample 1. Is it? Challenge Answers to the questions 1. Yes.' "$(xargs <page)"
}

# refused TEXT MESSAGE: a chapter with that text fails to build, with that message.
refused() {
    need pandoc typst
    printf '# Faulty\n\n%b\n' "${1//\~/\`}" >faulty.md
    rm -f "$BUILT/handouts/faulty.pdf"
    run kit_make "VPATH=$PWD" "HANDOUTS_WORK=$SCRATCH/work" "${BUILD:-build}/handouts/faulty.pdf"
    expect_failure
    expect_text "$2"
    expect_no_file "$BUILT/handouts/faulty.pdf"
}

# Each ~ stands for a backtick.
while IFS='|' read -r name text message; do
    run_case "refuses_$name" refused "$text" "$message"
done <<'END'
typed_code|~~~c\nint i;\n~~~|code must be quoted from a file
a_lost_function|~~~source\nhandouts/examples/hello.cu gone\n~~~|does not define gone
a_lost_task|## Gone {task=gone}|no task named gone
a_misplaced_task|## Reverse {task=reverse}|needs a section for each of these tasks
a_lost_measurement|~gone~{.measured}|has no row named gone
a_lost_variant|~reduce.gone~{.measured}|times no variant gone of reduce
a_lost_first_line|~~~{.run first=gone}\necho here\n~~~|should print "gone"
a_failing_command|~~~run\nfalse\n~~~|should succeed
another_message|~~~{.mistake says=[leak]}\nlab3 no_barrier\n~~~|should report [leak]
an_unanswered_question|::: questions\n1. Is it?\n2. Why?\n:::\n\n::: answers\n1. Yes.\n:::|asks 2 questions, but answers 1
a_pandoc_warning|[a]: x\n[a]: y|Duplicate link reference
a_missing_glyph|漢|could not be displayed
END

run_tests
