#!/bin/bash
# Beam search with every rank on one sample. It widens until it has clearly found the target or the
# warning signal comes, and then writes its best automaton. Options go to `nerode learn`.
#
#   sbatch --nodes=2 --ntasks-per-node=4 --cpus-per-task=8 --time=4:00:00 \
#       jobs/beam.sbatch train.txt model.dot --time-limit 14000
#
#SBATCH --job-name=nerode-beam
#SBATCH --signal=USR1@60
input=${1:?usage: sbatch beam.sbatch FILE MODEL [options]}
model=${2:?usage: sbatch beam.sbatch FILE MODEL [options]}
export OMP_NUM_THREADS=${SLURM_CPUS_PER_TASK:-1}

srun --mpi="${SLURM_MPI_TYPE:-pmix}" --kill-on-bad-exit=1 --cpus-per-task="$OMP_NUM_THREADS" \
  --cpu-bind=threads "${NERODE:-nerode}" learn "$input" --method beam -o "$model" "${@:3}"
