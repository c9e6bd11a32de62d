//! Binding each of `-c`, `-r` and `-x` to the last `-d` before it.

use std::path::{Path, PathBuf};

use clap::{ArgMatches, FromArgMatches};

use super::error::PlanError;
use super::part::{Part, Setup};
use super::{ddlx, search};
use crate::arguments::Modules;

/// A flag that belongs to a module.
#[derive(Clone, Copy)]
struct Flag {
    /// The name of its field in [`Modules`], by which clap knows it.
    id: &'static str,
    letter: char,
}

const PARAMETERS: Flag = Flag {
    id: "parameters",
    letter: 'c',
};
const SEED: Flag = Flag {
    id: "seed",
    letter: 'r',
};
const RANGES: Flag = Flag {
    id: "ranges",
    letter: 'x',
};

/// A part for each `-d`. Modules are looked for in `folder` first.
pub(crate) fn from_flags(matches: &ArgMatches, folder: &Path) -> Result<Vec<Part>, PlanError> {
    let given = Modules::from_arg_matches(matches)?;
    let parameters = one_for_each_module(matches, PARAMETERS, given.parameters)?;
    let seeds = one_for_each_module(matches, SEED, given.seed)?;
    let ranges = by_module(matches, RANGES, given.ranges)?;

    let mut parts = Vec::new();
    for (index, path) in given.module.into_iter().enumerate() {
        let parameters = parameters[index].clone().unwrap_or_default();
        parts.push(Part {
            setup: setup(path, parameters, folder)?,
            seed: seeds[index],
            ranges: ranges[index].clone(),
        });
    }
    Ok(parts)
}

fn setup(path: PathBuf, parameters: String, folder: &Path) -> Result<Setup, PlanError> {
    let mut setup = if ddlx::is_named_by(&path) {
        ddlx::parse(&parameters).map_err(|error| PlanError::Ddlx(Box::new(error)))?
    } else {
        Setup {
            path,
            parameters,
            ..Setup::default()
        }
    };
    // A module that is not found fails when it is loaded, so that the others still run.
    if let Some(found) = search::find(&setup.path, folder) {
        setup.path = found;
    }
    Ok(setup)
}

/// The value of a flag that a module may have once.
fn one_for_each_module<T>(
    matches: &ArgMatches,
    flag: Flag,
    values: Vec<T>,
) -> Result<Vec<Option<T>>, PlanError> {
    let mut singles = Vec::new();
    for mut values in by_module(matches, flag, values)? {
        if values.len() > 1 {
            return Err(PlanError::Twice(flag.letter));
        }
        singles.push(values.pop());
    }
    Ok(singles)
}

fn by_module<T>(
    matches: &ArgMatches,
    flag: Flag,
    values: Vec<T>,
) -> Result<Vec<Vec<T>>, PlanError> {
    let module_positions = positions(matches, "module");
    let mut bound: Vec<Vec<T>> = module_positions.iter().map(|_| Vec::new()).collect();
    for (position, value) in positions(matches, flag.id).into_iter().zip(values) {
        let owner = module_positions
            .iter()
            .rposition(|module| *module < position)
            .ok_or(PlanError::Unbound(flag.letter))?;
        bound[owner].push(value);
    }
    Ok(bound)
}

/// Where each of a flag's values stands among the words.
fn positions(matches: &ArgMatches, id: &str) -> Vec<usize> {
    let positions = matches.indices_of(id);
    positions.map(Iterator::collect).unwrap_or_default()
}
