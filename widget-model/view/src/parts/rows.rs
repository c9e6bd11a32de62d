//! The rows of a list, a tree, a combo or a file chooser. It asks only for those in view.

use dacapo_model::Icon;
use dacapo_model::widgets::Placement;
use iced::advanced::widget::{Operation, Tree, tree};
use iced::advanced::{Clipboard, Layout, Shell, Widget, layout, renderer};
use iced::mouse::{self, Button, Cursor, ScrollDelta};
use iced::{Event, Length, Point, Rectangle, Renderer, Size, Theme};

use crate::message::{Message, RowsEvent};
use crate::spot::Spot;

pub(crate) const ROW_HEIGHT: f32 = 26.0;
pub(crate) const MARGIN: f32 = 4.0;
pub(crate) const INDENT: f32 = 18.0;
pub(crate) const ROWS_PER_NOTCH: f64 = 3.0;
const SCROLLBAR: f32 = 12.0;
const DRAG_THRESHOLD: f32 = 6.0;

#[derive(Default)]
pub(crate) struct Line<'a> {
    pub(crate) cells: Vec<&'a str>,
    pub(crate) icon: Option<Icon>,
    /// In a tree: the depth, and whether it is open, if it can be.
    pub(crate) branch: Option<(usize, Option<bool>)>,
    pub(crate) is_selected: bool,
}

pub(crate) struct Rows<'a> {
    pub(crate) spot: Spot,
    pub(crate) count: usize,
    pub(crate) line: Box<dyn Fn(usize) -> Line<'a> + 'a>,
    pub(crate) titles: Vec<&'a str>,
    /// The row to scroll to, whenever this changes.
    pub(crate) cursor: Option<usize>,
    pub(crate) size: Size<Length>,
    pub(crate) is_focused: bool,
    pub(crate) is_drag_source: bool,
    /// A drag is under way, and may end here.
    pub(crate) awaits_drop: bool,
}

/// Where rows are, relative to the widget's upper left corner.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RowsGeometry {
    /// The part below the headings.
    pub(crate) body: Rectangle,
    /// How far it is scrolled. An `f32` could not count the pixels of a million rows.
    offset: f64,
    pub(crate) count: usize,
}

impl RowsGeometry {
    pub(crate) fn top(self, row: usize) -> f32 {
        self.body.y + (row as f64 * f64::from(ROW_HEIGHT) - self.offset) as f32
    }

    /// The position of the row at a height, which may be past the last.
    pub(crate) fn row_at(self, y: f32) -> usize {
        ((f64::from(y - self.body.y) + self.offset) / f64::from(ROW_HEIGHT)) as usize
    }

    /// Half a row of room stays below the last, to drop on.
    fn greatest_offset(self) -> f64 {
        let excess = self.count as f64 * f64::from(ROW_HEIGHT) - f64::from(self.body.height);
        if excess > 0.0 {
            excess + f64::from(ROW_HEIGHT) / 2.0
        } else {
            0.0
        }
    }

    pub(super) fn thumb(self) -> Option<Rectangle> {
        let (track, greatest) = (self.body.height, self.greatest_offset());
        let length = (track * track / (track + greatest as f32))
            .max(24.0)
            .min(track);
        let y = self.body.y + (track - length) * (self.offset / greatest) as f32;
        (greatest > 0.0).then(|| {
            Rectangle::new(
                Point::new(self.body.x + self.body.width - 6.0, y),
                Size::new(6.0, length),
            )
        })
    }

    pub(super) fn drop_target(self, y: f32) -> Option<(usize, Placement)> {
        let row = self.row_at(y);
        let placement = match (y - self.top(row)) / ROW_HEIGHT {
            ..0.28 => Placement::Before,
            0.72.. => Placement::After,
            _ => Placement::On,
        };
        (row < self.count).then_some((row, placement))
    }
}

#[derive(Default)]
struct State {
    offset: f64,
    followed: Option<usize>,
    pressed: Option<(usize, Point)>,
    /// How far down the thumb it is held.
    thumb_hold: Option<f32>,
    hovered: Option<(usize, Placement)>,
}

impl Rows<'_> {
    fn geometry(&self, state: &State, size: Size) -> RowsGeometry {
        let top = MARGIN
            + if self.titles.is_empty() {
                0.0
            } else {
                ROW_HEIGHT
            };
        let body = Rectangle::new(
            Point::new(MARGIN, top),
            Size::new(size.width - 2.0 * MARGIN, size.height - top - MARGIN).max(Size::ZERO),
        );
        RowsGeometry {
            body,
            offset: state.offset,
            count: self.count,
        }
    }

    fn press(&self, state: &mut State, geometry: RowsGeometry, point: Point) -> Option<RowsEvent> {
        if let Some(thumb) = geometry
            .thumb()
            .filter(|thumb| point.x > thumb.x + thumb.width - SCROLLBAR)
        {
            let is_on_thumb = (thumb.y..thumb.y + thumb.height).contains(&point.y);
            state.thumb_hold = Some(if is_on_thumb {
                point.y - thumb.y
            } else {
                thumb.height / 2.0
            });
            return self.motion(state, geometry, point);
        }
        let (row, _) = geometry.drop_target(point.y)?;
        if let Some((depth, Some(_))) = (self.line)(row).branch
            && ((point.x - MARGIN) / INDENT) as usize == depth
        {
            return Some(RowsEvent::Toggle(row));
        }
        state.pressed = Some((row, point));
        Some(RowsEvent::Press(row))
    }

    fn motion(&self, state: &mut State, geometry: RowsGeometry, point: Point) -> Option<RowsEvent> {
        if let (Some(hold), Some(thumb)) = (state.thumb_hold, geometry.thumb()) {
            let fraction =
                (point.y - hold - geometry.body.y) / (geometry.body.height - thumb.height).max(1.0);
            state.offset = (f64::from(fraction) * geometry.greatest_offset()).round();
        }
        let dragged = state
            .pressed
            .take_if(|(_, start)| self.is_drag_source && start.distance(point) > DRAG_THRESHOLD);
        dragged.map(|(row, _)| RowsEvent::Drag(row))
    }

    fn react(
        &self,
        state: &mut State,
        geometry: RowsGeometry,
        event: mouse::Event,
        point: Option<Point>,
    ) -> Option<RowsEvent> {
        let inside = point.filter(|point| geometry.body.contains(*point));
        match event {
            mouse::Event::ButtonPressed(Button::Left) => self.press(state, geometry, inside?),
            mouse::Event::ButtonPressed(Button::Right) => {
                Some(RowsEvent::RightPress(geometry.drop_target(inside?.y)?.0))
            }
            mouse::Event::CursorMoved { .. } => self.motion(state, geometry, point?),
            mouse::Event::ButtonReleased(Button::Left) => {
                state.thumb_hold = None;
                match state.pressed.take() {
                    _ if self.awaits_drop => Some(RowsEvent::Drop(geometry.drop_target(inside?.y))),
                    pressed => pressed.map(|(row, _)| RowsEvent::Release(row)),
                }
            }
            mouse::Event::WheelScrolled { delta } if inside.is_some() => {
                state.offset -= match delta {
                    ScrollDelta::Lines { y, .. } => f64::from(y * ROW_HEIGHT) * ROWS_PER_NOTCH,
                    ScrollDelta::Pixels { y, .. } => y.into(),
                }
                .round();
                None
            }
            _ => None,
        }
    }
}

impl Widget<Message, Theme, Renderer> for Rows<'_> {
    fn size(&self) -> Size<Length> {
        self.size
    }

    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<State>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(State::default())
    }

    fn layout(&mut self, tree: &mut Tree, _: &Renderer, limits: &layout::Limits) -> layout::Node {
        let node = layout::atomic(limits, self.size.width, self.size.height);
        let state = tree.state.downcast_mut::<State>();
        let geometry = self.geometry(state, node.size());
        if let Some(row) = self.cursor.filter(|_| self.cursor != state.followed) {
            let top = row as f64 * f64::from(ROW_HEIGHT);
            state.offset = state
                .offset
                .max(top + f64::from(ROW_HEIGHT - geometry.body.height).ceil())
                .min(top);
        }
        (state.followed, state.offset) = (
            self.cursor,
            state.offset.clamp(0.0, geometry.greatest_offset()),
        );
        node
    }

    fn operate(
        &mut self,
        tree: &mut Tree,
        layout: Layout<'_>,
        _: &Renderer,
        operation: &mut dyn Operation,
    ) {
        operation.custom(
            None,
            layout.bounds(),
            &mut self.geometry(tree.state.downcast_ref(), layout.bounds().size()),
        );
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout<'_>,
        cursor: Cursor,
        _: &Renderer,
        _: &mut dyn Clipboard,
        shell: &mut Shell<'_, Message>,
        _: &Rectangle,
    ) {
        let Event::Mouse(event) = event else { return };
        let state = tree.state.downcast_mut::<State>();
        let geometry = self.geometry(state, layout.bounds().size());
        let point = cursor
            .position()
            .map(|point| point - (layout.position() - Point::ORIGIN));
        if let Some(event) = self.react(state, geometry, *event, point) {
            shell.publish(Message::Rows(self.spot, event, None));
        }
        state.offset = state.offset.clamp(0.0, geometry.greatest_offset());
        let hovered = point
            .filter(|point| geometry.body.contains(*point))
            .and_then(|point| geometry.drop_target(point.y));
        if state.offset != geometry.offset {
            shell.capture_event();
        }
        if std::mem::replace(&mut state.hovered, hovered) != hovered
            || state.offset != geometry.offset
        {
            shell.request_redraw();
        }
    }

    fn mouse_interaction(
        &self,
        _: &Tree,
        layout: Layout<'_>,
        cursor: Cursor,
        _: &Rectangle,
        _: &Renderer,
    ) -> mouse::Interaction {
        if cursor.is_over(layout.bounds()) {
            mouse::Interaction::Idle
        } else {
            mouse::Interaction::None
        }
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        defaults: &renderer::Style,
        layout: Layout<'_>,
        cursor: Cursor,
        viewport: &Rectangle,
    ) {
        let geometry = self.geometry(tree.state.downcast_ref(), layout.bounds().size());
        let pointer = cursor
            .position_in(layout.bounds())
            .filter(|point| geometry.body.contains(*point));
        let colours = crate::style::colours(theme);
        let mut canvas = super::rows_drawing::Canvas {
            renderer,
            colours,
            text: defaults.text_color,
            bounds: layout.bounds(),
            viewport: *viewport,
        };
        canvas.draw(self, geometry, pointer);
    }
}
