//! Playing a step of a record as the events that iced would get from a person.
//!
//! Messages are never replayed themselves, as that would skip the view. `docs/iced.md` lists each
//! event's data.

mod frame;
mod keys;
mod pointer;
mod reach;

use dacapo_format::iced::{CLICK, CLOSE, DRAG, HOVER, KEY, RECEIVE, RESIZE, SCROLL, TYPE, WHEEL};
use dacapo_target::{Input, Refusal};
use iced_program::core::keyboard::Modifiers;
use iced_program::core::mouse::{self, Button, ScrollDelta};
use iced_program::core::window::Id;
use iced_program::core::{Event, Size, Vector};

pub(crate) use self::frame::{Frame, Spot};
pub(crate) use self::keys::{Chord, spell_modifiers};
pub(crate) use self::pointer::{Pointer, button_of, click_events, moved, number_of, point_at};
use self::pointer::{hold, let_go, reveal_line};
use crate::app::{IcedApp, Node};
use crate::effects::Shown;
use crate::overdue::Turn;
use crate::runtime::{LONGEST_SIDE, Receipt, Runtime};
use crate::scene::Part;

pub(crate) fn play(app: &mut IcedApp, node: Node, input: &Input) -> Result<(), Refusal> {
    let Some((window, part)) = app.locate(node) else {
        input.expect(RECEIVE)?;
        let wanted = receipt_of(input)?;
        let sought = wanted.clone();
        if let Some(taken) = app.drive(move |runtime| runtime.receive(&sought)) {
            app.overdue.receive(app.now, &wanted, &taken?);
        }
        return Ok(());
    };
    let window = &window.clone();
    // A capture may start this one in the midst of other scrolling, with its messages held.
    if input.event() != SCROLL {
        let turn = match input.event() {
            CLICK | DRAG | TYPE | KEY | CLOSE => Turn::AfterMessages,
            _ => Turn::Anytime,
        };
        let held = app
            .with_runtime(|runtime| runtime.held())
            .unwrap_or_default();
        let fault = app.overdue.before_input(app.now, turn, held);
        if fault.is_some() && app.is_replay() {
            app.fault = fault;
            return Ok(());
        }
    }
    note_sender(app, window.id);
    match input.event() {
        CLICK | DRAG => click(app, window, part, input)?,
        HOVER => _ = aim(app, window, part, spots(input, 0)?.first())?,
        WHEEL => wheel(app, window, part, input)?,
        SCROLL => scroll(app, window, part, input)?,
        TYPE => type_into(app, window, part, input.text(0)?)?,
        KEY => {
            let chord = Chord::parse(input.text(0)?);
            let chord = chord.ok_or_else(|| input.wrong(0, "a key such as Enter or Ctrl+s"))?;
            press_key(app, window.id, &chord);
        }
        RESIZE => {
            let id = window.id;
            let size = Size::new(side(input, 0)?, side(input, 1)?);
            app.drive(move |runtime| runtime.resize(id, size));
        }
        CLOSE => {
            let id = window.id;
            app.drive(move |runtime| runtime.request_close(id));
        }
        _ => {
            let known = [CLICK, DRAG, HOVER, WHEEL, SCROLL, TYPE, KEY, RESIZE, CLOSE];
            return Err(input.unknown(&known));
        }
    }
    Ok(())
}

/// The messages that follow are listed under this window.
pub(crate) fn note_sender(app: &mut IcedApp, window: Id) {
    let name = app.window(window).map(|window| window.name.clone());
    if let (Some(watch), Some(name)) = (&mut app.watch, name) {
        watch.sender = name;
    }
}

pub(crate) fn receipt_input(receipt: &Receipt) -> Input {
    let input = Input::new(RECEIVE).with(&*receipt.variant);
    let input = input.with(&*receipt.source);
    match receipt.digest {
        Some(digest) => input.with(i64::from(digest)),
        None => input,
    }
}

/// A step that a person has written may name the variant alone.
pub(crate) fn receipt_of(input: &Input) -> Result<Receipt, Refusal> {
    let digest = input.int(2).ok();
    Ok(Receipt {
        variant: input.text(0)?.to_owned(),
        source: input.text(1).unwrap_or_default().to_owned(),
        digest: digest.and_then(|digest| digest.try_into().ok()),
    })
}

/// The pairs of numbers from this datum on.
fn spots(input: &Input, first: usize) -> Result<Vec<Spot>, Refusal> {
    let starts = (first..input.data().len()).step_by(2);
    starts
        .map(|x| Ok(Spot(distance(input, x)?, distance(input, x + 1)?)))
        .collect()
}

/// One that iced can work with, in its single precision.
fn distance(input: &Input, index: usize) -> Result<f64, Refusal> {
    let distance = input.real(index)?;
    if distance.abs() > 1e7 {
        return Err(input.wrong(index, "a number of at most ten million"));
    }
    Ok(distance)
}

fn modifiers(input: &Input, index: usize) -> Result<Modifiers, Refusal> {
    if index >= input.data().len() {
        return Ok(Modifiers::empty());
    }
    let modifiers = keys::parse_modifiers(input.text(index)?);
    modifiers.ok_or_else(|| input.wrong(index, "modifiers such as Ctrl+Shift"))
}

fn side(input: &Input, index: usize) -> Result<f32, Refusal> {
    let pixels = input.real(index)?;
    if !(1.0..=LONGEST_SIDE.into()).contains(&pixels) {
        return Err(input.wrong(index, &format!("a size from 1 to {LONGEST_SIDE}")));
    }
    Ok(pixels as f32)
}

fn aim(
    app: &mut IcedApp,
    window: &Shown,
    part: Part,
    at: Option<&Spot>,
) -> Result<Pointer, Refusal> {
    let frame = Frame::of(&window.scene, part);
    let spot = at.copied().unwrap_or_else(|| frame.default_spot());
    Pointer::aim(app, window, part, frame, spot)
}

fn click(app: &mut IcedApp, window: &Shown, part: Part, input: &Input) -> Result<(), Refusal> {
    let button = match input.data() {
        [] => Button::Left,
        _ => button_of(input)?,
    };
    let modifiers = modifiers(input, 1)?;
    let spots = spots(input, 2)?;

    let window = &reveal_line(app, window, part, spots.first().copied());
    let pointer = aim(app, window, part, spots.first())?;
    app.miss = reach::miss(app, window, part, pointer.start_point());
    pointer.press(app, button, modifiers);
    for spot in spots.iter().skip(1) {
        app.send(window.id, pointer.move_to(*spot));
    }
    pointer.release(app, button, modifiers);
    Ok(())
}

fn wheel(app: &mut IcedApp, window: &Shown, part: Part, input: &Input) -> Result<(), Refusal> {
    let x = distance(input, 0)? as f32;
    let y = distance(input, 1)? as f32;
    let delta = if input.flag(2)? {
        ScrollDelta::Pixels { x, y }
    } else {
        ScrollDelta::Lines { x, y }
    };
    let modifiers = modifiers(input, 3)?;
    Pointer::put(app, window, part, spots(input, 4)?.first().copied())?;
    hold(app, window.id, modifiers);
    // At another size, a scrollable around the widget might answer it too.
    let event = Event::Mouse(mouse::Event::WheelScrolled { delta });
    app.with_runtime(|runtime| runtime.send_unlogged(window.id, &event));
    let_go(app, window.id, modifiers);
    Ok(())
}

fn scroll(app: &mut IcedApp, window: &Shown, part: Part, input: &Input) -> Result<(), Refusal> {
    let x = input.real(0)?.clamp(0.0, 1.0) as f32;
    let y = input.real(1)?.clamp(0.0, 1.0) as f32;
    let scene = &window.scene;
    let scrolled = app.with_interface(window.id, |interface| {
        let mut scrolls = scene.scrolls(interface).into_iter();
        let scroll = scrolls.find(|it| it.layout_box == scene.place(part).0)?;
        let to = Vector::new(x * scroll.range.x, y * scroll.range.y);
        scene.scroll_to(scroll, Vector::new(to.x.round(), to.y.round()), interface);
        // The scrollable tells the application in its next frame.
        interface.state.touch();
        Some(())
    });
    let refusal = || Refusal::new("a scrollable", "another widget");
    scrolled.flatten().ok_or_else(refusal)
}

fn type_into(app: &mut IcedApp, window: &Shown, part: Part, text: &str) -> Result<(), Refusal> {
    let Some(widget) = window.scene.widget(part) else {
        type_text(app, window.id, text, false);
        return Ok(());
    };
    if !widget.kind.takes_text() {
        return Err(Refusal::new("a text input or an editor", "another widget"));
    }
    let mut is_secret = widget.is_secret;
    // In a capture it had the focus, but the step that gave it that may have been dropped.
    if !widget.is_focused {
        click(app, window, part, &Input::new(CLICK))?;
        app.drive(Runtime::settle);
        is_secret |= app.with_interface(window.id, |it| it.state.takes_secret()) == Some(true);
    }
    type_text(app, window.id, text, is_secret);
    if is_secret {
        app.note_typed_password(&window.scene.address(part).name, text);
    }
    Ok(())
}

pub(crate) fn type_text(app: &mut IcedApp, window: Id, text: &str, is_secret: bool) {
    let chords = text.chars().map(Chord::typing);
    if is_secret {
        press_secretly(app, window, chords);
    } else {
        chords.for_each(|chord| press_key(app, window, &chord));
    }
}

/// No mask would know a password's first letters, so their messages are not listed.
pub(crate) fn press_secretly(app: &mut IcedApp, window: Id, chords: impl Iterator<Item = Chord>) {
    let was_on = app.with_runtime(|runtime| std::mem::take(&mut runtime.log.is_on));
    chords.for_each(|chord| press_key(app, window, &chord));
    app.with_runtime(|runtime| runtime.log.is_on = was_on == Some(true));
}

fn press_key(app: &mut IcedApp, window: Id, chord: &Chord) {
    hold(app, window, chord.modifiers);
    for event in chord.events() {
        app.send(window, Event::Keyboard(event));
    }
    let_go(app, window, chord.modifiers);
}
