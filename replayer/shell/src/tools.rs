//! The programs that scripts take for granted, and that Windows lacks. Most are those of uutils.

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;
use std::vec::IntoIter;

use dacapo_store::say_error;

use crate::{diff, grep};

/// It is given its own name, and its arguments.
type Tool = fn(IntoIter<OsString>) -> i32;

const NOT_FOUND: i32 = 127;
const TOOLS: [(&str, Tool); 12] = [
    ("basename", uu_basename::uumain),
    ("cat", uu_cat::uumain),
    ("cmp", cmp),
    ("cp", uu_cp::uumain),
    ("diff", diff::main),
    ("dirname", uu_dirname::uumain),
    ("grep", grep::main),
    ("mkdir", uu_mkdir::uumain),
    ("mv", uu_mv::uumain),
    ("rm", uu_rm::uumain),
    ("sleep", uu_sleep::uumain),
    ("touch", uu_touch::uumain),
];

pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    TOOLS.into_iter().map(|(name, _)| name)
}

pub(crate) fn main(name: &str, words: Vec<OsString>) -> i32 {
    let Some((_, tool)) = TOOLS.into_iter().find(|(known, _)| *known == name) else {
        say_error!("{name}: no such command");
        return NOT_FOUND;
    };
    // Without it, a message of uutils is only its key.
    let _ = uucore::locale::setup_localization(name);
    tool(words.into_iter())
}

/// The crate takes only the process's own arguments, and gives a code that can only be compared.
fn cmp(_: IntoIter<OsString>) -> i32 {
    let mut words = env::args_os().peekable();
    // This program, and the flag that makes it a tool.
    words.nth(1);
    let code = diffutilslib::cmp::main(words);
    (0..2)
        .find(|number| code == ExitCode::from(*number))
        .map_or(2, i32::from)
}
