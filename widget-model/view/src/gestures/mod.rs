//! From a recorded input to the pointer and key events that a person would make, and whether the view then gives that input.

mod aim;
mod judge;
mod plan;
mod stroke;

use std::collections::VecDeque;
use std::time::Duration;

use dacapo_model::{Application, Input, Modifiers, NodeId, Refusal};
use iced::advanced::clipboard;
use iced::mouse::Cursor;
use iced::{Point, Size};

use self::aim::Aimed;
use self::plan::Move;
pub use self::stroke::Stroke;
use crate::Screen;
use crate::message::Message;
use crate::parts::locate::Locate;
use crate::screen::{Interface, Listener, locate};

/// How often the wheel is turned towards one target before it counts as out of reach.
const SCROLLS: usize = 8;

/// What lasts from one gesture to the next.
#[derive(Default)]
pub(crate) struct Hand {
    gestures: u32,
    pointer: Point,
    modifiers: Modifiers,
}

/// The way to make one input.
pub struct Gesture {
    surface: NodeId,
    target: NodeId,
    input: Input,
    moves: VecDeque<Move>,
    strokes: Vec<Stroke>,
    /// The size of the last thing aimed at, which says what a pixel is worth.
    aimed_size: Size,
    scrolls: usize,
}

impl Gesture {
    /// The window that it is made in.
    pub fn surface(&self) -> NodeId {
        self.surface
    }

    /// The strokes that need no layout to be known: buttons and keys.
    pub fn planned(&self) -> impl Iterator<Item = &Stroke> {
        self.moves.iter().filter_map(|planned| {
            if let Move::Stroke(stroke) = planned {
                Some(stroke)
            } else {
                None
            }
        })
    }

    /// All the strokes, once it has been rehearsed.
    pub fn strokes(&self) -> &[Stroke] {
        &self.strokes
    }

    /// Makes moves until one of them has given messages, so that the view must be built anew.
    fn advance(
        &mut self,
        interface: &mut Interface<'_>,
        renderer: &mut iced::Renderer,
        hand: &mut Hand,
        app: &dyn Application,
        window: Size,
    ) -> Result<Vec<Message>, Refusal> {
        let mut messages = Vec::new();
        while messages.is_empty()
            && let Some(next) = self.moves.pop_front()
        {
            let (spot, place) = match next {
                Move::Point(spot, place) => (spot, place),
                Move::Stroke(Stroke::Hold(modifiers)) if modifiers == hand.modifiers => continue,
                Move::Stroke(stroke) => {
                    let event = stroke.event(hand);
                    let _ = interface.update(
                        &[event],
                        Cursor::Available(hand.pointer),
                        renderer,
                        &mut clipboard::Null,
                        &mut messages,
                    );
                    self.strokes.push(stroke);
                    continue;
                }
            };
            let miss = |found: &str| {
                Refusal::new(
                    format!(
                        "{} where the pointer can reach it",
                        app.tree().path(spot.node)
                    ),
                    found,
                )
            };
            let found = locate(interface, renderer, Locate::spot(spot))
                .ok_or_else(|| miss("that it takes no room in its window"))?;
            self.aimed_size = found.bounds.size();
            let go = |point: Point| Move::Stroke(Stroke::MoveTo(point.x, point.y));
            match place
                .aim(&found, app.tree(), window)
                .map_err(|found| miss(&found))?
            {
                Aimed::At(point) => self.moves.push_front(go(point)),
                Aimed::Scroll(..) if self.scrolls == SCROLLS => {
                    return Err(miss("that scrolling does not bring it into view"));
                }
                Aimed::Scroll(over, notches) => {
                    self.scrolls += 1;
                    [
                        Move::Point(spot, place),
                        Move::Stroke(Stroke::Wheel(notches)),
                        go(over),
                    ]
                    .into_iter()
                    .for_each(|first| self.moves.push_front(first));
                }
            }
        }
        Ok(messages)
    }
}

impl Screen {
    /// The gesture for an input. `None` if no pointer or key gives it, or if it would change nothing.
    pub fn gesture(
        &mut self,
        app: &dyn Application,
        target: NodeId,
        input: &Input,
    ) -> Result<Option<Gesture>, Refusal> {
        let tree = app.tree();
        self.sync(&Listener::new(app));
        let Some(surface) = tree.surface_of(target) else {
            return Ok(None);
        };
        let Some(moves) = plan::moves(app, &self.desk, target, input)? else {
            return Ok(None);
        };
        if let Some(obstacle) = tree.obstacle(target) {
            return Err(Refusal::new(
                "a target that the pointer can reach",
                format!("the modal {} in the way", tree.path(obstacle)),
            ));
        }
        Ok(Some(Gesture {
            surface,
            target,
            input: input.clone(),
            moves: moves.into(),
            strokes: Vec::new(),
            aimed_size: Size::UNIT,
            scrolls: 0,
        }))
    }

    /// Makes a gesture on the layout, and checks that the view gives its input. Nothing is delivered.
    pub fn rehearse(
        &mut self,
        app: &dyn Application,
        gesture: &mut Gesture,
    ) -> Result<(), Refusal> {
        let mut listener = Listener::new(app);
        let (surface, size) = (gesture.surface, self.size(&listener, gesture.surface));
        // Time stands still within a gesture and leaps between two, so that no speed of replay merges clicks.
        self.hand.gestures += 1;
        let now = Duration::from_secs(self.hand.gestures.into());
        while !gesture.moves.is_empty() {
            let mut hand = std::mem::take(&mut self.hand);
            let messages = self.lay_out(&listener, surface, size, |interface, renderer| {
                gesture.advance(interface, renderer, &mut hand, app, size)
            });
            self.hand = hand;
            for message in messages? {
                self.desk.update(&mut listener, message, now);
            }
        }
        self.desk.update(&mut listener, Message::GestureEnded, now);
        if gesture.is_drag(app) {
            listener.heard.extend(self.desk.drag.clone());
        }
        gesture.judge(app, &listener.heard).map_err(|mut refusal| {
            let pointer = self.hand.pointer;
            let top = self.lay_out(&listener, surface, size, |interface, renderer| {
                locate(interface, renderer, Locate::at(pointer))
            });
            let is_stranger =
                |node: &NodeId| !app.tree().lineage(gesture.target).any(|own| own == *node);
            if let Some(cover) = top.map(|top| top.spot.node).filter(is_stranger) {
                refusal.found += &format!("; it is covered by {}", app.tree().path(cover));
            }
            refusal
        })
    }
}
