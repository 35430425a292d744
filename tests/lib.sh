# shellcheck shell=bash disable=SC2034
# What end-to-end tests are written with. A script sources this, defines functions named test_*,
# and ends with `run_tests`. A table of cases calls `run_case NAME COMMAND...` for each row first.
#
# A case runs in a subshell, in an empty folder of its own, and fails at the first command that
# fails. Bash exempts `! command` and `a && b` from that, so assert with expect_* or `|| fail`.

set -uo pipefail
ROOT=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
BUILT=$(cd "$ROOT" && realpath -m "${BUILD:-build}")
LOCKSTEP=$BUILT/bin/lockstep
LOCKSTEP_GRADE=$BUILT/bin/lockstep-grade
export LOCKSTEP_CACHE=${LOCKSTEP_CACHE:-$BUILT/cache}
# The tests' programs outgrow the usual bound, and would be compiled again and again.
export LOCKSTEP_CACHE_MB=${LOCKSTEP_CACHE_MB:-2048}

# Lasts as long as the script, for what its cases share. Others may enter, as the sandbox's user must.
SCRATCH=$(mktemp -d "${TMPDIR:-/tmp}/lockstep-test.XXXXXX")
chmod 755 "$SCRATCH"
trap 'chmod -R u+rwX "$SCRATCH"; rm -rf "$SCRATCH"' EXIT

case_count=0
failure_count=0

# run COMMAND...: sets $status, and fills the files $STDOUT, $STDERR and, with both, $OUTPUT.
run() {
    last_command=$*
    status=0
    "$@" >"$STDOUT" 2>"$STDERR" || status=$?
    cat "$STDOUT" "$STDERR" >"$OUTPUT"
}

# kit_make ARGUMENT...: make in the checkout. Give it absolute paths.
kit_make() {
    make -s -C "$ROOT" "$@"
}

# The names of the labs in the checkout's course.
course_labs() {
    awk '$1 == "lab" { sub(/-.*/, "", $2); print $2 }' "$ROOT/course.txt"
}

# The names of the labs and tasks that come after the first part of that course.
second_half() {
    awk '$1 == "part" { parts++ } parts > 1 && ($1 == "lab" || $1 == "task") { sub(/-.*/, "", $2); print $2 }' \
        "$ROOT/course.txt"
}
SECOND_HALF=" $(second_half | tr '\n' ' ')"

# in_this_suite LAB|TASK: whether its costly checks run here. Those of the second half run when a
# script of tests/slow/ sets SECOND_HALF_ONLY, or when CASE asks for them.
in_this_suite() {
    if [[ -n ${SECOND_HALF_ONLY:-} ]]; then
        [[ $SECOND_HALF == *" $1 "* ]]
    else
        [[ -n ${CASE:-} ]] || [[ $SECOND_HALF != *" $1 "* ]]
    fi
}

fail() {
    printf '%s\n' "$*" >&2
    if [[ -n ${last_command:-} ]]; then
        echo "after: $last_command (status $status)" >&2
        tail -n 40 "$OUTPUT" >&2
    fi
    exit 1
}

skip() {
    printf '%s\n' "$*" >"$case_folder/skipped"
    exit 0
}

# need NEED...: installs what is missing (scripts/needs.sh). Failing that it skips, except in CI.
need() {
    kit_make "${@/#/need-}" && return
    [[ -z ${CI:-} ]] || fail "could not install $*"
    skip "needs $*"
}

expect_status() {
    ((status == $1)) || fail "expected status $1"
}

expect_failure() {
    ((status != 0)) || fail "expected a failing status"
}

# expect_text TEXT [FILE]: the file, by default the last run's $OUTPUT, holds that very text.
expect_text() {
    grep -aqF -e "$1" "${2:-$OUTPUT}" || fail "expected in ${2:-the output}: $1"
}

expect_no_text() {
    [[ -f ${2:-$OUTPUT} ]] || fail "expected the file ${2:-$OUTPUT}"
    ! grep -aqF -e "$1" "${2:-$OUTPUT}" || fail "did not expect in ${2:-the output}: $1"
}

# expect_match PATTERN [FILE]: a line matches the extended regular expression.
expect_match() {
    grep -aqE -e "$1" "${2:-$OUTPUT}" || fail "expected a match in ${2:-the output}: $1"
}

# expect_equal EXPECTED ACTUAL
expect_equal() {
    [[ $1 == "$2" ]] || fail "expected '$1', got '$2'"
}

# expect_same_file EXPECTED ACTUAL
expect_same_file() {
    diff -u "$1" "$2" >&2 || fail "$2 differs from $1"
}

# expect_explained STATUS CAUSE: make failed with that status, and the line before its own says why.
expect_explained() {
    expect_status 2
    expect_equal "make reports Error $1 next, only because $2." "$(tail -n 2 "$STDERR" | head -n 1)"
    expect_match "^make.*: \*\*\* .* Error $1\$" "$STDERR"
}

expect_file() {
    [[ -e $1 ]] || fail "expected the file $1"
}

expect_no_file() {
    [[ ! -e $1 && ! -L $1 ]] || fail "did not expect the file $1"
}

# run_case NAME COMMAND...: one case, unless $CASE is set and is no part of its name.
run_case() {
    local case_name=$1 case_folder case_status
    shift
    [[ $case_name == *"${CASE:-}"* ]] || return 0
    case_folder=$SCRATCH/case-$((++case_count))
    local STDOUT=$case_folder/stdout STDERR=$case_folder/stderr OUTPUT=$case_folder/output
    mkdir -p "$case_folder/work"
    (
        set -eE
        trap 'echo "${BASH_SOURCE[0]##*/}:$LINENO: failed: $BASH_COMMAND" >&2' ERR
        cd "$case_folder/work"
        "$@"
    ) </dev/null &>"$case_folder/log"
    case_status=$?
    if ((case_status != 0)); then
        failure_count=$((failure_count + 1))
        echo "not ok $case_count - $case_name"
        awk '{ print "#   " $0 }' "$case_folder/log"
    elif [[ -f $case_folder/skipped ]]; then
        echo "ok $case_count - $case_name # SKIP $(<"$case_folder/skipped")"
    else
        echo "ok $case_count - $case_name"
    fi
}

run_tests() {
    local test_function
    for test_function in $(compgen -A function test_); do
        run_case "${test_function#test_}" "$test_function"
    done
    echo "1..$case_count"
    exit $((failure_count > 0))
}
