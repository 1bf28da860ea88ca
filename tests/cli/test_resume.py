import os
import resource
import signal
import subprocess
from pathlib import Path

import h5py
import pytest
from kills import items_done, jobs, ranks_of, start, survive_kills, wait_until
from program import (
    ENVIRONMENT,
    MPIRUN,
    NERODE,
    matrix,
    nerode,
    random_strings,
    refused,
    write_lines,
)

ENDLESS = ["gram", "in.txt", "--states", 6, "--dfas", 10**10]


@pytest.fixture
def strings():
    return write_lines("in.txt", random_strings(600))


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["tiles", "streams", "sweep"])
def test_kills_change_no_bit(kind):
    assert survive_kills(*jobs()[kind], kills=3, seed=1) >= 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "ranks", "stop"),
    [
        ("tiles", None, signal.SIGINT),
        ("streams", 2, signal.SIGUSR1),
        ("sweep", None, signal.SIGTERM),
    ],
)
def test_a_signal_saves_the_work_and_the_same_command_resumes(kind, ranks, stop):
    arguments, result = jobs(scale=3)[kind]
    # The launch that makes the file cuts the work: for many threads, into many units.
    launcher = start([*arguments, "--threads", 64])
    wait_until(lambda: os.path.exists("out.h5.partial"), launcher)
    launcher.kill()
    launcher.communicate()

    launcher = start([*arguments, "--threads", 1], ranks)
    wait_until(lambda: items_done() > 0 or any(Path().glob("*.parts/*/*/*[0-9]")), launcher)
    os.kill(ranks_of(launcher)[-1] if ranks else launcher.pid, stop)
    assert launcher.communicate(timeout=60)[1].count("same command resumes") == 1
    assert launcher.returncode == 75 and not os.path.exists("out.h5")

    assert "resuming with" in nerode(*arguments, "-o", "out.h5", ranks=3).stderr
    nerode(*arguments, "-o", "whole.h5")
    assert result("out.h5") == result("whole.h5")
    assert not list(Path().glob("*.partial*"))


def test_a_second_run_and_other_parameters_are_refused_while_unfinished(strings):
    first = start([*ENDLESS, "--threads", 1])
    wait_until(lambda: os.path.exists("out.h5.partial"), first)
    assert "another run" in refused(*ENDLESS, "-o", "out.h5", "--overwrite")
    first.terminate()
    first.communicate()
    before = Path("out.h5.partial").read_bytes()
    assert "seed is 1 there and 2 here" in refused(*ENDLESS, "-o", "out.h5", "--seed", 2)
    assert Path("out.h5.partial").read_bytes() == before

    os.rename("out.h5.partial", "out.h5")
    assert "unfinished" in refused(*ENDLESS, "-o", "out.h5")


def test_a_finished_file_is_neither_redone_nor_mistaken(strings):
    same = ["--dfas", 50, "-o", "out.h5"]
    nerode("gram", strings, *same)
    before = Path("out.h5").read_bytes()
    assert "already finished" in nerode("gram", strings, *same, ranks=2).stderr
    assert "states is universal there and 4 here" in refused("gram", strings, *same, "--states", 4)
    assert "input_hash" in refused("gram", write_lines("other.txt", ["ab"]), *same)
    assert "a gram file, not a sweep" in refused("sweep", "-o", "out.h5")
    assert Path("out.h5").read_bytes() == before

    nerode("gram", "other.txt", *same, "--overwrite")
    assert matrix("out.h5").shape == (1, 1)


def test_files_that_are_not_ours_are_left_alone(strings):
    Path("notes.h5").write_text("notes")
    with h5py.File("foreign.h5", "w") as file:
        file["gram"] = [1]
    nerode("gram", strings, "--dfas", 1, "-o", "newer.h5")
    with h5py.File("newer.h5", "a") as file:
        file.attrs["format_version"] = 99
    for name, reason in [("notes", "not a"), ("foreign", "did not write"), ("newer", "newer Ner")]:
        before = Path(f"{name}.h5").read_bytes()
        assert reason in refused("gram", strings, "-o", f"{name}.h5")
        assert Path(f"{name}.h5").read_bytes() == before
    assert len(os.listdir()) == 4


def test_a_matrix_too_large_for_the_disk_is_refused_with_its_size():
    write_lines("in.txt", ["ab"] * 5_000_000)
    assert "needs 100.0 TB" in nerode("gram", "in.txt", "-o", "out.h5", code=1).stderr
    assert os.listdir() == ["in.txt"]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["tiles", "sweep"])
def test_a_failed_write_is_reported_and_resumed(kind):
    """Past a limit on file size, writes fail as they do on a disk that has filled."""
    arguments, result = jobs()[kind]
    nerode(*arguments, "-o", "whole.h5")
    limit = os.path.getsize("whole.h5") * 3 // 4

    def limit_writes():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    assert "too large" in nerode(*arguments, "-o", "out.h5", code=1, preexec_fn=limit_writes).stderr
    assert not list(Path().glob("out.h5*"))

    launcher = start(arguments)
    wait_until(lambda: os.path.exists("out.h5.partial"), launcher)
    resource.prlimit(launcher.pid, resource.RLIMIT_FSIZE, (limit, limit))
    assert "cannot write out.h5.partial" in launcher.communicate(timeout=120)[1]
    assert launcher.returncode == 1
    nerode(*arguments, "-o", "out.h5")
    assert result("out.h5") == result("whole.h5")


def test_an_error_on_one_rank_ends_all_with_one_message(strings):
    os.mkdir("elsewhere")
    run = [NERODE, "sweep", "--methods", "rpni", "--problems", "t.txt:t.txt", "-qo", "out.h5"]
    write_lines("t.txt", ["2 2", "1 1 0", "0 1 1"])
    ranks = ["-np", "2", *run, ":", "-np", "1", "-wdir", "elsewhere", *run]
    launch = ["timeout", "-k", "5", "60", *MPIRUN, *ranks]
    done = subprocess.run(launch, env=ENVIRONMENT, capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stderr.count("nerode: ") == 1 and "rank 2: " in done.stderr
    assert refused("gram", strings, "--states", 0, "-o", "k.h5", ranks=3).count("nerode: ") == 1
