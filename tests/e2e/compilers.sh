#!/usr/bin/env bash
# Host compilers as clusters and distributions arrange them, and what doctor says of a bad fit.
# shellcheck disable=SC2016 # the scripts' text is expanded when they run
source "$(dirname "$0")/../lib.sh"
source "$ROOT/tests/class/lib.sh"

# script PATH TEXT
script() {
    mkdir -p "$(dirname "$1")"
    printf '#!/bin/sh\n%s\n' "$2" >"$1"
    chmod +x "$1"
}

# The compiler on PATH is a script. It needs a header and an assembler from other packages, and the
# assembler needs a library from a fourth. Nothing else in those packages may be read.
test_the_sandbox_follows_a_module_into_other_packages() {
    local tool
    mkdir -p headers binutils support class/{a,b}
    echo '#define FROM_THE_MODULE' >headers/module.h
    echo 'int secret;' >support/secret.h
    echo 'void support(void) {}' | gcc -shared -fPIC -x c - -o support/libsupport.so
    gcc -x c - -o binutils/as -Lsupport -lsupport -Wl,-rpath,"$PWD/support" <<END
#include <unistd.h>
void support(void);
int main(int count, char **words) { support(); return execv(words[0] = "$(command -v as)", words); }
END
    for tool in gcc g++; do
        script "module/$tool" "exec $(command -v "$tool") -isystem \"\$HOME/headers\" -B'$PWD/binutils/' \"\$@\""
    done
    echo '#include <module.h>' | cat - "$SOLVED/reverse.cu" >class/a/reverse.cu
    echo "#include \"$PWD/support/secret.h\"" | cat - "$SOLVED/reverse.cu" >class/b/reverse.cu
    HOME=$PWD PATH=$PWD/module:$PATH grade class --labs lab3
    expect_match '^a,.*,20,.*ok' results/grades.csv
    grep -q 'no Landlock' "$OUTPUT" || expect_grades a,20,20,ok b,0,0,ok
}

test_a_c_compiler_named_by_a_relative_path_links_cxx() {
    script opt/gcc "exec $(command -v gcc) \"\$@\""
    echo 'int main() { delete new int; }' >new.cu
    NVCC_CCBIN=opt/gcc run "$LOCKSTEP" run new.cu
    expect_status 0
}

# As gcc 16 does, it takes C++20 unless a flag says otherwise.
test_the_dialect_is_cpp17_unless_one_is_named() {
    script opt/g++ "case \$* in -dumpversion) exec echo 16 ;; esac
exec $(command -v g++) -std=gnu++20 \"\$@\""
    export NVCC_CCBIN=$PWD/opt/g++
    printf '%s\n' '#include <stdio.h>' '#if __cplusplus < 202002L' 'typeof(1) requires;' '#endif' \
        'int main(void) { printf("%ld\n", __cplusplus); }' >x.cu
    expect_equal 201703 "$("$LOCKSTEP" run x.cu)"
    expect_equal 202002 "$("$LOCKSTEP" run x.cu --nvcc-flags='--std c++20')"
    expect_equal 202002 "$(NVCC_PREPEND_FLAGS=-std=c++20 "$LOCKSTEP" run x.cu)"
}

test_a_toolkit_without_the_device_runtime_is_not_the_students_fault() {
    printf '%s\n' '__global__ void child(void) {}' '__global__ void parent(void) { child<<<1, 1>>>(); }' \
        'int main(void) { parent<<<1, 1>>>(); }' >x.cu
    NVCC_APPEND_FLAGS=--cudadevrt=none run "$LOCKSTEP" run x.cu --nvcc-flags=-rdc=true
    expect_text "this machine cannot build a file that is known to be good"
    expect_text libcudadevrt.a
}

# doctor_mends FLAGS REMEDY: with a compiler that is given those flags.
doctor_mends() {
    script opt/g++ "exec $(command -v g++) $1 \"\$@\""
    NVCC_CCBIN=$PWD/opt/g++ run "$LOCKSTEP" doctor
    expect_status 1
    expect_match '^FAIL +marking'
    expect_text "$2"
}
run_case doctor_mends_a_gcc_that_is_too_new doctor_mends '-w -U__GNUC__ -D__GNUC__=99' "export NVCC_CCBIN=g++-"

# The declaration that a later glibc adds, for a function that every toolkit has.
test_a_glibc_that_is_too_new_is_not_the_students_fault() {
    mkdir -p later work/lab3-shared-memory
    printf '#include_next <math.h>\n#ifdef __cplusplus\nextern "C" double rcbrt(double) noexcept;\n#endif\n' >later/math.h
    cp "$SOLVED/reverse.cu" work/lab3-shared-memory
    script opt/g++ "exec $(command -v g++) -I'$PWD/later' \"\$@\""
    NVCC_CCBIN=$PWD/opt/g++ run "$LOCKSTEP" mark reverse --from work --gpu off
    expect_match '^  reverse +grader failed +no mark$'
    expect_text "older than this system's glibc"
}

test_a_broken_part_of_the_toolkit_is_not_the_students_fault() {
    mkdir -p work/lab3-shared-memory
    echo '#include <mma.h>' | cat - "$SOLVED/reverse.cu" >work/lab3-shared-memory/reverse.cu
    # No other header uses this name.
    script opt/g++ "exec $(command -v g++) -Dnvcuda=0 \"\$@\""
    NVCC_CCBIN=$PWD/opt/g++ run "$LOCKSTEP" mark reverse --from work --gpu off
    expect_match '^  reverse +grader failed +no mark$'
}

test_doctor_names_a_missing_compiler_and_an_old_driver() {
    script opt/nvidia-smi 'case $1 in *=driver_version) echo 470.256.02 ;; *) echo 7.5 ;; esac'
    PATH=$PWD/opt:$PATH NVCC_CCBIN=/no/g++ run "$LOCKSTEP" doctor
    expect_status 1
    expect_match '^FAIL +g\+\+ +/no/g\+\+ does not run'
    expect_match '^note +driver +470 is too old'
}

run_tests
