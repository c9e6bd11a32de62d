//! A start tag, whose attributes are taken one by one.

use quick_xml::events::BytesStart;

use super::error::{ENCODING_ADVICE, XmlError, excerpt};
use super::spelling::unspell;
use crate::limits;

/// No element has this many attributes, so one of these is refused and the rest need not be read.
const MAX_ATTRIBUTES: usize = 16;

/// A start tag. Names are compared without regard to letter case.
pub(super) struct Element {
    name: String,
    line: u64,
    /// Those that have not been taken.
    attributes: Vec<(String, String)>,
}

impl Element {
    pub(super) fn new(tag: &BytesStart<'_>, line: u64) -> Result<Self, XmlError> {
        let at_line = |cause: String| XmlError::new(line, cause);
        let name = decode_name(tag.name().into_inner()).map_err(at_line)?;
        let mut attributes = Vec::new();
        for attribute in tag.attributes().take(MAX_ATTRIBUTES) {
            let attribute =
                attribute.map_err(|cause| at_line(format!("in <{}>, {cause}", excerpt(&name))))?;
            let key = decode_name(attribute.key.into_inner()).map_err(at_line)?;
            let value = decode_value(&key, &attribute.value).map_err(at_line)?;
            attributes.push((key, value));
        }
        Ok(Self {
            name,
            line,
            attributes,
        })
    }

    pub(super) fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// Refuses any element but this one.
    pub(super) fn expect(&self, name: &str) -> Result<(), XmlError> {
        if self.is(name) {
            return Ok(());
        }
        let found = excerpt(&self.name);
        Err(self.error(format!("expected <{name}>, found <{found}>")))
    }

    pub(super) fn optional(&mut self, name: &str) -> Option<String> {
        let mut keys = self.attributes.iter().map(|(key, _)| key);
        let index = keys.position(|key| key.eq_ignore_ascii_case(name))?;
        let (_, value) = self.attributes.remove(index);
        Some(value)
    }

    pub(super) fn required(&mut self, name: &str) -> Result<String, XmlError> {
        self.optional(name)
            .ok_or_else(|| self.error(format!("<{}> has no {name} attribute", self.name)))
    }

    /// Refuses the attributes that nobody took, as they would be lost.
    pub(super) fn finish(&self) -> Result<(), XmlError> {
        let Some((key, _)) = self.attributes.first() else {
            return Ok(());
        };
        Err(self.error(format!(
            "<{}> has an unknown or repeated attribute, {}",
            self.name,
            excerpt(key)
        )))
    }

    /// An error at the line where the tag starts.
    pub(super) fn error(&self, cause: impl ToString) -> XmlError {
        XmlError::new(self.line, cause)
    }
}

/// The error is the cause.
fn decode_name(bytes: &[u8]) -> Result<String, String> {
    match str::from_utf8(bytes) {
        Ok(name) => Ok(name.to_owned()),
        Err(_) => Err(format!("this is not UTF-8: {ENCODING_ADVICE}")),
    }
}

/// The text that the bytes between an attribute's quotes stand for. The error is the cause.
fn decode_value(key: &str, bytes: &[u8]) -> Result<String, String> {
    let Ok(raw) = str::from_utf8(bytes) else {
        return Err(format!("{} is not UTF-8: {ENCODING_ADVICE}", excerpt(key)));
    };
    // The parser lets this pass, and would take the tags that follow an open quote as its value.
    if raw.contains('<') {
        let key = excerpt(key);
        return Err(format!(
            "{key} lacks its closing quote, or has a `<` for `&lt;`"
        ));
    }
    // XML's rule for white space that is typed straight into an attribute.
    let raw = raw.replace("\r\n", " ").replace(['\r', '\n', '\t'], " ");
    let unescaped = quick_xml::escape::unescape(&raw).map_err(|cause| {
        let key = excerpt(key);
        format!("in {key}, {cause}; write a plain `&` as `&amp;`")
    })?;
    let value = unspell(&unescaped).into_owned();
    limits::check_value(&value).map_err(|limit| limit.to_string())?;
    Ok(value)
}
