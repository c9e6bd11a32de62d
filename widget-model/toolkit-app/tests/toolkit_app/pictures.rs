//! What the view draws.

use dacapo_model::Extent;
use dacapo_model::widgets::{List, Window};
use dacapo_view::Screen;

use crate::in_process::Bench;

#[test]
fn a_row_that_is_too_long_is_drawn_within_its_list() {
    let drawn = |row: String| {
        let bench = Bench::new(|ui| {
            let window = ui.add(ui.application(), "W", Window::new("W").with_size(400, 200));
            let list = ui.add(window, "List", List::new([row.as_str()]));
            ui.set_size(list, Extent::Fixed(100.0), Extent::Fill);
        });
        let app = bench.app();
        Screen::default()
            .picture(&*app, app.tree().surfaces().next().unwrap(), &[])
            .unwrap()
    };
    assert_eq!(drawn("W".repeat(10)), drawn("W".repeat(20)));
    assert_ne!(drawn("W".repeat(10)), drawn("W".repeat(2)));
}
