//! The variables through which a program learns its task.

/// The `.rec` folder to capture into.
pub const CAPTURE: &str = "CATRECORDCAPTURE";
/// The `.rec` folder to replay.
pub const REPLAY: &str = "CATRECORDREPLAY";
/// A [`Request`](crate::Request), as JSON.
pub const REQUEST: &str = "DACAPO_REQUEST";
/// `effects`, to use the effects baseline.
pub const CHECK: &str = "DACAPO_CHECK";
/// The folder in which `--update` leaves its new baselines, for `mkodt` to decide on.
pub const STAGING: &str = "DACAPO_STAGING";
/// Set by `--live`: calls and streams go to the real world. A script reads it to start its server.
pub const LIVE: &str = "DACAPO_LIVE";
/// Set by `mkodt` for any other replay, so that no script makes that live, nor a trial of it.
pub const OFFLINE: &str = "DACAPO_OFFLINE";
/// The file to which the programs of a script append the results of their cases.
pub const EVENTS: &str = "DACAPO_EVENTS";
/// Set to run the step tests, or to `list` to name them.
pub const AUTORUN: &str = "DEVICE_RUNNERS_AUTORUN";
/// The listener's port.
pub const PORT: &str = "DEVICE_RUNNERS_PORT";
/// The listener's addresses, separated by `;`.
pub const HOSTS: &str = "DEVICE_RUNNERS_HOST_NAMES";
/// Which step tests to run, in the grammar of `dotnet test --filter`.
pub const FILTER: &str = "DEVICE_RUNNERS_FILTER";
/// The milliseconds from one interaction to the next.
pub(crate) const TIMER: &str = "CATRecordReplayTimer";
/// Set to mark the positions in viewers.
pub(crate) const VISUAL_DEBUG: &str = "CATRecordVisualDebug";

/// A variable's trimmed value, unless that is empty.
pub fn get(name: &str) -> Option<String> {
    let value = std::env::var(name).ok()?;
    let value = value.trim();
    (!value.is_empty()).then(|| value.to_owned())
}

/// The value of [`AUTORUN`] in lower case, unless it says no.
pub fn autorun() -> Option<String> {
    let value = get(AUTORUN)?.to_lowercase();
    match value.as_str() {
        "0" | "false" | "no" => None,
        _ => Some(value),
    }
}
