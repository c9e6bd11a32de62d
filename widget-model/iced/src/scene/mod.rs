//! Which widgets a window has at one moment, what they show, and what they are called.
//!
//! iced keeps no tree that could be asked. So `survey` gathers what the widgets report and draw, on
//! the layout of `unfolded`. `recognition` tells from that what they are, `names` names them,
//! and `paths` tells namesakes apart. None of it depends on the window's size or on its scrolling.

mod address;
mod boxes;
mod covering;
mod debug_text;
mod fields;
mod marks;
mod names;
mod paths;
mod recognition;
mod scrolling;
mod survey;
mod text;
mod unfolded;
mod widget;

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use compact_str::CompactString;
use dacapo_target::Mask;
use foldhash::{HashMap, HashSet};
use iced_program::core::Rectangle;

use self::address::Address;
pub(crate) use self::boxes::{BoxId, Boxes};
pub(crate) use self::names::name_of_text;
pub(crate) use self::scrolling::Scroll;
use self::survey::Survey;
pub(crate) use self::text::Caret;
use self::unfolded::Unfolded;
pub(crate) use self::widget::{Kind, Naming, Widget};
use crate::runtime::Interface;

pub(crate) struct Scene {
    pub(crate) boxes: Boxes,
    /// In the order of their boxes.
    pub(crate) widgets: Vec<Widget>,
    /// The first box of the overlay, or one past the last box.
    pub(crate) overlay_start: BoxId,
    /// Whether a picture of it would give a password away.
    pub(crate) shows_password: bool,
    /// In the order in which an operation meets them.
    scrollables: Vec<BoxId>,
    /// The boxes that paint their background, in order.
    filled: Vec<BoxId>,
    base: Rc<Unfolded>,
    /// Most steps need none of these.
    by_name: OnceCell<HashMap<CompactString, Vec<usize>>>,
    has_sought_namesake: Cell<bool>,
    addresses: OnceCell<Vec<OnceCell<Box<Address>>>>,
}

/// Something in a window that input can be aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    /// By its position in [`Scene::widgets`].
    Widget(usize),
    /// A box of the layout that nothing more is known of.
    Box(BoxId),
}

impl Part {
    pub(crate) const WINDOW: Self = Self::Box(Boxes::WINDOW);
}

impl Scene {
    /// `earlier` is the window's last scene, which only saves work.
    pub(crate) fn of(
        interface: &mut Interface<'_>,
        earlier: Option<&Self>,
        mask: Mask<'_>,
    ) -> Self {
        let mut survey = Survey::of(interface, earlier.map(|it| it.base.clone()));
        let mut widgets = recognition::widgets_of(&mut survey, &interface.state.tree);
        names::name_all(&mut widgets, &survey, mask);
        // An empty field shows no bullets, but tells the input method what it is for.
        if interface.state.takes_secret() {
            let focused = widgets.iter_mut().filter(|it| it.is_focused);
            focused.for_each(|field| field.is_secret = true);
        }
        let ids = 0..survey.boxes.len();
        Self {
            filled: ids
                .clone()
                .filter(|id| survey.marks[*id].is_filled)
                .collect(),
            scrollables: ids.filter(|id| survey.marks[*id].is_scrollable).collect(),
            boxes: survey.boxes,
            base: survey.base,
            widgets,
            overlay_start: survey.overlay_start,
            shows_password: false,
            by_name: OnceCell::new(),
            has_sought_namesake: Cell::new(false),
            addresses: OnceCell::new(),
        }
    }

    /// Keeps a field secret while the person has it show its password. `secure` has the names of the
    /// fields that have been secure, and gains this scene's.
    pub(crate) fn hide_revealed(&mut self, secure: &mut HashSet<String>) {
        let fields = self.widgets.iter_mut().filter(|it| it.kind == Kind::Field);
        for field in fields.filter(|it| it.naming != Naming::Kind) {
            if field.is_secret {
                secure.insert(field.name.to_string());
            } else if secure.contains(field.name.as_str()) {
                field.is_secret = true;
                if !field.value().is_empty() {
                    field.value = Some(recognition::HIDDEN.to_owned());
                    self.shows_password = true;
                }
            }
        }
    }

    pub(crate) fn widget(&self, part: Part) -> Option<&Widget> {
        match part {
            Part::Widget(index) => Some(&self.widgets[index]),
            Part::Box(_) => None,
        }
    }

    /// Its box, and its bounds with nothing scrolled.
    pub(crate) fn place(&self, part: Part) -> (BoxId, Rectangle) {
        match part {
            Part::Widget(index) => (self.widgets[index].layout_box, self.widgets[index].bounds),
            Part::Box(id) => (id, self.boxes[id].bounds),
        }
    }
}
