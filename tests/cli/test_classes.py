"""Several classes, from a file to predictions, scores, sweeps and pictures."""

import csv
import io
from collections import Counter
from pathlib import Path

import aalpy
import h5py
import pytest
from program import facts, nerode, random_strings, refused, write_lines

NAMES = ["no a", "one a", "Two/more"]


def class_of(string):
    return NAMES[min(string[-3:].count("a"), 2)]


def table(name, count, seed=1, label=class_of):
    strings = random_strings(count, 1, 10, seed=seed)
    write_lines(name, ["string,class", *(f"{string},{label(string)}" for string in strings)])
    return strings


@pytest.mark.parametrize(
    "method,model",
    [
        ("rpni", "m.dot"),
        ("rpni-apta", "m.h5"),
        ("edsm", "m.dot"),
        ("exact", "m.h5"),
        ("beam", "m.dot"),
        ("svm", "m.h5"),
    ],
)
def test_a_model_answers_with_the_users_names(method, model):
    table("train.csv", 900)
    strings = table("test.csv", 100, seed=2)
    assert facts(nerode("learn", "train.csv", "-o", model, "--method", method))["classes"] == "3"
    assert nerode("predict", model, "test.csv").stdout.splitlines() == list(map(class_of, strings))
    assert facts(nerode("score", model, "test.csv"))["accuracy"] == "1.000000"
    assert "Two/more" in nerode("report", model, "--format", "html").stdout


def test_the_confusion_matrix_counts_each_pair():
    table("train.csv", 900)
    nerode("learn", "train.csv", "-o", "m.dot")

    def other(string):
        return NAMES[len(string) % 3]

    pairs = Counter(
        (other(string), class_of(string)) for string in table("test.csv", 200, 2, other)
    )
    scores = facts(nerode("score", "m.dot", "test.csv"))
    assert scores["confusion_answers"] == "'no a' 'one a' Two/more"
    for truth in NAMES:
        assert scores[f"confusion_of_class_{truth}"].split() == [
            str(pairs[truth, answer]) for answer in NAMES
        ]


def test_a_new_symbol_gets_the_commonest_class_in_any_file():
    commonest = Counter(map(class_of, table("train.csv", 900))).most_common(1)[0][0]
    for model in ["m.dot", "m.h5"]:
        nerode("learn", "train.csv", "-o", model)
        done = nerode("predict", model, write_lines("new.txt", ["bbb", "bbzb"]))
        assert done.stdout.splitlines() == ["no a", commonest]
        assert "new.txt:2" in done.stderr


def test_aalpy_runs_the_moore_machine():
    strings = table("train.csv", 900)
    nerode("learn", "train.csv", "-o", "m.dot")
    machine = aalpy.load_automaton_from_file("m.dot", "moore")
    assert [machine.execute_sequence(machine.initial_state, s)[-1] for s in strings] == list(
        map(class_of, strings)
    )


def test_what_cannot_take_them_says_so():
    table("train.csv", 50)
    for method in ["rnn1", "dufa2", "exact-trim", "exact-walk"]:
        assert "two classes only" in refused("learn", "train.csv", "-o", "m.h5", "--method", method)
    assert "edsm" in refused("sweep", "--problems", "train.csv", "-o", "s.h5")
    assert ".dot" in refused("learn", "train.csv", "-o", "m.att")


@pytest.mark.parametrize("method,model", [("edsm", "m.dot"), ("edsm", "m.h5"), ("svm", "m.h5")])
def test_two_named_classes_are_1_and_0_and_keep_their_names(method, model):
    strings = table("train.csv", 200, label=lambda string: "spam" if string[-1] == "a" else "ham")
    assert (
        facts(nerode("learn", "train.csv", "-o", model, "--method", method))["positive_class"]
        == "spam"
    )
    assert nerode("predict", model, "train.csv").stdout.split() == [
        str(int(s[-1] == "a")) for s in strings
    ]
    assert (
        facts(nerode("score", model, write_lines("ham.csv", ["b,ham", "ab,HAM"])))["accuracy"]
        == "1.000000"
    )


def test_a_sweep_takes_a_file_or_a_classifier_as_its_target():
    table("train.csv", 900)
    nerode("learn", "train.csv", "-o", "target.dot")
    nerode("generate", "target.dot", "-o", "drawn")
    for part in ["train", "test"]:
        for string, label in list(csv.reader(Path(f"drawn/{part}.txt").read_text().splitlines()))[
            1:
        ]:
            assert label == class_of(string)
    nerode(
        "sweep",
        "--problems",
        "train.csv,target.dot",
        "--methods",
        "edsm",
        "--samples",
        2,
        "-o",
        "s.h5",
    )
    line = next(csv.DictReader(io.StringIO(nerode("report", "s.h5", "--format", "csv").stdout)))
    assert line["pos"] == "" and float(line["av"]) > 99 and float(line["majority"]) < 60
    assert "33.3" in nerode("report", "s.h5").stdout


def test_ranks_share_the_classes():
    table("train.csv", 100)
    options = ["learn", "train.csv", "--method", "beam", "--width", 8]
    assert nerode(*options, "-o", "-", ranks=2).stdout == nerode(*options, "-o", "-").stdout


def test_a_matrix_keeps_them_for_libsvm():
    table("train.csv", 40)
    write_lines("test.csv", ["string,class", "aa,Two/more", "b,no a"])
    nerode("gram", "train.csv", "--states", 3, "-o", "train.h5")
    nerode("gram", "test.csv", "--against", "train.h5", "--states", 3, "-o", "test.h5")
    with h5py.File("test.h5") as file:
        assert list(file["classes"].asstr()) == NAMES and list(file["labels"]) == [2, 0]
    lines = nerode("export", "test.h5", "--format", "libsvm", "-o", "-").stdout.splitlines()
    assert [line.split()[0] for line in lines] == ["3", "1"]
    assert "one a" in nerode("report", "train.h5").stdout
