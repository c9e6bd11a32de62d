//! Results as JUnit XML, in the dialect of Jenkins and within the limits of GitLab.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::io::{self, Write};

use dacapo_protocol::Failure;
use quick_xml::escape::escape;
use quick_xml::events::{BytesDecl, BytesText, Event};
use quick_xml::{ElementWriter, Writer};

use crate::report::Report;
use crate::run::Run;
use crate::test_result::{TestResult, Verdict};

const INDENT: usize = 2;
/// GitLab refuses a file of 30 MB.
const LARGEST_FILE: usize = 29_000_000;
/// In bytes. libxml2 refuses a text of 10 MB, and escapes make one up to six times as long.
const LONGEST_TEXT: usize = 1 << 20;
/// However many tests there are, each text keeps this much.
const LEAST_KEPT: usize = 64;
/// The length of `2025-03-01T02:00:00`. Ant's schema allows neither a fraction nor a zone.
const TIMESTAMP_LENGTH: usize = 19;

/// Writes one suite for each framework. Long texts are cut until the file is small enough.
pub(super) fn write(report: &Report, mut output: impl Write) -> io::Result<()> {
    let mut longest_text = LONGEST_TEXT;
    loop {
        let document = Document {
            report,
            longest_text,
        };
        // With the shortest texts the file is written whatever its size, as no test may be left
        // out.
        let room = if longest_text > LEAST_KEPT {
            LARGEST_FILE
        } else {
            usize::MAX
        };
        let mut file = Bounded {
            bytes: Vec::new(),
            room,
        };
        match document.write(&mut file) {
            Ok(()) => return output.write_all(&file.bytes),
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => longest_text /= 2,
            Err(error) => return Err(error),
        }
    }
}

/// A buffer that refuses to grow beyond its room.
struct Bounded {
    bytes: Vec<u8>,
    room: usize,
}

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > self.room {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

type Xml<'a> = Writer<&'a mut Bounded>;

struct Document<'a> {
    report: &'a Report,
    longest_text: usize,
}

impl Document<'_> {
    fn write(&self, output: &mut Bounded) -> io::Result<()> {
        let mut xml = Writer::new_with_indent(output, b' ', INDENT);
        xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;

        let tests = &self.report.tests;
        let counts = Counts::of(tests);
        let attributes = [
            ("tests", tests.len().to_string()),
            ("failures", counts.failures.to_string()),
            ("errors", counts.errors.to_string()),
            ("time", time(self.report.seconds)),
        ];
        element(&mut xml, "testsuites", &attributes).write_inner_content(|xml| {
            // Only a suite has a place for it, so the first gets the whole run's.
            let mut log = self.report.run.log.as_str();
            for tests in tests.chunk_by(|a, b| a.framework == b.framework) {
                self.write_suite(xml, tests, log)?;
                log = "";
            }
            Ok(())
        })?;
        xml.get_mut().write_all(b"\n")
    }

    fn write_suite(&self, xml: &mut Xml, tests: &[TestResult], log: &str) -> io::Result<()> {
        let run = &self.report.run;
        let counts = Counts::of(tests);
        let seconds = tests.iter().map(|test| test.seconds).sum();
        let mut attributes = vec![
            ("name", tests[0].framework.clone()),
            ("tests", tests.len().to_string()),
            ("failures", counts.failures.to_string()),
            ("errors", counts.errors.to_string()),
            ("skipped", counts.skipped.to_string()),
            ("time", time(seconds)),
        ];
        if let Some(started) = &run.started {
            attributes.push((
                "timestamp",
                started.chars().take(TIMESTAMP_LENGTH).collect(),
            ));
        }
        element(xml, "testsuite", &attributes).write_inner_content(|xml| {
            write_properties(xml, run)?;
            for (test, name) in tests.iter().zip(unique_names(tests)) {
                self.write_case(xml, test, name)?;
            }
            self.write_text(xml, "system-out", log)
        })?;
        Ok(())
    }

    fn write_case(&self, xml: &mut Xml, test: &TestResult, name: String) -> io::Result<()> {
        let attributes = [
            ("name", name),
            ("classname", test.framework.clone()),
            ("time", time(test.seconds)),
        ];
        element(xml, "testcase", &attributes).write_inner_content(|xml| {
            match (&test.failure, test.verdict) {
                (Some(failure), Verdict::Flaky) => self.write_rerun(xml, test, failure)?,
                (Some(failure), _) => self.write_failure(xml, test, failure)?,
                // Whatever lacks an element is read as a pass.
                (None, Verdict::Failed) => {
                    let failure = Failure::new(test.code, "no reason was given", "");
                    self.write_failure(xml, test, &failure)?;
                }
                (None, Verdict::Skipped | Verdict::NotRun) => {
                    let message = self.cut(skip_reason(test)).into_owned();
                    element(xml, "skipped", &[("message", message)]).write_empty()?;
                }
                (None, Verdict::Passed | Verdict::Flaky) => {}
            }
            if test.verdict != Verdict::Flaky {
                self.write_text(xml, "system-out", &test.output)?;
            }
            self.write_text(xml, "system-err", &test.warnings.join("\n"))
        })?;
        Ok(())
    }

    fn write_failure(&self, xml: &mut Xml, test: &TestResult, failure: &Failure) -> io::Result<()> {
        let name = if test.is_error { "error" } else { "failure" };
        let message = self.cut(&failure.cause).into_owned();
        let attributes = [("type", test.codes()), ("message", message)];
        // GitLab shows this text, and not the test's output.
        let mut lines = vec![failure.to_string()];
        lines.extend(test.telling_output(failure));
        lines.push(test.command.clone());
        let text = self.content(&lines.join("\n"));
        element(xml, name, &attributes).write_text_content(text)?;
        Ok(())
    }

    /// The failed run of a test that then passed. Surefire's schema allows no bare text in it.
    fn write_rerun(&self, xml: &mut Xml, test: &TestResult, failure: &Failure) -> io::Result<()> {
        // The test's own codes are those of the run that passed.
        let attributes = [
            ("type", format!("code {}", failure.code)),
            ("message", self.cut(&failure.cause).into_owned()),
        ];
        element(xml, "flakyFailure", &attributes).write_inner_content(|xml| {
            self.write_text(xml, "stackTrace", &format!("{failure}\n{}", test.command))?;
            self.write_text(xml, "system-out", &test.output)
        })?;
        Ok(())
    }

    fn write_text(&self, xml: &mut Xml, name: &str, text: &str) -> io::Result<()> {
        if !text.is_empty() {
            element(xml, name, &[]).write_text_content(self.content(text))?;
        }
        Ok(())
    }

    fn content(&self, text: &str) -> BytesText<'static> {
        BytesText::from_escaped(escaped(&self.cut(text)))
    }

    /// A text that is too long keeps its start, which has the cause, and its end.
    fn cut<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if text.len() <= self.longest_text {
            return text.into();
        }
        let half = self.longest_text / 2;
        let start = &text[..text.floor_char_boundary(half)];
        let end = &text[text.ceil_char_boundary(text.len() - half)..];
        let omitted = text.len() - start.len() - end.len();
        format!("{start}… [{omitted} bytes cut: see the JSON or HTML report] …{end}").into()
    }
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

/// The tests' names, with a number after each that is taken.
///
/// Of several tests with one name GitLab keeps only one, which may be the one that passed.
fn unique_names(tests: &[TestResult]) -> Vec<String> {
    let mut names: Vec<String> = tests.iter().map(|test| legal(&test.name)).collect();
    let taken: HashSet<String> = names.iter().cloned().collect();
    let mut last_numbers: HashMap<String, usize> = HashMap::new();
    for name in &mut names {
        let number = last_numbers.entry(name.clone()).or_default();
        *number += 1;
        if *number == 1 {
            continue;
        }
        while taken.contains(&format!("{name} ({number})")) {
            *number += 1;
        }
        *name = format!("{name} ({number})");
    }
    names
}

fn write_properties(xml: &mut Xml, run: &Run) -> io::Result<()> {
    let live = run.is_live.then(|| "true".to_owned());
    let properties = [
        ("run", &run.id),
        ("commit", &run.commit),
        ("live", &live),
        ("mode", &run.mode),
    ];
    if properties.iter().all(|(_, value)| value.is_none()) {
        return Ok(());
    }
    element(xml, "properties", &[]).write_inner_content(|xml| {
        for (name, value) in properties {
            if let Some(value) = value {
                let attributes = [("name", name.to_owned()), ("value", value.clone())];
                element(xml, "property", &attributes).write_empty()?;
            }
        }
        Ok(())
    })?;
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

fn element<'a, W: Write>(
    xml: &'a mut Writer<W>,
    name: &'a str,
    attributes: &[(&str, String)],
) -> ElementWriter<'a, W> {
    let mut element = xml.create_element(name);
    for (name, value) in attributes {
        // In an attribute, a reader takes these for spaces.
        let value = escaped(value).replace('\n', "&#10;").replace('\t', "&#9;");
        element = element.with_attribute((name.as_bytes(), value.as_bytes()));
    }
    element
}

fn time(seconds: f64) -> String {
    format!("{seconds:.3}")
}

/// A reader takes a bare carriage return for a line feed.
fn escaped(text: &str) -> String {
    escape(legal(text)).replace('\r', "&#13;")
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
