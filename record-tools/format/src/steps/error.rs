//! What is wrong with a line, and what may have been meant.

/// A line that is no step.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct StepsError {
    /// Counted from 1.
    pub line: usize,
    /// What is wrong, and what to write instead.
    pub cause: String,
}

/// The word of `known` that is most like a mistyped one. Of several, it is the first.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // A whole line may have been taken for a word, and its start says enough.
    let start: String = typed.chars().take(64).collect();
    let typed = start.to_lowercase();
    let distance = |word: &&str| strsim::damerau_levenshtein(&typed, &word.to_lowercase());
    known.into_iter().min_by_key(distance)
}
