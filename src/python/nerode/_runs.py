import math
from collections.abc import Mapping

import numpy as np

from . import _core
from ._arguments import Strings, option_texts, string_list
from ._model import Model, learned


def learn_runs(
    strings: Strings,
    *,
    options: Mapping[str, object] | None = None,
    time_limit: float | None = None,
    seed: int = 1,
    threads: int | None = None,
) -> Model:
    """A probabilistic automaton from positive strings alone, as `nerode learn --all-positive`.

    Its `accepts` flags the strings that leave it, and its `scores` ranks them.
    """
    runs = string_list(strings)
    limit = math.inf if time_limit is None else time_limit
    labels = np.ones(len(runs), np.int16)
    texts = option_texts(options or {})
    model = _core.learn(runs, labels, ["0", "1"], None, "auto", texts, False, limit, seed, threads)
    return learned(model, "auto")
