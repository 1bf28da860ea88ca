"""Large inputs: what a stop leaves, and what is refused. tests/benchmarks/stops.py times them."""

import os
import random
import subprocess

import pytest
from program import (
    ENVIRONMENT,
    command,
    facts,
    matrix,
    nerode,
    random_strings,
    refused,
    write_lines,
)


def randomly_labelled(name, strings):
    draw = random.Random(1)
    return write_lines(name, [f"{s},{draw.randrange(2)}" for s in dict.fromkeys(strings)])


@pytest.mark.slow
@pytest.mark.parametrize("method", ["edsm", "rpni", "exact", "beam", "dufa1"])
def test_a_stop_on_many_symbols_leaves_a_small_model_that_fits(method):
    draw = random.Random(1)
    strings = [" ".join(f"t{draw.randrange(5000)}" for _ in range(10)) for _ in range(3000)]
    randomly_labelled("t.csv", strings)
    learning = command("learn", "t.csv", "--method", method, "--time-limit", 0.05, "-o", "m.dot")
    done = subprocess.run(
        ["time", "-f%M", *learning], env=ENVIRONMENT, capture_output=True, text=True, check=True
    )
    assert int(done.stderr.split()[-1]) < 100_000
    assert os.path.getsize("m.dot") < 20 * os.path.getsize("t.csv")
    assert float(facts(nerode("score", "m.dot", "t.csv"))["accuracy"]) == 1


@pytest.mark.slow
def test_a_long_run_shows_progress_and_says_if_its_model_does_not_fit():
    randomly_labelled("t.csv", random_strings(200_000, 20, 30))
    done = nerode(
        "learn", "t.csv", "--time-limit", 3, "--threads", 1, "--method", "edsm", "-o", "m.dot"
    )
    assert "states so far" in done.stderr
    assert (facts(done)["finished"], facts(done)["consistent"]) == ("no", "no")
    assert os.path.getsize("m.dot") < os.path.getsize("t.csv")
    grid = ["--problems", "t.csv:t.csv", "--methods", "edsm", "--dry-run"]
    assert "at least" in facts(nerode("sweep", *grid))["forecast"]


@pytest.mark.parametrize(("states", "dfas"), [("1..65535", 2**36), ("60000..60010", 2**36)])
def test_a_matrix_out_of_reach_is_refused_with_the_limit(states, dfas):
    write_lines("s.txt", random_strings(100))
    assert "the limit is" in refused(
        "gram", "s.txt", "--states", states, "--dfas", dfas, "-o", "g.h5"
    )
    assert os.listdir() == ["s.txt"]


@pytest.mark.slow
def test_the_exact_kernel_of_seven_states():
    write_lines("s.txt", ["", "a", "b"])
    nerode("gram", "s.txt", "--states", 7, "--estimator", "exact", "--double", "-o", "g.h5")
    assert matrix("g.h5")[0, 1] == pytest.approx((1 + 1 / 7) / 4, rel=1e-15)
