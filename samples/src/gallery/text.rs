//! The page with styled labels, and an image that their links change.

use dacapo::widgets::*;
use dacapo::{Extent, Handle, Layout, Ui};

use super::Gallery;

const WIDTH: u32 = 240;
const HEIGHT: u32 = 150;

/// The colours of a landscape.
struct Light {
    zenith: [f32; 3],
    horizon: [f32; 3],
    sun: [f32; 3],
    hills: [f32; 3],
}

const NOON: Light = Light {
    zenith: [70.0, 140.0, 225.0],
    horizon: [205.0, 230.0, 250.0],
    sun: [255.0, 245.0, 190.0],
    hills: [60.0, 135.0, 85.0],
};

const DUSK: Light = Light {
    zenith: [55.0, 45.0, 110.0],
    horizon: [250.0, 150.0, 90.0],
    sun: [255.0, 205.0, 120.0],
    hills: [35.0, 40.0, 65.0],
};

pub(super) fn fill(ui: &mut Ui<Gallery>, page: Handle<Page>) {
    ui.add(page, "Heading", Label::heading("Text and images"));
    ui.add(page, "Styles", styles());
    ui.add(
        page,
        "Scripts",
        Label::new("Ελληνικά, русский, עברית, العربية"),
    );
    let long = "This line does not wrap, so its end is cut off where its room ends.";
    let long = ui.add(page, "Long", Label::new(long).without_wrapping());
    ui.set_size(long, Extent::Fixed(300.0), Extent::Natural);

    let row = ui.layout(page, Layout::row());
    let view = ui.add(row, "View", Image::new(landscape(&NOON), "Hills at noon"));
    let caption = ui.add(row, "Caption", caption());
    ui.set_size(caption, Extent::Fixed(260.0), Extent::Natural);
    ui.on(caption, move |gallery, ui, link: &LinkActivated| {
        let light = if link.key == "dusk" { &DUSK } else { &NOON };
        ui[view].set_bitmap(landscape(light));
        ui[view].set_description(format!("Hills at {}", link.key));
        gallery.note(ui, caption.id(), link.key.clone());
    });
}

fn styles() -> Label {
    let styled = [
        TextSpan::new("Bold").bold(),
        TextSpan::new("italic").italic(),
        TextSpan::new("underlined").underlined(),
        TextSpan::new("struck out").struck_out(),
        TextSpan::new("muted").with_tone(TextTone::Muted),
        TextSpan::new("a warning").with_tone(TextTone::Warning),
        TextSpan::new("a danger").bold().with_tone(TextTone::Danger),
    ];
    let mut spans = Vec::new();
    for span in styled {
        spans.extend([span, TextSpan::new(", ")]);
    }
    spans.push(TextSpan::new("and plain."));
    Label::rich(spans)
}

fn caption() -> Label {
    Label::rich([
        TextSpan::new("A paragraph wraps, and so do its links. See the hills "),
        TextSpan::link("dusk", "as the sun goes down behind them"),
        TextSpan::new(", or "),
        TextSpan::link("noon", "at noon"),
        TextSpan::new("."),
    ])
}

fn landscape(light: &Light) -> Bitmap {
    let mut rgba = Vec::new();
    for y in 0..HEIGHT {
        for x in 0..WIDTH {
            let [red, green, blue] = colour_at(light, x as f32, y as f32);
            rgba.extend([red as u8, green as u8, blue as u8, u8::MAX]);
        }
    }
    Bitmap::from_rgba(WIDTH, HEIGHT, rgba).expect("there are four bytes for each pixel")
}

/// It has no sine, whose last digit differs between systems and would change the image's digest.
fn colour_at(light: &Light, x: f32, y: f32) -> [f32; 3] {
    let square = |value: f32| value * value;
    let sky = blend(light.zenith, light.horizon, y / 110.0);
    let from_sun = (square(x - 135.0) + square(y - 72.0)).sqrt();
    let left_hill = 88.0 + square(x - 60.0) / 220.0;
    let right_hill = 100.0 + square(x - 195.0) / 260.0;
    let with_sun = blend(sky, light.sun, 20.0 - from_sun);
    blend(with_sun, light.hills, y - left_hill.min(right_hill))
}

fn blend(from: [f32; 3], to: [f32; 3], share: f32) -> [f32; 3] {
    let share = share.clamp(0.0, 1.0);
    std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * share)
}
