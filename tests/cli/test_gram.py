import math
import os
import pty
import subprocess
from pathlib import Path

import h5py
import numpy as np
import pytest
from program import (
    ENVIRONMENT,
    command,
    facts,
    matrix,
    nerode,
    random_strings,
    refused,
    write_lines,
)


def test_exact_values_labels_and_provenance():
    write_lines("in.txt", ["3 2", "1 2 0 1", "0 2 1 0", "-1 0"])
    nerode("gram", "in.txt", "--states", 3, "--estimator", "exact", "--double", "-o", "k.h5")
    with h5py.File("k.h5") as file:
        assert file["gram"].dtype == np.float64
        assert file["gram"][0, 1] * 5832 == pytest.approx(2052, abs=1e-9)
        assert list(file["labels"]) == [1, 0, -1]
        assert list(file["alphabet"].asstr()) == ["0", "1"]
        made = dict(file.attrs)
    assert (made["format"], made["format_version"], made["states"]) == ("nerode-gram", 2, "3")
    assert made["error_bound"] == 0 and made["ranks"] == 1 and made["seconds"] > 0
    assert {"version", "input_hash", "threads", "vector_target", "seed"} <= made.keys()
    assert sorted(os.listdir()) == ["in.txt", "k.h5"]


@pytest.mark.parametrize(("estimator", "constant"), [("collision", 0.5), ("acceptance", 12)])
def test_epsilon_and_alpha_choose_the_number_of_dfas(estimator, constant):
    write_lines("in.txt", ["ab", "ba"])
    bound = ["--epsilon", 0.1, "--alpha", 0.01]
    nerode("gram", "in.txt", "--estimator", estimator, *bound, "-o", "k.h5")
    with h5py.File("k.h5") as file:
        assert file.attrs["dfas"] == math.ceil(constant * math.log(200) / 0.01)
        assert 0.099 < file.attrs["error_bound"] <= 0.1


def test_logarithms_are_unnormalised():
    write_lines("in.txt", ["ab", "ba", "ab"])
    nerode("gram", "in.txt", "--log", "--estimator", "exact", "-o", "k.h5")
    assert np.exp(matrix("k.h5")[0]) == pytest.approx([1 + 1 + 32, 1 + 26, 1 + 1 + 32])


@pytest.mark.parametrize("kernel", [[], ["--states", "2..5", "--estimator", "acceptance"]])
def test_same_bits_for_any_ranks_threads_and_target(kernel):
    strings = random_strings(1300)
    write_lines("in.txt", strings)
    write_lines("some.txt", strings[700:1250])
    options = ["--dfas", 100, *kernel]
    nerode("gram", "in.txt", *options, "--threads", 1, "-o", "one.h5")
    whole = matrix("one.h5")
    assert whole.dtype == np.float32 and (whole == whole.T).all()
    assert np.linalg.eigvalsh(whole[:600, :600].astype(float)).min() > -1e-4

    slowest = refused("gram", "in.txt", "--vector-target", "none").split()[-1]
    nerode("gram", "in.txt", *options, "--threads", 16, "--vector-target", slowest, "-o", "slow.h5")
    nerode("gram", "in.txt", *options, "--threads", 2, "-o", "ranks.h5", ranks=3)
    nerode("gram", "some.txt", "--against", "in.txt", *options, "-o", "some.h5", ranks=2)
    assert (matrix("slow.h5") == whole).all()
    assert (matrix("ranks.h5") == whole).all()
    assert (matrix("some.h5") == whole[700:1250]).all()


def test_two_strings_from_standard_input_use_eight_ranks():
    options = ["-", "--states", 4, "--epsilon", 0.002, "--threads", 1]
    nerode("gram", *options, "-o", "one.h5", stdin="ab\nba\n")
    nerode("gram", *options, "-o", "many.h5", stdin="ab\nba\n", ranks=8)
    assert (matrix("many.h5") == matrix("one.h5")).all()
    assert matrix("one.h5")[0, 1] == pytest.approx(339968 / 1048576, rel=0.002)
    with h5py.File("many.h5") as file:
        assert file.attrs["tile_parts"] >= 8


@pytest.mark.parametrize(
    ("options", "named"),
    [
        (["--states", "0"], "--states"),
        (["--states", "5..2"], "--states"),
        (["--states", "many"], "--states"),
        (["--states"], "--states"),
        (["--epsilon", "0"], "--epsilon"),
        (["--epsilon", "1e-9"], "--epsilon"),
        (["--alpha", "2"], "--alpha"),
        (["--dfas", "-5"], "--dfas"),
        (["--dfas", "5", "--epsilon", "0.1"], "--dfas"),
        (["--estimator", "guess"], "--estimator"),
        (["--estimator", "exact", "--states", "9"], "core-hours"),
        (["--threads", "0"], "--threads"),
        (["--seed", "1", "--seed", "2"], "--seed"),
        (["--stat", "3"], "--stat"),
        (["--against", "missing.txt"], "missing.txt"),
        (["extra.txt"], "extra.txt"),
    ],
)
def test_bad_options_are_named(options, named):
    assert named in refused("gram", write_lines("in.txt", ["ab", "b"]), *options, "-o", "k.h5")
    assert os.listdir() == ["in.txt"]


def test_the_input_is_never_the_output():
    write_lines("in.txt", ["ab"])
    assert "also an input" in refused("gram", "in.txt", "-o", "./in.txt", "--overwrite")
    assert Path("in.txt").read_text() == "ab\n"


def test_dry_run_writes_nothing():
    write_lines("in.txt", random_strings(1024))
    forecast = facts(nerode("gram", "in.txt", "--dry-run", "--dfas", 100, "-o", "k.h5"))
    assert forecast["disk"] == "4.2 MB"
    assert int(forecast["units"]) >= 1 and float(forecast["core_hours"]) > 0
    assert os.listdir() == ["in.txt"]


def test_progress_is_a_bar_on_a_terminal_and_lines_in_a_log():
    write_lines("in.txt", ["ab", "b"])
    logged = nerode("gram", "in.txt", "-o", "log.h5")
    assert "100%" in logged.stderr and "left\n" in logged.stderr and logged.stdout == ""
    assert nerode("gram", "in.txt", "-o", "quiet.h5", "--quiet").stderr == ""

    screen, terminal = pty.openpty()
    subprocess.run(command("gram", "in.txt", "-o", "bar.h5"), stderr=terminal, env=ENVIRONMENT)
    os.close(terminal)
    assert b"\r[####" in os.read(screen, 1 << 16)
    os.close(screen)
