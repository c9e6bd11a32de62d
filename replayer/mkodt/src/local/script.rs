//! A test's script, made ready for the shell.

use std::path::Path;
use std::{fs, io};

use dacapo_process::system;
use dacapo_protocol::variables::{AUTORUN, CHECK};

/// Names the file to which `SetOdtParam` appends its arguments.
pub(super) const PARAMS: &str = "DACAPO_PARAMS";
/// Names the file that the shell reads.
pub(super) const SOURCE: &str = "DACAPO_SCRIPT";

/// The other ways in which people type `SetOdtParam`.
const ALIASES: [&str; 4] = ["SetODTParam", "setOdtParam", "setodtparam", "SETODTPARAM"];

/// The script as a Unix editor would have saved it: the file itself, or else `copy`, which is then
/// written.
pub(super) fn clean<'a>(script: &'a Path, copy: &'a Path) -> io::Result<&'a Path> {
    let text = dacapo_store::read_text(script)?;
    if fs::read(script)? == text.as_bytes() {
        return Ok(script);
    }
    fs::write(copy, text)?;
    Ok(copy)
}

/// Whether the script itself asks for a record.
pub(crate) fn may_record(script: &Path) -> bool {
    let Ok(text) = dacapo_store::read_text(script) else {
        // It gets its error when it is run.
        return true;
    };
    let squeezed = text.to_lowercase().replace([' ', '\t'], "");
    squeezed
        .lines()
        .any(|line| !line.starts_with('#') && line.contains("type=record"))
}

/// The shell's program: it defines `SetOdtParam`, and then reads the script.
///
/// `mode` is the variable that `TYPE=RECORD` sets. No user's text is part of the program, so none
/// needs quoting.
pub(super) fn prelude(mode: &str) -> String {
    let record = any_case("TYPE=RECORD");
    let steps = any_case("TYPE=STEPS");
    let any_type = any_case("TYPE=");
    let effects = any_case("Check=effects");
    let skips: Vec<String> = system::NAMES
        .iter()
        .map(|system| any_case(&format!("Replay_{system}=NO")))
        .collect();
    let skips = skips.join("|");
    let aliases = ALIASES.map(|alias| format!(r#"{alias}() {{ SetOdtParam "$@"; }}"#));
    let aliases = aliases.join("\n");
    // The function's first line joins the three words of `SetOdtParam key = value`.
    format!(
        r#"SetOdtParam() {{
  if [ "${{2-}}" = = ]; then set -- "$1=${{3-}}"; fi
  for dacapo_param in "$@"; do
    printf '%s\n' "$dacapo_param" >>"${PARAMS}"
    case $dacapo_param in
      {record}) unset {AUTORUN}; export {mode}="$ADL_ODT_REC" ;;
      {steps}) unset {mode}; export {AUTORUN}=1 ;;
      {any_type}*) unset {mode} {AUTORUN} ;;
      {effects}) export {CHECK}=effects ;;
      {skips}) exit 0 ;;
    esac
  done
}}
{aliases}
. "${SOURCE}""#
    )
}

/// A pattern of the shell that matches a word in any letter case.
fn any_case(word: &str) -> String {
    let mut pattern = String::new();
    for c in word.chars() {
        if c.is_ascii_alphabetic() {
            pattern.extend(['[', c.to_ascii_uppercase(), c.to_ascii_lowercase(), ']']);
        } else {
            pattern.push(c);
        }
    }
    pattern
}
