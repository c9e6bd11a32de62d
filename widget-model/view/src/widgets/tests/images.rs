//! Where an image's pixels end up.

use dacapo_model::Extent;
use dacapo_model::widgets::{Bitmap, Image};
use dacapo_target::Picture;
use iced::mouse::Button;

use super::person::Person;
use crate::Screen;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// Twice as wide as high.
fn bitmap(height: u32, colour_at: impl Fn(u32) -> [u8; 4]) -> Bitmap {
    let row: Vec<u8> = (0..2 * height).flat_map(colour_at).collect();
    Bitmap::from_rgba(2 * height, height, row.repeat(height as usize)).unwrap()
}

fn red_and_blue(height: u32) -> Bitmap {
    bitmap(height, |x| if x < height { RED } else { BLUE })
}

fn drawn(bitmap: Bitmap, width: Extent, height: Extent) -> Picture {
    let person = Person::new(|ui, window| {
        let image = ui.add(window, "It", Image::new(bitmap, "A flag"));
        ui.set_size(image, width, height);
    });
    let picture = Screen::default().picture(&person.app, person.node("It"), &[]);
    picture.unwrap()
}

fn pixel(picture: &Picture, x: u32, y: u32) -> [u8; 4] {
    let (pixels, _) = picture.pixels().as_chunks();
    pixels[(y * picture.size().0 + x) as usize]
}

#[test]
fn at_its_natural_size_it_is_its_own_pixels() {
    let picture = drawn(red_and_blue(8), Extent::Natural, Extent::Natural);
    assert_eq!(picture.pixels(), red_and_blue(8).rgba());
}

#[test]
fn enlarged_or_shrunk_it_keeps_its_proportions_and_reaches_its_corners() {
    for height in [2, 300] {
        let picture = drawn(red_and_blue(height), Extent::Fixed(120.0), Extent::Natural);
        assert_eq!(picture.size(), (120, 60));
        assert_eq!(pixel(&picture, 0, 0), RED);
        assert_eq!(pixel(&picture, 119, 59), BLUE);
    }
}

#[test]
fn it_is_centred_in_a_room_of_another_shape_and_shrinks_to_its_window() {
    let picture = drawn(red_and_blue(8), Extent::Fixed(40.0), Extent::Fixed(40.0));
    let is_red = |y: &u32| pixel(&picture, 0, *y) == RED;
    assert!((0..40).filter(is_red).eq(10..30));

    let picture = drawn(red_and_blue(500), Extent::Natural, Extent::Natural);
    let (width, height) = picture.size();
    assert!(width < 400 && width == 2 * height, "{picture:?}");
}

#[test]
fn shrinking_blends_fine_detail_and_does_not_skip_it() {
    let stripes = bitmap(160, |x| if x % 8 == 0 { RED } else { BLUE });
    let picture = drawn(stripes, Extent::Fixed(20.0), Extent::Natural);
    let [red, ..] = pixel(&picture, 10, 5);
    assert!((24..40).contains(&red), "{red}");
}

#[test]
fn a_click_on_it_leaves_the_focus_alone_and_a_right_click_opens_its_menu() {
    use dacapo_model::widgets::{ContextMenu, MenuItem, PushButton};

    let mut person = Person::new(|ui, window| {
        ui.add(window, "Button", PushButton::new("Button"));
        let image = ui.add(window, "It", Image::new(red_and_blue(20), "A flag"));
        let menu = ui.add(image, "Menu", ContextMenu::new());
        ui.add(menu, "Copy", MenuItem::new("Copy"));
    });
    person.click(Button::Left, person.node("It"));
    assert_eq!(person.focus(), person.node("Button").into());
    person.click(Button::Right, person.node("It"));
    assert_eq!(person.view.state.popups[0].node, person.node("It/Menu"));
}
