//! What a script is given, and what its code becomes.

use std::path::Path;

use crate::workspace::{Workspace, finish};

/// Where the test `T` prints.
const TRACES: &str = "F.tst/FunctionTests/Output/T.traces";

#[test]
fn a_script_has_its_variables_an_empty_output_folder_and_a_private_temporary_one() {
    let script = r#"set -eu
        test "$ODT_LOG_NAME$ADL_ODT_NULL$ADL_ODT_SLASH$ADL_ODT_SEPARATOR" = T/dev/null/:
        home="$WSROOT/F.tst/FunctionTests"
        test "$ADL_ODT_IN" = "$home/InputData"
        test "$ADL_ODT_REF" = "$home/OutputRef"
        test "$ADL_ODT_OUT" = "$home/Output/T"
        test "$ADL_ODT_REC" = "$home/InputData/T.rec"
        test -z "$(ls -A "$ADL_ODT_OUT")$(ls -A "$ADL_ODT_TMP")"
        touch "$ADL_ODT_OUT/left" "$ADL_ODT_TMP/left"
        printf %s "$ADL_ODT_TMP""#;
    let workspace = Workspace::new(&[("T", script)]);
    let is_private_folder_left = || Path::new(&workspace.read(TRACES)).exists();
    assert_eq!(workspace.code("-s T"), 0);
    assert!(!is_private_folder_left());

    let mut keeping = workspace.command("-s T -k");
    let (code, _) = finish(keeping.env("MKODT_TMP", workspace.path("")));
    assert_eq!(code, 0);
    assert!(is_private_folder_left());
}

#[test]
fn export_and_unset_work_as_in_any_shell() {
    let script = r#"words='a  *'; export DACAPO_SECRET_KEY=long-enough A=$words
        test "$A" = "$words" || exit 1
        unset -v A; test -z "${A+set}" || exit 2
        (exit 7); export CODE=$?; exit "$CODE""#;
    assert_eq!(Workspace::new(&[("T", script)]).code("-s T"), 7);
}

#[test]
fn an_output_folder_that_was_left_read_only_is_made_anew() {
    let workspace = Workspace::new(&[("T", "ls -ld . | grep -q '^drw' && chmod a-w .")]);
    assert_eq!(workspace.code("-s T"), 0);
    assert_eq!(workspace.code("-s T"), 0);
}

#[test]
fn a_script_saved_on_windows_behaves_like_a_clean_one() {
    let text = "\u{FEFF}SetODTParam Max_Time=1\r\n\r\nif true; then\r\n  exit 7\r\nfi\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let workspace = Workspace::new(&[("Utf8", text)]);
    workspace.write("F.tst/FunctionTests/TestCases/Utf16.SH", utf16);
    assert_eq!(workspace.code("-s Utf8"), 7);
    assert_eq!(workspace.code("-s Utf16"), 7);
}

#[test]
fn one_test_gives_its_code_and_several_the_number_that_failed() {
    let workspace = Workspace::new(&[
        ("A", "exit 42"),
        ("B", "echo why; exit 3"),
        ("C", "true"),
        ("D", "SetOdtParam Replay_Unix=NO\nexit 1"),
    ]);
    assert_eq!(workspace.code("-s A"), 42);

    let (code, said) = workspace.run("-a");
    assert_eq!(code, 2, "{said}");
    assert!(said.contains("output:   why"), "{said}");
    let summary = "## 1 skipped.\n## 3 ODT replayed, 2 KO.\n";
    assert!(said.ends_with(summary), "{said}");
}

#[test]
fn what_a_test_prints_is_shown_before_its_verdict_and_only_if_asked_for() {
    let workspace = Workspace::new(&[("T", "echo first; echo second >&2")]);
    let (_, said) = workspace.run("-s T -X");
    assert!(said.starts_with("first\nsecond\nOK "), "{said}");
    let (_, said) = workspace.run("-s T");
    assert!(said.starts_with("OK "), "{said}");
}

#[test]
fn parameters_that_make_no_sense_are_reported() {
    let workspace = Workspace::new(&[
        ("Key", "SetOdtParam colour=red"),
        ("Value", "SetOdtParam max_time=soon"),
        ("Idle", "SetOdtParam type = record"),
        ("Other", "SetOdtParam Replay_Windows_NT=NO; exit 4"),
    ]);
    for (name, expected_code, words) in [
        ("Key", 0, "warning:  SetOdtParam colour=red"),
        ("Value", 1, "max_time=soon"),
        ("Idle", 1, "no application took up"),
        ("Other", 4, ""),
    ] {
        let (code, said) = workspace.run(&format!("-s {name}"));
        assert_eq!(code, expected_code, "{said}");
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn a_later_pass_is_flaky_and_a_repeat_stops_at_the_first_failure() {
    let count = r#"echo >> "$WSROOT/$ODT_LOG_NAME"; runs=$(wc -l < "$WSROOT/$ODT_LOG_NAME")"#;
    let workspace = Workspace::new(&[
        ("Late", &format!("{count}; test $runs = 3")),
        ("Tiring", &format!("{count}; test $runs -lt 4")),
    ]);
    let (code, said) = workspace.run("-s Late --retries 5");
    assert_eq!(code, 0, "{said}");
    assert!(said.contains("FLAKY"), "{said}");
    assert!(said.contains("## 1 flaky."), "{said}");

    let (code, said) = workspace.run("-s Tiring --repeat 9");
    assert_eq!(code, 1, "{said}");
    assert!(said.contains("run 4 of 9"), "{said}");
}

#[test]
fn tests_with_look_alike_names_keep_separate_outputs() {
    let script = r#"echo "$0" > mine; echo "$0""#;
    let names = ["A", "a", "A.traces", "A ", "G/A"];
    let workspace = Workspace::new(&names.map(|name| (name, script)));
    assert_eq!(workspace.code("-a -o out"), 0);
    for (output, source) in [
        ("F/A", "/A.sh"),
        ("F/a", "/a.sh"),
        ("F/A%2Etraces", "/A.traces.sh"),
        ("F/A ", "/A .sh"),
        ("G/A", "G.tst"),
    ] {
        let traces = workspace.read(&format!("out/{output}.traces"));
        assert!(traces.contains(source), "{output}");
        assert_eq!(traces, workspace.read(&format!("out/{output}/mine")));
    }
}

#[test]
fn a_password_that_a_test_prints_is_not_in_its_traces() {
    let workspace = Workspace::new(&[("T", r#"echo "with $DACAPO_SECRET_KEY"; false"#)]);
    let mut command = workspace.command("-s T");
    let (_, said) = finish(command.env("DACAPO_SECRET_KEY", "hunter22"));
    assert_eq!(workspace.read(TRACES), "with ${DACAPO_SECRET_KEY}\n");
    assert!(!said.contains("hunter22"));
}

#[test]
fn init_makes_a_first_test_and_replaces_nothing() {
    let workspace = Workspace::new(&[]);
    assert_eq!(workspace.code("--init my-app"), 0);
    assert_eq!(workspace.list("-a"), "my-app/First");

    let script = "my-app.tst/FunctionTests/TestCases/First.sh";
    workspace.write(script, "mine");
    assert_eq!(workspace.code("--init my-app"), 1);
    assert_eq!(workspace.read(script), "mine");
}
