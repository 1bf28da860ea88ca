import os
from pathlib import Path

import pytest
from program import facts, nerode, random_strings, refused, write_lines


@pytest.fixture
def svm():
    rows = (f"{s},{int('abb' in s)}" for s in random_strings(600, 1, 14))
    nerode("learn", write_lines("in.csv", ["string,label", *rows]), "--method", "svm", "-o", "m.h5")
    return "m.h5"


def test_an_svm_gives_its_language(svm):
    said = facts(nerode("extract", svm, "-o", "m.dot", "--effort", 1))
    assert said["states"] == "4" and float(said["fidelity"]) > 0.99
    strings = random_strings(300, 30, 40, seed=2)
    answers = nerode("predict", "m.dot", write_lines("long.txt", strings)).stdout.split()
    assert answers == [str(int("abb" in string)) for string in strings]


def test_the_example_is_one_on_which_they_differ(svm):
    options = ["--max-states", 2, "--queries", 1000, "--effort", 0.3, "--like", "in.csv"]
    said = facts(nerode("extract", svm, "-o", "m.dot", *options))
    assert int(said["states"]) <= 2 and float(said["fidelity"]) < 0.95
    write_lines("one.txt", [said["differs_on"].split("'")[1]])
    assert nerode("predict", svm, "one.txt").stdout != nerode("predict", "m.dot", "one.txt").stdout


def test_bad_requests_are_named_and_overwrite_nothing(svm):
    Path("m.dot").write_text("mine")
    assert "m.dot" in refused("extract", svm, "-o", "m.dot")
    assert "--lengths" in refused("extract", svm, "-o", "x.dot", "--lengths", "9..2")
    assert "--queries" in refused("extract", svm, "-o", "x.dot", "--queries", 3)
    assert "also an input" in refused("extract", svm, "-o", svm, "--overwrite")
    assert "also an input" in refused("extract", svm, "--like", "in.csv", "-o", "in.csv")
    assert Path("m.dot").read_text() == "mine" and len(os.listdir()) == 3
