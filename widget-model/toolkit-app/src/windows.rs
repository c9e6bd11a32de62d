//! Showing an application's windows for a test.

use dacapo_engine::panics::Unwound;
use dacapo_protocol::{Failure, FailureKind, codes};
use dacapo_view::{Driver, WindowsError};

/// Shows the driver's windows until it is done. Gives it back, with what closed them early, if
/// anything did.
pub fn run_in_windows<D: Driver>(driver: D) -> (D, Option<Failure>) {
    let (driver, shown) = dacapo_view::run(driver);
    let interruption = match shown {
        Ok(()) => None,
        Err(WindowsError::Panicked(payload)) => Some(Unwound::from_payload(&*payload).into()),
        Err(error) => {
            let advice = match &error {
                WindowsError::Library(library) => library.advice(),
                _ => "Run it on a desktop or under Xvfb. A replay needs neither with --headless."
                    .to_owned(),
            };
            Some(Failure::new(codes::RECORD, error, advice).of_kind(FailureKind::Setup))
        }
    };
    (driver, interruption)
}
