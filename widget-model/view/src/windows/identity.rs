//! How the desktop knows a window's application: by its class and its icon.

use std::env;

use dacapo_model::{Icon, NodeId, Theme, Tree};
use iced::window;
use kurbo::{BezPath, PathEl, RoundedRect, Shape};
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};

use crate::description::WindowSpec;
use crate::style;
use crate::widget_view::Views;

/// In pixels. The desktop scales it down as it needs.
const ICON_SIDE: u32 = 128;
/// The side of the tile, in the units of an [`Icon`], whose square of 24 is in its middle.
const TILE_SIDE: f32 = 32.0;
const TILE_MARGIN: f32 = 4.0;
const TILE_RADIUS: f64 = 6.0;
const STROKE_WIDTH: f32 = 2.0;

/// The settings that give a surface's window its class and its icon.
pub(super) fn settings(tree: &Tree, views: Views, surface: NodeId) -> window::Settings {
    // What it does not set, it has from its owners, or else from the application's other windows.
    let relatives = tree.lineage(surface).chain(tree.surfaces());
    let specs: Vec<WindowSpec<'_>> = relatives
        .filter_map(|id| views.window_of(&tree[id]))
        .collect();
    let class = match specs.iter().find_map(|spec| spec.class) {
        Some(class) => class.to_owned(),
        None => program_name(),
    };
    window::Settings {
        icon: specs.iter().find_map(|spec| spec.icon).and_then(tile),
        // The windowing system takes a C string.
        platform_specific: with_class(class.replace('\0', " ")),
        ..Default::default()
    }
}

#[cfg(target_os = "linux")]
fn with_class(application_id: String) -> window::settings::PlatformSpecific {
    window::settings::PlatformSpecific {
        application_id,
        ..Default::default()
    }
}

#[cfg(not(target_os = "linux"))]
fn with_class(_: String) -> window::settings::PlatformSpecific {
    Default::default()
}

fn program_name() -> String {
    let path = env::current_exe().unwrap_or_default();
    match path.file_name() {
        Some(name) => name.to_string_lossy().into_owned(),
        None => "dacapo".to_owned(),
    }
}

/// The drawing on a tile of the accent colour, which shows on a light panel and on a dark one.
fn tile(icon: Icon) -> Option<window::Icon> {
    let colours = style::colours(&style::theme(Theme::Light));
    let mut pixmap = Pixmap::new(ICON_SIDE, ICON_SIDE)?;
    let scale = ICON_SIDE as f32 / TILE_SIDE;
    let whole = Transform::from_scale(scale, scale);

    let side = f64::from(TILE_SIDE);
    let face = RoundedRect::new(0.0, 0.0, side, side, TILE_RADIUS).to_path(0.01);
    let accent = paint(colours.accent);
    pixmap.fill_path(&path(face)?, &accent, FillRule::Winding, whole, None);

    let drawing = path(BezPath::from_svg(icon.path()).ok()?)?;
    let stroke = Stroke {
        width: STROKE_WIDTH,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..Default::default()
    };
    let inset = whole.pre_translate(TILE_MARGIN, TILE_MARGIN);
    pixmap.stroke_path(&drawing, &paint(colours.on_accent), &stroke, inset, None);

    let pixels = pixmap.pixels().iter().map(|pixel| pixel.demultiply());
    let rgba = pixels.flat_map(|it| [it.red(), it.green(), it.blue(), it.alpha()]);
    window::icon::from_rgba(rgba.collect(), ICON_SIDE, ICON_SIDE).ok()
}

fn paint(colour: iced::Color) -> Paint<'static> {
    let [red, green, blue, alpha] = colour.into_rgba8();
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

/// `None` if it is empty.
fn path(outline: BezPath) -> Option<tiny_skia::Path> {
    let mut builder = PathBuilder::new();
    for element in outline {
        match element {
            PathEl::MoveTo(p) => builder.move_to(p.x as f32, p.y as f32),
            PathEl::LineTo(p) => builder.line_to(p.x as f32, p.y as f32),
            PathEl::QuadTo(a, p) => builder.quad_to(a.x as f32, a.y as f32, p.x as f32, p.y as f32),
            PathEl::CurveTo(a, b, p) => builder.cubic_to(
                a.x as f32, a.y as f32, b.x as f32, b.y as f32, p.x as f32, p.y as f32,
            ),
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish()
}
