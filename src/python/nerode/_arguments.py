"""Python's values as the library takes them."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

import numpy as np

Path = str | os.PathLike[str]
String = str | Sequence[str | int]
Strings = Iterable[String]
Sizes = int | tuple[int, int] | str
Prior = Literal["uniform", "sticky", "motif"]

# Labels in which -1 means none. The mark survives indexing and shuffling, and tells them from a
# user's own classes -1 and 1.
WITH_UNLABELLED = np.dtype(np.int8, metadata={"unlabelled": -1})


def string_list(strings: Strings) -> list[Any]:
    """A table of one text column holds strings; any other table holds a token in each cell."""
    if isinstance(strings, list):
        return strings
    if isinstance(strings, str | bytes | os.PathLike):
        raise TypeError("expected a list of strings; nerode.read_strings reads them from a file")
    if not hasattr(strings, "ndim"):
        return list(strings)
    array = np.asarray(strings)
    if array.ndim == 2 and array.shape[1] == 1 and array.dtype.kind in "OUT":
        array = array[:, 0]
    listed: list[Any] = array.tolist()
    return listed


def option_text(value: object, true: str = "true", false: str = "false") -> str:
    if isinstance(value, bool | np.bool_):
        return true if value else false
    if isinstance(value, tuple):
        return "..".join(map(str, value))
    return str(value)


def option_texts(options: Mapping[str, object], *switch: str) -> dict[str, str]:
    """As on the command line. `switch` spells True and False."""
    return {
        name.replace("_", "-"): option_text(value, *switch)
        for name, value in options.items()
        if value is not None
    }


def takes_strings(tags: Any) -> Any:
    """Marks scikit-learn's tags of an estimator."""
    tags.input_tags.string = True
    tags.input_tags.one_d_array = True
    tags.input_tags.two_d_array = False
    return tags
