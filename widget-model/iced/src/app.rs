//! A running iced application, with the scene of each of its windows.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use dacapo_outside::Outside;
use dacapo_store::{Folders, Scenario, Secrets};
use dacapo_target::{Fault, Lapse};
use iced_program::core::window::Id;
use iced_program::core::{Event, mouse};

use crate::effects::{Shown, Watch};
use crate::overdue::Overdue;
use crate::passwords::Passwords;
use crate::program::Program;
use crate::runtime::{Interface, Options, Runtime};
use crate::scene::{Kind, Part, Scene};
use crate::system::{clock, exit};

/// Something that a path leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Root,
    /// The parent of the windows. Asynchronous messages are addressed to it.
    Application,
    Window(Id),
    /// It lasts only as long as its scene.
    InScene {
        scene: u64,
        part: Part,
    },
}

pub(crate) struct IcedApp {
    /// `None` once the application has called `exit`, or has panicked.
    runtime: RefCell<Option<Box<Runtime>>>,
    /// Oldest first.
    pub(crate) windows: Vec<Shown>,
    scenes_made: u64,
    pub(crate) now: u64,
    pub(crate) outside: Outside,
    /// `None` until effects are asked for.
    pub(crate) watch: Option<Watch>,
    /// A name goes into records, so it is masked as a record's data are.
    folders: Folders,
    pub(crate) secrets: Secrets,
    pub(crate) passwords: Passwords,
    pub(crate) overdue: Overdue,
    /// That of the last click, until it is asked for.
    pub(crate) miss: Option<Lapse>,
    /// What has kept the last input from being made, until it is asked for.
    pub(crate) fault: Option<Fault>,
}

impl IcedApp {
    /// Boots the program. `recorded_variants` are those of the messages that the record has steps
    /// for, if one is to be replayed. The error is in words.
    pub(crate) fn start(
        program: Box<dyn Program>,
        outside: Outside,
        scenario: &Scenario,
        recorded_variants: Option<HashSet<String>>,
    ) -> Result<Self, String> {
        let options = Options::from_environment()?;
        Self::with_options(program, outside, scenario, recorded_variants, options)
    }

    /// The same, whatever the environment says of sizes and the theme.
    pub(crate) fn with_options(
        program: Box<dyn Program>,
        outside: Outside,
        scenario: &Scenario,
        recorded_variants: Option<HashSet<String>>,
        options: Options,
    ) -> Result<Self, String> {
        let stopped = clock::Stopped::at(0);
        let mut runtime = Runtime::new(program, options, outside.clone())?;
        drop(stopped);
        runtime.recorded_variants = recorded_variants;

        let mut app = Self {
            runtime: RefCell::new(Some(Box::new(runtime))),
            windows: Vec::new(),
            scenes_made: 0,
            now: 0,
            outside,
            watch: None,
            folders: scenario.folders.clone(),
            secrets: scenario.secrets.clone(),
            passwords: Passwords::default(),
            overdue: Overdue::default(),
            miss: None,
            fault: None,
        };
        app.drive(Runtime::boot);
        Ok(app)
    }

    /// Runs code that may update the application, and so may call `exit`. `None` if it has.
    pub(crate) fn drive<R: 'static>(
        &mut self,
        work: impl FnOnce(&mut Runtime) -> R + 'static,
    ) -> Option<R> {
        let mut runtime = self.runtime.get_mut().take()?;
        let _stopped = clock::Stopped::at(runtime.now());
        let (runtime, result) = exit::catch(move || {
            let result = work(&mut runtime);
            (runtime, result)
        })?;
        self.now = runtime.now();
        *self.runtime.get_mut() = Some(runtime);
        Some(result)
    }

    /// Runs code that uses the widgets, but not `update`. `None` if the application is gone.
    pub(crate) fn with_runtime<R>(&self, work: impl FnOnce(&mut Runtime) -> R) -> Option<R> {
        let mut runtime = self.runtime.borrow_mut();
        let runtime = runtime.as_mut()?;
        let _stopped = clock::Stopped::at(runtime.now());
        Some(work(runtime))
    }

    pub(crate) fn with_interface<R>(
        &self,
        window: Id,
        work: impl FnOnce(&mut Interface<'_>) -> R,
    ) -> Option<R> {
        self.with_runtime(|runtime| runtime.with_interface(window, work))?
    }

    pub(crate) fn is_over(&self) -> bool {
        self.with_runtime(|runtime| runtime.has_ended) != Some(false)
    }

    pub(crate) fn is_replay(&self) -> bool {
        self.with_runtime(|runtime| runtime.recorded_variants.is_some()) == Some(true)
    }

    /// Whether messages wait for `update`.
    pub(crate) fn has_work(&self) -> bool {
        self.with_runtime(|runtime| runtime.has_work()) == Some(true)
    }

    /// Gives a window an event, and has the application handle the messages that come of it.
    pub(crate) fn send(&mut self, window: Id, event: Event) {
        self.with_runtime(|runtime| runtime.send(window, &event));
        if self.has_work() {
            self.drive(Runtime::settle);
        }
    }

    /// Brings the scenes into step with the windows.
    pub(crate) fn look(&mut self) {
        let seen = self.scenes_made;
        self.make_scenes();
        let mut has_read = false;
        for window in self.windows.iter().filter(|it| it.number > seen) {
            if let Some(runtime) = self.runtime.get_mut() {
                has_read |= self.passwords.read(runtime, window, &mut self.secrets);
            }
        }
        if has_read {
            self.make_scenes();
        }
    }

    /// Notes a password whose last key the field has had.
    pub(crate) fn note_typed_password(&mut self, field: &str, password: &str) {
        self.secrets.store(field, password);
        // A field that cuts its text before it makes its message cannot be read later.
        let part = self.with_runtime(|runtime| runtime.log.take_part_of(password));
        if let Some(part) = part.flatten() {
            self.passwords.add(field, part, &mut self.secrets);
        }
    }

    fn make_scenes(&mut self) {
        let mut earlier = std::mem::take(&mut self.windows);
        let mut scenes_made = self.scenes_made;
        let mut secure_fields = std::mem::take(&mut self.passwords.secure_fields);
        let mask = |text| self.secrets.mask_with(&self.folders, text);
        let windows = self.with_runtime(|runtime| {
            let mut windows = Vec::new();
            for index in 0..runtime.windows().len() {
                let window = &runtime.windows()[index];
                let known = earlier.iter().position(|it| it.id == window.id);
                if let Some(known) = known
                    && !window.interface.has_changed
                {
                    windows.push(earlier.swap_remove(known));
                    continue;
                }
                let (id, name, title) = (window.id, window.name.clone(), window.title.clone());
                let last_scene = known.map(|known| &*earlier[known].scene);
                let scene = runtime.with_interface(id, |interface| {
                    interface.state.has_changed = false;
                    interface.state.reveals_secret = false;
                    let mut scene = Scene::of(interface, last_scene, &mask);
                    scene.hide_revealed(&mut secure_fields);
                    let mut widgets = scene.widgets.iter();
                    interface.state.reveals_secret =
                        widgets.any(|it| it.is_secret && it.is_focused);
                    Rc::new(scene)
                });
                scenes_made += 1;
                windows.extend(scene.map(|scene| Shown {
                    id,
                    name,
                    title,
                    number: scenes_made,
                    scene,
                }));
            }
            windows
        });
        self.windows = windows.unwrap_or_default();
        self.scenes_made = scenes_made;
        self.passwords.secure_fields = secure_fields;
    }

    pub(crate) fn window(&self, id: Id) -> Option<&Shown> {
        self.windows.iter().find(|window| window.id == id)
    }

    /// The window that a node is or is in, and which part of it the node is.
    pub(crate) fn locate(&self, node: Node) -> Option<(&Shown, Part)> {
        match node {
            Node::Root | Node::Application => None,
            Node::Window(id) => Some((self.window(id)?, Part::WINDOW)),
            Node::InScene { scene, part } => {
                let window = self.windows.iter().find(|window| window.number == scene)?;
                Some((window, part))
            }
        }
    }

    /// Whether a click on it does anything, as far as the pointer's shape tells. `None` if it is
    /// scrolled away, so that there is no telling.
    pub(crate) fn is_clickable(&self, window: &Shown, part: Part) -> Option<bool> {
        let scene = &window.scene;
        match scene.widget(part).map(|widget| widget.kind) {
            None | Some(Kind::ProgressBar | Kind::Scrollable | Kind::Group) => return Some(false),
            Some(Kind::Option) => return Some(true),
            Some(_) => {}
        }
        self.with_interface(window.id, |interface| {
            let scrolls = scene.scrolls(interface);
            let (id, bounds) = scene.place(part);
            let centre = bounds.center() + scene.shift_of(id, &scrolls);
            if !scene.shows(id, bounds, centre, &scrolls) {
                return None;
            }
            use mouse::Interaction::{Idle, None as Plain, NotAllowed};
            let shape = interface.interaction_at(centre);
            Some(![Plain, Idle, NotAllowed].contains(&shape))
        })?
    }
}

impl Shown {
    pub(crate) fn node(&self, part: Part) -> Node {
        if part == Part::WINDOW {
            return Node::Window(self.id);
        }
        Node::InScene {
            scene: self.number,
            part,
        }
    }

    pub(crate) fn widget_nodes(&self) -> impl Iterator<Item = Node> {
        (0..self.scene.widgets.len()).map(|index| self.node(Part::Widget(index)))
    }
}
