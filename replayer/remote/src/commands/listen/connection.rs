//! One connection, from its bytes to its results. Anything at all may be at the other end.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::mem;
use std::net::TcpStream;
use std::sync::mpsc::SyncSender;
use std::time::Duration;

use dacapo_protocol::codes;
use dacapo_report::TestResult;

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
    pub(super) warnings: Vec<NotAnEvent>,
}

pub(super) enum StreamEnd {
    /// It said `ping`, or nothing, and was no application.
    Probe,
    /// It stayed open, and said nothing.
    Silent,
    Whole,
    /// With the result that stands for the rest.
    CutShort(Box<TestResult>),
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
}

impl StreamError {
    fn code(&self) -> u8 {
        match self {
            Self::Unreadable(_) | Self::LongLine | Self::NotJson => codes::RECORD,
            Self::TimedOut(_) => codes::TIMEOUT,
            Self::Closed => codes::PANIC,
        }
    }
}

/// What a line turned out to be.
#[derive(PartialEq, Eq)]
enum Line {
    /// A check that the port is open.
    Ping,
    Data,
}

/// Reads until the stream ends, stalls or stops making sense.
pub(super) fn serve(stream: TcpStream, timeout: Duration, listener: &SyncSender<Batch>) {
    let mut connection = Connection {
        reader: BufReader::with_capacity(BUFFER_SIZE, stream),
        timeout,
        intake: Intake::default(),
        received: Received::default(),
        bad_lines: 0,
        bad_lines_in_a_row: 0,
    };
    let end = match connection.read_all(listener) {
        Ok(end) => end,
        Err(error) => connection.end_after(&error),
    };
    // A listener that was cancelled reads no more.
    let _ = listener.send(Batch {
        received: connection.received,
        end: Some(end),
    });
}

struct Connection {
    reader: BufReader<TcpStream>,
    timeout: Duration,
    intake: Intake,
    received: Received,
    bad_lines: usize,
    bad_lines_in_a_row: usize,
}

impl Connection {
    fn read_all(&mut self, listener: &SyncSender<Batch>) -> Result<StreamEnd, StreamError> {
        // On some systems it has the listening socket's mode, which does not block.
        self.reader.get_ref().set_nonblocking(false)?;
        self.reader.get_ref().set_read_timeout(Some(self.timeout))?;
        loop {
            if self.read_line()? == Line::Ping {
                self.received = Received::default();
                return Ok(StreamEnd::Probe);
            }
            if self.reader.buffer().contains(&b'\n') {
                continue;
            }
            if self.intake.has_ended() {
                return Ok(self.end_as_announced());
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

    fn read_line(&mut self) -> Result<Line, StreamError> {
        let bytes = &mut self.received.bytes;
        let start = bytes.len();
        let limit = LONGEST_LINE + "\r\n".len();
        let mut limited = self.reader.by_ref().take(limit as u64);
        let read = limited.read_until(b'\n', bytes);

        // What came before an error still counts: the last line may only lack its ending.
        let line = &bytes[start..];
        if !self.intake.has_spoken() && line.trim_ascii().eq_ignore_ascii_case(b"ping") {
            return Ok(Line::Ping);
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
        self.check_can_go_on(&read, is_complete)?;
        Ok(Line::Data)
    }

    fn note_bad_line(&mut self, warning: NotAnEvent) {
        self.bad_lines += 1;
        self.bad_lines_in_a_row += 1;
        if self.bad_lines <= MOST_WARNINGS {
            self.received.warnings.push(warning);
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

    /// For a stream in which every run has had its `end`.
    fn end_as_announced(&self) -> StreamEnd {
        if self.intake.is_whole() {
            return StreamEnd::Whole;
        }
        let cause = "a line of the stream is damaged, and may have held a failure";
        self.cut_short(codes::RECORD, cause)
    }

    fn end_after(&self, error: &StreamError) -> StreamEnd {
        if self.intake.has_ended() {
            return self.end_as_announced();
        }
        let has_sent_anything = self.intake.has_spoken() || self.bad_lines > 0;
        if has_sent_anything {
            return self.cut_short(error.code(), &error.to_string());
        }
        match error {
            StreamError::TimedOut(_) => StreamEnd::Silent,
            _ => StreamEnd::Probe,
        }
    }

    fn cut_short(&self, code: u8, cause: &str) -> StreamEnd {
        StreamEnd::CutShort(Box::new(self.intake.cut_short(code, cause)))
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
