//! An iced application as the recorder and the replay engine see it.
//!
//! Its tree is flat: `CATCommandSelector/CATApplication/Main/Save/`. Only a widget that has
//! namesakes is a level deeper, below the one that tells it from them.

use std::mem;

use dacapo_format::iced::{RECEIVE, RESIZE};
use dacapo_outside::Outside;
use dacapo_protocol::codes;
use dacapo_target::{
    APPLICATION, Content, Control, Description, Effect, Fault, Input, Lapse, Mask, Missing,
    NoPicture, NodePath, Origin, Picture, ROOT, Refusal, Status, Target,
};

use crate::app::{IcedApp, Node};
use crate::effects::{Shown, Watch};
use crate::runtime::{Runtime, TICK};
use crate::scene::{Kind, Naming, Part, name_of_text};
use crate::{compound, pictures, rehearsal};

const TITLE: &str = "title";
/// All the texts and toggles' labels of a window, a scrollable or a group, one a line.
const TEXTS: &str = "texts";
const FOCUSED: &str = "focused";

impl IcedApp {
    fn child(&self, parent: Node, name: &str) -> Option<Node> {
        let Some((window, part)) = self.locate(parent) else {
            let mut children = self.children(parent).into_iter();
            return children.find(|child| self.describe(*child).name == name);
        };
        let context = match part {
            Part::WINDOW => None,
            Part::Widget(index) => Some(index),
            Part::Box(_) => return None,
        };
        let is_clickable = |index| self.is_clickable(window, Part::Widget(index)) == Some(true);
        let found = window.scene.find(context, name, &is_clickable)?;
        Some(window.node(found))
    }
}

fn texts_within(window: &Shown, part: Part) -> String {
    let scene = &window.scene;
    let widgets = scene.widgets[scene.widgets_within(scene.place(part).0)].iter();
    let texts = widgets.filter_map(|widget| match (widget.kind, widget.naming) {
        (Kind::Text, _) => Some(widget.value()),
        (Kind::Toggle, Naming::Label) => Some(widget.name.as_str()),
        _ => None,
    });
    texts.collect::<Vec<_>>().join("\n")
}

impl Target for IcedApp {
    type Node = Node;

    fn root(&self) -> Node {
        Node::Root
    }

    fn find(&self, path: &NodePath) -> Result<Node, Missing<Node>> {
        let mut deepest = None;
        for name in path.names() {
            let next = match deepest {
                None => (name == ROOT).then_some(Node::Root),
                Some(parent) => self.child(parent, &name),
            };
            let name = name.into_owned();
            deepest = Some(next.ok_or(Missing { deepest, name })?);
        }
        Ok(deepest.unwrap_or(Node::Root))
    }

    fn contains(&self, node: Node) -> bool {
        matches!(node, Node::Root | Node::Application) || self.locate(node).is_some()
    }

    fn parent(&self, node: Node) -> Option<Node> {
        match node {
            Node::Root => None,
            Node::Application => Some(Node::Root),
            Node::Window(_) => Some(Node::Application),
            Node::InScene { .. } => {
                let (window, part) = self.locate(node)?;
                let context = window.scene.address(part).context;
                Some(window.node(context.map_or(Part::WINDOW, Part::Widget)))
            }
        }
    }

    fn children(&self, node: Node) -> Vec<Node> {
        match self.locate(node) {
            Some((window, _)) => {
                let nodes = window.widget_nodes();
                nodes.filter(|it| self.parent(*it) == Some(node)).collect()
            }
            None if node == Node::Root => vec![Node::Application],
            None => self.windows(),
        }
    }

    /// In the order of the layout, as asking each node for its children would take long.
    fn nodes(&self) -> impl Iterator<Item = Node> {
        let of_window = |window| {
            let own = [Shown::node(window, Part::WINDOW)];
            own.into_iter().chain(window.widget_nodes())
        };
        let top = [Node::Root, Node::Application].into_iter();
        top.chain(self.windows.iter().flat_map(of_window))
    }

    fn describe(&self, node: Node) -> Description<'_> {
        let Some((window, part)) = self.locate(node) else {
            return match node {
                Node::Root => Description::new(ROOT, ROOT),
                _ => Description::new(APPLICATION, "IcedApplication"),
            };
        };
        if part == Part::WINDOW {
            return Description::new(&window.name, "IcedWindow");
        }
        let widget = window.scene.widget(part);
        let class = widget.map_or("IcedArea", |widget| widget.kind.class());
        let address = window.scene.address(part);
        Description {
            label: Some(&address.label),
            ..Description::new(&address.name, class)
        }
    }

    /// iced does not say. A click on a disabled widget is noticed by the message that it lacks.
    fn status(&self, _node: Node) -> Status {
        Status {
            shown: true,
            enabled: true,
        }
    }

    fn properties(&self, node: Node) -> Vec<String> {
        let Some((window, part)) = self.locate(node) else {
            return Vec::new();
        };
        let names = match window.scene.widget(part).map(|widget| widget.kind) {
            None if part == Part::WINDOW => vec![TITLE, TEXTS],
            None | Some(Kind::Scrollable | Kind::Group) => vec![TEXTS],
            Some(kind) => {
                let focus = kind.takes_text().then_some(FOCUSED);
                kind.property().into_iter().chain(focus).collect()
            }
        };
        names.into_iter().map(str::to_owned).collect()
    }

    fn property(&self, node: Node, name: &str) -> Option<String> {
        if !self.properties(node).iter().any(|known| known == name) {
            return None;
        }
        let (window, part) = self.locate(node)?;
        let widget = window.scene.widget(part);
        Some(match name {
            TITLE => window.title.clone(),
            TEXTS => texts_within(window, part),
            FOCUSED => widget?.is_focused.to_string(),
            _ => widget?.value().to_owned(),
        })
    }

    fn is_named_after(&self, name: &str, value: &str) -> bool {
        let own = name_of_text(value.to_owned());
        // One of several namesakes has a number.
        name == own || name.rsplit_once('#').is_some_and(|(stem, _)| stem == own)
    }

    fn deliver(&mut self, node: Node, input: &Input) -> Result<(), Refusal> {
        compound::play(self, node, input)
    }

    fn settle(&mut self) {
        self.drive(Runtime::settle);
        self.look();
    }

    fn take_effects(&mut self, mask: Mask<'_>) -> Vec<Effect> {
        let log = self.with_runtime(|runtime| runtime.log.take());
        let windows = (!self.is_over()).then_some(&self.windows[..]);
        if let Some(watch) = &mut self.watch {
            return watch.take(log.unwrap_or_default(), windows, mask);
        }
        let watch = self.watch.insert(Watch::default());
        watch.take(Default::default(), windows, mask)
    }

    fn shortest_effects(&self, mask: Mask<'_>) -> Option<Vec<Effect>> {
        self.watch.as_ref()?.shortest_effects(mask)
    }

    fn now(&self) -> u64 {
        self.now
    }

    fn advance(&mut self, time: u64) {
        if time / TICK > self.now / TICK {
            self.drive(move |runtime| runtime.advance(time));
        }
    }

    fn has_ended(&self) -> bool {
        self.is_over()
    }

    fn windows(&self) -> Vec<Node> {
        self.windows.iter().map(|it| Node::Window(it.id)).collect()
    }

    /// The application counts as well, so that an exploration delivers its messages.
    fn is_in_window(&self, node: Node) -> bool {
        node != Node::Root
    }

    /// Until an empty field has the focus, it may be for a password. So may any in a replay, as it
    /// may be hidden later. Plain text passes as a password.
    fn content(&self, node: Node) -> Content {
        let located = self.locate(node);
        let Some(widget) = located.and_then(|(window, part)| window.scene.widget(part)) else {
            return Content::Plain;
        };
        let may_be_secret = widget.kind == Kind::Field && (!widget.is_focused || self.is_replay());
        if widget.is_secret || may_be_secret {
            Content::Secret
        } else {
            Content::Plain
        }
    }

    fn origin(&self, event: &str) -> Origin {
        match event {
            RECEIVE => Origin::Application,
            RESIZE => Origin::WindowSystem,
            _ => Origin::Person,
        }
    }

    fn controls(&self, node: Node) -> Vec<Control> {
        match self.locate(node) {
            Some((window, part)) if self.is_clickable(window, part) == Some(true) => {
                vec![Control::whole_node()]
            }
            _ => Vec::new(),
        }
    }

    fn rehearse(&self, nodes: &[Node], input: &Input) -> Vec<Option<Vec<String>>> {
        rehearsal::rehearse(self, nodes, input)
    }

    fn outside(&self) -> Option<&Outside> {
        Some(&self.outside)
    }

    fn take_faults(&mut self) -> Vec<Fault> {
        if self.with_runtime(|runtime| mem::take(&mut runtime.is_endless)) != Some(true) {
            return Vec::from_iter(self.fault.take());
        }
        vec![Fault {
            code: codes::RECORD,
            cause: "the application's messages lead to each other without end".to_owned(),
            place: String::new(),
            advice: "Find the task or the widget that answers each update with a message.".into(),
            ends_capture: true,
        }]
    }

    fn take_miss(&mut self) -> Option<Lapse> {
        self.miss.take()
    }

    fn awaits_messages(&self) -> bool {
        self.with_runtime(|runtime| runtime.may_bring_more()) == Some(true)
    }

    fn catch_up(&mut self) -> bool {
        let taken = self.drive(Runtime::receive_unnamed).flatten();
        if let Some(receipt) = &taken {
            self.overdue.receive(self.now, receipt, receipt);
        }
        self.settle();
        taken.is_some()
    }

    fn undelivered(&self) -> Vec<Lapse> {
        self.overdue.lapses()
    }

    fn take_passwords(&mut self) -> Vec<(String, String)> {
        self.passwords.take_found()
    }

    fn picture(&self, node: Node, masked: &[Node]) -> Result<Picture, NoPicture> {
        pictures::picture(self, node, masked).ok_or_else(|| NoPicture::NotInView(self.path(node)))
    }

    fn outlined(&mut self, node: Node) -> Result<Picture, NoPicture> {
        pictures::outlined(self, node).ok_or_else(|| NoPicture::NotInView(self.path(node)))
    }
}
