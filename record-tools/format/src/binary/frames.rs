//! The header, and the checksummed frames that follow it. It does not know what a frame holds.

use std::io::Read;

use crate::limits::MAX_TEXT;
use crate::read_error::{Damage, FORMAT_VERSION, ReadError};

/// As in PNG, a transfer in text mode changes these bytes.
const MAGIC: &[u8; 12] = b"\x89DACAPO\r\n\x1a\n\0";
/// The part of the magic number that survives such a transfer.
const NAME: &[u8] = b"DACAPO";
const CHECKSUM_LENGTH: usize = 4;
/// The magic number, the version, the flags and a checksum.
const HEADER_LENGTH: usize = 20;
/// The payload's length, and the complement that guards it before it is trusted.
const FRAME_HEAD_LENGTH: usize = 8;
const NO_FLAGS: u16 = 0;
const JOURNAL_FLAG: u16 = 1;
/// The least that is read at a time.
const CHUNK: usize = 1 << 16;
/// An interaction's text, and ample room for its numbers and tags.
const MAX_PAYLOAD: usize = MAX_TEXT + (1 << 20);

/// Whether a file must have an end mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Sealed,
    Journal,
}

/// Each checksum starts from the one before, so frames cannot be dropped, repeated or swapped.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chain(u32);

impl Chain {
    /// Appends the header to `out`, and starts the chain from its checksum.
    pub(super) fn header(kind: Kind, out: &mut Vec<u8>) -> Self {
        let flags = match kind {
            Kind::Sealed => NO_FLAGS,
            Kind::Journal => JOURNAL_FLAG,
        };
        let start = out.len();
        out.extend(MAGIC);
        out.extend(FORMAT_VERSION.to_le_bytes());
        out.extend(flags.to_le_bytes());
        let checksum = crc32fast::hash(&out[start..]);
        out.extend(checksum.to_le_bytes());
        Self(checksum)
    }

    /// Appends the frame of a payload to `out`.
    pub(super) fn frame(&mut self, payload: &[u8], out: &mut Vec<u8>) {
        let length = payload.len() as u32;
        out.extend(length.to_le_bytes());
        out.extend((!length).to_le_bytes());
        out.extend(payload);
        out.extend(self.link(payload));
    }

    /// Moves on by one payload, and gives its checksum.
    fn link(&mut self, payload: &[u8]) -> [u8; CHECKSUM_LENGTH] {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.0);
        hasher.update(payload);
        self.0 = hasher.finalize();
        self.0.to_le_bytes()
    }
}

/// Reads payloads, each verified before it is lent.
#[derive(Debug)]
pub(super) struct Frames<R> {
    input: R,
    chain: Chain,
    buffer: Vec<u8>,
    /// How much of the buffer has been lent.
    used: usize,
    /// Where in the input the rest of the buffer starts.
    offset: u64,
    pub(super) kind: Kind,
}

impl<R: Read> Frames<R> {
    pub(super) fn new(mut input: R) -> Result<Self, ReadError> {
        let mut header = Vec::new();
        input
            .by_ref()
            .take(HEADER_LENGTH as u64)
            .read_to_end(&mut header)?;
        let (kind, chain) = parse_header(&header)?;
        Ok(Self {
            input,
            chain,
            buffer: Vec::with_capacity(CHUNK),
            used: 0,
            offset: HEADER_LENGTH as u64,
            kind,
        })
    }

    /// The next payload and where its frame starts. At the end of the input, [`Damage::Cut`].
    pub(super) fn next(&mut self) -> Result<(&[u8], u64), ReadError> {
        let start = self.offset;
        let head = self.peek(FRAME_HEAD_LENGTH)?;
        let length = u32::from_le_bytes([head[0], head[1], head[2], head[3]]);
        let complement = u32::from_le_bytes([head[4], head[5], head[6], head[7]]);
        if length != !complement {
            return Err(Damage::Checksum(start).into());
        }
        let length = length as usize;
        if length > MAX_PAYLOAD {
            return Err(Damage::Nonsense(start).into());
        }

        let frame_length = FRAME_HEAD_LENGTH + length + CHECKSUM_LENGTH;
        self.peek(frame_length)?;
        let frame = &self.buffer[self.used..][..frame_length];
        self.used += frame_length;
        self.offset += frame_length as u64;
        let (payload, checksum) = frame[FRAME_HEAD_LENGTH..].split_at(length);
        if self.chain.link(payload) != checksum {
            return Err(Damage::Checksum(start).into());
        }
        Ok((payload, start))
    }

    /// An error if the input has any byte left.
    pub(super) fn expect_end(&mut self) -> Result<(), ReadError> {
        match self.peek(1) {
            Ok(_) => Err(Damage::Trailing(self.offset).into()),
            Err(ReadError::Invalid(_)) => Ok(()),
            Err(error) => Err(error),
        }
    }

    #[inline]
    fn peek(&mut self, length: usize) -> Result<&[u8], ReadError> {
        if self.buffer.len() - self.used < length {
            self.fill(length)?;
        }
        Ok(&self.buffer[self.used..self.used + length])
    }

    /// The buffer grows with the bytes that really arrive, whatever length the frame claims.
    #[cold]
    fn fill(&mut self, length: usize) -> Result<(), ReadError> {
        self.buffer.drain(..self.used);
        self.used = 0;
        let wanted = length.max(CHUNK) - self.buffer.len();
        self.input
            .by_ref()
            .take(wanted as u64)
            .read_to_end(&mut self.buffer)?;
        if self.buffer.len() < length {
            return Err(Damage::Cut(self.offset + self.buffer.len() as u64).into());
        }
        Ok(())
    }
}

/// `header` is shorter than a header if the file is.
fn parse_header(header: &[u8]) -> Result<(Kind, Chain), ReadError> {
    verify_magic(header)?;
    let Ok([.., v0, v1, f0, f1, c0, c1, c2, c3]) = <[u8; HEADER_LENGTH]>::try_from(header) else {
        return Err(Damage::Cut(header.len() as u64).into());
    };
    let version = u16::from_le_bytes([v0, v1]);
    let flags = u16::from_le_bytes([f0, f1]);
    let checksum = u32::from_le_bytes([c0, c1, c2, c3]);

    // The checksum comes first, so that damage to the version is not taken for a newer format.
    if checksum != crc32fast::hash(&header[..HEADER_LENGTH - CHECKSUM_LENGTH]) {
        return Err(Damage::Checksum(0).into());
    }
    if version > FORMAT_VERSION {
        return Err(ReadError::Newer(version));
    }
    let kind = match (version, flags) {
        (FORMAT_VERSION, NO_FLAGS) => Kind::Sealed,
        (FORMAT_VERSION, JOURNAL_FLAG) => Kind::Journal,
        _ => return Err(Damage::Nonsense(0).into()),
    };
    Ok((kind, Chain(checksum)))
}

fn verify_magic(header: &[u8]) -> Result<(), Damage> {
    if header.is_empty() {
        return Err(Damage::Empty);
    }
    if header.starts_with(MAGIC) || MAGIC.starts_with(header) {
        return Ok(());
    }
    // Our name with other bytes around it is our file, spoilt on its way here.
    if header.windows(NAME.len()).any(|bytes| bytes == NAME) {
        Err(Damage::Checksum(0))
    } else {
        Err(Damage::Foreign)
    }
}
