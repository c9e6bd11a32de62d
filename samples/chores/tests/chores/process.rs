//! What needs an iced application in a process of its own. It is `examples/counter.rs`.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use dacapo_testing::desktop::{Desktop, Running, Window, await_step};
use dacapo_testing::steps::{self, step};
use dacapo_testing::workspace::{Workspace, program};

const SCRIPT: &str = "SetOdtParam TYPE=RECORD\n\"$ADL_ODT_IN/counter\"\n";
const WITH_EFFECTS: &str = "SetOdtParam Check=effects\n";
const CONTROLS: [&str; 6] = ["Count", "Open", "Close", "Quit", "Copy", "PIN"];

fn workspace(script: &str) -> Workspace {
    let workspace = Workspace::new(script);
    fs::create_dir_all(workspace.path("InputData")).unwrap();
    let link = workspace.path("InputData/counter");
    symlink(program("examples/counter"), link).unwrap();
    workspace
}

/// With a record that clicks these buttons, once the first window has opened.
fn clicking(script: &str, buttons: &[&str]) -> Workspace {
    let mut opening = step("", "Receive", &["(open a window)".into()]);
    opening.path = "CATCommandSelector/CATApplication/".into();
    let mut record = vec![opening];
    record.extend(
        buttons
            .iter()
            .map(|it| step(&format!("Main/{it}"), "Click", &[])),
    );
    for (number, step) in (0..).zip(&mut record) {
        step.time = Some(100 * number);
    }
    let workspace = workspace(script);
    workspace.write("InputData/T.rec/capture.rec", steps::bytes(&record));
    workspace
}

/// Starts it without `mkodt`, at a count of 70.
fn use_normally(desktop: &Desktop, workspace: &Workspace) -> Running {
    workspace.write("count", "70");
    let mut command = Command::new(program("examples/counter"));
    command
        .env("HOME", workspace.path(""))
        .env("QUIT_CODE", "3");
    command
        .env("DISPLAY", &desktop.display)
        .env_remove("WAYLAND_DISPLAY");
    Running::start(&mut command)
}

fn click(window: &Window<'_>, control: &str) {
    let row = CONTROLS.iter().position(|it| *it == control).unwrap();
    window.click(20, 40 * row as u32 + 15);
}

#[test]
fn an_exit_in_the_last_step_keeps_its_code_and_an_earlier_one_fails() {
    let workspace = clicking(SCRIPT, &["Count", "Count", "Quit"]);
    workspace.run("-s T").assert(0, &["0 KO"]);
    let said = workspace.shell("QUIT_CODE=3 mkodt -s T");
    said.assert(3, &["1 KO"]);
    let said = workspace.shell("COUNTER=exit mkodt -s T");
    said.assert(1, &["ended", "CR4"]);
}

#[test]
fn a_panic_in_update_or_in_view_names_its_step() {
    let workspace = clicking(SCRIPT, &["Count", "Count", "Quit"]);
    for place in ["update", "view"] {
        let said = workspace.shell(&format!("COUNTER={place} mkodt -s T"));
        said.assert(101, &[&format!("{place} has failed"), "CR3", "counter.rs"]);
    }
}

#[test]
fn the_home_folder_is_fresh_and_seeded_and_the_real_one_is_untouched() {
    let script = format!("{SCRIPT}echo \"saved $(cat \"$ADL_ODT_TMP/home/count\")\"\n");
    let workspace = clicking(&script, &["Count", "Quit"]);
    let run = || {
        workspace.shell(
            "mkdir -p real; printf 70 > real/count; HOME=$PWD/real mkodt -s T
            cat */*/Output/T.traces; echo \"real $(cat real/count) $(ls real)\"",
        )
    };
    run().assert(0, &["saved 1\n", "real 70 count\n"]);
    workspace.write("InputData/home/count", "10");
    run().assert(0, &["saved 11\n"]);
    workspace.write("InputData/T.rec/home/count", "20");
    run().assert(0, &["saved 21\n", "real 70 count\n"]);
    assert_eq!(workspace.read("InputData/T.rec/home/count"), "20");
}

#[test]
fn in_normal_use_it_has_the_real_home_folder_and_its_own_code() {
    let desktop = Desktop::new();
    let workspace = workspace("");
    let running = use_normally(&desktop, &workspace);
    click(&desktop.window("Counter 70"), "Count");
    click(&desktop.window("Counter 71"), "Quit");
    running.finish().assert(3, &[]);
    assert_eq!(workspace.read("count"), "71");
}

#[test]
fn a_capture_in_two_windows_replays_and_can_be_gone_on_from() {
    let desktop = Desktop::new();
    let workspace = workspace(&format!("{WITH_EFFECTS}{SCRIPT}"));
    let running = desktop.mkodt(&workspace, "-s T -C");
    click(&desktop.window("Counter 0"), "Open");
    click(&desktop.window("Helper 0"), "Count");
    click(&desktop.window("Helper 1"), "Close");
    await_step(&workspace, "Receive \"(close a window)\"");
    click(&desktop.window("Counter 1"), "Quit");
    running.finish().assert(0, &[]);
    let baseline = workspace.read("OutputRef/T.effects");
    assert!(baseline.contains("Window2 sends = \"Count\""), "{baseline}");
    workspace.run("-s T").assert(0, &["0 KO"]);
    desktop
        .mkodt(&workspace, "-s T --headed")
        .finish()
        .assert(0, &["0 KO"]);

    // The fourth step is the count.
    let record = workspace.words("capture.rec");
    let running = desktop.mkodt(&workspace, "-s T --until CR4");
    click(&desktop.window("Helper 1"), "Quit");
    running.finish().assert(0, &[]);
    assert_eq!(workspace.words("capture.rec"), record);

    let running = desktop.mkodt(&workspace, "-s T -C --from CR4");
    click(&desktop.window("Counter 1"), "Count");
    click(&desktop.window("Helper 2"), "Quit");
    running.finish().assert(0, &[]);
    let words = workspace.words("capture.rec");
    assert_eq!(words[..4], record[..4]);
    assert_eq!(words[4..], ["Click \"Count\"", "Click \"Quit\""]);
    workspace.run("-s T").assert(0, &["0 KO"]);
}

#[test]
fn the_journal_of_a_capture_that_panics_replays_to_the_panic() {
    let desktop = Desktop::new();
    let workspace = workspace(&format!("export COUNTER=view\n{SCRIPT}"));
    let running = desktop.mkodt(&workspace, "-s T -C");
    click(&desktop.window("Counter 0"), "Count");
    click(&desktop.window("Counter 1"), "Count");
    running
        .finish()
        .assert(101, &["view has failed", "--record"]);
    let said = workspace.shell("mkodt -s T --record */*/InputData/T.rec/capture.crash.rec");
    said.assert(101, &["view has failed", "CR3"]);
}

#[test]
fn a_pasted_password_is_in_no_file() {
    let desktop = Desktop::new();
    let workspace = workspace(&format!("{WITH_EFFECTS}{SCRIPT}"));
    let _clipboard_owner = use_normally(&desktop, &workspace);
    let window = desktop.window("Counter 70");
    click(&window, "Copy");
    click(&window, "Count");
    desktop.window("Counter 71");

    let running = desktop.mkodt(&workspace, "-s T -C");
    let window = desktop.window("Counter 0");
    click(&window, "PIN");
    window.act("key ctrl+v");
    click(&window, "Quit");
    running.finish().assert(0, &[]);
    assert!(workspace.read("OutputRef/T.effects").contains("10 digits"));
    workspace.shell("grep -rl maple Samples.tst").assert(1, &[]);
    let said = workspace.shell("DACAPO_SECRET_PIN=birch-bark mkodt -s T");
    said.assert(0, &["0 KO"]);
}

#[test]
fn a_tasks_message_that_no_step_delivers_fails_even_after_an_exit_and_on_a_screen() {
    let script = format!("export SLOW_OPENING=1\n{SCRIPT}");
    let workspace = clicking(&script, &["Open", "Count", "Quit"]);
    let words = "the record has no step for it";
    workspace.run("-s T -q").assert(20, &[words]);
    let desktop = Desktop::new();
    let on_screen = desktop.mkodt(&workspace, "-s T --headed");
    on_screen.finish().assert(20, &[words]);
}

#[test]
fn a_window_that_opens_at_once_is_not_held_past_the_next_click() {
    let workspace = clicking(SCRIPT, &["Open", "Count", "Quit"]);
    let words = ["has opened a window before this step", "Main/Count"];
    workspace.run("-s T").assert(20, &words);
}

#[test]
fn a_capture_goes_on_after_a_part_which_also_replays_on_screen_by_itself() {
    let workspace = workspace(&format!("{WITH_EFFECTS}{SCRIPT}"));
    workspace.write(
        "InputData/Twice.rec/capture.steps",
        "push Main/Count\n".repeat(2),
    );
    let desktop = Desktop::new();
    let running = desktop.mkodt(&workspace, "-s T -C --after Twice");
    let window = desktop.window("Counter 2");
    click(&window, "Count");
    click(&window, "Quit");
    running.finish().assert(0, &[]);

    let steps = workspace.read("InputData/T.rec/capture.steps");
    assert!(steps.starts_with("include Twice\n"), "{steps}");
    assert_eq!(steps.matches("Main/Count").count(), 1, "{steps}");
    workspace.run("-s T").assert(0, &[]);

    workspace.write("TestCases/Twice.sh", SCRIPT);
    let running = desktop.mkodt(&workspace, "-s Twice --headed");
    running.finish().assert(0, &[]);
}

#[test]
fn a_capture_warns_if_it_replaces_a_record_that_was_edited_meanwhile() {
    let workspace = workspace(SCRIPT);
    let steps = "InputData/T.rec/capture.steps";
    workspace.write(steps, "push Main/Count\npush Main/Quit\n");
    let desktop = Desktop::new();
    let running = desktop.mkodt(&workspace, "-s T -C --from 1");
    click(&desktop.window("Counter 1"), "Count");
    let window = desktop.window("Counter 2");
    workspace.write(steps, "note Mine\npush Main/Count\npush Main/Quit\n");
    click(&window, "Quit");
    running
        .finish()
        .assert(0, &["was edited during the capture"]);
}
