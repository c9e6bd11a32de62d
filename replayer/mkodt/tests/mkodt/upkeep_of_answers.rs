//! Repair, shrinking and exploration of scenarios with recorded calls. No real work may run.

use std::fs;

use dacapo_testing::stockroom::{
    ANSWERS_FILE, CHECKED, Stockroom, TOUR_ANSWERS, UNCHECKED, answer, confirm, item, push, tour,
    type_part,
};

const MINIMAL: &str = "Samples.tst/FunctionTests/Output/T.min.rec";

/// The tour, with a baseline of its effects.
fn checked_tour() -> Stockroom {
    let stockroom = Stockroom::new(CHECKED, &tour(), TOUR_ANSWERS);
    stockroom.run("", "mkodt -s T --update").assert(0, &[]);
    stockroom
}

fn headings(answers: &str) -> Vec<&str> {
    answers.lines().filter(|it| it.starts_with('[')).collect()
}

#[test]
fn a_stored_question_proves_a_repair_and_the_answers_stay_as_they_were_saved() {
    let stockroom = Stockroom::new(UNCHECKED, &tour(), TOUR_ANSWERS);
    let saved = stockroom.0.read(ANSWERS_FILE).replace("\n    ", "\r\n\t");
    stockroom.0.write(ANSWERS_FILE, &saved);

    let said = stockroom.run("renamed", "mkodt -s T --heal --update");
    said.assert(0, &["healed", "Stockroom/Parts/", "same-value"]);
    assert_eq!(stockroom.0.read(ANSWERS_FILE), saved);
    assert_eq!(stockroom.served(), 0);
}

#[test]
fn a_repair_that_sends_another_question_does_not_fit() {
    // The effects are the same, as the stored answers would be.
    let stockroom = checked_tour();
    let said = stockroom.run("renamed deaf", "mkodt -s T --heal --update");
    said.assert(1, &["no repair", "after that", "20", "CR2"]);
    assert_eq!(stockroom.served(), 0);
}

#[test]
fn the_call_of_a_box_that_is_gone_goes_to_the_step_that_opened_it() {
    let stockroom = checked_tour();
    let before = stockroom.0.read(ANSWERS_FILE);
    let said = stockroom.run("unasked", "mkodt -s T --heal --update");
    said.assert(0, &["healed", "box-gone"]);
    let moved = before.replace("[CR7] call", "[CR6] call");
    assert_eq!(stockroom.0.read(ANSWERS_FILE), moved);

    stockroom.run("", "mkodt --undo").assert(0, &[]);
    assert_eq!(stockroom.0.read(ANSWERS_FILE), before);
    assert_eq!(stockroom.served(), 0);
}

#[test]
fn a_call_that_comes_before_a_box_that_is_still_there_is_not_healed() {
    let stockroom = Stockroom::new(UNCHECKED, &tour(), TOUR_ANSWERS);
    let said = stockroom.run("hasty", "mkodt -s T --heal --update");
    said.assert(20, &["no repair: the replay gives code 20 at CR6"]);
}

#[test]
fn an_arrival_while_a_box_is_open_is_not_taken_for_its_opener() {
    let record = [
        push("Count"),
        push("Order"),
        answer("Stock"),
        confirm(),
        answer("Order"),
        push("Quit"),
    ];
    let answers = "[CR1] call \"Stock\"\n{\"part\": \"\"}\n[CR3] answer \"Stock\"\n{\"Ok\": 1}\n\
                   [CR4] call \"Order\"\n{\"part\": \"\"}\n[CR5] answer \"Order\"\n{\"Ok\": 1}\n";
    let stockroom = Stockroom::new(CHECKED, &record, answers);
    stockroom.run("", "mkodt -s T --update").assert(0, &[]);
    let said = stockroom.run("unasked", "mkodt -s T --heal --update");
    said.assert(0, &["healed"]);
    assert_eq!(
        headings(&stockroom.0.read(ANSWERS_FILE))[1..3],
        ["[CR2] call \"Order\"", "[CR3] answer \"Stock\""]
    );
}

#[test]
fn a_shrunk_record_has_the_answers_that_it_needs_and_no_others() {
    let record = [&tour()[..9], &[push("Count"), item("Prices")]].concat();
    let later = "[CR10] call \"Stock\"\n{\"part\": \"M6\"}\n[CR11] item \"Prices\"\n12\n";
    let stockroom = Stockroom::new(UNCHECKED, &record, &format!("{TOUR_ANSWERS}{later}"));
    let said = stockroom.run("fragile", "mkodt -s T --shrink");
    // The typing stays, as the order would be another question without it.
    said.assert(101, &["shrunk from 11 steps to 6", "[CR1]"]);
    assert_eq!(
        headings(&stockroom.0.read("Output/T.min.rec/capture.answers")),
        [
            "[CR4] stream \"Prices\"",
            "[CR7] call \"Order\"",
            "[CR8] answer \"Order\"",
            "[CR9] item \"Prices\"",
        ]
    );
    let replay = format!("mkodt -s T --record {MINIMAL}");
    stockroom
        .run("fragile", &replay)
        .assert(101, &["the price is fixed"]);
    // Once the fault is mended, all that it lacks is a step that quits.
    stockroom.run("", &replay).assert(1, &["still open"]);
    assert_eq!(stockroom.served(), 0);
}

#[test]
fn a_wrong_question_shrinks_to_the_steps_that_ask_it() {
    let stockroom = Stockroom::new(UNCHECKED, &tour(), TOUR_ANSWERS);
    let said = stockroom.run("deaf", "mkodt -s T --shrink");
    said.assert(20, &["shrunk from 10 steps to", "[CR2]"]);
    let answers = stockroom.0.read("Output/T.min.rec/capture.answers");
    assert_eq!(headings(&answers), ["[CR2] call \"Stock\""]);
}

#[test]
fn an_earlier_shrunk_record_leaves_no_answers_to_a_later_one() {
    let stockroom = Stockroom::new(UNCHECKED, &tour(), TOUR_ANSWERS);
    let shrunk = stockroom.0.path("Output/T.min.rec/capture.answers");
    stockroom.run("deaf", "mkodt -s T --shrink").assert(20, &[]);
    assert!(shrunk.exists());
    fs::remove_file(stockroom.0.path(ANSWERS_FILE)).unwrap();
    stockroom
        .run("renamed", "mkodt -s T --shrink")
        .assert(1, &["steps to 1,"]);
    assert!(!shrunk.exists());
}

#[test]
fn exploring_uses_the_stored_answers_and_its_finding_replays_with_its_own() {
    // With nothing typed, the exploration asks what is stored.
    let mut record = tour();
    record[0] = type_part("");
    let stockroom = Stockroom::new(UNCHECKED, &record, &TOUR_ANSWERS.replace("M6", ""));
    let explore = "mkodt -s T --explore --seed 1 --steps 300 --hang-after 60 --avoid /Part/";
    let said = stockroom.run("fragile", explore);
    said.assert(1, &["the price is fixed", "shrunk from", "met 1 fault(s)"]);

    fs::remove_file(stockroom.0.path(ANSWERS_FILE)).unwrap();
    let replay = "mkodt -s T --record Samples.tst/FunctionTests/Output/T.seed1-1.rec";
    stockroom
        .run("fragile", replay)
        .assert(101, &["the price is fixed"]);
    assert_eq!(stockroom.served(), 0);
}

#[test]
fn no_trial_is_live_whatever_the_environment_says() {
    let stockroom = checked_tour();
    let modes = [
        ("renamed", "--heal", 1, "a repair is proved"),
        ("fragile", "--shrink", 101, "shrunk from"),
        (
            "",
            "--explore --seed 1 --steps 100 --hang-after 60",
            0,
            "met 0 fault(s)",
        ),
    ];
    for (change, mode, code, words) in modes {
        let said = stockroom.run(change, &format!("DACAPO_LIVE=1 mkodt -s T {mode}"));
        said.assert(code, &[words]);
        assert_eq!(stockroom.served(), 0, "{mode}");
    }
}

#[test]
fn a_scenario_still_replays_after_each_step_that_asks_or_arrives_is_dropped() {
    for id in ["CR2", "CR3", "CR4", "CR5"] {
        let stockroom = checked_tour();
        let source = "Samples.tst/FunctionTests/InputData/T.rec";
        let line = format!("recordtools -Delete {id} {source} --in-place; mkodt -s T");
        stockroom.run("", &line).assert(0, &["is dropped along"]);
    }
}
