"""A stored file gives the right answer or says that it is damaged."""

import os
import random
import shutil
import subprocess
from pathlib import Path

import h5py
import pytest
from program import NERODE, nerode, random_strings, refused, write_lines

# For each file: the command that makes it, and one that reads all of it.
KINDS = {
    "dfa": (["learn", "t.csv"], ["predict", "f.h5", "t.csv"]),
    "net": (
        ["learn", "t.csv", "--method", "rnn2", "--max-epochs", 20],
        ["predict", "f.h5", "t.csv"],
    ),
    "svm": (["learn", "t.csv", "--method", "svm"], ["predict", "f.h5", "t.csv"]),
    "gram": (
        ["gram", "t.csv", "--states", 3, "--dfas", 50],
        ["export", "f.h5", "--format", "libsvm", "-o", "-"],
    ),
    "sweep": (
        ["sweep", "--problems", "L1,L4", "--methods", "rpni"],
        ["report", "f.h5", "--format", "csv"],
    ),
}


def make(kind):
    write_lines("t.csv", [f"{s},{int('aa' in s)}" for s in random_strings(60, 1, 8)])
    making, reading = KINDS[kind]
    nerode(*making, "-o", "f.h5")
    return reading


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "flips"), [("dfa", 120), ("net", 110), ("svm", 110), ("gram", 330), ("sweep", 330)]
)
def test_a_flipped_bit_gives_no_wrong_answer_crash_or_hang(kind, flips):
    reading = make(kind)
    right = nerode(*reading).stdout
    whole = Path("f.h5").read_bytes()
    draw = random.Random(kind)
    # Both ends, where the signature and the seal are, and then anywhere.
    places = [*range(4), *range(len(whole) - 32, len(whole), 4)]
    for place in places + draw.sample(range(len(whole)), flips - len(places)):
        damaged = bytearray(whole)
        damaged[place] ^= 1 << draw.randrange(8)
        Path("f.h5").write_bytes(damaged)
        done = subprocess.run([NERODE, *reading], capture_output=True, text=True, timeout=60)
        if done.returncode == 0:
            assert done.stdout == right, place
        else:
            assert done.returncode == 2 and "f.h5 is damaged" in done.stderr, (place, done.stderr)


@pytest.mark.parametrize(
    ("kind", "dataset"),
    [("svm", "svm/weights"), ("gram", "gram"), ("gram", "labels"), ("sweep", "runs")],
)
def test_another_program_may_add_to_a_file_but_not_change_it(kind, dataset):
    reading = make(kind)
    right = nerode(*reading).stdout
    with h5py.File("f.h5", "r+") as file:
        file.attrs["project"] = "mine"
        file["notes"] = [1, 2, 3]
    assert nerode(*reading).stdout == right
    with h5py.File("f.h5", "r+") as file:
        file[dataset][...] = file[dataset][...][::-1]
    assert "f.h5 is damaged" in refused(*reading)
    assert "f.h5 is damaged" in refused("report", "f.h5")


def test_a_repacked_matrix_is_still_read_and_a_cut_one_is_not():
    reading = make("gram")
    right = nerode(*reading).stdout
    os.rename("f.h5", "plain.h5")
    subprocess.run(["h5repack", "-f", "gram:GZIP=4", "plain.h5", "f.h5"], check=True)
    assert nerode(*reading).stdout == right
    Path("f.h5").write_bytes(Path("plain.h5").read_bytes()[:-3000])
    assert "f.h5 is damaged" in refused(*reading)


@pytest.mark.parametrize(
    "kernel", [["--states", "2..4"], [], ["--log"], ["--estimator", "acceptance"]]
)
def test_a_matrix_that_plain_code_disagrees_with_gets_no_name(kernel):
    write_lines("s.txt", ["abab", "ba", "bbab"])
    making = ["gram", "s.txt", *kernel, "--dfas", 300, "-o", "f.h5"]
    nerode(*making)
    shutil.move("f.h5", "f.h5.partial")
    with h5py.File("f.h5.partial", "r+") as file:
        file["gram"][2, 0] *= 1.0001
    assert "entry (2, 0)" in nerode(*making, code=1).stderr
    assert not os.path.exists("f.h5")


def test_a_kill_just_before_the_name_is_given_loses_nothing():
    reading = make("gram")
    right = nerode(*reading).stdout
    os.rename("f.h5", "f.h5.partial")
    nerode(*KINDS["gram"][0], "-o", "f.h5")
    assert nerode(*reading).stdout == right
