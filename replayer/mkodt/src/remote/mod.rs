//! Results that come over TCP, from an application that `mkodt` has started or from any other.

mod arguments;
mod client;
mod device;
mod listener;
mod ssh;

use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use self::arguments::Device;
pub(crate) use self::arguments::Remote;
use self::listener::{Listener, Wanted};
use crate::reports::ReportError;
use dacapo_process::{INTERRUPTED, heed_signals, is_interrupted};

#[derive(Debug, thiserror::Error)]
enum RemoteError {
    #[error(
        "cannot listen on {0}: {1}; choose another port with --port, where 0 is any that is free"
    )]
    Bind(SocketAddr, io::Error),
    #[error("cannot {0} {path}: {2}", path = .1.display())]
    File(&'static str, PathBuf, io::Error),
    #[error("{} is {}, which cannot be installed; --app takes an executable file", .0.display(), .1)]
    Package(PathBuf, &'static str),
    #[error("two of the files to copy are both named {0}")]
    Clash(String),
    #[error("cannot {0} over ssh: {1}")]
    Ssh(&'static str, String),
    #[error(transparent)]
    Report(#[from] ReportError),
}

fn cannot(verb: &'static str, path: &Path) -> impl FnOnce(io::Error) -> RemoteError {
    move |error| RemoteError::File(verb, path.to_owned(), error)
}

/// Gives the exit code.
pub(crate) fn run(command: &Remote) -> u8 {
    heed_signals();
    let ran = match command {
        Remote::Listen {
            listening,
            host,
            clients,
        } => Listener::bind(listening, *host).and_then(|mut listener| {
            listener.listen(Wanted::Count(clients.get()));
            listener.conclude()
        }),
        Remote::Device(Device::Test(test)) => device::test(test),
    };
    let code = ran
        .inspect_err(|error| eprintln!("mkodt: {error}"))
        .unwrap_or(1);
    if is_interrupted() { INTERRUPTED } else { code }
}
