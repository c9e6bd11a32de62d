//! A change to the application that is meant takes one action for the whole of `Orders.tst`.

use std::fs;
use std::os::unix::fs::symlink;

use dacapo_testing::desktop::{Desktop, Running, eventually};
use dacapo_testing::workspace::{Said, Workspace, program};

use crate::suite::{self, all_pass, password};

/// A copy of the scenarios, whose `orders` has one of the changes in `examples/planted.rs`.
struct Changed {
    workspace: Workspace,
    change: &'static str,
}

impl Changed {
    fn new(change: &'static str) -> Self {
        let workspace = suite::copy();
        let folder = workspace.root().join("planted");
        fs::create_dir(&folder).unwrap();
        symlink(program("examples/planted"), folder.join("orders")).unwrap();
        Self { workspace, change }
    }

    fn mkodt(&self, arguments: &str) -> Said {
        let change = self.change;
        let command = format!("PLANTED_BUG={change} mkodt -p planted {arguments}");
        self.workspace.shell(&command)
    }

    /// The action is taken back at once, and the unchanged application passes again.
    fn assert_undone(&self) {
        self.workspace.run("--undo").assert(0, &[]);
        all_pass(self.workspace.run("-a"), &self.workspace);
    }
}

#[test]
fn deleting_gains_a_confirmation() {
    let changed = Changed::new("confirm");
    assert_ne!(changed.mkodt("-a").code, 0);

    let words = [
        r#"Answer Yes to "Delete the order?""#,
        "by the rule new-box",
    ];
    changed.mkodt("-a --heal --update").assert(0, &words);
    all_pass(changed.mkodt("-a"), &changed.workspace);
    changed.assert_undone();
}

#[test]
fn the_sign_in_gains_a_field() {
    let changed = Changed::new("company");
    let workspace = &changed.workspace;
    assert!(changed.mkodt("-a").code >= 12);

    // No repair can know what to type, so it names the action.
    let advice = changed.mkodt("-s Search --heal").text;
    let mut lines = advice.lines().map(str::trim);
    let action = lines.find(|line| line.contains("-C --insert"));
    let action = action.unwrap_or_else(|| panic!("{advice}"));

    let desktop = Desktop::new();
    let mut command = workspace.shell_command(action);
    command.env("DISPLAY", &desktop.display);
    let capture = Running::start(command.env("PLANTED_BUG", changed.change));
    desktop.window("^dacapo capture$");
    desktop.window("^Sign in$").act("key Tab Tab").write("Acme");
    let journal = workspace.path("InputData/Search.rec/capture.crash.rec");
    eventually("the typing", || {
        let bytes = fs::read(&journal).ok()?;
        bytes.windows(4).any(|it| it == b"Acme").then_some(())
    });
    desktop.window("^dacapo capture$").act("key alt+d");

    let said = capture.finish();
    let shown = [
        "+ Orders/SignIn/Company made",
        r#"+ .body.company = "Acme""#,
    ];
    said.assert(0, &shown);
    assert!(!said.text.contains(&password(workspace)));
    all_pass(changed.mkodt("-a"), workspace);
    changed.assert_undone();
}
