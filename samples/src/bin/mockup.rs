//! An application whose interface is the text in `MOCKUP`, so that tests can change it without a
//! build.
//!
//! Each line is `path | kind | caption | action`. The actions are `log WORD`, `ask BOX WORD`,
//! `open DIALOG`, `quit`, `show`, which logs an editor's text, and `stall`, which starts a job
//! that never ends. A dialog, with all below it, is made when it is opened.

use std::process::ExitCode;
use std::time::Duration;
use std::{env, thread};

use dacapo::widgets::*;
use dacapo::{Flow, Handle, NodeId, Ui};

const FALLBACK: &str = "Empty | window | Set MOCKUP";

fn main() -> ExitCode {
    dacapo::run(|ui| {
        let text = env::var("MOCKUP").unwrap_or_else(|_| FALLBACK.to_owned());
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        let mut app = Mockup {
            lines: lines.map(Line::parse).collect(),
            nodes: Vec::new(),
            editors: Vec::new(),
            log: None,
        };
        app.make(ui, &[]);
        app
    })
}

/// The description of one node.
#[derive(Clone)]
struct Line {
    /// The names from the application down to it.
    path: Vec<String>,
    kind: String,
    caption: String,
    action: String,
}

impl Line {
    /// Fields that are left out are empty.
    fn parse(line: &str) -> Self {
        let mut fields = line.split('|');
        let mut next_field = || fields.next().unwrap_or_default().trim().to_owned();
        Self {
            path: next_field().split('/').map(str::to_owned).collect(),
            kind: next_field(),
            caption: next_field(),
            action: next_field(),
        }
    }

    fn is_dialog(&self) -> bool {
        self.kind == "dialog"
    }
}

struct Mockup {
    lines: Vec<Line>,
    /// All that have been made, with their paths. A dialog is here once for each time it opened.
    nodes: Vec<(Vec<String>, NodeId)>,
    editors: Vec<Handle<Editor>>,
    log: Option<Handle<Label>>,
}

impl Mockup {
    /// Makes the node with this path, and all below it but dialogs.
    fn make(&mut self, ui: &mut Ui<Self>, top: &[String]) {
        let mut closed_dialogs = Vec::new();
        for line in self.lines.clone() {
            if line.is_dialog() && line.path != top {
                closed_dialogs.push(line.path.clone());
            }
            let is_closed = closed_dialogs
                .iter()
                .any(|dialog| line.path.starts_with(dialog));
            if line.path.starts_with(top) && !is_closed {
                self.make_node(ui, line);
            }
        }
    }

    fn make_node(&mut self, ui: &mut Ui<Self>, line: Line) {
        let (name, above) = line.path.split_last().expect("a path has a name");
        let parent = match self.nodes.iter().rfind(|(path, _)| path == above) {
            Some((_, node)) => *node,
            None => ui.application(),
        };
        let node = self.add_widget(ui, parent, name, &line.kind, line.caption);
        let action = line.action;
        ui.listen(node, move |app, ui, notice| {
            // Whatever the node itself says counts, except that a dialog was dismissed.
            if notice.sender() == node && notice.get::<Dismissed>().is_none() {
                app.act(ui, node, &action);
            }
            Flow::Continue
        });
        self.nodes.push((line.path, node));
    }

    fn add_widget(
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
            "editor" => {
                let editor = ui.add(parent, name, Editor::new(""));
                self.editors.push(editor);
                editor.id()
            }
            "combo" => ui.add(parent, name, Combo::new(["Red", "Green"])).id(),
            "tabs" => ui.add(parent, name, Tabs::new()).id(),
            "page" => ui.add(parent, name, Page::new(caption)).id(),
            "log" => {
                let log = ui.add(parent, name, Label::new(caption));
                self.log = Some(log);
                log.id()
            }
            _ => panic!("there is no kind {kind:?}"),
        }
    }

    fn act(&mut self, ui: &mut Ui<Self>, sender: NodeId, action: &str) {
        let words: Vec<&str> = action.split(' ').collect();
        match words[..] {
            ["log", word] => self.log(ui, word),
            ["ask", name, word] => self.ask(ui, name, word.to_owned()),
            ["open", name] => self.open(ui, name),
            ["show"] => self.show(ui, sender),
            ["stall"] => {
                let sleep = |_: &_| thread::sleep(Duration::MAX);
                ui.spawn(sender, "Job", sleep, |_, _, ()| {});
            }
            ["quit"] => ui.quit(),
            _ => {}
        }
    }

    fn log(&self, ui: &mut Ui<Self>, word: &str) {
        if let Some(log) = self.log {
            ui[log].set_text(word);
        }
    }

    fn show(&self, ui: &mut Ui<Self>, node: NodeId) {
        if let Some(&editor) = self.editors.iter().find(|editor| editor.id() == node) {
            let text = ui[editor].text().to_owned();
            self.log(ui, &text);
        }
    }

    /// Logs the word if the answer is yes.
    fn ask(&self, ui: &mut Ui<Self>, name: &str, word: String) {
        let (_, window) = self.nodes[0];
        let question = MessageBox::new(Severity::Question, format!("Go on and {word}?"));
        ui.ask(window, name, question, move |app, ui, answer| {
            if answer == Answer::Yes {
                app.log(ui, &word);
            }
        });
    }

    /// Opens the first dialog whose path ends so.
    fn open(&mut self, ui: &mut Ui<Self>, ending: &str) {
        let is_meant = |line: &&Line| line.is_dialog() && line.path.join("/").ends_with(ending);
        if let Some(dialog) = self.lines.iter().find(is_meant) {
            let path = dialog.path.clone();
            self.make(ui, &path);
        }
    }
}
