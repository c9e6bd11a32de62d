#!/usr/bin/env bash
# Tries the programs for Windows under Wine, beside those for Linux.
#
# Usage, from the project's root and with a display: check.sh TARGET_FOLDER
set -euo pipefail

samples=$PWD/samples
linux=$1/debug
windows=$1/wine/bin
scratch=$(mktemp -d)
tests=$scratch/own/Own.tst/FunctionTests
export WINEPREFIX=$scratch/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml=' LC_ALL=C.UTF-8
unset WAYLAND_DISPLAY

openbox >/dev/null 2>&1 &
manager=$!
trap 'set +e; kill $manager 2>/dev/null; wineserver -k; wineserver -w; rm -rf "$scratch"' EXIT

on_windows() { wine "$windows/$1.exe" "${@:2}" </dev/null; }
on_linux() { "$linux/$1" "${@:2}" </dev/null; }
fail() { cat "$scratch/said" && echo "FAILED: $*" && exit 1; }
said() { grep -qF -- "$1" "$scratch/said" || fail "it did not say: $1"; }

# expect CODE WORDS COMMAND...
expect() {
  local code=0
  "${@:3}" >"$scratch/said" 2>&1 || code=$?
  ((code == $1)) || fail "code $code and not $1, from: ${*:3}"
  said "$2"
}

# script NAME LINE...
script() { printf '%s\n' "${@:2}" >"$tests/TestCases/$1.sh"; }

# steps NAME LINE...
steps() {
  mkdir -p "$tests/InputData/$1.rec"
  printf '%s\n' "${@:2}" >"$tests/InputData/$1.rec/capture.steps"
}

await() {
  for _ in {1..300}; do
    if "$@" >/dev/null; then return; fi
    sleep 0.1
  done
  fail "it never came: $*"
}

start_wine() {
  mkdir "$WINEPREFIX"
  wineserver -p >/dev/null 2>&1
  wineboot -i >/dev/null 2>&1
}

sample_suites() {
  mkdir "$scratch/samples é"
  cp -R "$samples"/*.tst "$scratch/samples é"
  cd "$scratch/samples é"
  # Wine's known folders do not follow the variables, until they are told to.
  expect 1 DACAPO_SHARED_APPDATA on_windows mkodt -s AddAndSave
  local key='HKCU\Software\Microsoft\Windows\CurrentVersion\Explorer\User Shell Folders'
  wine reg add "$key" /f /v AppData /t REG_EXPAND_SZ /d %APPDATA% >/dev/null
  wine reg add "$key" /f /v 'Local AppData' /t REG_EXPAND_SZ /d %LOCALAPPDATA% >/dev/null

  expect 0 ' 0 KO' on_windows mkodt -a -xml -html
  tail -n 1 "$scratch/said"
  expect 0 ' 0 KO' on_windows mkodt --frameworks Samples --input view
  rm Samples.tst/FunctionTests/OutputRef/*.effects
  expect 0 ' 0 KO' on_windows mkodt --frameworks Samples --update
  diff -r "$samples/Samples.tst/FunctionTests/OutputRef" Samples.tst/FunctionTests/OutputRef
}

shell() {
  cp "$samples/wine/tools.sh" "$tests/TestCases/Tools.sh"
  expect 0 ' 0 KO' on_linux mkodt -s Tools
  expect 0 ' 0 KO' on_windows mkodt -s Tools
  script T 'trap "exit 3" EXIT' true
  expect 3 'code 3' on_windows mkodt -s T
  script T 'exec sh -c "exit 4"' true
  expect 4 'code 4' on_windows mkodt -s T
  script T 'if true; then' true
  expect 2 'KO' on_windows mkodt -s T
  script T 'cmpp a b' true
  expect 0 'did not find the command "cmpp"' on_windows mkodt -s T
  for slip in '! grep -r a .' 'cmp a b >absent/log' '(trap "exit 1" EXIT)' 'n=$((1 / 0))'; do
    script T "$slip" true
    expect 0 'could not run' on_windows mkodt -s T
  done
  script T 'export DACAPO_SECRET_KEY=violet-mango' 'echo "with $DACAPO_SECRET_KEY"' 'unset DACAPO_SECRET_KEY' false
  expect 1 'with ' on_windows mkodt -s T
  if grep -r mango "$scratch/said" "$tests/Output"; then fail "a secret is shown"; fi
}

is_sleeping() { grep -qas "sleep.$1" /proc/[0-9]*/cmdline; }
has_ended() { ! is_sleeping "$1"; }

ending_tests() {
  script T 'SetOdtParam max_time=3s' "sh -c 'sleep 91$$' &" "sleep 91$$"
  expect 99 'code 99' on_windows mkodt -s T
  await has_ended "9[1]$$"

  script T "sleep 92$$"
  # With job control, a program in the background does not ignore SIGINT.
  set -m
  wine "$windows/mkodt.exe" -s T </dev/null >"$scratch/said" 2>&1 &
  local run=$! code=0
  set +m
  await is_sleeping "9[2]$$"
  kill -INT $run
  wait $run || code=$?
  ((code == 130)) || fail "code $code after Ctrl-C"
  await has_ended "9[2]$$"
}

files() {
  script T 'SetOdtParam TYPE=RECORD Check=effects' probe
  steps T 'push Probe/Add' 'push Probe/Add' 'push Probe/Quit'
  expect 0 ' 0 KO' on_windows mkodt -s T --update
  cp "$tests/InputData/T.rec/capture.steps" "$scratch/before"
  expect 0 'Changed 1' on_windows recordtools -Delete 2 "$tests/InputData/T.rec" --in-place
  expect 0 'recordtools' on_windows mkodt --undo
  cmp "$scratch/before" "$tests/InputData/T.rec/capture.steps"

  # Two runs at once take turns at the locks.
  on_windows mkodt -s T --repeat 5 -q >"$scratch/other" 2>&1 &
  expect 0 ' 0 KO' on_windows mkodt -s T --repeat 5 --update
  wait $!

  # A baseline that another program keeps open stays whole, and one that it lets go of is replaced.
  steps T 'push Probe/Add' 'push Probe/Quit'
  cp "$tests/OutputRef/T.effects" "$scratch/before"
  script Holds 'mkodt -d "$WSROOT" -s T --update <"$ADL_ODT_REF/T.effects"'
  expect 1 'may have it open' on_windows mkodt -s Holds
  cmp "$scratch/before" "$tests/OutputRef/T.effects"
  script Holds 'sleep 1.5 <"$ADL_ODT_REF/T.effects" &' 'mkodt -d "$WSROOT" -s T --update' wait
  expect 0 ' 0 KO' on_windows mkodt -s Holds

  echo 'start = "probe"' >mkodt.toml
  expect 2 'will not do as the name' on_windows mkodt -s nul -C
  rm mkodt.toml

  # Rows name files, and Windows has devices of these names.
  script T 'SetOdtParam TYPE=RECORD Check=effects Data=Rows.csv' probe
  steps T 'type Probe/Text @case' 'push Probe/Quit'
  printf 'case\nnul\nCON\n' >"$tests/InputData/Rows.csv"
  expect 0 ' 0 KO' on_windows mkodt -s T --update
  expect 0 ' 0 KO' on_linux mkodt -s T

  # The paths of its files are longer than the 260 characters that Windows once allowed.
  local name
  name=$(printf 'Long%0180d' 0)
  script "$name" 'SetOdtParam TYPE=RECORD Check=effects' probe
  steps "$name" 'push Probe/Add' 'push Probe/Quit'
  expect 0 ' 0 KO' on_windows mkodt -s "$name" --update
}

# capture_and_replay CAPTURING_SYSTEM REPLAYING_SYSTEM
capture_and_replay() {
  local name=From_$1 window
  script "$name" 'SetOdtParam TYPE=RECORD Check=effects' sketcher
  "$1" mkodt -s "$name" -C >"$scratch/said" 2>&1 &
  local capture=$!
  await xdotool search --onlyvisible --name Sketcher
  window=$(xdotool search --onlyvisible --name Sketcher | tail -n 1)
  sleep 3
  xdotool windowactivate --sync "$window" key l sleep 1
  xdotool mousemove --window "$window" 300 300 click 1 sleep 1 mousemove --window "$window" 450 400 click 1 sleep 1
  xdotool key ctrl+z sleep 1 key ctrl+q
  await has_exited $capture
  wait $capture || fail "the capture has failed"
  expect 0 'Line' "$2" recordtools -Describe "$tests/InputData/$name.rec"
  expect 0 ' 0 KO' "$2" mkodt -s "$name" --strict
  expect 0 ' 0 KO' "$2" mkodt -s "$name" --strict --input view
}
has_exited() { ! kill -0 "$1" 2>/dev/null; }

# The samples give the studio stored answers. Here it runs and edits a real test.
studio() {
  local page=Studio/Pages/Scenarios
  mkdir -p "$scratch/demo/Demo.tst/FunctionTests"/{TestCases,InputData/Adds.rec}
  (
    tests=$scratch/demo/Demo.tst/FunctionTests
    script Adds 'SetOdtParam TYPE=RECORD' 'probe && touch "$WSROOT/passed"'
    steps Adds 'push Probe/Grow' 'push Probe/Add' 'check Probe/Count text is 1' 'push Probe/Quit'
  )
  script Studio 'SetOdtParam TYPE=RECORD' 'dacapo-studio "$WSROOT/../demo"'
  steps Studio "select $page/Tests Demo Adds" "select $page/Steps 'Push \"Grow\"'" "push $page/Delete" "check $page/Steps rows count 3" 'close Studio'
  expect 0 ' 0 KO' on_windows mkodt -s Studio --live --update

  on_windows dacapo-studio "$scratch/demo" >"$scratch/said" 2>&1 &
  local program=$!
  await xdotool search --onlyvisible --name 'dacapo studio'
  sleep 3
  xdotool search --onlyvisible --name 'dacapo studio' windowactivate --sync
  xdotool key F5
  await test -e "$scratch/demo/passed"
  xdotool key ctrl+q
  await has_exited $program
  wait $program || fail "the studio has failed"
}

devices() {
  local flags=(device test --port 0 --app "$windows/sketcher.exe" --input-data "$samples/Samples.tst/FunctionTests/InputData")
  expect 0 '3 results, 0 KO' on_linux mkodt "${flags[@]}"
  expect 0 '3 results, 0 KO' on_windows mkodt "${flags[@]}"
  expect 1 'for 10 mm' on_linux mkodt device test --port 0 --app "$windows/own_loop.exe" -- Faulty
}

mkdir -p "$tests/TestCases"
start_wine
checks=(sample_suites shell ending_tests files 'capture_and_replay on_windows on_linux' 'capture_and_replay on_linux on_windows' studio devices)
(($# == 1)) || checks=("${@:2}")
for check in "${checks[@]}"; do
  echo "## $check"
  cd "$scratch/own"
  $check
done
echo "## All has passed under Wine."
