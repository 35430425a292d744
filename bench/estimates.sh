#!/usr/bin/env bash
# Holds the estimates of answers at full size against recordings: see docs/time.md. Then checks that
# the tasks' TASK.times are current. ROWS=1 prints every row, and not the worst alone.
# On a GPU, RECORD=FILE instead times the answers of estimates/answers.txt and the solutions.
set -euo pipefail
cd "$(dirname "$0")/.."
build=${BUILD:-build}
make -s BUILD="$build" "$build/bench/time-answer"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

file_of() {
    if [[ $1 == "$2" ]]; then echo solutions/*/"$1.cu"; else echo "tests/answers/$1.cu"; fi
}

# time_row DEVICE TASK NAME MEASURED FILE FUNCTION [SIZE]...
time_row() {
    printf '%s\t%s\t%s\t%s\n' "$2" "$3" "$4" "$("$TIME_ANSWER" "$1" "${@:5}")"
}
export -f time_row
export TIME_ANSWER=$build/bench/time-answer

# time_rows DEVICE [AT_ONCE]
time_rows() {
    xargs -r -L 1 -P "${2:-$(nproc)}" bash -c 'time_row "$@"' - "$1" | sort
}

# A library's row has no variant, and a task that is never predicted has no .times.
variants_in() {
    awk 'FILENAME ~ /sizes/ { task = $1; $1 = ""; sizes[task] = $0; next }
         FILENAME ~ /variants.txt/ { source[$1, $2] = $3 " " $4; next }
         ($1, $2) in source && !system("test -f grader/tasks/*/" $1 ".times") { print $1, $2, $3, source[$1, $2] sizes[$1] }' \
        bench/estimates/sizes.txt bench/gpu/variants.txt "$1"
}

answers_in() {
    local task function measured
    while read -r task function measured _; do
        [[ $task == \#* || $task == task ]] ||
            echo "$task $function ${measured:-0} $(file_of "$task" "$function") $function"
    done
}

if [[ -n ${RECORD:-} ]]; then
    printf 'task\tanswer\tmilliseconds\tdevice\n' >"$RECORD"
    awk '!/^#/ { print; if (!seen[$1]++) print $1, $1 }' bench/estimates/answers.txt | answers_in |
        time_rows gpu 1 | awk -F '\t' -v OFS='\t' '$4 > 0 { print $1, $2, $4, $5 }' >>"$RECORD"
    exit
fi

summarise() {
    time_rows "$1" | awk -F '\t' -v title="$2" -v all="${ROWS:-}" -f bench/estimates/summary.awk
}

variants_in bench/gpu.tsv | summarise h200 "bench/gpu.tsv, H200"
for table in bench/estimates/*.tsv; do
    [[ -f $table ]] || continue
    IFS=. read -r set device _ <<<"${table##*/}"
    if [[ $set == variants ]]; then variants_in "$table"; else answers_in <"$table"; fi |
        summarise "$device" "$table"
done

# Another nvcc's code may take a little more or less.
mkdir "$work/kit"
cp -r common course.txt labs solutions "$work/kit"
cp -r --parents grader/tasks tests/answers "$work/kit"
LOCKSTEP_KIT=$work/kit "$build/bin/lockstep" times | while read -r renewed; do
    file=${renewed#*/kit/}
    paste "$renewed" "$file" 2>&1 | awk -F '\t' -v file="$file" '
        function far(a, b) { return a > 1.05 * b || b > 1.05 * a }
        { split($1, now, " "); split($2, then, " ") }
        now[1] == "time" ? far(now[2], then[2]) || far(now[3], then[3]) : $1 != $2 { stale = 1 }
        END { if (stale) print file " is stale: run make times" }'
done >"$work/stale"
cat "$work/stale"
[[ ! -s $work/stale ]] && echo "Every TASK.times is current."
