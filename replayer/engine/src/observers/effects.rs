//! Comparing each interaction's effects with the baseline, or gathering a new one.

use std::path::PathBuf;

use dacapo_format::{Baseline, Id, Interaction};
use dacapo_protocol::{Failure, FailureKind, Outcome, Request, codes};
use dacapo_recorder::step_of;
use dacapo_store::{Scenario, baselines, record_file};
use dacapo_target::Target;

use super::expected_effects::{self, Mismatch, UnclaimedBlocks};
use super::mismatch;
use crate::context::Context;
use crate::observer::Observer;
use crate::record::Record;

const ADVICE: &str = "Mend the application. If the change is meant, accept it with \
    `mkodt --review`, or run the test again with --update, or with --heal if nodes were only \
    renamed.";

pub(super) fn baseline_path(request: &Request, scenario: &Scenario) -> PathBuf {
    match &request.record {
        Some(record) => baselines::path_of(&record_file(record)),
        None => scenario.baseline("effects"),
    }
}

/// A baseline that a script does not ask for is the sign of a check that a slip has switched off.
pub(super) fn unused_baseline(request: &Request, scenario: &Scenario) -> Option<String> {
    // A replay by hand has no script, and another record is not the one that the test is for.
    if request.reply.is_none() || request.record.is_some() {
        return None;
    }
    let path = scenario.baseline("effects");
    path.exists().then(|| {
        format!(
            "{} was not compared: say `SetOdtParam Check=effects` before the application starts",
            path.display()
        )
    })
}

/// Keeps the effects as a new baseline, for `--update`.
pub(super) struct EffectsGatherer {
    baseline: Baseline,
    path: PathBuf,
}

impl EffectsGatherer {
    pub(super) fn new(request: &Request, scenario: &Scenario) -> Self {
        Self {
            baseline: Baseline::default(),
            path: baseline_path(request, scenario),
        }
    }
}

impl<T: Target> Observer<T> for EffectsGatherer {
    fn needs_effects(&self) -> bool {
        true
    }

    fn started(&mut self, _: &mut Context<T>, effects: &[String]) {
        self.baseline.add_start_up(effects);
    }

    fn step_ended(
        &mut self,
        context: &mut Context<T>,
        interaction: &Interaction,
        effects: &[String],
    ) -> Result<(), Failure> {
        if !effects.is_empty() {
            let words = step_of(&context.target, interaction).words;
            self.baseline.add(interaction.id.clone(), words, effects);
        }
        Ok(())
    }

    fn passed(&mut self, context: &mut Context<T>) -> Result<(), Failure> {
        // A password may have been found in its field only after a step had it.
        let passwords = || context.scenario.secrets.with_tokens(|_| false);
        let secrets = context.late_secrets.clone().unwrap_or_else(passwords);
        if !secrets.is_empty() {
            self.baseline.mask(|text| secrets.mask(text));
        }
        let path = self.path.clone();
        context.new_baselines.add_effects(path, &self.baseline);
        Ok(())
    }
}

/// Fails at the first interaction whose effects are not those of the baseline.
pub(super) struct EffectsCheck {
    path: PathBuf,
    unclaimed: UnclaimedBlocks,
    /// It is kept until the end, as a step that fails for the same cause has more to tell.
    start_up_failure: Option<Failure>,
}

impl EffectsCheck {
    /// `None` if the record is not the scenario's own, and has no baseline beside it.
    pub(super) fn open<T>(
        request: &Request,
        record: &Record,
        context: &mut Context<T>,
    ) -> Result<Option<Self>, Failure> {
        let path = baseline_path(request, &context.scenario);
        let error = match baselines::read(&path) {
            Ok(own) => {
                return Ok(Some(Self {
                    path,
                    unclaimed: UnclaimedBlocks::of(record.with_parts(own)?),
                    start_up_failure: None,
                }));
            }
            Err(error) => error,
        };
        if expected_effects::is_missing(&error) && request.record.is_some() {
            let warning = format!(
                "effects were not compared, as there is no {}",
                path.display()
            );
            context.outcome.warnings.push(warning);
            return Ok(None);
        }
        let advice = "To write it, use `mkodt --review`, or run the test again with --update.";
        Err(expected_effects::unusable(&path, error, advice))
    }

    fn verify<T: Target>(
        &mut self,
        context: &Context<T>,
        id: &Id,
        effects: &[String],
        cause: &str,
    ) -> Result<(), Failure> {
        let block = self.unclaimed.claim(id);
        let compared = expected_effects::compare(block.as_ref(), effects, context);
        let Some(Mismatch { expected, found }) = compared else {
            return Ok(());
        };
        let failure = Failure::new(codes::DIFFERENT, cause, ADVICE)
            .noting(format!("the baseline is {}", self.path.display()));
        Err(mismatch::explain(failure, context, &expected, &found))
    }
}

impl<T: Target> Observer<T> for EffectsCheck {
    fn needs_effects(&self) -> bool {
        true
    }

    fn started(&mut self, context: &mut Context<T>, effects: &[String]) {
        if self.unclaimed.checks_start_up() {
            let cause = "the state at start-up differs from the baseline";
            let verified = self.verify(context, &Id::start_up(), effects, cause);
            self.start_up_failure = verified.err().map(Failure::at_start_up);
        }
    }

    fn step_ended(
        &mut self,
        context: &mut Context<T>,
        interaction: &Interaction,
        effects: &[String],
    ) -> Result<(), Failure> {
        let cause = "the effects differ from the baseline";
        self.verify(context, &interaction.id, effects, cause)
    }

    fn record_ended(&mut self) -> Result<(), Failure> {
        if let Some(failure) = self.start_up_failure.take() {
            return Err(failure);
        }
        let Some(block) = self.unclaimed.first() else {
            return Ok(());
        };
        let cause = "the effects baseline does not fit the record";
        let expected = format!("an interaction {}, for which it has effects", block.id);
        let failure = Failure::new(codes::DIFFERENT, cause, ADVICE).of_kind(FailureKind::Setup);
        Err(failure.comparing(expected, "none in the record"))
    }

    fn conclude(&mut self, outcome: &mut Outcome) {
        if let Some(failure) = self.start_up_failure.take() {
            let one_line = |text: &str| Vec::from_iter(text.lines().take(2)).join(" ");
            outcome.warnings.push(format!(
                "{} too: expected {}, found {}",
                failure.cause,
                one_line(&failure.expected),
                one_line(&failure.found)
            ));
        }
    }
}
