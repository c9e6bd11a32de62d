//! Reading a text that iced keeps private, but shows in its `Debug` output.

use dacapo_format::take_quoted;

/// The strings that directly follow each `marker`.
///
/// A marker that ends at a quote cannot be faked from within a string, where quotes are escaped.
pub(super) fn strings_after(debug: &str, marker: &str) -> Vec<String> {
    let opening = format!("{marker}\"");
    let starts = debug.match_indices(&opening);
    starts
        .filter_map(|(start, _)| take_quoted(&mut &debug[start + marker.len()..]))
        .collect()
}

pub(super) fn first_string_after(debug: &str, marker: &str) -> Option<String> {
    strings_after(debug, marker).into_iter().next()
}
