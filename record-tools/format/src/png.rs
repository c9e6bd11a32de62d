//! Pictures as PNG files, the form in which baselines are stored.

use std::io::Cursor;

use ::png::{BitDepth, ColorType, Decoder, DecodingError, Encoder, Transformations};
use dacapo_target::Picture;

/// 64 million pixels. A file of a few bytes can claim any size, so this is checked first.
const MAX_BYTES: usize = 256_000_000;

/// Why bytes are no picture.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs)]
pub enum DecodeError {
    #[error("the picture is larger than the limit of 64 million pixels")]
    TooLarge,
    #[error("this is not a sound PNG file: {0}")]
    Unsound(#[from] DecodingError),
}

/// The bytes of a PNG file.
pub fn encode(picture: &Picture) -> Vec<u8> {
    let (width, height) = picture.size();
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width, height);
    encoder.set_color(ColorType::Rgba);
    encoder.set_depth(BitDepth::Eight);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(picture.pixels()))
        .expect("a picture has as many pixels as its size says, and at least one");
    bytes
}

/// Reads a PNG file of any colour type, as an optimiser may leave it.
pub fn decode(bytes: &[u8]) -> Result<Picture, DecodeError> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
    let mut reader = decoder.read_info()?;
    let mut pixels = match reader.output_buffer_size() {
        Some(size) if size <= MAX_BYTES => vec![0; size],
        _ => return Err(DecodeError::TooLarge),
    };
    let frame = reader.next_frame(&mut pixels)?;
    // The decoder widens a palette to RGBA, but has no such transformation for grey.
    if frame.color_type == ColorType::GrayscaleAlpha {
        pixels = rgba_from_grey(&pixels);
    }
    Ok(Picture::new(frame.width, frame.height, pixels))
}

fn rgba_from_grey(bytes: &[u8]) -> Vec<u8> {
    let (pixels, _) = bytes.as_chunks();
    pixels
        .iter()
        .flat_map(|&[grey, alpha]| [grey, grey, grey, alpha])
        .collect()
}
