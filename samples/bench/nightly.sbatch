#!/bin/sh
# One shard of a nightly run. Submit it from the workspace, which every node must see.
#SBATCH --array=1-4
#SBATCH --output=results/slurm-%a.log
exec mkodt -a -q --shard auto -o results -html
