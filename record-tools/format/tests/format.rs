//! The format as its users meet it.

mod format {
    mod binary;
    mod records;
    mod side_files;
    mod xml;
}
