import pickle
import random
import threading

import nerode
import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC, LinearSVC

DRAW = random.Random(1)
STRINGS = sorted({"".join(DRAW.choices("abc", k=DRAW.randint(4, 14))) for _ in range(400)})
DRAW.shuffle(STRINGS)
LABELS = np.array(["ab" in string for string in STRINGS])


@pytest.mark.parametrize("prior", ["uniform", "sticky", "motif"])
def test_features_multiply_to_the_kernel(prior):
    kernel = {"prior": prior, "states": (2, 5), "dfas": 40, "seed": 3}
    features = nerode.DfaFeatures(**kernel).fit(STRINGS)
    products = features.transform(STRINGS[:9]) @ features.transform(STRINGS).T
    expected = 4 * nerode.gram(STRINGS[:9], STRINGS, double=True, **kernel) - 1
    assert products.toarray() == pytest.approx(expected, abs=1e-5)


def test_features_serve_a_pipeline():
    model = make_pipeline(nerode.DfaFeatures(dfas=64), LinearSVC(C=30))
    model = pickle.loads(pickle.dumps(model.fit(STRINGS[:300], LABELS[:300])))
    assert model.score(STRINGS[300:], LABELS[300:]) > 0.9
    with pytest.raises(nerode.InputError, match="prior"):
        nerode.DfaFeatures("flat").fit(STRINGS)


def test_the_svm_agrees_with_libsvm_under_any_weights():
    kernel = {"prior": "sticky", "states": (2, 4), "dfas": 64}
    weights = np.random.default_rng(1).choice([0.1, 1, 2.5], len(STRINGS))
    ours = nerode.Classifier("svm", cost=3, select=False, **kernel).fit(STRINGS, LABELS, weights)
    matrix = nerode.gram(STRINGS, double=True, **kernel)
    theirs = SVC(kernel="precomputed", C=3, tol=1e-6).fit(matrix, LABELS, weights)
    assert ours.decision_function(STRINGS) == pytest.approx(
        theirs.decision_function(matrix), abs=0.01
    )


def test_a_weight_counts_repeats_for_an_automaton():
    strings, labels = ["a", "a", "b", "b"], [1, 0, 1, 0]
    voted = nerode.Classifier(majority_vote=True).fit(strings, labels, [9, 1, 1, 9])
    assert voted.predict(["a", "b"]).tolist() == [1, 0]
    dropped = nerode.Classifier("edsm").fit(strings, labels, [0, 1, 1, 0])
    assert dropped.predict(["a", "b"]).tolist() == [0, 1]
    for weights in ([0.5, 1, 1, 1], [1, 1], [-1, 1, 1, 1]):
        with pytest.raises(nerode.InputError, match="sample_weight"):
            nerode.Classifier().fit(strings, labels, weights)


def test_a_grid_search_varies_every_option():
    names = {name.replace("-", "_") for name in nerode._core.method_options()}
    assert names < nerode.Classifier().get_params().keys()
    grid = {"cost": [1e-3, 100], "states": [1, (2, 4)]}
    search = GridSearchCV(nerode.Classifier("svm", dfas=64), grid, cv=2).fit(STRINGS, LABELS)
    assert search.best_params_ == {"cost": 100, "states": (2, 4)}


def test_extraction_asks_in_the_callers_form_and_thread():
    def remainder(batch):
        assert threading.current_thread() is threading.main_thread() and len(batch) <= 100
        return np.array([sum(tokens) % 3 for tokens in batch])

    found = nerode.extract(remainder, alphabet=[1, 3, 10], batch=100)
    assert (len(found.model.automaton.states), found.fidelity, found.difference) == (3, 1, None)
    assert found.model.classify([[10, 10], [3]]).tolist() == ["2", "0"]


def test_extraction_from_text_and_named_classes():
    def verdict(batch):
        return ["accept" if "ab" in string else "reject" for string in batch]

    found = nerode.extract(verdict, STRINGS)
    assert (found.model.accepts(STRINGS) == LABELS).all()
    rough = nerode.extract(verdict, STRINGS, max_states=2, queries=500, effort=0.2)
    assert rough.model.classify([rough.difference]) != verdict([rough.difference])
    with pytest.raises(nerode.InputError, match="scores"):
        nerode.extract(lambda batch: [0.3] * len(batch), STRINGS)
    with pytest.raises(nerode.InputError, match="each of"):
        nerode.extract(lambda batch: [1], STRINGS)
    with pytest.warns(UserWarning, match="one label"):
        assert len(nerode.extract(lambda b: ["x"] * len(b), STRINGS).model.automaton.states) == 1
