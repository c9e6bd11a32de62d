//! What a record says of its own origin.

/// Where a record came from: `Record`'s version, and the attributes of `Source`.
///
/// It is only carried along, so that a conversion loses nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub struct Source {
    pub record_version: String,
    pub file: String,
    pub vendor: String,
    pub tool: String,
    pub version: String,
    pub date: String,
}

/// What a capture writes.
impl Default for Source {
    fn default() -> Self {
        Self {
            record_version: "V5 1.0".into(),
            file: "capture.rec".into(),
            vendor: "dacapo".into(),
            tool: "RECORD".into(),
            version: "1".into(),
            date: String::new(),
        }
    }
}
