#!/usr/bin/env bash
# Usage: debian.sh SUITE [VARIABLE=VALUE...]
# Runs the README's two commands as an ordinary user of a fresh Debian, such as trixie or sid, that
# has gcc, g++ and make and nothing else. The variables go to `make test`, as ONLY=sandbox does.
source "$(dirname "$0")/lib.sh"

make_system "${1:?name a suite, such as trixie or sid}"
shift
copy_checkout
as_student sh -c 'ldd --version | head -n 1; gcc --version | head -n 1'
as_student make grade
as_student make doctor
as_student make test EXCEPT=none "$@"
