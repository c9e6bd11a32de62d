//! Real input, from end to end.

mod real_input;
