"""Draws strings from one of MLRegTest's targets, by that benchmark's protocol."""

import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Row = tuple[int, list[int]]


class Target:
    def __init__(self, path: Path) -> None:
        lines = [line.split() for line in path.read_text().splitlines() if line.strip()]
        states = list(dict.fromkeys(state for line in lines for state in line[: min(len(line), 2)]))
        edges = [line for line in lines if len(line) > 2]
        symbols = sorted({edge[2] for edge in edges})
        self.next = np.full((len(states) + 1, len(symbols)), len(states))
        for source, target, symbol, *_ in edges:
            self.next[states.index(source), symbols.index(symbol)] = states.index(target)
        self.accepting = np.array([[state] in lines for state in [*states, None]])
        self.rows: list[list[int]] = self.next.tolist()

    def label(self, word: list[int]) -> int:
        state = 0
        for symbol in word:
            state = self.rows[state][symbol]
        return int(self.accepting[state])

    def uniform(self, label: int, length: int, count: int, draw: np.random.Generator) -> list[Row]:
        """Among the strings of that label and length."""
        shares: list[NDArray[np.float64]] = [(self.accepting == label) * 1.0]
        for _ in range(length):
            shares.append(shares[-1][self.next].mean(1))
        if shares[length][0] == 0:
            return []
        states, words = np.zeros(count, int), np.zeros((count, length), int)
        for place in range(length):
            sums = shares[length - 1 - place][self.next][states].cumsum(1)
            words[:, place] = (sums < (draw.random(count) * sums[:, -1])[:, None]).sum(1)
            states = self.next[states, words[:, place]]
        return [(label, word) for word in words.tolist()]

    def with_neighbour(self, row: Row, draw: random.Random) -> list[Row]:
        """The string, and one of the other label that is an edit away; nothing if none turns up."""
        label, word = row
        for _ in range(60):
            edited, place, kind = word[:], draw.randrange(len(word)), draw.random()
            if kind < 0.49:
                edited[place] = draw.randrange(self.next.shape[1])
            elif kind < 0.98:
                edited.insert(place, draw.randrange(self.next.shape[1]))
            else:
                del edited[place]
            if self.label(edited) != label:
                return [row, (1 - label, edited)]
        return []


def shuffled_targets(folder: Path) -> list[Path]:
    """Benchmarks take different stretches of this list to tune and to test."""
    targets = sorted(folder.glob("*.att"))
    random.Random(5).shuffle(targets)
    return targets


def rows_in(text: str) -> tuple[list[list[int]], list[int]]:
    """The strings and labels of one of `samples`."""
    rows = [list(map(int, line.split())) for line in text.splitlines()[1:]]
    return [row[2:] for row in rows], [row[0] for row in rows]


def samples(path: Path, strings: int) -> Iterator[str]:
    """The training strings, the short random test and the long adversarial one, as Abbadingo."""
    target, numbers, draw = Target(path), np.random.default_rng(1), random.Random(1)

    def text(rows: list[Row]) -> str:
        draw.shuffle(rows)
        lines = (f"{label} {len(word)} {' '.join(map(str, word))}\n" for label, word in rows)
        return f"{len(rows)} {target.next.shape[1]}\n" + "".join(lines)

    for count in (strings // 20, 100):
        kinds = [(label, length) for label in (0, 1) for length in range(20, 30)]
        yield text([row for kind in kinds for row in target.uniform(*kind, count, numbers)])
    kinds = [(label, length) for length in range(31, 51) for label in (0, 1)]
    long = (row for kind in kinds for row in target.uniform(*kind, 25, numbers))
    yield text([one for row in long for one in target.with_neighbour(row, draw)])
