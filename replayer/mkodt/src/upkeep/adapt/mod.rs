//! Repairs that change what a person does, and not only where: the answer to a new box, and the
//! same choice in a widget of another kind.
//!
//! Both start from a survey of what the application shows. [`boxes`] and [`choices`] propose the
//! steps, [`widgets`] knows how each kind of widget is worked, and [`effects`] lets the baseline
//! follow, as far as the change explains it.

pub(super) mod boxes;
pub(super) mod choices;
pub(super) mod effects;
mod widgets;
