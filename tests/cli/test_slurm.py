"""Submits the scripts in jobs/ to a real SLURM."""

import os
import pty
import subprocess
from pathlib import Path

import h5py
import pytest
from kills import items_done, jobs
from program import NERODE, ROOT, matrix, nerode, random_strings, write_lines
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


# SLURM fills the first node, so this puts seven tasks there and one on the second.
UNEVEN = ["--ntasks=8"]


def test_bad_input_fails_the_job_without_a_requeue(cluster):
    job = cluster.submit(ROOT / "jobs" / "gram.sbatch", "none.txt", "k.h5", shape=UNEVEN)
    ended = cluster.wait_for_end(job)
    assert (ended["JobState"], ended["Restarts"], ended["ExitCode"]) == ("FAILED", "0", "2:0")
    assert log().count("nerode: ") == 1


def test_unevenly_placed_ranks_make_the_same_matrix(cluster):
    assert (
        cluster.run("srun", "--nodes=2", *UNEVEN, "printenv", "SLURM_STEP_TASKS_PER_NODE").split()[
            0
        ]
        == "7,1"
    )
    options = [write_lines("s.txt", random_strings(1100)), "--states", 4, "--dfas", 500]
    job = cluster.submit(
        ROOT / "jobs" / "gram.sbatch", options[0], "ranks.h5", *options[1:], shape=UNEVEN
    )
    nerode("gram", *options, "-o", "alone.h5")
    assert cluster.wait_for_end(job)["JobState"] == "COMPLETED", log()
    assert "ranks: 8" in log() and (matrix("ranks.h5") == matrix("alone.h5")).all()


def test_an_mpi_that_finds_each_task_alone_is_refused_without_a_requeue(cluster, monkeypatch):
    # Open MPI 5 does so under pmi2, and version 4 does if it cannot see SLURM.
    hiding = "".join(
        f" -u SLURM_{name}" for name in ["JOBID", "JOB_ID", "NODELIST", "STEP_ID", "STEPID"]
    )
    write_lines(
        "wrapper",
        ["#!/bin/sh", f'exec env{hiding} OMPI_MCA_ess_singleton_isolated=1 {NERODE} "$@"'],
    )
    os.chmod("wrapper", 0o755)
    monkeypatch.setitem(cluster.environment, "NERODE", os.path.abspath("wrapper"))
    monkeypatch.setitem(cluster.environment, "SLURM_MPI_TYPE", "pmi2")
    job = cluster.submit(
        ROOT / "jobs" / "gram.sbatch", write_lines("s.txt", ["ab"]), "k.h5", shape=UNEVEN
    )
    ended = cluster.wait_for_end(job)
    assert (ended["JobState"], ended["Restarts"], ended["ExitCode"]) == ("FAILED", "0", "2:0"), (
        log()
    )
    assert log().count("nerode: ") == 1 and "--mpi=pmix" in log()


@pytest.mark.parametrize("mpi", ["pmix", "none"])
def test_commands_work_in_an_interactive_shell(cluster, mpi):
    write_lines("s.txt", ["ab", "b"])
    gram = f"{NERODE} gram s.txt --states 2 --threads 1"
    typed = [f"{NERODE} --version >version", f"{gram} -o a.h5", f"{gram} -o b.h5"]
    typed += [f"srun --overlap --mpi=pmix {gram} -o ranks.h5"]
    keyboard, terminal = pty.openpty()
    os.write(keyboard, (" && ".join(typed) + "; exit\n").encode())
    shell = ["srun", f"--mpi={mpi}", "--nodes=2", *UNEVEN, "--pty", "bash", "--norc"]
    try:
        subprocess.run(
            [*cluster.enter, *shell],
            stdin=terminal,
            stdout=terminal,
            env=cluster.environment,
            timeout=120,
            check=True,
        )
    finally:
        os.close(keyboard)
        os.close(terminal)
    assert Path("version").read_text().startswith("nerode ")
    for name, ranks in [("a.h5", 1), ("b.h5", 1), ("ranks.h5", 8)]:
        with h5py.File(name) as file:
            assert file.attrs["ranks"] == ranks


def test_beam_search_on_two_nodes_equals_one_process(cluster):
    nerode("generate", "abbadingo:32:700", "-o", "problem")
    script = ROOT / "jobs" / "beam.sbatch"
    job = cluster.submit(script, "problem/train.txt", "ranks.dot", "--width", 50)
    nerode("learn", "problem/train.txt", "--method", "beam", "--width", 50, "-o", "alone.dot")
    assert cluster.wait_for_end(job)["JobState"] == "COMPLETED", log()
    assert Path("ranks.dot").read_text() == Path("alone.dot").read_text()


def test_the_default_learner_requeues_on_the_signal_and_resumes(cluster):
    nerode("generate", "abbadingo:64:800", "-o", "problem")
    script = ROOT / "jobs" / "learn.sbatch"
    job = cluster.submit(script, "problem/train.txt", "m.dot", "--effort", 8)
    wait_for(lambda: os.path.exists("m.dot.partial.dot"))
    cluster.run("scancel", "--signal=USR1", job)
    ended = cluster.wait_for_end(job)
    assert (ended["JobState"], ended["Restarts"]) == ("COMPLETED", "1"), log()
    assert "resuming from" in log() and [path.name for path in Path().glob("m.*")] == ["m.dot"]
