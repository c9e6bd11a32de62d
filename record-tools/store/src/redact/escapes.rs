//! The ways in which programs spell a character when they quote a text.
//!
//! Each character of a secret may be spelt in any of them, so it does not matter which characters a
//! program chooses to escape.

/// Every spelling of a character, itself included.
pub(super) fn spellings(character: char) -> Vec<String> {
    let mut spellings = vec![character.to_string()];
    if character.is_ascii_alphanumeric() {
        return spellings;
    }
    for escape in backslash_escapes(character) {
        // A message that quotes a value is often quoted in its turn.
        spellings.push(escape.replace('\\', r"\\"));
        spellings.push(escape.replace('\\', r"\\").replace('"', r#"\""#));
        spellings.push(escape.replace('"', "&quot;"));
        spellings.push(escape);
    }
    spellings.extend(markup_escapes(character));
    spellings.extend(in_both_cases("%", utf8_units(character), 2, ""));
    let others: &[&str] = match character {
        // In a form that is posted.
        ' ' => &["+"],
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
        '\x08' => 'b',
        '\x0C' => 'f',
        '\n' => 'n',
        '\r' => 'r',
        '\t' => 't',
        other => other,
    };
    let mut escapes = vec![format!(r"\{name}")];
    escapes.extend(in_both_cases(r"\u{", vec![character.into()], 1, "}"));
    escapes.extend(in_both_cases(r"\u", utf16_units(character), 4, ""));
    escapes.extend(in_both_cases(r"\x", utf8_units(character), 2, ""));
    escapes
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

fn utf8_units(character: char) -> Vec<u32> {
    character.to_string().bytes().map(u32::from).collect()
}

fn utf16_units(character: char) -> Vec<u32> {
    let text = character.to_string();
    text.encode_utf16().map(u32::from).collect()
}
