//! Judging a figure by its target, and saying how it did.

use std::ops::RangeInclusive;

/// A figure of 0 or less is a miss: it means that the measurement has gone wrong.
pub(crate) fn at_most(what: &str, figure: f64, limit: f64) -> bool {
    let wanted = format!("at most {limit}");
    judge(what, figure, f64::MIN_POSITIVE..=limit, &wanted)
}

/// An infinite figure is a miss, for the same reason.
pub(crate) fn at_least(what: &str, figure: f64, limit: f64) -> bool {
    let wanted = format!("at least {limit}");
    judge(what, figure, limit..=f64::MAX, &wanted)
}

/// Unlike with `&&`, every target has been judged and printed, even after a miss.
pub(crate) fn all_met(verdicts: impl IntoIterator<Item = bool>) -> bool {
    verdicts.into_iter().all(|is_met| is_met)
}

fn judge(what: &str, figure: f64, limits: RangeInclusive<f64>, wanted: &str) -> bool {
    let is_met = limits.contains(&figure);
    let verdict = if is_met { "met" } else { "MISSED" };
    println!("{what}: {figure:.2} ({wanted}: {verdict})");
    is_met
}
