#!/bin/bash
# A Gram matrix of any size. Options after the two files go to `nerode gram`.
#
#   sbatch --nodes=4 --ntasks-per-node=8 --cpus-per-task=4 --time=1:00:00 \
#       jobs/gram.sbatch train.txt train.h5 --states 2..8
#
#SBATCH --job-name=nerode-gram
#SBATCH --signal=USR1@60
#SBATCH --requeue
#SBATCH --open-mode=append
input=${1:?usage: sbatch gram.sbatch FILE OUT.h5 [options]}
output=${2:?usage: sbatch gram.sbatch FILE OUT.h5 [options]}
export OMP_NUM_THREADS=${SLURM_CPUS_PER_TASK:-1}

srun --mpi="${SLURM_MPI_TYPE:-pmix}" --kill-on-bad-exit=1 --cpus-per-task="$OMP_NUM_THREADS" \
  --cpu-bind=threads "${NERODE:-nerode}" gram "$input" -o "$output" "${@:3}"
status=$?

# 75: saved on the warning signal. 138: signalled while it started. 137, 143: a rank was killed,
# which is worth another try only if there is unfinished work.
unfinished=$(readlink -f -- "$output").partial
if [[ $status =~ ^(75|138)$ || ($status =~ ^(137|143)$ && -e $unfinished) ]] &&
  ((${SLURM_RESTART_COUNT:-0} < ${MAX_REQUEUES:-50})); then
  scontrol requeue "$SLURM_JOB_ID"
fi
exit $status
