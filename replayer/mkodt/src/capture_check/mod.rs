//! `Verify=capture`: whether a record that has just been captured will pass tomorrow.
//!
//! The record has some [`replays`], and where they fail, [`diagnosis`] names a likely [`cause`].
//! The date is the same a second later, so [`today`] looks for it in the files instead. All that
//! comes of it is a warning or a remark: no verdict changes, and no file.

mod cause;
mod diagnosis;
mod replays;
mod today;

use std::path::Path;
use std::time::Duration;

use dacapo_protocol::Failure;
use dacapo_report::TestResult;
use dacapo_store::record_in;
use jiff::Timestamp;

use self::cause::{Cause, Toolkit};
use self::replays::Replays;
use crate::run::context::Context;
use crate::run::executor::NetworkUse;
use crate::suite::workspace::Test;

/// So many of a failure's differences are shown.
const SHOWN_DIFFERENCES: usize = 3;

/// Adds to the result of a capture, which has just passed, what its check finds.
///
/// `stale_step` is the first that `--from` has kept with a baseline that does not fit it.
pub(crate) fn check(
    context: &Context<'_>,
    test: &Test,
    stale_step: Option<&str>,
    result: &mut TestResult,
) {
    let taken = Duration::from_secs_f64(result.seconds);
    let ended = Timestamp::now().as_second();
    // The seconds are rounded down twice.
    let started = ended - taken.as_secs() as i64 - 2;
    let sighting = today::find(test, started..=ended);

    let toolkit = toolkit_of(&record_in(&test.record_folder()));
    let mut warnings = Vec::new();
    let mut causes = Vec::new();
    let replays = replays::run(context, test, taken);
    match &replays {
        Ok(replays) => {
            causes = if diagnosis::is_stale_baseline(&replays.failures, replays.count, stale_step) {
                vec![Cause::StaleBaseline]
            } else {
                diagnosis::causes(&replays.failures, replays.count, replays.network)
            };
            warnings.extend(of_replays(replays, &causes, toolkit));
        }
        Err(reason) => warnings.push(format!("the new record was not checked: {reason}")),
    }
    let on_another_day = replays.as_ref().ok().and_then(of_another_day);
    if let Some(sign) = sighting.or(on_another_day)
        && !causes.contains(&Cause::Clock)
    {
        let cause = Cause::Clock.words(toolkit);
        warnings.push(format!("the new record may fail later: {sign}\n{cause}"));
    }

    if let Ok(replays) = &replays
        && warnings.is_empty()
    {
        result.remarks.push(passed(replays));
    }
    result.warnings.extend(warnings);
}

fn toolkit_of(record: &Path) -> Toolkit {
    if dacapo_store::parts::steps_of(record).any(|step| step.is_of_iced()) {
        Toolkit::Iced
    } else {
        Toolkit::Own
    }
}

fn of_replays(replays: &Replays, causes: &[Cause], toolkit: Toolkit) -> Option<String> {
    let mut lines = Vec::new();
    match replays.failures.first() {
        Some(failure) => {
            let failed = replays.failures.len();
            let count = replays.count;
            lines.push(format!("the new record failed {failed} of {count} replays"));
            lines.extend(describe(failure));
        }
        None if causes.is_empty() => return None,
        None => lines.push("the new record replays, but its test reaches for a server".to_owned()),
    }
    lines.extend(causes.iter().map(|cause| cause.words(toolkit)));
    Some(lines.join("\n"))
}

fn of_another_day(replays: &Replays) -> Option<String> {
    let details = describe(replays.on_another_day.as_ref()?).join("\n");
    Some(format!(
        "it fails in a time zone where it is another day\n{details}"
    ))
}

/// Where it failed, and what differed.
fn describe(failure: &Failure) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(step) = &failure.step {
        lines.push(format!("at {}: {}", step.id, step.words));
    }
    lines.push(format!("code {}: {}", failure.code, failure.cause));
    let differences = failure.differences.iter().take(SHOWN_DIFFERENCES);
    lines.extend(differences.map(ToString::to_string));
    if failure.differences.is_empty() && !failure.expected.is_empty() {
        lines.push(format!("expected {}", failure.expected));
        lines.push(format!("found {}", failure.found));
    }
    lines
}

/// It says what was not tried, too.
fn passed(replays: &Replays) -> String {
    let mut remark = format!("checked: the new record passed {} replay(s)", replays.count);
    remark += match replays.network {
        NetworkUse::Unknown => "; a job that needs a server would not show on this system",
        NetworkUse::None | NetworkUse::Attempted => ", with no network",
    };
    if !replays.checks_effects {
        remark += "; without Check=effects they compared little";
    }
    remark
}
