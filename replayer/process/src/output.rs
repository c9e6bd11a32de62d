//! What a test prints: into its traces, up to a limit, with its passwords hidden.

use std::fs::File;
use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};

use dacapo_format::Secrets;

/// A test that floods its output fills no disk. Past this, only the end is kept.
const LONGEST: u64 = 16 << 20;
/// So much of the end goes into reports.
const TAIL: usize = 4096;
const LONGEST_LINE: u64 = 64 << 10;

/// The end of the output, and the first error in writing it.
#[derive(Default)]
pub struct Printed {
    pub tail: String,
    pub error: Option<io::Error>,
}

/// Reads until every writer has gone. It reads on after an error, so that the test is not held up.
pub(crate) fn drain(
    pipe: PipeReader,
    mut traces: File,
    secrets: &Secrets,
    is_shown: bool,
) -> Printed {
    let (mut pipe, mut total, mut error) = (BufReader::new(pipe), 0, None);
    let (mut chunk, mut tail, mut is_cut) = (Vec::new(), Vec::new(), false);
    // Whole lines, so that no password is cut in two.
    while pipe
        .by_ref()
        .take(LONGEST_LINE)
        .read_until(b'\n', &mut chunk)
        .is_ok_and(|length| length > 0)
    {
        if pipe.buffer().contains(&b'\n') && (chunk.len() as u64) < LONGEST_LINE {
            continue;
        }
        let mut bytes = std::mem::take(&mut chunk);
        if !secrets.is_empty() {
            bytes = secrets
                .mask(String::from_utf8_lossy(&bytes).into_owned())
                .into_bytes();
        }
        is_cut = total >= LONGEST;
        if !is_cut && error.is_none() {
            error = traces.write_all(&bytes).err();
            if is_shown {
                let _ = io::stdout().write_all(&bytes);
            }
        }
        total += bytes.len() as u64;
        tail.extend(bytes);
        tail.drain(..tail.len().saturating_sub(TAIL));
    }
    if is_cut && error.is_none() {
        error = writeln!(
            traces,
            "\n[mkodt: the test printed {total} bytes; here is the end]"
        )
        .and_then(|()| traces.write_all(&tail))
        .err();
    }
    Printed {
        tail: String::from_utf8_lossy(&tail).into_owned(),
        error,
    }
}
