//! The Tux server's page: its switch, its commands and its tally, around the clients and the log.

use dacapo::widgets::*;
use dacapo::{Extent, Handle, Layout, Slot, Ui};

use super::clients::ShownClient;
use super::look::{pane, show_toned};

const COLUMNS: [&str; 8] = [
    "Client",
    "State",
    "Processor",
    "Passed",
    "Failed",
    "Skipped",
    "Aborted",
    "Not run",
];

pub(crate) struct TuxPage {
    pub(crate) port: Handle<Editor>,
    pub(crate) switch: Handle<PushButton>,
    pub(crate) run: Handle<PushButton>,
    pub(crate) stop: Handle<PushButton>,
    pub(crate) tick: Handle<PushButton>,
    pub(crate) load: Handle<PushButton>,
    pub(crate) unload: Handle<PushButton>,
    pub(crate) options: Handle<PushButton>,
    pub(crate) resend: Handle<PushButton>,
    pub(crate) dismiss: Handle<PushButton>,
    pub(crate) wizard: Handle<PushButton>,
    /// Where the clients go, and where the log does.
    pub(crate) panes: [Slot; 2],
    address: Handle<Label>,
    tally: Handle<List>,
}

impl TuxPage {
    pub(crate) fn new<S: 'static>(ui: &mut Ui<S>, page: Handle<Page>, port: u16) -> Self {
        let top = ui.layout(page, Layout::row());
        ui.add(top, "PortLabel", Label::new("Port"));
        let port = ui.add(top, "Port", Editor::new(port.to_string()));
        ui.set_size(port, Extent::Fixed(70.0), Extent::Natural);
        let switch = ui.add(top, "Server", PushButton::new("Start the server"));
        let address = ui.add(top, "Address", Label::new(""));
        // The system may choose the port.
        ui.mark_volatile(address, "text");
        ui.layout(top, Layout::spacer());
        let wizard = ui.add(top, "UserTests", PushButton::new("User-defined tests…"));

        let row = ui.layout(page, Layout::row());
        let mut button = |name, caption, tooltip: &str| {
            let button = ui.add(row, name, PushButton::new(caption));
            ui.set_tooltip(button, tooltip);
            button
        };
        let run = button(
            "Run",
            "Run",
            "Run the ticked cases of the selected clients, or of all",
        );
        let stop = button("Stop", "Stop", "End what those clients are doing");
        let tick = button(
            "Tick",
            "Tick or untick",
            "Choose the cases to run. So does a double click.",
        );
        let load = button(
            "Load",
            "Load…",
            "Load a module that the clients have on their own disks",
        );
        let unload = button("Unload", "Unload", "Unload the selected module");
        let options = button(
            "Options",
            "Seed and parameters…",
            "Set -r and -c of the selected module",
        );
        let resend = button(
            "Resend",
            "Send user tests",
            "Send their files again, as after a build",
        );
        let dismiss = button(
            "Dismiss",
            "Dismiss",
            "Have the clients unload their modules, and end",
        );

        let halves = ui.layout(page, Layout::split_across(0.36));
        let left = pane(ui, halves);
        let right = ui.layout(halves, Layout::split_down(0.26));
        let tally = ui.add(right, "Tally", List::empty().with_columns(COLUMNS));
        let page = Self {
            port,
            switch,
            run,
            stop,
            tick,
            load,
            unload,
            options,
            resend,
            dismiss,
            wizard,
            panes: [left, pane(ui, right)],
            address,
            tally,
        };
        page.show_address(ui, None);
        page
    }

    /// `None` while there is no server.
    pub(crate) fn show_address<S: 'static>(&self, ui: &mut Ui<S>, address: Option<&str>) {
        let (caption, text) = match address {
            Some(address) => (
                "Stop the server",
                format!("Start each client with: tux -t {address}"),
            ),
            None => ("Start the server", "No server is running.".to_owned()),
        };
        ui[self.switch].set_text(caption);
        show_toned(ui, self.address, &text, TextTone::Muted);
    }

    pub(crate) fn show_tally<S: 'static>(&self, ui: &mut Ui<S>, clients: &[ShownClient]) {
        ui[self.tally].set_rows(clients.iter().map(tally_row));
    }
}

fn tally_row(client: &ShownClient) -> Row {
    let counts = client.counts;
    let words = [&client.name, client.presence_word(), &client.processor].map(str::to_owned);
    let numbers = [
        counts.passed,
        counts.failed,
        counts.skipped,
        counts.aborted,
        counts.not_run,
    ];
    let row = Row::new(words.into_iter().chain(numbers.map(|it| it.to_string())));
    if counts.failed + counts.aborted > 0 {
        return row.with_tone(TextTone::Danger);
    }
    row
}
