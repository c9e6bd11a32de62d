//! `--save-walks`: short scenarios that use the controls which no scenario of the suite does.
//!
//! A walk starts as the inputs of a random run, up to the first use of a control. Inputs are taken out
//! as long as a guided run still uses it and ends well. The journal of that run is the scenario.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use dacapo_format::answers::Verb;
use dacapo_format::iced::RECEIVE;
use dacapo_format::{EntryKind, Interaction};
use dacapo_protocol::{Coverage, Seen, Tried};
use dacapo_store::STEPS_FILE;
use dacapo_store::parts::Expanded;

use super::lessons::Lessons;
use super::runs::{Launcher, Plan};
use crate::run::context::Context;
use crate::run::rerun;
use crate::suite::workspace::{Suite, Test, Workspace};
use crate::upkeep::draft::Draft;
use crate::upkeep::error::UpkeepError;
use crate::upkeep::findings;
use crate::upkeep::sandbox::Sandbox;

/// The start of a random run, whose last step uses a control.
struct Lead {
    inputs: Vec<Interaction>,
    /// The answers that the run had to go by.
    lessons: Rc<Lessons>,
}

/// A guided run that has used its control, and has ended the application.
struct Walk {
    inputs: Vec<Interaction>,
    journal: Draft,
    controls: BTreeSet<String>,
}

/// For each control that no scenario uses, the shortest way to it so far.
pub(super) struct Walks {
    used: BTreeSet<String>,
    leads: BTreeMap<String, Lead>,
    /// What each run starts with. It may have no steps.
    start: Expanded,
}

impl Walks {
    /// Replays the framework's tests, to see which controls they use.
    pub(super) fn new(
        context: &Context<'_>,
        test: &Test,
        start: Expanded,
    ) -> Result<Self, UpkeepError> {
        let listing = Workspace::find(Some(&test.workspace)).and_then(|it| it.listing(Suite::Full));
        let mut tests = listing.map(|it| it.tests).unwrap_or_default();
        tests.retain(|other| other.framework == test.framework);
        let replay = |other: &Test| Sandbox::new(context, other, None)?.replay_for_coverage();
        context
            .in_parallel(&tests, replay)
            .into_iter()
            .collect::<Result<(), _>>()?;
        let coverage: Coverage = context.take_coverage();
        Ok(Self {
            used: coverage.used().map(str::to_owned).collect(),
            leads: BTreeMap::new(),
            start,
        })
    }

    /// Takes what a random run has used.
    pub(super) fn note(&mut self, journal: &Draft, seen: &Seen, lessons: &Rc<Lessons>) {
        for (control, length) in &seen.uses {
            let steps = journal.steps.get(self.start.steps().len()..*length);
            let inputs = guide_of(steps.unwrap_or_default());
            let earlier = self.leads.get(control);
            if !self.used.contains(control)
                && earlier.is_none_or(|it| inputs.len() < it.inputs.len())
            {
                let lessons = lessons.clone();
                self.leads.insert(control.clone(), Lead { inputs, lessons });
            }
        }
    }

    /// Shortens and writes them, and gives a remark on each. `label` starts their names.
    pub(super) fn save(
        mut self,
        launcher: &mut Launcher<'_>,
        context: &Context<'_>,
        test: &Test,
        label: &str,
    ) -> Result<Vec<String>, UpkeepError> {
        let mut remarks = Vec::new();
        let mut missed = Vec::new();
        while let Some((control, lead)) = self.leads.pop_last() {
            launcher.teach(&lead.lessons)?;
            let walk = shortest(launcher, &control, &lead.inputs)?;
            let walk = match walk {
                Some(walk) if launcher.sandbox.replay(&walk.journal)?.failure.is_none() => walk,
                _ => {
                    missed.push(control);
                    continue;
                }
            };
            let controls: Vec<String> = walk.controls.difference(&self.used).cloned().collect();
            self.used.extend(walk.controls);
            self.leads.retain(|other, _| !self.used.contains(other));

            let label = format!("{label}-walk{}", remarks.len() + 1);
            let folder = launcher.options.walks_folder.as_deref();
            let folder = self.keep(walk.journal, context, test, &label, folder)?;
            remarks.push(format!(
                "a walk of {} input(s) uses {}\nreplay it: {}",
                walk.inputs.len(),
                controls.join(", "),
                rerun::command(context.config, test, Some(&folder))
            ));
        }
        missed.retain(|control| !self.used.contains(control));
        if !missed.is_empty() {
            let controls = missed.join(", ");
            remarks.push(format!("no walk that passes was found for {controls}"));
        } else if remarks.is_empty() {
            remarks.push("no walk was saved: a scenario uses each control that it used".to_owned());
        }
        Ok(remarks)
    }

    /// Writes a journal as text, with an `include` in the place of the part's steps.
    fn keep(
        &self,
        mut journal: Draft,
        context: &Context<'_>,
        test: &Test,
        label: &str,
        folder: Option<&Path>,
    ) -> Result<PathBuf, UpkeepError> {
        let whole = self.start.continued(journal.steps);
        journal.steps = whole.entries();
        if let Some(answers) = journal.answers {
            let own = whole.own_answers_of(Arc::unwrap_or_clone(answers));
            journal.answers = Some(Arc::new(own?));
        }
        let Some(folder) = folder else {
            return findings::keep_as(&journal, context, test, label, STEPS_FILE);
        };
        // One that is there may have been edited since.
        let name = format!("{}.{label}", test.name);
        let others = (2..).map(|number| format!("{name}-{number}"));
        let mut places = [name.clone()]
            .into_iter()
            .chain(others)
            .map(|it| folder.join(it + ".rec"));
        let place = places.find(|it| !it.exists()).unwrap_or_default();
        journal.write(&place.join(STEPS_FILE))?;
        Ok(place)
    }
}

/// What a person does, and the items of streams. All else comes by itself in a guided run.
fn guide_of(steps: &[Interaction]) -> Vec<Interaction> {
    let is_needed = |step: &&Interaction| match step.kind() {
        EntryKind::Input => !step.ends_job() && step.input_event() != RECEIVE,
        _ => matches!(step.arrival(), Some((Verb::Item, _))),
    };
    steps.iter().filter(is_needed).cloned().collect()
}

/// `None` if no guided run uses the control and passes.
fn shortest(
    launcher: &mut Launcher<'_>,
    control: &str,
    inputs: &[Interaction],
) -> Result<Option<Walk>, UpkeepError> {
    // Most controls need only the last few inputs.
    let mut best = None;
    let mut length = 1;
    while best.is_none() && length < 2 * inputs.len() {
        best = walk(
            launcher,
            control,
            &inputs[inputs.len().saturating_sub(length)..],
        )?;
        length *= 2;
    }
    let Some(mut best) = best else {
        return Ok(None);
    };

    let mut run = best.inputs.len().div_ceil(2);
    loop {
        let before = best.inputs.len();
        let mut start = 0;
        // The last input is the one that uses the control.
        while start + run < best.inputs.len() {
            let mut fewer = best.inputs.clone();
            fewer.drain(start..start + run);
            match walk(launcher, control, &fewer)? {
                Some(shorter) => best = shorter,
                None => start += run,
            }
        }
        if run == 1 && best.inputs.len() == before {
            return Ok(Some(best));
        }
        run = run.div_ceil(2);
    }
}

fn walk(
    launcher: &mut Launcher<'_>,
    control: &str,
    inputs: &[Interaction],
) -> Result<Option<Walk>, UpkeepError> {
    let run = launcher.run(&Plan {
        seed: 0,
        guide: inputs,
        steps: 0,
        tried: &Tried::default(),
        seen: &Seen::default(),
    })?;
    if run.trial.failure.is_some() || !run.seen.has_ended || !run.seen.uses.contains_key(control) {
        return Ok(None);
    }
    Ok(run.journal.map(|journal| Walk {
        inputs: inputs.to_vec(),
        journal,
        controls: run.seen.uses.into_keys().collect(),
    }))
}
