//! The gallery's table, under a real mouse and keyboard.

use dacapo_testing::desktop::{Desktop, await_step};
use dacapo_testing::workspace::Workspace;

const SCRIPT: &str = "SetOdtParam TYPE=RECORD\nSetOdtParam Check=effects\ngallery\n";

#[test]
fn what_keys_and_the_mouse_do_is_recorded_as_it_was_meant_and_replays_on_every_route() {
    let desktop = Desktop::new();
    let workspace = Workspace::new(SCRIPT);
    let mkodt = desktop.mkodt(&workspace, "-s T -C");
    let window = desktop.window("^Gallery$");
    window.click(315, 65);
    await_step(&workspace, "Turn to the page");
    window.act("key Tab Down Right");
    // Typing replaces a cell, F2 opens it, and Escape abandons it.
    window.write("Rivet").act("key Down F2 x Escape Right");
    // A text that is refused stays in the field.
    window.write("12x").act("key Return BackSpace Return");
    window.act("key alt+Down alt+Right ctrl+End shift+Up ctrl+c ctrl+Home");
    window.act("at 96 100 mousedown 1 at 110 100 at 126 100 mouseup 1");
    window.click(40, 100).act("key ctrl+q");
    mkodt.finish().assert(0, &[]);

    let words = workspace.words("capture.rec");
    insta::assert_snapshot!(words.join("\n"));
    for route in ["view", "os"] {
        let said = workspace.run(&format!("-s T --input {route}"));
        said.assert(0, &[]);
    }
}
