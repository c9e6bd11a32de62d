//! A bitmap with a description.

use dacapo_model::NodeId;
use dacapo_model::widgets::Image;
use iced::Length;

use crate::accessibility::{AccessContext, Accessible, Role};
use crate::message::Element;
use crate::primitives::raster::Raster;
use crate::widget_view::{ElementContext, WidgetView};

pub(super) struct ImageView;

impl WidgetView for ImageView {
    fn element<'a>(&self, cx: ElementContext<'a>, id: NodeId) -> Option<Element<'a>> {
        let raster = Raster {
            bitmap: cx.tree.widget::<Image>(id)?.bitmap(),
            size: cx.size_of(id, Length::Shrink, Length::Shrink),
            is_enabled: cx.is_enabled,
        };
        Some(cx.container(id, Element::new(raster)))
    }

    fn is_cacheable(&self) -> bool {
        true
    }

    fn accessible(&self, cx: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        let image = cx.tree.widget::<Image>(id)?;
        Some(Accessible::new(id, Role::Image).named(image.description()))
    }
}
