//! What is done to a table is recorded by key or content, and replays directly and through the view.

use std::cell::Cell;
use std::rc::Rc;

use dacapo_model::widgets::SortOrder::{Ascending, Descending};
use dacapo_model::widgets::table::TableInput::{self, *};
use dacapo_model::widgets::*;
use dacapo_model::{App, Application, Codec, Input, Settings, Ui};
use dacapo_outside::{Outside, Source};
use dacapo_protocol::Route;
use dacapo_target::Dice;
use dacapo_view::Screen;

use super::fixture::{
    Act, NAME, Parts, STOCK, build, capture, capture_app, edit, node, parts, table,
};
use crate::in_process::Bench;

fn one_column(column: TableColumn, values: &[CellValue]) -> Table {
    let rows: Vec<Vec<CellValue>> = values.iter().map(|it| vec![it.clone()]).collect();
    Table::new([column]).with_rows(rows)
}

fn app_of(count: usize) -> App<Parts> {
    App::new(Settings::none(), |ui| build(ui, parts(count), Vec::new()))
}

#[test]
fn every_input_replays_directly_and_through_the_view_however_far_its_cell_is_scrolled() {
    let bench = Bench::new(|ui: &mut Ui<Parts>| build(ui, parts(20_000), Vec::new()));
    let inputs = [
        Select(2, SelectMode::Replace),
        Select(5, SelectMode::Extend),
        Select(3, SelectMode::Remove),
        Select(19_999, SelectMode::Add),
        Copy,
        Sort(STOCK, Some(Ascending)),
        Sort(STOCK, Some(Descending)),
        Resize(0, 300),
        Resize(STOCK, 40),
        Select(12_345, SelectMode::Replace),
        edit(12_345, STOCK, "-4"),
        edit(7, NAME, "בורג M6 with a long name, which is cut"),
        edit(8, NAME, ""),
        Activate(9),
        Sort(STOCK, None),
        SelectAll,
        Copy,
    ];
    let count = inputs.len() + 1;
    let captured = capture(&bench, inputs.map(Act::Give));

    for route in [Route::Direct, Route::View] {
        let (outcome, replayed) = bench.replay(route);
        assert_eq!(outcome.failure.map(|failure| failure.to_string()), None);
        assert_eq!(replayed, captured);
        if route == Route::View {
            let remark = &outcome.remarks[0];
            assert!(
                remark.starts_with(&format!("{count} of {count}")),
                "{remark}"
            );
        }
    }
}

#[test]
fn a_short_copy_is_in_the_record_and_a_long_one_is_counted() {
    let build = |ui: &mut Ui<Parts>| build(ui, parts(20_000), Vec::new());
    let bench = Bench::new(build);
    let app = App::behind(Outside::watched(Source::Real), Settings::none(), build);
    let inputs = [
        Select(2, SelectMode::Replace),
        Select(4, SelectMode::Add),
        Copy,
        SelectAll,
        Copy,
    ];
    capture_app(&bench, Box::new(app), inputs.map(Act::Give));

    let answers = bench.scenario().folder().join("capture.answers");
    let answers = std::fs::read_to_string(answers).unwrap();
    assert!(answers.contains(r"P2\tBolt 2\t74\nP4\t"), "{answers}");
    assert!(answers.contains("(20000 rows)") && answers.len() < 1000);
}

#[test]
fn what_the_explorer_tries_is_taken_and_can_be_done_in_the_view() {
    let mut app = app_of(200);
    let it = node(&app, "It");
    let mut dice = Dice::new(3, Vec::new(), Box::new(|_| None));
    let mut screen = Screen::default();
    let mut events = std::collections::BTreeSet::new();
    for _ in 0..80 {
        let mut moves = app.tree().moves(it, &mut dice);
        let chosen = moves.swap_remove(dice.index(moves.len()).unwrap());
        let input = &chosen.inputs[0];
        if let Some(mut gesture) = screen.gesture(&app, it, input).unwrap() {
            screen.rehearse(&app, &mut gesture).unwrap();
        }
        app.deliver(it, input).unwrap();
        events.insert(input.event().to_owned());
    }
    assert_eq!(events.len(), 7, "{events:?}");
}

#[test]
fn a_record_finds_its_row_by_key_wherever_it_has_gone() {
    let input = table()
        .with_rows(Parts(Rc::new(parts(9))))
        .encode(edit(2, STOCK, "5"));
    let reversed = parts(100).into_iter().rev().collect();
    let later = table().with_rows(Parts(Rc::new(reversed)));
    assert_eq!(later.decode(&input), Ok(edit(97, STOCK, "5")));

    let without = table().with_rows(Parts(Rc::new(parts(100).split_off(3))));
    assert_eq!(
        without.decode(&input).unwrap_err().to_string(),
        r#"expected the row "P2", found only "P3", "P4", "P5", "P6", "P7" and 92 more"#
    );
}

#[test]
fn a_row_with_no_key_is_found_by_its_cells_and_its_occurrence() {
    let of = |sizes: &[&str]| {
        let rows: Vec<Vec<CellValue>> = sizes
            .iter()
            .map(|size| vec!["Bolt".into(), (*size).into()])
            .collect();
        Table::new([TableColumn::text("Name"), TableColumn::text("Size")]).with_rows(rows)
    };
    let second_m8 = of(&["M6", "M8", "M8"]).encode(Activate(2));
    let found = of(&["M8", "M4", "M6", "M8"]).decode(&second_m8);
    assert_eq!(found, Ok(Activate(3)));
    assert!(of(&["M6", "M8"]).decode(&second_m8).is_err());
}

#[test]
fn a_column_sorts_by_its_type_with_ties_in_order_and_empty_cells_last() {
    let orders = |column, values: &[CellValue]| {
        let mut table = one_column(column, values);
        [Ascending, Descending].map(|order| {
            table.set_sort(Some((0, order)));
            table.order().collect::<Vec<_>>()
        })
    };
    let numbers = [10.into(), CellValue::Empty, 9.into(), 10.into()];
    let sorted = orders(TableColumn::integer(""), &numbers);
    assert_eq!(sorted, [[2, 0, 3, 1], [0, 3, 2, 1]]);
    let large = [i64::MAX.into(), (i64::MAX - 1).into(), f64::NAN.into()];
    let sorted = orders(TableColumn::integer(""), &large);
    assert_eq!(sorted, [[1, 0, 2], [0, 1, 2]]);
    let texts = ["b", "C", "a"].map(CellValue::from);
    assert_eq!(orders(TableColumn::text(""), &texts)[0], [2, 0, 1]);
    let choice = TableColumn::choice("", ["C", "b", "a"]);
    assert_eq!(orders(choice, &texts)[0], [1, 0, 2]);
}

#[test]
fn the_selection_follows_its_keys_when_the_rows_are_replaced() {
    let mut table = table().with_rows(Parts(Rc::new(parts(5))));
    table.select([0, 1, 4]);
    let reversed_without_first = parts(5).into_iter().skip(1).rev().collect();
    table.set_rows(Parts(Rc::new(reversed_without_first)));
    assert_eq!(table.selection().collect::<Vec<_>>(), [0, 3]);
    table.set_rows(Parts(Rc::default()));
    assert_eq!((table.selected(), table.cursor()), (None, None));
}

#[test]
fn a_bad_input_is_refused_in_words_and_changes_nothing() {
    let mut app = app_of(3);
    let it = node(&app, "It");
    let encoded = |typed: TableInput| app.tree().widget::<Table>(it).unwrap().encode(typed);
    let cases = [
        (encoded(edit(0, STOCK, "ten")), "a whole number"),
        (encoded(edit(0, 0, "P9")), "a cell that can be edited"),
        (encoded(Copy), "a selection to copy"),
        (encoded(Resize(0, 5)), "a width from 32 to 2000"),
        (Input::new("TableSort").with("Size").with(1), "the column"),
        (Input::new("TableSort").with("Name").with(3), "from 0 to 2"),
        (Input::new("TableSelect").with(0).with(0), "text as datum 5"),
    ];
    let before = crate::in_process::dump(&app);
    for (input, words) in cases {
        let refusal = app.deliver(it, &input).unwrap_err();
        assert!(refusal.expected.contains(words), "{refusal}");
    }
    assert_eq!(crate::in_process::dump(&app), before);
}

/// Counts how often it is asked.
struct Counted {
    count: usize,
    asked: Rc<Cell<usize>>,
    text: &'static str,
}

impl TableRows for Counted {
    fn count(&self) -> usize {
        self.count
    }

    fn cell(&self, _: usize, _: usize) -> CellValue {
        self.asked.set(self.asked.get() + 1);
        self.text.into()
    }
}

/// How many cells a frame asks for.
fn draw(count: usize, text: &'static str) -> usize {
    let asked = Rc::new(Cell::new(0));
    let app = App::new(Settings::none(), |ui| {
        let window = ui.add(ui.application(), "W", Window::new("W").with_size(400, 300));
        let asked = Rc::clone(&asked);
        let columns = [TableColumn::text(text), TableColumn::integer(text)];
        let table = Table::new(columns).with_rows(Counted { count, asked, text });
        ui.add(window, "It", table);
    });
    let it = node(&app, "It");
    Screen::default().picture(&app, it, &[]).unwrap();
    asked.get()
}

#[test]
fn a_frame_asks_for_as_many_cells_of_a_million_rows_as_of_a_hundred() {
    assert_eq!(draw(1_000_000, "Bolt"), draw(100, "Bolt"));
}

#[test]
fn cells_and_headings_in_any_script_are_drawn() {
    let texts = [
        "שלום",
        "مرحبا بالعالم مرحبا بالعالم مرحبا بالعالم مرحبا بالعالم",
        "total\u{2029}סך\u{85}\u{1c}a\u{202e}b",
        "\u{301}\u{200d}\0🙂漢字",
    ];
    for text in texts {
        assert!(draw(3, text) >= 6);
    }
}
