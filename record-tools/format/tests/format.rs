//! The format as its users meet it.

mod format {
    mod answers;
    mod baselines;
    mod binary;
    mod entries;
    mod folding;
    mod pictures;
    mod pruning;
    mod records;
    mod steps;
    mod xml;
}
