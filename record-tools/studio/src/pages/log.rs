//! Kato's log, of one client at a time.

use std::collections::{HashMap, VecDeque};

use dacapo::widgets::*;
use dacapo::{Handle, Layout, Slot, Ui};
use dacapo_remote::tux::LogLine;

use crate::messages::state::State;

/// Of each client. The reports have the end of each case's log.
const KEPT_LINES: usize = 5_000;
/// Each with the highest verbosity that it shows.
const FILTERS: [(&str, u32); 6] = [
    ("Everything (15)", 15),
    ("Details (12)", 12),
    ("Passes (10)", 10),
    ("Skips (6)", 6),
    ("Failures and aborts (4)", 4),
    ("Exceptions (0)", 0),
];

pub(crate) struct LogPane {
    pub(crate) verbosity: Handle<Combo>,
    title: Handle<Label>,
    list: Handle<List>,
    /// By client, each line with its verbosity.
    logs: HashMap<String, VecDeque<(u32, Row)>>,
    shown_client: String,
}

impl LogPane {
    pub(crate) fn new<S: 'static>(ui: &mut Ui<S>, pane: Slot) -> Self {
        let row = ui.layout(pane, Layout::row());
        let title = ui.add(row, "LogTitle", Label::new("Log"));
        ui.layout(row, Layout::spacer());
        let verbosity = ui.add(row, "Verbosity", Combo::new(FILTERS.map(|(name, _)| name)));
        ui[verbosity].select(Some(0));
        Self {
            verbosity,
            title,
            list: ui.add(pane, "Log", List::empty()),
            logs: HashMap::new(),
            shown_client: String::new(),
        }
    }

    pub(crate) fn clear<S: 'static>(&mut self, ui: &mut Ui<S>) {
        self.logs.clear();
        self.show_client(ui, "");
    }

    pub(crate) fn show_client<S: 'static>(&mut self, ui: &mut Ui<S>, client: &str) {
        if self.shown_client != client {
            client.clone_into(&mut self.shown_client);
            self.show(ui);
        }
    }

    /// Applies the filter.
    pub(crate) fn show<S: 'static>(&self, ui: &mut Ui<S>) {
        ui[self.title].set_text(match &*self.shown_client {
            "" => "Log".to_owned(),
            client => format!("Log of {client}"),
        });
        let highest = self.highest(ui);
        let lines = self.logs.get(&self.shown_client).into_iter().flatten();
        let shown = lines.filter(|(verbosity, _)| *verbosity <= highest);
        let list = &mut ui[self.list];
        list.set_rows(shown.map(|(_, row)| row.clone()));
        list.select(list.rows().len().checked_sub(1));
    }

    pub(crate) fn add_line<S: 'static>(&mut self, ui: &mut Ui<S>, client: &str, line: &LogLine) {
        let tone = match line.verbosity {
            0..=4 => TextTone::Danger,
            5..=6 => TextTone::Warning,
            7..=12 => TextTone::Plain,
            _ => TextTone::Muted,
        };
        // A module's lines are indented, so that none passes for one of ours.
        let text = format!("      {}", line.indented());
        self.add(ui, client, line.verbosity, Row::from(text).with_tone(tone));
    }

    /// The start or the end of a case, which no filter hides.
    pub(crate) fn add_case<S: 'static>(
        &mut self,
        ui: &mut Ui<S>,
        client: &str,
        name: &str,
        state: State,
    ) {
        let text = match state {
            State::Running => name.to_owned(),
            _ => format!("   {}", state.word()),
        };
        self.add(ui, client, 0, Row::from(text).with_tone(state.tone()));
    }

    pub(crate) fn add_notice<S: 'static>(&mut self, ui: &mut Ui<S>, client: &str, text: &str) {
        self.add(ui, client, 0, Row::from(text).with_tone(TextTone::Danger));
    }

    fn add<S: 'static>(&mut self, ui: &mut Ui<S>, client: &str, verbosity: u32, row: Row) {
        let highest = self.highest(ui);
        let log = self.logs.entry(client.to_owned()).or_default();
        log.push_back((verbosity, row.clone()));
        let is_full = log.len() > KEPT_LINES;
        let dropped = if is_full { log.pop_front() } else { None };
        if client != self.shown_client {
            return;
        }
        let list = &mut ui[self.list];
        if dropped.is_some_and(|(verbosity, _)| verbosity <= highest) {
            list.remove(0);
        }
        if verbosity <= highest {
            // The selected row is kept in view, so the log follows until the person picks another.
            let count = list.rows().len();
            let follows = list.selected().is_none_or(|row| row + 1 == count);
            list.push(row);
            if follows {
                list.select([count]);
            }
        }
    }

    fn highest<S: 'static>(&self, ui: &Ui<S>) -> u32 {
        let (_, highest) = FILTERS[ui[self.verbosity].selected().unwrap_or(0)];
        highest
    }
}
