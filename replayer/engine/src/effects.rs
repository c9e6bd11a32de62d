//! Comparing each interaction's effects with the baseline, or gathering a new one.

use std::io;

use dacapo_format::{Baseline, BaselineError, Interaction, Scenario};
use dacapo_model::{Application, Watcher};
use dacapo_results::{Failure, Request, codes};
use similar::{Algorithm, ChangeTag, capture_diff_slices};

pub(crate) const SUFFIX: &str = "effects";
/// A message shows so many differing lines on each side.
const SHOWN: usize = 8;
const LONGEST_LINE: usize = 240;
const UPDATE: &str = "Mend the application or, if the change is meant, accept it with `mkodt --update`.";

pub(crate) struct Effects {
    pub(crate) watcher: Watcher,
    /// `None` when nothing is compared.
    expected: Option<Baseline>,
    /// `None` when nobody will write it.
    pub(crate) gathered: Option<Baseline>,
}

impl Effects {
    /// `None` if neither a baseline nor a trace needs them.
    pub(crate) fn start(
        app: &mut dyn Application,
        scenario: &Scenario,
        request: &Request,
        is_gathering: bool,
    ) -> Result<Option<Self>, Failure> {
        if !request.effects && request.trace.is_none() {
            return Ok(None);
        }
        let path = scenario.baseline(SUFFIX);
        let expected =
            (request.effects && !is_gathering).then(|| Baseline::read(&path)).transpose().map_err(|error| {
                let is_missing = matches!(&error, BaselineError::Io(error) if error.kind() == io::ErrorKind::NotFound);
                let cause =
                    if is_missing { "the effects baseline is missing" } else { "the effects baseline cannot be read" };
                Failure::new(codes::DIFFERENT, cause, "Write it with `mkodt --update`.")
                    .comparing(path.display(), error)
            })?;
        let gathered = (request.effects && is_gathering).then(Baseline::default);
        Ok(Some(Self { watcher: Watcher::new(app, &|text| scenario.mask(text)), expected, gathered }))
    }

    pub(crate) fn observe(&mut self, app: &mut dyn Application, scenario: &Scenario) -> Vec<String> {
        self.watcher.effects(app, &|text| scenario.mask(text))
    }

    pub(crate) fn follow(
        &mut self,
        interaction: &Interaction,
        found: &[String],
        scenario: &Scenario,
    ) -> Result<(), Failure> {
        if let Some(gathered) = &mut self.gathered {
            gathered.add(interaction, found);
        }
        let Some(expected) = self.expected.as_mut().map(|baseline| baseline.take(&interaction.id)) else {
            return Ok(());
        };
        let [expected, found] =
            [&expected, found].map(|lines| lines.iter().map(|line| line.trim()).collect::<Vec<_>>());
        if expected == found {
            return Ok(());
        }
        let failure = Failure::new(codes::DIFFERENT, "the effects differ from the baseline", UPDATE);
        let [lost, new] = [ChangeTag::Delete, ChangeTag::Insert].map(|side| differing(&expected, &found, side));
        Err(failure.comparing(lost, new).noting(format!("the baseline is {}", scenario.baseline(SUFFIX).display())))
    }

    /// An error if the baseline has effects that no interaction claimed.
    pub(crate) fn verify_all_seen(&self) -> Result<(), Failure> {
        let Some(id) = self.expected.as_ref().and_then(Baseline::first_left) else { return Ok(()) };
        let failure = Failure::new(codes::DIFFERENT, "the effects baseline does not fit the record", UPDATE);
        Err(failure.comparing(format!("an interaction {id}, for which it has effects"), "none in the record"))
    }
}

/// The lines that only one side has. A line of a long value comes under the name of its property.
fn differing(expected: &[&str], found: &[&str], side: ChangeTag) -> String {
    let operations = capture_diff_slices(Algorithm::Myers, expected, found);
    let changes = operations.iter().flat_map(|operation| operation.iter_changes(expected, found));
    let (mut lines, mut heading) = (Vec::new(), None);
    for change in changes.filter(|change| [ChangeTag::Equal, side].contains(&change.tag())) {
        let line = change.value();
        if change.tag() == side {
            lines.extend(heading.take().filter(|_| line.starts_with(['+', '-'])));
            lines.push(line);
        } else if line.ends_with(':') {
            heading = Some(line);
        }
    }
    let mut shown: Vec<String> =
        lines.iter().take(SHOWN).map(|line| line.chars().take(LONGEST_LINE).collect()).collect();
    match lines.len() {
        0 => shown.push("no such effect".to_owned()),
        count if count > SHOWN => shown.push(format!("and {} more lines", count - SHOWN)),
        _ => {}
    }
    shown.join("\n")
}
