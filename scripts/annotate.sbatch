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

# A part takes its name only when it is complete, so a task that has one has nothing to do.
# shellcheck disable=SC2016
srun bash -c 'part=$0/$SLURM_PROCID-of-$SLURM_NTASKS.pgn.zst
  [[ -e $part ]] || exec warpmate annotate --shard "$SLURM_PROCID/$SLURM_NTASKS" --resume -o "$part" "$@"' \
  "$output.parts" "$input" "$@"
warpmate merge "$output.parts" -o "$output"
