//! Views for an application's own widgets.

use std::any::Any;

use dacapo_model::{Appearance, Input, Widget};

/// Where in a widget a click gives an input, as fractions of its width and height. `None` if no click does.
pub type Aim<W> = fn(&W, &Input) -> Option<(f32, f32)>;

type View<W> = for<'a> fn(&'a W) -> iced::Element<'a, Input>;

pub(crate) trait Painter {
    fn view<'a>(&self, widget: &'a dyn Any) -> Option<iced::Element<'a, Input>>;
    fn aim(&self, widget: &dyn Any, input: &Input) -> Option<(f32, f32)>;
}

impl<W: Widget> Painter for (View<W>, Aim<W>) {
    fn view<'a>(&self, widget: &'a dyn Any) -> Option<iced::Element<'a, Input>> {
        widget.downcast_ref().map(self.0)
    }

    fn aim(&self, widget: &dyn Any, input: &Input) -> Option<(f32, f32)> {
        self.1(widget.downcast_ref()?, input)
    }
}

/// The appearance of a widget that `view` draws. The element's messages are the widget's inputs.
///
/// A replay through the view clicks its middle. For any other gesture, see [`drawn_and_aimed_by`].
pub fn drawn_by<W: Widget>(view: for<'a> fn(&'a W) -> iced::Element<'a, Input>) -> Appearance {
    drawn_and_aimed_by(view, |_, _| Some((0.5, 0.5)))
}

/// As [`drawn_by`], with the place that a replay through the view clicks. An input with no place is delivered directly.
pub fn drawn_and_aimed_by<W: Widget>(
    view: for<'a> fn(&'a W) -> iced::Element<'a, Input>,
    aim: Aim<W>,
) -> Appearance {
    Appearance::wrap(Box::new((view, aim)) as Box<dyn Painter>)
}

pub(crate) fn painter(widget: &dyn Widget) -> Option<Box<dyn Painter>> {
    widget.appearance().open().map(|painter| *painter)
}
