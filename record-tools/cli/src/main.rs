//! `recordtools`: checks, searches, edits and converts records.

fn main() -> std::process::ExitCode {
    recordtools::main()
}
