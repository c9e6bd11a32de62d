//! Keeping a job from changing the test data that its record opens.

use std::env;

use dacapo_store::{INPUT_VARIABLE, InputGuard, RECORD_FILE, record_file};

use super::executor::Job;

/// The variables that only the script sets are left to the application's own guard.
pub(super) fn guard(job: &Job<'_>) -> InputGuard {
    // A capture from the start replays nothing.
    if job.is_capture && job.request.stop.is_none() {
        return InputGuard::default();
    }
    let folder = job.test.record_folder();
    let record = match &job.request.record {
        Some(other) => record_file(other),
        None => folder.join(RECORD_FILE),
    };
    InputGuard::new(&record, &folder, |variable| {
        let place = match variable {
            // A trial has a copy of its own to spoil.
            INPUT_VARIABLE if job.input_folder != job.test.input_folder() => return None,
            INPUT_VARIABLE => &job.input_folder,
            "ADL_ODT_OUT" => &job.output_folder,
            _ => return env::var(variable).ok(),
        };
        place.to_str().map(str::to_owned)
    })
}
