//! Effects, and picture checkpoints.

use dacapo_format::{Datum, Interaction};

use dacapo_testing::steps::{self, push, step};
use dacapo_testing::workspace::{PROBE, Workspace};

const GOLDEN: &str = include_str!("../golden/format-1.effects");
const GOLDEN_2: &str = include_str!("../golden/format-2.effects");
const BASELINE: &str = "OutputRef/T.effects";

fn with_effects() -> Workspace {
    let record = [
        push("Add"),
        push("Grow"),
        push("Open"),
        step("Probe/Options", "diaOK", &[]),
        push("Quit"),
    ];
    Workspace::with_record(&format!("SetOdtParam Check=effects\n{PROBE}"), &record)
}

#[test]
fn a_missing_baseline_fails_and_update_writes_it() {
    let workspace = with_effects();
    workspace
        .run("-s T")
        .assert(20, &["the effects baseline is missing", "--update"]);
    workspace.run("-s T --update").assert(0, &["wrote"]);
    assert_eq!(workspace.read(BASELINE), GOLDEN_2);
}

#[test]
fn a_baseline_of_format_1_passes_however_an_editor_has_saved_it() {
    let workspace = with_effects();
    let utf16: Vec<u8> = format!("\u{FEFF}{GOLDEN}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [
        GOLDEN.into(),
        format!(
            "\u{FEFF}{}",
            GOLDEN.replace('\n', " \r\n\r\n").replace("    ", "\t")
        )
        .into_bytes(),
        utf16,
    ] {
        workspace.write(BASELINE, bytes);
        workspace.run("-s T").assert(0, &[]);
    }
}

#[test]
fn the_first_difference_fails_at_the_interaction_that_caused_it() {
    let workspace = with_effects();
    workspace.write(
        BASELINE,
        GOLDEN
            .replacen(r#"+1 "New""#, r#"+1 "Old""#, 1)
            .replace("destroyed", "made"),
    );
    workspace.run("-s T").assert(20, &["CR2", "expected: Probe/Colour rows:\n            +1 \"Old\"\n  found:    Probe/Colour rows:\n            +1 \"New\"\n  note:"]);
    workspace.write(BASELINE, format!("{GOLDEN}[CR77] Gone\n    Probe made\n"));
    workspace.run("-s T").assert(20, &["an interaction CR77"]);
    workspace.write(BASELINE, format!("{GOLDEN}<<<<<<< HEAD\n"));
    workspace
        .run("-s T")
        .assert(20, &["cannot be read", "line "]);
}

#[test]
fn an_update_that_fails_leaves_the_baseline_alone() {
    let workspace = with_effects();
    workspace.write(BASELINE, GOLDEN);
    workspace.write(
        "InputData/T.rec/capture.rec",
        steps::bytes(&[push("Grow"), push("Crash")]),
    );
    workspace.run("-s T --update").assert(101, &[]);
    assert_eq!(workspace.read(BASELINE), GOLDEN);
}

#[test]
fn a_picture_has_a_tolerance_and_masks_and_leaves_three_images_when_it_differs() {
    let workspace = Workspace::new(PROBE);
    let run = |clicks: &[Interaction], data: &[Datum], arguments| {
        let picture = step("Probe", "CheckPicture", &[&["Main".into()], data].concat());
        workspace.write(
            "InputData/T.rec/capture.rec",
            steps::bytes(&[clicks, &[picture, push("Quit")]].concat()),
        );
        workspace.run(arguments)
    };
    let green = [step("Probe/Colour", "comboSelect", &["Green".into()])];
    run(&[], &[], "-s T").assert(20, &["baseline cannot be read"]);
    run(&[], &[], "-s T --update").assert(0, &["T.Main.png"]);
    run(&[], &[], "-s T --input view").assert(0, &[]);
    run(&green, &[], "-s T").assert(20, &["a picture differs"]);
    assert!(["expected", "actual", "difference"].iter().all(|kind| {
        workspace
            .path(&format!("Output/T/Main.{kind}.png"))
            .exists()
    }));
    run(&green, &[Datum::Double(0.5)], "-s T").assert(0, &[]);
    let masked = [
        Datum::Int(0),
        "CATCommandSelector/CATApplication/Probe/Colour/".into(),
    ];
    run(&[], &masked, "-s T --update").assert(0, &[]);
    run(&green, &masked, "-s T").assert(0, &[]);
    run(&[push("Grow")], &masked, "-s T").assert(20, &[]);
}

#[test]
fn an_update_refuses_two_pictures_of_one_name_unless_one_baseline_serves_both() {
    let picture = || step("Probe", "CheckPicture", &["Main".into()]);
    let alike = Workspace::with_record(PROBE, &[picture(), picture(), push("Quit")]);
    alike.run("-s T --update").assert(0, &["T.Main.png"]);
    alike.run("-s T").assert(0, &[]);

    let record = [picture(), push("Add"), picture(), push("Quit")];
    let workspace = Workspace::with_record(PROBE, &record);
    let words = ["have one name", "CR1 is named", "-ChangeData CR3 3 NAME"];
    workspace.run("-s T --update").assert(20, &words);
    assert!(!workspace.path("OutputRef/T.Main.png").exists());

    let rename = "recordtools -ChangeData CR3 3 Later Samples.tst/*/InputData/T.rec --in-place";
    workspace.shell(rename).assert(0, &[]);
    workspace.run("-s T --update").assert(0, &["T.Later.png"]);
    workspace.run("-s T").assert(0, &[]);
}

#[test]
fn long_texts_are_shown_where_they_differ_and_left_whole() {
    let same = "é ".repeat(3000);
    let text = |word| format!("{same}{word} {same}");
    let typing = step("Probe/Text", "editModify", &[text("typed").as_str().into()]);
    let checkpoint = steps::check("Probe/Echo", "text", &text("wanted"));
    let workspace = Workspace::with_record(PROBE, &[typing.clone(), checkpoint]);
    let said = workspace.run("-s T");
    said.assert(20, &["é wanted é", "é typed é", "line 1, column 6001"]);
    assert!(said.text.len() < 2000, "{}", said.text);
    let whole = workspace.read("Output/T/checkpoint.found.txt");
    assert_eq!(whole, text("typed") + "\n");

    let script = format!("SetOdtParam Check=effects\n{PROBE}");
    let workspace = Workspace::with_record(&script, &[typing, push("Quit")]);
    workspace.run("-s T --update").assert(0, &[]);
    workspace.write(
        BASELINE,
        workspace.read(BASELINE).replace("typed", "wanted"),
    );
    let words = [
        r#"Probe/Echo text = "…"#,
        "é wanted é",
        "é typed é",
        "effects.expected.txt",
    ];
    workspace.run("-s T").assert(20, &words);
    assert!(
        workspace
            .read("Output/T/effects.expected.txt")
            .contains(&text("wanted"))
    );
}
