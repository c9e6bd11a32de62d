//! Labels, buttons, sliders, progress bars and viewers.

use std::any::TypeId;

use dacapo_model::widgets::*;
use dacapo_model::{Icon, NodeId, inputs};
use iced::widget::{button, canvas, checkbox, container, progress_bar, radio, row, slider, text};
use iced::{Alignment, Length, Size};

use super::{Scene, with_tooltip};
use crate::Element;
use crate::desk::shortcut_of;
use crate::message::Message;
use crate::parts::drawing::Drawing;
use crate::parts::icon::icon;
use crate::parts::marker::Role;
use crate::parts::push::Push;
use crate::spot::Spot;
use crate::style::{self, BUTTON_PADDING, Face};

impl<'a> Scene<'a> {
    pub(super) fn press(self, spot: Spot) -> Option<Message> {
        self.is_enabled.then_some(Message::Press(spot))
    }

    pub(super) fn label(self, id: NodeId, label: &'a Label) -> Element<'a> {
        let size = self.size(id, Length::Shrink, Length::Shrink);
        let points = if label.is_heading() {
            style::TEXT_SIZE + 5.0
        } else {
            style::TEXT_SIZE
        };
        self.holder(
            id,
            text(label.text())
                .size(points)
                .width(size.width)
                .height(size.height),
        )
    }

    pub(super) fn push_button(self, id: NodeId, widget: &'a PushButton) -> Element<'a> {
        if self.is_in_toolbar {
            return self.tool(id, widget.text(), widget.icon(), false);
        }
        let size = self.size(id, Length::Shrink, Length::Shrink);
        if widget.icon().is_none() && size == Size::new(Length::Shrink, Length::Shrink) {
            let push = Push {
                caption: widget.text(),
                spot: self.is_enabled.then_some(id.into()),
            };
            return self.control(id.into(), Element::new(push));
        }
        let caption = text(widget.text()).wrapping(text::Wrapping::None);
        let face = match widget.icon() {
            Some(sign) => button(
                row![icon(sign, 16.0), caption]
                    .spacing(6)
                    .align_y(Alignment::Center),
            ),
            None if size.width == Length::Shrink => button(caption),
            None => button(caption.width(Length::Fill).center()),
        };
        let face = face
            .padding(BUTTON_PADDING)
            .width(size.width)
            .height(size.height)
            .style(style::button_look(Face::Plain));
        self.control(id.into(), face.on_press_maybe(self.press(id.into())))
    }

    pub(super) fn check_button(self, id: NodeId, widget: &'a CheckButton) -> Element<'a> {
        if self.is_in_toolbar {
            return self.tool(id, widget.text(), widget.icon(), widget.is_checked());
        }
        let on_toggle = self
            .is_enabled
            .then_some(move |_| Message::Press(id.into()));
        let face = checkbox(widget.is_checked())
            .label(widget.text())
            .size(16)
            .spacing(8)
            .style(style::checkbox_look);
        self.control(
            id.into(),
            face.width(self.size(id, Length::Shrink, Length::Shrink).width)
                .on_toggle_maybe(on_toggle),
        )
    }

    pub(super) fn radio_button(self, id: NodeId, widget: &'a RadioButton) -> Element<'a> {
        if self.is_in_toolbar {
            return self.tool(id, widget.text(), widget.icon(), widget.is_checked());
        }
        let face = radio(widget.text(), true, Some(widget.is_checked()), |_| {
            Message::Press(id.into())
        });
        let width = self.size(id, Length::Shrink, Length::Shrink).width;
        self.control(
            id.into(),
            face.size(16)
                .spacing(8)
                .width(width)
                .style(style::radio_look(self.is_enabled)),
        )
    }

    /// A toolbar's button. With an icon, its caption is its tooltip.
    fn tool(self, id: NodeId, caption: &'a str, sign: Option<Icon>, is_down: bool) -> Element<'a> {
        let face = match sign {
            Some(sign) => button(icon(sign, 20.0)).padding(6),
            None => button(text(caption).wrapping(text::Wrapping::None)).padding([7, 10]),
        };
        let size = self.size(id, Length::Shrink, Length::Shrink);
        let face = face
            .width(size.width)
            .height(size.height)
            .style(style::button_look(if is_down {
                Face::Lit
            } else {
                Face::Flat
            }));
        let face = face.on_press_maybe(self.press(id.into()));
        if sign.is_none() || self.tree[id].tooltip().is_some() {
            return self.control(id.into(), face);
        }
        let keys = shortcut_of(&self.tree[id])
            .map(|keys| format!(" ({keys})"))
            .unwrap_or_default();
        self.control(id.into(), with_tooltip(face, format!("{caption}{keys}")))
    }

    pub(super) fn slider(self, id: NodeId, widget: &'a Slider) -> Element<'a> {
        let range = widget.range();
        let rail = slider(range.min..=range.max, widget.value(), move |value| {
            Message::Input(id, inputs::slide(range.clamp(value)))
        });
        let width = self.size(id, self.wide(180), Length::Shrink).width;
        self.control(
            id.into(),
            rail.step(range.step)
                .width(width)
                .height(20)
                .style(style::slider_look(self.is_enabled)),
        )
    }

    pub(super) fn progress_bar(self, id: NodeId, widget: &'a ProgressBar) -> Element<'a> {
        let size = self.size(id, self.wide(200), Length::Fixed(8.0));
        let bar = progress_bar(0.0..=1.0, self.tree.shown_fraction(widget))
            .length(size.width)
            .girth(size.height);
        self.holder(id, bar.style(style::progress_look))
    }

    pub(super) fn viewer(self, id: NodeId, viewer: &'a Viewer) -> Element<'a> {
        let marks = self
            .recipient
            .marks()
            .iter()
            .filter(|(node, _)| *node == id);
        let drawing = Drawing {
            node: id,
            viewer,
            marks: marks.map(|(_, point)| *point).collect(),
            held: self
                .desk
                .held
                .filter(|held| held.node == id)
                .map(|held| held.button),
            wants_hover: self.recipient.app().hears(id, TypeId::of::<PointerMoved>()),
            has_context_menu: self.tree.context_menu(id).is_some(),
            awaits_drop: self.desk.drag.is_some() && viewer.is_drop_target(),
        };
        let size = self.size(id, self.wide(400), self.tall(300));
        let sheet = container(canvas(drawing).width(size.width).height(size.height)).clip(true);
        self.mark(id.into(), Role::Control { has_ring: false }, sheet)
    }
}
