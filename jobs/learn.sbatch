#!/bin/bash
# The default learner with every rank on one sample. --effort is its work, in the seconds of one
# core. After the warning signal or a kill, the job requeues and goes on with the effort left.
#
#   sbatch --nodes=2 --ntasks-per-node=4 --cpus-per-task=8 --time=4:00:00 \
#       jobs/learn.sbatch train.txt model.dot --effort 100000
#
#SBATCH --job-name=nerode-learn
#SBATCH --signal=USR1@60
#SBATCH --requeue
#SBATCH --open-mode=append
input=${1:?usage: sbatch learn.sbatch FILE MODEL [options]}
model=${2:?usage: sbatch learn.sbatch FILE MODEL [options]}
export OMP_NUM_THREADS=${SLURM_CPUS_PER_TASK:-1}
options=("${@:3}")
unfinished=$(readlink -f -- "$model").partial.dot

# A run that is stopped writes its best so far, which the next one replaces.
if ((${SLURM_RESTART_COUNT:-0} > 0)) && [[ -e $unfinished && " ${options[*]} " != *" --overwrite "* ]]; then
  options+=(--overwrite)
fi
srun --mpi="${SLURM_MPI_TYPE:-pmix}" --kill-on-bad-exit=1 --cpus-per-task="$OMP_NUM_THREADS" \
  --cpu-bind=threads "${NERODE:-nerode}" learn "$input" -o "$model" "${options[@]}"
status=$?

# 75: saved on the warning signal. 137, 143: a rank was killed.
if [[ $status =~ ^(75|137|143)$ && -e $unfinished ]] &&
  ((${SLURM_RESTART_COUNT:-0} < ${MAX_REQUEUES:-50})); then
  scontrol requeue "$SLURM_JOB_ID"
fi
exit $status
