# What the cases of the benchmark `growth` share. `$N` is the size, and the folder is a workspace.

tests=Bulk.tst/FunctionTests
record=$tests/InputData/T.rec

# Writes a test. Arguments: its name, and its command. Its steps are the input.
add_test() {
  mkdir -p "$tests/TestCases" "$tests/InputData/$1.rec"
  printf 'SetOdtParam TYPE=RECORD Check=effects\n%s\n' "$2" >"$tests/TestCases/$1.sh"
  cat >"$tests/InputData/$1.rec/capture.steps"
}

# Gives lines the IDs and the times of captured steps.
captured() { awk '{ printf "%s  [CR%d %d.5s]\n", $0, NR, NR }'; }

to_binary() { recordtools -Import "$record/capture.steps" -d "$record/capture.rec" --in-place; }

# So many pushes of a button, and the step that ends the application.
pushes() {
  yes "push Bulk/$2" | head -n "$1"
  echo "push Bulk/Quit"
}

# Writes `$N` tests that are alike, with their baselines.
add_tests() {
  local steps number
  steps=$(pushes 3 Add | captured)
  mkdir -p "$tests/TestCases" $(seq -f "$tests/InputData/T%g.rec" "$N")
  for number in $(seq "$N"); do
    printf 'SetOdtParam TYPE=RECORD Check=effects\ndacapo-bulk\n' >"$tests/TestCases/T$number.sh"
    echo "$steps" >"$tests/InputData/T$number.rec/capture.steps"
  done
  run -a --update
}

run() { mkodt -q --headless "$@"; }

# Passes only if the command fails, and says these words.
fails() {
  local said
  if said=$("${@:2}" 2>&1); then return 1; fi
  grep -q -e "$1" <<<"$said" || { tail -n 20 <<<"$said" >&2 && return 1; }
}

differs() { WORD=other fails '^KO .* code 20' mkodt --headless "$@"; }

accept_all() { mkodt --review --accept $(mkodt --review --json | sed -n 's/.*"id": "\(.*\)".*/\1/p'); }

# Runs a command that opens the window for a person, who pushes Add so often, and then Quit.
# They do not know when a replay hands the window over, so they push Quit until it has gone.
as_person() {
  local command window
  "${@:2}" &
  command=$!
  window=$(xdotool search --sync --onlyvisible --name '^Bulk$')
  sleep 0.2
  if (($1 > 0)); then xdotool mousemove --window "$window" 40 30 click --repeat "$1" --delay 1 1; fi
  while xdotool mousemove --window "$window" 105 30 click 1 2>/dev/null; do sleep 0.05; done
  wait "$command"
}

# A stream of `$N` results, in the wire format.
results() {
  echo '{"type":"begin"}'
  seq -f '{"type":"result","displayName":"Parts.Case%g","assembly":"Parts","status":"Passed"}' "$N"
  echo '{"type":"end"}'
}

# Starts a command that listens, and then the function that is its client, with the port in `$port`.
with_client() {
  local greeting output command client
  exec {output}< <("${@:2}" --port 0)
  command=$!
  read -r greeting <&"$output"
  port=${greeting##*:} "$1" >/dev/null &
  client=$!
  cat <&"$output"
  wait "$command" && wait "$client"
}

send_results() { results >"/dev/tcp/127.0.0.1/$port"; }

tux_client() { tux -t "localhost:$port" -d ./libmany.so; }

# Builds a Tux module of `$N` cases.
build_module() {
  tux --new many --language c
  seq -f '{"Case", 1, 0, %g, reads_back},' 2 "$N" | sed -i '/1, reads_back},/r /dev/stdin' many/many.c
  cc -shared -fPIC many/many.c -o libmany.so
}

# Watches the tests, changes a script after the first run, and ends after the second.
watch_one_change() {
  local output command
  exec {output}< <(exec mkodt -q --headless -a --watch)
  command=$!
  grep -q '^## Watching' <&"$output"
  echo '# changed' >>"$tests/TestCases/T1.sh"
  sed '/^## Watching/q' <&"$output" | grep "$N ODT replayed, 0 KO"
  kill "$command"
  wait "$command" || (($? == 130))
}

# Opens the workspace in the studio, which lays out and draws its window. The arguments are the steps.
in_studio() {
  local workspace=$PWD tests=Driver.tst/FunctionTests
  cd "$(mktemp -d -p .. driver.XXXX)"
  printf '%s\n' "$@" 'close Studio' | add_test T "dacapo-studio '$workspace'"
  run -a --live --update --input view
}

# Arguments: the name of a test, and how many steps it has.
show_in_studio() {
  in_studio "select Studio/Pages/Scenarios/Tests Bulk $1" "check Studio/Pages/Scenarios/Steps rows count $2"
}

accept_in_studio() {
  in_studio 'tab Studio/Pages Review' 'push Studio/Pages/Review/Accept' 'check Studio/Pages/Review text is Review'
}

# Writes the record of one more push, as a capture would leave it for `--resume`.
new_input() {
  mkdir new.rec
  echo 'push Bulk/Add' | captured >new.rec/capture.steps
}
