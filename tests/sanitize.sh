#!/bin/bash
# Runs the tests of the library and the program under the address, leak and undefined-behaviour
# sanitizers. Run tests/run.sh first: it installs the libraries.
set -euo pipefail
cd "$(dirname "$0")/.."
source cmake/setup.sh
# Clang compiles this at -O1 in less time than GCC at -Og, where the searches run many times slower.
install_packages clang-22 libclang-rt-22-dev libomp-22-dev
library=$(dirname "$(g++ -print-file-name=libstdc++.so)")
CC=clang-22 CXX=clang++-22 build_in build-sanitize -DNERODE_TESTS=ON -DNERODE_SANITIZE=ON \
  -DCMAKE_BUILD_TYPE=None -DCMAKE_EXE_LINKER_FLAGS="-L$library -Wl,-rpath,$library" \
  -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only -Wno-pass-failed $(gcc_library_options | xargs)"

export LSAN_OPTIONS=suppressions=$PWD/tests/leaks.supp:print_suppressions=0
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
ctest --test-dir build-sanitize --parallel "$(nproc)" --output-on-failure
NERODE=build-sanitize/nerode .venv/bin/pytest -q --numprocesses 2 --dist worksteal tests/cli -m "not slow"
