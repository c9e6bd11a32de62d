//! Telling whether a file still has the bytes that it had.

use std::fmt;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use super::disk::{at, optional};

const FNV_OFFSET: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x0100_0000_01b3;

/// The length and a hash of some bytes.
///
/// The hash is FNV-1a, as it is stored and must never change. A CRC would not do: a record holds
/// the CRCs of its own frames, which cancel out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    length: u64,
    hash: u64,
}

impl Fingerprint {
    /// That of no bytes at all.
    pub(super) const EMPTY: Self = Self {
        length: 0,
        hash: FNV_OFFSET,
    };

    /// That of these bytes.
    pub fn of(bytes: &[u8]) -> Self {
        let mut fingerprint = Self::EMPTY;
        fingerprint.add(bytes);
        fingerprint
    }

    /// `None` if there is no such file.
    pub fn of_file(path: &Path) -> io::Result<Option<Self>> {
        let Some(mut file) = optional(File::open(path)).map_err(at(path))? else {
            return Ok(None);
        };
        let mut sink = Sink(Self::EMPTY);
        io::copy(&mut file, &mut sink).map_err(at(path))?;
        Ok(Some(sink.0))
    }

    pub(super) fn add(&mut self, bytes: &[u8]) {
        self.length += bytes.len() as u64;
        for byte in bytes {
            self.hash = (self.hash ^ *byte as u64).wrapping_mul(FNV_PRIME);
        }
    }

    /// The reverse of `Display`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (length, hash) = text.split_once('-')?;
        Some(Self {
            length: length.parse().ok()?,
            hash: u64::from_str_radix(hash, 16).ok()?,
        })
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:016x}", self.length, self.hash)
    }
}

struct Sink(Fingerprint);

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.add(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
