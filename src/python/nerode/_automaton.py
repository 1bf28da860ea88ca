from typing import Literal

import numpy as np

from . import _core
from ._arguments import String

Output = str | bool | None


class Automaton:
    """A deterministic automaton as plain values. States are numbers, and 0 is the start.

    `transitions[state][symbol]` is the next state. `outputs[state]` says whether a DFA's state
    accepts, or is a Moore machine's output. A Mealy machine has `outputs[state][symbol]`.
    """

    start = 0

    def __init__(self, model: _core.Model) -> None:
        self._model = model
        self._automaton = model.automaton()
        traces, names = model.traces(), model.classes()
        self.kind: Literal["dfa", "moore", "mealy"] = (
            "mealy"
            if traces == "Mealy"
            else "dfa"
            if traces == "none" and len(names) == 2
            else "moore"
        )
        self.alphabet: list[str] = self._automaton.alphabet()
        table = self._automaton.transitions()
        self.states = range(len(table))
        self.transitions: list[dict[str, int]] = [
            {
                symbol: target
                for symbol, target in zip(self.alphabet, row, strict=True)
                if target >= 0
            }
            for row in table.tolist()
        ]
        values: list[Output] = [False, True] if self.kind == "dfa" else [*names]
        self._value_of: dict[str | None, Output] = dict(zip(names, values, strict=True))
        outputs = np.array([*values, None], object)[self._automaton.labels()]
        self.outputs: list[Output] | list[dict[str, str]] = (
            [
                {
                    symbol: output
                    for symbol, output in zip(self.alphabet, row, strict=True)
                    if output is not None
                }
                for row in outputs.reshape(table.shape).tolist()
            ]
            if self.kind == "mealy"
            else outputs.tolist()
        )

    def run(self, string: String) -> list[Output]:
        """An output for each symbol, after the start's unless this is a Mealy machine."""
        return [self._value_of.get(name) for name in self._model.run([string])[0]]

    def counterexample(self, other: "Automaton") -> list[str] | None:
        """A shortest string on which the two differ, or None if they are equivalent."""
        return self._automaton.counterexample(other._automaton)

    def __repr__(self) -> str:
        size = f"{len(self.states)} states, {len(self.alphabet)} symbols"
        return f"<nerode.Automaton {self.kind}: {size}>"
