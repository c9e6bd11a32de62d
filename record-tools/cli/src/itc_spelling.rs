//! `RecordTools`: the command `recordtools`, as ITC spells it.

fn main() -> std::process::ExitCode {
    recordtools::main()
}
