"""Learn regular languages: the universal DFA kernel, state merging, recurrent nets and SVMs."""

from importlib import import_module
from typing import TYPE_CHECKING

from ._automaton import Automaton
from ._core import InputError, methods
from ._core import version as __version__
from ._extract import Extraction, extract
from ._files import read_strings, read_sweep
from ._kernel import gram
from ._model import Model, load_model
from ._runs import learn_runs
from ._traces import learn_traces

if TYPE_CHECKING:
    from ._classifier import Classifier
    from ._features import DfaFeatures
else:
    # Importing scikit-learn takes a second, which a caller of `gram` should not pay.
    def __getattr__(name):
        module = {"Classifier": "._classifier", "DfaFeatures": "._features"}.get(name)
        if module is None:
            raise AttributeError(f"module 'nerode' has no attribute {name!r}")
        return getattr(import_module(module, __name__), name)


__all__ = [
    "Automaton",
    "Classifier",
    "DfaFeatures",
    "Extraction",
    "InputError",
    "Model",
    "__version__",
    "extract",
    "gram",
    "learn_runs",
    "learn_traces",
    "load_model",
    "methods",
    "read_strings",
    "read_sweep",
]
