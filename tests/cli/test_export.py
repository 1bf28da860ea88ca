import subprocess
from pathlib import Path

import numpy as np
import pytest
from program import matrix, nerode, random_strings, refused, write_lines


def write_ends_in_a(name, count, seed):
    strings = random_strings(count, 1, 10, seed=seed)
    return write_lines(name, [f"{string},{int(string[-1] == 'a')}" for string in strings])


@pytest.mark.parametrize("options", [[], ["--double", "--against", "other"]])
def test_npy_holds_the_same_bits(options):
    write_lines("other", random_strings(7, seed=2))
    nerode("gram", write_lines("in", random_strings(30)), "-o", "g.h5", "--dfas", 200, *options)
    nerode("export", "g.h5", "--format", "npy", "-o", "g.npy")
    np.testing.assert_array_equal(np.load("g.npy"), matrix("g.h5"), strict=True)
    assert "--overwrite" in refused("export", "g.h5", "--format", "npy", "-o", "g.npy")
    assert "--format" in refused("export", "g.h5", "--format", "csv", "-o", "g.csv")


def test_libsvm_trains_and_predicts_from_it():
    kernel = ["--states", "2..4", "--dfas", 1000]
    nerode("gram", write_ends_in_a("train", 120, 1), "-o", "train.h5", *kernel)
    nerode("gram", write_ends_in_a("test", 50, 2), "--against", "train", "-o", "test.h5", *kernel)
    for name in ["train", "test"]:
        nerode("export", f"{name}.h5", "--format", "libsvm", "-o", f"{name}.svm")
    rows = [line.split()[2:] for line in Path("test.svm").read_text().splitlines()]
    entries = np.array([[cell.split(":")[1] for cell in row] for row in rows], dtype=np.float32)
    np.testing.assert_array_equal(entries, matrix("test.h5"))
    subprocess.run(["svm-train", "-q", "-t", "4", "-c", "100", "train.svm", "model"], check=True)
    predicting = ["svm-predict", "test.svm", "model", "answers"]
    assert "(50/50)" in subprocess.check_output(predicting, text=True)


def test_unlabelled_training_rows_make_no_third_class():
    nerode("gram", write_lines("in", ["a,1", "b,?", "ab,0"]), "-o", "g.h5", "--states", 2)
    assert "left out" in nerode("export", "g.h5", "--format", "libsvm", "-o", "out").stderr
    assert [line[:6] for line in Path("out").read_text().splitlines()] == ["+1 0:1", "-1 0:3"]


def test_logarithms_are_no_kernel_for_libsvm():
    nerode("gram", write_lines("s.txt", ["", "ab"]), "--log", "--dfas", 10, "-o", "log.h5")
    assert "--log" in refused("export", "log.h5", "--format", "libsvm", "-o", "k.libsvm")
