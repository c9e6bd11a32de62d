//! A record in which each `include` has been replaced by the steps of its part.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use dacapo_format::{Id, Interaction};
use foldhash::HashMap;

use super::pictures::name_picture_within;

/// A record with the steps of its parts in their places.
///
/// A part's step has the ID `Part:ID`, or `Part#2:ID` where the part comes for the second time.
/// A part's times count from where it is included. The record's own clock stands still meanwhile,
/// so a part that grows longer moves all later steps, and keeps the pauses between them.
#[derive(Clone, Debug, Default)]
pub struct Expanded {
    record: PathBuf,
    steps: Vec<Interaction>,
    /// For each of its own steps, the line that it has in a text.
    lines: Vec<Option<usize>>,
    inclusions: Vec<Inclusion>,
    /// The latest time so far.
    clock: u64,
    /// How long its parts take together.
    time_in_parts: u64,
}

/// One use of a part.
#[derive(Clone, Debug)]
pub struct Inclusion {
    /// The entry that stands for it.
    pub entry: Interaction,
    /// What the IDs of its steps start with: `Part`, `Part#2` and so on.
    pub label: String,
    /// Where its steps are among those of the whole.
    pub range: Range<usize>,
    /// The time at which it starts.
    pub start: u64,
    /// The part by itself.
    pub part: Arc<Expanded>,
}

/// Where a step is written.
#[derive(Clone, Copy, Debug)]
pub struct Origin<'a> {
    /// The file.
    pub record: &'a Path,
    /// The ID that it has there.
    pub id: &'a Id,
    /// Its line, if that file is a text.
    pub line: Option<usize>,
}

impl Expanded {
    /// With no steps yet.
    pub(super) fn new(record: &Path) -> Self {
        Self {
            record: record.to_owned(),
            ..Self::default()
        }
    }

    pub(super) fn push_step(&mut self, mut step: Interaction, line: Option<usize>) {
        step.time = self.advance(step.time);
        self.steps.push(step);
        self.lines.push(line);
    }

    pub(super) fn push_part(&mut self, entry: Interaction, name: &str, part: Arc<Self>) {
        self.advance(entry.time);
        let start = self.clock;
        let earlier = self.inclusions.iter();
        let label = match earlier.filter(|it| it.part.record == part.record).count() {
            0 => name.to_owned(),
            count => format!("{name}#{}", count + 1),
        };
        let first = self.steps.len();
        for step in &part.steps {
            let mut step = step.clone();
            step.id = step.id.within(&label);
            step.time = step.time.map(|time| time.saturating_add(start));
            name_picture_within(&mut step, &label);
            self.steps.push(step);
            self.lines.push(None);
        }
        self.clock = start.saturating_add(part.clock);
        self.time_in_parts = self.time_in_parts.saturating_add(part.clock);
        self.inclusions.push(Inclusion {
            entry,
            label,
            range: first..self.steps.len(),
            start,
            part,
        });
    }

    /// Brings the clock to one of the record's own times, and gives that as a time of the whole.
    fn advance(&mut self, own: Option<u64>) -> Option<u64> {
        let time = own?.saturating_add(self.time_in_parts);
        self.clock = self.clock.max(time);
        Some(time)
    }

    /// Its file.
    pub fn record(&self) -> &Path {
        &self.record
    }

    /// Its own steps and those of its parts.
    pub fn steps(&self) -> &[Interaction] {
        &self.steps
    }

    pub(super) fn into_steps(self) -> Vec<Interaction> {
        self.steps
    }

    /// The parts that it includes itself, in order.
    pub fn inclusions(&self) -> &[Inclusion] {
        &self.inclusions
    }

    /// The time of its last step.
    pub fn duration(&self) -> u64 {
        self.clock
    }

    /// The position of the step that a person means. A part's name means its last step.
    pub fn position(&self, typed: &str) -> Option<usize> {
        let step = self.steps.iter().position(|it| it.id.is_named(typed));
        step.or_else(|| self.end_of_part(typed))
    }

    fn end_of_part(&self, typed: &str) -> Option<usize> {
        self.inclusions.iter().find_map(|inclusion| {
            let label = &inclusion.label;
            if label.eq_ignore_ascii_case(typed) || inclusion.entry.id.is_named(typed) {
                return Some(inclusion.range.end - 1);
            }
            let (outer, inner) = typed.split_once(':')?;
            if !label.eq_ignore_ascii_case(outer) {
                return None;
            }
            Some(inclusion.range.start + inclusion.part.end_of_part(inner)?)
        })
    }

    /// Where the step at this position is written.
    pub fn origin(&self, position: usize) -> Option<Origin<'_>> {
        if let Some(inclusion) = self.inclusion_at(position) {
            return inclusion.part.origin(position - inclusion.range.start);
        }
        Some(Origin {
            record: &self.record,
            id: &self.steps.get(position)?.id,
            line: self.lines[position],
        })
    }

    /// The time at which a part starts whose first step has this position, if there is one.
    pub fn start_of_part_at(&self, position: usize) -> Option<u64> {
        let inclusion = self.inclusion_at(position)?;
        match position - inclusion.range.start {
            0 => Some(inclusion.start),
            inner => Some(inclusion.start + inclusion.part.start_of_part_at(inner)?),
        }
    }

    fn inclusion_at(&self, position: usize) -> Option<&Inclusion> {
        let index = self
            .inclusions
            .partition_point(|it| it.range.end <= position);
        let inclusion = self.inclusions.get(index)?;
        inclusion.range.contains(&position).then_some(inclusion)
    }

    /// With only so many steps from the start. Those of a part that is cut become its own.
    pub fn up_to(&self, count: usize) -> Self {
        let mut start = self.clone();
        start.steps.truncate(count);
        start.lines.truncate(count);
        start.inclusions.retain(|it| it.range.end <= count);
        start
    }

    /// The same, followed by the rest of `steps`, which start with all of its own.
    pub fn continued(&self, steps: Vec<Interaction>) -> Self {
        let mut whole = self.clone();
        whole.lines.resize(steps.len(), None);
        whole.steps = steps;
        whole
    }

    /// What its file holds: the reverse of expanding it.
    pub fn entries(&self) -> Vec<Interaction> {
        let mut entries = Vec::new();
        let mut time_in_parts = 0;
        for (position, step) in self.steps.iter().enumerate() {
            match self.inclusion_at(position) {
                Some(inclusion) if inclusion.range.start == position => {
                    entries.push(inclusion.entry.clone());
                    time_in_parts += inclusion.part.clock;
                }
                Some(_) => {}
                None => {
                    let mut own = step.clone();
                    own.time = own.time.map(|time| time.saturating_sub(time_in_parts));
                    entries.push(own);
                }
            }
        }
        entries
    }

    /// The position of each step. Of two with one ID, that of the first.
    pub(super) fn positions(&self) -> HashMap<&Id, usize> {
        let numbered = self.steps.iter().enumerate().rev();
        numbered.map(|(position, it)| (&it.id, position)).collect()
    }
}

impl Inclusion {
    /// Whether the application has only just started when the part does.
    pub fn is_leading(&self) -> bool {
        self.range.start == 0
    }

    /// For each of its steps, the ID that it has in the whole and the one that it has in the part.
    pub(super) fn inner_ids(&self) -> HashMap<Id, &Id> {
        let ids = self.part.steps.iter().map(|step| &step.id);
        ids.map(|id| (id.within(&self.label), id)).collect()
    }
}
