# Installs dacapo from its git URL and from its packages, and with each follows the tutorial in an
# empty folder. With the first, it also follows the README for an iced application.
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

# The commands are in ./bin.
follow_readme_with_iced() {
  local PATH=$PWD/bin:$PATH programs=(-p "$CARGO_TARGET_DIR/debug") capture window
  cargo new --quiet --vcs none tally && cd tally
  cargo add iced@0.14 --no-default-features --features tiny-skia,x11,thread-pool
  cat >src/main.rs <<'END'
use iced::widget::{Column, button, column, text};

fn main() -> iced::Result {
    let update = |count: &mut u32, (): ()| *count += 1;
    iced::application(u32::default, update, view).title("Tally").run()
}

fn view(count: &u32) -> Column<'_, ()> {
    column![button("Add").on_press(()), text!("Count {count}")]
}
END
  mkodt --init
  cargo build --features iced/tester --config .cargo/dacapo.toml
  mkodt "${programs[@]}" -s First -C &
  capture=$!
  window=$(timeout 60 xdotool search --sync --onlyvisible --name '^Tally$')
  xdotool windowactivate --sync "$window" sleep 1 mousemove --window "$window" 20 15 click 1 sleep 1
  xdotool key alt+F4
  wait "$capture"
  grep 'Count 1' tally.tst/FunctionTests/OutputRef/First.effects
  mkodt "${programs[@]}" -s First
  sed -i 's/+= 1/+= 2/' src/main.rs
  cargo build --features iced/tester --config .cargo/dacapo.toml
  mkodt "${programs[@]}" -s First --headless && exit 1 || (($? == 20))
}

# Cargo would take its builds of an earlier commit for those of this one.
rm -rf "$CARGO_TARGET_DIR"/release/.fingerprint/{dacapo,mkodt,recordtools}-*

echo "## From git: the last commit"
mkdir "$home/git" && cd "$home/git"
cargo install --locked --root . --git "file://$checkout" mkodt recordtools dacapo-capture-bar dacapo-tux-cli dacapo-studio
bin/dacapo-studio --version
follow_tutorial "dacapo = { git = \"file://$checkout\" }"
cd "$home/git"
follow_readme_with_iced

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
