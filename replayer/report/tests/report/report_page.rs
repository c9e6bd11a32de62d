//! Traces, and the HTML page in a real browser.

use std::fs;
use std::process::Command;

use dacapo_testing::steps::{self, check, push, step};
use dacapo_testing::workspace::{PROBE, Workspace};

/// The text that `script`, run in the page, gives.
fn in_browser(workspace: &Workspace, script: &str) -> String {
    let page = fs::read_to_string(workspace.root().join("TestResults.html")).unwrap();
    let all = "const all = (css) => [...document.querySelectorAll(css)].filter((it) => it.checkVisibility());";
    let probe = format!(
        "<script>{all} onload = () => document.title = '[[' + (() => {{ {script} }})() + ']]'</script></body>"
    );
    workspace.write("page.html", page.replace("</body>", &probe));
    let mut chromium = Command::new("chromium");
    chromium.args("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync".split(' '));
    chromium.args(["--host-resolver-rules=MAP * ~NOTFOUND", "--dump-dom"]);
    chromium.args(
        rustix::process::geteuid()
            .is_root()
            .then_some("--no-sandbox"),
    );
    chromium
        .arg(format!(
            "--user-data-dir={}",
            workspace.path("profile").display()
        ))
        .arg(workspace.path("page.html"));
    let dom = String::from_utf8(chromium.output().unwrap().stdout).unwrap();
    dom.split_once("<title>[[")
        .unwrap()
        .1
        .split_once("]]")
        .unwrap()
        .0
        .to_owned()
}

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
        seen.push(all("figcaption")[0].textContent, all("figure img")[0].naturalWidth, all("figure pre")[0].textContent);
        const search = all("input")[0];
        search.value = "count";
        search.dispatchEvent(new Event("input", { bubbles: true }));
        return [...seen, [...new Set(all("[data-name]").map((it) => it.dataset.name))]].join("|");"#;
    let expected = r#"CATCommand not found 2 tests,a checkpoint differs 1 test,Slowest,All tests|Just before CR2|Just before CR1|640|Probe/Count text = "1"|Samples/Count"#;
    assert_eq!(in_browser(&workspace, script), expected);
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
    let script = r#"return all(".comparison img").map((it) => `${it.previousSibling.textContent} ${it.naturalWidth}`)"#;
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
    assert!(runs() == 1 && results(&workspace).contains(r#""trace":null"#));
    workspace.run("-s T --trace").assert(0, &[]);
    assert!(runs() == 3 && results(&workspace).contains(r#""picture":"iVBOR"#));
}

#[test]
fn a_trace_is_of_the_last_steps_stops_short_of_a_hang_and_leaves_the_first_runs_files() {
    let record: Vec<_> = std::iter::repeat_n(push("Add"), 500)
        .chain([push("Hang"), push("Quit")])
        .collect();
    let script = format!(
        "echo >> \"$WSROOT/runs\"; wc -l < \"$WSROOT/runs\" | tee run\ntest $(cat run) = 2 || SetOdtParam max_time=3s\n{PROBE}"
    );
    let workspace = Workspace::with_record(&script, &record);
    workspace.run("-s T -html").assert(99, &[]);
    let json = results(&workspace);
    assert!(
        json.contains(r#""skipped":481"#) && json.contains("stops just before the step that hung"),
        "{}",
        &json[..900]
    );
    assert_eq!(
        (
            json.matches("\"picture\"").count(),
            workspace.read("Output/T/run"),
            workspace.read("Output/T.traces")
        ),
        (20, "1\n".into(), "1\n".into())
    );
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
}
