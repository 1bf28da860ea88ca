import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted, column_or_1d

from . import _core
from ._arguments import WITH_UNLABELLED, Strings, option_texts, string_list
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


class Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Any of `nerode.methods()` as a scikit-learn classifier of strings.

    `options` holds the method's own options from `nerode learn --help`, such as `{"hidden": 8}`.
    With two classes, `model_` accepts the strings of `positive_class_`: the label that reads as
    positive (1, True, "+", "accept"...), or else the greater one. Strings whose label is NaN, None
    or the -1 of `read_strings` are left out, with a warning.
    """

    def __init__(
        self,
        method: str = "auto",
        *,
        options: Mapping[str, object] | None = None,
        time_limit: float | None = None,
        majority_vote: bool = False,
        seed: int = 1,
        threads: int | None = None,
    ) -> None:
        self.method = method
        self.options = options
        self.time_limit = time_limit
        self.majority_vote = majority_vote
        self.seed = seed
        self.threads = threads

    def fit(self, X: Strings, y: ArrayLike) -> "Classifier":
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
        model = _core.learn(
            string_list(X),
            numbers,
            [str(name) for name in classes] if len(classes) > 2 else ["0", "1"],
            self.method,
            option_texts(self.options or {}),
            self.majority_vote,
            math.inf if self.time_limit is None else self.time_limit,
            self.seed,
            self.threads,
        )
        self.model_ = learned(model, self.method, ConvergenceWarning)
        self.classes_: NDArray[Any] = classes
        self.positive_class_ = classes[0 if swapped else 1] if len(classes) == 2 else None
        return self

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
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.one_d_array = True
        tags.input_tags.two_d_array = False
        tags.classifier_tags.multi_class = self.method in _core.multi_class_methods()
        return tags
