from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import Prior, Sizes, Strings, option_text, string_list


def gram(
    strings: Strings,
    against: Strings | None = None,
    *,
    states: Sizes | None = None,
    prior: Prior = "uniform",
    estimator: Literal["collision", "acceptance", "exact"] = "collision",
    dfas: int | None = None,
    epsilon: float = 0.01,
    alpha: float = 0.05,
    log: bool = False,
    double: bool = False,
    alphabet_size: int | None = None,
    seed: int = 1,
    threads: int | None = None,
) -> NDArray[np.floating[Any]]:
    """The kernel of each of `strings` with each of `against`, or else with each other.

    Without `states` this is the universal kernel, normalised to a unit diagonal. `states=8` gives
    P_8, and `states=(2, 8)` the mean of P_2 to P_8. The other arguments are those of `nerode gram`,
    and so is the result, to the bit.
    """
    return _core.gram(
        string_list(strings),
        None if against is None else string_list(against),
        None if states is None else option_text(states),
        prior,
        estimator,
        dfas,
        epsilon,
        alpha,
        log,
        double,
        alphabet_size,
        seed,
        threads,
    )
