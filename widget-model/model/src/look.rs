//! Icons and themes. Neither ever enters a record.

/// A line drawing on a square of 24 by 24, stroked in the colour of the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Icon(&'static str);

impl Icon {
    /// The icon with this SVG path data, such as `M4 20 L20 4`.
    pub const fn new(path: &'static str) -> Self {
        Self(path)
    }

    /// The SVG path data.
    #[doc(hidden)]
    pub fn path(self) -> &'static str {
        self.0
    }
}

/// The colours of all the application's windows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theme {
    /// Dark if `DACAPO_THEME` is `dark`, otherwise light.
    #[default]
    Automatic,
    /// Dark text on light surfaces.
    Light,
    /// Light text on dark surfaces.
    Dark,
}
