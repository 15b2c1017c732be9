//! Compares two texts as IR.
