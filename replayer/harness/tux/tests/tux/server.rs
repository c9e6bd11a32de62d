//! `tux -t` with `mkodt serve`.

use std::fs;
use std::process::Stdio;

use dacapo_testing::desktop::{Running, wait_for};
use dacapo_testing::listener::Listener;
use dacapo_testing::workspace::Workspace;
use serde_json::Value;

use crate::modules::{command, tux, with_module};

const TOKEN: &str = "DACAPO_SECRET_TUX_TOKEN";

fn client(workspace: &Workspace, server: &Listener<'_>, flags: &str) -> Running {
    let mut command = command(workspace, &format!("-t {} {flags}", server.address));
    Running::start(command.stdin(Stdio::null()))
}

fn signal(workspace: &Workspace, name: &str, client: &mut Running) {
    let line = format!("kill -{name} {}", client.child().id());
    workspace.shell(&line).assert(0, &[]);
}

/// The verdicts of one client's results, by their names, with `Error` for one that is.
fn verdicts(workspace: &Workspace, client: &str) -> String {
    let report = fs::read(workspace.root().join("test-results/TestResults.json")).unwrap();
    let report: Value = serde_json::from_slice(&report).unwrap();
    let mut words = Vec::new();
    for test in report["tests"].as_array().unwrap() {
        if test["framework"]
            .as_str()
            .unwrap()
            .starts_with(&format!("{client}."))
        {
            let is_error = test["is_error"] == true;
            words.push(if is_error {
                "Error"
            } else {
                test["verdict"].as_str().unwrap()
            });
        }
    }
    words.join(" ")
}

fn let_go(workspace: &Workspace) {
    fs::write(workspace.root().join("go"), "").unwrap();
}

#[test]
fn a_client_runs_what_its_command_line_selects_and_its_log_comes_live() {
    let workspace = with_module();
    let server = Listener::serve(
        &workspace,
        "",
        "--verbosity 10 --load 'faulty -x9 -c other'",
    );
    let client = client(&workspace, &server, "--name a -d faulty -r7 -x1-4,8");
    server.wait_for("a: case 8 thread 0 seed 7");
    let_go(&workspace);
    client.finish().assert(2, &["Passed:  3"]);
    let said = server.finish();
    said.assert(1, &["a:   a <b> is not", "6 results, 2 KO"]);
    assert!(!said.text.contains("a: message"));
    assert_eq!(
        verdicts(&workspace, "a"),
        "Passed Failed Skipped Error Passed Passed"
    );
    workspace.assert_junit("test-results/TestResults.xml", &["a.faulty (2)"]);
}

#[test]
fn of_fifty_clients_those_that_are_killed_cost_the_others_nothing() {
    let workspace = with_module();
    let flags = "--clients 50 --verbosity 10 --return-timeout 1 --data-timeout 200";
    let server = Listener::serve(&workspace, "", flags);
    let start = |number| {
        client(
            &workspace,
            &server,
            &format!("--name c{number} -d faulty -x1,8,9"),
        )
    };
    let mut clients: Vec<Running> = (0..50).map(start).collect();
    // All are now in the case that waits.
    wait_for("every client", || {
        server.said().matches(": case 8 ").count() == 50
    });
    let is_killed = |number: usize| number.is_multiple_of(5);
    for (number, client) in clients.iter_mut().enumerate() {
        if is_killed(number) {
            signal(&workspace, "KILL", client);
            server.wait_for(&format!("c{number} was lost"));
        }
    }
    let_go(&workspace);

    server
        .finish()
        .assert(2, &["10 not run", "150 results, 20 KO"]);
    for (number, client) in clients.into_iter().enumerate() {
        let found = verdicts(&workspace, &format!("c{number}"));
        if is_killed(number) {
            assert_eq!(found, "Passed Error NotRun Error");
        } else {
            assert_eq!(found, "Passed Passed Passed");
            client.finish().assert(0, &[]);
        }
    }
}

#[test]
fn a_client_that_freezes_or_dies_is_lost_and_does_the_rest_when_it_comes_back() {
    for name in ["STOP", "KILL"] {
        let workspace = with_module();
        let server = Listener::serve(
            &workspace,
            "",
            "--verbosity 10 --data-timeout 5 --return-timeout 200",
        );
        let flags = "--name a -d faulty -x1,8,9";
        let mut client = client(&workspace, &server, flags);
        server.wait_for("a: case 8");
        signal(&workspace, name, &mut client);
        server.wait_for("a was lost");
        if name == "STOP" {
            signal(&workspace, "CONT", &mut client);
        } else {
            client = self::client(&workspace, &server, flags);
        }
        server.finish().assert(2, &["the client was lost"]);
        assert_eq!(verdicts(&workspace, "a"), "Passed Error Passed", "{name}");
        client.finish();
    }
}

#[test]
fn a_case_that_hangs_is_ended_and_the_next_runs() {
    let workspace = with_module();
    let server = Listener::serve(&workspace, "", "--case-timeout 3");
    tux(
        &workspace,
        &format!("-t {} --name a -d faulty -x8,9", server.address),
    )
    .assert(1, &[]);
    server.finish().assert(1, &["--case-timeout"]);
    assert_eq!(verdicts(&workspace, "a"), "Error Passed");
}

#[test]
fn no_slip_of_a_client_and_no_crash_under_e_is_green() {
    let workspace = with_module();
    for (flags, words) in [
        ("", "had no case to run"),
        ("-d faulty -x1 -d absent", "cannot load absent"),
        ("-d faulty -x1,77", "no case in -x 77"),
        ("-d faulty -x1 -c '2 3'", "UNLOAD_DLL"),
        ("-e -d faulty -x1,4", "the client was lost"),
        ("-e -d faulty -x1,6", "the module called exit"),
    ] {
        let server = Listener::serve(&workspace, "", "--return-timeout 0.1");
        let client = tux(&workspace, &format!("-t {} {flags}", server.address));
        let said = server.finish();
        assert!(client.code != 0 && said.code != 0, "{flags}");
        said.assert(said.code, &[words]);
        workspace.assert_junit("test-results/TestResults.xml", &["<error"]);
    }
    let server = Listener::serve(&workspace, "", "--connection-timeout 0.1");
    server.finish().assert(1, &["0 of 1 client(s)"]);
}

#[test]
fn a_client_that_is_interrupted_is_an_error_and_so_is_a_server() {
    let workspace = with_module();
    let server = Listener::serve(&workspace, "", "--verbosity 10 --return-timeout 0.1");
    let running = client(&workspace, &server, "--name a -d faulty -x8,9");
    server.wait_for("a: case 8");
    running.interrupt();
    running.finish().assert(130, &[]);
    server.finish().assert(2, &["1 not run"]);

    let server = Listener::serve(&workspace, "", "--verbosity 10");
    let running = client(
        &workspace,
        &server,
        "--name a -d faulty -x1,8 --reconnect-timeout 0.1",
    );
    server.wait_for("a: case 8");
    server.running.interrupt();
    server.finish().assert(130, &[]);
    assert_eq!(verdicts(&workspace, "a"), "Passed Error Error");
    running.finish().assert(2, &["did not come back"]);
}

#[test]
fn both_sides_need_the_same_token_and_a_server_beyond_loopback_needs_one() {
    let workspace = with_module();
    let with = |token: &str, server: &Listener<'_>| {
        let line = format!("{TOKEN}={token} tux -t {} -d faulty -x1", server.address);
        workspace.shell(&line)
    };
    let token = "birch-lantern-5208";
    let server = Listener::serve(&workspace, &format!("{TOKEN}={token}"), "");
    for other in ["", "birch-lantern-5209"] {
        let said = with(other, &server);
        said.assert(1, &["do not have the same"]);
        assert!(!said.text.contains("message"), "a module was loaded");
    }
    with(token, &server).assert(0, &[]);
    server
        .finish()
        .assert(0, &["was refused", "1 results, 0 KO"]);

    let server = Listener::serve(&workspace, "", "");
    with(token, &server).assert(1, &["do not have the same"]);
    with("short", &server).assert(1, &["at least 16"]);
    // No machine has this address, and it is refused before anything is bound.
    workspace
        .run("serve --host 192.0.2.1 --port 0 -o other")
        .assert(1, &["beyond loopback"]);
}

#[test]
fn a_user_test_goes_with_its_files_to_the_clients_whose_processor_fits() {
    let workspace = with_module();
    let define = |name: &str, processor: &str| {
        let folder = workspace.root().join("UserTests/Kit").join(name);
        fs::create_dir_all(&folder).unwrap();
        let text = format!(
            "format = 1\nmodule = '../../../libfaulty.so'\ncommand_line = '-x8'\n\
             processor = '{processor}'\nsupport_files = ['go']\n"
        );
        fs::write(folder.join("test.toml"), text).unwrap();
        // The case ends only if it finds this in its working folder.
        fs::write(folder.join("go"), "").unwrap();
    };
    define(
        "Fits",
        &format!("{}-{}", std::env::consts::ARCH, std::env::consts::OS),
    );
    define("Other", "x86-windows");
    let server = Listener::serve(&workspace, "", "--user-tests .");
    let line = format!(
        "mkdir away tmp; cd away; TMPDIR=../tmp tux -t {} --name a; rmdir ../tmp",
        server.address
    );
    workspace.shell(&line).assert(0, &["Passed:  1"]);
    server
        .finish()
        .assert(0, &["a.Kit/Fits/8 Waits", "Kit/Other did not run"]);
}

#[test]
fn a_listener_that_says_nothing_gets_the_results_as_it_always_has() {
    let workspace = with_module();
    let socket = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let flags = format!("-t {} -d faulty -x1", socket.local_addr().unwrap());
    let running = Running::start(&mut command(&workspace, &flags));
    let heard = std::io::read_to_string(socket.accept().unwrap().0).unwrap();
    assert!(
        heard.trim_start().starts_with(r#"{"type":"begin""#),
        "{heard}"
    );
    assert!(heard.contains(r#""status":"Passed""#));
    running.finish().assert(0, &[]);
}
