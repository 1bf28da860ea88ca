import os
from pathlib import Path

import h5py
import pytest
from kills import start, wait_until
from program import matrix, nerode, random_strings, refused, write_lines

OF_THE_RUN = {"seconds", "launches", "ranks", "threads", "tile_side", "tile_parts"}


def contents(path):
    with h5py.File(path) as file:
        said = {k: v for k, v in file.attrs.items() if k not in OF_THE_RUN and "checksum" not in k}
        return said, [file[name][:].tobytes() for name in ("gram", "labels", "strings/symbols")]


@pytest.mark.parametrize(
    ("old", "new", "kernel", "threads"),
    [
        (3, 40, ["--epsilon", 0.1], 1),
        (512, 513, ["--prior", "motif", "--dfas", 30, "--double"], 1),
        (700, 1700, ["--dfas", 40, "--estimator", "acceptance"], 1),
        (1100, 1300, ["--states", 3, "--dfas", 20_000], 32),
    ],
)
def test_an_extended_matrix_equals_one_from_nothing(old, new, kernel, threads):
    lines = ["string,label", *(f"{s},{s.count('a') % 2}" for s in random_strings(new, 1))]
    nerode("gram", write_lines("old.csv", lines[: old + 1]), *kernel, "-o", "k.h5", "--extend")
    write_lines("new.csv", lines)
    nerode("gram", "new.csv", "--extend", "--threads", threads, "-o", "k.h5")
    nerode("gram", "new.csv", *kernel, "-o", "whole.h5")
    assert contents("k.h5") == contents("whole.h5")
    assert "already finished" in nerode("gram", "new.csv", *kernel, "--extend", "-o", "k.h5").stderr


def test_what_cannot_be_extended_is_refused_and_left_alone():
    nerode("gram", write_lines("old.txt", ["ab", "ba"]), "--dfas", 9, "-o", "k.h5")
    before = Path("k.h5").read_bytes()
    for strings, options, message in [
        (["ab", "bb", "a"], [], "new.txt:2"),
        (["ab"], [], "all 2 strings"),
        (["ab", "ba", "c"], [], "--alphabet-size 2"),
        (["ab", "ba", "a"], ["--prior", "motif"], "--prior differs"),
        (["ab", "ba", "a"], ["--overwrite"], "--overwrite"),
    ]:
        write_lines("new.txt", strings)
        assert message in refused("gram", "new.txt", "--extend", *options, "-o", "k.h5")
    assert Path("k.h5").read_bytes() == before and len(os.listdir()) == 3


def test_a_new_symbol_is_fine_where_entries_do_not_depend_on_the_alphabet():
    nerode("gram", write_lines("old.txt", ["bc", "cb"]), "--states", 3, "-o", "k.h5")
    nerode("gram", write_lines("new.txt", ["bc", "cb", "ab"]), "--extend", "-o", "k.h5", ranks=2)
    nerode("gram", "new.txt", "--states", 3, "-o", "whole.h5")
    assert contents("k.h5") == contents("whole.h5")


@pytest.mark.slow
def test_a_killed_extension_keeps_the_old_matrix_and_resumes():
    strings = random_strings(60)
    kernel = ["--states", 3, "--dfas", 8_000_000]
    nerode("gram", write_lines("old.txt", strings[:20]), *kernel, "-o", "out.h5")
    extending = ["gram", write_lines("new.txt", strings), "--extend"]
    launcher = start([*extending, "--threads", 8])
    wait_until(lambda: any(Path().glob("*.parts/*/*/*[0-9]")), launcher)
    launcher.kill()
    launcher.communicate()
    assert matrix("out.h5").shape == (20, 20)
    assert "resuming with" in nerode(*extending, "-o", "out.h5").stderr
    nerode("gram", "new.txt", *kernel, "-o", "whole.h5")
    assert contents("out.h5") == contents("whole.h5")
