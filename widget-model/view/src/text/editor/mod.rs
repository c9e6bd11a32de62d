//! The text of a field of several lines, which holds any characters in either direction.
//!
//! iced's editor is given stand-ins, and the originals are put back in all that is read from it.
//! Where a row is not left-to-right throughout, the caret, the selection, clicks, Home and End are
//! worked out here: iced misplaces them, and panics on a Hebrew line that starts with a number.

use std::sync::Arc;

use iced::advanced::graphics::text::Editor as Inner;
use iced::advanced::graphics::text::cosmic_text::LayoutRun;
use iced::advanced::text::editor::{Action, Cursor, Edit, Line, Motion, Position, Selection};
use iced::advanced::text::highlighter::{Format, Highlighter};
use iced::advanced::text::{self, Editor as _, LineHeight, Wrapping};
use iced::{Font, Pixels, Point, Rectangle, Size};

use super::carets::{Row, is_left_to_right};
use super::stand_ins::{is_nested_too_deeply, is_stand_in, shapeable};

/// Where the caret is said to be while its row is scrolled out of view.
const OUT_OF_VIEW: Point = Point::new(0.0, -1000.0);

#[derive(Debug, Default)]
pub(crate) struct Editor {
    pub(super) inner: Inner,
    /// For each line that may hold a stand-in, in order: its index, and its real text.
    real_lines: Vec<(usize, String)>,
}

/// The real character behind each one of `shown` that may be a stand-in.
fn originals<'a>(shown: &'a str, real: &'a str) -> impl Iterator<Item = char> + 'a {
    let pairs = shown.chars().zip(real.chars());
    pairs.filter_map(|(shown, real)| is_stand_in(shown).then_some(real))
}

/// What is put back.
impl Editor {
    fn shown_line(&self, index: usize) -> &str {
        self.inner.buffer().lines[index].text()
    }

    fn shown_lines(&self) -> impl Iterator<Item = &str> {
        self.inner.buffer().lines.iter().map(|line| line.text())
    }

    fn real_line(&self, index: usize) -> &str {
        match self.real_lines.binary_search_by_key(&index, |line| line.0) {
            Ok(found) => &self.real_lines[found].1,
            Err(_) => self.shown_line(index),
        }
    }

    fn all_originals(&self) -> Vec<char> {
        let lines = self.real_lines.iter();
        lines
            .flat_map(|(index, real)| originals(self.shown_line(*index), real))
            .collect()
    }

    fn set_originals(&mut self, originals: impl IntoIterator<Item = char>) {
        let mut originals = originals.into_iter();
        let mut real_lines = Vec::new();
        for (index, shown) in self.shown_lines().enumerate() {
            if shown.contains(is_stand_in) {
                real_lines.push((index, restored(shown, &mut originals)));
            }
        }
        self.real_lines = real_lines;
    }

    fn stand_ins_before(&self, position: Position) -> usize {
        let above = self.shown_lines().take(position.line);
        let beside = self.shown_line(position.line).get(..position.column);
        let count = |text: &str| text.matches(is_stand_in).count();
        above.chain(beside).map(count).sum()
    }

    fn edit(&mut self, edit: Edit) {
        let edit = match edit {
            Edit::Insert(character) if !character.is_ascii() && !character.is_control() => {
                Edit::Paste(Arc::new(character.into()))
            }
            other => other,
        };
        let mut kept = self.all_originals();
        let mut inserted = Vec::new();
        if let Edit::Paste(real) = &edit {
            let shown = shapeable(real.as_str()).into_owned();
            inserted.extend(originals(&shown, real));
            let paste = Edit::Paste(Arc::new(shown));
            self.inner.perform(Action::Edit(paste));
        } else {
            self.inner.perform(Action::Edit(edit));
        }

        if !kept.is_empty() || !inserted.is_empty() {
            // An edit replaces one stretch of the text, and leaves the caret at its end.
            let lines = self.shown_lines();
            let total: usize = lines.map(|line| line.matches(is_stand_in).count()).sum();
            let before = self.stand_ins_before(self.inner.cursor().position);
            let start = before.saturating_sub(inserted.len()).min(kept.len());
            let end = kept.len().saturating_sub(total - before).max(start);
            kept.splice(start..end, inserted);
            self.set_originals(kept);
        }
        if self.shown_lines().any(is_nested_too_deeply) {
            self.shape_anew();
        }
    }

    fn shape_anew(&mut self) {
        let cursor = self.inner.cursor();
        let mut text = String::new();
        for (index, line) in self.inner.buffer().lines.iter().enumerate() {
            text += self.real_line(index);
            if index + 1 < self.inner.line_count() {
                let ending = line.ending().as_str();
                text += if ending.is_empty() { "\n" } else { ending };
            }
        }
        *self = Self::with_text(&text);
        self.move_to(cursor);
    }
}

fn restored(shown: &str, originals: &mut impl Iterator<Item = char>) -> String {
    let restore = |character| {
        if is_stand_in(character) {
            originals.next().unwrap_or(character)
        } else {
            character
        }
    };
    shown.chars().map(restore).collect()
}

/// Where things are.
impl Editor {
    fn rows(&self) -> impl Iterator<Item = LayoutRun<'_>> {
        self.inner.buffer().layout_runs()
    }

    /// Whether iced can be left to find the caret and the selection.
    fn is_plain(&self) -> bool {
        let line = &self.inner.buffer().lines[self.inner.cursor().position.line];
        let Some(first_row) = line.layout_opt().and_then(|rows| rows.first()) else {
            return false;
        };
        first_row.glyphs.first().is_none_or(|it| it.start == 0)
            && self.rows().all(|run| is_left_to_right(&run))
    }

    /// The row that a position is in, if that is in view.
    fn row_of(&self, position: Position) -> Option<LayoutRun<'_>> {
        let rows = self.rows().filter(|run| run.line_i == position.line);
        rows.filter(|run| Row::new(run).start() <= position.column)
            .last()
    }

    /// The start and the end of the selection.
    fn selected(&self) -> Option<(Position, Position)> {
        let cursor = self.inner.cursor();
        let mut ends = [cursor.selection?, cursor.position];
        ends.sort_by_key(|end| (end.line, end.column));
        Some(ends.into())
    }

    fn highlights(&self, start: Position, end: Position) -> Vec<Rectangle> {
        let lines = start.line..=end.line;
        let mut areas = Vec::new();
        for run in self.rows().filter(|run| lines.contains(&run.line_i)) {
            let mut bytes = 0..run.text.len();
            if run.line_i == start.line {
                bytes.start = start.column;
            }
            if run.line_i == end.line {
                bytes.end = end.column;
            }
            let stretches = Row::new(&run).stretches(bytes);
            areas.extend(stretches.into_iter().map(|stretch| Rectangle {
                x: stretch.start,
                y: run.line_top,
                width: stretch.end - stretch.start,
                height: run.line_height,
            }));
        }
        areas
    }

    /// Where an action leads the caret, if iced would lead it elsewhere.
    fn destination(&self, action: &Action) -> Option<Position> {
        let caret = self.inner.cursor().position;
        let run = match action {
            Action::Click(point) | Action::Drag(point) => {
                let mut rows = self.rows();
                rows.find(|run| (0.0..run.line_height).contains(&(point.y - run.line_top)))
            }
            Action::Move(Motion::Home | Motion::End)
            | Action::Select(Motion::Home | Motion::End) => self.row_of(caret),
            _ => return None,
        };
        let is_below_text = run.is_none() && matches!(action, Action::Click(_));
        let run = if is_below_text {
            self.rows().last()?
        } else {
            run?
        };
        if is_left_to_right(&run) {
            return None;
        }
        let row = Row::new(&run);
        let column = match action {
            Action::Click(point) | Action::Drag(point) if !is_below_text => row.place_at(point.x),
            Action::Move(Motion::Home) | Action::Select(Motion::Home) => row.start(),
            _ => row.end(),
        };
        let line = run.line_i;
        Some(Position { line, column })
    }

    fn select(&mut self, anchor: Position, position: Position) {
        // Nothing but a motion drops iced's selection.
        self.inner.perform(Action::Move(Motion::Home));
        let selection = (anchor != position).then_some(anchor);
        self.inner.move_to(Cursor {
            position,
            selection,
        });
    }

    /// Selects a word or a line by its two ends, which iced otherwise keeps to itself.
    fn select_unit(&mut self, action: &Action) {
        let caret = self.inner.cursor().position;
        let [start, end] = [Motion::Left, Motion::Right].map(|side| {
            self.select(caret, caret);
            self.inner.perform(action.clone());
            self.inner.perform(Action::Move(side));
            self.inner.cursor().position
        });
        self.select(start, end);
    }
}

impl text::Editor for Editor {
    type Font = Font;

    fn with_text(text: &str) -> Self {
        let shown = shapeable(text);
        let mut editor = Self {
            inner: Inner::with_text(&shown),
            real_lines: Vec::new(),
        };
        editor.set_originals(originals(&shown, text));
        editor
    }

    fn line(&self, index: usize) -> Option<Line<'_>> {
        let ending = self.inner.line(index)?.ending;
        let text = self.real_line(index).into();
        Some(Line { text, ending })
    }

    fn copy(&self) -> Option<String> {
        let shown = self.inner.copy()?;
        let (start, _) = self.selected()?;
        let originals = self.all_originals().into_iter();
        let mut originals = originals.skip(self.stand_ins_before(start));
        Some(restored(&shown, &mut originals))
    }

    fn selection(&self) -> Selection {
        if self.is_plain() {
            return self.inner.selection();
        }
        if let Some((start, end)) = self.selected() {
            return Selection::Range(self.highlights(start, end));
        }
        let caret = self.inner.cursor().position;
        let Some(run) = self.row_of(caret) else {
            return Selection::Caret(OUT_OF_VIEW);
        };
        // At the very edge, where a right-to-left line starts, it would be clipped away.
        let rightmost = self.inner.bounds().width - 1.0;
        let x = Row::new(&run).caret(caret.column).min(rightmost);
        Selection::Caret(Point::new(x, run.line_top))
    }

    fn perform(&mut self, action: Action) {
        if let Some(destination) = self.destination(&action) {
            let cursor = self.inner.cursor();
            let anchor = match action {
                Action::Drag(_) | Action::Select(_) => cursor.selection.unwrap_or(cursor.position),
                _ => destination,
            };
            self.select(anchor, destination);
            return;
        }
        match action {
            Action::Edit(edit) => self.edit(edit),
            Action::SelectWord | Action::SelectLine => self.select_unit(&action),
            other => self.inner.perform(other),
        }
    }

    /// iced trusts the positions, and panics later at one that is not in the text.
    fn move_to(&mut self, cursor: Cursor) {
        let within_text = |position: Position| {
            let line = position.line.min(self.inner.line_count().saturating_sub(1));
            let column = self.shown_line(line).floor_char_boundary(position.column);
            Position { line, column }
        };
        let cursor = Cursor {
            position: within_text(cursor.position),
            selection: cursor.selection.map(within_text),
        };
        self.inner.move_to(cursor);
    }

    // The rest is as in iced.

    fn is_empty(&self) -> bool {
        self.inner.is_empty()
    }

    fn cursor(&self) -> Cursor {
        self.inner.cursor()
    }

    fn line_count(&self) -> usize {
        self.inner.line_count()
    }

    fn bounds(&self) -> Size {
        self.inner.bounds()
    }

    fn min_bounds(&self) -> Size {
        self.inner.min_bounds()
    }

    fn update(
        &mut self,
        bounds: Size,
        font: Font,
        size: Pixels,
        line_height: LineHeight,
        wrapping: Wrapping,
        highlighter: &mut impl Highlighter,
    ) {
        self.inner
            .update(bounds, font, size, line_height, wrapping, highlighter);
    }

    fn highlight<H: Highlighter>(
        &mut self,
        font: Font,
        highlighter: &mut H,
        format: impl Fn(&H::Highlight) -> Format<Font>,
    ) {
        self.inner.highlight(font, highlighter, format);
    }
}

#[cfg(test)]
mod tests;
