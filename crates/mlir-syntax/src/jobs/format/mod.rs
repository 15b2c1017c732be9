//! Lays text out.
