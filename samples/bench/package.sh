# Installs dacapo from its git URL and from its packages, and with each follows the tutorial in an
# empty folder.
# `./dev package` runs it under Xvfb, with the folder for the builds as its argument.
set -euo pipefail

checkout=$PWD
# So that the build fails if a dependency compiles C, or needs a library's headers.
export CARGO_TARGET_DIR=$1 CC=false CXX=false PKG_CONFIG=false
unset WAYLAND_DISPLAY
home=$(mktemp -d)
trap 'kill $(jobs -p); rm -rf "$home"' EXIT
# Closing a window takes a window manager.
openbox 2>/dev/null &

# The first block of that language in the tutorial.
block() {
  awk -v fence="\`\`\`$1" '
    index($0, fence) == 1 { inside = 1; next }
    inside && /^```/ { exit }
    inside
  ' "$checkout/docs/tutorial.md"
}

# The argument is the dependency's line in Cargo.toml. The commands are in ./bin.
follow_tutorial() {
  local PATH=$PWD/bin:$PATH capture window
  mkodt --version && recordtools --version && tux --version && test -x bin/dacapo-capture-bar
  cargo new --quiet --vcs none hello && cd hello
  { echo "$1" && block toml; } >>Cargo.toml
  block rust >src/main.rs
  cargo build
  mkodt --init
  mkodt -p "$CARGO_TARGET_DIR/debug" -s First -C &
  capture=$!
  window=$(timeout 60 xdotool search --sync --onlyvisible --name '^Hello$')
  # Ctrl+A and a name in the editor, Tab and Space for the button, and Alt+F4.
  xdotool windowactivate --sync "$window" sleep 1 key ctrl+a A n n Tab space sleep 1
  xdotool key alt+F4
  wait "$capture"
  grep 'Hello, Ann!' hello.tst/FunctionTests/OutputRef/First.effects
  mkodt -p "$CARGO_TARGET_DIR/debug" -s First
  mkodt -p "$CARGO_TARGET_DIR/debug" -s First --headless
  sed -i 's/Hello, {}!/Bye, {}!/' src/main.rs
  cargo build
  mkodt -p "$CARGO_TARGET_DIR/debug" -s First -html && exit 1 || (($? == 20))
  mkodt -p "$CARGO_TARGET_DIR/debug" -s First --update
}

echo "## From git: the last commit"
mkdir "$home/git" && cd "$home/git"
cargo install --locked --root . --git "file://$checkout" mkodt recordtools dacapo-capture-bar dacapo-tux-cli dacapo-studio
bin/dacapo-studio --version
follow_tutorial "dacapo = { git = \"file://$checkout\" }"

echo "## From packages"
cd "$checkout"
rm -f "$CARGO_TARGET_DIR"/package/*.crate
cargo package --locked --allow-dirty --no-verify --workspace \
  --exclude={dacapo-samples,dacapo-bench,dacapo-testing,orders,sketcher,tux-skeleton}
mkdir -p "$home/packages/.cargo" && cd "$home/packages"
# The unpacked packages stand in for the registry's.
echo '[patch.crates-io]' >.cargo/config.toml
for package in "$CARGO_TARGET_DIR"/package/*.crate; do
  tar xzf "$package"
  folder=$(basename "$package" .crate)
  echo "${folder%-*} = { path = \"$PWD/$folder\" }" >>.cargo/config.toml
done
for command in mkodt recordtools dacapo-capture-bar dacapo-tux-cli; do
  cargo install --root . --path "$command"-[0-9]*
done
follow_tutorial "dacapo = \"${folder##*-}\""
echo "## Both installations capture and replay."
