#!/usr/bin/env bash
# Plays an oddsmith run as a Slurm job array, and merges it once every shard has succeeded.
#
#   cluster/slurm.sh SHARDS WORK_DIR simulate choppa -n 1e10 --out results/big
#
# The current folder and WORK_DIR must be on a disk that the nodes share. ODDSMITH names the
# program, and CPUS the cores of each shard; sbatch reads SBATCH_PARTITION and the like itself.
# Submitting the same line again goes on from the checkpoints.
set -euo pipefail

if [ $# -lt 4 ] || ! [[ $1 =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: $0 SHARDS WORK_DIR simulate|compare|sweep GAME [FLAGS...]" >&2
  exit 2
fi
export SHARDS=$1 WORK=$2 ODDSMITH=${ODDSMITH:-oddsmith} CPUS=${CPUS:-1}
shift 2
"$ODDSMITH" "$@" --plan "$WORK/plan" >/dev/null

array=$(sbatch --parsable --job-name=oddsmith --array="1-$SHARDS" --cpus-per-task="$CPUS" --requeue \
  --export=ALL --output="$WORK/shard-%a.log" <<'JOB'
#!/bin/sh
exec "$ODDSMITH" play "$WORK/plan" --shard "$SLURM_ARRAY_TASK_ID/$SHARDS" --resume \
  --threads "$CPUS" --out "$WORK/shards/$SLURM_ARRAY_TASK_ID"
JOB
)
merge=$(sbatch --parsable --job-name=oddsmith-merge --dependency="afterok:${array%%;*}" \
  --kill-on-invalid-dep=yes --export=ALL --output="$WORK/merge.log" <<'JOB'
#!/bin/bash
mapfile -t flags <"$WORK/plan/merge-flags.txt"
exec "$ODDSMITH" merge "$WORK"/shards/* "${flags[@]}"
JOB
)
echo "Submitted the shards as job ${array%%;*} and the merge as job ${merge%%;*}; logs go to $WORK."
