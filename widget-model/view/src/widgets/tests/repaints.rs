//! A window that is painted frame after frame looks as it would if it were painted afresh.

use dacapo_model::widgets::*;
use dacapo_model::{App, Application, Extent, Icon, Layout, Settings, Ui};
use proptest::prelude::*;

use crate::Screen;
use crate::app_view::AppView;
use crate::painter::Painter;
use crate::recipient::InputCollector;
use crate::text::any_text::seeded;

/// Their glyphs reach past their boxes, to each side.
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
    let window = ui.add(ui.application(), "W", Window::new("W").with_size(760, 360));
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
    screen.paint_changes(&app);

    let mut most = 0;
    for (change, text) in steps {
        app.update(|_, ui| changes[change % changes.len()](ui, text));
        screen.paint_changes(&app);
        let size = screen.size(&InputCollector::new(&app), surface);
        let mut afresh = Painter::default();
        afresh.paint(surface, size, &mut screen.renderer);
        let pairs = screen
            .painter
            .pixels(surface)
            .iter()
            .zip(afresh.pixels(surface));
        most = most.max(pairs.filter(|(kept, fresh)| kept != fresh).count());
    }
    most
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
