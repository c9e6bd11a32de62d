//! The journal of a capture, and the baselines that will go with it.

use std::mem;
use std::path::{Path, PathBuf};

use dacapo_format::answers::{Answers, Exchange, Moment};
use dacapo_format::{
    Baseline, Datum, EntryKind, Id, Interaction, Reader, WriteError, effect_lines, png,
    start_up_lines,
};
use dacapo_protocol::{Failure, Middle, codes};
use dacapo_store::parts::Expanded;
use dacapo_store::{
    ENV_FILE, InputGuard, Journal, Levels, NewBaselines, Operation, Scenario, Secrets, Transaction,
    VERSION_FILE, answers, record_in,
};
use dacapo_target::{NoPicture, Origin, Target};

use crate::entry::{entry, step_of};
use crate::late_secrets::{JournalMasker, LateSecrets, Retyping, baseline_warning, is_compared};
use crate::middle::NewSteps;
use crate::outside::mask_late;

const EDITED_MEANWHILE: &str = "the record was edited during the capture, which has replaced its \
    steps; `mkodt --undo` brings back the edited one";

/// A longer caption is cut: it only helps a reader.
const LONGEST_LABEL: usize = 200;

/// The baseline of a picture checkpoint, not yet written.
pub struct NewPicture {
    /// Where it belongs.
    pub path: PathBuf,
    /// The file's bytes.
    pub png: Vec<u8>,
}

/// The part of a scenario that a capture goes on from, as a replay that stopped early has gathered
/// it.
#[derive(Default)]
pub struct Head {
    /// The interactions that have been replayed.
    pub interactions: Vec<Interaction>,
    /// The parts that are among them.
    pub parts: Expanded,
    /// Their effects. `None` if the scenario keeps none.
    pub effects: Option<Baseline>,
    /// The pictures that have no baseline yet.
    pub pictures: Vec<NewPicture>,
    /// What the application has asked, and been told.
    pub answers: Answers,
    /// `None` unless only new steps are wanted, for the middle of the record.
    pub middle: Option<Middle>,
    /// The time on the application's clock.
    pub time: u64,
}

impl Head {
    /// The head of a new scenario that keeps effects. The target as it now is has started up.
    pub fn watching(target: &mut impl Target, scenario: &Scenario) -> Self {
        target.settle();
        let made = target.take_effects(&|text| scenario.mask(text));
        let mut baseline = Baseline::default();
        baseline.add_start_up(&start_up_lines(made));
        Self {
            effects: Some(baseline),
            ..Self::default()
        }
    }
}

/// What a capture that has replaced its scenario's files has to tell.
pub(crate) struct Sealed {
    pub(crate) count: u64,
    pub(crate) remark: Option<String>,
    pub(crate) warnings: Vec<String>,
}

/// A capture that is under way. The scenario's own files stay untouched until it is sealed.
pub struct Capture {
    pub(crate) scenario: Scenario,
    journal: Journal,
    parts: Expanded,
    masker: JournalMasker,
    inputs: InputGuard,
    /// The highest number among the IDs. After a head with deleted steps it is above `count`.
    serial: u64,
    count: u64,
    /// Whether the person has done more than resize and close windows.
    has_content: bool,
    /// The entry that was journalled last, unless it has been retracted.
    last: Option<Interaction>,
    /// The journal ends with a clock entry. Any later entry carries its own time, and replaces it.
    ends_with_clock: bool,
    effects: Option<Baseline>,
    pictures: Vec<NewPicture>,
    answers: Answers,
    retypings: Vec<Retyping>,
    /// The nodes whose passwords a replay compares before it can find them there.
    found_late: Vec<String>,
    picture_warnings: Vec<String>,
    /// `None` if the capture is to replace the scenario's files.
    new_steps: Option<NewSteps>,
}

impl Capture {
    /// Starts the scenario's journal, with the interactions of `head` in it.
    pub fn start(scenario: Scenario, head: Head) -> Result<Self, Failure> {
        let mut journal = Journal::create(scenario.folder()).map_err(unwritable)?;
        let mut serial = 0;
        for interaction in &head.interactions {
            journal.write(interaction).map_err(unwritable)?;
        }
        let includes = head.parts.inclusions().iter().map(|it| &it.entry);
        for interaction in head.interactions.iter().chain(includes) {
            if let Id::Serial(number) = interaction.id {
                serial = serial.max(number);
            }
        }
        for exchange in &head.answers.exchanges {
            let written = journal.write_exchange(exchange);
            written.map_err(|error| unwritable(error.into()))?;
        }
        let exchanges = head.answers.exchanges.len();
        Ok(Self {
            new_steps: head
                .middle
                .map(|it| NewSteps::new(it, head.time, exchanges)),
            scenario,
            journal,
            parts: head.parts,
            masker: JournalMasker::default(),
            inputs: InputGuard::default(),
            serial,
            count: head.interactions.len() as u64,
            has_content: !head.interactions.is_empty(),
            last: None,
            ends_with_clock: false,
            effects: head.effects,
            pictures: head.pictures,
            answers: head.answers,
            retypings: Vec::new(),
            found_late: Vec::new(),
            picture_warnings: Vec::new(),
        })
    }

    /// How many entries have been confirmed.
    pub(crate) fn count(&self) -> u64 {
        self.count
    }

    /// Whether the person says when it is over, as old steps will follow.
    pub(crate) fn is_of_middle(&self) -> bool {
        self.new_steps.is_some()
    }

    fn next_id(&self) -> Id {
        Id::Serial(self.serial + 1)
    }

    /// The moment of the entry that is being journalled, or else of the next.
    pub(crate) fn next_step(&self) -> Moment {
        Moment::Step(self.next_id())
    }

    /// The entry that was journalled last.
    pub(crate) fn last(&self) -> Option<&Interaction> {
        self.last.as_ref()
    }

    /// Masks the passwords that the target has found in its fields.
    pub(crate) fn learn_passwords(&mut self, target: &mut impl Target) {
        for (node, password) in target.take_passwords() {
            if self.scenario.secrets.add_found(&node, &password)
                && is_compared(&password, self.effects.as_ref(), &self.answers)
            {
                self.found_late.push(node);
            }
        }
    }

    /// Takes effect when the capture is sealed. `node` is the name of the field.
    pub(crate) fn retype(&mut self, node: &str, retyping: Retyping) {
        // The record now asks for the variable by itself.
        self.found_late.retain(|it| it != node);
        self.retypings.push(retyping);
    }

    /// Journals what the application has asked, or is about to be told.
    pub(crate) fn write_exchange(&mut self, exchange: Exchange) -> Result<(), Failure> {
        let written = self.journal.write_exchange(&exchange);
        written.map_err(|error| unwritable(error.into()))?;
        self.answers.exchanges.push(exchange);
        let secrets = &self.scenario.secrets;
        let masked = self
            .masker
            .catch_up(&mut self.journal, &self.answers, secrets);
        masked.map_err(|error| unwritable(error.into()))
    }

    /// Journals an entry before any handler runs for it, so that the journal of a crash ends with
    /// the step that crashed. [`confirm`](Self::confirm) or [`retract`](Self::retract) follows.
    pub(crate) fn write<T: Target>(
        &mut self,
        target: &T,
        node: T::Node,
        event: &str,
        time: u64,
        data: Vec<Datum>,
    ) -> Result<(), WriteError> {
        let mut interaction = self.next_entry(target, node, event, data);
        interaction.time = Some(time);
        self.write_entry(interaction)
    }

    pub(crate) fn next_entry<T: Target>(
        &self,
        target: &T,
        node: T::Node,
        event: &str,
        data: Vec<Datum>,
    ) -> Interaction {
        entry(target, &self.scenario, self.next_id(), node, event, data)
    }

    pub(crate) fn write_entry(&mut self, mut interaction: Interaction) -> Result<(), WriteError> {
        if let Some(label) = &mut interaction.label {
            let start: String = label.chars().take(LONGEST_LABEL).collect();
            *label = start.into();
        }
        if self.ends_with_clock {
            self.ends_with_clock = false;
            self.journal.retract()?;
        }
        self.journal.write(&interaction)?;
        self.inputs.add_captured(&interaction, &self.scenario);
        self.ends_with_clock = interaction.kind() == EntryKind::Clock;
        self.last = Some(interaction);
        Ok(())
    }

    /// Takes back the last entry, which its widget has refused.
    pub(crate) fn retract(&mut self) -> Result<(), WriteError> {
        self.last = None;
        Ok(self.journal.retract()?)
    }

    /// Keeps the last entry, with all that has changed since the one before. Gives it in plain
    /// words.
    pub(crate) fn confirm(&mut self, target: &mut impl Target) -> String {
        let Some(interaction) = &self.last else {
            return String::new();
        };
        self.serial += 1;
        self.count += 1;
        self.ends_with_clock = false;
        let is_by_person = target.origin(&interaction.event) == Origin::Person;
        let is_arrival = interaction.kind() == EntryKind::Arrival;
        self.has_content |= is_by_person && !is_arrival && !interaction.closes_window();

        if let Some(new) = &mut self.new_steps {
            new.steps.push(interaction.clone());
        }

        let words = step_of(target, interaction).words;
        if let Some(baseline) = &mut self.effects {
            let effects = target.take_effects(&|text| self.scenario.mask(text));
            baseline.add(
                interaction.id.clone(),
                words.clone(),
                &effect_lines(&effects),
            );
        }
        words
    }

    /// Draws the baseline of the next entry, a picture checkpoint, and gives that entry's data.
    pub(crate) fn take_picture<T: Target>(
        &mut self,
        target: &T,
        node: T::Node,
        tolerance: f64,
        masked: &[T::Node],
    ) -> Result<Vec<Datum>, NoPicture> {
        let picture = target.picture(node, masked)?;
        let name = self.next_id().to_string();
        if let Some(warning) = picture.warning() {
            self.picture_warnings.push(format!("{name}: {warning}"));
        }
        self.pictures.push(NewPicture {
            path: self.scenario.baseline(&format!("{name}.png")),
            png: png::encode(&picture),
        });

        let mut data = vec![name.as_str().into(), Datum::Double(tolerance)];
        for node in masked {
            data.push(target.path(*node).as_str().into());
        }
        Ok(data)
    }

    /// What the person should know as the capture starts.
    pub(crate) fn opening_warning(&self) -> Option<String> {
        let earlier = self.journal.earlier()?.display();
        Some(format!(
            "the journal of an earlier capture is now {earlier}"
        ))
    }

    /// Puts back the test data that the person has saved over, and gives the warnings for that.
    pub(crate) fn put_back_inputs(&mut self) -> Vec<String> {
        let inputs = mem::take(&mut self.inputs);
        let mut warnings = Vec::from_iter(inputs.disturbance());
        warnings.extend(inputs.put_back());
        warnings
    }

    /// Replaces the scenario's files.
    pub(crate) fn seal(mut self, target: &mut impl Target) -> Result<Sealed, Failure> {
        // A timer has ended the application, so a replay needs the time at which it fired.
        if self.ends_with_clock && (target.has_ended() || !self.is_of_middle()) {
            self.confirm(target);
        }
        if let Some(new) = self.new_steps.take() {
            return self.seal_middle(new, target);
        }
        let record = record_in(self.scenario.folder());
        if let Some(failure) = self.emptiness(&record) {
            // The next capture would take a journal that is left for somebody's work.
            let _ = self.journal.discard();
            return Err(failure);
        }

        let journal = self.journal.path().display();
        let note = format!("the earlier record is untouched, and the journal is {journal}");
        let levels = Levels::from_iter(target.levels());
        let replaced = self.replace_files(&record, &levels);
        replaced.map_err(|error| unwritable(error).noting(note))
    }

    /// Writes only the new steps, and leaves the scenario as it is.
    fn seal_middle(mut self, mut new: NewSteps, target: &impl Target) -> Result<Sealed, Failure> {
        new.drop_closing(target, &mut self.answers);
        if !new.has_content(target) {
            let _ = self.journal.discard();
            let advice = "The record is untouched. To drop a step, use `recordtools -Delete`.";
            return Err(Failure::new(codes::RECORD, "nothing was captured", advice));
        }
        for retyping in &self.retypings {
            retyping.revise_answers(&mut self.answers);
            for step in &mut new.steps {
                retyping.revise_entry(step);
            }
        }
        let secrets = mask_late(&mut self.answers, &self.scenario.secrets);
        let mut late = LateSecrets::new(&self.scenario.secrets, &secrets);
        for step in &mut new.steps {
            late.mask(step);
        }

        let note = format!("the journal is {}", self.journal.path().display());
        let not_written = |error| unwritable(error).noting(&note);
        for picture in &self.pictures {
            let written = new.write_picture(&picture.path, &picture.png);
            written.map_err(|error| not_written(error.into()))?;
        }
        new.write(self.answers).map_err(not_written)?;
        // The steps are safe, and a journal too many harms nothing.
        let _ = self.journal.discard();

        let mut warnings = Vec::from_iter(late.warning());
        warnings.extend(self.found_late.iter().map(|node| needs_variable(node)));
        warnings.extend(self.picture_warnings);
        Ok(Sealed {
            count: new.steps.len() as u64,
            remark: None,
            warnings,
        })
    }

    /// The failure of a capture that has too little to replace `record` with.
    fn emptiness(&self, record: &Path) -> Option<Failure> {
        let advice = if self.count == 0 {
            "The application ended before any input. The earlier record, if any, is untouched."
        } else if !self.has_content && is_longer_than(record, self.count) {
            // That is how a person gets out of the capture of the wrong test.
            "The window was only closed, so the earlier record is untouched. \
             To replace it with that one step, remove it first."
        } else {
            return None;
        };
        Some(Failure::new(codes::RECORD, "nothing was captured", advice))
    }

    fn replace_files(mut self, record: &Path, levels: &Levels) -> Result<Sealed, WriteError> {
        let mut baselines = NewBaselines::default();
        for picture in self.pictures {
            baselines.add_picture(picture.path, picture.png);
        }
        for retyping in &self.retypings {
            retyping.revise_answers(&mut self.answers);
            if let Some(effects) = &mut self.effects {
                retyping.revise_effects(effects);
            }
        }
        let secrets = mask_late(&mut self.answers, &self.scenario.secrets);
        let mut in_baseline = None;
        if let Some(mut effects) = self.effects {
            // The earlier effects were taken before the last password was known.
            effects.mask(|text| secrets.mask(text));
            in_baseline = baseline_warning(&effects, &self.scenario.secrets);
            baselines.add_effects(self.scenario.baseline("effects"), &effects);
        }

        let answers_file = answers::path_of(record);
        if self.answers != Answers::default() {
            baselines.add_answers(answers_file.clone(), &self.answers);
        }
        let own = self.parts.keep_own(&mut baselines);
        own.map_err(std::io::Error::other)?;
        let has_answers = baselines.bytes(&answers_file).is_some();

        let operation = Operation::undoable(&format!("the capture of {}", self.scenario.name()));
        let mut transaction = Transaction::begin(&operation, &[record])?;
        baselines.stage(&mut transaction)?;
        if !has_answers {
            answers::clear(&mut transaction, &answers_file)?;
        }
        let folder = self.scenario.folder();
        // A capture changes no folder, so a file that is there stays as the person wrote it.
        let env_file = folder.join(ENV_FILE);
        if !env_file.exists() {
            transaction.write(&env_file, self.scenario.folders.text().as_bytes())?;
        }
        transaction.write(&folder.join(VERSION_FILE), levels.text(folder).as_bytes())?;
        let mut late = LateSecrets::new(&self.scenario.secrets, &secrets);
        let is_edited = self.journal.is_record_edited();
        let has_replaced = self.journal.seal(&self.parts, transaction, |entry| {
            for retyping in &self.retypings {
                retyping.revise_entry(entry);
            }
            late.mask(entry);
        })?;
        let mut warnings = Vec::from_iter(late.warning().or(in_baseline));
        warnings.extend(self.found_late.iter().map(|node| needs_variable(node)));
        warnings.extend(self.picture_warnings.iter().cloned());
        if is_edited && has_replaced {
            warnings.push(EDITED_MEANWHILE.to_owned());
        }
        let remark = "`mkodt --undo` brings back the earlier record";
        Ok(Sealed {
            count: self.count,
            remark: has_replaced.then(|| remark.to_owned()),
            warnings,
        })
    }

    /// Adds to a failure where it happened, and how to see it again.
    pub(crate) fn explain(&self, target: &impl Target, mut failure: Failure) -> Failure {
        failure.step = self.last.as_ref().map(|last| step_of(target, last));
        let again = format!(
            "mkodt -s {} --record {}",
            self.scenario.name(),
            self.journal.path().display()
        );
        let note = format!("the earlier record is untouched; the journal replays with `{again}`");
        failure
            .noting(note)
            .masked(|text| self.scenario.secrets.mask(text))
    }
}

fn needs_variable(node: &str) -> String {
    format!(
        "the password in {node} is masked in steps before that field had it, so a replay needs it \
         in {}",
        Secrets::variable(node)
    )
}

/// Whether a record has more interactions than this. A damaged one may have.
fn is_longer_than(record: &Path, count: u64) -> bool {
    let length = Reader::open(record).and_then(Reader::verify);
    length.map_or(record.exists(), |length| length > count)
}

pub(crate) fn unwritable(error: WriteError) -> Failure {
    Failure::new(
        codes::RECORD,
        format!("cannot write the record: {error}"),
        "Make room, or mend the rights of the scenario's folder.",
    )
}
