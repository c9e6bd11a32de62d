//! A window that is painted frame after frame looks as it would if it were painted afresh.

use dacapo_model::widgets::*;
use dacapo_model::{App, Application, Extent, Icon, Layout, Settings, Ui};
use iced::advanced::graphics::{Viewport, damage};
use iced::{Color, Rectangle, Size};
use iced_tiny_skia::{Layer, Renderer};
use proptest::prelude::*;
use tiny_skia::{Mask, Pixmap};

use crate::Screen;
use crate::app_view::AppView;
use crate::recipient::InputCollector;
use crate::software::Software;
use crate::text::any_text::seeded;

/// Their glyphs reach past their boxes, to each side.
const SIZE: Size<u32> = Size::new(760, 360);
const TEXTS: [&str; 5] = [
    "",
    "jiff",
    "Ẫ\u{302}\u{302}\u{302}",
    "two\nlines",
    "שלום Ťf",
];

type Change = Box<dyn Fn(&mut Ui<()>, &str)>;

/// Gives the ways in which the window can change.
fn build(ui: &mut Ui<()>) -> Vec<Change> {
    let window = ui.add(
        ui.application(),
        "W",
        Window::new("W").with_size(SIZE.width, SIZE.height),
    );
    let label = ui.add(window, "Label", Label::new(""));
    let row = ui.layout(window, Layout::row());
    let rich = ui.add(row, "Rich", Label::new(""));
    let button = PushButton::new("").with_icon(Icon::new("M4 12 H20"));
    let button = ui.add(row, "Button", button);
    let image = ui.add(row, "Image", Image::new(None, ""));
    let spinner = ui.add(window, "Spinner", Spinner::new(0.0..=9.0, 1.0));
    let editor = ui.add(window, "Editor", Editor::new(""));
    let list = ui.add(window, "List", List::new(["Top"]));
    ui.set_size(list, Extent::Fill, Extent::Fixed(60.0));
    vec![
        Box::new(move |ui, text| ui[label].set_text(text)),
        Box::new(move |ui, text| ui[rich].set_spans([TextSpan::link("k", text).bold().italic()])),
        Box::new(move |ui, text| ui[button].set_text(text)),
        Box::new(move |ui, text| ui[editor].set_text(text)),
        Box::new(move |ui, text| ui[list] = List::new([text])),
        Box::new(move |ui, text| ui.set_visible(spinner, text.is_ascii())),
        Box::new(move |ui, text| {
            let side = text.len() as u32;
            let grey = vec![128; 4 * text.len() * text.len()];
            ui[image].set_bitmap(Bitmap::from_rgba(side, side, grey).ok());
        }),
    ]
}

/// The most pixels in which any frame differs from the same frame on a blank window.
fn stale_pixels(view: AppView, steps: &[(usize, &str)]) -> usize {
    let mut changes = Vec::new();
    let mut app = App::new(Settings::none(), |ui| changes = build(ui));
    let surface = app.tree().surfaces().next().unwrap();
    let mut screen = Screen::default();
    screen.view = view;
    let mut window = Canvas::new();

    let mut most = 0;
    for step in [None].into_iter().chain(steps.iter().map(Some)) {
        if let Some((change, text)) = step {
            app.update(|_, ui| changes[change % changes.len()](ui, text));
        }
        let recipient = InputCollector::new(&app);
        screen.sync(&recipient);
        let size = screen.size(&recipient, surface);
        let theme = crate::style::theme(dacapo_model::Theme::Light);
        screen.lay_out(&recipient, surface, size, |window| window.draw(&theme));

        let renderer = screen.renderer.software().unwrap();
        let mut afresh = Canvas::new();
        afresh.paint(renderer);
        window.paint(renderer);
        let pairs = window.pixels.pixels().iter().zip(afresh.pixels.pixels());
        most = most.max(pairs.filter(|(kept, fresh)| kept != fresh).count());
    }
    most
}

/// A window's pixels, painted as iced's compositor does.
struct Canvas {
    pixels: Pixmap,
    layers: Vec<Layer>,
}

impl Canvas {
    fn new() -> Self {
        Self {
            pixels: Pixmap::new(SIZE.width, SIZE.height).unwrap(),
            layers: Vec::new(),
        }
    }

    fn paint(&mut self, renderer: &mut Renderer) {
        let viewport = Viewport::with_physical_size(SIZE, 1.0);
        let window = Rectangle::with_size(viewport.logical_size());
        let bounds = |layer: &Layer| vec![layer.bounds];
        let changed = damage::diff(&self.layers, renderer.layers(), bounds, Layer::damage);
        self.layers = renderer.layers().to_vec();
        renderer.draw(
            &mut self.pixels.as_mut(),
            &mut Mask::new(SIZE.width, SIZE.height).unwrap(),
            &viewport,
            &damage::group(changed, window),
            Color::WHITE,
        );
    }
}

#[test]
fn what_a_label_pushes_down_leaves_nothing_behind() {
    let steps = ["two\nlines", "jiff", "\n\n\n\nfive", "", TEXTS[2], ""].map(|text| (0, text));
    assert_eq!(stale_pixels(AppView::for_real_windows(), &steps), 0);
    // Once iced gets this right, windows may no longer need to be painted whole.
    assert_ne!(stale_pixels(AppView::default(), &steps), 0);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn no_changes_leave_a_pixel_behind(
        steps in proptest::collection::vec((0..64usize, proptest::sample::select(&TEXTS[..])), 8),
    ) {
        prop_assert_eq!(stale_pixels(AppView::for_real_windows(), &steps), 0);
    }
}
