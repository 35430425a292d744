#!/usr/bin/env bash
# Marking a class against plain nvcc, on all cores: `make bench ONLY=class [CLASS_SIZE=300]`.
# Each student hands in lab 3's four solutions, made distinct by a line of their own.
set -euo pipefail
cd "$(dirname "$0")/.."
size=${CLASS_SIZE:-300}
grader=$(realpath "${BUILD:-build}/bin/lockstep-grade")
lab=$PWD/labs/lab3-shared-memory
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset LOCKSTEP_CACHE

# make_class FOLDER SIZE distinct|same
make_class() {
    local number file
    for ((number = 0; number < $2; number++)); do
        mkdir -p "$work/$1/student-$number"
        for file in solutions/lab3-shared-memory/*.cu; do
            {
                cat "$file"
                [[ $3 == same ]] || echo "int student_$number;"
            } >"$work/$1/student-$number/${file##*/}"
        done
    done
}

compile_plainly() {
    find "$work/distinct" -name '*.cu' -print0 |
        xargs -0 -P "$(nproc)" -I{} nvcc -c -Icommon -I"$lab" {} -o /dev/null
}

start() {
    "$grader" "$work/$1" --results "$work/$1-results" --course none --roster none &>"$work/log" &
}

all_have_full_marks() {
    ! tail -n +2 "$work/$1-results/grades.csv" | grep -v ',100,100,ok$'
}

mark() {
    start "$1"
    wait $!
    all_have_full_marks "$1"
}

# watch_memory FOLDER: marks it, and leaves the grader's own peak memory, in kB, in FOLDER.memory.
# Looking takes some of a core, so the runs that have a target of time go without.
watch_memory() {
    start "$1"
    local id=$! key value peak=0
    while [[ -d /proc/$id ]]; do
        while read -r key value _; do
            [[ $key != VmHWM: ]] || peak=$value
        done <"/proc/$id/status" || true
        read -rt 0.02 -u "$silence" || true
    done 2>/dev/null
    wait "$id"
    echo "$peak" >"$work/$1.memory"
    all_have_full_marks "$1"
}

# measure NAME COMMAND...: adds "NAME wall user system" to the times.
measure() {
    local TIMEFORMAT="$1 %R %U %S"
    { time "${@:2}" 2>&3; } 3>&2 2>>"$work/times"
}

exec {silence}<> <(:)
make_class distinct "$size" distinct
make_class same "$size" same
make_class tenth $(((size + 9) / 10)) same
measure nvcc compile_plainly
measure first mark distinct
measure rerun mark distinct
measure same watch_memory same
watch_memory tenth

echo "$size students, 4 files each, on $(nproc) cores"
awk '{ wall[$1] = $2; cpu[$1] = $3 + $4 }
    function row(title, name, base, note) {
        printf "%-26s %8.2f %8.2f %8.3f %8.3f  %s\n", title, wall[name], cpu[name],
            wall[name] / wall[base], cpu[name] / cpu[base], note
    }
    END {
        printf "%-26s %8s %8s %8s %8s\n", "", "wall s", "CPU s", "by wall", "by CPU"
        row("plain nvcc -c", "nvcc", "nvcc", "")
        row("distinct submissions", "first", "nvcc", "of nvcc; target 0.7")
        row("identical submissions", "same", "nvcc", "of nvcc")
        row("unchanged rerun", "rerun", "first", "of the first run; target 0.02")
    }' "$work/times"
echo "peak memory of the main process: $(<"$work/same.memory") kB;" \
    "with a tenth of the class, $(<"$work/tenth.memory") kB"
