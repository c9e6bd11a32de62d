//! Why a text is no file of answers.

use std::io;

/// Why answers cannot be read.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs)]
pub enum AnswersError {
    #[error("line {line}: {cause}")]
    Damaged { line: usize, cause: String },
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl AnswersError {
    pub(super) fn at(line: usize, cause: impl ToString) -> Self {
        Self::Damaged {
            line,
            cause: cause.to_string(),
        }
    }
}
