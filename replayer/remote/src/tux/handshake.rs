//! How a client learns that it has reached a server, and how each checks the other.
//!
//! The server greets first, which a listener never does. Each side then has a nonce of the other's,
//! and its first signed message shows that it has the token.

use std::io::{BufReader, Write};
use std::net::TcpStream;
use std::time::Duration;

use super::channel::{ChannelError, Incoming, Outgoing, Signer, read_line};
use super::messages::Terms;
use super::token::Token;

/// How a greeting starts. The number is the protocol's version, and a nonce follows.
const GREETING: &str = "dacapo-tux 1 ";
/// A client's first line. It is blank, so any listener passes over it. Ours answers by closing its
/// own half of the connection, which spares the client the wait for a greeting.
pub(crate) const QUESTION: &str = "\t\n";
/// A peer that has said nothing for so long is a listener.
const GREETING_TIMEOUT: Duration = Duration::from_secs(2);
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);
/// No more is read at once from a peer that has not shown the token.
const LONGEST_LINE: u64 = 512;

/// A connection whose other side has shown the token.
#[expect(missing_docs)]
pub struct Connection {
    pub incoming: Incoming,
    pub outgoing: Outgoing,
    pub terms: Terms,
}

/// What a client has reached.
pub enum Peer {
    /// One that only takes results.
    Listener(TcpStream),
    /// One that gives orders.
    Server(Box<Connection>),
}

/// The client's side. `hosts` and `retry_for` are as for a listener.
pub fn connect(hosts: &str, retry_for: Duration) -> Result<Peer, ChannelError> {
    let mut socket = crate::connect::connect(Some(hosts), retry_for)?;
    socket.set_read_timeout(Some(GREETING_TIMEOUT))?;
    socket.write_all(QUESTION.as_bytes())?;
    let mut reader = BufReader::new(socket.try_clone()?);
    let greeting = match read_line(&mut reader, LONGEST_LINE) {
        Ok(line) if line.starts_with("dacapo-tux ") => line,
        _ => return Ok(Peer::Listener(socket)),
    };
    let token = Token::from_environment()?;
    token.check_covers(socket.peer_addr()?.ip())?;

    socket.set_read_timeout(Some(HANDSHAKE_TIMEOUT))?;
    let own_nonce = greet(&mut socket)?;
    let (orders, news) = signers(&token, nonce_of(&greeting)?, &own_nonce);
    let mut outgoing = Outgoing {
        socket,
        signer: news,
    };
    outgoing.send(&())?;
    let mut incoming = Incoming {
        reader,
        signer: orders,
    };
    let terms: Terms = serde_json::from_str(&first_message(&mut incoming)?)?;
    outgoing.socket.set_read_timeout(Some(terms.silence))?;
    Ok(Peer::Server(Box::new(Connection {
        incoming,
        outgoing,
        terms,
    })))
}

/// The server's side.
#[cfg(feature = "commands")]
pub(super) fn accept(
    mut socket: TcpStream,
    token: &Token,
    terms: Terms,
) -> Result<Connection, ChannelError> {
    // On some systems it has the listening socket's mode, which does not block.
    socket.set_nonblocking(false)?;
    socket.set_nodelay(true)?;
    socket.set_read_timeout(Some(HANDSHAKE_TIMEOUT))?;
    let own_nonce = greet(&mut socket)?;
    let mut reader = BufReader::new(socket.try_clone()?);
    if read_line(&mut reader, LONGEST_LINE)? != QUESTION.trim_end_matches('\n') {
        return Err(ChannelError::OtherProtocol);
    }
    let greeting = read_line(&mut reader, LONGEST_LINE)?;
    let (orders, news) = signers(token, &own_nonce, nonce_of(&greeting)?);
    let mut incoming = Incoming {
        reader,
        signer: news,
    };
    if let Err(error) = first_message(&mut incoming) {
        // It has no signature, which tells the client why, and nothing of the token.
        let _ = socket.write_all(b"refused\n");
        return Err(error);
    }
    socket.set_read_timeout(Some(terms.silence))?;
    let mut outgoing = Outgoing {
        socket,
        signer: orders,
    };
    outgoing.send(&terms)?;
    Ok(Connection {
        incoming,
        outgoing,
        terms,
    })
}

/// Gives the nonce that it has sent.
fn greet(socket: &mut TcpStream) -> Result<String, ChannelError> {
    let mut nonce = [0; 16];
    getrandom::fill(&mut nonce).map_err(|error| std::io::Error::other(error.to_string()))?;
    let nonce = hex::encode(nonce);
    socket.write_all(format!("{GREETING}{nonce}\n").as_bytes())?;
    Ok(nonce)
}

fn nonce_of(greeting: &str) -> Result<&str, ChannelError> {
    let nonce = greeting.strip_prefix(GREETING);
    nonce.ok_or(ChannelError::OtherProtocol)
}

/// That of the server's orders, and that of the client's news.
fn signers(token: &Token, server_nonce: &str, client_nonce: &str) -> (Signer, Signer) {
    let signer = |what| Signer::new(token, &format!("{what} {server_nonce} {client_nonce}"));
    (signer("orders"), signer("news"))
}

/// Its JSON.
fn first_message(incoming: &mut Incoming) -> Result<String, ChannelError> {
    let line = read_line(&mut incoming.reader, LONGEST_LINE)?;
    let json = incoming.signer.verify(&line);
    Ok(json.map_err(|_| ChannelError::OtherToken)?.to_owned())
}
