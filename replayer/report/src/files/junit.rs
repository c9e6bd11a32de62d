//! Results as JUnit XML, in the dialect of Jenkins.

use std::io::{self, Write};

use dacapo_protocol::Failure;
use quick_xml::events::{BytesDecl, BytesText, Event};
use quick_xml::{ElementWriter, Writer};

use crate::report::Report;
use crate::test_result::{TestResult, Verdict};

const INDENT: usize = 2;

/// Writes one suite for each framework.
pub(super) fn write(report: &Report, output: impl Write) -> io::Result<()> {
    let mut xml = Writer::new_with_indent(output, b' ', INDENT);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;

    let counts = Counts::of(&report.tests);
    let attributes = [
        ("tests", report.tests.len().to_string()),
        ("failures", counts.failures.to_string()),
        ("errors", counts.errors.to_string()),
        ("time", time(report.seconds)),
    ];
    element(&mut xml, "testsuites", &attributes).write_inner_content(|xml| {
        for tests in report.tests.chunk_by(|a, b| a.framework == b.framework) {
            write_suite(xml, tests)?;
        }
        Ok(())
    })?;
    xml.get_mut().write_all(b"\n")
}

/// The tests that did not pass, as JUnit sorts them.
#[derive(Default)]
struct Counts {
    failures: usize,
    errors: usize,
    skipped: usize,
}

impl Counts {
    fn of(tests: &[TestResult]) -> Self {
        let mut counts = Self::default();
        for test in tests {
            match test.verdict {
                Verdict::Failed if test.is_error => counts.errors += 1,
                Verdict::Failed => counts.failures += 1,
                Verdict::Skipped | Verdict::NotRun => counts.skipped += 1,
                Verdict::Passed | Verdict::Flaky => {}
            }
        }
        counts
    }
}

fn write_suite(xml: &mut Writer<impl Write>, tests: &[TestResult]) -> io::Result<()> {
    let counts = Counts::of(tests);
    let seconds = tests.iter().map(|test| test.seconds).sum();
    let attributes = [
        ("name", tests[0].framework.clone()),
        ("tests", tests.len().to_string()),
        ("failures", counts.failures.to_string()),
        ("errors", counts.errors.to_string()),
        ("skipped", counts.skipped.to_string()),
        ("time", time(seconds)),
    ];
    element(xml, "testsuite", &attributes).write_inner_content(|xml| {
        for test in tests {
            write_case(xml, test)?;
        }
        Ok(())
    })?;
    Ok(())
}

fn write_case(xml: &mut Writer<impl Write>, test: &TestResult) -> io::Result<()> {
    let attributes = [
        ("name", test.name.clone()),
        ("classname", test.framework.clone()),
        ("time", time(test.seconds)),
    ];
    element(xml, "testcase", &attributes).write_inner_content(|xml| {
        if let Some(failure) = &test.failure {
            write_failure(xml, test, failure)?;
        } else if test.verdict != Verdict::Passed {
            let message = skip_reason(test).to_owned();
            element(xml, "skipped", &[("message", message)]).write_empty()?;
        }
        write_stream(xml, "system-out", &test.output)?;
        write_stream(xml, "system-err", &test.warnings.join("\n"))
    })?;
    Ok(())
}

fn write_failure(
    xml: &mut Writer<impl Write>,
    test: &TestResult,
    failure: &Failure,
) -> io::Result<()> {
    let (name, code) = match test.verdict {
        // The test's own codes are those of the run that passed.
        Verdict::Flaky => ("flakyFailure", format!("code {}", failure.code)),
        _ if test.is_error => ("error", test.codes()),
        _ => ("failure", test.codes()),
    };
    let attributes = [("type", code), ("message", failure.cause.clone())];
    let text = legal(&format!("{failure}\n{}", test.command));
    element(xml, name, &attributes).write_text_content(BytesText::new(&text))?;
    Ok(())
}

fn skip_reason(test: &TestResult) -> &str {
    if test.verdict != Verdict::Skipped {
        return "the run stopped first";
    }
    match test.remarks.first() {
        Some(remark) => remark,
        None => "the script excludes this system",
    }
}

fn write_stream(xml: &mut Writer<impl Write>, name: &str, text: &str) -> io::Result<()> {
    if !text.is_empty() {
        element(xml, name, &[]).write_text_content(BytesText::new(&legal(text)))?;
    }
    Ok(())
}

fn element<'a, W: Write>(
    xml: &'a mut Writer<W>,
    name: &'a str,
    attributes: &[(&str, String)],
) -> ElementWriter<'a, W> {
    let mut element = xml.create_element(name);
    for (name, value) in attributes {
        element = element.with_attribute((*name, legal(value).as_str()));
    }
    element
}

fn time(seconds: f64) -> String {
    format!("{seconds:.3}")
}

/// XML 1.0 has no spelling for most control characters.
fn legal(text: &str) -> String {
    let is_illegal = |character| match character {
        '\t' | '\n' | '\r' => false,
        '\0'..='\x1F' | '\u{FFFE}' | '\u{FFFF}' => true,
        _ => false,
    };
    text.replace(is_illegal, "\u{FFFD}")
}
