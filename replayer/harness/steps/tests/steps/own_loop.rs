//! A harness that the application owns.

use dacapo_testing::workspace::Workspace;

#[test]
fn suites_are_listed_and_enabled_and_own_results_reach_the_reporter() {
    let workspace = Workspace::new("");
    let said = workspace.shell("own_loop Sound");
    said.assert(
        0,
        &[
            "Faulty: Faulty.IsTooLong",
            "[Passed]",
            "12.05 mm, for 12 mm",
        ],
    );
    assert!(!said.text.contains("IsTooLong is") && !said.text.contains("##"));

    let said = workspace.shell("own_loop Sound Faulty");
    said.assert(
        1,
        &["[Failed]", "for 10 mm", "tidied", "Sound.fits is Passed"],
    );
}

#[test]
fn a_run_with_no_test_or_one_that_is_ended_early_is_no_pass() {
    let workspace = Workspace::new("SetOdtParam TYPE=STEPS\nTICKS=1 own_loop Sound || :");
    workspace.shell("own_loop").assert(1, &["is disabled"]);
    workspace.shell("own_loop Suond").assert(1, &["no suite"]);
    let said = workspace.shell("TICKS=1 own_loop Sound");
    said.assert(1, &["Sound.fits is NotRun", "TearDown included"]);
    workspace.run("-s T").assert(1, &["Sound.fits"]);
}

#[test]
fn a_listener_gets_the_results_too() {
    let workspace = Workspace::new("");
    let said = workspace.shell("mkodt device test --port 0 --app \"$(which own_loop)\" -- Faulty");
    said.assert(1, &["HasTicks", "for 10 mm", "2 results, 1 KO"]);
}

#[test]
fn the_reporter_is_told_that_a_blocked_step_kept_its_tear_down_from_running() {
    let said = Workspace::new("").shell("own_loop Blocked");
    said.assert(99, &["[Failed]", "the test's TearDown could not run"]);
    assert!(!said.text.contains("tidied") && !said.text.contains("suite's TearDown"));
}
