"""What a release stored opens in every later one. stored/N holds files of format version N."""

import shutil
from pathlib import Path

import h5py
import numpy as np
import pytest
from program import matrix, nerode, refused, rows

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


def test_an_unfinished_matrix_resumes(folder):
    for path in folder.glob("unfinished.h5.*"):
        shutil.copy(path, path.name)
    done = nerode("gram", STRINGS, "--states", 3, "--dfas", 30_000_000, "-o", "unfinished.h5")
    assert "resuming with" in done.stderr
    nerode("gram", STRINGS, "--states", 3, "--estimator", "exact", "-o", "exact.h5")
    assert matrix("unfinished.h5") == pytest.approx(matrix("exact.h5"), abs=1e-4)
    assert "finished" in nerode("report", "unfinished.h5").stdout


def test_an_unfinished_sweep_resumes(folder):
    shutil.copy(folder / "sweep.h5", "sweep.h5.partial")
    with h5py.File("sweep.h5.partial", "r+") as file:
        file["done"][1:] = 0
        file["runs"][1:] = np.zeros(3, file["runs"].dtype)
    grid = ["--problems", "L2", "--methods", "rpni,dufa1", "--samples", 2, "--trials", 1]
    nerode("sweep", *grid, "-o", "sweep.h5")
    assert rows("sweep.h5") == rows(folder / "sweep.h5")


def test_a_sweep_of_a_targets_file_opens_but_is_not_trusted(folder):
    shutil.copy(STORED / "target.att", "target.att")
    shutil.copy(folder / "target-sweep.h5", "old.h5")
    grid = ["sweep", "--problems", "target.att", "--methods", "rpni", "--samples", 2, "--trials", 1]
    assert "labels can be wrong" in nerode("report", "old.h5", "--format", "markdown").stdout
    assert "labels can be wrong" in nerode("report", "old.h5", "--format", "csv").stderr
    assert "labels can be wrong" in refused(*grid, "-o", "old.h5")
    nerode(*grid, "-o", "new.h5")
    assert "labels can be wrong" in refused("report", "new.h5", "old.h5")
