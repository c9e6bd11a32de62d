//! What is kept in `*.CATSettings`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use dacapo::{SettingsError, Ui};
use serde::{Deserialize, Serialize};

use crate::captions::Language;

/// In pixels.
pub(crate) const LINE_WIDTHS: RangeInclusive<f64> = 0.5..=5.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Level {
    #[default]
    #[serde(alias = "p1")]
    P1,
    /// Adds the View toolbar, and icons in the tree.
    #[serde(alias = "p2")]
    P2,
}

/// `FrameGeneral.CATSettings`.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct General {
    pub(crate) level: Level,
}

/// `Sketcher.CATSettings`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Options {
    pub(crate) grid: f64,
    pub(crate) line_width: f64,
    pub(crate) shows_grid: bool,
    pub(crate) snaps: bool,
    /// A position among the themes of the View menu.
    pub(crate) theme: usize,
    /// Where exports are cached. Empty for no cache.
    pub(crate) cache: String,
    pub(crate) recent: Vec<PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            grid: 5.0,
            line_width: 1.5,
            shows_grid: true,
            snaps: true,
            theme: 0,
            cache: String::new(),
            recent: Vec::new(),
        }
    }
}

/// `Appearance.CATSettings`, which is read once, at the start.
#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Appearance {
    pub(crate) language: Language,
    /// Puts toolbars, and the rows of dialogs, in the opposite order.
    pub(crate) reversed: bool,
    pub(crate) size: (u32, u32),
}

impl Default for Appearance {
    fn default() -> Self {
        Self {
            language: Language::default(),
            reversed: false,
            size: (1100, 720),
        }
    }
}

impl Appearance {
    pub(crate) fn ordered<T>(&self, mut items: Vec<T>) -> Vec<T> {
        if self.reversed {
            items.reverse();
        }
        items
    }
}

#[derive(Clone, Default)]
pub(crate) struct Settings {
    pub(crate) general: General,
    pub(crate) options: Options,
    pub(crate) appearance: Appearance,
    /// Set when the files could not be read, so that the defaults do not replace them.
    is_locked: bool,
}

impl Settings {
    /// The defaults, for when the files cannot be read. They are never saved.
    pub(crate) fn locked() -> Self {
        Self {
            is_locked: true,
            ..Self::default()
        }
    }

    pub(crate) fn load<S: 'static>(ui: &Ui<S>) -> Result<Self, SettingsError> {
        Ok(Self {
            general: ui.settings("FrameGeneral")?,
            options: ui.settings("Sketcher")?,
            appearance: ui.settings("Appearance")?,
            is_locked: false,
        })
    }

    pub(crate) fn save<S: 'static>(&self, ui: &mut Ui<S>) -> Result<(), SettingsError> {
        if self.is_locked {
            return Ok(());
        }
        ui.save_settings("FrameGeneral", &self.general)?;
        ui.save_settings("Sketcher", &self.options)
    }
}
