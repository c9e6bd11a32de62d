//! A row of tabs that is longer than its window is wide.

use dacapo_model::widgets::{Page, Tabs};
use iced::mouse::Button;

use super::person::Person;
use crate::hit_target::Part;

#[test]
fn every_tab_is_within_the_window_and_can_be_clicked() {
    let names: Vec<String> = (1..=12).map(|number| format!("Chapter{number}")).collect();
    let mut person = Person::new(|ui, window| {
        let tabs = ui.add(window, "It", Tabs::new());
        for name in &names {
            ui.add(tabs, name, Page::new(name));
        }
    });
    let window = person.locate(person.surface()).bounds;
    for name in names.iter().rev() {
        let tab = Part::Tab.of(person.node(&format!("It/{name}")));
        let bounds = person.locate(tab).bounds;
        assert!(
            bounds.width > 50.0 && bounds.is_within(&window),
            "{bounds:?}"
        );
        person.click(Button::Left, tab);
        assert_eq!(person.property("It", "selection"), *name);
    }
}
