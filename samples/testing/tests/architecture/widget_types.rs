//! Only a widget's own two files know its type.
