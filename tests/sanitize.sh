#!/bin/bash
# Runs the tests of the library and the program under the address, leak and undefined-behaviour
# sanitizers. Run tests/run.sh first: it installs what this needs.
set -euo pipefail
cd "$(dirname "$0")/.."
source cmake/setup.sh
build_in build-sanitize -DNERODE_TESTS=ON -DNERODE_SANITIZE=ON -DCMAKE_BUILD_TYPE=None \
  -DCMAKE_CXX_FLAGS="-Og -g1"

export LSAN_OPTIONS=suppressions=$PWD/tests/leaks.supp:print_suppressions=0
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
ctest --test-dir build-sanitize --parallel "$(nproc)" --output-on-failure
NERODE=build-sanitize/nerode .venv/bin/pytest -q --numprocesses 2 tests/cli -m "not slow"
