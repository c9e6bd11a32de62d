//! Results as plain lines.

use std::io::{self, Write};

use super::{Report, TestResult, Verdict};

/// So many last lines of a failed script's output are shown, when the engine has no reason to give.
const OUTPUT_LINES: usize = 10;

/// Prints a line. A reader that has gone, as after `| head`, does not stop the tests.
pub fn say(line: &str) {
    let _ = writeln!(io::stdout(), "{line}");
}

/// The end of what a program has printed, safe for a terminal.
pub fn last_lines(output: &str) -> impl Iterator<Item = String> {
    let earlier = output.lines().count().saturating_sub(OUTPUT_LINES);
    output
        .lines()
        .skip(earlier)
        .map(|line| line.replace(char::is_control, " "))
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
        let line = format!(
            "{word:5} {} ({:.2} s)",
            self.id().replace(char::is_control, " "),
            self.seconds
        );
        match &self.failure {
            Some(failure) if self.verdict == Verdict::Failed => {
                format!("{line} {}: {}", self.codes(), failure.cause)
            }
            Some(failure) => format!("{line} first gave code {}: {}", failure.code, failure.cause),
            None => line,
        }
    }

    /// The test's code, and the script's and the engine's where they differ.
    pub fn codes(&self) -> String {
        match (self.script_code, self.engine_code) {
            (Some(script), Some(engine)) if script != engine => {
                format!("code {} (script {script}, engine {engine})", self.code)
            }
            _ => format!("code {}", self.code),
        }
    }

    /// The [`line`](Self::line), then all that explains it.
    pub fn paragraph(&self) -> String {
        let mut lines = vec![self.line()];
        let field = |name: &str, text: &str| format!("  {name:10}{text}");
        if let Some(failure) = &self.failure {
            lines.extend(failure.to_string().lines().skip(1).map(str::to_owned));
            if self.engine_code.is_none_or(|code| code == 0)
                && self.cases.iter().all(|case| case.failure.is_none())
                || failure.expected.is_empty() && failure.code == dacapo_protocol::codes::PANIC
            {
                let last = last_lines(&self.output);
                lines
                    .extend(last.enumerate().map(|(index, line)| {
                        field(if index == 0 { "output:" } else { "" }, &line)
                    }));
            }
            lines.extend((!self.traces.is_empty()).then(|| field("traces:", &self.traces)));
        }
        lines.extend(
            self.warnings
                .iter()
                .map(|warning| field("warning:", warning)),
        );
        lines.extend(
            self.remarks
                .iter()
                .flat_map(|remark| remark.lines())
                .map(|line| format!("  {line}")),
        );
        for case in &self.cases {
            lines.extend(case.paragraph().lines().map(|line| format!("    {line}")));
        }
        lines.join("\n")
    }
}

impl Report {
    /// The last lines of a run.
    pub fn summary(&self) -> String {
        let others = [
            (Verdict::Flaky, "flaky"),
            (Verdict::Skipped, "skipped"),
            (Verdict::NotRun, "not run"),
        ];
        let counts = others
            .into_iter()
            .map(|(verdict, word)| (self.count(verdict), word));
        let others: String = counts
            .filter(|(count, _)| *count > 0)
            .map(|(count, word)| format!("## {count} {word}.\n"))
            .collect();
        let replayed =
            self.tests.len() - self.count(Verdict::Skipped) - self.count(Verdict::NotRun);
        let coverage = self.coverage.as_ref().map_or_else(String::new, |coverage| {
            let unused = coverage.unused();
            let lines: String = unused
                .iter()
                .map(|control| format!("  {control}\n"))
                .collect();
            format!(
                "## {} of the {} controls that appeared were not used.\n{lines}",
                unused.len(),
                coverage.appeared()
            )
        });
        format!(
            "{coverage}{others}## {replayed} ODT replayed, {} KO.",
            self.count(Verdict::Failed)
        )
    }
}
