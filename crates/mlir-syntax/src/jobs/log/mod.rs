//! Reads the log of a pass pipeline.
