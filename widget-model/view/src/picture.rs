//! Pictures of windows, and how two differ.

use std::io::Cursor;

use iced::Rectangle;
use png::{BitDepth, ColorType, Transformations};

/// A channel may differ by this much before its pixel counts, which absorbs rounding in antialiasing.
const NOISE: u8 = 8;
const RED: [u8; 4] = [255, 0, 0, 255];
const MASK: [u8; 4] = [255, 0, 255, 255];

/// Why there is no picture.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs)]
pub enum PictureError {
    #[error("{0} is not in view in any window")]
    NotInView(String),
    #[error("the picture is larger than the limit of 64 million pixels")]
    TooLarge,
    #[error("this is not a sound PNG file: {0}")]
    Decoding(#[from] png::DecodingError),
}

/// Rows of RGBA pixels.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    width: u32,
    height: u32,
    pixels: Vec<u8>,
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
    pub(crate) fn new(width: u32, height: u32, pixels: Vec<u8>) -> Self {
        Self {
            width,
            height,
            pixels,
        }
    }

    /// The width and the height.
    pub fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    /// Reads a PNG file of any colour type, as an optimiser may leave it.
    pub fn from_png(bytes: &[u8]) -> Result<Self, PictureError> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder
            .set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
        let mut reader = decoder.read_info()?;
        let mut pixels = vec![
            0;
            reader
                .output_buffer_size()
                .filter(|size| *size <= 256_000_000)
                .ok_or(PictureError::TooLarge)?
        ];
        let frame = reader.next_frame(&mut pixels)?;
        if frame.color_type == ColorType::GrayscaleAlpha {
            pixels = pixels
                .chunks_exact(2)
                .flat_map(|grey| [grey[0], grey[0], grey[0], grey[1]])
                .collect();
        }
        Ok(Self::new(frame.width, frame.height, pixels))
    }

    /// The bytes of a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(ColorType::Rgba);
        encoder.set_depth(BitDepth::Eight);
        let written = encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(&self.pixels));
        written.expect("a picture has as many pixels as its size says, and at least one");
        bytes
    }

    /// `None` if the sizes differ.
    pub fn difference(&self, other: &Self) -> Option<Difference> {
        if self.size() != other.size() {
            return None;
        }
        let mut count = 0;
        let marked = self
            .pixels
            .chunks_exact(4)
            .zip(other.pixels.chunks_exact(4))
            .flat_map(|(a, b)| {
                let differs = a.iter().zip(b).any(|(a, b)| a.abs_diff(*b) > NOISE);
                count += usize::from(differs);
                let pale = 192 + a[1] / 4;
                if differs {
                    RED
                } else {
                    [pale, pale, pale, 255]
                }
            });
        let picture = Self::new(self.width, self.height, marked.collect());
        Some(Difference {
            percent: 100.0 * count as f64 / (self.pixels.len() / 4) as f64,
            pixels: count,
            picture,
        })
    }

    pub(crate) fn mask(&mut self, area: Rectangle<u32>) {
        self.fill(area, MASK);
    }

    pub(crate) fn outline(&mut self, area: Rectangle<u32>) {
        let (right, bottom) = (
            (area.x + area.width).saturating_sub(3),
            (area.y + area.height).saturating_sub(3),
        );
        let (upright, level) = (
            Rectangle { width: 3, ..area },
            Rectangle { height: 3, ..area },
        );
        for edge in [
            upright,
            level,
            Rectangle {
                x: right,
                ..upright
            },
            Rectangle { y: bottom, ..level },
        ] {
            self.fill(edge, RED);
        }
    }

    fn fill(&mut self, area: Rectangle<u32>, colour: [u8; 4]) {
        for row in self.rows(area) {
            self.pixels[row]
                .chunks_exact_mut(4)
                .for_each(|pixel| pixel.copy_from_slice(&colour));
        }
    }

    pub(crate) fn cropped(&self, area: Rectangle<u32>) -> Self {
        let rows = self.rows(area);
        let pixels: Vec<u8> = rows
            .iter()
            .flat_map(|row| &self.pixels[row.clone()])
            .copied()
            .collect();
        Self::new(
            (pixels.len() / 4 / rows.len()) as u32,
            rows.len() as u32,
            pixels,
        )
    }

    /// The bytes of each row of an area, which is cut to the picture and is never empty.
    fn rows(&self, area: Rectangle<u32>) -> Vec<std::ops::Range<usize>> {
        let (left, top) = (area.x.min(self.width - 1), area.y.min(self.height - 1));
        let (right, bottom) = (
            (left + area.width.max(1)).min(self.width),
            (top + area.height.max(1)).min(self.height),
        );
        let at = |x: u32, y: u32| 4 * (y as usize * self.width as usize + x as usize);
        (top..bottom).map(|y| at(left, y)..at(right, y)).collect()
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "a picture of {} by {}", self.width, self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_golden_baseline_opens_with_the_colour_of_its_mask() {
        let mut picture = Picture::new(2, 1, [RED, RED].concat());
        picture.mask(Rectangle {
            x: 1,
            y: 0,
            width: 1,
            height: 1,
        });
        assert_eq!(
            Picture::from_png(include_bytes!("../tests/golden/format-1.png")).unwrap(),
            picture
        );
    }
}
