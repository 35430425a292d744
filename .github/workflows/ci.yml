# Runs the project's own checks in its own image, as root, which Slurm and the sandbox's tests need.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    name: ${{ matrix.command }}
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        command: [.ci/run, make test CUDA=12 EXCEPT=none]
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # some tests start from the first release
      - run: docker build -t lockstep .
      - run: docker run --rm --init -e CI -v "$PWD:/course" lockstep ${{ matrix.command }}
