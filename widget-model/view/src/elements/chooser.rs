//! The file chooser.

use dacapo_model::widgets::{DialogButton, FileChooser, FileMode};
use iced::widget::{Column, button, column, container, row, text};
use iced::{Alignment, Length, Size};

use super::layouts::SPACING;
use super::surfaces::MARGIN;
use super::{Scene, complaint, muted};
use crate::Element;
use crate::desk::Chooser;
use crate::message::Message;
use crate::parts::icon::{self, icon};
use crate::parts::rows::{Line, Rows};
use crate::spot::Part;
use crate::style::{self, Face};

/// Of a longer folder's path, only the end is shown.
const LONGEST_FOLDER: usize = 56;

impl<'a> Scene<'a> {
    pub(super) fn chooser(self, widget: &'a FileChooser) -> Option<Column<'a, Message>> {
        let (id, chooser) = (self.surface, self.desk.choosers.get(&self.surface)?);
        let up = button(icon(icon::PARENT, 16.0))
            .padding(7)
            .style(style::button_look(Face::Plain))
            .on_press(Message::Press(Part::Up.of(id)));
        let folder = chooser.folder.display().to_string();
        let cut = folder
            .char_indices()
            .nth_back(LONGEST_FOLDER)
            .map_or(folder.clone(), |(at, _)| format!("…{}", &folder[at..]));
        let top = row![
            self.control(Part::Up.of(id), up),
            muted(cut).wrapping(text::Wrapping::None)
        ]
        .spacing(SPACING);
        let name = self.field(
            Part::Field.of(id),
            self.line(Part::Field.of(id), "", &chooser.name)
                .width(self.wide(300)),
        );
        let name = row![text("Name"), name]
            .spacing(SPACING)
            .align_y(Alignment::Center);
        let replacing = chooser
            .replacing
            .as_ref()
            .map(|_| "A file with this name exists. Replace it?");
        let problem = container(complaint(
            chooser.problem.as_deref().or(replacing).unwrap_or(" "),
        ))
        .width(self.wide(480));
        let files = column![
            top.align_y(Alignment::Center),
            self.files(chooser),
            name,
            problem
        ]
        .spacing(SPACING);
        let verb = match widget.mode() {
            FileMode::Save if replacing.is_some() => "Replace",
            FileMode::Save => "Save",
            FileMode::Open => "Open",
            _ => "Choose",
        };
        let buttons = [
            (Part::Button(DialogButton::Ok), verb, true),
            (Part::Button(DialogButton::Cancel), "Cancel", false),
        ];
        let body = row![self.places(chooser), files]
            .spacing(MARGIN)
            .padding(iced::Padding::new(MARGIN).bottom(4));
        Some(column![body, self.buttons(buttons.into_iter())])
    }

    fn places(self, chooser: &'a Chooser) -> Element<'a> {
        let places = chooser
            .places
            .iter()
            .enumerate()
            .map(|(index, (caption, place))| {
                let spot = Part::Place(index).of(self.surface);
                let face = button(
                    row![icon(icon::FOLDER, 16.0), text(caption)]
                        .spacing(8)
                        .align_y(Alignment::Center),
                );
                let look = style::button_look(if *place == chooser.folder {
                    Face::Lit
                } else {
                    Face::Flat
                });
                self.control(
                    spot,
                    face.padding([6, 8])
                        .width(Length::Fill)
                        .style(look)
                        .on_press(Message::Press(spot)),
                )
            });
        Column::with_children(places).spacing(2).width(132).into()
    }

    fn files(self, chooser: &'a Chooser) -> Element<'a> {
        let line = move |index: usize| {
            let entry = &chooser.entries[index];
            let icon = Some(if entry.is_folder {
                icon::FOLDER
            } else {
                icon::FILE
            });
            Line {
                cells: vec![&entry.name],
                icon,
                branch: None,
                is_selected: chooser.selected == Some(index),
            }
        };
        let size = Size::new(self.wide(480), self.tall(268));
        self.rows(Rows {
            cursor: chooser.selected,
            ..self.plain_rows(
                Part::Rows.of(self.surface),
                chooser.entries.len(),
                size,
                line,
            )
        })
    }
}
