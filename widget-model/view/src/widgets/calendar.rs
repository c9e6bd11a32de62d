//! The month that a date field drops down. Its weeks start on Monday, as in ISO 8601.

use std::ops::RangeInclusive;

use dacapo_model::{Icon, Key, NodeId, Shortcut};
use iced::widget::{Column, Row, button, container, row, space};
use iced::{Alignment, Length, Size, Theme};
use jiff::Span;
use jiff::civil::Date;

use crate::elements::texts::{caption, muted};
use crate::hit_target::Part;
use crate::message::Element;
use crate::primitives::icon::{self, icon};
use crate::style::{self, ButtonVariant};
use crate::widget_view::ElementContext;

const CELL: Size = Size::new(34.0, 26.0);
const PADDING: f32 = 6.0;
/// Every month has room for this many, so that the buttons stay put as the months turn.
const WEEKS: i8 = 6;
/// Above the weeks are the month's name and the days' names.
pub(super) const SIZE: Size = Size::new(
    7.0 * CELL.width + 2.0 * PADDING,
    (WEEKS + 2) as f32 * CELL.height + 2.0 * PADDING,
);
const DAY_NAMES: [&str; 7] = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"];

const LEFT: Icon = Icon::new("M14.5 6.5 L9 12 L14.5 17.5");
const FAR_LEFT: Icon = Icon::new("M11.5 6.5 L6 12 L11.5 17.5 M18 6.5 L12.5 12 L18 17.5");
const FAR_RIGHT: Icon = Icon::new("M12.5 6.5 L18 12 L12.5 17.5 M6 6.5 L11.5 12 L6 17.5");

#[derive(Clone, Copy)]
pub(super) struct Calendar {
    /// The day that Enter picks. Its month is the one shown.
    pub(super) cursor: Date,
    pub(super) today: Date,
}

impl Calendar {
    /// Where a key takes the cursor, if it moves it.
    pub(super) fn after_key(self, keys: Shortcut) -> Option<Date> {
        let by_years = keys.modifiers.shift || keys.modifiers.ctrl;
        let page = if by_years { 12 } else { 1 };
        Some(match keys.key {
            Key::Left => self.after_days(-1),
            Key::Right => self.after_days(1),
            Key::Up => self.after_days(-7),
            Key::Down => self.after_days(7),
            Key::PageUp => self.after_months(-page),
            Key::PageDown => self.after_months(page),
            Key::Home => self.cursor.first_of_month(),
            Key::End => self.cursor.last_of_month(),
            _ => return None,
        })
    }

    pub(super) fn after_months(self, months: i8) -> Date {
        self.cursor.saturating_add(Span::new().months(months))
    }

    /// Only the days in `range` can be picked.
    pub(super) fn element<'a>(
        self,
        cx: ElementContext<'a>,
        id: NodeId,
        range: &RangeInclusive<Date>,
    ) -> Element<'a> {
        let names = DAY_NAMES.map(|name| {
            let name = muted(name).size(style::SMALL_TEXT_SIZE);
            name.width(CELL.width).height(CELL.height).center().into()
        });
        let mut lines = Column::new()
            .push(self.heading(cx, id))
            .push(Row::with_children(names));

        let first = self.cursor.first_of_month();
        let blanks = first.weekday().to_monday_zero_offset();
        for week in 0..WEEKS {
            let days = (0..7).map(|weekday| {
                let day = week * 7 + weekday - blanks + 1;
                match Date::new(first.year(), first.month(), day) {
                    Ok(date) => self.day(cx, id, date, range.contains(&date)),
                    Err(_) => space().width(CELL.width).height(CELL.height).into(),
                }
            });
            lines = lines.push(Row::with_children(days));
        }
        container(lines)
            .width(SIZE.width)
            .padding(PADDING)
            .style(style::popup)
            .into()
    }

    fn after_days(self, days: i8) -> Date {
        self.cursor.saturating_add(Span::new().days(days))
    }

    fn heading(self, cx: ElementContext<'_>, id: NodeId) -> Element<'_> {
        let turn = |months: i8, sign: Icon| {
            let button = button(icon(sign, 16.0)).padding(5);
            cx.button(Part::Months(months).of(id), ButtonVariant::Flat, button)
        };
        let month = caption(self.cursor.strftime("%B %Y").to_string());
        row![
            turn(-12, FAR_LEFT),
            turn(-1, LEFT),
            month.width(Length::Fill).center(),
            turn(1, icon::RIGHT),
            turn(12, FAR_RIGHT),
        ]
        .height(CELL.height)
        .align_y(Alignment::Center)
        .into()
    }

    fn day(
        self,
        mut cx: ElementContext<'_>,
        id: NodeId,
        date: Date,
        is_allowed: bool,
    ) -> Element<'_> {
        cx.is_enabled = is_allowed;
        let variant = if date == self.cursor {
            ButtonVariant::Primary
        } else {
            ButtonVariant::Flat
        };
        let look = move |theme: &Theme, status| {
            let mut look = style::button(variant)(theme, status);
            if date == self.today {
                look.border = style::outline(style::colours(theme).accent);
            }
            look
        };
        let target = Part::Day(date).of(id);
        let number = caption(date.day().to_string())
            .width(Length::Fill)
            .height(Length::Fill);
        let button = button(number.center())
            .padding(0)
            .width(CELL.width)
            .height(CELL.height)
            .style(look)
            .on_press_maybe(cx.on_press(target));
        cx.control(target, button)
    }
}
