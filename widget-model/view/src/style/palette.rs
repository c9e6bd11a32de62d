//! The two themes, and their colours.

use std::sync::LazyLock;

use dacapo_model::Theme as ModelTheme;
use dacapo_model::widgets::TextTone;
use iced::theme::Palette;
use iced::{Color, Theme, color};

pub(crate) struct Colours {
    pub(crate) window: Color,
    /// Menu bars, toolbars and status bars.
    pub(crate) chrome: Color,
    /// Editors, lists, viewers and popups.
    pub(crate) field: Color,
    pub(crate) button: Color,
    pub(crate) hover: Color,
    /// Separators, and the edges of what is disabled.
    pub(crate) line: Color,
    /// The edges of controls.
    pub(crate) outline: Color,
    pub(crate) text: Color,
    pub(crate) muted: Color,
    pub(crate) disabled: Color,
    pub(crate) accent: Color,
    pub(crate) on_accent: Color,
    pub(crate) selection: Color,
    pub(crate) warning: Color,
    pub(crate) danger: Color,
    pub(crate) success: Color,
}

impl Colours {
    /// `None` for plain text, which has the colour of the text around it.
    pub(crate) fn of_tone(&self, tone: TextTone) -> Option<Color> {
        match tone {
            TextTone::Muted => Some(self.muted),
            TextTone::Accent => Some(self.accent),
            TextTone::Warning => Some(self.warning),
            TextTone::Danger => Some(self.danger),
            TextTone::Success => Some(self.success),
            _ => None,
        }
    }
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
    success: color!(0x1a7f37),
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
    success: color!(0x56d364),
};

const SUCCESS: Color = color!(0x2e9e5b);

/// iced's theme for the one that an application asks for.
pub(crate) fn theme(wanted: ModelTheme) -> Theme {
    // Making a theme derives a whole extended palette, and this is asked for at every frame.
    static LIGHT_THEME: LazyLock<Theme> = LazyLock::new(|| custom_theme("Light", &LIGHT));
    static DARK_THEME: LazyLock<Theme> = LazyLock::new(|| custom_theme("Dark", &DARK));
    static PREFERS_DARK: LazyLock<bool> = LazyLock::new(|| {
        std::env::var("DACAPO_THEME").is_ok_and(|name| name.trim().eq_ignore_ascii_case("dark"))
    });
    let is_dark = wanted == ModelTheme::Dark || (wanted == ModelTheme::Automatic && *PREFERS_DARK);
    if is_dark {
        DARK_THEME.clone()
    } else {
        LIGHT_THEME.clone()
    }
}

/// The colours that go with a [`theme`].
pub(crate) fn colours(theme: &Theme) -> &'static Colours {
    if theme.extended_palette().is_dark {
        &DARK
    } else {
        &LIGHT
    }
}

fn custom_theme(name: &'static str, colours: &Colours) -> Theme {
    let palette = Palette {
        background: colours.window,
        text: colours.text,
        primary: colours.accent,
        success: SUCCESS,
        warning: colours.warning,
        danger: colours.danger,
    };
    Theme::custom(name, palette)
}
