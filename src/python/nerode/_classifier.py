import math
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted, column_or_1d

from . import _core
from ._arguments import (
    WITH_UNLABELLED,
    Prior,
    Sizes,
    Strings,
    option_texts,
    string_list,
    takes_strings,
)
from ._model import learned


def _labels_in(y: ArrayLike) -> tuple[NDArray[Any], NDArray[np.bool_]]:
    """The labels that there are, and for each entry whether it has one."""
    if isinstance(y, np.ndarray) and y.dtype.metadata == WITH_UNLABELLED.metadata:
        known = y.ravel() >= 0
        return y.ravel()[known].astype(np.int8), known
    labels = column_or_1d(y)
    if labels.dtype.kind in "biu":
        return labels, np.ones(len(labels), np.bool_)
    # As text, since a NaN among words has become one, and pandas.NA cannot be compared.
    known = ~np.isin(labels.astype(str), ["nan", "None", "<NA>"])
    return np.array(labels[known].tolist()) if labels.dtype == object else labels[known], known


@dataclass(eq=False, repr=False)
class Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Any of `nerode.methods()` as a scikit-learn classifier of strings.

    The keywords from `max_states` on are the methods' own options from `nerode learn --help`. They
    overrule any in the mapping `options`.
    With two classes, `model_` accepts the strings of `positive_class_`: the label that reads as
    positive (1, True, "+", "accept"...), or else the greater one. Strings whose label is NaN, None
    or the -1 of `read_strings` are left out, with a warning.
    """

    method: str = "auto"
    _: KW_ONLY
    options: Mapping[str, object] | None = None
    time_limit: float | None = None
    majority_vote: bool = False
    seed: int = 1
    threads: int | None = None
    max_states: int | None = None
    effort: float | None = None
    width: int | None = None
    kernel: str | None = None
    prior: Prior | None = None
    states: Sizes | None = None
    cost: float | None = None
    dfas: int | None = None
    select: bool | None = None
    hidden: int | None = None
    second_order_bias: bool | None = None
    rate: float | None = None
    momentum: float | None = None
    tolerance: float | None = None
    min_epochs: int | None = None
    max_epochs: int | None = None
    candidates: int | None = None

    def fit(self, X: Strings, y: ArrayLike, sample_weight: ArrayLike | None = None) -> "Classifier":
        """A weight scales a string's cost in `svm`. For other methods it is a count of repeats."""
        strings = string_list(X)
        weights = None if sample_weight is None else self._weights_in(sample_weight, len(strings))
        labels, known = _labels_in(y)
        classes = np.unique(labels)
        if len(classes) < 2:
            raise _core.InputError(
                f"learning needs two classes or more, and y has {len(classes)}: {classes.tolist()}"
            )
        if classes.dtype.kind == "f" and len(classes) > 2 and np.any(classes != classes.round()):
            raise _core.InputError("y is continuous, and a classifier needs classes")
        swapped = len(classes) == 2 and _core.means_positive(str(classes[0]))
        places = np.searchsorted(classes, labels)
        numbers = np.full(len(known), -1, np.int16)
        numbers[known] = 1 - places if swapped else places
        if weights is not None and len(numbers) == len(strings):
            strings = list(compress(strings, weights > 0))
            numbers, weights = numbers[weights > 0], weights[weights > 0]
        flat = {name: getattr(self, name.replace("-", "_")) for name in _core.method_options()}
        model = _core.learn(
            strings,
            numbers,
            [str(name) for name in classes] if len(classes) > 2 else ["0", "1"],
            None if weights is None else weights.tolist(),
            self.method,
            option_texts(self.options or {}) | option_texts(flat),
            self.majority_vote,
            math.inf if self.time_limit is None else self.time_limit,
            self.seed,
            self.threads,
        )
        self.model_ = learned(model, self.method, ConvergenceWarning)
        self.classes_: NDArray[Any] = classes
        self.positive_class_ = classes[0 if swapped else 1] if len(classes) == 2 else None
        return self

    def _weights_in(self, sample_weight: ArrayLike, strings: int) -> NDArray[np.float64]:
        weights = np.asarray(sample_weight, np.float64)
        if weights.shape != (strings,) or not np.all(np.isfinite(weights) & (weights >= 0)):
            raise _core.InputError("sample_weight needs a number of 0 or more for each string")
        if self.method != "svm" and np.any(weights != weights.round()):
            raise _core.InputError(f"{self.method} takes a sample_weight of whole numbers only")
        return weights

    def predict(self, X: Strings) -> NDArray[Any]:
        check_is_fitted(self)
        numbers = self.model_._model.classify(string_list(X), self.threads)
        return self.classes_[1 - numbers if self._is_swapped() else numbers]

    def _is_swapped(self) -> bool:
        """Whether the model, whose second class is the positive one, has them the other way."""
        return len(self.classes_) == 2 and bool(self.positive_class_ == self.classes_[0])

    @available_if(lambda self: self.method == "svm")  # type: ignore[untyped-decorator]
    def decision_function(self, X: Strings) -> NDArray[np.float64]:
        """Positive for `classes_[1]`, or with more classes a column for each."""
        check_is_fitted(self)
        values = self.model_.decision_values(X, threads=self.threads)
        return -values if self._is_swapped() else values

    @available_if(lambda self: self.method != "svm")  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Strings) -> NDArray[np.float64]:
        """A column for each of `classes_`."""
        check_is_fitted(self)
        shares: NDArray[np.float64] = 1 / (1 + np.exp(-self.model_.scores(X, threads=self.threads)))
        if shares.ndim == 2:
            return shares
        return np.column_stack([shares, 1 - shares] if self._is_swapped() else [1 - shares, shares])

    def __sklearn_tags__(self) -> Any:
        tags = takes_strings(super().__sklearn_tags__())
        tags.classifier_tags.multi_class = self.method in _core.multi_class_methods()
        return tags
