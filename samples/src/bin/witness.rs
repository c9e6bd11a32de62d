//! Says how it was started, and ends in the ways that a runner must cope with.
//!
//! | Button | Does |
//! |---|---|
//! | `Tell` | Prints its parent's name, its test, its working folder and its arguments |
//! | `Reverse` | Reverses a list of 700 rows |
//! | `Abort`, `Panic`, `Hang`, `Quit` | What they say |

use std::process::{self, ExitCode};
use std::time::Duration;
use std::{env, fs, thread};

use dacapo::Ui;
use dacapo::widgets::{Activated, List, PushButton, Window};

const ROWS: usize = 700;

fn main() -> ExitCode {
    dacapo::run(build)
}

fn build(ui: &mut Ui<()>) {
    let window = ui.add(ui.application(), "W", Window::new("Witness"));
    let rows = || (0..ROWS).map(|row| row.to_string());
    let list = ui.add(window, "List", List::new(rows()));
    let reverse = ui.add(window, "Reverse", PushButton::new("Reverse"));
    ui.on(reverse, move |_, ui, _: &Activated| {
        ui[list] = List::new(rows().rev());
    });

    let mut add_button = |name: &str, action: fn(&mut Ui<()>)| {
        let button = ui.add(window, name, PushButton::new(name));
        ui.on(button, move |_, ui, _: &Activated| action(ui));
    };
    add_button("Tell", |_| tell());
    add_button("Abort", |_| process::abort());
    add_button("Panic", |_| panic!("as asked"));
    add_button("Hang", |_| {
        println!("hanging");
        thread::sleep(Duration::MAX);
    });
    add_button("Quit", |ui| ui.quit());
}

fn tell() {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let parent = status.lines().find_map(|line| line.strip_prefix("PPid:\t"));
    let name = fs::read_to_string(format!("/proc/{}/comm", parent.unwrap_or_default()));
    println!("parent {}", name.unwrap_or_default().trim());
    for variable in ["ODT_LOG_NAME", "WORD"] {
        println!("{variable}={}", env::var(variable).unwrap_or_default());
    }
    println!("in {}", env::current_dir().unwrap_or_default().display());
    println!("with {:?}", env::args().skip(1).collect::<Vec<_>>());
}
