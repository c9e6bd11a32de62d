//! JSON in ASCII alone.
//!
//! DeviceRunners' listener decodes each packet by itself, and so spoils a character whose bytes
//! arrive in two.

/// The same JSON, with each other character as an escape. Such characters are only in its strings.
pub(super) fn escape(json: String) -> String {
    if json.is_ascii() {
        return json;
    }
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        if character.is_ascii() {
            escaped.push(character);
            continue;
        }
        for unit in character.encode_utf16(&mut [0; 2]) {
            escaped.push_str(&format!("\\u{unit:04x}"));
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_comes_back_from_ascii() {
        let text = "é \\é \"日本\" \u{1F600}\n";
        let json = escape(serde_json::to_string(text).unwrap());
        assert!(json.is_ascii());
        assert_eq!(serde_json::from_str::<String>(&json).unwrap(), text);
    }
}
