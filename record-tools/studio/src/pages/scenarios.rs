//! The scenarios' page: the commands that run tests, above the tree and the detail.

use dacapo::widgets::*;
use dacapo::{Extent, Handle, Layout, Slot, Ui};

use super::look::{pane, text_box};

/// So many notices of one run are shown.
const MOST_NOTICES: usize = 200;

pub(crate) struct ScenariosPage {
    pub(crate) run: Handle<PushButton>,
    pub(crate) stop: Handle<PushButton>,
    pub(crate) watch: Handle<PushButton>,
    pub(crate) show: Handle<PushButton>,
    pub(crate) trace: Handle<PushButton>,
    pub(crate) capture: Handle<PushButton>,
    pub(crate) repair: Handle<PushButton>,
    pub(crate) progress: Handle<ProgressBar>,
    /// Where the tree goes, and where the detail does.
    pub(crate) panes: [Slot; 2],
    notices: Handle<Editor>,
    notice_count: usize,
}

impl ScenariosPage {
    pub(crate) fn new<S: 'static>(ui: &mut Ui<S>, page: Handle<Page>) -> Self {
        let row = ui.layout(page, Layout::row());
        let mut button = |name, caption, tooltip: &str| {
            let button = ui.add(row, name, PushButton::new(caption));
            ui.set_tooltip(button, tooltip);
            button
        };
        let run = button(
            "Run",
            "Run",
            "Replay the selected tests, or all that are shown (F5)",
        );
        let stop = button("Stop", "Stop", "End the run");
        let watch = button(
            "Watch",
            "Watch",
            "Replay them, and again after each change to a file",
        );
        let show = button("Show", "Show", "Replay them in their windows");
        let trace = button(
            "Trace",
            "Trace",
            "Replay them, and draw their steps even if they pass",
        );
        let capture = button("Capture", "Capture…", "Record a new test, or this one anew");
        let repair = button(
            "Repair",
            "Find repairs",
            "For those of them that have failed",
        );
        ui.layout(row, Layout::spacer());
        let progress = ui.add(row, "Progress", ProgressBar::new());
        ui.set_size(progress, Extent::Fixed(220.0), Extent::Natural);

        let halves = ui.layout(page, Layout::split_across(0.25));
        let panes = [pane(ui, halves), pane(ui, halves)];
        let notices = text_box(ui, page, "Notices");
        ui.set_size(notices, Extent::Fill, Extent::Fixed(96.0));
        ui.set_visible(notices, false);
        Self {
            run,
            stop,
            watch,
            show,
            trace,
            capture,
            repair,
            progress,
            panes,
            notices,
            notice_count: 0,
        }
    }

    pub(crate) fn clear_notices<S: 'static>(&mut self, ui: &mut Ui<S>) {
        self.notice_count = 0;
        ui[self.notices].set_text("");
        ui.set_visible(self.notices, false);
    }

    /// One that is shown already is not shown again.
    pub(crate) fn add_notice<S: 'static>(&mut self, ui: &mut Ui<S>, notice: &str) {
        let earlier = ui[self.notices].text();
        if earlier.contains(notice) || self.notice_count > MOST_NOTICES {
            return;
        }
        self.notice_count += 1;
        let notice = if self.notice_count > MOST_NOTICES {
            "There are more."
        } else {
            notice
        };
        let text = format!("{earlier}\n{notice}");
        ui[self.notices].set_text(text.trim_start());
        ui.set_visible(self.notices, true);
    }
}
