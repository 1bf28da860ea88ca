"""Learns Mealy machines from random traces, beside AALpy's RPNI and EDSM on the same traces.

Usage: mealy.py ROWS.json MACHINE.dot... [--learners NAME,...] [--limit SECONDS]

It needs the Python module. AALpy takes an hour, so each run is kept in ROWS.json, and a
second call adds those that are missing.
"""

import argparse
import json
import multiprocessing
import random
import resource
import tempfile
import time
import warnings
from collections.abc import Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import aalpy
import nerode
from aalpy.learning_algs import run_EDSM, run_RPNI
from measure import NERODE, print_table, run

Machine = Any
Trace = tuple[tuple[str, ...], list[str]]
Outcome = dict[str, float]

SIZES = (100, 1_000, 10_000)
# Each learner climbs these until it finds the machine, or passes the time limit.
LADDER = (30, 100, 300, 1_000, 3_000, 10_000, 30_000, 100_000)
TEST_TRACES = 2_000
PEERS = {"run_RPNI": run_RPNI, "run_EDSM": run_EDSM}


def load_target(path: Path, folder: Path) -> Machine:
    try:
        return aalpy.load_automaton_from_file(path, "mealy")
    except ValueError:  # AALpy does not read labels in HTML.
        run(NERODE, "generate", path, "-o", folder, "--overwrite", "--quiet")
        return aalpy.load_automaton_from_file(folder / "target.dot", "mealy")


def outputs_of(machine: Machine, inputs: tuple[str, ...]) -> list[str]:
    """As far as the machine has transitions."""
    state, outputs = machine.initial_state, []
    for symbol in inputs:
        if symbol not in state.transitions:
            break
        outputs.append(state.output_fun[symbol])
        state = state.transitions[symbol]
    return outputs


def random_traces(target: Machine, count: int, seed: str) -> list[Trace]:
    """A longer list starts with a shorter one."""
    draw = random.Random(seed)
    symbols = sorted(target.get_input_alphabet())
    words = (tuple(draw.choices(symbols, k=draw.randint(10, 30))) for _ in range(count))
    return [(word, outputs_of(target, word)) for word in words]


def judge(learned: Machine, target: Machine, test: list[Trace], seconds: float) -> Outcome:
    right = sum(outputs_of(learned, inputs) == outputs for inputs, outputs in test)
    return {
        "right": 100 * right / len(test),
        "exact": learned.is_input_complete() and aalpy.bisimilar(learned, target),
        "states": len(learned.states),
        "seconds": seconds,
    }


def learn_by_peer(name: str, train: list[Trace], limit: int) -> tuple[Machine, float]:
    """Only the call is timed, and not making its prefix-closed input."""
    prefixes = {
        inputs[: step + 1]: output
        for inputs, outputs in train
        for step, output in enumerate(outputs)
    }
    warnings.simplefilter("ignore")  # That the machine is partial.
    start = time.process_time()
    resource.setrlimit(resource.RLIMIT_CPU, (int(start) + limit + 1,) * 2)
    learned = PEERS[name](list(prefixes.items()), "mealy", print_info=False)
    return learned, time.process_time() - start


def learn_by_nerode(name: str, train: list[Trace], folder: Path) -> tuple[Machine, float]:
    """The call is timed as AALpy's is, and AALpy then loads and judges the machine."""
    inputs, outputs = [trace[0] for trace in train], [trace[1] for trace in train]
    times = []
    for _ in range(3):
        start = time.process_time()
        model = nerode.learn_traces(inputs, outputs, name, threads=1)
        times.append(time.process_time() - start)
    model.save(folder / "model.dot")
    return aalpy.load_automaton_from_file(folder / "model.dot", "mealy"), min(times)


def measure(name: str, path: Path, size: int, limit: int, answer: Connection) -> None:
    with tempfile.TemporaryDirectory() as folder:
        target = load_target(path, Path(folder))
        train = random_traces(target, size, f"{path.name} train")
        test = random_traces(target, TEST_TRACES, f"{path.name} test")
        if name in PEERS:
            learned, seconds = learn_by_peer(name, train, limit)
        else:
            learned, seconds = learn_by_nerode(name, train, Path(folder))
        answer.send(judge(learned, target, test, seconds))


class Runs:
    """Each run is a process of its own. One that passed the limit has only `seconds`."""

    def __init__(self, path: Path, limit: int) -> None:
        self.path, self.limit = path, limit
        self.rows: dict[str, Outcome] = json.loads(path.read_text()) if path.exists() else {}

    def outcome(self, learner: str, machine: Path, size: int) -> Outcome:
        key = f"{learner} {machine.name} {size}"
        if key not in self.rows:
            receiver, sender = multiprocessing.Pipe(duplex=False)
            arguments = (learner, machine, size, self.limit, sender)
            child = multiprocessing.Process(target=measure, args=arguments)
            child.start()
            child.join()
            if child.exitcode == 1:
                raise RuntimeError(f"{key} failed")
            self.rows[key] = receiver.recv() if receiver.poll() else {"seconds": self.limit}
            self.path.write_text(json.dumps(self.rows, indent=0))
        return self.rows[key]

    def traces_needed(self, learner: str, machine: Path) -> str:
        tried = 0
        for size in LADDER:
            outcome = self.outcome(learner, machine, size)
            if "exact" not in outcome:
                break
            if outcome["exact"]:
                return f"{size:,}"
            tried = size
        return f"> {tried:,}"


def cells_of(outcome: Outcome) -> list[str]:
    if "right" not in outcome:
        return ["", f"> {outcome['seconds']:.0f}"]
    return [f"{outcome['right']:.2f}", f"{outcome['seconds']:.3g}"]


def rows_at(size: int, runs: Runs, learners: list[str], paths: list[Path]) -> Iterator[list[str]]:
    for path in paths:
        outcomes = [runs.outcome(learner, path, size) for learner in learners]
        yield [path.stem, *(cell for outcome in outcomes for cell in cells_of(outcome))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", type=Path)
    parser.add_argument("machines", type=Path, nargs="+")
    parser.add_argument("--learners", default="edsm,run_RPNI,run_EDSM")
    parser.add_argument("--limit", type=int, default=300, help="CPU seconds for a run of AALpy")
    arguments = parser.parse_args()
    learners, machines = arguments.learners.split(","), arguments.machines
    runs = Runs(arguments.rows, arguments.limit)

    for size in SIZES:
        columns = [f"{learner}, {unit}" for learner in learners for unit in ("% right", "s")]
        print_table([f"{size:,} traces", *columns], rows_at(size, runs, learners, machines))
    print_table(
        ["Traces to find it exactly", *learners],
        ([path.stem, *(runs.traces_needed(name, path) for name in learners)] for path in machines),
    )


if __name__ == "__main__":
    main()
