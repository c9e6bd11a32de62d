//! The format as its users meet it.

mod format {
    mod baselines;
    mod binary;
    mod entries;
    mod pictures;
    mod records;
    mod xml;
}
