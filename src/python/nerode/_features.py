from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from . import _core
from ._arguments import Prior, Sizes, Strings, option_text, string_list, takes_strings


@dataclass(eq=False, repr=False)
class DfaFeatures(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """A scikit-learn transformer from strings to their end states under random DFAs.

    There is a column for each DFA and state, and each row has length 1. The product of two rows is
    the share of DFAs under which both strings end alike: `4 * nerode.gram(...) - 1`, with the same
    parameters. `dfas` are drawn of each size. `fit` only notes the alphabet.
    """

    prior: Prior = "motif"
    _: KW_ONLY
    states: Sizes | None = None
    dfas: int = 256
    seed: int = 1
    threads: int | None = None

    def fit(self, X: Strings, y: object = None) -> "DfaFeatures":
        self.alphabet_ = _core.alphabet_of(string_list(X))
        self.transform([])  # Refuses bad parameters now.
        return self

    def fit_transform(self, X: Strings, y: object = None) -> csr_array:
        strings = string_list(X)  # An iterator can be read only once.
        return self.fit(strings).transform(strings)

    def transform(self, X: Strings) -> csr_array:
        check_is_fitted(self)
        states = None if self.states is None else option_text(self.states)
        ends, sizes = _core.end_states(
            string_list(X), self.alphabet_, states, self.prior, self.dfas, self.seed, self.threads
        )
        # LIBLINEAR takes only 32-bit indices.
        index = np.int32 if max(ends.size, sum(sizes)) < 2**31 else np.int64
        columns = ends + np.cumsum([0, *sizes[:-1]], dtype=index)
        starts = np.arange(0, ends.size + 1, len(sizes), dtype=index)
        values = np.full(ends.size, len(sizes) ** -0.5, np.float32)
        return csr_array((values, columns.ravel(), starts), shape=(len(ends), sum(sizes)))

    def __sklearn_tags__(self) -> Any:
        return takes_strings(super().__sklearn_tags__())
