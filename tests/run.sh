#!/bin/bash
# Installs what is missing, builds Nerode and runs every test. Arguments go to CMake.
set -euo pipefail
cd "$(dirname "$0")/.."
source cmake/setup.sh
# Ubuntu has Chromium only as a snap; without it the tests of the HTML page are skipped.
browser=$(grep -qs '^ID=debian' /etc/os-release && echo chromium || true)
install_packages "${build_packages[@]}" libgtest-dev git file dpkg-dev \
  ccache time graphviz hdf5-tools libfst-tools libsvm-tools slurmctld slurmd slurm-client munge iproute2 $browser

[[ -x .venv/bin/pip ]] || python3 -m venv .venv
.venv/bin/pip install --quiet --disable-pip-version-check --upgrade -r tests/requirements.txt

build_in build -DNERODE_TESTS=ON -DNERODE_PYTHON=ON -DPython_EXECUTABLE="$PWD/.venv/bin/python" \
  -Dpybind11_ROOT="$(.venv/bin/pybind11-config --cmakedir)" "$@"
ctest --test-dir build --parallel "$(nproc)" --output-on-failure
PYTHONPATH=$PWD/build/python .venv/bin/pytest -q -rs --numprocesses 2 --dist worksteal tests
