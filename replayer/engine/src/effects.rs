//! Comparing each interaction's effects with the baseline, or gathering a new one.

use std::collections::VecDeque;
use std::io;
use std::path::PathBuf;

use dacapo_format::{Baseline, Block, Id, Interaction};
use dacapo_model::{Application, Watcher};
use dacapo_protocol::{Failure, Request, codes};
use dacapo_store::{BaselineError, Scenario, baselines, record_file};
use foldhash::{HashMap, HashMapExt};
use similar::{Algorithm, ChangeTag, capture_diff_slices};

/// A message shows so many differing lines on each side.
const SHOWN: usize = 8;
const LONGEST_LINE: usize = 240;
const UPDATE: &str = "Mend the application. If the change is meant, run the test again with --update, or with --heal if nodes were only renamed.";

pub(crate) struct Effects {
    pub(crate) watcher: Watcher,
    pub(crate) path: PathBuf,
    /// `None` when nothing is compared.
    expected: Option<Expected>,
    /// `None` when nobody will write it.
    pub(crate) gathered: Option<Baseline>,
}

/// The blocks that no interaction has claimed yet.
struct Expected {
    blocks: VecDeque<Block>,
    /// How many each ID has, so that only a record and a baseline that differ in order cost a search.
    /// They are counted when an interaction first lacks the next block.
    counts: Option<HashMap<Id, usize>>,
}

impl Expected {
    fn new(baseline: Baseline) -> Self {
        Self {
            blocks: baseline.blocks.into(),
            counts: None,
        }
    }

    fn take(&mut self, id: &Id) -> Option<Block> {
        if self.counts.is_none() && self.blocks.front()?.id == *id {
            return self.blocks.pop_front();
        }
        let counts = self.counts.get_or_insert_with(|| {
            let mut counts = HashMap::with_capacity(self.blocks.len());
            self.blocks
                .iter()
                .for_each(|block| *counts.entry(block.id.clone()).or_default() += 1);
            counts
        });
        *counts.get_mut(id).filter(|count| **count > 0)? -= 1;
        self.blocks
            .remove(self.blocks.iter().position(|block| block.id == *id)?)
    }
}

impl Effects {
    /// `None` if neither a baseline nor a trace needs them. A record that is not the scenario's own may have no baseline.
    pub(crate) fn start(
        app: &mut dyn Application,
        scenario: &Scenario,
        request: &Request,
        remarks: &mut Vec<String>,
    ) -> Result<Option<Self>, Failure> {
        if !request.effects && request.trace.is_none() {
            return Ok(None);
        }
        // A replay that stops early checks nothing: it gathers effects for the capture that may follow.
        let is_gathering = request.update || request.stop.is_some();
        let other = request
            .record
            .as_deref()
            .map(|record| baselines::path_of(&record_file(record)));
        let path = other.unwrap_or_else(|| scenario.baseline("effects"));
        let is_missing = |error: &BaselineError| matches!(error, BaselineError::Io(error) if error.kind() == io::ErrorKind::NotFound);
        let expected = match (request.effects && !is_gathering)
            .then(|| baselines::read(&path))
            .transpose()
        {
            Ok(baseline) => baseline.map(Expected::new),
            Err(error) if is_missing(&error) && request.record.is_some() => {
                remarks.push(format!(
                    "effects were not compared, as there is no {}",
                    path.display()
                ));
                None
            }
            Err(error) => {
                let cause = if is_missing(&error) {
                    "the effects baseline is missing"
                } else {
                    "the effects baseline cannot be read"
                };
                return Err(Failure::new(
                    codes::DIFFERENT,
                    cause,
                    "To write it, run the test again with --update.",
                )
                .comparing(path.display(), error));
            }
        };
        let gathered = (request.effects && is_gathering).then(Baseline::default);
        Ok(Some(Self {
            watcher: Watcher::new(app, &|text| scenario.mask(text)),
            path,
            expected,
            gathered,
        }))
    }

    pub(crate) fn observe(
        &mut self,
        app: &mut dyn Application,
        scenario: &Scenario,
    ) -> Vec<String> {
        self.watcher.effects(app, &|text| scenario.mask(text))
    }

    pub(crate) fn follow(
        &mut self,
        interaction: &Interaction,
        found: &[String],
    ) -> Result<(), Failure> {
        if let Some(gathered) = &mut self.gathered
            && !found.is_empty()
        {
            gathered.add(
                interaction.id.clone(),
                interaction.words(dacapo_format::sentence),
                found,
            );
        }
        let Some(block) = self
            .expected
            .as_mut()
            .map(|expected| expected.take(&interaction.id))
        else {
            return Ok(());
        };
        let (expected, found) = (
            || block.iter().flat_map(Block::effects),
            || found.iter().map(|line| line.trim()),
        );
        if expected().eq(found()) {
            return Ok(());
        }
        let (expected, found): (Vec<_>, Vec<_>) = (expected().collect(), found().collect());
        let failure = Failure::new(
            codes::DIFFERENT,
            "the effects differ from the baseline",
            UPDATE,
        );
        let [lost, new] =
            [ChangeTag::Delete, ChangeTag::Insert].map(|side| differing(&expected, &found, side));
        Err(failure
            .comparing(lost, new)
            .noting(format!("the baseline is {}", self.path.display())))
    }

    /// An error if the baseline has effects that no interaction claimed.
    pub(crate) fn verify_all_seen(&self) -> Result<(), Failure> {
        let Some(Block { id, .. }) = self
            .expected
            .as_ref()
            .and_then(|expected| expected.blocks.front())
        else {
            return Ok(());
        };
        let failure = Failure::new(
            codes::DIFFERENT,
            "the effects baseline does not fit the record",
            UPDATE,
        );
        Err(failure.comparing(
            format!("an interaction {id}, for which it has effects"),
            "none in the record",
        ))
    }
}

/// The lines that only one side has. A line of a long value comes under the name of its property.
fn differing(expected: &[&str], found: &[&str], side: ChangeTag) -> String {
    let operations = capture_diff_slices(Algorithm::Myers, expected, found);
    let changes = operations
        .iter()
        .flat_map(|operation| operation.iter_changes(expected, found));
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
    let mut shown: Vec<String> = lines
        .iter()
        .take(SHOWN)
        .map(|line| line.chars().take(LONGEST_LINE).collect())
        .collect();
    match lines.len() {
        0 => shown.push("no such effect".to_owned()),
        count if count > SHOWN => shown.push(format!("and {} more lines", count - SHOWN)),
        _ => {}
    }
    shown.join("\n")
}
