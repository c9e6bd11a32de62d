//! Where new steps go in a record, and the record that has them.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use dacapo_format::answers::{Moment, Verb};
use dacapo_format::{Id, Interaction};
use dacapo_protocol::Middle;
use dacapo_store::baselines;
use dacapo_store::parts::Expanded;

use super::new_input::NewInput;
use crate::run::config::Place;
use crate::upkeep::draft::Draft;
use crate::upkeep::error::UpkeepError;
use crate::upkeep::exchanges::ByStep;
use crate::upkeep::steps;
use crate::upkeep::whole::Whole;

/// What a person may type for the place before the first step, beside the ID of its block.
const START: &str = "start";

#[derive(Debug, thiserror::Error)]
pub(super) enum CutError {
    #[error("the record has no interaction {0}")]
    NoStep(String),
    #[error("{0} comes after {1}")]
    Backwards(String, String),
    #[error("{0} and {1} are written in different records, so replace them one after the other")]
    TwoRecords(String, String),
    #[error("{0} stands for a whole part; name its steps, as in {1}")]
    WholePart(String, Id),
}

/// The old steps that go, in the whole of a scenario and its parts. For an insertion there are none.
#[derive(Clone)]
pub(super) struct Cut {
    /// The record that the new steps are written in.
    record: PathBuf,
    /// One for each time that the scenario comes by there, the person's own first.
    gaps: Vec<Gap>,
}

#[derive(Clone)]
struct Gap {
    range: Range<usize>,
    /// A step of the record, whose ID says which use of a part this is. `None` for the scenario's own.
    neighbour: Option<Id>,
}

/// A whole with the new steps in it.
pub(super) struct Joined {
    /// Its baseline is the old one.
    pub(super) draft: Draft,
    pub(super) added: Vec<Interaction>,
    pub(super) removed: Vec<Interaction>,
    /// The baselines of the new picture checkpoints, each after its file.
    pub(super) pictures: Vec<(PathBuf, Vec<u8>)>,
    /// What has been done, for the person.
    pub(super) words: String,
}

impl Joined {
    fn unchanged(draft: &Draft) -> Self {
        Self {
            draft: draft.clone(),
            added: Vec::new(),
            removed: Vec::new(),
            pictures: Vec::new(),
            words: String::new(),
        }
    }

    pub(super) fn is_new(&self, step: &Id) -> bool {
        self.added.iter().any(|it| it.id == *step)
    }
}

impl Cut {
    pub(super) fn find(whole: &Whole, place: &Place) -> Result<Self, CutError> {
        let expanded = &*whole.expanded;
        match place {
            Place::After(typed) => Self::after(expanded, typed),
            Place::Instead(typed) => Self::instead(expanded, typed),
        }
    }

    fn after(expanded: &Expanded, typed: &str) -> Result<Self, CutError> {
        let steps = expanded.steps();
        let in_scenario = |kept: usize| {
            let end = end_of_run(expanded, kept, expanded.record(), steps::comes_by_itself);
            Self::in_scenario(expanded, end..end)
        };
        let Some(position) = expanded.position(typed) else {
            if typed.eq_ignore_ascii_case(START) || Id::start_up().is_named(typed) {
                return Ok(in_scenario(0));
            }
            return Err(CutError::NoStep(typed.to_owned()));
        };
        // After a part as a whole, the steps are the scenario's own.
        if !steps[position].id.is_named(typed) {
            return Ok(in_scenario(position + 1));
        }
        // No person could get in before what arrives at once, and its stored answer must not be lost.
        let record = record_at(expanded, position);
        let end = end_of_run(expanded, position + 1, record, steps::comes_by_itself);
        Ok(Self::at(expanded, position, end..end))
    }

    fn instead(expanded: &Expanded, typed: &str) -> Result<Self, CutError> {
        let (first, last) = match typed.split_once("..") {
            Some(ends) if expanded.position(typed).is_none() => ends,
            _ => (typed, typed),
        };
        let start = step_named(expanded, first)?;
        let end = step_named(expanded, last)?;
        if end < start {
            return Err(CutError::Backwards(first.to_owned(), last.to_owned()));
        }
        let ids = |position: usize| steps::id_beside(&expanded.steps()[position].id, 0);
        if ids(start) != ids(end) {
            return Err(CutError::TwoRecords(first.to_owned(), last.to_owned()));
        }
        // What the old input set going goes with it. A stream's items come whatever is done.
        let is_consequence = |step: &Interaction| {
            steps::comes_by_itself(step) && !matches!(step.arrival(), Some((Verb::Item, _)))
        };
        let end = end_of_run(
            expanded,
            end + 1,
            record_at(expanded, start),
            is_consequence,
        );
        Ok(Self::at(expanded, start, start..end))
    }

    fn in_scenario(expanded: &Expanded, range: Range<usize>) -> Self {
        let neighbour = None;
        Self {
            record: expanded.record().to_owned(),
            gaps: vec![Gap { range, neighbour }],
        }
    }

    /// In the record that has the step at `anchor`, wherever the scenario comes by that step.
    fn at(expanded: &Expanded, anchor: usize, range: Range<usize>) -> Self {
        let record = record_at(expanded, anchor);
        if record == expanded.record() {
            return Self::in_scenario(expanded, range);
        }
        let origin = |position| expanded.origin(position).map(|it| (it.record, it.id));
        let others = (0..expanded.steps().len()).filter(|it| *it != anchor);
        let twins = others.filter(|position| origin(*position) == origin(anchor));
        let gap = |position: usize| Gap {
            range: position + range.start - anchor..position + range.end - anchor,
            neighbour: Some(expanded.steps()[position].id.clone()),
        };
        Self {
            record: record.to_owned(),
            gaps: [anchor].into_iter().chain(twins).map(gap).collect(),
        }
    }

    /// Another test's whole, once the new steps are stored. They are those from this number on.
    pub(super) fn seen_from(&self, whole: &Whole, first_number: u64) -> Joined {
        let mut joined = Joined::unchanged(&whole.draft);
        for (position, step) in whole.draft.steps.iter().enumerate() {
            let is_fresh = steps::serial(&step.id).is_some_and(|it| it >= first_number);
            if is_fresh && record_at(&whole.expanded, position) == self.record {
                joined.added.push(step.clone());
            }
        }
        // What it had of its own for a replaced step goes with that.
        let exchanges = ByStep::of(whole.draft.answers.as_deref());
        joined.draft.answers = exchanges.joined(&whole.draft.steps).map(Arc::new);
        joined
    }

    /// The ID of the last step to replay, and what the capture after it is told.
    pub(super) fn request(&self, whole: &Whole, folder: &Path) -> (String, Middle) {
        let steps = &whole.draft.steps;
        let range = self.gaps[0].range.clone();
        let last_kept = steps[..range.start].last();
        let stop = last_kept.map_or_else(Id::start_up, |step| step.id.clone());
        let replaced = steps[range.clone()].iter().map(|it| it.id.to_string());
        let middle = Middle {
            folder: folder.to_owned(),
            replaced: replaced.collect(),
            has_ending: range.end < steps.len() || whole.is_part(),
        };
        (stop.to_string(), middle)
    }

    /// The names of the streams that the replaced steps open.
    pub(super) fn streams<'a>(&self, whole: &'a Whole) -> Vec<&'a str> {
        let replaced = &whole.draft.steps[self.gaps[0].range.clone()];
        let is_replaced = |moment: &Moment| matches!(moment, Moment::Step(id) if replaced.iter().any(|step| step.id == *id));
        let exchanges = whole.draft.answers.iter().flat_map(|it| &it.exchanges);
        let opened = exchanges.filter(|it| it.verb == Verb::Stream && is_replaced(&it.moment));
        opened.map(|it| &*it.label.name).collect()
    }

    /// The old steps with the new in each gap. Those after it keep the pauses that they had.
    pub(super) fn join(&self, whole: &Whole, input: &NewInput) -> Result<Joined, UpkeepError> {
        let mut joined = Joined::unchanged(&whole.draft);
        let mut exchanges = ByStep::of(whole.draft.answers.as_deref());
        let first_number = whole.last_serial() + 1;
        let mut gaps = self.gaps.clone();
        // From the end, so that the places of the others hold.
        gaps.sort_by_key(|gap| std::cmp::Reverse(gap.range.start));
        for gap in gaps {
            let steps = &mut joined.draft.steps;
            let start = time_after(&steps[..gap.range.start]);
            let old_end = time_after(&steps[..gap.range.end]);
            let new = numbered(input, &gap, first_number, start, &mut exchanges);
            let new_end = time_after(&new).max(start);
            for step in &mut steps[gap.range.end..] {
                let later = |time: u64| new_end.saturating_add(time.saturating_sub(old_end));
                step.time = step.time.map(later);
            }
            let removed: Vec<_> = steps.splice(gap.range.clone(), new.clone()).collect();
            joined.words = words(&steps[..gap.range.start], &removed, &new);
            joined.removed.extend(removed);
            joined.added.extend(new);
        }
        joined.draft.answers = exchanges.joined(&joined.draft.steps).map(Arc::new);
        for (number, step) in (first_number..).zip(&input.draft.steps) {
            let name = format!("{}.png", Id::Serial(number));
            let file = baselines::path_of(&self.record).with_extension(name);
            joined
                .pictures
                .extend(input.picture_of(step)?.map(|png| (file, png)));
        }
        Ok(joined)
    }
}

fn record_at(expanded: &Expanded, position: usize) -> &Path {
    let origin = expanded.origin(position);
    origin.map_or(expanded.record(), |origin| origin.record)
}

fn step_named(expanded: &Expanded, typed: &str) -> Result<usize, CutError> {
    let position = expanded.position(typed);
    let position = position.ok_or_else(|| CutError::NoStep(typed.to_owned()))?;
    let id = &expanded.steps()[position].id;
    if !id.is_named(typed) {
        return Err(CutError::WholePart(typed.to_owned(), id.clone()));
    }
    Ok(position)
}

/// The position after the steps from `start` on that pass the test, and are written in `record`.
fn end_of_run(
    expanded: &Expanded,
    start: usize,
    record: &Path,
    test: impl Fn(&Interaction) -> bool,
) -> usize {
    let steps = expanded.steps();
    let is_in_run = |it: &usize| test(&steps[*it]) && record_at(expanded, *it) == record;
    start + (start..steps.len()).take_while(is_in_run).count()
}

/// Where the clock stands after these steps. A hand-written one has no time.
fn time_after(steps: &[Interaction]) -> u64 {
    steps.iter().filter_map(|it| it.time).max().unwrap_or(0)
}

/// The new steps for one gap, with fresh IDs and times from `start` on. Their exchanges are added.
fn numbered(
    input: &NewInput,
    gap: &Gap,
    first_number: u64,
    start: u64,
    exchanges: &mut ByStep,
) -> Vec<Interaction> {
    let mut captured = ByStep::of(input.draft.answers.as_deref());
    let mut own: HashMap<Id, _> = std::mem::take(&mut captured.steps);
    let mut new = Vec::new();
    for (number, mut step) in (first_number..).zip(input.draft.steps.iter().cloned()) {
        let id = match &gap.neighbour {
            Some(neighbour) => steps::id_beside(neighbour, number),
            None => Id::Serial(number),
        };
        if let Some(mut asked) = own.remove(&step.id) {
            for exchange in asked.iter_mut().filter(|it| it.moment != Moment::Timer) {
                exchange.moment = Moment::Step(id.clone());
            }
            exchanges.steps.insert(id.clone(), asked);
        }
        if dacapo_store::parts::picture_name(&step).is_some() {
            let name = step.data.len() - step.arguments().len();
            step.data[name] = Id::Serial(number).to_string().as_str().into();
        }
        step.id = id;
        step.time = step.time.map(|time| time.saturating_add(start));
        new.push(step);
    }
    new
}

fn words(before: &[Interaction], removed: &[Interaction], added: &[Interaction]) -> String {
    let mut text = match before.last() {
        Some(step) => format!("after {}, the record has changed:", step.id),
        None => "at its start, the record has changed:".to_owned(),
    };
    for (sign, steps) in [('-', removed), ('+', added)] {
        for step in steps {
            text += &format!(
                "\n  {sign} [{}] {}",
                step.id,
                step.words(dacapo_model::sentence)
            );
        }
    }
    text
}
