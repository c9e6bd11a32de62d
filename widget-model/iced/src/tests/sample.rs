//! An iced program that can be started again and again, and whose state can be seen.

use std::cell::RefCell;
use std::fmt::Debug;

use iced::{Element, Font, Subscription, Task};

use crate::program::{Program, erased};

thread_local! {
    static STATE: RefCell<String> = const { RefCell::new(String::new()) };
}

/// The `Debug` text of the state of this thread's program, after its last update.
pub(super) fn state() -> String {
    STATE.with_borrow(String::clone)
}

pub(super) struct Sample<S, M> {
    pub(super) update: fn(&mut S, M) -> Task<M>,
    pub(super) view: fn(&S) -> Element<'_, M>,
    pub(super) subscription: fn(&S) -> Subscription<M>,
    pub(super) scale_factor: f32,
}

impl<S: Default + Debug + 'static, M: Debug + Send + 'static> Sample<S, M> {
    pub(super) fn new(update: fn(&mut S, M) -> Task<M>, view: fn(&S) -> Element<'_, M>) -> Self {
        Self {
            update,
            view,
            subscription: |_| Subscription::none(),
            scale_factor: 1.0,
        }
    }

    pub(super) fn subscription(self, subscription: fn(&S) -> Subscription<M>) -> Self {
        Self {
            subscription,
            ..self
        }
    }
}

/// A [`Sample`], whatever its types.
pub(super) trait Start: Sync {
    fn program(&self) -> Box<dyn Program>;
}

impl<S: Default + Debug + 'static, M: Debug + Send + 'static> Start for Sample<S, M> {
    fn program(&self) -> Box<dyn Program> {
        let Self {
            update,
            view,
            subscription,
            scale_factor,
        } = *self;
        let watched = move |state: &mut S, message| {
            let task = update(state, message);
            STATE.set(format!("{state:?}"));
            task
        };
        let application = iced::application(S::default, watched, view)
            .subscription(subscription)
            .scale_factor(move |_| scale_factor)
            .default_font(Font::with_name("Fira Sans"))
            .window_size((640.0, 480.0));
        erased(application)
    }
}
