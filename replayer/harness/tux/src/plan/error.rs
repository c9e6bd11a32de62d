//! Why flags or a suite make no plan.

use std::io;
use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub(crate) enum PlanError {
    #[error("-{0} belongs to a module, so it comes after a -d")]
    Unbound(char),
    #[error("-{0} is given twice for one module")]
    Twice(char),
    #[error("a quotation mark is not closed, or the line ends with a backslash")]
    Quote,
    #[error("{0}")]
    Flags(String),
    #[error("it must have one -d at most, which names {0} or a support file")]
    NotTheModule(String),
    #[error("in the -c of ddlx: {0}")]
    Ddlx(Box<Self>),
    #[error("{}:{number}: {error}", path.display())]
    Line {
        path: PathBuf,
        number: usize,
        error: Box<Self>,
    },
    #[error("cannot read {}: {error}", path.display())]
    Read { path: PathBuf, error: io::Error },
}

impl From<clap::Error> for PlanError {
    fn from(error: clap::Error) -> Self {
        // The rest of clap's text is the usage of a command line, which a suite's line is not.
        let text = error.to_string();
        let first_line = text.lines().next().unwrap_or_default();
        Self::Flags(first_line.trim_start_matches("error: ").to_owned())
    }
}
