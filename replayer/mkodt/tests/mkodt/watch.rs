//! `--watch`.

use std::fs;

use dacapo_testing::desktop::{Running, wait_for};
use dacapo_testing::workspace::Workspace;

struct Watch<'a> {
    workspace: &'a Workspace,
    process: Running,
    waits: usize,
}

impl<'a> Watch<'a> {
    fn start(workspace: &'a Workspace, flags: &str) -> Self {
        let script = format!("PATH=$PWD/installed:$PATH exec mkodt -a --watch {flags} >log 2>&1");
        Self {
            workspace,
            process: Running::start(&mut workspace.shell_command(&script)),
            waits: 0,
        }
    }

    /// What it says until it next waits for a change.
    fn next_round(&mut self) -> String {
        const WAITING: &str = "## Watching for changes";
        let log = || fs::read_to_string(self.workspace.root().join("log")).unwrap_or_default();
        wait_for("a run", || log().matches(WAITING).count() > self.waits);
        let said = log().split(WAITING).nth(self.waits).unwrap().to_owned();
        self.waits += 1;
        said
    }

    #[track_caller]
    fn assert_round_after(&mut self, change: &str, words: &str) {
        self.workspace.shell(change).assert(0, &[]);
        let said = self.next_round();
        assert!(said.contains(words), "after `{change}`:\n{said}");
    }
}

#[test]
fn it_replays_after_a_change_to_the_program_a_scenario_or_the_settings() {
    let workspace = Workspace::new("app");
    workspace.shell("mkdir installed; echo true >installed/app; chmod +x installed/app");
    let mut watch = Watch::start(&workspace, "-xml");
    assert!(watch.next_round().contains("OK    Samples/T"));

    watch.assert_round_after("echo 'exit 3' >installed/app", "KO    Samples/T");
    let new_test = "echo true >Samples.tst/FunctionTests/TestCases/U.sh";
    watch.assert_round_after(new_test, "OK    Samples/U");
    watch.assert_round_after("echo 'jobs = ' >mkodt.toml", "mkodt.toml:1");
    watch.assert_round_after("rm mkodt.toml", "2 ODT replayed");

    watch.process.interrupt();
    watch.process.finish().assert(130, &[]);
}

#[test]
fn it_builds_after_an_edit_and_its_own_build_starts_no_run() {
    let workspace = Workspace::new("app");
    let settings = "build = 'sh -n src/app; cp src/app bin'\npath = 'bin'\nwatch = ['src', 'scr']";
    fs::write(workspace.root().join("mkodt.toml"), settings).unwrap();
    workspace.shell("mkdir src bin; echo true >src/app; chmod +x src/app");
    let mut watch = Watch::start(&workspace, "-q");
    let said = watch.next_round();
    assert_eq!(said.matches("Samples/T").count(), 1);
    assert!(said.contains("scr, which is not there"), "{said}");
    watch.assert_round_after("echo 'if' >src/app", "no test was run");
    watch.assert_round_after("echo 'false' >src/app", "KO    Samples/T");
}

#[test]
fn a_test_that_writes_a_watched_file_does_not_run_for_ever() {
    let workspace = Workspace::new(r#"mkdir -p "$ADL_ODT_IN"; echo >>"$ADL_ODT_IN/runs""#);
    let mut watch = Watch::start(&workspace, "-q");
    assert!(watch.next_round().contains("changed during this run too"));
    assert_eq!(workspace.read("InputData/runs"), "\n\n");
}
