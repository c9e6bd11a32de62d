//! The cost of a frame, as a list or a tree grows.

use dacapo_model::widgets::{List, TreeItem, TreeView, Window};
use dacapo_model::{App, Application, Settings, Widget};
use dacapo_view::Screen;

use crate::measure::{Result, median};
use crate::targets::at_most;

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
    Ok(at_most(what, worst, 2.0))
}
