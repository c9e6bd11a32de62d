//! The interface of `gallery`. Every notification is added to its log, which tests read as the
//! property `log`.

mod booking;
mod parts;
mod stars;
mod text;
mod windows;

use std::time::Duration;

use dacapo::widgets::*;
use dacapo::{Extent, Handle, Layout, NodeId, Point, Rect, Shortcut, Ui};

pub use self::stars::{Rated, Stars};

/// The state of `gallery`.
pub struct Gallery {
    last: Handle<Label>,
    log: Vec<String>,
}

impl Gallery {
    fn note(&mut self, ui: &mut Ui<Self>, sender: NodeId, what: String) {
        let line = format!("{}: {what}", ui.name(sender));
        ui[self.last].set_text(&line);
        self.log.push(line);
    }
}

/// Builds it.
pub fn build(ui: &mut Ui<Gallery>) -> Gallery {
    let window = ui.add(ui.application(), "Gallery", windows::main_window());
    menus(ui, window);
    let tabs = ui.add(window, "Tabs", Tabs::new());
    let pages = [
        ("Form", form as fn(&mut _, _)),
        ("Drag", drag),
        ("Long", long),
        ("Switches", switches),
        ("Table", parts::fill),
        ("Booking", booking::fill),
        ("Text", text::fill),
    ];
    for (name, fill) in pages {
        let page = ui.add(tabs, name, Page::new(name));
        fill(ui, page);
    }
    let status = ui.add(window, "Status", StatusBar::new());
    let last = ui.add(status, "Last", Label::new("Nothing has happened"));
    ui.expose(window, "log", |gallery, _| gallery.log.join("\n"));
    log::<Activated>(ui, |_| "activated".into());
    log::<Edited>(ui, |_| "edited".into());
    log::<Submitted>(ui, |_| "submitted".into());
    log::<Toggled>(ui, |toggled| toggled.checked.to_string());
    log::<Chosen>(ui, |chosen| format!("line {}", chosen.index));
    log::<ValueChanged>(ui, |changed| changed.value.to_string());
    log::<SelectionChanged>(ui, |_| "selected".into());
    log::<RowActivated>(ui, |row| format!("row {} activated", row.index));
    log::<ItemActivated>(ui, |item| format!("item {} activated", item.item));
    log::<DateChanged>(ui, |changed| match changed.date {
        Some(date) => date.to_string(),
        None => "emptied".into(),
    });
    log::<Rated>(ui, |rated| format!("{} stars", rated.0));
    log::<KeyPressed>(ui, |pressed| pressed.key.to_string());
    log::<Dropped>(ui, |dropped| {
        format!(
            "{} dropped {:?} {}",
            place(dropped.from),
            dropped.placement,
            place(dropped.to)
        )
    });
    Gallery {
        last,
        log: Vec::new(),
    }
}

fn log<N: 'static>(ui: &mut Ui<Gallery>, describe: fn(&N) -> String) {
    ui.on_any(
        ui.application(),
        move |gallery, ui, sender, notification| gallery.note(ui, sender, describe(notification)),
    );
}

fn place(place: Place) -> String {
    if let Place::Point(point) = place {
        format!("({:.0}, {:.0})", point.x, point.y)
    } else {
        format!("{place:?}")
    }
}

fn menus(ui: &mut Ui<Gallery>, window: Handle<Window>) {
    let bar = ui.add(window, "MenuBar", MenuBar::new());
    let file = ui.add(bar, "File", Menu::new("File"));
    let lazy = ui.add(file, "Lazy", Menu::new("Filled when opened"));
    ui.on(lazy, move |_, ui, _: &Opening| {
        ui.clear(lazy);
        ui.add(lazy, "Late", MenuItem::new("A late item"));
    });
    let second = ui.add(
        file,
        "Window",
        MenuItem::new("New window").with_shortcut(Shortcut::new('N').ctrl()),
    );
    ui.on(second, move |_, ui, _: &Activated| {
        if ui.child::<Window>(window, "Second").is_none() {
            let second = ui.add(window, "Second", Window::new("Second window"));
            ui.add(second, "Wave", PushButton::new("Wave"));
        }
    });
    let folder = ui.add(file, "Folder", MenuItem::new("Choose a folder…"));
    ui.on(folder, move |_, ui, _: &Activated| {
        ui.choose_file(
            window,
            "Chooser",
            FileChooser::new(FileMode::Folder, "Choose a folder"),
            move |gallery, ui, path| {
                gallery.note(
                    ui,
                    folder.id(),
                    format!("{:?}", path.as_deref().and_then(|path| path.file_name())),
                );
            },
        );
    });
    let abort = ui.add(file, "Abort", MenuItem::new("Abort the process"));
    ui.on(abort, |_, _, _: &Activated| std::process::abort());
    ui.layout(file, Layout::separator());
    let quit = ui.add(
        file,
        "Quit",
        MenuItem::new("Quit").with_shortcut(Shortcut::new('Q').ctrl()),
    );
    ui.on(quit, |_, ui, _: &Activated| ui.quit());
    windows::menu(ui, window, bar.id());
}

fn form(ui: &mut Ui<Gallery>, page: Handle<Page>) {
    let grid = ui.layout(page, Layout::grid(2));
    let label =
        |ui: &mut Ui<Gallery>, name: &str| ui.add(grid, &format!("{name}Label"), Label::new(name));
    label(ui, "User");
    let user = ui.add(grid, "User", Editor::new("").with_placeholder("Your name"));
    label(ui, "Password");
    let password = ui.add(grid, "Password", Editor::password());
    ui.expose(password, "length", move |_, ui| {
        ui[password].text().len().to_string()
    });
    label(ui, "Source");
    ui.add(grid, "Source", Editor::path_to_read(""));
    label(ui, "Size");
    let size = ui.add(grid, "Size", Spinner::new(0.0..=100.0, 1.0).with_step(0.5));
    label(ui, "Volume");
    let volume = ui.add(grid, "Volume", Slider::new(0.0..=10.0, 2.0));
    label(ui, "Rating");
    ui.add(grid, "Rating", Stars::default());
    label(ui, "Remarks");
    ui.add(grid, "Remarks", Editor::multiline(""));
    let row = ui.layout(page, Layout::row());
    let reset = ui.add(row, "Reset", PushButton::new("Reset"));
    ui.on(reset, move |gallery, ui, _: &Activated| {
        ui[user].set_text("");
        ui[size].set_value(1.0);
        ui[volume].set_value(2.0);
        gallery.note(ui, reset.id(), "done".into());
    });
    let animate = ui.add(row, "Animate", PushButton::new("Animate for ever"));
    let pulse = ui.add(row, "Pulse", ProgressBar::new());
    ui.on(animate, move |_, ui, _: &Activated| {
        ui.set_enabled(animate, false);
        ui.every(pulse, Duration::from_millis(100), move |_, ui| {
            let next = (ui[pulse].value() + 0.125) % 1.0;
            ui[pulse].set_value(next);
        });
    });
}

fn drag(ui: &mut Ui<Gallery>, page: Handle<Page>) {
    let row = ui.layout(page, Layout::row());
    ui.add(
        row,
        "Fruit",
        List::new(["Apple", "Pear", "Pear", "Plum"])
            .multiple()
            .drag_source()
            .drop_target(),
    );
    let items = [
        TreeItem::new(1, "Basket")
            .open()
            .with_children([TreeItem::new(2, "Fig")]),
        TreeItem::new(3, "Cellar").lazy(),
    ];
    let tree = ui.add(
        row,
        "Store",
        TreeView::new(items).drag_source().drop_target(),
    );
    ui.on(tree, move |_, ui, expanded: &Expanded| {
        if expanded.item == 3 && expanded.open {
            ui[tree].set_children(3, [TreeItem::new(4, "Quince")]);
        }
    });
    let table = Rect::new(Point::new(0.0, 0.0), Point::new(10.0, 10.0));
    let viewer = ui.add(row, "Table", Viewer::new(table).drag_source().drop_target());
    ui[viewer].set_figures([Figure::new(Outline::Circle(table.centre(), 4.0))]);
}

fn long(ui: &mut Ui<Gallery>, page: Handle<Page>) {
    let halves = ui.layout(page, Layout::split_down(0.5));
    ui.add(
        halves,
        "Numbers",
        List::new((0..1000).map(|number| format!("Number {number}"))),
    );
    let area = ui.layout(halves, Layout::scroll());
    for number in 0..30 {
        let button = ui.add(
            area,
            &format!("Far{number}"),
            PushButton::new(format!("Button {number}")),
        );
        ui.set_size(button, Extent::Fixed(140.0), Extent::Natural);
    }
}

fn switches(ui: &mut Ui<Gallery>, page: Handle<Page>) {
    ui.add(page, "Sound", Switch::new("Sound").checked(true));
    ui.add(page, "Hints", Switch::new("Hints"));
    let locked = ui.add(page, "Locked", Switch::new("Set by your administrator"));
    ui.set_enabled(locked, false);
}
