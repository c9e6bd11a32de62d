//! Why `--init` stopped short.

use std::io;
use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub(crate) enum InitError {
    #[error(
        "there is no Cargo package with one program here; name the program: mkodt --init PROGRAM"
    )]
    NoProgram,
    #[error(
        "{0:?} is not the name of a program; give its name alone, and its folder later with -p"
    )]
    NotAName(String),
    #[error(
        "--attach and --dacapo-source are for an iced application, \
         and no Cargo package here makes {0} with iced"
    )]
    NotIced(String),
    #[error("{0} depends on iced {1}, and dacapo attaches only to iced 0.14 from crates.io")]
    OtherIced(String, String),
    #[error(
        "an iced application is built with dacapo's source, and that is no longer where this mkodt \
         was built ({0}); clone it, and name the folder with --dacapo-source"
    )]
    SourceIsGone(&'static str),
    #[error(
        "{} is not dacapo's source, which has the folder widget-model/iced-tester",
        .0.display()
    )]
    NotTheSource(PathBuf),
    #[error("cannot add the dependency dacapo-iced: {0}")]
    CargoAdd(String),
    #[error("cannot make {}: {}", .0.display(), .1)]
    Make(PathBuf, io::Error),
}

impl InitError {
    /// Whether it was asked for something that cannot be done, and has not tried.
    pub(crate) fn is_usage(&self) -> bool {
        match self {
            Self::NoProgram
            | Self::NotAName(_)
            | Self::NotIced(_)
            | Self::OtherIced(..)
            | Self::NotTheSource(_) => true,
            Self::SourceIsGone(_) | Self::CargoAdd(_) | Self::Make(..) => false,
        }
    }
}
