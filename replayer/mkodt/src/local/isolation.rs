//! Running a script with no network but a loopback of its own, and noticing if it wanted more.
//!
//! Linux lets any user make a network namespace, unless it has been set not to. The kernel counts
//! each namespace's failed connections, so none is missed, however brief, and no process is traced.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use dacapo_process::system::SHELL;

use crate::run::executor::NetworkUse;

/// The user stays who they are. The capabilities hold only within the namespace.
const UNSHARE_FLAGS: [&str; 3] = ["--map-current-user", "--keep-caps", "--net"];

/// Runs its arguments, and then copies the counters to the file `$0`. With the loopback up, a
/// server that the script itself starts still works. If it stays down, that file first says why.
const WRAPPER: &str = r#"said=$(
  PATH=$PATH:/usr/sbin:/sbin
  exec 2>&1
  ip link set lo up || ifconfig lo up
) || printf '%s\n' "$said" | sed 's/^/loopback: /' >"$0"
"$@"
code=$?
cat /proc/net/snmp /proc/net/snmp6 >>"$0" 2>/dev/null
exit "$code""#;
/// [`WRAPPER`] puts this before each line that `ip` and `ifconfig` have printed as they failed.
const LOOPBACK_ERROR: &str = "loopback: ";

/// Whether this system lets us.
pub(super) fn is_available() -> bool {
    static IS_AVAILABLE: LazyLock<bool> = LazyLock::new(|| {
        let mut probe = Command::new("unshare");
        probe.args(UNSHARE_FLAGS).arg("true").stderr(Stdio::null());
        probe.status().is_ok_and(|status| status.success())
    });
    cfg!(target_os = "linux") && *IS_AVAILABLE
}

/// The shell, cut off. When it has ended, `counters` is for [`network_use`].
pub(super) fn shell(counters: &Path) -> Command {
    let mut command = Command::new("unshare");
    command.args(UNSHARE_FLAGS).args([SHELL, "-c", WRAPPER]);
    command.arg(counters).arg(SHELL);
    command
}

pub(super) fn network_use(counters: &Path) -> NetworkUse {
    let text = fs::read_to_string(counters).unwrap_or_default();
    judge(&text).unwrap_or(NetworkUse::Unknown)
}

/// Why the loopback stayed down, if it did.
pub(super) fn loopback_error(counters: &Path) -> Option<String> {
    let text = fs::read_to_string(counters).ok()?;
    // The shell starts its own messages with its `$0`.
    let text = text.replace(&format!("{}: ", counters.display()), "");
    let said = text
        .lines()
        .filter_map(|it| it.strip_prefix(LOOPBACK_ERROR));
    let said: Vec<&str> = said.collect();
    (!said.is_empty()).then(|| said.join("; "))
}

fn judge(counters: &str) -> Option<NetworkUse> {
    let unroutable = counter(counters, "Ip:", "OutNoRoutes")? + ipv6(counters, "Ip6OutNoRoutes");
    // A name's look-up ends here, where the machine's resolver is on its loopback.
    let unheard = counter(counters, "Udp:", "NoPorts")? + ipv6(counters, "Udp6NoPorts");
    let refused = counter(counters, "Tcp:", "AttemptFails")?;
    // A script that starts a server of its own may knock until that listens.
    let has_own_server = counter(counters, "Tcp:", "PassiveOpens")? > 0;
    if unroutable > 0 || unheard > 0 || (refused > 0 && !has_own_server) {
        Some(NetworkUse::Attempted)
    } else {
        Some(NetworkUse::None)
    }
}

/// Each protocol has a line of names, and then a line of numbers.
fn counter(counters: &str, protocol: &str, name: &str) -> Option<u64> {
    let mut lines = counters.lines().filter(|line| line.starts_with(protocol));
    let column = lines.next()?.split(' ').position(|it| it == name)?;
    lines.next()?.split(' ').nth(column)?.parse().ok()
}

/// These have a line each, and a system with no IPv6 has none.
fn ipv6(counters: &str, name: &str) -> u64 {
    let value = counters.lines().find_map(|line| line.strip_prefix(name));
    value.and_then(|it| it.trim().parse().ok()).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judged(unroutable: u8, accepted: u8, refused: u8, rest: &str) -> Option<NetworkUse> {
        judge(&format!(
            "Ip: Forwarding OutNoRoutes\nIp: 2 {unroutable}\n\
             Tcp: MaxConn PassiveOpens AttemptFails\nTcp: -1 {accepted} {refused}\n\
             Udp: NoPorts\nUdp: 0\nUdpLite: NoPorts\nUdpLite: 0\n{rest}"
        ))
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_loopback_that_stays_down_is_explained_and_the_script_still_runs() {
        // Functions stand for the two programs, so no interface is touched.
        let error_with = |ifconfig: &str| {
            let counters = tempfile::NamedTempFile::new().unwrap();
            let programs = format!("ip() {{ no-such-ip; }}; ifconfig() {{ {ifconfig}; }}");
            let mut shell = Command::new(SHELL);
            shell.arg("-c").arg(format!("{programs}\n{WRAPPER}"));
            shell.arg(counters.path()).args([SHELL, "-c", "exit 7"]);
            assert_eq!(shell.status().unwrap().code(), Some(7));
            assert_ne!(network_use(counters.path()), NetworkUse::Unknown);
            loopback_error(counters.path())
        };
        assert_eq!(error_with("true"), None);
        let error = error_with("echo denied >&2; false").unwrap();
        assert!(error.ends_with("not found; denied"), "{error}");
    }

    #[test]
    fn only_what_leads_out_of_the_test_is_an_attempt() {
        let attempted = Some(NetworkUse::Attempted);
        assert_eq!(judged(0, 0, 0, ""), Some(NetworkUse::None));
        assert_eq!(judged(0, 1, 3, ""), Some(NetworkUse::None));
        assert_eq!(judged(0, 0, 1, ""), attempted);
        assert_eq!(judged(1, 1, 0, ""), attempted);
        assert_eq!(judged(0, 0, 0, "Ip6OutNoRoutes    \t2\n"), attempted);
        assert_eq!(judge(""), None);
    }
}
