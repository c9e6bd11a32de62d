//! `mkodt device test` with packages. The formats are real, and the tools are `stand_in.sh`.

use std::fs;

use dacapo_testing::desktop::{Running, wait_for};
use dacapo_testing::workspace::{Said, Workspace};

/// Each application, and how many calls of its tools come before it runs.
const APPS: [(&str, usize); 5] = [
    ("sample.apk", 6),
    ("\"it's.msix\"", 7),
    ("loose", 1),
    ("Mac.app", 1),
    ("Phone.app/", 3),
];
const PASSED: &str = "## 2 results, 0 KO.";

fn with_packages() -> Workspace {
    let workspace = Workspace::new("");
    let root = workspace.root();
    fs::write(root.join("stand_in.sh"), include_str!("stand_in.sh")).unwrap();
    fs::write(
        root.join("sample.apk"),
        include_bytes!("../golden/sample.apk"),
    )
    .unwrap();
    workspace.shell(include_str!("packages.sh")).assert(0, &[]);
    workspace
}

fn script(variables: &str, flags: &str) -> String {
    format!(
        ": >calls; export HOME=\"$PWD\" PATH=\"$PWD/tools:$PATH\" ANDROID_SERIAL= {variables}\n\
         exec mkodt device test --port 0 {flags}"
    )
}

fn run(workspace: &Workspace, variables: &str, flags: &str) -> Said {
    workspace.shell(&script(variables, flags))
}

fn read(workspace: &Workspace, file: &str) -> String {
    fs::read_to_string(workspace.root().join(file)).unwrap()
}

#[track_caller]
fn assert_nothing_is_left(workspace: &Workspace) {
    let said = workspace.shell("find state Applications -mindepth 1");
    assert_eq!(said.text, "", "{}", read(workspace, "calls"));
}

#[test]
fn each_platform_runs_its_tests_and_a_dry_run_shows_the_same_commands() {
    let workspace = with_packages();
    for (app, _) in APPS {
        let rehearsed = run(&workspace, "", &format!("--app {app} --dry-run"));
        rehearsed.assert(0, &["no test has run"]);
        assert_eq!(read(&workspace, "calls"), "");

        let said = run(&workspace, "", &format!("--app {app} --verbose"));
        said.assert(0, &[PASSED]);
        assert!(!said.text.contains("warning"), "{}", said.text);
        let commands = |said: &Said| said.text.lines().filter(|it| it.starts_with("+ ")).count();
        assert_eq!(commands(&rehearsed), commands(&said), "{}", said.text);
        assert!(commands(&said) >= read(&workspace, "calls").lines().count());
        assert_nothing_is_left(&workspace);
    }
}

#[test]
fn a_failure_at_any_step_is_reported_and_cleaned_up() {
    let workspace = with_packages();
    for (app, steps) in APPS {
        for step in 1..=steps {
            let said = run(
                &workspace,
                &format!("FAIL_AT={step}"),
                &format!("--app {app}"),
            );
            // The run goes on without a clean logcat, or a dependency.
            let is_needed = !["clear logcat", "a dependency"]
                .iter()
                .any(|it| said.text.contains(it));
            said.assert(is_needed.into(), &["cannot "]);
            if is_needed {
                workspace.assert_junit("test-results/TestResults.xml", &["<error"]);
            }
            assert_nothing_is_left(&workspace);
        }
    }
}

#[test]
fn a_cleanup_goes_on_after_a_step_of_it_has_failed() {
    let workspace = with_packages();
    let said = run(&workspace, "FAIL_AT=8", "--app \"it's.msix\"");
    said.assert(0, &[PASSED, "warning", "cannot uninstall the package"]);
    assert_eq!(workspace.shell("ls state").text.trim(), "Dacapo.Sample");
}

#[test]
fn ctrl_c_during_the_last_step_ends_the_tool_and_cleans_up() {
    let workspace = with_packages();
    let hanging = workspace.root().join("hanging");
    for (app, steps) in APPS {
        let script = script(&format!("HANG_AT={steps}"), &format!("--app {app}"));
        let running = Running::start(&mut workspace.shell_command(&script));
        wait_for("the tool", || fs::remove_file(&hanging).is_ok());
        running.interrupt();
        running.finish().assert(130, &[]);
        assert_nothing_is_left(&workspace);
    }
}

#[test]
fn android_takes_its_names_from_the_apk_and_keeps_a_masked_logcat() {
    let workspace = with_packages();
    let secret = "DACAPO_SECRET_KEY=violet-mango";
    run(&workspace, secret, "--app sample.apk").assert(0, &[PASSED]);
    let component = read(&workspace, "component");
    assert_eq!(component, "org.dacapo.sample/org.dacapo.Tests$Runner\n");
    let log = read(&workspace, "test-results/logcat.txt");
    assert!(log.contains("signed in") && !log.contains("mango"));

    let flags = "--package org.dacapo.sample --activity '.A; touch x'";
    run(&workspace, "", flags).assert(0, &[PASSED]);
    assert_eq!(
        read(&workspace, "component"),
        "org.dacapo.sample/.A; touch x\n"
    );
    assert!(!read(&workspace, "calls").contains("install"));
    assert!(
        !workspace
            .root()
            .join("test-results/logcat.run2.txt")
            .exists()
    );
}

#[test]
fn a_device_is_never_guessed() {
    let workspace = with_packages();
    let two = r"DEVICES='a\tdevice\nb\tdevice\nc\tunauthorized\n'";
    for (variables, flags, words) in [
        ("DEVICES=", "--app sample.apk", "none is attached"),
        (two, "--app sample.apk", "one of a, b, c"),
        (two, "--app sample.apk --device c", "c is unauthorized"),
        (two, "--app sample.apk --device d", "d is not attached"),
        ("", "--app Phone.app --device iPad", "booted first"),
        ("", "--app Phone.app --device Watch", "there is no Watch"),
    ] {
        run(&workspace, variables, flags).assert(1, &[words]);
        assert_eq!(read(&workspace, "calls").lines().count(), 1);
    }
    run(&workspace, two, "--app sample.apk --device b").assert(0, &[PASSED]);
    assert!(read(&workspace, "calls").contains("adb -s b install"));
}

#[test]
fn a_certificate_that_was_there_stays_and_only_the_packages_dependencies_are_installed() {
    let workspace = with_packages();
    workspace
        .shell("touch state/$(cat thumbprint)")
        .assert(0, &[]);
    for flags in ["", "--certificate sample.pem"] {
        run(&workspace, "", &format!("--app \"it's.msix\" {flags}")).assert(0, &[PASSED]);
        assert_eq!(
            workspace.shell("ls state").text,
            read(&workspace, "thumbprint")
        );
        let calls = read(&workspace, "calls");
        assert!(calls.contains("arm64/Runtime.msix") && !calls.contains("Other.msix"));
    }
}

#[test]
fn what_is_wrong_is_named_before_any_tool_runs() {
    let workspace = with_packages();
    let prepare = "cp -R Mac.app Applications; cp -R Mac.app Other.app; mkdir Applications/Other.app\n\
        mkdir -p linked/Mac.app; ln -s ../../Applications/Mac.app/Contents linked/Mac.app\n\
        cp sample.apk wrong.msix; cp key text.apk; cp -R loose wild\n\
        sed -i 's/Dacapo.Sample/*/' wild/AppxManifest.xml; rm tools/winapp";
    workspace.shell(prepare).assert(0, &[]);
    for (flags, words) in [
        ("--app loose", "needs the program winapp"),
        ("--app wild", r#""*" cannot be the name"#),
        ("--app wrong.msix", "as an MSIX package: AppxManifest.xml"),
        ("--app text.apk", "as an Android package"),
        ("--app sample.apk --package other", "the APK is org.dacapo"),
        ("--app sample.apk --filter A", "--filter would be ignored"),
        ("--app Mac.app --device B", "--device would be ignored"),
        ("--app Applications/Mac.app", "give it a copy"),
        (
            "--app Mac.app --input-data Applications/Mac.app/Contents",
            "give it a copy",
        ),
        ("--app linked/Mac.app", "give it a copy"),
        ("--app Other.app", "is left as it is"),
        (
            "--app \"it's.msix\" --certificate key",
            "neither DER nor PEM",
        ),
    ] {
        run(&workspace, "", flags).assert(1, &[words]);
        assert_eq!(read(&workspace, "calls"), "");
    }
    assert!(workspace.root().join("Applications/Mac.app").exists());
}
