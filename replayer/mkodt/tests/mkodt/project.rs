//! `mkodt::project`, which the studio stands on.

use dacapo_testing::workspace::Workspace;
use mkodt::project::{Action, Project};
use mkodt::runner::{Cancellation, Event, Verdict};

fn verdicts(project: &Project) -> Vec<Verdict> {
    let tests = project.overview().unwrap().tests;
    tests.into_iter().map(|(_, verdict)| verdict).collect()
}

#[test]
fn the_last_results_tell_a_skip_from_a_pass_and_a_smoke_test_from_its_namesake() {
    let workspace = Workspace::new("SetOdtParam Replay_Unix=NO");
    workspace.write("TestCases/U.sh", "true");
    workspace.write("TestCases/V.sh", "true");
    workspace.write("SwitchTestCases/V.sh", "true");
    workspace.shell("mkodt -s T U; mkodt -S").assert(0, &[]);
    let project = Project::at(Some(workspace.root()));
    assert_eq!(
        verdicts(&project),
        [Verdict::Skipped, Verdict::Passed, Verdict::NotRun]
    );

    workspace.write("TestCases/T.sh", "true");
    workspace.write("TestCases/U.sh", "false");
    let ran = project.run(&Action::Replay, &[], &Cancellation::new(), |_| {});
    ran.unwrap();
    assert_eq!(
        verdicts(&project),
        [Verdict::Passed, Verdict::Failed, Verdict::Passed]
    );
}

#[test]
fn watching_runs_again_after_a_change_until_it_is_cancelled() {
    let workspace = Workspace::new("false");
    let project = Project::at(Some(workspace.root()));
    let stop = Cancellation::new();
    let mut passes = Vec::new();
    let ran = project.run(&Action::Watch, &[], &stop, |event| {
        if let Event::RunFinished { report, .. } = event {
            passes.push(report.has_passed());
            if report.has_passed() {
                stop.cancel();
            } else {
                workspace.write("TestCases/T.sh", "true # mended");
            }
        }
    });
    ran.unwrap();
    assert_eq!(passes, [false, true]);
}

#[test]
fn listed_steps_hide_a_password_and_a_part_has_its_users() {
    let workspace = Workspace::new("true");
    workspace.write("TestCases/U.sh", "true");
    workspace.write("InputData/T.rec/capture.steps", "include Part\n");
    let part = "InputData/Part.rec/capture.steps";
    workspace.write(part, "type Probe/Password clear-horse-991\n");
    let project = Project::at(Some(workspace.root()));
    let test = project.overview().unwrap().tests.remove(0).0;

    let step = project.steps(&test).unwrap().steps.unwrap().remove(0);
    assert!(step.words.contains("Password") && !step.words.contains("horse"));
    assert_eq!(project.tests_that_use(&[step.record]), [test]);
}
