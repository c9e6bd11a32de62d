//! `mkodt device test`, here and through an OpenSSH server on loopback.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::path::Path;

use dacapo_testing::desktop::{Running, wait_for};
use dacapo_testing::workspace::{Said, Workspace, example, program};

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
/// With a connection for each `ssh`, as on Windows.
const UNSHARED: &str = "--ssh lab --ssh-config ssh_config --ssh-option ControlPath=none";
/// The flags for this machine, and for the server.
const TARGETS: [&str; 3] = ["", OVER_SSH, UNSHARED];

/// Starts a server that `ssh_config` in the workspace calls `lab`.
fn serve(workspace: &Workspace) -> Running {
    serve_with(workspace, "")
}

/// The same, with a script that its account runs before each command.
fn serve_with(workspace: &Workspace, start_up: &str) -> Running {
    let port = free_port();
    write_ssh_configuration(workspace.root(), port);
    let login = format!("{start_up}\neval \"$SSH_ORIGINAL_COMMAND\"\n");
    fs::write(workspace.root().join("login"), login).unwrap();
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
         ForceCommand cd '{root}' && exec sh login\n\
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
    let script = example(include_str!("../../../../docs/remote.md"))
        .replace("--ssh lab", OVER_SSH)
        .replace("--app", "--port 0 --app");

    let said = workspace.shell(&script);
    said.assert(0, &["OK    sketcher/step_tests.the_recorded_circle"]);
    said.assert(0, &["## 3 results, 0 KO."]);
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
            fs::read_to_string(&stream)
                .is_ok_and(|text| text.contains(r#""started","displayName":"fatal.hangs"#))
        });
        running.interrupt();
        let said = running.finish();
        said.assert(130, &[first, "KO    drills/fatal.hangs", "interrupted"]);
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
        ("--app a.MSIXBUNDLE", "a bundle of MSIX packages"),
        ("--app a.ipa", "a real iOS device"),
        ("--app .", "a folder with no AppxManifest.xml"),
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
            "--app text --ssh lab --ssh-config ssh_config --ssh-option batchmode=no",
            "the session needs BatchMode=yes",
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

#[test]
fn an_application_that_has_to_be_killed_has_not_passed() {
    let workspace = Workspace::new("");
    let command = "mkodt device test --port 0 --data-timeout 2 --app /bin/sh \
        -- -c 'counter; sleep 600'";
    workspace
        .shell(command)
        .assert(2, &["OK    counter/", "was killed"]);
    workspace.assert_junit("test-results/TestResults.xml", &[r#"errors="1""#]);
}

#[test]
fn the_tests_after_a_death_are_reported_as_not_run() {
    let workspace = with_wrapper();
    let said = workspace.shell(&wrapped("--filter 'ClassName=fatal&Name!~first'"));
    said.assert(1, &["KO    drills/fatal.aborts", "## 2 not run."]);
    workspace.assert_junit("test-results/TestResults.xml", &["fatal.blocks"]);
}

#[test]
fn a_slip_in_a_filter_is_warned_of_even_in_a_quiet_run() {
    let workspace = with_wrapper();
    let said = workspace.shell(&wrapped("-q --filter 'first;réfused'"));
    said.assert(
        0,
        &["warning: `réfused` in the filter matches no step test"],
    );
    let sent = fs::read(workspace.root().join("test-results/tcp-test-events.jsonl"));
    assert!(sent.unwrap().is_ascii());

    let inheriting = format!("export DEVICE_RUNNERS_FILTER=first; {}", wrapped("-q"));
    let said = workspace.shell(&inheriting);
    said.assert(0, &["warning: DEVICE_RUNNERS_FILTER is set"]);
}

#[test]
fn busybox_a_talkative_account_and_a_long_tmpdir_do_no_harm() {
    let workspace = with_wrapper();
    let prepare = r#"mkdir bin && busybox --install -s "$PWD/bin"
        truncate -s 4M holes && echo end >>holes"#;
    workspace.shell(prepare).assert(0, &[]);
    let _server = serve_with(&workspace, "PATH=$PWD/bin; printf 'Welcome\\nto the lab'");
    let long = "long".repeat(30);
    let command = wrapped(&format!("{OVER_SSH} --filter first --copy holes"));
    let said = workspace.shell(&format!(
        "mkdir {long}; export TMPDIR=$PWD/{long}; {command} a"
    ));
    said.assert(0, &["1 results"]);
    assert!(!said.text.contains("warning"), "{}", said.text);

    let fetched = fs::read_to_string(workspace.root().join("test-results/Output/arguments"));
    assert_eq!(fetched.unwrap(), "[a]");
    assert_nothing_is_left(&workspace);
}

#[test]
fn a_records_answers_and_its_home_go_over_ssh_with_it() {
    const APPLICATION: &str = r#"#!/bin/sh
cp "$ADL_ODT_IN/T.rec/capture.answers" "$ADL_ODT_IN/T.rec/home/.config/app" "$ADL_ODT_OUT"
exec "$1"
"#;
    let workspace = Workspace::new("");
    workspace.write("InputData/T.rec/capture.answers", "# mine\n");
    workspace.write("InputData/T.rec/home/.config/app", "settings\n");
    fs::write(workspace.root().join("text"), APPLICATION).unwrap();
    let _server = serve(&workspace);
    let script = format!(
        "install -m 755 text app
        mkodt device test --port 0 --app app {OVER_SSH} --input-data */FunctionTests/InputData \\
            -- $(command -v counter)
        cat test-results/Output/capture.answers test-results/Output/app"
    );
    workspace.shell(&script).assert(0, &["# mine", "settings"]);
}

#[test]
fn a_secret_arrives_over_ssh_on_no_command_line_and_in_no_file() {
    /// It shows the secret, and looks for it in all the files of both ends.
    const APPLICATION: &str = r#"#!/bin/sh
printf %s "$DACAPO_SECRET_KEY" | cksum >"$ADL_ODT_OUT/sum"
echo "it is $DACAPO_SECRET_KEY"
grep -rl 'open-[s]esame' "$1" >"$ADL_ODT_OUT/files"
exec "$2"
"#;
    let workspace = Workspace::new("");
    fs::write(workspace.root().join("text"), APPLICATION).unwrap();
    let _server = serve_with(&workspace, r#"echo "$SSH_ORIGINAL_COMMAND" >>commands"#);
    let script = format!(
        r#"install -m 755 text app
        mkdir bin tmp
        printf '#!/bin/sh\necho "$@" >>commands\nexec %s "$@"\n' $(command -v ssh) >bin/ssh
        chmod +x bin/ssh
        PATH=$PWD/bin:$PATH TMPDIR=$PWD/tmp mkodt device test --port 0 --app app {OVER_SSH} \
            -- "$PWD" $(command -v counter)
        printf %s "$DACAPO_SECRET_KEY" | cksum | cmp - test-results/Output/sum
        cat commands test-results/app.log"#
    );
    let mut command = workspace.shell_command(&script);
    command.env("DACAPO_SECRET_KEY", "open-sesame '$(é)\n\"second line");
    let said = Said::from(command.output().unwrap());
    said.assert(
        0,
        &[
            "Passing DACAPO_SECRET_KEY to lab",
            "-O forward",
            "it is ${DACAPO_SECRET_KEY}",
        ],
    );
    assert!(!said.text.contains("sesame"), "{}", said.text);

    let files = fs::read_to_string(workspace.root().join("test-results/Output/files"));
    assert_eq!(files.unwrap(), "");
}

#[test]
fn a_secret_that_a_wrapper_exports_over_ssh_is_neither_printed_nor_logged() {
    const APPLICATION: &str = r#"#!/bin/sh
export DACAPO_SECRET_KEY=open-sesame
echo "before $DACAPO_SECRET_KEY"
"$1"
echo "after $DACAPO_SECRET_KEY"
eval "$2"
"#;
    let workspace = Workspace::new("");
    fs::write(workspace.root().join("text"), APPLICATION).unwrap();
    let _server = serve_with(&workspace, "printf Welcome");
    for (ending, words) in [
        ("exit 3", "after ${DACAPO_SECRET_KEY}"),
        ("sleep 600", "was killed"),
    ] {
        let said = workspace.shell(&format!(
            "install -m 755 text app
            mkodt device test --port 0 --data-timeout 2 --app app {OVER_SSH} \
                -- $(command -v counter) '{ending}'"
        ));
        let masked = ["before ${DACAPO_SECRET_KEY}", "after ${DACAPO_SECRET_KEY}"];
        said.assert(2, &[words]);
        assert!(!said.text.contains("sesame"), "{}", said.text);
        let search = "cat test-results/app.log; ! grep -r sesame test-results";
        workspace.shell(search).assert(0, &masked);
    }
}

#[test]
fn a_dry_run_starts_nothing_and_writes_no_report() {
    let workspace = with_wrapper();
    write_ssh_configuration(workspace.root(), free_port());
    for flags in TARGETS {
        let said = workspace.shell(&wrapped(&format!("{flags} --dry-run")));
        said.assert(0, &["+ ", "no test has run"]);
        assert_eq!(said.text.contains(" -M "), flags == OVER_SSH);
        for file in ["pids", "test-results"] {
            assert!(!workspace.root().join(file).exists());
        }
    }
}
