//! Text that is pasted where there is only one line.

/// Tabs and line ends between words become a space. Other control characters are dropped, as are
/// those at either end, where a copy often has a line end by accident.
pub(crate) fn as_one_line(text: &str) -> String {
    let pieces = text.split(|it: char| it.is_control() && it.is_whitespace());
    let pieces = pieces.map(|piece| piece.replace(char::is_control, ""));
    let pieces: Vec<String> = pieces.filter(|piece| !piece.is_empty()).collect();
    pieces.join(" ")
}
