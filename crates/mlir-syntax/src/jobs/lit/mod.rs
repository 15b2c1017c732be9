//! Reads a lit test.
