//! What a program prints: into its traces, up to a limit, with its passwords hidden.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, PipeReader, Read, Seek, Write};
use std::path::Path;

use dacapo_store::redact::{self, Inbox};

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
    /// Whether the program ended while a process that it had started could still print. That was
    /// then killed.
    pub was_left_open: bool,
    /// The end of the output.
    pub tail: String,
    /// Whether that is all of it.
    pub is_tail_whole: bool,
    /// The first error in writing the traces.
    pub error: Option<io::Error>,
}

impl Printed {
    /// All that was kept of it. Most programs print little, and their traces need not be read.
    pub fn whole(&self, traces: &Path) -> String {
        // A link may lead to a pipe or a terminal, where a read would wait for ever.
        if self.is_tail_whole || !traces.is_file() {
            return self.tail.clone();
        }
        String::from_utf8_lossy(&fs::read(traces).unwrap_or_default()).into_owned()
    }
}

/// Reads until every writer has gone. It reads on after an error, so that no writer is held up.
pub(crate) fn drain(
    pipe: PipeReader,
    traces: File,
    inbox: Option<&Inbox>,
    echo: Option<Echo>,
) -> Printed {
    let mut pipe = BufReader::new(pipe);
    let mut log = Log::new(traces, echo);
    let mut masking = redact::Writer::new(&mut log);
    let mut known_at_first = None;
    loop {
        let lines = read_lines(&mut pipe);
        // Only now, as a secret is sent just before it is printed.
        if let Some(inbox) = inbox {
            inbox.receive();
        }
        let Some(lines) = lines else {
            break;
        };
        known_at_first.get_or_insert_with(redact::count);
        // The log keeps its errors for the end.
        let _ = masking.write_all(&lines);
    }
    drop(masking);

    // A script may print a secret before its application starts, and tells us of it.
    if known_at_first.is_some_and(|known| known < redact::count()) {
        log.mask_again();
    }
    log.finish()
}

/// Waits for a line, and takes with it the others that have come. `None` at the end.
///
/// Whole lines, so that those of two programs do not mix; many, so that a flood takes few writes.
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
    /// What has gone into the traces.
    kept: Vec<u8>,
    /// How many bytes were printed, kept or not.
    total: u64,
    is_cut: bool,
    /// More of the end than is shown, so that a secret which is learnt late is still whole in it.
    tail: Vec<u8>,
    error: Option<io::Error>,
}

impl Write for Log {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.is_cut = self.total >= LONGEST_OUTPUT;
        if !self.is_cut && self.error.is_none() {
            self.error = self.traces.write_all(bytes).err();
            self.kept.extend_from_slice(bytes);
            if let Some(echo) = &mut self.echo {
                echo(bytes);
            }
        }
        self.total += bytes.len() as u64;

        self.tail.extend_from_slice(bytes);
        keep_end(&mut self.tail, 2 * TAIL_LENGTH);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Log {
    fn new(traces: File, echo: Option<Echo>) -> Self {
        Self {
            traces,
            echo,
            kept: Vec::new(),
            total: 0,
            is_cut: false,
            tail: Vec::new(),
            error: None,
        }
    }

    /// Masks what has been written with the secrets that are now known.
    fn mask_again(&mut self) {
        self.tail = redact::bytes(&self.tail);
        let masked = redact::bytes(&self.kept);
        if masked != self.kept
            && let Err(error) = self.rewrite(&masked)
        {
            self.error.get_or_insert(error);
        }
    }

    fn rewrite(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.traces.set_len(0)?;
        self.traces.rewind()?;
        self.traces.write_all(bytes)
    }

    fn finish(mut self) -> Printed {
        keep_end(&mut self.tail, TAIL_LENGTH);
        if self.is_cut && self.error.is_none() {
            self.error = self.write_tail().err();
        }
        Printed {
            tail: String::from_utf8_lossy(&self.tail).into_owned(),
            is_tail_whole: self.total <= TAIL_LENGTH as u64,
            error: self.error,
            was_left_open: false,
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

fn keep_end(bytes: &mut Vec<u8>, length: usize) {
    let excess = bytes.len().saturating_sub(length);
    bytes.drain(..excess);
}
