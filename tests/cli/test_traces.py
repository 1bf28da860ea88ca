"""Mealy and Moore machines, with AALpy as the independent judge."""

import csv
import io
import random
from pathlib import Path

import aalpy
import pytest
from program import facts, nerode, refused, write_lines

INPUTS = ["open", "SYN(a,b)", "close"]
OUTPUTS = ["ok", "a|b", "time/out", "R&D"]


def random_machine(kind, seed=1):
    random.seed(seed)
    outputs = OUTPUTS if kind == "mealy" else ["ok", "busy", "idle"]
    make = {
        "mealy": aalpy.generate_random_mealy_machine,
        "moore": aalpy.generate_random_moore_machine,
    }[kind]
    machine = make(7, INPUTS, outputs)
    aalpy.save_automaton_to_file(machine, "target")
    return machine


def outputs_of(machine, inputs):
    first = [machine.initial_state.output] if isinstance(machine, aalpy.MooreMachine) else []
    return first + machine.execute_sequence(machine.initial_state, inputs)


def write_traces(name, machine, count, seed=1):
    draw = random.Random(seed)
    words = [draw.choices(INPUTS, k=draw.randint(1, 15)) for _ in range(count)]
    rows = [(" ".join(word), " ".join(outputs_of(machine, word))) for word in words]
    with open(name, "w", newline="") as file:
        csv.writer(file).writerows([("inputs", "outputs"), *rows])
    return rows


@pytest.mark.parametrize("kind", ["mealy", "moore"])
def test_aalpy_finds_the_learned_machine_equivalent(kind):
    target = random_machine(kind)
    write_traces("train.csv", target, 400)
    rows = write_traces("test.csv", target, 30, seed=2)
    write_lines("inputs.txt", [inputs for inputs, _ in rows])
    for model in ["m.dot", "m.h5"]:
        assert (
            facts(nerode("learn", "train.csv", "-o", model))["model"].lower() == f"{kind} machine"
        )
        assert facts(nerode("score", model, "target.dot"))["equivalent"] == "yes"
        assert facts(nerode("score", model, "test.csv"))["accuracy"] == "1.000000"
        for file in ["test.csv", "inputs.txt"]:
            assert nerode("predict", model, file).stdout.splitlines() == [row[1] for row in rows]
    assert aalpy.bisimilar(aalpy.load_automaton_from_file("m.dot", kind), target)
    assert "ok" in nerode("report", "m.dot", "--format", "html").stdout


@pytest.mark.parametrize("kind", ["mealy", "moore"])
def test_generated_traces_are_runs_of_the_target(kind):
    target = random_machine(kind)
    nerode("generate", "traces:target.dot:50", "-o", "drawn")
    rows = list(csv.DictReader(Path("drawn/train.txt").read_text().splitlines()))
    assert len(rows) == 50
    for row in rows:
        assert row["outputs"].split() == outputs_of(target, row["inputs"].split())
    problems = ["--problems", "target.dot,drawn/train.txt:drawn/test.txt,drawn/test.txt"]
    nerode("sweep", *problems, "--methods", "edsm,rpni", "--samples", 2, "-o", "s.h5")
    lines = list(csv.DictReader(io.StringIO(nerode("report", "s.h5", "--format", "csv").stdout)))
    assert [line["success"] for line in lines if line["problem"] == "target.dot"] == ["100.000"] * 2
    assert "nan" not in nerode("report", "s.h5").stdout
    assert "<svg" in nerode("report", "s.h5", "--format", "html").stdout


def test_score_gives_a_shortest_input_on_which_machines_differ():
    one, other = random_machine("mealy"), aalpy.load_automaton_from_file("target.dot", "mealy")
    other.compute_prefixes()
    deepest = max(other.states, key=lambda state: len(state.prefix))
    deepest.output_fun["close"] = "changed"
    aalpy.save_automaton_to_file(other, "other")
    scores = facts(nerode("score", "other.dot", "target.dot"))
    word = scores["counterexample"].split()
    assert scores["equivalent"] == "no" and len(word) == len(deepest.prefix) + 1
    assert (scores["model_output"], scores["target_output"]) == (
        "changed",
        outputs_of(one, word)[-1],
    )


def test_one_event_a_row_gives_the_same_machine():
    rows = write_traces("train.csv", random_machine("mealy"), 200)
    events = [
        (step, number, *event)
        for number, (inputs, outputs) in enumerate(rows)
        for step, event in enumerate(zip(inputs.split(), outputs.split(), strict=True))
    ]
    with open("events.csv", "w", newline="") as file:
        csv.writer(file).writerows([("time", "session_id", "input", "output"), *events])
    assert (
        nerode("learn", "events.csv", "-o", "-").stdout
        == nerode("learn", "train.csv", "-o", "-").stdout
    )
    nerode("learn", "events.csv", "-o", "m.dot")
    assert nerode("predict", "m.dot", "events.csv").stdout.splitlines() == [row[1] for row in rows]


def test_contradictions_and_unknown_inputs_are_named():
    write_lines("bad.csv", ["inputs,outputs", "a b a,x y x", "b,x", "a b b,x z x"])
    assert "bad.csv:2 and bad.csv:4" in refused("learn", "bad.csv", "-o", "m.dot")
    write_lines("good.csv", ["inputs,outputs", "a b a,x y x"])
    assert "classes only" in refused("learn", "good.csv", "-o", "m.h5", "--method", "svm")
    nerode("learn", "good.csv", "-o", "m.dot")
    assert (
        nerode("predict", "m.dot", write_lines("new.txt", ["a b c a", "", "a"])).stdout
        == "x y ? ?\n\nx\n"
    )
