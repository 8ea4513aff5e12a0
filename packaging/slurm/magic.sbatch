#!/usr/bin/env bash
#SBATCH --job-name=fram-magic
#SBATCH --array=0-7
#SBATCH --cpus-per-task=8
#SBATCH --time=1:15:00
#SBATCH --requeue
#SBATCH --open-mode=append

# sbatch [--gpus=1] magic.sbatch DIR fold|chess [FLAG...]
# Each task searches from its own seed, and a requeued one resumes from its store of candidates.
# Afterwards: fram-magic merge DIR/*.store -o table.json
set -euo pipefail
dir=${1:?usage: sbatch magic.sbatch DIR fold|chess [FLAG...]}
device=cpu
[[ -z ${SLURM_JOB_GPUS:-} ]] || device=gpu

# Files are named by the shard, so that a task that is rerun alone with --shard i/n finds its own.
shard=$(((SLURM_ARRAY_TASK_ID - ${SLURM_ARRAY_TASK_MIN:-0}) / ${SLURM_ARRAY_TASK_STEP:-1}))
pattern='.* --shard[ =] *0*([0-9]+) */'
[[ ! " $*" =~ $pattern ]] || shard=${BASH_REMATCH[1]}

mkdir -p "$dir"
exec fram-magic "${2:-fold}" -o "$dir/shard-$shard.json" --time 1h --device "$device" --threads "$SLURM_CPUS_PER_TASK" "${@:3}"
