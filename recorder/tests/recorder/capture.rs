//! Captures of real windows, under real mouse and keyboard input.

use std::process::Command;

use dacapo_testing::desktop::{Desktop, Running, await_step, eventually};
use dacapo_testing::steps::{gallery_menu, push, step};
use dacapo_testing::workspace::{GALLERY, Said, Workspace, program};

const SKETCHER: &str = "SetOdtParam TYPE=RECORD\nSetOdtParam Check=effects\nsketcher\n";

#[test]
fn a_capture_has_one_interaction_for_each_event_and_replays_to_the_same_state() {
    let desktop = Desktop::new();
    let workspace = Workspace::new(&format!("{SKETCHER}cat drawn.json"));
    let capture = desktop.mkodt(&workspace, "-s T -C");
    desktop
        .window("Sketcher$")
        .click(285, 54)
        .click(500, 300)
        .click(80, 124)
        .click(70, 17)
        .click(100, 147);
    desktop.window("Rename").write("Pin").act("key Return");
    await_step(&workspace, "Press OK");
    desktop
        .window("Sketcher$")
        .click(970, 97)
        .click(1000, 615)
        .click(1000, 540)
        .act("key ctrl+s");
    desktop.window("Save as").write("drawn").act("key Return");
    await_step(&workspace, "Choose \"${ADL_ODT_OUT}");
    desktop.window("Sketcher$").act("key ctrl+q");
    capture.finish().assert(0, &["captured 14 interactions"]);

    insta::assert_snapshot!(
        workspace.words("capture.rec").join("\n") + "\n\n" + &workspace.read("Output/T.traces")
    );
    let mut files: Vec<_> = workspace
        .path("InputData/T.rec")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name())
        .collect();
    files.sort();
    assert_eq!(files, ["capture.env", "capture.rec", "capture.ver"]);
    let xml = Said::from(
        Command::new(program("recordtools"))
            .arg("-Check")
            .arg(workspace.path("InputData/T.rec"))
            .output()
            .unwrap(),
    );
    assert_eq!(xml.text.matches("<Interaction ").count(), 14);

    let drawn = workspace.read("Output/T.traces");
    desktop
        .mkodt(&workspace, "-s T --headed")
        .finish()
        .assert(0, &[]);
    assert_eq!(workspace.read("Output/T.traces"), drawn);
    workspace.run("-s T").assert(0, &[]);
    assert_eq!(workspace.read("Output/T.traces"), drawn);
}

#[test]
fn a_crash_leaves_the_earlier_record_and_a_journal_that_reproduces_it() {
    let desktop = Desktop::new();
    let workspace = Workspace::with_record(GALLERY, &[gallery_menu("Quit")]);
    let capture = desktop.mkodt(&workspace, "-s T -C");
    desktop
        .window("^Gallery$")
        .click(300, 105)
        .write("nineteen characters")
        .act("key alt+f Up Up Return");
    capture.finish().assert(
        134,
        &[
            "died without a verdict",
            "its journal has 20 step(s); replay it: mkodt",
        ],
    );
    let journal = workspace.words("capture.crash.rec");
    assert_eq!(
        (journal.len(), journal[19].as_str()),
        (20, r#"Choose "Abort the process""#)
    );
    workspace.run("-s T").assert(0, &[]);
    workspace
        .run("-s T --record Samples.tst/FunctionTests/InputData/T.rec/capture.crash.rec")
        .assert(134, &["died"]);
    workspace
        .run("-s T --record InputData/T.rec/capture.crash.rec")
        .assert(134, &["died"]);
    workspace
        .run("-s T --record none.rec")
        .assert(6, &["Check the path after --record"]);
}

#[test]
fn a_journal_has_no_pictures_and_a_capture_that_goes_on_from_it_draws_them() {
    let desktop = Desktop::new();
    let workspace = Workspace::new(GALLERY);
    let mut journal = dacapo_store::Journal::create(&workspace.path("Lost")).unwrap();
    for (number, step) in (1..).zip([
        step("Gallery", "CheckPicture", &["Main".into()]),
        gallery_menu("Abort"),
    ]) {
        journal
            .write(&dacapo_format::Interaction {
                id: dacapo_format::Id::Serial(number),
                ..step
            })
            .unwrap();
    }
    workspace
        .run("-s T --record Lost/capture.crash.rec --shrink")
        .assert(134, &["died", "1. Choose"]);
    let capture = desktop.mkodt(
        &workspace,
        "-s T -C --record Lost/capture.crash.rec --from CR1",
    );
    desktop.window("^dacapo capture$");
    desktop.window("^Gallery$").act("key ctrl+q");
    capture.finish().assert(0, &[]);
    assert!(workspace.path("OutputRef/T.Main.png").exists());
    workspace.run("-s T").assert(0, &[]);
}

#[test]
fn a_capture_warns_at_once_if_the_script_asks_for_no_record() {
    Workspace::new("# SetOdtParam TYPE=RECORD\n")
        .run("-s T -C")
        .assert(1, &["warning: the script does not say"]);
    assert!(
        !Workspace::new("setodtparam type = Record\n")
            .run("-s T -C")
            .text
            .contains("warning")
    );
}

#[test]
fn quick_clicks_arrow_keys_and_passwords_are_recorded_as_they_were_meant() {
    let script = "SetOdtParam TYPE=RECORD\nSetOdtParam Check=effects\ngallery\n";
    let desktop = Desktop::new();
    let workspace = Workspace::new(script);
    let capture = Running::start(
        workspace
            .command("-s T -C")
            .env("DISPLAY", &desktop.display)
            .env("LC_ALL", "de_DE.UTF-8"),
    );
    let window = desktop.window("^Gallery$");
    window
        .click(300, 146)
        .write("hunter22")
        .act("key Tab Tab Up ctrl+a")
        .write("7,5")
        .act("key Tab");
    window
        .click(45, 463)
        .click(108, 62)
        .act("at 80 108 click --repeat 2 --delay 1 1")
        .click(80, 134)
        .click(80, 186)
        .act("key ctrl+q");
    capture.finish().assert(0, &[]);
    insta::assert_snapshot!(workspace.words("capture.rec").join("\n"));

    workspace
        .run("-s T")
        .assert(10, &["DACAPO_SECRET_PASSWORD is not set"]);
    for arguments in ["-s T --trace", "-s T --input view -xml"] {
        Said::from(
            workspace
                .command(arguments)
                .env("DACAPO_SECRET_PASSWORD", "hunter22")
                .env("LC_ALL", "C")
                .output()
                .unwrap(),
        )
        .assert(0, &[]);
    }
    assert_eq!(
        Command::new("grep")
            .args(["-rq", "hunter22"])
            .arg(workspace.root())
            .status()
            .unwrap()
            .code(),
        Some(1)
    );
}

#[test]
fn a_click_at_scale_2_replays_to_the_same_point_and_a_fast_wheel_keeps_its_total() {
    let desktop = Desktop::new();
    let workspace = Workspace::new(SKETCHER);
    let at_scale = |scale: &str, arguments| {
        Running::start(
            workspace
                .command(arguments)
                .env("DISPLAY", &desktop.display)
                .env("WINIT_X11_SCALE_FACTOR", scale),
        )
    };
    let capture = at_scale("2", "-s T -C");
    desktop
        .window("Sketcher$")
        .act("key p")
        .click(1000, 600)
        .act("click --repeat 12 --delay 1 4")
        .act("key ctrl+q");
    desktop.window("^Untitled$").act("key Right Return");
    capture.finish().assert(0, &[]);
    assert!(
        workspace
            .read("OutputRef/T.effects")
            .contains("dot (45, 55)"),
        "{}",
        workspace.read("OutputRef/T.effects")
    );
    let turns = workspace
        .words("capture.rec")
        .into_iter()
        .filter_map(|words| {
            words
                .strip_prefix("Turn the wheel by ")?
                .split(' ')
                .next()?
                .parse::<f64>()
                .ok()
        });
    // winit reports each of xdotool's notches twice.
    assert_eq!(turns.sum::<f64>(), 24.0);
    for scale in ["1", "1.25"] {
        at_scale(scale, "-s T --headed").finish().assert(0, &[]);
    }
}

#[test]
fn a_shortcut_means_the_same_on_a_russian_keyboard_and_a_resize_is_one_interaction() {
    let desktop = Desktop::new();
    let workspace = Workspace::new(GALLERY);
    assert!(
        Command::new("setxkbmap")
            .args(["-display", &desktop.display, "ru"])
            .status()
            .unwrap()
            .success()
    );
    let capture = desktop.mkodt(&workspace, "-s T -C");
    let window = desktop.window("^Gallery$");
    window.click(108, 62);
    await_step(&workspace, "Turn to");
    window.act(&format!(
        "sleep 0.6 windowsize {0} 780 530 windowsize {0} 800 540",
        window.id
    ));
    await_step(&workspace, "Resize");
    // 24 is the key that has Q on a US keyboard.
    window.act("key ctrl+24");
    capture.finish().assert(0, &[]);
    assert_eq!(
        workspace.words("capture.rec"),
        [
            r#"Turn to the page "Drag""#,
            r#"Resize "Gallery" to 800 by 540"#,
            r#"Choose "Quit""#
        ]
    );
}

#[test]
fn from_keeps_the_start_of_a_record_and_until_hands_over_the_window() {
    let name = |text: &str| step("Gallery/Tabs/Form/User", "editModify", &[text.into()]);
    let script = "SetOdtParam TYPE=RECORD\nSetOdtParam Check=effects\ngallery\n";
    let desktop = Desktop::new();
    let workspace = Workspace::with_record(
        script,
        &[name("a"), name("ab"), name("gone"), gallery_menu("Abort")],
    );
    let capture = desktop.mkodt(&workspace, "-s T -C --from CR2");
    desktop.window("^dacapo capture$");
    desktop
        .window("^Gallery$")
        .click(400, 105)
        .act("key End")
        .write("c")
        .act("key ctrl+q");
    capture.finish().assert(0, &[]);
    assert_eq!(
        workspace.words("capture.rec"),
        [
            r#"Type "a" in "User""#,
            r#"Type "ab" in "User""#,
            r#"Type "abc" in "Your name""#,
            r#"Choose "Quit""#
        ]
    );
    workspace.run("-s T").assert(0, &[]);

    let mut handed = desktop.mkodt(&workspace, "-s T --until cr1");
    let window = desktop.window("^Gallery$");
    eventually("the application to take a key", || {
        window.act("key ctrl+q");
        handed.child().try_wait().unwrap()
    });
    handed
        .finish()
        .assert(0, &["the replay stopped where it was asked to"]);
    desktop
        .mkodt(&workspace, "-s T --until CR9")
        .finish()
        .assert(1, &["no interaction CR9"]);
}

#[test]
fn live_input_does_not_reach_a_replay_on_screen() {
    let steps = [
        push("Add"),
        push("Add"),
        push("Add"),
        dacapo_testing::steps::check("Probe/Count", "text", "3"),
        push("Quit"),
    ];
    let desktop = Desktop::new();
    let workspace = Workspace::with_record(dacapo_testing::workspace::PROBE, &steps);
    let replay = Running::start(
        workspace
            .command("-s T")
            .env("DISPLAY", &desktop.display)
            .env("CATRecordReplayTimer", "700"),
    );
    desktop.window("^Probe$").act("at 62 30 click --repeat 5 1");
    replay.finish().assert(0, &[]);
}

#[test]
fn a_double_click_that_opens_a_dialog_leaves_no_row_held() {
    let desktop = Desktop::new();
    let workspace = Workspace::new(SKETCHER);
    let capture = desktop.mkodt(&workspace, "-s T -C");
    let main = desktop.window("Sketcher$");
    main.act("at 80 98 mousedown 1 mouseup 1 mousedown 1");
    desktop
        .window("Rename")
        .act("mouseup 1 sleep 0.5 key Escape");
    await_step(&workspace, "Press CANCEL");
    desktop.window("Sketcher$").click(80, 400).act("key ctrl+q");
    capture.finish().assert(0, &["captured 4 interactions"]);
}
