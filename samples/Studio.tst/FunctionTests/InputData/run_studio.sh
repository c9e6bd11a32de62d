# What the scripts of this framework share.
#
# A replay has all of the studio's answers stored. Only a capture or `mkodt --live` needs the
# workspace and the Tux client that are made here.

demo=$ADL_ODT_TMP/demo
home=$demo/Demo.tst/FunctionTests

# A file chooser takes only a file that is there, even in a replay.
mkdir "$demo" && echo 'some data' >"$demo/data.txt"

is_real() { [ -n "${CATRECORDCAPTURE-}${DACAPO_LIVE-}" ]; }

# A test of `probe`: its name, a parameter, and its steps.
add_test() {
  mkdir -p "$home/TestCases" "$home/InputData/$1.rec"
  printf 'SetOdtParam TYPE=RECORD %s\nprobe\n' "$2" >"$home/TestCases/$1.sh"
  steps=$home/InputData/$1.rec/capture.steps
  shift 2
  printf '%s\n' "$@" 'push Probe/Quit' >"$steps"
}

replace() {
  sed "$1" "$2" >"$ADL_ODT_TMP/replaced" && mv "$ADL_ODT_TMP/replaced" "$2"
}

# Of its four tests one passes, and each of the others fails in a way of its own.
make_workspace() {
  add_test Adds '' 'push Probe/Add' 'check Probe/Count text is 1'
  add_test Miscounts '' 'push Probe/Add' 'push Probe/Add' 'check Probe/Count text is 1'
  add_test Renamed '' 'push Probe/add' 'check Probe/Count text is 1'
  add_test Reworded Check=effects 'push Probe/Add'
  # One at a time, so that their results come in one order.
  echo 'jobs = 1' >"$demo/mkodt.toml"
  mkodt -d "$demo" -s Reworded --update >/dev/null || return
  replace 's/Count text = "1"/Count text = "one"/' "$home/OutputRef/Reworded.effects"
  rm -r "$demo/.mkodt" "$demo/.dacapo" 2>/dev/null
  cp "$(dirname "$(command -v tux)")"/libtux_skeleton.* "$demo"
}

# The script may first add to the workspace, in a function named `prepare`.
run_studio() {
  if is_real; then
    make_workspace || return
    if command -v prepare >/dev/null; then prepare; fi
  fi
  dacapo-studio "$demo"
}

# The same with the server, and one client, which gets the arguments.
run_studio_with_client() {
  if ! is_real; then
    dacapo-studio "$demo" --serve --port 0
    return
  fi
  make_workspace || return
  mkfifo "$ADL_ODT_TMP/said"
  {
    read -r _ _ _ address
    cd "$demo" || exit
    DACAPO_EVENTS='' tux -t "$address" --name bench --reconnect-timeout 0.1 "$@" >/dev/null 2>&1 &
    cat >/dev/null
    wait
  } <"$ADL_ODT_TMP/said" &
  dacapo-studio "$demo" --serve --port 0 >"$ADL_ODT_TMP/said"
  code=$?
  wait
  return "$code"
}
