//! A test's script, made ready for the shell.

use std::path::Path;
use std::{fs, io};

use dacapo_process::system;
use dacapo_protocol::variables::{AUTORUN, CHECK, EVENTS};
use dacapo_store::ROW_VARIABLE;
use dacapo_store::redact::Inbox;

/// Names the file to which `SetOdtParam` appends its arguments.
pub(super) const PARAMS: &str = "DACAPO_PARAMS";
/// Names the file that the shell reads.
pub(super) const SOURCE: &str = "DACAPO_SCRIPT";
/// Names the file that is there once an application has taken up the record.
pub(super) const CLAIM: &str = "DACAPO_CLAIM";

/// In the file of [`PARAMS`], it says that the application had started before the next line.
pub(super) const LATE: &str = "#late";
/// In that file, it starts each call, and is followed by the code of the command before that.
pub(super) const CODE_BEFORE: &str = "#after code ";
/// In that file, it says that the script ran to its last command, and that this failed.
pub(super) const FAILED_AT_END: &str = "#failed at end";
/// In that file, it says that the last program in the background outlived the script.
pub(super) const LEFT_RUNNING: &str = "#left running";

pub(super) const SET_PARAM: &str = "SetOdtParam";
/// The other ways in which people type `SetOdtParam`.
pub(super) const ALIASES: [&str; 4] = ["SetODTParam", "setOdtParam", "setodtparam", "SETODTPARAM"];

/// `unset` and `export` may end a secret before it is sent. No function can have their names, so an
/// alias gives each a first word that sends the secrets, and expands to nothing. It keeps `$?`, which
/// bash would otherwise change for the words after it.
const SEND_BEFORE_CHANGE: &str = r#"dacapo_before_change() {
  set -- "$?"
  dacapo_secrets || :
  return "$1"
}
alias unset='unset $({ dacapo_before_change; } 2>/dev/null)'
alias export='export $({ dacapo_before_change; } 2>/dev/null)'"#;

/// A script as a Unix editor would have saved it.
pub(super) struct Script<'a> {
    pub(super) text: String,
    /// A file with that text.
    pub(super) source: &'a Path,
}

impl<'a> Script<'a> {
    /// Its source is the file itself, or else `copy`, which is then written.
    pub(super) fn clean(script: &'a Path, copy: &'a Path) -> io::Result<Self> {
        let text = dacapo_store::read_text(script)?;
        let mut source = script;
        if fs::read(script)? != text.as_bytes() {
            fs::write(copy, &text)?;
            source = copy;
        }
        Ok(Self { text, source })
    }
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
    let data = any_case("Data=");
    let skips: Vec<String> = system::NAMES
        .iter()
        .map(|system| any_case(&format!("Replay_{system}=NO")))
        .collect();
    let skips = skips.join("|");
    let aliases = ALIASES.map(|alias| format!(r#"{alias}() {{ SetOdtParam "$@"; }}"#));
    let aliases = aliases.join("\n");
    let send_secrets = send_secrets();
    let send_before_change = if dacapo_shell::is_built_in() {
        ""
    } else {
        SEND_BEFORE_CHANGE
    };
    // A warm start does the same for `TYPE=RECORD` and `Check=effects`, in `warm::Candidate::start`.
    // The loop starts by joining the three words of `key = value`. A free tag ends a mode only once
    // that has been used. The last lines are silent even under `set -x`. The secrets are sent at
    // the end in case no application did so, and by a trap in case the script has an `exit`.
    format!(
        r#"SetOdtParam() {{
  echo "{CODE_BEFORE}$?" >>"${PARAMS}"
  while [ "$#" -gt 0 ]; do
    dacapo_param=$1; shift
    if [ "${{1-}}" = = ]; then
      dacapo_param=$dacapo_param=${{2-}}; shift
      if [ "$#" -gt 0 ]; then shift; fi
    fi
    if [ -e "${CLAIM}" ]; then echo '{LATE}' >>"${PARAMS}"; fi
    printf '%s\n' "$dacapo_param" >>"${PARAMS}"
    case $dacapo_param in
      {record}) unset {AUTORUN}; export {mode}="$ADL_ODT_REC" ;;
      {steps}) unset {mode}; export {AUTORUN}=1 ;;
      {any_type}*)
        if [ -e "${CLAIM}" ]; then unset {mode}; fi
        if command -p grep -qs '"type":"result"' "${{{EVENTS}-}}"; then unset {AUTORUN}; fi ;;
      {effects}) export {CHECK}=effects ;;
      {data}*) if [ -z "${{{ROW_VARIABLE}-}}" ]; then exit 0; fi ;;
      {skips}) exit 0 ;;
    esac
  done
}}
{aliases}
dacapo_secrets() {{
  {send_secrets}
}}
dacapo_sent=
dacapo_send_secrets() {{
  if [ -n "${{dacapo_sent-}}" ]; then return; fi
  dacapo_sent=1
  dacapo_secrets
}}
{send_before_change}
trap '{{ dacapo_send_secrets || :; }} 2>/dev/null' EXIT
. "${SOURCE}"
{{ dacapo_code=$?; set +xu; dacapo_send_secrets || :; }} 2>/dev/null
if [ -n "$!" ] && kill -0 "$!" 2>/dev/null; then echo '{LEFT_RUNNING}' >>"${PARAMS}"; fi
if [ "$dacapo_code" != 0 ]; then echo '{FAILED_AT_END}' >>"${PARAMS}"; fi
exit "$dacapo_code""#
    )
}

/// The command by which the shell sends us the secrets among its variables.
pub(crate) fn send_secrets() -> String {
    if dacapo_shell::is_built_in() {
        return dacapo_shell::SEND_SECRETS.to_owned();
    }
    Inbox::shell_command()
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
