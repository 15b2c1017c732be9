//! Makes a file small.
