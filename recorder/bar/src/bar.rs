//! The bar, as the capture's front end sees it.

use std::mem;

use dacapo_model::{App, Application, Input, NodeId, Settings};
use dacapo_recorder::{Addition, News, Picked};
use dacapo_view::{InputResult, Interactivity, Recipient};

use crate::checkpoint;
use crate::state::State;
use crate::window;

/// The capture bar. `N` stands for a node of the captured application.
pub struct Bar<N>(App<State<N>>);

impl<N: Copy + 'static> Default for Bar<N> {
    fn default() -> Self {
        Self(App::new(Settings::none(), window::build))
    }
}

impl<N: Copy + 'static> Bar<N> {
    /// What the mouse and the keyboard should do in the captured application.
    pub fn interactivity_of_application(&self) -> Interactivity {
        self.0.state().interactivity
    }

    /// The notes and checkpoints that the person has asked for since the last call.
    pub fn take_additions(&mut self) -> Vec<Addition<N>> {
        self.0.update(|state, _| mem::take(&mut state.additions))
    }

    /// Whether the person has pressed Done since the last call.
    pub fn take_done(&mut self) -> bool {
        self.0.update(|state, _| mem::take(&mut state.is_done))
    }

    /// Shows what has happened in the capture.
    pub fn show(&mut self, news: News) {
        self.0.update(|state, ui| match news {
            News::Recorded { words, count } => {
                state.history.add(words);
                state.count = count;
                ui[state.widgets.history].set_text(state.history.text());
                state.refresh(ui);
            }
            News::AwaitsDone => {
                let hint =
                    "Give the new input, then press Done.\nThe old ending is checked after that.";
                ui[state.widgets.history].set_text(hint);
                ui.set_visible(state.widgets.done, true);
            }
            News::Warning(warning) => {
                ui[state.widgets.warning].set_text(format!("Warning: {warning}"));
                ui.set_visible(state.widgets.warning, true);
            }
        });
    }

    /// Takes the node that the person has clicked, or `None` if they gave up picking.
    pub fn picked(&mut self, picked: Option<Picked<N>>) {
        self.0.update(|state, ui| {
            ui[state.widgets.pick].set_checked(false);
            if let Some(picked) = picked {
                // While the dialog is open, a pick can only come from its Mask button.
                match &mut state.checkpoint {
                    Some(open) => checkpoint::mask(open, ui, picked),
                    None => checkpoint::open(state, ui, picked),
                }
            }
            state.refresh(ui);
        });
    }
}

impl<N: 'static> Recipient for Bar<N> {
    fn app(&self) -> &dyn Application {
        &self.0
    }

    fn input(&mut self, target: NodeId, input: Input) -> InputResult {
        match self.0.deliver(target, &input) {
            Ok(()) => InputResult::Delivered,
            Err(refusal) => InputResult::Refused(refusal.to_string()),
        }
    }
}
