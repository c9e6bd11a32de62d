//! A scenario on disk, as its users meet it.

mod store {
    mod baselines;
    mod folders;
    mod inputs;
    mod journal;
    mod redact;
    mod replacing;
    mod secrets;
    mod side_files;
    mod undoing;
}
