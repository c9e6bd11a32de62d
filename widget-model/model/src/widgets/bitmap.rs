//! The pixels of an image.

use std::fmt;
use std::io::Cursor;
use std::sync::{Arc, OnceLock};

use png::{ColorType, Transformations};

const BYTES_PER_PIXEL: usize = 4;
const LONGEST_SIDE: u32 = 16_384;
const MOST_PIXELS: u64 = 64_000_000;
const OPAQUE: u8 = u8::MAX;

/// The pixels that an [`Image`](super::Image) shows. A clone shares them.
#[derive(Clone)]
pub struct Bitmap(Arc<Pixels>);

struct Pixels {
    width: u32,
    height: u32,
    rgba: Vec<u8>,
    /// Only effects and checkpoints ask for it.
    checksum: OnceLock<u32>,
}

/// Why some data make no [`Bitmap`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BitmapError {
    /// The file is no PNG, or is damaged.
    #[error("cannot read the image as a PNG: {reason}")]
    #[non_exhaustive]
    Unreadable {
        /// What the decoder found wrong.
        reason: String,
    },
    /// The image has no pixels, or too many.
    #[error(
        "an image cannot be {width} by {height} pixels: \
         each side is from 1 to {LONGEST_SIDE}, with at most 64 million pixels in all"
    )]
    #[non_exhaustive]
    Size {
        /// Its width, in pixels.
        width: u32,
        /// Its height, in pixels.
        height: u32,
    },
    /// The bytes are not four for each pixel.
    #[error("an image of that size has {expected} bytes of RGBA, and not {found}")]
    #[non_exhaustive]
    Length {
        /// How many bytes the size calls for.
        expected: usize,
        /// How many were given.
        found: usize,
    },
}

impl Bitmap {
    /// Decodes a PNG file's contents. Of an animated one, it takes the still image.
    pub fn from_png(file: &[u8]) -> Result<Self, BitmapError> {
        let unreadable = |error: png::DecodingError| BitmapError::Unreadable {
            reason: error.to_string(),
        };
        let mut decoder = png::Decoder::new(Cursor::new(file));
        decoder.set_transformations(Transformations::normalize_to_color8());
        // Before any room is taken, as a few bytes can claim any size.
        let (width, height) = decoder.read_header_info().map_err(unreadable)?.size();
        let mut samples = vec![0; byte_count(width, height)?];

        let mut reader = decoder.read_info().map_err(unreadable)?;
        let frame = reader.next_frame(&mut samples).map_err(unreadable)?;
        samples.truncate(frame.buffer_size());
        let rgba = to_rgba(samples, frame.color_type);
        Self::from_rgba(frame.width, frame.height, rgba)
    }

    /// Takes red, green, blue and straight alpha for each pixel, row after row from the top.
    pub fn from_rgba(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self, BitmapError> {
        let expected = byte_count(width, height)?;
        let found = rgba.len();
        if found != expected {
            return Err(BitmapError::Length { expected, found });
        }
        Ok(Self(Arc::new(Pixels {
            width,
            height,
            rgba,
            checksum: OnceLock::new(),
        })))
    }

    /// The width and the height.
    pub fn size(&self) -> (u32, u32) {
        (self.0.width, self.0.height)
    }

    /// The pixels, as [`from_rgba`](Self::from_rgba) takes them.
    pub fn rgba(&self) -> &[u8] {
        &self.0.rgba
    }

    /// Whether one is a clone of the other.
    #[doc(hidden)]
    pub fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// What a baseline holds, so it can never change. It is of the pixels and not of their file,
    /// which another encoder would write differently.
    pub(super) fn digest(&self) -> String {
        let (width, height) = self.size();
        let checksum = self.0.checksum.get_or_init(|| crc32fast::hash(self.rgba()));
        format!("{width}x{height} crc32:{checksum:08x}")
    }
}

impl fmt::Debug for Bitmap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bitmap({})", self.digest())
    }
}

fn byte_count(width: u32, height: u32) -> Result<usize, BitmapError> {
    let is_possible = |side: u32| (1..=LONGEST_SIDE).contains(&side);
    let pixels = u64::from(width) * u64::from(height);
    if !is_possible(width) || !is_possible(height) || pixels > MOST_PIXELS {
        return Err(BitmapError::Size { width, height });
    }
    Ok(pixels as usize * BYTES_PER_PIXEL)
}

/// The samples have 8 bits, and are no indices into a palette.
fn to_rgba(samples: Vec<u8>, colour_type: ColorType) -> Vec<u8> {
    let widen: fn(&[u8]) -> [u8; BYTES_PER_PIXEL] = match colour_type {
        ColorType::Rgba => return samples,
        ColorType::Rgb => |pixel| [pixel[0], pixel[1], pixel[2], OPAQUE],
        ColorType::GrayscaleAlpha => |pixel| [pixel[0], pixel[0], pixel[0], pixel[1]],
        ColorType::Grayscale | ColorType::Indexed => |pixel| [pixel[0], pixel[0], pixel[0], OPAQUE],
    };
    let pixels = samples.chunks_exact(colour_type.samples());
    pixels.flat_map(widen).collect()
}

#[cfg(test)]
mod tests {
    use png::BitDepth;

    use super::*;

    /// A file of one pixel.
    fn png_of(colour_type: ColorType, depth: BitDepth, samples: &[u8]) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 1, 1);
        encoder.set_color(colour_type);
        encoder.set_depth(depth);
        if colour_type == ColorType::Indexed {
            encoder.set_palette(vec![0, 0, 0, 7, 8, 9]);
            encoder.set_trns(vec![0, 5]);
        }
        let mut writer = encoder.write_header().unwrap();
        writer.write_image_data(samples).unwrap();
        writer.finish().unwrap();
        file
    }

    #[test]
    fn every_kind_of_png_becomes_rgba() {
        use {BitDepth::*, ColorType::*};
        let cases: [(_, _, &[u8], _); 6] = [
            (Rgba, Eight, &[1, 2, 3, 4], [1, 2, 3, 4]),
            (Rgba, Sixteen, &[1, 0, 2, 0, 3, 0, 4, 0], [1, 2, 3, 4]),
            (Rgb, Eight, &[1, 2, 3], [1, 2, 3, 255]),
            (GrayscaleAlpha, Eight, &[9, 4], [9, 9, 9, 4]),
            (Grayscale, One, &[0x80], [255, 255, 255, 255]),
            (Indexed, Eight, &[1], [7, 8, 9, 5]),
        ];
        for (colour_type, depth, samples, rgba) in cases {
            let bitmap = Bitmap::from_png(&png_of(colour_type, depth, samples));
            assert_eq!(bitmap.unwrap().rgba(), rgba, "{colour_type:?}");
        }
    }

    #[test]
    fn a_damaged_file_is_an_error_or_the_same_pixels() {
        let file = png_of(ColorType::Rgb, BitDepth::Eight, &[1, 2, 3]);
        for place in 0..file.len() {
            let mut flipped = file.clone();
            flipped[place] ^= 0x55;
            for damaged in [&file[..place], &flipped] {
                match Bitmap::from_png(damaged) {
                    Ok(bitmap) => assert_eq!(bitmap.rgba(), [1, 2, 3, 255]),
                    Err(error) => assert!(error.to_string().contains("as a PNG: "), "{error}"),
                }
            }
        }
        assert!(Bitmap::from_png(b"GIF89a and so on").is_err());
    }

    #[test]
    fn a_file_that_claims_a_huge_size_is_refused_by_its_header() {
        let mut file = Vec::new();
        let encoder = png::Encoder::new(&mut file, 16_000, 16_000);
        drop(encoder.write_header().unwrap());
        let error = Bitmap::from_png(&file).unwrap_err();
        assert!(error.to_string().contains("16000 by 16000"), "{error}");
    }

    #[test]
    fn pixels_must_fill_their_size() {
        let error = Bitmap::from_rgba(2, 2, vec![0; 12]).unwrap_err();
        let message = "an image of that size has 16 bytes of RGBA, and not 12";
        assert_eq!(error.to_string(), message);
        assert!(Bitmap::from_rgba(0, 2, Vec::new()).is_err());
    }

    #[test]
    fn the_digest_is_the_size_and_the_standard_checksum() {
        let bitmap = Bitmap::from_rgba(1, 2, b"12345678".to_vec()).unwrap();
        assert_eq!(bitmap.digest(), "1x2 crc32:9ae0daaf");
    }
}
