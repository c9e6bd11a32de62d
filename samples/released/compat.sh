#!/usr/bin/env bash
# Tries what later releases keep: a release's programs build unchanged, and its records and baselines pass.
#
# Usage, from the project's root: compat.sh TARGET_FOLDER
# Each archive beside this script is `git archive` of a released commit. It is kept here because a shallow clone or a
# source package has no history.
set -euo pipefail

root=$PWD
target=$1
today=$target/debug
programs=(sketcher gallery probe CNEXT counter drills mockup)

# Where the history is at hand, it proves that nobody has edited the archive.
verify_against_history() {
  local commit=$1 release=$2 file
  git cat-file -e "$commit^{commit}" 2>/dev/null || return 0
  while IFS= read -r file; do
    git cat-file blob "$commit:$file" | cmp - "$release/$file"
  done < <(tar -tzf "samples/released/$commit.tar.gz" | grep -v '/$')
}

# The programs get a prefix, so that they can share the build of the dependencies without replacing today's programs.
# The package stands where sketcher's did, as its Cargo harness finds the scenarios from there.
write_manifest() {
  local package=$1/samples/sketcher program source
  cat >"$package/Cargo.toml" <<END
[package]
name = "released"
edition = "2024"
autobins = false

[lib]
name = "dacapo_samples"
path = "../src/lib.rs"

[[bin]]
name = "released-scenarios"
path = "tests/scenarios.rs"

[[example]]
name = "released_skeleton"
path = "../tux-skeleton/src/lib.rs"
crate-type = ["cdylib"]

[dependencies]
dacapo = { path = "$root" }
dacapo-tux = { path = "$root/replayer/harness/tux-module" }
mkodt = { path = "$root/replayer/mkodt" }
encoding_rs_io = "0.1"
quick-xml = "0.38"
serde = { version = "1", features = ["derive"] }
serde_json = { version = "1", features = ["float_roundtrip"] }
tempfile = "3"
thiserror = "2"

[workspace]

$(sed -n '/^\[profile\.dev/,/^$/p' Cargo.toml)

# Here today's crates count as dependencies, which would otherwise be optimised at each change.
$(cargo tree --locked --workspace --depth 0 --prefix none --format '{p}' |
    awk '$1 ~ /^(dacapo|mkodt)/ { print "[profile.dev.package." $1 "]\nopt-level = 0" }')
END
  for program in "${programs[@]}"; do
    source=../src/bin/$program.rs
    [[ $program != sketcher ]] || source=src/main.rs
    printf '\n[[bin]]\nname = "released-%s"\npath = "%s"\n' "$program" "$source" >>"$package/Cargo.toml"
  done
  cp Cargo.lock "$package"
}

build() {
  local release=$1 program
  # Cargo gives this variable only to tests, and the release's Cargo harness is built here as a program.
  env CARGO_BIN_EXE_sketcher="$release/bin/sketcher" \
    cargo build --quiet --manifest-path "$release/samples/sketcher/Cargo.toml" \
    --target-dir "$target" --bins --examples
  mkdir "$release/bin"
  for program in "${programs[@]}" scenarios; do
    cp "$today/released-$program" "$release/bin/$program"
  done
  cp "$today/examples/libreleased_skeleton.so" "$release/bin"
  cc -shared -fPIC -I"$release/replayer/harness/tux-module" "$release/samples/tux-skeleton/skeleton.c" \
    -o "$release/bin/libreleased_c.so"
}

# Shows what a command prints only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || { echo "$output" && return 1; }
}

run() {
  local release=$1 input record module
  # mkodt always searches its own folder, where today's samples are. From here it can find only the release's.
  cp "$today"/{mkodt,recordtools,tux} "$release/bin"
  for input in direct view; do
    "$release/bin/mkodt" -d "$release/samples" -a -q --headless --input "$input"
  done
  for record in "$release"/samples/Samples.tst/FunctionTests/InputData/*.rec; do
    "$release/bin/recordtools" -Check "$record" >/dev/null
  done
  for module in released_skeleton released_c; do
    quietly "$release/bin/tux" -d "$module"
  done
  quietly "$release/bin/scenarios"
}

for archive in samples/released/*.tar.gz; do
  commit=$(basename "$archive" .tar.gz)
  release=$target/compat/$commit
  rm -rf "$release"
  mkdir -p "$release"
  tar -xzf "$archive" -C "$release"
  verify_against_history "$commit" "$release"
  write_manifest "$release"
  build "$release"
  run "$release"
  echo "The programs, records and baselines of $commit work."
done
