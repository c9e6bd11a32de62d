//! `mkodt listen`, with applications that are only sockets.

use std::fs;
use std::io::Write;
use std::net::TcpListener;

use dacapo_testing::listener::Listener;
use dacapo_testing::workspace::{Said, Workspace};

const BEGIN: &str = "{\"type\":\"begin\"}\n";
const END: &str = "{\"type\":\"end\"}\n";
const STARTED_B: &str = "{\"type\":\"started\",\"displayName\":\"b\"}\n";
const JUNIT: &str = "test-results/TestResults.xml";

fn result(name: &str, status: &str) -> String {
    let fields = [
        r#""type":"result""#,
        &format!(r#""displayName":"{name}""#),
        &format!(r#""status":"{status}""#),
        r#""assembly":"A.dll""#,
        r#""duration":"00:00:01.5""#,
        r#""timestamp":"2026-01-01T00:00:00+01:00""#,
        r#""errorMessage":"<no> \u0001""#,
    ];
    format!("{{{}}}\n", fields.join(","))
}

/// One application that sends this, and closes.
fn listen_to(text: impl AsRef<[u8]>) -> (Said, Workspace) {
    let workspace = Workspace::new("");
    let listener = Listener::start(&workspace, "");
    listener.send(text);
    (listener.finish(), workspace)
}

#[test]
fn a_stream_as_others_send_it_gives_junit_and_is_kept() {
    // With a byte order mark, Windows' line endings, and none after the last line.
    let stream = format!(
        "\u{FEFF}{BEGIN}\n{{\"type\":\"new\"}}\nnoise\n{}{}{}",
        result("a", "Passed"),
        result("b", "skipped"),
        END.trim()
    )
    .replace('\n', "\r\n");
    let (said, workspace) = listen_to(&stream);
    said.assert(
        0,
        &[
            "warning: a line is not a JSON object: \"noise\"",
            "warning: lines of the unknown type \"new\" were passed over",
            "## 2 results, 0 KO.",
        ],
    );
    workspace.assert_junit(
        "test-results/TestResults.xml",
        &[
            r#"<testcase name="a" classname="A.dll" time="1.500">"#,
            r#"skipped="1""#,
        ],
    );
    let transcript = workspace.root().join("test-results/tcp-test-events.jsonl");
    assert_eq!(fs::read_to_string(transcript).unwrap(), stream + "\n");
}

#[test]
fn each_bad_stream_is_named_and_its_results_are_kept() {
    let one = BEGIN.to_owned() + &result("a", "Passed");
    let streams = [
        (format!("{one}{}{END}", result("b", "Failed")), 1, "<no>"),
        (format!("{BEGIN}{END}"), 1, "without a result"),
        (format!("{one}{END}{BEGIN}{END}"), 1, "without a result"),
        (format!("{BEGIN}{END}{one}{END}"), 1, "without a result"),
        (format!("{one}{BEGIN}{END}{END}"), 1, "without a result"),
        ("\u{0}\u{1}GET /\n".to_owned(), 1, "not JSON"),
        (
            format!("{one}{{\"type\":\"started\",\"displayName\":\"b\"}}\n{{\"ty"),
            2,
            "KO    Tests/b (0.00 s) code 101: the connection closed",
        ),
        (format!("{one}{{\"type\":\"resu\n{END}"), 2, "damaged"),
        (
            format!("{one}log: {}{END}", result("b", "Failed")),
            2,
            "damaged",
        ),
        (
            format!("ping\n{one}{}{END}", result("b", "Failed")),
            1,
            "<no>",
        ),
        (format!("{one}{STARTED_B}{END}"), 2, "KO    Tests/b"),
        (
            format!("{one}{END}{}", "garbage\n".repeat(2000)),
            2,
            "not JSON",
        ),
        (
            format!("{BEGIN}{}{END}", result("b", "NotRun")),
            1,
            "without a result",
        ),
        (one.clone() + &"garbage\n".repeat(2000), 2, "not JSON"),
        (one.clone() + &"x".repeat(17 << 20), 2, "more than 16 MiB"),
    ];
    for (stream, code, cause) in streams {
        let (said, workspace) = listen_to(&stream);
        said.assert(code, &[cause]);
        let kept = if stream.contains(&one) {
            r#"name="a""#
        } else {
            "(the run)"
        };
        workspace.assert_junit("test-results/TestResults.xml", &[kept]);
    }
}

#[test]
fn several_clients_are_heard_at_once_and_live_and_probes_are_dropped() {
    let workspace = Workspace::new("");
    let listener = Listener::start(&workspace, "");
    for probe in ["ping", "ping\r\n", ""] {
        listener.send(probe);
    }
    let clients =
        ["a", "b", "c"].map(|name| listener.send(BEGIN.to_owned() + &result(name, "Passed")));
    // All three are shown before any has ended.
    for name in ["A.dll/a", "A.dll/b", "A.dll/c"] {
        listener.wait_for(name);
    }
    for mut client in clients {
        client.write_all(END.as_bytes()).unwrap();
    }
    listener.finish().assert(0, &["## 3 results, 0 KO."]);
}

#[test]
fn waiting_ends_with_its_cause() {
    let workspace = Workspace::new("");
    workspace
        .run("listen --port 0 --connection-timeout 0.1")
        .assert(1, &["no application connected within 0.1 s"]);
    let one = BEGIN.to_owned() + &result("a", "Passed");
    let waits = [
        ("--data-timeout 1", one.clone(), 2, "sent nothing for 1 s"),
        (
            "--data-timeout 0.1",
            String::new(),
            1,
            "connected, and sent nothing",
        ),
        (
            "--clients 2 --connection-timeout 3 --data-timeout 1",
            one + END,
            2,
            "only 1 of 2 applications",
        ),
    ];
    for (flags, stream, code, cause) in waits {
        let workspace = Workspace::new("");
        let listener = Listener::start(&workspace, flags);
        let _open = listener.send(stream);
        listener.finish().assert(code, &[cause]);
    }
}

#[test]
fn a_busy_port_and_a_bad_flag_are_set_up_errors() {
    let workspace = Workspace::new("");
    let holder = TcpListener::bind("127.0.0.1:0").unwrap();
    let busy_port = holder.local_addr().unwrap().port();
    workspace
        .run(&format!("listen --port {busy_port}"))
        .assert(1, &["already in use", "--port"]);
    workspace
        .run("listen --data-timeout never")
        .assert(1, &["seconds above 0"]);
}

fn whole_run(name: &str, status: &str) -> String {
    format!("{BEGIN}{}{END}", result(name, status))
}

#[test]
fn a_second_run_on_a_connection_counts_however_late_it_comes() {
    let workspace = Workspace::new("");
    let listener = Listener::start(&workspace, "");
    let mut client = listener.send(whole_run("a", "Passed"));
    listener.wait_for("A.dll/a");
    client
        .write_all(whole_run("b", "Failed").as_bytes())
        .unwrap();
    drop(client);
    listener.finish().assert(1, &["## 2 results, 1 KO."]);
}

#[test]
fn a_test_that_its_framework_left_out_is_skipped() {
    let results = result("a", "Passed") + &result("b", "NotRun");
    let (said, workspace) = listen_to(format!("{BEGIN}{results}{END}"));
    said.assert(0, &["SKIP  A.dll/b"]);
    workspace.assert_junit(JUNIT, &[r#"<skipped message="it was not run"/>"#]);
}

#[test]
fn an_empty_run_is_not_made_up_for_by_another_application() {
    let workspace = Workspace::new("");
    let listener = Listener::start(&workspace, "--clients 2");
    listener.send(whole_run("a", "Passed"));
    listener.send(format!("{BEGIN}{END}"));
    listener.finish().assert(1, &["without a result"]);
}

#[test]
fn a_green_report_is_replaced_when_a_run_starts_or_cannot() {
    let workspace = Workspace::new("");
    let pass = || {
        let listener = Listener::start(&workspace, "--html --run-id night-7");
        workspace.assert_junit(JUNIT, &[r#"errors="1""#, "has not finished"]);
        listener.send(whole_run("Green", "Passed"));
        listener.finish().assert(0, &[]);
        let json = "cat test-results/TestResults.json";
        workspace
            .shell(json)
            .assert(0, &["night-7", r#""started":"2"#]);
    };
    let holder = TcpListener::bind("127.0.0.1:0").unwrap();
    let on_busy_port = format!("listen --port {}", holder.local_addr().unwrap().port());
    let failing = [
        &on_busy_port,
        "device test --app absent",
        "listen --port 0 --connection-timeout 0.01",
    ];
    for command in failing {
        pass();
        workspace.run(command).assert(1, &[]);
        workspace.assert_junit(JUNIT, &[r#"errors="1""#]);
        workspace
            .shell("! grep -r Green test-results/Test*")
            .assert(0, &[]);
    }
}

#[test]
fn two_runs_at_once_share_no_file() {
    let workspace = Workspace::new("");
    let listener = Listener::start(&workspace, "");
    let second = "mkodt device test --port 0 --app $(command -v counter)";
    workspace
        .shell(second)
        .assert(0, &["another run is writing"]);
    listener.send(whole_run("a", "Failed"));
    listener.finish().assert(1, &[]);

    workspace.assert_junit(JUNIT, &[r#"failures="1""#]);
    workspace.assert_junit("test-results/run2/TestResults.xml", &["starts_at_zero"]);
    let transcript = workspace.root().join("test-results/tcp-test-events.jsonl");
    assert_eq!(
        fs::read_to_string(transcript).unwrap(),
        whole_run("a", "Failed")
    );
}

#[test]
fn a_secret_in_a_stream_is_neither_printed_nor_kept() {
    let workspace = Workspace::new("");
    let stream = whole_run(r"s\u00E9same-1", "Failed") + &"x".repeat(51) + "sésame-1 \n";
    fs::write(workspace.root().join("stream"), stream).unwrap();
    let send = "cat stream >/dev/tcp/127.0.0.1/$DEVICE_RUNNERS_PORT";
    let said = workspace.shell(&format!(
        "export DACAPO_SECRET_KEY=sésame-1
        mkodt device test --port 0 --html --app /bin/bash -- -c '{send}' >said 2>&1 || true
        cat said test-results/*.*"
    ));
    said.assert(0, &["KO    A.dll/${DACAPO_SECRET_KEY}"]);
    assert!(!said.text.contains("same-"), "{}", said.text);
}
