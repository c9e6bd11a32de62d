//! Scenarios with recorded calls.

use std::fs;
use std::process::Command;

use dacapo_format::{Id, Interaction, JournalWriter, Source, events};
use dacapo_target::NodePath;

use crate::command::PROGRAM;
use crate::tree::{Tree, captured};

const SCENARIO: &str = "InputData/C.rec";
const RECORD: &str = "InputData/C.rec/capture.rec";
const FILE: &str = "InputData/C.rec/capture.answers";
const ANSWERS: &str = r#"# dacapo answers, format 1

(start) read "date"
    "2026-03-01T09:30:00+01:00[Europe/Paris]"

[CR2] call "Stock"
    {"part":"Stock", "url": "/parts/Stock"}

# Enough for one order.
[CR3] answer "Stock"
    {"Ok": {"Stock": 120, "part": "Stock"}}

[CR3] stream "Prices"
    null

[CR5] item "Prices"
    10

[CR6] call "Order"
    3

[CR7] answer "Order" keep
    {"Err": "closed"}
"#;
const EFFECTS: &str = r#"# dacapo effects, format 1

[CR3] Receive the answer to "Stock"
    W/Status text = "120"

[CR4] Push "Order"
    W/Sure made, text = "Sure?"

[CR6] Answer Yes to "Sure"
    W/Sure destroyed
"#;

fn arrival(event: &str, name: &str) -> Interaction {
    Interaction {
        path: NodePath::root(),
        ..captured("", "", event, &[name.into()])
    }
}

/// What is typed is also the name of a call.
fn steps() -> [Interaction; 7] {
    let push = |path| {
        captured(
            path,
            "CATDlgPushButton",
            "CATDlgPushBActivateNotification",
            &[],
        )
    };
    let typed = ["Stock".into()];
    [
        captured(
            "W/Part",
            "CATDlgEditor",
            "CATDlgEditModifyNotification",
            &typed,
        ),
        push("W/Count"),
        arrival(events::ANSWER, "Stock"),
        push("W/Order"),
        arrival(events::ITEM, "Prices"),
        captured("W/Sure", "CATDlgNotify", "CATDlgNfyYesNotification", &[]),
        arrival(events::ANSWER, "Order"),
    ]
}

fn tree() -> Tree {
    let tree = Tree::new();
    tree.record("C", steps());
    tree.write(FILE, ANSWERS);
    tree.write("OutputRef/C.effects", EFFECTS);
    tree
}

/// What an edit in place prints. The scenario must be in step after it.
#[track_caller]
fn edit(tree: &Tree, edit: &str) -> String {
    let said = tree.succeed(&format!("{edit} {SCENARIO} --in-place"));
    let checked = tree.succeed(&format!("-Check {SCENARIO}"));
    assert!(!checked.contains("warning"), "{checked}");
    said
}

#[test]
fn a_description_has_each_steps_calls_and_answers() {
    insta::assert_snapshot!(tree().succeed(&format!("-Describe {SCENARIO}")));
}

#[test]
fn a_timers_call_is_described_just_before_the_next_step_that_asks_or_is_told() {
    let tree = tree();
    tree.write(FILE, ANSWERS.replace("[CR3] stream", "(timer) stream"));
    let text = tree.succeed(&format!("-Describe {SCENARIO}"));
    let lines = "[CR4]\n    stream \"Prices\" in a timer: null\n5. Receive an item";
    assert!(text.contains(lines), "{text}");
}

#[test]
fn git_is_shown_the_same_for_a_record_in_its_folder_and_for_a_lone_copy() {
    let tree = tree();
    fs::copy(tree.path(RECORD), tree.path("blob")).unwrap();
    let in_place = tree.succeed(&format!("-Describe --full {RECORD}"));
    assert_eq!(in_place, tree.succeed("-Describe --full blob"));
    let of_folder = tree.succeed(&format!("-Describe --full {SCENARIO}"));
    assert!(of_folder.contains("/parts/Stock"));
}

#[test]
fn a_secret_is_masked_even_where_a_long_value_is_cut() {
    let tree = tree();
    let long = format!("\"{}hunter2-hunter3\"", "x".repeat(75));
    tree.write(FILE, ANSWERS.replace("null", &long));
    let mut describe = Command::new(PROGRAM);
    describe.arg("-Describe").arg(tree.path(SCENARIO));
    describe.env("DACAPO_SECRET_PIN", "hunter2-hunter3");
    let text = String::from_utf8(describe.output().unwrap().stdout).unwrap();
    assert!(text.contains("x${DA…") && !text.contains("hun"), "{text}");
}

#[test]
fn a_diff_shows_where_values_differ_whatever_their_layout() {
    let tree = tree();
    tree.record("D", steps());
    let diff = format!("-Diff {SCENARIO} InputData/D.rec");
    let reordered = ANSWERS.replace(
        r#""Stock": 120, "part": "Stock""#,
        "\"part\": \"Stock\",\n\"Stock\": 120.0",
    );
    tree.write("InputData/D.rec/capture.answers", &reordered);
    assert_eq!(tree.succeed(&diff), "");

    let changed = reordered.replace("120.0", "7").replace("09:30", "10:30");
    let changed = changed.replace("[CR6] call", "[CR6] read \"id\"\n\"a1\"\n[CR6] call");
    tree.write("InputData/D.rec/capture.answers", changed);
    let said = tree.run(&diff);
    assert_eq!(said.code, 1);
    insta::assert_snapshot!(said.text);
}

#[test]
fn a_search_finds_calls_by_their_names() {
    let found = tree().succeed("-FindCmd Order .");
    assert!(found.contains("CR4 ~W/Order/"), "{found}");
    assert!(
        found.ends_with("capture.answers:19: [CR6] call \"Order\"\n"),
        "{found}"
    );
}

#[test]
fn a_dropped_step_takes_along_its_calls_their_arrivals_and_the_effects_of_those() {
    let tree = tree();
    let said = edit(&tree, "-Delete CR2");
    insta::assert_snapshot!(format!("{said}\n{}", tree.read(FILE)));
    assert!(!tree.read("OutputRef/C.effects").contains("CR3"));
}

#[test]
fn a_dropped_arrival_leaves_its_call_unanswered() {
    let tree = tree();
    edit(&tree, "-Delete CR7");
    let (before_answer, _) = ANSWERS.split_once("\n[CR7]").unwrap();
    assert_eq!(tree.read(FILE), before_answer);
}

#[test]
fn the_calls_of_a_boxs_answer_go_to_its_opener_with_a_baseline_or_without() {
    for has_baseline in [true, false] {
        let tree = tree();
        if !has_baseline {
            fs::remove_file(tree.path("OutputRef/C.effects")).unwrap();
        }
        let said = edit(&tree, "-DeleteSubPath Sure");
        assert!(
            said.contains("[CR6] call \"Order\" is now at CR4"),
            "{said}"
        );
        assert!(
            tree.read(FILE)
                .contains("[CR4] call \"Order\"\n    3\n\n[CR5] item")
        );
    }
}

#[test]
fn a_text_is_replaced_in_questions_and_answers_but_not_in_names() {
    let tree = tree();
    let said = edit(&tree, "-ChangeDataString Stock M6");
    let expected = ANSWERS.replace(r#"":"Stock""#, r#"":"M6""#);
    assert_eq!(
        tree.read(FILE),
        expected.replace(r#"": "Stock""#, r#"": "M6""#)
    );
    assert!(
        said.contains("[CR2] call \"Stock\" still holds \"Stock\""),
        "{said}"
    );
    assert!(said.contains("only -ChangeCall"), "{said}");
}

#[test]
fn a_changed_datum_that_a_question_holds_is_warned_of() {
    let tree = tree();
    let said = edit(&tree, "-ChangeData CR1 3 M6");
    assert!(said.contains("[CR2] call \"Stock\" still holds"), "{said}");
    assert_eq!(tree.read(FILE), ANSWERS);
}

#[test]
fn a_call_is_renamed_in_the_record_the_answers_and_the_baseline() {
    let tree = tree();
    edit(&tree, "-ChangeCall Stock Count");
    assert_eq!(
        tree.read(FILE),
        ANSWERS.replace(" \"Stock\"\n", " \"Count\"\n")
    );
    assert!(
        tree.read("OutputRef/C.effects")
            .contains("answer to \"Count\"")
    );
}

#[test]
fn an_edit_that_would_part_an_arrival_from_its_answer_is_refused() {
    let tree = tree();
    let before = tree.contents();
    for (edit, words) in [
        ("-ChangeData CR3 3 Other", "CR3 would no longer deliver"),
        ("-ChangeEvent CR5 Answer", "CR5 would no longer deliver"),
        (
            "-ChangePath CATCommandSelector ~W",
            "CR3 would no longer deliver",
        ),
        ("-ChangeCall Stock Order", "another call or stream"),
    ] {
        let said = tree.run(&format!("{edit} {SCENARIO} --in-place"));
        assert!(said.code == 1 && said.text.contains(words), "{said:?}");
    }
    assert_eq!(tree.contents(), before);
}

#[test]
fn a_file_is_left_as_it_was_saved_and_keeps_its_line_ends_if_it_changes() {
    let tree = tree();
    let saved = ANSWERS.replace("\n    ", "\n\t").replace('\n', "\r\n");
    tree.write(FILE, &saved);
    edit(&tree, "-ChangeSubPath Count Tally");
    assert_eq!(tree.read(FILE), saved);
    edit(&tree, "-Delete CR7");
    assert!(tree.read(FILE).ends_with("3\r\n"));
}

#[test]
fn every_kind_of_copy_has_the_answers() {
    let tree = tree();
    let pruned = |text: String| text.contains("[CR6]") && !text.contains("[CR7]");
    for (places, copy) in [
        (
            "InputData/C.rec -d InputData/N.rec",
            "InputData/N.rec/capture",
        ),
        ("InputData/C.rec/capture.rec -d new.rec", "new"),
        (". -d Copy", "Copy/InputData/C.rec/capture"),
    ] {
        let said = tree.succeed(&format!("-Delete CR7 {places}"));
        assert!(said.contains(&format!("{copy}.answers follows")), "{said}");
        assert!(pruned(tree.read(&format!("{copy}.answers"))), "{places}");
    }
    tree.succeed(&format!("-Delete CR1 {RECORD} -d same.rec"));
    assert_eq!(tree.read("same.answers"), ANSWERS);
    assert_eq!(tree.read(FILE), ANSWERS);

    tree.write("stale.answers", "");
    let said = tree.run("-Delete CR1 InputData/A.rec/capture.rec -d stale.rec");
    assert!(
        said.text.contains("stale.answers exists already"),
        "{said:?}"
    );
}

#[test]
fn an_import_drops_what_its_xml_has_lost_and_warns_of_new_ids() {
    let tree = tree();
    let xml = tree.succeed(&format!("-Check {SCENARIO}"));
    let import = format!("-Import c.xml -d {SCENARIO} --in-place");
    tree.write("c.xml", xml.replace("CR", "ID"));
    let said = tree.succeed(&import);
    assert!(
        said.contains("out of step") && said.contains("line 6"),
        "{said}"
    );
    assert_eq!(tree.read(FILE), ANSWERS);
    tree.write("c.xml", &xml);
    assert_eq!(tree.succeed(&import), "");

    tree.succeed(&format!("-Delete CR2 {RECORD} -d short.rec"));
    tree.write("c.xml", tree.succeed("-Check short.rec"));
    assert!(tree.succeed(&import).contains("is dropped along"));
    assert_eq!(tree.read(FILE), tree.read("short.answers"));
}

#[test]
fn a_new_record_is_imported_with_the_answers_beside_its_xml() {
    let tree = tree();
    tree.write("c.xml", tree.succeed(&format!("-Check {SCENARIO}")));
    let said = tree.succeed("-Import c.xml -d InputData/M.rec");
    assert!(said.contains("nothing is stored for CR3"), "{said}");
    tree.write("c.answers", ANSWERS);
    assert_eq!(tree.succeed("-Import c.xml -d InputData/N.rec"), "");
    assert_eq!(tree.read("InputData/N.rec/capture.answers"), ANSWERS);
}

#[test]
fn a_salvage_keeps_the_answers_of_the_sound_steps_and_a_copy_of_all() {
    let tree = tree();
    // Only a journal has a frame for each step, so this one can be cut between two.
    let mut journal = Vec::new();
    let mut writer = JournalWriter::new(&mut journal, &Source::default()).unwrap();
    for (number, mut step) in (1..).zip(steps()) {
        step.id = Id::Serial(number);
        writer.write(&step).unwrap();
    }
    drop(writer);
    journal.truncate(journal.len() - 2);
    tree.write(RECORD, journal);

    let said = edit(&tree, "-Salvage");
    assert!(
        said.contains("[CR7] answer \"Order\" keep is dropped"),
        "{said}"
    );
    assert_eq!(
        tree.read("InputData/C.rec/capture.damaged.answers"),
        ANSWERS
    );
}

#[test]
fn a_damaged_file_stops_every_command_with_its_place() {
    let tree = tree();
    tree.write("c.xml", tree.succeed(&format!("-Check {SCENARIO}")));
    tree.write(FILE, ANSWERS.replace("null", "nul"));
    let before = tree.contents();
    for arguments in [
        "-Check InputData/C.rec",
        "-Describe InputData/C.rec",
        "-Diff InputData/A.rec InputData/C.rec",
        "-FindCmd Add .",
        "-ChangeSubPath Add Sum . --in-place",
        "-Salvage InputData/C.rec --in-place",
        "-Import c.xml -d InputData/C.rec --in-place",
    ] {
        let said = tree.run(arguments);
        let has_place = said.text.contains("C.rec/capture.answers: line 14: ");
        assert!(said.code == 1 && has_place, "{arguments}: {said:?}");
    }
    assert_eq!(tree.contents(), before);
}
