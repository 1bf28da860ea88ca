"""Measures what two cores gain, the scheduler's and a rank's rates, and the largest jobs.

python tests/benchmarks/scaling.py [cores|searches|strings|rates|large]...

It needs two idle cores, 11 GB in the temporary folder, and a build with -DNERODE_TESTS=ON.
"""

import os
import sys
import tempfile
from functools import cache
from pathlib import Path

import h5py
from measure import BUILD, NERODE, facts, flipped_labels, print_table, run, write_strings

MPIRUN = ["mpirun", "--oversubscribe", *(["--allow-run-as-root"] if os.geteuid() == 0 else [])]
OUTPUT = ["-o", "out.h5", "--overwrite", "--quiet"]


def wall(job: str, threads: int, ranks: int) -> float:
    Path("out.h5").unlink(missing_ok=True)  # Deleting the last result is no part of the job.
    launcher = [*MPIRUN, "-np", ranks] if ranks else []
    return run(*launcher, NERODE, *job.split(), *OUTPUT, "--threads", threads).wall


def speed_ups(job: str, repeats: int, on_ranks: bool) -> list[object]:
    launches = [(1, 0), (2, 0), (1, 2)] if on_ranks else [(1, 0), (2, 0)]
    rounds = [[wall(job, *launch) for launch in launches] for _ in range(repeats)]
    one, threads, *ranks = map(min, zip(*rounds, strict=True))
    if not ranks:
        return [job, one, one / threads, "", ""]
    return [job, one, one / threads, one / ranks[0], one / (ranks[0] - launch_seconds())]


@cache
def launch_seconds() -> float:
    Path("tiny.csv").write_text("a,1\nb,0\n")  # Only a job for several ranks starts MPI.
    return min(wall("learn tiny.csv --method beam", 1, 2) for _ in range(3))


def cores() -> None:
    write_strings(Path("strings.txt"), 8192, 10, 50)
    run(NERODE, "generate", "abbadingo:512:115000", "-o", "dense", "--quiet")
    jobs = [
        ("gram strings.txt --states 8 --dfas 65536", 3, True),
        ("sweep --samples 100", 1, True),
        ("learn dense/train.txt --method edsm", 5, False),
    ]
    print_speed_ups(jobs)


def print_speed_ups(jobs: list[tuple[str, int, bool]]) -> None:
    header = ["Job", "One core, s", "2 threads", "2 ranks", "2 ranks, less the launch"]
    print_table(header, (speed_ups(*job) for job in jobs))
    print(f"\nmpirun takes {launch_seconds():.2f} s to start and end two ranks.")


def with_wrong_labels(size: str, share: float) -> str:
    """The path of an Abbadingo problem's strings. Its test is in `clean`."""
    run(NERODE, "generate", f"abbadingo:{size}", "-o", "clean", "--overwrite", "--quiet")
    Path("noisy.txt").write_text(flipped_labels(Path("clean/train.txt"), share, 1))
    return "noisy.txt"


def searches() -> None:
    run(NERODE, "generate", "abbadingo:64:1521", "-o", "sparse", "--overwrite", "--quiet")
    noisy = with_wrong_labels("100:10000", 0.2)
    jobs = [
        "learn sparse/train.txt --method beam --width 40000",
        "learn sparse/train.txt --method walks",
        f"learn {noisy} --method noisy",
        f"learn {noisy} --method grow",
    ]
    print_speed_ups([(job, 2, True) for job in jobs])


def strings() -> None:
    def row(count: int, share: float) -> list[object]:
        file = with_wrong_labels(f"256:{count}", share)
        cost = run(NERODE, "learn", file, "--threads", 1, *OUTPUT)
        score = facts(run(NERODE, "score", "out.h5", "clean/test.txt", "--quiet").output)
        return [count, share, cost.cpu, cost.megabytes, 100 * float(score["accuracy"])]

    print_table(
        ["Strings", "Wrong labels", "CPU s", "MB", "Accuracy"],
        (row(count, share) for share in (0, 0.1) for count in (10_000, 100_000, 1_000_000)),
    )


def rates() -> None:
    probe = BUILD / "tests" / "scheduler_rate"
    many_ranks = [*MPIRUN, "--bind-to", "none", "-np"]
    launches: dict[str, list[object]] = {
        "the root's own 2 threads": [probe, 2_000_000, 2],
        "1 other rank": [*many_ranks, 2, probe, 20_000, 1],
        "15 other ranks": [*many_ranks, 16, probe, 100_000, 1],
    }
    print_table(
        ["Empty units go to", "Units a second"],
        ([name, run(*launch).output.strip()] for name, launch in launches.items()),
    )
    strings = write_strings(Path("strings.txt"), 20_000, 10, 50)
    cost = run(NERODE, "gram", strings, "--states", 8, "--dfas", 1, "--threads", 1, *OUTPUT)
    print(f"\nOne rank writes {os.path.getsize('out.h5') / cost.wall / 1e6:.0f} MB/s, with sync.")


def large() -> None:
    million = ["--methods", "rpni", "--samples", 66_667, "--trials", 1, "--threads", 1]
    sweep = run(NERODE, "sweep", *million, *OUTPUT)
    with h5py.File("out.h5") as file:
        units = file["units"][:]
    in_units = float((units["end"] - units["start"]).sum())
    report = run(NERODE, "report", "out.h5")
    outside = 100 * (max(sweep.wall, sweep.cpu) - in_units) / max(sweep.wall, sweep.cpu)
    print(f"\nA million runs: {sweep.wall:.1f} s, {outside:.1f}% of it outside the runs;", end=" ")
    print(f"report takes {report.wall:.2f} s.")

    strings = write_strings(Path("strings.txt"), 50_000, 10, 50)
    gram = run(NERODE, "gram", strings, "--states", 8, "--threads", 2, *OUTPUT)
    print(f"50,000 strings on 2 threads: {gram.wall:.0f} s in {gram.megabytes:.0f} MB.")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (cores, searches, strings, rates, large)}
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in sys.argv[1:] or parts:
            parts[name]()
