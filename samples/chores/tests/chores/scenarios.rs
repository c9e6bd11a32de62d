//! The scenarios of `IcedApps.tst`.

use dacapo_testing::desktop::{Desktop, Running};
use dacapo_testing::workspace::{Said, Workspace};

const SEED: &str = "InputData/home/.local/share/chores/chores.json";

fn suite() -> Workspace {
    Workspace::of_framework("IcedApps.tst")
}

#[track_caller]
fn all_pass(said: Said) {
    said.assert(0, &["## 7 ODT replayed, 0 KO."]);
    assert!(!said.text.contains("warning"), "{}", said.text);
}

#[test]
fn they_pass_at_other_sizes_of_the_window_and_the_text_and_in_the_dark() {
    let workspace = suite();
    for variables in [
        "",
        "DACAPO_WINDOW_SIZE=560x300",
        "DACAPO_WINDOW_SIZE=1600x1200 DACAPO_TEXT_SIZE=24 DACAPO_THEME=dark",
    ] {
        all_pass(workspace.shell(&format!("{variables} mkodt -a")));
    }
}

#[test]
fn they_pass_on_screen() {
    let desktop = Desktop::new();
    let workspace = suite();
    let mut command = workspace.command("-a --headed -q");
    all_pass(Running::start(command.env("DISPLAY", &desktop.display)).finish());
}

#[test]
fn a_size_that_makes_no_sense_is_refused() {
    let said = suite().shell("DACAPO_WINDOW_SIZE=large mkodt -s Timer");
    said.assert(1, &["DACAPO_WINDOW_SIZE is \"large\"", "800x600"]);
}

#[test]
fn a_change_in_a_row_that_is_never_in_view_is_caught() {
    let workspace = suite();
    let seed = workspace.read(SEED);
    workspace.write(SEED, seed.replace("Mend the gate", "Mend the fence"));
    let said = workspace.run("-s Timer");
    said.assert(20, &["Mend the gate", "Mend the fence"]);
}

#[test]
fn the_pin_is_in_no_record_or_baseline_and_another_will_do() {
    let workspace = suite();
    let script = workspace.read("TestCases/Lock.sh");
    let said = workspace.shell("grep -rl maple */*/InputData */*/OutputRef");
    said.assert(1, &[]);
    workspace.write(
        "TestCases/Lock.sh",
        script.replace("maple-7315", "birch-20"),
    );
    workspace.run("-s Lock").assert(0, &[]);
    workspace.write("TestCases/Lock.sh", script.replace("maple-7315", "x9"));
    workspace.run("-s Lock").assert(20, &["too short"]);
}
