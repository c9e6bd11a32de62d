//! Why a new record does not replay as it was captured, and what to do about each reason.

/// What the application is made with, which says how it reaches the outside world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Toolkit {
    Own,
    Iced,
}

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

impl Cause {
    /// Two lines: the cause, and the remedy.
    pub(super) fn words(self, toolkit: Toolkit) -> String {
        let (cause, remedy) = match toolkit {
            Toolkit::Own => self.in_own_toolkit(),
            Toolkit::Iced => self.in_iced(),
        };
        let mut words = format!("likely cause: {cause}\nremedy: {remedy}");
        if self != Self::StaleBaseline {
            words += "; then capture again";
        }
        words
    }

    fn in_iced(self) -> (&'static str, &'static str) {
        let (cause, remedy) = self.in_own_toolkit();
        match self {
            Self::Clock => (cause, "take it from `dacapo_iced::outside::date_time()`"),
            Self::Stopwatch => (
                cause,
                "measure it with `Instant` in `update`, \
                    or make it part of the answer of a `dacapo_iced::outside::call`",
            ),
            Self::Chance => (
                cause,
                "take it from `dacapo_iced::outside::new_id()` or `dacapo_iced::outside::random()`",
            ),
            Self::Network => (
                "an unrecorded call: a task, `update` or the script tried to use the network",
                "make the request with `dacapo_iced::outside::call` or `dacapo_iced::outside::stream`",
            ),
            Self::Job => (
                "an unrecorded call: a task's work runs again in a replay, and gave another result",
                "if it asks a server, a device or a program, use `dacapo_iced::outside::call`",
            ),
            Self::Unsteady => (
                cause,
                "sort what comes from a hash map, \
                    and take chance from `dacapo_iced::outside::random()`",
            ),
            Self::Surroundings => (
                cause,
                "keep such files in the home folder, which is fresh for each run, \
                    or read them with `dacapo_iced::outside::call`",
            ),
            Self::Masking => (
                cause,
                "take it apart only within a call's work or, if it is no secret, \
                    say so with `dacapo_iced::outside::mark_secret(field, false)`",
            ),
            Self::Order | Self::StaleBaseline => (cause, remedy),
        }
    }

    fn in_own_toolkit(self) -> (&'static str, &'static str) {
        match self {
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
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_iced_application_is_advised_to_use_its_own_door() {
        use Cause::{Chance, Clock, Job, Masking, Network, Stopwatch, Surroundings, Unsteady};

        for cause in [
            Clock,
            Stopwatch,
            Chance,
            Network,
            Job,
            Unsteady,
            Surroundings,
            Masking,
        ] {
            let words = cause.words(Toolkit::Iced);
            assert!(words.contains("`dacapo_iced::outside::"), "{words}");
            assert!(!words.contains("`ui."), "{words}");
        }
    }
}
