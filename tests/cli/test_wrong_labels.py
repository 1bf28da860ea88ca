"""The learners that need not fit every label, and what `learn` says of the fit."""

import csv
import random
from pathlib import Path

import pytest
from program import ENVIRONMENT, facts, nerode, random_strings, refused, write_lines

EFFORT = ("--effort", 0.3)


def write_with_slips(name, wrong_rows):
    strings = random_strings(400, 0, 12)
    labels = [(s.count("a") % 2 == 0) != (row in wrong_rows) for row, s in enumerate(strings)]
    write_lines(
        name, ["string,label", *(f"{s},{int(y)}" for s, y in zip(strings, labels, strict=True))]
    )
    return labels


@pytest.mark.parametrize("method", ["auto", "noisy", "grow"])
def test_the_overruled_lines_are_listed(method):
    wrong = sorted(random.Random(1).sample(range(400), 20))
    labels = write_with_slips("train.csv", wrong)
    done = facts(
        nerode(
            "learn", "train.csv", "-o", "m.dot", "--method", method, *EFFORT, "--suspects", "s.csv"
        )
    )
    assert (done["states"], done["training_errors"]) == ("2", "20")
    assert float(done["majority_baseline"]) == max(sum(labels), 400 - sum(labels)) / 400
    suspects = list(csv.DictReader(Path("s.csv").read_text().splitlines()))
    assert [(int(row["line"]) - 2, row["label"] == "1") for row in suspects] == [
        (row, labels[row]) for row in wrong
    ]


def test_the_list_replaces_nothing():
    write_with_slips("train.csv", [])
    write_lines("old.csv", ["mine"])
    for name, why in [
        ("train.csv", "also an input"),
        ("m.dot", "one file"),
        ("old.csv", "--overwrite"),
    ]:
        assert why in refused("learn", "train.csv", "-o", "m.dot", "--suspects", name)
    assert not Path("m.dot").exists()


@pytest.mark.parametrize("method", ["auto", "noisy", "walks", "grow"])
def test_ranks_give_what_one_process_gives(method):
    write_with_slips("train.csv", [] if method == "walks" else range(0, 400, 9))
    options = ["learn", "train.csv", "--method", method, *EFFORT, "-o", "-"]
    assert nerode(*options, "--threads", 1, ranks=3).stdout == nerode(*options).stdout


def test_ranks_search_on_an_mpi_that_cannot_share_memory():
    write_with_slips("train.csv", range(0, 400, 9))
    options = ["learn", "train.csv", "--method", "noisy", *EFFORT, "-o", "-"]
    no_windows = {**ENVIRONMENT, "OMPI_MCA_osc": "^sm,ucx"}
    assert nerode(*options, ranks=2, env=no_windows).stdout == nerode(*options).stdout


@pytest.mark.parametrize("method", ["auto", "noisy", "grow"])
def test_random_labels_give_a_small_automaton(method):
    draw = random.Random(1)
    write_lines("train.csv", [f"{s},{draw.randrange(2)}" for s in random_strings(100, 5, 12)])
    assert (
        int(
            facts(nerode("learn", "train.csv", "-o", "m.dot", "--method", method, *EFFORT))[
                "states"
            ]
        )
        < 3
    )
