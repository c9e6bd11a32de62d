//! `capture.steps` in the place of `capture.rec`.

use dacapo_testing::desktop::{Desktop, await_step};
use dacapo_testing::workspace::{PROBE, Workspace};

const STEPS: &str = "InputData/T.rec/capture.steps";
const BINARY: &str = "InputData/T.rec/capture.rec";

#[test]
fn the_samples_pass_with_their_baselines_as_text_and_as_binary_again() {
    for framework in ["Samples.tst", "IcedApps.tst"] {
        let workspace = Workspace::of_framework(framework);
        let script = "
            check() { for r in */*/InputData/*.rec; do recordtools -Check \"$r\"; done; }
            check >before.xml
            recordtools -Text . --in-place
            test -z \"$(find . -name capture.rec -not -path '*/.dacapo/*')\"
            mkodt -a
            for r in */*/InputData/*.rec; do
                recordtools -Import \"$r/capture.steps\" -d \"$r/capture.rec\" --in-place
            done
            check | cmp - before.xml";
        workspace.shell(script).assert(0, &[", 0 KO."]);
    }
}

#[test]
fn both_forms_in_one_folder_fail_the_test() {
    let workspace = Workspace::new(PROBE);
    workspace.write(STEPS, "push Probe/Quit\n");
    workspace.run("-s T").assert(0, &[]);
    workspace.write(BINARY, "");
    let said = workspace.run("-s T");
    said.assert(1, &["both capture.rec and capture.steps"]);
}

#[test]
fn a_text_is_selected_by_what_it_touches_and_replayed_by_its_name() {
    let workspace = Workspace::new(PROBE);
    workspace.write(STEPS, "push Probe/Grow\npush Probe/Quit\n");
    workspace.run("--touching Grow").assert(0, &["1 ODT"]);
    workspace.run("--touching Colour").assert(2, &[]);
    workspace.write("../../other.steps", "\npush Probe/Nothing\n");
    let said = workspace.run("-s T --record other.steps");
    said.assert(1, &["other.steps:2"]);
}

#[test]
fn a_capture_goes_on_from_a_line_or_starts_afresh_and_leaves_only_the_text() {
    let text = "# Why\npush  Probe/Add # One\npush Probe/Grow\npush Probe/Quit\n";
    let workspace = Workspace::new(PROBE);
    workspace.write(STEPS, text);
    let desktop = Desktop::new();
    for (arguments, kept) in [
        ("-s T -C --from 2", "# Why\npush  Probe/Add # One\n"),
        ("-s T -C", "# Why\n"),
    ] {
        let running = desktop.mkodt(&workspace, arguments);
        let window = desktop.window("^Probe");
        if arguments.contains("--from") {
            await_step(&workspace, "Push");
        }
        window.click(595, 410);
        running.finish().assert(0, &["captured"]);
        let captured = workspace.read(STEPS);
        let new = captured.strip_prefix(kept).expect(&captured);
        assert!(new.starts_with("push Probe/Quit  [CR1 "), "{captured}");
        assert!(!workspace.path(BINARY).exists());
        workspace.run("-s T").assert(0, &[]);
        workspace.run("--undo").assert(0, &[]);
        assert_eq!(workspace.read(STEPS), text);
    }
}
