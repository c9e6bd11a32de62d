//! The flags of a server. Their comments are their help.

use std::net::{IpAddr, Ipv4Addr};
use std::time::Duration;

use dacapo_process::parse_seconds;

/// What `mkodt serve` and the studio both take, beside a port and a limit on silence.
#[derive(Clone, Debug, clap::Args)]
pub struct ServerOptions {
    /// The address to listen on; any but loopback needs DACAPO_SECRET_TUX_TOKEN
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    pub host: IpAddr,
    /// How long one Tux case may take
    #[arg(long, value_name = "SECONDS", default_value = "300", value_parser = parse_seconds)]
    pub case_timeout: Duration,
}
