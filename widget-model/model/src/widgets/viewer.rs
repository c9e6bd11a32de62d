//! Viewers of 2D drawings.

use std::any::TypeId;

use dacapo_target::{Control, Dice, Move};

use super::camera::{self, Camera};
use super::drag::{self, Dragging, drag_and_drop};
use super::figure::Figure;
use super::pointer::{NOTCHES, Pointer, PointerButton, position_in_words};
pub use super::pointer::{PointerEvent, PointerState, ViewerPosition};
pub use super::viewer_input::ViewerInput;
use super::viewer_input::{
    self, ASSUMED_HEIGHT, ASSUMED_WIDTH, KEY, MOTION, PRESS, RELEASE, REPAINT, WHEEL,
    assumed_state, encode_pointer,
};
pub(crate) use super::viewer_input::{left_press, left_release};
use crate::place::{Place, Placement};
use crate::{
    Action, Codec, Context, Focusability, Input, Key, Modifiers, Origin, Point, Rect, Refusal,
    Sends, Shortcut, Surroundings, Widget, Wording,
};

const ZOOM_PER_NOTCH: f64 = 1.25;

/// A 2D drawing, which the middle button pans and the wheel zooms.
#[derive(Debug)]
pub struct Viewer {
    framed: Rect,
    figures: Vec<Figure>,
    overlay: Vec<Figure>,
    grid: Option<f64>,
    /// The point that the middle button holds.
    held: Option<Point>,
    dragging: Dragging,
}

impl Viewer {
    /// An empty viewer that shows at least this region.
    pub fn new(region: Rect) -> Self {
        let mut viewer = Self {
            // This is shown if the region cannot be.
            framed: Rect::new(Point::new(-1.0, -1.0), Point::new(1.0, 1.0)),
            figures: Vec::new(),
            overlay: Vec::new(),
            grid: None,
            held: None,
            dragging: Dragging::default(),
        };
        viewer.frame(region);
        viewer
    }

    /// Shows at least this region, whatever the viewer's size. One too small or too large to draw
    /// is ignored.
    pub fn frame(&mut self, region: Rect) {
        if camera::can_frame(region) {
            self.framed = region;
        }
    }

    /// Zooms about the centre. Above 1 is closer.
    pub fn zoom(&mut self, factor: f64) {
        self.frame(camera::zoomed(self.framed, self.framed.centre(), factor));
    }

    /// Replaces the drawing.
    pub fn set_figures(&mut self, figures: impl IntoIterator<Item = Figure>) {
        self.figures = figures.into_iter().collect();
    }

    /// Replaces what is drawn over it for the moment, such as a rubber band.
    pub fn set_overlay(&mut self, figures: impl IntoIterator<Item = Figure>) {
        self.overlay = figures.into_iter().collect();
    }

    /// Shows a grid with this spacing, or none.
    pub fn set_grid(&mut self, spacing: Option<f64>) {
        self.grid = spacing.filter(|spacing| spacing.is_normal() && *spacing > 0.0);
    }

    /// The region that is shown at any size.
    pub fn framed(&self) -> Rect {
        self.framed
    }

    /// The drawing.
    pub fn figures(&self) -> &[Figure] {
        &self.figures
    }

    /// What is drawn over it.
    pub fn overlay(&self) -> &[Figure] {
        &self.overlay
    }

    /// The grid's spacing.
    pub fn grid(&self) -> Option<f64> {
        self.grid
    }

    /// How the drawing lies in a viewer of this size.
    #[doc(hidden)]
    pub fn camera(&self, width: f64, height: f64) -> Camera {
        Camera::new(self.framed, width, height)
    }

    /// The pointer that an input stands for, read in the viewer size that the input carries.
    #[doc(hidden)]
    pub fn pointer(&self, input: &Input) -> Result<Pointer, Refusal> {
        if input.event() == WHEEL {
            return Ok(self.locate(PointerState::decode(input)?, None));
        }
        let (state, button) = PointerState::decode_with_button(input)?;
        Ok(self.locate(state, button))
    }

    fn locate(&self, state: PointerState, button: Option<PointerButton>) -> Pointer {
        let position = state.position;
        let camera = self.camera(position.width, position.height);
        Pointer {
            at: camera.point(position.x, position.y),
            pixel: camera.pixel(),
            button,
            modifiers: state.modifiers,
        }
    }
}

drag_and_drop!(Viewer);

/// A button went down. The middle button pans, and notifies nothing.
#[derive(Debug)]
pub struct PointerPressed(pub Pointer);

/// A button came up.
#[derive(Debug)]
pub struct PointerReleased(pub Pointer);

/// The pointer moved with no button held. It is recorded only while something listens.
#[derive(Debug)]
pub struct PointerMoved(pub Pointer);

/// The pointer moved with a button held. It is recorded only while something listens.
#[derive(Debug)]
pub struct PointerDragged(pub Pointer);

/// The wheel turned, and the viewer has zoomed about the pointer.
#[derive(Debug)]
#[non_exhaustive]
pub struct Scrolled {
    /// The pointer.
    pub pointer: Pointer,
    /// Positive is away from the person.
    pub notches: f64,
}

/// A key that is no shortcut was pressed while the viewer had the focus. It is recorded only while
/// something listens.
#[derive(Debug)]
#[non_exhaustive]
pub struct KeyPressed {
    /// The key.
    pub key: Key,
    /// The keys that are held.
    pub modifiers: Modifiers,
}

impl Sends<PointerPressed> for Viewer {}
impl Sends<PointerReleased> for Viewer {}
impl Sends<PointerMoved> for Viewer {}
impl Sends<PointerDragged> for Viewer {}
impl Sends<Scrolled> for Viewer {}
impl Sends<KeyPressed> for Viewer {}

impl Codec for Viewer {
    type Typed = ViewerInput;

    fn encode(&self, typed: ViewerInput) -> Input {
        typed.into()
    }

    fn decode(&self, input: &Input) -> Result<ViewerInput, Refusal> {
        viewer_input::decode(input)
    }
}

impl Viewer {
    fn apply_pointer(
        &mut self,
        event: PointerEvent,
        state: PointerState,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        use PointerButton::Middle;
        let pointer = self.locate(state, event.button());
        let place = Place::Point(pointer.at);
        match event {
            PointerEvent::Press(Middle) => self.held = Some(pointer.at),
            PointerEvent::Motion(Some(Middle)) => self.pan_to(pointer.at),
            PointerEvent::Release(Middle) => {
                self.pan_to(pointer.at);
                self.held = None;
            }
            PointerEvent::Press(_) => context.notify(PointerPressed(pointer)),
            PointerEvent::Release(_) => context.notify(PointerReleased(pointer)),
            PointerEvent::Motion(Some(_)) => context.notify(PointerDragged(pointer)),
            PointerEvent::Motion(None) => context.notify(PointerMoved(pointer)),
            PointerEvent::Wheel(notches) => {
                let factor = ZOOM_PER_NOTCH.powf(notches);
                self.frame(camera::zoomed(self.framed, pointer.at, factor));
                context.notify(Scrolled { pointer, notches });
            }
            PointerEvent::Drag => self.dragging.start(place, context)?,
            PointerEvent::Drop => self.dragging.finish(place, Placement::On, context)?,
        }
        Ok(())
    }

    fn pan_to(&mut self, reached: Point) {
        if let Some(held) = self.held {
            self.frame(camera::panned(self.framed, held, reached));
        }
    }
}

impl Widget for Viewer {
    fn class(&self) -> &'static str {
        "CATViewer"
    }

    fn focusability_in_window(&self) -> Focusability {
        Focusability::Control
    }

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        match self.decode(input)? {
            ViewerInput::Pointer(event, state) => self.apply_pointer(event, state, context)?,
            ViewerInput::PressOfNoButton(state) => {
                context.notify(PointerPressed(self.locate(state, None)));
            }
            ViewerInput::ReleaseOfNoButton(state) => {
                context.notify(PointerReleased(self.locate(state, None)));
            }
            ViewerInput::Key(Shortcut { key, modifiers }) => {
                context.notify(KeyPressed { key, modifiers });
            }
            // Every interaction is followed by a repaint, where there is a screen.
            ViewerInput::Repaint => {}
        }
        Ok(())
    }

    fn sentence(wording: &Wording<'_>) -> Option<String> {
        let deed = if wording.is(PRESS) {
            format!("Press at {}", position_in_words(wording))
        } else if wording.is(RELEASE) {
            format!("Release at {}", position_in_words(wording))
        } else if wording.is(MOTION) {
            format!("Move to {}", position_in_words(wording))
        } else if wording.is(WHEEL) {
            format!("Turn the wheel by {}", wording.datum(NOTCHES))
        } else if wording.is(KEY) {
            format!("Press the key {}", wording.datum(0))
        } else {
            return drag::sentence(wording);
        };
        Some(format!("{deed} in {}", wording.subject()))
    }

    fn only_notifies(&self, input: &Input) -> Option<TypeId> {
        match input.event() {
            KEY => Some(TypeId::of::<KeyPressed>()),
            MOTION => match self.pointer(input).ok()?.button {
                None => Some(TypeId::of::<PointerMoved>()),
                Some(PointerButton::Middle) => None,
                Some(_) => Some(TypeId::of::<PointerDragged>()),
            },
            _ => None,
        }
    }

    fn properties(&self) -> &'static [&'static str] {
        &["content", "overlay", "region", "grid"]
    }

    fn property(&self, name: &str) -> Option<String> {
        match name {
            "content" => Some(one_on_each_line(&self.figures)),
            "overlay" => Some(one_on_each_line(&self.overlay)),
            "region" => Some(format!("{} {}", self.framed.min, self.framed.max)),
            "grid" => Some(self.grid.map_or(String::new(), |grid| grid.to_string())),
            _ => None,
        }
    }

    fn explorer_moves(&self, surroundings: &Surroundings<'_>, dice: &mut Dice) -> Vec<Move> {
        let modifiers = Modifiers::from_bits(dice.pick(&RANDOM_MODIFIER_BITS));
        let button = random_button(surroundings, dice);
        let from = random_state(modifiers, dice);
        let to = random_state(modifiers, dice);
        let notches = dice.pick(&RANDOM_NOTCHES);
        // In a drag source, a stroke would be a drag.
        let is_stroke = dice.one_in(STROKE_ODDS) && !self.dragging.is_source;
        let key = ViewerInput::Key(Shortcut::new(dice.pick(&RANDOM_KEYS)));

        let mut click = vec![encode_pointer(PointerEvent::Press(button), from)];
        if is_stroke {
            click.push(encode_pointer(PointerEvent::Motion(Some(button)), to));
        }
        let end = if is_stroke { to } else { from };
        click.push(encode_pointer(PointerEvent::Release(button), end));

        let mut moves = vec![
            Move {
                inputs: click,
                share: CLICK_SHARE,
                is_drag: false,
            },
            Move::from(encode_pointer(PointerEvent::Motion(None), to)),
            Move::from(encode_pointer(PointerEvent::Wheel(notches), to)),
            Move::from(self.encode(key)),
        ];
        if self.dragging.is_source {
            moves.push(Move::drag(encode_pointer(PointerEvent::Drag, from)));
        }
        moves
    }

    fn random_drop(&self, _: Placement, dice: &mut Dice) -> Option<Input> {
        if !self.dragging.is_target {
            return None;
        }
        let state = random_state(Modifiers::default(), dice);
        Some(encode_pointer(PointerEvent::Drop, state))
    }

    fn coverage_controls(&self) -> Vec<Control> {
        vec![Control::whole_node()]
    }

    fn origin(event: &str) -> Option<Origin> {
        (event == REPAINT).then_some(Origin::Repaint)
    }

    fn is_focused_by_input(&self, input: &Input) -> bool {
        matches!(
            self.decode(input),
            Ok(ViewerInput::Pointer(PointerEvent::Press(_), _) | ViewerInput::Key(_))
        )
    }

    fn replay_mark(&self, input: &Input) -> Option<Point> {
        Some(self.pointer(input).ok()?.at)
    }

    fn input_for(&self, action: Action<'_>) -> Option<Input> {
        let camera = self.camera(ASSUMED_WIDTH, ASSUMED_HEIGHT);
        match action {
            Action::PressAt(point) => Some(left_press(camera.position(point))),
            Action::ReleaseAt(point) => Some(left_release(camera.position(point))),
            _ => None,
        }
    }
}

fn one_on_each_line(figures: &[Figure]) -> String {
    let lines: Vec<String> = figures.iter().map(Figure::to_string).collect();
    lines.join("\n")
}

/// Drawing takes many clicks for each button, so a viewer gets so many times the share of one.
const CLICK_SHARE: f64 = 12.0;
/// One click in so many moves the pointer before it lets go.
const STROKE_ODDS: u8 = 3;
/// One click in so many is not with the left button.
const OTHER_BUTTON_ODDS: u8 = 8;
/// Mostly none, and else Shift or Ctrl.
const RANDOM_MODIFIER_BITS: [i64; 6] = [0, 0, 0, 0, 1, 2];
const RANDOM_NOTCHES: [f64; 6] = [-20.0, -3.0, -1.0, 1.0, 3.0, 20.0];
const RANDOM_KEYS: [Key; 9] = [
    Key::Escape,
    Key::Enter,
    Key::Delete,
    Key::Backspace,
    Key::Space,
    Key::Up,
    Key::Down,
    Key::Left,
    Key::Right,
];

fn random_button(surroundings: &Surroundings<'_>, dice: &mut Dice) -> PointerButton {
    // Where a right click opens a menu, the viewer never hears of it.
    let other = if surroundings.has_context_menu() || dice.rng.bool() {
        PointerButton::Middle
    } else {
        PointerButton::Right
    };
    if dice.one_in(OTHER_BUTTON_ODDS) {
        other
    } else {
        PointerButton::Left
    }
}

/// On a coarse grid, so that clicks meet what earlier ones drew.
fn random_state(modifiers: Modifiers, dice: &mut Dice) -> PointerState {
    const SPACING: f64 = 100.0;
    let column = dice.rng.u8(1..(ASSUMED_WIDTH / SPACING) as u8);
    let row = dice.rng.u8(1..(ASSUMED_HEIGHT / SPACING) as u8);
    PointerState {
        modifiers,
        ..assumed_state(f64::from(column) * SPACING, f64::from(row) * SPACING)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::assert_round_trips;

    #[test]
    fn its_inputs_come_back_from_their_records() {
        let viewer = Viewer::new(Rect::new(Point::default(), Point::new(1.0, 1.0)));
        let keys = Shortcut::new(Key::F(2)).ctrl().alt();
        let state = PointerState {
            modifiers: keys.modifiers,
            ..assumed_state(12.5, 30.0)
        };
        let events = [
            PointerEvent::Press(PointerButton::Left),
            PointerEvent::Release(PointerButton::Right),
            PointerEvent::Motion(Some(PointerButton::Middle)),
            PointerEvent::Motion(None),
            PointerEvent::Wheel(-1.5),
            PointerEvent::Drag,
            PointerEvent::Drop,
        ];
        let of_pointer = events.map(|event| ViewerInput::Pointer(event, state));
        assert_round_trips(&viewer, &of_pointer);
        let others = [
            ViewerInput::PressOfNoButton(state),
            ViewerInput::ReleaseOfNoButton(state),
            ViewerInput::Key(keys),
            ViewerInput::Repaint,
        ];
        assert_round_trips(&viewer, &others);
    }
}
