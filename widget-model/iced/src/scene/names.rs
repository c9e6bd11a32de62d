//! Giving each widget a name: from its id, else its label, else the text nearest to it.

use dacapo_target::Mask;

use super::boxes::{BoxId, Boxes};
use super::recognition::is_icon;
use super::survey::Survey;
use super::text::code_point;
use super::widget::{Kind, Naming, Widget};

/// So many characters of a label go into a name.
const LONGEST_NAME: usize = 60;

/// Replaces each raw label by a name. `mask` keeps passwords and this machine's paths out of them.
pub(super) fn name_all(widgets: &mut Vec<Widget>, survey: &Survey, mask: Mask<'_>) {
    // A mask takes a string and gives it back, so one serves for all the labels.
    let mut masked = String::new();
    for widget in widgets.iter_mut() {
        tidy_label(widget);
        masked.clear();
        masked.push_str(&widget.name);
        masked = mask(masked);
        name_by_label(widget, &masked);
    }
    // Before the ids, which replace the texts that they are on.
    name_by_nearby_text(widgets, &survey.boxes);
    name_by_ids(widgets, survey, mask);
}

fn tidy_label(widget: &mut Widget) {
    let label = &mut widget.name;
    // Spaces around a text are layout.
    if widget.kind == Kind::Text && is_padded(label) {
        *label = label.trim().into();
    }
    // A placeholder such as "0" or "..." says less than the text beside the field.
    if widget.kind == Kind::Field && !label.chars().any(char::is_alphabetic) {
        label.clear();
    }
}

fn is_padded(text: &str) -> bool {
    text.starts_with(char::is_whitespace) || text.ends_with(char::is_whitespace)
}

/// `masked` is its label, with no secret in it.
fn name_by_label(widget: &mut Widget, masked: &str) {
    if widget.name != masked || !is_name(masked) {
        let name = name_of_text(masked.to_owned());
        let label = std::mem::replace(&mut widget.name, name.into());
        let is_text = matches!(widget.kind, Kind::Text | Kind::Option);
        // An icon's name says all that there is to say.
        if is_text && widget.name != label && !label.chars().all(is_icon) {
            widget.value = Some(label.into());
        }
    }
    if widget.name.is_empty() {
        widget.naming = Naming::Kind;
    }
}

/// The name of a widget that is known by this text.
pub(crate) fn name_of_text(text: String) -> String {
    if is_name(&text) { text } else { spelt(&text) }
}

/// Whether a label can be taken as it is, as nearly all can.
fn is_name(label: &str) -> bool {
    let is_plain = |character: char| !character.is_control() && !is_icon(character);
    let is_printable_ascii = label.bytes().all(|it| matches!(it, b' '..=b'~'));
    label.len() <= LONGEST_NAME
        && !is_padded(label)
        && (is_printable_ascii || label.chars().all(is_plain))
}

/// One short line, in which an icon is spelt as its code point.
fn spelt(label: &str) -> String {
    let words: Vec<&str> = label.split_whitespace().collect();
    let mut name = String::new();
    for (count, character) in words.join(" ").chars().enumerate() {
        if count == LONGEST_NAME {
            name.push('…');
            break;
        }
        if is_icon(character) || character.is_control() {
            name += &code_point(character);
        } else {
            name.push(character);
        }
    }
    name
}

fn name_by_nearby_text(widgets: &mut [Widget], boxes: &Boxes) {
    let is_unnamed = |widget: &Widget| widget.naming == Naming::Kind;
    // What is in a list comes and goes, and a menu is above everything.
    let takes_caption =
        |widget: &Widget| !widget.kind.is_container() && widget.kind != Kind::Option;
    let mut captions = Vec::new();
    if widgets.iter().any(|it| is_unnamed(it) && takes_caption(it)) {
        captions = captions_of(widgets);
    }
    for widget in widgets.iter_mut().filter(|it| is_unnamed(it)) {
        widget.name = widget.kind.noun().into();
        if takes_caption(widget)
            && let Some(caption) = nearest_caption(widget, &captions, boxes)
        {
            widget.name = format!("{caption} {}", widget.name).into();
            widget.naming = Naming::NearbyText;
        }
    }
}

/// The words that each text could lend to another widget, with its box.
fn captions_of(widgets: &[Widget]) -> Vec<(BoxId, String)> {
    let texts = widgets.iter().filter(|it| it.kind == Kind::Text);
    texts
        .filter_map(|text| Some((text.layout_box, steady_part(&text.name)?.to_owned())))
        .collect()
}

/// Of the caption before a widget and that after it, the one that shares a smaller box with it.
fn nearest_caption<'a>(
    widget: &Widget,
    captions: &'a [(BoxId, String)],
    boxes: &Boxes,
) -> Option<&'a str> {
    let next = captions.partition_point(|(id, _)| *id < widget.layout_box);
    let neighbours = &captions[next.saturating_sub(1)..captions.len().min(next + 1)];
    let (_, caption) = boxes.lineage(widget.layout_box).find_map(|ancestor| {
        let mut neighbours = neighbours.iter();
        neighbours.find(|(id, _)| boxes.is_within(*id, ancestor))
    })?;
    Some(caption)
}

/// The words of a caption that come before any number or icon, as "Volume" of "Volume: 60%".
pub(super) fn steady_part(caption: &str) -> Option<&str> {
    let mut caption = caption;
    while let Some(icon) = caption.strip_prefix("U+") {
        caption = icon.split_once(' ').map_or("", |(_, rest)| rest);
    }
    let caption = caption.split("U+").next().unwrap_or_default();
    let end = caption.find(|it: char| it.is_ascii_digit());
    let start = &caption[..end.unwrap_or(caption.len())];
    let words = start.trim_matches(|it: char| !it.is_alphabetic());
    (words.chars().count() > 1).then_some(words)
}

fn name_by_ids(widgets: &mut Vec<Widget>, survey: &Survey, mask: Mask<'_>) {
    // From the end, so that of two ids around one widget the outer is left for a group.
    for index in (0..widgets.len()).rev() {
        let layout_box = widgets[index].layout_box;
        let Some(id) = &survey.marks[layout_box].details().id else {
            continue;
        };
        let is_within = |other: &&Widget| survey.boxes.is_within(other.layout_box, layout_box);
        let mut contents = widgets[index + 1..].iter().take_while(is_within);
        let has_one = match (contents.next(), contents.next()) {
            (Some(only), None) => only.naming != Naming::Id,
            _ => false,
        };
        let mut name = spelt(&mask(id.clone()));
        let mut contents = widgets[index + 1..].iter().take_while(is_within);
        let has_namesake = contents.any(|it| it.name == name);
        if widgets[index].kind == Kind::Group && has_one {
            // A container is the way to give an id to a widget that takes none.
            widgets.remove(index);
        } else if widgets[index].kind == Kind::Group && has_namesake {
            // A row's id is often its label, which must stay unique.
            name = format!("{name} {}", Kind::Group.noun());
        }
        let widget = &mut widgets[index];
        let label = std::mem::replace(&mut widget.name, name.into());
        if widget.kind == Kind::Text {
            widget.value.get_or_insert(label.into());
        }
        widget.naming = Naming::Id;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_one_short_line_with_its_icons_spelt_out() {
        assert_eq!(spelt(" \u{f1f8}  Delete\nall "), "U+F1F8 Delete all");
        assert_eq!(spelt(&"é".repeat(99)), "é".repeat(60) + "…");
    }

    #[test]
    fn a_caption_lends_its_words_and_not_its_number() {
        assert_eq!(steady_part("Volume: 60%"), Some("Volume"));
        assert_eq!(steady_part("(source)"), Some("source"));
        assert_eq!(steady_part("U+F1F8"), None);
        assert_eq!(steady_part("U+E313"), None);
        assert_eq!(steady_part("U+E313 Volume U+E15C"), Some("Volume"));
        assert_eq!(steady_part("12 left"), None);
    }
}
