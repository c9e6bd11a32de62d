//! Clicks on a list's rows.

use dacapo_model::Extent;
use dacapo_model::widgets::*;
use iced::mouse::Button;

use super::person::{Log, Person};

#[test]
fn a_click_elsewhere_parts_a_double_click() {
    for (clicks, expected) in [
        (&["List", "List"][..], &["activated"][..]),
        (&["List", "Button", "List"], &[]),
    ] {
        let mut person = Person::new(|ui, window| {
            ui.add(window, "Button", PushButton::new("Button"));
            let list = ui.add(window, "List", List::new(["a", "b", "c", "d", "e"]));
            ui.set_size(list, Extent::Fill, Extent::Fixed(70.0));
            ui.on(list, |log: &mut Log, _, _: &RowActivated| {
                log.push("activated")
            });
        });
        for name in clicks {
            person.click(Button::Left, person.node(name));
        }
        assert_eq!(person.app.state(), expected, "{clicks:?}");
    }
}
