//! The bar's own window.

use dacapo_model::widgets::{
    CheckButton, Closing, Editor, Label, Submitted, Toggled, ToolBar, Window,
};
use dacapo_model::{Extent, Layout, Shortcut, Slot, Ui};
use dacapo_recorder::Addition;

use crate::lamp::Lamp;
use crate::state::{State, Widgets};

const WIDTH: f32 = 400.0;
/// Room for three steps, so that the window keeps its size as they come.
const HISTORY_HEIGHT: f32 = 56.0;

pub(crate) fn build<N: 'static>(ui: &mut Ui<State<N>>) -> State<N> {
    let window = Window::new("dacapo capture").with_padding(10.0);
    let window = ui.add(ui.application(), "Capture", window);
    // Closing the bar would leave a capture with no way to pause, or to say Done.
    ui.on(window, move |_, ui, _: &Closing| ui.keep_open(window));
    let column = Layout::column().size(Extent::Fixed(WIDTH), Extent::Natural);
    let column = ui.layout(window, column);

    let top = ui.layout(column, Layout::row());
    let lamp = ui.add(top, "Lamp", Lamp { is_lit: true });
    let status = ui.add(top, "Status", Label::new(""));
    ui.layout(top, Layout::spacer());
    let tools = ui.add(top, "Tools", ToolBar::new());
    let pause = CheckButton::new("Pause").with_shortcut(Shortcut::new('P').alt());
    let pause = ui.add(tools, "Pause", pause);
    let pick = ui.add(tools, "Check", CheckButton::new("Check a widget"));
    let done = CheckButton::new("Done").with_shortcut(Shortcut::new('D').alt());
    let done = ui.add(tools, "Done", done);
    ui.set_visible(done, false);
    ui.on(done, |state, _, _: &Toggled| state.is_done = true);
    ui.on_any(tools, |state, ui, _, _: &Toggled| state.refresh(ui));

    let history = Label::new("Use the application, then quit it to save the record.");
    let history = ui.add(column, "History", history);
    ui.set_size(history, Extent::Fill, Extent::Fixed(HISTORY_HEIGHT));
    add_note_field(ui, column);
    let warning = ui.add(column, "Warning", Label::new(""));
    ui.set_visible(warning, false);

    let mut state = State::new(Widgets {
        window,
        lamp,
        status,
        pause,
        pick,
        history,
        warning,
        done,
    });
    state.refresh(ui);
    state
}

fn add_note_field<N: 'static>(ui: &mut Ui<State<N>>, column: Slot) {
    let note = Editor::new("").with_placeholder("Type a note, then Enter");
    let note = ui.add(column, "Note", note);
    ui.on(note, move |state, ui, _: &Submitted| {
        let text = ui[note].text().trim().to_owned();
        if !text.is_empty() {
            state.additions.push(Addition::Note(text));
        }
        ui[note].set_text("");
    });
}
