//! Fields of text with all that a desktop's have, and their menu.

use dacapo_model::NodeId;
use iced::widget::{Column, button, container, mouse_area, row};
use iced::{Length, Padding};

use super::layouts::scroll_area;
use super::texts::{caption, error_text, muted};
use crate::editing::{EditCommand, EditMenu, FieldAccess};
use crate::hit_target::{HitTarget, Part};
use crate::message::{Element, Message};
use crate::primitives::text_field::{FieldText, TextField};
use crate::style::{self, ButtonVariant};
use crate::text::line_field::LineField;
use crate::text::lines_field::Lines;
use crate::widget_view::ElementContext;

const MENU_WIDTH: f32 = 210.0;
/// A line is drawn above each of these.
const GROUP_STARTS: [EditCommand; 2] = [EditCommand::Cut, EditCommand::SelectAll];

impl<'a> ElementContext<'a> {
    /// Makes a field of a [`text_input`](Self::text_input) that holds `text`.
    pub(crate) fn line_field(
        self,
        target: HitTarget,
        input: LineField<'a>,
        text: &str,
        access: FieldAccess,
    ) -> Element<'a> {
        let text = FieldText::Line(text.to_owned());
        self.field(target, self.text_field(target, input.into(), text, access))
    }

    /// Makes a field of iced's editor, which shows `content`.
    pub(crate) fn area_field(
        self,
        target: HitTarget,
        area: Element<'a>,
        content: &'a Lines,
        access: FieldAccess,
    ) -> Element<'a> {
        let text = FieldText::Area(content);
        self.field(target, self.text_field(target, area, text, access))
    }

    /// Why the text that was last committed in this node was refused, if it was.
    pub(crate) fn refusal_text(self, id: NodeId) -> Option<Element<'a>> {
        Some(error_text(self.state.refusal_of(id)?).into())
    }

    pub(super) fn edit_menu(
        self,
        field: HitTarget,
        menu: EditMenu,
        highlight: Option<usize>,
    ) -> Element<'a> {
        let mut lines = Column::new();
        for (position, command) in EditCommand::ALL.into_iter().enumerate() {
            if GROUP_STARTS.contains(&command) {
                lines = lines.push(container(self.rule()).padding(4));
            }
            let press = menu
                .allows(command)
                .then_some(Message::Edit(field, command));
            let line = edit_menu_line(command, press, highlight == Some(position));
            let line = mouse_area(line).on_enter(Message::HoverEditCommand(position));
            lines = lines.push(self.control(Part::EditCommand(command).of(field.node), line));
        }
        container(scroll_area(lines))
            .width(MENU_WIDTH)
            .padding(4)
            .style(style::popup)
            .into()
    }

    fn text_field(
        self,
        target: HitTarget,
        content: Element<'a>,
        text: FieldText<'a>,
        access: FieldAccess,
    ) -> Element<'a> {
        // A file chooser's children are not its field's.
        let has_own_menu =
            target.node != self.surface && self.tree.context_menu(target.node).is_some();
        Element::new(TextField {
            target,
            text,
            access,
            is_focused: self.focus == Some(target),
            offers_menu: !has_own_menu,
            is_shift_held: self.state.modifiers.shift,
            request: &self.state.field_request,
            content,
        })
    }
}

fn edit_menu_line<'a>(
    command: EditCommand,
    press: Option<Message>,
    is_highlighted: bool,
) -> Element<'a> {
    let keys = command.keys().to_string();
    // With no colour of their own, the keys are greyed with the rest of the line.
    let keys = if press.is_some() {
        muted(keys)
    } else {
        caption(keys)
    };
    let variant = if is_highlighted && press.is_some() {
        ButtonVariant::Selected
    } else {
        ButtonVariant::Bare
    };
    button(row![caption(command.caption()).width(Length::Fill), keys])
        .padding(Padding::from([5, 8]).left(14))
        .width(Length::Fill)
        .style(style::button(variant))
        .on_press_maybe(press)
        .into()
}
