//! Why the command could not do its work, and the exit code for each reason.

use std::io;
use std::path::PathBuf;

use dacapo_remote::tux::ChannelError;
use dacapo_report::files::FileError;
use dacapo_report::say_error;

use crate::host::HostError;
use crate::kato::LogError;
use crate::new_module::NewModuleError;
use crate::plan::PlanError;

const FAILURE: u8 = 1;
const USAGE: u8 = 2;

#[derive(Debug, thiserror::Error)]
pub(crate) enum CommandError {
    #[error(transparent)]
    Plan(#[from] PlanError),
    #[error("-n has no meaning here: no module runs in the kernel")]
    KernelMode,
    #[error("there is no module; name one with -d, or in the suite of -s")]
    NoModule,
    #[error("there is no module, and no server to load one: {0}")]
    NoServer(io::Error),
    #[error("under -e a module is loaded once, so it cannot have two different -c")]
    TwoSetups,
    #[error(transparent)]
    Log(#[from] LogError),
    #[error(transparent)]
    Report(#[from] FileError),
    #[error("cannot load {}: {error}", path.display())]
    Load { path: PathBuf, error: HostError },
    #[error("you are running none of these modules")]
    NotRunning,
    #[error("cannot take orders: {0}")]
    Server(ChannelError),
    #[error(transparent)]
    NewModule(#[from] NewModuleError),
    #[error(transparent)]
    Other(#[from] io::Error),
}

impl CommandError {
    /// Prints it, and gives the exit code.
    pub(crate) fn report(self) -> u8 {
        say_error!("tux: {self}");
        self.exit_code()
    }

    fn exit_code(&self) -> u8 {
        match self {
            Self::Plan(_)
            | Self::KernelMode
            | Self::NoModule
            | Self::NoServer(_)
            | Self::TwoSetups => USAGE,
            Self::Report(FileError::Input { .. }) => USAGE,
            Self::NewModule(NewModuleError::Name(_)) => USAGE,
            Self::Log(_)
            | Self::Report(_)
            | Self::Load { .. }
            | Self::NotRunning
            | Self::Server(_)
            | Self::NewModule(_)
            | Self::Other(_) => FAILURE,
        }
    }
}
