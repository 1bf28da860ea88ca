"""How often beam search and EDSM solve generated Abbadingo problems, and at what cost.

    beam.py run RUNS.csv STATES:STRINGS... [--seconds 60] [--problems 20]
    beam.py report RUNS.csv

`run` adds the rows that RUNS.csv lacks. The limit is in CPU seconds of one thread, so that the
figures hold on a busy machine: at the limit the search gets a signal, and writes its best so far.
"""

import argparse
import csv
import os
import subprocess
import tempfile
import time
from pathlib import Path

from measure import NERODE, facts, print_table, run

SEED = 2  # No constant of the search was chosen on these problems.
SOLVED = 0.99
FOUND = 0.97
CURVE_SECONDS = (0.3, 1, 3, 10, 30, 60)
COLUMNS = ("cell", "sample", "limit", "edsm_states", "edsm_accuracy", "states", "accuracy", "cpu")

Row = dict[str, str]


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def learn(folder: Path, method: str, limit: float) -> tuple[str, str, float]:
    """The states, the accuracy on the test strings, and the CPU seconds."""
    model = folder / f"{method}.dot"
    options = ["--method", method, "--threads", "1", "--time-limit", "1e6", "--quiet"]
    command = [NERODE, "learn", folder / "train.txt", "-o", model, *options]
    before = sum(os.times()[2:4])
    with subprocess.Popen(
        [str(word) for word in command], stdout=subprocess.PIPE, text=True
    ) as search:
        while search.poll() is None and cpu_seconds(search.pid) < limit:
            time.sleep(0.05)
        search.terminate()
        output = search.communicate()[0]
    seconds = sum(os.times()[2:4]) - before
    score = run(NERODE, "score", model, folder / "test.txt").output
    return facts(output)["states"], facts(score)["accuracy"], round(seconds, 2)


def read_rows(path: Path) -> list[Row]:
    return list(csv.DictReader(path.read_text().splitlines()))


def add_rows(path: Path, cells: list[str], problems: int, limit: float) -> None:
    if not path.exists():
        path.write_text(",".join(COLUMNS) + "\n")
    done = {(row["cell"], int(row["sample"])) for row in read_rows(path)}
    for cell in cells:
        for sample in (sample for sample in range(problems) if (cell, sample) not in done):
            with tempfile.TemporaryDirectory() as name:
                folder = Path(name) / "problem"
                which = (f"abbadingo:{cell}", "--seed", SEED, "--sample", sample)
                run(NERODE, "generate", *which, "-o", folder, "--quiet")
                edsm, beam = learn(folder, "edsm", limit), learn(folder, "beam", limit)
            with path.open("a") as file:
                print(cell, sample, f"{limit:g}", *edsm[:2], *beam, sep=",", file=file)


def count(rows: list[Row], column: str, least: float, seconds: float = float("inf")) -> int:
    return sum(float(row[column]) >= least and float(row["cpu"]) <= seconds for row in rows)


def report(path: Path) -> None:
    cells: dict[str, list[Row]] = {}
    for row in read_rows(path):
        cells.setdefault(row["cell"].replace(":", "/"), []).append(row)
    print_table(
        ("States/strings", "Problems", "CPU seconds each", "EDSM solved", "Beam solved", "Found"),
        (
            (
                cell,
                len(rows),
                rows[0]["limit"],
                count(rows, "edsm_accuracy", SOLVED),
                count(rows, "accuracy", SOLVED),
                count(rows, "accuracy", FOUND),
            )
            for cell, rows in cells.items()
        ),
    )
    print_table(
        ("Solved (found) within", *(f"{seconds} s" for seconds in CURVE_SECONDS)),
        ((cell, *(point(rows, at) for at in CURVE_SECONDS)) for cell, rows in cells.items()),
    )


def point(rows: list[Row], seconds: float) -> str:
    limit = float(rows[0]["limit"])
    if seconds > limit:
        return ""
    # A search that is signalled at the limit ends just after it.
    within = float("inf") if seconds == limit else seconds
    return f"{count(rows, 'accuracy', SOLVED, within)} ({count(rows, 'accuracy', FOUND, within)})"


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("action", choices=("run", "report"))
    parser.add_argument("runs", type=Path)
    parser.add_argument("cells", nargs="*")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--problems", type=int, default=20)
    arguments = parser.parse_args()
    if arguments.action == "run":
        add_rows(arguments.runs, arguments.cells, arguments.problems, arguments.seconds)
    else:
        report(arguments.runs)


if __name__ == "__main__":
    main()
