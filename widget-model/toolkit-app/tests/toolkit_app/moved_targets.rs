//! Splitters and scrolling move targets, and a replay through the view must find them there.

use dacapo::widgets::*;
use dacapo::{Extent, Handle, Layout, Point, Rect, Ui};
use dacapo_format::{Datum, Interaction};
use dacapo_protocol::Route;
use dacapo_testing::steps::step;

use crate::in_process::Bench;

fn bench(fill: impl Fn(&mut Ui<()>, Handle<Window>) + 'static) -> Bench<'static> {
    Bench::new(move |ui: &mut Ui<()>| {
        let window = ui.add(ui.application(), "W", Window::new("W").with_size(600, 300));
        fill(ui, window);
    })
}

fn viewer() -> Viewer {
    Viewer::new(Rect::new(Point::new(0.0, 0.0), Point::new(10.0, 10.0)))
}

/// A click at a pixel of a viewer that had this size.
fn click(x: i32, y: i32, width: i32, height: i32) -> [Interaction; 2] {
    let data = [x, y, width, height, 1, 0].map(Datum::Int);
    ["CATPressEvent", "CATReleaseEvent"].map(|event| step("W/Viewer", event, &data))
}

fn move_splitter(before: &str, after: &str, per_cent: f64) -> Interaction {
    let data = [before.into(), after.into(), Datum::Double(per_cent)];
    step("W", "SplitterMove", &data)
}

/// What a replay through the view found instead, if it failed.
fn fault(bench: Bench<'_>, steps: &[&[Interaction]]) -> Option<String> {
    let mut steps = steps.concat();
    steps.push(step("W", "windClose", &[]));
    let (outcome, _) = bench.with_record(&steps).replay(Route::View);
    outcome.failure.map(|failure| failure.found.clone())
}

/// A list, and beside it a viewer above another list.
fn nested_splitters(ui: &mut Ui<()>, window: Handle<Window>) {
    let across = ui.layout(window, Layout::split_across(0.2));
    ui.add(across, "Left", List::new(["a"]));
    let down = ui.layout(across, Layout::split_down(0.2));
    ui.add(down, "Viewer", viewer());
    ui.add(down, "Below", List::new(["b"]));
}

#[test]
fn a_click_that_needs_two_moved_splitters_replays_only_after_both() {
    let narrow = [move_splitter("Left", "Viewer", 85.0)];
    let tall = [move_splitter("Viewer", "Below", 70.0)];
    let near_top = click(40, 10, 80, 190);
    let replay = |steps: &[&[Interaction]]| fault(bench(nested_splitters), steps);

    assert_eq!(replay(&[&narrow, &tall, &near_top]), None);
    for only_one in [&narrow, &tall] {
        let found = replay(&[only_one, &near_top]).unwrap();
        assert!(found.contains("outside the viewer"), "{found}");
    }
}

#[test]
fn a_splitter_can_be_dragged_to_either_end_and_to_where_it_is() {
    let moves = [20.0, 0.0, 100.0, 50.0].map(|share| move_splitter("Left", "Viewer", share));
    assert_eq!(fault(bench(nested_splitters), &[&moves]), None);
}

#[test]
fn a_splitter_that_a_new_layout_lacks_breaks_no_record() {
    let without = bench(|ui, window| {
        ui.add(window, "Viewer", viewer());
    });
    let moves = [move_splitter("Left", "Viewer", 85.0)];
    assert_eq!(fault(without, &[&moves]), None);
}

#[test]
fn a_splitter_that_has_lost_a_neighbour_or_both_is_warned_of() {
    let steps = [
        move_splitter("Left", "Viewer", 30.0),
        move_splitter("Left", "Map", 40.0),
        move_splitter("Tree", "Map", 50.0),
        step("W", "windClose", &[]),
    ];
    let bench = bench(nested_splitters).with_record(&steps);
    for route in [Route::Direct, Route::View] {
        let (outcome, _) = bench.replay(route);
        assert!(outcome.failure.is_none());
        let [half, none] = &outcome.warnings[..] else {
            panic!("{:?}", outcome.warnings);
        };
        let moved = r#""Map", so that between "Left" and "Viewer" was moved"#;
        assert!(half.ends_with(moved), "{half}");
        let missing = r#"there is no splitter between "Tree" and "Map", so none was moved"#;
        assert!(none.ends_with(missing), "{none}");
    }
}

#[test]
fn each_end_of_a_target_that_is_taller_than_its_scroll_area_is_scrolled_to() {
    let tall = bench(|ui, window| {
        let area = ui.layout(window, Layout::scroll());
        let viewer = ui.add(area, "Viewer", viewer());
        ui.set_size(viewer, Extent::Fixed(400.0), Extent::Fixed(1500.0));
        let rows = ui.add(area, "Rows", List::new((0..99).map(|row| row.to_string())));
        ui.set_size(rows, Extent::Fill, Extent::Fixed(900.0));
    });
    let select = |row: &str| {
        [step(
            "W/Rows",
            "listSelect",
            &[Datum::Int(0), Datum::Int(0), row.into()],
        )]
    };
    let steps: [&[Interaction]; 5] = [
        &click(200, 20, 400, 1500),
        &click(200, 1480, 400, 1500),
        &select("0"),
        &select("98"),
        &select("1"),
    ];
    assert_eq!(fault(tall, &steps), None);
}
