//! Results as JUnit XML, in the dialect of Jenkins.

use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::{Report, TestResult, Verdict};

impl Report {
    /// Writes one suite for each framework.
    pub fn write_junit(&self, output: impl Write) -> io::Result<()> {
        let report = self.flattened();
        let mut xml = Writer::new_with_indent(output, b' ', 2);
        xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        let totals = [
            ("tests", report.tests.len().to_string()),
            ("failures", failed(&report.tests, false)),
            ("errors", failed(&report.tests, true)),
            ("time", time(self.seconds)),
        ];
        element(&mut xml, "testsuites", &totals).write_inner_content(|xml| {
            report
                .tests
                .chunk_by(|a, b| a.framework == b.framework)
                .try_for_each(|tests| suite(xml, tests))
        })?;
        xml.get_mut().write_all(b"\n")
    }
}

fn failed(tests: &[TestResult], is_error: bool) -> String {
    tests
        .iter()
        .filter(|test| test.verdict == Verdict::Failed && test.is_error == is_error)
        .count()
        .to_string()
}

fn suite(xml: &mut Writer<impl Write>, tests: &[TestResult]) -> io::Result<()> {
    let count = |verdicts: &[Verdict]| {
        tests
            .iter()
            .filter(|test| verdicts.contains(&test.verdict))
            .count()
            .to_string()
    };
    let attributes = [
        ("name", tests[0].framework.clone()),
        ("tests", tests.len().to_string()),
        ("failures", failed(tests, false)),
        ("errors", failed(tests, true)),
        ("skipped", count(&[Verdict::Skipped, Verdict::NotRun])),
        ("time", time(tests.iter().map(|test| test.seconds).sum())),
    ];
    element(xml, "testsuite", &attributes)
        .write_inner_content(|xml| tests.iter().try_for_each(|test| case(xml, test)))
        .map(drop)
}

fn case(xml: &mut Writer<impl Write>, test: &TestResult) -> io::Result<()> {
    let attributes = [
        ("name", test.name.clone()),
        ("classname", test.framework.clone()),
        ("time", time(test.seconds)),
    ];
    let text = |text: &str| BytesText::new(&legal(text)).into_owned();
    let written = element(xml, "testcase", &attributes).write_inner_content(|xml| {
        if let Some(failure) = &test.failure {
            let name = match test.verdict {
                Verdict::Flaky => "flakyFailure",
                _ if test.is_error => "error",
                _ => "failure",
            };
            let code = if test.verdict == Verdict::Flaky {
                format!("code {}", failure.code)
            } else {
                test.codes()
            };
            element(
                xml,
                name,
                &[("type", code), ("message", failure.cause.clone())],
            )
            .write_text_content(text(&format!("{failure}\n{}", test.command)))?;
        } else if test.verdict != Verdict::Passed {
            let reason = if test.verdict == Verdict::Skipped {
                test.remarks
                    .first()
                    .map_or("the script excludes this system", String::as_str)
            } else {
                "the run stopped first"
            };
            element(xml, "skipped", &[("message", reason.to_owned())]).write_empty()?;
        }
        for (name, content) in [
            ("system-out", &test.output),
            ("system-err", &test.warnings.join("\n")),
        ] {
            if !content.is_empty() {
                xml.create_element(name).write_text_content(text(content))?;
            }
        }
        Ok(())
    });
    written.map(drop)
}

fn element<'a, W: Write>(
    xml: &'a mut Writer<W>,
    name: &'a str,
    attributes: &[(&str, String)],
) -> quick_xml::ElementWriter<'a, W> {
    attributes
        .iter()
        .fold(xml.create_element(name), |element, (name, value)| {
            element.with_attribute((*name, legal(value).as_str()))
        })
}

fn time(seconds: f64) -> String {
    format!("{seconds:.3}")
}

/// XML 1.0 has no spelling for most control characters.
fn legal(text: &str) -> String {
    text.replace(
        |c| matches!(c, '\0'..='\x08' | '\x0B' | '\x0C' | '\x0E'..='\x1F' | '\u{FFFE}' | '\u{FFFF}'),
        "\u{FFFD}",
    )
}
