from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arguments import Sizes, String, Strings, option_text, string_list
from ._model import Model


@dataclass(frozen=True)
class Extraction:
    """An automaton, and how well it mimics the classifier."""

    model: Model
    fidelity: float  # The share of fresh strings on which they agree.
    difference: String | None  # The shortest query on which they do not.
    queries: int


class _Classes:
    """Numbers the labels as they turn up."""

    def __init__(self) -> None:
        self.names: list[str] = []

    def numbers_of(self, answers: ArrayLike) -> list[int]:
        labels = np.asarray(answers)
        if labels.ndim == 2 and labels.shape[1] == 1:
            labels = labels[:, 0]
        if labels.ndim != 1 or (labels.dtype.kind == "f" and np.any(labels != labels.round())):
            raise _core.InputError(
                "the classifier must give a label for each string; "
                "turn scores into labels, as by `> 0` or `argmax`"
            )
        texts = (labels.astype(int) if labels.dtype.kind in "bf" else labels).astype(str).tolist()
        new = sorted(set(texts) - set(self.names), key=lambda x: (_core.means_positive(x), x))
        if not self.names and set(new) <= {"0", "1"}:
            new = ["0", "1"]
        self.names += new
        places = {name: place for place, name in enumerate(self.names)}
        return [places[text] for text in texts]

    def at_least_two(self) -> list[str]:
        return self.names if len(self.names) > 1 else [*self.names, f"not {''.join(self.names)}"]


def extract(
    classify: Callable[[list[Any]], ArrayLike],
    like: Strings | None = None,
    *,
    alphabet: Iterable[str | int] | None = None,
    lengths: Sizes | None = None,
    queries: int = 20_000,
    max_states: int | None = None,
    effort: float = 4,
    batch: int = 1024,
    seed: int = 1,
    threads: int | None = None,
) -> Extraction:
    """A small automaton that mimics a function from a list of strings to their labels.

    `like` has strings like those to ask about, such as the training strings. Without them, give the
    `alphabet`. The function gets up to `batch` strings at a time, in the same form: each a `str`,
    or a list of tokens. The other keywords are the options of `nerode extract`.
    """
    examples = [] if like is None else string_list(like)
    if not examples and alphabet is None:
        raise _core.InputError("extract needs strings in `like`, or an `alphabet`")
    if batch < 1:
        raise _core.InputError("batch must be at least 1")
    symbols = {
        str(symbol): symbol
        for symbol in set().union(() if alphabet is None else alphabet, *examples)
    }
    as_text = all(isinstance(string, str) for string in examples or [alphabet])

    def shaped(tokens: list[Any]) -> String:
        return "".join(tokens) if as_text else tokens

    sizes = None if lengths is None else option_text(lengths)
    extractor = _core.Extractor(examples, list(symbols), sizes, queries, max_states, effort, seed)
    classes = _Classes()
    while questions := extractor.questions(symbols, seed, threads):
        numbers = []
        for first in range(0, len(questions), batch):
            strings = [shaped(tokens) for tokens in questions[first : first + batch]]
            numbers += classes.numbers_of(classify(strings))
        extractor.answer(numbers, classes.at_least_two())
    model, fidelity, asked, texts = extractor.result()
    difference = None if texts is None else shaped([symbols[text] for text in texts])
    return Extraction(Model(model), fidelity, difference, asked)
