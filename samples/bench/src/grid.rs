//! Scenarios that click probe's grid.

use std::fs::{self, File};
use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::process::Command;

use dacapo_format::{Datum, Id, Interaction, Source, StatusWord, Writer, events};
use dacapo_store::RECORD_FILE;

use crate::measure::{Result, program};

/// So many buttons are in view under every tool, with no scrolling.
const IN_VIEW: usize = 120;
/// Each click is so many buttons after the last. It shares no factor with any spread, so all of
/// them come in turn.
const STRIDE: usize = 7;
const MILLISECONDS_PER_STEP: u64 = 100;
const WINDOW: &str = "CATCommandSelector/CATApplication/Probe/";

#[derive(Clone, Copy)]
pub(crate) struct Clicks {
    pub(crate) buttons: usize,
    pub(crate) count: usize,
    /// How many different buttons are clicked.
    spread: usize,
}

impl Clicks {
    pub(crate) fn in_view(buttons: usize, count: usize) -> Self {
        Self {
            buttons,
            count,
            spread: buttons.min(IN_VIEW),
        }
    }

    pub(crate) fn all_over(buttons: usize, count: usize) -> Self {
        Self {
            buttons,
            count,
            spread: buttons,
        }
    }

    /// The name of the button of each click.
    pub(crate) fn names(self) -> impl Iterator<Item = String> {
        (0..self.count).map(move |click| format!("B{}", click * STRIDE % self.spread))
    }

    /// The record ends by checking the count, so a replay that lost a click fails.
    pub(crate) fn write(self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder)?;
        let file = BufWriter::new(File::create(folder.join(RECORD_FILE))?);
        let mut writer = Writer::new(file, &Source::default())?;
        let mut number = 0;
        let mut write = |path: &str, event: &str, arguments: &[Datum]| {
            number += 1;
            writer.write(&step(number, path, event, arguments))
        };
        for name in self.names() {
            let path = format!("Grid/{name}/");
            write(&path, "CATDlgPushBActivateNotification", &[])?;
        }
        let expected = ["text".into(), self.count.to_string().as_str().into()];
        write("Count/", events::CHECK_PROPERTY, &expected)?;
        write("", "CATDlgWindCloseNotification", &[])?;
        writer.finish()?.into_inner()?;
        Ok(())
    }

    pub(crate) fn folder(self, home: &Path) -> PathBuf {
        home.join(format!(
            "InputData/Grid-{}-{}-{}.rec",
            self.buttons, self.count, self.spread
        ))
    }

    pub(crate) fn replay(self, home: &Path) -> Result<Command> {
        self.replay_in("probe", home)
    }

    /// Writes the record under `home`, and gives the command that replays it with no display.
    pub(crate) fn replay_in(self, application: &str, home: &Path) -> Result<Command> {
        let record = self.folder(home);
        self.write(&record)?;
        let mut probe = Command::new(program(application)?);
        probe
            .env("CATRECORDREPLAY", record)
            .env("PROBE_BUTTONS", self.buttons.to_string());
        probe.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        Ok(probe)
    }
}

/// `path` is below the window.
fn step(number: u64, path: &str, event: &str, arguments: &[Datum]) -> Interaction {
    let mut step = Interaction::new(Id::Serial(number), &format!("{WINDOW}{path}"), event);
    step.time = Some(number * MILLISECONDS_PER_STEP);
    let status = StatusWord::new(true, true);
    step.data = vec!["CATDlgPushButton".into(), status.into()];
    step.data.extend_from_slice(arguments);
    step
}
