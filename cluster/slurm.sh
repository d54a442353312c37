#!/usr/bin/env bash
# Plays an oddsmith run as a Slurm job array, and merges it once every shard has succeeded.
#
#   cluster/slurm.sh SHARDS WORK_DIR simulate choppa -n 1e10 --out results/big
#
# The current folder and WORK_DIR must be on a disk that the nodes share. ODDSMITH names the
# program, and CPUS the cores of each shard; sbatch reads SBATCH_PARTITION and the like itself.
# Submitting the same line again goes on from the finished shards and the checkpoints.
set -euo pipefail

MAX_SHARDS=100000
DEFAULT_MAX_ARRAY_SIZE=1001

if [ $# -lt 4 ] || ! [[ $1 =~ ^[1-9][0-9]{0,5}$ ]] || [ "$1" -gt $MAX_SHARDS ]; then
  echo "usage: $0 SHARDS WORK_DIR simulate|compare|sweep GAME [FLAGS...]" >&2
  echo "SHARDS is from 1 to $MAX_SHARDS." >&2
  exit 2
fi
export SHARDS=$1 WORK=$2 ODDSMITH=${ODDSMITH:-oddsmith} CPUS=${CPUS:-1}
shift 2
"$ODDSMITH" "$@" --plan "$WORK/plan" >/dev/null

# Each number of shards has its own folder, because `merge` takes all that a folder holds.
export STORE=$WORK/shards-$SHARDS
FORCE=$(grep -x -- --force "$WORK/plan/merge-flags.txt" || true)
PLAN_SUM=$(cksum <"$WORK/plan/plan.json")

# An array's indices must be below MaxArraySize, so a task may play several shards in turn.
size=$(scontrol show config 2>/dev/null | awk '$1 == "MaxArraySize" { print $3 }' || true)
size=${size:-$DEFAULT_MAX_ARRAY_SIZE}
TASKS=$((SHARDS < size ? SHARDS : size - 1))
export FORCE PLAN_SUM TASKS

# sbatch reads % in the name of a log as a placeholder.
logs=${WORK//%/%%}
array=$(sbatch --parsable --job-name=oddsmith --array="1-$TASKS" --cpus-per-task="$CPUS" --requeue \
  --export=ALL --output="$logs/shard-%a.log" <<'JOB'
#!/bin/bash
set -e
# Slurm signals every process of a job. With a trap, the shell waits for the checkpoint to be saved.
trap 'exit 143' TERM
for ((shard = SLURM_ARRAY_TASK_ID; shard <= SHARDS; shard += TASKS)); do
  out=$STORE/$shard
  if [ -f "$out/run.json" ] && [ "$(cat "$out.done" 2>/dev/null)" = "$PLAN_SUM" ]; then
    continue
  fi
  rm -f "$out.done"
  "$ODDSMITH" play "$WORK/plan" --shard "$shard/$SHARDS" --resume $FORCE --threads "$CPUS" --out "$out"
  echo "$PLAN_SUM" >"$out.done"
done
JOB
)
merge=$(sbatch --parsable --job-name=oddsmith-merge --dependency="afterok:${array%%;*}" \
  --kill-on-invalid-dep=yes --export=ALL --output="$logs/merge.log" <<'JOB'
#!/bin/bash
mapfile -t flags <"$WORK/plan/merge-flags.txt"
exec "$ODDSMITH" merge "$STORE" "${flags[@]}"
JOB
)
echo "Submitted the shards as job ${array%%;*} and the merge as job ${merge%%;*}; logs go to $WORK."
