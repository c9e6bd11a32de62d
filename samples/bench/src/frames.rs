//! The cost of a frame, as a list or a tree grows.

use dacapo_model::widgets::{List, TreeItem, TreeView, Window};
use dacapo_model::{App, Application, Settings, Widget};
use dacapo_view::Screen;

use crate::Result;
use crate::measure::{at_most, median};

/// Milliseconds to build, lay out and draw a window of 800 by 600 that the widget fills.
fn frame(widget: impl Widget) -> Result<f64> {
    let app = App::new(Settings::none(), |ui| {
        let window = ui.add(
            ui.application(),
            "Window",
            Window::new("").with_size(800, 600),
        );
        ui.add(window, "Rows", widget);
        window.id()
    });
    let mut screen = Screen::default();
    Ok(1e3
        * median(201, || {
            Ok(screen
                .picture(&app as &dyn Application, *app.state(), &[])
                .map(drop)?)
        })?)
}

pub(crate) fn run() -> Result<bool> {
    let list = |rows: u64| {
        List::new((0..rows).map(|row| [format!("Part {row}"), "Steel".into()]))
            .with_columns(["Part", "Material"])
    };
    let tree = |rows: u64| {
        TreeView::new([TreeItem::new(0, "Root")
            .open()
            .with_children((1..rows).map(|row| TreeItem::new(row, format!("Part {row}"))))])
    };
    let times = [
        ("List", frame(list(100))?, frame(list(100_000))?),
        ("Tree", frame(tree(100))?, frame(tree(100_000))?),
    ];
    println!("| Widget | 100 rows | 100,000 rows |\n|---|---|---|");
    times
        .iter()
        .for_each(|(name, few, many)| println!("| {name} | {few:.2} ms | {many:.2} ms |"));
    println!();
    Ok(at_most(
        "A frame of 100,000 rows over one of 100, at its worst",
        times
            .iter()
            .map(|(_, few, many)| many / few)
            .fold(0.0, f64::max),
        2.0,
    ))
}
