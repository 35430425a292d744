# shellcheck shell=bash disable=SC2034,SC2154
# What each of the project's needs is, how to tell that it is met, and where to get it.
# Sourced by setup.sh.

# describe NEED sets:
#   title     what to tell a person to install
#   probe     a command that succeeds when the need is met
#   conda     packages from conda-forge, if it has usable ones
#   apt       packages from Debian or Ubuntu, if they have usable ones
#   unpacks   "yes" if those also work when they are only unpacked, which needs no root
#   wheels    the parts of NVIDIA's cuda-toolkit on PyPI
#   home      the folder in .toolchain/ that takes the packages
#   programs  what to link from there into .toolchain/bin/
#   installer the function that installs it
describe() {
    conda=() apt=() programs=() unpacks="" wheels="" home=$1 installer=install_package
    case $1 in
    compiler)
        title="gcc and g++" probe=(have_programs "${compiler[0]}" g++) apt=(gcc g++) ;;
    nvcc)
        title="the CUDA Toolkit ${CUDA:-12 or 13}${NVCC:+ at NVCC=$NVCC}, able to compile here (no driver is needed)"
        probe=(have_nvcc) home=cuda${CUDA:-} installer=install_toolkit
        conda=(cuda-nvcc-impl) wheels=nvcc,crt,nvvm,cudart,cccl ;;
    curand)
        title="cuRAND's headers" probe=(have_cuda_header curand_kernel.h)
        home=cuda${CUDA:-} installer=extend_toolkit wheels=curand
        [[ ! -d .toolchain/$home/conda-meta ]] || conda=(libcurand-dev) ;;
    pip)
        title="Python's pip" probe=(run_pip --version) apt=(python3-pip) unpacks=yes ;;
    libpng) library "libpng 1.6" png.h "PNG_LIBPNG_VER >= 10600" libpng libpng-dev ;;
    jansson)
        library "Jansson 2.13 or later" jansson.h "JANSSON_VERSION_HEX >= 0x020d00" \
            jansson libjansson-dev ;;
    libarchive)
        library "libarchive 3.3 or later" archive.h "ARCHIVE_VERSION_NUMBER >= 3003000" \
            libarchive libarchive-dev ;;
    libseccomp)
        library "libseccomp 2.5 or later" seccomp.h "SCMP_VER_MAJOR * 100 + SCMP_VER_MINOR >= 205" \
            libseccomp libseccomp-dev ;;
    check)
        library "Check 0.15 or later" check.h "CHECK_MAJOR_VERSION * 100 + CHECK_MINOR_VERSION >= 15" \
            check check ;;
    opencl-headers) library OpenCL CL/cl.h 1 opencl-headers opencl-c-headers ;;
    pandoc)
        title="pandoc 3.6 or later" probe=(have_version pandoc 3.6)
        conda=("pandoc>=3.6,<4") programs=(pandoc) ;;
    typst)
        title="typst 0.13 or later" probe=(have_version typst 0.13)
        conda=("typst>=0.13") programs=(typst) ;;
    clang-format)
        title="clang-format 14" probe=(have_programs clang-format-14) home=clang-tools
        conda=(clang-format=14) apt=(clang-format-14) programs=(clang-format-14=clang-format) ;;
    clang-tidy)
        title="clang-tidy 14" probe=(have_programs clang-tidy-14) home=clang-tools
        conda=(clang-tools=14 clang=14) apt=(clang-tidy-14) programs=(clang-tidy-14=clang-tidy) ;;
    clangd)
        title="clangd 14 or later" probe=(have_version clangd 14) apt=(clangd) ;;
    shellcheck)
        title="ShellCheck 0.9 or later" probe=(have_version shellcheck 0.9)
        conda=(shellcheck=0.9) apt=(shellcheck) programs=(shellcheck) ;;
    eslint)
        title="ESLint 6 to 8" probe=(have_programs eslint) apt=(eslint) ;;
    node)
        title="Node.js 14 or later" probe=(have_version node 14) apt=(nodejs) ;;
    typescript)
        title="TypeScript 4.8 or later" probe=(have_version tsc 4.8) apt=(node-typescript) ;;
    ruff)
        title="Ruff 0.2 or later" probe=(have_version ruff 0.2) conda=(ruff) programs=(ruff) ;;
    mypy)
        title="mypy 1.0 or later" probe=(have_version mypy 1.0) conda=(mypy) apt=(mypy) programs=(mypy) ;;
    jupyter)
        title="Python 3 with nbclient and ipykernel"
        probe=(tests/notebooks/python.sh -c "import nbclient, ipykernel")
        conda=(nbclient ipykernel) apt=(python3-nbclient python3-ipykernel) programs=(jupyter-python=python) ;;
    zip)
        title="zip and unzip" probe=(have_programs zip unzip)
        conda=(zip unzip) apt=(zip unzip) programs=(zip unzip) ;;
    libfuzzer)
        title="clang with libFuzzer" probe=(have_libfuzzer) apt=(clang libclang-rt-dev) ;;
    chromium)
        title=Chromium probe=(have_programs chromium) apt=(chromium) ;;
    slurm)
        title="Slurm and MUNGE" probe=(have_programs slurmctld slurmd sbatch munged)
        apt=(slurmctld slurmd slurm-client munge) ;;
    debootstrap)
        title=debootstrap probe=(have_programs debootstrap) apt=(debootstrap) ;;
    opencl)
        title="Oclgrind, PoCL and the OpenCL headers" probe=(have_opencl)
        apt=(oclgrind pocl-opencl-icd ocl-icd-opencl-dev) ;;
    *) return 1 ;;
    esac
}

# library TITLE HEADER CONDITION CONDA APT
library() {
    title="$1, with its headers" probe=(have_header "$2" "$3") conda=("$4") apt=("$5")
    home=libraries unpacks=yes
}

have_programs() {
    local program
    for program; do
        PATH=$PATH:/usr/sbin command -v "$program" || return
    done
}

# have_version PROGRAM OLDEST
have_version() {
    [[ $("$1" --version) =~ [0-9]+(\.[0-9]+)+ ]] &&
        printf '%s\n' "$2" "${BASH_REMATCH[0]}" | sort --check=quiet --version-sort
}

# The header must lie beside the toolkit's own: the system's folders may hold another release's.
have_cuda_header() {
    local own
    own=$("${NVCC:-nvcc}" -M -x cu /dev/null | grep -o '[^ ]\(\\ \|[^ ]\)*/cuda_runtime_api\.h') &&
        own=${own//\\ / } && [[ -f ${own%/*}/$1 ]]
}

# have_header HEADER CONDITION
have_header() {
    local flags
    read -ra flags <<<"${CPPFLAGS:-}"
    "${compiler[@]}" -isystem .toolchain/libraries/include "${flags[@]}" -E -x c - \
        <<<"$(printf '#include <%s>\n#if !(%s)\n#error too old\n#endif' "$1" "$2")"
}

have_libfuzzer() {
    echo 'int LLVMFuzzerTestOneInput(void) { return 0; }' |
        clang -fsanitize=fuzzer,address -x c - -o /dev/null
}

have_opencl() {
    have_programs oclgrind && have_header CL/cl.h 1 && grep -rq pocl /etc/OpenCL/vendors
}
