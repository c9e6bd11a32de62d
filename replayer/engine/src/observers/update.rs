//! What becomes of the baselines that `--update` has gathered, once the replay has passed.

use std::io;

use dacapo_protocol::{Failure, FailureKind, Request, codes};
use dacapo_store::{NewBaselines, Operation, RECORD_FILE, Transaction};

use crate::context::Context;

/// Tells `mkodt` that this application will not write its baselines by itself.
pub(super) fn announce(request: &Request) -> Result<(), Failure> {
    match &request.staging {
        Some(folder) if request.update => NewBaselines::announce(folder).map_err(unwritable),
        _ => Ok(()),
    }
}

/// Leaves them for `mkodt`, which knows how the rest of the test goes. Without it, writes them.
pub(crate) fn deliver<T>(request: &Request, context: &mut Context<T>) -> Result<(), Failure> {
    if !request.update {
        return Ok(());
    }
    let delivered = match &request.staging {
        Some(folder) => context.new_baselines.save(folder),
        None => write(context),
    };
    delivered.map_err(unwritable)
}

fn unwritable(error: io::Error) -> Failure {
    let cause = format!("cannot write {error}");
    Failure::new(codes::RECORD, cause, "Make room, or mend its rights.").of_kind(FailureKind::Setup)
}

fn write<T>(context: &mut Context<T>) -> io::Result<()> {
    let operation = Operation::undoable("an update of baselines");
    let record = context.scenario.folder().join(RECORD_FILE);
    let mut transaction = Transaction::begin(&operation, &[record])?;
    context.new_baselines.stage(&mut transaction)?;
    for file in transaction.commit()? {
        let remark = format!("wrote {}", file.path.display());
        context.outcome.remarks.push(remark);
    }
    Ok(())
}
