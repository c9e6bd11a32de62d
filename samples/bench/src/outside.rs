//! The cost of a replayed call beside that of a click, and the memory that a long stream takes.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use dacapo_format::answers::{Exchange, HEADER_LINE, Label, Moment, Verb};
use dacapo_format::{Id, Interaction, Source, Writer, events};
use dacapo_store::RECORD_FILE;

use crate::clicks;
use crate::grid::{MILLISECONDS_PER_STEP, PUSH, ending, replay_command, step};
use crate::measure::{Result, in_turns, per_step, timed_with_memory, trial};
use crate::targets::{all_met, at_most};

const RUNS: usize = 9;
const CALLS: usize = 50_000;
const ITEMS: usize = 1_000_000;
/// The name of both the call and the stream.
const NAME: &str = "Stock";
/// Each adds one to the count.
const STOCK: &str = r#"{"part": "M6", "count": 1}"#;
const ROOT: &str = "CATCommandSelector/";

/// A record for `dacapo-caller` and its answers, as they are written.
struct Scenario {
    folder: PathBuf,
    record: Writer<BufWriter<File>>,
    answers: BufWriter<File>,
    /// The number of the last step.
    number: u64,
}

impl Scenario {
    fn create(home: &Path, name: &str) -> Result<Self> {
        let folder = home.join(format!("InputData/{name}.rec"));
        fs::create_dir_all(&folder)?;
        let path = folder.join(RECORD_FILE);
        let mut answers = BufWriter::new(File::create(path.with_extension("answers"))?);
        writeln!(answers, "{HEADER_LINE}")?;
        let record = Writer::new(BufWriter::new(File::create(path)?), &Source::default())?;
        Ok(Self {
            folder,
            record,
            answers,
            number: 0,
        })
    }

    /// Pushes a button, whose handler asks the question.
    fn ask(&mut self, button: &str, verb: Verb, question: &str) -> Result<()> {
        self.number += 1;
        let push = step(self.number, &format!("{button}/"), PUSH, &[]);
        self.record.write(&push)?;
        self.store(verb, question)
    }

    fn arrive(&mut self, event: &str, verb: Verb) -> Result<()> {
        self.number += 1;
        let mut arrival = Interaction::new(Id::Serial(self.number), ROOT, event);
        arrival.time = Some(self.number * MILLISECONDS_PER_STEP);
        arrival.data = step(self.number, "", event, &[NAME.into()]).data;
        self.record.write(&arrival)?;
        self.store(verb, STOCK)
    }

    fn store(&mut self, verb: Verb, value: &str) -> Result<()> {
        let moment = Moment::Step(Id::Serial(self.number));
        let label = Label {
            name: NAME.into(),
            number: 1,
        };
        let exchange = Exchange::new(moment, verb, label, value);
        Ok(write!(self.answers, "{exchange}")?)
    }

    /// Gives the command that replays it.
    fn finish(mut self, count: usize) -> Result<Command> {
        for step in ending(self.number, count) {
            self.record.write(&step)?;
        }
        self.record.finish()?.into_inner()?;
        self.answers.flush()?;
        replay_command("dacapo-caller", &self.folder)
    }
}

fn calls(home: &Path, count: usize) -> Result<Command> {
    let mut scenario = Scenario::create(home, &format!("Calls-{count}"))?;
    for serial in 0..count {
        let question = format!(r#"{{"part": "M6", "serial": {serial}}}"#);
        scenario.ask("Ask", Verb::Call, &question)?;
        scenario.arrive(events::ANSWER, Verb::Answer)?;
    }
    scenario.finish(count)
}

fn stream(home: &Path, count: usize) -> Result<Command> {
    let mut scenario = Scenario::create(home, &format!("Stream-{count}"))?;
    scenario.ask("Listen", Verb::Stream, r#""M6""#)?;
    for _ in 0..count {
        scenario.arrive(events::ITEM, Verb::Item)?;
    }
    scenario.finish(count)
}

pub(crate) fn run(home: &Path) -> Result<bool> {
    let click = clicks::with_effects(home, 200)?;
    let plain = per_step(CALLS, |count| calls(home, count).map(trial))?;
    let effects = per_step(CALLS, |count| {
        clicks::checking_effects(calls(home, count)?).map(trial)
    })?;
    let [click, plain, effects] = in_turns(RUNS, [click, plain, effects])?;
    println!("| A click, with effects | A call | A call, with effects |\n|---|---|---|");
    println!("| {click:.2} µs | {plain:.2} µs | {effects:.2} µs |\n");

    let (seconds, peak) = timed_with_memory(&stream(home, ITEMS)?)?;
    println!("A stream of a million items takes {seconds:.2} s.\n");
    let cost = "The cost of a call over that of a click, both with effects";
    Ok(all_met([
        at_most(cost, effects / click, 5.0),
        at_most("The stream's peak memory, in MB", peak, 50.0),
    ]))
}
