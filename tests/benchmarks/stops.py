"""How late each method answers a stop on large input, and what threads cost on a busy machine.

Usage: python stops.py [stops] [busy]
"""

import contextlib
import os
import random
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from measure import NERODE, print_table, run

METHODS = ["rpni", "rpni-apta", "edsm", "exact", "exact-trim", "exact-walk", "beam"]
METHODS += ["auto", "noisy", "walks", "grow", "svm", "rnn1", "rnn2", "dufa1", "dufa2"]
MOMENTS = [0.3, 1.0, 2.5]


def random_labels(name: str, symbols: list[str], count: int, shortest: int, longest: int) -> str:
    draw = random.Random(1)
    glue = "" if len(symbols[-1]) == 1 else " "
    lengths = (draw.randint(shortest, longest) for _ in range(count))
    strings = dict.fromkeys(glue.join(draw.choices(symbols, k=length)) for length in lengths)
    Path(name).write_text("".join(f"{string},{n % 2}\n" for n, string in enumerate(strings)))
    return name


def stop(file: str, method: str, moment: float, by_signal: bool) -> tuple[float, float, float]:
    """Seconds from the stop to the exit, peak megabytes, and the model's megabytes."""
    model = Path("m.h5" if method in ("svm", "rnn1", "rnn2") else "m.dot")
    model.unlink(missing_ok=True)
    limit = [] if by_signal else ["--time-limit", str(moment)]
    command = [str(NERODE), "learn", file, "--method", method, "-o", str(model), *limit]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as job:
        assert job.stderr is not None
        job.stderr.readline()  # The clock starts once the file is read.
        due = time.perf_counter() + moment
        if by_signal:
            time.sleep(moment)
            os.kill(job.pid, signal.SIGINT)
        usage = os.wait4(job.pid, 0)[2]
        late = time.perf_counter() - due
    return late, usage.ru_maxrss / 1000, model.stat().st_size / 1e6 if model.exists() else 0.0


def stops() -> Iterable[list[object]]:
    inputs = {
        "3,000 strings, 5,000 tokens": ([f"t{n}" for n in range(5000)], 3000, 5, 15),
        "200,000 strings, 2 symbols": (list("ab"), 200_000, 20, 40),
        "200,000 strings, 64 symbols": ([str(n) for n in range(64)], 200_000, 20, 30),
        "10 strings of a million symbols": (list("acgt"), 10, 10**6, 10**6),
    }
    for name, shape in inputs.items():
        file = random_labels("in.csv", *shape)
        costs = [
            stop(file, method, moment, by_signal=(turn + place) % 2 == 0)
            for turn, method in enumerate(METHODS)
            for place, moment in enumerate(MOMENTS)
        ]
        yield [name, os.path.getsize(file) / 1e6, *map(max, zip(*costs, strict=True))]


@contextlib.contextmanager
def busy_cores(count: int) -> Iterator[None]:
    hogs = [subprocess.Popen(["sh", "-c", "while :; do :; done"]) for _ in range(count)]
    try:
        yield
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()


def busy() -> Iterable[list[object]]:
    file = random_labels("in.csv", list("ab"), 20_000, 10, 25)
    run(NERODE, "generate", "abbadingo:64:1521", "-o", "p")
    jobs = {
        "`edsm`, 20,000 random labels": ["learn", file, "--method", "edsm"],
        "`beam --width 1000`": ["learn", "p/train.txt", "--method", "beam", "--width", "1000"],
        "`svm`": ["learn", "p/train.txt", "--method", "svm", "--cost", "10"],
        "`gram`": ["gram", "p/train.txt", "--states", "2..8"],
        "`sweep`": ["sweep", "--samples", "3", "--max-epochs", "1000"],
    }
    cores = len(os.sched_getaffinity(0))
    for name, words in jobs.items():
        command = [NERODE, *words, "-o", "out.h5", "--overwrite", "--quiet"]
        ratios = []
        for hogs in [0, cores // 2, cores]:
            with busy_cores(hogs):
                pairs = [(run(*command), run(*command, "--threads", 1)) for _ in range(7)]
            ratios.append(statistics.median(every.wall / one.wall for every, one in pairs))
        yield [name, *ratios]


if __name__ == "__main__":
    wanted = sys.argv[1:] or ["stops", "busy"]
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        if "stops" in wanted:
            print_table(
                ["Input", "MB", "Latest answer, s", "Most memory, MB", "Largest model, MB"], stops()
            )
        if "busy" in wanted:
            print_table(["Job", "Idle", "Half the cores busy", "All busy"], busy())
