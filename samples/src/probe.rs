//! The interface of `probe`.

use std::time::Duration;

use dacapo::widgets::*;
use dacapo::{Handle, Layout, Session, Slot, Ui};

/// So many buttons make a row of the grid.
pub const COLUMNS: usize = 20;

/// The state of `probe`.
pub struct Probe {
    window: Handle<Window>,
    count: Handle<Label>,
    echo: Handle<Label>,
    clicks: u64,
    sessions: Vec<Session>,
}

impl Probe {
    fn add(&mut self, ui: &mut Ui<Self>) {
        self.clicks += 1;
        ui[self.count].set_text(self.clicks.to_string());
    }
}

/// Builds it, with so many buttons in its grid.
pub fn build(ui: &mut Ui<Probe>, buttons: usize) -> Probe {
    let (width, height) = if buttons == 0 {
        (640, 440)
    } else {
        (1500, 800)
    };
    let window = ui.add(
        ui.application(),
        "Probe",
        Window::new("Probe").with_size(width, height),
    );
    let top = ui.layout(window, Layout::row().spacing(12.0));
    let count = ui.add(top, "Count", Label::heading("0"));
    let add = button(ui, top, "Add", Probe::add);
    button(ui, top, "In/Out", Probe::add);
    let enabled = ui.add(top, "Enabled", CheckButton::new("Enabled").checked(true));
    ui.on(enabled, move |_, ui, toggled: &Toggled| {
        ui.set_enabled(add, toggled.checked)
    });
    let shown = ui.add(top, "Shown", CheckButton::new("Shown").checked(true));
    ui.on(shown, move |_, ui, toggled: &Toggled| {
        ui.set_visible(add, toggled.checked)
    });
    ui.layout(top, Layout::spacer());
    let echo = ui.add(top, "Echo", Label::new(""));
    let grow = choices(ui, window, echo);
    let row = ui.layout(window, Layout::row());
    button(ui, row, "Grow", move |_, ui| grow(ui));
    verdicts(ui, row);
    if buttons > 0 {
        let area = ui.layout(window, Layout::scroll());
        let frame = ui.add(area, "Grid", Frame::new());
        let grid = ui.layout(frame, Layout::grid(COLUMNS).spacing(2.0));
        for index in 0..buttons {
            button(ui, grid, &format!("B{index}"), Probe::add);
        }
    }
    Probe {
        window,
        count,
        echo,
        clicks: 0,
        sessions: Vec::new(),
    }
}

/// Gives the way to insert a line in each.
fn choices(
    ui: &mut Ui<Probe>,
    window: Handle<Window>,
    echo: Handle<Label>,
) -> impl Fn(&mut Ui<Probe>) + use<> {
    let fields = ui.layout(window, Layout::row());
    let text = ui.add(fields, "Text", Editor::new(""));
    ui.on(text, move |_, ui, _: &Edited| {
        let typed = ui[text].text().to_owned();
        ui[echo].set_text(typed);
    });
    let colour = ui.add(fields, "Colour", Combo::new(["Red", "Green", "Blue"]));
    let lists = ui.layout(window, Layout::row());
    let names = ui.add(lists, "Names", List::new(["Ann", "Bob", "Bob", "Eve"]));
    ui.on(names, move |_, ui, _: &SelectionChanged| {
        let position = ui[names].selected().map(|index| index.to_string());
        ui[echo].set_text(position.unwrap_or_default());
    });
    let parts = [
        ["Bolt", "M6", "Steel"],
        ["Bolt", "M8", "Brass"],
        ["Nut", "M6", "Steel"],
    ];
    let parts = ui.add(
        lists,
        "Parts",
        List::new(parts).with_columns(["Part", "Size", "Material"]),
    );
    move |ui| {
        ui[colour].insert(0, "New");
        ui[names].insert(0, "New");
        ui[parts].insert(0, ["New"; 3]);
    }
}

fn verdicts(ui: &mut Ui<Probe>, row: Slot) {
    button(ui, row, "Ask", |probe, ui| {
        ui.ask(
            probe.window,
            "Question",
            MessageBox::new(Severity::Question, "Is this a question?"),
            |probe, ui, answer| {
                ui[probe.echo].set_text(if answer == Answer::Yes { "yes" } else { "no" });
            },
        );
    });
    button(ui, row, "Open", |probe, ui| {
        let dialog = ui.add(probe.window, "Options", Dialog::modal("Options"));
        ui.add(
            dialog,
            "Hint",
            Label::new("There is nothing to choose here."),
        );
    });
    button(ui, row, "Alarm", |probe, ui| {
        ui.after(probe.window, Duration::from_secs(60), |probe, ui| {
            ui[probe.echo].set_text("rang")
        });
    });
    button(ui, row, "Twin", |probe, ui| {
        ui.add(probe.window, "Same", PushButton::new("Same"));
        ui.add(probe.window, "Same", PushButton::new("Same"));
    });
    button(ui, row, "Leak", |probe, ui| {
        probe.sessions.push(ui.open_session("Leaked"))
    });
    button(ui, row, "Hang", |_, _| {
        loop {
            std::thread::park();
        }
    });
    button(ui, row, "Crash", |_, _| {
        panic!("the Crash button was pushed")
    });
    button(ui, row, "Quit", |_, ui| ui.quit());
}

fn button(
    ui: &mut Ui<Probe>,
    parent: Slot,
    name: &str,
    action: impl Fn(&mut Probe, &mut Ui<Probe>) + 'static,
) -> Handle<PushButton> {
    let button = ui.add(parent, name, PushButton::new(name));
    ui.on(button, move |probe, ui, _: &Activated| action(probe, ui));
    button
}
