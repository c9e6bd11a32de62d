//! What a window tells the desktop of itself, and what moves the targets in it.

use dacapo_testing::desktop::{Desktop, await_step, wait_for};
use dacapo_testing::workspace::{GALLERY, PROBE, Workspace};

use super::assert_replays_through_the_view;

const SKETCHER: &str = "SetOdtParam TYPE=RECORD\nSetOdtParam Check=effects\nsketcher\n";
const MAXIMISE_SKETCHER: &str = r#"<openbox_config xmlns="http://openbox.org/3.4/rc">
  <applications>
    <application title="*Sketcher"><maximized>yes</maximized></application>
  </applications>
</openbox_config>"#;

#[test]
fn every_window_has_its_applications_class_and_icon() {
    let desktop = Desktop::new();
    let workspace = Workspace::new(GALLERY);
    let _capture = desktop.mkodt(&workspace, "-s T -C");
    let main = desktop.window("^Gallery$");
    let hints = main.property("WM_NORMAL_HINTS");
    assert!(hints.contains("minimum size: 320 by 240"), "{hints}");

    main.act("key ctrl+n");
    for window in [main, desktop.window("^Second window$")] {
        assert!(window.property("WM_CLASS").contains("org.dacapo.Gallery"));
        assert!(window.property("_NET_WM_ICON").contains("(128 x 128)"));
    }
}

#[test]
fn the_class_is_otherwise_the_programs_name() {
    let desktop = Desktop::new();
    let workspace = Workspace::new(PROBE);
    let _capture = desktop.mkodt(&workspace, "-s T -C");
    let class = desktop.window("^Probe$").property("WM_CLASS");
    assert!(class.ends_with(r#""probe", "probe""#), "{class}");
}

#[test]
fn a_resize_from_code_is_laid_out_and_is_no_interaction() {
    let desktop = Desktop::new();
    let _openbox = desktop.window_manager();
    let workspace = Workspace::new(GALLERY);
    let capture = desktop.mkodt(&workspace, "-s T -C");
    let window = desktop.window("^Gallery$");
    window.act("key ctrl+e");
    wait_for("the new size", || window.bounds()[2..] == [900, 640]);
    // The field reaches this far only in the new layout.
    window.click(850, 150).write("x").act("key ctrl+q");
    capture.finish().assert(0, &[]);

    let words = workspace.words("capture.rec");
    assert_eq!(words.len(), 3, "{words:?}");
    assert!(words[1].contains("Password"), "{words:?}");
}

#[test]
fn a_size_that_the_window_manager_gives_at_once_is_in_the_record() {
    let desktop = Desktop::with_screen(900, 600);
    let workspace = Workspace::new(SKETCHER);
    workspace.write("rc.xml", MAXIMISE_SKETCHER);
    let _openbox = desktop.window_manager_with(&workspace.path("rc.xml"));
    let capture = desktop.mkodt(&workspace, "-s T -C");
    let window = desktop.window("Sketcher$");
    wait_for("openbox to shrink it", || window.bounds()[3] < 600);
    let [_, _, width, height] = window.bounds();
    window.act("key p").click(300, 150).act("key ctrl+q");
    desktop.window("^Untitled$").act("key Right Return");
    capture.finish().assert(0, &[]);

    let first = &workspace.words("capture.rec")[0];
    let size = format!("to {width} by {height}");
    assert!(first.starts_with("Resize") && first.ends_with(&size));
    assert_replays_through_the_view(&workspace);
}

#[test]
fn a_moved_splitter_replays_through_the_view_and_the_real_mouse() {
    let desktop = Desktop::new();
    let workspace = Workspace::new(SKETCHER);
    let capture = desktop.mkodt(&workspace, "-s T -C");
    let window = desktop.window("Sketcher$");
    window.act("at 212 400 mousedown 1 sleep 0.2 at 480 400 sleep 0.2 mouseup 1");
    await_step(&workspace, "Move the splitter");
    // The viewer shows this point of the drawing only while it is narrow.
    window.act("key p").click(700, 110).act("key ctrl+q");
    desktop.window("^Untitled$").act("key Right Return");
    capture.finish().assert(0, &[]);

    assert_replays_through_the_view(&workspace);
    let replay = desktop.mkodt(&workspace, "-s T --input os --headed");
    replay.finish().assert(0, &[]);
}
