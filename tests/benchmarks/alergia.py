"""Runs the suites `pautomac` and `hdfs` of default_learner.py with a peer as the learner.

Usage: alergia.py ROWS.json DATA SUITE... --method aalpy
       FLEXFRINGE=PROGRAM alergia.py ROWS.json DATA SUITE... --method SETTINGS.ini

The peer gives the states and transitions. They are counted, smoothed and scored as Nerode's own.
"""

import json
import os
import sys
import time
from collections import Counter
from pathlib import Path

from aalpy.learning_algs import run_Alergia
from default_learner import Row, Trial, main
from measure import run

Transitions = dict[tuple[str, str], str]
Runs = list[list[str]]


def by_aalpy(runs: Runs) -> tuple[str, Transitions, float]:
    """A Markov chain's states are marked with the symbols that lead to them."""
    marked = [["start", *symbols, "stop"] for symbols in runs]
    sys.setrecursionlimit(100_000)
    start = time.process_time()
    chain = run_Alergia(marked, "mc")
    seconds = time.process_time() - start
    transitions = {
        (state.state_id, target.output): target.state_id
        for state in chain.states
        for target, _ in state.transitions
    }
    return chain.initial_state.state_id, transitions, seconds


def by_flexfringe(runs: Runs, settings: str, folder: Path) -> tuple[str, Transitions, float]:
    header = f"{len(runs)} {len({symbol for symbols in runs for symbol in symbols})}"
    lines = (" ".join(["1", str(len(symbols)), *symbols]) for symbols in runs)
    (folder / "runs.dat").write_text("\n".join([header, *lines, ""]))
    program = os.environ["FLEXFRINGE"]
    cost = run("env", "-C", folder, program, "--ini", Path(settings).resolve(), "runs.dat")
    model = json.loads((folder / "runs.dat.ff.final.json").read_text())
    transitions = {(edge["source"], edge["name"]): edge["target"] for edge in model["edges"]}
    return str(model["nodes"][0]["id"]), transitions, cost.cpu


def counted_dot(start: str, transitions: Transitions, runs: Runs) -> tuple[str, int]:
    """The part that the runs take, and its number of states."""
    uses: Counter[tuple[str, str]] = Counter()
    ends: Counter[str] = Counter()
    for symbols in runs:
        state = start
        for symbol in symbols:
            if (state, symbol) not in transitions:
                break
            uses[state, symbol] += 1
            state = transitions[state, symbol]
        else:
            ends[state] += 1
    states = dict.fromkeys([start, *(transitions[edge] for edge in uses)])
    lines = ['digraph dfa {\ncomment="DFA with one symbol an edge";\nsymbols="tokens";']
    for state in states:
        shape = "doublecircle" if ends[state] else "circle"
        lines.append(f'"{state}" [shape={shape}, counts="0 {ends[state]}"];')
    for (state, symbol), count in uses.items():
        target = transitions[state, symbol]
        lines.append(f'"{state}" -> "{target}" [label="{symbol}", counts="{count}"];')
    return "\n".join([*lines, f'__start0 -> "{start}";', "}\n"]), len(states)


class PeerTrial(Trial):
    def learn(self, *words: object) -> Row:
        path = Path(str(words[0]))
        runs = [line.split() for line in path.read_text().splitlines()]
        if path.suffix == ".train":  # PAutomaC's header and lengths.
            runs = [line[1:] for line in runs[1:]]
        start, transitions, seconds = (
            by_aalpy(runs)
            if self.method == "aalpy"
            else by_flexfringe(runs, self.method, self.folder)
        )
        dot, states = counted_dot(start, transitions, runs)
        self.write("model.dot", dot)
        return {"seconds": seconds, "states": states}


if __name__ == "__main__":
    main(PeerTrial)
