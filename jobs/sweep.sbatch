#!/bin/bash
# A sweep, and then its tables in the job's log. Options after the file go to `nerode sweep`.
#
#   sbatch --nodes=2 --ntasks-per-node=8 --cpus-per-task=4 --time=1:00:00 \
#       jobs/sweep.sbatch grid.h5 --config jobs/paper.ini --samples 1000
#
#SBATCH --job-name=nerode-sweep
#SBATCH --signal=USR1@60
#SBATCH --requeue
#SBATCH --open-mode=append
output=${1:?usage: sbatch sweep.sbatch OUT.h5 [options]}
nerode=${NERODE:-nerode}
export OMP_NUM_THREADS=${SLURM_CPUS_PER_TASK:-1}

srun --mpi="${SLURM_MPI_TYPE:-pmix}" --kill-on-bad-exit=1 --cpus-per-task="$OMP_NUM_THREADS" \
  --cpu-bind=threads "$nerode" sweep -o "$output" "${@:2}"
status=$?

# 75: saved on the warning signal. 138: signalled while it started. 137, 143: a rank was killed,
# which is worth another try only if there is unfinished work.
unfinished=$(readlink -f -- "$output").partial
if [[ $status =~ ^(75|138)$ || ($status =~ ^(137|143)$ && -e $unfinished) ]] &&
  ((${SLURM_RESTART_COUNT:-0} < ${MAX_REQUEUES:-50})); then
  scontrol requeue "$SLURM_JOB_ID"
elif ((status <= 1)) && [[ -e $output && ! -e $unfinished ]]; then # 1: some runs failed.
  "$nerode" report "$output" || exit
fi
exit $status
