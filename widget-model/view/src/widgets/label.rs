//! A line or a paragraph of text, perhaps with styles and links.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use dacapo_model::widgets::label::FollowLink;
use dacapo_model::widgets::{Label, TextSpan};
use dacapo_model::{Key, Node, NodeId, Refusal, Shortcut};
use iced::Length;

use crate::accessibility::{AccessContext, Accessible, Role};
use crate::description::FocusPolicy;
use crate::elements::texts::words;
use crate::gestures::input_pair::InputPair;
use crate::hit_target::{HitTarget, Part};
use crate::keyboard::Handled;
use crate::message::Element;
use crate::primitives::rich_text::RichText;
use crate::style;
use crate::text::styled::{Run, StyledText};
use crate::widget_view::{ElementContext, EventContext, GesturePlan, WidgetView};

const HEADING_SIZE: f32 = 19.0;

pub(super) struct LabelView;

impl WidgetView for LabelView {
    fn element<'a>(&self, cx: ElementContext<'a>, id: NodeId) -> Option<Element<'a>> {
        let label = cx.tree.widget::<Label>(id)?;
        let text_size = if label.is_heading() {
            HEADING_SIZE
        } else {
            style::TEXT_SIZE
        };
        let size = cx.size_of(id, Length::Shrink, Length::Shrink);
        if label.spans().is_empty() && label.wraps() {
            let text = words(label.text())
                .size(text_size)
                .width(size.width)
                .height(size.height);
            return Some(cx.container(id, text));
        }
        let text = RichText {
            text: StyledText {
                runs: runs(label, id),
                size: text_size,
                wraps: label.wraps(),
            },
            size,
            is_enabled: cx.is_enabled,
            ringed: cx.ringed(),
        };
        Some(cx.container(id, Element::new(text)))
    }

    fn is_cacheable(&self) -> bool {
        true
    }

    fn focus_policy(&self, node: &Node) -> FocusPolicy {
        let links = node.downcast::<Label>().map(Label::links);
        let parts = links.iter().flatten().map(|link| link_part(link.key));
        FocusPolicy::Parts(parts.collect())
    }

    fn on_press(&self, cx: &mut EventContext<'_>, target: HitTarget) {
        let Some(label) = cx.tree().widget::<Label>(target.node) else {
            return;
        };
        let mut keys = label.spans().iter().filter_map(TextSpan::key);
        if let Some(key) = keys.find(|key| link_part(key) == target.part) {
            let input = FollowLink(key.into());
            cx.activate(target, target.node, input);
        }
    }

    fn on_key(&self, cx: &mut EventContext<'_>, target: HitTarget, keys: Shortcut) -> Handled {
        cx.press_on(target, keys, &[Key::Enter, Key::Space])
    }

    fn plan_gesture(&self, plan: &mut GesturePlan<'_>) -> Result<(), Refusal> {
        if let Some((_, FollowLink(key))) = plan.decode::<Label>() {
            plan.click(link_part(&key).of(plan.id));
        }
        Ok(())
    }

    fn is_same_input(&self, pair: InputPair<'_>) -> bool {
        pair.decodes_alike::<Label>()
    }

    fn accessible(&self, cx: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        let label = cx.tree.widget::<Label>(id)?;
        let whole = if label.is_heading() {
            Accessible::new(id, Role::Heading).named(label.text())
        } else {
            Accessible::new(id, Role::Label).with_text(label.text())
        };
        let links = label.links().into_iter();
        Some(whole.with_children(
            links.map(|link| {
                Accessible::pressable(link_part(link.key).of(id), Role::Link, &link.text)
            }),
        ))
    }
}

/// By its key and not its position, so that a press or the focus never passes to another link.
fn link_part(key: &str) -> Part {
    Part::Link(BuildHasherDefault::<DefaultHasher>::default().hash_one(key))
}

fn runs(label: &Label, id: NodeId) -> Vec<Run> {
    let run = |span: &TextSpan| Run {
        text: span.text().to_owned(),
        style: span.style(),
        link: span.key().map(|key| link_part(key).of(id)),
    };
    match label.spans() {
        [] => vec![run(&TextSpan::new(label.text()))],
        spans => spans.iter().map(run).collect(),
    }
}
