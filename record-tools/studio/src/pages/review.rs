//! The changes to baselines and the repairs that wait for a yes or a no.

use dacapo::widgets::*;
use dacapo::{Extent, Handle, Layout, Ui};

use super::look::{bitmap, pane, show_toned};
use crate::messages::review::{Change, Pending, Repair};

const NOTHING: &str = "Nothing is waiting for review. A test that fails on a baseline leaves its \
    changes here, and so does Find repairs.";
/// A label lays out all of its text, which takes some 20 kB for each line.
const SHOWN_LINES: usize = 2000;

pub(crate) struct ReviewPage {
    pub(crate) list: Handle<TreeView>,
    pub(crate) accept: Handle<PushButton>,
    pub(crate) reject: Handle<PushButton>,
    pub(crate) apply_all: Handle<PushButton>,
    pub(crate) undo: Handle<PushButton>,
    page: Handle<Page>,
    text: Handle<Label>,
    warnings: Handle<Label>,
    /// Each with its caption.
    pictures: [(Handle<Label>, Handle<Image>); 3],
    changes: Vec<Change>,
    /// They are listed after the changes.
    repairs: Vec<Repair>,
}

/// One line of the list.
pub(crate) enum Question<'a> {
    Change(&'a Change),
    Repair(&'a Repair),
}

impl ReviewPage {
    pub(crate) fn new<S: 'static>(ui: &mut Ui<S>, page: Handle<Page>) -> Self {
        let buttons = ui.layout(page, Layout::row());
        let mut button = |name, caption| ui.add(buttons, name, PushButton::new(caption));
        let accept = button("Accept", "Accept");
        let reject = button("Reject", "Reject");
        let apply_all = button("ApplyAll", "Apply all repairs");
        let undo = button("Undo", "Undo the last change");
        let halves = ui.layout(page, Layout::split_across(0.36));
        let left = pane(ui, halves);
        let list = ui.add(left, "Questions", TreeView::new([]));
        let warnings = ui.add(left, "Warnings", Label::new(""));

        let right = pane(ui, halves);
        let scroll = ui.layout(right, Layout::scroll());
        let text = ui.add(scroll, "Text", Label::new(""));
        let row = ui.layout(scroll, Layout::row());
        let pictures = [1, 2, 3].map(|number| {
            let column = ui.layout(row, Layout::column().size(Extent::Fill, Extent::Natural));
            let caption = ui.add(column, &format!("Caption{number}"), Label::new(""));
            let image = ui.add(column, &format!("Picture{number}"), Image::new(None, ""));
            (caption, image)
        });
        let mut page = Self {
            list,
            accept,
            reject,
            apply_all,
            undo,
            page,
            text,
            warnings,
            pictures,
            changes: Vec::new(),
            repairs: Vec::new(),
        };
        page.set_pending(ui, Pending::default());
        page
    }

    pub(crate) fn set_pending<S: 'static>(&mut self, ui: &mut Ui<S>, pending: Pending) {
        show_toned(
            ui,
            self.warnings,
            &pending.warnings.join("\n"),
            TextTone::Warning,
        );
        let selected = self.selected_key(ui);
        self.changes = pending.changes;
        self.show_list(ui, selected);
    }

    /// It replaces an earlier one for the same test.
    pub(crate) fn add_repair<S: 'static>(&mut self, ui: &mut Ui<S>, repair: Repair) {
        let selected = self.selected_key(ui);
        self.repairs.retain(|it| it.test != repair.test);
        self.repairs.push(repair);
        self.show_list(ui, selected);
    }

    /// Drops the repairs of the tests that `is_outdated`.
    pub(crate) fn drop_repairs<S: 'static>(
        &mut self,
        ui: &mut Ui<S>,
        is_outdated: impl Fn(&str) -> bool,
    ) {
        if self.repairs.iter().any(|it| is_outdated(&it.test)) {
            let selected = self.selected_key(ui);
            self.repairs.retain(|it| !is_outdated(&it.test));
            self.show_list(ui, selected);
        }
    }

    /// The IDs of the tests that have a proved repair.
    pub(crate) fn repairable(&self) -> Vec<String> {
        let proved = self.repairs.iter().filter(|it| it.is_proved);
        proved.map(|it| it.test.clone()).collect()
    }

    pub(crate) fn selected<S: 'static>(&self, ui: &Ui<S>) -> Option<Question<'_>> {
        let position = ui[self.list].selection().next()?;
        self.questions().nth(position as usize)
    }

    pub(crate) fn show_selected<S: 'static>(&self, ui: &mut Ui<S>) {
        let mut pictures: &[_] = &[];
        let spans = match self.selected(ui) {
            Some(Question::Change(change)) => {
                pictures = &change.pictures;
                shortened(spans_of(change))
            }
            Some(Question::Repair(repair)) => vec![
                TextSpan::new(format!("{}\n", repair.test)).bold(),
                TextSpan::new(&repair.summary),
            ],
            None if self.questions().next().is_none() => {
                vec![TextSpan::new(NOTHING).with_tone(TextTone::Muted)]
            }
            None => vec![TextSpan::new("Select the next one.").with_tone(TextTone::Muted)],
        };
        ui[self.text].set_spans(spans);
        for (position, (caption, image)) in self.pictures.iter().enumerate() {
            let picture = pictures.get(position);
            let kind = picture.map_or("", |(kind, _)| kind);
            ui[*caption].set_text(kind);
            ui[*image].set_description(kind);
            ui[*image].set_bitmap(picture.and_then(|(_, png)| bitmap(png)));
        }
    }

    fn questions(&self) -> impl Iterator<Item = Question<'_>> {
        let changes = self.changes.iter().map(Question::Change);
        changes.chain(self.repairs.iter().map(Question::Repair))
    }

    fn selected_key<S: 'static>(&self, ui: &Ui<S>) -> Option<String> {
        self.selected(ui).map(|question| question.key().to_owned())
    }

    /// If what was `selected` has gone, none is: a double click would answer the next one unseen.
    fn show_list<S: 'static>(&self, ui: &mut Ui<S>, selected: Option<String>) {
        let items = self.questions().enumerate();
        ui[self.list].set_items(items.map(|(position, it)| it.item(position as ItemId)));
        let same = self
            .questions()
            .position(|it| Some(it.key()) == selected.as_deref());
        let position = if selected.is_some() { same } else { Some(0) };
        ui[self.list].select(position.map(|it| it as ItemId));
        let waiting = self.changes.len() + self.repairable().len();
        ui[self.page].set_text(match waiting {
            0 => "Review".to_owned(),
            count => format!("Review ({count})"),
        });
        self.show_selected(ui);
    }
}

impl Question<'_> {
    fn key(&self) -> &str {
        match self {
            Self::Change(change) => &change.id,
            Self::Repair(repair) => &repair.test,
        }
    }

    fn item(&self, id: ItemId) -> TreeItem {
        match self {
            Self::Change(change) => {
                let detail = format!("{} test(s)", change.tests.len());
                TreeItem::new(id, headline(change)).with_detail(detail)
            }
            Self::Repair(repair) => {
                let item = TreeItem::new(id, format!("Repair of {}", repair.test));
                if repair.is_proved {
                    item.with_detail("proved").with_tone(TextTone::Success)
                } else {
                    item.with_detail("none proved")
                }
            }
        }
    }
}

/// Its first new line, or the picture's place.
fn headline(change: &Change) -> &str {
    let Some(variant) = change.variants.first() else {
        return &change.id;
    };
    let starting = |sign| {
        variant
            .lines
            .iter()
            .find_map(|line| line.strip_prefix(sign))
    };
    let line = starting('+').or_else(|| starting('-'));
    match (line, variant.places.first()) {
        (Some(line), _) if !change.is_picture => line.trim(),
        (_, Some(place)) => place,
        _ => &change.id,
    }
}

/// Every line that would be accepted, and where. Each is one span.
fn spans_of(change: &Change) -> Vec<TextSpan> {
    /// So many places of one variant are named, as by `mkodt --review`.
    const SHOWN_PLACES: usize = 20;
    let mut spans = Vec::new();
    for variant in &change.variants {
        for place in variant.places.iter().take(SHOWN_PLACES) {
            spans.push(TextSpan::new(format!("{place}\n")).bold());
        }
        if let Some(more @ 1..) = variant.places.len().checked_sub(SHOWN_PLACES) {
            spans.push(TextSpan::new(format!("and {more} more\n")).bold());
        }
        for line in &variant.lines {
            let tone = match line.chars().next() {
                Some('+') => TextTone::Success,
                Some('-') => TextTone::Danger,
                _ => TextTone::Plain,
            };
            spans.push(TextSpan::new(format!("    {line}\n")).with_tone(tone));
        }
        spans.push(TextSpan::new("\n"));
    }
    spans
}

/// The first of these lines, after a warning if there are more.
fn shortened(mut lines: Vec<TextSpan>) -> Vec<TextSpan> {
    let count = lines.len();
    if count > SHOWN_LINES {
        let warning = format!(
            "Only the first {SHOWN_LINES} of {count} lines are shown, and Accept takes them all. \
             Read the rest with mkodt --review --list.\n\n"
        );
        lines.truncate(SHOWN_LINES);
        lines.insert(0, TextSpan::new(warning).with_tone(TextTone::Warning));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(count: usize) -> Vec<TextSpan> {
        let lines = (1..=count).map(|number| TextSpan::new(format!("{number}\n")));
        shortened(lines.collect())
    }

    #[test]
    fn a_change_is_shown_whole_or_says_first_that_it_is_not() {
        let whole = shown(2000);
        assert_eq!((whole.len(), whole[0].text()), (2000, "1\n"));

        let cut = shown(2001);
        let warning = cut[0].text();
        assert!(warning.starts_with("Only the first 2000 of 2001 lines"));
        assert_eq!((cut[1].text(), cut[2000].text()), ("1\n", "2000\n"));
        assert_eq!(cut.len(), 2001);
    }
}
