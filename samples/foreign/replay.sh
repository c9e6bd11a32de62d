#!/usr/bin/env bash
# Replays the scenarios at three window sizes, and then again and again with every core kept busy.
# Usage: replay.sh OUTPUT_FOLDER REPEATS, with mkodt and the programs on the PATH.
set -euo pipefail
output=$1 repeats=$2
# A level down, where `mkodt -d samples` does not look.
workspace=$(dirname "$0")/scenarios
scripts=("$workspace"/*.tst/FunctionTests/TestCases/*.sh)

# All at once, as a replay of sniffnet mostly waits for threads that sleep.
replay() {
  mkodt -d "$workspace" -a -j "${#scripts[@]}" "$@"
}

# They were captured at yet other sizes, the programs' own.
for size in 1000x600 1366x768 1920x1200; do
  echo "In a window of $size:"
  DACAPO_WINDOW_SIZE=$size replay -o "$output"
done

((repeats > 0)) || exit 0
busy=()
trap 'kill "${busy[@]}"' EXIT
for _ in $(seq "$(nproc)"); do
  while :; do :; done &
  busy+=($!)
done
echo "$repeats times each, under load:"
# For the same reason, four runs share the repeats.
runs=()
for run in 0 1 2 3; do
  share=$(((repeats + run) / 4))
  ((share > 0)) || continue
  replay -o "$output/run$run" --repeat "$share" &
  runs+=($!)
done
status=0
for run in "${runs[@]}"; do
  wait "$run" || status=1
done
exit $status
