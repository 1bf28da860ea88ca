#!/bin/bash
# Fuzzes parsers with libFuzzer under the address and undefined-behaviour sanitizers.
# Usage: tests/fuzz/run.sh WORK_DIR [SECONDS [PARSER...]]     Needs clang 22 and its runtime.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
work=${1:?give a folder for the fuzzer, its corpus and its findings}
seconds=${2:-600}
parsers=${*:3}

source "$root/cmake/setup.sh"
mkdir -p "$work"
cd "$work"
printf '#include "%s"\n' "$root"/src/{core,automata,formats}/*.cpp |
  grep -v helper_threads >library.cpp # The parsers use no threads, so this needs no OpenMP.
clang++-22 -std=c++23 $(gcc_library_options) -L"$(dirname "$(g++ -print-file-name=libstdc++.so)")" \
  -O1 -gline-tables-only -fsanitize=fuzzer,address,undefined \
  -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -DNERODE_VERSION='""' \
  -I"$root/include" -I"$root/src" -isystem /usr/include/utf8cpp \
  library.cpp "$root/tests/fuzz/parser_fuzzer.cpp" -lfmt -lz -o fuzzer

for parser in ${parsers:-table dot abbadingo pautomac att fasta fastq stamina lines}; do
  mkdir -p "corpus/$parser"
  cp "$root/tests/fuzz/seeds/$parser"* "corpus/$parser"
  NERODE_FUZZ=$parser ./fuzzer -max_total_time="$seconds" -max_len=600 -timeout=20 -verbosity=0 -print_funcs=0 \
    -print_final_stats=1 -artifact_prefix="$parser-" "corpus/$parser"
done
