"""What a release stored opens in every later one. stored/N holds files of format version N."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from program import matrix, nerode

STORED = Path(__file__).parent / "stored"
STRINGS = STORED / "strings.csv"
pytestmark = pytest.mark.parametrize("folder", sorted(STORED.glob("[0-9]*")), ids=lambda f: f.name)


def test_a_matrix_exports_and_agrees_with_new_rows(folder):
    nerode("export", folder / "gram.h5", "--format", "npy", "-o", "old.npy")
    nerode("gram", STRINGS, "--against", STRINGS, "--states", "2..4", "--dfas", 500, "-o", "new.h5")
    assert (np.load("old.npy") == matrix("new.h5")).all()


def test_a_sweep_reports_and_counts_as_finished(folder):
    shutil.copy(folder / "sweep.h5", "sweep.h5")
    assert "rpni,L2,2," in nerode("report", "sweep.h5", "--format", "csv").stdout
    grid = ["--problems", "L2", "--methods", "rpni,dufa1", "--samples", 2, "--trials", 1]
    assert "already finished" in nerode("sweep", *grid, "-o", "sweep.h5").stderr


@pytest.mark.parametrize("method", ["edsm", "rnn2", "svm"])
def test_a_model_predicts_as_it_did(folder, method):
    assert nerode("predict", folder / f"{method}.h5", STRINGS).stdout.split() == list("11001010")
