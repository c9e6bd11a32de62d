//! Traces, and the HTML page in a real browser.

use std::fs;

use dacapo_report::files;
use dacapo_testing::steps::{self, check, gallery_menu, push, step};
use dacapo_testing::workspace::{GALLERY, PROBE, Workspace};

use crate::browser::in_browser;

fn results(workspace: &Workspace) -> String {
    fs::read_to_string(workspace.root().join("TestResults.json")).unwrap()
}

#[test]
fn the_page_groups_by_cause_filters_and_shows_each_steps_picture() {
    let workspace = Workspace::with_record(PROBE, &[push("Quit")]);
    let records = [
        ("Renamed1", vec![push("Add"), push("Old")]),
        ("Renamed2", vec![push("Old")]),
        ("Count", vec![check("Probe/Count", "text", "9")]),
    ];
    for (name, record) in records {
        workspace.write(&format!("TestCases/{name}.sh"), PROBE);
        workspace.write(
            &format!("InputData/{name}.rec/capture.rec"),
            steps::bytes(&record),
        );
    }
    workspace.run("-a -html").assert(3, &[]);
    let script = r#"
        const seen = [all("h2").map((it) => it.textContent), all("figcaption")[0].textContent];
        all(".steps button")[0].click();
        seen.push(all("figcaption")[0].textContent);
        seen.push(all("figure img")[0].naturalWidth);
        seen.push(all("figure pre")[0].textContent);
        const search = all("input")[0];
        search.value = "samples/count";
        search.dispatchEvent(new Event("input", { bubbles: true }));
        seen.push([...new Set(all("[data-name]").map((it) => it.dataset.name))]);
        return seen.join("|");"#;
    let expected = [
        concat!(
            "Probe/Old is missing 2 tests,",
            r#"Probe/Count text: "0" instead of "9" 1 test,Slowest,All tests"#
        ),
        "Just before CR2",
        "Just before CR1",
        "640",
        r#"Probe/Count text = "1""#,
        "Samples/Count",
    ];
    assert_eq!(in_browser(&workspace, script), expected.join("|"));
}

#[test]
fn the_page_shows_the_three_pictures_of_a_checkpoint_that_differs() {
    let record = [
        push("Grow"),
        step("Probe", "CheckPicture", &["Main".into()]),
        push("Quit"),
    ];
    let workspace = Workspace::with_record(PROBE, &record[1..]);
    workspace.run("-s T --update").assert(0, &[]);
    workspace.write("InputData/T.rec/capture.rec", steps::bytes(&record));
    workspace.run("-s T -html").assert(20, &[]);
    let script = r#"
        return all(".comparison img")
            .map((it) => `${it.previousSibling.textContent} ${it.naturalWidth}`)"#;
    assert_eq!(
        in_browser(&workspace, script),
        "Expected 640,Actual 640,Difference 640"
    );
}

#[test]
fn a_passing_test_runs_once_unless_a_trace_is_asked_for() {
    let workspace = Workspace::with_record(
        &format!("echo >> \"$WSROOT/runs\"\n{PROBE}"),
        &[push("Quit")],
    );
    let runs = || fs::read(workspace.root().join("runs")).unwrap().len();
    workspace.run("-s T -html").assert(0, &[]);
    assert_eq!(runs(), 1);
    assert!(results(&workspace).contains(r#""trace":null"#));

    workspace.run("-s T --trace").assert(0, &[]);
    assert_eq!(runs(), 3);
    assert!(results(&workspace).contains(r#""picture":"iVBOR"#));
}

#[test]
fn a_trace_is_of_the_last_steps_stops_short_of_a_hang_and_leaves_the_first_runs_files() {
    let mut record = vec![push("Add"); 500];
    record.extend([push("Hang"), push("Quit")]);
    // The script counts its runs. The second, which is the tracing one, has no time limit.
    let script = format!(
        "echo >> \"$WSROOT/runs\"; wc -l < \"$WSROOT/runs\" | tee run\n\
         test $(cat run) = 2 || SetOdtParam max_time=3s\n\
         {PROBE}"
    );
    let workspace = Workspace::with_record(&script, &record);
    workspace.run("-s T -html").assert(99, &[]);
    let json = results(&workspace);
    assert!(json.contains(r#""skipped":481"#), "{json:.900}");
    assert!(
        json.contains("stops just before the step that hung"),
        "{json:.900}"
    );
    assert_eq!(json.matches("\"picture\"").count(), 20);
    assert_eq!(workspace.read("Output/T/run"), "1\n");
    assert_eq!(workspace.read("Output/T.traces"), "1\n");
}

#[test]
fn a_trace_says_when_its_replay_ended_differently() {
    let script = format!(
        "test -e \"$WSROOT/ran\" && export PROBE_BUTTONS=1\ntouch \"$WSROOT/ran\"\n{PROBE}"
    );
    let workspace = Workspace::with_record(&script, &[push("Grid/B0"), push("Quit")]);
    workspace.run("-s T -html").assert(1, &[]);
    assert!(
        results(&workspace)
            .contains("ended differently: with a pass, where the first gave code 1 at CR1")
    );
    assert!(in_browser(&workspace, BLAME).starts_with("CR1|"));
}

/// The step that the trace marks as failed, then its caveat.
const BLAME: &str = r#"
    const blamed = all(".steps .Failed").map((it) => it.parentNode.firstChild.textContent);
    return `${blamed}|${all(".caveat").map((it) => it.textContent)}`;"#;

#[test]
fn a_trace_blames_the_step_in_which_the_application_died() {
    let mut record = vec![step("Gallery/Tabs/Form/Reset", "pushBActivate", &[]); 30];
    record.extend([gallery_menu("Abort"), gallery_menu("Quit")]);
    let workspace = Workspace::with_record(GALLERY, &record);
    workspace.run("-s T -html");
    assert_eq!(in_browser(&workspace, BLAME), "CR31|");

    let report = files::read(&workspace.root().join("TestResults.json")).unwrap();
    let test = &report.tests[0];
    assert_eq!(
        test.failure.as_ref().unwrap().step.as_ref().unwrap().id,
        "CR31"
    );
    assert_eq!(test.trace.as_ref().unwrap().steps.len(), 20);
    assert!(
        report.causes()[0]
            .title
            .ends_with("Gallery/MenuBar/File/Abort")
    );
}

#[test]
fn a_trace_blames_no_step_for_what_fails_after_the_last() {
    let record = [push("Add"), push("Quit")];
    let workspace = Workspace::with_record(&format!("{PROBE}false"), &record);
    workspace.run("-s T -html").assert(1, &[]);
    assert_eq!(
        in_browser(&workspace, BLAME),
        "|No step failed: the failure came after the last one."
    );

    let script = format!("SetOdtParam max_time=3s\n{PROBE}sleep 600");
    workspace.write("TestCases/T.sh", script);
    workspace.run("-s T -html").assert(99, &[]);
    assert_eq!(in_browser(&workspace, BLAME), "|");
}

#[test]
fn the_page_marks_the_words_that_differ_and_shows_the_window_afterwards() {
    let record = [
        step("Probe/Text", "editModify", &["one <b> three".into()]),
        check("Probe/Echo", "text", "one <i> three"),
    ];
    let workspace = Workspace::with_record(PROBE, &record);
    workspace.run("-s T -html").assert(20, &[]);
    let script = r#"return all("mark").map((it) => `${it.className} ${it.textContent}`)"#;
    assert_eq!(in_browser(&workspace, script), "expected i,found b");

    let record = steps::bytes(&[push("Add"), push("Quit")]);
    workspace.write("InputData/T.rec/capture.rec", record);
    workspace.write(
        "TestCases/T.sh",
        format!("SetOdtParam Check=effects\n{PROBE}"),
    );
    workspace.write("OutputRef/T.effects", "# dacapo effects, format 1\n");
    workspace.run("-s T -html").assert(20, &[]);
    assert_eq!(
        in_browser(
            &workspace,
            r#"return all("figure img").map((it) => it.alt)"#
        ),
        "The window before CR1,The window after CR1"
    );
}
