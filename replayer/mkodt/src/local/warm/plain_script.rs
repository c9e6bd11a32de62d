//! A script that means the same with no shell: `SetOdtParam`, and then one command of plain words.

use crate::local::params;
use crate::local::script::{CODE_BEFORE, SET_PARAM};
use crate::run::executor::Params;

/// The parameters that do nothing in the shell but set a variable, in lower case.
const PLAIN_PARAMS: [&str; 5] = [
    "type=record",
    "check=effects",
    "verify=",
    "max_time=",
    "expect_code=",
];

pub(super) struct PlainScript {
    pub(super) params: Params,
    pub(super) command: PlainCommand,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct PlainCommand {
    /// Those that are set before the program's name.
    pub(super) variables: Vec<(String, String)>,
    pub(super) program: String,
    pub(super) arguments: Vec<String>,
}

impl PlainScript {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let mut lines = text.split('\n').map(words).filter(|it| !it.is_empty());
        let command = PlainCommand::parse(&lines.next_back()?)?;
        // As the shell's function would have written them.
        let mut said = String::new();
        for line in lines {
            let (&SET_PARAM, settings) = line.split_first()? else {
                return None;
            };
            said += &format!("{CODE_BEFORE}0\n");
            for setting in settings {
                if !is_plain_param(setting) {
                    return None;
                }
                said += &format!("{setting}\n");
            }
        }
        let params = params::parse(&said);
        (params.is_record && params.error.is_none()).then_some(Self { params, command })
    }
}

impl PlainCommand {
    fn parse(words: &[&str]) -> Option<Self> {
        if !words.iter().all(|word| is_plain(word)) {
            return None;
        }
        let mut words = words.iter();
        let mut variables = Vec::new();
        let program = loop {
            let word = words.next()?;
            let Some((name, value)) = word.split_once('=') else {
                break word.to_string();
            };
            if !is_plain_variable(name) {
                return None;
            }
            variables.push((name.to_owned(), value.to_owned()));
        };
        Some(Self {
            variables,
            program,
            arguments: words.map(|word| word.to_string()).collect(),
        })
    }
}

/// Those before any comment.
fn words(line: &str) -> Vec<&str> {
    let words = line.split([' ', '\t']).filter(|word| !word.is_empty());
    words.take_while(|word| !word.starts_with('#')).collect()
}

/// Whether a shell takes it as it is.
fn is_plain(word: &str) -> bool {
    word.chars()
        .all(|it| it.is_ascii_alphanumeric() || "_-+=.,:/@".contains(it))
}

fn is_plain_param(setting: &str) -> bool {
    let lower = setting.to_ascii_lowercase();
    let is_it = |plain: &&str| {
        if plain.ends_with('=') {
            lower.starts_with(plain)
        } else {
            lower == *plain
        }
    };
    is_plain(setting) && PLAIN_PARAMS.iter().any(is_it)
}

/// `PATH` would change which program is meant. The loader's variables may hold paths that start at
/// the test's own folder.
fn is_plain_variable(name: &str) -> bool {
    let starts_well = name.starts_with(|it: char| !it.is_ascii_digit());
    let is_name = name
        .chars()
        .all(|it| it.is_ascii_alphanumeric() || it == '_');
    starts_well && is_name && name != "PATH" && !name.starts_with("LD_")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parameters_and_one_command_are_plain() {
        let text = "#!/bin/sh\n\nSetOdtParam type=Record max_time=2 # why\n\
                    SetOdtParam Check=effects\n\tN=2 app --size=3 a/b\n# The end\n";
        let PlainScript { params, command } = PlainScript::parse(text).unwrap();
        assert!(params.checks_effects && params.max_time.is_some());
        let expected = PlainCommand {
            variables: vec![("N".into(), "2".into())],
            program: "app".into(),
            arguments: vec!["--size=3".into(), "a/b".into()],
        };
        assert_eq!(command, expected);
    }

    #[test]
    fn whatever_needs_a_shell_is_not() {
        let endings = [
            "app\ncmp a b",
            "app; true",
            "app &",
            "app >log",
            "app $X",
            "LD_PRELOAD=../stub.so app",
            "app *",
            "app ~",
            "app 'a'",
            "app a#b",
            "app \\\n-x",
            "! app",
            "PATH=. app",
            "1=2 app",
            "N=2",
            "app\nSetOdtParam expect_code=3",
            "SetOdtParam Data=rows.csv\napp",
            "SetOdtParam TYPE=STEPS\napp",
            "SetOdtParam Replay_linux=NO\napp",
            "SetOdtParam max_time=never\napp",
            "SetOdtParam max_time = 2\napp",
        ];
        for ending in endings {
            let text = format!("SetOdtParam TYPE=RECORD\n{ending}\n");
            assert!(PlainScript::parse(&text).is_none(), "{ending}");
        }
        assert!(PlainScript::parse("app\n").is_none());
    }
}
