//! The command lines of `mkodt listen` and `mkodt device test`.

use std::net::{IpAddr, Ipv4Addr};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Subcommand};
use dacapo_remote::wire::DEFAULT_PORT;

use crate::params::seconds;

const CODES: &str = "Exit codes: 0 if all passed; 1 for a failure, no results or a set-up error; 2 for results that stop short.";

#[derive(Debug, Subcommand)]
pub(crate) enum Remote {
    /// Take results that applications send over TCP
    #[command(after_help = CODES)]
    Listen {
        #[command(flatten)]
        listening: Listening,
        /// The address to listen on; 0.0.0.0 is all of this machine's
        #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
        host: IpAddr,
        /// Wait for at least this many applications
        #[arg(long, value_name = "N", default_value_t = NonZeroUsize::MIN)]
        clients: NonZeroUsize,
    },
    /// Run an application's coded tests, here or over ssh
    #[command(subcommand)]
    Device(Device),
}

#[derive(Debug, Subcommand)]
pub(crate) enum Device {
    /// Copy the application if need be, start it, take its results, and clean up
    #[command(after_help = CODES)]
    Test(Box<DeviceTest>),
}

#[derive(Debug, Args)]
pub(crate) struct Listening {
    /// The port to listen on; 0 is any that is free
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT)]
    pub(crate) port: u16,
    /// How long an application may take to connect
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds)]
    pub(crate) connection_timeout: Duration,
    /// How long it may then be silent
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    pub(crate) data_timeout: Duration,
    /// Where the reports and the logs go
    #[arg(short = 'o', long, value_name = "DIR", default_value = "test-results")]
    pub(crate) results_directory: PathBuf,
    /// (-html) Write TestResults.html too
    #[arg(long)]
    pub(crate) html: bool,
    /// One line a test
    #[arg(short, long)]
    pub(crate) quiet: bool,
}

#[derive(Debug, Args)]
pub(crate) struct DeviceTest {
    /// The executable file
    #[arg(long, value_name = "PATH")]
    pub(crate) app: PathBuf,
    /// Only the step tests whose names hold one of these parts, separated by ;
    #[arg(long, value_name = "PARTS")]
    pub(crate) filter: Option<String>,
    /// The InputData folder, with the records that the tests play; an OutputRef beside it goes too
    #[arg(long, value_name = "DIR")]
    pub(crate) input_data: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) listening: Listening,
    /// Run it on this machine: [USER@]HOST, or ssh://[USER@]HOST:PORT
    #[arg(long, value_name = "HOST", help_heading = "Over ssh")]
    pub(crate) ssh: Option<String>,
    /// Use this file in place of ~/.ssh/config
    #[arg(long, value_name = "FILE", requires = "ssh", help_heading = "Over ssh")]
    pub(crate) ssh_config: Option<PathBuf>,
    /// An option, as for ssh -o
    #[arg(
        long,
        value_name = "KEY=VALUE",
        requires = "ssh",
        help_heading = "Over ssh"
    )]
    pub(crate) ssh_option: Vec<String>,
    /// Put this file or folder beside the application, in its working folder
    #[arg(long, value_name = "PATH", requires = "ssh", help_heading = "Over ssh")]
    pub(crate) copy: Vec<PathBuf>,
    /// The application's arguments
    #[arg(last = true, value_name = "ARGUMENT")]
    pub(crate) arguments: Vec<String>,
}
