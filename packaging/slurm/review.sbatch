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

# Files are named by the shard, so that a task that is rerun alone with --shard i/n finds its own.
shard=$(((SLURM_ARRAY_TASK_ID - ${SLURM_ARRAY_TASK_MIN:-0}) / ${SLURM_ARRAY_TASK_STEP:-1}))
pattern='.* --shard[ =] *0*([0-9]+) */'
[[ ! " $*" =~ $pattern ]] || shard=${BASH_REMATCH[1]}

mkdir -p "$dir"
exec fram analyze -o "$dir/shard-$shard.pgn" --threads "$SLURM_CPUS_PER_TASK" "${@:2}"
