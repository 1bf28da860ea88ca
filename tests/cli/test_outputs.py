"""No command loses a file, a result or a permission."""

import fcntl
import mmap
import os
import resource
import signal
import stat
import subprocess
from pathlib import Path

import h5py
import pytest
from kills import start, wait_until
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

GRAM = ["gram", "t.csv", "--states", 3, "--dfas", 20]
ENDLESS = ["gram", "t.csv", "--states", 6, "--dfas", 10**10, "--threads", 1]


@pytest.fixture(autouse=True)
def table(in_empty_folder):
    write_lines("t.csv", [f"{s},{int('aa' in s)}" for s in random_strings(40, 1, 8)])


@pytest.fixture
def unfinished():
    job = start(ENDLESS)
    wait_until(lambda: os.path.exists("out.h5.partial"), job)
    job.kill()
    job.communicate()
    return Path("out.h5.partial").read_bytes()


def test_a_refused_command_leaves_unfinished_work_alone(unfinished):
    write_lines("huge.txt", ["ab"] * 5_000_000)
    nerode("gram", "huge.txt", "-o", "out.h5", "--overwrite", code=1)
    assert "unfinished work" in refused("report", "out.h5", "-o", "out.h5.partial", "--overwrite")
    assert Path("out.h5.partial").read_bytes() == unfinished


@pytest.mark.parametrize(
    ("words", "name"), [(["learn", "t.csv"], "m.dot"), (["learn", "t.csv"], "m.h5"), (GRAM, "g.h5")]
)
def test_a_link_is_followed_and_a_private_file_stays_private(words, name):
    os.mkdir("store")
    os.symlink(f"store/{name}", name)
    nerode(*words, "-o", name)
    os.chmod(name, 0o600)
    nerode(*words, "-o", name, "--overwrite")
    assert os.path.islink(name) and os.listdir("store") == [name]
    assert stat.S_IMODE(os.stat(name).st_mode) == 0o600
    nerode("report", name)


def test_a_dash_is_standard_output():
    nerode("learn", "t.csv", "-o", "m.dot")
    assert nerode("learn", "t.csv", "-o", "-").stdout == Path("m.dot").read_text()
    assert nerode("report", "m.dot", "-o", "-").stdout == nerode("report", "m.dot").stdout
    for words in [GRAM, ["sweep"], ["generate", "L1"], ["learn", "t.csv", "--method", "svm"]]:
        assert "-o -" in refused(*words, "-o", "-")
    assert sorted(os.listdir()) == ["m.dot", "t.csv"]


def test_the_next_run_clears_what_a_kill_left():
    write_lines("many.txt", random_strings(3000))
    nerode("gram", "many.txt", "--states", 2, "--dfas", 7, "-o", "g.h5")
    exporting = ["export", "g.h5", "--format", "libsvm", "-o", "k.txt"]
    with subprocess.Popen(command(*exporting), env=ENVIRONMENT, stderr=subprocess.DEVNULL) as job:
        wait_until(lambda: list(Path().glob("k.txt*")), job)
        job.kill()
    nerode("report", "g.h5", "-o", "k.txt", "--overwrite")
    assert [path.name for path in Path().glob("k.txt*")] == ["k.txt"]
    assert Path("k.txt").read_text() == nerode("report", "g.h5").stdout


def searching(ranks=None):
    """A search that goes on, and has its first model on disk."""
    nerode("generate", "abbadingo:64:800", "-o", "p")
    words = command(
        "learn", "p/train.txt", "--method", "beam", "--threads", 1, "-o", "m.dot", ranks=ranks
    )
    job = subprocess.Popen(
        words, env=ENVIRONMENT, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )
    wait_until(lambda: os.path.exists("m.dot.partial.dot"), job)
    return job


def fits_its_sample(model):
    return float(facts(nerode("score", model, "p/train.txt"))["accuracy"]) == 1


def test_a_model_whose_name_was_taken_meanwhile_gets_another():
    job = searching()
    Path("m.dot").write_text("mine")
    job.terminate()
    assert "the model is in m.1.dot" in job.communicate()[1]
    assert Path("m.dot").read_text() == "mine" and fits_its_sample("m.1.dot")


def test_a_killed_search_leaves_its_best_model_until_the_next_one_ends():
    job = searching()
    job.kill()
    job.communicate()
    assert fits_its_sample("m.dot.partial.dot")
    Path("m.dot.partial.dot.nerode.tmp").touch()  # As a kill in the middle of a write leaves.
    nerode("learn", "p/train.txt", "-o", "m.dot", "--effort", 0.1)
    assert [path.name for path in Path().glob("m.*")] == ["m.dot"]


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopping_mpirun_leaves_the_model(stop):
    job = searching(ranks=2)
    job.send_signal(stop)
    job.communicate(timeout=60)
    assert fits_its_sample("m.dot")


@pytest.mark.slow
def test_a_run_that_ran_out_of_memory_is_tried_again():
    write_lines(
        "long.csv", [f"{s},{n % 2}" for n, s in enumerate(random_strings(2, 4_000_000, 4_000_000))]
    )
    grid = [
        "sweep",
        "--problems",
        "long.csv:long.csv,L1",
        "--methods",
        "rnn1",
        "--hidden",
        16,
        "--max-epochs",
        1,
    ]
    grid += ["--samples", 1, "--trials", 1, "--threads", 1, "-o", "s.h5"]

    def limit_memory():
        resource.setrlimit(resource.RLIMIT_DATA, (300 << 20, 300 << 20))

    assert "1 of 2 runs ran out of memory" in nerode(*grid, code=1, preexec_fn=limit_memory).stderr
    assert "resuming with 1 done" in nerode(*grid).stderr
    with h5py.File("s.h5") as file:
        assert list(file["runs"]["status"]) == [1, 1]


def test_the_lock_is_one_that_holds_across_nodes():
    with open("g.h5.partial.lock", "w") as lock:
        fcntl.lockf(lock, fcntl.LOCK_EX)
        assert "another run" in refused(*GRAM, "-o", "g.h5")


@pytest.mark.parametrize(("rows", "columns"), [(3, 1100), (1100, 5), (7, 9), (511, 513)])
def test_no_two_writers_share_a_page(rows, columns):
    strings = random_strings(1100)
    write_lines("rows", strings[:rows])
    write_lines("columns", strings[:columns])
    nerode("gram", "rows", "--against", "columns", *GRAM[2:], "-o", "g.h5")
    nerode("gram", write_lines("all", strings), *GRAM[2:], "-o", "all.h5")
    assert (matrix("g.h5") == matrix("all.h5")[:rows, :columns]).all()
    with h5py.File("g.h5") as file:
        stored = file["gram"].id
        for chunk in map(stored.get_chunk_info, range(stored.get_num_chunks())):
            assert chunk.byte_offset % mmap.PAGESIZE == chunk.size % mmap.PAGESIZE == 0


def test_a_running_job_is_reported_whatever_hdf5s_locks_are_set_to(monkeypatch):
    monkeypatch.setitem(ENVIRONMENT, "HDF5_USE_FILE_LOCKING", "TRUE")
    job = start(ENDLESS)
    try:
        while "units:" not in job.stderr.readline():
            assert job.poll() is None
        assert "unfinished" in nerode("report", "out.h5").stdout
    finally:
        job.kill()
        job.communicate()
