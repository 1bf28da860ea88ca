import os
from pathlib import Path

import h5py
import pytest
from program import ROOT, facts, nerode, refused, rows, write_lines

SMALL = ["--problems", "L2,L9", "--samples", 3, "--max-epochs", 1200]
DONE, TIMED_OUT, FAILED = 1, 2, 3


def table(path):
    with h5py.File(path) as file:
        return file["runs"][:], list(file["methods"].asstr())


def test_rows_do_not_depend_on_ranks_threads_or_the_rest_of_the_grid():
    nerode("sweep", *SMALL, "--threads", 1, "-o", "one.h5")
    nerode("sweep", *SMALL, "--threads", 2, "-o", "ranks.h5", ranks=3)
    assert rows("ranks.h5") == rows("one.h5")

    runs, methods = table("one.h5")
    assert methods == ["rnn1", "rnn2", "dufa1", "dufa2", "rpni"]
    assert len(runs) == 2 * 3 * 2 * 5 and (runs["status"] == DONE).all()
    nerode("sweep", *SMALL[2:], "--problems", "L9", "--methods", "dufa2", "-o", "alone.h5")
    among = runs[(runs["problem"] == 1) & (runs["method"] == 3)]
    for column in ["tot", "states", "epochs", "converged"]:
        assert (table("alone.h5")[0][column] == among[column]).all()


def test_a_grid_file_is_the_same_as_its_options_and_yields_to_them():
    text = "\ufeff# A small grid\r\nproblems = L2, L9\r\n\r\nmethods=rpni\r\nsamples = 9\r\n"
    Path("grid.ini").write_bytes(text.encode())
    nerode("sweep", "--config", "grid.ini", "--samples", 3, "-o", "file.h5")
    nerode("sweep", *SMALL, "--methods", "rpni", "-o", "options.h5")
    assert rows("file.h5") == rows("options.h5")
    write_lines("bad.ini", ["samples = 2", "sample = 3"])
    assert "bad.ini:2" in refused("sweep", "--config", "bad.ini", "-o", "bad.h5")


def test_the_papers_grid_file_is_the_default_grid():
    quick = ["--max-epochs", 2, "-o", "out.h5"]
    nerode("sweep", *quick)
    again = nerode("sweep", "--config", ROOT / "jobs" / "paper.ini", *quick)
    assert "already finished" in again.stderr


def test_a_run_that_throws_becomes_a_row_and_the_rest_go_on():
    write_lines("train.txt", ["3 2", "1 1 0", "0 1 0", "0 1 1"])
    write_lines("test.txt", ["2 2", "1 2 0 0", "0 2 1 1"])
    grid = ["--problems", "train.txt:test.txt,L1", "--methods", "rpni", "--samples", 2]
    assert "runs failed" in nerode("sweep", *grid, "-o", "out.h5", code=1).stderr
    runs = table("out.h5")[0]
    assert set(runs["status"][runs["problem"] == 1]) == {DONE}
    assert runs["status"][0] == FAILED and b"train.txt:2" in runs["reason"][0]


def test_a_run_past_the_time_limit_becomes_a_row():
    grid = ["--problems", "abbadingo:64:1521", "--methods", "exact", "--samples", 1]
    done = nerode("sweep", *grid, "--trials", 1, "--time-limit", 0.05, "-o", "out.h5")
    (run,) = table("out.h5")[0]
    assert run["status"] == TIMED_OUT and run["reason"] and "--time-limit" in done.stderr


@pytest.mark.parametrize(
    ("options", "named"),
    [
        (["--methods", "rpni,guess"], "guess"),
        (["--problems", "L16"], "L16"),
        (["--samples", "0"], "--samples"),
        (["--time-limit", "soon"], "--time-limit"),
    ],
)
def test_bad_options_are_named(options, named):
    assert named in refused("sweep", *options, "-o", "out.h5")
    assert os.listdir() == []


def test_dry_run_writes_nothing():
    forecast = facts(nerode("sweep", *SMALL, "--dry-run", "-o", "out.h5"))
    assert int(forecast["units"]) > 1 and float(forecast["core_hours"]) > 0
    assert os.listdir() == []
