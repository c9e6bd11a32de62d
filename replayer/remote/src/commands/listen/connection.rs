//! One connection, from its bytes to its results. Anything at all may be at the other end.

use std::convert::Infallible;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::mem;
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::SyncSender;
use std::time::Duration;

use dacapo_process::Cancellation;
use dacapo_protocol::codes;
use dacapo_report::TestResult;

use crate::tux::QUESTION;
use crate::wire::{Intake, NotAnEvent};

const BUFFER_SIZE: usize = 64 << 10;
/// Without its line ending.
const LONGEST_LINE: usize = 16 << 20;
/// After so many lines that are not JSON, with no event between them, the connection is given up.
const MOST_BAD_LINES_IN_A_ROW: usize = 1000;
const MOST_WARNINGS: usize = 5;

/// What a connection tells the listener.
pub(super) struct Batch {
    pub(super) received: Received,
    /// It is in the last batch, and no other.
    pub(super) end: Option<StreamEnd>,
}

/// What has come in since the last batch.
#[derive(Default)]
pub(super) struct Received {
    /// The lines as they came.
    pub(super) bytes: Vec<u8>,
    pub(super) results: Vec<TestResult>,
    pub(super) warnings: Vec<String>,
}

pub(super) enum StreamEnd {
    /// It said nothing, or `ping` and perhaps warnings, and was no application.
    Probe,
    /// It stayed open, and said nothing.
    Silent,
    Whole,
    /// With the results that stand for the rest.
    CutShort(Vec<TestResult>),
}

/// Why no more can be read.
#[derive(Debug, thiserror::Error)]
enum StreamError {
    #[error("cannot read from the application: {0}")]
    Unreadable(#[from] io::Error),
    #[error("the application sent a line of more than 16 MiB")]
    LongLine,
    #[error("the application sent nothing for {} s (--data-timeout)", .0.as_secs_f64())]
    TimedOut(Duration),
    #[error("the application sent lines that are not JSON, in place of results")]
    NotJson,
    #[error("the connection closed before the end of the tests; the application may have died")]
    Closed,
    #[error("the run was interrupted")]
    Interrupted,
}

impl StreamError {
    fn code(&self) -> u8 {
        match self {
            Self::Unreadable(_) | Self::LongLine | Self::NotJson => codes::RECORD,
            Self::TimedOut(_) => codes::TIMEOUT,
            Self::Closed => codes::PANIC,
            Self::Interrupted => codes::INTERRUPTED,
        }
    }
}

/// Reads until the stream closes, stalls or stops making sense.
///
/// An `end` is no reason to stop, since another run may follow it.
pub(super) fn serve(
    stream: &TcpStream,
    timeout: Duration,
    cancellation: &Cancellation,
    listener: &SyncSender<Batch>,
) {
    let mut connection = Connection {
        reader: BufReader::with_capacity(BUFFER_SIZE, stream),
        timeout,
        intake: Intake::default(),
        received: Received::default(),
        has_pinged: false,
        bad_lines: 0,
        bad_lines_in_a_row: 0,
    };
    let Err(mut error) = connection.read_all(listener);
    if cancellation.is_cancelled() {
        error = StreamError::Interrupted;
    }
    let end = connection.end_after(&error);
    // A listener that has given up reads no more.
    let _ = listener.send(Batch {
        received: connection.received,
        end: Some(end),
    });
}

struct Connection<'a> {
    reader: BufReader<&'a TcpStream>,
    timeout: Duration,
    intake: Intake,
    received: Received,
    /// Whether it has said `ping`, which checks that the port is open.
    has_pinged: bool,
    bad_lines: usize,
    bad_lines_in_a_row: usize,
}

impl Connection<'_> {
    fn read_all(&mut self, listener: &SyncSender<Batch>) -> Result<Infallible, StreamError> {
        // On some systems it has the listening socket's mode, which does not block.
        self.reader.get_ref().set_nonblocking(false)?;
        self.reader.get_ref().set_read_timeout(Some(self.timeout))?;
        loop {
            self.read_line()?;
            if self.reader.buffer().contains(&b'\n') {
                continue;
            }
            // The next read may wait, and nothing is held back while it does.
            let batch = Batch {
                received: mem::take(&mut self.received),
                end: None,
            };
            if listener.send(batch).is_err() {
                return Err(StreamError::Closed);
            }
        }
    }

    fn read_line(&mut self) -> Result<(), StreamError> {
        let bytes = &mut self.received.bytes;
        let start = bytes.len();
        let limit = LONGEST_LINE + "\r\n".len();
        let mut limited = self.reader.by_ref().take(limit as u64);
        let read = limited.read_until(b'\n', bytes);

        // What came before an error still counts: the last line may only lack its ending.
        let line = &bytes[start..];
        if !self.intake.has_spoken() && line == QUESTION.as_bytes() {
            // It is `tux -t`, which now knows that no order will come.
            let _ = self.reader.get_ref().shutdown(Shutdown::Write);
            bytes.truncate(start);
            return Ok(());
        } else if !self.intake.has_spoken() && line.trim_ascii().eq_ignore_ascii_case(b"ping") {
            self.has_pinged = true;
            bytes.truncate(start);
            return Ok(());
        }
        if is_too_long(line) {
            bytes.truncate(start);
            self.bad_lines += 1;
            return Err(StreamError::LongLine);
        }
        let is_blank = line.trim_ascii().is_empty();
        let is_complete = line.ends_with(b"\n");
        let parsed = self.intake.line(line);
        if !line.is_empty() && !is_complete {
            // Another connection's lines may follow it in the transcript.
            bytes.push(b'\n');
        }

        match parsed {
            Ok(_) if is_blank => {}
            Ok(result) => {
                self.bad_lines_in_a_row = 0;
                self.received.results.extend(result);
            }
            Err(warning) => self.note_bad_line(warning),
        }
        self.received.warnings.extend(self.intake.take_warnings());
        self.check_can_go_on(&read, is_complete)
    }

    fn note_bad_line(&mut self, warning: NotAnEvent) {
        self.bad_lines += 1;
        self.bad_lines_in_a_row += 1;
        if self.bad_lines <= MOST_WARNINGS {
            self.received.warnings.push(warning.to_string());
        }
    }

    fn check_can_go_on(
        &self,
        read: &io::Result<usize>,
        is_line_complete: bool,
    ) -> Result<(), StreamError> {
        if read.as_ref().is_err_and(is_timeout) {
            return Err(StreamError::TimedOut(self.timeout));
        }
        let is_closed = read.is_err() || !is_line_complete;
        let was_all_bad = self.bad_lines_in_a_row > 0 && !self.intake.has_spoken();
        if self.bad_lines_in_a_row >= MOST_BAD_LINES_IN_A_ROW || (is_closed && was_all_bad) {
            return Err(StreamError::NotJson);
        }
        if is_closed {
            return Err(StreamError::Closed);
        }
        Ok(())
    }

    fn end_after(&mut self, error: &StreamError) -> StreamEnd {
        let has_sent_anything = self.intake.has_spoken() || self.bad_lines > 0;
        if !has_sent_anything {
            return match error {
                StreamError::TimedOut(_) if !self.has_pinged => StreamEnd::Silent,
                _ => StreamEnd::Probe,
            };
        }
        if self.has_pinged && self.intake.has_only_warned() && self.bad_lines == 0 {
            return StreamEnd::Probe;
        }
        let cause = error.to_string();
        if !self.intake.is_whole() {
            return StreamEnd::CutShort(self.intake.missing(error.code(), &cause));
        }
        // What was left unread after the end may have been another run.
        if matches!(error, StreamError::LongLine | StreamError::NotJson) {
            return StreamEnd::CutShort(vec![self.intake.cut_short(error.code(), &cause)]);
        }
        if !self.intake.has_verdict() {
            // The results of another application, or of another run, do not make up for it.
            let cause = "the application ended its run without a result";
            let failure = self.intake.cut_short(codes::RECORD, cause);
            self.received.results.push(failure);
        }
        StreamEnd::Whole
    }
}

fn is_too_long(line: &[u8]) -> bool {
    let content = if line.ends_with(b"\n") {
        line.trim_ascii_end()
    } else {
        line
    };
    content.len() > LONGEST_LINE
}

/// Unix reports a read's timeout as the first of these, and Windows as the second.
fn is_timeout(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut)
}
