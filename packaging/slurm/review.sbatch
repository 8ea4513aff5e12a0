#!/usr/bin/env bash
#SBATCH --job-name=fram-review
#SBATCH --array=0-7
#SBATCH --cpus-per-task=8
#SBATCH --time=12:00:00
#SBATCH --requeue
#SBATCH --open-mode=append

# sbatch review.sbatch DIR FILE.pgn... [FLAG...]
# The games are dealt out in turn, and a requeued task resumes from its journal.
# Afterwards: cat DIR/shard-*.pgn >reviewed.pgn
set -euo pipefail
dir=${1:?usage: sbatch review.sbatch DIR FILE.pgn... [FLAG...]}
mkdir -p "$dir"
exec fram analyze -o "$dir/shard-$SLURM_ARRAY_TASK_ID.pgn" --threads "$SLURM_CPUS_PER_TASK" "${@:2}"
