//! Which modules to run and how, from the command line or from a suite file.

use std::env::{self, consts};
use std::io;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::{ArgMatches, Args, Command, FromArgMatches, Parser};
use serde::{Deserialize, Serialize};

use crate::arguments::{Modules, plain};

#[derive(Debug, thiserror::Error)]
pub(crate) enum PlanError {
    #[error("-{0} belongs to a module, so it comes after a -d")]
    Unbound(char),
    #[error("-{0} is given twice for one module")]
    Twice(char),
    #[error("a quotation mark is not closed")]
    Quote,
    #[error("{0}")]
    Flags(String),
    #[error("in the -c of ddlx: {0}")]
    Ddlx(Box<PlanError>),
    #[error("{}:{}: {}", .0.display(), .1, .2)]
    Line(PathBuf, usize, Box<PlanError>),
    #[error("cannot read {}: {}", .0.display(), .1)]
    Read(PathBuf, io::Error),
}

impl From<clap::Error> for PlanError {
    fn from(error: clap::Error) -> Self {
        Self::Flags(
            error
                .to_string()
                .lines()
                .next()
                .unwrap_or_default()
                .trim_start_matches("error: ")
                .to_owned(),
        )
    }
}

/// A module, and all that it is told when it is loaded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Setup {
    /// Absolute if the file was found, and otherwise as it was given.
    pub(crate) path: PathBuf,
    pub(crate) parameters: String,
    /// `None` without DDLX.
    pub(crate) device_index: Option<u32>,
}

impl Setup {
    /// What reports call it.
    pub(crate) fn name(&self) -> String {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let name = stem.strip_prefix(consts::DLL_PREFIX).unwrap_or(&stem);
        self.device_index
            .map_or(name.to_owned(), |index| format!("{name}#{index}"))
    }
}

/// One `-d`, with its flags.
pub(crate) struct Part {
    pub(crate) setup: Setup,
    pub(crate) seed: Option<u32>,
    pub(crate) ranges: Vec<RangeInclusive<u32>>,
}

/// Binds each flag to the last `-d` before it. Modules are looked for in `folder` first.
pub(crate) fn parts(matches: &ArgMatches, folder: &Path) -> Result<Vec<Part>, PlanError> {
    let given = Modules::from_arg_matches(matches)?;
    let parameters = bind(matches, ("parameters", 'c'), given.parameters, 1)?;
    let (seeds, ranges) = (
        bind(matches, ("seed", 'r'), given.seed, 1)?,
        bind(matches, ("ranges", 'x'), given.ranges, usize::MAX)?,
    );
    let each = given
        .module
        .into_iter()
        .zip(parameters)
        .zip(seeds)
        .zip(ranges);
    each.map(|(((path, parameters), mut seed), ranges)| {
        let setup = match path.file_stem() {
            Some(stem) if stem.eq_ignore_ascii_case("ddlx") => {
                ddlx(&parameters.concat()).map_err(|error| PlanError::Ddlx(error.into()))?
            }
            _ => Setup {
                path,
                parameters: parameters.concat(),
                device_index: None,
            },
        };
        Ok(Part {
            setup: Setup {
                path: find(&setup.path, folder).unwrap_or(setup.path),
                ..setup
            },
            seed: seed.pop(),
            ranges,
        })
    })
    .collect()
}

/// One module a line. Its `-d` may be left out.
pub(crate) fn suite(path: &Path) -> Result<Vec<Part>, PlanError> {
    let text =
        dacapo_format::read_text(path).map_err(|error| PlanError::Read(path.into(), error))?;
    let line = |text: &str| {
        let matches = Modules::augment_args(
            Command::new("tux")
                .no_binary_name(true)
                .disable_help_flag(true),
        )
        .try_get_matches_from(words(text)?)?;
        parts(&matches, path.parent().unwrap_or(".".as_ref()))
    };
    let lines = text.lines().zip(1..).map(|(text, number)| {
        line(text).map_err(|error| PlanError::Line(path.into(), number, error.into()))
    });
    Ok(lines
        .collect::<Result<Vec<_>, _>>()?
        .into_iter()
        .flatten()
        .collect())
}

fn words(text: &str) -> Result<Vec<std::ffi::OsString>, PlanError> {
    let mut words = plain(shlex::split(text).ok_or(PlanError::Quote)?);
    if words
        .first()
        .is_some_and(|first| !first.as_encoded_bytes().starts_with(b"-"))
    {
        words.insert(0, "-d".into());
    }
    Ok(words)
}

/// A flag's values, by module.
fn bind<T>(
    matches: &ArgMatches,
    (id, letter): (&str, char),
    values: Vec<T>,
    most: usize,
) -> Result<Vec<Vec<T>>, PlanError> {
    let starts: Vec<usize> = matches.indices_of("module").into_iter().flatten().collect();
    let mut bound: Vec<Vec<T>> = starts.iter().map(|_| Vec::new()).collect();
    for (at, value) in matches.indices_of(id).into_iter().flatten().zip(values) {
        bound[starts
            .partition_point(|start| *start < at)
            .checked_sub(1)
            .ok_or(PlanError::Unbound(letter))?]
        .push(value);
    }
    if bound.iter().any(|values| values.len() > most) {
        Err(PlanError::Twice(letter))
    } else {
        Ok(bound)
    }
}

/// `-d MODULE -i INDEX -c PARAMETERS`, where the parameters are all the rest, as it stands.
fn ddlx(text: &str) -> Result<Setup, PlanError> {
    #[derive(Parser)]
    #[command(no_binary_name = true, disable_help_flag = true)]
    struct Ddlx {
        #[arg(short, default_value = "Generic")]
        d: PathBuf,
        #[arg(short, default_value_t = 1)]
        i: u32,
    }
    let starts = text
        .match_indices(['-', '–'])
        .filter(|(at, _)| *at == 0 || text[..*at].ends_with(char::is_whitespace));
    let mut splits = starts.filter_map(|(at, dash)| {
        Some((
            &text[..at],
            text[at + dash.len()..].strip_prefix(['c', 'C'])?,
        ))
    });
    let (flags, parameters) = splits
        .find(|(flags, _)| shlex::split(flags).is_some())
        .unwrap_or((text, ""));
    let Ddlx { d, i } = Ddlx::try_parse_from(words(flags)?)?;
    Ok(Setup {
        path: d,
        parameters: parameters.trim().to_owned(),
        device_index: Some(i),
    })
}

/// In `folder`, beside `tux`, or on the `PATH`. `mine` and `mine.dll` both find `libmine.so`.
fn find(given: &Path, folder: &Path) -> Option<PathBuf> {
    let is_library = given.extension().is_some_and(|extension| {
        ["dll", "so", "dylib"]
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
    });
    let stem = if is_library {
        given.file_stem()
    } else {
        given.file_name()
    }?
    .to_string_lossy();
    let spellings = [consts::DLL_PREFIX, ""]
        .map(|prefix| given.with_file_name(format!("{prefix}{stem}{}", consts::DLL_SUFFIX)));
    let own = env::current_exe()
        .ok()
        .and_then(|program| Some(program.parent()?.to_owned()));
    let inherited = env::var_os("PATH").unwrap_or_default();
    let folders: Vec<PathBuf> = [folder.to_owned()]
        .into_iter()
        .chain(own)
        .chain(env::split_paths(&inherited))
        .collect();
    // A program on the PATH that has the bare name is no module.
    let exact = if is_library {
        &folders[..]
    } else {
        &folders[..1]
    };
    let names = folders.iter().flat_map(|folder| {
        exact
            .contains(folder)
            .then(|| folder.join(given))
            .into_iter()
            .chain(spellings.iter().map(|name| folder.join(name)))
    });
    names
        .filter(|path| path.is_file())
        .find_map(|path| path.canonicalize().ok())
}
