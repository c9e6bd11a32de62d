//! Carrying a person's comments from one version of a baseline's text to the next.
//!
//! A comment stays with the line that it touches. If that line has changed, it keeps its place in
//! the block. If the block has gone, it stands alone where the block was. None is ever dropped.

use std::collections::{HashMap, HashSet};

use super::blocks::HEADER;

/// A line that is neither blank nor a comment.
#[derive(Clone, Copy)]
struct Anchor<'a> {
    /// The `[ID` of its block. `None` for what comes before the first.
    block: Option<&'a str>,
    /// Its place in the block, where the heading is 0.
    offset: usize,
    text: &'a str,
}

/// Comment lines that follow each other.
struct Comment<'a> {
    lines: &'a [&'a str],
    /// The number of the line after it.
    end: usize,
}

/// The new text, and the comments that are to go around each of its lines.
struct Layout<'a> {
    lines: Vec<&'a str>,
    /// The number of each block's heading.
    headings: HashMap<Option<&'a str>, usize>,
    /// One more than there are lines, for the end of the text.
    above: Vec<Vec<&'a str>>,
    below: Vec<Vec<&'a str>>,
}

/// `new`, with the comments of `old`, which need not be a sound baseline.
pub fn with_comments_of(old: &str, new: &str) -> String {
    let old: Vec<&str> = old.lines().collect();
    let anchors = anchors(&old);
    let mut layout = Layout::new(new);
    layout.pair_reworded_steps(&old);
    for comment in comments(&old) {
        let start = comment.end - comment.lines.len();
        let anchor_at = |number: usize| anchors.get(number).copied().flatten();
        if let Some(next) = anchor_at(comment.end) {
            if let Some(number) = layout.find(next) {
                // Nothing may come before the header.
                match number {
                    0 => layout.below[0].extend(comment.lines),
                    _ => layout.above[number].extend(comment.lines),
                }
                continue;
            }
        } else if let Some(previous) = start.checked_sub(1).and_then(anchor_at)
            && let Some(number) = layout.find(previous)
        {
            layout.below[number].extend(comment.lines);
            continue;
        }
        let mut later = anchors[comment.end..].iter().flatten();
        let next_heading = later.find_map(|anchor| layout.find_heading(anchor));
        layout.stand_alone(comment.lines, next_heading);
    }
    layout.text()
}

fn is_comment(line: &str) -> bool {
    line.starts_with('#') && !line.starts_with(HEADER)
}

fn block_of(heading: &str) -> Option<&str> {
    let (id, _) = heading.split_once(']')?;
    id.starts_with('[').then_some(id)
}

/// One for each line.
fn anchors<'a>(lines: &[&'a str]) -> Vec<Option<Anchor<'a>>> {
    let mut anchors = Vec::new();
    let mut block = None;
    let mut offset = 0;
    for line in lines {
        let text = line.trim();
        if text.is_empty() || is_comment(line) {
            anchors.push(None);
            continue;
        }
        if let Some(id) = block_of(line) {
            block = Some(id);
            offset = 0;
        }
        anchors.push(Some(Anchor {
            block,
            offset,
            text,
        }));
        offset += 1;
    }
    anchors
}

fn comments<'a>(lines: &'a [&'a str]) -> Vec<Comment<'a>> {
    let mut comments = Vec::new();
    let mut end = 0;
    for lines in lines.chunk_by(|one, other| is_comment(one) == is_comment(other)) {
        end += lines.len();
        if is_comment(lines[0]) {
            comments.push(Comment { lines, end });
        }
    }
    comments
}

impl<'a> Layout<'a> {
    fn new(text: &'a str) -> Self {
        let lines: Vec<&str> = text.lines().collect();
        let mut headings = HashMap::from([(None, 0)]);
        for (number, line) in lines.iter().enumerate() {
            headings.entry(block_of(line)).or_insert(number);
        }
        Self {
            above: vec![Vec::new(); lines.len() + 1],
            below: vec![Vec::new(); lines.len() + 1],
            lines,
            headings,
        }
    }

    /// A hand-written step's ID is made of its words, and changes with them. If as many such IDs
    /// have come as have gone, each old one stands for the new one in its place.
    fn pair_reworded_steps(&mut self, old: &[&'a str]) {
        let of_words = |line: &&'a str| block_of(line).filter(|id| id.contains(' '));
        let old_ids: HashSet<&str> = old.iter().filter_map(of_words).collect();
        let is_gone = |id: &&'a str| !self.headings.contains_key(&Some(*id));
        let gone: Vec<&str> = old.iter().filter_map(of_words).filter(is_gone).collect();
        let new_ids = self.lines.iter().filter_map(of_words);
        let come: Vec<&str> = new_ids.filter(|id| !old_ids.contains(id)).collect();
        if gone.len() != come.len() {
            return;
        }
        for (old, new) in gone.into_iter().zip(come) {
            self.headings.insert(Some(old), self.headings[&Some(new)]);
        }
    }

    /// The number of the line that an old one has become. `None` if its block has gone.
    fn find(&self, anchor: Anchor<'a>) -> Option<usize> {
        let heading = *self.headings.get(&anchor.block)?;
        let block = self.lines[heading..].iter();
        let block: Vec<&str> = block
            .map(|line| line.trim())
            .take_while(|line| !line.is_empty())
            .collect();
        let same_text = block.iter().position(|line| *line == anchor.text);
        let same_place = anchor.offset.min(block.len().saturating_sub(1));
        Some(heading + same_text.unwrap_or(same_place))
    }

    fn find_heading(&self, anchor: &Anchor<'a>) -> Option<usize> {
        if anchor.offset > 0 || anchor.block.is_none() {
            return None;
        }
        self.headings.get(&anchor.block).copied()
    }

    /// Puts a comment between blank lines, above a heading or else at the end.
    fn stand_alone(&mut self, comment: &[&'a str], heading: Option<usize>) {
        let place = &mut self.above[heading.unwrap_or(self.lines.len())];
        if heading.is_none() {
            place.push("");
        }
        place.extend(comment);
        if heading.is_some() {
            place.push("");
        }
    }

    fn text(&self) -> String {
        let mut text = String::new();
        for (number, (above, below)) in self.above.iter().zip(&self.below).enumerate() {
            for line in above.iter().chain(self.lines.get(number)).chain(below) {
                text.push_str(line);
                text.push('\n');
            }
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const COMMENTED: &str = "\
# dacapo effects, format 1
# of the file

# above one
[CR1] Push
    A = 1
# above B
    B = 1
# below B

# alone

# above two
[CR2] Push
    A = 2

[CR3] Push
    A = 3

# at the end
";

    fn bare(text: &str) -> String {
        text.parse::<crate::Baseline>().unwrap().to_string()
    }

    #[test]
    fn each_comment_keeps_its_place_when_the_lines_around_it_change() {
        for (old, new) in [("", ""), ("B = 1", "B = 9"), ("Push", "Pull")] {
            let expected = COMMENTED.replace(old, new);
            assert_eq!(with_comments_of(COMMENTED, &bare(&expected)), expected);
        }
        let grown = COMMENTED.replace("    A = 1\n", "    A = 1\n    AA = 1\n");
        assert_eq!(with_comments_of(COMMENTED, &bare(&grown)), grown);
    }

    #[test]
    fn the_comments_of_a_block_that_has_gone_stand_alone_where_it_was() {
        let expected = COMMENTED.replace("[CR2] Push\n    A = 2\n", "");
        assert_eq!(with_comments_of(COMMENTED, &bare(&expected)), expected);

        let emptied = with_comments_of(COMMENTED, &crate::Baseline::default().to_string());
        let count = |text: &str| text.lines().filter(|line| is_comment(line)).count();
        assert_eq!(count(&emptied), count(COMMENTED));
    }

    #[test]
    fn comments_are_taken_from_a_file_that_is_no_sound_baseline() {
        let old = format!("# too early\n{COMMENTED}<<<<<<< HEAD\n# in conflict\n=======\n");
        let carried = with_comments_of(&old, &bare(COMMENTED));
        assert!(carried.contains("# too early\n") && carried.contains("# in conflict\n"));
        assert_eq!(bare(&carried), bare(COMMENTED));
    }
}
