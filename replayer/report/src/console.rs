//! Results as plain lines.

use std::io::{self, Write};

use dacapo_protocol::Failure;
use dacapo_store::redact;

use crate::report::Report;
use crate::test_result::{TestResult, Verdict};

/// So many last lines of a failed script's output are shown, when nothing else gives a reason.
const OUTPUT_LINES: usize = 10;

/// Prints a line, with the secrets masked.
///
/// A reader that has gone, as after `| head`, does not stop the tests.
pub fn say(line: &str) {
    let _ = writeln!(io::stdout(), "{}", redact::text(line));
}

/// The end of what a program has printed, safe for a terminal.
pub fn last_lines(output: &str) -> impl Iterator<Item = String> {
    let earlier = output.lines().count().saturating_sub(OUTPUT_LINES);
    output.lines().skip(earlier).map(printable)
}

fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A line that is aligned with the fields of a printed [`Failure`].
fn field(label: &str, text: &str) -> String {
    format!("  {label:10}{text}")
}

impl TestResult {
    /// The verdict, the name and the codes, and the cause if it failed.
    pub fn line(&self) -> String {
        let word = match self.verdict {
            Verdict::Passed => "OK",
            Verdict::Flaky => "FLAKY",
            Verdict::Failed => "KO",
            Verdict::Skipped => "SKIP",
            Verdict::NotRun => "STOP",
        };
        let line = format!("{word:5} {} ({:.2} s)", printable(&self.id()), self.seconds);
        let Some(failure) = &self.failure else {
            return line;
        };
        if self.verdict == Verdict::Failed {
            format!("{line} {}: {}", self.codes(), failure.cause)
        } else {
            format!("{line} first gave code {}: {}", failure.code, failure.cause)
        }
    }

    /// The test's code, and the script's and the engine's where they differ.
    pub fn codes(&self) -> String {
        if let Some(script) = self.script_code
            && let Some(engine) = self.engine_code
            && script != engine
        {
            return format!("code {} (script {script}, engine {engine})", self.code);
        }
        format!("code {}", self.code)
    }

    /// The [`line`](Self::line), then all that explains it.
    pub fn paragraph(&self) -> String {
        let mut lines = vec![self.line()];
        if let Some(failure) = &self.failure {
            lines.extend(self.explain(failure));
        }
        for warning in &self.warnings {
            lines.push(field("warning:", warning));
        }
        for remark in &self.remarks {
            lines.extend(remark.lines().map(|line| format!("  {line}")));
        }
        for case in &self.cases {
            lines.extend(case.paragraph().lines().map(|line| format!("    {line}")));
        }
        lines.join("\n")
    }

    fn explain(&self, failure: &Failure) -> Vec<String> {
        // The first line is the cause, which the test's own line has.
        let printed = failure.to_string();
        let mut lines: Vec<String> = printed.lines().skip(1).map(str::to_owned).collect();

        let has_failed_case = self.cases.iter().any(|case| case.failure.is_some());
        let has_reason = self.has_failed_replay() || has_failed_case;
        if !has_reason || failure.is_unexplained_death() {
            for (index, line) in last_lines(&self.output).enumerate() {
                let label = if index == 0 { "output:" } else { "" };
                lines.push(field(label, &line));
            }
        }
        if !self.traces.is_empty() {
            lines.push(field("traces:", &self.traces));
        }
        lines
    }
}

impl Report {
    /// The last lines of a run.
    pub fn summary(&self) -> String {
        let mut lines = Vec::new();
        if let Some(coverage) = &self.coverage {
            let unused = coverage.unused();
            lines.push(format!(
                "## {} of the {} controls that appeared were not used.",
                unused.len(),
                coverage.appeared()
            ));
            lines.extend(unused.iter().map(|control| format!("  {control}")));
        }

        let flaky = self.count(Verdict::Flaky);
        let skipped = self.count(Verdict::Skipped);
        let not_run = self.count(Verdict::NotRun);
        for (count, word) in [(flaky, "flaky"), (skipped, "skipped"), (not_run, "not run")] {
            if count > 0 {
                lines.push(format!("## {count} {word}."));
            }
        }

        let replayed = self.tests.len() - skipped - not_run;
        let failed = self.count(Verdict::Failed);
        lines.push(format!("## {replayed} ODT replayed, {failed} KO."));
        lines.join("\n")
    }
}
