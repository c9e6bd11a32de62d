//! `mkodt device test`, here and through an OpenSSH server on loopback.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::path::Path;

use dacapo_testing::desktop::{Running, wait_for};
use dacapo_testing::workspace::{Workspace, example, program};

/// Leaves two processes behind, one outside its group, and then becomes `drills`.
const WRAPPER: &str = r#"#!/bin/sh
sleep 600 >/dev/null 2>&1 & echo $! $$ >"$1"
setsid sleep 600 >/dev/null 2>&1 & echo $! >>"$1"
drills=$2 && shift 2
printf '[%s]' "$@" >"$ADL_ODT_OUT/arguments"
exec "$drills"
"#;

/// The folder in which the server's sessions make their own. Its name needs quoting.
const REMOTE_TMP: &str = "far é'$";
const OVER_SSH: &str = "--ssh lab --ssh-config ssh_config";
/// The flags for this machine, and for the server.
const TARGETS: [&str; 2] = ["", OVER_SSH];

/// Starts a server that `ssh_config` in the workspace calls `lab`.
fn serve(workspace: &Workspace) -> Running {
    let port = free_port();
    write_ssh_configuration(workspace.root(), port);
    fs::create_dir(workspace.root().join(REMOTE_TMP)).unwrap();
    let make_keys = "for key in host user; do ssh-keygen -q -t ed25519 -N '' -f $key; done";
    workspace.shell(make_keys).assert(0, &[]);
    // Run by root, the server wants this folder, which only its service makes.
    let make_folder = "[ $(id -u) != 0 ] || mkdir -p /run/sshd";
    workspace.shell(make_folder).assert(0, &[]);

    let sshd = r#"exec /usr/sbin/sshd -D -E "$PWD/sshd.log" -f "$PWD/sshd_config""#;
    let server = Running::start(&mut workspace.shell_command(sshd));
    wait_for("sshd", || TcpStream::connect(("127.0.0.1", port)).is_ok());
    server
}

fn free_port() -> u16 {
    let socket = TcpListener::bind("127.0.0.1:0").unwrap();
    socket.local_addr().unwrap().port()
}

fn write_ssh_configuration(folder: &Path, port: u16) {
    let root = folder.display();
    let server = format!(
        "ListenAddress 127.0.0.1:{port}\n\
         HostKey \"{root}/host\"\n\
         AuthorizedKeysFile \"{root}/user.pub\"\n\
         StrictModes no\n\
         UsePAM no\n\
         PasswordAuthentication no\n\
         KbdInteractiveAuthentication no\n\
         PermitUserRC no\n\
         PidFile none\n\
         SetEnv \"TMPDIR={root}/{REMOTE_TMP}\"\n"
    );
    let client = format!(
        "Host lab\n\
         HostName 127.0.0.1\n\
         Port {port}\n\
         IdentityFile \"{root}/user\"\n\
         IdentitiesOnly yes\n\
         IdentityAgent none\n\
         UserKnownHostsFile \"{root}/known\"\n\
         StrictHostKeyChecking accept-new\n"
    );
    fs::write(folder.join("sshd_config"), server).unwrap();
    fs::write(folder.join("ssh_config"), client).unwrap();
}

/// A workspace with the wrapper as the program `my 'app'`, and as `text`, which cannot be run.
fn with_wrapper() -> Workspace {
    let workspace = Workspace::new("");
    fs::write(workspace.root().join("text"), WRAPPER).unwrap();
    workspace
        .shell(r#"install -m 755 text "my 'app'""#)
        .assert(0, &[]);
    workspace
}

/// The command line that runs the wrapper with these flags.
fn wrapped(flags: &str) -> String {
    format!(
        r#"exec mkodt device test --port 0 --app "my 'app'" {flags} -- "$PWD/pids" '{}'"#,
        program("drills").display()
    )
}

fn assert_nothing_is_left(workspace: &Workspace) {
    let remote_folders = workspace.root().join(REMOTE_TMP).read_dir().unwrap();
    assert_eq!(remote_folders.count(), 0);

    let pids = fs::read_to_string(workspace.root().join("pids")).unwrap_or_default();
    wait_for("the end of the application's processes", || {
        !pids.split_whitespace().any(is_alive)
    });
}

/// A process that has ended, and has not been reaped, has no command line.
fn is_alive(pid: &str) -> bool {
    let command_line = fs::read(Path::new("/proc").join(pid).join("cmdline"));
    command_line.is_ok_and(|words| !words.is_empty())
}

#[test]
fn sketchers_step_tests_run_as_the_manual_says() {
    let workspace = Workspace::of_samples();
    let _server = serve(&workspace);
    let built_app = format!("--port 0 --app '{}'", program("sketcher").display());
    let script = example(include_str!("../../../../docs/remote.md"))
        .replace("--ssh lab", OVER_SSH)
        .replace("--app ../target/release/sketcher", &built_app);

    let said = workspace.shell(&script);
    said.assert(0, &["OK    sketcher/step_tests.the_recorded_circle"]);
    assert_eq!(said.text.matches("## 3 results, 0 KO.").count(), 2);
    workspace.assert_junit("test-results/TestResults.xml", &["WithALine.Export"]);
    let log = fs::read_to_string(workspace.root().join("test-results/app.log")).unwrap();
    assert!(log.contains("## 3 step tests"));
    assert_nothing_is_left(&workspace);
}

#[test]
fn arguments_arrive_as_they_are_and_the_output_comes_back() {
    let workspace = with_wrapper();
    let _server = serve(&workspace);
    for (target, folder) in TARGETS.into_iter().zip(["here", "there"]) {
        let odd = r#"'a b' "it's" '"$(exit)" `x` \' '' -XML '*' 'two
lines'"#;
        let command = wrapped(&format!("{target} --filter first -o {folder}"));
        let said = workspace.shell(&format!("{command} {odd}"));
        said.assert(0, &["1 results"]);

        let arrived =
            fs::read_to_string(workspace.root().join(folder).join("Output/arguments")).unwrap();
        assert_eq!(
            arrived,
            "[a b][it's][\"$(exit)\" `x` \\][][-XML][*][two\nlines]"
        );
        assert_nothing_is_left(&workspace);
    }
}

#[test]
fn a_death_a_hang_and_ctrl_c_keep_the_results_and_leave_nothing() {
    let workspace = with_wrapper();
    let _server = serve(&workspace);
    for target in TARGETS {
        let first = "OK    drills/fatal.first";
        let dying = wrapped(&format!("{target} --filter 'first;aborts'"));
        let said = workspace.shell(&dying);
        said.assert(2, &[first, "KO    drills/fatal.aborts"]);
        assert_nothing_is_left(&workspace);

        let timing_out = wrapped(&format!("{target} --filter 'first;hangs' --data-timeout 3"));
        let said = workspace.shell(&timing_out);
        said.assert(2, &[first, "KO    drills/fatal.hangs", "nothing for 3 s"]);
        assert_nothing_is_left(&workspace);

        // The last run's transcript must not pass for this one's.
        fs::remove_dir_all(workspace.root().join("test-results")).unwrap();
        let hanging = wrapped(&format!("{target} --filter 'first;hangs'"));
        let running = Running::start(&mut workspace.shell_command(&hanging));
        let stream = workspace.root().join("test-results/tcp-test-events.jsonl");
        wait_for("the second test", || {
            fs::read_to_string(&stream).is_ok_and(|text| text.contains("hangs"))
        });
        running.interrupt();
        running.finish().assert(130, &[first, "interrupted"]);
        workspace.assert_junit("test-results/TestResults.xml", &["fatal.first"]);
        assert_nothing_is_left(&workspace);
    }
}

#[test]
fn tux_goes_with_its_module_and_a_script_reports_the_remote_cases() {
    let tux = program("tux");
    let module = program("libtux_skeleton.so");
    let flags = r#"--port 0 --ssh lab --ssh-config "$WSROOT/ssh_config""#;
    let workspace = Workspace::new(&format!(
        "mkodt device test {flags} --app '{}' --copy '{}' -- -d tux_skeleton",
        tux.display(),
        module.display()
    ));
    let _server = serve(&workspace);
    workspace.run("-a -xml").assert(0, &[]);
    workspace.assert_junit(
        "TestResults.xml",
        &["T/11 Numbers/Hexadecimal text reads back"],
    );
    assert_nothing_is_left(&workspace);
}

#[test]
fn what_cannot_be_run_is_named() {
    let workspace = with_wrapper();
    let _server = serve(&workspace);
    let causes = [
        ("--app a.MSIX", "an MSIX package"),
        ("--app a.apk", "an Android package"),
        ("--app A.app/", "a macOS or iOS bundle"),
        ("--app absent", "cannot read absent"),
        ("--app text", "Permission denied"),
        (
            "--app /bin/sh -- -c 'echo my last words; exit 3'",
            "exited with 3, and never connected",
        ),
        (
            "--app /bin/sh --connection-timeout 0.2 -- -c 'sleep 600'",
            "no application connected within 0.2 s",
        ),
        (
            "--app text --ssh lab --ssh-config ssh_config",
            "Permission denied",
        ),
        (
            "--app text --ssh lab --ssh-config ssh_config --copy ./text",
            "both named text",
        ),
        (
            "--app text --ssh lab --ssh-config ssh_config --ssh-option PubkeyAuthentication=no",
            "cannot connect over ssh: lab:",
        ),
    ];
    for (flags, cause) in causes {
        workspace
            .shell(&format!("mkodt device test --port 0 {flags}"))
            .assert(1, &[cause]);
    }
    assert_nothing_is_left(&workspace);
}
