"""learn, predict, score and generate."""

import gzip
import shutil
import signal
import subprocess
import time
from pathlib import Path

import h5py
import pytest
from aalpy.utils import load_automaton_from_file
from program import ENVIRONMENT, command, facts, nerode, random_strings, refused, write_lines


def even_as(string):
    return int(string.count("a") % 2 == 0)


def write_table(name, strings, label=even_as):
    return write_lines(name, ["string,label", *(f"{s},{label(s)}" for s in strings)])


def answers(*arguments, **options):
    return [int(line) for line in nerode("predict", *arguments, **options).stdout.split()]


@pytest.fixture
def train():
    return write_table("train.csv", random_strings(150, longest=8))


@pytest.mark.parametrize("model", ["m.dot", "m.att", "m.h5"])
def test_an_automaton_survives_each_format(train, model):
    assert facts(nerode("learn", train, "-o", model))["states"] == "2"
    strings = random_strings(200, longest=30, seed=2)
    assert answers(model, write_lines("test.txt", strings)) == [even_as(s) for s in strings]


@pytest.mark.parametrize("method", [["svm"], ["svm", "--kernel", "universal"], ["rnn1"], ["rnn2"]])
def test_other_models_describe_themselves_and_predict_after_loading(method):
    def ends_in_a(string):
        return int(string.endswith("a"))

    write_table("train.csv", random_strings(100, longest=6), ends_in_a)
    printed = nerode("learn", "train.csv", "-o", "m.h5", "--method", *method).stdout
    with h5py.File("m.h5") as file:
        assert printed.startswith(file.attrs["description"])
        assert list(file["alphabet"].asstr()) == ["a", "b"]
    assert float(facts(nerode("score", "m.h5", "train.csv"))["accuracy"]) == 1
    assert "end in .h5" in refused("learn", "train.csv", "-o", "m.dot", "--method", *method)


def test_exact_search_says_that_it_is_minimal(train):
    assert facts(nerode("learn", train, "-o", "m.dot", "--method", "exact"))["minimal"] == "yes"


def test_symbols_in_another_order_or_new(train):
    nerode("learn", train, "-o", "m.dot")
    done = nerode("predict", "m.dot", "-", stdin="b\nba\n\naca\naa\n")
    assert done.stdout.split() == ["1", "0", "1", "0", "1"]
    assert "standard input:4" in done.stderr
    assert "'c'" in done.stderr


def test_gzip_and_second_files_give_the_same_model(train):
    strings = random_strings(150, longest=8)
    Path("packed").write_bytes(gzip.compress(Path(train).read_bytes()))
    write_lines("strings", strings)
    write_lines("labels", map(even_as, strings))
    write_lines("yes", [s for s in strings if even_as(s)])
    write_lines("no", [s for s in strings if not even_as(s)])
    inputs = [[train], ["packed"], ["strings", "--labels", "labels"], ["yes", "--negatives", "no"]]
    for number, arguments in enumerate(inputs):
        assert (
            facts(nerode("learn", *arguments, "-o", f"{number}.dot"))["training_strings"] == "150"
        )
        assert Path(f"{number}.dot").read_text() == Path("0.dot").read_text()


def test_aalpy_and_graphviz_load_awkward_tokens():
    tokens = ['a"b', "<go>", "a/b", "#", "x\\y", "R&D"]
    strings = random_strings(300, longest=5, symbols="012345")
    rows = [(" ".join(tokens[int(c)] for c in s), s.count("0") % 2) for s in strings]
    write_lines("train.tsv", [f"{text}\t{label}" for text, label in rows])
    nerode("learn", "train.tsv", "-o", "m.dot")
    assert answers("m.dot", "train.tsv") == [label for _, label in rows]
    dfa = load_automaton_from_file("m.dot", "dfa")
    assert sorted(dfa.get_input_alphabet()) == sorted(tokens)
    for text, label in rows:
        assert not text or dfa.execute_sequence(dfa.initial_state, text.split())[-1] == label
    drawn = subprocess.run(["dot", "-Tsvg", "m.dot"], capture_output=True, text=True, check=True)
    for spelling in [">a&quot;b<", ">&lt;go&gt;<", ">a/b<", ">#<", ">x\\y<", ">R&amp;D<"]:
        assert spelling in drawn.stdout
    subprocess.run(["dot", "-Tdot", "m.dot", "-o", "laid.dot"], check=True)
    assert facts(nerode("score", "laid.dot", "m.dot"))["equivalent"] == "yes"


def test_contradictions_name_both_lines_and_offer_the_vote():
    write_lines("t.csv", ["a,1", "b,0", "a,0", "a,1"])
    message = refused("learn", "t.csv", "-o", "m.dot", "--method", "edsm")
    assert all(part in message for part in ["t.csv:1", "t.csv:3", "--majority-vote"])
    nerode("learn", "t.csv", "-o", "m.dot", "--majority-vote", "--method", "edsm")
    assert answers("m.dot", "t.csv") == [1, 0, 1, 1]


def test_refusals_leave_files_alone(train):
    Path("old.dot").write_text("mine")
    assert "--overwrite" in refused("learn", train, "-o", "old.dot")
    assert "also an input" in refused("learn", train, "-o", train, "--overwrite")
    assert ".dot" in refused("learn", train, "-o", "m.png")
    assert "--hidden" in refused("learn", train, "-o", "m.dot", "--hidden", 3)
    assert "one class" in refused("learn", write_lines("one", ["a,0", "b,0"]), "-o", "m.dot")
    assert facts(nerode("learn", train, "-o", "m.dot", "--dry-run"))["symbols"] == "2"
    assert "no automaton" in refused("predict", train, train)
    assert sorted(path.name for path in Path().iterdir()) == ["old.dot", "one", train]
    assert Path("old.dot").read_text() == "mine"


def test_a_damaged_model_is_refused(train):
    nerode("learn", train, "-o", "m.h5")
    shutil.copy("m.h5", "bad.h5")
    with h5py.File("bad.h5", "r+") as file:
        file["dfa/next"][0, 0] = 99
    assert "bad.h5" in refused("predict", "bad.h5", train)
    Path("cut.h5").write_bytes(Path("m.h5").read_bytes()[:500])
    assert "cut.h5" in refused("predict", "cut.h5", train)


def test_score_counts_by_class_and_length(train):
    nerode("learn", train, "-o", "m.dot")
    write_lines("test.csv", [",1", "a,1", "b,1", "aa,1", "ab,0", "bb,?"])
    score = facts(nerode("score", "m.dot", "test.csv"))
    assert (float(score["accuracy"]), float(score["balanced_accuracy"])) == (0.8, 0.875)
    assert score["accuracy_at_length_1"] == "0.500000 (1 of 2)"


def test_score_against_a_target_gives_a_shortest_counterexample(train):
    nerode("learn", train, "-o", "m.dot")
    write_lines("fours.att", [*(f"{q} {(q + 1) % 4} a\n{q} {q} b" for q in range(4)), "0"])
    score = facts(nerode("score", "m.dot", "fours.att", "--max-length", 2))
    assert (score["equivalent"], score["counterexample"]) == ("no", "aa")
    assert score["counterexample_accepted_by"] == "model"
    assert float(score["accuracy"]) == pytest.approx(6 / 7, abs=1e-6)
    nerode("learn", train, "-o", "svm.h5", "--method", "svm")
    assert facts(nerode("score", "svm.h5", "fours.att"))["counterexample"] == "aa"


def test_a_generated_problem_agrees_with_its_target():
    nerode("generate", "abbadingo:16:1500", "-o", "p")
    for name in ["p/train.txt", "p/test.txt"]:
        assert float(facts(nerode("score", "p/target.dot", name))["accuracy"]) == 1
    nerode("learn", "p/train.txt", "-o", "m.dot")
    assert float(facts(nerode("score", "m.dot", "p/test.txt"))["accuracy"]) > 0.99
    assert "--overwrite" in refused("generate", "L1", "-o", "p")
    assert "also an input" in refused("generate", "p/train.txt", "-o", "p", "--overwrite")
    nerode("generate", "abbadingo:16:1500", "-o", "q", "--sample", 1)
    assert Path("p/train.txt").read_text() != Path("q/train.txt").read_text()
    nerode("generate", "dupont", "-o", "all", "--format", "csv")
    assert float(facts(nerode("score", "all/L7/target.dot", "all/L7/train.csv"))["accuracy"]) == 1


def test_a_signal_or_the_time_limit_leaves_the_best_so_far():
    nerode("generate", "abbadingo:64:600", "-o", "p")
    learning = ["learn", "p/train.txt", "--method", "exact", "--time-limit"]
    assert facts(nerode(*learning, 0.2, "-o", "limited.dot"))["minimal"] == "no"
    with subprocess.Popen(command(*learning, 100, "-o", "m.dot"), env=ENVIRONMENT) as process:
        status = Path(f"/proc/{process.pid}/status")
        while (
            not int(status.read_text().split("SigCgt:")[1].split()[0], 16) >> signal.SIGTERM - 1 & 1
        ):
            time.sleep(0.01)
        time.sleep(0.3)
        process.terminate()
        assert process.wait(30) == 75
    for model in ["limited.dot", "m.dot"]:
        assert float(facts(nerode("score", model, "p/train.txt"))["accuracy"]) == 1


def test_under_a_launcher_one_rank_prints(train):
    assert nerode("learn", train, "-o", "m.dot", ranks=2).stdout.count("states:") == 1


def test_beam_gives_the_same_automaton_on_three_ranks():
    nerode("generate", "abbadingo:24:500", "-o", "p")
    learning = ["learn", "p/train.txt", "--method", "beam", "--width", 8, "--threads", 1]
    nerode(*learning, "-o", "alone.dot")
    assert nerode(*learning, "-o", "team.dot", ranks=3).stdout.count("states:") == 1
    assert Path("team.dot").read_text() == Path("alone.dot").read_text()
    assert refused(*learning, "-o", "team.dot", ranks=2).count("--overwrite") == 1
