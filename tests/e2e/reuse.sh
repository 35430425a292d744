#!/usr/bin/env bash
# The short cuts to a verdict: the compiler's halves, what they reuse of CUDA's header, the quick link
# and kept results. Each is taken, and none changes what is said.
source "$(dirname "$0")/../lib.sh"

# A program with what ties the halves together: names without linkage, a template, a warning from
# each half, and mistakes on a host line and a device line.
write_program() {
    mkdir -p "$1"
    echo '#define COUNT 32' >"$1/my size.h"
    cat >"$1/x.cu" <<'END'
#include "my size.h"
#include <cstdio>
namespace {
__device__ int step = 3;
template <typename T> __global__ void fill(T *out) { int unused; out[threadIdx.x] = step; }
}
static __global__ void overrun(int *out) { out[COUNT] = 1; }
[[deprecated]] static int old(void) { return 0; }
int main(void) {
    int *out, last = old();
    cudaMalloc(&out, COUNT * sizeof *out);
    fill<<<1, COUNT>>>(out);
    cudaMemcpy(&last, out + COUNT - 1, sizeof last, cudaMemcpyDeviceToHost);
    printf("%d of %d\n", last, COUNT);
    overrun<<<1, 1>>>(out);
}
END
}

# Puts a gcc first on PATH that lists its calls, and fails those that match $REFUSED.
watch_gcc() {
    mkdir opt
    # shellcheck disable=SC2016
    printf '#!/bin/sh\necho "$*" >>%s/calls\ncase "$*" in ${REFUSED:-none}) exit 1;; esac\nexec %s "$@"\n' \
        "$PWD" "$(command -v gcc)" >opt/gcc
    chmod +x opt/gcc
    PATH=$PWD/opt:$PATH
}

test_a_program_is_the_same_by_every_route() {
    watch_gcc
    export LOCKSTEP_CACHE=$PWD/cache
    local folder='a $$ #folder'
    mkdir first
    echo 'int main(void) {}' >first/other.cu
    "$LOCKSTEP" run first/other.cu
    write_program "$folder"
    : >calls
    run "$LOCKSTEP" run "$folder/x.cu"
    expect_text "3 of 32"
    expect_text "x.cu:7: error"
    expect_text "x.cu:11: note"
    expect_match 'x.cu:5:.*warning.*unused'
    expect_match 'x.cu:10:.*warning.*deprecated'
    expect_text /host.cpp calls
    expect_text lockstep-macros.h calls
    expect_no_text "include cuda_runtime.h" calls
    expect_no_text c++-header calls
    expect_no_text .cudafe1.cpp calls
    cp "$OUTPUT" short

    REFUSED='*/host.cpp*' LOCKSTEP_CACHE=$PWD/second run "$LOCKSTEP" run "$folder/x.cu"
    expect_same_file short "$OUTPUT"
    REFUSED='* -MF *' LOCKSTEP_CACHE=$PWD/third run "$LOCKSTEP" run "$folder/x.cu"
    expect_same_file short "$OUTPUT"

    echo '#define COUNT 16' >"$folder/my size.h"
    dd if=/dev/zero of="$(echo cache/*/*.prelude)" bs=1M seek=1 count=1 conv=notrunc status=none
    : >calls
    run "$LOCKSTEP" run "$folder/x.cu"
    expect_text "3 of 16"
    expect_text c++-header calls
}

# With CPATH set, the preprocessor reads CUDA's header itself.
test_a_source_finds_the_macros_as_cudas_header_left_them() {
    cat >x.cu <<'END'
#define NDEBUG
#undef M_E
#include <assert.h>
#include <cuda_runtime.h>
#include <math.h>
#include <stdio.h>
#define TEXT(x) #x
#define SPELT(x) TEXT(x)
__global__ void say(void) { assert(0); printf("%s %d\n", SPELT(M_E M_PI __shared__), __LINE__); }
int main(void) {
    unsigned char small = INT_MAX;
    printf("%d %d %d %s%s", small, __COUNTER__, __INCLUDE_LEVEL__, __BASE_FILE__, R"(
#define KEPT
)");
    say<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
END
    echo "// $PWD, so that no earlier run has compiled it" >>x.cu
    for _ in "as it is" "with a warning that quotes the header"; do
        CPATH=$PWD/none run "$LOCKSTEP" run x.cu
        expect_status 0
        cp "$OUTPUT" usual
        run "$LOCKSTEP" run x.cu
        expect_same_file usual "$OUTPUT"
        echo '#define M_PI 3' >>x.cu
    done
    expect_text redefined
}

test_a_header_in_place_of_one_that_cuda_reads_is_followed() {
    local says='printf("%d\n", WHOSE)'
    mkdir beside included system opt
    printf '#include <stdio.h>\n#ifndef WHOSE\n#define WHOSE 0\n#endif\nint main(void) { %s; } // %s\n' "$says" "$PWD" |
        tee beside/x.cu >x.cu
    printf '#define WHOSE 1\n#include <cuda_runtime.h>\n' >beside/cuda_runtime.h
    expect_equal 1 "$("$LOCKSTEP" run beside/x.cu)"
    printf '#define WHOSE 2\n#include_next <math.h>\n' >included/math.h
    expect_equal 2 "$("$LOCKSTEP" run --include included x.cu)"

    printf '#!/bin/sh\nexec %s -I"%s" "$@"\n' "$(command -v g++)" "$PWD/system" >opt/g++
    chmod +x opt/g++
    local whose
    for whose in 3 44; do
        printf '#define WHOSE %s\n#include_next <math.h>\n' "$whose" >system/math.h
        expect_equal "$whose" "$(NVCC_CCBIN=$PWD/opt/g++ "$LOCKSTEP" run x.cu)"
    done
}

# The real library's symbols have versions, and those of the small one do not.
test_only_a_program_that_needs_more_is_linked_against_the_cpp_library() {
    [[ $(command -v g++) == /usr/bin/g++ && -z ${NVCC_CCBIN:-} ]] || skip "the compiler is not the system's"
    cat >x.cu <<'END'
#include <stdlib.h>
__global__ void nothing(void) {}
int main(void) {
    nothing<<<1, 1>>>();
    return system("grep -c 'CXXABI[_]' /proc/$PPID/exe") < 0;
}
END
    expect_equal 0 "$("$LOCKSTEP" run x.cu 2>/dev/null)"
    echo 'void guarded(void) { try { nothing<<<1, 1>>>(); } catch (...) {} }' >>x.cu
    run "$LOCKSTEP" run x.cu
    expect_match '^[1-9]' "$STDOUT"
}

test_a_header_that_only_one_half_reads_is_watched() {
    mkdir 'in $$ here'
    export CPATH=$PWD/'in $$ here'
    echo '#define N 1' | tee "$CPATH/host.h" >"$CPATH/device.h"
    printf '%s\n' '#include <cstdio>' '#ifdef __CUDA_ARCH__' '#include <device.h>' '#else' '#include <host.h>' '#endif' \
        '__global__ void say(int host) { printf("%d %d\n", host, N); }' \
        'int main(void) { say<<<1, 1>>>(N); cudaDeviceSynchronize(); }' >x.cu
    expect_equal "1 1" "$("$LOCKSTEP" run x.cu)"
    echo '#define N 2' >"$CPATH/device.h"
    expect_equal "1 2" "$("$LOCKSTEP" run x.cu)"
    echo '#define N 3' >"$CPATH/host.h"
    expect_equal "3 2" "$("$LOCKSTEP" run x.cu)"
}

# An answer to `rotate`, whose pass has counts, a time and a picture, that notes each of its runs.
write_answer() {
    FILE=$(cd "$ROOT/solutions" && echo */rotate.cu)
    mkdir -p "work/${FILE%/*}"
    FILE=work/$FILE
    cp "$ROOT/solutions/${FILE#work/}" "$FILE"
    printf '#include <fcntl.h>\n#include <stdio.h>\nstatic int noted = creat("%s/ran", 0600) + !puts("hello");\n' "$PWD" >>"$FILE"
}

# ask ran|kept COMMAND ARGUMENT...
ask() {
    rm -rf ran build
    run "$LOCKSTEP" "$2" rotate --from work "${@:3}"
    if [[ $1 == ran ]]; then expect_file ran; else expect_no_file ran; fi
}

test_an_unchanged_pass_is_told_again_without_a_run() {
    write_answer
    ask ran mark --gpu off
    expect_text "Picture: "
    cp "$OUTPUT" first
    mv build/pictures .
    ask kept mark --gpu off
    expect_status 0
    expect_same_file first "$OUTPUT"
    diff -r pictures build/pictures
    ask kept progress
    expect_text "1 of 1 tasks passed"
    ask ran mark --gpu off --seed 2
    ask ran mark --gpu off --profile
}

test_nothing_is_kept_of_a_program_that_reads_a_file_or_the_date() {
    local reading
    for reading in '!fopen("/dev/null", "r")' 'time(0)'; do
        write_answer
        echo "long learnt = $reading;" >>"$FILE"
        ask ran progress
        ask ran progress
    done
}

test_a_lost_point_is_explained_anew_and_counted_from_memory() {
    write_answer
    sed -i 's/<<</<<<0 * 1 + 1, 1>>>_/; s/>>>_[^>]*>>>/>>>/' "$FILE"
    ask ran progress
    expect_match '^  rotate +wrong answer '
    cp "$OUTPUT" first
    ask kept progress
    expect_same_file first "$OUTPUT"
    ask ran mark --gpu off
    expect_text 'Case "'
}

run_tests
