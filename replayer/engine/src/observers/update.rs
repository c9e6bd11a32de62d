//! What a replay says of the baselines that `--update` writes.

use std::io;
use std::path::Path;

use dacapo_protocol::{Failure, Outcome, codes};

/// Adds a remark for a file that was written, or gives the failure for one that was not.
pub(super) fn report(
    path: &Path,
    written: io::Result<()>,
    outcome: &mut Outcome,
) -> Result<(), Failure> {
    let path = path.display();
    if let Err(error) = written {
        return Err(Failure::new(
            codes::RECORD,
            format!("cannot write {path}: {error}"),
            "Make room, or mend its rights.",
        ));
    }
    outcome.remarks.push(format!("wrote {path}"));
    Ok(())
}
