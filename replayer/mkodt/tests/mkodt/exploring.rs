//! An exploration that starts from a part, learns from the suite, and keeps its walks.

use dacapo_testing::pantry::{self, Pantry};
use dacapo_testing::stockroom::{self, Stockroom};
use dacapo_testing::workspace::Workspace;

/// That each walk in `walks` is a text that starts so, and passes as a test with the script of `T`.
#[track_caller]
fn assert_walks_pass(workspace: &Workspace, start: &str) -> String {
    let adopt = "for walk in walks/*.rec; do cp -r $walk */FunctionTests/InputData; \
        (cd */FunctionTests/TestCases; cp T.sh $(basename $walk .rec).sh); done; \
        mkodt -s '*walk*' --update; mkodt -a";
    workspace.shell(adopt).assert(0, &[]);
    let first_lines = workspace.shell("head -qn1 walks/*/capture.steps").text;
    assert!(
        first_lines.lines().all(|it| it.starts_with(start)),
        "{first_lines}"
    );
    workspace.shell("cat walks/*/capture.steps").text
}

/// Its only test counts a part, and its part types the name.
fn counting() -> Stockroom {
    let steps = [
        stockroom::type_part("M6"),
        stockroom::push("Count"),
        stockroom::answer("Stock"),
        stockroom::push("Quit"),
    ];
    let (answers, _) = stockroom::TOUR_ANSWERS.split_once("[CR4]").unwrap();
    let stockroom = Stockroom::new(stockroom::UNCHECKED, &steps, answers);
    let extract = "recordtools -Extract Naming */*/InputData/T.rec CR1 CR1 --in-place";
    stockroom.run("", extract).assert(0, &[]);
    stockroom
}

#[test]
fn walks_reach_what_no_scenario_uses_in_the_fewest_inputs() {
    let stockroom = counting();
    let explore = "mkodt --explore --after Naming --seed 1 --steps 200 --save-walks walks";
    let words = [
        "1 input(s) uses",
        "Stockroom/Watch/",
        "2 input(s) uses",
        "Sure/ [Yes]",
    ];
    stockroom.run("", explore).assert(0, &words);
    assert_eq!(stockroom.served(), 0);
    let walks = assert_walks_pass(&stockroom.0, "include Naming");
    assert!(!walks.contains("Stockroom/Count"), "{walks}");
}

#[test]
fn a_seed_repeats_the_walks() {
    let stockroom = counting();
    let twice = "for it in a b; do mkodt -s T --explore --seed 5 --steps 100 --save-walks $it; done; \
        ls a/*.rec; diff -r -x .dacapo a b";
    stockroom.run("", twice).assert(0, &["capture.steps"]);
}

#[test]
fn a_fault_that_needs_the_values_and_answers_of_another_scenario_is_found() {
    let stockroom = Stockroom::new(
        stockroom::UNCHECKED,
        &stockroom::tour(),
        stockroom::TOUR_ANSWERS,
    );
    stockroom.0.write("TestCases/U.sh", stockroom::UNCHECKED);
    let said = stockroom.run("fragile", "mkodt -s U --explore --seed 1 --steps 1000");
    said.assert(1, &["panic", "Type \"M6\""]);
    assert_eq!(stockroom.served(), 0);
}

#[test]
fn a_part_that_is_missing_or_fails_ends_the_exploration() {
    let stockroom = counting();
    let said = stockroom.run("", "mkodt -s T --explore --after Namin");
    said.assert(1, &["the nearest is \"Naming\""]);
    let said = stockroom.run("renamed", "mkodt -s T --explore --after Naming");
    said.assert(1, &["Naming:CR1"]);
}

#[test]
fn an_iced_application_is_explored_from_a_part() {
    let steps = [pantry::push("Tools"), pantry::close()];
    let pantry = Pantry::new(&steps);
    let commands = "recordtools -Extract Tools */*/InputData/T.rec CR1 CR1 --in-place; \
        mkodt --explore --after Tools --seed 1 --steps 60 --save-walks walks";
    pantry.run("", commands).assert(0, &["Main/Clear"]);
    assert_walks_pass(&pantry.0, "include Tools");
}
