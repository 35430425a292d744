#!/usr/bin/env bash
# An instructor's term with `make grade`: several labs, reruns, appeals and mishaps.
source "$(dirname "$0")/../lib.sh"
source "$ROOT/tests/class/lib.sh"

SAXPY=$ROOT/solutions/lab2-sum-kernel/saxpy.cu

test_the_sample_class_is_marked_and_gives_way_to_a_real_one() {
    run kit_make grade RESULTS="$PWD/results"
    expect_status 0
    expect_text "sample class"
    expect_match '^student-03 +100 +86 +93 +ok$'
    expect_equal student,lab2,lab3,total,status "$(head -n 1 results/grades.csv)"
    expect_grades student-01,100,100,100,ok student-02,0,0,0,ok student-03,100,86,93,ok \
        student-04,100,76,88,ok student-05,92,70,81,ok

    put "$NAIVE" "it's \$5/a/transpose.cu"
    run kit_make grade RESULTS="$PWD/results" SUBMISSIONS="$PWD/it's \$5"
    expect_grades a,16,16,ok
    expect_no_file results/feedback/student-01.html

    grade "it's \$5" --sample
    expect_text results/sample/grades.csv
}

test_moodles_labs_are_joined_by_the_roster_and_weighted() {
    put "$SAXPY" "lab2/Student One_11_assignsubmission_file/saxpy.cu"
    put "$SAXPY" "lab2/Student Two_12_assignsubmission_file/saxpy.cu"
    put "$NAIVE" "lab3/Student One_21_assignsubmission_file/transpose.cu"
    printf 'student,lab2 id,lab3 id\ns1,11,21\ns2,12,22\n' >class.csv
    echo '{"nvcc": "11.8", "roster": "class.csv", "labs": {
        "lab2": {"weight": 1, "points": {"scalar_sum": 0, "vector_sum": 10, "matrix_sum": 10, "saxpy": 80}},
        "lab3": {"weight": 3}}}' >policy.json
    printf 'Identifier,Grade,Maximum Grade\nParticipant 21,,50\nParticipant 22,,50\n' >sheet.csv

    grade lab2 --course policy.json
    expect_text "the course's nvcc is 11.8"
    grade lab3 --gradebook sheet.csv
    expect_grades s1,80,16,32,ok s2,80,,,missing
    expect_equal "Participant 21,8,50 Participant 22,,50" "$(tail -n 2 results/gradebook.csv | xargs)"

    sed -i 's/"nvcc"/"missing_is_zero": true, &/' policy.json
    grade lab3
    expect_grades s1,80,16,32,ok s2,80,0,20,missing
}

test_blackboards_last_attempt_counts_with_its_time() {
    put "$RIGHT" "class/Lab 3_s1_attempt_2026-03-01-10-00-00_transpose.cu"
    put "$NAIVE" "class/Lab 3_s1_attempt_2026-03-01-23-59-30_transpose.cu"
    put "$RIGHT" "class/Lab 3_s2_attempt_2026-03-03-08-00-00_transpose.cu"
    echo '{"late_penalty": {"percent_per_day": 10}, "labs": {"lab3": {"due": "2026-03-01"}}}' >course.json
    grade class
    expect_grades s1,16,16,ok s2,24,24,late
    expect_text "2 days late: 30 less 20%" results/feedback/s2.html
    expect_text "an attempt came after this one" results/unmatched.csv
}

test_a_rerun_marks_what_changed_and_an_appeal_needs_no_download() {
    put "$RIGHT" class/a/transpose.cu
    put "$RIGHT" class/b/transpose.cu
    grade class
    cp "$NAIVE" class/b/
    grade class
    expect_text "2 submissions, 1 to judge"
    expect_text "b, lab3: the judge's mark was 30 and is now 16"
    expect_text '"score": 30' results/records/b.json

    put "$STUBS/transpose.cu" later/a/transpose.cu
    put "$UNPADDED" later/c/transpose.cu
    grade later
    expect_grades a,30,30,ok b,16,16,ok c,24,24,ok

    rm -r class
    run kit_make regrade STUDENT=b RESULTS="$PWD/results"
    expect_status 0
    expect_text "sectors"
    expect_match '^lab3 with seed [0-9]+: 16, as before'
    grade regrade nobody
    expect_text 'no work by "nobody"'
}

test_one_who_works_ahead_brings_the_others_no_zero() {
    local student
    for student in a b c d e; do put "$BROKEN" "class/$student/transpose.cu"; done
    put "$SAXPY" class/a/saxpy.cu
    grade class
    expect_grades {a..e},0,0,ok
    expect_text "lab2 was not marked, since only 1 handed it in"
}

test_what_the_simulator_lacks_is_no_mark() {
    put "$RIGHT" class/a/transpose.cu
    mkdir class/b
    cat >class/b/transpose.cu <<'END'
#include "lab3.h"
extern "C" int cufftCreate(int *plan);
cudaError_t transpose(const float *, float *, int, int) { return (cudaError_t)cufftCreate(0); }
END
    grade class
    expect_status 1
    expect_grades a,30,30,ok b,,,review
    expect_text "transpose: unsupported" results/review.csv
    run kit_make grade SUBMISSIONS="$PWD/class" RESULTS="$PWD/results"
    expect_explained 1 "some work could not be judged"
    run kit_make regrade STUDENT=b RESULTS="$PWD/results"
    expect_explained 1 "some work could not be judged"
    run kit_make report RESULTS="$PWD/results"
    expect_explained 1 "some work could not be judged"

    grade hosted class/b --labs lab3 --format prairielearn
    expect_match '^\{"gradable": false' "$STDOUT"
    grade hosted class/b --labs lab3 --format gradescope
    expect_text '"name": "lab3 transpose", "max_score": 30' "$STDOUT"
}

test_hosted_graders_get_their_formats() {
    put "$UNPADDED" work/transpose.cu
    tar czf handin.tar.gz work
    grade hosted handin.tar.gz --labs lab3 --format autolab
    expect_equal '{"scores": {"reverse": 0, "stencil": 0, "matmul": 0, "transpose": 24}}' "$(tail -n 1 "$STDOUT")"
    grade hosted work --labs lab3 --format prairielearn --output out/results.json
    expect_match '^\{"gradable": true, "score": 0.24, ' out/results.json
    expect_text '"name": "lab3 transpose", "points": 24, "max_points": 30' out/results.json
    expect_no_file results
}

test_a_killed_run_carries_on_and_two_do_not_mix() {
    local student grader
    for student in a b c d e f; do put "$NAIVE" "class/$student/transpose.cu"; done
    TMPDIR=$PWD "$LOCKSTEP_GRADE" class --jobs 1 &>log &
    grader=$!
    wait_until test -f results/records/a.json
    kill -STOP "$grader"
    grade class
    kill -KILL "$grader"
    wait "$grader" || true
    expect_text "another run is marking"
    expect_no_file results/grades.csv

    grade class
    expect_match '6 submissions, [1-5] to judge'
    expect_grades {a..f},16,16,ok
}

test_a_full_disk_loses_nothing() {
    mkdir results
    unshare --mount mount -t tmpfs none results 2>/dev/null || skip "it needs the right to mount a small disk"
    put "$RIGHT" class/a/transpose.cu
    # shellcheck disable=SC2016 # the inner shell expands these
    run unshare --mount bash -c 'mount -t tmpfs -o size=1m none results
        "$0" class && cp results/grades.csv before.csv && cp results/records/a.json before.json
        cp "$1" class/a/ && cat /dev/zero >results/filler
        "$0" class && exit 1
        cmp before.csv results/grades.csv && cmp before.json results/records/a.json &&
            rm results/filler && "$0" class && cat results/grades.csv' "$LOCKSTEP_GRADE" "$NAIVE"
    expect_status 0
    expect_match "lockstep-grade: error: cannot write .*No space left on device"
    expect_text a,16,16,ok
}

test_a_broken_compiler_gives_nobody_a_zero() {
    put "$RIGHT" class/a/transpose.cu
    mkdir kit
    cp -R "$ROOT/common" "$ROOT/labs" kit/
    echo '#error damaged' >>kit/common/lockstep.h
    LOCKSTEP_KIT=$PWD/kit grade class
    expect_status 2
    expect_text "nothing was marked"
    expect_no_file results/grades.csv
}

# refused MESSAGE ARGUMENT...
refused() {
    put "$RIGHT" class/a/transpose.cu
    mkdir empty
    echo "not a zip" >page.zip
    echo "Student,ID,Lab 4 (1)" >export.csv
    grade "${@:2}"
    expect_status 2
    expect_text "$1" "$STDERR"
    expect_no_file results/records
}

run_case "no such folder" refused "cannot read absent" absent
run_case "an empty folder" refused "holds no submission" empty
run_case "not an archive" refused "neither a folder nor an archive" page.zip
run_case "no such lab" refused 'not "lab99"' class --labs lab99
run_case "no workers" refused "--jobs must be a number" class --jobs 0
run_case "no such course" refused "cannot read absent.json" class --course absent.json
run_case "the wrong gradebook" refused "found no column for lab3" class --gradebook export.csv
run_tests
