//! The effects of a long table are short, yet no wrong cell or order gets past them.

use std::cell::RefCell;
use std::fs;

use dacapo_model::Ui;
use dacapo_model::widgets::table::TableInput;
use dacapo_model::widgets::{SelectMode, SortOrder};
use dacapo_protocol::{Request, Route};
use dacapo_recorder::{Addition, Capture, Head, Live};
use dacapo_target::Target;
use dacapo_toolkit_app::ToolkitApp;

use super::fixture::{Act, Part, Parts, STOCK, baseline, build, capture, edit, node, parts, push};
use crate::in_process::Bench;

const COUNT: usize = 5000;

/// Captures the loading of `count` rows, and replays it with the rows spoilt. Gives the failure.
fn failure_of(count: usize, spoil: impl FnOnce(&mut Vec<Part>)) -> String {
    let rows = RefCell::new(parts(count));
    let bench = Bench::new(|ui: &mut Ui<Parts>| build(ui, Vec::new(), rows.borrow().clone()));
    capture(&bench, [Act::Load]);
    spoil(&mut rows.borrow_mut());
    replay(&bench).expect("the replay passed")
}

fn replay(bench: &Bench<'_>) -> Option<String> {
    let (outcome, _) = bench.replay_as(Request {
        effects: true,
        ..Request::default()
    });
    outcome.failure.map(|failure| failure.to_string())
}

#[track_caller]
fn assert_says(failure: &str, words: &[&str]) {
    for word in words {
        assert!(failure.contains(word), "no {word:?} in {failure}");
    }
}

/// Later releases must give these very digests, or users' baselines would fail.
#[test]
fn the_baseline_of_100_000_rows_is_short_and_stays_the_same() {
    let bench = Bench::new(|ui: &mut Ui<Parts>| build(ui, Vec::new(), parts(100_000)));
    let inputs = [
        TableInput::Sort(STOCK, Some(SortOrder::Ascending)),
        TableInput::Select(60_000, SelectMode::Replace),
        edit(60_000, STOCK, "601"),
        TableInput::Resize(STOCK, 80),
        TableInput::SelectAll,
    ];
    capture(&bench, [Act::Load].into_iter().chain(inputs.map(Act::Give)));
    insta::assert_snapshot!(baseline(&bench));
    assert_eq!(replay(&bench), None);
}

#[test]
fn one_wrong_cell_among_100_000_rows_is_named() {
    let failure = failure_of(100_000, |rows| rows[76_543].2 = -1);
    let words = r#"in W/It, the cell "Stock" of row 76544 ("P76543") is wrong: "-1""#;
    assert_says(&failure, &[words]);
}

#[test]
fn two_cells_that_changed_places_are_not_taken_for_an_order() {
    let failure = failure_of(COUNT, |rows| {
        let stock = rows[100].2;
        rows[100].2 = std::mem::replace(&mut rows[COUNT - 1].2, stock);
    });
    assert_says(&failure, &[r#""Stock" of row 101 "#, "of row 5000 "]);
}

#[test]
fn text_that_moved_to_the_next_cell_is_noticed() {
    // "Bolt 2" and 700 become "Bolt 27" and 0, and then a space is added.
    let failure = failure_of(COUNT, |rows| {
        rows[100].1.push('7');
        rows[100].2 = 0;
        rows[4000].1.push(' ');
    });
    let cells = [
        r#""Name" of row 101 "#,
        r#""Stock" of row 101 "#,
        "row 4001 ",
    ];
    assert_says(&failure, &cells);
}

#[test]
fn two_rows_that_changed_places_are_named() {
    let failure = failure_of(COUNT, |rows| rows.swap(2000, 2007));
    let words = r#"row 2001 ("P2007") and row 2008 ("P2000") have changed places"#;
    assert_says(&failure, &[words]);
}

#[test]
fn any_other_order_is_traced_to_its_stretch() {
    let failure = failure_of(COUNT, |rows| rows[1100..1600].rotate_left(1));
    let stretch = r#"between row 1025 ("P1024") and row 1536 ("P1536")"#;
    let words = ["in another order", stretch, "none after row 2048"];
    assert_says(&failure, &words);
}

#[test]
fn many_wrong_cells_are_traced_to_their_column_and_stretch() {
    let failure = failure_of(COUNT, |rows| {
        for row in &mut rows[4200..4300] {
            row.2 += 1;
        }
    });
    let words = [r#"more than two cells are wrong in "Stock""#, "row 4097 "];
    assert_says(&failure, &words);
}

#[test]
fn a_lost_row_and_a_doubled_one_are_noticed() {
    let failure = failure_of(COUNT, |rows| drop(rows.remove(3000)));
    assert_says(&failure, &["4999 rows, and should have 5000", "row 2561 "]);
    let failure = failure_of(COUNT, |rows| rows[3000] = rows[2999].clone());
    assert_says(&failure, &[r#""Part" of row 3001 ("P2999")"#]);
}

#[test]
fn a_cell_that_changes_when_nothing_should_is_named() {
    let rows = RefCell::new(parts(COUNT));
    let bench = Bench::new(|ui: &mut Ui<Parts>| build(ui, parts(COUNT), rows.borrow().clone()));
    capture(&bench, [Act::Load]);
    assert!(!baseline(&bench).contains("[CR1]"));
    rows.borrow_mut()[999].1.clear();
    assert_says(&replay(&bench).unwrap(), &[r#""Name" of row 1000 "#]);
}

#[test]
fn a_short_table_gives_the_row_as_it_should_be_and_as_it_is() {
    let failure = failure_of(50, |rows| rows[49].1 = "Bolt\t0".to_owned());
    assert_says(&failure, &[r"P49\tBolt 0\t813", r"P49\tBolt␉0\t813"]);
}

#[test]
fn a_digest_is_the_same_wherever_the_paths_in_its_cells_lead() {
    let effects_in = |folder: &'static str| {
        let mut rows = parts(COUNT);
        rows[3333].1 = format!("{folder}/bolt.step");
        let bench = Bench::new(|ui: &mut Ui<Parts>| build(ui, rows.clone(), Vec::new()));
        let mut app = ToolkitApp::new(bench.app());
        app.take_effects(&|text| text.replace(folder, "${ADL_ODT_IN}"))
    };
    assert_eq!(effects_in("/home/ann"), effects_in("/srv/build"));
}

#[test]
fn a_checkpoint_passes_in_another_folder_and_names_a_wrong_cell() {
    let rows = RefCell::new(parts(COUNT));
    let new_bench = || {
        let bench = Bench::new(|ui: &mut Ui<Parts>| build(ui, rows.borrow().clone(), Vec::new()));
        let input_data = bench.scenario().folder().parent().unwrap().to_owned();
        fs::create_dir_all(bench.scenario().folder()).unwrap();
        rows.borrow_mut()[3333].1 = input_data.join("bolt.step").display().to_string();
        bench
    };
    let first = new_bench();
    let capture = Capture::start(first.scenario(), Head::default()).unwrap();
    let mut live = Live::new(ToolkitApp::new(first.app()), Some(capture));
    let node = node(live.target().model(), "It");
    let mut properties = live.checkable_properties(node).into_iter();
    let (name, value) = properties.find(|(name, _)| name == "cells").unwrap();
    live.add(Addition::PropertyCheck { node, name, value });
    push(&mut live, "Quit");
    assert!(live.conclude(None).failure.is_none());

    let second = new_bench();
    let record = |bench: &Bench<'_>| bench.scenario().folder().join("capture.rec");
    fs::copy(record(&first), record(&second)).unwrap();
    let failure = || {
        second
            .replay(Route::Direct)
            .0
            .failure
            .map(|it| it.to_string())
    };
    assert_eq!(failure(), None);
    rows.borrow_mut()[999].2 = -1;
    assert_says(&failure().unwrap(), &[r#""Stock" of row 1000 "#]);
}
