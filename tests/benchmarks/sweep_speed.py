"""Times the whole 1997 grid on one core beside a scalar trainer of its nets.

Build with -DNERODE_TESTS=ON first. With the default trials it takes about five minutes.
"""

import argparse
import tempfile
from pathlib import Path

from measure import BUILD, NERODE, print_table, run


def compare(trials: int, samples: int, folder: Path) -> list[object]:
    output = folder / f"{trials}.h5"
    sizes = ["--trials", trials, "--samples", samples]
    ours = run(NERODE, "sweep", "-o", output, "--threads", 1, "--quiet", *sizes)
    scalar = run(BUILD / "tests" / "scalar_trainer", trials, samples)
    counts = dict(line.split(": ") for line in scalar.output.splitlines())
    step = 1e9 * scalar.cpu / int(counts["steps"])
    return [trials, counts["nets"], ours.cpu, scalar.cpu, step, scalar.cpu / ours.cpu]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, nargs="+", default=[2, 16])
    parser.add_argument("--samples", type=int, default=10)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        print_table(
            ["Trials", "Nets", "Nerode, CPU s", "Scalar, CPU s", "Scalar, ns a step", "Ratio"],
            (compare(trials, arguments.samples, Path(folder)) for trials in arguments.trials),
        )


if __name__ == "__main__":
    main()
