#!/usr/bin/env bash
# Builds the programs for Windows, and puts them in FOLDER/bin.
#
# Usage, from the project's root: build.sh FOLDER [FLAGS OF CARGO]
set -euo pipefail

folder=$1
triple=x86_64-pc-windows-gnu
flags=(--locked --target "$triple" --target-dir "$folder/build")

# Where rustup cannot give a standard library for that target, Cargo builds one from its source.
use_own_standard_library() {
  local toolchain=$folder/toolchain version object
  if [[ ! -f $toolchain/complete ]]; then
    version=$(rustc --version | cut -d' ' -f2)
    rm -rf "$toolchain" "$folder/source"
    micromamba create -qy --no-deps -p "$folder/source" -c conda-forge "rust-src=$version"
    mkdir -p "$toolchain"
    cp -R "$(rustc --print sysroot)"/{bin,lib} "$toolchain"
    cp -R "$folder/source/lib/rustlib/src" "$toolchain/lib/rustlib"
    mkdir -p "$toolchain/lib/rustlib/$triple/lib"
    for object in rsbegin rsend; do
      RUSTC_BOOTSTRAP=1 "$toolchain/bin/rustc" --target "$triple" --emit=obj -O \
        "$toolchain/lib/rustlib/src/rust/library/rtstartup/$object.rs" -o "$toolchain/lib/rustlib/$triple/lib/$object.o"
    done
    touch "$toolchain/complete"
  fi
  export PATH="$toolchain/bin:$PATH" RUSTC_BOOTSTRAP=1
  flags+=(-Zbuild-std=std,panic_unwind)
}

if [[ ! -d $(rustc --print target-libdir --target "$triple") ]]; then
  if command -v micromamba >/dev/null; then use_own_standard_library; else rustup target add "$triple"; fi
fi
CARGO_PROFILE_DEV_DEBUG=0 cargo build "${flags[@]}" "${@:2}"

mkdir -p "$folder/bin"
cp -u "$folder/build/$triple/debug"/*.{exe,dll} "$folder/bin"
# Rust takes its random numbers from this library, which Wine 8 lacks.
x86_64-w64-mingw32-gcc -shared samples/wine/bcryptprimitives.c -o "$folder/bin/bcryptprimitives.dll" -ladvapi32
