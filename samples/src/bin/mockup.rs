//! `mockup`: an application whose interface is the text in `MOCKUP`, so that tests can change it without a build.
//!
//! Each line is `path | kind | caption | action`. The actions are `log WORD`, `ask BOX WORD`, `open DIALOG` and `quit`.
//! A dialog, with all below it, is made when it is opened.

use std::process::ExitCode;

use dacapo::widgets::*;
use dacapo::{Flow, Handle, NodeId, Ui};

struct Mockup {
    lines: Vec<[String; 4]>,
    nodes: Vec<(String, NodeId)>,
    log: Option<Handle<Label>>,
}

impl Mockup {
    /// Makes the node with this path, and all below it but dialogs.
    fn make(&mut self, ui: &mut Ui<Self>, top: &str) {
        let mut closed = Vec::new();
        for [path, kind, caption, action] in self.lines.clone() {
            let is_below = |other: &str| format!("{path}/").starts_with(&format!("{other}/"));
            closed.extend((kind == "dialog" && path != top).then(|| path.clone()));
            if !(top.is_empty() || is_below(top)) || closed.iter().any(|dialog| is_below(dialog)) {
                continue;
            }
            let (above, name) = path.rsplit_once('/').unwrap_or(("", &path));
            let parent = self
                .nodes
                .iter()
                .rfind(|(path, _)| path == above)
                .map_or(ui.application(), |(_, node)| *node);
            let node = self.add(ui, parent, name, &kind, caption);
            ui.listen(node, move |app, ui, notice| {
                if notice.sender() == node && notice.get::<Dismissed>().is_none() {
                    app.act(ui, &action);
                }
                Flow::Continue
            });
            self.nodes.push((path, node));
        }
    }

    fn add(
        &mut self,
        ui: &mut Ui<Self>,
        parent: NodeId,
        name: &str,
        kind: &str,
        caption: String,
    ) -> NodeId {
        match kind {
            "window" => ui.add(parent, name, Window::new(caption)).id(),
            "dialog" => ui.add(parent, name, Dialog::modal(caption)).id(),
            "frame" => ui.add(parent, name, Frame::titled(caption)).id(),
            "bar" => ui.add(parent, name, MenuBar::new()).id(),
            "menu" => ui.add(parent, name, Menu::new(caption)).id(),
            "item" => ui.add(parent, name, MenuItem::new(caption)).id(),
            "button" => ui.add(parent, name, PushButton::new(caption)).id(),
            "check" => ui.add(parent, name, CheckButton::new(caption)).id(),
            "editor" => ui.add(parent, name, Editor::new("")).id(),
            "combo" => ui.add(parent, name, Combo::new(["Red", "Green"])).id(),
            "tabs" => ui.add(parent, name, Tabs::new()).id(),
            "page" => ui.add(parent, name, Page::new(caption)).id(),
            "log" => self
                .log
                .insert(ui.add(parent, name, Label::new(caption)))
                .id(),
            _ => panic!("there is no kind {kind:?}"),
        }
    }

    fn act(&mut self, ui: &mut Ui<Self>, action: &str) {
        match action.split(' ').collect::<Vec<_>>()[..] {
            ["log", word] => self.log.into_iter().for_each(|log| ui[log].set_text(word)),
            ["ask", name, word] => {
                let then = format!("log {word}");
                let question = MessageBox::new(Severity::Question, format!("Go on and {word}?"));
                ui.ask(self.nodes[0].1, name, question, move |app, ui, answer| {
                    if answer == Answer::Yes {
                        app.act(ui, &then);
                    }
                });
            }
            ["open", name] => {
                let dialog = self
                    .lines
                    .iter()
                    .find(|[path, kind, ..]| kind == "dialog" && path.ends_with(name));
                dialog
                    .cloned()
                    .into_iter()
                    .for_each(|[path, ..]| self.make(ui, &path));
            }
            ["quit"] => ui.quit(),
            _ => {}
        }
    }
}

fn main() -> ExitCode {
    dacapo::run(|ui| {
        let text =
            std::env::var("MOCKUP").unwrap_or_else(|_| "Empty | window | Set MOCKUP".to_owned());
        let fields = |line: &str| {
            std::array::from_fn(|at| {
                line.split('|')
                    .nth(at)
                    .unwrap_or_default()
                    .trim()
                    .to_owned()
            })
        };
        let lines = text
            .lines()
            .filter(|line| !line.trim().is_empty())
            .map(fields)
            .collect();
        let mut app = Mockup {
            lines,
            nodes: Vec::new(),
            log: None,
        };
        app.make(ui, "");
        app
    })
}
