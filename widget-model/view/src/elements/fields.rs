//! Editors and spinners.

use dacapo_model::widgets::{Editor, Spinner};
use dacapo_model::{Content, NodeId, Widget};
use iced::widget::{button, column, container, row, text_editor, text_input};
use iced::{Alignment, Length};

use super::{Scene, complaint};
use crate::Element;
use crate::message::Message;
use crate::parts::icon::{self, icon};
use crate::spot::{Part, Spot};
use crate::style::{self, Face};

const PADDING: [u16; 2] = [6, 8];

impl<'a> Scene<'a> {
    pub(super) fn editor(self, id: NodeId, editor: &'a Editor) -> Element<'a> {
        if let Some(content) = self.desk.texts.get(&id) {
            let size = self.size(id, self.wide(280), self.tall(100));
            let area = text_editor(content)
                .placeholder(editor.placeholder())
                .padding(PADDING)
                .height(size.height);
            let area = if self.is_enabled {
                area.on_action(move |action| Message::TextAction(id, action))
            } else {
                area
            };
            return self.field(
                id.into(),
                container(area.style(style::area_look(self.is_enabled))).width(size.width),
            );
        }
        let line = self.line(
            id.into(),
            editor.placeholder(),
            self.desk.draft(id).unwrap_or(editor.text()),
        );
        let width = self.size(id, self.wide(220), Length::Shrink).width;
        let line = self.field(id.into(), line.secure(editor.content() == Content::Secret));
        let problem = self
            .desk
            .problem
            .as_ref()
            .filter(|(node, _)| *node == id)
            .map(|(_, reason)| complaint(reason));
        column![line, problem].spacing(3).width(width).into()
    }

    pub(super) fn line(
        self,
        spot: Spot,
        placeholder: &str,
        text: &str,
    ) -> text_input::TextInput<'a, Message> {
        let on_input = self
            .is_enabled
            .then_some(move |text| Message::Typed(spot, text));
        text_input(placeholder, text)
            .on_input_maybe(on_input)
            .padding(PADDING)
            .style(style::field_look)
    }

    pub(super) fn spinner(self, id: NodeId, spinner: &'a Spinner) -> Element<'a> {
        let (spot, value) = (Part::Field.of(id), spinner.value().to_string());
        let line = self.field(
            spot,
            self.line(spot, "", self.desk.draft(id).unwrap_or(&value)),
        );
        let arrow = |part: Part, sign| {
            let face = button(icon(sign, 14.0))
                .padding([0, 3])
                .style(style::button_look(Face::Flat));
            self.control(part.of(id), face.on_press_maybe(self.press(part.of(id))))
        };
        let arrows = column![
            arrow(Part::Increase, icon::UP),
            arrow(Part::Decrease, icon::DOWN)
        ];
        let width = self.size(id, self.wide(120), Length::Shrink).width;
        self.holder(
            id,
            row![line, arrows]
                .spacing(2)
                .align_y(Alignment::Center)
                .width(width),
        )
    }
}
