//! Keys by what they mean, whatever the keyboard's layout.

use std::fmt;

/// A key. A letter is always a capital.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs)]
pub enum Key {
    Char(char),
    F(u8),
    Enter,
    Escape,
    Space,
    Tab,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
    Up,
    Down,
    Left,
    Right,
}

impl Key {
    const NAMED: [Self; 14] = [
        Self::Enter,
        Self::Escape,
        Self::Space,
        Self::Tab,
        Self::Backspace,
        Self::Delete,
        Self::Home,
        Self::End,
        Self::PageUp,
        Self::PageDown,
        Self::Up,
        Self::Down,
        Self::Left,
        Self::Right,
    ];

    /// The reverse of `Display`.
    pub(crate) fn parse(name: &str) -> Option<Self> {
        if let Ok(character) = name.parse::<char>() {
            return Some(Self::from(character));
        }
        if let Some(digits) = name.strip_prefix(['F', 'f'])
            && let Ok(number) = digits.parse()
        {
            return Some(Self::F(number));
        }
        let has_name = |key: &Self| key.to_string().eq_ignore_ascii_case(name);
        Self::NAMED.into_iter().find(has_name)
    }
}

impl From<char> for Key {
    fn from(character: char) -> Self {
        if character == ' ' {
            Self::Space
        } else {
            Self::Char(character.to_ascii_uppercase())
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Char(character) => write!(f, "{character}"),
            Self::F(number) => write!(f, "F{number}"),
            named => write!(f, "{named:?}"),
        }
    }
}

/// The modifier keys that are held. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Modifiers {
    /// Shift.
    pub shift: bool,
    /// Ctrl, or Command on macOS.
    pub ctrl: bool,
    /// Alt, or Option on macOS.
    pub alt: bool,
}

impl Modifiers {
    // What each adds to their sum in a record.
    const SHIFT: i64 = 1;
    const CTRL: i64 = 2;
    const ALT: i64 = 4;

    /// From their sum in a record: Shift 1, Ctrl 2, Alt 4.
    #[doc(hidden)]
    pub fn from_bits(bits: i64) -> Self {
        Self {
            shift: bits & Self::SHIFT != 0,
            ctrl: bits & Self::CTRL != 0,
            alt: bits & Self::ALT != 0,
        }
    }

    /// The reverse of [`from_bits`](Self::from_bits).
    #[doc(hidden)]
    pub fn bits(self) -> i64 {
        Self::SHIFT * i64::from(self.shift)
            + Self::CTRL * i64::from(self.ctrl)
            + Self::ALT * i64::from(self.alt)
    }
}

/// A key with its modifiers: `Shortcut::new('S').ctrl().shift()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortcut {
    /// The key that is pressed.
    pub key: Key,
    /// The keys that are held.
    pub modifiers: Modifiers,
}

impl Shortcut {
    /// The key alone.
    pub fn new(key: impl Into<Key>) -> Self {
        let key = match key.into() {
            // `Key::Char` can be written with a small letter, or with a space.
            Key::Char(character) => Key::from(character),
            named => named,
        };
        Self {
            key,
            modifiers: Modifiers::default(),
        }
    }

    /// With Ctrl, or Command on macOS.
    #[must_use]
    pub fn ctrl(mut self) -> Self {
        self.modifiers.ctrl = true;
        self
    }

    /// With Shift.
    #[must_use]
    pub fn shift(mut self) -> Self {
        self.modifiers.shift = true;
        self
    }

    /// With Alt.
    #[must_use]
    pub fn alt(mut self) -> Self {
        self.modifiers.alt = true;
        self
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.modifiers.ctrl {
            f.write_str("Ctrl+")?;
        }
        if self.modifiers.alt {
            f.write_str("Alt+")?;
        }
        if self.modifiers.shift {
            f.write_str("Shift+")?;
        }
        self.key.fmt(f)
    }
}
