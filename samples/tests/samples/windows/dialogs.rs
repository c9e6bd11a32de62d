//! Modal dialogs under X11 stay above their owners, and on the screen.

use dacapo_testing::desktop::{Desktop, Window, await_step, wait_for};
use dacapo_testing::workspace::{GALLERY, Workspace};

use super::{NESTED_MODALS, assert_replays_through_the_view};

/// As xprop writes it.
fn hexadecimal(window: &Window<'_>) -> String {
    format!("{:#x}", window.id.parse::<u32>().unwrap())
}

/// How many windows are behind it.
fn height_in_stack(desktop: &Desktop, window: &Window<'_>) -> usize {
    let stack = desktop.output_of("xprop", &["-root", "_NET_CLIENT_LIST_STACKING"]);
    let mut ids = stack.split([' ', ',']).filter(|it| it.starts_with("0x"));
    ids.position(|id| id == hexadecimal(window)).unwrap()
}

fn is_within(window: &Window<'_>, screen_width: i32, screen_height: i32) -> bool {
    let [x, y, width, height] = window.bounds();
    x >= 0 && y >= 0 && x + width <= screen_width && y + height <= screen_height
}

#[test]
fn nested_modal_dialogs_stay_above_their_owners() {
    let desktop = Desktop::new();
    let _openbox = desktop.window_manager();
    let workspace = Workspace::new(NESTED_MODALS);
    let capture = desktop.mkodt(&workspace, "-s T -C");
    let bar = desktop.window("capture");
    let main = desktop.window("^Main$");
    main.act("key space");
    let options = desktop.window("^Options$");
    options.act("key space");
    let question = desktop.window("^Question$");

    for (dialog, owner) in [(&options, &main), (&question, &options)] {
        let transient_for = dialog.property("WM_TRANSIENT_FOR");
        assert!(transient_for.ends_with(&hexadecimal(owner)));
        assert!(dialog.property("_NET_WM_STATE").contains("MODAL"));
    }
    // The window manager takes requests in order, so by the move it has done the raising.
    desktop.xdotool(&["windowraise", &options.id, "windowraise", &main.id]);
    desktop.xdotool(&["windowmove", "--sync", &main.id, "50", "50"]);
    let heights = [&main, &options, &question, &bar].map(|it| height_in_stack(&desktop, it));
    assert!(heights.is_sorted(), "{heights:?}");

    desktop.window("^Question$").act("key Return");
    await_step(&workspace, "Answer");
    desktop.window("^Options$").act("key Escape");
    await_step(&workspace, "Press CANCEL");
    desktop.window("^Main$").act("key Tab space");
    capture.finish().assert(0, &["captured 5 interactions"]);
    assert_replays_through_the_view(&workspace);
}

#[test]
fn a_dialog_whose_owner_is_half_off_the_screen_is_on_it() {
    let desktop = Desktop::with_screen(800, 600);
    let _openbox = desktop.window_manager();
    let workspace = Workspace::new(NESTED_MODALS);
    let _capture = desktop.mkodt(&workspace, "-s T -C");
    let main = desktop.window("^Main$");
    desktop.xdotool(&["windowmove", "--sync", &main.id, "740", "550"]);
    main.act("key space");
    let options = desktop.window("^Options$");
    assert!(is_within(&options, 800, 600), "{:?}", options.bounds());
}

#[test]
fn a_dialog_that_is_larger_than_the_screen_shrinks_and_keeps_its_buttons() {
    let desktop = Desktop::with_screen(480, 360);
    let _openbox = desktop.window_manager();
    let workspace = Workspace::new(GALLERY);
    let capture = desktop.mkodt(&workspace, "-s T -C");
    desktop.window("^Gallery$").act("key ctrl+o");
    let chooser = desktop.window("^Open a text$");
    wait_for("the chooser to fit", || is_within(&chooser, 480, 360));

    let [_, _, width, height] = chooser.bounds();
    chooser.act(&format!("at {} {} click 1", width - 50, height - 30));
    await_step(&workspace, "Press CANCEL");
    desktop.window("^Gallery$").act("key ctrl+q");
    capture.finish().assert(0, &[]);
    assert_replays_through_the_view(&workspace);
}

#[test]
fn a_click_after_a_leap_back_to_the_same_pixel_is_taken_there() {
    let desktop = Desktop::new();
    let workspace = Workspace::new(NESTED_MODALS);
    let _capture = desktop.mkodt(&workspace, "-s T -C");
    let main = desktop.window("^Main$");
    let move_to = |x, y| desktop.xdotool(&["windowmove", "--sync", &main.id, x, y]);
    move_to("300", "300");
    main.act("at 39 25 at 40 25");
    // The pointer enters the window's corner with no move of its own, as when a dialog closes.
    move_to("500", "500");
    move_to("337", "322");
    main.click(40, 25);
    await_step(&workspace, "Push \"Open\"");
}
