#!/usr/bin/env bash
# Whole answers get their marks and their help, and each Trap of a handout leads to its fix.
# tests/answers/README.md gives the two tables' formats.
source "$(dirname "$0")/../lib.sh"
source "$ROOT/tests/answers/checks.sh"

# whole_source ANSWER: its file, or the one that its sed script names, as that edits it.
whole_source() {
    local edit=$ANSWERS/whole/$1.sed
    if [[ -f $edit ]]; then
        sed -f "$edit" "$ANSWERS/whole/$(sed -n '1s/^# //p' "$edit")"
    else
        cat "$ANSWERS/whole/$1.cu"
    fi
}

# check_whole ANSWER MARK SAYS NEVER_SAYS
check_whole() {
    mark_as "${1%%.*}" < <(whole_source "$1")
    if [[ $2 == full ]]; then
        expect_status 0
    else
        expect_match '(wrong answer|errors found|technique missed)'
    fi
    [[ -z $3 ]] || grep -qP "$3" said || fail "the report does not say: $3"
    [[ -z $4 ]] || ! grep -qP "$4" said || fail "the report says: $4"
}

test_every_trap_of_a_handout_has_a_row() {
    local task
    while read -r task; do
        grep -q "^$task"$'\t' "$ANSWERS/traps.tsv" || fail "the trap of $task is not tested"
    done < <(awk -F 'task=' '/^## / { task = $2; sub(/[ }].*/, "", task) }
        /^:::.*trap/ && task { print task }' "$ROOT"/handouts/chapters/*.md)
}

while IFS=$'\1' read -r answer mark says never_says; do
    in_this_suite "${answer%%.*}" || continue
    run_case "$answer" check_whole "$answer" "$mark" "$says" "$never_says"
done < <(tail -n +2 "$ANSWERS/whole/expected.tsv" | tr '\t' '\1')
while IFS=$'\t' read -r task edit says; do
    in_this_suite "$task" || continue
    run_case "trap of $task: $says" check_edit "$task" "$edit" "$says"
done < <(tail -n +2 "$ANSWERS/traps.tsv")
run_tests
