//! How far some work has got.

use dacapo_model::NodeId;
use dacapo_model::widgets::ProgressBar;
use iced::widget::progress_bar;
use iced::{Theme, border};

use crate::accessibility::{AccessContext, Accessible, Role};
use crate::message::Element;
use crate::style;
use crate::widget_view::{ElementContext, WidgetView};

const NATURAL_WIDTH: f32 = 200.0;
const HEIGHT: f32 = 8.0;

pub(super) struct ProgressBarView;

impl WidgetView for ProgressBarView {
    fn element<'a>(&self, cx: ElementContext<'a>, id: NodeId) -> Option<Element<'a>> {
        let fraction = cx.tree.shown_fraction(cx.tree.widget::<ProgressBar>(id)?);
        let size = cx.size_of(id, cx.fill_width(NATURAL_WIDTH), HEIGHT.into());
        let bar = progress_bar(0.0..=1.0, fraction)
            .length(size.width)
            .girth(size.height)
            .style(bar_style);
        Some(cx.container(id, bar))
    }

    fn accessible(&self, cx: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        let fraction = cx.tree.shown_fraction(cx.tree.widget::<ProgressBar>(id)?);
        Some(Accessible::new(id, Role::ProgressIndicator).with_number(fraction.into(), 0.0, 1.0))
    }
}

fn bar_style(theme: &Theme) -> progress_bar::Style {
    let colours = style::colours(theme);
    progress_bar::Style {
        background: colours.line.into(),
        bar: colours.accent.into(),
        border: border::rounded(4),
    }
}
