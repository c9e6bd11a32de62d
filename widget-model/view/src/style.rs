//! The two themes, and how each kind of control wears them.

use std::sync::LazyLock;

use dacapo_model::Theme as Wanted;
use iced::advanced::text;
use iced::widget::{
    button, checkbox, container, progress_bar, radio, rule, scrollable, slider, text_editor,
    text_input,
};
use iced::{Border, Color, Font, Size, Theme, alignment, border, color};

pub(crate) const FONT: Font = Font::with_name("Fira Sans");
pub(crate) const TEXT_SIZE: f32 = 14.0;
pub(crate) const BUTTON_PADDING: [u16; 2] = [6, 14];
pub(crate) const RADIUS: f32 = 5.0;

pub(crate) struct Colours {
    pub(crate) window: Color,
    /// Menu bars, toolbars and status bars.
    pub(crate) chrome: Color,
    /// Editors, lists, viewers and popups.
    pub(crate) field: Color,
    pub(crate) button: Color,
    pub(crate) hover: Color,
    pub(crate) line: Color,
    pub(crate) outline: Color,
    pub(crate) text: Color,
    pub(crate) muted: Color,
    pub(crate) disabled: Color,
    pub(crate) accent: Color,
    pub(crate) on_accent: Color,
    pub(crate) selection: Color,
    pub(crate) warning: Color,
    pub(crate) danger: Color,
}

const LIGHT: Colours = Colours {
    window: color!(0xf4f5f7),
    chrome: color!(0xfbfbfc),
    field: color!(0xffffff),
    button: color!(0xffffff),
    hover: color!(0xe9ebef),
    line: color!(0xdfe2e7),
    outline: color!(0xc3c8d0),
    text: color!(0x1d2129),
    muted: color!(0x626b7a),
    disabled: color!(0xa3a9b4),
    accent: color!(0x2563d9),
    on_accent: color!(0xffffff),
    selection: color!(0xd7e5fc),
    warning: color!(0xb86e00),
    danger: color!(0xd12f2f),
};

const DARK: Colours = Colours {
    window: color!(0x25282e),
    chrome: color!(0x2c3037),
    field: color!(0x1b1d22),
    button: color!(0x363b44),
    hover: color!(0x424853),
    line: color!(0x3a3f48),
    outline: color!(0x535a67),
    text: color!(0xe6e8ec),
    muted: color!(0x9ea6b4),
    disabled: color!(0x6b7280),
    accent: color!(0x6ba3ff),
    on_accent: color!(0x0e1726),
    selection: color!(0x2b4470),
    warning: color!(0xf0b045),
    danger: color!(0xff7570),
};

pub(crate) fn theme(wanted: Wanted) -> Theme {
    static THEMES: LazyLock<[Theme; 2]> = LazyLock::new(|| {
        [("Light", &LIGHT), ("Dark", &DARK)].map(|(name, c)| {
            let Colours {
                window: background,
                text,
                accent: primary,
                warning,
                danger,
                ..
            } = *c;
            Theme::custom(
                name,
                iced::theme::Palette {
                    background,
                    text,
                    primary,
                    success: color!(0x2e9e5b),
                    warning,
                    danger,
                },
            )
        })
    });
    static PREFERS_DARK: LazyLock<bool> = LazyLock::new(|| {
        std::env::var("DACAPO_THEME").is_ok_and(|name| name.trim().eq_ignore_ascii_case("dark"))
    });
    let is_dark = wanted == Wanted::Dark || wanted == Wanted::Automatic && *PREFERS_DARK;
    THEMES[usize::from(is_dark)].clone()
}

pub(crate) fn colours(theme: &Theme) -> &'static Colours {
    if theme.extended_palette().is_dark {
        &DARK
    } else {
        &LIGHT
    }
}

/// One line of text that does not wrap.
pub(crate) fn line<T>(content: T) -> text::Text<T> {
    text::Text {
        content,
        bounds: Size::new(f32::INFINITY, 2.0 * TEXT_SIZE),
        size: TEXT_SIZE.into(),
        line_height: text::LineHeight::default(),
        font: FONT,
        align_x: text::Alignment::Left,
        align_y: alignment::Vertical::Center,
        shaping: text::Shaping::default(),
        wrapping: text::Wrapping::None,
    }
}

pub(crate) fn outline(colour: Color) -> Border {
    border::rounded(RADIUS).width(1).color(colour)
}

/// The ways that a button can look.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Face {
    Plain,
    /// The one that Enter presses.
    Primary,
    /// No border until the pointer is on it.
    Flat,
    /// Flat, and lit: a tool that is down, or a menu that is open.
    Lit,
    /// Only its contents.
    Bare,
}

pub(crate) fn button_look(face: Face) -> impl Fn(&Theme, button::Status) -> button::Style {
    use button::Status::{Active, Disabled, Hovered, Pressed};
    move |theme, status| {
        let c = colours(theme);
        let (background, text) = match (face, status) {
            (Face::Plain | Face::Primary, Disabled) => (Some(c.window), c.disabled),
            (Face::Lit, Disabled) => (Some(c.hover), c.disabled),
            (_, Disabled) => (None, c.disabled),
            (Face::Primary, Active) => (Some(c.accent), c.on_accent),
            (Face::Primary, _) => (Some(c.accent.scale_alpha(0.85)), c.on_accent),
            (Face::Lit, _) => (Some(c.selection), c.text),
            (Face::Bare, _) | (Face::Flat, Active) => (None, c.text),
            (Face::Plain, Active) => (Some(c.button), c.text),
            (_, Hovered) => (Some(c.hover), c.text),
            (_, Pressed) => (Some(c.selection), c.text),
        };
        let border = match (face, status) {
            (Face::Plain | Face::Primary, Disabled) => outline(c.line),
            (Face::Plain, _) => outline(c.outline),
            _ => border::rounded(RADIUS),
        };
        button::Style {
            background: background.map(Into::into),
            text_color: text,
            border,
            ..Default::default()
        }
    }
}

pub(crate) fn checkbox_look(theme: &Theme, status: checkbox::Status) -> checkbox::Style {
    use checkbox::Status::{Active, Disabled, Hovered};
    let c = colours(theme);
    let (background, edge, text) = match status {
        Disabled { is_checked } => (
            if is_checked { c.disabled } else { c.window },
            c.line,
            c.disabled,
        ),
        Active { is_checked: true } | Hovered { is_checked: true } => (c.accent, c.accent, c.text),
        Active { .. } => (c.field, c.outline, c.text),
        Hovered { .. } => (c.field, c.accent, c.text),
    };
    let border = outline(edge).rounded(4);
    checkbox::Style {
        background: background.into(),
        icon_color: c.on_accent,
        border,
        text_color: Some(text),
    }
}

pub(crate) fn radio_look(is_enabled: bool) -> impl Fn(&Theme, radio::Status) -> radio::Style {
    move |theme, status| {
        let c = colours(theme);
        let is_plain = matches!(status, radio::Status::Active { is_selected: false });
        let (background, dot_color, border_color, text) = match is_enabled {
            true => (
                c.field,
                c.accent,
                if is_plain { c.outline } else { c.accent },
                c.text,
            ),
            false => (c.window, c.disabled, c.line, c.disabled),
        };
        radio::Style {
            background: background.into(),
            dot_color,
            border_width: 1.0,
            border_color,
            text_color: Some(text),
        }
    }
}

pub(crate) fn field_look(theme: &Theme, status: text_input::Status) -> text_input::Style {
    let c = colours(theme);
    let (background, edge, value) = match status {
        text_input::Status::Disabled => (c.window, c.line, c.disabled),
        text_input::Status::Focused { .. } => (c.field, c.accent, c.text),
        _ => (c.field, c.outline, c.text),
    };
    let (placeholder, selection) = (c.disabled, c.selection);
    text_input::Style {
        background: background.into(),
        border: outline(edge),
        icon: c.muted,
        placeholder,
        value,
        selection,
    }
}

pub(crate) fn area_look(
    is_enabled: bool,
) -> impl Fn(&Theme, text_editor::Status) -> text_editor::Style {
    move |theme, status| {
        let status = match status {
            _ if !is_enabled => text_input::Status::Disabled,
            text_editor::Status::Focused { is_hovered } => {
                text_input::Status::Focused { is_hovered }
            }
            _ => text_input::Status::Active,
        };
        let text_input::Style {
            background,
            border,
            placeholder,
            value,
            selection,
            ..
        } = field_look(theme, status);
        text_editor::Style {
            background,
            border,
            placeholder,
            value,
            selection,
        }
    }
}

pub(crate) fn slider_look(is_enabled: bool) -> impl Fn(&Theme, slider::Status) -> slider::Style {
    move |theme, _| {
        let c = colours(theme);
        let ink = if is_enabled { c.accent } else { c.disabled };
        slider::Style {
            rail: slider::Rail {
                backgrounds: (ink.into(), c.outline.into()),
                width: 4.0,
                border: border::rounded(2),
            },
            handle: slider::Handle {
                shape: slider::HandleShape::Circle { radius: 8.0 },
                background: c.field.into(),
                border_width: 2.0,
                border_color: ink,
            },
        }
    }
}

pub(crate) fn progress_look(theme: &Theme) -> progress_bar::Style {
    let c = colours(theme);
    progress_bar::Style {
        background: c.line.into(),
        bar: c.accent.into(),
        border: border::rounded(4),
    }
}

pub(crate) fn rule(theme: &Theme) -> rule::Style {
    rule::Style {
        color: colours(theme).line,
        ..rule::default(theme)
    }
}

pub(crate) fn scroll_look(theme: &Theme, status: scrollable::Status) -> scrollable::Style {
    let mut style = scrollable::default(theme, status);
    style.vertical_rail.background = None;
    style.vertical_rail.scroller.background = colours(theme).outline.into();
    style.vertical_rail.scroller.border = border::rounded(3);
    style
}

pub(crate) fn chrome(theme: &Theme) -> container::Style {
    container::background(colours(theme).chrome)
}

pub(crate) fn frame(theme: &Theme) -> container::Style {
    chrome(theme).border(outline(colours(theme).line))
}

pub(crate) fn popup(theme: &Theme) -> container::Style {
    chrome(theme)
        .border(outline(colours(theme).outline))
        .color(colours(theme).text)
}
