//! The header, and the checksummed frames that follow it.

use std::io::Read;

use crate::ReadError;
use crate::limits::MAX_TEXT;

/// The newest format that this build reads, and the one that it writes.
pub const FORMAT_VERSION: u16 = 1;

/// As in PNG, a transfer in text mode changes these bytes.
const MAGIC: &[u8; 12] = b"\x89DACAPO\r\n\x1a\n\0";
const HEADER_LENGTH: usize = 20;
const JOURNAL_FLAG: u16 = 1;
/// The least that is read at a time.
const CHUNK: usize = 1 << 16;
const MAX_PAYLOAD: usize = MAX_TEXT + (1 << 20);

/// How a record is damaged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs)]
pub enum Damage {
    #[error("the file is empty")]
    Empty,
    #[error(
        "this is not a dacapo record. If it is another tool's (Dassault's own, say), have that \
         tool write it as XML, then run `recordtools -Import FILE.xml -d capture.rec`"
    )]
    Foreign,
    #[error("the file is damaged: it is cut short at byte {0}")]
    Cut(u64),
    #[error("the file is damaged: the checksum of the part at byte {0} is wrong")]
    Checksum(u64),
    #[error("the file is damaged: the frame at byte {0} makes no sense")]
    Nonsense(u64),
    #[error("the file is damaged: it goes on past its end mark, at byte {0}")]
    Trailing(u64),
}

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
    pub(super) fn header(kind: Kind, out: &mut Vec<u8>) -> Self {
        let flags = if kind == Kind::Journal {
            JOURNAL_FLAG
        } else {
            0
        };
        let head = [
            &MAGIC[..],
            &FORMAT_VERSION.to_le_bytes(),
            &flags.to_le_bytes(),
        ]
        .concat();
        let checksum = crc32fast::hash(&head);
        out.extend(head);
        out.extend(checksum.to_le_bytes());
        Self(checksum)
    }

    pub(super) fn frame(&mut self, payload: &[u8], out: &mut Vec<u8>) {
        let length = payload.len() as u32;
        out.extend(length.to_le_bytes());
        out.extend((!length).to_le_bytes());
        out.extend(payload);
        out.extend(self.link(payload));
    }

    fn link(&mut self, payload: &[u8]) -> [u8; 4] {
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
    /// How much of the buffer has been lent, and where in the input the rest starts.
    used: usize,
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
        if header.is_empty() {
            return Err(Damage::Empty.into());
        }
        if !MAGIC.starts_with(&header[..header.len().min(MAGIC.len())]) {
            // Our name with other bytes around it is our file, spoilt on its way here.
            let is_ours = header.windows(6).any(|bytes| bytes == b"DACAPO");
            return Err(if is_ours {
                Damage::Checksum(0)
            } else {
                Damage::Foreign
            }
            .into());
        }
        let Ok([.., v0, v1, f0, f1, c0, c1, c2, c3]) = <[u8; HEADER_LENGTH]>::try_from(&header[..])
        else {
            return Err(Damage::Cut(header.len() as u64).into());
        };
        let checksum = u32::from_le_bytes([c0, c1, c2, c3]);
        if checksum != crc32fast::hash(&header[..HEADER_LENGTH - 4]) {
            return Err(Damage::Checksum(0).into());
        }
        let kind = match (u16::from_le_bytes([v0, v1]), u16::from_le_bytes([f0, f1])) {
            (FORMAT_VERSION, 0) => Kind::Sealed,
            (FORMAT_VERSION, JOURNAL_FLAG) => Kind::Journal,
            (version, _) if version > FORMAT_VERSION => return Err(ReadError::Newer(version)),
            _ => return Err(Damage::Nonsense(0).into()),
        };
        Ok(Self {
            input,
            chain: Chain(checksum),
            buffer: Vec::with_capacity(CHUNK),
            used: 0,
            offset: HEADER_LENGTH as u64,
            kind,
        })
    }

    /// The next payload and where its frame starts. At the end of the input, [`Damage::Cut`].
    pub(super) fn next(&mut self) -> Result<(&[u8], u64), ReadError> {
        let start = self.offset;
        let head = self.peek(8)?;
        let word = |at: usize| u32::from_le_bytes(std::array::from_fn(|i| head[at + i]));
        if word(0) != !word(4) {
            return Err(Damage::Checksum(start).into());
        }
        let length = word(0) as usize;
        if length > MAX_PAYLOAD {
            return Err(Damage::Nonsense(start).into());
        }
        let whole = self.peek(length + 12)?.len();
        (self.used, self.offset) = (self.used + whole, start + whole as u64);
        let (payload, checksum) = self.buffer[self.used - length - 4..self.used].split_at(length);
        if self.chain.link(payload) != checksum {
            return Err(Damage::Checksum(start).into());
        }
        Ok((payload, start))
    }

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
        self.buffer.drain(..std::mem::take(&mut self.used));
        self.input
            .by_ref()
            .take((length.max(CHUNK) - self.buffer.len()) as u64)
            .read_to_end(&mut self.buffer)?;
        if self.buffer.len() < length {
            Err(Damage::Cut(self.offset + self.buffer.len() as u64).into())
        } else {
            Ok(())
        }
    }
}
