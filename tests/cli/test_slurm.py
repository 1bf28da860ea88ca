"""Submits the scripts in jobs/ to a real SLURM."""

import os
from pathlib import Path

import h5py
import pytest
from kills import items_done, jobs
from program import ROOT, nerode
from slurm_cluster import obstacle, running_cluster, wait_for

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def cluster():
    if reason := obstacle():
        pytest.skip(f"cannot start SLURM: {reason}")
    with running_cluster() as running:
        yield running


def log():
    return Path("job.log").read_text() if os.path.exists("job.log") else ""


def test_a_sweep_requeues_on_the_warning_signal_and_reports(cluster):
    (_, *options), result = jobs(scale=8)["sweep"]
    options += ["--config", ROOT / "jobs" / "paper.ini"]
    job = cluster.submit(ROOT / "jobs" / "sweep.sbatch", "out.h5", *options)
    wait_for(lambda: items_done() > 0)
    cluster.run("scancel", "--signal=USR1", job)
    nerode("sweep", *options, "-o", "alone.h5")

    ended = cluster.wait_for_end(job)
    assert (ended["JobState"], ended["Restarts"]) == ("COMPLETED", "1"), log()
    assert "resuming with" in log() and "Table 3" in log()
    assert result("out.h5") == result("alone.h5")


def test_a_gram_matrix_requeues_on_the_signal_and_when_its_ranks_die(cluster):
    (_, strings, *options), result = jobs(scale=6)["tiles"]
    job = cluster.submit(ROOT / "jobs" / "gram.sbatch", strings, "out.h5", *options)
    wait_for(lambda: log().count("units: ") == 1)
    cluster.run("scancel", "--signal=USR1", job)
    wait_for(lambda: log().count("units: ") == 2)
    cluster.run("scancel", "--signal=KILL", cluster.run("squeue", "--steps", "-ho%i").split()[0])
    nerode("gram", strings, *options, "-o", "alone.h5")

    ended = cluster.wait_for_end(job)
    assert (ended["JobState"], ended["Restarts"]) == ("COMPLETED", "2"), log()
    assert result("out.h5") == result("alone.h5")
    with h5py.File("out.h5") as file:
        assert [file.attrs[name] for name in ["ranks", "threads", "launches"]] == [2, 2, 3]


def test_bad_input_fails_the_job_without_a_requeue(cluster):
    ended = cluster.wait_for_end(cluster.submit(ROOT / "jobs" / "gram.sbatch", "none.txt", "k.h5"))
    assert (ended["JobState"], ended["Restarts"], ended["ExitCode"]) == ("FAILED", "0", "2:0")
    assert log().count("nerode: ") == 1


def test_beam_search_on_two_nodes_equals_one_process(cluster):
    nerode("generate", "abbadingo:32:700", "-o", "problem")
    script = ROOT / "jobs" / "beam.sbatch"
    job = cluster.submit(script, "problem/train.txt", "ranks.dot", "--width", 50)
    nerode("learn", "problem/train.txt", "--method", "beam", "--width", 50, "-o", "alone.dot")
    assert cluster.wait_for_end(job)["JobState"] == "COMPLETED", log()
    assert Path("ranks.dot").read_text() == Path("alone.dot").read_text()
