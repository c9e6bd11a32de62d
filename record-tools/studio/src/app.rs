//! The application's state, and which commands it allows.

use dacapo::custom::Sends;
use dacapo::outside::Call;
use dacapo::widgets::*;
use dacapo::{Handle, NodeId};
use dacapo_remote::tux::ServerOptions;
use mkodt::project::Action;
use mkodt::runner::Cancellation;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::backend::{Backend, TuxControl};
use crate::messages::tux::Presence;
use crate::pages::clients::ClientsTree;
use crate::pages::detail::DetailPane;
use crate::pages::log::LogPane;
use crate::pages::review::{Question, ReviewPage};
use crate::pages::scenarios::ScenariosPage;
use crate::pages::tests_tree::TestsTree;
use crate::pages::tux::TuxPage;
use crate::pages::wizard::Wizard;

pub(crate) type Ui = dacapo::Ui<Studio>;

pub(crate) struct Studio {
    pub(crate) backend: Backend,
    pub(crate) frame: MainWindow,
    pub(crate) scenarios: ScenariosPage,
    pub(crate) tests: TestsTree,
    pub(crate) detail: DetailPane,
    pub(crate) review: ReviewPage,
    pub(crate) tux: TuxPage,
    pub(crate) clients: ClientsTree,
    pub(crate) log: LogPane,
    pub(crate) wizard: Option<Wizard>,

    pub(crate) run: Option<Run>,
    /// Whether the backend is changing a file, or reading what the next command depends on.
    pub(crate) is_waiting: bool,
    /// Whether the window closes as soon as nothing is running or being written.
    pub(crate) is_quitting: bool,
    /// The latest calls for the detail and for its pictures. The answer to an earlier one is of no use.
    pub(crate) detail_call: Option<Call>,
    pub(crate) pictures_call: Option<Call>,
    pub(crate) server: Option<RunningServer>,
    pub(crate) server_options: ServerOptions,
}

/// The window, and what is on it outside the pages.
pub(crate) struct MainWindow {
    pub(crate) window: Handle<Window>,
    pub(crate) tabs: Handle<Tabs>,
    pub(crate) open: Handle<MenuItem>,
    pub(crate) reload: Handle<MenuItem>,
    pub(crate) quit: Handle<MenuItem>,
    pub(crate) undo: Handle<MenuItem>,
    pub(crate) run: Handle<MenuItem>,
    pub(crate) message: Handle<Label>,
    pub(crate) workspace: Handle<Label>,
}

pub(crate) struct Run {
    pub(crate) action: Action,
    /// Their IDs.
    pub(crate) tests: Vec<String>,
    pub(crate) stop: Cancellation,
    pub(crate) stream: Call,
}

pub(crate) struct RunningServer {
    pub(crate) control: TuxControl,
    pub(crate) stream: Call,
}

impl Studio {
    /// Has the backend do `work`, as a recorded call.
    pub(crate) fn call<Q, A>(
        &self,
        ui: &mut Ui,
        name: &str,
        question: Q,
        work: impl FnOnce(&Backend, Q) -> A + Send + 'static,
        handler: impl FnOnce(&mut Self, &mut Ui, A) + 'static,
    ) -> Call
    where
        Q: Serialize + Send + 'static,
        A: Serialize + DeserializeOwned + Send + 'static,
    {
        let backend = self.backend.clone();
        let work = move |question| work(&backend, question);
        ui.call(
            self.frame.window,
            name,
            question,
            work,
            |app, ui, answer| {
                handler(app, ui, answer);
                app.refresh(ui);
            },
        )
    }

    /// In the status bar, which has room for one line.
    pub(crate) fn say(&self, ui: &mut Ui, text: &str) {
        ui[self.frame.message].set_text(text.lines().next().unwrap_or_default());
    }

    /// In a box.
    pub(crate) fn complain(&self, ui: &mut Ui, text: &str) {
        // An answer may come while the box of an earlier one is open.
        if ui.child::<MessageBox>(self.frame.window, "Error").is_some() {
            return self.say(ui, text);
        }
        ui.tell(
            self.frame.window,
            "Error",
            MessageBox::new(Severity::Error, text),
        );
    }

    /// Whether tests may be run, and files changed.
    pub(crate) fn is_idle(&self) -> bool {
        self.run.is_none() && !self.is_waiting
    }

    /// Enables what can be done now. It comes after every handler, so it must stay cheap.
    pub(crate) fn refresh(&self, ui: &mut Ui) {
        if self.is_quitting && self.is_idle() && self.server.is_none() {
            return ui.quit();
        }
        let commands = [self.scenario_commands(ui), self.tux_commands(ui)];
        for (node, is_enabled) in commands.concat() {
            ui.set_enabled(node, is_enabled);
        }
        let total = self.run.as_ref().map_or(0, |run| run.tests.len());
        let done = total.saturating_sub(self.tests.pending_count());
        ui[self.scenarios.progress].set_value(done as f32 / total.max(1) as f32);
        let is_replaying = self
            .run
            .as_ref()
            .is_some_and(|it| !it.action.is_for_person());
        ui.set_visible(self.scenarios.progress, is_replaying);
    }

    fn scenario_commands(&self, ui: &Ui) -> Vec<(NodeId, bool)> {
        let is_idle = self.is_idle();
        let can_run = is_idle && ui[self.tests.tree].row_count() > 0;
        let has_step = is_idle && self.detail.step(ui).is_some();
        let question = self.review.selected(ui);
        let can_accept = match &question {
            Some(Question::Change(_)) => true,
            Some(Question::Repair(repair)) => repair.is_proved,
            None => false,
        };
        let page = &self.scenarios;
        vec![
            // The server's files are in the workspace.
            (self.frame.open.id(), is_idle && self.server.is_none()),
            (self.frame.reload.id(), is_idle),
            (self.frame.undo.id(), is_idle),
            (self.frame.run.id(), can_run),
            (page.run.id(), can_run),
            (page.stop.id(), self.run.is_some()),
            (page.watch.id(), can_run),
            (page.show.id(), can_run),
            (page.trace.id(), can_run),
            (page.capture.id(), is_idle),
            (page.repair.id(), can_run),
            (self.detail.open_here.id(), has_step),
            (self.detail.insert.id(), has_step),
            (self.detail.delete.id(), has_step),
            (self.detail.edit.id(), is_idle && self.detail.has_record()),
            (self.review.accept.id(), is_idle && can_accept),
            (self.review.reject.id(), is_idle && question.is_some()),
            (
                self.review.apply_all.id(),
                is_idle && !self.review.repairable().is_empty(),
            ),
            (self.review.undo.id(), is_idle),
        ]
    }

    fn tux_commands(&self, ui: &Ui) -> Vec<(NodeId, bool)> {
        let any_is = |presence| self.clients.chosen(ui).any(|it| it.presence == presence);
        let is_any_ready = any_is(Presence::Ready);
        let module = self.clients.selected_module(ui);
        let has_module = module.is_some_and(|(client, _)| client.presence == Presence::Ready);
        let has_selection = ui[self.clients.tree].selection().next().is_some();
        let page = &self.tux;
        vec![
            (page.port.id(), self.server.is_none()),
            (page.run.id(), is_any_ready),
            (page.stop.id(), any_is(Presence::Busy)),
            (page.tick.id(), has_selection),
            (page.load.id(), is_any_ready),
            (page.unload.id(), has_module),
            (page.options.id(), has_module),
            (page.resend.id(), is_any_ready),
            (page.dismiss.id(), is_any_ready),
        ]
    }
}

/// Has `action` called for each notification `N` of a widget, and the commands refreshed after it.
pub(crate) fn on<W: Sends<N>, N: 'static>(
    ui: &mut Ui,
    widget: Handle<W>,
    action: impl Fn(&mut Studio, &mut Ui) + 'static,
) {
    ui.on(widget, move |app, ui, _: &N| {
        action(app, ui);
        app.refresh(ui);
    });
}

/// The same for a button or a menu item.
pub(crate) fn on_push<W: Sends<Activated>>(
    ui: &mut Ui,
    widget: Handle<W>,
    action: impl Fn(&mut Studio, &mut Ui) + 'static,
) {
    on::<W, Activated>(ui, widget, action);
}
