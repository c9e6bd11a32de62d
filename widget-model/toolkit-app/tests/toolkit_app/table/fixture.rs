//! A window with one table, whose rows a test can spoil.

use std::fs;
use std::rc::Rc;

use dacapo_model::widgets::table::TableInput;
use dacapo_model::widgets::*;
use dacapo_model::{Action, Application, Codec, Handle, NodeId, Ui};
use dacapo_recorder::{Capture, Head, Live};
use dacapo_toolkit_app::ToolkitApp;

use crate::in_process::{Bench, dump};

pub(super) const NAME: usize = 1;
pub(super) const STOCK: usize = 2;

/// A key, a name and a stock.
pub(super) type Part = (String, String, i64);

#[derive(Clone)]
pub(super) struct Parts(pub(super) Rc<Vec<Part>>);

impl TableRows for Parts {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn cell(&self, row: usize, column: usize) -> CellValue {
        let (key, name, stock) = &self.0[row];
        match column {
            NAME => name.as_str().into(),
            STOCK => (*stock).into(),
            _ => key.as_str().into(),
        }
    }

    fn key(&self, row: usize) -> Option<String> {
        Some(self.0[row].0.clone())
    }
}

pub(super) fn parts(count: usize) -> Vec<Part> {
    let part = |row| {
        let stock = row as i64 * 37 % 1000;
        (format!("P{row}"), format!("Bolt {}", row % 7), stock)
    };
    (0..count).map(part).collect()
}

pub(super) fn table() -> Table {
    let columns = [
        TableColumn::text("Part"),
        TableColumn::text("Name").editable(),
        TableColumn::integer("Stock").editable(),
    ];
    Table::new(columns).multiple()
}

/// The window `W`, with the table `It`. Its button `Load` gives that the rows of `loaded`.
pub(super) fn build(ui: &mut Ui<Parts>, first: Vec<Part>, loaded: Vec<Part>) -> Parts {
    let window = ui.add(ui.application(), "W", Window::new("W").with_size(360, 400));
    let quit = ui.add(window, "Quit", PushButton::new("Quit"));
    ui.on(quit, |_, ui, _: &Activated| ui.quit());
    let first = Parts(Rc::new(first));
    let it: Handle<Table> = ui.add(window, "It", table().with_rows(first.clone()));
    let load = ui.add(window, "Load", PushButton::new("Load"));
    let loaded = Parts(Rc::new(loaded));
    ui.on(load, move |parts, ui, _: &Activated| {
        *parts = loaded.clone();
        ui[it].set_rows(parts.clone());
    });
    ui.on(it, move |parts, ui, edit: &CellEdited| {
        let (_, name, stock) = &mut Rc::make_mut(&mut parts.0)[edit.row];
        match &edit.value {
            CellValue::Integer(number) => *stock = *number,
            CellValue::Text(text) => name.clone_from(text),
            other => panic!("{other:?} is of no column's type"),
        }
        ui[it].set_rows(parts.clone());
    });
    first
}

#[derive(Clone)]
pub(super) enum Act {
    Load,
    Give(TableInput),
}

pub(super) fn node(app: &dyn Application, name: &str) -> NodeId {
    let path = format!("CATCommandSelector/CATApplication/W/{name}");
    app.tree().find(&path.into()).unwrap()
}

pub(super) fn edit(position: usize, column: usize, text: &str) -> TableInput {
    TableInput::Edit {
        position,
        column,
        text: text.into(),
    }
}

/// Captures the acts and Quit, with their effects. Gives the tree at the end.
pub(super) fn capture(bench: &Bench<'_>, acts: impl IntoIterator<Item = Act>) -> String {
    capture_app(bench, bench.app(), acts)
}

/// The same, for another application than the bench's own.
pub(super) fn capture_app(
    bench: &Bench<'_>,
    app: Box<dyn Application>,
    acts: impl IntoIterator<Item = Act>,
) -> String {
    let scenario = bench.scenario();
    let mut app = ToolkitApp::new(app);
    let head = Head::watching(&mut app, &scenario);
    let mut live = Live::new(app, Some(Capture::start(scenario, head).unwrap()));
    for act in acts {
        let Act::Give(typed) = act else {
            push(&mut live, "Load");
            continue;
        };
        let model = live.target().model();
        let it = node(model, "It");
        let input = model.tree().widget::<Table>(it).unwrap().encode(typed);
        live.input(it, input).unwrap();
    }
    push(&mut live, "Quit");
    let tree = dump(live.target().model());
    assert!(live.conclude(None).failure.is_none());
    tree
}

pub(super) fn baseline(bench: &Bench<'_>) -> String {
    fs::read_to_string(bench.scenario().baseline("effects")).unwrap()
}

pub(super) fn push(live: &mut Live<ToolkitApp>, name: &str) {
    let model = live.target().model();
    let button = node(model, name);
    let click = model.tree().input_for(button, Action::Click);
    live.input(button, click).unwrap();
}
