"""What the benchmarks share: finding the program, and timing whole processes."""

import os
import random
import subprocess
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

BUILD = Path(os.environ.get("NERODE_BUILD", Path(__file__).resolve().parents[2] / "build"))
NERODE = BUILD / "nerode"


@dataclass(frozen=True, order=True)
class Cost:
    wall: float
    cpu: float
    megabytes: float
    output: str


def run(*command: object, repeats: int = 1) -> Cost:
    """The fastest of some runs of a whole process. Memory is the peak of its largest process."""
    return min(_run_once([str(word) for word in command]) for _ in range(repeats))


def _run_once(command: list[str]) -> Cost:
    # GNU time forks the command; forked from here, its peak would include this process's memory.
    report, sink = os.pipe()
    start = time.perf_counter()
    done = subprocess.run(
        ["time", "-f", "%U %S %M", "-o", f"/dev/fd/{sink}", *command],
        stdout=subprocess.PIPE,
        text=True,
        check=True,
        pass_fds=[sink],
    )
    wall = time.perf_counter() - start
    os.close(sink)
    with os.fdopen(report) as lines:
        user, system, kilobytes = map(float, lines.read().split())
    return Cost(wall, user + system, kilobytes / 1000, done.stdout)


def facts(output: str) -> dict[str, str]:
    """The `key: value` lines that `learn` and `score` print."""
    return dict(line.split(": ", 1) for line in output.splitlines() if ": " in line)


def write_strings(
    path: Path, count: int, shortest: int, longest: int, symbols: str = "ab", seed: int = 1
) -> Path:
    draw = random.Random(seed)
    lengths = (draw.randint(shortest, longest) for _ in range(count))
    path.write_text("".join("".join(draw.choices(symbols, k=length)) + "\n" for length in lengths))
    return path


def flipped_labels(abbadingo: Path, share: float, seed: int) -> str:
    draw = random.Random(seed)
    header, *lines = abbadingo.read_text().splitlines(keepends=True)
    return header + "".join(f"{int(line[0]) ^ (draw.random() < share)}{line[1:]}" for line in lines)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """As Markdown, a row at a time."""
    print(f"\n| {' | '.join(header)} |\n|{' --- |' * len(header)}")
    for row in rows:
        cells = (
            f"{cell:.{2 if cell < 10 else 1 if cell < 100 else 0}f}"
            if isinstance(cell, float)
            else str(cell)
            for cell in row
        )
        print(f"| {' | '.join(cells)} |", flush=True)
