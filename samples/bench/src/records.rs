//! Scenarios that click probe's grid.

use std::fs::{self, File};
use std::io::BufWriter;
use std::path::Path;

use dacapo_format::{Id, Interaction, RECORD_FILE, Source, Status, Writer, events};

use crate::Result;

/// The buttons that are clicked: all over the first rows, which are in view.
pub(crate) fn clicked(buttons: usize, clicks: usize) -> impl Iterator<Item = String> {
    (0..clicks).map(move |click| format!("B{}", click * 7 % buttons.min(120)))
}

/// The record ends by checking the count, so a replay that lost a click fails.
pub(crate) fn write(folder: &Path, buttons: usize, clicks: usize) -> Result<()> {
    fs::create_dir_all(folder)?;
    let mut writer = Writer::new(BufWriter::new(File::create(folder.join(RECORD_FILE))?), &Source::default())?;
    let push = |name: String| (name, "CATDlgPushBActivateNotification", Vec::new());
    let count = ("Count".to_owned(), events::CHECK_PROPERTY, vec!["text".into(), clicks.to_string().as_str().into()]);
    let steps = clicked(buttons, clicks).map(|name| push(format!("Grid/{name}"))).chain([count, push("Quit".into())]);
    for (number, (name, event, data)) in (1..).zip(steps) {
        let mut step =
            Interaction::new(Id::Serial(number), &format!("CATCommandSelector/CATApplication/Probe/{name}/"), event);
        step.time = Some(number * 100);
        step.data = [vec!["CATDlgPushButton".into(), Status::new(true, true).into()], data].concat();
        writer.write(&step)?;
    }
    writer.finish()?.into_inner()?;
    Ok(())
}
