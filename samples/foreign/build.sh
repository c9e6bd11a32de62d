#!/usr/bin/env bash
# Builds a published program with dacapo attached, and with no change to its source.
# Usage: build.sh FOLDER NAME VERSION. The program is then in FOLDER/debug.
set -euo pipefail
folder=$1 name=$2 version=$3
repository=$(realpath "$(dirname "$0")/../..")
source=$folder/$name-$version
manifest=$source/Cargo.toml
config=(--config "patch.crates-io.iced_tester.path='$repository/widget-model/iced-tester'")

# This unpacks the crate in Cargo's home.
cargo info --quiet --registry crates-io "$name@$version" >/dev/null
unpacked=("${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$name-$version")
mkdir -p "$source"
cp -a "${unpacked[0]}/." "$source"

# Its lock file holds a few crates that are too old for dacapo, and Cargo updates none for the sake of
# `--features`. It does for a dependency, and only those that it must. So there is one for a moment.
printf '\n[dependencies.iced_tester]\nversion = "0.14.99"\n' >>"$manifest"
cargo update --quiet --workspace --manifest-path "$manifest" "${config[@]}"
cp -a "${unpacked[0]}/Cargo.toml" "$manifest"

# The shortest build: only what shapes and draws text is optimised.
config+=(--config profile.dev.debug=0 --config profile.dev.opt-level=0 --config 'profile.dev.package."*".opt-level=0')
for crate in tiny-skia tiny-skia-path iced_tiny_skia cosmic-text harfrust read-fonts skrifa swash zeno ttf-parser fontdb; do
  config+=(--config "profile.dev.package.$crate.opt-level=2" --config "profile.dev.package.$crate.debug-assertions=false")
done
cargo build --manifest-path "$manifest" --target-dir "$folder" --features iced/tester "${config[@]}"
