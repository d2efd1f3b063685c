#!/bin/bash
#SBATCH --job-name=leitai-merge
# Joins the shards into OUT/merged: sbatch merge.sbatch SHARDS OUT
set -euo pipefail

shards=$1 out=$2
folders=()
for ((index = 0; index < shards; index++)); do
    folders+=("$out/shard-$index")
done
exec "${LEITAI:-leitai}" merge "${folders[@]}" --out "$out/merged" --force
