//! `mkodt`: captures and replays scenarios.

fn main() -> std::process::ExitCode {
    mkodt::main()
}
