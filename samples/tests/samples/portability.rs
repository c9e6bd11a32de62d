//! The sample scenarios replay unchanged when what they do not depend on changes. Each run is of a moved checkout.

use std::fs;

use dacapo_testing::desktop::{Desktop, Running};
use dacapo_testing::workspace::{Said, Workspace};

fn all_pass(said: Said, workspace: &Workspace) {
    let count = workspace.path("TestCases").read_dir().unwrap().count();
    assert!(count >= 16);
    said.assert(0, &[&format!("## {count} ODT replayed, 0 KO.")]);
}

/// The samples, with sketcher's appearance changed. Picture checkpoints depend on it, so they are drawn anew.
fn with_appearance(settings: &str, keeps_effects: bool) -> Workspace {
    let workspace = Workspace::of_samples();
    for script in workspace
        .path("TestCases")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let name = script.file_stem().unwrap().to_str().unwrap();
        workspace.write(
            &format!("InputData/{name}.rec/Appearance.CATSettings"),
            settings,
        );
        if !keeps_effects {
            fs::write(
                &script,
                fs::read_to_string(&script)
                    .unwrap()
                    .replace("SetOdtParam Check=effects\n", ""),
            )
            .unwrap();
        }
    }
    let effects = workspace.read("OutputRef/Keyboard.effects");
    workspace.run("-s Keyboard --update").assert(0, &[".png"]);
    assert_eq!(workspace.read("OutputRef/Keyboard.effects"), effects);
    workspace
}

#[test]
fn at_another_window_size() {
    let workspace = with_appearance("size = [1400, 900]", true);
    all_pass(workspace.run("-a --input view"), &workspace);
}

#[test]
fn with_toolbars_and_dialog_rows_rearranged() {
    let workspace = with_appearance("reversed = true", true);
    all_pass(workspace.run("-a --input view"), &workspace);
}

#[test]
fn with_captions_translated() {
    let workspace = with_appearance("language = 'fr'", false);
    all_pass(workspace.run("-a --input view"), &workspace);
    workspace.write(
        "TestCases/Measure.sh",
        "SetOdtParam TYPE=RECORD\nSetOdtParam Check=effects\nsketcher",
    );
    workspace.run("-s Measure").assert(20, &["Cliquez"]);
}

#[test]
fn on_screen_at_scale_2_in_the_dark_theme_with_viewer_positions_marked() {
    let (desktop, workspace) = (Desktop::new(), Workspace::of_samples());
    let variables = [
        ("DISPLAY", &*desktop.display),
        ("WINIT_X11_SCALE_FACTOR", "2"),
        ("DACAPO_THEME", "dark"),
        ("CATRecordVisualDebug", "1"),
    ];
    all_pass(
        Running::start(workspace.command("-a --headed -q").envs(variables)).finish(),
        &workspace,
    );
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
    all_pass(
        workspace
            .command("-a")
            .env("XDG_CONFIG_HOME", workspace.path("config"))
            .output()
            .unwrap()
            .into(),
        &workspace,
    );
    assert_eq!(
        workspace.read("config/sketcher/Sketcher.CATSettings"),
        "grid = 50"
    );
}
