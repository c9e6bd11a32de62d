//! The ways in which programs spell a character when they quote a text.
//!
//! Each character of a secret may be spelt in any of them, so it does not matter which characters a
//! program chooses to escape.

/// Every spelling of a character, itself included.
pub(super) fn spellings(character: char) -> Vec<Vec<u8>> {
    let texts = spellings_in_utf8(character).into_iter();
    let mut spellings: Vec<Vec<u8>> = texts.map(String::into_bytes).collect();
    spellings.extend(latin1_byte(character).map(|byte| vec![byte]));
    spellings
}

fn spellings_in_utf8(character: char) -> Vec<String> {
    let mut spellings = vec![character.to_string()];
    if character.is_ascii_alphanumeric() {
        return spellings;
    }
    for escape in backslash_escapes(character) {
        // A message that quotes a value is often quoted in its turn.
        spellings.push(escape.replace('\\', r"\\"));
        spellings.push(escape.replace('\\', r"\\").replace('"', r#"\""#));
        spellings.push(escape.replace('"', "&quot;"));
        // JSON in a URL.
        spellings.extend(percent_encoded(&escape));
        spellings.push(escape);
    }
    spellings.extend(markup_escapes(character));
    for units in encodings(character) {
        spellings.extend(in_both_cases("%", units.clone(), 2, ""));
        // A URL in a URL.
        spellings.extend(in_both_cases("%25", units, 2, ""));
    }
    if latin1_byte(character).is_some() {
        // So a program shows that byte, if it takes the text for UTF-8.
        spellings.push(char::REPLACEMENT_CHARACTER.to_string());
    }
    let others: &[&str] = match character {
        // In a form that is posted, and between two words that bash's `set -x` quotes.
        ' ' => &["+", "%2B", "' '", "' ", " '", "' $'", " $'"],
        '\n' => &["\r\n"],
        // Between a shell's single quotes.
        '\'' => &[r"'\''", r#"'"'"'"#],
        _ => &[],
    };
    spellings.extend(others.iter().map(|other| other.to_string()));
    if character.is_control() {
        // So it is made safe for a terminal.
        spellings.push(" ".to_owned());
    }
    spellings.sort();
    spellings.dedup();
    spellings
}

/// Those of Rust, JSON, Python and the shell.
fn backslash_escapes(character: char) -> Vec<String> {
    let name = match character {
        '\0' => '0',
        '\x07' => 'a',
        '\x08' => 'b',
        '\x0B' => 'v',
        '\x1B' => 'E',
        '\x0C' => 'f',
        '\n' => 'n',
        '\r' => 'r',
        '\t' => 't',
        other => other,
    };
    let mut escapes = vec![format!(r"\{name}")];
    escapes.extend(in_both_cases(r"\u{", vec![character.into()], 1, "}"));
    escapes.extend(in_both_cases(r"\u", utf16_units(character), 4, ""));
    escapes.extend(in_both_cases(r"\U", vec![character.into()], 8, ""));
    if let Some(byte) = latin1_byte(character) {
        // Python keeps a byte that is not UTF-8 as a lone surrogate.
        escapes.extend(in_both_cases(r"\u", vec![0xDC00 + u32::from(byte)], 4, ""));
    }
    for units in encodings(character) {
        escapes.push(units.iter().map(|unit| format!(r"\{unit:03o}")).collect());
        escapes.extend(in_both_cases(r"\x", units, 2, ""));
    }
    escapes
}

/// With `%` for all but letters and digits: in small letters, and in capitals.
fn percent_encoded(text: &str) -> [String; 2] {
    let mut small = String::new();
    let mut capital = String::new();
    for character in text.chars() {
        let [in_small, in_capitals] = if character.is_ascii_alphanumeric() {
            [character.to_string(), character.to_string()]
        } else {
            in_both_cases("%", utf8_units(character), 2, "")
        };
        small += &in_small;
        capital += &in_capitals;
    }
    [small, capital]
}

/// Those of XML and HTML.
fn markup_escapes(character: char) -> Vec<String> {
    let code = u32::from(character);
    let mut escapes = vec![format!("&#{code};")];
    escapes.extend(in_both_cases("&#x", vec![code], 1, ";"));
    // A record's XML spells so what XML cannot carry.
    escapes.push(format!("_x{code:04X}_"));
    let entity = match character {
        '&' => "&amp;",
        '<' => "&lt;",
        '>' => "&gt;",
        '"' => "&quot;",
        '\'' => "&apos;",
        _ => return escapes,
    };
    escapes.push(entity.to_owned());
    escapes
}

/// Each unit as at least `width` hexadecimal digits: in small letters, and in capitals.
fn in_both_cases(before: &str, units: Vec<u32>, width: usize, after: &str) -> [String; 2] {
    let mut small = String::new();
    let mut capital = String::new();
    for unit in units {
        small += &format!("{before}{unit:0width$x}{after}");
        capital += &format!("{before}{unit:0width$X}{after}");
    }
    [small, capital]
}

/// Its bytes in UTF-8, and in Latin-1 if those differ.
fn encodings(character: char) -> Vec<Vec<u32>> {
    let mut encodings = vec![utf8_units(character)];
    encodings.extend(latin1_byte(character).map(|byte| vec![byte.into()]));
    encodings
}

/// `None` for ASCII too.
fn latin1_byte(character: char) -> Option<u8> {
    u8::try_from(character).ok().filter(|byte| !byte.is_ascii())
}

fn utf8_units(character: char) -> Vec<u32> {
    character.to_string().bytes().map(u32::from).collect()
}

fn utf16_units(character: char) -> Vec<u32> {
    let text = character.to_string();
    text.encode_utf16().map(u32::from).collect()
}
