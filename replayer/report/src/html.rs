//! Results as one page that needs no other file.

use std::io::{self, Write};

use minijinja::{Environment, Value, context};

use super::{Report, TestResult, Verdict};

const SLOWEST: usize = 10;

impl Report {
    /// Writes the page.
    pub fn write_html(&self, output: impl Write) -> io::Result<()> {
        self.flattened().render(output)
    }

    /// The template's name ends in `.html`, so every value in it is escaped.
    fn render(&self, mut output: impl Write) -> io::Result<()> {
        let in_full = |test: &&TestResult| context! { id => test.id(), codes => test.codes(), seconds => format!("{:.2}", test.seconds), ..Value::from_serialize(test) };
        let in_brief = |test: &TestResult| {
            let remark = test
                .failure
                .as_ref()
                .map(|failure| &failure.cause)
                .or(test.warnings.first())
                .or(test
                    .remarks
                    .first()
                    .filter(|_| test.verdict == Verdict::Skipped));
            context! { id => test.id(), verdict => test.verdict, seconds => format!("{:.2}", test.seconds), interactions => test.interactions, remark }
        };
        let causes: Vec<Vec<Value>> = self
            .causes()
            .iter()
            .map(|tests| tests.iter().map(in_full).collect())
            .collect();
        let is_notable = |test: &&TestResult| {
            test.verdict == Verdict::Flaky
                || test.verdict == Verdict::Passed && test.trace.is_some()
        };
        let mut slowest: Vec<&TestResult> = self
            .tests
            .iter()
            .filter(|test| test.verdict != Verdict::NotRun)
            .collect();
        slowest.sort_by(|a, b| b.seconds.total_cmp(&a.seconds));
        let verdicts = [
            Verdict::Failed,
            Verdict::Flaky,
            Verdict::Passed,
            Verdict::Skipped,
            Verdict::NotRun,
        ];
        let values = context! {
            causes,
            notable => self.tests.iter().filter(is_notable).map(|test| in_full(&test)).collect::<Vec<_>>(),
            slowest => slowest.into_iter().take(SLOWEST).map(in_brief).collect::<Vec<_>>(),
            tests => self.tests.iter().map(in_brief).collect::<Vec<_>>(),
            counts => verdicts.map(|verdict| (verdict, self.count(verdict))),
            failed => self.count(Verdict::Failed),
            seconds => format!("{:.1}", self.seconds),
            shard => self.shard,
            coverage => self.coverage.as_ref().map(|coverage| context! { appeared => coverage.appeared(), unused => coverage.unused() }),
            style => Value::from_safe_string(include_str!("page.css").into()),
            script => Value::from_safe_string(include_str!("page.js").into()),
        };
        let mut environment = Environment::new();
        environment.set_trim_blocks(true);
        output.write_all(
            environment
                .render_named_str("page.html", include_str!("page.html"), values)
                .map_err(io::Error::other)?
                .as_bytes(),
        )
    }
}
