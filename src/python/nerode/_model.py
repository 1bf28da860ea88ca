import os
import pathlib
import tempfile
import warnings
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import Path, Strings, string_list
from ._automaton import Automaton


class Model:
    """An automaton, a net or an SVM, from `load_model` or a fitted `Classifier`'s `model_`."""

    def __init__(self, model: _core.Model) -> None:
        self._model = model

    @cached_property
    def automaton(self) -> Automaton:
        """Its states, transitions and outputs. Raises InputError for a net or an SVM."""
        return Automaton(self._model)

    @property
    def classes(self) -> list[str]:
        """The names of its classes or outputs. Of two classes, it accepts the second."""
        return self._model.classes()

    def accepts(self, strings: Strings, *, threads: int | None = None) -> NDArray[np.bool_]:
        if len(self.classes) != 2:
            raise _core.InputError(
                "only a model of two classes accepts; use `classify` or `outputs`"
            )
        return np.equal(self._model.classify(string_list(strings), threads), 1)

    def classify(self, strings: Strings, *, threads: int | None = None) -> NDArray[np.object_]:
        """The name of each string's class or last output, or None where a machine has none."""
        numbers = self._model.classify(string_list(strings), threads)
        return np.array([*self.classes, None], object)[numbers]

    def outputs(self, strings: Strings) -> list[list[str | None]]:
        """An automaton's outputs along each string, as `nerode predict` prints those of traces."""
        return self._model.run(string_list(strings))

    def decision_values(
        self, strings: Strings, *, threads: int | None = None
    ) -> NDArray[np.float64]:
        """An SVM's values: positive where it accepts, or with more classes a column for each."""
        if self.describe()["model"] != "svm":
            raise _core.InputError("only an SVM has decision values; use `scores`")
        return self.scores(strings, threads=threads)

    def scores(self, strings: Strings, *, threads: int | None = None) -> NDArray[np.float64]:
        """Log odds, SVM values or log probabilities of runs; with more classes, a column each."""
        values = self._model.scores(string_list(strings), threads)
        return values.reshape(-1, len(self.classes)) if len(self.classes) > 2 else values

    def describe(self) -> dict[str, str]:
        """What `nerode learn` prints."""
        return self._model.describe()

    def dot(self) -> str:
        """An automaton in Graphviz's language."""
        return self._model.dot()

    def save(self, path: Path, *, overwrite: bool = False) -> None:
        """The name ends in .dot or .att for an automaton, or in .h5 for any model."""
        self._model.save(os.fsencode(path), overwrite)

    def __repr__(self) -> str:
        facts = ", ".join(f"{key}: {value}" for key, value in self.describe().items())
        return f"<nerode.Model {facts}>"

    # A pickle holds the model's HDF5 file, so it is versioned and checked as that is.
    def __getstate__(self) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "model.h5")
            self.save(path)
            return path.read_bytes()

    def __setstate__(self, state: bytes) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "model.h5")
            path.write_bytes(state)
            self._model = _core.load_model(os.fsencode(path))


def load_model(path: Path) -> Model:
    """Reads a model that Nerode saved, an automaton or machine in DOT, or a DFA in AT&T text."""
    return Model(_core.load_model(os.fsencode(path)))


def learned(model: _core.Model, method: str, category: type[Warning] = UserWarning) -> Model:
    """What a method gave, with a warning to its caller if it was cut short."""
    if not model.finished():
        message = f"{method} reached its time limit; the model is its best so far"
        warnings.warn(message, category, stacklevel=3)
    return Model(model)
