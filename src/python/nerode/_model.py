import os
import pathlib
import tempfile

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import Path, Strings, string_list


class Model:
    """An automaton, a net or an SVM, from `load_model` or a fitted `Classifier`'s `model_`."""

    def __init__(self, model: _core.Model) -> None:
        self._model = model

    def accepts(self, strings: Strings, *, threads: int | None = None) -> NDArray[np.bool_]:
        return self._model.classify(string_list(strings), threads).astype(np.bool_)

    def decision_values(
        self, strings: Strings, *, threads: int | None = None
    ) -> NDArray[np.float64]:
        """An SVM's values, which are positive where it accepts."""
        return self._model.decision_values(string_list(strings), threads)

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
    """Reads a model that Nerode saved, or any DFA in DOT or AT&T text."""
    return Model(_core.load_model(os.fsencode(path)))
