"""Extracts automata from SVMs of the 15 languages, and from GRUs beside AALpy's KV.

Usage: extract.py languages [SEED]
       extract.py nets TARGETS [FIRST]

TARGETS is the folder of MLRegTest's targets, of which `nets` takes ten from the place FIRST on.
It needs PyTorch and the module nerode.
"""

import contextlib
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import mlregtest
import nerode
import numpy as np
from aalpy import SUL, Oracle, run_KV
from measure import NERODE, facts, print_table, run

Word = Sequence[int]
Classify = Callable[[list[Any]], list[int]]


def language_row(name: str, seed: int, folder: Path) -> list[object]:
    """The SVM learns from strings of length 1 to 15, as many for each label and length."""
    run(NERODE, "generate", name, "-o", folder, "--quiet")
    machine = nerode.load_model(folder / "target.dot").automaton
    symbols = machine.alphabet
    lines = [
        f"{q} {row[symbol]} {symbol}"
        for q, row in enumerate(machine.transitions)
        for symbol in symbols
    ]
    lines += [str(state) for state in machine.states if machine.outputs[state]]
    (folder / "target.att").write_text("\n".join(lines))
    target, draw = mlregtest.Target(folder / "target.att"), np.random.default_rng(seed)
    kinds = [(label, length) for label in (0, 1) for length in range(1, 16)]
    rows = [row for _ in range(200) for kind in kinds for row in target.uniform(*kind, 1, draw)]
    text = (f"{''.join(symbols[s] for s in word)},{label}\n" for label, word in rows[:1500])
    (folder / "train.csv").write_text("string,label\n" + "".join(text))

    quiet = ["--quiet", "--threads", 1]
    run(NERODE, "learn", folder / "train.csv", "--method", "svm", "-o", folder / "svm.h5", *quiet)
    cost = run(NERODE, "extract", folder / "svm.h5", "-o", folder / "found.dot", *quiet)
    exact = nerode.load_model(folder / "found.dot").automaton.counterexample(machine) is None
    said = facts(cost.output)
    return [name, "yes" if exact else "no", said["states"], said["fidelity"], cost.cpu]


def trained_gru(strings: list[list[int]], labels: list[int], symbols: int) -> Classify:
    import torch

    torch.manual_seed(1)
    torch.set_num_threads(1)
    embedding = torch.nn.Embedding(symbols, 16)
    gru, head = torch.nn.GRU(16, 32, batch_first=True), torch.nn.Linear(32, 1)

    def logits(words: list[Any]) -> Any:
        longest = max(1, *map(len, words))
        padded = torch.tensor([[*word, *[0] * (longest - len(word))] for word in words])
        states = torch.nn.functional.pad(gru(embedding(padded))[0], (0, 0, 1, 0))
        return head(states[range(len(words)), list(map(len, words))])[:, 0]

    layers = torch.nn.ModuleList([embedding, gru, head])
    optimiser = torch.optim.Adam(layers.parameters(), 0.01)
    for first in [*range(0, len(strings), 64)] * 8:
        truth = torch.tensor(labels[first : first + 64], dtype=torch.float)
        loss = torch.nn.functional.binary_cross_entropy_with_logits(
            logits(strings[first : first + 64]), truth
        )
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
    layers.requires_grad_(False)
    return lambda words: list((logits(words) > 0).int().tolist())


class OutOfQueries(Exception):
    pass


class Net(SUL):  # type: ignore[misc]
    """Counts each distinct string as one query."""

    def __init__(self, classify: Classify, most_queries: int) -> None:
        super().__init__()
        self.classify, self.most_queries = classify, most_queries
        self.answers: dict[Word, bool] = {}
        self.word: tuple[int, ...] = ()

    def ask(self, word: Word) -> bool:
        if word not in self.answers:
            if len(self.answers) == self.most_queries:
                raise OutOfQueries
            self.answers[word] = bool(self.classify([word])[0])
        return self.answers[word]

    def query(self, word: Word) -> list[bool]:
        return [self.ask(tuple(symbol for symbol in word if symbol is not None))]

    def pre(self) -> None:
        self.word = ()

    def post(self) -> None:
        pass

    def step(self, letter: int | None) -> bool:
        self.word += () if letter is None else (letter,)
        return self.ask(self.word)


def accepted(machine: Any, word: Word) -> bool:
    state = machine.initial_state
    for symbol in word:
        state = state.transitions[symbol]
    return bool(state.is_accepting)


class Examples(Oracle):  # type: ignore[misc]
    """Tests a hypothesis on the strings that Nerode gets too, and keeps the last."""

    def __init__(self, symbols: list[int], net: Net, strings: list[list[int]]) -> None:
        super().__init__(symbols, net)
        self.net, self.words = net, list(map(tuple, strings))
        self.last: Any = None

    def find_cex(self, hypothesis: Any) -> Word | None:
        self.last = hypothesis.copy()
        return next((w for w in self.words if accepted(hypothesis, w) != self.net.ask(w)), None)


def net_row(path: Path) -> list[object]:
    train, test, _ = mlregtest.samples(path, 10_000)
    (strings, labels), (fresh, truth) = mlregtest.rows_in(train), mlregtest.rows_in(test)
    symbols = list(range(int(train.split(maxsplit=2)[1])))
    classify = trained_gru(strings, labels, len(symbols))
    answers = np.array(classify(fresh))

    start = time.process_time()
    ours = nerode.extract(classify, strings, threads=1)
    middle = time.process_time()
    net = Net(classify, ours.queries)
    oracle = Examples(symbols, net, strings)
    with contextlib.suppress(OutOfQueries):
        run_KV(symbols, net, oracle, "dfa", cache_and_non_det_check=False, print_level=0)
    end = time.process_time()

    def agreeing(others: object) -> str:
        return f"{100 * np.mean(answers == others):.2f}"

    return [
        *(path.stem, agreeing(truth), ours.queries),
        *(agreeing(ours.model.accepts(fresh)), len(ours.model.automaton.states), middle - start),
        *(
            agreeing([accepted(oracle.last, w) for w in fresh]),
            len(oracle.last.states),
            end - middle,
        ),
    ]


def language_rows(seed: int) -> Iterator[list[object]]:
    for number in range(1, 16):
        with tempfile.TemporaryDirectory() as folder:
            yield language_row(f"L{number}", seed, Path(folder))


def main() -> None:
    if sys.argv[1] == "languages":
        seed = int(sys.argv[2]) if sys.argv[2:] else 1
        print_table(["Language", "Exact", "States", "Fidelity", "CPU s"], language_rows(seed))
        return
    first = int(sys.argv[3]) if sys.argv[3:] else 230
    targets = mlregtest.shuffled_targets(Path(sys.argv[2]))[first : first + 10]
    columns = [
        f"{name}: {what}" for name in ("Nerode", "KV") for what in ("fidelity", "states", "s")
    ]
    print_table(["Target", "GRU % right", "Queries", *columns], map(net_row, targets))


if __name__ == "__main__":
    main()
