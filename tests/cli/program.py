"""Runs the program as a user does. NERODE names it; by default it is build/nerode."""

import os
import random
import subprocess
from pathlib import Path

import h5py

ROOT = Path(__file__).resolve().parents[2]
NERODE = str(Path(os.environ.get("NERODE", ROOT / "build" / "nerode")).resolve())
MPI_AS_ROOT = {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1"}
# The tests' ranks all share this machine, so they need listen on loopback alone.
MPI_ON_LOOPBACK = {
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl_tcp_if_include": "lo",
    "OMPI_MCA_oob_tcp_if_include": "lo",
}
ENVIRONMENT = {**os.environ, **MPI_AS_ROOT, **MPI_ON_LOOPBACK}
# Only whole stacks let the leak sanitizer tell Open MPI's leaks from ours.
WHOLE_STACKS = f"{os.environ.get('ASAN_OPTIONS', '')}:fast_unwind_on_malloc=0"
MPIRUN = ["env", f"ASAN_OPTIONS={WHOLE_STACKS}", "mpirun", "--oversubscribe", "--bind-to", "none"]


def command(*arguments, ranks=None):
    launcher = [*MPIRUN, "-np", str(ranks)]
    return [*(launcher if ranks else []), NERODE, *map(str, arguments)]


def nerode(*arguments, ranks=None, code=0, stdin=None, **options):
    """Runs it in the current folder, checks its exit code, and returns the finished process."""
    options.setdefault("env", ENVIRONMENT)
    done = subprocess.run(
        ["timeout", "-k", "5", "300", *command(*arguments, ranks=ranks)],
        input=stdin or "",
        capture_output=True,
        text=True,
        **options,
    )
    assert done.returncode == code, done.stderr
    return done


def refused(*arguments, **options):
    """The message for bad input."""
    return nerode(*arguments, code=2, **options).stderr


def facts(done):
    """The `key: value` lines that a command printed."""
    return dict(line.split(": ", 1) for line in done.stdout.splitlines() if ": " in line)


def random_strings(count, shortest=0, longest=20, symbols="ab", seed=1):
    draw = random.Random(seed)
    return ["".join(draw.choices(symbols, k=draw.randint(shortest, longest))) for _ in range(count)]


def write_lines(name, lines):
    Path(name).write_text("".join(f"{line}\n" for line in lines))
    return name


def matrix(path):
    with h5py.File(path) as file:
        return file["gram"][:]


def rows(path):
    """A sweep's rows without their times, as bytes for each column."""
    with h5py.File(path) as file:
        runs = file["runs"][:]
    return {name: runs[name].tobytes() for name in runs.dtype.names if name != "seconds"}
