//! An application whose interface is the text in `MOCKUP`, so that tests can change it without a
//! build.
//!
//! Each line is `path | kind | caption | action`. A dialog, with all below it, is made when it is
//! opened. The actions are:
//!
//! - `log WORD`, `open DIALOG` and `quit`;
//! - `ask BOX WORD`, which logs the word after a Yes, and the variants of that in [`Mockup::act`];
//! - `show`, which logs the widget's value;
//! - `need EDITOR WORD`, which logs the word unless that editor is empty;
//! - `stall`, which starts a job that never ends.

use std::process::ExitCode;
use std::time::Duration;
use std::{env, thread};

use dacapo::widgets::*;
use dacapo::{Flow, Handle, NodeId, Ui};

const FALLBACK: &str = "Empty | window | Set MOCKUP";
const COLOURS: [&str; 2] = ["Red", "Green"];

fn main() -> ExitCode {
    dacapo::run(|ui| {
        let text = env::var("MOCKUP").unwrap_or_else(|_| FALLBACK.to_owned());
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        let mut app = Mockup {
            lines: lines.map(Line::parse).collect(),
            nodes: Vec::new(),
            values: Vec::new(),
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

/// Reads a widget's value.
type Reader = Box<dyn Fn(&Ui<Mockup>) -> String>;

struct Mockup {
    lines: Vec<Line>,
    /// All that have been made, with their paths. A dialog is here once for each time it opened.
    nodes: Vec<(Vec<String>, NodeId)>,
    values: Vec<(NodeId, Reader)>,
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
            "check" => {
                let check = ui.add(parent, name, CheckButton::new(caption));
                self.with_value(check.id(), move |ui| ui[check].is_checked().to_string())
            }
            "switch" => {
                let switch = ui.add(parent, name, Switch::new(caption));
                self.with_value(switch.id(), move |ui| ui[switch].is_checked().to_string())
            }
            "radio" => {
                let radio = ui.add(parent, name, RadioButton::new(caption.clone()));
                self.with_value(radio.id(), move |_| caption.clone())
            }
            "editor" => {
                let editor = ui.add(parent, name, Editor::new(""));
                self.with_value(editor.id(), move |ui| ui[editor].text().to_owned())
            }
            "combo" => {
                let combo = ui.add(parent, name, Combo::new(COLOURS));
                self.with_value(combo.id(), move |ui| ui[combo].text().to_owned())
            }
            "list" => {
                let list = ui.add(parent, name, List::new(COLOURS));
                let line = move |ui: &Ui<Self>| ui[list].selected().map_or("", |it| COLOURS[it]);
                self.with_value(list.id(), move |ui| line(ui).to_owned())
            }
            "slider" => {
                let slider = ui.add(parent, name, Slider::new(0.0..=10.0, 0.0));
                self.with_value(slider.id(), move |ui| ui[slider].value().to_string())
            }
            "spinner" => {
                let spinner = ui.add(parent, name, Spinner::new(0.0..=10.0, 0.0));
                self.with_value(spinner.id(), move |ui| ui[spinner].value().to_string())
            }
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

    fn with_value(&mut self, node: NodeId, read: impl Fn(&Ui<Self>) -> String + 'static) -> NodeId {
        self.values.push((node, Box::new(read)));
        node
    }

    fn value(&self, ui: &Ui<Self>, node: NodeId) -> Option<String> {
        let (_, read) = self.values.iter().find(|(own, _)| *own == node)?;
        Some(read(ui))
    }

    fn act(&mut self, ui: &mut Ui<Self>, sender: NodeId, action: &str) {
        let words: Vec<&str> = action.split(' ').collect();
        match words[..] {
            ["log", word] => self.log(ui, word),
            ["ask", name, word] => self.ask(ui, name, question(word), word, &[Answer::Yes]),
            ["ask-reversed", name, word] => self.ask(ui, name, question(word), word, &[Answer::No]),
            ["ask-in-vain", name, word] => {
                self.ask(ui, name, question(word), word, &[Answer::Yes, Answer::No]);
            }
            ["alarm", name, word] => {
                let alarm = MessageBox::new(Severity::Error, "Disk 2")
                    .with_answers([Answer::Ok, Answer::Cancel]);
                self.ask(ui, name, alarm, word, &[Answer::Ok]);
            }
            ["tell", name, word] => {
                let news = MessageBox::new(Severity::Information, "Disk 2");
                self.ask(ui, name, news, word, &[Answer::Ok]);
            }
            ["need", editor, word] => self.need(ui, editor, word),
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
        if let Some(value) = self.value(ui, node) {
            self.log(ui, &value);
        }
    }

    fn need(&self, ui: &mut Ui<Self>, editor: &str, word: &str) {
        let is_meant = |path: &[String]| path.last().is_some_and(|name| name == editor);
        let node = self.nodes.iter().rfind(|(path, _)| is_meant(path));
        let text = node.and_then(|(_, node)| self.value(ui, *node));
        let is_filled = text.is_some_and(|text| !text.is_empty());
        self.log(ui, if is_filled { word } else { "incomplete" });
    }

    /// Logs the word if the answer is one of those that go on.
    fn ask(
        &self,
        ui: &mut Ui<Self>,
        name: &str,
        message: MessageBox,
        word: &str,
        going_on: &'static [Answer],
    ) {
        let (_, window) = self.nodes[0];
        let word = word.to_owned();
        ui.ask(window, name, message, move |app, ui, answer| {
            if going_on.contains(&answer) {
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

fn question(word: &str) -> MessageBox {
    MessageBox::new(Severity::Question, format!("Go on and {word}?"))
}
