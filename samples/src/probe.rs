//! The interface of `probe`, which has a button for each way in which a replay can end.

use std::time::Duration;

use dacapo::widgets::*;
use dacapo::{Handle, Layout, Session, Slot, Ui};

/// So many buttons make a row of the grid.
pub const COLUMNS: usize = 20;
const ALARM_DELAY: Duration = Duration::from_secs(60);

/// The state of `probe`.
pub struct Probe {
    window: Handle<Window>,
    count: Handle<Label>,
    /// Shows what a handler was told, for a checkpoint to compare.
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
    let window = Window::new("Probe").with_size(width, height);
    let window = ui.add(ui.application(), "Probe", window);

    let top = ui.layout(window, Layout::row().spacing(12.0));
    let count = ui.add(top, "Count", Label::heading("0"));
    let add = add_button(ui, top, "Add", Probe::add);
    // Its name needs an escape in a path.
    add_button(ui, top, "In/Out", Probe::add);
    let enabled = ui.add(top, "Enabled", CheckButton::new("Enabled").checked(true));
    ui.on(enabled, move |_, ui, toggled: &Toggled| {
        ui.set_enabled(add, toggled.checked);
    });
    let shown = ui.add(top, "Shown", CheckButton::new("Shown").checked(true));
    ui.on(shown, move |_, ui, toggled: &Toggled| {
        ui.set_visible(add, toggled.checked);
    });
    ui.layout(top, Layout::spacer());
    let echo = ui.add(top, "Echo", Label::new(""));

    let choices = add_choices(ui, window, echo);
    let row = ui.layout(window, Layout::row());
    add_button(ui, row, "Grow", move |_, ui| choices.grow(ui));
    add_verdict_buttons(ui, row);
    if buttons > 0 {
        add_grid(ui, window, buttons);
    }
    Probe {
        window,
        count,
        echo,
        clicks: 0,
        sessions: Vec::new(),
    }
}

/// The widgets that have lines to choose from.
struct Choices {
    colour: Handle<Combo>,
    names: Handle<List>,
    parts: Handle<List>,
}

impl Choices {
    /// Moves every line down by one, which a record that goes by text must not mind.
    fn grow(&self, ui: &mut Ui<Probe>) {
        ui[self.colour].insert(0, "New");
        ui[self.names].insert(0, "New");
        ui[self.parts].insert(0, ["New"; 3]);
    }
}

fn add_choices(ui: &mut Ui<Probe>, window: Handle<Window>, echo: Handle<Label>) -> Choices {
    let fields = ui.layout(window, Layout::row());
    let text = ui.add(fields, "Text", Editor::new(""));
    ui.on(text, move |_, ui, _: &Edited| {
        let typed = ui[text].text().to_owned();
        ui[echo].set_text(typed);
    });
    let colour = ui.add(fields, "Colour", Combo::new(["Red", "Green", "Blue"]));

    // Some lines read alike, so that matching must go by occurrence and by further columns.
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
    let parts = List::new(parts).with_columns(["Part", "Size", "Material"]);
    let parts = ui.add(lists, "Parts", parts);
    Choices {
        colour,
        names,
        parts,
    }
}

fn add_grid(ui: &mut Ui<Probe>, window: Handle<Window>, buttons: usize) {
    let area = ui.layout(window, Layout::scroll());
    let frame = ui.add(area, "Grid", Frame::new());
    let grid = ui.layout(frame, Layout::grid(COLUMNS).spacing(2.0));
    for index in 0..buttons {
        add_button(ui, grid, &format!("B{index}"), Probe::add);
    }
}

fn add_verdict_buttons(ui: &mut Ui<Probe>, row: Slot) {
    add_button(ui, row, "Ask", |probe, ui| {
        let question = MessageBox::new(Severity::Question, "Is this a question?");
        ui.ask(probe.window, "Question", question, |probe, ui, answer| {
            let word = if answer == Answer::Yes { "yes" } else { "no" };
            ui[probe.echo].set_text(word);
        });
    });
    add_button(ui, row, "Open", |probe, ui| {
        let dialog = ui.add(probe.window, "Options", Dialog::modal("Options"));
        let hint = Label::new("There is nothing to choose here.");
        ui.add(dialog, "Hint", hint);
    });
    add_button(ui, row, "Alarm", |probe, ui| {
        ui.after(probe.window, ALARM_DELAY, |probe, ui| {
            ui[probe.echo].set_text("rang");
        });
    });
    add_button(ui, row, "Twin", |probe, ui| {
        ui.add(probe.window, "Same", PushButton::new("Same"));
        ui.add(probe.window, "Same", PushButton::new("Same"));
    });
    add_button(ui, row, "Leak", |probe, ui| {
        probe.sessions.push(ui.open_session("Leaked"));
    });
    add_button(ui, row, "Hang", |_, _| {
        loop {
            std::thread::park();
        }
    });
    add_button(ui, row, "Crash", |_, _| {
        panic!("the Crash button was pushed")
    });
    add_button(ui, row, "Quit", |_, ui| ui.quit());
}

fn add_button(
    ui: &mut Ui<Probe>,
    parent: Slot,
    name: &str,
    action: impl Fn(&mut Probe, &mut Ui<Probe>) + 'static,
) -> Handle<PushButton> {
    let button = ui.add(parent, name, PushButton::new(name));
    ui.on(button, move |probe, ui, _: &Activated| action(probe, ui));
    button
}
