from typing import Any

import numpy as np
from numpy.typing import NDArray

version: str

class InputError(ValueError): ...

class Automaton:
    def alphabet(self) -> list[str]: ...
    def counterexample(self, other: Automaton, /) -> list[str] | None: ...
    def labels(self) -> NDArray[np.int16]: ...
    def transitions(self) -> NDArray[np.int32]: ...

class Model:
    def automaton(self) -> Automaton: ...
    def classes(self) -> list[str]: ...
    def finished(self) -> bool: ...
    def run(self, strings: list[Any], /) -> list[list[str | None]]: ...
    def traces(self) -> str: ...
    def classify(self, strings: list[Any], threads: int | None, /) -> NDArray[np.int16]: ...
    def scores(self, strings: list[Any], threads: int | None, /) -> NDArray[np.float64]: ...
    def describe(self) -> dict[str, str]: ...
    def dot(self) -> str: ...
    def save(self, path: bytes, overwrite: bool, /) -> None: ...

class Extractor:
    def __init__(
        self,
        examples: list[Any],
        symbols: list[str],
        lengths: str | None,
        queries: int,
        max_states: int | None,
        effort: float,
        seed: int,
        /,
    ) -> None: ...
    def questions(
        self, objects: dict[str, Any], seed: int, threads: int | None, /
    ) -> list[list[Any]]: ...
    def answer(self, numbers: list[int], names: list[str], /) -> None: ...
    def result(self) -> tuple[Model, float, int, list[str] | None]: ...

def alphabet_of(strings: list[Any], /) -> list[str]: ...
def end_states(
    strings: list[Any],
    alphabet: list[str],
    states: str | None,
    prior: str,
    dfas: int,
    seed: int,
    threads: int | None,
    /,
) -> tuple[NDArray[np.uint16], list[int]]: ...
def gram(
    strings: list[Any],
    against: list[Any] | None,
    states: str | None,
    prior: str,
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
    numbers: NDArray[np.int16],
    names: list[str],
    weights: list[float] | None,
    method: str,
    options: dict[str, str],
    majority_vote: bool,
    time_limit: float,
    seed: int,
    threads: int | None,
    /,
) -> Model: ...
def learn_traces(
    inputs: list[Any],
    outputs: list[Any],
    method: str,
    options: dict[str, str],
    time_limit: float,
    seed: int,
    threads: int | None,
    /,
) -> Model: ...
def load_model(path: bytes, /) -> Model: ...
def method_options() -> list[str]: ...
def methods() -> dict[str, str]: ...
def multi_class_methods() -> list[str]: ...
def means_positive(label: str, /) -> bool: ...
def read_strings(
    path: bytes, options: dict[str, bytes], model: Model | None, /
) -> tuple[list[str] | list[tuple[str, ...]], Any, list[str] | None]: ...
def read_sweep(path: bytes, /) -> dict[str, NDArray[Any]]: ...
