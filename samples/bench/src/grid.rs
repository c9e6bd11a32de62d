//! Scenarios that click probe's grid.

use std::fs::{self, File};
use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::process::Command;

use dacapo_format::{Id, Interaction, Source, StatusWord, Writer, events};
use dacapo_store::RECORD_FILE;

use crate::Result;
use crate::measure::program;

/// So many buttons are in view under every tool, with no scrolling.
const IN_VIEW: usize = 120;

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

    pub(crate) fn names(self) -> impl Iterator<Item = String> {
        (0..self.count).map(move |click| format!("B{}", click * 7 % self.spread))
    }

    /// The record ends by checking the count, so a replay that lost a click fails.
    pub(crate) fn write(self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder)?;
        let mut writer = Writer::new(
            BufWriter::new(File::create(folder.join(RECORD_FILE))?),
            &Source::default(),
        )?;
        let push = |name: String| (name, "CATDlgPushBActivateNotification", Vec::new());
        let count = self.count.to_string();
        let check = (
            "Count/".to_owned(),
            events::CHECK_PROPERTY,
            vec!["text".into(), count.as_str().into()],
        );
        let steps = self
            .names()
            .map(|name| push(format!("Grid/{name}/")))
            .chain([
                check,
                (String::new(), "CATDlgWindCloseNotification", Vec::new()),
            ]);
        for (number, (name, event, data)) in (1..).zip(steps) {
            let path = format!("CATCommandSelector/CATApplication/Probe/{name}");
            let mut step = Interaction::new(Id::Serial(number), &path, event);
            step.time = Some(number * 100);
            step.data = [
                vec![
                    "CATDlgPushButton".into(),
                    StatusWord::new(true, true).into(),
                ],
                data,
            ]
            .concat();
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
        let mut probe = Command::new(program(application)?);
        probe
            .env("CATRECORDREPLAY", record)
            .env("PROBE_BUTTONS", self.buttons.to_string());
        probe.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        Ok(probe)
    }
}
