//! What a program prints: into its traces, up to a limit, with its passwords hidden.

use std::fs::File;
use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};

use dacapo_store::Secrets;

/// A program that floods its output fills no disk. Past this, only the end is kept.
const LONGEST_OUTPUT: u64 = 16 << 20;
/// So much of the end goes into reports.
const TAIL_LENGTH: usize = 4096;
const LONGEST_LINE: u64 = 64 << 10;

/// Is given a program's output as it comes, with its passwords hidden.
pub type Echo = Box<dyn FnMut(&[u8]) + Send>;

/// What is left of a program's output when it has ended.
#[derive(Debug, Default)]
pub struct Printed {
    /// The end of the output.
    pub tail: String,
    /// The first error in writing the traces.
    pub error: Option<io::Error>,
}

/// The passwords in this process's environment, which its programs inherit.
pub fn secrets() -> Secrets {
    Secrets::from_variables(dacapo_store::environment().into_iter())
}

/// Reads until every writer has gone. It reads on after an error, so that no writer is held up.
pub(crate) fn drain(
    pipe: PipeReader,
    traces: File,
    secrets: &Secrets,
    echo: Option<Echo>,
) -> Printed {
    let mut pipe = BufReader::new(pipe);
    let mut log = Log::new(traces, echo);
    while let Some(mut lines) = read_lines(&mut pipe) {
        if !secrets.is_empty() {
            let text = String::from_utf8_lossy(&lines).into_owned();
            lines = secrets.mask(text).into_bytes();
        }
        log.write(&lines);
    }
    log.finish()
}

/// Waits for a line, and takes with it the others that have come. `None` at the end.
///
/// Whole lines, so that no password is cut in two; many, so that a flood takes few writes.
fn read_lines(pipe: &mut BufReader<PipeReader>) -> Option<Vec<u8>> {
    let mut lines = Vec::new();
    loop {
        let mut limited = pipe.by_ref().take(LONGEST_LINE);
        let length = limited.read_until(b'\n', &mut lines).ok()?;
        if length == 0 {
            return None;
        }
        let has_more = pipe.buffer().contains(&b'\n');
        if !has_more || lines.len() as u64 >= LONGEST_LINE {
            return Some(lines);
        }
    }
}

struct Log {
    traces: File,
    echo: Option<Echo>,
    /// How many bytes were printed, kept or not.
    total: u64,
    is_cut: bool,
    tail: Vec<u8>,
    error: Option<io::Error>,
}

impl Log {
    fn new(traces: File, echo: Option<Echo>) -> Self {
        Self {
            traces,
            echo,
            total: 0,
            is_cut: false,
            tail: Vec::new(),
            error: None,
        }
    }

    fn write(&mut self, bytes: &[u8]) {
        self.is_cut = self.total >= LONGEST_OUTPUT;
        if !self.is_cut && self.error.is_none() {
            self.error = self.traces.write_all(bytes).err();
            if let Some(echo) = &mut self.echo {
                echo(bytes);
            }
        }
        self.total += bytes.len() as u64;

        self.tail.extend_from_slice(bytes);
        let excess = self.tail.len().saturating_sub(TAIL_LENGTH);
        self.tail.drain(..excess);
    }

    fn finish(mut self) -> Printed {
        if self.is_cut && self.error.is_none() {
            self.error = self.write_tail().err();
        }
        Printed {
            tail: String::from_utf8_lossy(&self.tail).into_owned(),
            error: self.error,
        }
    }

    fn write_tail(&mut self) -> io::Result<()> {
        let total = self.total;
        writeln!(
            self.traces,
            "\n[mkodt: the test printed {total} bytes; here is the end]"
        )?;
        self.traces.write_all(&self.tail)
    }
}
