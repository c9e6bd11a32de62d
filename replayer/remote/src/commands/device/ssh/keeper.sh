# Runs on the other machine, and reads on until its input ends. Then it cleans up, whatever became
# of the program that started it.
folder=$(mktemp -d "${TMPDIR:-/tmp}/dacapo-XXXXXXXX") || exit 1
clean() {
  trap '' HUP INT PIPE TERM
  if [ -s "$folder/group" ]; then kill -KILL "-$(cat "$folder/group")" 2>/dev/null; fi
  # With -F, BusyBox's grep would read only the first variable.
  grep -ls "DACAPO_TEST=${folder##*/};" /proc/[0-9]*/environ | cut -d/ -f3 |
    xargs kill -KILL 2>/dev/null
  chmod -R u+rwx "$folder" 2>/dev/null
  { rm -rf "$folder" || { sleep 1 && rm -rf "$folder"; }; } && echo dacapo-removed
}
trap clean EXIT
trap exit HUP INT PIPE TERM
printf '\ndacapo-folder %s\n' "$folder"
