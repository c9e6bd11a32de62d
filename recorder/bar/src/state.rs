//! What the bar remembers, and what it makes of that.

use dacapo_model::widgets::{CheckButton, Label, Window};
use dacapo_model::{Handle, Ui};
use dacapo_recorder::Addition;
use dacapo_view::Interactivity;

use crate::history::History;
use crate::lamp::Lamp;

/// The widgets that the bar changes.
pub(crate) struct Widgets {
    pub(crate) window: Handle<Window>,
    pub(crate) lamp: Handle<Lamp>,
    pub(crate) status: Handle<Label>,
    pub(crate) pause: Handle<CheckButton>,
    /// Checked while the next click in the application picks a node.
    pub(crate) pick: Handle<CheckButton>,
    pub(crate) history: Handle<Label>,
    pub(crate) warning: Handle<Label>,
    /// Shown only while new steps are captured for the middle of a record.
    pub(crate) done: Handle<CheckButton>,
}

/// The checkpoint dialog, while it is open.
pub(crate) struct OpenCheckpoint<N> {
    /// The nodes to paint over in a picture, with their names.
    pub(crate) masked: Vec<(N, String)>,
    pub(crate) masked_names: Handle<Label>,
}

/// `N` stands for a node of the captured application.
pub(crate) struct State<N> {
    pub(crate) widgets: Widgets,
    pub(crate) history: History,
    pub(crate) count: u64,
    pub(crate) checkpoint: Option<OpenCheckpoint<N>>,
    /// What the mouse and the keyboard do in the captured application.
    pub(crate) interactivity: Interactivity,
    /// What the person has asked for, and the capture has not yet been given.
    pub(crate) additions: Vec<Addition<N>>,
    /// Whether Done has been pressed, and the capture has not yet been told.
    pub(crate) is_done: bool,
}

impl<N: 'static> State<N> {
    pub(crate) fn new(widgets: Widgets) -> Self {
        Self {
            widgets,
            history: History::default(),
            count: 0,
            checkpoint: None,
            interactivity: Interactivity::Input,
            additions: Vec::new(),
            is_done: false,
        }
    }

    /// Brings the interactivity, the lamp and the status line into step with the rest.
    pub(crate) fn refresh(&mut self, ui: &mut Ui<Self>) {
        let (interactivity, status) = if ui[self.widgets.pick].is_checked() {
            (Interactivity::Picking, "Click a widget".to_owned())
        } else if self.checkpoint.is_some() {
            (Interactivity::None, "Adding a checkpoint".to_owned())
        } else if ui[self.widgets.pause].is_checked() {
            (Interactivity::None, "Paused".to_owned())
        } else {
            (
                Interactivity::Input,
                format!("Recording: {} so far", self.count),
            )
        };
        self.interactivity = interactivity;
        ui[self.widgets.lamp].is_lit = interactivity == Interactivity::Input;
        ui[self.widgets.status].set_text(status);
    }
}
