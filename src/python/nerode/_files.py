import os
import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import WITH_UNLABELLED, Path, option_texts
from ._model import Model


def read_strings(
    path: Path, *, model: Model | None = None, **options: str | int | bool | Path | None
) -> tuple[list[str] | list[tuple[str, ...]], Any]:
    """The strings and labels (1, 0, or -1 for none) of any file that the program reads.

    Other classes come as an array of their names, with None for none. Traces come as their inputs
    and a list of outputs for each.

    Strings are tuples of tokens unless every symbol is one character. With a `model`, they are
    split as its training strings were. The options are the program's, with underscores:
    `labels="y.txt"`, `string_column=3`, `majority_vote=True`.
    """
    typed = {name: os.fsencode(text) for name, text in option_texts(options, "yes", "no").items()}
    strings, labels, names = _core.read_strings(
        os.fsencode(path), typed, model._model if model else None
    )
    if isinstance(labels, list):
        return strings, labels
    unlabelled = np.count_nonzero(labels < 0)
    if 0 < unlabelled < len(labels):
        share = f"{unlabelled} of {len(labels)} strings"
        message = f"{os.fspath(path)}: {share} have no label, and get {None if names else -1}"
        warnings.warn(message, stacklevel=2)
    if names:
        return strings, np.array([*names, None], object)[labels]
    labels = labels.astype(np.int8)
    return strings, labels.view(WITH_UNLABELLED) if unlabelled else labels


def read_sweep(path: Path) -> dict[str, NDArray[Any]]:
    """A sweep file as columns with a row for each run, ready for `pandas.DataFrame`."""
    return _core.read_sweep(os.fsencode(path))
