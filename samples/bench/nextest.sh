#!/usr/bin/env bash
# Runs scenarios that pass, fail and skip under the real cargo-nextest. `./dev nextest` starts it.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
export CARGO_TARGET_DIR=$1
package=$(mktemp -d)
trap 'rm -rf "$package"' EXIT
cd "$package"

scripts=F.tst/FunctionTests/TestCases
mkdir -p $scripts
echo true >$scripts/Passes.sh
echo false >$scripts/Fails.sh
echo 'kill -9 $$' >$scripts/Killed.sh
printf 'SetOdtParam Replay_Unix=NO\nfalse\n' >$scripts/Excluded.sh
echo 'if true; then SetOdtParam Replay_Unix=NO; fi' >$scripts/Late.sh
cp "$root/Cargo.lock" .
cat >Cargo.toml <<END
[package]
name = "under-nextest"
edition = "2024"

[dev-dependencies]
mkodt.path = "$root/replayer/mkodt"

[[test]]
name = "scenarios"
path = "scenarios.rs"
harness = false

[profile.dev]
debug = false
END
cat >scenarios.rs <<'END'
fn main() -> std::process::ExitCode {
    mkodt::cargo_test(env!("CARGO_MANIFEST_DIR"), "/bin/sh")
}
END

# expect CODE SUMMARY FLAG...
expect() {
  local code=0
  cargo nextest run --color never --no-fail-fast "${@:3}" >log 2>&1 || code=$?
  if [[ $code != "$1" ]] || ! grep -qF "$2" log; then
    cat log
    echo "nextest ${*:3}: expected code $1 and '$2', and got code $code" >&2
    exit 1
  fi
  echo "ok: nextest ${*:3}: $2"
}
expect 100 '4 tests run: 1 passed, 3 failed, 1 skipped'
expect 0 '1 test run: 1 passed, 4 skipped' Passes --no-capture
expect 100 '2 tests run: 1 passed, 1 failed' Passes Fails
expect 100 'Nothing was tested' Late
expect 100 'Nothing was tested' --run-ignored only
expect 4 'no tests to run' Excluded
