"""Kills a job at random moments and resumes it. As a script: python kills.py 200"""

import contextlib
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import h5py
from program import ENVIRONMENT, command, matrix, nerode, random_strings, rows, write_lines


def jobs(scale=1):
    """For each kind of job: its arguments, and what must come out the same."""
    write_lines("many.txt", random_strings(3000, 5, 30))
    write_lines("few.txt", random_strings(20, 5, 30))

    def bits(path):
        return matrix(path).tobytes()

    return {
        "tiles": (["gram", "many.txt", "--states", 6, "--dfas", 40000 * scale], bits),
        "streams": (["gram", "few.txt", "--states", 6, "--dfas", 6000000 * scale], bits),
        "sweep": (["sweep", "--samples", 4 * scale, "--max-epochs", 3000], rows),
    }


def start(arguments, ranks=None):
    return subprocess.Popen(
        command(*arguments, "-o", "out.h5", ranks=ranks),
        env=ENVIRONMENT,
        stdin=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    )


def wait_until(condition, launcher):
    deadline = time.monotonic() + 120
    while not condition():
        assert launcher.poll() is None and time.monotonic() < deadline
        time.sleep(0.01)


def ranks_of(launcher):
    """The ids of the processes that a launcher started."""
    tasks = Path(f"/proc/{launcher.pid}/task").glob("*/children")
    with contextlib.suppress(OSError):
        return [int(child) for task in tasks for child in task.read_text().split()]
    return []


def items_done():
    if not os.path.exists("out.h5.partial"):
        return 0
    with h5py.File("out.h5.partial", locking=False) as file:
        return int(file["done"][:].sum())


def kill_once(arguments, draw, longest):
    """Returns whether a process was killed, and not let finish."""
    ranks = draw.choice([None, 2, 3])
    # Many threads make small units, so that a short launch finishes some.
    launcher = start([*arguments, "--threads", draw.choice([1, 2, 8])], ranks)
    while ranks and len(ranks_of(launcher)) < ranks and launcher.poll() is None:
        time.sleep(0.005)
    victims = ranks_of(launcher) if ranks else [launcher.pid]
    with contextlib.suppress(subprocess.TimeoutExpired):
        launcher.wait(draw.uniform(0, longest))
    if launcher.poll() is None:
        with contextlib.suppress(ProcessLookupError):
            os.kill(draw.choice(victims), signal.SIGKILL)
    try:
        message = launcher.communicate(timeout=10)[1]
    except subprocess.TimeoutExpired:  # mpirun sometimes hangs once a rank is gone.
        for process in [*ranks_of(launcher), launcher.pid]:
            os.kill(process, signal.SIGKILL)
        message = launcher.communicate()[1]
    assert launcher.returncode != 2, message
    return launcher.returncode != 0


def survive_kills(arguments, result, kills, seed):
    """Runs a job again and again until it has been killed `kills` times. Returns how many ended."""
    began = time.monotonic()
    nerode(*arguments, "--threads", 1, "-o", "whole.h5", "--overwrite")
    longest = 0.7 + (time.monotonic() - began) / 3
    expected = result("whole.h5")
    draw = random.Random(seed)
    finished = 0
    while kills > 0:
        done_before = items_done()
        kills -= kill_once(arguments, draw, longest)
        if not os.path.exists("out.h5"):
            assert items_done() >= done_before
            if kills > 0:
                continue
            nerode(*arguments, "-o", "out.h5")
        assert result("out.h5") == expected
        os.remove("out.h5")
        finished += 1
    return finished


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        count = int(sys.argv[1])
        for kind, (words, outcome) in jobs().items():
            if sys.argv[2:] in ([], [kind]):
                ended = survive_kills(words, outcome, count, seed=count)
                print(f"{kind}: {count} kills, {ended} finished files, all with the same bits")
