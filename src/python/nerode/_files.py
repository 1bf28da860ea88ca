import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import Path, option_texts


def read_strings(
    path: Path, **options: str | int | bool | Path | None
) -> tuple[list[str] | list[tuple[str, ...]], NDArray[np.int8]]:
    """The strings and labels (1, 0, or -1 for none) of any file that the program reads.

    Strings are tuples of tokens unless every symbol is one character. The options are the
    program's, with underscores: `labels="y.txt"`, `string_column=3`, `majority_vote=True`.
    """
    return _core.read_strings(os.fspath(path), option_texts(options, "yes", "no"))


def read_sweep(path: Path) -> dict[str, NDArray[Any]]:
    """A sweep file as columns with a row for each run, ready for `pandas.DataFrame`."""
    return _core.read_sweep(os.fspath(path))
