//! The command lines of `listen`, `serve` and `device test`. The comments on flags are their help.

use std::net::{IpAddr, Ipv4Addr};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, Subcommand};
use dacapo_process::parse_seconds;

use crate::tux::ServerOptions;
use crate::wire::DEFAULT_PORT;

const EXIT_CODES: &str = "Exit codes: 0 if all passed; \
    1 for a failure, no results or a set-up error; 2 for results that stop short.";

/// What a session over ssh depends on, whatever the user's own configuration says.
pub(super) const FIXED_SSH_OPTIONS: [(&str, &str); 4] = [
    ("BatchMode", "yes"),
    ("ControlMaster", "no"),
    ("ControlPersist", "no"),
    ("RemoteCommand", "none"),
];

/// A command that takes results over TCP.
#[derive(Debug, Subcommand)]
pub enum RemoteCommand {
    /// Take results that applications send over TCP
    #[command(after_help = EXIT_CODES)]
    Listen(ListenArguments),
    /// Have each `tux -t` that connects run its cases, and take the results
    #[command(after_help = EXIT_CODES)]
    Serve(ServeArguments),
    /// Run an application's coded tests: here, over ssh, or on a device
    #[command(subcommand)]
    Device(DeviceCommand),
}

impl RemoteCommand {
    pub(super) fn listener(&self) -> &ListenerOptions {
        match self {
            Self::Listen(arguments) => &arguments.listener,
            Self::Serve(arguments) => &arguments.listener,
            Self::Device(DeviceCommand::Test(arguments)) => &arguments.listener,
        }
    }
}

/// What `device` can do.
#[derive(Debug, Subcommand)]
pub enum DeviceCommand {
    /// Install the application if need be, start it, take its results, and clean up
    #[command(after_help = EXIT_CODES)]
    Test(Box<DeviceTestArguments>),
}

/// The flags of `listen`.
#[derive(Debug, Args)]
pub struct ListenArguments {
    #[command(flatten)]
    pub(super) listener: ListenerOptions,
    /// The address to listen on; 0.0.0.0 is all of this machine's
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    pub(super) host: IpAddr,
    /// Wait for at least this many applications
    #[arg(long, value_name = "N", default_value_t = NonZeroUsize::MIN)]
    pub(super) clients: NonZeroUsize,
}

/// The flags of `serve`.
#[derive(Debug, Args)]
pub struct ServeArguments {
    #[command(flatten)]
    pub(super) listener: ListenerOptions,
    #[command(flatten)]
    pub(super) server: ServerOptions,
    /// Wait for at least this many clients
    #[arg(long, value_name = "N", default_value_t = NonZeroUsize::MIN)]
    pub(super) clients: NonZeroUsize,
    /// How long a client that was lost may take to come back
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    pub(super) return_timeout: Duration,
    /// Have every client load this too: a line of a suite, as in 'mine -x 10-20 -r 7'
    #[arg(long, value_name = "LINE", allow_hyphen_values = true)]
    pub(super) load: Vec<String>,
    /// Send every client the tests in this folder's UserTests that fit its processor
    #[arg(long, value_name = "DIR")]
    pub(super) user_tests: Option<PathBuf>,
    /// Show the clients' logs as they come, up to this verbosity
    #[arg(long, value_name = "0-15", value_parser = clap::value_parser!(u32).range(0..=15))]
    pub(super) verbosity: Option<u32>,
}

/// The flags that all the commands have.
#[derive(Debug, Args)]
pub(crate) struct ListenerOptions {
    /// The port to listen on; 0 is any that is free
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT)]
    pub(super) port: u16,
    /// How long an application may take to connect
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = parse_seconds)]
    pub(super) connection_timeout: Duration,
    /// How long it may then be silent
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = parse_seconds)]
    pub(super) data_timeout: Duration,
    /// Where the reports and the logs go
    #[arg(short = 'o', long, value_name = "DIR", default_value = "test-results")]
    pub(super) results_directory: PathBuf,
    /// The run's identity in its reports [default: Slurm's or the CI's]
    #[arg(long, value_name = "ID")]
    pub(super) run_id: Option<String>,
    /// (-html) Write TestResults.html too
    #[arg(long)]
    pub(super) html: bool,
    /// One line a test
    #[arg(short, long)]
    pub(super) quiet: bool,
}

/// The flags of `device test`.
#[derive(Debug, Args)]
pub struct DeviceTestArguments {
    /// An executable file, an .apk, an .msix, a folder with an AppxManifest.xml, or an .app
    #[arg(long, value_name = "PATH", required_unless_present = "package")]
    pub(super) app: Option<PathBuf>,
    /// Only these step tests: parts of names, as in 'Line;Arc', or 'ClassName=Line&Name!~undo'
    #[arg(long, value_name = "FILTER")]
    pub(super) filter: Option<String>,
    /// The InputData folder, with the records that the tests play; an OutputRef beside it goes too
    #[arg(long, value_name = "DIR")]
    pub(super) input_data: Option<PathBuf>,
    #[command(flatten)]
    pub(super) listener: ListenerOptions,
    /// Print the commands, and run none
    #[arg(long)]
    pub(super) dry_run: bool,
    /// Print each command as it is run
    #[arg(long)]
    pub(super) verbose: bool,
    /// The serial number of an Android device, or the UDID or name of a simulator [default: the only one]
    #[arg(long, value_name = "ID", help_heading = "Packages")]
    pub(super) device: Option<String>,
    /// An Android package that is installed already, in place of --app
    #[arg(long, value_name = "NAME", help_heading = "Packages")]
    pub(super) package: Option<String>,
    /// The Android activity to start [default: the launcher's, or .MainActivity]
    #[arg(long, value_name = "NAME", help_heading = "Packages")]
    pub(super) activity: Option<String>,
    /// The port to which the Android application connects [default: that of --port]
    #[arg(long, value_name = "N", help_heading = "Packages")]
    pub(super) app_port: Option<u16>,
    /// The certificate of an MSIX [default: the .cer of the same name]
    #[arg(long, value_name = "FILE", help_heading = "Packages")]
    pub(super) certificate: Option<PathBuf>,
    /// Run it on this machine: [USER@]HOST, or ssh://[USER@]HOST:PORT
    #[arg(long, value_name = "HOST", help_heading = "Over ssh")]
    pub(super) ssh: Option<String>,
    /// Use this file in place of ~/.ssh/config
    #[arg(long, value_name = "FILE", requires = "ssh", help_heading = "Over ssh")]
    pub(super) ssh_config: Option<PathBuf>,
    /// An option, as for ssh -o
    #[arg(
        long,
        value_name = "KEY=VALUE",
        value_parser = parse_ssh_option,
        requires = "ssh",
        help_heading = "Over ssh"
    )]
    pub(super) ssh_option: Vec<String>,
    /// Put this file or folder beside the application, in its working folder
    #[arg(long, value_name = "PATH", requires = "ssh", help_heading = "Over ssh")]
    pub(super) copy: Vec<PathBuf>,
    /// The application's arguments
    #[arg(last = true, value_name = "ARGUMENT")]
    pub(super) arguments: Vec<String>,
}

impl DeviceTestArguments {
    /// It is empty for an Android package that is installed already.
    pub(super) fn app(&self) -> &Path {
        self.app.as_deref().unwrap_or(Path::new(""))
    }
}

/// Refuses an option that would be ignored.
fn parse_ssh_option(option: &str) -> Result<String, String> {
    let mut words = option.split(['=', ' ']).filter(|word| !word.is_empty());
    let given_key = words.next().unwrap_or_default();
    let given_value = words.next().unwrap_or_default();
    for (key, value) in FIXED_SSH_OPTIONS {
        if given_key.eq_ignore_ascii_case(key) && !given_value.eq_ignore_ascii_case(value) {
            return Err(format!("the session needs {key}={value}"));
        }
    }
    Ok(option.to_owned())
}
