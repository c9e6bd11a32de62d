//! A line or a paragraph of text.

use dacapo_model::NodeId;
use dacapo_model::widgets::Label;
use iced::Length;

use crate::accessibility::{AccessContext, Accessible, Role};
use crate::elements::texts::words;
use crate::message::Element;
use crate::style;
use crate::widget_view::{ElementContext, WidgetView};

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
        let text = words(label.text())
            .size(text_size)
            .width(size.width)
            .height(size.height);
        Some(cx.container(id, text))
    }

    fn accessible(&self, cx: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        let label = cx.tree.widget::<Label>(id)?;
        Some(if label.is_heading() {
            Accessible::new(id, Role::Heading).named(label.text())
        } else {
            Accessible::new(id, Role::Label).with_text(label.text())
        })
    }
}
