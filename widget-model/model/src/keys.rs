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
        let function = name
            .strip_prefix(['F', 'f'])
            .and_then(|number| number.parse().ok())
            .map(Self::F);
        function.or_else(|| {
            Self::NAMED
                .into_iter()
                .find(|key| key.to_string().eq_ignore_ascii_case(name))
        })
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
    /// From their sum in a record: Shift 1, Ctrl 2, Alt 4.
    #[doc(hidden)]
    pub fn from_bits(bits: i64) -> Self {
        Self {
            shift: bits & 1 != 0,
            ctrl: bits & 2 != 0,
            alt: bits & 4 != 0,
        }
    }

    /// The reverse of [`from_bits`](Self::from_bits).
    #[doc(hidden)]
    pub fn bits(self) -> i64 {
        i64::from(self.shift) + 2 * i64::from(self.ctrl) + 4 * i64::from(self.alt)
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
            Key::Char(character) => character.into(),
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
        let Modifiers { shift, ctrl, alt } = self.modifiers;
        for (_, name) in [(ctrl, "Ctrl"), (alt, "Alt"), (shift, "Shift")]
            .iter()
            .filter(|(held, _)| *held)
        {
            write!(f, "{name}+")?;
        }
        self.key.fmt(f)
    }
}
