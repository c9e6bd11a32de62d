//! A window with as much in it as the benchmark `growth` asks for.
//!
//! | Variable | Gives |
//! |---|---|
//! | `WIDGETS` | So many buttons, and as many labels |
//! | `ROWS` | So many rows, in a list, a tree and a table |
//! | `WORD` | The word in those labels and rows and in the count, so that a replay differs |
//! | `ADD` | Another name for the button `Add`, so that a record needs repair |

use std::env;
use std::process::ExitCode;

use dacapo::widgets::{
    Activated, CellValue, Frame, Label, List, PushButton, Table, TableColumn, TreeItem, TreeView,
    Window,
};
use dacapo::{Handle, Layout, Slot, Ui};

const COLUMNS: usize = 8;

struct Bulk {
    count: u64,
    word: String,
    /// Holds the buttons and the labels.
    frame: Option<Handle<Frame>>,
    labels: Vec<Handle<Label>>,
    rows: Vec<String>,
}

#[derive(Clone, Copy)]
struct Views {
    list: Handle<List>,
    tree: Handle<TreeView>,
    table: Handle<Table>,
}

fn main() -> ExitCode {
    dacapo::run(build)
}

fn number(variable: &str) -> usize {
    let text = env::var(variable).unwrap_or_default();
    text.parse().unwrap_or(0)
}

fn build(ui: &mut Ui<Bulk>) -> Bulk {
    let window = ui.add(
        ui.application(),
        "Bulk",
        Window::new("Bulk").with_size(800, 600),
    );
    let bar = ui.layout(window, Layout::row());
    let count = ui.add(window, "Count", Label::new(""));
    let lists = ui.layout(window, Layout::row());
    let views = Views {
        list: ui.add(lists, "List", List::new([""])),
        tree: ui.add(lists, "Tree", TreeView::new([])),
        table: ui.add(lists, "Table", Table::new([TableColumn::text("Row")])),
    };
    let area = ui.layout(window, Layout::scroll());

    let add = env::var("ADD").unwrap_or("Add".into());
    let add = ui.add(bar, &add, PushButton::new("Add"));
    ui.on(add, move |app, ui, _: &Activated| {
        app.count += 1;
        ui[count].set_text(format!("{} {}", app.word, app.count));
    });
    on_push(ui, bar, "Quit", |_, ui| ui.quit());
    on_push(ui, bar, "Ask", move |app, ui| {
        ui.call(
            count,
            "Next",
            app.count,
            |it| it + 1,
            |app, _, it| app.count = it,
        );
    });
    on_push(ui, bar, "Relabel", |app, ui| {
        for label in &app.labels {
            ui[*label].set_text(format!("{} again", app.word));
        }
    });
    on_push(ui, bar, "Rebuild", move |app, ui| app.fill(ui, area));
    on_push(ui, bar, "Empty", |app, ui| {
        app.labels.drain(..).for_each(|label| ui.destroy(label));
    });
    on_push(ui, bar, "Reverse", move |app, ui| {
        app.rows.reverse();
        app.show_rows(ui, views);
    });

    let word = env::var("WORD").unwrap_or("item".into());
    let rows = (0..number("ROWS")).map(|row| format!("{word} {row}"));
    let mut app = Bulk {
        count: 0,
        rows: rows.collect(),
        word,
        frame: None,
        labels: Vec::new(),
    };
    app.fill(ui, area);
    app.show_rows(ui, views);
    app
}

fn on_push(
    ui: &mut Ui<Bulk>,
    bar: Slot,
    name: &str,
    handler: impl Fn(&mut Bulk, &mut Ui<Bulk>) + 'static,
) {
    let button = ui.add(bar, name, PushButton::new(name));
    ui.on(button, move |app, ui, _: &Activated| handler(app, ui));
}

impl Bulk {
    fn fill(&mut self, ui: &mut Ui<Self>, area: Slot) {
        if let Some(frame) = self.frame {
            ui.destroy(frame);
        }
        let frame = *self.frame.insert(ui.add(area, "Grid", Frame::new()));
        let grid = ui.layout(frame, Layout::grid(COLUMNS));
        self.labels.clear();
        for index in 0..number("WIDGETS") {
            let label = ui.add(grid, &format!("L{index}"), Label::new(&self.word));
            self.labels.push(label);
            on_push(ui, grid, &format!("B{index}"), |app, _| app.count += 1);
        }
    }

    fn show_rows(&self, ui: &mut Ui<Self>, views: Views) {
        let rows = || self.rows.iter().map(String::as_str);
        ui[views.list] = List::new(rows());
        ui[views.tree] = TreeView::new((0..).zip(rows()).map(|(id, row)| TreeItem::new(id, row)));
        let cells: Vec<Vec<CellValue>> = rows().map(|row| vec![row.into()]).collect();
        ui[views.table].set_rows(cells);
    }
}
