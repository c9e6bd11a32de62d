//! An application with recorded calls and a stream, whose server is the file in `STOCKROOM_SERVER`.
//!
//! The file's first line is the stock of every part. All real work adds a line to it, so a test can
//! tell what has run. The words in `STOCKROOM_CHANGE` stand for changes to the program:
//!
//! | Word | Change |
//! |---|---|
//! | `renamed` | The editor `Part` is called `Parts`. |
//! | `deaf` | The editor's text is not sent. |
//! | `unasked` | `Order` opens no message box. |
//! | `hasty` | `Order` orders before its box is answered. |
//! | `fragile` | A price that comes after an order has been answered causes a panic. |

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::process::ExitCode;
use std::{env, thread};

use dacapo::outside::Sender;
use dacapo::widgets::*;
use dacapo::{Handle, Ui};

const PRICES: [u32; 2] = [10, 11];

type Question = BTreeMap<&'static str, String>;

struct Stockroom {
    window: Handle<Window>,
    part: Handle<Editor>,
    status: Handle<Label>,
    price: Handle<Label>,
    has_ordered: bool,
}

fn main() -> ExitCode {
    dacapo::run(|ui| {
        let window = ui.add(ui.application(), "Stockroom", Window::new("Stockroom"));
        let name = if has("renamed") { "Parts" } else { "Part" };
        let part = ui.add(window, name, Editor::new(""));
        let count = ui.add(window, "Count", PushButton::new("Count"));
        ui.on(count, |app: &mut Stockroom, ui, _: &Activated| {
            app.count(ui)
        });
        let order = ui.add(window, "Order", PushButton::new("Order"));
        ui.on(order, |app, ui, _: &Activated| app.confirm_order(ui));
        let watch = ui.add(window, "Watch", PushButton::new("Watch"));
        ui.on(watch, |app, ui, _: &Activated| app.watch(ui));
        let quit = ui.add(window, "Quit", PushButton::new("Quit"));
        ui.on(quit, |_, ui, _: &Activated| ui.quit());
        Stockroom {
            window,
            part,
            status: ui.add(window, "Status", Label::new("")),
            price: ui.add(window, "Price", Label::new("")),
            has_ordered: false,
        }
    })
}

fn has(change: &str) -> bool {
    let changes = env::var("STOCKROOM_CHANGE").unwrap_or_default();
    changes.split_whitespace().any(|word| word == change)
}

impl Stockroom {
    fn question(&self, ui: &Ui<Self>) -> Question {
        let typed = ui[self.part].text();
        let part = if has("deaf") { "" } else { typed };
        Question::from([("part", part.to_owned())])
    }

    fn count(&self, ui: &mut Ui<Self>) {
        let question = self.question(ui);
        let work = |question| serve("Stock", &question);
        ui.call(self.window, "Stock", question, work, |app, ui, answer| {
            let text = answer.map_or_else(|error| error, |count| format!("{count} in stock"));
            ui[app.status].set_text(text);
        });
    }

    fn confirm_order(&self, ui: &mut Ui<Self>) {
        if has("unasked") {
            return self.order(ui);
        }
        if has("hasty") {
            self.order(ui);
        }
        let sure = MessageBox::new(Severity::Question, "Order it?");
        ui.ask(self.window, "Sure", sure, |app, ui, answer| {
            if answer == Answer::Yes {
                app.order(ui);
            }
        });
    }

    fn order(&self, ui: &mut Ui<Self>) {
        let question = self.question(ui);
        let work = |question| serve("Order", &question);
        ui.call(self.window, "Order", question, work, |app, ui, answer| {
            app.has_ordered = true;
            let text = answer.map_or_else(|error| error, |_| "Ordered".to_owned());
            ui[app.status].set_text(text);
        });
    }

    fn watch(&self, ui: &mut Ui<Self>) {
        let work = |(), sender: Sender<u32>| {
            if serve("Prices", &Question::new()).is_ok() {
                // Any thread may push.
                thread::spawn(move || PRICES.into_iter().try_for_each(|it| sender.push(it)));
            }
        };
        ui.stream(self.window, "Prices", (), work, |app, ui, price| {
            assert!(!(has("fragile") && app.has_ordered), "the price is fixed");
            ui[app.price].set_text(price.to_string());
        });
    }
}

/// The real work: it leaves a line in the server's file, and gives the stock.
fn serve(name: &str, question: &Question) -> Result<u32, String> {
    let server = env::var("STOCKROOM_SERVER").unwrap_or_default();
    let text = leave_line(&server, &format!("{name} {question:?}\n"));
    let text = text.map_err(|_| "The server is down")?;
    let stock = text.lines().next().and_then(|line| line.parse().ok());
    stock.ok_or_else(|| "The server has no stock".to_owned())
}

fn leave_line(server: &str, line: &str) -> io::Result<String> {
    let mut file = File::options().append(true).open(server)?;
    file.write_all(line.as_bytes())?;
    fs::read_to_string(server)
}
