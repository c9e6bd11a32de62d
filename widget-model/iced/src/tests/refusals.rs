//! Steps that a person has edited, and got wrong.

use dacapo_outside::{Outside, Source};
use dacapo_target::{Input, Target, Value};
use iced::widget::{button, column, pick_list, scrollable, slider, space, text_input};

use super::form::Message::{Did, Number, Text};
use super::form::form;
use super::recording::{scenario, start};
use super::user::find;
use crate::app::IcedApp;

fn app() -> IcedApp {
    let sample = form(|form| {
        let widgets = column![
            button("Go").on_press(Did("go")),
            text_input("Name", &form.text).on_input(Text),
            slider(0..=10, form.number, Number).width(200),
            pick_list(["a".to_owned()], None::<String>, Text),
            space().height(2000),
        ];
        scrollable(widgets).into()
    });
    let folder = tempfile::tempdir().unwrap();
    let scenario = scenario(folder.path(), Default::default());
    let mut app = start(&sample, Outside::watched(Source::MadeUp), &scenario);
    app.settle();
    app
}

/// From an event and its data, as in `Click 1 Ctrl`.
fn input(step: &str) -> Input {
    let mut words = step.split(' ');
    let input = Input::new(words.next().unwrap());
    words.fold(input, |input, word| {
        input.with(word.parse::<f64>().map_or(word.into(), Value::from))
    })
}

#[test]
fn bad_data_are_refused_in_words() {
    let mut app = app();
    let mut refusals = String::new();
    for (path, step) in [
        ("Go", "Click 0"),
        ("Go", "Click left"),
        ("Go", "Click 1 Hyper"),
        ("Go", "Click 1 Ctrl 5"),
        ("Go", "Drag 1 Ctrl 0 0 1e9 0"),
        ("Go", "Hover inf 0"),
        ("Go", "Wheel 0 1"),
        ("Go", "Wheel 0 1e9 1"),
        ("Go", "Scroll 0 1"),
        ("Go", "Type x"),
        ("Go", "Receive Did"),
        ("Name", "Type"),
        ("scrollable", "Scroll 0"),
        ("", "Key Entre"),
        ("", "Resize 0 100"),
        ("", "Resize 100 1e9"),
    ] {
        let refusal = app.deliver(find(&app, path), &input(step)).err();
        let words = refusal.map(|it| format!("expected {}, found {}", it.expected, it.found));
        refusals += &format!("{step}: {}\n", words.unwrap_or_default());
        app.settle();
    }
    insta::with_settings!({ prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!(refusals);
    });
}

#[test]
fn a_place_that_is_far_off_is_brought_onto_its_widget() {
    let mut app = app();
    for (path, step, shown) in [
        ("Go slider", "Click 1 Alt 7 -7", "100"),
        ("Name", "Click 1 Shift 7.5 -7", ""),
    ] {
        app.deliver(find(&app, path), &input(step)).unwrap();
        app.settle();
        let node = find(&app, path);
        let property = &app.properties(node)[0];
        assert_eq!(app.property(node, property).unwrap(), shown);
    }
}
