//! The menu bar, and menus that are open.

use dacapo_model::widgets::{CheckItem, Menu, MenuBar, MenuItem, RadioItem};
use dacapo_model::{Icon, Node, NodeId};
use iced::widget::{Column, Row, button, container, mouse_area, row, text};
use iced::{Alignment, Length};

use super::layouts::scroller;
use super::{Scene, muted, width_of};
use crate::Element;
use crate::desk::{Entry, Open, entries, shortcut_of};
use crate::message::Message;
use crate::parts::icon::{self, icon};
use crate::parts::popup::Popup;
use crate::spot::Spot;
use crate::style::{self, Face};

/// The room that an entry needs beside its caption and shortcut.
const TRIMMINGS: f32 = 84.0;

impl<'a> Scene<'a> {
    pub(super) fn menu_bar(self, id: NodeId) -> Element<'a> {
        let menus = entries(self.tree, id).into_iter().filter_map(|entry| {
            let Entry::Node(menu) = entry else {
                return None;
            };
            let is_open = self
                .desk
                .popups
                .first()
                .is_some_and(|open| open.node == menu);
            let face = button(caption(&self.tree[menu])).padding([5, 10]);
            Some(self.entry(
                menu,
                face.style(style::button_look(if is_open {
                    Face::Lit
                } else {
                    Face::Flat
                })),
            ))
        });
        self.holder(
            id,
            Row::with_children(menus)
                .padding([3, 6])
                .width(self.wide(Length::Shrink)),
        )
    }

    /// This window's open menus or combo, and the bar that they hang from.
    pub(super) fn popups(self) -> (Vec<Popup<'a>>, Option<Spot>) {
        let Some(first) = self
            .desk
            .popups
            .first()
            .filter(|open| self.tree.surface_of(open.node) == Some(self.surface))
        else {
            return (Vec::new(), None);
        };
        let popup = |open: &Open| {
            let content = match self.tree.widget(open.node) {
                Some(combo) => self.open_combo(open.node, combo, open.highlight),
                None => self.open_menu(open),
            };
            Popup {
                anchor: open.anchor,
                content,
            }
        };
        let bar = self
            .tree
            .lineage(first.node)
            .find(|id| self.tree[*id].is::<MenuBar>());
        (
            self.desk.popups.iter().map(popup).collect(),
            bar.map(Spot::from),
        )
    }

    fn open_menu(self, open: &Open) -> Element<'a> {
        let mut widest: f32 = 90.0;
        let lines = entries(self.tree, open.node)
            .into_iter()
            .enumerate()
            .map(|(index, entry)| {
                let Entry::Node(id) = entry else {
                    return container(self.rule()).padding(4).into();
                };
                let node = &self.tree[id];
                let keys = shortcut_of(node)
                    .map(|keys| keys.to_string())
                    .unwrap_or_default();
                widest = widest
                    .max(width_of(node.widget().label().unwrap_or_default()) + width_of(&keys));
                let is_enabled = self.tree.status(id).enabled;
                let end: Element<'a> = match node.is::<Menu>() {
                    true => icon(icon::RIGHT, 14.0),
                    false if is_enabled => muted(keys).wrapping(text::Wrapping::None).into(),
                    false => text(keys).wrapping(text::Wrapping::None).into(),
                };
                let line = row![
                    icon(sign(node), 16.0),
                    caption(node).width(Length::Fill),
                    end
                ]
                .spacing(8)
                .align_y(Alignment::Center);
                let face = if open.highlight == Some(index) && is_enabled {
                    Face::Lit
                } else {
                    Face::Bare
                };
                self.entry(
                    id,
                    button(line)
                        .padding([5, 8])
                        .width(Length::Fill)
                        .style(style::button_look(face)),
                )
            });
        let mut lines: Vec<Element<'a>> = lines.collect();
        if lines.is_empty() {
            lines.push(container(muted("(empty)")).padding([5, 32]).into());
        }
        container(scroller(Column::with_children(lines)))
            .width(widest + TRIMMINGS)
            .padding(4)
            .style(style::popup)
            .into()
    }

    fn entry(self, id: NodeId, face: button::Button<'a, Message>) -> Element<'a> {
        let scene = Self {
            is_enabled: self.tree.status(id).enabled,
            ..self
        };
        scene.control(
            id.into(),
            mouse_area(face.on_press_maybe(scene.press(id.into()))).on_enter(Message::Hover(id)),
        )
    }
}

fn caption(node: &Node) -> text::Text<'_> {
    text(node.widget().label().unwrap_or_default()).wrapping(text::Wrapping::None)
}

fn sign(node: &Node) -> Option<Icon> {
    let check = node
        .downcast()
        .is_some_and(CheckItem::is_checked)
        .then_some(icon::CHECK);
    let dot = node
        .downcast()
        .is_some_and(RadioItem::is_checked)
        .then_some(icon::DOT);
    check.or(dot).or(node.downcast().and_then(MenuItem::icon))
}
