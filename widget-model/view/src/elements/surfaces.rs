//! What fills a window, a dialog or a message box.

use dacapo_model::widgets::*;
use dacapo_model::{Item, Node};
use iced::widget::{Column, Row, button, column, container, row, space, text};
use iced::{Alignment, Length, Padding, Theme};

use super::layouts::scroller;
use super::{Scene, width_of};
use crate::Element;
use crate::message::Message;
use crate::parts::icon::{self, icon};
use crate::spot::Part;
use crate::style::{self, BUTTON_PADDING, Face};

pub(super) const MARGIN: f32 = 16.0;

impl<'a> Scene<'a> {
    pub(super) fn surface_content(self) -> Element<'a> {
        let node = &self.tree[self.surface];
        let content = None
            .or_else(|| {
                node.downcast()
                    .map(|window: &Window| self.body(window.padding().into()))
            })
            .or_else(|| node.downcast().map(|dialog| self.dialog(dialog)))
            .or_else(|| node.downcast().map(|message| self.message_box(message)))
            .or_else(|| self.chooser(node.downcast()?))
            .unwrap_or_else(Column::new);
        self.holder(
            self.surface,
            content
                .width(self.wide(Length::Shrink))
                .height(self.tall(Length::Shrink)),
        )
    }

    /// Bars go to the edges, and the rest into a column between them.
    fn body(self, padding: Padding) -> Column<'a, Message> {
        let items = self.tree[self.surface].items();
        let is = |item: &Item, test: fn(&Node) -> bool| matches!(item, Item::Node(id) if test(&self.tree[*id]));
        let bars = |test: fn(&Node) -> bool| -> Vec<Element<'a>> {
            self.items(items.iter().filter(|item| is(item, test)))
                .collect()
        };
        let (menus, tools, status) = (
            bars(Node::is::<MenuBar>),
            bars(Node::is::<ToolBar>),
            bars(Node::is::<StatusBar>),
        );
        let rest = items.iter().filter(|item| {
            !is(item, |node| {
                node.is::<MenuBar>() || node.is::<ToolBar>() || node.is::<StatusBar>()
            })
        });
        let (width, height) = (self.wide(Length::Shrink), self.tall(Length::Shrink));
        let top = (!menus.is_empty() || !tools.is_empty()).then(|| {
            let bars =
                Column::with_children(menus).push(Row::with_children(tools).spacing(6).wrap());
            column![
                container(bars).width(width).style(style::chrome),
                self.rule()
            ]
        });
        let bottom = (!status.is_empty()).then(|| column![self.rule()].extend(status));
        // Always three parts, so that a bar that comes or goes does not shift the state of the rest.
        column![
            column![top],
            self.column(rest)
                .padding(padding)
                .width(width)
                .height(height)
                .clip(true),
            column![bottom]
        ]
    }

    fn dialog(self, dialog: &'a Dialog) -> Column<'a, Message> {
        let buttons = dialog
            .buttons()
            .map(|(button, caption)| (Part::Button(button), caption, button == DialogButton::Ok));
        self.body(MARGIN.into())
            .push(dialog.buttons().next().map(|_| self.buttons(buttons)))
    }

    fn message_box(self, message: &'a MessageBox) -> Column<'a, Message> {
        let (sign, colour): (_, fn(&style::Colours) -> iced::Color) = match message.severity() {
            Severity::Question => (icon::QUESTION, |c| c.accent),
            Severity::Warning => (icon::WARNING, |c| c.warning),
            Severity::Error => (icon::ERROR, |c| c.danger),
            _ => (icon::INFORMATION, |c| c.accent),
        };
        let sign = container(icon(sign, 34.0)).style(move |theme: &Theme| {
            container::Style::default().color(colour(style::colours(theme)))
        });
        let words = text(message.text())
            .wrapping(text::Wrapping::WordOrGlyph)
            .width(width_of(message.text()).clamp(220.0, 420.0) + 2.0);
        let words = container(scroller(
            container(words).padding(Padding::new(8.0).left(0)),
        ))
        .max_height(400);
        let buttons = message
            .answers()
            .enumerate()
            .map(|(index, (answer, caption))| (Part::Answer(answer), caption, index == 0));
        column![
            row![sign, words]
                .spacing(14)
                .padding(MARGIN + 2.0)
                .height(self.tall(Length::Shrink)),
            self.buttons(buttons)
        ]
    }

    /// Each button is a part, a caption, and whether Enter presses it.
    pub(super) fn buttons(
        self,
        buttons: impl Iterator<Item = (Part, &'a str, bool)>,
    ) -> Element<'a> {
        let buttons = buttons.map(|(part, caption, is_default)| {
            let spot = part.of(self.surface);
            let face = button(
                text(caption)
                    .wrapping(text::Wrapping::None)
                    .width(width_of(caption).max(54.0))
                    .center(),
            );
            let face = face
                .padding(BUTTON_PADDING)
                .style(style::button_look(if is_default {
                    Face::Primary
                } else {
                    Face::Plain
                }));
            self.control(spot, face.on_press_maybe(self.press(spot)))
        });
        let row = row![space().width(self.wide(1))].extend(buttons);
        row.spacing(8)
            .align_y(Alignment::Center)
            .padding(Padding::new(MARGIN).top(2))
            .into()
    }
}
