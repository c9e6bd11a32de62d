//! Why a record cannot be read: it is damaged, or too new.

use std::io;

use crate::steps::error::StepsError;

/// The newest format that this build reads, and the one that it writes.
pub const FORMAT_VERSION: u16 = 1;

/// Why a record cannot be read.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs)]
pub enum ReadError {
    #[error("Invalid record buffer: {0}")]
    Invalid(#[from] Damage),
    #[error(
        "the record is in format {0}, and this dacapo reads up to format {FORMAT_VERSION}: \
         use a newer dacapo"
    )]
    Newer(u16),
    #[error(transparent)]
    Steps(#[from] StepsError),
    #[error("its folder holds both capture.rec and capture.steps, so remove one of the two")]
    TwoForms,
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// How a record is damaged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs)]
pub enum Damage {
    #[error("the file is empty")]
    Empty,
    #[error(
        "this is not a dacapo record. If it is another tool's (Dassault's own, say), have that \
         tool write it as XML, then run `recordtools -Import FILE.xml -d capture.rec`"
    )]
    Foreign,
    #[error("the file is damaged: it is cut short at byte {0}")]
    Cut(u64),
    #[error("the file is damaged: the checksum of the part at byte {0} is wrong")]
    Checksum(u64),
    #[error("the file is damaged: the frame at byte {0} makes no sense")]
    Nonsense(u64),
    #[error("the file is damaged: it goes on past its end mark, at byte {0}")]
    Trailing(u64),
}
