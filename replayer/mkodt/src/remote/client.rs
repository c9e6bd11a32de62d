//! One connection, from its bytes to its results.

use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::net::TcpStream;
use std::sync::mpsc::SyncSender;
use std::time::Duration;

use dacapo_protocol::codes;
use dacapo_remote::wire::Intake;
use dacapo_report::TestResult;

const LONGEST_LINE: u64 = 16 << 20;
/// After so many lines that are not JSON, with no event between them, the connection is given up.
const MOST_GARBAGE: usize = 1000;
const MOST_WARNINGS: usize = 5;

/// What has come in since the last such message.
#[derive(Default)]
pub(super) struct News {
    /// The lines as they came.
    pub(super) raw: Vec<u8>,
    pub(super) results: Vec<TestResult>,
    pub(super) warnings: Vec<String>,
    pub(super) end: Option<End>,
}

pub(super) enum End {
    /// It said `ping`, or nothing, and was no application.
    Probe,
    /// It stayed open, and said nothing.
    Silent,
    Whole,
    /// With the result that stands for the rest.
    Short(Box<TestResult>),
}

/// Reads until the stream ends, stalls or stops making sense.
pub(super) fn serve(stream: TcpStream, patience: Duration, listener: &SyncSender<News>) {
    let timed = stream
        .set_nonblocking(false)
        .and_then(|()| stream.set_read_timeout(Some(patience)));
    let (mut reader, mut intake, mut news) = (
        BufReader::with_capacity(1 << 16, stream),
        Intake::default(),
        News::default(),
    );
    let (mut garbage, mut warnings) = (0, 0);
    let mut trouble = timed.err().map(|error| {
        (
            codes::RECORD,
            format!("cannot read from the application: {error}"),
        )
    });
    while trouble.is_none() {
        let start = news.raw.len();
        let read = reader
            .by_ref()
            .take(LONGEST_LINE + 2)
            .read_until(b'\n', &mut news.raw);
        let line = &news.raw[start..];
        if !intake.has_spoken() && line.trim_ascii().eq_ignore_ascii_case(b"ping") {
            return drop(listener.send(News {
                end: Some(End::Probe),
                ..News::default()
            }));
        }
        if line.trim_ascii_end().len() as u64 > LONGEST_LINE
            || line.len() as u64 > LONGEST_LINE && !line.ends_with(b"\n")
        {
            news.raw.truncate(start);
            (warnings, trouble) = (
                1,
                Some((
                    codes::RECORD,
                    "the application sent a line of more than 16 MiB".to_owned(),
                )),
            );
            break;
        }
        match intake.line(line) {
            Ok(result) => {
                garbage = if line.trim_ascii().is_empty() {
                    garbage
                } else {
                    0
                };
                news.results.extend(result);
            }
            Err(warning) => {
                (garbage, warnings) = (garbage + 1, warnings + 1);
                news.warnings
                    .extend((warnings <= MOST_WARNINGS).then_some(warning));
            }
        }
        trouble = match read {
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
                Some((
                    codes::TIMEOUT,
                    format!(
                        "the application sent nothing for {} s (--data-timeout)",
                        patience.as_secs_f64()
                    ),
                ))
            }
            _ if garbage >= MOST_GARBAGE
                || garbage > 0 && !intake.has_spoken() && !line.ends_with(b"\n") =>
            {
                Some((
                    codes::RECORD,
                    "the application sent lines that are not JSON, in place of results".to_owned(),
                ))
            }
            Ok(_) if line.ends_with(b"\n") => None,
            _ => Some((
                codes::PANIC,
                "the connection closed before the end of the tests; the application may have died"
                    .to_owned(),
            )),
        };
        if !line.is_empty() && !line.ends_with(b"\n") {
            news.raw.push(b'\n');
        }
        // Nothing is held back while the next read waits.
        if trouble.is_none() && !reader.buffer().contains(&b'\n') {
            if intake.has_ended() {
                break;
            }
            if listener.send(std::mem::take(&mut news)).is_err() {
                return;
            }
        }
    }
    news.end = Some(match trouble.filter(|_| !intake.has_ended()) {
        None if intake.is_whole() => End::Whole,
        None => End::Short(
            intake
                .cut_short(
                    codes::RECORD,
                    "a line of the stream is damaged, and may have held a failure",
                )
                .into(),
        ),
        Some((codes::TIMEOUT, _)) if !intake.has_spoken() && warnings == 0 => End::Silent,
        Some(_) if !intake.has_spoken() && warnings == 0 => End::Probe,
        Some((code, cause)) => End::Short(intake.cut_short(code, &cause).into()),
    });
    let _ = listener.send(news);
}
