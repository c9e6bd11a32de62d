//! An application's own widgets.
//!
//! The list of views cannot know their types, so each carries its functions in its [`Appearance`],
//! and one view serves them all. A node with no appearance, such as a command, is not drawn.

use std::any::Any;

use dacapo_model::{Appearance, Content, Input, Node, NodeId, Refusal, Widget, Wording};
use iced::Size;
use iced::widget::container;

use super::custom_description::Description;
use crate::accessibility::{AccessContext, Accessible};
use crate::description::FocusPolicy;
use crate::gestures::aim::{Fraction, MIDDLE};
use crate::message::{Element, Message};
use crate::widget_view::{ElementContext, GesturePlan, WidgetView};

/// The size of an element that fills, where there is no room to fill.
const NATURAL_SIZE: Size = Size::new(200.0, 120.0);

/// Where in a widget a click gives an input, as fractions of its width and height. `None` if no
/// click does.
pub type Aim<W> = fn(&W, &Input) -> Option<(f32, f32)>;

/// The appearance of a widget that `view` draws. The element's messages are the widget's inputs.
///
/// A replay through the view clicks its middle. For any other gesture, see [`drawn_and_aimed_by`].
pub fn drawn_by<W: Widget>(view: for<'a> fn(&'a W) -> iced::Element<'a, Input>) -> Appearance {
    drawn_and_aimed_by(view, |_, _| Some((MIDDLE.x, MIDDLE.y)))
}

/// As [`drawn_by`], with the place that a replay through the view clicks. An input with no place is
/// delivered directly.
pub fn drawn_and_aimed_by<W: Widget>(
    view: for<'a> fn(&'a W) -> iced::Element<'a, Input>,
    aim: Aim<W>,
) -> Appearance {
    Appearance::wrap(Parts {
        functions: Box::new(Functions { view, aim }),
        describe: None,
    })
}

/// The same appearance, with what a screen reader is told of the widget.
///
/// Without this it is a group, with its property `value` or `text`, and a button for each of its
/// `examples`.
pub fn described_by<W: Widget>(
    appearance: Appearance,
    describe: fn(&W) -> Description,
) -> Appearance {
    let Some(mut parts) = appearance.open::<Parts>() else {
        return Appearance::default();
    };
    parts.describe = Some(Box::new(move |widget| widget.downcast_ref().map(describe)));
    Appearance::wrap(*parts)
}

/// What an [`Appearance`] holds.
struct Parts {
    functions: Box<dyn AnyFunctions>,
    describe: Option<Box<Describe>>,
}

/// It gives `None` for a widget of another type.
type Describe = dyn Fn(&dyn Any) -> Option<Description>;

struct Functions<W> {
    view: for<'a> fn(&'a W) -> iced::Element<'a, Input>,
    aim: Aim<W>,
}

/// [`Functions`], whatever the widget's type. They give `None` for a widget of another.
trait AnyFunctions {
    fn view<'a>(&self, widget: &'a dyn Any) -> Option<iced::Element<'a, Input>>;
    fn aim(&self, widget: &dyn Any, input: &Input) -> Option<(f32, f32)>;
    fn sentence(&self, wording: &Wording<'_>) -> Option<String>;
}

impl<W: Widget> AnyFunctions for Functions<W> {
    fn view<'a>(&self, widget: &'a dyn Any) -> Option<iced::Element<'a, Input>> {
        Some((self.view)(widget.downcast_ref()?))
    }

    fn aim(&self, widget: &dyn Any, input: &Input) -> Option<(f32, f32)> {
        (self.aim)(widget.downcast_ref()?, input)
    }

    fn sentence(&self, wording: &Wording<'_>) -> Option<String> {
        W::sentence(wording)
    }
}

fn appearance_of(node: &Node) -> Option<Parts> {
    Some(*node.widget().appearance().open()?)
}

fn functions_of(node: &Node) -> Option<Box<dyn AnyFunctions>> {
    Some(appearance_of(node)?.functions)
}

pub(super) struct CustomView;

impl WidgetView for CustomView {
    fn element<'a>(&self, cx: ElementContext<'a>, id: NodeId) -> Option<Element<'a>> {
        let node = &cx.tree[id];
        let element = functions_of(node)?.view(node.widget())?;
        cx.state.has_built_custom_element.set(true);
        let element = element.map(move |input| Message::Input(id, input));
        let mut natural = element.as_widget().size_hint();
        if natural.width.is_fill() {
            natural.width = cx.fill_width(NATURAL_SIZE.width);
        }
        if natural.height.is_fill() {
            natural.height = cx.fill_height(NATURAL_SIZE.height);
        }
        let size = cx.size_of(id, natural.width, natural.height);
        // As a field, so that an element which takes keys gets them while it has the focus.
        let sized = container(element).width(size.width).height(size.height);
        Some(cx.field(id.into(), sized))
    }

    fn focus_policy(&self, node: &Node) -> FocusPolicy {
        match functions_of(node) {
            Some(_) => FocusPolicy::Control,
            None => FocusPolicy::Skip,
        }
    }

    fn plan_gesture(&self, plan: &mut GesturePlan<'_>) -> Result<(), Refusal> {
        let node = &plan.tree[plan.id];
        if let Some(functions) = functions_of(node)
            && let Some((x, y)) = functions.aim(node.widget(), plan.input)
        {
            plan.click_at(plan.id.into(), Fraction { x, y });
        }
        Ok(())
    }

    /// It has no shortcut to fall back on, so the click is tried.
    fn needs_free_pointer(&self) -> bool {
        false
    }

    fn accessible(&self, cx: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        let node = &cx.tree[id];
        let description = match appearance_of(node)? {
            Parts {
                describe: Some(describe),
                ..
            } => describe(node.widget())?,
            Parts { functions, .. } => default_description(node, &*functions),
        };
        Some(description.into_accessible(id, node.widget()))
    }
}

/// That of a widget which gives none: its value, and a button for each of its examples.
fn default_description(node: &Node, functions: &dyn AnyFunctions) -> Description {
    let widget = node.widget();
    let mut description = Description::group();
    if widget.content() == Content::Secret {
        return description;
    }
    if let Some(value) = widget.property("value").or_else(|| widget.property("text")) {
        description = description.with_details(value);
    }
    let subject = widget.label().unwrap_or(node.name());
    for input in widget.examples() {
        let wording = Wording::new(widget.class(), subject, &input);
        let caption = functions.sentence(&wording).unwrap_or_else(|| {
            let data = (0..input.data().len()).map(|index| format!(" {}", wording.datum(index)));
            format!("{}{}", input.event(), data.collect::<String>())
        });
        description = description.with_button(caption, input);
    }
    description
}
