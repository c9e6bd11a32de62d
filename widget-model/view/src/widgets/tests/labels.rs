//! Links under the mouse and the keyboard, and how styles look.

use dacapo_model::widgets::{
    Accepted, Dialog, Label, LinkActivated, PushButton, TextSpan, TextTone,
};
use dacapo_model::{Application, Extent};
use dacapo_target::Picture;
use iced::keyboard::key::Named;
use iced::mouse::Button;

use super::person::{NONE, Person, SHIFT};
use crate::Screen;
use crate::focus_order::tab_stops;
use crate::hit_target::HitTarget;

/// A button, and then a narrow label. Its first link wraps, and its second removes both.
fn reading() -> Person {
    Person::new(|ui, window| {
        ui.add(window, "Before", PushButton::new("Before"));
        let label = Label::rich([
            TextSpan::new("Before you go on, read "),
            TextSpan::link("terms", "our terms"),
            TextSpan::new(" with all the care that they deserve, or "),
            TextSpan::link("skip", "skip them"),
        ]);
        let label = ui.add(window, "It", label);
        ui.set_size(label, Extent::Fixed(185.0), Extent::Natural);
        ui.on(label, move |log, ui, link: &LinkActivated| {
            if link.key == "terms" {
                log.push("terms");
            } else {
                log.push("skip");
                ui[label].set_text("Skipped");
            }
        });
    })
}

fn stops(person: &Person) -> Vec<HitTarget> {
    tab_stops(person.app.tree(), person.view.views, person.surface())
}

#[test]
fn a_click_follows_the_link_under_it_and_one_on_other_text_does_nothing() {
    let mut person = reading();
    let [_, terms, skip] = stops(&person).try_into().unwrap();
    person.click(Button::Left, person.node("It"));
    person.click(Button::Right, terms);
    assert!(person.app.state().is_empty());
    person.click(Button::Left, terms);
    person.click(Button::Left, skip);
    assert_eq!(*person.app.state(), ["terms", "skip"]);
}

#[test]
fn tab_stops_at_each_link_and_the_focus_leaves_one_that_has_gone() {
    let mut person = reading();
    person.key(NONE, Named::Tab);
    person.key(NONE, Named::Tab);
    person.key(SHIFT, Named::Tab);
    person.key(NONE, Named::Enter);
    person.key(NONE, Named::Tab);
    person.key(NONE, Named::Space);
    assert_eq!(*person.app.state(), ["terms", "skip"]);
    assert_eq!(person.focus(), person.node("Before").into());
}

#[test]
fn enter_in_a_new_dialog_presses_its_default_button_and_not_its_link() {
    let mut person = Person::new(|ui, window| {
        let dialog = ui.add(window, "D", Dialog::modal("D"));
        ui.add(dialog, "It", Label::rich([TextSpan::link("k", "Terms")]));
        ui.on(dialog, |log, _, _: &Accepted| log.push("accepted"));
    });
    person.key(NONE, Named::Enter);
    assert_eq!(*person.app.state(), ["accepted"]);
}

#[test]
fn a_disabled_labels_links_take_neither_a_click_nor_the_focus() {
    let mut person = reading();
    let terms = stops(&person)[1];
    person.app.update(|_, ui| ui.set_enabled(terms.node, false));
    person.click(Button::Left, terms);
    assert!(person.app.state().is_empty());
    assert_eq!(stops(&person).len(), 1);
}

/// The label, in a width of 100, and its whole window.
fn drawn(label: Label) -> [Picture; 2] {
    let person = Person::new(|ui, window| {
        let label = ui.add(window, "It", label);
        ui.set_size(label, Extent::Fixed(100.0), Extent::Natural);
    });
    let nodes = [person.node("It"), person.surface()];
    nodes.map(|node| Screen::default().picture(&person.app, node, &[]).unwrap())
}

#[test]
fn each_style_looks_like_no_other_and_needs_no_font_of_the_system() {
    let plain = || TextSpan::new("Total");
    let spans = [
        plain(),
        plain().bold(),
        plain().italic(),
        plain().bold().italic(),
        plain().underlined(),
        plain().struck_out(),
        plain().with_tone(TextTone::Danger),
        TextSpan::link("k", "Total"),
    ];
    let mut pictures = Vec::new();
    for span in spans {
        let [picture, _] = drawn(Label::rich([span.clone()]));
        assert_eq!(picture.warning(), None);
        assert!(!pictures.contains(&picture), "{span:?}");
        pictures.push(picture);
    }
}

#[test]
fn a_rich_label_wraps_even_within_a_word_unless_it_is_told_not_to() {
    let long = |count: usize| Label::rich([TextSpan::new("W".repeat(count)).bold()]);
    let height = |label: Label| drawn(label)[0].size().1;
    assert!(height(long(20)) > 2 * height(long(1)));
    assert_eq!(height(long(20).without_wrapping()), height(long(1)));
    // What does not fit is not drawn beside it.
    let cut = |count: usize| drawn(long(count).without_wrapping());
    assert_eq!(cut(12), cut(24));
}
