//! The replay of a plain iced program, with its effects, beside iced_test on the same program.

use std::fs::{self, File};
use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::process::Command;

use dacapo_format::iced::{CLICK, CLOSE, KEY, RECEIVE, TYPE};
use dacapo_format::{Id, Interaction, Source, StatusWord, Writer, events};
use dacapo_store::RECORD_FILE;

use crate::clicks::checking_effects;
use crate::grid::{Clicks, MILLISECONDS_PER_STEP, replay_command};
use crate::measure::{Result, in_turns, per_step, program, trial};
use crate::peers;
use crate::targets::{all_met, at_least, at_most};

const PROGRAM: &str = "iced-attached";
const RUNS: usize = 9;
/// iced_test really waits for each pause, so it gets fewer.
const TYPING_RUNS: usize = 3;
/// The milliseconds that a save is followed by.
const PAUSE: u64 = 500;
const NOTES: [&str; 3] = ["Create a record", "Replay it", "Read the report"];

/// A record, as it is written.
struct Record {
    folder: PathBuf,
    writer: Writer<BufWriter<File>>,
    count: u64,
    time: u64,
}

impl Record {
    fn create(folder: PathBuf) -> Result<Self> {
        fs::create_dir_all(&folder)?;
        let file = BufWriter::new(File::create(folder.join(RECORD_FILE))?);
        Ok(Self {
            writer: Writer::new(file, &Source::default())?,
            folder,
            count: 0,
            time: 0,
        })
    }

    /// `path` is below the application.
    fn add(&mut self, path: &str, event: &str, texts: &[&str]) -> Result<()> {
        self.count += 1;
        self.time += MILLISECONDS_PER_STEP;
        let path = format!("CATCommandSelector/CATApplication/{path}");
        let mut step = Interaction::new(Id::Serial(self.count), &path, event);
        step.time = Some(self.time);
        step.data = vec!["Iced".into(), StatusWord::new(true, true).into()];
        step.data.extend(texts.iter().map(|text| (*text).into()));
        Ok(self.writer.write(&step)?)
    }

    /// Ends it with a check that a text is shown. Gives the command that replays it with effects.
    fn finish(mut self, shown: &str, arguments: [&str; 2]) -> Result<Command> {
        let path = format!("Main/{shown}/");
        self.add(&path, events::CHECK_PROPERTY, &["text", shown])?;
        self.add("Main/", CLOSE, &[])?;
        self.writer.finish()?.into_inner()?;
        let mut replay = replay_command(PROGRAM, &self.folder)?;
        replay.args(arguments);
        checking_effects(replay)
    }
}

fn clicking(home: &Path, clicks: Clicks) -> Result<Command> {
    let mut record = Record::create(clicks.folder(home))?;
    for name in clicks.names() {
        record.add(&format!("Main/{name}/"), CLICK, &[])?;
    }
    let buttons = clicks.buttons.to_string();
    record.finish(&clicks.count.to_string(), ["grid", &buttons])
}

/// Prints a row of the table, and gives the cost of a click over that of iced_test's.
fn compare_clicks(home: &Path, buttons: usize) -> Result<f64> {
    let steps = 200_000 / buttons.max(100);
    let clicks = |count| Clicks::in_view(buttons, count);
    let own = per_step(steps, |count| clicking(home, clicks(count)).map(trial))?;
    let peer = per_step(steps, |count| {
        peers::iced_test(home, clicks(count)).map(trial)
    })?;
    let [own, peer] = in_turns(RUNS, [own, peer])?;
    println!("| A click among {buttons} buttons | {own:.0} µs | {peer:.0} µs |");
    Ok(own / peer)
}

fn typing(home: &Path, pause: u64) -> Result<Command> {
    let mut record = Record::create(home.join(format!("InputData/Notes-{pause}.rec")))?;
    record.add("Main/New note/", CLICK, &[])?;
    for note in NOTES {
        record.add("Main/New note/", TYPE, &[note])?;
        record.add("Main/", KEY, &["Enter"])?;
        // The first letter starts a save, and the rest are left for a second.
        for _ in 0..2 {
            record.time += pause;
            record.add("", RECEIVE, &["Saved"])?;
        }
    }
    record.finish("3 notes", ["notes", &pause.to_string()])
}

fn typing_in_iced_test(home: &Path, pause: u64) -> Result<Command> {
    let folder = home.join("notes.iced");
    fs::create_dir_all(&folder)?;
    let mut script = "viewport: 1024x768\nmode: Zen\n-----\nclick \"New note\"\n".to_owned();
    for note in NOTES {
        script += &format!("type \"{note}\"\ntype enter\n");
    }
    fs::write(folder.join("notes.ice"), script + "expect \"3 notes\"\n")?;
    let mut command = Command::new(program(PROGRAM)?);
    command.args(["notes", &pause.to_string()]).arg(folder);
    Ok(command)
}

/// Prints a row of the table, and gives iced_test's time over ours.
fn compare_typing(home: &Path, pause: u64) -> Result<f64> {
    let commands = [typing(home, pause)?, typing_in_iced_test(home, pause)?];
    let seconds = in_turns(TYPING_RUNS, commands.map(trial))?;
    let [own, peer] = seconds.map(|seconds| seconds * 1e3);
    println!("| Three notes typed, with pauses of {pause} ms | {own:.0} ms | {peer:.0} ms |");
    Ok(peer / own)
}

pub(crate) fn run(home: &Path) -> Result<bool> {
    println!("| | dacapo, with effects | iced_test |\n|---|---|---|");
    let small = compare_clicks(home, 20)?;
    let medium = compare_clicks(home, 200)?;
    let large = compare_clicks(home, 2000)?;
    let typed = compare_typing(home, PAUSE)?;
    // This row has no target: it shows how much of the last one is iced_test's waiting.
    compare_typing(home, 0)?;
    println!();
    let worst = small.max(medium).max(large);
    Ok(all_met([
        at_most(
            "A click's cost over iced_test's, at the worst size",
            worst,
            1.5,
        ),
        at_least("The typed scenario's rate over iced_test's", typed, 20.0),
    ]))
}
