//! The bits in which a record says whether a target was shown and enabled.

use crate::datum::Datum;

const SHOW: u64 = 2;
const HIDE: u64 = 4;
const ENABLE: u64 = 8;
const DISABLE: u64 = 16;

/// Datum 2: whether the target was shown and enabled. Other bits are kept and ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StatusWord(u64);

impl StatusWord {
    /// The word for a target in this state.
    pub fn new(shown: bool, enabled: bool) -> Self {
        let visibility = if shown { SHOW } else { HIDE };
        let sensitivity = if enabled { ENABLE } else { DISABLE };
        Self(visibility | sensitivity)
    }

    /// `None` unless the datum is a whole number.
    pub(crate) fn from_datum(datum: &Datum) -> Option<Self> {
        // Only the low bits matter, so a negative word is as good as its unsigned spelling.
        datum.whole().map(|word| Self(word as u64))
    }

    /// Whether the target was shown. `None` if the word has both bits, or neither.
    pub fn shown(self) -> Option<bool> {
        self.one_of(SHOW, HIDE)
    }

    /// Whether the target was enabled. `None` if the word has both bits, or neither.
    pub fn enabled(self) -> Option<bool> {
        self.one_of(ENABLE, DISABLE)
    }

    fn one_of(self, yes_bit: u64, no_bit: u64) -> Option<bool> {
        let says_yes = self.0 & yes_bit != 0;
        let says_no = self.0 & no_bit != 0;
        (says_yes != says_no).then_some(says_yes)
    }
}

impl From<StatusWord> for Datum {
    fn from(status: StatusWord) -> Self {
        Self::ULong(status.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_status_words_of_itc_mean_shown_and_enabled() {
        for word in [10, 65546, 787978, 2147483658] {
            assert_eq!(StatusWord(word).shown(), Some(true));
            assert_eq!(StatusWord(word).enabled(), Some(true));
        }
    }
}
