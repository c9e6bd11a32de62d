//! A test's script, made ready for the shell.

use std::path::Path;
use std::{fs, io};

use dacapo_protocol::variables;

use dacapo_process::system;

/// Names the file to which `SetOdtParam` appends its arguments.
pub(crate) const PARAMS: &str = "DACAPO_PARAMS";
/// Names the file that the shell reads.
pub(crate) const SOURCE: &str = "DACAPO_SCRIPT";

/// The script as a Unix editor would have saved it: the file itself, or else `copy`, which is then written.
pub(crate) fn clean<'a>(script: &'a Path, copy: &'a Path) -> io::Result<&'a Path> {
    let text = dacapo_store::read_text(script)?;
    if fs::read(script)? == text.as_bytes() {
        Ok(script)
    } else {
        fs::write(copy, text).map(|()| copy)
    }
}

/// Whether the script itself asks for a record. One that cannot be read gets its error when it is launched.
pub(crate) fn may_record(script: &Path) -> bool {
    let asks = |line: &str| !line.starts_with('#') && line.contains("type=record");
    dacapo_store::read_text(script).map_or(true, |text| {
        text.to_lowercase()
            .replace([' ', '\t'], "")
            .lines()
            .any(asks)
    })
}

/// The shell's program: it defines `SetOdtParam`, and then reads the script. No user's text is part of it.
pub(crate) fn prelude(is_capture: bool) -> String {
    let mode = if is_capture {
        variables::CAPTURE
    } else {
        variables::REPLAY
    };
    let skips: Vec<String> = system::NAMES
        .iter()
        .map(|system| any_case(&format!("Replay_{system}=NO")))
        .collect();
    let (record, kind, effects, check) = (
        any_case("TYPE=RECORD"),
        any_case("TYPE="),
        any_case("Check=effects"),
        variables::CHECK,
    );
    let (steps, autorun) = (any_case("TYPE=STEPS"), variables::AUTORUN);
    let aliases = ["SetODTParam", "setOdtParam", "setodtparam", "SETODTPARAM"]
        .map(|alias| format!(r#"{alias}() {{ SetOdtParam "$@"; }}"#));
    format!(
        r#"SetOdtParam() {{
  if [ "${{2-}}" = = ]; then set -- "$1=${{3-}}"; fi
  for dacapo_param in "$@"; do
    printf '%s\n' "$dacapo_param" >>"${PARAMS}"
    case $dacapo_param in
      {record}) unset {autorun}; export {mode}="$ADL_ODT_REC" ;;
      {steps}) unset {mode}; export {autorun}=1 ;;
      {kind}*) unset {mode} {autorun} ;;
      {effects}) export {check}=effects ;;
      {skips}) exit 0 ;;
    esac
  done
}}
{aliases}
. "${SOURCE}""#,
        skips = skips.join("|"),
        aliases = aliases.join("\n"),
    )
}

/// A pattern of the shell that matches a word in any letter case.
fn any_case(word: &str) -> String {
    let both = |c: char| {
        if c.is_ascii_alphabetic() {
            format!("[{}{}]", c.to_ascii_uppercase(), c.to_ascii_lowercase())
        } else {
            c.to_string()
        }
    };
    word.chars().map(both).collect()
}
