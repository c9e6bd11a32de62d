//! Any text, in every widget that shows one.

use std::time::Duration;

use dacapo_model::widgets::*;
use dacapo_model::{
    App, Application, Extent, Handle, Input, NodeId, Point as WorldPoint, Rect, Settings, Ui,
};
use iced::advanced::input_method;
use iced::keyboard::{self, Modifiers};
use iced::mouse::{self, Cursor};
use iced::{Event, Point, Rectangle, Size};
use proptest::prelude::*;

use super::any_text::{any_text, seeded};
use crate::Screen;
use crate::keyboard::{key_press, modifiers_from_iced};
use crate::primitives::locate::Locate;
use crate::recipient::{InputResult, Recipient};
use dacapo_model::Key;

const WINDOW: Size = Size::new(300.0, 120.0);

fn window(ui: &mut Ui<()>, title: &str) -> Handle<Window> {
    ui.add(ui.application(), "W", Window::new(title))
}

fn every_widget(ui: &mut Ui<()>, text: &str) {
    let window = window(ui, text);
    let bar = ui.add(window, "Bar", MenuBar::new());
    let menu = ui.add(bar, "Menu", Menu::new(text));
    ui.add(menu, "Item", MenuItem::new(text));
    let tools = ui.add(window, "Tools", ToolBar::new());
    ui.add(tools, "Tool", PushButton::new(text));
    let tabs = ui.add(window, "Tabs", Tabs::new());
    let page = ui.add(tabs, "Page", Page::new(text));
    let frame = ui.add(page, "Frame", Frame::titled(text));
    let grid = ui.layout(frame, dacapo_model::Layout::grid(4));
    ui.add(grid, "Label", Label::new(text));
    let narrow = ui.add(grid, "Narrow", Label::new(text));
    ui.set_size(narrow, Extent::Fixed(30.0), Extent::Fixed(60.0));
    ui.add(grid, "Push", PushButton::new(text));
    ui.add(grid, "Check", CheckButton::new(text));
    ui.add(grid, "Radio", RadioButton::new(text));
    ui.add(grid, "Switch", Switch::new(text));
    ui.add(grid, "Line", Editor::new(text));
    ui.add(grid, "Hint", Editor::new("").with_placeholder(text));
    ui.add(grid, "Lines", Editor::multiline(text));
    ui.add(grid, "Hints", Editor::multiline("").with_placeholder(text));
    ui.add(grid, "Combo", Combo::new([text]));
    ui.add(grid, "List", List::new([text]));
    ui.add(grid, "Tree", TreeView::new([TreeItem::new(1, text)]));
    let column = TableColumn::text(text).editable();
    let table = Table::new([column, TableColumn::choice(text, [text])]);
    let row = vec![CellValue::from(text), CellValue::from(text)];
    ui.add(grid, "Table", table.with_rows(vec![row]));
    ui.add(grid, "Date", DateField::new(None));
    ui.add(grid, "Rich", rich_label(text));
    for (name, label) in [
        ("NarrowRich", rich_label(text)),
        ("Unwrapped", rich_label(text).without_wrapping()),
    ] {
        let label = ui.add(grid, name, label);
        ui.set_size(label, Extent::Fixed(30.0), Extent::Natural);
    }
    let bitmap = Bitmap::from_rgba(1, 1, vec![0; 4]).unwrap();
    let image = ui.add(grid, "Image", Image::new(bitmap, text));
    ui.set_tooltip(image, text);
    let region = Rect::new(WorldPoint::new(0.0, 0.0), WorldPoint::new(9.0, 9.0));
    let viewer = ui.add(grid, "Viewer", Viewer::new(region));
    let figure = Figure::new(Outline::Text(region.centre(), text.into()));
    ui[viewer].set_figures([figure]);
    ui.add(window, "Dialog", Dialog::modeless(text));
}

/// Its spans part the text within clusters and embeddings.
fn rich_label(text: &str) -> Label {
    let characters: Vec<char> = text.chars().collect();
    let pieces = characters.chunks(3).map(String::from_iter).enumerate();
    Label::rich(pieces.map(|(index, piece)| match index % 3 {
        0 => TextSpan::new(piece).bold(),
        1 => TextSpan::link(text, piece),
        _ => TextSpan::new(piece).italic().struck_out(),
    }))
}

fn find(app: &dyn Application, path: &str) -> NodeId {
    let path = format!("CATCommandSelector/CATApplication/{path}");
    app.tree().find(&path.into()).unwrap()
}

/// An application whose inputs are delivered.
struct Live(App<()>);

impl Recipient for Live {
    fn app(&self) -> &dyn Application {
        &self.0
    }

    fn input(&mut self, target: NodeId, input: Input) -> InputResult {
        self.0.deliver(target, &input).unwrap();
        InputResult::Delivered
    }
}

/// A person at a window with one editor. Each event is followed by a frame.
struct Typist {
    live: Live,
    screen: Screen,
    pointer: Point,
}

impl Typist {
    fn new<W: dacapo_model::Widget>(editor: impl Fn() -> W) -> Self {
        let app = App::new(Settings::none(), |ui| {
            let window = window(ui, "W");
            ui.add(window, "It", editor());
        });
        let mut screen = Screen::default();
        screen.set_size(find(&app, "W"), (WINDOW.width, WINDOW.height));
        screen.paint_changes(&app);
        Self {
            live: Live(app),
            screen,
            pointer: Point::ORIGIN,
        }
    }

    fn send(&mut self, event: Event) {
        let surface = find(&self.live.0, "W");
        let cursor = Cursor::Available(self.pointer);
        let messages = self.screen.lay_out(&self.live, surface, WINDOW, |window| {
            window.send(event, cursor)
        });
        for message in messages {
            let view = &mut self.screen.view;
            view.update(&mut self.live, message, Duration::ZERO);
        }
        self.screen.paint_changes(&self.live.0);
    }

    fn bounds(&mut self) -> Rectangle {
        let surface = find(&self.live.0, "W");
        let editor = Locate::target(find(&self.live.0, "W/It").into());
        let found = self
            .screen
            .lay_out(&self.live, surface, WINDOW, |window| window.locate(editor));
        found.unwrap().bounds
    }

    /// Clicks in the first row, at a fraction of the width.
    fn click(&mut self, fraction: f32) {
        let bounds = self.bounds();
        let position = Point::new(bounds.x + fraction * bounds.width, bounds.y + 12.0);
        self.pointer = position;
        self.send(Event::Mouse(mouse::Event::CursorMoved { position }));
        let button = mouse::Button::Left;
        self.send(Event::Mouse(mouse::Event::ButtonPressed(button)));
        self.send(Event::Mouse(mouse::Event::ButtonReleased(button)));
    }

    fn press(&mut self, key: Key, held: Modifiers) {
        self.send(Event::Keyboard(keyboard::Event::ModifiersChanged(held)));
        self.send(Event::Keyboard(key_press(key, modifiers_from_iced(held))));
    }

    fn enter(&mut self, text: &str) {
        self.send(Event::InputMethod(input_method::Event::Commit(text.into())));
    }

    fn text(&self) -> String {
        let editor = find(&self.live.0, "W/It");
        self.live.0.property(editor, "text").unwrap()
    }
}

fn editor(is_multiline: bool, text: &str) -> Editor {
    if is_multiline {
        Editor::multiline(text)
    } else {
        Editor::new(text)
    }
}

#[test]
fn clicks_and_arrows_follow_the_direction_of_hebrew_in_both_kinds_of_editor() {
    for is_multiline in [false, true] {
        let mut typist = Typist::new(|| editor(is_multiline, "אבג"));
        typist.click(0.2);
        typist.enter("ד");
        assert_eq!(typist.text(), "אבגד");
        typist.press(Key::Right, Modifiers::empty());
        typist.enter("-");
        assert_eq!(typist.text(), "אבג-ד");
        typist.click(0.99);
        typist.press(Key::Left, Modifiers::SHIFT);
        typist.enter("ת");
        assert_eq!(typist.text(), "תבג-ד");
    }
}

#[test]
fn a_word_that_ends_within_a_grapheme_can_be_passed_and_double_clicked() {
    let mut typist = Typist::new(|| Editor::new("a\u{600} "));
    typist.click(0.9);
    typist.click(0.9);
    typist.press(Key::End, Modifiers::empty());
    typist.press(Key::Backspace, Modifiers::CTRL);
    assert_eq!(typist.text(), "a");
}

#[test]
fn a_right_to_left_caption_is_drawn_within_its_widget() {
    let drawn = |path: &str, text: &str| {
        let app = App::new(Settings::none(), |ui| every_widget(ui, text));
        let node = find(&app, &format!("W/Tabs/Page/Frame/{path}"));
        Screen::default().picture(&app, node, &[]).unwrap()
    };
    // The same letters take the same room, so only their glyphs can differ. Fira Sans has these.
    for path in [
        "Label", "Rich", "Table", "Push", "Check", "Line", "Lines", "List", "Tree",
    ] {
        assert_ne!(drawn(path, "\u{202e}אlo"), drawn(path, "\u{202e}אol"));
    }
}

fn any_key() -> impl Strategy<Value = (Key, Modifiers)> {
    use Key::*;
    let keys = vec![Left, Right, Home, End, Backspace, Delete, Up, Down];
    let held = vec![
        Modifiers::empty(),
        Modifiers::SHIFT,
        Modifiers::CTRL,
        Modifiers::CTRL | Modifiers::SHIFT,
    ];
    (
        proptest::sample::select(keys),
        proptest::sample::select(held),
    )
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_widget_draws_any_text(text in any_text()) {
        let app = App::new(Settings::none(), |ui| every_widget(ui, &text));
        let mut screen = Screen::default();
        prop_assert!(screen.outlined(&app, find(&app, "W/Bar/Menu/Item")).is_ok());
        prop_assert!(screen.picture(&app, find(&app, "W/Dialog"), &[]).is_ok());

        let app = App::new(Settings::none(), |ui| {
            let window = window(ui, &text);
            let message = MessageBox::new(Severity::Warning, &*text);
            ui.ask(window, "Box", message, |_, _, _| {});
        });
        prop_assert!(Screen::default().picture(&app, find(&app, "W/Box"), &[]).is_ok());
    }

    #[test]
    fn a_date_field_shows_and_refuses_any_text(text in any_text()) {
        let mut typist = Typist::new(|| DateField::new(None));
        typist.click(0.3);
        typist.enter(&format!("{text}?"));
        typist.press(Key::Enter, Modifiers::empty());
        prop_assert!(typist.screen.view.state.refusal.is_some());
    }

    #[test]
    fn an_editor_outlives_any_keys_in_any_text_and_then_takes_any_other(
        is_multiline: bool,
        text in any_text(),
        clicks in proptest::collection::vec(0.01f32..0.99, 1..3),
        keys in proptest::collection::vec(any_key(), 0..8),
        other in any_text(),
    ) {
        let mut typist = Typist::new(|| editor(is_multiline, &text));
        for fraction in clicks {
            typist.click(fraction);
        }
        for (key, held) in keys {
            typist.press(key, held);
        }
        typist.press(Key::Char('a'), Modifiers::CTRL);
        typist.press(Key::Backspace, Modifiers::empty());
        typist.enter(&other);
        prop_assert_eq!(typist.text(), other);
    }
}
