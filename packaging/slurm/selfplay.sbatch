#!/usr/bin/env bash
#SBATCH --job-name=fram-selfplay
#SBATCH --array=0-7
#SBATCH --cpus-per-task=8
#SBATCH --time=12:00:00
#SBATCH --requeue
#SBATCH --open-mode=append

# sbatch [--gpus=1] selfplay.sbatch DIR [FLAG...]
# Each task plays its share of --games into DIR, on its GPU if it has one. A requeued task plays only
# the games that it still lacks.
set -euo pipefail
dir=${1:?usage: sbatch selfplay.sbatch DIR [FLAG...]}
device=cpu
[[ -z ${SLURM_JOB_GPUS:-} ]] || device=gpu
exec fram-train selfplay -o "$dir" --games 1M --device "$device" --threads "$SLURM_CPUS_PER_TASK" "${@:2}"
