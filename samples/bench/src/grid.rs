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
pub(crate) const MILLISECONDS_PER_STEP: u64 = 100;
pub(crate) const PUSH: &str = "CATDlgPushBActivateNotification";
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

    pub(crate) fn write(self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder)?;
        let file = BufWriter::new(File::create(folder.join(RECORD_FILE))?);
        let mut writer = Writer::new(file, &Source::default())?;
        for (number, name) in (1..).zip(self.names()) {
            writer.write(&step(number, &format!("Grid/{name}/"), PUSH, &[]))?;
        }
        for step in ending(self.count as u64, self.count) {
            writer.write(&step)?;
        }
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
        let mut probe = replay_command(application, &record)?;
        probe.env("PROBE_BUTTONS", self.buttons.to_string());
        Ok(probe)
    }
}

/// The command that replays a record with no display.
pub(crate) fn replay_command(application: &str, record: &Path) -> Result<Command> {
    let mut command = Command::new(program(application)?);
    command.env("CATRECORDREPLAY", record);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    Ok(command)
}

/// The steps after the step `last`. They check the count, so a replay that lost a step fails.
pub(crate) fn ending(last: u64, count: usize) -> [Interaction; 2] {
    let expected = ["text".into(), count.to_string().as_str().into()];
    [
        step(last + 1, "Count/", events::CHECK_PROPERTY, &expected),
        step(last + 2, "", "CATDlgWindCloseNotification", &[]),
    ]
}

/// `path` is below the window.
pub(crate) fn step(number: u64, path: &str, event: &str, arguments: &[Datum]) -> Interaction {
    let mut step = Interaction::new(Id::Serial(number), &format!("{WINDOW}{path}"), event);
    step.time = Some(number * MILLISECONDS_PER_STEP);
    let status = StatusWord::new(true, true);
    step.data = vec!["CATDlgPushButton".into(), status.into()];
    step.data.extend_from_slice(arguments);
    step
}
