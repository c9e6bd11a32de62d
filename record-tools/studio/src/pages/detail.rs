//! One test: its steps, the picture and the effects of each, and what differed.

use dacapo::widgets::*;
use dacapo::{Extent, Handle, Layout, Slot, Ui};

use super::look::{bitmap, pane, show_toned, text_box};
use crate::messages::scenarios::{Detail, Pictures, StepOf, StepRow};
use crate::messages::state::State;

const NO_TEST: &str = "Select a test to see its steps.";

pub(crate) struct DetailPane {
    pub(crate) steps: Handle<TreeView>,
    pub(crate) open_here: Handle<PushButton>,
    pub(crate) insert: Handle<PushButton>,
    pub(crate) delete: Handle<PushButton>,
    pub(crate) edit: Handle<PushButton>,
    pub(crate) moment: Handle<Combo>,
    title: Handle<Label>,
    cause: Handle<Label>,
    source: Handle<Label>,
    picture: Handle<Image>,
    effects: Handle<Editor>,
    sides: [Side; 2],
    report: Handle<Editor>,
    /// Its ID.
    test: Option<String>,
    detail: Detail,
    pictures: Pictures,
}

/// What was expected, or what was found: a text, or else a picture.
struct Side {
    text: Handle<Editor>,
    picture: Handle<Image>,
}

impl DetailPane {
    pub(crate) fn new<S: 'static>(ui: &mut Ui<S>, parent: Slot) -> Self {
        let title = ui.add(parent, "Title", Label::heading(NO_TEST));
        let cause = ui.add(parent, "Cause", Label::new(""));
        let source = ui.add(parent, "Source", Label::new(""));
        let rows = ui.layout(parent, Layout::split_down(0.72));
        let top = ui.layout(rows, Layout::split_across(0.44));

        let left = pane(ui, top);
        let steps = ui.add(left, "Steps", TreeView::new([]));
        let buttons = ui.layout(left, Layout::row());
        let mut button = |name, caption, tooltip: &str| {
            let button = ui.add(buttons, name, PushButton::new(caption));
            ui.set_tooltip(button, tooltip);
            button
        };
        let open_here = button(
            "OpenHere",
            "Open here",
            "Replay up to this step, and hand you the application",
        );
        let insert = button("Insert", "Insert…", "Capture new steps after this one");
        let delete = button("Delete", "Delete", "Take this step out of its record");
        let edit = button("Edit", "Edit as text…", "Change, add or move lines");

        let right = pane(ui, top);
        let moment = ui.add(
            right,
            "Moment",
            Combo::new(["Before the step", "After the step"]),
        );
        let picture = ui.add(
            right,
            "Picture",
            Image::new(None, "The application's window"),
        );
        ui.set_size(picture, Extent::Fill, Extent::Fill);
        let effects = text_box(ui, right, "Effects");
        ui.set_size(effects, Extent::Fill, Extent::Fixed(84.0));

        let tabs = ui.add(rows, "Result", Tabs::new());
        ui.set_size(tabs, Extent::Fill, Extent::Fill);
        let difference = ui.add(tabs, "Difference", Page::new("Expected and found"));
        let both = ui.layout(difference, Layout::row().size(Extent::Fill, Extent::Fill));
        let sides = ["Expected", "Found"].map(|name| Side::new(ui, both, name));
        let report = ui.add(tabs, "Report", Page::new("Report"));
        let mut pane = Self {
            steps,
            open_here,
            insert,
            delete,
            edit,
            moment,
            title,
            cause,
            source,
            picture,
            effects,
            sides,
            report: text_box(ui, report, "Text"),
            test: None,
            detail: Detail::default(),
            pictures: Pictures::default(),
        };
        pane.show(ui, None, Detail::default());
        pane
    }

    /// Selects the step that failed, or else the one that was selected in the same test.
    pub(crate) fn show<S: 'static>(&mut self, ui: &mut Ui<S>, test: Option<&str>, detail: Detail) {
        let is_same_test = self.test.as_deref() == test;
        let earlier = if is_same_test {
            self.position(ui)
        } else {
            None
        };
        ui[self.title].set_text(test.unwrap_or(NO_TEST));
        show_toned(ui, self.cause, &detail.cause, TextTone::Danger);
        show_toned(ui, self.source, &detail.source, TextTone::Muted);
        ui[self.report].set_text(&detail.report);
        ui[self.sides[0].text].set_text(&detail.expected);
        ui[self.sides[1].text].set_text(&detail.found);

        let items = detail.steps.iter().enumerate().map(step_item);
        ui[self.steps].set_items(items);
        let failed = detail.steps.iter().position(|it| it.state == State::Failed);
        ui[self.steps].select(failed.or(earlier).map(|position| position as ItemId));
        self.test = test.map(str::to_owned);
        self.detail = detail;
        self.show_step(ui, Pictures::default());
    }

    /// Shows the selected step, with these pictures of it.
    pub(crate) fn show_step<S: 'static>(&mut self, ui: &mut Ui<S>, pictures: Pictures) {
        let effects = match self.step(ui).map(|step| &step.effects) {
            None => String::new(),
            Some(None) => {
                "This step has no trace. Trace draws the last 20 steps of a run.".to_owned()
            }
            Some(Some(effects)) if effects.is_empty() => "No effects.".to_owned(),
            Some(Some(effects)) => effects.join("\n"),
        };
        ui[self.effects].set_text(effects);
        self.sides[0].show_picture(ui, pictures.expected.as_deref());
        self.sides[1].show_picture(ui, pictures.actual.as_deref());
        // Only the last step of a trace has a picture of its own of what it left.
        ui.set_enabled(self.moment, pictures.after.is_some());
        ui[self.moment].select(Some(0));
        self.pictures = pictures;
        self.show_moment(ui);
    }

    pub(crate) fn show_moment<S: 'static>(&self, ui: &mut Ui<S>) {
        let png = match ui[self.moment].selected() {
            Some(1) => &self.pictures.after,
            _ => &self.pictures.before,
        };
        ui[self.picture].set_bitmap(png.as_deref().and_then(bitmap));
    }

    pub(crate) fn test(&self) -> Option<&str> {
        self.test.as_deref()
    }

    pub(crate) fn has_record(&self) -> bool {
        self.detail.has_record
    }

    /// The one that is selected.
    pub(crate) fn step<S: 'static>(&self, ui: &Ui<S>) -> Option<&StepRow> {
        self.detail.steps.get(self.position(ui)?)
    }

    /// The same, as the backend knows it.
    pub(crate) fn step_of<S: 'static>(&self, ui: &Ui<S>) -> Option<StepOf> {
        let step = self.step(ui)?;
        Some(StepOf {
            test: self.test.clone()?,
            id: step.id.clone(),
            words: step.words.clone(),
        })
    }

    pub(crate) fn step_before<S: 'static>(&self, ui: &Ui<S>) -> Option<&StepRow> {
        self.detail.steps.get(self.position(ui)?.checked_sub(1)?)
    }

    fn position<S: 'static>(&self, ui: &Ui<S>) -> Option<usize> {
        ui[self.steps].selection().next().map(|id| id as usize)
    }
}

impl Side {
    fn new<S: 'static>(ui: &mut Ui<S>, row: Slot, name: &str) -> Self {
        let column = pane(ui, row);
        ui.add(column, &format!("{name}Label"), Label::new(name));
        let text = text_box(ui, column, name);
        let picture = Image::new(None, format!("{name} picture"));
        let picture = ui.add(column, &format!("{name}Picture"), picture);
        ui.set_size(picture, Extent::Fill, Extent::Fill);
        Self { text, picture }
    }

    fn show_picture<S: 'static>(&self, ui: &mut Ui<S>, png: Option<&str>) {
        let bitmap = png.and_then(bitmap);
        ui.set_visible(self.text, bitmap.is_none());
        ui.set_visible(self.picture, bitmap.is_some());
        ui[self.picture].set_bitmap(bitmap);
    }
}

fn step_item((position, step): (usize, &StepRow)) -> TreeItem {
    let detail = match step.state {
        State::Failed => format!("failed at {}", step.id),
        _ => step.id.clone(),
    };
    let tone = match step.state {
        State::Failed => TextTone::Danger,
        _ => TextTone::Muted,
    };
    TreeItem::new(position as ItemId, &step.words)
        .with_icon(step.state.icon())
        .with_detail(detail)
        .with_tone(tone)
}
