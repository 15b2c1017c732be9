//! Lists of well-known words.
