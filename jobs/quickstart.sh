#!/bin/bash
# Installs what is missing, builds Nerode, and runs its main job under mpirun: a Gram matrix, and
# the 1997 benchmark with Tables 1-3. The files go to build/quickstart.
set -euo pipefail
cd "$(dirname "$0")/.."
source cmake/setup.sh
install_packages "${build_packages[@]}"
build_in build >&2

mkdir -p build/quickstart
cd build/quickstart
launch=(mpirun --oversubscribe --bind-to none -np 2)
((EUID != 0)) || launch+=(--allow-run-as-root)
printf '%s\n' {a,b}{a,b}{a,b}{,a,b}{,a,b}{a,b}{a,b}{a,b}{a,b}{,ab} >strings.txt
"${launch[@]}" ../nerode gram strings.txt -o gram.h5 --overwrite
"${launch[@]}" ../nerode sweep -o grid.h5 --overwrite
../nerode report grid.h5
