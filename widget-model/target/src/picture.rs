//! Pictures of windows, and how two differ.

use std::fmt;
use std::ops::Range;

use crate::path::NodePath;

/// A channel may differ by this much before its pixel counts, which absorbs rounding in
/// antialiasing.
const NOISE: u8 = 8;
const BYTES_PER_PIXEL: usize = 4;
const RED: [u8; BYTES_PER_PIXEL] = [255, 0, 0, 255];
/// Stored baselines hold this colour, so it can never change.
const MASK: [u8; BYTES_PER_PIXEL] = [255, 0, 255, 255];
const OUTLINE_WIDTH: u32 = 3;

/// Why a node cannot be drawn.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs)]
pub enum NoPicture {
    #[error("{0} is not in view in any window")]
    NotInView(NodePath),
    #[error("the picture is larger than the limit of 64 million pixels")]
    TooLarge,
    #[error("this application cannot draw pictures")]
    Unsupported,
}

/// A rectangle of pixels, counted from the upper left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub struct Area {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

/// Rows of RGBA pixels. It has at least one.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    width: u32,
    height: u32,
    pixels: Vec<u8>,
    warning: Option<String>,
}

/// How a picture differs from another of the same size.
pub struct Difference {
    /// The share of the pixels that differ, in per cent.
    pub percent: f64,
    /// How many they are.
    pub pixels: usize,
    /// Those pixels in red, over a pale copy of the rest.
    pub picture: Picture,
}

impl Picture {
    /// The picture with these bytes: four for each pixel, row after row.
    pub fn new(width: u32, height: u32, pixels: Vec<u8>) -> Self {
        Self {
            width,
            height,
            pixels,
            warning: None,
        }
    }

    /// Says why another machine might draw it differently, if it might.
    #[must_use]
    pub fn with_warning(self, warning: Option<String>) -> Self {
        Self { warning, ..self }
    }

    /// What [`with_warning`](Self::with_warning) was given.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// The width and the height.
    pub fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    /// The bytes of its pixels.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// `None` if the sizes differ.
    pub fn difference(&self, other: &Self) -> Option<Difference> {
        if self.size() != other.size() {
            return None;
        }
        let own_pixels = self.pixels.chunks_exact(BYTES_PER_PIXEL);
        let other_pixels = other.pixels.chunks_exact(BYTES_PER_PIXEL);
        let total = own_pixels.len();
        let mut differing = 0;
        let mut marked = Vec::with_capacity(self.pixels.len());
        for (own, other) in own_pixels.zip(other_pixels) {
            if own.iter().zip(other).any(|(a, b)| a.abs_diff(*b) > NOISE) {
                differing += 1;
                marked.extend(RED);
            } else {
                // Green alone is near enough to how bright a pixel looks.
                let pale = 192 + own[1] / 4;
                marked.extend([pale, pale, pale, 255]);
            }
        }
        Some(Difference {
            percent: 100.0 * differing as f64 / total as f64,
            pixels: differing,
            picture: Self::new(self.width, self.height, marked),
        })
    }

    /// Paints an area over, so that what is drawn there is not compared.
    pub fn mask(&mut self, area: Area) {
        self.fill(area, MASK);
    }

    /// Draws a red frame just inside an area.
    pub fn outline(&mut self, area: Area) {
        let left = Area {
            width: OUTLINE_WIDTH,
            ..area
        };
        let top = Area {
            height: OUTLINE_WIDTH,
            ..area
        };
        let right = Area {
            x: (area.x + area.width).saturating_sub(OUTLINE_WIDTH),
            ..left
        };
        let bottom = Area {
            y: (area.y + area.height).saturating_sub(OUTLINE_WIDTH),
            ..top
        };
        for edge in [left, top, right, bottom] {
            self.fill(edge, RED);
        }
    }

    /// The part that lies in an area.
    #[must_use]
    pub fn cropped(&self, area: Area) -> Self {
        let rows = self.rows(area);
        let mut pixels = Vec::new();
        for row in &rows {
            pixels.extend_from_slice(&self.pixels[row.clone()]);
        }
        let width = pixels.len() / BYTES_PER_PIXEL / rows.len();
        Self::new(width as u32, rows.len() as u32, pixels)
    }

    fn fill(&mut self, area: Area, colour: [u8; BYTES_PER_PIXEL]) {
        for row in self.rows(area) {
            for pixel in self.pixels[row].chunks_exact_mut(BYTES_PER_PIXEL) {
                pixel.copy_from_slice(&colour);
            }
        }
    }

    /// The bytes of each row of an area, which is cut to the picture and is never empty.
    fn rows(&self, area: Area) -> Vec<Range<usize>> {
        let left = area.x.min(self.width - 1);
        let top = area.y.min(self.height - 1);
        let right = (left + area.width.max(1)).min(self.width);
        let bottom = (top + area.height.max(1)).min(self.height);
        let offset =
            |x: u32, y: u32| BYTES_PER_PIXEL * (y as usize * self.width as usize + x as usize);
        (top..bottom)
            .map(|y| offset(left, y)..offset(right, y))
            .collect()
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a picture of {} by {}", self.width, self.height)
    }
}
