//! Canvases, mouse areas and listeners, which follow the pointer itself.

use iced::keyboard::Modifiers;
use iced::mouse::{self, Button, Cursor};
use iced::widget::canvas::{self, Action, Frame, Geometry};
use iced::widget::{button, column, container, hover, mouse_area, text, tooltip};
use iced::{Color, Event, Fill, Point, Rectangle, Renderer, Theme, event};

use super::form::Message::{Did, Text};
use super::form::{Message, form};
use super::recording::{Recording, check};
use super::sample::Sample;
use crate::runtime::Options;

/// Tells of each event of the mouse, with its place.
struct Pad;

impl canvas::Program<Message> for Pad {
    type State = ();

    fn update(
        &self,
        (): &mut (),
        event: &Event,
        bounds: Rectangle,
        cursor: Cursor,
    ) -> Option<Action<Message>> {
        let what = match event {
            Event::Mouse(mouse::Event::CursorMoved { .. }) => "move",
            Event::Mouse(mouse::Event::ButtonReleased(_)) => "release",
            Event::Mouse(mouse::Event::WheelScrolled { .. }) => "wheel",
            _ => return None,
        };
        let Point { x, y } = cursor.position_in(bounds)?;
        Some(Action::publish(Text(format!("{what} {x:.1} {y:.1}"))))
    }

    fn draw(
        &self,
        (): &(),
        renderer: &Renderer,
        _: &Theme,
        bounds: Rectangle,
        _: Cursor,
    ) -> Vec<Geometry> {
        let mut frame = Frame::new(renderer, bounds.size());
        frame.fill_rectangle(Point::ORIGIN, bounds.size(), Color::BLACK);
        vec![frame.into_geometry()]
    }
}

#[test]
fn a_canvas_gets_the_same_places_at_any_size_and_scale() {
    let sample = Sample {
        scale_factor: 1.5,
        ..form(|_| column![text("Plan"), canvas::Canvas::new(Pad).width(Fill)].into())
    };
    check(&sample, |user| {
        user.click_at(Point::new(30.4, 50.0));
        user.drag(Point::new(10.0, 40.0), Point::new(90.0, 100.0));
        user.scroll(0.0, 10.0);
    });
}

#[test]
fn a_mouse_area_hears_of_entering_leaving_and_every_button() {
    let sample = form(|_| {
        let area = |label| mouse_area(container(text(label)).padding(30));
        column![
            area("Card").on_enter(Did("enter")).on_exit(Did("exit")),
            area("File").on_double_click(Did("open")),
            area("Menu").on_right_press(Did("menu")),
        ]
        .into()
    });
    check(&sample, |user| {
        user.move_to(user.point("Card", -20.0, -20.0)).hover("Card");
        user.move_to(user.point("File", -20.0, -20.0));
        user.tap(Button::Left).tap(Button::Left).wait(400);
        user.click("File").click("File");
        user.move_to(user.point("Menu", -20.0, 30.0));
        user.tap(Button::Right);
    });
}

#[test]
fn a_tooltip_is_no_effect_and_a_hover_layer_can_be_clicked() {
    let sample = form(|_| {
        let save = button("Save").on_press(Did("save"));
        let copy = container(button("Copy").on_press(Did("copy"))).align_right(Fill);
        column![
            tooltip(save, container("Writes it"), tooltip::Position::Bottom),
            hover(container("Code").width(Fill).height(80), copy),
        ]
        .into()
    });
    check(&sample, |user| _ = user.click("Save").click("Copy"));
}

#[test]
fn a_listener_hears_a_click_on_the_background_where_it_was_made() {
    let sample = form(|_| text("Empty").into()).subscription(|_| {
        event::listen_with(|event, _, _| match event {
            Event::Mouse(mouse::Event::CursorMoved { position }) => {
                Some(Text(position.to_string()))
            }
            Event::Mouse(mouse::Event::ButtonPressed(_)) => Some(Did("press")),
            _ => None,
        })
    });
    let recording = check(&sample, |user| _ = user.click_at(Point::new(200.0, 150.0)));
    assert!(recording.state.contains("200"), "{}", recording.state);
}

#[test]
fn a_listener_of_all_events_hears_the_same_in_a_replay() {
    let sample = Sample::new(
        |heard: &mut Vec<String>, event: String| {
            heard.push(event);
            iced::Task::none()
        },
        |_| {
            let field = iced::widget::text_input("Name", "").on_input(|it| it);
            column![button("Go").on_press("go".to_owned()), field].into()
        },
    );
    let sample = sample.subscription(|_| {
        event::listen_with(|event, _, _| match event {
            Event::Window(iced::window::Event::Closed) => None,
            event => Some(format!("{event:?}")),
        })
    });
    let recording = Recording::of(&sample, |user| {
        user.move_to(Point::new(200.5, 150.25)).scroll(0.0, 30.0);
        user.hold(Modifiers::SHIFT).click("Go");
        user.click("Name").write("Hi").press("Ctrl+s Escape");
        let size = iced::Size::new(500.0, 400.0);
        user.send(Event::Window(iced::window::Event::Resized(size)));
    });
    recording.assert_replays(&sample, &[Options::default()]);
}
