import math
from collections.abc import Mapping

from . import _core
from ._arguments import Strings, option_texts, string_list
from ._model import Model, learned


def learn_traces(
    inputs: Strings,
    outputs: Strings,
    method: str = "edsm",
    *,
    options: Mapping[str, object] | None = None,
    time_limit: float | None = None,
    seed: int = 1,
    threads: int | None = None,
) -> Model:
    """A Mealy machine from one output for each input, or a Moore machine from one more.

    A trace is a sequence of tokens, or a `str`: of tokens if any holds a space, and otherwise of
    characters. The other arguments are those of `Classifier`.
    """
    model = _core.learn_traces(
        string_list(inputs),
        string_list(outputs),
        method,
        option_texts(options or {}),
        math.inf if time_limit is None else time_limit,
        seed,
        threads,
    )
    return learned(model, method)
