//! Real windows, under a window manager and a compositor of the test's own.

mod dialogs;
mod libraries;
mod sizes;
mod system_dialog;
mod wayland;

use dacapo_testing::workspace::Workspace;

/// A test of `mockup`, in which Space opens a modal dialog, and then a question above that.
const NESTED_MODALS: &str = "SetOdtParam TYPE=RECORD
MOCKUP='Main | window | Main
Main/Open | button | Open | open Options
Main/Quit | button | Quit | quit
Main/Options | dialog | Options
Main/Options/Erase | button | Erase | ask Sure erase' mockup
";

/// That `T` replays through the view, and that nobody is warned of anything.
#[track_caller]
fn assert_replays_through_the_view(workspace: &Workspace) {
    workspace.run("-s T --input view --strict").assert(0, &[]);
}
