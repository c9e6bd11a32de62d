//! Every scenario of the samples, as a Cargo test.

fn main() -> std::process::ExitCode {
    mkodt::cargo_test(
        concat!(env!("CARGO_MANIFEST_DIR"), "/.."),
        env!("CARGO_BIN_EXE_sketcher"),
    )
}
