//! A signal or a full disk in the middle of a write leaves whole files, and no others.

use std::fs;

use dacapo_testing::steps::push;
use dacapo_testing::workspace::{PROBE, Said, Workspace};

/// A library that sends its process the signal `$SIGNAL` at the `$AT`th sync or rename.
const SIGNALLER: &str = r#"
#include <signal.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
static void count(void) {
    static int calls;
    if (++calls == atoi(getenv("AT"))) {
        puts("signalled");
        fflush(stdout);
        kill(getpid(), atoi(getenv("SIGNAL")));
    }
}
int fsync(int file) { count(); return 0; }
int rename(const char *from, const char *to) {
    count();
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
"#;
const SIGINT: u8 = 2;
const SIGTERM: u8 = 15;
const BUILD_MODULE: &str = "echo 'int ShellProc() { return 0; }' | cc -shared -xc - -o libm.so";

fn with_signaller() -> Workspace {
    let script = format!("SetOdtParam Check=effects\n{PROBE}");
    let workspace = Workspace::with_record(&script, &[push("Add"), push("Add"), push("Quit")]);
    fs::write(workspace.root().join("signaller.c"), SIGNALLER).unwrap();
    let build = "cc -shared -fPIC signaller.c -o signaller.so";
    workspace.shell(build).assert(0, &[]);
    workspace
}

fn signalled(workspace: &Workspace, signal: u8, call: usize, command: &str) -> Said {
    let variables = format!("LD_PRELOAD=./signaller.so SIGNAL={signal} AT={call}");
    workspace.shell(&format!("exec env {variables} {command}"))
}

fn litter(workspace: &Workspace) -> String {
    workspace.shell("find . -name '.dacapo-*.tmp'").text
}

#[test]
fn a_signal_while_a_report_or_a_framework_is_written_leaves_no_temporary_file() {
    let workspace = with_signaller();
    workspace.shell(BUILD_MODULE).assert(0, &[]);
    workspace.run("-s T --update").assert(0, &[]);
    workspace.run("-s T --shard 1/1 -o r").assert(0, &[]);
    let commands = [
        "mkodt -s T -xml",
        "mkodt --merge r -o merged -xml",
        "mkodt --init app",
        "tux -d ./libm.so -m",
    ];
    for command in commands {
        for signal in [SIGINT, SIGTERM] {
            workspace.shell("rm -rf app.tst").assert(0, &[]);
            signalled(&workspace, signal, 1, command).assert(-1, &["signalled"]);
            assert_eq!(litter(&workspace), "", "{command}");
        }
    }
}

#[test]
fn an_undo_that_gets_a_signal_does_all_or_nothing_and_says_which() {
    let workspace = with_signaller();
    workspace.run("-s T --update").assert(0, &[]);
    let files = || {
        let record = fs::read(workspace.path("InputData/T.rec/capture.rec")).unwrap();
        (record, workspace.read("OutputRef/T.effects"))
    };
    let original = files();
    let edit = "recordtools -Delete CR1 Samples.tst/FunctionTests/InputData/T.rec --in-place";
    for call in 1.. {
        workspace.shell(edit).assert(0, &[]);
        let edited = files();
        let signal = [SIGINT, SIGTERM][call % 2];
        let said = signalled(&workspace, signal, call, "mkodt --undo");
        assert_eq!(litter(&workspace), "", "{call}");
        if said.code != 0 {
            said.assert(130, &["nothing was undone"]);
            assert_eq!(files(), edited, "{call}");
            workspace.run("--undo").assert(0, &[]);
        }
        assert_eq!(files(), original, "{call}");
        if !said.text.contains("signalled") {
            assert!(call > 2, "the signaller saw too few calls");
            break;
        }
    }
}

#[test]
fn an_init_that_cannot_write_can_be_tried_again() {
    let workspace = Workspace::new("");
    let full = workspace.shell("ulimit -f 0; mkodt --init app");
    full.assert(1, &["cannot make"]);
    assert_eq!(litter(&workspace), "");
    workspace.run("--init app").assert(0, &["Made"]);
    workspace.run("--init app").assert(1, &["exists"]);
}
