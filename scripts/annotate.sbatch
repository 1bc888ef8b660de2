#!/usr/bin/env bash
# Annotates one input with every task of a Slurm job, and merges their parts.
#
#   sbatch --ntasks 8 --gpus-per-task 1 --cpus-per-task 4 annotate.sbatch INPUT OUTPUT [OPTION...]
#
# The options go to `warpmate annotate`. Submitted again with the same number of tasks, or requeued,
# it goes on from its checkpoints. The parts stay in OUTPUT.parts, for `warpmate merge` to make
# tables from.
#SBATCH --job-name=warpmate
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

input=${1:?the input is missing}
output=${2:?the output is missing}
shift 2
mkdir -p "$output.parts"

# Since Slurm 22.05, srun does not inherit this from sbatch.
srun ${SLURM_CPUS_PER_TASK:+"--cpus-per-task=$SLURM_CPUS_PER_TASK"} \
  warpmate annotate "$input" --shard auto --resume -o "$output.parts/games.pgn.zst" "$@"
warpmate merge "$output.parts" -o "$output"
