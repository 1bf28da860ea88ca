"""The module against the program, which NERODE names; by default it is build/nerode."""

import os
import pickle
import random
import re
import signal
import subprocess
import threading
import time
from pathlib import Path

import h5py
import nerode
import numpy as np
import pandas as pd
import pytest
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.svm import SVC

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("NERODE", ROOT / "build" / "nerode")).resolve()


def program(*arguments):
    return subprocess.check_output([PROGRAM, *map(str, arguments), "--quiet"], text=True)


def words(count, seed=1, longest=8):
    draw = random.Random(seed)
    return ["".join(draw.choices("ab", k=draw.randint(0, longest))) for _ in range(count)]


def ends_in_a(strings):
    return np.array([string.endswith("a") for string in strings])


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, []),
        ({"states": (2, 5), "seed": 7}, ["--states", "2..5", "--seed", 7]),
        ({"log": True}, ["--log"]),
    ],
)
def test_gram_has_the_programs_bits(options, flags):
    rows, columns = [*words(20), "é"], words(9, seed=2)
    Path("rows").write_text("\n".join(rows) + "\n")
    Path("columns").write_text("\n".join(columns) + "\n")
    program("gram", "rows", "--against", "columns", "-o", "g.h5", *flags)
    with h5py.File("g.h5") as file:
        np.testing.assert_array_equal(
            nerode.gram(rows, against=columns, **options), file["gram"][:], strict=True
        )


def test_gram_has_the_exact_value():
    assert nerode.gram(["ab", "ba"], states=2, estimator="exact")[0, 1] == 26 / 64


def test_any_container_of_strings_gives_the_same():
    strings = ["01", "10", "11"]
    expected = nerode.gram(strings, states=3)
    numbers = [[0, 1], [1, 0], [1, 1]]
    for same in [
        tuple(strings),
        iter(strings),
        np.array(strings),
        pd.Series(strings, index=[5, 3, 1]),
        pd.DataFrame({"s": strings}),
        [list(s) for s in strings],
        numbers,
        np.array(numbers),
        list(np.array(numbers)),
    ]:
        np.testing.assert_array_equal(nerode.gram(same, states=3), expected)
    assert nerode.gram([], against=strings).shape == (0, 3)


def test_mistakes_are_named():
    for mistake in ["abab", ["a", float("nan")], [110], [b"a"], [[0.5]]]:
        with pytest.raises(TypeError, match="string"):
            nerode.gram(mistake)
    with pytest.raises(ValueError, match="epsilon"):
        nerode.gram(["a"], epsilon=2)
    with pytest.raises(nerode.InputError, match="edsm"):
        nerode.Classifier("magic").fit(["a", "b"], [0, 1])
    with pytest.raises(nerode.InputError, match="two classes"):
        nerode.Classifier("rnn1").fit(["a", "b", "c"], [0, 1, 2])
    with pytest.raises(nerode.InputError, match="3 labels for 2 strings"):
        nerode.Classifier().fit(["a", "b"], [0, 1, 1])
    with pytest.raises(nerode.InputError, match="hidden"):
        nerode.Classifier(options={"hidden": 3}).fit(["a", "b"], [0, 1])


def test_gram_serves_a_precomputed_svc():
    train, test = words(100), words(40, seed=2)
    svc = SVC(kernel="precomputed", C=100).fit(nerode.gram(train, states=(2, 4)), ends_in_a(train))
    assert svc.score(nerode.gram(test, against=train, states=(2, 4)), ends_in_a(test)) == 1


@pytest.mark.parametrize("method", nerode.methods())
def test_every_method_cross_validates_and_pickles(method):
    strings, test = words(90, longest=6), words(100, seed=2, longest=12)
    classifier = nerode.Classifier(method, time_limit=5, threads=1)
    assert cross_val_score(classifier, strings, ends_in_a(strings), cv=3).mean() > 0.8
    classifier.fit(strings, ends_in_a(strings))
    again = pickle.loads(pickle.dumps(classifier))
    np.testing.assert_array_equal(again.predict(test), classifier.predict(test))


def test_the_model_accepts_the_class_that_reads_as_positive():
    strings = words(60)
    labels = np.where(ends_in_a(strings), "accept", "reject")
    classifier = nerode.Classifier("svm").fit(strings, labels)
    assert classifier.model_.accepts(["ba", "ab"]).tolist() == [True, False]
    assert classifier.predict(["ba", "ab"]).tolist() == ["accept", "reject"]
    assert (classifier.decision_function(["ba", "ab"]) > 0).tolist() == [False, True]
    assert not hasattr(nerode.Classifier(), "decision_function")


def test_options_take_part_in_a_grid_search():
    strings = words(120)
    grid = {"options": [{"states": 1, "cost": 100}, {"states": (2, 3), "cost": 100}]}
    search = GridSearchCV(nerode.Classifier("svm"), grid, cv=2).fit(strings, ends_in_a(strings))
    assert search.best_params_["options"]["states"] == (2, 3)


def test_files_pass_between_python_and_the_program():
    Path("t.csv").write_text("go on,x,1\n,y,0\ngo,z,1\ngo,z,0\ngo,z,0\n")
    with pytest.warns(UserWarning, match="majority"):
        strings, labels = nerode.read_strings(Path("t.csv"), string_column=1, majority_vote=True)
    assert (strings, labels.tolist()) == ([("go", "on"), (), ("go",), ("go",)], [1, 0, 0, 0])
    nerode.Classifier().fit(strings, labels).model_.save("m.dot")
    assert program("predict", "m.dot", "t.csv", "--string-column", 1).split() == list("10000")
    assert nerode.load_model("m.dot").dot() == Path("m.dot").read_text()


def test_a_model_of_tokens_splits_a_str_as_the_program_does():
    traces = [["go"], ["go", "on"], ["on"], ["on", "go"]]
    model = nerode.Classifier().fit(traces, [0, 1, 1, 0]).model_
    assert model.accepts(["go on", "go", ["on"]]).tolist() == [True, False, True]
    with pytest.warns(UserWarning, match="never seen the symbol 'up'"):
        assert model.accepts(["go on", "up"]).tolist() == [True, False]
    with pytest.raises(nerode.InputError, match="never seen"):
        model.accepts(["goon"])
    Path("new.txt").write_text("go\non\n")
    assert nerode.read_strings("new.txt", model=model)[0] == [("go",), ("on",)]
    assert nerode.gram(["go on"], against=traces, states=3)[0, 1] == 0.5


def test_no_label_never_becomes_a_class():
    Path("t.csv").write_text("a,1\nb,?\nab,1\nbb,0\n")
    with pytest.warns(UserWarning, match="no label"):
        strings, labels = nerode.read_strings("t.csv")
    for y in [labels, [1, np.nan, 1, 0], ["yes", None, "yes", "no"], pd.array([1, None, 1, 0])]:
        with pytest.warns(UserWarning, match="1 of 4 strings have no label"):
            assert len(nerode.Classifier().fit(strings, y).classes_) == 2
    with pytest.raises(nerode.InputError, match="two classes"):
        nerode.Classifier().fit(strings[:3], labels[[0, 1, 2]])
    assert nerode.Classifier().fit(strings[:3], [1, -1, 1]).predict(["b"]).tolist() == [-1]


def test_a_fit_that_runs_out_of_time_warns():
    strings = sorted(set(words(600, longest=14)))
    with pytest.warns(ConvergenceWarning):
        nerode.Classifier("exact", time_limit=0.05).fit(
            strings, np.random.default_rng(1).random(len(strings)) < 0.5
        )


def test_a_sweep_becomes_a_table():
    program("sweep", "-o", "s.h5", "--problems", "L1,L2", "--methods", "rpni,svm", "--samples", 3)
    runs = pd.DataFrame(nerode.read_sweep("s.h5"))
    with h5py.File("s.h5") as file:
        np.testing.assert_array_equal(runs.tot, file["runs"]["tot"])
    assert (runs.status == "done").all()
    assert runs.groupby(["problem", "method"]).size().tolist() == [6] * 4
    assert ((runs.states > 0) == (runs.method == "rpni")).all()


@pytest.mark.parametrize("job", ["gram", "fit"])
def test_other_threads_run_and_ctrl_c_is_answered(job):
    strings = sorted(set(words(600, longest=40)))
    labels = random.Random(1).choices([0, 1], k=len(strings))
    # A job started in the background inherits a SIGINT that is ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # Were the GIL held, the timer could not send its signal until the job had ended.
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    start = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        if job == "gram":
            nerode.gram(strings, states=8, dfas=2**32)
        else:
            nerode.Classifier("exact", time_limit=200).fit(strings, labels)
    assert time.monotonic() - start < 100


def test_the_manuals_examples_run():
    program("generate", "L7", "-o", "problem")
    program("sweep", "-o", "sweep.h5", "--methods", "rpni", "--samples", 1)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    names = {}
    exec("\n".join(blocks), names)
    assert names["classifier"].model_.describe()["states"] == "2"


@pytest.mark.parametrize("method", ["edsm", "svm"])
@pytest.mark.parametrize("names", [["b", "none", "a"], [10, -1, 2]])
def test_the_classifier_takes_several_classes(method, names):
    strings = sorted(set(words(300)))
    y = np.array([names[{"b": 0, "": 1, "a": 2}[string[-2:-1]]] for string in strings])
    classifier = pickle.loads(pickle.dumps(nerode.Classifier(method).fit(strings, y)))
    assert list(classifier.classes_) == sorted(names)
    assert (classifier.predict(strings) == y).all()
    assert list(classifier.model_.classify(strings)) == list(map(str, y))
    if method == "svm":
        assert (classifier.classes_[classifier.decision_function(strings).argmax(1)] == y).all()
    with pytest.raises(nerode.InputError, match="classify"):
        classifier.model_.accepts(strings)


def test_files_of_classes_and_traces_come_with_their_names():
    Path("classes.csv").write_text("string,label\na,x\nb,y\naa,z\nab,\n")
    with pytest.warns(UserWarning, match="None"):
        assert list(nerode.read_strings("classes.csv")[1]) == ["x", "y", "z", None]
    Path("traces.csv").write_text("inputs,outputs\ngo go go,on off on\nstop go,off on\n")
    inputs, outputs = nerode.read_strings("traces.csv")
    assert outputs == [["on", "off", "on"], ["off", "on"]]
    model = nerode.learn_traces(inputs, outputs)
    assert model.outputs(inputs) == outputs
    assert model.dot() == program("learn", "traces.csv", "-o", "-")


@pytest.mark.parametrize("kind", ["dfa", "moore", "mealy"])
def test_an_automatons_tables_give_its_runs(kind):
    strings = words(200)
    counts = [[string[:end].count("a") % 3 for end in range(len(string) + 1)] for string in strings]
    if kind == "dfa":
        model = nerode.Classifier().fit(strings, [count[-1] == 0 for count in counts]).model_
        expected = [[number == 0 for number in count] for count in counts]
    else:
        counts = [count[kind == "mealy" :] for count in counts]
        model = nerode.learn_traces(strings, counts)
        expected = [list(map(str, count)) for count in counts]
    automaton = model.automaton
    assert (automaton.kind, len(automaton.states), automaton.alphabet) == (kind, 3, ["a", "b"])
    for string, outputs in zip(strings, expected, strict=True):
        state = automaton.start
        walked = [] if kind == "mealy" else [automaton.outputs[state]]
        for symbol in string:
            before, state = state, automaton.transitions[state][symbol]
            walked.append(
                automaton.outputs[before][symbol] if kind == "mealy" else automaton.outputs[state]
            )
        assert walked == outputs == automaton.run(string)
    assert automaton.counterexample(pickle.loads(pickle.dumps(model)).automaton) is None


def test_errors_spell_options_as_keywords():
    with pytest.raises(nerode.InputError, match=r"string 1 and string 2.*`majority_vote`"):
        nerode.Classifier("edsm").fit(["a", "a"], [0, 1])
    with pytest.raises(nerode.InputError, match="trace 2 has 1 inputs and 2 outputs"):
        nerode.learn_traces(["ab", "a"], ["xy", "xy"])


@pytest.mark.parametrize("names", [["no", "yes"], ["accept", "reject"], ["x", "y", "z"]])
def test_probabilities_follow_the_share_of_wrong_labels(names):
    draw = random.Random(1)
    strings = ["".join(draw.choices("ab", k=draw.randint(0, 14))) for _ in range(1500)]
    right = [names[string.count("a") % len(names)] for string in strings]
    labels = [draw.choice(names) if draw.random() < 0.2 else name for name in right]
    fitted = nerode.Classifier(options={"effort": 0.3}).fit(strings, labels)
    shares = fitted.predict_proba(strings)
    assert list(fitted.classes_[shares.argmax(axis=1)]) == list(fitted.predict(strings)) == right
    np.testing.assert_allclose(shares.sum(axis=1), 1)
    np.testing.assert_allclose(shares.max(axis=1), 0.8 + 0.2 / len(names), atol=0.04)


def test_runs_alone_give_a_model_that_flags_and_ranks():
    runs = [["open", *["read"] * (row % 5), "close"] for row in range(200)]
    model = pickle.loads(pickle.dumps(nerode.learn_runs(runs)))
    tried = [["open", "read", "close"], ["read", "open"]]
    assert list(model.accepts(tried)) == [True, False]
    assert model.scores(tried)[0] == pytest.approx(np.log(0.2), abs=0.4)
    assert -np.inf < model.scores(tried)[1] < -8


def test_runs_warn_when_the_time_limit_cuts_them_short():
    draw = np.random.default_rng(1)
    with pytest.warns(UserWarning, match="time limit"):
        nerode.learn_runs(draw.integers(0, 9, (3000, 30)), options={"effort": 1e6}, time_limit=0.05)
