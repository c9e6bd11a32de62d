//! A view that keeps what has not changed does all that one does which builds everything anew.

use std::mem;
use std::time::Duration;

use dacapo_model::widgets::*;
use dacapo_model::{App, Application, Extent, Icon, Layout, NodeId, Settings, Slot, Theme, Ui};
use foldhash::HashSet;
use iced::keyboard::Modifiers;
use iced::mouse::{self, Button, Cursor, ScrollDelta};
use iced::{Event, Point, Rectangle};
use proptest::prelude::*;

use super::person::Log;
use crate::Screen;
use crate::keyboard::key_press;
use crate::primitives::locate::Locate;
use crate::text::any_text::seeded;

const WIDTH: u32 = 520;
const HEIGHT: u32 = 340;
/// Those of one length differ in their glyphs, so a text that is not painted is missed.
const TEXTS: [&str; 7] = [
    "",
    "bd",
    "pq",
    "xyz",
    "Quite a long text",
    "two\nlines",
    "Ω",
];

type SetText = Box<dyn Fn(&mut Ui<Log>, &str)>;

#[derive(Default)]
struct Parts {
    nodes: Vec<NodeId>,
    texts: Vec<(NodeId, SetText)>,
    slots: Vec<Slot>,
    added: usize,
}

impl Parts {
    /// Adds a widget, of a kind that depends on how many there have been.
    fn add(&mut self, ui: &mut Ui<Log>, slot: Slot) {
        self.added += 1;
        let name = format!("N{}", self.added);
        let node = match self.added % 7 {
            0 => {
                let label = ui.add(slot, &name, Label::new(&name));
                let set = move |ui: &mut Ui<Log>, text: &str| ui[label].set_text(text);
                self.texts.push((label.id(), Box::new(set)));
                label.id()
            }
            1 => ui.add(slot, &name, CheckButton::new(&name)).id(),
            2 => ui.add(slot, &name, RadioButton::new(&name)).id(),
            3 if self.added.is_multiple_of(2) => ui.add(slot, &name, Editor::new("")).id(),
            kind => {
                let mut button = PushButton::new(&name);
                if kind == 4 {
                    button = button.with_icon(Icon::new("M4 12 H20"));
                }
                let button = ui.add(slot, &name, button);
                ui.on(button, move |log, ui, _: &Activated| {
                    log.push("pushed");
                    ui[button].set_text(log.len().to_string());
                });
                let set = move |ui: &mut Ui<Log>, text: &str| ui[button].set_text(text);
                self.texts.push((button.id(), Box::new(set)));
                button.id()
            }
        };
        self.nodes.push(node);
    }

    fn build(&mut self, ui: &mut Ui<Log>, has_size: bool) {
        let mut window = Window::new("W");
        if has_size {
            window = window.with_size(WIDTH, HEIGHT);
        }
        let window = ui.add(ui.application(), "W", window);
        let row = ui.layout(window, Layout::row());
        let split = ui.layout(window, Layout::split_across(0.4));
        let column = ui.layout(split, Layout::column());
        let area = ui.layout(split, Layout::scroll());
        let frame = ui.add(area, "Frame", Frame::new());
        let grid = ui.layout(frame, Layout::grid(3));
        self.nodes.push(frame.id());
        self.slots = vec![row, column, grid];
        for (slot, count) in [(row, 4), (column, 5), (grid, 45)] {
            for _ in 0..count {
                self.add(ui, slot);
            }
        }
    }
}

#[derive(Clone, Debug)]
enum Action {
    SetText(usize, &'static str),
    Show(usize, bool),
    Enable(usize, bool),
    Resize(usize, Extent, Extent),
    Add(usize),
    Destroy(usize),
    Darken,
    /// More edits than the tree remembers.
    SetEveryText(&'static str),
    Send(Vec<Event>),
}

fn action() -> impl Strategy<Value = Action> {
    let index = || 0..64usize;
    let text = || proptest::sample::select(&TEXTS[..]);
    let extents = [
        Extent::Natural,
        Extent::Fill,
        Extent::Fixed(0.0),
        Extent::Fixed(45.0),
    ];
    let extent = move || proptest::sample::select(extents.to_vec());
    let motion = || {
        (0..WIDTH, 0..HEIGHT).prop_map(|(x, y)| {
            let position = Point::new(x as f32, y as f32);
            Event::Mouse(mouse::Event::CursorMoved { position })
        })
    };
    let press = || Event::Mouse(mouse::Event::ButtonPressed(Button::Left));
    let release = || Event::Mouse(mouse::Event::ButtonReleased(Button::Left));
    let wheel = |notches: i8| {
        let y = notches.into();
        let delta = ScrollDelta::Lines { x: 0.0, y };
        Event::Mouse(mouse::Event::WheelScrolled { delta })
    };
    let key = |key| Event::Keyboard(key_press(key, Default::default()));
    let no_modifiers = Event::Keyboard(iced::keyboard::Event::ModifiersChanged(Modifiers::empty()));
    prop_oneof![
        6 => (index(), text()).prop_map(|(index, text)| Action::SetText(index, text)),
        3 => (index(), any::<bool>()).prop_map(|(index, is_on)| Action::Show(index, is_on)),
        2 => (index(), any::<bool>()).prop_map(|(index, is_on)| Action::Enable(index, is_on)),
        3 => (index(), extent(), extent()).prop_map(|(index, x, y)| Action::Resize(index, x, y)),
        1 => index().prop_map(Action::Add),
        1 => index().prop_map(Action::Destroy),
        1 => prop_oneof![Just(Action::Darken), text().prop_map(Action::SetEveryText)],
        8 => motion().prop_map(move |to| Action::Send(vec![to, press(), release()])),
        3 => motion().prop_map(move |to| Action::Send(vec![to, press()])),
        3 => motion().prop_map(move |to| Action::Send(vec![to, release()])),
        2 => motion().prop_map(|to| Action::Send(vec![to])),
        3 => (motion(), -4..2i8).prop_map(move |(to, by)| Action::Send(vec![to, wheel(by)])),
        3 => Just(Action::Send(vec![no_modifiers, key(dacapo_model::Key::Tab)])),
        1 => Just(Action::Send(vec![key(dacapo_model::Key::Space)])),
    ]
}

struct Subject {
    app: App<Log>,
    parts: Parts,
    screen: Screen,
    window: NodeId,
    messages: Vec<String>,
}

impl Subject {
    fn new(has_size: bool, keeps: bool) -> Self {
        let mut parts = Parts::default();
        let app = App::new(Settings::none(), |ui| {
            parts.build(ui, has_size);
            Log::new()
        });
        let mut screen = Screen::default();
        screen.view.state.rosters.is_off = !keeps;
        screen.paint_changes(&app);
        let window = app.tree().surfaces().next().unwrap();
        Self {
            app,
            parts,
            screen,
            window,
            messages: Vec::new(),
        }
    }

    fn perform(&mut self, action: &Action) {
        if let Action::Send(events) = action {
            events.iter().for_each(|event| self.send(event));
        }
        let parts = &mut self.parts;
        self.app.update(|_, ui| {
            let node = |index: usize| parts.nodes[index % parts.nodes.len()];
            match *action {
                Action::SetText(index, text) => parts.texts[index % parts.texts.len()].1(ui, text),
                Action::Show(index, is_on) => ui.set_visible(node(index), is_on),
                Action::Enable(index, is_on) => ui.set_enabled(node(index), is_on),
                Action::Resize(index, width, height) => ui.set_size(node(index), width, height),
                Action::Add(index) => parts.add(ui, parts.slots[index % parts.slots.len()]),
                Action::Destroy(index) => {
                    // The first is the frame, whose grid must stay.
                    let gone = parts.nodes.remove(1 + index % (parts.nodes.len() - 1));
                    parts.texts.retain(|(node, _)| *node != gone);
                    ui.destroy(gone);
                }
                Action::Darken => ui.set_theme(Theme::Dark),
                Action::SetEveryText(text) => {
                    let setters = parts.texts.iter().cycle().take(300);
                    setters.for_each(|(_, set)| set(ui, text));
                }
                Action::Send(_) => {}
            }
        });
        self.screen.paint_changes(&self.app);
    }

    /// The shapes that were painted since the last call.
    fn take_painted(&mut self) -> HashSet<u64> {
        mem::take(&mut self.screen.painter.painted)
    }

    fn send(&mut self, event: &Event) {
        let size = self.screen.size(&self.app, self.window);
        let messages = self.screen.lay_out(&self.app, self.window, size, |window| {
            window.send(event.clone(), Cursor::Unavailable)
        });
        for message in messages {
            self.messages.push(format!("{message:?}"));
            let view = &mut self.screen.view;
            view.update(&mut self.app, message, Duration::ZERO);
        }
    }

    fn bounds(&mut self) -> Vec<Option<Rectangle>> {
        let size = self.screen.size(&self.app, self.window);
        self.screen.lay_out(&self.app, self.window, size, |window| {
            let locate = |node: &NodeId| window.locate(Locate::target((*node).into()));
            let found = self.parts.nodes.iter().map(locate);
            found.map(|found| Some(found?.bounds)).collect()
        })
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn what_is_kept_equals_what_is_built_anew(
        has_size in proptest::bool::weighted(0.75),
        actions in proptest::collection::vec(action(), 40),
    ) {
        let mut kept = Subject::new(has_size, true);
        let mut anew = Subject::new(has_size, false);
        let mut last_frame = anew.take_painted();
        for action in &actions {
            kept.take_painted();
            kept.perform(action);
            anew.perform(action);
            prop_assert_eq!(&kept.messages, &anew.messages);
            prop_assert_eq!(kept.bounds(), anew.bounds());
            // A window is not drawn if nothing has happened to it.
            let frame = anew.take_painted();
            if !frame.is_empty() {
                let mut new_shapes = frame.difference(&last_frame);
                let is_painted = |shape| kept.screen.painter.painted.contains(shape);
                prop_assert!(new_shapes.all(is_painted), "after {:?}", action);
                last_frame = frame;
            }
        }
        let picture = |it: &mut Subject| it.screen.picture(&it.app, it.window, &[]).unwrap();
        prop_assert!(picture(&mut kept) == picture(&mut anew));
    }
}

#[test]
fn a_change_to_one_button_draws_little_else() {
    use crate::software::Software;

    let shapes_after_a_change = |keeps| {
        let mut subject = Subject::new(true, keeps);
        subject.perform(&Action::SetText(0, "bd"));
        subject.perform(&Action::SetText(0, "bd"));
        let layers = subject.screen.renderer.software().unwrap().layers();
        layers.iter().map(|layer| layer.text.len()).sum::<usize>()
    };
    assert!(shapes_after_a_change(true) * 4 < shapes_after_a_change(false));
}
