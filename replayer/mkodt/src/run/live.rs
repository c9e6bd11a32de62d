//! What the result of a live run says of itself, so that no pass claims more than was tried.

use dacapo_report::{TestResult, Verdict};

/// `sent` is how many calls and streams reached the real world, if the application has said so.
pub(super) fn annotate(result: &mut TestResult, sent: Option<u64>) {
    match result.verdict {
        Verdict::Passed | Verdict::Flaky => annotate_pass(result, sent),
        Verdict::Failed => {
            let remark = "this run was live: without --live, the stored answers are used";
            result.remarks.push(remark.to_owned());
        }
        _ => {}
    }
}

fn annotate_pass(result: &mut TestResult, sent: Option<u64>) {
    let reason = match sent {
        Some(count @ 1..) => {
            let remark = format!("live: {count} call(s) or stream(s) went to the real world");
            result.remarks.push(remark);
            return;
        }
        Some(0) => "the replay made no recorded call, and opened no stream",
        None if result.engine_code.is_none() => "the script replays no record",
        None => "the application has an older dacapo, or the script hides DACAPO_LIVE from it",
    };
    let warning = format!("--live compared nothing with the real world: {reason}");
    result.warnings.push(warning);
}
