"""Files are read alike by every command, and as the model's or the matrix's own were."""

import gzip
import os
import subprocess
from pathlib import Path

import h5py
import pytest
from program import facts, matrix, nerode, refused, write_lines

P4 = ["--states", 4, "--dfas", 200]


def answers(*arguments):
    return "".join(nerode("predict", *arguments).stdout.split())


def test_every_command_says_how_it_read():
    write_lines("t.csv", ["seq;class", "ab;yes", "b;no", "abb;yes", "ba;no"])
    for words in [
        ["learn", "t.csv", "-o", "m.dot"],
        ["predict", "m.dot", "t.csv"],
        ["score", "m.dot", "t.csv"],
        ["gram", "t.csv", *P4, "-o", "g.h5"],
        ["generate", "t.csv", "--folds", 2, "-o", "folds"],
        ["sweep", "--problems", "t.csv", "--folds", 2, "--methods", "rpni", "-o", "s.h5"],
    ]:
        (line,) = [line for line in nerode(*words).stderr.splitlines() if "t.csv" in line]
        assert all(part in line for part in ["4 strings", "';'", "characters", "'a b'"])


@pytest.mark.parametrize("model", ["m.dot", "m.h5", "m.att"])
def test_a_model_imposes_its_separator(model):
    write_lines("t.tsv", ["up;in\t1", "up\t0", "in\t1", "in;up\t0"])
    nerode("learn", "t.tsv", "--separator", ";", "-o", model)
    assert answers(model, write_lines("new.txt", ["in", "in;up"])) == "10"
    assert "--separator" in refused("predict", model, write_lines("odd.txt", ["up/in"]))


@pytest.mark.parametrize("model", ["m.dot", "m.h5"])
def test_a_model_imposes_its_case(model):
    write_lines("t.fa", [">1", "ac", ">0", "CA", ">1", "C", ">0", "a"])
    nerode("learn", "t.fa", "-o", model)
    assert answers(model, write_lines("new.txt", ["ac", "ca", "aC"])) == "101"


def test_predict_answers_once_for_each_string():
    write_lines("t.csv", ["text,label", "yes go,1", "no go,1", "go,0", "go go,0", "yes,0"])
    nerode("learn", "t.csv", "-o", "m.dot")
    assert answers("m.dot", write_lines("a.txt", ["yes go", "no go"])) == "11"
    assert answers("m.dot", write_lines("b.csv", ["text", "go", "no go"])) == "01"
    assert answers("m.dot", write_lines("c.csv", ["text,label", "go,#REF!", "no go,1"])) == "01"
    assert answers("m.dot", write_lines("d.csv", ["case,event", "p,no", "q,go", "p,go"])) == "10"


@pytest.mark.parametrize(
    "training",
    [
        ["votes.csv", "--majority-vote"],
        ["strings", "--labels", "labels"],
        ["yes", "--negatives", "no"],
    ],
    ids=lambda words: words[1],
)
def test_against_gives_the_columns_of_the_training_matrix(training):
    write_lines("votes.csv", ["ab,0", "b,0", "ab,1", "ab,1", "a,1", "a,0"])
    write_lines("strings", ["b", "ab", "ab"])
    write_lines("labels", [0, 1, 1])
    write_lines("yes", ["b"])
    write_lines("no", ["ab", "ab"])
    write_lines("test", ["b", "ab"])
    nerode("gram", *training, *P4, "--seed", 5, "-o", "train.h5")
    nerode("gram", "test", "--against", *training, *P4, "--seed", 5, "-o", "by_file.h5")
    nerode("gram", "test", "--against", "train.h5", "-o", "by_matrix.h5", ranks=2)
    for name in ["by_file.h5", "by_matrix.h5"]:
        assert matrix(name).tolist() == matrix("train.h5")[:2].tolist()
        with h5py.File(name) as test, h5py.File("train.h5") as train:
            assert list(test["column_labels"]) == list(train["labels"])
    assert "--states" in refused(
        "gram", "test", "--against", "train.h5", "--states", 5, "-o", "x.h5"
    )


def test_both_files_of_a_matrix_are_split_alike():
    write_lines("two", ["left right", "left"])
    write_lines("one", ["left", "right"])
    nerode("gram", "two", "--against", "one", *P4, "-o", "a.h5")
    nerode("gram", "one", "--against", "two", *P4, "-o", "b.h5")
    assert matrix("a.h5")[1, 0] == matrix("b.h5")[0, 1] == 0.5


def test_openfst_compiles_the_language_that_was_learned():
    write_lines("t.csv", [",0", "0,1", "1,0", "00,0", "01,1", "10,1", "11,0", "000,1"])
    nerode("learn", "t.csv", "-o", "m.att")
    tables = "--isymbols=m.att.syms --osymbols=m.att.syms"
    script = f"fstcompile {tables} m.att | fstrmepsilon | fstminimize >m.fst"
    script += f"; fstprint {tables} m.fst >back.att; fstdraw {tables} m.fst >back.dot"
    subprocess.run(["bash", "-ec", script], check=True)
    for name in ["back.att", "back.dot"]:
        assert facts(nerode("score", name, "m.att"))["equivalent"] == "yes"


def test_a_target_may_have_spaces_in_its_symbols():
    edges = ['p -> q [label="log in"]', 'q -> p [label="it\'s over"]', "q -> q [label=wait]"]
    write_lines("t.dot", ["digraph {", "i -> p; q [shape=doublecircle]", *edges, "}"])
    nerode("generate", "t.dot", "-o", "p")
    for name in ["p/train.txt", "p/test.txt"]:
        assert float(facts(nerode("score", "t.dot", name))["accuracy"]) == 1
    assert facts(nerode("learn", "p/train.txt", "-o", "m.dot"))["symbols"] == "3"


def test_gzip_that_grows_without_measure_is_refused():
    Path("zeros.gz").write_bytes(gzip.compress(b"0" * 50_000_000) * 160)
    assert "limit" in refused("learn", "zeros.gz", "-o", "m.dot")


def test_a_name_that_is_no_utf8_is_stored_and_reported_as_valid_text():
    name = os.fsdecode(b"caf\xe9.csv")
    write_lines(name, ["ab,1", "b,0", "a,1", "bb,0"])
    sweep = ["sweep", "--problems", name, "--methods", "rpni", "--folds", 2, "-o", "s.h5"]
    nerode("learn", name, "-o", "m.h5", "--quiet")
    nerode(*sweep, "--quiet")
    assert "already finished" in nerode(*sweep).stderr
    with h5py.File("m.h5") as model, h5py.File("s.h5") as rows:
        assert "caf\ufffd.csv" in model.attrs["description"]
        assert list(rows["problems"].asstr()) == ["caf\ufffd.csv"]
    for stored in ["m.h5", "s.h5"]:
        assert "caf\ufffd.csv" in nerode("report", stored, "--format", "html").stdout
