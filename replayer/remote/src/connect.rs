//! Finding a listener, and connecting to it.

use std::io;
use std::net::{TcpStream, ToSocketAddrs};
use std::thread;
use std::time::{Duration, Instant};

use dacapo_protocol::variables;

use crate::wire::DEFAULT_PORT;

const DEFAULT_HOST: &str = "127.0.0.1";
/// How long one address may take to answer.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(3);
const RETRY_PAUSE: Duration = Duration::from_millis(50);

/// Connects to the first of `hosts` that answers, trying again for as long as `retry_for`.
///
/// The hosts are separated by `;`. With none, the environment or the default names them.
pub(crate) fn connect(hosts: Option<&str>, retry_for: Duration) -> io::Result<TcpStream> {
    let hosts = match hosts {
        Some(hosts) if !hosts.is_empty() => hosts.to_owned(),
        _ => variables::get(variables::HOSTS).unwrap_or_default(),
    };
    let port = variables::get(variables::PORT).unwrap_or(DEFAULT_PORT.to_string());
    let endpoints = endpoints(&hosts, &port);

    let started = Instant::now();
    let mut last_error = io::Error::other("the name has no address");
    loop {
        if let Some(socket) = try_each(&endpoints, &mut last_error) {
            // Results are shown as they come, so no line may wait for the next.
            socket.set_nodelay(true)?;
            return Ok(socket);
        }
        if started.elapsed() >= retry_for {
            let tried = endpoints.join(" or ");
            let message = format!("cannot reach a listener at {tried}: {last_error}");
            return Err(io::Error::other(message));
        }
        thread::sleep(RETRY_PAUSE);
    }
}

fn try_each(endpoints: &[String], last_error: &mut io::Error) -> Option<TcpStream> {
    for endpoint in endpoints {
        let addresses = match endpoint.to_socket_addrs() {
            Ok(addresses) => addresses,
            Err(error) => {
                *last_error = error;
                continue;
            }
        };
        for address in addresses {
            match TcpStream::connect_timeout(&address, CONNECT_TIMEOUT) {
                Ok(socket) => return Some(socket),
                Err(error) => *last_error = error,
            }
        }
    }
    None
}

/// Each of the hosts as `HOST:PORT`.
fn endpoints(hosts: &str, default_port: &str) -> Vec<String> {
    if hosts.trim().is_empty() {
        return vec![with_port(DEFAULT_HOST, default_port)];
    }
    hosts
        .split(';')
        .map(str::trim)
        .filter(|host| !host.is_empty())
        .map(|host| with_port(host, default_port))
        .collect()
}

fn with_port(host: &str, default_port: &str) -> String {
    let colons = host.matches(':').count();
    let is_bare_ipv6 = colons >= 2 && !host.starts_with('[');
    if colons == 0 {
        format!("{host}:{default_port}")
    } else if is_bare_ipv6 {
        format!("[{host}]:{default_port}")
    } else {
        host.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_gets_the_default_port_unless_it_has_its_own() {
        assert_eq!(endpoints(" ", "7"), ["127.0.0.1:7"]);
        assert_eq!(
            endpoints("a; b:1;;::1;[::1]:2", "7"),
            ["a:7", "b:1", "[::1]:7", "[::1]:2"]
        );
    }
}
