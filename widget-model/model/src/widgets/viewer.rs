use std::any::TypeId;

use super::camera::{self, Camera};
use super::drag::{DRAG, DROP, Dragging, drag_and_drop};
use super::{Figure, Place, Placement};
use crate::{Context, Input, Key, Modifiers, Point, Rect, Refusal, Sends, Shortcut, Widget};

pub(super) const PRESS: &str = "CATPressEvent";
pub(super) const RELEASE: &str = "CATReleaseEvent";
pub(super) const MOTION: &str = "CATMotionEvent";
pub(super) const WHEEL: &str = "CATWheelEvent";
pub(super) const KEY: &str = "CATKeyEvent";
const UPDATE: &str = "CATUpdateEvent";
const ZOOM_PER_NOTCH: f64 = 1.25;

/// A button of the mouse. The number is the one in records, where 0 is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs)]
pub enum PointerButton {
    Left = 1,
    Middle = 2,
    Right = 3,
}

/// Where the pointer is in a viewer, and how large the viewer is, in logical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct ViewerPosition {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

/// What the pointer does in a viewer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub enum PointerEvent {
    Press(PointerButton),
    Release(PointerButton),
    Motion(Option<PointerButton>),
    Wheel(f64),
    Drag,
    Drop,
}

/// A pointer event in a viewer.
pub fn pointer(event: PointerEvent, at: ViewerPosition, modifiers: Modifiers) -> Input {
    let start = |event| {
        Input::new(event)
            .with(at.x)
            .with(at.y)
            .with(at.width)
            .with(at.height)
    };
    let input = match event {
        PointerEvent::Press(button) => start(PRESS).with(button as i64),
        PointerEvent::Release(button) => start(RELEASE).with(button as i64),
        PointerEvent::Motion(button) => {
            start(MOTION).with(button.map_or(0, |button| button as i64))
        }
        PointerEvent::Wheel(notches) => start(WHEEL).with(notches),
        PointerEvent::Drag => start(DRAG).with(PointerButton::Left as i64),
        PointerEvent::Drop => start(DROP).with(PointerButton::Left as i64),
    };
    input.with(modifiers.bits())
}

/// A key pressed in a viewer.
pub fn key(keys: Shortcut) -> Input {
    Input::new(KEY)
        .with(keys.key.to_string().as_str())
        .with(keys.modifiers.bits())
}

/// Whether an event only asks a viewer to repaint.
pub fn is_repaint(event: &str) -> bool {
    event == UPDATE
}

/// The pointer, at the time of a notification.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pointer {
    /// The point of the drawing under it.
    pub at: Point,
    /// The length of a logical pixel in the drawing's units, to give picking a tolerance.
    pub pixel: f64,
    /// The button that was pressed or released, or is held.
    pub button: Option<PointerButton>,
    /// The keys that are held.
    pub modifiers: Modifiers,
}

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

/// A key that is no shortcut was pressed while the viewer had the focus. It is recorded only while something listens.
#[derive(Debug)]
#[non_exhaustive]
pub struct KeyPressed {
    /// The key.
    pub key: Key,
    /// The keys that are held.
    pub modifiers: Modifiers,
}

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

drag_and_drop!(Viewer);

impl Viewer {
    /// An empty viewer that shows at least this region.
    pub fn new(region: Rect) -> Self {
        let framed = Rect::new(Point::new(-1.0, -1.0), Point::new(1.0, 1.0));
        let (figures, overlay, dragging) = Default::default();
        let mut viewer = Self {
            framed,
            figures,
            overlay,
            grid: None,
            held: None,
            dragging,
        };
        viewer.frame(region);
        viewer
    }

    /// Shows at least this region, whatever the viewer's size. One too small or too large to draw is ignored.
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
        use PointerButton::{Left, Middle, Right};
        let side = |index| {
            input.real(index).and_then(|side| {
                if side > 0.0 {
                    Ok(side)
                } else {
                    Err(input.wrong(index, "a size above 0"))
                }
            })
        };
        let camera = self.camera(side(2)?, side(3)?);
        let button = match input.event() {
            WHEEL => None,
            _ => input.choice(4, &[None, Some(Left), Some(Middle), Some(Right)])?,
        };
        let modifiers = Modifiers::from_bits(input.int(5)?);
        Ok(Pointer {
            at: camera.point(input.real(0)?, input.real(1)?),
            pixel: camera.pixel(),
            button,
            modifiers,
        })
    }

    fn pan(&mut self, event: &str, at: Point) {
        if let (Some(held), false) = (self.held, event == PRESS) {
            self.frame(camera::panned(self.framed, held, at));
        }
        match event {
            PRESS => self.held = Some(at),
            RELEASE => self.held = None,
            _ => {}
        }
    }

    fn apply_pointer(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        let pointer = self.pointer(input)?;
        match (input.event(), pointer.button) {
            (DRAG, _) => self.dragging.start(Place::Point(pointer.at), context)?,
            (DROP, _) => self
                .dragging
                .finish(Place::Point(pointer.at), Placement::On, context)?,
            (WHEEL, _) => {
                let notches = input.real(4)?;
                self.frame(camera::zoomed(
                    self.framed,
                    pointer.at,
                    ZOOM_PER_NOTCH.powf(notches),
                ));
                context.notify(Scrolled { pointer, notches });
            }
            (event, Some(PointerButton::Middle)) => self.pan(event, pointer.at),
            (PRESS, _) => context.notify(PointerPressed(pointer)),
            (RELEASE, _) => context.notify(PointerReleased(pointer)),
            (_, Some(_)) => context.notify(PointerDragged(pointer)),
            (_, None) => context.notify(PointerMoved(pointer)),
        }
        Ok(())
    }
}

impl Sends<PointerPressed> for Viewer {}
impl Sends<PointerReleased> for Viewer {}
impl Sends<PointerMoved> for Viewer {}
impl Sends<PointerDragged> for Viewer {}
impl Sends<Scrolled> for Viewer {}
impl Sends<KeyPressed> for Viewer {}

impl Widget for Viewer {
    fn class(&self) -> &'static str {
        "CATViewer"
    }

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        match input.event() {
            PRESS | RELEASE | MOTION | WHEEL | DRAG | DROP => self.apply_pointer(input, context),
            KEY => {
                let key = Key::parse(input.text(0)?)
                    .ok_or_else(|| input.wrong(0, "the name of a key"))?;
                context.notify(KeyPressed {
                    key,
                    modifiers: Modifiers::from_bits(input.int(1)?),
                });
                Ok(())
            }
            // Every interaction is followed by a repaint, where there is a screen.
            UPDATE => Ok(()),
            _ => Err(input.unknown(&[PRESS, RELEASE, MOTION, WHEEL, KEY, DRAG, DROP, UPDATE])),
        }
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
        let lines = |figures: &[Figure]| {
            figures
                .iter()
                .map(Figure::to_string)
                .collect::<Vec<_>>()
                .join("\n")
        };
        match name {
            "content" => Some(lines(&self.figures)),
            "overlay" => Some(lines(&self.overlay)),
            "region" => Some(format!("{} {}", self.framed.min, self.framed.max)),
            "grid" => Some(
                self.grid
                    .map(|spacing| spacing.to_string())
                    .unwrap_or_default(),
            ),
            _ => None,
        }
    }
}
