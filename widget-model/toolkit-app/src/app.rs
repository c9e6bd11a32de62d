//! Our toolkit as a target.

use dacapo_model::{Action, Application, NodeId, Point, Role, Settings, Tree};
use dacapo_outside::Outside;
use dacapo_protocol::codes;
use dacapo_store::Scenario;
use dacapo_target::{
    Blocker, Content, Control, Description, Dice, Effect, Explorable, Fault, Input, Intent,
    JobState, Lapse, Mask, Missing, Move, NoPicture, NodePath, OpenSession, Origin, Picture,
    Refusal, Status, Target, Watcher, Wording,
};
use dacapo_view::Screen;

use crate::effects;

/// A running application of our toolkit.
///
/// It pays for no layout, font or renderer until a picture is asked for.
pub struct ToolkitApp {
    model: Box<dyn Application>,
    /// The model's own, which a replay looks at in every step.
    outside: Outside,
    watcher: Watcher<NodeId>,
    /// Kept from one picture of a trace to the next, so that the fonts are loaded once.
    trace_screen: Option<Screen>,
    /// Why the last input may have missed its splitter.
    splitter_miss: Option<String>,
    /// The points of viewers that the windows mark with a cross.
    pub(crate) marks: Vec<(NodeId, Point)>,
}

/// Makes an application anew, behind this door and with these settings.
pub type Build = Box<dyn Fn(Outside, Settings) -> ToolkitApp>;

/// The settings that are stored with a scenario, for an application to be built with.
pub fn settings_of(scenario: &Scenario) -> Settings {
    let variables = scenario.variables().clone();
    Settings::fixed(scenario.folder(), move |name| variables.get(name).cloned())
}

impl ToolkitApp {
    /// The target for an application that has just been built.
    pub fn new(model: Box<dyn Application>) -> Self {
        Self {
            outside: model.outside().clone(),
            model,
            watcher: Watcher::default(),
            trace_screen: None,
            splitter_miss: None,
            marks: Vec::new(),
        }
    }

    /// The application's model.
    pub fn model(&self) -> &dyn Application {
        &*self.model
    }

    /// The same, for a step test to change.
    pub fn model_mut(&mut self) -> &mut dyn Application {
        &mut *self.model
    }

    #[inline]
    fn tree(&self) -> &Tree {
        self.model.tree()
    }
}

impl Target for ToolkitApp {
    type Node = NodeId;

    fn root(&self) -> NodeId {
        self.tree().selector()
    }

    #[inline]
    fn find(&self, path: &NodePath) -> Result<NodeId, Missing<NodeId>> {
        self.tree().find(path).map_err(|missing| Missing {
            deepest: missing.deepest,
            name: missing.name,
        })
    }

    #[inline]
    fn contains(&self, node: NodeId) -> bool {
        self.tree().get(node).is_some()
    }

    fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.tree()[node].parent()
    }

    fn children(&self, node: NodeId) -> Vec<NodeId> {
        self.tree()[node].children().to_vec()
    }

    fn describe(&self, node: NodeId) -> Description<'_> {
        let node = &self.tree()[node];
        Description {
            name: node.name(),
            class: node.widget().class(),
            label: node.widget().label(),
            own_status: node.own_status(),
            is_page: node.role() == Role::Page,
        }
    }

    #[inline]
    fn status(&self, node: NodeId) -> Status {
        self.tree().status(node)
    }

    fn showings(&self) -> Option<u64> {
        Some(self.tree().showings())
    }

    fn properties(&self, node: NodeId) -> Vec<String> {
        let names = self.model.properties(node);
        names.into_iter().map(str::to_owned).collect()
    }

    fn property(&self, node: NodeId, name: &str) -> Option<String> {
        self.model.property(node, name)
    }

    fn property_with_digest(&self, node: NodeId, name: &str, mask: Mask<'_>) -> Option<String> {
        self.model.property_with_digest(node, name, mask)
    }

    fn whole_property(&self, node: NodeId, name: &str) -> Option<String> {
        // An exposed property hides the widget's own.
        if self.model.exposed().contains(&(node, name)) {
            return None;
        }
        self.tree()[node].widget().whole_property(name)
    }

    fn explain_digest(&self, node: NodeId, expected: &[&str]) -> Vec<String> {
        self.tree()[node].widget().explain_digest(expected)
    }

    #[inline]
    fn deliver(&mut self, node: NodeId, input: &Input) -> Result<(), Refusal> {
        self.splitter_miss = self.tree().splitter_miss(node, input);
        self.model.deliver(node, input)
    }

    /// The model runs its handlers to the end within each call, so only an answer can be waiting.
    #[inline]
    fn settle(&mut self) {
        if self.outside.has_deliveries() {
            self.model.handle_deliveries();
        }
    }

    #[inline]
    fn outside(&self) -> Option<&Outside> {
        Some(&self.outside)
    }

    fn take_effects(&mut self, mask: Mask<'_>) -> Vec<Effect> {
        effects::show_changes(&mut *self.model, &mut self.watcher, mask);
        self.watcher.take_effects()
    }

    fn shortest_effects(&self, _: Mask<'_>) -> Option<Vec<Effect>> {
        self.watcher.shortest_effects()
    }

    #[inline]
    fn has_ended(&self) -> bool {
        self.tree().has_ended()
    }

    fn windows(&self) -> Vec<NodeId> {
        self.tree().surfaces().collect()
    }

    fn is_in_window(&self, node: NodeId) -> bool {
        self.tree().surface_of(node).is_some()
    }

    /// Only the view knows whether a contextual menu is open.
    fn compares_visibility(&self, node: NodeId) -> bool {
        !self.tree().is_in_context_menu(node)
    }

    #[inline]
    fn content(&self, node: NodeId) -> Content {
        self.tree()[node].widget().content()
    }

    fn origin(&self, event: &str) -> Origin {
        match dacapo_model::origin(event) {
            dacapo_model::Origin::Person => Origin::Person,
            dacapo_model::Origin::Resize => Origin::WindowSystem,
            // A job's end or a repaint. Neither is stopped by a modal box, and unlike a resize,
            // neither must reach a capture that is paused.
            _ => Origin::Application,
        }
    }

    fn sentence(&self, wording: &Wording<'_>) -> Option<String> {
        self.tree().sentence(wording)
    }

    fn input_for(&self, node: NodeId, intent: Intent<'_>) -> Option<Input> {
        let action = match intent {
            Intent::Click => Action::Click,
            Intent::Type(text) => Action::Type(text),
            Intent::Choose(line) => Action::Choose(line),
            Intent::Set(value) => Action::SetValue(value),
        };
        let widget = self.tree()[node].widget();
        // An application's own widget may take the usual input. Ours say what they take.
        if widget.class().starts_with("CAT") {
            return widget.input_for(action);
        }
        Some(self.tree().input_for(node, action))
    }

    fn controls(&self, node: NodeId) -> Vec<Control> {
        self.tree().controls(node)
    }

    #[inline]
    fn blocker(&self) -> Option<Blocker<NodeId>> {
        let node = self.tree().blocker()?;
        let message = self.describe(node).label.unwrap_or_default().to_owned();
        Some(Blocker { node, message })
    }

    #[inline]
    fn obstacle(&self, node: NodeId) -> Option<NodeId> {
        self.tree().obstacle(node)
    }

    fn now(&self) -> u64 {
        self.model.now()
    }

    #[inline]
    fn advance(&mut self, time: u64) {
        self.model.advance(time);
    }

    fn next_timer(&self) -> Option<u64> {
        self.model.next_timer()
    }

    fn jobs(&self) -> Vec<NodeId> {
        self.tree().jobs().to_vec()
    }

    fn is_computing(&self, node: NodeId) -> bool {
        self.tree().is_computing(node)
    }

    fn cancel_jobs(&mut self) -> Vec<(NodePath, JobState)> {
        self.tree().cancel_jobs()
    }

    #[inline]
    fn take_faults(&mut self) -> Vec<Fault> {
        let faults = self.model.take_faults();
        faults.iter().map(neutral_fault).collect()
    }

    #[inline]
    fn take_miss(&mut self) -> Option<Lapse> {
        Some(Lapse {
            code: codes::STATE,
            cause: self.splitter_miss.take()?,
            advice: "If the layout was meant to change, delete the step or capture it again.",
            is_certain: false,
        })
    }

    fn open_sessions(&self) -> Vec<OpenSession> {
        let sessions = self.tree().open_sessions().into_iter();
        let neutral = |(name, place): dacapo_model::OpenSession| OpenSession {
            name,
            opened_at: place.to_string(),
        };
        sessions.map(neutral).collect()
    }

    fn levels(&self) -> Vec<(&str, &str)> {
        self.tree().levels().collect()
    }

    fn picture(&self, node: NodeId, masked: &[NodeId]) -> Result<Picture, NoPicture> {
        // A new screen has no focus, scrolling or pointer.
        Screen::default().picture(&*self.model, node, masked)
    }

    fn outlined(&mut self, node: NodeId) -> Result<Picture, NoPicture> {
        let screen = self.trace_screen.get_or_insert_default();
        screen.outlined(&*self.model, node)
    }
}

impl Explorable for ToolkitApp {
    fn moves(&self, node: NodeId, dice: &mut Dice) -> Vec<Move> {
        self.tree().moves(node, dice)
    }

    fn is_closing(&self, node: NodeId, input: &Input) -> bool {
        self.tree().is_closing(node, input)
    }

    fn drop_on(&self, node: NodeId, dice: &mut Dice) -> Option<Input> {
        self.tree().drop_on(node, dice)
    }

    fn opener(&self, node: NodeId) -> Option<Input> {
        self.tree().opener(node)
    }

    fn ignores(&self, node: NodeId, input: &Input) -> bool {
        self.model.ignores(node, input)
    }
}

fn neutral_fault(fault: &dacapo_model::Fault) -> Fault {
    use dacapo_model::Fault::{EmptyName, SameName};

    Fault {
        code: fault.code(),
        cause: fault.to_string(),
        place: fault.place(),
        advice: fault.advice().to_owned(),
        // A bad name leaves the application sound, so the person may as well see every such
        // warning.
        ends_capture: !matches!(fault, SameName { .. } | EmptyName { .. }),
    }
}
