//! Why a command could not do its work.

use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use dacapo_report::files::FileError;

use crate::tux::{ServerError, UserTestError};

#[derive(Debug, thiserror::Error)]
pub(crate) enum RemoteError {
    #[error(
        "cannot listen on {address}: {error}; \
         choose another port with --port, where 0 is any that is free"
    )]
    Bind {
        address: SocketAddr,
        error: io::Error,
    },
    #[error("cannot {verb} {}: {error}", path.display())]
    File {
        verb: &'static str,
        path: PathBuf,
        error: io::Error,
    },
    #[error(
        "{} is {kind}, which cannot be installed; --app takes an executable file, \
         an .apk, an .msix, a loose MSIX layout or an .app",
        path.display()
    )]
    Unsupported { path: PathBuf, kind: &'static str },
    #[error("cannot read {} as {kind}: {reason}", path.display())]
    Package {
        path: PathBuf,
        kind: &'static str,
        reason: String,
    },
    #[error("{name:?} cannot be the name of {what}")]
    PackageName { what: &'static str, name: String },
    #[error("{flag} would be ignored for {platform}")]
    IgnoredFlag {
        flag: &'static str,
        platform: &'static str,
    },
    #[error("this platform needs the program {0}, which is not on the PATH")]
    MissingTool(&'static str),
    #[error("cannot {task}: {reason}")]
    Device { task: &'static str, reason: String },
    #[error("two of the files to copy are both named {0}")]
    SameName(String),
    #[error("cannot {task} over ssh: {host}: {reason}")]
    Ssh {
        task: &'static str,
        host: String,
        reason: String,
    },
    #[error("there is no test in the UserTests of {}", .0.display())]
    NoUserTests(PathBuf),
    #[error(transparent)]
    UserTest(#[from] UserTestError),
    #[error(transparent)]
    Server(#[from] ServerError),
    #[error(transparent)]
    Report(#[from] FileError),
}

/// For `map_err`: names what was being done, and to which file.
pub(crate) fn cannot(
    verb: &'static str,
    path: impl AsRef<Path>,
) -> impl FnOnce(io::Error) -> RemoteError {
    move |error| RemoteError::File {
        verb,
        path: path.as_ref().to_owned(),
        error,
    }
}
