//! Telling iced's widgets by their marks.
//!
//! Most report nothing to an operation, so they are known by what iced 0.14 draws for them, in any
//! theme. An application's own widget is known by its texts, or else by its position alone.

use compact_str::CompactString;
use iced_program::core::Rectangle;
use iced_program::core::mouse::Interaction;
use iced_program::core::widget::Tree;

use super::boxes::BoxId;
use super::fields::{Field, fields_of};
use super::marks::{Details, Marks};
use super::survey::Survey;
use super::widget::{Kind, Naming, Widget};

/// Added to a percentage, which would else round either way from a half as the window's size changes.
const OFF_HALF: f32 = 0.0137;
const BULLET: char = '•';
/// What stands for a password, whose length must not show either.
pub(super) const HIDDEN: &str = "(hidden)";

/// The widgets in the order of their boxes. Each name is still the raw label, or empty.
pub(super) fn widgets_of(survey: &mut Survey, tree: &Tree) -> Vec<Widget> {
    // Most widgets have a box around their own.
    let mut widgets = Vec::with_capacity(survey.boxes.len() / 2);
    let mut id = 1;
    while id < survey.boxes.len() {
        let mut next = id + 1;
        if survey.marks[id]
            .details()
            .captions
            .iter()
            .any(|it| it.is_option)
        {
            widgets.extend(options(survey, id));
        } else if !is_tooltip(survey, id)
            && let Some(widget) = recognise(survey, id)
        {
            if !widget.kind.is_container() {
                next = survey.boxes[id].end;
            }
            widgets.push(widget);
        }
        id = next;
    }
    if widgets.iter().any(|it| it.kind == Kind::Field) {
        complete_fields(&mut widgets, survey, fields_of(tree));
    }
    widgets
}

/// A tooltip depends on where the pointer happens to rest. Unlike a dialog, it reports nothing,
/// and unlike a context menu, it does not heed the pointer.
fn is_tooltip(survey: &Survey, id: BoxId) -> bool {
    survey.is_mute(id) && survey.marks[id].shape == Interaction::None
}

fn recognise(survey: &mut Survey, id: BoxId) -> Option<Widget> {
    let widget = if survey.marks[id].is_scrollable {
        new(survey, id, Kind::Scrollable)
    } else if survey.boxes.is_leaf(id) {
        leaf(survey, id)?
    } else if is_field(survey, id) {
        let mut field = new(survey, id, Kind::Field);
        field.text = survey.marks[id + 1].take_drawn();
        field
    } else if let Some(toggle) = toggle(survey, id) {
        toggle
    } else if survey.marks[id].details().id.is_some() {
        new(survey, id, Kind::Group)
    } else {
        return None;
    };
    Some(widget)
}

fn new(survey: &Survey, id: BoxId, kind: Kind) -> Widget {
    Widget {
        kind,
        layout_box: id,
        bounds: survey.boxes[id].bounds,
        name: CompactString::default(),
        naming: Naming::Label,
        value: None,
        is_focused: survey.marks[id].is_focused == Some(true),
        is_secret: false,
        text: None,
    }
}

fn leaf(survey: &mut Survey, id: BoxId) -> Option<Widget> {
    let mut widget = new(survey, id, Kind::Text);
    let marks = &mut survey.marks[id];
    if marks.is_canvas {
        widget.kind = Kind::Canvas;
    } else if marks.is_focused.is_some() {
        widget.kind = Kind::Editor;
        widget.text = marks.take_drawn();
        let content = widget.text.as_ref().map(|it| it.content.to_string());
        widget.value = Some(content.unwrap_or_default());
    } else if let Some(text) = take_text(marks) {
        if text.chars().all(char::is_whitespace) {
            return None;
        }
        widget.name = text;
        widget.text = marks.take_drawn();
    } else if let Some(name) = &marks.details().image {
        widget.kind = Kind::Image;
        widget.name = name.into();
    } else if !marks.details().captions.is_empty() {
        describe_captions(&mut widget, marks.details());
    } else {
        let (kind, fraction) = gauge(&marks.details().quads, widget.bounds)?;
        widget.kind = kind;
        widget.value = Some(format!("{:.0}", fraction * 100.0 + OFF_HALF));
    }
    Some(widget)
}

fn take_text(marks: &mut Marks) -> Option<CompactString> {
    let reported = marks.reported.take();
    reported.or_else(|| Some(marks.details().drawn.as_ref()?.content.clone()))
}

/// A pick list draws its frame, then its handle, then its selection.
fn describe_captions(widget: &mut Widget, details: &Details) {
    let texts = details.captions.iter().map(|it| it.text.as_str());
    if details.quads.is_empty() {
        widget.name = texts.collect::<Vec<_>>().join(" ").into();
        return;
    }
    widget.kind = Kind::PickList;
    let selection = texts.rev().find(|text| !text.chars().all(is_icon));
    widget.value = Some(selection.unwrap_or_default().to_owned());
}

/// Icon fonts use the code points that Unicode leaves to private use.
pub(super) fn is_icon(character: char) -> bool {
    matches!(character, '\u{E000}'..='\u{F8FF}' | '\u{F0000}'..)
}

/// A slider draws two rails and a handle, and a progress bar its whole length and the part done.
fn gauge(quads: &[Rectangle], bounds: Rectangle) -> Option<(Kind, f32)> {
    let is_upright = bounds.height > bounds.width;
    let (kind, fraction) = match quads {
        [_, _, handle] if is_upright => {
            let from_top = handle.y / (bounds.height - handle.height);
            (Kind::Slider, 1.0 - from_top)
        }
        [_, _, handle] => (Kind::Slider, handle.x / (bounds.width - handle.width)),
        [whole, done] => (Kind::ProgressBar, done.area() / whole.area()),
        _ => return None,
    };
    Some((kind, fraction.clamp(0.0, 1.0)))
}

/// A combo box does not report its text input, but draws it: a frame around a text.
fn is_field(survey: &Survey, id: BoxId) -> bool {
    let marks = &survey.marks[id];
    let is_small = survey.boxes[id].end <= id + 3 && survey.boxes.is_leaf(id + 1);
    let looks_like_one =
        !marks.details().quads.is_empty() && survey.marks[id + 1].details().drawn.is_some();
    let is_button = marks.shape == Interaction::Pointer;
    marks.details().field_address.is_some() || (is_small && looks_like_one && !is_button)
}

/// Each has two boxes: its sign, which is a square or twice as wide as high, and its label.
fn toggle(survey: &mut Survey, id: BoxId) -> Option<Widget> {
    let (sign, label) = (id + 1, id + 2);
    if survey.boxes[id].end != id + 3 || !survey.boxes.is_leaf(sign) {
        return None;
    }
    let size = survey.boxes[sign].bounds.size();
    let marks = &survey.marks[sign];
    let is_checked = match marks.details().quads[..] {
        [_] if size.width == size.height => !marks.details().captions.is_empty(),
        // A radio button's dot.
        [_, _] if size.width == size.height => true,
        [_, knob] if size.width == 2.0 * size.height => knob.center_x() > size.height,
        _ => return None,
    };
    let mut widget = new(survey, id, Kind::Toggle);
    widget.name = take_text(&mut survey.marks[label]).unwrap_or_default();
    widget.value = Some(is_checked.to_string());
    Some(widget)
}

/// A menu is one box, with lines of equal height.
fn options(survey: &Survey, id: BoxId) -> impl Iterator<Item = Widget> {
    let captions = &survey.marks[id].details().captions;
    let height = survey.boxes[id].bounds.height / captions.len() as f32;
    captions.iter().enumerate().map(move |(line, caption)| {
        let mut option = new(survey, id, Kind::Option);
        option.name = caption.text.as_str().into();
        option.bounds.y += line as f32 * height;
        option.bounds.height = height;
        option
    })
}

fn complete_fields(widgets: &mut [Widget], survey: &Survey, mut states: Vec<Field>) {
    let mut unreported = Vec::new();
    for widget in widgets.iter_mut().filter(|it| it.kind == Kind::Field) {
        let shown = widget.text.as_ref().map(|it| it.content.to_string());
        widget.value = Some(shown.unwrap_or_default());
        let Some(address) = survey.marks[widget.layout_box].details().field_address else {
            unreported.push(widget);
            continue;
        };
        if let Some(position) = states.iter().position(|it| it.address == address) {
            complete(widget, states.remove(position));
        }
    }
    // What is left belongs to the combo boxes, unless the tree holds widgets that are not shown.
    if unreported.len() == states.len() {
        for (widget, state) in unreported.into_iter().zip(states) {
            complete(widget, state);
        }
    }
}

fn complete(widget: &mut Widget, state: Field) {
    widget.is_secret = !state.value.is_empty() && state.value.chars().all(|it| it == BULLET);
    widget.value = Some(if widget.is_secret {
        HIDDEN.to_owned()
    } else {
        state.value
    });
    widget.name = state.placeholder.into();
    widget.is_focused = state.is_focused;
}
