//! Messages as signed lines: a signature in hexadecimal, a space, and JSON.
//!
//! A signature covers the token, both sides' nonces, the direction and the message's number. So a
//! line cannot be forged, changed, left out or played again. It can be read.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};

use hmac::{Hmac, Mac};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::Sha256;

use super::token::{TOKEN_VARIABLE, Token, TokenError};

const LONGEST_LINE: u64 = 16 << 20;

/// Why a connection is of no more use.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs)]
pub enum ChannelError {
    #[error("the connection closed")]
    Closed,
    #[error("the other side fell silent")]
    Silent,
    #[error("{0}")]
    Io(io::Error),
    #[error("a line is too long")]
    LongLine,
    #[error("the other side does not speak this version of the Tux protocol")]
    OtherProtocol,
    #[error("the two sides do not have the same {TOKEN_VARIABLE}")]
    OtherToken,
    #[error("a message was changed on its way")]
    Forged,
    #[error("a message cannot be read: {0}")]
    Unreadable(#[from] serde_json::Error),
    #[error(transparent)]
    Token(#[from] TokenError),
}

impl From<io::Error> for ChannelError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::WouldBlock | ErrorKind::TimedOut => Self::Silent,
            ErrorKind::ConnectionReset | ErrorKind::BrokenPipe => Self::Closed,
            _ => Self::Io(error),
        }
    }
}

/// Signs the messages of one direction of one connection.
pub(super) struct Signer {
    keyed: Hmac<Sha256>,
    count: u64,
}

impl Signer {
    /// `context` differs for each connection and direction.
    pub(super) fn new(token: &Token, context: &str) -> Self {
        let keyed = Hmac::new_from_slice(token.key()).expect("a key may have any length");
        Self {
            keyed: keyed.chain_update(format!("{context}\n")),
            count: 0,
        }
    }

    fn next(&mut self, json: &str) -> Hmac<Sha256> {
        self.count += 1;
        let numbered = self.keyed.clone().chain_update(self.count.to_be_bytes());
        numbered.chain_update(json)
    }

    fn sign(&mut self, json: &str) -> String {
        let signature = hex::encode(self.next(json).finalize().into_bytes());
        format!("{signature} {json}\n")
    }

    /// Gives the line's JSON.
    pub(super) fn verify<'a>(&mut self, line: &'a str) -> Result<&'a str, ChannelError> {
        let (signature, json) = line.split_once(' ').ok_or(ChannelError::Forged)?;
        let signature = hex::decode(signature).map_err(|_| ChannelError::Forged)?;
        let verified = self.next(json).verify_slice(&signature);
        verified.map_err(|_| ChannelError::Forged)?;
        Ok(json)
    }
}

/// Without its line end.
pub(super) fn read_line(reader: &mut impl BufRead, limit: u64) -> Result<String, ChannelError> {
    let mut line = String::new();
    let length = reader.take(limit).read_line(&mut line)?;
    match line.pop() {
        Some('\n') => Ok(line),
        _ if length as u64 == limit => Err(ChannelError::LongLine),
        _ => Err(ChannelError::Closed),
    }
}

/// The half of a connection that is read.
pub struct Incoming {
    pub(super) reader: BufReader<TcpStream>,
    pub(super) signer: Signer,
}

impl Incoming {
    /// Waits for the next message. After an error, the connection is closed.
    pub fn receive<T: DeserializeOwned>(&mut self) -> Result<T, ChannelError> {
        let message = read_line(&mut self.reader, LONGEST_LINE).and_then(|line| {
            let json = self.signer.verify(&line)?;
            Ok(serde_json::from_str(json)?)
        });
        if message.is_err() {
            // This frees a thread that is held up in writing.
            let _ = self.reader.get_ref().shutdown(Shutdown::Both);
        }
        message
    }
}

/// The half of a connection that is written.
pub struct Outgoing {
    pub(super) socket: TcpStream,
    pub(super) signer: Signer,
}

impl Outgoing {
    /// Sends a message. After an error the connection is closed, so its reader learns of that too.
    pub fn send(&mut self, message: &impl Serialize) -> Result<(), ChannelError> {
        let line = self.signer.sign(&serde_json::to_string(message)?);
        let written = self.socket.write_all(line.as_bytes());
        if written.is_err() {
            let _ = self.socket.shutdown(Shutdown::Both);
        }
        Ok(written?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn signer(token: &str, context: &str) -> Signer {
        Signer::new(&Token::new(token).unwrap(), context)
    }

    #[test]
    fn a_line_is_taken_once_in_its_place_and_only_under_its_token_and_context() {
        let token = "sixteen-letters-";
        let mut sender = signer(token, "a");
        let first = sender.sign("1");
        let second = sender.sign("2");
        let first = first.trim_end();

        let mut receiver = signer(token, "a");
        assert_eq!(receiver.verify(first).unwrap(), "1");
        assert!(receiver.verify(first).is_err());
        assert!(signer(token, "a").verify(second.trim_end()).is_err());
        assert!(signer(token, "a").verify(&format!("{first}0")).is_err());
        assert!(signer(token, "b").verify(first).is_err());
        assert!(signer("", "a").verify(first).is_err());
    }
}
