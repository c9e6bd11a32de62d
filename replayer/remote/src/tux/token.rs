//! The secret that a server and its clients share.

use std::net::IpAddr;

use dacapo_protocol::variables;

/// Its prefix makes it a secret, which is masked in whatever is printed or written.
pub const TOKEN_VARIABLE: &str = "DACAPO_SECRET_TUX_TOKEN";
/// Whoever overhears a greeting can try guesses at leisure.
const SHORTEST: usize = 16;

/// Why the token will not do.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs)]
pub enum TokenError {
    #[error("{TOKEN_VARIABLE} must have at least {SHORTEST} characters")]
    Short,
    #[error(
        "{0} is beyond loopback, and a server makes its clients run code: \
         give both the same token in {TOKEN_VARIABLE}"
    )]
    Needed(IpAddr),
}

/// The key that signs each message. It is empty if there is no token, and is never sent.
#[derive(Clone)]
pub struct Token(String);

impl Token {
    /// That of the environment, or else the empty one.
    pub fn from_environment() -> Result<Self, TokenError> {
        Self::new(&variables::get(TOKEN_VARIABLE).unwrap_or_default())
    }

    pub(super) fn new(text: &str) -> Result<Self, TokenError> {
        // A token that is read from a file may keep that file's line end.
        let text = text.trim();
        if !text.is_empty() && text.chars().count() < SHORTEST {
            return Err(TokenError::Short);
        }
        Ok(Self(text.to_owned()))
    }

    /// An error if there is no token, and the address is not this machine's alone.
    pub(super) fn check_covers(&self, address: IpAddr) -> Result<(), TokenError> {
        if self.0.is_empty() && !address.to_canonical().is_loopback() {
            return Err(TokenError::Needed(address));
        }
        Ok(())
    }

    pub(super) fn key(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_loopback_does_without_a_token() {
        let none = Token::new("").unwrap();
        let some = Token::new("sixteen-letters-\r\n").unwrap();
        for (address, is_loopback) in [
            ("127.0.0.1", true),
            ("::1", true),
            ("::ffff:127.0.0.1", true),
            ("0.0.0.0", false),
            ("192.0.2.7", false),
        ] {
            let address = address.parse().unwrap();
            assert_eq!(none.check_covers(address).is_ok(), is_loopback, "{address}");
            assert!(some.check_covers(address).is_ok());
        }
        assert_eq!(some.key(), b"sixteen-letters-");
        assert!(Token::new("short").is_err());
    }
}
