//! One short text that stands for many lines, and that can say where other lines differ from them.
//!
//! ```text
//! (4990 lines) 2e7cb898e14a99e37fd1b8c5d90c724d 4418 ae03 e3cf 8511 81d5 4344 8ee6 b3ba 166c 66f1
//! ```
//!
//! The checksum finds one or two wrong lines exactly. The short hashes after it are those of
//! stretches of the lines, and bound any other difference.

use std::fmt;

use dacapo_target::hashing::{Checksum, hash_text, mix};

const MOST_STRETCHES: usize = 16;
/// Fewer lines than this are soon read through, and have no stretches.
const FEWEST_STRETCHED: usize = 64;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Digest {
    pub(super) count: usize,
    checksum: Checksum,
    stretches: Vec<u16>,
}

/// Where lines differ from those of another digest, by their indices.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Place {
    /// These lines are wrong, and no others.
    Exactly(Vec<usize>),
    /// The first difference is at one of these two lines, or between them.
    Between(usize, usize),
}

impl Digest {
    pub(super) fn of(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let hashes: Vec<u64> = lines.into_iter().map(|it| hash_text(it.as_ref())).collect();
        let count = hashes.len();
        let mut stretches = Vec::new();
        if count >= FEWEST_STRETCHED {
            for stretch in hashes.chunks(stretch_length(count)) {
                stretches.push(stretch.iter().copied().fold(0, mix) as u16);
            }
        }
        Self {
            count,
            checksum: Checksum::of(hashes.into_iter()),
            stretches,
        }
    }

    /// The digest that is the quoted value of a baseline's line, if that is one.
    pub(super) fn in_line(line: &str) -> Option<Self> {
        let (_, value) = line.strip_suffix('"')?.split_once('"')?;
        let (count, hashes) = value.strip_prefix('(')?.split_once(" lines) ")?;
        let mut hashes = hashes.split(' ');
        let checksum = Checksum::parse(hashes.next()?)?;
        let stretches = hashes.map(|hash| u16::from_str_radix(hash, 16).ok());
        Some(Self {
            count: count.parse().ok()?,
            checksum,
            stretches: stretches.collect::<Option<_>>()?,
        })
    }

    /// Where its lines differ from those of `expected`, which is another digest.
    pub(super) fn place_of_difference(&self, expected: &Self) -> Place {
        if self.count == expected.count
            && let Some(indices) = self.checksum.differences(expected.checksum, self.count)
        {
            return Place::Exactly(indices);
        }
        let last = self.count - 1;
        let length = stretch_length(self.count);
        let differs = |index: &usize| self.stretches.get(*index) != expected.stretches.get(*index);
        match (0..self.stretches.len()).find(differs) {
            Some(index) if length == stretch_length(expected.count) => {
                Place::Between(index * length, last.min((index + 1) * length - 1))
            }
            _ => Place::Between(0, last),
        }
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({} lines) {}", self.count, self.checksum)?;
        let mut stretches = self.stretches.iter();
        stretches.try_for_each(|hash| write!(f, " {hash:04x}"))
    }
}

/// It is a power of two, so that a line more or less seldom moves the stretches.
fn stretch_length(count: usize) -> usize {
    count.div_ceil(MOST_STRETCHES).next_power_of_two()
}
