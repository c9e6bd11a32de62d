//! DDLX, the module that hosts another. It is no library here, but a way to give a module an index.

use std::path::{Path, PathBuf};

use clap::Parser;

use super::error::PlanError;
use super::part::Setup;
use super::words;

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct DdlxFlags {
    #[arg(short = 'd', value_name = "D", default_value = "Generic")]
    module: PathBuf,
    #[arg(short = 'i', value_name = "I", default_value_t = 1)]
    index: u32,
}

pub(super) fn is_named_by(module: &Path) -> bool {
    module
        .file_stem()
        .is_some_and(|stem| stem.eq_ignore_ascii_case("ddlx"))
}

/// `-d MODULE -i INDEX -c PARAMETERS`, where the parameters are all the rest, as it stands.
pub(super) fn parse(text: &str) -> Result<Setup, PlanError> {
    let (flags, parameters) = split_at_parameters(text).unwrap_or((text, ""));
    let flags = DdlxFlags::try_parse_from(words::split(flags)?)?;
    Ok(Setup {
        path: flags.module,
        parameters: parameters.trim().to_owned(),
        device_index: Some(flags.index),
        ..Setup::default()
    })
}

/// What comes before the first `-c`, and what comes after it.
fn split_at_parameters(text: &str) -> Option<(&str, &str)> {
    for (position, dash) in text.match_indices(['-', '–']) {
        let before = &text[..position];
        let Some(after) = text[position + dash.len()..].strip_prefix(['c', 'C']) else {
            continue;
        };
        let starts_word = before.is_empty() || before.ends_with(char::is_whitespace);
        let is_between_quotes = shlex::split(before).is_none();
        if starts_word && !is_between_quotes {
            return Some((before, after));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_c_inside_a_word_or_quotes_starts_no_parameters() {
        let setup = parse("-d 'my -c'/a-cat -C x -c y").unwrap();
        assert_eq!(setup.path, Path::new("my -c/a-cat"));
        assert_eq!(setup.parameters, "x -c y");
    }
}
