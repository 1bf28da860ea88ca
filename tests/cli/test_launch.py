"""What a launcher's variables do and do not prove. test_slurm.py has the real thing."""

import os

import pytest
from program import ENVIRONMENT, WHOLE_STACKS, nerode, refused, write_lines

GRAM = ["gram", "s.txt", "--states", 2, "--dfas", 5, "-o", "g.h5"]
TASK = {"SLURM_STEP_NUM_TASKS": "4", "SLURM_PROCID": "0"}


@pytest.fixture(autouse=True)
def strings(in_empty_folder):
    write_lines("s.txt", ["ab", "b"])


def test_srun_without_mpi_is_refused_only_where_ranks_work_together():
    assert "--mpi=pmix" in refused(*GRAM, env=ENVIRONMENT | TASK)
    assert nerode("--version", env=ENVIRONMENT | TASK).stdout.startswith("nerode")
    nerode("generate", "L1", "-o", "p", env=ENVIRONMENT | TASK | {"SLURM_PROCID": "3"})
    assert os.path.exists("p/train.txt")


def test_tasks_that_mpi_finds_alone_are_refused_once():
    step = ENVIRONMENT | {"PMI_SIZE": "2", "ASAN_OPTIONS": WHOLE_STACKS}
    tasks = [step | {"PMI_RANK": str(rank)} for rank in range(2)]
    messages = "".join(refused(*GRAM, env=task) for task in tasks)
    assert messages.count("nerode: ") == 1 and "--mpi=pmix" in messages
    assert os.listdir() == ["s.txt"]


@pytest.mark.parametrize("reason", [{"SLURM_STEP_NUM_TASKS": "1"}, {"NERODE_MPI": "0"}])
def test_a_ranks_variables_alone_start_no_mpi(reason):
    inherited = ENVIRONMENT | TASK | {"PMIX_RANK": "0", "OMPI_MCA_pml": "none_such"} | reason
    assert "ranks: 1" in nerode(*GRAM, env=inherited).stderr


def test_under_mpirun_one_rank_speaks_without_mpi():
    assert nerode("--version", ranks=3).stdout.count("nerode") == 1
    assert refused("predict", "--nothing", ranks=3).count("nerode: ") == 1
