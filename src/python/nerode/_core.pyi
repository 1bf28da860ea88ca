from typing import Any

import numpy as np
from numpy.typing import NDArray

version: str

class InputError(ValueError): ...

class Model:
    def classify(self, strings: list[Any], threads: int | None, /) -> NDArray[np.int8]: ...
    def decision_values(
        self, strings: list[Any], threads: int | None, /
    ) -> NDArray[np.float64]: ...
    def describe(self) -> dict[str, str]: ...
    def dot(self) -> str: ...
    def save(self, path: bytes, overwrite: bool, /) -> None: ...

def gram(
    strings: list[Any],
    against: list[Any] | None,
    states: str | None,
    estimator: str,
    dfas: int | None,
    epsilon: float,
    alpha: float,
    log: bool,
    double: bool,
    alphabet_size: int | None,
    seed: int,
    threads: int | None,
    /,
) -> NDArray[np.floating[Any]]: ...
def learn(
    strings: list[Any],
    classes: NDArray[np.int8],
    method: str,
    options: dict[str, str],
    majority_vote: bool,
    time_limit: float,
    seed: int,
    threads: int | None,
    /,
) -> Model: ...
def load_model(path: bytes, /) -> Model: ...
def methods() -> dict[str, str]: ...
def means_positive(label: str, /) -> bool: ...
def read_strings(
    path: bytes, options: dict[str, bytes], model: Model | None, /
) -> tuple[list[str] | list[tuple[str, ...]], NDArray[np.int8]]: ...
def read_sweep(path: bytes, /) -> dict[str, NDArray[Any]]: ...
