//! Finding secrets in a text, however they are escaped, and replacing them.

use std::borrow::Cow;

use foldhash::HashMap;

use super::{escapes, forms};

/// How the name of a secret's variable starts.
pub const PREFIX: &str = "DACAPO_SECRET_";
/// Masking fewer characters would mangle ordinary text, and show the secret by the gaps.
const SHORTEST_MASKED: usize = 4;
/// So many characters of a secret in a row are no accident, wherever they stand.
const SHORTEST_PIECE: usize = 12;
/// What shows that a text has been cut.
const ELLIPSES: [&str; 2] = ["…", "..."];

/// What stands for the secret of this variable.
pub(crate) fn reference_to(variable: &str) -> String {
    format!("${{{variable}}}")
}

/// How much of a secret must be there for it to be masked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    /// All of it, or a whole line. This is for what is stored and compared: a label "Password"
    /// must read the same in a baseline whether or not today's secret is `Password1`.
    Whole,
    /// Also a long piece, or a short one beside a cut. This is for what people read.
    Pieces,
}

/// Whether more text may follow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    /// No: the text is whole.
    Final,
    /// Yes, and it may complete a secret.
    Open,
    /// No, but its writer may have been stopped within a secret.
    Cut,
}

/// A secret, or one of its lines.
#[derive(Clone)]
struct Pattern {
    characters: Vec<char>,
    reference: String,
}

/// A character of a pattern, at which a match may start.
#[derive(Clone, Copy)]
struct Start {
    pattern: usize,
    offset: usize,
}

/// What there is at one place in a text.
enum Found<'a> {
    Nothing,
    /// A secret that ends at this index.
    Secret {
        end: usize,
        reference: &'a str,
    },
    /// Only the text that is still to come can tell.
    Undecided,
}

/// A set of secrets, ready to be looked for.
#[derive(Clone, Default)]
pub(crate) struct Matcher {
    patterns: Vec<Pattern>,
    spellings: HashMap<char, Vec<Vec<u8>>>,
    /// By the first two bytes of a match.
    starts: HashMap<[u8; 2], Vec<Start>>,
    /// Whether `starts` has each pair of bytes, so that most of a text is passed over quickly. It
    /// is empty until there is a pattern.
    has_start: Vec<bool>,
}

impl Matcher {
    pub(crate) fn is_empty(&self) -> bool {
        self.patterns.is_empty()
    }

    /// Of two variables with one value, that which is added first is shown.
    pub(crate) fn add(&mut self, variable: &str, value: &str) {
        self.add_pattern(variable, value);
        // Lines get indented, numbered and left out, so each is a secret by itself.
        for line in value.lines().map(str::trim) {
            if line != value {
                self.add_pattern(variable, line);
            }
        }
        for form in forms::printed_by_shell(value) {
            self.add_pattern(variable, &form);
        }
        for form in forms::in_table_cell(value) {
            self.add_pattern(variable, &form);
        }
    }

    fn add_pattern(&mut self, variable: &str, text: &str) {
        let characters: Vec<char> = text.chars().collect();
        let Some(last_offset) = characters.len().checked_sub(SHORTEST_MASKED) else {
            return;
        };
        for &character in &characters {
            let entry = self.spellings.entry(character);
            entry.or_insert_with(|| escapes::spellings(character));
        }
        let pattern = self.patterns.len();
        self.has_start.resize(1 << u16::BITS, false);
        for offset in 0..=last_offset {
            for key in self.first_bytes(characters[offset], characters[offset + 1]) {
                let starts = self.starts.entry(key).or_default();
                starts.push(Start { pattern, offset });
                self.has_start[index_of(key[0], key[1])] = true;
            }
        }
        self.patterns.push(Pattern {
            characters,
            reference: reference_to(variable),
        });
    }

    /// The two bytes with which any spelling of these two characters may start.
    fn first_bytes(&self, first: char, second: char) -> Vec<[u8; 2]> {
        let mut keys = Vec::new();
        for spelling in &self.spellings[&first] {
            match *spelling.as_slice() {
                [one, two, ..] => keys.push([one, two]),
                [one] => {
                    let following = self.spellings[&second].iter();
                    keys.extend(following.map(|next| [one, next[0]]));
                }
                [] => {}
            }
        }
        keys.sort_unstable();
        keys.dedup();
        keys
    }

    /// A whole text, masked.
    pub(crate) fn mask<'a>(&self, text: &'a str, extent: Extent) -> Cow<'a, str> {
        if self.is_empty() {
            return text.into();
        }
        let mut masked = Vec::with_capacity(text.len());
        self.scan(text.as_bytes(), extent, End::Final, &mut masked);
        if masked == text.as_bytes() {
            return text.into();
        }
        // A character is cut only if a byte of it passes for a secret's first or last, in Latin-1.
        String::from_utf8_lossy(&masked).into_owned().into()
    }

    /// Appends the masked text to `output`, and gives the number of bytes that it has dealt with.
    /// That is all of them, unless the end is open.
    pub(super) fn scan(
        &self,
        text: &[u8],
        extent: Extent,
        end: End,
        output: &mut Vec<u8>,
    ) -> usize {
        let mut at = 0;
        while at < text.len() {
            let harmless = self.harmless_length(&text[at..]);
            output.extend_from_slice(&text[at..at + harmless]);
            at += harmless;

            // A reference may hold a secret's letters, and a text may be masked twice.
            if let Some(length) = reference_length(&text[at..]) {
                output.extend_from_slice(&text[at..at + length]);
                at += length;
                continue;
            }
            let search = Search {
                matcher: self,
                text,
                extent,
                end,
            };
            match search.replace_at(at, output) {
                Some(next) => at = next,
                None => break,
            }
        }
        at
    }

    /// So many bytes start neither a secret nor a reference. The last is never among them.
    fn harmless_length(&self, text: &[u8]) -> usize {
        if self.is_empty() {
            return text.len() - 1;
        }
        let has_start = self.has_start.as_slice();
        let mut length = 0;
        while length + 1 < text.len()
            && text[length] != b'$'
            && !has_start[index_of(text[length], text[length + 1])]
        {
            length += 1;
        }
        length
    }
}

fn index_of(first: u8, second: u8) -> usize {
    (first as usize) << u8::BITS | second as usize
}

/// The length of the `${DACAPO_SECRET_NAME}` that a text starts with.
fn reference_length(text: &[u8]) -> Option<usize> {
    let rest = text.strip_prefix(b"${")?.strip_prefix(PREFIX.as_bytes())?;
    let is_of_name = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
    let name_length = rest.iter().take_while(is_of_name).count();
    let after = rest[name_length..].strip_prefix(b"}")?;
    Some(text.len() - after.len())
}

/// A quick way to rule out most places: plain letters and digits have only one spelling.
fn differs_early(characters: &[char], text: &[u8]) -> bool {
    for (character, byte) in characters[..SHORTEST_MASKED].iter().zip(text) {
        if !character.is_ascii_alphanumeric() {
            return false;
        }
        if *character != char::from(*byte) {
            return true;
        }
    }
    false
}

/// A search through one text.
#[derive(Clone, Copy)]
struct Search<'a> {
    matcher: &'a Matcher,
    text: &'a [u8],
    extent: Extent,
    end: End,
}

impl<'a> Search<'a> {
    /// Appends the byte at `at`, or what stands for the secrets that start there, and gives the
    /// index to go on from. `None`, with nothing appended, if that must wait for more text.
    fn replace_at(self, at: usize, output: &mut Vec<u8>) -> Option<usize> {
        let (mut covered, reference) = match self.longest_at(at) {
            Found::Undecided => return None,
            Found::Nothing => {
                output.push(self.text[at]);
                return Some(at + 1);
            }
            Found::Secret { end, reference } => (end, reference),
        };

        // Another secret may start within this one, and reach beyond it.
        let mut references = reference.to_owned();
        let within = Self {
            extent: Extent::Whole,
            ..self
        };
        let mut inner = at + 1;
        while inner < covered {
            match within.longest_at(inner) {
                Found::Undecided => return None,
                Found::Secret { end, reference } if end > covered => {
                    references += reference;
                    covered = end;
                }
                Found::Secret { .. } | Found::Nothing => {}
            }
            inner += 1;
        }
        output.extend_from_slice(references.as_bytes());
        Some(covered)
    }

    fn longest_at(self, at: usize) -> Found<'a> {
        let Some(key) = self.text[at..].first_chunk::<2>() else {
            // A line is not kept waiting. A secret that starts with its end is known by its lines.
            let may_start_secret = self.end == End::Open && self.text[at] != b'\n';
            return if may_start_secret {
                Found::Undecided
            } else {
                Found::Nothing
            };
        };
        let mut longest = Found::Nothing;
        let mut longest_end = at;
        for start in self.matcher.starts.get(key).into_iter().flatten() {
            if self.extent == Extent::Whole && start.offset > 0 {
                continue;
            }
            match self.follow(*start, at) {
                Found::Undecided => return Found::Undecided,
                found @ Found::Secret { end, .. } if end > longest_end => {
                    longest = found;
                    longest_end = end;
                }
                Found::Secret { .. } | Found::Nothing => {}
            }
        }
        longest
    }

    /// Follows one pattern for as long as the text spells it.
    fn follow(self, start: Start, at: usize) -> Found<'a> {
        let pattern = &self.matcher.patterns[start.pattern];
        if differs_early(&pattern.characters[start.offset..], &self.text[at..]) {
            return Found::Nothing;
        }
        let mut found = Found::Nothing;
        // There may be several, as `\\` is one backslash or two.
        let mut places = vec![at];
        for (length, character) in (1..).zip(&pattern.characters[start.offset..]) {
            let Some(after) = self.step_over(*character, &places) else {
                return Found::Undecided;
            };
            let Some(&end) = after.last() else {
                break;
            };
            if self.is_enough(start, length, at, end) {
                let reference = &pattern.reference;
                found = Found::Secret { end, reference };
            }
            places = after;
        }
        found
    }

    /// Where a character that starts at one of these places may end, in order. `None` if the text
    /// that is still to come may complete it.
    fn step_over(self, character: char, places: &[usize]) -> Option<Vec<usize>> {
        let mut after = Vec::new();
        for &place in places {
            let rest = &self.text[place..];
            for spelling in &self.matcher.spellings[&character] {
                if rest.starts_with(spelling) {
                    after.push(place + spelling.len());
                } else if self.end == End::Open && spelling.starts_with(rest) {
                    return None;
                }
            }
        }
        after.sort_unstable();
        after.dedup();
        Some(after)
    }

    /// Whether `length` characters of a pattern, which stand from `at` to `end`, are to be masked.
    fn is_enough(self, start: Start, length: usize, at: usize, end: usize) -> bool {
        let characters = &self.matcher.patterns[start.pattern].characters;
        if self.extent == Extent::Whole {
            return length == characters.len();
        }
        if length >= SHORTEST_PIECE {
            return true;
        }
        // A shorter piece must end, on both sides, with the secret or at a cut.
        let before = &self.text[..at];
        let after = &self.text[end..];
        let is_cut_before = ELLIPSES.iter().any(|it| before.ends_with(it.as_bytes()));
        let is_cut_after = ELLIPSES.iter().any(|it| after.starts_with(it.as_bytes()))
            || (after.is_empty() && self.end == End::Cut);
        length >= SHORTEST_MASKED
            && (start.offset == 0 || is_cut_before)
            && (start.offset + length == characters.len() || is_cut_after)
    }
}
