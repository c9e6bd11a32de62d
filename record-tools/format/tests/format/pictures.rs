//! Pictures as PNG files.

use dacapo_format::png::{decode, encode};
use dacapo_target::{Area, Picture};

const GOLDEN_PNG: &[u8] = include_bytes!("../golden/format-1.png");
const RED: [u8; 4] = [255, 0, 0, 255];

#[test]
fn the_golden_baseline_opens_with_the_colour_of_its_mask() {
    let mut picture = Picture::new(2, 1, [RED, RED].concat());
    picture.mask(Area {
        x: 1,
        y: 0,
        width: 1,
        height: 1,
    });
    assert_eq!(decode(GOLDEN_PNG).unwrap(), picture);
}

#[test]
fn a_picture_comes_back_from_its_file() {
    let picture = Picture::new(3, 2, (0..24).collect());
    assert_eq!(decode(&encode(&picture)).unwrap(), picture);
}

#[test]
fn a_grey_file_is_read_as_rgba() {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 1, 1);
    encoder.set_color(png::ColorType::Grayscale);
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&[7]).unwrap();
    writer.finish().unwrap();
    assert_eq!(decode(&file).unwrap().pixels(), [7, 7, 7, 255]);
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let said = decode(&GOLDEN_PNG[..20]).unwrap_err().to_string();
    assert!(said.starts_with("this is not a sound PNG file: "), "{said}");
}
