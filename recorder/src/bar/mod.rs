//! The capture bar. It is an application of its own, so it is never recorded, and no modal box blocks it.

mod checkpoint;
mod lamp;

use dacapo_model::widgets::*;
use dacapo_model::{
    App, Application, Extent, Handle, Input, Layout, NodeId, Settings, Shortcut, Ui,
};
use dacapo_view::{Attention, Reception, Recipient};

use self::checkpoint::Checkpoint;
use self::lamp::Lamp;

const WIDTH: f32 = 400.0;
const SHOWN_STEPS: usize = 3;
const LONGEST_STEP: usize = 58;

/// An entry that the person wants in the record.
pub(crate) enum Wish {
    Note(String),
    Property(NodeId, String, String),
    Picture {
        node: NodeId,
        tolerance: f64,
        masked: Vec<NodeId>,
    },
}

/// A node of the captured application, its name, and its properties with their values.
pub(crate) type Picked = (NodeId, String, Vec<(String, String)>);

struct State {
    window: Handle<Window>,
    lamp: Handle<Lamp>,
    status: Handle<Label>,
    pause: Handle<CheckButton>,
    check: Handle<CheckButton>,
    history: Handle<Label>,
    warning: Handle<Label>,
    steps: Vec<String>,
    count: u64,
    checkpoint: Option<Checkpoint>,
    attention: Attention,
    wishes: Vec<Wish>,
}

pub(crate) struct Bar(App<State>);

impl Bar {
    pub(crate) fn new() -> Self {
        Self(App::new(Settings::none(), build))
    }

    pub(crate) fn attention_of_application(&self) -> Attention {
        self.0.state().attention
    }

    pub(crate) fn take_wishes(&mut self) -> Vec<Wish> {
        self.0.update(|bar, _| std::mem::take(&mut bar.wishes))
    }

    pub(crate) fn show_step(&mut self, words: String, count: u64) {
        self.0.update(|bar, ui| {
            let cut = words
                .char_indices()
                .nth(LONGEST_STEP)
                .map(|(end, _)| format!("{}…", &words[..end]));
            bar.steps.push(cut.unwrap_or(words));
            bar.steps
                .drain(..bar.steps.len().saturating_sub(SHOWN_STEPS));
            bar.count = count;
            ui[bar.history].set_text(bar.steps.join("\n"));
            bar.refresh(ui);
        });
    }

    pub(crate) fn show_warning(&mut self, warning: &str) {
        self.0.update(|bar, ui| {
            ui[bar.warning].set_text(format!("Warning: {warning}"));
            ui.set_visible(bar.warning, true);
        });
    }

    /// `None` if the person gave up picking.
    pub(crate) fn picked(&mut self, picked: Option<Picked>) {
        self.0.update(|bar, ui| {
            ui[bar.check].set_checked(false);
            match (picked, &mut bar.checkpoint) {
                (Some((node, name, _)), Some(checkpoint)) => checkpoint.mask(ui, node, name),
                (Some(picked), None) => {
                    bar.checkpoint = Some(Checkpoint::open(ui, bar.window, picked))
                }
                (None, _) => {}
            }
            bar.refresh(ui);
        });
    }
}

impl State {
    fn refresh(&mut self, ui: &mut Ui<Self>) {
        let (attention, status) = match (
            ui[self.check].is_checked(),
            &self.checkpoint,
            ui[self.pause].is_checked(),
        ) {
            (true, ..) => (Attention::Picking, "Click a widget".to_owned()),
            (_, Some(_), _) => (Attention::None, "Adding a checkpoint".to_owned()),
            (.., true) => (Attention::None, "Paused".to_owned()),
            _ => (
                Attention::Input,
                format!("Recording: {} so far", self.count),
            ),
        };
        self.attention = attention;
        ui[self.lamp].is_lit = attention == Attention::Input;
        ui[self.status].set_text(status);
    }
}

fn build(ui: &mut Ui<State>) -> State {
    let window = ui.add(
        ui.application(),
        "Capture",
        Window::new("dacapo capture").with_padding(10.0),
    );
    ui.on(window, move |_, ui, _: &Closing| ui.keep_open(window));
    let column = ui.layout(
        window,
        Layout::column().size(Extent::Fixed(WIDTH), Extent::Natural),
    );
    let top = ui.layout(column, Layout::row());
    let (lamp, status) = (
        ui.add(top, "Lamp", Lamp { is_lit: true }),
        ui.add(top, "Status", Label::new("")),
    );
    ui.layout(top, Layout::spacer());
    let tools = ui.add(top, "Tools", ToolBar::new());
    let (pause, check) = (
        ui.add(
            tools,
            "Pause",
            CheckButton::new("Pause").with_shortcut(Shortcut::new('P').alt()),
        ),
        ui.add(tools, "Check", CheckButton::new("Check a widget")),
    );
    ui.on_any(tools, |bar, ui, _, _: &Toggled| bar.refresh(ui));
    let history = ui.add(
        column,
        "History",
        Label::new("Use the application, then quit it to save the record."),
    );
    ui.set_size(history, Extent::Fill, Extent::Fixed(56.0));
    let note = ui.add(
        column,
        "Note",
        Editor::new("").with_placeholder("Type a note, then Enter"),
    );
    ui.on(note, move |bar, ui, _: &Submitted| {
        let text = ui[note].text().trim().to_owned();
        bar.wishes
            .extend((!text.is_empty()).then_some(Wish::Note(text)));
        ui[note].set_text("");
    });
    let warning = ui.add(column, "Warning", Label::new(""));
    ui.set_visible(warning, false);
    let (steps, count, checkpoint, wishes) = Default::default();
    let mut bar = State {
        window,
        lamp,
        status,
        pause,
        check,
        history,
        warning,
        steps,
        count,
        checkpoint,
        attention: Attention::Input,
        wishes,
    };
    bar.refresh(ui);
    bar
}

impl Recipient for Bar {
    fn app(&self) -> &dyn Application {
        &self.0
    }

    fn input(&mut self, target: NodeId, input: Input) -> Reception {
        self.0.deliver(target, &input).map_or_else(
            |refusal| Reception::Refused(refusal.to_string()),
            |()| Reception::Delivered,
        )
    }
}
