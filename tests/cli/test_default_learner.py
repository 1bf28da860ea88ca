"""What `learn` says of its result, positives alone, scores, and going on after a kill."""

import math
import os
import random
import re
import signal
import subprocess
from pathlib import Path

import pytest
from kills import wait_until
from program import ENVIRONMENT, command, facts, nerode, random_strings, refused, write_lines


def scores(model, name):
    return [float(line) for line in nerode("predict", model, name, "--scores").stdout.split()]


def write_runs():
    """Opens, reads again with chance 3/4, and closes."""
    draw = random.Random(1)
    reads = (int(math.log(draw.random()) / math.log(0.75)) for _ in range(2000))
    return write_lines("runs.txt", ["open " + "read " * count + "close" for count in reads])


def test_random_labels_are_called_what_they_are():
    draw = random.Random(1)
    strings = dict.fromkeys(random_strings(300, 10, 20))
    write_lines("train.csv", [f"{string},{draw.randrange(2)}" for string in strings])
    done = nerode("learn", "train.csv", "-o", "m.dot", "--effort", 0.3)
    said = facts(done)
    assert "found nothing" in done.stderr and int(said["states"]) < 10
    assert abs(float(said["estimated_accuracy"]) - float(said["majority_baseline"])) < 0.03
    assert "memorises" in nerode("learn", "train.csv", "-o", "e.dot", "--method", "edsm").stderr


@pytest.mark.slow
def test_a_target_that_beams_miss_if_they_expect_too_few_wrong_labels():
    nerode("generate", "abbadingo:50:5000", "--seed", 27, "-o", "p")
    draw = random.Random(27)
    header, *lines = Path("p/train.txt").read_text().splitlines()
    flipped = [f"{int(line[0]) ^ (draw.random() < 0.2)}{line[1:]}" for line in lines]
    write_lines("noisy.txt", [header, *flipped])
    nerode("learn", "noisy.txt", "-o", "m.dot", "--method", "noisy", "--effort", 3)
    assert float(facts(nerode("score", "m.dot", "p/test.txt"))["accuracy"]) > 0.98


@pytest.mark.slow
def test_the_beam_settles_clean_sparse_labels_that_another_search_fitted_first():
    nerode("generate", "abbadingo:64:1521", "--seed", 19, "-o", "p")
    said = facts(nerode("learn", "p/train.txt", "-o", "m.dot", "--effort", 7))
    assert said["chosen_method"] == "beam"
    assert float(facts(nerode("score", "m.dot", "p/test.txt"))["accuracy"]) >= 0.99


@pytest.mark.parametrize("model", ["m.dot", "m.h5"])
def test_runs_alone_give_their_probabilities(model):
    said = facts(nerode("learn", write_runs(), "--all-positive", "-o", model, "--effort", 0.3))
    assert (said["model"], said["chosen_method"]) == ("probabilistic automaton", "walks")
    write_lines("new.txt", ["open close", "open read read close", "read open", "open exit close"])
    assert nerode("predict", model, "new.txt").stdout.split() == ["1", "1", "0", "0"]
    logs = scores(model, "new.txt")
    assert logs[:2] == pytest.approx([math.log(0.25), math.log(0.25 * 0.75**2)], abs=0.1)
    assert all(-math.inf < log < -8 for log in logs[2:])


def test_only_a_file_without_labels_needs_the_option():
    assert "--all-positive" in refused("learn", write_runs(), "-o", "m.dot")
    write_lines("both.csv", ["ab,1", "b,0"])
    assert "both.csv:2" in refused("learn", "both.csv", "-o", "m.dot", "--all-positive")
    write_lines("one.csv", ["ab,1", "b,1"])
    assert "one class" in refused("learn", "one.csv", "-o", "m.dot", "--method", "edsm")
    assert facts(nerode("learn", "one.csv", "-o", "m.dot"))["training_errors"] == "0"


@pytest.mark.parametrize("method", ["auto", "edsm", "svm", "rnn2"])
def test_the_sign_of_a_score_is_the_answer(method):
    strings = random_strings(60, 1, 6)
    write_lines("train.csv", [f"{string},{int(string[-1] == 'a')}" for string in strings])
    nerode("learn", "train.csv", "-o", "m.h5", "--method", method)
    answers = nerode("predict", "m.h5", "train.csv").stdout.split()
    assert [str(int(score > 0)) for score in scores("m.h5", "train.csv")] == answers


def test_damaged_counts_are_refused():
    nerode("learn", write_runs(), "--all-positive", "-o", "m.dot", "--effort", 0.1)
    Path("m.dot").write_text(Path("m.dot").read_text().replace('counts="2000"', 'counts="many"'))
    assert "`counts`" in refused("predict", "m.dot", "runs.txt")


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGTERM])
def test_a_stopped_search_resumes_on_the_same_strings_only(stop):
    nerode("generate", "abbadingo:64:800", "-o", "p")
    nerode("generate", "abbadingo:8:300", "-o", "other")
    words = command("learn", "p/train.txt", "--threads", 1, "-o", "m.dot", "--effort", 12)
    with subprocess.Popen(words, env=ENVIRONMENT, stdout=subprocess.DEVNULL) as job:
        wait_until(lambda: os.path.exists("m.dot.partial.dot"), job)
        job.send_signal(stop)
    kept = Path("m.dot.partial.dot").read_text()
    again = ["-o", "m.dot", "--overwrite", "--effort", 0.2]
    spent = float(kept.splitlines()[-1].split()[2])
    assert 0 < spent < 12
    assert f"after an effort of {spent:g}" in nerode("learn", "p/train.txt", *again, ranks=2).stderr
    assert not Path("m.dot.partial.dot").exists()
    Path("m.dot.partial.dot").write_text(kept)
    assert "resuming" not in nerode("learn", "other/train.txt", *again).stderr


def test_a_killed_beam_goes_on_from_its_width_and_keeps_its_automaton():
    nerode("generate", "abbadingo:64:800", "-o", "p")
    words = ["learn", "p/train.txt", "--method", "beam", "--threads", 1, "-o", "m.dot"]
    with subprocess.Popen(
        command(*words), env=ENVIRONMENT, stderr=subprocess.PIPE, text=True
    ) as job:
        states = next(
            int(line.split(" has ")[1].split()[0]) for line in job.stderr if "width 243" in line
        )
        job.kill()
    again = nerode(*words, "--time-limit", 3)
    widths = [int(width) for width in re.findall(r"width (\d+)", again.stderr)]
    assert "resuming" in again.stderr and all(width > 27 for width in widths)
    assert int(facts(again)["states"]) <= states
