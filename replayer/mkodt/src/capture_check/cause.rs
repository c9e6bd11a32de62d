//! Why a new record does not replay as it was captured, and what to do about each reason.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    /// The date or the time of day.
    Clock,
    /// How long something took.
    Stopwatch,
    /// A random id or number.
    Chance,
    /// The same things in another order.
    Order,
    /// Something in the test tried to reach a server.
    Network,
    /// A job gave another result.
    Job,
    /// The replays differ among themselves, in no way that is known.
    Unsteady,
    /// The replays agree with each other, or count up, but not with the capture.
    Surroundings,
    /// A replay has a name where the capture had a secret, and that makes a difference.
    Masking,
    /// `--from` has kept a step whose effects have changed, as after the edit of an answer.
    StaleBaseline,
}

/// Two lines: the cause, and the remedy.
impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cause, remedy) = match self {
            Self::Clock => (
                "the date, the time or the time zone, read from the system",
                "take it from `ui.date_time()` or `ui.time_zone()`",
            ),
            Self::Stopwatch => (
                "a time that was measured with the system's clock",
                "measure it with `ui.now()`, or make it part of the answer of a `ui.call`",
            ),
            Self::Chance => (
                "a random id or number",
                "take it from `ui.new_id()` or `ui.random()`",
            ),
            Self::Order => (
                "a hash map's order, as the same things come in another order",
                "sort them, or use a BTreeMap or a BTreeSet",
            ),
            Self::Network => (
                "an unrecorded call: a job, a handler or the script tried to use the network",
                "make the request with `ui.call` or `ui.stream`",
            ),
            Self::Job => (
                "an unrecorded call: a job's work runs again in a replay, and gave another result",
                "if it asks a server, a device or a program, use `ui.call` in place of `ui.spawn`",
            ),
            Self::Unsteady => (
                "something that differs in each run, such as a hash map's order or a random choice",
                "sort what comes from a hash map, and take chance from `ui.random()`",
            ),
            Self::Surroundings => (
                "something around the application, such as a file that an earlier run has left",
                "keep such files in $ADL_ODT_TMP, or read them with `ui.call`",
            ),
            Self::Masking => (
                "a secret from an answer, of which a replay has only the name",
                "take it apart only within a call's work or, if it is no secret, \
                    say so with `ui.mark_secret(field, false)`",
            ),
            Self::StaleBaseline => (
                "--from has kept this step's old baseline, and the step now does something else",
                "if that is meant, run the test with --update",
            ),
        };
        write!(f, "likely cause: {cause}\nremedy: {remedy}")?;
        if *self != Self::StaleBaseline {
            f.write_str("; then capture again")?;
        }
        Ok(())
    }
}
