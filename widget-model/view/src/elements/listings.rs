//! Combos, lists and trees.

use dacapo_model::NodeId;
use dacapo_model::widgets::{Combo, List, TreeView};
use iced::widget::{button, container, row, text};
use iced::{Alignment, Length, Padding, Size};

use super::{Scene, width_of};
use crate::Element;
use crate::desk::Listing;
use crate::parts::icon::{self, icon};
use crate::parts::marker::Role;
use crate::parts::rows::{Line, MARGIN, ROW_HEIGHT, Rows};
use crate::spot::{Part, Spot};
use crate::style::{self, Face};

/// A combo is as wide as these first lines need.
const MEASURED_LINES: usize = 30;
const OPEN_LINES: usize = 12;

impl<'a> Scene<'a> {
    pub(super) fn combo(self, id: NodeId, combo: &'a Combo) -> Element<'a> {
        let widest = || {
            combo
                .rows()
                .iter()
                .take(MEASURED_LINES)
                .map(|row| width_of(row.cell(0)))
                .fold(60.0, f32::max)
        };
        let natural = Some(self.wide(0))
            .filter(Length::is_fill)
            .unwrap_or_else(|| (widest().min(360.0) + 48.0).into());
        let caption = container(text(combo.text()).wrapping(text::Wrapping::None))
            .width(Length::Fill)
            .clip(true);
        let face = button(row![caption, icon(icon::DOWN, 16.0)].align_y(Alignment::Center));
        let face = face
            .padding(Padding::new(6.0).left(9))
            .width(self.size(id, natural, Length::Shrink).width);
        self.control(
            id.into(),
            face.style(style::button_look(Face::Plain))
                .on_press_maybe(self.press(id.into())),
        )
    }

    pub(super) fn open_combo(
        self,
        id: NodeId,
        combo: &'a Combo,
        highlight: Option<usize>,
    ) -> Element<'a> {
        let count = combo.rows().len();
        let line = move |index: usize| Line {
            cells: vec![combo.rows()[index].cell(0)],
            is_selected: Some(index) == highlight,
            ..Line::default()
        };
        let size = Size::new(
            Length::Fill,
            (count.clamp(1, OPEN_LINES) as f32 * ROW_HEIGHT + 2.0 * MARGIN).into(),
        );
        self.rows(Rows {
            cursor: highlight,
            ..self.plain_rows(Part::Rows.of(id), count, size, line)
        })
    }

    pub(super) fn list(self, id: NodeId, list: &'a List) -> Element<'a> {
        let columns = list.visible_columns();
        let line = move |index: usize| {
            let cells = columns
                .iter()
                .map(|column| list.rows()[index].cell(*column))
                .collect();
            Line {
                cells,
                is_selected: list.is_selected(index),
                ..Line::default()
            }
        };
        self.rows(Rows {
            titles: columns
                .iter()
                .filter_map(|column| Some(list.titles().get(*column)?.as_str()))
                .collect(),
            is_drag_source: list.is_drag_source(),
            awaits_drop: self.desk.drag.is_some() && list.is_drop_target(),
            ..self.listing(
                id,
                Listing::List(list),
                130 + 70 * columns.len() as u32,
                line,
            )
        })
    }

    pub(super) fn tree_view(self, id: NodeId, tree: &'a TreeView) -> Element<'a> {
        let line = move |index: usize| {
            let Some(row) = tree.row(index) else {
                return Line::default();
            };
            Line {
                cells: vec![row.text],
                icon: row.icon,
                branch: Some((row.depth, row.is_open)),
                is_selected: tree.is_selected(row.id),
            }
        };
        self.rows(Rows {
            is_drag_source: tree.is_drag_source(),
            awaits_drop: self.desk.drag.is_some() && tree.is_drop_target(),
            ..self.listing(id, Listing::Tree(tree), 220, line)
        })
    }

    fn listing(
        self,
        id: NodeId,
        listing: Listing<'a>,
        width: u32,
        line: impl Fn(usize) -> Line<'a> + 'a,
    ) -> Rows<'a> {
        let size = self.size(
            id,
            self.wide(width),
            self.tall(6.0 * ROW_HEIGHT + 2.0 * MARGIN),
        );
        Rows {
            cursor: listing.cursor(),
            ..self.plain_rows(id.into(), listing.count(), size, line)
        }
    }

    pub(super) fn plain_rows(
        self,
        spot: Spot,
        count: usize,
        size: Size<Length>,
        line: impl Fn(usize) -> Line<'a> + 'a,
    ) -> Rows<'a> {
        Rows {
            spot,
            count,
            line: Box::new(line),
            titles: Vec::new(),
            cursor: None,
            size,
            is_focused: self.focus == Some(spot),
            is_drag_source: false,
            awaits_drop: false,
        }
    }

    /// Rows show the focus by their own edge.
    pub(super) fn rows(self, rows: Rows<'a>) -> Element<'a> {
        self.mark(
            rows.spot,
            Role::Control { has_ring: false },
            Element::new(rows),
        )
    }
}
