//! Answers for an editor.
