//! `-l` and `-lv`: the cases of modules.

use dacapo_report::try_say;
use dacapo_tux::abi;

use crate::error::CommandError;
use crate::host::{Host, HostContext};
use crate::kato::Kato;
use crate::module::Row;
use crate::plan::Part;
use crate::stop::StopWatcher;

pub(crate) fn print(parts: &[Part], is_verbose: bool) -> Result<(), CommandError> {
    let context = HostContext {
        kato: &Kato::silent(),
        stop: &StopWatcher::default(),
        in_process: false,
        wait_for_debugger: false,
    };
    for Part { setup, .. } in parts {
        let unloadable = |error| CommandError::Load {
            path: setup.path.clone(),
            error,
        };
        let mut host = Host::load(setup.clone(), &context).map_err(unloadable)?;
        if is_verbose {
            try_say(&setup.path.display().to_string())?;
        } else {
            try_say(&setup.name())?;
        }
        for row in host.table() {
            try_say(&line(row, is_verbose))?;
        }
        host.end(abi::UNLOAD_DLL).map_err(unloadable)?;
    }
    Ok(())
}

fn line(row: &Row, is_verbose: bool) -> String {
    let id = row.id.map(|id| id.to_string()).unwrap_or_default();
    let indent = "  ".repeat(row.names.len());
    let name = row.names.last().map_or("", String::as_str);
    let line = format!("{id:>8}{indent}{name}");

    let is_group = row.id.is_none();
    if !is_verbose || is_group {
        return line;
    }
    match row.threads {
        0 => format!("{line}  (main thread)"),
        threads => format!("{line}  (threads: {threads})"),
    }
}
