"""Times `nerode learn` beside AALpy and dfa-identify: CPU time of whole processes, on one core.

    pip install aalpy dfa-identify
    learners.py                 on generated problems
    learners.py METHOD FILE...  on Abbadingo files, smallest first

A peer gets ten CPU minutes and 12 GB a file, and is not run again once it has failed to finish.
"""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from measure import NERODE, facts, print_table, run

PEER_SECONDS = 600
PEER_BYTES = 12 * 10**9
GENERATED = {
    "rpni": ("64:4456", "256:36992"),
    "edsm": ("16:600", "32:1500"),
    "exact": ("4:40", "8:100"),
}


def run_peer(method: str, path: Path) -> None:
    rows = [line.split() for line in path.read_text().splitlines()[1:]]
    data = [(tuple(row[2:]), row[0] == "1") for row in rows]
    if method == "exact":
        from dfa_identify import find_dfa

        sys.setrecursionlimit(100_000)  # Its search for a clique recurses once for each prefix.
        words = [[word for word, label in data if label == wanted] for wanted in (True, False)]
        print("states:", len(find_dfa(*words).states()))
    else:
        from aalpy.learning_algs import run_EDSM, run_RPNI

        learner = run_EDSM if method == "edsm" else run_RPNI
        print("states:", learner(data, "dfa", print_info=False).size)


def compare(method: str, files: list[Path], folder: Path) -> Iterator[tuple[object, ...]]:
    # AALpy's RPNI takes the tree of both classes.
    options = ("--method", "rpni-apta" if method == "rpni" else method, "--threads", 1, "-q")
    for path in files:
        model = folder / "model.dot"
        ours = run(NERODE, "learn", path, "-o", model, "--overwrite", *options, repeats=5)
        # CPU time comes in hundredths of a second, rounded down.
        seconds = min(ours.wall, ours.cpu + 0.01)
        row = (path.stem, facts(ours.output)["states"], 1000 * seconds)
        limited = ("prlimit", f"--cpu={PEER_SECONDS}", f"--as={PEER_BYTES}", sys.executable)
        try:
            peer = run(*limited, __file__, "peer", method, path)
        except subprocess.CalledProcessError:
            yield (*row, "", "did not finish", "")
            return
        yield (*row, facts(peer.output)["states"], peer.cpu, peer.cpu / seconds)


def generate(size: str, folder: Path) -> Path:
    problem = folder / size.replace(":", "-")
    run(NERODE, "generate", f"abbadingo:{size}", "-o", problem, "--quiet")
    return (problem / "train.txt").rename(problem.with_suffix(".txt"))


def main(arguments: list[str]) -> None:
    if arguments[:1] == ["peer"]:
        run_peer(arguments[1], Path(arguments[2]))
        return
    if arguments and arguments[0] not in GENERATED:
        sys.exit(f"{__doc__}\nMETHOD is one of {', '.join(GENERATED)}.")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for method in arguments[:1] or GENERATED:
            files = [Path(file) for file in arguments[1:]]
            files = files or [generate(size, folder) for size in GENERATED[method]]
            peer = "dfa-identify" if method == "exact" else "AALpy"
            header = (method, "States", "ms", f"{peer}'s states", f"{peer}, s", "Ratio")
            print_table(header, compare(method, files, folder))


if __name__ == "__main__":
    main(sys.argv[1:])
