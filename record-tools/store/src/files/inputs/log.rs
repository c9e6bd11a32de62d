//! What the runs that share an input tell each other, and whoever comes after a kill.

use std::fs;
use std::io;
use std::path::Path;

use crate::files::disk;
use crate::files::fingerprint::Fingerprint;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Line {
    /// `mkodt` has a claim, for the scenario whose folder has this fingerprint.
    Runner(Fingerprint),
    /// An application has a claim of its own, likewise.
    Application(Fingerprint),
    /// The runner of the line before is within a test, and this fingerprint names its run.
    Nested(Fingerprint),
    /// A run has the input to itself, or waits to. No other may join.
    Closed,
    /// The input had this content, until a script replaced it before its application started.
    Replaced(Fingerprint),
    /// An application has ended, and the input was as in the copy.
    Unchanged,
    /// An application has ended, and left the input with this content.
    Changed(Fingerprint),
}

impl Line {
    pub(super) fn append_to(self, log: &Path) -> io::Result<()> {
        let text = match self {
            Self::Runner(scenario) => format!("runner {scenario}\n"),
            Self::Application(scenario) => format!("application {scenario}\n"),
            Self::Nested(run) => format!("nested {run}\n"),
            Self::Closed => "closed\n".to_owned(),
            Self::Replaced(content) => format!("replaced {content}\n"),
            Self::Unchanged => "unchanged\n".to_owned(),
            Self::Changed(content) => format!("changed {content}\n"),
        };
        disk::append(log, text.as_bytes())
    }

    fn parse(text: &str) -> Option<Self> {
        let (word, fingerprint) = text.split_once(' ').unwrap_or((text, ""));
        let fingerprint = Fingerprint::parse(fingerprint);
        match word {
            "runner" => fingerprint.map(Self::Runner),
            "application" => fingerprint.map(Self::Application),
            "nested" => fingerprint.map(Self::Nested),
            "closed" => Some(Self::Closed),
            "replaced" => fingerprint.map(Self::Replaced),
            "unchanged" => Some(Self::Unchanged),
            "changed" => fingerprint.map(Self::Changed),
            _ => None,
        }
    }
}

/// The lines since the copy was made.
#[derive(Debug)]
pub(super) struct Log(Vec<Line>);

impl Log {
    /// One that cannot be read says nothing.
    pub(super) fn read(path: &Path) -> Self {
        let text = fs::read_to_string(path).unwrap_or_default();
        Self(text.lines().filter_map(Line::parse).collect())
    }

    pub(super) fn has(&self, line: Line) -> bool {
        self.0.contains(&line)
    }

    /// How many runs have had a claim.
    pub(super) fn runs(&self) -> usize {
        self.count(|line| matches!(line, Line::Runner(_) | Line::Application(_)))
    }

    /// Whether all the claims are of tests of this nested run.
    pub(super) fn is_all_of(&self, run: Fingerprint) -> bool {
        self.count(|line| line == Line::Nested(run)) == self.runs()
    }

    /// Whether every run's application is known to have ended without changing the input.
    pub(super) fn clears_applications(&self) -> bool {
        let has_saved = self.count(|line| matches!(line, Line::Changed(_))) > 0;
        !has_saved && self.count(|line| line == Line::Unchanged) >= self.runs().max(1)
    }

    fn count(&self, is_counted: impl Fn(Line) -> bool) -> usize {
        self.0.iter().filter(|line| is_counted(**line)).count()
    }
}
