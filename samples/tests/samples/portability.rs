//! The sample scenarios replay unchanged when what they do not depend on changes.
//!
//! Each run is of a moved checkout.

use std::fs;
use std::path::PathBuf;

use dacapo_testing::desktop::{Desktop, Running};
use dacapo_testing::workspace::{Said, Workspace};

/// So that a folder that has lost its scripts does not pass.
const FEWEST_TESTS: usize = 16;

#[track_caller]
fn all_pass(said: Said, workspace: &Workspace) {
    let count = scripts(workspace).len();
    assert!(count >= FEWEST_TESTS);
    said.assert(0, &[&format!("## {count} ODT replayed, 0 KO.")]);
}

/// The samples, with sketcher's appearance changed.
fn with_appearance(settings: &str) -> Workspace {
    let workspace = Workspace::of_samples();
    for script in scripts(&workspace) {
        let name = script.file_stem().unwrap().to_str().unwrap();
        let file = format!("InputData/{name}.rec/Appearance.CATSettings");
        workspace.write(&file, settings);
    }
    workspace
}

/// Picture checkpoints depend on the appearance. The effects must stay as they are.
fn draw_pictures_anew(workspace: &Workspace) {
    let effects = workspace.read("OutputRef/Keyboard.effects");
    workspace.run("-s Keyboard --update").assert(0, &[".png"]);
    assert_eq!(workspace.read("OutputRef/Keyboard.effects"), effects);
}

fn stop_checking_effects(workspace: &Workspace) {
    for script in scripts(workspace) {
        let text = fs::read_to_string(&script).unwrap();
        fs::write(&script, text.replace("SetOdtParam Check=effects\n", "")).unwrap();
    }
}

fn scripts(workspace: &Workspace) -> Vec<PathBuf> {
    let entries = workspace.path("TestCases").read_dir().unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn at_another_window_size() {
    let workspace = with_appearance("size = [1400, 900]");
    draw_pictures_anew(&workspace);
    all_pass(workspace.run("-a --input view"), &workspace);
}

#[test]
fn with_toolbars_and_dialog_rows_rearranged() {
    let workspace = with_appearance("reversed = true");
    draw_pictures_anew(&workspace);
    all_pass(workspace.run("-a --input view"), &workspace);
}

#[test]
fn with_captions_translated() {
    let workspace = with_appearance("language = 'fr'");
    // Effects hold captions.
    stop_checking_effects(&workspace);
    draw_pictures_anew(&workspace);
    all_pass(workspace.run("-a --input view"), &workspace);
    workspace.write(
        "TestCases/Measure.sh",
        "SetOdtParam TYPE=RECORD\nSetOdtParam Check=effects\nsketcher",
    );
    workspace.run("-s Measure").assert(20, &["Cliquez"]);
}

#[test]
fn on_screen_at_scale_2_in_the_dark_theme_with_viewer_positions_marked() {
    let desktop = Desktop::new();
    let workspace = Workspace::of_samples();
    let variables = [
        ("DISPLAY", &*desktop.display),
        ("WINIT_X11_SCALE_FACTOR", "2"),
        ("DACAPO_THEME", "dark"),
        ("CATRecordVisualDebug", "1"),
    ];
    let mkodt = Running::start(workspace.command("-a --headed -q").envs(variables));
    all_pass(mkodt.finish(), &workspace);
}

#[test]
fn through_the_view() {
    let workspace = Workspace::of_samples();
    all_pass(workspace.run("-a --input view --strict"), &workspace);
}

#[test]
fn through_the_real_mouse_and_keyboard() {
    let workspace = Workspace::of_samples();
    let said = workspace.run("-a --input os");
    // The workspace's name has an accent, so paths cannot be typed.
    assert!(said.text.contains("real input cannot make this text"));
    all_pass(said, &workspace);
}

#[test]
fn the_users_own_settings_are_neither_read_nor_written() {
    let workspace = Workspace::of_samples();
    workspace.write("config/sketcher/Sketcher.CATSettings", "grid = 50");
    let mut mkodt = workspace.command("-a");
    mkodt.env("XDG_CONFIG_HOME", workspace.path("config"));
    all_pass(mkodt.output().unwrap().into(), &workspace);
    assert_eq!(
        workspace.read("config/sketcher/Sketcher.CATSettings"),
        "grid = 50"
    );
}
