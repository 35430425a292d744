#!/usr/bin/env bash
# An instructor's own course, as docs/your-course.md leads through it: from handout to gradebook.
source "$(dirname "$0")/../lib.sh"
source "$ROOT/tests/class/lib.sh"
source "$ROOT/tests/elsewhere.sh"
source "$ROOT/tests/own_course.sh"

EQUALISE=lab20-signals/equalise.cu

# One folder for all cases, so that its handouts are built once.
COURSE_FOLDER="$SCRATCH/the course's folder"
(start_own_course "$COURSE_FOLDER")
(
    cd "$COURSE_FOLDER" || exit
    sed -i '/^$/d; s/$/\r/' labs/lab20-signals/equalise.h
    cp "$ROOT/docs/pictures/rotate.png" "handouts/my figure.png"
    printf '\n<!-- private note -->\n\n![A figure](my figure.png)\n' >>handouts/equalise.md
)
trap 'rm -rf "$SCRATCH" "$BUILT/courses/$(sha256sum <<<"$COURSE_FOLDER" | cut -c 1-16)"' EXIT

course_make() {
    run make -C "$COURSE_FOLDER" GPU=off "$@"
}

copy_course() {
    mkdir course
    cp -r "$COURSE_FOLDER"/{Makefile,course.txt,labs,solutions,tasks,held,answers} course
    cd course || exit
}

# text_of PAGE: into the file `text`.
text_of() {
    tr '\n' ' ' <"$1" | sed 's/<style>.*<\/style>//; s/<[^>]*>/ /g' | tr -s ' ' >text
}

test_1_check_task_passes_a_sound_task_and_names_each_fault() {
    copy_course
    bash <(grep "^{ echo '// answer" "$ROOT/docs/your-course.md")
    run make check-task TASK=equalise
    expect_status 0
    expect_text "ok   equalise.strided.cu gets 12"
    expect_text "7 of 7 checks hold"
    run make check-task TASK=scale
    expect_status 0
    run make check-task TASK=reverse
    expect_status 0

    sed -i 's/answer: 12/answer: full/' answers/equalise.strided.cu
    { echo '// answer: full never said' && cat "solutions/$EQUALISE"; } >answers/equalise.same.cu
    cp "solutions/$EQUALISE" "labs/$EQUALISE"
    tail -n +2 answers/equalise.strided.cu >"solutions/$EQUALISE"
    run make check-task TASK=equalise
    expect_explained 1 "a check does not hold"
    expect_text "FAIL the stub gets nothing: it gets 20 of 20"
    expect_text "FAIL the solution gets everything with SEED=1: it gets 12 of 20"
    expect_text "FAIL equalise.strided.cu gets everything: it gets 12 of 20"
    expect_text 'its report does not say "never said"'
}

test_2_the_labs_are_the_courses() {
    course_make progress FROM=solutions
    expect_equal "lab3 lab2 lab20 lab9" "$(grep -o '^lab[0-9]*' "$STDOUT" | xargs)"
    expect_match '^lab3 +Tiles and barriers +## +100/100$'
    expect_text "5 of 5 tasks passed"
    course_make lab3
    expect_match '^  transpose +not started +0/60$'
    expect_no_text stencil
    course_make lab4
    expect_text "The labs are lab3, lab2, lab20, lab9"
}

test_3_the_handouts_follow_the_course() {
    need pandoc typst
    course_make handouts
    expect_status 0
    local handouts=$COURSE_FOLDER/build/handouts
    expect_equal %PDF "$(head -c 4 "$handouts/lab20.pdf")"
    expect_no_file "$handouts/lab4.pdf"
    expect_text 'src="data:image/png' "$handouts/lab20.html"
    expect_no_text "private note" "$handouts/lab20.html"
    text_of "$handouts/lab3.html"
    expect_text "Lab 3: Tiles and barriers GPU Computing · Spring 2027 · Due 2027-02-15 17:00 Bring your" text
    expect_match 'Task 1: Transpose a matrix.*passed 60/60.*Task 2: Reverse an array' text
    expect_no_text "Sum a sliding window" text
    expect_no_text 4099 text
    text_of "$handouts/course.html"
    expect_match 'lab20 Signals 2027-03-01.*Lab 3: .*Lab 2: .*Lab 20: Signals.*Lab 9: ' text
    expect_match 'Task 1: An equaliser.*int bands.*belongs to band.*Coalesced loads' text
    expect_text "These 20 points are scaled to a mark out of 100" text
    expect_match 'Edit the files in labs/lab9-programs/scale/.*three numbers' text
    expect_no_text "a negative factor" text
}

student_make() {
    run as_user make -C lockstep GPU=off "$@"
}

test_4_a_student_works_from_the_kit_and_reaches_the_gradebook() {
    need pandoc typst
    course_make student-kit LABS="lab3 lab20 lab9"
    expect_status 0
    tar -xzf "$COURSE_FOLDER/build/dist/lockstep-student-kit.tar.gz"
    expect_equal "" "$(find lockstep | grep -E 'solution|answers|/held|other.txt|(stencil|matmul|vector_sum)\.cu?$' || true)"
    expect_equal "" "$(grep -rlE '4099|a negative factor' lockstep/{course.txt,released,tasks,stubs} || true)"

    hand_over
    student_make progress
    expect_no_file lockstep/build/obj/grader/sim
    expect_equal "lab3 lab20 lab9" "$(grep -o '^lab[0-9]*' "$STDOUT" | xargs)"
    expect_equal "lab3.h reverse.cu transpose.cu" "$(cd lockstep/labs/lab3-* && echo ./* | sed 's|\./||g')"
    cp "$NAIVE" lockstep/labs/lab3-shared-memory/transpose.cu
    cp "$SOLVED/reverse.cu" lockstep/labs/lab3-shared-memory
    cp -r "$COURSE_FOLDER"/solutions/* lockstep/labs
    hand_over
    student_make submit
    expect_match '^  lab3 +Tiles and barriers +72/100$'
    expect_match '^  lab20 +Signals +100/100$'
    expect_match '^  lab9 +Whole programs +100/100$'

    mkdir class
    cp lockstep/submission.tar.gz class/student-01.tar.gz
    printf '%s\n' "Student,ID,SIS Login ID,Lab 2 (10),Lab 20 (11),Lab 9 (12),Lab 3 (13)" \
        "Points Possible,,,100,50,100,100" "Student 01,1,student-01,7,,," >export.csv
    course_make grade SUBMISSIONS="$PWD/class" RESULTS="$PWD/results" GRADEBOOK="$PWD/export.csv" \
        LABS="lab3 lab20 lab9"
    expect_status 0
    expect_equal student,lab3,lab20,lab9,total,status "$(head -n 1 results/grades.csv)"
    expect_grades student-01,72,100,100,93,ok
    expect_match ',50,100,72\s*$' results/gradebook.csv
    expect_text "held back: 4099" results/feedback/student-01.html
}

test_5_the_gradescope_zip_holds_the_course() {
    need zip
    course_make gradescope LABS="lab20 lab9"
    expect_status 0
    unzip -q "$COURSE_FOLDER/build/dist/gradescope-lab20-lab9.zip" -d source
    expect_file source/course/held/scale.program
    expect_no_file source/course/solutions/lab20-signals
    mkdir submission
    cp -r "$COURSE_FOLDER"/solutions/*/* submission
    mkdir source/kit/build
    ln -s "$BUILT/bin" source/kit/build/bin
    AUTOGRADER=$PWD run source/run_autograder
    expect_status 0
    expect_match '^\{"score": 200, ' results/results.json
    expect_text '"name": "lab9 scale"' results/results.json
}

test_a_held_task_is_marked_but_is_in_no_export() {
    copy_course
    sed -i 's/task equalise/task saxpy\n    task equalise held/; s/^lab lab9.*/&\n    held/' course.txt
    run make lab20 GPU=off TASK=equalise FROM=solutions
    expect_status 0
    "$LOCKSTEP_GRADE" export ../kit
    expect_file ../kit/stubs/lab2-sum-kernel/saxpy.cu
    expect_equal "" "$(find ../kit | grep -E 'equalise|scale|lab9' || true)"
    expect_equal "" "$(grep -rlE 'equalise|Whole programs' ../kit || true)"
    run "$LOCKSTEP_GRADE" export ../early --labs lab9
    expect_failure
    expect_text "lab9 is held back"

    mv labs/lab20-signals/{equalise,lab20}.h
    sed -i 's/equalise\.h/lab20.h/' "labs/$EQUALISE"
    sed -i 's/task saxpy/task other/' course.txt
    sed 's/"equalise"/"other"/' tasks/equalise.c >tasks/other.c
    cp "labs/$EQUALISE" labs/lab20-signals/other.cu
    run "$LOCKSTEP_GRADE" export ../leak
    expect_failure
    expect_text "move its declaration to equalise.h"
}

test_a_programs_solution_among_its_stubs_is_refused() {
    copy_course
    local program=lab9-programs/scale name
    for name in scale.cu.orig scale.cu; do
        cp "solutions/$program/scale.cu" "labs/$program/$name"
        "$LOCKSTEP_GRADE" export "../$name"
        run "$ROOT/packaging/check-stubs.sh" "../$name/stubs" .
        expect_failure
        expect_text "holds an answer"
        rm "labs/$program/$name"
    done
}

test_an_output_older_than_its_input_costs_no_mark() {
    copy_course
    mkdir -p ../class/a ../class/b
    cp -r solutions/lab9-programs/scale ../class/a
    cp -r solutions/lab9-programs/scale ../class/b
    sed -i 's/\*= factor/+= factor/' ../class/b/scale/scale.cu
    grade ../class --labs lab9
    expect_grades a,100,100,ok b,15,15,ok
    echo 3 >>held/scale/other.txt
    grade ../class --labs lab9
    expect_match '^a,100,' results/grades.csv
    expect_text "solution is wrong too" results/review.csv
}

test_a_fault_in_a_tasks_description_names_its_line() {
    copy_course
    sed -i 's/problem_input(/problem_inptu(/' tasks/equalise.c
    run make lab20
    expect_status 2
    expect_match 'equalise\.c:[0-9]+:[0-9]+: error.*problem_inptu'
}

test_new_course_sets_all_our_labs_and_replaces_nothing() {
    run "$LOCKSTEP" new-course fresh
    expect_status 0
    expect_equal "$("$LOCKSTEP_GRADE" points --course none)" "$("$LOCKSTEP_GRADE" points --course fresh)"
    echo "# mine" >>fresh/course.txt
    run "$LOCKSTEP" new-course fresh
    expect_status 2
    expect_text "# mine" fresh/course.txt
}

run_tests
