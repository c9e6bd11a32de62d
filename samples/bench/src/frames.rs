//! The cost of a frame, as a list, a tree or a table grows.

use dacapo_model::widgets::{
    CellValue, List, SortOrder, Table, TableColumn, TableRows, TreeItem, TreeView, Window,
};
use dacapo_model::{App, Application, Settings, Widget};
use dacapo_view::Screen;

use crate::measure::{Result, median};
use crate::targets::{all_met, at_most};

const RUNS: usize = 201;

/// Milliseconds to build, lay out and draw a window of 800 by 600 that the widget fills.
fn frame(widget: impl Widget) -> Result<f64> {
    let app = App::new(Settings::none(), |ui| {
        let window = Window::new("").with_size(800, 600);
        let window = ui.add(ui.application(), "Window", window);
        ui.add(window, "Rows", widget);
        window.id()
    });
    let mut screen = Screen::default();
    let seconds = median(RUNS, || {
        screen.picture(&app as &dyn Application, *app.state(), &[])?;
        Ok(())
    })?;
    Ok(seconds * 1e3)
}

fn list(rows: u64) -> List {
    let rows = (0..rows).map(|row| [format!("Part {row}"), "Steel".into()]);
    List::new(rows).with_columns(["Part", "Material"])
}

fn tree(rows: u64) -> TreeView {
    let children = (1..rows).map(|row| TreeItem::new(row, format!("Part {row}")));
    TreeView::new([TreeItem::new(0, "Root").open().with_children(children)])
}

struct Parts(usize);

impl TableRows for Parts {
    fn count(&self) -> usize {
        self.0
    }

    fn cell(&self, row: usize, column: usize) -> CellValue {
        match column {
            0 => format!("Part {row:07}").into(),
            1 => "Steel, quenched and tempered, with a zinc coat".into(),
            _ => (row as i64).into(),
        }
    }
}

/// It is sorted and all of it is selected, since a frame must not pay for either.
fn table(rows: usize) -> Table {
    let columns = [
        TableColumn::text("Part"),
        TableColumn::text("Material"),
        TableColumn::integer("Stock"),
    ];
    let mut table = Table::new(columns).multiple().with_rows(Parts(rows));
    table.set_sort(Some((2, SortOrder::Descending)));
    table.select(0..rows);
    table
}

pub(crate) fn run() -> Result<bool> {
    let times = [
        ("List", frame(list(100))?, frame(list(100_000))?),
        ("Tree", frame(tree(100))?, frame(tree(100_000))?),
    ];
    println!("| Widget | 100 rows | 100,000 rows |\n|---|---|---|");
    let mut worst: f64 = 0.0;
    for (name, few, many) in times {
        println!("| {name} | {few:.2} ms | {many:.2} ms |");
        worst = worst.max(many / few);
    }
    println!();
    let what = "A frame of 100,000 rows over one of 100, at its worst";
    let are_lists_flat = at_most(what, worst, 2.0);

    let few = frame(table(100))?;
    let many = frame(table(1_000_000))?;
    println!("\n| Widget | 100 rows | 1,000,000 rows |\n|---|---|---|");
    println!("| Table | {few:.2} ms | {many:.2} ms |\n");
    let what = "A frame of a table of 1,000,000 rows over one of 100";
    Ok(all_met([are_lists_flat, at_most(what, many / few, 2.0)]))
}
