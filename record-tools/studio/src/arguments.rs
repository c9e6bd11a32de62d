//! The command line. The comments on flags are their help.

use std::path::PathBuf;

use clap::Parser;
use dacapo_remote::tux::ServerOptions;
use dacapo_remote::wire::DEFAULT_PORT;

/// Shows, runs and edits a workspace's scenarios, and gives orders to Tux clients.
#[derive(Debug, Parser)]
#[command(name = "dacapo-studio", version)]
pub(crate) struct Arguments {
    /// The workspace [default: found from the current folder]
    #[arg(value_name = "DIR")]
    pub(crate) workspace: Option<PathBuf>,
    /// Start the Tux server at once, and show its page
    #[arg(long)]
    pub(crate) serve: bool,
    /// The Tux server's port; 0 is any that is free
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT)]
    pub(crate) port: u16,
    #[command(flatten)]
    pub(crate) server: ServerOptions,
}
