"""Times `nerode gram` beside numpy and NumKong, on one core.

    pip install numpy h5py numkong && python tests/benchmarks/gram.py [--vector-target AVX2]

Nerode's time is its whole process. The peers multiply features that they get for free, and since
their time does not depend on the features' values, those are random bits.
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path

# Before numpy loads: one thread, and the best kernel that OpenBLAS has for this processor.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ.pop("OPENBLAS_CORETYPE", None)
os.environ.pop("OPENBLAS_L2_SIZE", None)

import h5py
import numkong
import numpy as np
from measure import NERODE, Cost, print_table, run, write_strings

STRINGS, DFAS = 8192, 65536


def gram(strings: Path, *options: object, repeats: int = 2) -> Cost:
    output = ["-o", strings.with_suffix(".h5"), "--quiet", "--threads", 1]
    costs = []
    for _ in range(repeats):
        strings.with_suffix(".h5").unlink(missing_ok=True)
        costs.append(run(NERODE, "gram", strings, *options, *output, *sys.argv[1:]))
    return min(costs)


def seconds(compute: Callable[[], object]) -> float:
    start = time.process_time()
    compute()
    return time.process_time() - start


def time_peers() -> tuple[float, float]:
    bits = np.random.default_rng(1).integers(256, size=(STRINGS, DFAS // 8), dtype=np.uint8)
    by_numkong = min(seconds(lambda: numkong.dots_symmetric(bits, dtype="uint1")) for _ in range(2))
    features = np.unpackbits(bits, axis=1).astype(np.float32)
    expected = features[0] @ features[1]
    assert np.asarray(numkong.dots_symmetric(bits[:2], dtype="uint1"))[0, 1] == expected
    return seconds(lambda: features @ features.T), by_numkong


def variance_ratio(folder: Path, states: int) -> float:
    """How many DFAs of the paper's estimator give the error of one of ours, on such strings."""
    strings = write_strings(folder / "some.txt", 500, 10, 50)
    gram(strings, "--states", states, "--dfas", 1_000_000, repeats=1)
    with h5py.File(strings.with_suffix(".h5")) as file:
        both_accept = file["gram"][:].astype(float)[np.triu_indices(500, 1)]
    same_state = 4 * both_accept - 1
    by_acceptance = np.mean(both_accept * (1 - both_accept))
    return float(by_acceptance / np.mean(same_state * (1 - same_state) / 16))


def against_peers(strings: Path, by_numpy: float, by_numkong: float) -> Iterator[list[object]]:
    def row(name: str, dfas: int, cost: Cost, peer_scale: float) -> list[object]:
        ratios = [peer_scale * peer / cost.wall for peer in (by_numpy, by_numkong)]
        return [name, dfas, round(DFAS * peer_scale), cost.wall, cost.cpu, *ratios]

    paper = gram(strings, "--states", 8, "--estimator", "acceptance", "--dfas", DFAS)
    yield row("acceptance, n = 8", DFAS, paper, 1)
    for states in (4, 8, 16):
        ratio = variance_ratio(strings.parent, states)
        for dfas, scale in ((DFAS, ratio), (round(DFAS / ratio), 1)):
            cost = gram(strings, "--states", states, "--dfas", dfas)
            yield row(f"collision, n = {states}", dfas, cost, scale)


def other_shapes(folder: Path) -> Iterator[list[object]]:
    for count, symbols, shortest, longest, options in (
        (100, 2, 10, 50, "--states 8"),
        (1000, 2, 10, 50, "--states 8"),
        (1000, 2, 10, 50, ""),
        (1000, 2, 500, 500, "--states 8"),
        (1000, 2, 500, 500, ""),
        (STRINGS, 2, 10, 50, "--states 2..8"),
        (STRINGS, 2, 10, 50, ""),
        (STRINGS, 4, 10, 50, "--states 2..8"),
        (STRINGS, 4, 10, 50, ""),
        (STRINGS, 4, 10, 50, "--prior motif"),
        (10, 64, 10, 50, ""),
        (100, 64, 10, 50, ""),
        (1000, 64, 10, 50, ""),
    ):
        letters = "".join(chr(0x100 + number) for number in range(symbols))
        strings = write_strings(folder / "shape.txt", count, shortest, longest, letters)
        cost = gram(strings, *options.split(), repeats=3 if count < STRINGS else 1)
        kernel = options or "universal"
        yield [
            count,
            symbols,
            f"{shortest}-{longest}",
            kernel,
            f"{cost.wall:.3f}",
            cost.cpu,
            cost.megabytes,
        ]


def main() -> None:
    by_numpy, by_numkong = time_peers()
    print(f"{STRINGS} strings, {DFAS} DFAs: numpy {np.__version__} {by_numpy:.1f} s, ", end="")
    print(f"NumKong {version('numkong')} {by_numkong:.1f} s")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        strings = write_strings(folder / "strings.txt", STRINGS, 10, 50)
        print_table(
            ["Estimator", "DFAs", "Peers' DFAs", "Seconds", "CPU", "x numpy", "x NumKong"],
            against_peers(strings, by_numpy, by_numkong),
        )
        header = ["Strings", "Symbols", "Length", "Kernel", "Seconds", "CPU", "MB"]
        print_table(header, other_shapes(folder))


if __name__ == "__main__":
    main()
