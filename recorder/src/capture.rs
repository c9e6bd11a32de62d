//! Writing down what a person does.

use std::path::{Path, PathBuf};

use dacapo_format::{Baseline, Datum, EntryKind, Id, Interaction, StatusWord, WriteError};
use dacapo_model::{Application, Content, Input, NodeId, Value, Watcher};
use dacapo_protocol::{Failure, Step, codes};
use dacapo_store::{Access, Journal, Levels, NewFile, Scenario, Secrets};
use dacapo_view::Screen;

/// A longer caption is cut: it only helps a reader.
const LONGEST_LABEL: usize = 200;

/// The journal of a capture, and the baselines that will go with it.
pub struct Capture {
    scenario: Scenario,
    journal: Journal,
    serial: u64,
    count: u64,
    /// The journal ends with a clock entry, which any other replaces.
    ends_with_clock: bool,
    last: Option<Interaction>,
    effects: Option<(Watcher, Baseline)>,
    pictures: Vec<(PathBuf, Vec<u8>)>,
    pub(crate) warnings: Vec<String>,
}

impl Capture {
    /// Starts a journal that holds the `earlier` interactions, which have been replayed, and with their `effects`.
    pub fn start(
        scenario: Scenario,
        earlier: &[Interaction],
        effects: Option<(Watcher, Baseline)>,
    ) -> Result<Self, Failure> {
        let mut journal = Journal::create(scenario.folder()).map_err(unwritable)?;
        earlier
            .iter()
            .try_for_each(|interaction| journal.write(interaction))
            .map_err(unwritable)?;
        let serials = earlier.iter().filter_map(|interaction| {
            if let Id::Serial(serial) = interaction.id {
                Some(serial)
            } else {
                None
            }
        });
        let (serial, count) = (serials.max().unwrap_or(0), earlier.len() as u64);
        let (last, pictures, warnings) = Default::default();
        Ok(Self {
            scenario,
            journal,
            serial,
            count,
            ends_with_clock: false,
            last,
            effects,
            pictures,
            warnings,
        })
    }

    /// Adds the baselines that the earlier interactions lack, each with its path.
    #[must_use]
    pub fn with_pictures(self, pictures: Vec<(PathBuf, Vec<u8>)>) -> Self {
        Self { pictures, ..self }
    }

    pub(crate) fn count(&self) -> u64 {
        self.count
    }

    pub(crate) fn mask(&self, text: String) -> String {
        self.scenario.mask(text)
    }

    pub(crate) fn places(&self, content: Content) -> Vec<(String, PathBuf)> {
        let caption = |variable| match variable {
            "ADL_ODT_IN" => "InputData",
            "ADL_ODT_OUT" => "Output",
            "ADL_ODT_TMP" => "Temporary",
            other => other,
        };
        self.scenario
            .folders
            .places(access(content))
            .map(|(variable, place)| (caption(variable).to_owned(), place.to_owned()))
            .collect()
    }

    /// The data to record for an input, and the input that a replay will make of them, which is the one to deliver.
    pub(crate) fn translate(
        &mut self,
        app: &dyn Application,
        target: NodeId,
        input: &Input,
    ) -> Result<(Vec<Datum>, Input), String> {
        let node = &app.tree()[target];
        let (mut data, mut delivered) = (Vec::new(), Input::new(input.event()));
        for (index, value) in input.data().iter().enumerate() {
            let (datum, value) = match (value, node.widget().content()) {
                (Value::Text(text), content)
                    if index > 0 || text.is_empty() || content == Content::Plain =>
                {
                    (Datum::Char(text.clone()), value.clone())
                }
                (Value::Text(password), Content::Secret) => {
                    (self.store_secret(node.name(), password), value.clone())
                }
                (Value::Text(path), content) => self
                    .store_path(path, access(content))
                    .map_err(|error| error.to_string())?,
                (Value::Int(number), _) => (Datum::from(*number), value.clone()),
                (Value::Real(number), _) => (Datum::Double(*number), value.clone()),
                _ => return Err("a record cannot hold this kind of value".to_owned()),
            };
            data.push(datum);
            delivered = delivered.with(value);
        }
        Ok((data, delivered))
    }

    fn store_secret(&mut self, name: &str, password: &str) -> Datum {
        if self.scenario.secrets.clashes(name, password) {
            self.warnings.push(format!(
                "{} stands for two different passwords, and a replay will type the same one each time",
                Secrets::variable(name)
            ));
        }
        self.scenario.secrets.store(name, password).as_str().into()
    }

    fn store_path(
        &self,
        path: &str,
        access: Access,
    ) -> Result<(Datum, Value), dacapo_store::PathError> {
        let stored = self.scenario.folders.store(Path::new(path), access)?;
        let resolved = self.scenario.folders.resolve(&stored, access)?;
        Ok((stored.as_str().into(), (*resolved.to_string_lossy()).into()))
    }

    /// Journals an entry, before any handler runs for it. [`confirm`](Self::confirm) or [`retract`](Self::retract) follows.
    pub(crate) fn write(
        &mut self,
        app: &dyn Application,
        target: NodeId,
        event: &str,
        time: u64,
        data: Vec<Datum>,
    ) -> Result<(), WriteError> {
        let (tree, status) = (app.tree(), app.tree().status(target));
        let widget = tree[target].widget();
        let mut interaction =
            Interaction::new(Id::Serial(self.serial + 1), &tree.path(target), event);
        interaction.time = Some(time);
        let label = widget
            .label()
            .filter(|label| !label.is_empty())
            .map(|label| self.mask(label.to_owned()));
        interaction.label =
            label.map(|label| label.chars().take(LONGEST_LABEL).collect::<String>().into());
        interaction.data = [
            widget.class().into(),
            StatusWord::new(status.shown, status.enabled).into(),
        ]
        .into_iter()
        .chain(data)
        .collect();
        if std::mem::replace(&mut self.ends_with_clock, false) {
            self.journal.retract()?;
        }
        self.journal.write(&interaction)?;
        (self.ends_with_clock, self.last) =
            (interaction.kind() == EntryKind::Clock, Some(interaction));
        Ok(())
    }

    pub(crate) fn retract(&mut self) -> Result<(), WriteError> {
        self.last = None;
        Ok(self.journal.retract()?)
    }

    /// Keeps the last entry, with all that has changed since the one before. Gives it in plain words.
    pub(crate) fn confirm(&mut self, app: &mut dyn Application) -> String {
        let Some(interaction) = &self.last else {
            return String::new();
        };
        (self.serial, self.count, self.ends_with_clock) = (self.serial + 1, self.count + 1, false);
        if let Some((watcher, baseline)) = &mut self.effects {
            baseline.add(
                interaction.id.clone(),
                interaction.words(dacapo_format::sentence),
                &watcher.effects(app, &|text| self.scenario.mask(text)),
            );
        }
        interaction.words(dacapo_format::sentence)
    }

    /// Draws a checkpoint's baseline, and gives the checkpoint's data.
    pub(crate) fn take_picture(
        &mut self,
        app: &dyn Application,
        node: NodeId,
        tolerance: f64,
        masked: &[NodeId],
    ) -> Result<Vec<Datum>, String> {
        let picture = Screen::default()
            .picture(app, node, masked)
            .map_err(|error| error.to_string())?;
        let name = Id::Serial(self.serial + 1).to_string();
        self.pictures.push((
            self.scenario.baseline(&format!("{name}.png")),
            picture.to_png(),
        ));
        let masks = masked.iter().map(|id| app.tree().path(*id).as_str().into());
        Ok([name.as_str().into(), Datum::Double(tolerance)]
            .into_iter()
            .chain(masks)
            .collect())
    }

    /// Replaces the scenario's files, the record last.
    pub(crate) fn seal(mut self, app: &mut dyn Application) -> Result<u64, Failure> {
        if self.ends_with_clock {
            self.confirm(app);
        }
        if self.count == 0 {
            return Err(Failure::new(
                codes::RECORD,
                "nothing was captured",
                "The application ended before any input. The earlier record, if any, is untouched.",
            ));
        }
        let (scenario, journal) = (&self.scenario, self.journal);
        let replace = || {
            self.pictures
                .iter()
                .try_for_each(|(path, png)| NewFile::replace(path, png))?;
            self.effects.iter().try_for_each(|(_, baseline)| {
                dacapo_store::baselines::write(baseline, &scenario.baseline("effects"))
            })?;
            scenario.folders.write(scenario.folder())?;
            Levels::from_iter(app.tree().levels()).write(scenario.folder())?;
            journal.seal()
        };
        replace().map(|()| self.count).map_err(unwritable)
    }

    /// Adds to a failure where it happened, and how to see it again.
    pub(crate) fn explain(&self, mut failure: Failure) -> Failure {
        failure.step = self.last.as_ref().map(|it| {
            Step::new(
                &it.id,
                it.path.clone(),
                &it.event,
                it.words(dacapo_format::sentence),
            )
        });
        let again = format!(
            "mkodt -s {} --record {}",
            self.scenario.name(),
            self.journal.path().display()
        );
        failure
            .noting(format!(
                "the earlier record is untouched; the journal replays with `{again}`"
            ))
            .masked(|text| self.scenario.secrets.mask(text))
    }
}

fn access(content: Content) -> Access {
    if content == Content::PathToWrite {
        Access::Write
    } else {
        Access::Read
    }
}

pub(crate) fn unwritable(error: WriteError) -> Failure {
    Failure::new(
        codes::RECORD,
        format!("cannot write the record: {error}"),
        "Make room, or mend the rights of the scenario's folder.",
    )
}
