//! The types of values.

mod equality;
