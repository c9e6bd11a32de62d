//! `include`: a part is played in its place, and what it does is stored once.

use dacapo_testing::pantry::{self, Pantry};
use dacapo_testing::steps::{bytes, push};
use dacapo_testing::stockroom::{self, Stockroom};
use dacapo_testing::workspace::{PROBE, Workspace};

const CHECKED: &str = "SetOdtParam TYPE=RECORD\nSetOdtParam Check=effects\nprobe\n";
const ADD: &str = "push Probe/Add\n";

/// With these records, of which those whose name is one letter are tests.
fn workspace(script: &str, records: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::new(script);
    for (name, steps) in records {
        workspace.write(&format!("InputData/{name}.rec/capture.steps"), steps);
        if name.len() == 1 {
            workspace.write(&format!("TestCases/{name}.sh"), script);
        }
    }
    workspace
}

/// `T` and `U` start with the part, and `V` has it where the count is higher.
fn three_users() -> Workspace {
    let starts = "include Once\nclose Probe\n";
    let later = "push Probe/Add\ninclude Once\nclose Probe\n";
    let records = [("Once", ADD), ("T", starts), ("U", starts), ("V", later)];
    let workspace = workspace(CHECKED, &records);
    workspace.run("-a --update").assert(0, &[]);
    workspace
}

#[test]
fn parts_are_played_nested_twice_in_the_middle_and_in_either_form() {
    let steps = "push Probe/Add\ninclude Twice\ninclude Once\n\
        check Probe/Count text is 4\nclose Probe\n";
    let workspace = workspace(
        PROBE,
        &[("T", steps), ("Twice", "include Once\ninclude Once\n")],
    );
    workspace.write("InputData/Once.rec/capture.rec", bytes(&[push("Add")]));

    let said = workspace.run("-a");
    said.assert(0, &["1 ODT replayed"]);
    assert!(!said.text.contains("warning"), "{}", said.text);
    workspace
        .run("--touching Probe/Add --list")
        .assert(0, &["T"]);
}

#[test]
fn a_failure_names_the_part_its_file_and_its_line() {
    let part = "push Probe/Add\ncheck Probe/Count text is 1\n";
    let steps = "include One\ninclude One\nclose Probe\n";
    let workspace = workspace(PROBE, &[("T", steps), ("One", part)]);
    let words = ["One#2:2", "One.rec/capture.steps:2"];
    workspace.run("-s T").assert(20, &words);
    workspace
        .run("-s T --shrink")
        .assert(20, &["shrunk from 5 steps to 3"]);
}

#[test]
fn a_missing_part_a_circle_and_a_path_are_errors_that_name_the_line() {
    for (include, words) in [
        ("Onse", &["no part \"Onse\"", "the nearest is \"Once\""][..]),
        ("T", &["circle: T > T"]),
        ("There", &["circle: There > Back > There"]),
        ("../Once", &["another folder"]),
        ("Blank", &["has no steps"]),
    ] {
        let steps = format!("push Probe/Add\ninclude {include}\nclose Probe\n");
        let records = [
            ("T", &*steps),
            ("Once", ADD),
            ("There", "include Back\n"),
            ("Back", "include There\n"),
            ("Blank", "# Nothing yet.\n"),
        ];
        let said = workspace(PROBE, &records).run("-s T");
        said.assert(1, words);
        said.assert(1, &[".rec/capture.steps:"]);
    }
}

#[test]
fn only_a_record_that_is_included_may_leave_the_application_open() {
    let workspace = workspace(PROBE, &[("T", ADD)]);
    workspace.run("-s T").assert(1, &["still open"]);
    workspace.write("InputData/U.rec/capture.steps", "include T\n");
    workspace.write("TestCases/U.sh", PROBE);
    workspace.run("-s T").assert(0, &[]);
    workspace.run("-s U").assert(1, &["still open"]);
}

#[test]
fn effects_are_stored_with_the_part_and_compared_in_each_user() {
    let workspace = three_users();
    let part = workspace.read("OutputRef/Once.effects");
    assert!(
        part.contains("[start-up]") && part.contains("Count text = \"1\""),
        "{part}"
    );
    let own = workspace.read("OutputRef/T.effects");
    assert!(
        !own.contains("[start-up]") && !own.contains("[Once:"),
        "{own}"
    );
    assert!(workspace.read("OutputRef/V.effects").contains("[Once:"));
    workspace.run("-a").assert(0, &[]);

    let wrong = part.replace("Count text = \"1\"", "Count text = \"9\"");
    workspace.write("OutputRef/Once.effects", wrong);
    workspace
        .run("-s U")
        .assert(20, &["Once:1", "Once.effects"]);
    workspace.run("-s V").assert(0, &[]);
}

#[test]
fn a_part_that_has_lost_its_baseline_is_still_checked() {
    let workspace = three_users();
    std::fs::remove_file(workspace.path("OutputRef/Once.effects")).unwrap();
    workspace.run("-s T").assert(20, &[]);
}

#[test]
fn one_update_of_a_changed_part_mends_all_its_users() {
    let workspace = three_users();
    let own = workspace.read("OutputRef/U.effects");
    workspace.write(
        "InputData/Once.rec/capture.steps",
        format!("push Probe/Grow\n{ADD}"),
    );
    workspace.run("-a").assert(3, &[]);

    workspace.run("-s Once --update").assert(0, &["3 ODT"]);
    workspace.run("-a").assert(0, &[]);
    assert_eq!(workspace.read("OutputRef/U.effects"), own);
}

#[test]
fn an_update_of_one_user_leaves_the_part_alone_until_all_are_updated() {
    let workspace = three_users();
    let part = workspace.read("OutputRef/Once.effects");
    workspace.write("InputData/Once.rec/capture.steps", ADD.repeat(2));
    workspace.run("-s T --update").assert(0, &[]);
    workspace.run("-s T").assert(0, &[]);
    assert_eq!(workspace.read("OutputRef/Once.effects"), part);

    workspace.run("-a --update").assert(0, &[]);
    assert!(!workspace.read("OutputRef/T.effects").contains("[Once:"));
    workspace.run("-a").assert(0, &[]);
}

#[test]
fn a_step_that_does_nothing_the_second_time_gets_an_empty_block() {
    let part = "untick Probe/Shown\ntick Probe/Shown\nchoose Probe/Colour Green\n";
    let steps = "include Green\ninclude Green\nclose Probe\n";
    let workspace = workspace(CHECKED, &[("T", steps), ("Green", part)]);
    workspace.run("-s T --update").assert(0, &[]);
    assert!(
        workspace
            .read("OutputRef/T.effects")
            .contains("[Green#2:choose")
    );
    workspace.run("-s T").assert(0, &[]);
}

#[test]
fn a_picture_is_the_parts_unless_a_scenario_sees_another() {
    let workspace = three_users();
    let mut picture = push("Count");
    picture.event = dacapo_format::events::CHECK_PICTURE.into();
    picture.data.push("Shot".into());
    std::fs::remove_file(workspace.path("InputData/Once.rec/capture.steps")).unwrap();
    workspace.write(
        "InputData/Once.rec/capture.rec",
        bytes(&[push("Add"), picture]),
    );

    workspace.run("-a --update").assert(0, &[]);
    let pictures = workspace.shell("cd */*/OutputRef; echo *.png");
    assert_eq!(pictures.text, "Once.Shot.png V.Once@Shot.png\n");
    workspace.run("-a").assert(0, &[]);
    workspace.shell("cd */*/OutputRef; mv V.Once@Shot.png Once.Shot.png");
    workspace.run("-s T").assert(20, &["a picture differs"]);
}

/// The tour, twice, of which the part ends with a stream and a call open.
fn extracted_stockroom() -> Stockroom {
    let stockroom = Stockroom::new(
        stockroom::CHECKED,
        &stockroom::tour(),
        stockroom::TOUR_ANSWERS,
    );
    let copy = "cd */FunctionTests; cp -r InputData/T.rec InputData/U.rec; \
        cp TestCases/T.sh TestCases/U.sh; mkodt -a --update";
    stockroom.run("", copy).assert(0, &[]);
    let extract = "recordtools -Extract Start */*/InputData/T.rec CR1 CR7 --in-place";
    let words = ["7 step(s)", "T includes it\n", "U includes it\n"];
    stockroom.run("", extract).assert(0, &words);
    stockroom
}

#[test]
fn a_call_and_a_stream_that_a_part_leaves_open_go_on_in_the_scenario() {
    let stockroom = extracted_stockroom();
    let own = stockroom.0.read(stockroom::ANSWERS_FILE);
    assert!(
        own.contains("(elsewhere) stream") && !own.contains("M6"),
        "{own}"
    );
    stockroom.run("", "mkodt -a").assert(0, &[]);
    let said = stockroom.run("", "recordtools -Check */*/InputData/T.rec");
    assert!(
        said.code == 0 && !said.text.contains("warning"),
        "{}",
        said.text
    );

    let words = ["Start:CR2", "Start.rec/capture.answers:"];
    stockroom.run("deaf", "mkodt -s U").assert(20, &words);
    assert_eq!(stockroom.served(), 0);
}

#[test]
fn a_live_update_stores_the_new_answers_of_a_part_once() {
    let stockroom = extracted_stockroom();
    stockroom.0.write(stockroom::SERVER_FILE, "77\n");
    stockroom
        .run("", "mkodt -s Start --live --update")
        .assert(0, &[]);
    assert!(
        stockroom
            .0
            .read("InputData/Start.rec/capture.answers")
            .contains("77")
    );
    assert!(
        !stockroom
            .0
            .read("InputData/U.rec/capture.answers")
            .contains("Stock")
    );
    stockroom.run("", "mkodt -a").assert(0, &[]);
}

#[test]
fn an_extraction_can_be_extracted_from_and_undone() {
    let stockroom = extracted_stockroom();
    let inner = "recordtools -Extract Counting */*/InputData/Start.rec CR2 CR3 --in-place";
    stockroom.run("", inner).assert(0, &["Start includes it"]);
    stockroom.run("", "mkodt -a").assert(0, &[]);
    stockroom
        .run("deaf", "mkodt -s T")
        .assert(20, &["Start:Counting:CR2"]);

    stockroom.run("", "mkodt --undo").assert(0, &[]);
    assert!(
        !stockroom
            .0
            .path("InputData/Counting.rec/capture.steps")
            .exists()
    );
    stockroom.run("", "mkodt -a").assert(0, &[]);
}

#[test]
fn extracting_hand_written_lines_keeps_comments_and_each_scenarios_effects() {
    let steps = "# Counts.\npush Probe/Add\npush Probe/Grow\npush Probe/Add  # Again.\n\
        push Probe/Grow\npush Probe/Add\nclose Probe\n";
    let workspace = workspace(CHECKED, &[("T", steps)]);
    workspace.run("-a --update").assert(0, &[]);
    let extract = |rest| workspace.shell(&format!("cd */*/InputData; recordtools -Extract {rest}"));

    extract("Both T.rec 2 3 --dry-run").assert(0, &["Would make", "2 times"]);
    extract("Both T.rec 3 2 --in-place").assert(1, &["name the first step first"]);
    extract("Both T.rec 2 9 --in-place").assert(1, &["no step 9"]);
    extract("T T.rec 2 3 --in-place").assert(1, &["exists already"]);
    assert_eq!(workspace.read("InputData/T.rec/capture.steps"), steps);

    extract("Both T.rec 2 3 --in-place").assert(0, &["effects of its own"]);
    let new = workspace.read("InputData/T.rec/capture.steps");
    assert!(
        new.starts_with("# Counts.\ninclude Both\ninclude Both\n"),
        "{new}"
    );
    assert!(new.contains("# Again."), "{new}");
    workspace.run("-a").assert(0, &[]);
}

#[test]
fn an_iced_application_shares_a_part_too() {
    let pantry = Pantry::new(&pantry::tour());
    pantry.add("U", &pantry::tour());
    let extract = "recordtools -Extract Stock */*/InputData/T.rec CR1 CR9 --in-place";
    pantry.run("", extract).assert(0, &["U includes it\n"]);
    pantry.run("", "mkodt -a").assert(0, &[]);
    assert!(!pantry.0.read(pantry::EFFECTS_FILE).contains("[Stock:"));
    pantry
        .run("Tools=More", "mkodt -s U")
        .assert(1, &["the state at start-up differs"]);
    let baseline = pantry.0.read("OutputRef/Stock.effects");
    pantry
        .0
        .write("OutputRef/Stock.effects", baseline.replace("Oats", "Rye"));
    pantry
        .run("", "mkodt -s U")
        .assert(20, &["Stock:CR2", "Stock.effects"]);
}

#[test]
fn the_name_of_a_part_also_selects_a_test_whose_includes_cannot_be_read() {
    let workspace = three_users();
    let damaged = "psuh Probe/Add\ninclude Once\nclose Probe\n";
    workspace.write("InputData/V.rec/capture.steps", damaged);
    let said = workspace.run("-s Once");
    said.assert(1, &["3 ODT replayed, 1 KO", "psuh"]);
}
