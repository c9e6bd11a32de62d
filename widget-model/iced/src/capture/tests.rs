//! A session with no display, which is given a person's events and the bar's messages.

use dacapo_format::Reader;
use dacapo_outside::{Outside, Source};
use dacapo_recorder::{Addition, BarMode, Capture, FromBar, Head, PickId};
use dacapo_store::{RECORD_FILE, Scenario};
use iced::widget::{
    button, center, checkbox, column, container, mouse_area, opaque, space, stack, text,
};
use iced::{Color, Element, Fill, mouse};
use tempfile::TempDir;

use super::*;
use crate::input::moved;
use crate::program;

const SCENARIO: &str = "A.tst/FunctionTests/InputData/T.rec";
const ON_COUNT: Point = Point::new(5.0, 10.0);
/// Beside the button's text.
const ON_BUTTON: Point = Point::new(3.0, 53.0);
const ON_AREA: Point = Point::new(5.0, 110.0);
const CENTRE: Point = Point::new(200.0, 150.0);

#[derive(Default)]
struct Counter {
    count: u32,
    has_dialog: bool,
}

#[derive(Clone, Debug)]
enum Message {
    Open,
    Left,
}

fn update(counter: &mut Counter, message: Message) {
    match message {
        Message::Open => counter.has_dialog = true,
        Message::Left => counter.count += 1,
    }
}

fn view(counter: &Counter) -> Element<'_, Message> {
    let page = column![
        text!("Left {} times", counter.count).height(50),
        button("Open").on_press(Message::Open).height(50),
        mouse_area(text("Area")).on_exit(Message::Left),
        checkbox(false).label("Done"),
    ];
    let clear_layer = container(space()).width(Fill).height(Fill);
    let dimmed = |_: &_| container::background(Color::BLACK.scale_alpha(0.5));
    let dialog = opaque(center(text("Sure?")).style(dimmed));
    let layers = stack![page, clear_layer, counter.has_dialog.then_some(dialog)];
    layers.width(Fill).height(Fill).into()
}

struct Fixture {
    session: Session,
    window: Id,
    folder: TempDir,
}

impl Fixture {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let scenario = Scenario::open(&folder.path().join(SCENARIO), Default::default()).unwrap();
        let program = iced::application(Counter::default, update, view).window_size((400.0, 300.0));
        let outside = Outside::watched(Source::Real);
        let app = IcedApp::start(program::erased(program), outside, &scenario, None).unwrap();
        let capture = Capture::start(scenario, Head::default()).unwrap();
        let session = Session::new(Live::new(app, Some(capture)));
        Self {
            window: session.app().windows[0].id,
            session,
            folder,
        }
    }

    fn send(&mut self, event: Event) {
        self.session.handle(self.window, event);
    }

    fn click(&mut self, point: Point) {
        self.send(moved(point));
        self.send(Event::Mouse(mouse::Event::ButtonPressed(
            mouse::Button::Left,
        )));
        self.send(Event::Mouse(mouse::Event::ButtonReleased(
            mouse::Button::Left,
        )));
    }

    fn resize(&mut self, width: f32) {
        self.send(Event::Window(window::Event::Resized(iced::Size::new(
            width, 300.0,
        ))));
    }

    fn pick(&mut self, point: Point) {
        self.session.obey(FromBar::Mode(BarMode::Picking));
        self.click(point);
    }

    fn name_at(&self, point: Point) -> String {
        let app = self.session.app();
        let window = &app.windows[0];
        let node = window.node(hit::topmost(app, window, point));
        app.describe(node).name.to_owned()
    }

    /// Ends the capture, and gives the record in plain words.
    fn steps(self) -> Vec<String> {
        assert_eq!(self.session.conclude(None).failure, None);
        let record = self.folder.path().join(SCENARIO).join(RECORD_FILE);
        let entries = Reader::open(&record).unwrap();
        entries.map(|it| it.unwrap().words(|_| None)).collect()
    }
}

#[test]
fn a_widget_is_picked_through_a_clear_layer_but_not_through_a_modal_one() {
    let mut fixture = Fixture::new();
    assert_eq!(fixture.name_at(ON_COUNT), "Left 0 times");
    assert_eq!(fixture.name_at(ON_BUTTON), "Open");
    fixture.click(ON_BUTTON);
    assert_eq!(fixture.name_at(CENTRE), "Sure?");
    assert_eq!(fixture.name_at(ON_COUNT), "Main");
}

#[test]
fn picking_outlines_the_widget_and_does_not_click_it() {
    let mut fixture = Fixture::new();
    fixture.session.obey(FromBar::Mode(BarMode::Picking));
    fixture.send(moved(ON_COUNT));
    let outline = fixture.session.outline(fixture.window).unwrap();
    assert_eq!((outline.y, outline.height), (0.0, 50.0));

    fixture.click(ON_BUTTON);
    assert_eq!(fixture.session.outline(fixture.window), None);
    // A resize makes every node anew, and the bar's value is not the one that counts.
    fixture.resize(500.0);
    fixture.session.obey(FromBar::Add(Addition::PropertyCheck {
        node: PickId(0),
        name: "text".to_owned(),
        value: "${MASKED}".to_owned(),
    }));
    let check = r#"Check that "text" of "Open" is "Open""#;
    assert_eq!(fixture.steps(), [r#"Resize "Main" to 500 by 300"#, check]);
}

#[test]
fn a_checkpoint_on_what_was_never_picked_is_left_out() {
    let mut fixture = Fixture::new();
    fixture.pick(ON_COUNT);
    fixture.session.obey(FromBar::Add(Addition::PictureCheck {
        node: PickId(0),
        tolerance: 0.0,
        masked: vec![PickId(7)],
    }));
    let warnings = fixture.session.conclude(None).warnings;
    assert_eq!(
        warnings,
        ["the checkpoint was not added, as its widget has gone"]
    );
}

#[test]
fn a_pause_ends_the_gesture_stops_the_clock_and_takes_no_input() {
    let mut fixture = Fixture::new();
    fixture.send(moved(ON_BUTTON));
    fixture.send(Event::Mouse(mouse::Event::ButtonPressed(
        mouse::Button::Left,
    )));
    fixture.session.obey(FromBar::Mode(BarMode::Paused));

    let paused_at = fixture.session.app().now;
    std::thread::sleep(Duration::from_millis(30));
    fixture.click(CENTRE);
    fixture.resize(500.0);
    fixture.session.finish_resize();
    fixture.session.tick();
    assert_eq!(fixture.session.app().now, paused_at);
    assert_eq!(
        fixture.steps(),
        [r#"Click "Open""#, r#"Resize "Main" to 500 by 300"#]
    );
}

#[test]
fn a_dragged_edge_is_one_step_before_the_next_click() {
    let mut fixture = Fixture::new();
    for width in [410.0, 0.0, 450.0, 480.0] {
        fixture.resize(width);
    }
    fixture.click(ON_BUTTON);
    assert_eq!(
        fixture.steps(),
        [r#"Resize "Main" to 480 by 300"#, r#"Click "Open""#]
    );
}

#[test]
fn the_widgets_learn_that_the_pointer_has_left_the_window() {
    let mut fixture = Fixture::new();
    fixture.send(moved(ON_AREA));
    fixture.send(Event::Mouse(mouse::Event::CursorLeft));
    while fixture.session.departure.is_some() {
        fixture.session.tick();
    }
    assert_eq!(fixture.name_at(ON_COUNT), "Left 1 times");
    assert_eq!(fixture.steps(), [r#"Move the pointer over "Main""#]);
}

#[test]
fn the_texts_of_a_window_have_the_labels_of_its_toggles() {
    let fixture = Fixture::new();
    let texts = fixture
        .session
        .app()
        .property(Node::Window(fixture.window), "texts");
    assert_eq!(texts.unwrap(), "Left 0 times\nOpen\nArea\nDone");
}

#[test]
fn a_mask_leaves_no_edge_of_its_text() {
    let fixture = Fixture::new();
    let app = fixture.session.app();
    let window = &app.windows[0];
    let part = hit::topmost(app, window, ON_COUNT);
    let picture = app
        .picture(window.node(part), &[window.node(part)])
        .unwrap();
    let (_, bounds) = window.scene.place(part);
    assert_ne!(bounds.width.fract(), 0.0);
    assert_eq!(picture.size().0, bounds.width.ceil() as u32);
    assert!(
        picture
            .pixels()
            .chunks(4)
            .all(|it| it == &picture.pixels()[..4])
    );
}
